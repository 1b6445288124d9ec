// @ts-check
// Seeded random modules, dense in the syntax that bundlers never print.

/**
 * Spaces separate tokens. An upper-case token names a rule, and `N` in a token is a number.
 * @type {Record<string, string[]>}
 */
const GRAMMAR = {
  MODULE: ["ITEM ITEM", "ITEM ITEM ITEM ITEM"],
  ITEM: ["STATEMENT", "STATEMENT", "DECLARATION END AFTER", "EXPORT AFTER"],
  AFTER: ["", "REGEX END"],
  DECLARATION: [
    "import SOURCE", "import vN from SOURCE", "import { } from SOURCE", "import * as vN from SOURCE",
    "import vN , { EXPORTED as vN , vN , } from SOURCE", "import from , * as as from SOURCE",
    "import source from SOURCE", "export * from SOURCE", "export * as 'eN' from SOURCE",
    "export { EXPORTED as eN , WORD } from SOURCE", "export { }", "'lone'",
  ],
  SOURCE: ["'mN'", '"shared"', "'\\x6d\\u{1F600}\\ud83d\\ude00\\\r\nN'", "'mN' with { type : 'json' }"],
  EXPORTED: ["WORD", "'a-b'", "\\u0068", "żółć"],
  EXPORT: [
    "export default VALUE END", "export default FUNCTION", "export default CLASS",
    "export var vN END", "export function vN ( ) BLOCK", "export class vN BODY",
  ],
  END: [";", ";", "\n"],
  BLOCK: ["{ }", "{ STATEMENT }", "{ STATEMENT STATEMENT }"],
  STATEMENT: ["REGEX END", "VALUE END", "PLAIN AFTER", "PLAIN AFTER"],
  PLAIN: [
    ";", "BLOCK", "lN : STATEMENT", "debugger END", "throw VALUE END",
    "if ( VALUE ) STATEMENT", "if ( VALUE ) STATEMENT else STATEMENT", "while ( VALUE ) STATEMENT",
    "do STATEMENT while ( VALUE )", "for ( VALUE ; VALUE ; VALUE ) STATEMENT",
    "for ( TARGET of VALUE ) STATEMENT", "for await ( TARGET of VALUE ) STATEMENT",
    "for ( TARGET in VALUE ) STATEMENT", "l : for ( ; ; ) { JUMP END AFTER }",
    "switch ( VALUE ) { case VALUE : STATEMENT default : STATEMENT }",
    "try BLOCK catch BLOCK", "try BLOCK catch ( e ) BLOCK finally BLOCK",
    "var vN END", "let vN = VALUE , vN END", "const { WORD : vN = VALUE } = VALUE END",
    "function vN ( ) { return VALUE END AFTER }", "function vN ( ) { return \n STATEMENT }",
    "async function * vN ( ) { yield VALUE END yield \n STATEMENT }",
    "class vN BODY", "class vN extends ATOM BODY",
  ],
  JUMP: ["break", "break l", "continue", "continue l"],
  TARGET: ["NAME", "const of", "let [ vN ]", "var { vN }", "a . WORD", "await using of"],
  VALUE: [
    "ATOM", "REGEX", "ATOM / PROBE / 1", "ATOM / PROBE / 1", "ATOM INFIX VALUE", "PREFIX VALUE",
    "VALUE ? VALUE : VALUE", "NAME = VALUE", "NAME ++ / PROBE / 1", "-- REGEX . a",
    "PARAMETERS => VALUE", "PARAMETERS => BLOCK",
  ],
  PARAMETERS: ["NAME", "( )", "async NAME", "async ( a = VALUE )"],
  INFIX: ["+", "-", "*", "/", "<", ">", "!=", "??", ",", "in", "instanceof"],
  PREFIX: ["!", "~", "-", "+", "typeof", "void", "await", "new"],
  ATOM: [
    "NAME", "NUMBER", "'\"/'", "PROBE", "REGEX", "( VALUE )", "[ ... VALUE ]", "import . meta",
    "ATOM . WORD", "ATOM ?. WORD", "ATOM . WORD ( VALUE )", "ATOM . import ( 'ghostN' )", "ATOM [ VALUE ]",
    "{ }", "{ PROPERTY , PROPERTY }", "FUNCTION", "CLASS", "`'${ VALUE }/${ VALUE }\\${`", "a `/`",
  ],
  NAME: ["a", "of", "async", "from", "get", "using", "żin", "\\u{61}in", "$if", "importer"],
  NUMBER: ["1", "1.", ".5", "1e+5", "0xe", "1_0n"],
  WORD: [
    "a", "async", "await", "class", "default", "else", "export", "extends", "for", "function", "if",
    "import", "in", "let", "of", "return", "static", "while",
  ],
  FUNCTION: ["function ( ) BLOCK", "async function of ( a = VALUE ) BLOCK", "function * ( ) BLOCK"],
  CLASS: ["class BODY", "class of BODY", "class extends ATOM BODY"],
  BODY: ["{ }", "{ ELEMENT ELEMENT }"],
  ELEMENT: [
    "METHOD", "static METHOD", "KEY END", "KEY = VALUE END", "static BLOCK", "import \n 'ghostN' END",
    "#import ( ) { this . #import ( 'ghostN' ) / PROBE / 1 }",
  ],
  PROPERTY: ["KEY : VALUE", "METHOD", "... VALUE", "NAME"],
  METHOD: ["KEY ( a = VALUE ) BLOCK", "get KEY ( ) BLOCK", "async * KEY ( ) BLOCK"],
  KEY: ["WORD", "WORD", "'key'", "1", "[ VALUE ]"],
  PROBE: ["import ( 'pN' )", "import ( ( `pN` ) , VALUE )", "import ( ( 'ghostN' ) + a )"],
  REGEX: ["/import('ghostN')/", "/[/'{(]import('ghostN')\\/`/g", "/=import('ghostN')}/"],
};

const GAPS = ["\n", "\r\n", "\u2028", "\u00a0", "\t", " /* ) ' */", " /*\n*/", " // if (.\n"];
/** Past this depth a rule takes its first choice, which never nests for ever. */
const DEPTH = 11;

/**
 * Not every result is a module: the grammar ignores precedence and where lines may break.
 * @param {number} count
 * @param {number} seed
 * @returns {string[]}
 */
export function candidates(count, seed) {
  let state = seed;
  /** @type {(limit: number) => number} */
  const below = (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
  /** @type {(token: string, depth: number) => string[]} */
  const expand = (token, depth) => {
    if (!Object.hasOwn(GRAMMAR, token)) return [token.replace("N", () => String(below(1e6)))];
    const choices = GRAMMAR[token];
    const choice = choices[depth < DEPTH ? below(choices.length) : 0];
    return choice.split(" ").flatMap((part) => (part ? expand(part, depth + 1) : []));
  };
  /** @type {(text: string, token: string) => string} */
  const append = (text, token) => {
    if (below(12) === 0) return text + GAPS[below(GAPS.length)] + token;
    const wouldMerge = /^([\w$\\.\u0080-\uffff]{2}|\/[\w/*]|\+\+|--)$/.test(
      text.slice(-1) + token[0],
    );
    return text + (wouldMerge || below(4) === 0 ? " " : "") + token;
  };
  return Array.from({ length: count }, () => expand("MODULE", 0).reduce(append, ""));
}
