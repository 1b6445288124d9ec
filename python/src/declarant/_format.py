"""A format: from a schema, a pydantic model or a built-in name."""

import json
import os
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, Generic, TypeVar, overload

from . import _native
from ._errors import InvalidArgument
from ._host_code import Rule, Scope, engine_for
from ._input import Input, Syntax, Text, schema_text, utf8
from ._manifest import Manifest
from ._records import Diagnostic, diagnostics_in

if TYPE_CHECKING:
    from ._model.reader import ModelReader

T_co = TypeVar("T_co", covariant=True)
Model = TypeVar("Model")


class Format(Generic[T_co]):
    """Checks and parses one kind of manifest. Build it once; threads may share it."""

    def __init__(self, native: _native.Format, schema: bytes | None, model: "ModelReader | None" = None) -> None:
        """Use `from_model`, `from_schema` or `builtin`."""
        self._native = native
        self._schema = schema
        self._model = model

    @staticmethod
    def from_schema(
        schema: Text | Mapping[str, Any],
        *,
        rules: Mapping[str, Rule] | None = None,
        scopes: Mapping[str, Scope] | None = None,
    ) -> "Format[Any]":
        """The format of a JSON Schema, with code for the `x-check` rules and the scopes that it names."""
        text = schema_text(schema)
        return Format(engine_for(text, rules, scopes), text)

    @overload
    @staticmethod
    def from_model(
        model: type[Model], *, rules: Mapping[str, Rule] | None = None, scopes: Mapping[str, Scope] | None = None
    ) -> "Format[Model]": ...

    @overload
    @staticmethod
    def from_model(
        model: Any, *, rules: Mapping[str, Rule] | None = None, scopes: Mapping[str, Scope] | None = None
    ) -> "Format[Any]": ...

    @staticmethod
    def from_model(
        model: Any, *, rules: Mapping[str, Rule] | None = None, scopes: Mapping[str, Scope] | None = None
    ) -> "Format[Any]":
        """The format of a pydantic model. Its powers are those of the value that pydantic gives the host."""
        # pydantic is optional.
        from ._model.reader import ModelReader

        reader = ModelReader(model, rules, scopes)
        return Format(reader.for_authors, reader.authoring_schema, reader)

    @staticmethod
    def builtin(name: str) -> "Format[Any]":
        """One of the command's formats, with its rules and scopes."""
        native = _native.Format.builtin(name)
        schema = native.builtin_schema()
        return Format(native, None if schema is None else schema.encode())

    @staticmethod
    def builtin_names() -> list[str]:
        """The names that `builtin` takes."""
        return _native.Format.builtin_names()

    def check(self, text: Text, *, syntax: Syntax | None = None, strict: bool = True) -> list[Diagnostic]:
        """Every problem in a text, for its author. With `strict=False`, only what a host would mind."""
        given = (utf8(text), syntax, None)
        if self._model is not None:
            return self._model.check(given, strict)
        return diagnostics_in(self._native.check(given, strict))

    def parse(self, text: Text, *, syntax: Syntax | None = None, strict: bool = False) -> Manifest[T_co]:
        """Parses a text as a host does: unknown keys are ignored, and listed. It raises `InvalidManifest`."""
        return Manifest(*self._parse((utf8(text), syntax, None), strict))

    def load(
        self,
        path: str | os.PathLike[str],
        *,
        syntax: Syntax | None = None,
        strict: bool = False,
        pin_files: bool = False,
    ) -> Manifest[T_co]:
        """Parses a file, in the syntax of its ending. With `pin_files`, a change to a file that it names asks."""
        name = os.fspath(path)
        native, build_value = self._parse((_native.Format.read_file(name), syntax, name), strict)
        return Manifest(native.pinning_files(name) if pin_files else native, build_value)

    def schema(self) -> dict[str, Any]:
        """The authoring schema, for editors and for the command's `--schema`."""
        if self._schema is None:
            raise InvalidArgument("this built-in format is read by code, and has no schema")
        schema: dict[str, Any] = json.loads(self._schema)
        return schema

    def unsupplied(self) -> list[str]:
        """The rules and scopes that the schema names and no code supplies."""
        return self._native.unsupplied()

    def _parse(self, given: Input, strict: bool) -> tuple[_native.Manifest, Callable[[], Any]]:
        if self._model is not None:
            native, value = self._model.parse(given, strict)
            return native, lambda: value
        native = self._native.parse(given, strict)
        return native, lambda: json.loads(native.value())


def lint(schema: Text | Mapping[str, Any], *, deny_unwatched: bool = False) -> dict[str, Any]:
    """The JSON of `declarant lint`: a schema's mistakes, and what a change to each field does."""
    record: dict[str, Any] = json.loads(_native.lint(schema_text(schema), deny_unwatched))
    return record
