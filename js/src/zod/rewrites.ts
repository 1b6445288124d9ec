// The places where a meaning would read a value as it was written, and the host would get another.

import { comparesValues, guardsOf, holdsMeaning, pathsOf } from "./meanings.js";
import { children, descendants, holdsObjects, wrapped, type ZodNode } from "./nodes.js";

const TRANSFORMED =
  "a `transform`, an `overwrite` or a codec such as `stringbool` could give the host more than a meaning read; " +
  "declare the value as it is written, and convert it after the review";
const COMPARED =
  "a scope or a condition would judge the value before `coerce`, `trim` or the like changes it; use a pattern";

/** The source of zod's own `overwrite` checks, which only respell a text. */
const RESPELLING = /^\(?(\w+)\)?\s*=>\s*\1\.(?:trim|toLowerCase|toUpperCase|normalize)\(\w*\)$/;

/** Why a meaning at or in this node would misread a value, if one would. */
export function rewriteAt(node: ZodNode): string | undefined {
  if (isConverted(node) && holdsMeaning(node)) {
    return TRANSFORMED;
  }
  // An identity reads only the fields that it names.
  const readsItsValue = guardsOf(node).some((keyword) => keyword !== "x-identity") || comparesValues(node);
  const inside = readsItsValue ? rewriteOf(node, node) : undefined;
  if (inside !== undefined) {
    return inside;
  }
  for (const [name, field] of fieldsOf(node)) {
    const beside = rewriteOfField(node, name, field);
    if (beside !== undefined) {
      return `a meaning reads \`${name}\`, and ${beside}`;
    }
  }
  return undefined;
}

function rewriteOf(value: ZodNode, reader: ZodNode): string | undefined {
  const parts = [...descendants(value).keys()];
  if (parts.some(isConverted)) {
    return TRANSFORMED;
  }
  return comparesValues(reader) && parts.some(isRespelt) ? COMPARED : undefined;
}

/** The same for a field that the meanings beside it or further in may name. */
function rewriteOfField(object: ZodNode, name: string, field: ZodNode): string | undefined {
  if (![...descendants(field).keys()].some(changesValue)) {
    return undefined;
  }
  const near = withinFields(fieldsOf(object).map(([, one]) => one));
  for (const reader of descendants(object).keys()) {
    const paths = pathsOf(reader).filter((path) => path.startsWith("../") || near.has(reader));
    const isRead = paths.some((path) => path === "." || path.replace(/^(?:\.\.\/)+/, "").split(".")[0] === name);
    const rewrite = isRead ? rewriteOf(field, reader) : undefined;
    if (rewrite !== undefined) {
      return rewrite;
    }
  }
  return undefined;
}

/** The fields of an object, or of the objects that are intersected. */
function fieldsOf(node: ZodNode): [name: string, field: ZodNode][] {
  const { type, shape = {} } = node._zod.def;
  return type === "intersection" ? fieldsOfSides(node, new Set()) : Object.entries(shape);
}

function fieldsOfSides(node: ZodNode, seen: Set<ZodNode>): [name: string, field: ZodNode][] {
  const { type, shape } = node._zod.def;
  if (shape !== undefined) {
    return Object.entries(shape);
  }
  if (seen.has(node) || (type !== "intersection" && type !== "union" && wrapped(node) === undefined)) {
    return [];
  }
  seen.add(node);
  return children(node).flatMap(([, side]) => fieldsOfSides(side, seen));
}

/** The nodes whose paths may start at the object that has these fields. Lists and records do not count as objects. */
function withinFields(fields: ZodNode[], found = new Set<ZodNode>()): Set<ZodNode> {
  for (const node of fields) {
    if (!found.has(node) && !(holdsObjects(node) && fieldsOfSides(node, new Set()).length > 0)) {
      found.add(node);
      withinFields(
        children(node).map(([, child]) => child),
        found,
      );
    }
  }
  return found;
}

/** Whether the host's own code, or a change after a pipe, makes its value. */
function isConverted(node: ZodNode): boolean {
  const { transform, out, checks = [] } = node._zod.def;
  const overwrites = checks.map((check) => check._zod.def.tx).filter((change) => typeof change === "function");
  return (
    transform !== undefined ||
    overwrites.some((change) => !RESPELLING.test(change.toString())) ||
    (out !== undefined && [...descendants(out).keys()].some(changesValue))
  );
}

function changesValue(node: ZodNode): boolean {
  return node._zod.def.transform !== undefined || isRespelt(node);
}

function isRespelt(node: ZodNode): boolean {
  return node._zod.def.coerce === true || node._zod.def.check === "overwrite";
}
