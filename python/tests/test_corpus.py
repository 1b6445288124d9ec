"""Real files give the same answers here as from the command. The corpus is kept beside the checkout."""

import json
from dataclasses import asdict

import pytest
from support import CHECKOUT, command

from declarant import Format, diff

CORPUS = CHECKOUT.parent / "shared/corpus"
pytestmark = pytest.mark.skipif(not CORPUS.is_dir(), reason="the corpus is not here")


@pytest.mark.parametrize("strict", [True, False])
def test_diagnostics(strict: bool) -> None:
    folder, intentic = CORPUS / "intentic", Format.builtin("intentic")
    names = list(json.loads((folder / "expected.json").read_bytes()))
    files = command(folder, "check", *names, "--format", "intentic", *([] if strict else ["--lenient"]))["files"]
    assert len(files) == len(names)
    for file in files:
        found = intentic.check((folder / file["path"]).read_bytes(), strict=strict)
        assert [asdict(one) for one in found] == file["diagnostics"], file["path"]


@pytest.mark.parametrize("name", ["intentic", "mcp"])
def test_updates(name: str) -> None:
    folder, format = CORPUS / name, Format.builtin(name)
    for update in json.loads((folder / "updates.json").read_bytes()):
        own = diff(format.load(folder / update["old"]), format.load(folder / update["new"]))
        assert own.to_dict() == command(folder, "diff", update["old"], update["new"], "--format", name), update


@pytest.mark.parametrize("name", ["webextension", "tauri-capability", "zed"])
def test_powers(name: str) -> None:
    folder, format = CORPUS / "hosts" / name / "manifests", Format.builtin(name)
    reports = command(folder, "check", *sorted(folder.iterdir()), "--format", name, "--lenient")["files"]
    valid = [report["path"] for report in reports if report["valid"]]
    assert valid
    for path in valid:
        assert format.load(folder / path).to_dict() == command(folder, "powers", path, "--format", name), path
