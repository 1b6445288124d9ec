// The `~standard` property (https://standardschema.dev), typed here so that the package has no dependency.

import type { Issue } from "./errors.js";

/** Standard Schema 1 and Standard JSON Schema 1. */
export interface StandardSchema<T> {
  readonly version: 1;
  readonly vendor: "declarant";
  /** A lenient `parse`. It is never asynchronous. */
  readonly validate: (value: unknown) => { value: T; issues?: undefined } | { issues: Issue[] };
  /** The format's schema, for the target `draft-07` or `draft-2020-12`. It throws if that cannot say the same. */
  readonly jsonSchema: {
    readonly input: (options: { readonly target: string }) => Record<string, unknown>;
    readonly output: (options: { readonly target: string }) => Record<string, unknown>;
  };
  /** For inference alone. */
  readonly types?: { readonly input: T; readonly output: T } | undefined;
}
