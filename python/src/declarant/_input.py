"""Arguments, in the form that the engine takes."""

import json
from collections.abc import Mapping
from typing import Any, Literal, TypeAlias, TypeVar

from ._errors import DeclarantError, InvalidSchema

Text: TypeAlias = str | bytes | bytearray | memoryview
Syntax: TypeAlias = Literal["json", "json-with-comments", "jsonc", "toml", "yaml"]
Input: TypeAlias = tuple[bytes, str | None, str | None]
"""A manifest's bytes, their syntax if it was given, and their path if they have one."""

T = TypeVar("T")


def utf8(text: Text) -> bytes:
    if isinstance(text, str):
        # The engine reports a lone surrogate, as it does any text that is not UTF-8.
        return text.encode("utf-8", "surrogatepass")
    if isinstance(text, bytes | bytearray | memoryview):
        return bytes(text)
    raise TypeError(f"expected str or bytes, not {type(text).__name__}")


def as_json(value: object, error_class: type[DeclarantError]) -> bytes:
    try:
        return json.dumps(value, allow_nan=False).encode()
    except (TypeError, ValueError, RecursionError) as error:
        raise error_class(f"this is not JSON: {error}") from None


def schema_text(schema: Text | Mapping[str, Any]) -> bytes:
    return as_json(dict(schema), InvalidSchema) if isinstance(schema, Mapping) else utf8(schema)


def require(value: T, expected: type) -> T:
    if not isinstance(value, expected):
        raise TypeError(f"expected a {expected.__name__}, not {type(value).__name__}")
    return value
