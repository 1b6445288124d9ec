// @ts-check
// The right answers, read from acorn's syntax tree.

import { Parser, tokTypes, tokenizer } from "acorn";

/** @import { AnyNode, Identifier, Literal, Options, Program } from "acorn" */
/** @import { Module, Scan } from "./scanner.mjs" */

/** @type {Options} */
const OPTIONS = { ecmaVersion: "latest", sourceType: "module" };

/**
 * Acorn guesses what a slash is before parsing it, and rejects a few valid modules by guessing a
 * regex. This always guesses a division, which the parser corrects where it needs an operand.
 * The hooks are not in acorn's type declarations.
 */
const GrammarDrivenParser = class extends /** @type {any} */ (Parser) {
  readToken_slash() {
    // The parser looks at the token after `yield` before it asks for an operand.
    if (this.value !== "yield") this.exprAllowed = false;
    return super.readToken_slash();
  }

  /** @param {unknown[]} args */
  parseExprAtom(...args) {
    if (this.type === tokTypes.assign && this.value === "/=") {
      this.pos = this.start + 1;
      this.readRegexp();
    }
    return super.parseExprAtom(...args);
  }
};

/**
 * @param {string} source
 * @returns {Program}
 */
export function parseModule(source) {
  return GrammarDrivenParser.parse(source, OPTIONS);
}

/**
 * Every node of a tree, in no particular order.
 * @param {Program} program
 * @returns {AnyNode[]}
 */
export function nodesOf(program) {
  /** @type {AnyNode[]} */
  const nodes = [program];
  for (const node of nodes) {
    for (const value of Object.values(node)) {
      for (const child of Array.isArray(value) ? value : [value]) {
        if (typeof child?.type === "string") nodes.push(child);
      }
    }
  }
  return nodes;
}

/**
 * @param {string} text
 * @returns {Scan}
 * @throws {SyntaxError} If the text is not a module.
 */
export function expectedScan(text) {
  const program = parseModule(text);
  const end = program.body.findIndex((statement) => !belongsToHead(statement, text));
  const head = end < 0 ? program.body : program.body.slice(0, end);
  return { whole: modulesOf(nodesOf(program), text), leading: modulesOf(head, text) };
}

/**
 * @param {AnyNode} node
 * @param {string} text
 * @returns {boolean}
 */
function belongsToHead(node, text) {
  if (node.type !== "ExpressionStatement") {
    return node.type === "EmptyStatement" || importOf(node, text) !== null;
  }
  return node.expression.start === node.start && stringOf(node.expression) !== null;
}

/**
 * @param {AnyNode[]} nodes
 * @param {string} text
 * @returns {Module[]}
 */
function modulesOf(nodes, text) {
  /** @type {Map<string, string[] | null>} */
  const modules = new Map();
  const importing = nodes.filter((node) => importOf(node, text));
  importing.sort((left, right) => left.start - right.start);
  for (const { specifier, names } of importing.flatMap((node) => importOf(node, text) ?? [])) {
    const known = modules.get(specifier) ?? null;
    modules.set(specifier, names ? [...new Set([...(known ?? []), ...names])] : known);
  }
  return [...modules].map(([specifier, names]) => ({ specifier, names }));
}

/**
 * @param {AnyNode} node
 * @param {string} text
 * @returns {Module | null}
 */
function importOf(node, text) {
  switch (node.type) {
    case "ImportDeclaration": {
      const names = node.specifiers.flatMap((item) => {
        if (item.type === "ImportSpecifier") return nameOf(item.imported);
        return item.type === "ImportDefaultSpecifier" ? "default" : [];
      });
      // The tree is the same for `import "x"` and `import {} from "x"`, so the tokens decide.
      const isBare =
        [...tokenizer(text.slice(node.start, node.source.start), OPTIONS)].length === 1;
      return { specifier: nameOf(node.source), names: isBare ? null : names };
    }
    case "ExportNamedDeclaration": {
      const names = node.specifiers.map((item) => nameOf(item.local));
      return node.source ? { specifier: nameOf(node.source), names } : null;
    }
    case "ExportAllDeclaration":
      return { specifier: nameOf(node.source), names: [] };
    case "ImportExpression": {
      const { source } = node;
      const isPlainTemplate = source.type === "TemplateLiteral" && source.quasis.length === 1;
      const specifier = isPlainTemplate ? source.quasis[0].value.cooked : stringOf(source);
      return typeof specifier === "string" ? { specifier, names: null } : null;
    }
    default:
      return null;
  }
}

/**
 * @param {Identifier | Literal} node
 * @returns {string}
 */
function nameOf(node) {
  return node.type === "Identifier" ? node.name : String(node.value);
}

/**
 * @param {AnyNode} node
 * @returns {string | null}
 */
function stringOf(node) {
  return node.type === "Literal" && typeof node.value === "string" ? node.value : null;
}
