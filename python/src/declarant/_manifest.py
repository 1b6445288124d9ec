"""A manifest that passed."""

import json
from collections.abc import Callable
from functools import cached_property
from typing import Any, Generic, TypeVar

from . import _native
from ._records import Power

T_co = TypeVar("T_co", covariant=True)

_NO_POLICY = _native.Policy("changed", [], [])


class Manifest(Generic[T_co]):
    """What `Format.parse` gives. Its powers are fixed then: changing `value` does not change them."""

    def __init__(self, native: _native.Manifest, build_value: Callable[[], T_co]) -> None:
        self._native = native
        self._build_value = build_value

    @cached_property
    def value(self) -> T_co:
        """The model if the format has one, or else plain data. It holds nothing that was ignored."""
        return self._build_value()

    @cached_property
    def powers(self) -> list[Power]:
        """Everything that it asks for."""
        return [Power(**record) for record in self.to_dict()["powers"]]

    @property
    def identity(self) -> str | None:
        """The name to keep its approvals under, if the format declares one."""
        return self._native.identity()

    @property
    def ignored(self) -> list[str]:
        """The pointers of its unknown keys and skipped entries."""
        return self._native.ignored()

    @property
    def fingerprint(self) -> str:
        """Stands for all that it asks for. Under a policy with pins, use the update's."""
        return self._native.fingerprint()

    def to_dict(self) -> dict[str, Any]:
        """The JSON of `declarant powers`."""
        record: dict[str, Any] = json.loads(self._native.list(_NO_POLICY))
        return record

    def __repr__(self) -> str:
        return f"<Manifest identity={self.identity!r} powers={[power.key for power in self.powers]!r}>"
