// The forms that a value may take under a published schema, with references and layers merged.

/**
 * @typedef {null | boolean | number | string | Json[] | JsonObject} Json
 * @typedef {{ [key: string]: Json }} JsonObject
 * @typedef {{ key: string }} Meaning
 * @typedef {import("vscode-json-languageservice").JSONSchema} EditorSchema
 * @typedef {Omit<EditorSchema, keyof Nested> & Nested} Schema
 *
 * @typedef {{
 *   definitions?: Record<string, Schema>, properties?: Record<string, Schema>,
 *   additionalProperties?: Schema | false, propertyNames?: Schema, items?: Schema,
 *   allOf?: Schema[], anyOf?: Schema[], if?: Schema, then?: Schema, dependencies?: Record<string, string[]>,
 *   "x-power"?: Meaning | Meaning[], "x-restricts"?: Meaning | Meaning[], "x-values"?: Record<string, Schema>,
 *   "x-restates"?: string,
 * }} Nested
 *
 * @typedef {Schema[]} Form Every layer that applies, outermost first.
 */

/**
 * One form for each member of a union, tagged or not.
 * @param {Schema} root
 * @param {Schema[]} layers
 * @returns {Form[]}
 */
export function formsOf(root, layers) {
  return layers.reduce(
    (/** @type {Form[]} */ forms, layer) => {
      const own = formsOfLayer(root, layer);
      return forms.flatMap((before) => own.map((after) => [...before, ...after]));
    },
    [[]],
  );
}

/**
 * @param {Schema} root
 * @param {Schema} layer
 * @returns {Form[]}
 */
function formsOfLayer(root, layer) {
  const target = layer.$ref === undefined ? [] : [definition(root, layer.$ref)];
  const parts = (layer.allOf ?? []).filter((part) => !restatesRule(part));
  const members = layer.anyOf ?? parts.filter(isTaggedMember).map((part) => ({ allOf: [part.if ?? {}, part.then ?? {}] }));
  const common = [...target, ...parts.filter((part) => !isTaggedMember(part))];
  const choices = members.length > 0 ? members.map((member) => [...common, member]) : [common];
  return choices.flatMap((choice) => formsOf(root, choice)).map((form) => [layer, ...form]);
}

/**
 * Whether a layer says a declared rule again, for editors. No sample is built to meet those.
 * @param {Schema} part
 */
export function restatesRule(part) {
  return part["x-restates"] !== undefined;
}

/** @param {Schema} part */
function isTaggedMember(part) {
  return Object.values(part.if?.properties ?? {}).some((tag) => "const" in tag);
}

/**
 * @param {Schema} root
 * @param {string} reference
 * @returns {Schema}
 */
function definition(root, reference) {
  const found = reference === "#" ? root : root.definitions?.[reference.replace("#/definitions/", "")];
  if (!found) throw new Error(`${reference} names no definition`);
  return found;
}

/**
 * Each value that the layers give a keyword.
 * @template {keyof Schema} Keyword
 * @param {Form} form
 * @param {Keyword} keyword
 * @returns {Exclude<Schema[Keyword], undefined>[]}
 */
export function all(form, keyword) {
  return /** @type {Exclude<Schema[Keyword], undefined>[]} */ (
    form.map((layer) => layer[keyword]).filter((value) => value !== undefined)
  );
}

/**
 * The layers of each declared key.
 * @param {Form} form
 * @returns {Map<string, Schema[]>}
 */
export function fieldsOf(form) {
  /** @type {Map<string, Schema[]>} */
  const fields = new Map();
  for (const [key, schema] of all(form, "properties").flatMap(Object.entries)) {
    fields.set(key, [...(fields.get(key) ?? []), schema]);
  }
  return fields;
}

/**
 * The layers of a map's values.
 * @param {Form} form
 * @returns {Schema[]}
 */
export function valuesOf(form) {
  return all(form, "additionalProperties").filter((values) => values !== false);
}
