"""What the tests share."""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Annotated, Any

from declarant import Manifest, power

CHECKOUT = Path(__file__).resolve().parents[2]
INSTALLED_COMMAND = str(Path(sys.executable).with_name("declarant"))
COMMAND = os.environ.get("DECLARANT_COMMAND", INSTALLED_COMMAND)

NET = {"key": "net:{$value}", "sentence": "talks to {$value}", "family": "net", "scope": "host"}
Host = Annotated[str, power(**NET)]
Shell = Annotated[bool, power(key="shell", sentence="runs commands")]

SCHEMA = {
    "type": "object",
    "additionalProperties": False,
    "properties": {"hosts": {"type": "array", "items": {"type": "string", "x-power": NET}}},
}


def asking(*hosts: str) -> str:
    return json.dumps({"hosts": hosts})


def keys(manifest: Manifest[object]) -> set[str]:
    return {one.key for one in manifest.powers}


def command(folder: Path, *arguments: object) -> Any:
    """The JSON that the command prints."""
    words = [COMMAND, *map(str, arguments), "--output", "json"]
    done = subprocess.run(words, cwd=folder, capture_output=True, check=False)
    assert done.returncode in (0, 1), done.stderr
    return json.loads(done.stdout)
