//! Specifiers and names, in both modes.

use declarant_intentic::bundle::{Imports, scan, scan_leading};

/// Writes each module as `specifier` or `specifier{names}`.
fn outline(imports: &Imports) -> String {
    let modules = imports.modules().iter().map(|module| match module.names() {
        Some(names) => format!("{}{{{}}}", module.specifier(), names.join(",")),
        None => module.specifier().to_owned(),
    });
    modules.collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn check(source: &str, whole: &str, leading: &str) {
    assert_eq!(outline(&scan(source)), whole, "whole scan of {source:?}");
    assert_eq!(outline(&scan_leading(source)), leading, "leading scan of {source:?}");
}

#[track_caller]
fn check_head(source: &str, expected: &str) {
    check(source, expected, expected);
}

#[test]
fn clauses() {
    check_head("import 'a'; import {} from 'b'; import * as c from 'c'", "a b{} c{}");
    check_head("import d,{x as y,'p q'as z,}from'a'", "a{default,x,p q}");
    check_head("import/**/as/**/,*as from from'a'", "a{default}");
    check_head("export*from'a';export*as'b'from'b';export{x as'y',import}from'c'", "a{} b{} c{x,import}");
    check_head("import 'a' with { type: 'css', 'k': '}', }\nimport 'b' assert {}; import 'c'", "a b c");
}

#[test]
fn phases() {
    check_head("import source x from 'a'; import defer * as y from 'b'", "a{} b{}");
    check_head("import source from 'a'; import source from from 'b'", "a{default} b{}");
    check("import.source('a'); import.defer('b'); import.meta('c')", "a b", "");
}

#[test]
fn repeats_merge_in_source_order() {
    check_head("import 'a'; import {y,x} from 'b'; import {x} from 'a'; export {z,y} from 'b'", "a{x} b{y,x,z}");
    check("import('a', import('b')); import('a')", "a b", "");
}

#[test]
fn calls_count_with_one_literal_only() {
    check("import(`a`); import ( (('b')) , {}); [...import('c',)]; 1.\nimport('d')", "a b c d", "");
    check("import('a' + b); import(('a') + b); import(('a', b)); import(`a${b}`); import('a'.b)", "", "");
}

#[test]
fn other_uses_of_the_words() {
    check("a.import('x'); a?.\nimport('x'); a./**/import('x'); a.import\n'x'", "", "");
    check("reimport('x'); żimport('x'); imports('x'); \\u{61}import('x'); import\\u0061('x')", "", "");
    check("class A { import\n'x'; import\na\nfrom\n'x'; export\n*from(){} #import(a){ this.#import('x') } }", "", "");
    check("a = { import(b = import('real')) {}, import: 'x' }", "real", "");
}

#[test]
fn text_is_not_code() {
    check("'import(\"x\")\\''; /*/ import('x') **/ // import('x')\u{2029}import('a')", "a", "");
    check("`import('x') \\${import('x')} $${`${import('a')}`} }import('x')`", "a", "");
    check_head("\u{feff}#!import 'x'\r'\\\r\n\u{2028}'\nimport 'a'", "a");
}

#[test]
fn escapes_are_decoded() {
    check_head(
        r"import {\u0061\u{62}, '\x63\
d' as e} from '\ud83d\ude00\u{1F600}\t\0\q'",
        "😀😀\t\0q{ab,cd}",
    );
    check_head(r"import '\ud83d'; import '\xzz\u{110000}\u+123'", "\u{fffd} \\xzz\\u{110000}\\u+123");
    check("import(`a\r\nb\\`\rc`)", "a\nb`\nc", "");
}

#[test]
fn the_head_ends_at_the_first_other_statement() {
    check("'use strict';; import 'a'\n'more'\nimport 'b'; run(); import 'c'", "a b c", "a b");
    for other in ["export {}", "export let x", "'x'.length", "`x`", "import.meta", "import(x)", "{}"] {
        check(&format!("import 'a'; {other}; import 'b'"), "a b", "a");
    }
    check("import 'a'\nassert\n{}\nimport 'b'", "a b", "a");
}

#[test]
fn keywords_are_found_at_every_offset() {
    for padding in 0..200 {
        check_head(&format!("{}import'a'", " ".repeat(padding)), "a");
    }
}
