// The meanings in zod's `.meta()`, as keywords.

import { isObject } from "../arguments.js";
import { descendants, holdsObjects, type Meta, metaOf, type ZodNode } from "./nodes.js";
import { respelt } from "./templates.js";

const KEYWORDS = new Map([
  ["power", "x-power"],
  ["restricts", "x-restricts"],
  ["effect", "x-effect"],
  ["mintsServer", "x-mints-server"],
  ["identity", "x-identity"],
  ["cosmetic", "x-cosmetic"],
]);

/** An update could pass unasked without these. Without a mark such as `x-cosmetic`, it would only ask more. */
const GUARDING = new Set([
  "x-power",
  "x-restricts",
  "x-effect",
  "x-mints-server",
  "x-identity",
  "x-first-match",
  "x-path",
  "x-values",
]);

/** The settings of a power or a restriction that are templates. */
const TEMPLATES = new Set(["key", "sentence", "implies"]);

const HOLE = /(?<=\{)[^{}?|!]+/g;
const CHOICE = /\{[^{}?|!]+\?/;
const LITERAL = /'[^']*'|"(?:[^"\\]|\\.)*"/g;
const WORD = /[^\s!&|()=<>[\],]+/g;

/** A node's metadata, with each meaning as its keyword. */
export function keywordsOf(node: ZodNode): Meta {
  const meta = metaOf(node);
  const keywords: Meta = {};
  for (const [name, value] of Object.entries(meta)) {
    const keyword = KEYWORDS.get(name);
    if (keyword === undefined) {
      if (!name.startsWith("x-") && [value].flat().some(looksLikePower)) {
        throw new Error(`\`${name}\` is no meaning; did you mean \`power\`?`);
      }
      keywords[name] = value;
    } else if (value !== undefined) {
      if (keyword in meta) {
        throw new Error(`\`${name}\` and \`${keyword}\` would replace each other; give one a list`);
      }
      keywords[keyword] = name === "effect" ? value : withTemplates(value, holdsObjects(node));
    }
  }
  return keywords;
}

/** The keywords of a node's own meanings that must not be lost. */
export function guardsOf(node: ZodNode): string[] {
  const given = Object.entries(metaOf(node)).filter(([, value]) => value !== undefined);
  return given.map(([name]) => KEYWORDS.get(name) ?? name).filter((keyword) => GUARDING.has(keyword));
}

/** Whether a node, or one in it, has such a meaning. */
export function holdsMeaning(node: ZodNode): boolean {
  return [...descendants(node).keys()].some((part) => guardsOf(part).length > 0);
}

/** Whether one of a node's own meanings passes some other values without asking, by a scope, a condition or a choice. */
export function comparesValues(node: ZodNode): boolean {
  const keywords = keywordsOf(node);
  const compares = (meaning: unknown): boolean =>
    isObject(meaning) &&
    (["scope", "scopes", "when", "meets"].some((setting) => setting in meaning) ||
      textsIn([meaning.key, meaning.implies]).some((template) => CHOICE.test(template)));
  return "x-narrows" in keywords || [keywords["x-power"], keywords["x-restricts"]].flat().some(compares);
}

/** The paths that a node's own meanings name, as `../name`. Other words of a condition may be among them. */
export function pathsOf(node: ZodNode): string[] {
  const keywords = keywordsOf(node);
  const meanings = guardsOf(node).flatMap((keyword) => keywords[keyword]);
  const holes = textsIn(meanings).flatMap((text) => text.match(HOLE) ?? []);
  const settings = meanings.filter(isObject).map(({ when, watch, each, meets }) => [when, watch, each, meets]);
  const words = textsIn(settings).flatMap((text) => text.replace(LITERAL, " ").match(WORD) ?? []);
  return [...holes, ...words];
}

function textsIn(value: unknown): string[] {
  if (typeof value === "string") {
    return [value];
  }
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(textsIn) : [];
}

function looksLikePower(value: unknown): boolean {
  return isObject(value) && "key" in value && "sentence" in value;
}

function withTemplates(value: unknown, isOnObject: boolean): unknown {
  if (typeof value === "string") {
    // As plain text, it would give every value the same key or sentence.
    if (/(?<!\$)\{\$?[\w.]+\}/.test(value)) {
      throw new Error(`write each hole of ${JSON.stringify(value)} as \`\${id}\` or \`\${value}\``);
    }
    return respelt(value, isOnObject);
  }
  if (Array.isArray(value)) {
    return value.map((item) => withTemplates(item, isOnObject));
  }
  if (!isObject(value)) {
    return value;
  }
  const settings = Object.entries(value);
  return Object.fromEntries(
    settings.map(([name, setting]) => [name, TEMPLATES.has(name) ? withTemplates(setting, isOnObject) : setting]),
  );
}
