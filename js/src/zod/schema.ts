// A zod schema as a JSON Schema with meanings. zod writes it, and is corrected where that differs from its parse.

import { invalidArgument } from "../arguments.js";
import { DeclarantError } from "../errors.js";
import { placeOf } from "../issues.js";
import type { Schema } from "../subschemas.js";
import { lossAt } from "./losses.js";
import { holdsMeaning, keywordsOf } from "./meanings.js";
import {
  descendants,
  isNode,
  judgesTextOtherwise,
  type Meta,
  metaOf,
  registry,
  type ZodNode,
  type ZodSchema,
} from "./nodes.js";
import { rewriteAt } from "./rewrites.js";

const OF_A_STRING = ["pattern", "allOf", "minLength", "maxLength"];

export function jsonSchemaOf(schema: ZodSchema): object {
  if (!isNode(schema) || !isRecent(schema) || !("jsonSchema" in schema["~standard"]) || registry() === undefined) {
    throw invalidArgument("the schema must be one of `zod` 4.4 or later, and not of `zod/mini`");
  }
  const nodes = explained([], () => descendants(schema));
  const keywords = new Map<ZodNode, Meta>();
  for (const [node, path] of nodes) {
    explained(path, () => {
      const loss = lossAt(node) ?? rewriteAt(node);
      if (loss !== undefined) {
        throw new Error(loss);
      }
      keywords.set(node, keywordsOf(node));
    });
  }
  const intersected = shapesWithin([...nodes.keys()].filter((node) => node._zod.def.type === "intersection"));
  const untagged = shapesWithin([...nodes.keys()].filter(isPlainUnionWithMeanings));

  function override({ zodSchema: node, jsonSchema: json }: { zodSchema: ZodNode; jsonSchema: Schema }): void {
    const { shape, catchall } = node._zod.def;
    if (shape !== undefined && "properties" in json) {
      const isStrict = catchall?._zod.def.type === "never";
      if (intersected.has(shape)) {
        // A key that one side does not know may be the other's.
        json.additionalProperties = isStrict ? undefined : json.additionalProperties;
      } else if (isStrict) {
        json["x-sealed"] = true;
      } else if (!untagged.has(shape)) {
        // A closed member of a union would not fit a value with an unknown key, and zod may take it.
        json.additionalProperties ??= false;
      }
    }
    if (shape !== undefined && Array.isArray(json.required)) {
      // zod lists a field with `catch`, and parses an object without it.
      json.required = json.required.filter((name: string) => shape[name]?._zod.optin === undefined);
    }
    restoreDefault(node, json);
    for (const keyword of stricterThanZod(node).filter((name) => !(name in metaOf(node)))) {
      Reflect.deleteProperty(json, keyword);
    }
  }

  // zod also asks about the schemas that these were made from, whose meanings they inherit or replace.
  const metadata = { get: (node: ZodNode) => keywords.get(node) ?? keywordsOf(node) };
  const libraryOptions = { metadata, override, unrepresentable: "any" };
  return explained([], () => schema["~standard"].jsonSchema.input({ target: "draft-2020-12", libraryOptions }));
}

/** An older zod drops a meaning at `.refine()`, or fails on some wrappers. */
function isRecent(node: ZodNode): boolean {
  const { major = 0, minor = 0 } = node._zod.version ?? {};
  return major > 4 || (major === 4 && minor >= 4);
}

/** The objects in these, by shape, which a schema has in common with those that it was made from. */
function shapesWithin(nodes: ZodNode[]): Set<unknown> {
  return new Set(nodes.flatMap((node) => [...descendants(node).keys()]).map((part) => part._zod.def.shape));
}

function isPlainUnionWithMeanings(node: ZodNode): boolean {
  const { type, discriminator } = node._zod.def;
  return type === "union" && discriminator === undefined && holdsMeaning(node);
}

/** zod leaves out a default above a transform, and the host would get its powers all the same. */
function restoreDefault(node: ZodNode, json: Schema): void {
  const { def } = node._zod;
  if ((def.type === "default" || def.type === "catch") && !("default" in json) && holdsMeaning(node)) {
    json.default = def.type === "default" ? def.defaultValue : def.catchValue?.();
  }
}

/** The keywords that would refuse a value which zod takes. */
function stricterThanZod(node: ZodNode): string[] {
  const { type, coerce } = node._zod.def;
  if (coerce === true) {
    return ["type", "format", ...OF_A_STRING];
  }
  if (type !== "string") {
    return [];
  }
  // zod's formats are not the standard's, and most come with a pattern.
  return judgesTextOtherwise(node) ? ["format", ...OF_A_STRING] : ["format"];
}

function explained<T>(path: string[], work: () => T): T {
  try {
    return work();
  } catch (cause) {
    const reason = cause instanceof Error ? cause.message : String(cause);
    throw new DeclarantError("invalid-schema", `${placeOf(path)}${reason}`, { cause });
  }
}
