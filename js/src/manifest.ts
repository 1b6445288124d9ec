// A manifest on its way to a review. A value can hold less than its text did, and a review must miss nothing.

import { optionalText, text } from "./arguments.js";
import type { Engine } from "./engine.js";
import { DeclarantError } from "./errors.js";
import { placeOf } from "./issues.js";
import { toJson } from "./json.js";
import type { ManifestOptions } from "./review.js";
import { isBytes } from "./utf8.js";

/** What the engine reads. */
export interface Written {
  text: string | Uint8Array;
  syntax?: string | undefined;
  /** Whether the text is a value as JSON, whatever syntax the format's files have. */
  isValue: boolean;
  /** Why the value may hold less than its text did. */
  doubt?: string | undefined;
}

/** Where a result of `parse` or `parseText` came from. */
export interface Origin {
  /** What was parsed. */
  written: () => Written;
  /** The result as JSON, before its caller could change it. */
  result: string;
  /** Whether the result lacks unknown keys or skipped entries. */
  hasDropped: () => boolean;
}

const origins = new WeakMap<object, Origin>();

/** `Manifest` in crates/format. */
export class Manifest {
  readonly isValue: boolean;
  readonly syntax: string | undefined;
  readonly documentName: string;
  readonly #engine: Engine;
  readonly #text: string | Uint8Array;

  constructor(engine: Engine, written: Written, documentName = "") {
    this.#engine = engine;
    this.#text = written.text;
    this.isValue = written.isValue;
    this.syntax = written.syntax;
    this.documentName = documentName;
  }

  /** Encoded only when Rust asks, since all texts share one buffer. */
  get bytes(): Uint8Array {
    return this.#engine.bytes(this.#text);
  }
}

/** A caller's text, bytes or value. Call it before `Engine.call`, since a getter in a value can run any code. */
export function manifestOf(engine: Engine, given: unknown, options: ManifestOptions): Manifest {
  const syntax = optionalText(options.syntax, "`syntax`");
  const documentName = optionalText(options.documentName, "`documentName`");
  if (typeof given === "string" || isBytes(given)) {
    const checked = isBytes(given) ? engine.bytes(given) : text(given, "the text");
    return new Manifest(engine, { text: checked, syntax, isValue: false }, documentName);
  }
  const written = writtenOf(engine, given, originOf(given));
  if (written.doubt !== undefined) {
    throw new DeclarantError("needs-text", `${written.doubt}; pass the manifest's text or bytes`);
  }
  return new Manifest(engine, written, documentName);
}

/** Makes the result of a parse stand for what was parsed. */
export function withOrigin<T>(value: T, origin: Origin | undefined): T {
  if (origin !== undefined && typeof value === "object" && value !== null) {
    origins.set(value, origin);
  }
  return value;
}

export function originOf(value: unknown): Origin | undefined {
  return typeof value === "object" && value !== null ? origins.get(value) : undefined;
}

/** What a value stands for: what it was parsed from, unless it has changed since, or else itself. */
export function writtenOf(engine: Engine, value: unknown, origin: Origin | undefined): Written {
  let doubt: string | undefined;
  if (origin !== undefined) {
    if (engine.json(value) === engine.json(JSON.parse(origin.result))) {
      return origin.written();
    }
    if (origin.hasDropped()) {
      doubt = "this value lost unknown keys or entries when it was parsed, and has changed since";
    }
  }
  const json = toJson(value, engine.limits, (path) => {
    doubt ??= `${placeOf(path)}a whole number this large may have been rounded`;
  });
  return { text: json, isValue: true, doubt };
}
