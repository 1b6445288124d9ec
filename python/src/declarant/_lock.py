"""What the owner granted, and the gates that enforce it."""

import os
from collections.abc import Sequence

from . import _native
from ._errors import InvalidArgument
from ._format import Format
from ._input import Text, as_json, require, utf8
from ._manifest import Manifest
from ._records import Power
from ._review import DEFAULT_POLICY, Policy, Update


class Gate:
    """Answers the requests of one family, by what was granted when it was made."""

    def __init__(self, native: _native.Gate) -> None:
        self._native = native

    def allows(self, *request: object) -> bool:
        """Whether a request is allowed. It has a value for each hole of the family's key, in order."""
        return self._native.allows(as_json(request, InvalidArgument))


class Lock:
    """The approvals of many plugins. A call that fails changes nothing, and threads may share a lock."""

    def __init__(self) -> None:
        self._native = _native.Lock(None)

    @classmethod
    def from_json(cls, text: Text) -> "Lock":
        """Reads a lock. One that is damaged, or from a newer release, is an error as a whole."""
        lock = cls()
        lock._native = _native.Lock.from_json(utf8(text))
        return lock

    @classmethod
    def at(cls, path: str | os.PathLike[str]) -> "Lock":
        """The lock in a file, which need not exist yet.

        Each call reads it, and each change replaces it whole while other writers wait.
        """
        lock = cls()
        lock._native = _native.Lock(os.path.abspath(path))
        return lock

    def to_json(self) -> str:
        """The lock file: the same bytes for the same approvals, in every language."""
        return self._native.json()

    def names(self) -> list[str]:
        """The names that have an entry."""
        return self._native.names()

    def verify(self, name: str, manifest: Manifest[object], *, policy: Policy = DEFAULT_POLICY) -> Update:
        """Judges a manifest against its entry. With none, everything is new."""
        return Update(self._native.verify(*_request(name, manifest, policy)))

    def approve(
        self,
        name: str,
        manifest: Manifest[object],
        expect: str | None = None,
        *,
        only: Sequence[str] | None = None,
        keep: bool = False,
        policy: Policy = DEFAULT_POLICY,
    ) -> None:
        """Grants a manifest's required powers, in place of those granted before.

        `expect` is the fingerprint of the update that the owner saw. `only` grants just those keys, and with `keep`
        it adds them to the earlier grants.
        """
        if keep and only is None:
            raise InvalidArgument("`keep` adds the keys in `only`, and there are none")
        self._native.approve(*_request(name, manifest, policy), (expect, only, keep))

    def revoke(self, name: str, only: Sequence[str] | None = None, *, format: Format[object] | None = None) -> None:
        """Takes back an entry, or only some of its keys.

        A key that would stay usable is refused. With `format`, its `always` grants and own scopes count for that.
        """
        self._native.revoke(name, only, None if format is None else require(format, Format)._native)

    def granted(self, name: str, manifest: Manifest[object], *, policy: Policy = DEFAULT_POLICY) -> list[Power]:
        """The manifest's powers that it may use now."""
        keys = set(self._native.granted(*_request(name, manifest, policy)))
        return [power for power in manifest.powers if power.key in keys]

    def gate(self, name: str, manifest: Manifest[object], family: str, *, policy: Policy = DEFAULT_POLICY) -> Gate:
        """A gate for one family of powers. A family with no name goes by its key's template."""
        return Gate(self._native.gate(*_request(name, manifest, policy), family))


def _request(name: str, manifest: Manifest[object], policy: Policy) -> tuple[str, _native.Manifest, _native.Policy]:
    if not require(name, str):
        raise InvalidArgument("the name to keep approvals under is empty")
    return name, require(manifest, Manifest)._native, require(policy, Policy)._native
