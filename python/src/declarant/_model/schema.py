"""The JSON Schema of a model, with what pydantic's own leaves out."""

from typing import Any

from pydantic.json_schema import GenerateJsonSchema, NoDefault
from pydantic_core import SchemaValidator, ValidationError, core_schema

from .._errors import InvalidSchema
from .plain import Layout, PlainValue, Unreadable

Schema = dict[str, Any]

CLASS_KEYWORD = "x-python-class"
"""Marks the schema of each class with its `id`, until the markers have been looked for."""

SECRET_KEYWORD = "writeOnly"
"""Marks the schema of a secret, as pydantic does for a `SecretStr`."""


class ModelSchema(GenerateJsonSchema):
    """Generates the schema for authors, and notes each class's layout."""

    def __init__(self) -> None:
        super().__init__()
        self.layouts: dict[type, Layout] = {}
        self._core_definitions: list[Any] = []

    def model_schema(self, schema: Any) -> Schema:
        return self._with_layout(super().model_schema(schema), schema)

    def dataclass_schema(self, schema: Any) -> Schema:
        return self._with_layout(super().dataclass_schema(schema), schema)

    def typed_dict_schema(self, schema: Any) -> Schema:
        generated = super().typed_dict_schema(schema)
        generated.setdefault("additionalProperties", False)
        return generated

    def dict_schema(self, schema: Any) -> Schema:
        generated = super().dict_schema(schema)
        # A value must keep its meaning under a key that pydantic takes and this pattern does not.
        for pattern, values in generated.pop("patternProperties", {}).items():
            generated["additionalProperties"] = values
            generated["propertyNames"] = {**generated.get("propertyNames", {}), "pattern": pattern}
        return generated

    def set_schema(self, schema: Any) -> Schema:
        return _as_set(super().set_schema(schema))

    def frozenset_schema(self, schema: Any) -> Schema:
        return _as_set(super().frozenset_schema(schema))

    def default_schema(self, schema: Any) -> Schema:
        generated = super().default_schema(schema)
        # The engine takes a `false` that replaces any other default for a request. Here None only means "not said".
        is_switch = any(one.get("type") == "boolean" for one in generated.get("anyOf", [generated]))
        if is_switch and generated.get("default") is None:
            generated.pop("default", None)
        return generated

    def definitions_schema(self, schema: Any) -> Schema:
        self._core_definitions += schema["definitions"]
        return super().definitions_schema(schema)

    def get_default_value(self, schema: Any) -> Any:
        """The default as the host gets it. One that is left out here still counts, since powers come from the value."""
        default = schema.get("default", NoDefault)
        if "default_factory" in schema and not schema.get("default_factory_takes_data"):
            default = schema["default_factory"]()
            # A new id or a clock's time is no default to publish.
            if default != schema["default_factory"]():
                return NoDefault
        if default is NoDefault:
            return NoDefault
        try:
            if schema.get("validate_default", self._config.validate_default):
                own = core_schema.definitions_schema(schema["schema"], self._core_definitions)
                default = SchemaValidator(own).validate_python(default)
            plain = PlainValue(self.layouts, default, None)
        # A validator may need the other fields, and fails in its own way without them.
        except (Unreadable, ValidationError, LookupError, TypeError, AttributeError):
            return NoDefault
        return NoDefault if plain.has_secret else plain.data

    def _with_layout(self, generated: Schema, schema: Any) -> Schema:
        cls, config = schema["cls"], schema.get("config", {})
        if schema.get("root_model"):
            return generated
        fields = _fields_of(schema)
        if "properties" not in generated or fields is None:
            raise InvalidSchema(f"the schema of {cls.__name__} does not show its fields")
        extra = config.get("extra_fields_behavior", "ignore")
        layout = self.layouts[cls] = Layout(is_open=extra == "allow")
        if extra == "forbid":
            generated["x-sealed"] = True
        generated.setdefault("additionalProperties", layout.is_open)
        generated[CLASS_KEYWORD] = id(cls)

        properties = generated["properties"]
        written = {name: _keys_of(cls, name, one, config) for name, one in fields.items()}
        layout.written_keys = {key for keys in written.values() for key in keys}
        if len(layout.written_keys) < sum(map(len, written.values())):
            raise InvalidSchema(f"two fields of {cls.__name__} are read from one key")
        for name, (key, *aliases) in written.items():
            if fields[name].get("init_only"):
                raise InvalidSchema(f"{cls.__name__}.{name} is an InitVar, so the host's value does not show it")
            layout.keys[name] = key
            # A field that is hidden from the schema still reaches the host, so it must be watched.
            properties.setdefault(key, {})
            properties.update({alias: {"x-alias-of": key} for alias in aliases})
            if fields[name]["schema"].get("default", NoDefault) is None:
                layout.none_by_default.add(name)
        return generated


def _as_set(schema: Schema) -> Schema:
    # pydantic takes a repeated item.
    schema.pop("uniqueItems", None)
    return {**schema, "x-set": True}


def _fields_of(schema: Any) -> dict[str, Any] | None:
    """The fields of a class's core schema, under any validators."""
    while schema["type"] not in ("model-fields", "dataclass-args"):
        if "schema" not in schema:
            return None
        schema = schema["schema"]
    fields = schema["fields"]
    if isinstance(fields, dict):
        return fields
    return {one["name"]: one for one in fields}


def _keys_of(cls: type, name: str, core_field: Any, config: Any) -> list[str]:
    """The keys that pydantic reads a field from, the schema's own first."""
    alias = core_field.get("validation_alias")
    if alias is None or not config.get("validate_by_alias", True):
        return [name]
    if isinstance(alias, str):
        alias = [alias]
    paths = alias if isinstance(alias[0], list) else [alias]
    if any(len(path) > 1 for path in paths):
        raise InvalidSchema(f"{cls.__name__}.{name} has an AliasPath, which a schema cannot say; use a nested model")
    keys = [path[0] for path in paths] + ([name] if config.get("validate_by_name") else [])
    return list(dict.fromkeys(keys))
