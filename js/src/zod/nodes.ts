// What this package reads of a zod schema, typed here so that it has no dependency.

import { isObject } from "../arguments.js";

/** A schema of zod 4.4 or later, whose input has the type `T`. */
export interface ZodSchema<T = unknown> {
  readonly _zod: object;
  readonly "~standard": {
    readonly types?: { readonly input: T } | undefined;
    readonly jsonSchema: {
      readonly input: (options: { target: string; libraryOptions?: Record<string, unknown> }) => object;
    };
  };
}

/** A schema or a check. */
export interface ZodNode {
  readonly _zod: {
    readonly def: Definition;
    readonly version?: { readonly major: number; readonly minor: number };
    /** Set if it may be absent. */
    readonly optin?: string;
    /** All that it takes, if that is a fixed set. */
    readonly values?: unknown;
    /** What a lazy schema stands for. */
    readonly innerType?: ZodNode;
  };
}

interface Definition {
  type?: string;
  innerType?: ZodNode;
  in?: ZodNode;
  out?: ZodNode;
  shape?: Record<string, ZodNode>;
  catchall?: ZodNode;
  keyType?: ZodNode;
  valueType?: ZodNode;
  mode?: string;
  items?: ZodNode[];
  options?: ZodNode[];
  discriminator?: string;
  checks?: ZodNode[];
  check?: string;
  pattern?: RegExp;
  coerce?: boolean;
  /** Of a transform, or of a codec such as `stringbool`. */
  transform?: unknown;
  /** What an `overwrite` check runs. */
  tx?: unknown;
  defaultValue?: unknown;
  catchValue?: () => unknown;
}

export type Meta = Record<string, unknown>;

/** Where `.meta()` and `.describe()` keep what they are given. All copies of zod share it. */
interface Registry {
  get(node: ZodNode): Meta | undefined;
}

export function registry(): Registry | undefined {
  return (globalThis as { __zod_globalRegistry?: Registry }).__zod_globalRegistry;
}

export function metaOf(node: ZodNode): Meta {
  return registry()?.get(node) ?? {};
}

export function isNode(value: unknown): value is ZodNode {
  return isObject(value) && isObject(value._zod) && isObject(value._zod.def);
}

/** The nodes directly in one, each with its name if it is a field. */
export function children(node: ZodNode): [field: string | undefined, child: ZodNode][] {
  const { def, innerType } = node._zod;
  const parts = def.type === "lazy" ? [innerType] : Object.values(def).flat();
  return [
    ...Object.entries(def.shape ?? {}),
    ...parts.filter(isNode).map((part): [undefined, ZodNode] => [undefined, part]),
  ];
}

/** A node and all that are in it, each with the fields that first lead to it. */
export function descendants(
  node: ZodNode,
  path: string[] = [],
  found = new Map<ZodNode, string[]>(),
): Map<ZodNode, string[]> {
  if (!found.has(node)) {
    found.set(node, path);
    for (const [field, child] of children(node)) {
      descendants(child, field === undefined ? path : [...path, field], found);
    }
  }
  return found;
}

/** The schema that first sees the same value, as in `.optional()` or before a `.transform()`. */
export function wrapped(node: ZodNode): ZodNode | undefined {
  const { def, innerType } = node._zod;
  return def.innerType ?? def.in ?? innerType;
}

/** Whether its values are objects, `null` aside. */
export function holdsObjects(node: ZodNode): boolean {
  const { type, options } = node._zod.def;
  const inner = wrapped(node);
  if (inner !== undefined) {
    return holdsObjects(inner);
  }
  if (type === "intersection") {
    return children(node).some(([, side]) => holdsObjects(side));
  }
  const members = options?.filter((option) => option._zod.def.type !== "null");
  return members?.every(holdsObjects) ?? (type === "object" || type === "record");
}

/** Whether its JSON Schema misjudges a text: a pattern loses its flags, and nothing stands for `.trim()` or the like. */
export function judgesTextOtherwise(node: ZodNode): boolean {
  const definitions = [node, ...(node._zod.def.checks ?? [])].map((part) => part._zod.def);
  return definitions.some(({ check, pattern }) => check === "overwrite" || /[imsv]/.test(pattern?.flags ?? ""));
}
