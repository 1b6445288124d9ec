"""The hooks, as the real pre-commit installs them and git runs them."""

import json
import os
import re
import shlex
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

import pytest
from registry import CHECKOUT, Registry


@dataclass
class Hooks:
    """A committed copy of the working tree, so that changes not yet committed are tested too."""

    repository: Registry
    home: Path

    def install(self, registry: Registry, *hooks: dict[str, object]) -> None:
        registry.environment |= {
            "PRE_COMMIT_HOME": str(self.home),
            # The command is built without optimisation, on the dependencies that the checkout has built.
            # It records its source folder, so a setting of its own keeps Cargo from taking it for the checkout's.
            "MATURIN_PEP517_ARGS": "--profile dev --config profile.dev.package.declarant-cli.strip=true",
            "CARGO_TARGET_DIR": os.environ.get("CARGO_TARGET_DIR", str(CHECKOUT / "target")),
        }
        source = {"repo": str(self.repository.folder), "rev": self.repository.git("rev-parse", "HEAD"), "hooks": hooks}
        registry.write(".pre-commit-config.yaml", json.dumps({"repos": [source]}))
        registry.run(0, "pre-commit", "install")


@pytest.fixture(scope="module")
def hooks(tmp_path_factory: pytest.TempPathFactory) -> Hooks:
    copy = Registry.create(tmp_path_factory.mktemp("declarant"), {})
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for file in subprocess.check_output(listing, cwd=CHECKOUT, text=True).split("\0"):
        if (CHECKOUT / file).is_file():
            (copy.folder / file).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(CHECKOUT / file, copy.folder / file)
    copy.commit()
    return Hooks(copy, tmp_path_factory.mktemp("pre-commit"))


@pytest.fixture
def registry(tmp_path: Path) -> Registry:
    """It has one approved extension. The command on its path only fails, so the hooks must bring their own."""
    decoy = tmp_path / "declarant"
    decoy.write_text("#!/bin/sh\nexit 99\n")
    decoy.chmod(0o755)
    registry = Registry.create(tmp_path / "registry", {"PATH": f"{tmp_path}{os.pathsep}{os.environ['PATH']}"})
    registry.write("declarant.toml", 'lock = "declarant.lock"\n')
    registry.write_extension("plugins/notes", "GET /notes")
    approve(registry)
    registry.commit()
    return registry


def approve(registry: Registry) -> None:
    registry.run(0, os.environ["DECLARANT_COMMAND"], "approve", "--all")


def test_a_mistake_stops_a_commit(hooks: Hooks, registry: Registry) -> None:
    hooks.install(registry, {"id": "declarant-check"})
    assert "Passed" in registry.commit()
    registry.write_extension("plugins/notes", permisions={})
    assert "unknown key `permisions`" in registry.commit(status=1)


def test_a_new_power_stops_a_commit_until_it_is_approved(hooks: Hooks, registry: Registry) -> None:
    hooks.install(registry, {"id": "declarant-review"})
    registry.write_extension("plugins/notes", "DELETE /notes")
    assert "DELETE /notes" in registry.commit(status=1)
    approve(registry)
    assert "Passed" in registry.commit()


def test_a_draft_counts_once_it_is_added(hooks: Hooks, registry: Registry) -> None:
    hooks.install(registry, {"id": "declarant-check"}, {"id": "declarant-review"})
    registry.git("add", "--all")
    registry.write_extension("plugins/draft", "DELETE /notes", permisions={})
    registry.write("plugins/broken/intentic-extension.json", "{ broken")
    assert registry.run(0, "git", "commit", "--message=Change").count("Passed") == 2
    registry.git("add", "plugins/draft")
    assert registry.run(1, "git", "commit", "--message=Change").count("Failed") == 2


def test_the_suggested_approval_leaves_drafts_out(hooks: Hooks, registry: Registry) -> None:
    hooks.install(registry, {"id": "declarant-review"})
    registry.write_extension("plugins/notes", "DELETE /notes")
    registry.git("add", "--all")
    registry.write_extension("plugins/draft", "DELETE /drafts")
    refusal = registry.run(1, "git", "commit", "--message=Change")
    [suggested] = re.findall(r"declarant (approve [^`\n]*)", refusal)
    registry.run(0, os.environ["DECLARANT_COMMAND"], *shlex.split(suggested))
    registry.run(0, "git", "commit", "--all", "--message=Change")
    assert "draft" not in (registry.folder / "declarant.lock").read_text()


def test_args_may_be_only_flags(hooks: Hooks, registry: Registry) -> None:
    hooks.install(registry, {"id": "declarant-check", "args": ["--lenient"]})
    registry.write_extension("plugins/notes", permisions={})
    assert "Passed" in registry.commit()


def test_args_may_name_folders(hooks: Hooks, registry: Registry) -> None:
    registry.write("samples/bad/intentic-extension.json", "{ broken")
    hooks.install(
        registry, {"id": "declarant-check", "args": ["plugins"]}, {"id": "declarant-review", "args": ["plugins"]}
    )
    assert registry.commit().count("Passed") == 2


def test_args_may_name_a_base(hooks: Hooks, registry: Registry) -> None:
    hooks.install(registry, {"id": "declarant-review", "args": ["--base", "HEAD"]})
    registry.write_extension("plugins/notes", "DELETE /notes")
    approve(registry)
    assert "DELETE /notes" in registry.commit(status=1)


@pytest.mark.parametrize("stage", ["pre-push", "post-commit", "pre-merge-commit"])
def test_no_other_stage_runs_them(hooks: Hooks, registry: Registry, stage: str) -> None:
    registry.write("plugins/bad/intentic-extension.json", "{ broken")
    hooks.install(registry, {"id": "declarant-check"}, {"id": "declarant-review"})
    assert registry.commit(status=1).count("Failed") == 2
    assert registry.run(0, "pre-commit", "run", "--all-files", "--hook-stage", stage) == ""
