"""Approvals and gates, and that the other languages read the same lock."""

import json
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from support import CHECKOUT, INSTALLED_COMMAND, NET, SCHEMA, asking, command

from declarant import Format, InvalidArgument, Lock, LockError, Policy, ScopedPower

plugins = Format.from_schema(SCHEMA)
narrow, wide = plugins.parse(asking("a.example.com")), plugins.parse(asking("*.example.com", "b.org"))


@pytest.fixture(params=["in memory", "on disk"])
def lock(request: pytest.FixtureRequest, tmp_path: Path) -> Lock:
    return Lock() if request.param == "in memory" else Lock.at(tmp_path / "approvals.lock")


def test_grants(lock: Lock) -> None:
    def granted() -> list[str]:
        return [one.key for one in lock.granted("p", wide)]

    lock.approve("p", wide, only=["net:b.org"])
    assert granted() == ["net:b.org"]
    assert not lock.gate("p", wide, "net").allows("a.example.com")
    lock.approve("p", wide, only=["net:*.example.com"], keep=True)
    assert lock.verify("p", narrow).passes
    assert lock.gate("p", wide, "net").allows("a.example.com")
    lock.revoke("p", ["net:b.org"], format=plugins)
    assert granted() == ["net:*.example.com"]
    lock.revoke("p")
    assert (granted(), lock.names()) == ([], [])


def test_a_failed_call_changes_nothing(lock: Lock) -> None:
    lock.approve("p", narrow)
    before = lock.to_json()
    calls = {
        "not-as-shown": lambda: lock.approve("p", wide, lock.verify("p", narrow).fingerprint),
        "denied": lambda: lock.approve("q", wide, policy=Policy(deny=["net:b.*"])),
        "unknown-key": lambda: lock.approve("q", wide, only=["net:b.org", "shell"]),
        "unknown-name": lambda: lock.revoke("q"),
    }
    for code, call in calls.items():
        with pytest.raises(LockError) as raised:
            call()
        assert (raised.value.code, lock.to_json()) == (code, before)


def test_a_scope_that_raises_changes_nothing(lock: Lock) -> None:
    def covers(approved: ScopedPower, wanted: ScopedPower) -> bool:
        raise RuntimeError(lock.names(), approved.key, wanted.values["$value"])

    scoped = Format.from_schema({"type": "string", "x-power": {**NET, "scope": "own"}}, scopes={"own": covers})
    lock.approve("p", scoped.parse('"a"'))
    before = lock.to_json()
    with pytest.raises(RuntimeError) as raised:
        lock.approve("p", scoped.parse('"b"'))
    assert (raised.value.args, lock.to_json()) == ((["p"], "net:a", "b"), before)


def test_a_policy(lock: Lock) -> None:
    policy = Policy(pin=["net:*"])
    lock.approve("p", wide, lock.verify("p", wide, policy=policy).fingerprint, policy=policy)
    denying = Policy(deny=["net:b.org"])
    update = lock.verify("p", wide, policy=denying)
    assert (update.needs_approval, update.passes, update.denied) == (False, False, ["net:b.org"])
    assert not lock.gate("p", wide, "net", policy=denying).allows("b.org")
    with pytest.raises(TypeError):
        Policy(deny="net:*")
    with pytest.raises(InvalidArgument):
        Policy(fail_on="never")


def test_threads_lose_no_approval(lock: Lock) -> None:
    names = [f"p{number:02}" for number in range(24)]
    with ThreadPoolExecutor(8) as threads:
        list(threads.map(lambda name: lock.approve(name, wide), names))
    assert lock.names() == names


def test_a_damaged_lock_is_refused_and_kept(tmp_path: Path) -> None:
    (tmp_path / "lock").write_text("{")
    for call in (lambda: Lock.from_json("{"), lambda: Lock.at(tmp_path / "lock").approve("p", wide)):
        with pytest.raises(LockError, match="damaged"):
            call()
    assert (tmp_path / "lock").read_text() == "{"


def test_the_command_shares_the_lock_and_its_pinned_files(tmp_path: Path) -> None:
    schema = {**SCHEMA, "properties": {**SCHEMA["properties"], "main": {"type": "string", "x-path": "file"}}}
    (tmp_path / "schema.json").write_text(json.dumps(schema))
    (tmp_path / "p.json").write_text('{"hosts": ["a.org"], "main": "main.py"}')
    (tmp_path / "main.py").write_text("one")
    flags = ["p.json", "--schema", "schema.json", "--name", "p", "--lock"]
    own, ours = Format.from_schema(schema), Lock.at(tmp_path / "ours.lock")

    ours.approve("p", own.load(tmp_path / "p.json", pin_files=True))
    assert not command(tmp_path, "verify", *flags, "ours.lock")["needs_approval"]

    command(tmp_path, "approve", *flags, "theirs.lock", "--pin-files")
    theirs = Lock.from_json((tmp_path / "theirs.lock").read_bytes())
    assert theirs.to_json().encode() == (tmp_path / "theirs.lock").read_bytes()
    assert theirs.verify("p", own.load(tmp_path / "p.json", pin_files=True)).passes

    (tmp_path / "main.py").write_text("two")
    assert [one.kind for one in theirs.verify("p", own.load(tmp_path / "p.json", pin_files=True)).reasons] == ["file"]
    with pytest.raises(InvalidArgument, match="pin_files"):
        theirs.verify("p", own.load(tmp_path / "p.json"))


IN_JAVASCRIPT = """
import { Format, Lock } from "declarant";
const [schema, manifest, theirs] = process.argv.slice(1);
const format = Format.fromSchema(schema);
const own = new Lock();
own.approve(format, JSON.parse(manifest), { name: "p" });
const asks = Lock.parse(theirs).verify(format, JSON.parse(manifest), { name: "p" }).needs_approval;
console.log(JSON.stringify([own.toString(), asks]));
"""


@pytest.mark.skipif(
    not (shutil.which("node") and (CHECKOUT / "js/dist").is_dir()), reason="the npm package is not built"
)
def test_javascript_shares_the_lock() -> None:
    ours = Lock()
    ours.approve("p", wide)
    words = [
        "node",
        "--input-type=module",
        "-e",
        IN_JAVASCRIPT,
        json.dumps(SCHEMA),
        json.dumps(wide.value),
        ours.to_json(),
    ]
    assert json.loads(subprocess.check_output(words, cwd=CHECKOUT / "js")) == [ours.to_json(), False]


def test_the_installed_command_has_the_exit_statuses(tmp_path: Path) -> None:
    (tmp_path / "schema.json").write_text(json.dumps(SCHEMA))

    def status(text: str, schema: str) -> int:
        words = [INSTALLED_COMMAND, "check", "-", "--schema", schema]
        return subprocess.run(words, cwd=tmp_path, input=text.encode(), check=False).returncode

    assert [status("{}", "schema.json"), status("[]", "schema.json"), status("{}", "absent.json")] == [0, 1, 2]
