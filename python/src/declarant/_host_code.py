"""Rules and scopes that are functions."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeAlias

from . import _native


@dataclass(frozen=True, slots=True)
class ScopedPower:
    """A power as a scope sees it. `values` has the value of each hole, such as `$value`."""

    key: str
    values: dict[str, Any]


Rule: TypeAlias = Callable[[Any], str | None]
"""Gives what is wrong with a value, or None."""

Scope: TypeAlias = Callable[[ScopedPower, ScopedPower], bool]
"""Says whether an approved power, the first, allows all that a wanted one does."""


def engine_for(schema: bytes, rules: Mapping[str, Rule] | None, scopes: Mapping[str, Scope] | None) -> _native.Format:
    for name, function in [*(rules or {}).items(), *(scopes or {}).items()]:
        if not callable(function):
            raise TypeError(f"the rule or scope {name!r} is not a function")
    return _native.Format.from_schema(
        schema,
        [(name, partial(_problem, name, rule)) for name, rule in (rules or {}).items()],
        [(name, partial(_covering_position, name, scope)) for name, scope in (scopes or {}).items()],
    )


def _problem(name: str, rule: Rule, value: str) -> str | None:
    problem = rule(json.loads(value))
    if not isinstance(problem, str | None):
        raise TypeError(f"the rule {name!r} must return a message or None, not {type(problem).__name__}")
    return problem


def _covering_position(name: str, scope: Scope, powers: str) -> int | None:
    approved, wanted = json.loads(powers)
    for position, record in enumerate(approved):
        covers = scope(ScopedPower(**record), ScopedPower(**wanted))
        # A coroutine or a message would count as true, and grant the power unasked.
        if not isinstance(covers, bool):
            raise TypeError(f"the scope {name!r} must return True or False, not {type(covers).__name__}")
        if covers:
            return position
    return None
