// The smallest valid value of a form.

import RandExp from "randexp";

import { all, fieldsOf, formsOf, valuesOf } from "./forms.mjs";

/** @import { Form, Json, JsonObject, Schema } from "./forms.mjs" */

/** @type {Record<string, string>} */
const FORMATTED = { "date-time": "2030-01-01T00:00:00Z", email: "a@example.com", uri: "https://example.com/" };
const PATTERN_TRIES = 200;

/**
 * @param {Schema} root
 * @param {Schema[]} layers
 * @returns {Json}
 */
export function sampleOf(root, layers) {
  return sample(root, formsOf(root, layers)[0]);
}

/**
 * @param {Schema} root
 * @param {Form} form
 * @returns {Json}
 */
export function sample(root, form) {
  const listed = [...all(form, "const"), ...all(form, "enum").flat(), ...all(form, "examples").flat()];
  if (listed.length > 0) return listed[0];
  switch (all(form, "type")[0]) {
    case "object":
      return withRequired(root, form, {});
    case "array":
      return Array.from({ length: Math.max(0, ...all(form, "minItems")) }, () => sampleOf(root, all(form, "items")));
    case "integer":
    case "number":
      return number(form);
    case "boolean":
      return true;
    case "null":
      return null;
    default:
      return text(form);
  }
}

/**
 * Adds the keys that an object must have, given those it has.
 * @param {Schema} root
 * @param {Form} form
 * @param {JsonObject} object
 * @returns {JsonObject}
 */
export function withRequired(root, form, object) {
  const fields = fieldsOf(form);
  const isTooSmall = all(form, "minProperties").some((least) => Object.keys(object).length < least);
  const spare = isTooSmall ? [...fields.keys(), mapKey(root, form)] : [];
  const missing = [...requiredKeys(form, object), ...spare].find((key) => !Object.hasOwn(object, key));
  if (missing === undefined) return object;
  return withRequired(root, form, { ...object, [missing]: sampleOf(root, fields.get(missing) ?? valuesOf(form)) });
}

/**
 * @param {Form} form
 * @param {JsonObject} object
 * @returns {string[]}
 */
export function requiredKeys(form, object) {
  /** @param {Schema} condition */
  const holds = (condition) =>
    Object.entries(condition.properties ?? {}).every(([key, test]) => test.enum?.includes(object[key]));
  return [
    ...all(form, "required").flat(),
    ...all(form, "dependencies").flatMap((needs) => Object.keys(object).flatMap((key) => needs[key] ?? [])),
    ...form.flatMap((layer) => (layer.if && holds(layer.if) ? (layer.then?.required ?? []) : [])),
  ];
}

/**
 * @param {Schema} root
 * @param {Form} form
 * @returns {string}
 */
export function mapKey(root, form) {
  return String(sampleOf(root, all(form, "propertyNames")));
}

/** @param {Form} form */
function number(form) {
  const above = all(form, "exclusiveMinimum").map((limit) => Number(limit) + 1);
  return Math.min(Math.max(0, ...all(form, "minimum"), ...above), ...all(form, "maximum"));
}

/** @param {Form} form */
function text(form) {
  const patterns = all(form, "pattern");
  const [least, most] = [Math.max(0, ...all(form, "minLength")), Math.min(...all(form, "maxLength"))];
  /** @param {string} candidate */
  const fits = (candidate) =>
    candidate.length >= least &&
    candidate.length <= most &&
    patterns.every((pattern) => new RegExp(pattern, "u").test(candidate));
  const plain = FORMATTED[all(form, "format")[0]] ?? "sample".padEnd(least, "s").slice(0, most);
  const found = fits(plain) ? plain : patterns.flatMap(matches).find(fits);
  if (found === undefined) throw new Error(`found no text for ${patterns.join(" and ")}`);
  return found;
}

/**
 * The same candidates on every run.
 * @param {string} pattern
 * @returns {string[]}
 */
function matches(pattern) {
  const generator = new RandExp(pattern);
  let draws = 0;
  generator.max = 3;
  generator.randInt = (from, to) => from + (draws++ % (to - from + 1));
  return Array.from({ length: PATTERN_TRIES }, () => generator.gen());
}
