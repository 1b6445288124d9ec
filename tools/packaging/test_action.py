"""The action: actionlint on its steps, and its scripts on a pull request, with a stand-in for GitHub."""

import hashlib
import json
import os
import re
import tarfile
import tomllib
from pathlib import Path

import pytest
import yaml
from registry import CHECKOUT, Registry

SCRIPTS = CHECKOUT / ".github/action"
VERSION = tomllib.loads((CHECKOUT / "Cargo.toml").read_text())["workspace"]["package"]["version"]


def lint(workflow: str, folder: Path) -> None:
    """The workflow can use the action as `./`."""
    repository = Registry.create(folder, {})
    repository.write("action.yml", (CHECKOUT / "action.yml").read_text())
    repository.write(".github/workflows/example.yml", workflow)
    repository.run(0, "actionlint")


def test_the_steps_pass_actionlint(tmp_path: Path) -> None:
    """actionlint does not read an action's steps, so they are given to it as those of a workflow."""
    action = yaml.safe_load((CHECKOUT / "action.yml").read_text())
    trigger = {"workflow_call": {"inputs": {name: {"type": "string"} for name in action["inputs"]}}}
    job = {"runs-on": "ubuntu-latest", "steps": action["runs"]["steps"]}
    lint(yaml.safe_dump({"on": trigger, "jobs": {"all": job}}), tmp_path)


def test_the_documented_workflow_passes_actionlint(tmp_path: Path) -> None:
    workflow = (CHECKOUT / "docs/guide/ci.md").read_text().split("```yaml\n")[1].split("```")[0]
    local, uses = re.subn(r"OWNER/declarant@\S+", "./", workflow)
    assert uses == 1
    lint(local, tmp_path)


@pytest.fixture
def runner(tmp_path: Path) -> Registry:
    """A checkout of `main`, with the variables of a job. Its temporary folder is the one above."""
    (tmp_path / "gh").symlink_to(Path(__file__).with_name("fake_gh.py"))
    (tmp_path / "comments.json").write_text("[]")
    variables = {
        "PATH": f"{tmp_path}{os.pathsep}{os.environ['PATH']}",
        "FAKE_GITHUB": str(tmp_path),
        "GITHUB_ACTION_PATH": str(CHECKOUT),
        "GITHUB_EVENT_NAME": "pull_request",
        "GITHUB_JOB": "review",
        "GITHUB_OUTPUT": str(tmp_path / "output"),
        "GITHUB_REPOSITORY": "acme/registry",
        "GITHUB_STEP_SUMMARY": str(tmp_path / "summary"),
        "GITHUB_WORKFLOW": "Manifests",
        "RUNNER_ARCH": "X64",
        "RUNNER_OS": "Linux",
        "RUNNER_TEMP": str(tmp_path),
        "REPOSITORY": "acme/declarant",
        "NUMBER": "7",
        "PATHS": ".",
    }
    unset = dict.fromkeys(["BASE", "LOCK", "CHECK_ARGS", "REVIEW_ARGS"], "")
    registry = Registry.create(tmp_path / "registry", variables | unset)
    registry.write_extension("my plugins/notes", "GET /notes")
    registry.commit()
    return registry


@pytest.fixture
def pull_request(runner: Registry, tmp_path: Path) -> Registry:
    """The merge of two commits, of which the first asks for a power. The command is installed."""
    (tmp_path / "declarant/bin").mkdir(parents=True)
    (tmp_path / "declarant/bin/declarant").symlink_to(os.environ["DECLARANT_COMMAND"])
    runner.git("switch", "--create", "change")
    runner.write_extension("my plugins/notes", "DELETE /notes")
    runner.commit()
    runner.write_extension("quiet/clock")
    runner.commit()
    runner.git("switch", "--detach", "main")
    runner.git("merge", "--no-ff", "--message=Merge", "change")
    runner.environment["GITHUB_SHA"] = runner.git("rev-parse", "HEAD")
    return runner


@pytest.fixture
def archive(tmp_path: Path) -> Path:
    release = tmp_path / f"acme/declarant/v{VERSION}"
    release.mkdir(parents=True)
    archive = release / f"declarant-{VERSION}-x86_64-unknown-linux-musl.tar.gz"
    with tarfile.open(archive, "w:gz") as tar:
        tar.add(__file__, "declarant")
    (release / "SHA256SUMS").write_text(f"{hashlib.sha256(archive.read_bytes()).hexdigest()}  {archive.name}\n")
    return archive


