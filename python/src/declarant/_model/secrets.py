"""Keeps a model's secrets out of locks and reports, which hold a power's values in clear."""

import json
import re
from collections.abc import Iterator
from typing import Any

from .. import _native
from .._errors import InvalidSchema
from .._input import schema_text
from .plain import pointer_to
from .schema import SECRET_KEYWORD, Schema

_LAST_NAME_OF_A_HOLE = re.compile(r"([^{}./|!?]+)(?:[|!][^{}]*)?\}")


def refuse_recorded_secrets(root: Schema) -> None:
    """Raises if a meaning reads a secret, or has it among its details."""
    places = list(_places(root, root, "", frozenset()))
    secrets = [pointer for pointer, schema in places if schema.get(SECRET_KEYWORD) is True]
    fields = json.loads(_native.lint(schema_text(root), False))["fields"]
    compared = [field["pointer"] for field in fields if field["change"] in ("asks", "listed")]
    # A cosmetic value is not compared, and a sentence may still show it.
    shown = [(pointer, name) for pointer, schema in places for name in _shown_names(schema)]
    for secret in secrets:
        is_compared = any(_is_within(pointer, secret) for pointer in compared)
        is_shown = any(
            _is_within(secret, pointer) if name == "$value" else name in secret.split("/") for pointer, name in shown
        )
        if is_compared or is_shown:
            raise InvalidSchema(
                f"the secret at {secret or '/'} is part of a power, so a lock would hold it in clear. Mark it "
                "cosmetic() if a change need not ask, and name it in no template or condition; or else make it a str"
            )


def _is_within(pointer: str, outer: str) -> bool:
    return f"{pointer}/".startswith(f"{outer}/")


def _shown_names(schema: Schema) -> Iterator[str]:
    for keyword in ("x-power", "x-restricts"):
        meanings = schema.get(keyword, [])
        for meaning in meanings if isinstance(meanings, list) else [meanings]:
            yield from _LAST_NAME_OF_A_HOLE.findall(meaning["sentence"])


def _places(root: Schema, schema: Any, pointer: str, followed: frozenset[str]) -> Iterator[tuple[str, Schema]]:
    """Each schema with the pointer of its value, as a lint spells it."""
    if not isinstance(schema, dict):
        return
    yield pointer, schema
    if (reference := schema.get("$ref")) and reference not in followed:
        target = root.get("$defs", {}).get(reference.removeprefix("#/$defs/"))
        yield from _places(root, target, pointer, followed | {reference})
    for keyword in ("allOf", "anyOf", "oneOf"):
        for member in schema.get(keyword, ()):
            yield from _places(root, member, pointer, followed)
    steps = [*schema.get("properties", {}).items(), *enumerate(schema.get("prefixItems", ()))]
    steps += [("*", schema.get(keyword)) for keyword in ("items", "additionalProperties", "propertyNames")]
    for step, inner in steps:
        yield from _places(root, inner, pointer_to(pointer, step), followed)
