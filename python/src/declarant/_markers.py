"""Meanings for `Annotated`. Each is one schema keyword, whose settings the engine checks."""

import json
from collections.abc import Callable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from ._errors import InvalidSchema
from ._input import as_json
from ._records import Level

ScopeName: TypeAlias = str | Mapping[str, Any]
"""A scope's name, or its options with its `name`."""

Texts: TypeAlias = str | Sequence[str]

_REPEATABLE = ("x-power", "x-restricts", "x-effect")


@dataclass(frozen=True, repr=False)
class Marker:
    """A meaning on a type."""

    keyword: str
    # As JSON, since `typing` hashes and compares what is in `Annotated`.
    _settings: str

    @property
    def settings(self) -> Any:
        """The keyword's value."""
        return json.loads(self._settings)

    def is_in(self, schema: Mapping[str, Any]) -> bool:
        """Whether a schema object says this."""
        if self.keyword in _REPEATABLE:
            return self.settings in _listed(schema.get(self.keyword, []))
        return self.keyword in schema and bool(schema[self.keyword] == self.settings)

    def __get_pydantic_core_schema__(self, source: Any, handler: Callable[[Any], dict[str, Any]]) -> Any:
        # pydantic would note this marker in the schema that a model keeps for every use of it.
        schema = handler(source)
        return {**schema, "metadata": {name: copy(value) for name, value in schema.get("metadata", {}).items()}}

    def __get_pydantic_json_schema__(self, core_schema: Any, handler: Callable[[Any], dict[str, Any]]) -> Any:
        schema = handler(core_schema)
        if self.is_in(schema):
            return schema
        if self.keyword not in schema:
            return {**schema, self.keyword: self.settings}
        if self.keyword not in _REPEATABLE:
            raise InvalidSchema(f"{self!r} contradicts another {self.keyword} on the same type")
        return {**schema, self.keyword: [*_listed(schema[self.keyword]), self.settings]}

    def __repr__(self) -> str:
        return f"<{self.keyword} {self._settings}>"


def power(
    *,
    key: str,
    sentence: str,
    level: Level | None = None,
    when: str | None = None,
    scope: ScopeName | None = None,
    scopes: Mapping[str, ScopeName] | None = None,
    family: str | None = None,
    each: Mapping[str, Any] | None = None,
    pinned: bool | None = None,
    optional: bool | None = None,
    asks: bool | None = None,
    implies: Texts | None = None,
    always: Texts | None = None,
    watch: Texts | None = None,
    context: Literal["parent"] | None = None,
    only: Texts | None = None,
) -> Marker:
    """The owner approves this. `key` and `sentence` are templates, such as `net:{$value}`."""
    return _marker("x-power", _given(locals()))


def restricts(
    *,
    key: str,
    sentence: str,
    family: str,
    when: str | None = None,
    scope: ScopeName | None = None,
    scopes: Mapping[str, ScopeName] | None = None,
    each: Mapping[str, Any] | None = None,
    reach: Literal["nearest", "file", "always"] | None = None,
    meets: Mapping[str, str] | None = None,
    context: Literal["parent"] | None = None,
    only: Texts | None = None,
) -> Marker:
    """This narrows a family of powers, and losing it asks."""
    return _marker("x-restricts", _given(locals()))


def cosmetic() -> Marker:
    """This is for display, so a change to it asks nothing."""
    return _marker("x-cosmetic", True)


def narrows(scope: ScopeName) -> Marker:
    """A new value that the approved one contains, under this scope, does not ask."""
    return _marker("x-narrows", scope)


def unordered(key: str | None = None) -> Marker:
    """This list's order and repeats do not matter. With `key`, its items are matched by that field."""
    return _marker("x-set", key or True)


def first_match(disjoint_by: str | None = None) -> Marker:
    """The first entry that matches takes a request. Entries with nothing in common in `disjoint_by` never overlap."""
    return _marker("x-first-match", disjoint_by or True)


def effect(name: str) -> Marker:
    """Adding this does something to the host, such as starting a process."""
    return _marker("x-effect", name)


def mints_server(template: str | None = None) -> Marker:
    """The nearest `id`, or this template, becomes an MCP server's name."""
    return _marker("x-mints-server", template or True)


def file(*, required: bool = True) -> Marker:
    """This string names a file of the plugin."""
    return _marker("x-path", {"kind": "file", "required": required})


def folder(*, required: bool = True, absent: Literal["."] | None = None) -> Marker:
    """This string names a folder of the plugin. With `absent="."`, no value means the plugin's own."""
    return _marker("x-path", _given({"kind": "folder", "required": required, "absent": absent}))


def checked_by(rule: str) -> Marker:
    """The function of this name in the format's `rules` checks the value."""
    return _marker("x-check", rule)


def identity(template: str) -> Marker:
    """On the root: the name that approvals are kept under, such as `{publisher}.{name}`."""
    return _marker("x-identity", template)


def effects(*names: str) -> Marker:
    """On the root: every effect, in the order of disclosure."""
    return _marker("x-effects", names)


def files(*, names: Sequence[str] | None = None, syntaxes: Sequence[str] | None = None) -> Marker:
    """On the root: how the format's files are named, and their syntaxes. The first is the default."""
    return _marker("x-files", _given(locals()))


def _marker(keyword: str, settings: object) -> Marker:
    return Marker(keyword, as_json(settings, InvalidSchema).decode())


def _given(settings: Mapping[str, object]) -> dict[str, object]:
    return {name: value for name, value in settings.items() if value is not None}


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]
