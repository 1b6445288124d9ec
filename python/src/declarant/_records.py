"""Results, whose attributes are the fields of the command's JSON."""

import json
from dataclasses import dataclass
from typing import Any, Literal

Level = Literal["high", "normal", "low"]


@dataclass(frozen=True, slots=True)
class Diagnostic:
    """One problem in a manifest. Lines and columns count from 1."""

    code: str
    severity: Literal["error", "warning"]
    message: str
    pointer: str
    line: int
    column: int
    end_line: int
    end_column: int
    suggestion: str | None
    replacement: str | None

    def __str__(self) -> str:
        return f"{self.line}:{self.column}: {self.severity}[{self.code}]: {self.message}"


@dataclass(frozen=True, slots=True)
class Power:
    """Something that the owner approves. Its key, sentence and details hold the author's own text."""

    key: str
    sentence: str
    level: Level
    optional: bool
    asks: bool
    pinned: bool
    pointer: str
    implies: list[str]
    details: Any
    effects: list[str]
    restrictions: list[dict[str, str]]


@dataclass(frozen=True, slots=True)
class Reason:
    """Why the owner must be asked. Its sentence is safe to print."""

    kind: Literal["added", "changed", "lifted", "file", "effect", "identity"]
    key: str
    sentence: str
    level: Level


def diagnostics_in(records: str | None) -> list[Diagnostic]:
    return [] if records is None else [Diagnostic(**record) for record in json.loads(records)]
