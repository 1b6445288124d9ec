// Every place that a schema declares, each with a way to make a whole document around it.

import { all, fieldsOf, formsOf, valuesOf } from "./forms.mjs";
import { mapKey, sample, withRequired } from "./samples.mjs";

/** @import { Form, Json, Schema } from "./forms.mjs" */

/**
 * @typedef {(string | number)[]} Path
 * @typedef {object} Place
 * @property {Path} path
 * @property {Form} form
 * @property {boolean} isField Whether it is a declared key, not an item, a map's value or the root.
 * @property {(value: Json) => Json} embed The smallest document that has this value here.
 */

/**
 * @param {Schema} root
 * @returns {Place[]}
 */
export function placesOf(root) {
  /** @type {Place[]} */
  const places = [];
  /**
   * @param {Schema[]} layers
   * @param {Omit<Place, "form">} at
   * @param {Schema[]} around The layers of the values around it, where a recursive type stops.
   */
  const visit = (layers, at, around) => {
    for (const form of formsOf(root, layers)) {
      places.push({ ...at, form });
      if (form.some((layer) => around.includes(layer))) continue;
      for (const { step, inner, isField, wrap } of childrenOf(root, form)) {
        const embed = (/** @type {Json} */ value) => at.embed(wrap(value));
        visit(inner, { path: [...at.path, step], isField, embed }, [...around, ...form]);
      }
    }
  };
  visit([root], { path: [], isField: false, embed: (value) => value }, []);
  return places;
}

/**
 * @param {Schema} root
 * @param {Form} form
 * @returns {{ step: string | number, inner: Schema[], isField: boolean, wrap: (value: Json) => Json }[]}
 */
function childrenOf(root, form) {
  const [items, values] = [all(form, "items"), valuesOf(form)];
  if (items.length > 0) {
    const others = /** @type {Json[]} */ (sample(root, form)).slice(1);
    return [{ step: 0, inner: items, isField: false, wrap: (value) => [value, ...others] }];
  }
  const fields = fieldsOf(form);
  // An editor follows this key, so any other text there would turn its help off.
  fields.get("$schema")?.push({ examples: [root.$id] });
  /** @type {[string, Schema[]][]} */
  const entries = values.length > 0 ? [...fields, [mapKey(root, form), values]] : [...fields];
  return entries.map(([step, inner]) => ({
    step,
    inner,
    isField: fields.has(step),
    wrap: (value) => withRequired(root, form, { [step]: value }),
  }));
}
