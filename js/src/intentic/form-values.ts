// A form's values, which may be anything that JavaScript has, as JSON that a condition reads in the same way.

import { invalidArgument, isObject, isRecord } from "../arguments.js";
import type { Json } from "../results.js";

/** Only the values that the condition may name, since the others can be large. */
export function formValues(condition: string, values: unknown): Record<string, Json> {
  if (!isObject(values) || Symbol.iterator in values) {
    throw invalidArgument("the values must be an object");
  }
  const named = Object.keys(values).filter((key) => condition.includes(key) && values[key] !== undefined);
  return Object.fromEntries(named.map((key) => [key, asJson(values[key])]));
}

function asJson(value: unknown): Json {
  if (value === null || typeof value === "boolean") {
    return value;
  }
  if (typeof value === "number" && !Number.isNaN(value)) {
    return Math.max(-Number.MAX_VALUE, Math.min(value, Number.MAX_VALUE));
  }
  if (typeof value === "string") {
    return value.toWellFormed();
  }
  // Anything else counts as set, and compares by its string form, as a list of that one text does.
  return isRecord(value) ? {} : [(String as (value: unknown) => string)(value).toWellFormed()];
}
