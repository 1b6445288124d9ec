// @ts-check
// Splices imports into a module, placed so that one misread slash loses or invents one.

import { nodesOf, parseModule } from "./reference.mjs";

/** @import { AnyNode } from "acorn" */
/** @typedef {{ at: number, text: (id: number) => string }} Splice */

/** Read as a division, the regex gives away a ghost. @type {Splice["text"]} */
const regexProbe = (id) => `/import("ghost-${id}")/.test(import("probe-${id}"))`;
/** Read as a regex, the division hides the probe. @type {Splice["text"]} */
const divisionProbe = (id) => `/import("probe-${id}")/1`;

/** Each strategy picks the splices for one node. @type {Record<string, (node: AnyNode) => Splice[]>} */
export const STRATEGIES = {
  "calls before statements": (node) =>
    statementsOf(node).map(({ start }) => ({ at: start, text: (id) => `import("probe-${id}");` })),
  "regexes before statements": (node) => [
    ...statementsOf(node).map(({ start }) => before(start, ";")),
    ...bodiesOf(node)
      .filter((body) => body.type === "ExpressionStatement")
      .map(({ start }) => before(start, ",")),
  ],
  "divisions after operands": (node) =>
    operandsOf(node)
      .filter((operand) => DIVISIBLE.test(operand.type))
      .map(({ end }) => ({ at: end, text: divisionProbe })),
};

const DIVISIBLE =
  /^(Identifier|\w*Literal|(Array|Call|Class|Function|Member|New|Object|Update)Expression)$/;

/**
 * @param {string} source
 * @param {(node: AnyNode) => Splice[]} strategy
 * @param {number} stride One splice in this many is made.
 * @returns {string}
 */
export function withProbes(source, strategy, stride) {
  const splices = nodesOf(parseModule(source))
    .flatMap(strategy)
    .sort((left, right) => left.at - right.at)
    .filter((_, index) => index % stride === 0);
  const pieces = splices.map(
    ({ at, text }, id) => source.slice(splices[id - 1]?.at, at) + text(id),
  );
  return pieces.join("") + source.slice(splices.at(-1)?.at);
}

/**
 * @param {number} at
 * @param {string} separator
 * @returns {Splice}
 */
function before(at, separator) {
  return { at, text: (id) => ` ${regexProbe(id)}${separator}` };
}

/**
 * @param {AnyNode} node
 * @returns {AnyNode[]}
 */
function statementsOf(node) {
  if (node.type === "SwitchCase") return node.consequent;
  return node.type === "Program" || node.type === "BlockStatement" ? node.body : [];
}

/**
 * @param {AnyNode} node
 * @returns {AnyNode[]}
 */
function bodiesOf(node) {
  switch (node.type) {
    case "IfStatement":
      return node.alternate ? [node.consequent, node.alternate] : [node.consequent];
    case "DoWhileStatement":
    case "ForInStatement":
    case "ForOfStatement":
    case "ForStatement":
    case "LabeledStatement":
    case "WhileStatement":
      return [node.body];
    default:
      return [];
  }
}

/**
 * @param {AnyNode} node
 * @returns {AnyNode[]}
 */
function operandsOf(node) {
  switch (node.type) {
    case "AssignmentExpression":
    case "LogicalExpression":
      return [node.right];
    case "CallExpression":
      return node.arguments;
    case "ConditionalExpression":
      return [node.consequent, node.alternate];
    case "ReturnStatement":
      return node.argument ? [node.argument] : [];
    case "VariableDeclarator":
      return node.init ? [node.init] : [];
    default:
      return [];
  }
}
