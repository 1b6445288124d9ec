//! What two readers could take differently, or no reader takes, is refused with its cause and its place.

use declarant::{Mode, Syntax, limits};

use super::{as_saved, check_in, jobs_format, places};

#[track_caller]
fn check(syntax: Syntax, cases: &[(&str, &str)]) {
    let format = jobs_format();
    for (text, expected) in cases {
        for saved in as_saved(text) {
            assert_eq!(places(&check_in(&format, syntax, &saved, Mode::Lenient)), [*expected], "{saved:?}");
        }
    }
}

#[test]
fn yaml() {
    check(
        Syntax::Yaml,
        &[
            ("name: é\nroot: false\n'root': true\n", "repeated-key 3:1"),
            ("name: a\n---\nroot: true\n", "second-document 2:1"),
            ("name: é\nextra: !include other.yaml\n", "yaml-tag 2:8"),
            ("root: yes\n", "wrong-type 1:7"),
            ("extra: 0755\n", "ambiguous-yaml 1:8"),
            ("extra: {0x10: a}\n", "ambiguous-yaml 1:9"),
            ("extra: {[a]: b}\n", "ambiguous-yaml 1:9"),
            ("'<<': {root: true}\n", "ambiguous-yaml 1:1"),
            ("<<: {name: a}\n<<: {root: true}\n", "repeated-key 2:1"),
            ("name: a # b\u{2028}root: true\n", "ambiguous-yaml 1:12"),
            ("name: a # b\rroot: true\n", "ambiguous-yaml 1:12"),
            ("%YAML 1.1\n---\nname: a\n", "ambiguous-yaml 1:1"),
            ("extra: .inf\n", "unreadable-number 1:8"),
            ("extra: &a [*a]\n", "nesting-too-deep 1:12"),
            ("# nothing\n", "empty-file 1:1"),
            ("```yaml\nname: a\n```\n", "markdown-fence 1:1"),
            ("name: a\n<<<<<<< HEAD\nroot: true\n=======\n", "merge-conflict 2:1"),
            ("name:\u{a0}a\nroot: true\n", "invisible-character 1:6"),
            ("name: a\u{a0}b: c\n", "syntax 1:10"),
            ("name: é: b\n", "syntax 1:8"),
        ],
    );
}

#[test]
fn toml() {
    check(
        Syntax::Toml,
        &[
            ("name = 'é'\nroot = false\nroot = true\n", "repeated-key 3:1"),
            ("[network]\n[network]\n", "repeated-key 2:2"),
            ("name = “a”\n", "curly-quote 1:8"),
            ("extra = nan\n", "unreadable-number 1:9"),
            ("```toml\nname = 'a'\n```\n", "markdown-fence 1:1"),
            ("[[jobs]]\nrun = 'é'\n[[jobs]]\nevery = 1\n", "missing-field 3:1"),
            ("root = yes\n", "syntax 1:8"),
            ("name = 'a' # b\rroot = true\n", "syntax 2:1"),
        ],
    );
}

#[test]
fn what_looks_like_a_comment_or_a_last_comma_in_a_string_is_kept() {
    let text = "// \"\n[\"//a\", /* \"\n, ] */ \"/* b */\",\n\"c, ]\" , // d\r\r\n\"e\\\"//\", ]";
    let document = declarant::Document::read(text, Syntax::Jsonc).unwrap();
    assert_eq!(document.root().to_value(), serde_json::json!(["//a", "/* b */", "c, ]", "e\"//"]));
}

#[test]
fn each_kind_of_json_allows_only_its_own_extras() {
    check(Syntax::Json, &[("{ // é\n}", "comment 1:3"), ("```json\n{}\n```", "markdown-fence 1:1")]);
    check(Syntax::JsonWithComments, &[("{ /* é */ \"name\": \"a\", }", "trailing-comma 1:22")]);
    check(
        Syntax::Jsonc,
        &[
            ("{ /* é */ 'name': 1 }", "single-quote 1:11"),
            ("{ /* open", "comment 1:3"),
            ("{ \"jobs\": [,] }", "syntax 1:12"),
            ("{ \"name\": \"a\n/* b */\" }", "syntax 1:13"),
            ("{ \"root\": false, // é\n\"root\": true }", "repeated-key 2:1"),
        ],
    );
}

#[test]
fn a_comment_ends_at_one_place_for_every_reader() {
    for syntax in [Syntax::JsonWithComments, Syntax::Jsonc] {
        check(
            syntax,
            &[
                ("{ \"name\": \"é\" /*/ , \"root\": true /* */ }", "ambiguous-comment 1:15"),
                ("{ // é\r/*\n\"root\": true //*/\n}", "ambiguous-comment 1:7"),
                ("{ // é\r\r\"root\": true\n}", "ambiguous-comment 2:1"),
                ("{ // é\u{2028}\"root\": true\n}", "ambiguous-comment 1:7"),
            ],
        );
        let harmless = "{ /**/ /* /*/ \"name\": \"/*/\u{2028}\"\r/* \r */ } // /*/\r";
        assert_eq!(places(&check_in(&jobs_format(), syntax, harmless, Mode::Strict)), [""; 0]);
    }
}

#[test]
fn a_second_byte_order_mark_is_refused_in_every_syntax() {
    for &syntax in Syntax::ALL {
        let text = format!("\u{feff}\u{feff}{}", if syntax == Syntax::Toml { "name = 'a'" } else { "{}" });
        assert_eq!(places(&check_in(&jobs_format(), syntax, text, Mode::Lenient)), ["invisible-character 1:1"]);
    }
}

#[test]
fn the_limits_hold_in_every_syntax() {
    let format = jobs_format();
    let brackets = "[".repeat(100_000);
    let doubling: String = (1..40).map(|n| format!("a{n}: &a{n} [*a{0}, *a{0}]\n", n - 1)).collect();
    for (syntax, text, code) in [
        (Syntax::Jsonc, format!("/**/{brackets}"), "nesting-too-deep"),
        (Syntax::Toml, format!("a = {brackets}"), "nesting-too-deep"),
        (Syntax::Toml, format!("[{}a]", "a.".repeat(10_000)), "nesting-too-deep"),
        (Syntax::Yaml, format!("a: {brackets}"), "nesting-too-deep"),
        (Syntax::Yaml, "- ".repeat(10_000), "nesting-too-deep"),
        (Syntax::Yaml, format!("a0: &a0 {}\n{doubling}", "x".repeat(100)), "aliases-too-large"),
        (Syntax::Toml, " ".repeat(limits::FILE_BYTES + 1), "file-too-large"),
    ] {
        assert_eq!(check_in(&format, syntax, text, Mode::Lenient).diagnostics()[0].code, code, "{syntax}");
    }
}
