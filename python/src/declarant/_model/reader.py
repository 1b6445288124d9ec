"""Reads manifests through a model: pydantic gives the value, and the engine reads the powers from that."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from pydantic import PydanticUserError, TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from .. import _native
from .._errors import InvalidManifest, InvalidSchema
from .._host_code import Rule, Scope, engine_for
from .._input import Input, schema_text
from .._manifest import Manifest
from .._records import Diagnostic, diagnostics_in
from .losses import LossFinder
from .plain import PlainValue, Unreadable, pointer_to
from .schema import CLASS_KEYWORD, SECRET_KEYWORD, ModelSchema, Schema
from .secrets import refuse_recorded_secrets

_LIMITS = (
    *("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"),
    *("format", "minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties"),
)


class ModelReader:
    """Has two engines: one for a text as its author wrote it, and one for the value that the model makes of it."""

    def __init__(self, model: Any, rules: Mapping[str, Rule] | None, scopes: Mapping[str, Scope] | None) -> None:
        generator = ModelSchema()
        try:
            self._adapter: TypeAdapter[Any] = TypeAdapter(model)
            self._adapter.rebuild()
            schema = generator.generate(self._adapter.core_schema)
        except (PydanticUserError, NameError) as error:
            raise InvalidSchema(f"the model has no JSON Schema: {error}") from error
        self._layouts = generator.layouts
        # Shared parts are told apart by their place.
        schema = json.loads(schema_text({"$schema": generator.schema_dialect, **schema}))
        LossFinder(schema, self._layouts).require_markers(model, [schema], "the model")

        for one in _within(schema):
            one.pop(CLASS_KEYWORD, None)
        if _has_validators(self._adapter.core_schema, set()):
            schema["x-code-rules"] = ["refused-value"]
        self.authoring_schema = schema_text(schema)
        self.for_authors = engine_for(self.authoring_schema, rules, scopes)
        _loosen_for_values(schema)
        if any(SECRET_KEYWORD in one for one in _within(schema)):
            refuse_recorded_secrets(schema)
        self._for_values = engine_for(schema_text(schema), rules, scopes)

    def check(self, given: Input, strict: bool) -> list[Diagnostic]:
        found = diagnostics_in(self.for_authors.check(given, strict))
        try:
            self._parse(given)
        except InvalidManifest as refusal:
            known = {(one.pointer, one.severity) for one in found} if strict else set()
            refused = [one for one in refusal.diagnostics if (one.pointer, one.severity) not in known]
        else:
            refused = []
        # A host's verdict is the model's, which takes more than its schema does.
        kept = [one for one in found if strict or one.severity == "warning"]
        return sorted(dict.fromkeys(kept + refused), key=lambda one: (one.line, one.column))

    def parse(self, given: Input, strict: bool) -> tuple[_native.Manifest, Any]:
        if strict:
            found = self.check(given, strict)
            if any(one.severity == "error" for one in found):
                raise InvalidManifest(found)
        return self._parse(given)

    def _parse(self, given: Input) -> tuple[_native.Manifest, Any]:
        source = self.for_authors.read(given)
        text = source.json()
        written = json.loads(text)
        try:
            value = self._adapter.validate_json(text)
        except ValidationError as error:
            raise self._explain(error, given, source, written) from error
        try:
            return self._powers_of(value, written, path=given[2]), value
        except Unreadable as error:
            errors = [("refused-value", error.pointer, str(error))]
        except InvalidManifest as error:
            errors = [(one.code, one.pointer, one.message) for one in error.diagnostics if one.severity == "error"]
        raise InvalidManifest(diagnostics_in(source.locate(errors)))

    def _powers_of(self, value: Any, written: Any, path: str | None) -> _native.Manifest:
        plain = PlainValue(self._layouts, value, written)
        if not plain.unknown_keys:
            return self._judge(plain, path)
        # In a union, an unknown key could make the engine take other members than pydantic did. It is then not listed.
        without_unknown = self._judge(PlainValue(self._layouts, value, None), path)
        with suppress(InvalidManifest, Unreadable):
            with_unknown = self._judge(plain, path)
            if _keys(with_unknown) == _keys(without_unknown):
                return with_unknown
        return without_unknown

    def _judge(self, plain: PlainValue, path: str | None) -> _native.Manifest:
        manifest = self._for_values.parse((json.dumps(plain.data).encode(), "json", path), False)
        if unexpected := plain.unknown_keys.symmetric_difference(manifest.ignored()):
            raise Unreadable(min(unexpected), "the model gives a value here that its schema does not have")
        return manifest

    def _explain(self, error: ValidationError, given: Input, source: _native.Source, written: Any) -> InvalidManifest:
        """Says what pydantic refused: in the engine's words where it agrees, since those are the command's."""
        refused = [("refused-value", _pointer_of(one, written), one["msg"]) for one in error.errors()]
        pointers = {pointer for _, pointer, _ in refused}
        by_engine = diagnostics_in(self.for_authors.check(given, False))
        agreed = [one for one in by_engine if one.severity == "error" and one.pointer in pointers]
        explained = {one.pointer for one in agreed}
        others = diagnostics_in(source.locate([one for one in refused if one[1] not in explained]))
        return InvalidManifest(sorted(agreed + others, key=lambda one: (one.line, one.column)))


def _keys(manifest: _native.Manifest) -> set[str]:
    return {one.key for one in Manifest(manifest, dict).powers}


def _pointer_of(error: ErrorDetails, written: Any) -> str:
    """An error's location also names the members of unions, and fields that are missing."""
    pointer = ""
    for step in error["loc"]:
        is_key = isinstance(written, dict) and step in written
        if is_key or (isinstance(written, list) and isinstance(step, int) and step < len(written)):
            pointer, written = pointer_to(pointer, step), written[step]
    return pointer


