"""Finds the markers of a model that are missing from its schema, and marks the secrets there."""

import dataclasses
import sys
from collections.abc import Iterator, Mapping
from types import FunctionType
from typing import Annotated, Any, Literal, get_args, get_origin

from pydantic import BaseModel, RootModel, Secret, SecretBytes, SecretStr
from pydantic.fields import FieldInfo
from typing_extensions import Format, get_annotations, get_type_hints, is_typeddict
from typing_inspection.introspection import is_union_origin
from typing_inspection.typing_objects import is_newtype, is_notrequired, is_readonly, is_required, is_typealiastype

from .._errors import InvalidSchema
from .._markers import Marker
from .plain import Layout
from .schema import CLASS_KEYWORD, SECRET_KEYWORD, Schema


class LossFinder:
    """Walks the types and the schema side by side.

    Counting markers would not do, since one may be used in many places and lost in only one.
    """

    def __init__(self, root: Schema, layouts: Mapping[type, Layout]) -> None:
        self._root = root
        self._layouts = layouts
        self._seen: set[tuple[int, ...]] = set()
        self._has_unmarked_secret = False

    def require_markers(self, hint: Any, schemas: list[Any], place: str) -> None:
        """Raises unless each marker within a type is at its place in one of these schemas."""
        self._follow(hint, schemas, place)
        cls = get_origin(hint) or hint
        if isinstance(cls, type) and issubclass(cls, Secret | SecretStr | SecretBytes):
            self._has_unmarked_secret = True
        # Where the schema hides a secret's own place, the nearest one around it is marked.
        if self._has_unmarked_secret:
            for schema in schemas:
                if isinstance(schema, dict):
                    schema[SECRET_KEYWORD] = True
                    self._has_unmarked_secret = False

    def _follow(self, hint: Any, schemas: list[Any], place: str) -> None:
        applying = [one for schema in schemas for one in self._applying(schema, set())]
        origin, arguments = get_origin(hint), get_args(hint)
        if origin is Annotated:
            self._require_all(arguments[1:], applying, place)
            self.require_markers(arguments[0], schemas, place)
        elif origin is Literal:
            return
        elif is_union_origin(origin) or is_required(origin) or is_notrequired(origin) or is_readonly(origin):
            for member in arguments:
                self.require_markers(member, schemas, place)
        elif is_newtype(hint):
            self.require_markers(hint.__supertype__, schemas, place)
        elif is_typealiastype(origin or hint):
            self._follow_alias(origin or hint, arguments, applying, place)
        elif origin is None:
            if isinstance(hint, type) and self._is_new(hint, applying):
                self._follow_fields(hint, applying)
        else:
            self._follow_arguments(origin, arguments, applying, place)

    def _require_all(self, metadata: Any, applying: list[Schema], place: str) -> None:
        for item in metadata:
            if isinstance(item, FunctionType) and item.__module__ == Marker.__module__:
                raise InvalidSchema(f"{place}: write {item.__name__}(), with its brackets")
            if isinstance(item, FieldInfo):
                self._require_all([item.default, *item.metadata], applying, place)
            elif isinstance(item, list | tuple):
                self._require_all(item, [], place)
            elif isinstance(item, Marker) and not any(map(item.is_in, applying)):
                raise InvalidSchema(
                    f"{place}: the model's schema loses {item!r}. A marker counts in `Annotated`, on a field or on its "
                    "items or values, where nothing hides or replaces the schema"
                )

    def _follow_alias(self, alias: Any, arguments: tuple[Any, ...], applying: list[Schema], place: str) -> None:
        value = alias.__value__
        if arguments:
            given = dict(zip(alias.__type_params__, arguments, strict=False))
            parameters = getattr(value, "__parameters__", ())
            value = value[tuple(given.get(one, one) for one in parameters)] if parameters else given.get(value, value)
        if self._is_new(alias, applying):
            holder = type("Holder", (), {"__annotations__": {"value": value}})
            hints = self._hints(holder, alias.__module__, {alias.__name__: alias})
            self.require_markers(hints["value"], applying, place)

    def _follow_arguments(self, origin: Any, arguments: tuple[Any, ...], applying: list[Schema], place: str) -> None:
        if is_typeddict(origin) or dataclasses.is_dataclass(origin):
            self.require_markers(origin, applying, place)
            # Its arguments stand in its own fields.
            inner = [one for schema in applying for one in schema.get("properties", {}).values()]
            inner += _under([one for schema in inner for one in self._applying(schema, set())], "items")
            places = [(argument, inner) for argument in arguments]
        elif isinstance(origin, type) and issubclass(origin, Mapping) and len(arguments) == 2:
            values = _under(applying, "additionalProperties")
            places = [(arguments[0], _under(applying, "propertyNames")), (arguments[1], values)]
        elif origin is tuple and ... not in arguments:
            places = [(argument, _at_position(applying, position)) for position, argument in enumerate(arguments)]
        else:
            places = [(argument, _under(applying, "items")) for argument in arguments]
        for argument, schemas in places:
            self.require_markers(argument, schemas, f"{place}[]")

    def _follow_fields(self, cls: type, applying: list[Schema]) -> None:
        if issubclass(cls, RootModel):
            self._follow_field(cls.model_fields["root"], applying, cls.__name__)
        elif issubclass(cls, BaseModel):
            own = [schema for schema in applying if schema.get(CLASS_KEYWORD) == id(cls)]
            for name, field in cls.model_fields.items():
                self._follow_field(field, self._property(cls, name, own), f"{cls.__name__}.{name}")
            self._follow_others(cls, own)
        elif dataclasses.is_dataclass(cls):
            own = [schema for schema in applying if schema.get(CLASS_KEYWORD) == id(cls)]
            for name, hint in self._hints(cls).items():
                place = f"{cls.__name__}.{name}"
                self._require_all([getattr(cls, name, None)], [], place)
                self.require_markers(hint, self._property(cls, name, own), place)
        elif is_typeddict(cls):
            for name, hint in self._hints(cls).items():
                self.require_markers(hint, self._property(cls, name, applying), f"{cls.__name__}.{name}")
        elif issubclass(cls, tuple) and hasattr(cls, "_fields"):
            for position, (name, hint) in enumerate(self._hints(cls).items()):
                self.require_markers(hint, _at_position(applying, position), f"{cls.__name__}.{name}")

    def _follow_field(self, field: FieldInfo, schemas: list[Any], place: str) -> None:
        self._require_all([field.default], [], place)
        self._require_all(field.metadata, [one for schema in schemas for one in self._applying(schema, set())], place)
        self.require_markers(field.annotation, schemas, place)

    def _follow_others(self, cls: type[BaseModel], own: list[Schema]) -> None:
        """What a model has beside its fields. Only its extra keys are in a manifest."""
        for name, computed in cls.model_computed_fields.items():
            getter = getattr(computed.wrapped_property, "fget", None) or getattr(computed.wrapped_property, "func")  # noqa: B009
            for hint in (computed.return_type, getter.__annotations__.get("return")):
                self._require_no_markers(hint, f"{cls.__name__}.{name}")
        for base in cls.__mro__[: cls.__mro__.index(BaseModel)]:
            for name, hint in get_annotations(base, format=Format.FORWARDREF).items():
                place = f"{cls.__name__}.{name}"
                if name == "__pydantic_extra__":
                    holder = type("Holder", (), {"__annotations__": {name: hint}})
                    self.require_markers(self._hints(holder, base.__module__)[name], own, place)
                elif name in cls.__private_attributes__ or name in cls.__class_vars__:
                    self._require_no_markers(hint, place)

    def _require_no_markers(self, hint: Any, place: str) -> None:
        """For what is in no manifest, where a secret is safe."""
        had_secret = self._has_unmarked_secret
        self.require_markers(hint, [], place)
        self._has_unmarked_secret = had_secret

    def _property(self, cls: type, name: str, schemas: list[Schema]) -> list[Any]:
        key = self._layouts[cls].keys.get(name) if cls in self._layouts else name
        return [properties[key] for properties in _under(schemas, "properties") if key in properties]

    def _hints(self, cls: type, module: str | None = None, names: Mapping[str, Any] | None = None) -> dict[str, Any]:
        known = {one.__name__: one for one in (*self._layouts, cls)}
        in_module = vars(sys.modules[module or cls.__module__])
        try:
            return get_type_hints(cls, localns={**known, **in_module, **(names or {})}, include_extras=True)
        except NameError as error:
            raise InvalidSchema(f"the markers of {cls.__name__} cannot be read: {error}") from None

    def _is_new(self, hint: Any, applying: list[Schema]) -> bool:
        """A type may contain itself."""
        visit = (id(hint), *sorted(set(map(id, applying))))
        is_new = visit not in self._seen
        self._seen.add(visit)
        return is_new

    def _applying(self, schema: Any, followed: set[str]) -> Iterator[Schema]:
        """A schema, and those that speak of the same value."""
        if not isinstance(schema, dict):
            return
        yield schema
        if (reference := schema.get("$ref")) and reference not in followed:
            target = self._root.get("$defs", {}).get(reference.removeprefix("#/$defs/"))
            yield from self._applying(target, followed | {reference})
        for keyword in ("allOf", "anyOf", "oneOf"):
            for member in schema.get(keyword, ()):
                yield from self._applying(member, followed)


def _under(schemas: list[Schema], keyword: str) -> list[Any]:
    return [schema[keyword] for schema in schemas if keyword in schema]


def _at_position(schemas: list[Schema], position: int) -> list[Any]:
    return [items[position] for items in _under(schemas, "prefixItems") if position < len(items)]
