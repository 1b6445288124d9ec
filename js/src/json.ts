// A value as JSON. `JSON.stringify` would drop or change what JSON cannot hold, and the host would then act on
// something other than what was checked.

import { isRecord } from "./arguments.js";
import type { Path } from "./errors.js";
import { invalidManifest } from "./issues.js";

export interface Limits {
  bytes: number;
  nesting: number;
}

/** A property that is `undefined` counts as absent. Anything else that is not JSON is an issue with its path. */
export function toJson(value: unknown, limits: Limits): string {
  return new Writer(limits).write(value);
}

/** What a JSON string escapes, and surrogates. */
const SPECIAL = /[^ !#-[\]-\uD7FF\uE000-\uFFFF]/;

class Writer {
  readonly #limits: Limits;
  readonly #path: Path = [];
  readonly #ancestors: object[] = [];
  #json = "";

  constructor(limits: Limits) {
    this.#limits = limits;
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
      this.#json += String(value);
    } else if (typeof value === "object") {
      this.#container(value);
    } else if (value === undefined || typeof value === "number") {
      this.#refuse("not-json", `JSON cannot hold ${String(value)}`);
    } else {
      this.#refuse("not-json", `JSON cannot hold a ${typeof value}`);
    }
    // A small value can be endless to write, if it refers to the same parts many times.
    this.#checkSize(this.#json.length);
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
