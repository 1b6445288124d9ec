//! Regex or division. Each case is a module in which `§` stands for the slash and what it governs.

use declarant_intentic::bundle::scan;

/// Spaces decide which of the scanner's paths answers, so each case runs with all of these.
const SPACES: [&str; 5] = [" ", "", "\t ", " /* ) ' */ ", "\u{a0}"];

#[track_caller]
fn check(cases: &[&str], code: &str) {
    for case in cases {
        for space in SPACES {
            let spaced = case.replace(" (", &format!("{space}("));
            let source = spaced.replace('§', &format!("{space}{code}")) + ";import('last')";
            let imports = scan(&source);
            let found: Vec<_> =
                imports.modules().iter().map(|module| module.specifier()).filter(|&name| name != "m").collect();
            assert_eq!(found, ["real", "last"], "in {source:?}");
        }
    }
}

#[track_caller]
fn regexes(cases: &[&str]) {
    check(cases, "/import('ghost')[/`{]/.test(import('real'))");
}

#[track_caller]
fn divisions(cases: &[&str]) {
    check(cases, "/import('real')/2");
}

#[test]
fn after_a_parenthesis() {
    regexes(&[
        "if (a)§",
        "while (f (')'))§",
        "for (;;)§",
        "for await (a of b)§",
        "do; while (a)§",
        "if // why\n(a / (b))§",
        "if (() => { if (b) {} })§",
    ]);
    divisions(&["(a)§", "f ('(')§", "a.if (b)§", "a?.while (b)§", "await (a)§", "if (a) (b)§", "żif (a)§"]);
}

#[test]
fn after_a_long_condition() {
    let sum = "(a)+".repeat(500);
    regexes(&[&format!("if ({sum}1)§")]);
    divisions(&[&format!("f ({sum}1)§")]);
}

#[test]
fn after_a_block_or_an_object() {
    regexes(&[
        "{}§",
        "a\n{}§",
        "if (a) {} else {}§",
        "try {} catch {}§",
        "switch (a) {}§",
        "name: {}§",
        "switch (a) { case b ? c : d: {}§ }",
        "a?.b; c ?? d; name: {}§",
        "function f () { return\n{}§ }",
    ]);
    divisions(&[
        "a = {}§",
        "a ? b : {}§",
        "a?.5:{}§",
        "a = { b: {}§ }",
        "a = { b: { c: {}§ } }",
        "[...{}§]",
        "for (;{}§;);",
        "export default {}§",
        "function f () { return {}§ }",
        "`${{}§}`",
    ]);
}

#[test]
fn after_a_function() {
    regexes(&[
        "function f (a = {}) {}§",
        "async function* f () {}§",
        "export default function () {}§",
        "export async function f () {}§",
        "a = async\nfunction f () {}§",
        "a = () => {}\n§",
        "a = () => { name: {}§ }",
        "a = { function () { {}§ } }",
    ]);
    divisions(&["a = function () {}§", "a = async function* of () {}§", "a = b => function () {}§"]);
}

#[test]
fn after_a_class() {
    regexes(&[
        "class A {}§",
        "class A extends f ({}) {}§",
        "class A extends class {} {}§",
        "export default class extends {} {}§",
        "class A { static { name: {}§ } }",
        "class A { a = 1\nclass () { {}§ } }",
        "a = { class: 1, b () { {}§ } }",
    ]);
    divisions(&["a = class {}§", "a = class B extends function () {} {}§", "class A { a = {}§ }"]);
}

#[test]
fn after_a_keyword() {
    regexes(&[
        "typeof§",
        "a; void§",
        "a in§",
        "a instanceof§",
        "await§",
        "throw§",
        "export default§",
        "if (a) b; else§",
        "do§; while (a)",
        "function* f () { yield§ }",
        "[...typeof§]",
        "1. in§",
    ]);
    divisions(&[
        "a.in§",
        "a?.return§",
        "a.\ntypeof§",
        "a. /**/ else§",
        "1.5.in§",
        "1e+5. in§",
        "this§",
        "class A { #in = this.#in§ }",
        "żin§",
        "\\u{61}in§",
        "a\\u{61}§",
        "$in§",
    ]);
}

#[test]
fn after_of() {
    regexes(&["for (a of§);", "for (const of of§);", "for (let { a } of§);", "for (await using of of§);"]);
    divisions(&["of§", "a\nof§", "for (of§;;);", "for (a of of§);"]);
}

#[test]
fn after_an_operator_or_a_literal() {
    regexes(&["a +§", "a+++§", "++§.a", "a\n++§.a", "a /  §", "a = b =>§", "`${§}`"]);
    divisions(&["a++§", "a[0]--§", "1.§", "'a'§", "`${a}`§", "/a/g§", "/a/§", "a\n§", "a++\n§"]);
}

#[test]
fn after_a_statement_that_ends_at_its_line() {
    regexes(&[
        "let a\n§",
        "var a = 1, b\n§",
        "let a = async b => {}, c\n§",
        "debugger\n§",
        "a: for (;;) { break a\n§ }",
        "for (;;) { continue\n§ }",
        "import 'm'\n§",
        "export * from 'm' with { type: 'json' }\n§",
        "export {}\n§",
    ]);
    divisions(&[
        "let a = b\n§",
        "let a\nb, c\n§",
        "var a; b, c\n§",
        "var a = b++\n[c], d\n§",
        "for (;;) { break\na§ }",
    ]);
}

#[test]
fn the_grammar_resumes_inside_groups_that_have_closed_since() {
    regexes(&["function f () { a = {} / 2; { b } }§", "`${ {} / 2 }${ a }`; {}§"]);
    divisions(&["a = function () { {} /'/; { b } }§", "a = { b () { {} /'/ }, c: {}§ }"]);
}
