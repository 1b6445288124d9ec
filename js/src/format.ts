// What a format offers.

import type { DeclarantError } from "./errors.js";
import type { CheckResult, Diff, NamedPath, Powers } from "./results.js";
import type { ManifestOptions, ReviewOptions } from "./review.js";
import type { StandardSchema } from "./standard-schema.js";

/** `json-with-comments` has no trailing commas, and `jsonc` has. */
export type Syntax = "json" | "json-with-comments" | "jsonc" | "toml" | "yaml";

/** How a value is read. */
export interface ParseOptions {
  /** Reads it for its author: an unknown key is an error. By default it is dropped, as a host wants. */
  strict?: boolean | undefined;
}

/** How a text is read. */
export interface TextOptions extends ParseOptions {
  /** The default is the first syntax that the schema names, or else JSON. */
  syntax?: Syntax | undefined;
}

/** A manifest, or the error that `parse` would throw. */
export type SafeParseResult<T> =
  { success: true; data: T; error?: undefined } | { success: false; data?: undefined; error: DeclarantError };

/** The manifests of one host, whose type is `T`. Its functions need no `this`. */
export interface Format<T = unknown> {
  /** Every problem in a text or a file's bytes, as `declarant check` reports them. */
  readonly check: (text: string | Uint8Array, options?: TextOptions) => CheckResult;
  /** A copy without unknown keys, and with no default filled in. It throws a `DeclarantError` with `issues`. */
  readonly parse: (value: unknown, options?: ParseOptions) => T;
  /** `parse`, with the error as a result. */
  readonly safeParse: (value: unknown, options?: ParseOptions) => SafeParseResult<T>;
  /** `parse` for a text. Unlike `JSON.parse`, it refuses a repeated key and a whole number that it would round. */
  readonly parseText: (text: string | Uint8Array, options?: TextOptions) => T;
  /**
   * What a manifest asks for. It throws as `parse` does.
   *
   * Give its file's bytes or its text: a string is always a text. A value will do, unless it holds a whole number
   * that is not a safe integer. One that `parse` or `parseText` returned stands for what was parsed; a copy does not.
   */
  readonly powers: (manifest: unknown, options?: Omit<ReviewOptions, "failOn">) => Powers;
  /** The files and folders that a manifest names. It takes a manifest as `powers` does. */
  readonly paths: (manifest: unknown, options?: ManifestOptions) => NamedPath[];
  /** What an update asks for. It takes manifests as `powers` does. With no `before`, it is a first install. */
  readonly diff: (before: unknown, after: unknown, options?: ReviewOptions) => Diff;
  /** A copy of its JSON Schema, for `lint`, the command and authors' editors. */
  readonly schema: () => Record<string, unknown> | boolean;
  /** What the schema has that was passed over, such as a keyword that its dialect ignores. */
  readonly notes: () => string[];
  /** The rules and scopes that the schema names and nothing supplies. A parse refuses what needs such an `x-check`. */
  readonly unsupplied: () => string[];
  /** Standard Schema 1, with its JSON Schema. */
  readonly "~standard": StandardSchema<T>;
}

/** The type of a format's manifests. */
export type Infer<F extends Format> = ReturnType<F["parse"]>;
