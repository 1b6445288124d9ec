"""The exceptions."""

from collections.abc import Iterable

from ._records import Diagnostic, diagnostics_in


class DeclarantError(ValueError):
    """Something was refused. `code` is a stable name for the cause."""

    code: str


class InvalidManifest(DeclarantError):
    """A manifest did not pass. `diagnostics` has its problems."""

    code = "invalid-manifest"

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = list(diagnostics)
        super().__init__(self.diagnostics)

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


class InvalidSchema(DeclarantError):
    """A schema or a model cannot be read, or a power could be missed by it."""

    code = "invalid-schema"


class InvalidArgument(DeclarantError):
    """An argument has a value that cannot be used, such as an unknown syntax."""

    code = "invalid-argument"


class LockError(DeclarantError):
    """A lock could not be read or changed. It is as it was."""


def from_refusal(kind: str, code: str, message: str) -> DeclarantError:
    """Builds the exception for a `Refusal` in refusal.rs."""
    if kind == "InvalidManifest":
        return InvalidManifest(diagnostics_in(message))
    classes = {"InvalidSchema": InvalidSchema, "InvalidArgument": InvalidArgument, "LockError": LockError}
    error = classes[kind](message)
    error.code = code
    return error
