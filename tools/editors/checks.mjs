// What an author should get at one place of a manifest. Each check yields one result per case.

import { all, fieldsOf, formsOf, valuesOf } from "./forms.mjs";
import { requiredKeys, sample, sampleOf, withRequired } from "./samples.mjs";

/** @import { Editor } from "./editor.mjs" */
/** @import { Form, Json, Schema } from "./forms.mjs" */
/** @import { Place } from "./places.mjs" */

/**
 * @typedef {{ root: Schema, editor: Editor, accepts: (document: Json) => boolean, notices: string[] }} Format
 * @typedef {string | null} Problem
 * @typedef {(format: Format, place: Place) => AsyncGenerator<Problem>} Check
 */

/** @type {Record<string, Check>} */
export const CHECKS = {
  async *"valid documents"(format, { form, embed }) {
    const document = embed(sample(format.root, form));
    const shown = await mistakes(format, document);
    if (!format.accepts(document)) yield `Ajv refuses ${JSON.stringify(document)}`;
    else yield shown.length === 0 ? null : `underlines ${JSON.stringify(shown)}`;
  },

  async *hovers({ root, editor }, { path, form, isField, embed }) {
    if (!isField) return;
    const shown = await editor.hover(embed(sample(root, form)), path);
    const own = form[0].markdownDescription;
    const inner = [all(form, "items"), valuesOf(form)].flatMap((layers) => formsOf(root, layers));
    yield own ? lacking(shown, [own, ...[form, ...inner].flatMap(grants)]) : "has no text of its own";
  },

  async *completions({ root, editor }, { path, form, embed }) {
    const listing = form.find((layer) => layer.enum);
    if (!listing?.enum || path.length === 0) return;
    const offered = await editor.completions(embed(sample(root, form)), path);
    for (const [position, value] of listing.enum.entries()) {
      const note = offered.get(JSON.stringify(value));
      const wanted = [listing.markdownEnumDescriptions?.[position] ?? "", ...grants([listing["x-values"]?.[value] ?? {}])];
      yield note === undefined ? `does not offer ${value}` : lacking(note, wanted);
    }
  },

  async *snippets({ root, editor }, { path, form, embed }) {
    const snippets = all(form, "defaultSnippets").flat();
    if (snippets.length === 0) return;
    const offered = await editor.completions(embed(sample(root, form)), path);
    const required = [...new Set(all(form, "required").flat())].sort().join();
    const own = snippets.find(({ body }) => Object.keys(body).sort().join() === required);
    yield own && offered.has(String(own.label)) ? null : `offers no outline with ${required}`;
  },

  async *"misspelt values"(format, { form, embed }) {
    const [value] = all(form, "enum").flat();
    if (typeof value !== "string") return;
    const document = embed(misspelt(value));
    // Another member of a union may take any text.
    if (!format.accepts(document)) yield await underlinedOnce(format, document, misspelt(value), false);
  },

  async *"misspelt keys"(format, { form, embed }) {
    if (!all(form, "additionalProperties").includes(false)) return;
    for (const [key, layers] of fieldsOf(form)) {
      const object = withRequired(format.root, form, { [key]: sampleOf(format.root, layers) });
      const { [key]: value, ...others } = object;
      const isTag = layers.some((layer) => layer.enum) && layers.some((layer) => "const" in layer);
      const document = embed({ ...others, [misspelt(key)]: value });
      // Without its tag an object has no kind, and so no list of keys to refuse the typo by.
      yield await underlinedOnce(format, document, isTag ? null : misspelt(key), requiredKeys(form, others).includes(key));
    }
  },
};

/**
 * A required key that is misspelt is also missing, which is said once more, at its object.
 * @param {Format} format
 * @param {Json} document
 * @param {string | null} typo
 * @param {boolean} isRequired
 * @returns {Promise<Problem>}
 */
async function underlinedOnce(format, document, typo, isRequired) {
  const shown = await mistakes(format, document);
  const atTypo = shown.filter(({ text }) => text === JSON.stringify(typo));
  const ofMissing = shown.filter(({ message }) => message.startsWith("Missing property"));
  const isRight =
    atTypo.length === Number(typo !== null) &&
    ofMissing.length === Number(isRequired) &&
    shown.length === atTypo.length + ofMissing.length;
  // With no key left to recognise an untagged member by, the editor underlines the whole object.
  const isWholeMember = shown.length === 1 && shown[0].text.startsWith(`{"${typo}":`) && !shown[0].text.includes(",");
  return isRight || (isRequired && isWholeMember) ? null : `${typo ?? "a misspelt tag"} gives ${JSON.stringify(shown)}`;
}

/**
 * How a hover must begin to name each power and restriction: its key, up to the first hole.
 * @param {Form} form
 * @returns {string[]}
 */
function grants(form) {
  const start = (/** @type {{ key: string }} */ { key }) => key.split("{")[0];
  return [
    ...all(form, "x-power").flatMap((powers) => [powers].flat().map((power) => `Grants \`${start(power)}`)),
    ...all(form, "x-restricts").map(() => "Restricts "),
  ];
}

/**
 * @param {string} shown
 * @param {string[]} wanted
 * @returns {Problem}
 */
function lacking(shown, wanted) {
  const absent = wanted.find((text) => !shown.includes(text));
  return absent === undefined ? null : `shows ${JSON.stringify(shown)}, without ${JSON.stringify(absent)}`;
}

/**
 * What is underlined, less the notices of deprecated fields and of rules that a sample does not meet.
 * @param {Format} format
 * @param {Json} document
 */
async function mistakes({ editor, notices }, document) {
  return (await editor.underlines(JSON.stringify(document))).filter(({ message }) => !notices.includes(message));
}

/** @param {string} word */
function misspelt(word) {
  return `${word}qq`;
}
