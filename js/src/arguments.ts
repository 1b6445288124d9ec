// Checks of what JavaScript callers pass, since WebAssembly would read a wrong type as garbage.

import { DeclarantError } from "./errors.js";

export function invalidArgument(message: string): DeclarantError {
  return new DeclarantError("invalid-argument", message);
}

/** A string that UTF-8 can hold. Encoding half a surrogate pair would turn it into another character. */
export function text(value: unknown, name: string): string {
  if (typeof value !== "string") {
    throw invalidArgument(`${name} must be a string`);
  }
  if (!value.isWellFormed()) {
    throw invalidArgument(`${name} holds half a surrogate pair`);
  }
  return value;
}

export function optionalText(value: unknown, name: string): string | undefined {
  return value === undefined ? undefined : text(value, name);
}

export function texts(value: unknown, name: string): string[] {
  if (!Array.isArray(value)) {
    throw invalidArgument(`${name} must be an array of strings`);
  }
  const itemName = `each of ${name}`;
  const items: string[] = [];
  for (const item of value) {
    items.push(text(item, itemName));
  }
  return items;
}

export function list<T>(value: readonly T[], name: string): readonly T[] {
  const given: unknown = value;
  if (!Array.isArray(given)) {
    throw invalidArgument(`${name} must be an array`);
  }
  return value;
}

export function optionalTexts(value: unknown, name: string): string[] | undefined {
  return value === undefined ? undefined : texts(value, name);
}

export function flag(value: unknown, name: string): boolean {
  if (value !== undefined && typeof value !== "boolean") {
    throw invalidArgument(`${name} must be true or false`);
  }
  return value === true;
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Whether an object's keys are all there is to it. A `Map`, a date or a promise would pass for an empty one. */
export function isRecord(value: unknown): boolean {
  const kind = Object.prototype.toString.call(value);
  return kind === "[object Object]" || kind === "[object Module]";
}

export function object<T>(value: T, name: string): T {
  if (!isRecord(value)) {
    throw invalidArgument(`${name} must be a plain object`);
  }
  return value;
}

/** Refuses a misspelt option, which would otherwise loosen a check without a word. */
export function knownOptions<T extends object>(
  options: T | undefined,
  names: readonly (keyof T & string)[],
): Partial<T> {
  // `list.map(format.parse)` passes a position here.
  if (options === undefined || typeof options === "number") {
    return {};
  }
  const known: readonly string[] = names;
  for (const name of Object.keys(object(options, "the options"))) {
    if (!known.includes(name)) {
      throw invalidArgument(`there is no option ${JSON.stringify(name)}; the options are ${names.join(", ")}`);
    }
  }
  return options;
}
