"""A git repository of manifests, for the tests of the action and of the hooks."""

import json
import os
import subprocess
from dataclasses import dataclass
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]

# The tester's own git settings could sign commits or name other hooks.
GIT_ENVIRONMENT = {
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_AUTHOR_NAME": "test",
    "GIT_AUTHOR_EMAIL": "test@example.com",
    "GIT_COMMITTER_NAME": "test",
    "GIT_COMMITTER_EMAIL": "test@example.com",
}


@dataclass
class Registry:
    folder: Path
    environment: dict[str, str]

    @classmethod
    def create(cls, folder: Path, environment: dict[str, str]) -> "Registry":
        folder.mkdir(exist_ok=True)
        registry = cls(folder, {**os.environ, **GIT_ENVIRONMENT, **environment})
        registry.git("init", "--quiet", "--initial-branch=main")
        return registry

    def run(self, status: int, *command: str | Path) -> str:
        """All that a program prints. It must exit with that status."""
        result = subprocess.run(
            command,
            cwd=self.folder,
            env=self.environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            check=False,
        )
        assert result.returncode == status, result.stdout
        return result.stdout

    def git(self, *arguments: str) -> str:
        return self.run(0, "git", *arguments).strip()

    def commit(self, status: int = 0) -> str:
        self.git("add", "--all")
        return self.run(status, "git", "commit", "--message=Change")

    def write(self, path: str, text: str) -> None:
        (self.folder / path).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / path).write_text(text)

    def write_extension(self, folder: str, *routes: str, **more: object) -> None:
        manifest = {
            "publisher": "acme",
            "name": Path(folder).name,
            "version": "1.0.0",
            "engines": {"intentic": "^2"},
            "permissions": {"sandbox": routes},
        }
        self.write(f"{folder}/intentic-extension.json", json.dumps(manifest | more))
