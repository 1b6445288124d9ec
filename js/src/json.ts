// A value as JSON. `JSON.stringify` would drop or change what JSON cannot hold, and the host would then act on
// something other than what was checked.

import { isRecord } from "./arguments.js";
import type { Path } from "./errors.js";
import { invalidManifest } from "./issues.js";

export interface Limits {
  bytes: number;
  nesting: number;
}

/**
 * A property that is `undefined` counts as absent. Anything else that is not JSON is an issue with its path.
 * `onRounded` hears of a number that {@link mayBeRounded}.
 */
export function toJson(value: unknown, limits: Limits, onRounded?: (path: Path) => void): string {
  return new Writer(limits, onRounded).write(value);
}

/** Whether a value is a number that several whole numbers of a text are read as. */
export function mayBeRounded(value: unknown): boolean {
  return typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER;
}

/** Only a number with sixteen digits or an exponent can be that large. */
const MAY_HOLD_LARGE = /[:,[]-?(?:\d{16}|[\d.]+e)/;
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.e+-]*/g;

/** Reads the engine's report on a manifest. A number that {@link mayBeRounded} becomes a string of its digits. */
export function fromReport(json: string): unknown {
  if (!MAY_HOLD_LARGE.test(json)) {
    return JSON.parse(json);
  }
  return JSON.parse(json.replace(STRING_OR_NUMBER, (token) => (mayBeRounded(Number(token)) ? `"${token}"` : token)));
}

/** A shorter list or object is quicker to write again than to remember. */
const SHORTEST_REMEMBERED = 256;

/** What a JSON string escapes, and surrogates. */
const SPECIAL = /[^ !#-[\]-\uD7FF\uE000-\uFFFF]/;

class Writer {
  readonly #limits: Limits;
  readonly #path: Path = [];
  readonly #ancestors: object[] = [];
  readonly #onRounded: ((path: Path) => void) | undefined;
  /** A small value can be endless to write, if it refers to the same parts many times. */
  #remembered: Map<object, { json: string; depth: number }> | undefined;
  /** The innermost list or object so far, and the length of all that comes before it. */
  #json = "";
  #lengthBefore = 0;

  constructor(limits: Limits, onRounded: ((path: Path) => void) | undefined) {
    this.#limits = limits;
    this.#onRounded = onRounded;
  }

  write(value: unknown): string {
    this.#value(value);
    return this.#json;
  }

  #value(value: unknown): void {
    if (typeof value === "string") {
      this.#string(value);
    } else if (value === null) {
      this.#json += "null";
    } else if (typeof value === "boolean" || (typeof value === "number" && Number.isFinite(value))) {
      if (mayBeRounded(value)) {
        this.#onRounded?.(this.#path);
      }
      this.#json += String(value);
    } else if (typeof value === "object") {
      this.#container(value);
    } else if (value === undefined || typeof value === "number") {
      this.#refuse("not-json", `JSON cannot hold ${String(value)}`);
    } else {
      this.#refuse("not-json", `JSON cannot hold a ${typeof value}`);
    }
    this.#checkSize(this.#lengthBefore + this.#json.length);
  }

  #string(text: string): void {
    this.#checkSize(text.length);
    if (!SPECIAL.test(text)) {
      this.#json += `"${text}"`;
    } else if (text.isWellFormed()) {
      this.#json += JSON.stringify(text);
    } else {
      this.#refuse("not-json", "this text holds half a surrogate pair");
    }
  }

  #container(value: object): void {
    const depth = this.#ancestors.length;
    const known = this.#remembered?.get(value);
    // Deeper down, the same part may be over the limit of nesting.
    if (known !== undefined && depth <= known.depth) {
      this.#json += known.json;
      return;
    }
    const outer = this.#json;
    this.#json = "";
    this.#lengthBefore += outer.length;
    this.#newContainer(value);
    if (depth > 0 && this.#json.length >= SHORTEST_REMEMBERED) {
      this.#remembered ??= new Map();
      this.#remembered.set(value, { json: this.#json, depth });
    }
    this.#lengthBefore -= outer.length;
    this.#json = outer + this.#json;
  }

  #newContainer(value: object): void {
    if (this.#ancestors.includes(value)) {
      this.#refuse("not-json", "JSON cannot hold a value that contains itself");
    }
    if (this.#ancestors.length === this.#limits.nesting) {
      this.#refuse("nesting-too-deep", `the value is over the limit of ${String(this.#limits.nesting)} levels`);
    }
    this.#ancestors.push(value);
    if (Array.isArray(value)) {
      this.#list(value);
    } else {
      this.#object(value);
    }
    this.#ancestors.pop();
  }

  #list(items: unknown[]): void {
    this.#json += "[";
    for (let position = 0; position < items.length; position += 1) {
      this.#json += position === 0 ? "" : ",";
      this.#path.push(position);
      this.#value(items[position]);
      this.#path.pop();
    }
    this.#json += "]";
  }

  #object(value: object): void {
    if (!isRecord(value)) {
      const kind = Object.prototype.toString.call(value);
      this.#refuse("not-json", `JSON cannot hold a ${kind.slice("[object ".length, -1)}`);
    }
    this.#json += "{";
    let separator = "";
    for (const [key, member] of Object.entries(value)) {
      if (member !== undefined) {
        this.#json += separator;
        this.#path.push(key);
        this.#string(key);
        this.#json += ":";
        this.#value(member);
        this.#path.pop();
        separator = ",";
      }
    }
    this.#json += "}";
  }

  #checkSize(length: number): void {
    if (length > this.#limits.bytes) {
      const message = `as JSON, the value is over the limit of ${String(this.#limits.bytes)} bytes`;
      throw invalidManifest([{ code: "file-too-large", message, path: [] }]);
    }
  }

  #refuse(code: string, message: string): never {
    throw invalidManifest([{ code, message, path: [...this.#path] }]);
  }
}
