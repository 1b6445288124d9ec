"""The examples of the manual run, in order, in an empty folder."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
from support import CHECKOUT


@pytest.mark.parametrize("page", ["docs/guide/python.md", "python/README.md"])
def test_examples(page: str, tmp_path: Path) -> None:
    examples = re.findall(r"```python\n(.*?)```", (CHECKOUT / page).read_text("utf-8"), re.DOTALL)
    assert examples
    (tmp_path / "host.py").write_text("\n".join(examples), "utf-8")
    subprocess.run([sys.executable, "-W", "error", "host.py"], cwd=tmp_path, check=True)


def test_pydantic_is_optional() -> None:
    program = (
        "import sys; sys.modules['pydantic'] = None; import declarant; declarant.Format.from_schema({}).parse('1')"
    )
    subprocess.run([sys.executable, "-c", program], check=True)
