// What a host can add to its schema.

import type { Json } from "./results.js";

/** Says what is wrong with a value, or returns `undefined`. It sees only values of the field's type. */
export type ValueRule = (value: Json) => string | undefined;

/** A problem that `refine` found. */
export interface Finding {
  code: string;
  message: string;
  /** The default is the whole manifest. */
  path?: readonly (string | number)[] | undefined;
  /** The default is `"error"`. */
  severity?: "error" | "warning" | undefined;
}

/** A power as a scope sees it. */
export interface ScopedPower {
  key: string;
  /** The values that the key was made from, by hole: `$value`, `port`. */
  values: Record<string, Json>;
}

/** A host's own way for approved powers to contain a new one. It speaks of reach alone. */
export interface Scope {
  /** If the approved powers together allow all that `wanted` does, one of them. When in doubt, `undefined`. */
  covers: (approved: ScopedPower[], wanted: ScopedPower) => ScopedPower | undefined;
  /** Whether two powers can apply to the same request. When in doubt, `true`. */
  overlaps?: ((one: ScopedPower, other: ScopedPower) => boolean) | undefined;
  /** A request that `wanted` allows and no approved power does. */
  witness?: ((approved: ScopedPower[], wanted: ScopedPower) => Json | undefined) | undefined;
}

/** What a schema cannot declare. Each function is synchronous, and an error that it throws reaches the caller. */
export interface CodeOptions<T = unknown> {
  /** By the name that a field gives in `x-check` or `format`, which is also the diagnostic's code. */
  rules?: Readonly<Record<string, ValueRule>> | undefined;
  /** By the name that a power gives in `scope`. A function alone is the scope's `covers`. */
  scopes?: Readonly<Record<string, Scope | Scope["covers"]>> | undefined;
  /** The rules that span fields. It runs on any manifest whose shape a host would accept. */
  refine?: ((manifest: T) => Finding[]) | undefined;
}

/** A JSON Schema: its text, its file's bytes, or a value. */
export type SchemaSource = string | Uint8Array | object | boolean;

/** What a format needs beside its schema. */
export interface SchemaOptions<T = unknown> extends CodeOptions<T> {
  /** The files that a `$ref` may name, by URL or by their path from the schema. Nothing is ever fetched. */
  references?: Readonly<Record<string, SchemaSource>> | undefined;
}

/** What `lint` reads and demands. */
export interface LintOptions extends Pick<SchemaOptions, "references"> {
  /** Makes an error of each field that no meaning covers. */
  denyUnwatched?: boolean | undefined;
}
