// Text on its way into a module. wasm-bindgen copies a string one character at a time, and bytes all at once.

import { text } from "./arguments.js";

const LONGEST_CHARACTER = 4;
const MOST_BYTES_PER_CODE_UNIT = 3;
/** A buffer up to this size is kept, since fresh memory costs as much as the encoding. */
const MOST_KEPT_BYTES = 4 * 1024 * 1024;

const encoder = new TextEncoder();
let shared = new Uint8Array(64 * 1024);

/**
 * The bytes of a text, valid until the next call. One that is over the limit is cut just past it, which is enough
 * to be refused: a module never gives memory back.
 */
export function utf8(source: string | Uint8Array, name: string, limit: number): Uint8Array {
  if (isBytes(source)) {
    return source.subarray(0, limit + 1);
  }
  const room = Math.min(text(source, name).length * MOST_BYTES_PER_CODE_UNIT, limit + LONGEST_CHARACTER);
  const buffer = room <= shared.length ? shared : new Uint8Array(room);
  if (room <= MOST_KEPT_BYTES) {
    shared = buffer;
  }
  return buffer.subarray(0, encoder.encodeInto(source, buffer).written);
}

/** Unlike `instanceof`, this knows the arrays of another realm, such as a test runner's. */
export function isBytes(value: unknown): value is Uint8Array {
  return typeof value === "object" && Object.prototype.toString.call(value) === "[object Uint8Array]";
}