def _loosen_for_values(root: Schema) -> None:
    """A value has passed the model's limits, and a validator may since have moved it past one, as a prefix does."""
    schemas = list(_within(root))
    # Among the members of a union, limits say which one a value is.
    unions = [one["anyOf"] for one in schemas if sum(member != {"type": "null"} for member in one.get("anyOf", ())) > 1]
    deciding = {id(one) for members in unions for member in members for one in _within(member)}
    for schema in schemas:
        if id(schema) not in deciding:
            for keyword in _LIMITS:
                schema.pop(keyword, None)
            # A named group may fill a hole.
            if not re.search(r"\(\?P?<\w", schema.get("pattern", "")):
                schema.pop("pattern", None)
        # Each field is under its own key by now.
        for key, field in list(schema.get("properties", {}).items()):
            if isinstance(field, dict) and "x-alias-of" in field:
                del schema["properties"][key]
    # A value is always given as JSON.
    root.pop("x-files", None)


def _within(schema: Any) -> Iterator[Schema]:
    """A schema and all those inside it, as pydantic nests them."""
    if not isinstance(schema, dict):
        return
    yield schema
    inner = [schema.get(keyword) for keyword in ("items", "additionalProperties", "propertyNames", "contentSchema")]
    for keyword in ("properties", "$defs"):
        inner += schema.get(keyword, {}).values()
    for keyword in ("allOf", "anyOf", "oneOf", "prefixItems"):
        inner += schema.get(keyword, ())
    for one in inner:
        yield from _within(one)


def _has_validators(core_schema: Any, seen: set[int]) -> bool:
    """Whether the host's own code runs while a manifest is validated."""
    if not isinstance(core_schema, dict | list | tuple) or id(core_schema) in seen:
        return False
    seen.add(id(core_schema))
    if not isinstance(core_schema, dict):
        return any(_has_validators(one, seen) for one in core_schema)
    if core_schema.get("type") in ("no-info", "with-info"):
        return not (getattr(core_schema["function"], "__module__", None) or "").startswith("pydantic")
    return bool(core_schema.get("post_init")) or any(_has_validators(one, seen) for one in core_schema.values())
