"""Check a plugin's manifest, list the powers that it asks for, and judge an update against what the owner approved."""

from ._errors import DeclarantError, InvalidArgument, InvalidManifest, InvalidSchema, LockError
from ._format import Format, lint
from ._host_code import Rule, Scope, ScopedPower
from ._lock import Gate, Lock
from ._manifest import Manifest
from ._markers import (
    Marker,
    checked_by,
    cosmetic,
    effect,
    effects,
    file,
    files,
    first_match,
    folder,
    identity,
    mints_server,
    narrows,
    power,
    restricts,
    unordered,
)
from ._records import Diagnostic, Power, Reason
from ._review import Policy, Update, diff

__all__ = [
    "DeclarantError",
    "Diagnostic",
    "Format",
    "Gate",
    "InvalidArgument",
    "InvalidManifest",
    "InvalidSchema",
    "Lock",
    "LockError",
    "Manifest",
    "Marker",
    "Policy",
    "Power",
    "Reason",
    "Rule",
    "Scope",
    "ScopedPower",
    "Update",
    "checked_by",
    "cosmetic",
    "diff",
    "effect",
    "effects",
    "file",
    "files",
    "first_match",
    "folder",
    "identity",
    "lint",
    "mints_server",
    "narrows",
    "power",
    "restricts",
    "unordered",
]
