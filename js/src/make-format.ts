// A `Format` over an object in a module.

import { flag, invalidArgument, knownOptions, optionalText } from "./arguments.js";
import { inDialect } from "./dialects.js";
import type { Engine, FormatHandle } from "./engine.js";
import { DeclarantError } from "./errors.js";
import type { Format, ParseOptions, SafeParseResult, TextOptions } from "./format.js";
import { fromReport } from "./json.js";
import { Manifest, manifestOf, originOf, withOrigin, type Written, writtenOf } from "./manifest.js";
import type { Diagnostic, Diff, NamedPath, Powers } from "./results.js";
import { MANIFEST_OPTIONS, type Review, REVIEW_OPTIONS, reviewOf } from "./review.js";
import { isBytes } from "./utf8.js";

/** What a format is made from. Each module has its own class `H`. */
export interface Source<H extends FormatHandle = FormatHandle> {
  engine: Engine;
  /** Its JSON Schema. */
  schema: () => string;
  /** Builds it in the engine: on first use, and again if the engine has dropped it. */
  build: () => H;
}

/** Keyed by a function, which stays the same if a framework copies the format or wraps it in a proxy. */
const sources = new WeakMap<object, Source>();

export function makeFormat<T, H extends FormatHandle>(source: Source<H>): Format<T> {
  const { engine } = source;

  function parse(value: unknown, options?: ParseOptions): T {
    const strict = flag(knownOptions(options, ["strict"]).strict, "`strict`");
    const json = engine.json(value);
    const result = withHandle(source, (handle) => handle.parse(engine.bytes(json), strict));
    const parsed = JSON.parse(result) as T;
    // The value may itself have come from a parse. A mere copy shares that origin, so that a loop builds no chain.
    const earlier = originOf(value);
    if (result === json || (earlier !== undefined && engine.json(parsed) === json)) {
      return withOrigin(parsed, earlier);
    }
    return withOrigin(parsed, {
      result,
      written: () => writtenOf(engine, JSON.parse(json), earlier),
      hasDropped: () => earlier?.hasDropped() === true || hasIgnored({ text: json, isValue: true }),
    });
  }

  function powers(manifest: Manifest, review: Review): Powers {
    return fromReport(withHandle(source, (handle) => handle.powers(manifest, review))) as Powers;
  }

  function hasIgnored(written: Written): boolean {
    return powers(new Manifest(engine, written), reviewOf({})).ignored.length > 0;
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
      const result = withHandle(source, (handle) => handle.parse_text(engine.bytes(text), strict, syntax));
      // The caller may fill its buffer again.
      const written: Written = { text: isBytes(text) ? new Uint8Array(text) : text, syntax, isValue: false };
      const origin = { result, written: () => written, hasDropped: () => hasIgnored(written) };
      return withOrigin(JSON.parse(result) as T, origin);
    },
    powers(manifest, options) {
      const given = knownOptions(options, [...MANIFEST_OPTIONS, "pin", "deny"]);
      return powers(manifestOf(engine, manifest, given), reviewOf(given));
    },
    paths(manifest, options) {
      const naming = manifestOf(engine, manifest, knownOptions(options, MANIFEST_OPTIONS));
      return JSON.parse(withHandle(source, (handle) => handle.paths(naming))) as NamedPath[];
    },
    diff(before, after, options) {
      const given = knownOptions(options, REVIEW_OPTIONS);
      const review = reviewOf(given);
      const approved = before === undefined ? undefined : manifestOf(engine, before, given);
      const requested = manifestOf(engine, after, given);
      return fromReport(withHandle(source, (handle) => handle.diff(approved, requested, review))) as Diff;
    },
    schema: () => JSON.parse(source.schema()) as Record<string, unknown> | boolean,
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
  return source.engine.formats.get(source, source.build) as H;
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
