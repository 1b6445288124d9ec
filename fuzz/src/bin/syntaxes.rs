//! The readers of TOML, YAML and JSON with comments, and the fixes that are written in them.
#![no_main]

use declarant::{Document, Mode, Node, Syntax, fix};
use declarant_fuzz::{assert_printable, assert_sound};
use declarant_intentic as intentic;

libfuzzer_sys::fuzz_target!(|text: &str| {
    for syntax in [Syntax::Jsonc, Syntax::Toml, Syntax::Yaml] {
        let check = |text: &str| match Document::read(text, syntax) {
            Ok(document) => intentic::format().check_document(document, Mode::Strict),
            Err(report) => report,
        };
        let fixed = fix(text, check);
        assert_printable(&fixed.report);
        let Ok(document) = Document::read(text, syntax) else { continue };
        assert!(Document::read(&fixed.text, syntax).is_ok(), "a fix broke the {syntax}: {}", fixed.text);
        assert_spans_are_in_the_source(document.root());
        if !text.contains('\r') {
            let saved_on_windows = Document::read(text.replace('\n', "\r\n"), syntax).unwrap();
            assert_eq!(saved_on_windows.root().to_value(), document.root().to_value());
        }
        assert_judged_as_its_json_is(document);
    }
});

fn assert_spans_are_in_the_source(node: Node<'_>) {
    assert!(node.document().source().get(node.span()).is_some(), "{:?} at {}", node.span(), node.pointer());
    for inner in node.items().chain(node.members().flat_map(|(key, value)| [key, value])) {
        assert_spans_are_in_the_source(inner);
    }
}

fn assert_judged_as_its_json_is(document: Document) {
    let as_json = intentic::parse(document.root().to_value().to_string());
    match intentic::format().parse_document(document, Mode::Lenient) {
        Ok(parsed) => {
            assert_eq!(parsed.digest(), as_json.unwrap().digest());
            assert_sound(&parsed.powers());
        }
        // The copy in JSON has lost a repeated key.
        Err(report) => {
            assert!(as_json.is_err() || report.diagnostics().iter().any(|found| found.code == "repeated-key"))
        }
    }
}
