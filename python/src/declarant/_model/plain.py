"""The value that a host gets, as plain data.

`model_dump` would not do: serialisers, `exclude` and secrets make it differ from what the host's code reads.
"""

import dataclasses
import json
import math
from collections import deque
from collections.abc import Mapping, Sequence
from enum import Enum
from typing import Any

from pydantic import BaseModel, RootModel, Secret, SecretBytes, SecretStr
from pydantic_core import PydanticSerializationError, to_jsonable_python

# Most values are of these types. They are taken as they are, without a call or a pointer of their own.
PLAIN_TYPES = frozenset({str, int, bool, type(None)})


@dataclasses.dataclass
class Layout:
    """How the fields of a class are written in a manifest."""

    keys: dict[str, str] = dataclasses.field(default_factory=dict)
    """Each field's key."""
    written_keys: set[str] = dataclasses.field(default_factory=set)
    """Those keys and their aliases."""
    none_by_default: set[str] = dataclasses.field(default_factory=set)
    is_open: bool = False


class Unreadable(Exception):
    """A value whose powers cannot be told."""

    def __init__(self, pointer: str, message: str) -> None:
        super().__init__(message)
        self.pointer = pointer


def pointer_to(parent: str, step: object) -> str:
    return f"{parent}/{str(step).replace('~', '~0').replace('/', '~1')}"


class PlainValue:
    """Converts one value. It takes unknown keys over from what was written, so that the engine lists them."""

    def __init__(self, layouts: Mapping[type, Layout], value: object, written: object) -> None:
        self._layouts = layouts
        self.unknown_keys: set[str] = set()
        self.has_secret = False
        self.data = self._convert(value, written, "")

    def _convert(self, value: Any, written: Any, pointer: str) -> Any:
        if type(value) in PLAIN_TYPES:
            return value
        if isinstance(value, RootModel):
            return self._convert(value.root, written, pointer)
        if type(value) in self._layouts:
            return self._object(value, written, pointer)
        if isinstance(value, list | tuple | deque):
            return self._list(value, written, pointer)
        if isinstance(value, set | frozenset):
            return sorted((self._convert(item, None, pointer) for item in value), key=json.dumps)
        if isinstance(value, Mapping):
            return self._mapping(value, written, pointer)
        if isinstance(value, Enum):
            return self._convert(value.value, None, pointer)
        if isinstance(value, Secret | SecretStr | SecretBytes):
            self.has_secret = True
            return self._convert(value.get_secret_value(), None, pointer)
        return _scalar(value, pointer)

    def _list(self, value: Sequence[Any], written: Any, pointer: str) -> list[Any]:
        items = list(value)
        is_in_step = isinstance(written, list) and len(written) == len(items)
        for at, item in enumerate(items):
            if type(item) not in PLAIN_TYPES:
                items[at] = self._convert(item, written[at] if is_in_step else None, f"{pointer}/{at}")
        return items

    def _object(self, value: Any, written: Any, pointer: str) -> dict[str, Any]:
        layout = self._layouts[type(value)]
        written = written if isinstance(written, dict) else {}
        data = {}
        if layout.is_open:
            extra = value.__pydantic_extra__ if isinstance(value, BaseModel) else vars(value)
            unclaimed = {key: item for key, item in (extra or {}).items() if key not in layout.written_keys}
            data = self._mapping(unclaimed, written, pointer)
        for name, key in layout.keys.items():
            item = getattr(value, name, None)
            if type(item) not in PLAIN_TYPES:
                data[key] = self._convert(item, written.get(key), pointer_to(pointer, key))
            elif item is not None or name not in layout.none_by_default:
                data[key] = item
        for key, item in written.items():
            if not layout.is_open and key not in layout.written_keys:
                data[key] = item
                self.unknown_keys.add(pointer_to(pointer, key))
        return data

    def _mapping(self, value: Mapping[Any, Any], written: Any, pointer: str) -> dict[str, Any]:
        written = written if isinstance(written, dict) else {}
        data = {}
        for key, item in value.items():
            plain_key = self._convert(key, None, pointer)
            text = plain_key if isinstance(plain_key, str) else json.dumps(plain_key)
            if text in data:
                raise Unreadable(pointer, "the model gives two keys that are written alike")
            data[text] = self._convert(item, written.get(text), pointer_to(pointer, text))
        return data


def _scalar(value: Any, pointer: str) -> Any:
    """A date, a path, a URL or the like, in pydantic's spelling."""
    name = type(value).__name__
    if isinstance(value, BaseModel) or dataclasses.is_dataclass(value):
        raise Unreadable(pointer, f"the model gives a {name} here, a class that its schema does not have")
    if isinstance(value, float) and not math.isfinite(value):
        raise Unreadable(pointer, "the model gives a number here that is not finite")
    # Reading an iterator would leave the host with an empty one.
    if not hasattr(value, "__next__"):
        try:
            return to_jsonable_python(value)
        except (PydanticSerializationError, UnicodeDecodeError):
            pass
    raise Unreadable(pointer, f"the model gives a {name} here, which has no form in JSON")
