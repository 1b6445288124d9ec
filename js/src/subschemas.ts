// Walking a JSON Schema.

import { isObject } from "./arguments.js";

export type Schema = Record<string, unknown>;

/** The keywords that hold a schema, or a list of them. */
const HOLDERS = [
  "additionalItems",
  "additionalProperties",
  "allOf",
  "anyOf",
  "contains",
  "else",
  "if",
  "items",
  "not",
  "oneOf",
  "prefixItems",
  "propertyNames",
  "then",
  "unevaluatedItems",
  "unevaluatedProperties",
];

/** The keywords that hold schemas by name. */
const NAMED_HOLDERS = ["$defs", "definitions", "dependencies", "dependentSchemas", "patternProperties", "properties"];

/** A schema and every schema in it. Values such as a `default` are not among them. */
export function subschemas(schema: unknown): Schema[] {
  if (!isObject(schema)) {
    return [];
  }
  const held = HOLDERS.flatMap((keyword) => schema[keyword]);
  const named = NAMED_HOLDERS.map((keyword) => schema[keyword]).filter(isObject);
  return [schema, ...[...held, ...named.flatMap((schemas) => Object.values(schemas))].flatMap(subschemas)];
}
