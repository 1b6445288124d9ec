// A `Format` over an object in a module.

import { flag, invalidArgument, knownOptions, optionalText } from "./arguments.js";
import { inDialect } from "./dialects.js";
import type { Engine, FormatHandle } from "./engine.js";
import { DeclarantError } from "./errors.js";
import type { Format, ParseOptions, SafeParseResult, TextOptions } from "./format.js";
import type { Diagnostic, Diff, Powers } from "./results.js";
import { REVIEW_OPTIONS, reviewOf } from "./review.js";

/** What a format is made from. Each module has its own class `H`. */
export interface Source<H extends FormatHandle = FormatHandle> {
  engine: Engine;
  /** Its JSON Schema. */
  schema: () => string;
  /** Builds it in the engine: on first use, and again if the engine has dropped it. */
  build: (schema: Uint8Array) => H;
}

/** Keyed by a function, which stays the same if a framework copies the format or wraps it in a proxy. */
const sources = new WeakMap<object, Source>();

export function makeFormat<T, H extends FormatHandle>(source: Source<H>): Format<T> {
  const { engine } = source;

  function parse(value: unknown, options?: ParseOptions): T {
    const strict = flag(knownOptions(options, ["strict"]).strict, "`strict`");
    const json = engine.json(value);
    return JSON.parse(withHandle(source, (handle) => handle.parse(engine.bytes(json), strict))) as T;
  }

  function safeParse(value: unknown, options?: ParseOptions): SafeParseResult<T> {
    try {
      return { success: true, data: parse(value, options) };
    } catch (error) {
      if (error instanceof DeclarantError && error.code === "invalid-manifest") {
        return { success: false, error };
      }
      throw error;
    }
  }

  function jsonSchema({ target }: { target: string }): Record<string, unknown> {
    return inDialect(JSON.parse(source.schema()), target);
  }

  sources.set(parse, source);
  return {
    check(text, options) {
      const { strict, syntax } = textOptions(options);
      const json = withHandle(source, (handle) => handle.check(engine.bytes(text), strict, syntax));
      const diagnostics = json === undefined ? [] : (JSON.parse(json) as Diagnostic[]);
      return { valid: diagnostics.every((diagnostic) => diagnostic.severity !== "error"), diagnostics };
    },
    parse,
    safeParse,
    parseText(text, options) {
      const { strict, syntax } = textOptions(options);
      return JSON.parse(withHandle(source, (handle) => handle.parse_text(engine.bytes(text), strict, syntax))) as T;
    },
    powers(manifest, options) {
      const review = reviewOf(knownOptions(options, ["pin", "deny"]));
      const json = engine.json(manifest);
      return JSON.parse(withHandle(source, (handle) => handle.powers(engine.bytes(json), review))) as Powers;
    },
    diff(before, after, options) {
      const review = reviewOf(knownOptions(options, REVIEW_OPTIONS));
      const beforeBytes = before === undefined ? undefined : engine.bytes(engine.json(before)).slice();
      const json = engine.json(after);
      return JSON.parse(withHandle(source, (handle) => handle.diff(beforeBytes, engine.bytes(json), review))) as Diff;
    },
    notes: () => withHandle(source, (handle) => handle.notes()),
    unsupplied: () => withHandle(source, (handle) => handle.unsupplied()),
    "~standard": {
      version: 1,
      vendor: "declarant",
      validate(value) {
        const result = safeParse(value);
        return result.success ? { value: result.data } : { issues: result.error.issues };
      },
      jsonSchema: { input: jsonSchema, output: jsonSchema },
    },
  };
}

/** Makes one call to the engine, with the format's object there. */
export function withHandle<H extends FormatHandle, R>(source: Source<H>, work: (handle: H) => R): R {
  return source.engine.call(() => work(handleOf(source)));
}

/** The format's object, for use within a call. */
export function handleOf<H extends FormatHandle>(source: Source<H>): H {
  const { engine } = source;
  return engine.formats.get(source, () => source.build(engine.bytes(source.schema()))) as H;
}

export function sourceOf(format: Format | undefined): Source {
  const source = format?.parse && sources.get(format.parse);
  if (!source) {
    throw invalidArgument("the first argument must be a format of this package");
  }
  return source;
}

function textOptions(options: TextOptions | undefined): { strict: boolean; syntax: string | undefined } {
  const { strict, syntax } = knownOptions(options, ["strict", "syntax"]);
  return { strict: flag(strict, "`strict`"), syntax: optionalText(syntax, "`syntax`") };
}
