// `declarant`: any host's format, from its zod schema or its JSON Schema.

import * as wasm from "#wasm/engine";
import { flag, knownOptions } from "./arguments.js";
import { Engine } from "./engine.js";
import { DeclarantError } from "./errors.js";
import type { Format as AnyFormat } from "./format.js";
import { HostCode } from "./host-code.js";
import { makeFormat, type Source, sourceOf, withHandle } from "./make-format.js";
import type { CodeOptions, LintOptions, SchemaOptions, SchemaSource } from "./options.js";
import { References, schemaText } from "./references.js";
import type { Lint } from "./results.js";
import type { ZodSchema } from "./zod/nodes.js";
import { jsonSchemaOf } from "./zod/schema.js";

export * from "./common.js";
export type * from "./options.js";
export type { ZodSchema } from "./zod/nodes.js";

const engine = Engine.start(wasm);

/** The manifests of one host, whose type is `T`. */
export type Format<T = unknown> = AnyFormat<T>;

export const Format = {
  /**
   * Reads a zod schema's input side, with the meanings in its `.meta()`. One that would be lost is an error.
   *
   * Refinements do not travel, so still parse with the schema itself. A transform of what a meaning reads is an error.
   *
   * So is a meaning:
   *
   * - on the output side of a `pipe`, under `preprocess`, on a record's keys, or in a `set`, a `map` or a template literal;
   * - on a coerced value, or in a member of a plain union that also has a `catch` or a `preprocess`;
   * - with a default in a tuple, in a record of fixed keys or after a `pipe`, or in a loose record whose pattern has flags;
   * - on both a wrapper such as `.optional()` and the schema in it. Give one of them a list.
   */
  fromZod<T>(schema: ZodSchema<T>, options?: CodeOptions<T>): Format<T> {
    const given = knownOptions(options, ["rules", "scopes", "refine"]);
    const format = Format.fromSchema<T>(jsonSchemaOf(schema), given);
    const doubts = withHandle(sourceOf(format), (handle) => handle.doubts());
    if (doubts.length > 0) {
      throw new DeclarantError("invalid-schema", doubts.join("\n"));
    }
    return format;
  },

  /**
   * Reads a JSON Schema, from draft 4 to 2020-12. Build a format once, and keep it.
   *
   * `T` is taken on trust: give the type that `cargo xtask schema` wrote for this schema.
   */
  fromSchema<T = unknown>(schema: SchemaSource, options?: SchemaOptions<T>): Format<T> {
    const given = knownOptions(options, ["references", "rules", "scopes", "refine"]);
    const text = schemaText(engine, schema);
    const references = new References(engine, given.references);
    const code = new HostCode(engine, given);
    const build = (): wasm.Format => wasm.from_schema(engine.bytes(text), references, code);
    const source: Source = { engine, schema: () => text, build };
    const codeRules = withHandle(source, (handle) => handle.code_rules());
    const format: Format<T> = makeFormat(source);
    // Only `refine` can stand for the rules that `x-code-rules` lists.
    return code.refines ? format : { ...format, unsupplied: () => [...format.unsupplied(), ...codeRules] };
  },
};

/** A host's check of its own schema: every mistake at its place, and what a change to each field does. */
export function lint(schema: SchemaSource, options?: LintOptions): Lint {
  const given = knownOptions(options, ["references", "denyUnwatched"]);
  const deniesUnwatched = flag(given.denyUnwatched, "`denyUnwatched`");
  const text = schemaText(engine, schema);
  const references = new References(engine, given.references);
  return JSON.parse(engine.call(() => wasm.lint(engine.bytes(text), references, deniesUnwatched))) as Lint;
}