@pytest.mark.usefixtures("archive")
def test_the_release_is_unpacked(runner: Registry, tmp_path: Path) -> None:
    runner.run(0, SCRIPTS / "download")
    assert (tmp_path / "declarant/bin/declarant").read_text() == Path(__file__).read_text()


def test_a_damaged_release_is_refused(runner: Registry, archive: Path, tmp_path: Path) -> None:
    archive.write_bytes(archive.read_bytes() + b"\0")
    assert "does not match" in runner.run(2, SCRIPTS / "download")
    assert not (tmp_path / "declarant/bin/declarant").exists()


@pytest.mark.usefixtures("archive")
@pytest.mark.parametrize("change", [{"REPOSITORY": "acme/fork"}, {"REPOSITORY": ""}, {"RUNNER_ARCH": "ARM"}])
def test_no_release_suggests_compiling(runner: Registry, change: dict[str, str]) -> None:
    runner.environment |= change
    assert "Set from-source to true" in runner.run(2, SCRIPTS / "download")


def test_a_power_from_any_commit_fails_the_job(pull_request: Registry, tmp_path: Path) -> None:
    assert re.search(
        r"^::\w+ file=my plugins/notes/.*DELETE /notes", pull_request.run(1, SCRIPTS / "review"), re.MULTILINE
    )
    assert "DELETE /notes" in (tmp_path / "summary").read_text()


@pytest.mark.parametrize(
    ("inputs", "status"),
    [
        ({"PATHS": "quiet"}, 0),
        ({"PATHS": "quiet\nmy plugins\n"}, 1),
        ({"BASE": "change"}, 0),
        ({"BASE": "change", "REVIEW_ARGS": "--deny\nsandbox:DELETE *\n"}, 1),
        ({"BASE": "unknown"}, 2),
    ],
)
def test_inputs_reach_the_command(pull_request: Registry, inputs: dict[str, str], status: int) -> None:
    pull_request.environment |= inputs
    pull_request.run(status, SCRIPTS / "review")


def test_a_mistake_fails_the_job_though_nothing_asks(pull_request: Registry) -> None:
    pull_request.write_extension("quiet/clock", permisions={})
    pull_request.commit()
    pull_request.environment["BASE"] = "HEAD"
    assert "unknown key `permisions`" in pull_request.run(1, SCRIPTS / "review")
    pull_request.environment["CHECK_ARGS"] = "--lenient"
    pull_request.run(0, SCRIPTS / "review")


def test_a_lock_takes_the_place_of_the_base(pull_request: Registry) -> None:
    pull_request.run(0, os.environ["DECLARANT_COMMAND"], "approve", "--all", "--lock", "my lock")
    pull_request.environment |= {"LOCK": "my lock", "GITHUB_EVENT_NAME": "push"}
    pull_request.run(0, SCRIPTS / "review")


@pytest.mark.parametrize("mistake", ["push", "head", "shallow"])
def test_only_the_merge_has_a_default_base(pull_request: Registry, tmp_path: Path, mistake: str) -> None:
    if mistake == "push":
        pull_request.environment["GITHUB_EVENT_NAME"] = "push"
    elif mistake == "head":
        pull_request.git("switch", "change")
    else:
        pull_request.write(".git/shallow", pull_request.environment["GITHUB_SHA"] + "\n")
    assert "fetch-depth 2" in pull_request.run(2, SCRIPTS / "review")
    assert "could not be reviewed" in (tmp_path / "summary").read_text()


def test_each_review_keeps_one_comment(pull_request: Registry, tmp_path: Path) -> None:
    def review_and_comment(status: int, **inputs: str) -> list[str]:
        pull_request.environment |= inputs
        pull_request.run(status, SCRIPTS / "review")
        pull_request.environment["COMMENT"] = (
            (tmp_path / "output").read_text().splitlines()[-1].removeprefix("comment=")
        )
        pull_request.run(0, SCRIPTS / "comment")
        return [comment["body"] for comment in json.loads((tmp_path / "comments.json").read_text())]

    [asking] = review_and_comment(1)
    assert "DELETE /notes" in asking

    # Somebody else's comment is left alone, even if it starts with the mark.
    (tmp_path / "comments.json").write_text(json.dumps([{"id": 0, "user": {"login": "author"}, "body": asking}]))
    assert review_and_comment(1) == [asking, asking]

    quoted, rewritten = review_and_comment(0, BASE="change")
    assert quoted == asking
    assert "DELETE /notes" not in rewritten
    assert len(review_and_comment(0, PATHS="quiet")) == 3
