// A format's schema in the dialect that a consumer of Standard JSON Schema asks for.

import { invalidArgument, isObject } from "./arguments.js";
import { type Schema, subschemas } from "./subschemas.js";

const DRAFT_7 = "http://json-schema.org/draft-07/schema#";
const DRAFT_2020 = "https://json-schema.org/draft/2020-12/schema";
const TARGETS = new Map([
  ["draft-07", DRAFT_7],
  ["draft-2020-12", DRAFT_2020],
]);

/** The keywords that only one of the two dialects reads, and that are not translated here. */
const UNTRANSLATED = [
  "$anchor",
  "$dynamicRef",
  "additionalItems",
  "maxContains",
  "minContains",
  "prefixItems",
  "unevaluatedItems",
  "unevaluatedProperties",
];

/** Rewrites `schema` in place. */
export function inDialect(schema: unknown, target: string): Schema {
  const wanted = TARGETS.get(target);
  if (wanted === undefined) {
    throw invalidArgument(`the target must be ${[...TARGETS.keys()].join(" or ")}`);
  }
  if (!isObject(schema)) {
    return schema === true ? { $schema: wanted } : { $schema: wanted, not: {} };
  }
  const dialect = dialectOf(schema);
  if (dialect === wanted) {
    return schema;
  }
  const all = subschemas(schema);
  if (dialect === undefined || !all.every(isTranslatable)) {
    throw invalidArgument(`this schema cannot be written as ${target}; ask for its own dialect`);
  }
  all.forEach(wanted === DRAFT_7 ? toDraft7 : toDraft2020);
  return { ...schema, $schema: wanted };
}

function dialectOf({ $schema = DRAFT_2020 }: Schema): string | undefined {
  const [target] = /draft-07|2020-12/.exec(String($schema)) ?? [];
  return target && (target === "draft-07" ? DRAFT_7 : DRAFT_2020);
}

function isTranslatable(schema: Schema): boolean {
  const hasAnchor = typeof schema.$id === "string" && schema.$id.startsWith("#");
  return !hasAnchor && !Array.isArray(schema.items) && !UNTRANSLATED.some((keyword) => keyword in schema);
}

function toDraft7(schema: Schema): void {
  const dependencies = [schema.dependentRequired, schema.dependentSchemas].filter(isObject);
  const layers: Schema[] = dependencies.map((byKey) => ({ dependencies: byKey }));
  // Draft 7 reads nothing beside a reference.
  if (typeof schema.$ref === "string" && Object.keys(schema).length > 1) {
    layers.push({ $ref: schema.$ref });
    delete schema.$ref;
  }
  delete schema.dependentRequired;
  delete schema.dependentSchemas;
  if (layers.length > 0) {
    schema.allOf = [schema.allOf ?? [], layers].flat();
  }
}

function toDraft2020(schema: Schema): void {
  if (isObject(schema.dependencies)) {
    const entries = Object.entries(schema.dependencies);
    schema.dependentRequired = Object.fromEntries(entries.filter(([, needed]) => Array.isArray(needed)));
    schema.dependentSchemas = Object.fromEntries(entries.filter(([, needed]) => !Array.isArray(needed)));
    delete schema.dependencies;
  }
}
