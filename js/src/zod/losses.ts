// The places where zod's JSON Schema would drop a meaning.

import { guardsOf, holdsMeaning } from "./meanings.js";
import { children, descendants, judgesTextOtherwise, wrapped, type ZodNode } from "./nodes.js";

/** The kinds of schema whose parts are in their JSON Schema. */
const CARRIERS = new Set([
  "array",
  "catch",
  "default",
  "intersection",
  "lazy",
  "nonoptional",
  "nullable",
  "object",
  "optional",
  "pipe",
  "prefault",
  "readonly",
  "record",
  "tuple",
  "union",
]);

/** Why a meaning at or under this node would be lost, if one would. */
export function lossAt(node: ZodNode): string | undefined {
  const { type = "check", out, keyType, mode, options = [], discriminator } = node._zod.def;
  if (!CARRIERS.has(type) && children(node).some(([, child]) => holdsMeaning(child))) {
    return `JSON Schema has no place for a meaning inside a ${type}`;
  }
  if (isPreprocessed(node) && holdsMeaning(node)) {
    return "a meaning under `preprocess` would be read from another value than the host gets";
  }
  if (guardsOf(node).length > 0 && isCoerced(node)) {
    return "a meaning on a coerced value would be read from another value than the host gets; drop `coerce`";
  }
  if (out !== undefined && holdsMeaning(out)) {
    return "a meaning on the output side of a pipe would be lost; put it on the input side";
  }
  if (keyType !== undefined && holdsMeaning(keyType)) {
    return "a meaning on a record's keys would be lost; put it on the values, and insert `${$key}`";
  }
  if (mode === "loose" && keyType !== undefined && judgesTextOtherwise(keyType) && holdsMeaning(node)) {
    return "only zod can tell which keys of this loose record have its meanings; use a pattern with no flags";
  }
  if (hasUnseenDefault(node)) {
    return "a power could come from a default that JSON Schema does not apply; put the default on an object's field";
  }
  if (discriminator === undefined && options.some((option) => holdsMeaning(option) && takesMore(option))) {
    return "with `catch` or `preprocess` in a member of a union, only zod can tell whether its meanings count";
  }
  const replaced = guardsOf(node).find((keyword) => isDeclaredWithin(node, keyword));
  return replaced && `this \`${replaced}\` would replace that of the schema which it wraps; give one of them a list`;
}

function isPreprocessed(node: ZodNode): boolean {
  return node._zod.def.in?._zod.def.type === "transform";
}

function isCoerced(node: ZodNode): boolean {
  const inner = wrapped(node);
  return node._zod.def.coerce === true || (inner !== undefined && isCoerced(inner));
}

/** Whether zod takes values that the node's JSON Schema refuses. */
function takesMore(node: ZodNode): boolean {
  return [...descendants(node).keys()].some((part) => part._zod.def.type === "catch" || isPreprocessed(part));
}

/** Whether zod fills in a value with a meaning, in a tuple, in a record of fixed keys or after a pipe. */
function hasUnseenDefault(node: ZodNode): boolean {
  const { items = [], keyType, valueType, out } = node._zod.def;
  if (out !== undefined) {
    return [...descendants(out).keys()].some(hasDefault) && holdsMeaning(node);
  }
  const slots = valueType !== undefined && keyType?._zod.values !== undefined ? [valueType] : items;
  return slots.some((slot) => hasDefault(slot) && holdsMeaning(slot));
}

function hasDefault(node: ZodNode): boolean {
  const inner = wrapped(node);
  return (
    ["default", "prefault", "catch"].includes(node._zod.def.type ?? "") || (inner !== undefined && hasDefault(inner))
  );
}

function isDeclaredWithin(node: ZodNode, keyword: string): boolean {
  const inner = wrapped(node);
  return inner !== undefined && (guardsOf(inner).includes(keyword) || isDeclaredWithin(inner, keyword));
}
