"""Judging an update."""

import json
from collections.abc import Sequence
from functools import cached_property
from typing import Any, Literal

from . import _native
from ._input import require
from ._manifest import Manifest
from ._records import Reason


class Policy:
    """What an operator asks of every update. In the patterns over keys, `*` is any text.

    `deny` names powers that no plugin may have, and `pin` those whose every change asks.
    """

    def __init__(
        self,
        *,
        fail_on: Literal["added", "changed", "any"] = "changed",
        deny: Sequence[str] = (),
        pin: Sequence[str] = (),
    ) -> None:
        self._native = _native.Policy(fail_on, deny, pin)


DEFAULT_POLICY = Policy()


class Update:
    """What a manifest asks for beyond its old version, or beyond its approval."""

    def __init__(self, native: _native.Update) -> None:
        self._native = native

    @property
    def needs_approval(self) -> bool:
        """Whether the owner must be asked before it runs."""
        return self._native.needs_approval()

    @cached_property
    def reasons(self) -> list[Reason]:
        """Why, gravest first. It is empty exactly when no approval is needed."""
        return [Reason(**record) for record in json.loads(self._native.reasons())]

    @property
    def fingerprint(self) -> str:
        """Give it to `Lock.approve` as `expect`, so that only what was shown is approved."""
        return self._native.fingerprint()

    @property
    def denied(self) -> list[str]:
        """The keys that the policy denies, new or not."""
        return self._native.denied()

    @property
    def passes(self) -> bool:
        """Whether it needs no approval and has no denied power."""
        return self._native.passes()

    def to_dict(self) -> dict[str, Any]:
        """The JSON of `declarant diff`."""
        record: dict[str, Any] = json.loads(self._native.json())
        return record

    def __bool__(self) -> bool:
        # `if lock.verify(..)` would let everything through.
        raise TypeError("an Update is neither true nor false; read `passes` or `needs_approval`")

    def __repr__(self) -> str:
        return f"<Update needs_approval={self.needs_approval} reasons={[reason.key for reason in self.reasons]!r}>"


def diff(old: Manifest[object] | None, new: Manifest[object], *, policy: Policy = DEFAULT_POLICY) -> Update:
    """Compares two versions of a manifest. With no `old`, it is a first install."""
    before = None if old is None else require(old, Manifest)._native
    return Update(_native.Update.between(before, require(new, Manifest)._native, require(policy, Policy)._native))
