//! A fix changes the marked text, as its author would write it, and no other byte.

use declarant::{Mode, Syntax, fix};
use serde_json::json;

use super::{as_saved, check_in, jobs_format};
use crate::support::{closed, from_schema};

#[track_caller]
fn check(syntax: Syntax, written: &str, mended: &str) {
    let format = jobs_format();
    for (written, mended) in as_saved(written).into_iter().zip(as_saved(mended)) {
        assert_eq!(fix(&written, |text| check_in(&format, syntax, text, Mode::Strict)).text, mended);
    }
}

#[test]
fn keys_and_values_keep_their_quotes() {
    check(
        Syntax::Json,
        "{\n\t\"nmae\": \"é\", \"level\": \"quite\",\n}",
        "{\n\t\"name\": \"é\", \"level\": \"quiet\"\n}",
    );
    check(Syntax::Jsonc, "{ /* nmae */ \"nmae\": \"é\", }", "{ /* nmae */ \"name\": \"é\", }");
    check(
        Syntax::Toml,
        "nmae = 'é' # nmae\n\"rot\" = true\nlevel = 'quite'\n",
        "name = 'é' # nmae\n\"root\" = true\nlevel = 'quiet'\n",
    );
    check(
        Syntax::Yaml,
        "nmae: é # nmae\n'rot': true\nlevel: \"quite\" # a\n",
        "name: é # nmae\n'root': true\nlevel: \"quiet\" # a\n",
    );
}

#[test]
fn a_word_that_yaml_would_not_take_for_text_gains_quotes() {
    check(Syntax::Yaml, "level: ture\n", "level: \"true\"\n");
}

#[test]
fn a_toml_key_is_renamed_wherever_it_is_written() {
    check(Syntax::Toml, "[[jbos]]\nrun = 'a'\n[[jbos]]\nrnu = 'b'\n", "[[jobs]]\nrun = 'a'\n[[jobs]]\nrun = 'b'\n");
    check(Syntax::Toml, "netwrok.hosts = []\nnetwrok.proxy = ''\n", "network.hosts = []\nnetwork.proxy = ''\n");
}

#[test]
fn a_fence_is_removed() {
    check(Syntax::Json, "```json\n{}\n```\n", "{}\n");
    check(Syntax::Toml, "```toml\nname = 'a'\n```\n", "name = 'a'\n");
    check(Syntax::Yaml, "```yaml\nname: a\n```\n", "name: a\n");
}

#[test]
fn nothing_is_changed_on_a_guess_or_at_the_cost_of_another_value() {
    for (syntax, text) in [
        (Syntax::Json, r#"{ "name": "a", "nmae": "b" }"#),
        (Syntax::Json, r#"{ "nane": "a", "nmae": "b" }"#),
        (Syntax::Json, r#"{ "noNetwork": {} }"#),
        (Syntax::Json, r#"{ "networkAccess": {} }"#),
        (Syntax::Yaml, "level: &word quite\nname: *word\n"),
    ] {
        check(syntax, text, text);
    }
}

/// What becomes of a word, as a key and as a value, where the schema knows one other.
fn mended_word(written: &str, known: &str) -> [bool; 2] {
    let as_key = (closed(json!({ known: {} })), json!({ written: 1 }), json!({ known: 1 }));
    let as_value = (json!({ "enum": [known] }), json!(written), json!(known));
    [as_key, as_value].map(|(schema, before, after)| {
        let format = from_schema(&schema);
        let (before, after) = (before.to_string(), after.to_string());
        let text = fix(&before, |text| format.check(text, Mode::Strict)).text;
        assert!(text == before || text == after, "{text}");
        text == after
    })
}

#[test]
fn only_a_slip_of_the_keyboard_is_mended() {
    let slips = "descripton description, lable label, icn icon, rails rail, permission permissions, netwirk network, \
                 hostPermissions host_permissions, get GET, dependancies dependencies";
    for (written, known) in slips.split(", ").filter_map(|pair| pair.split_once(' ')) {
        assert_eq!(mended_word(written, known), [true; 2], "{written}");
    }
    assert_eq!(mended_word("permissionsx", "permissions"), [false; 2]);
    let other_words = "//hosts hosts, _hosts hosts, hosts_ hosts, #hosts hosts, xhosts hosts, x-hosts hosts, ro rw, \
                       include_matches exclude_matches, node22 node18, node81 node18, ipv6 ipv4, v1_0 v10, https http, \
                       wss ws, sftp ftp, timeout_ms timeout_s, maxSizeKb maxSizeMb, minLength maxLength, -R -r, \
                       port post, mount count, encrypt decrypt, *.example.com a.example.com, allow-all allow-any";
    for (one, other) in other_words.split(", ").filter_map(|pair| pair.split_once(' ')) {
        assert_eq!([mended_word(one, other), mended_word(other, one)], [[false; 2]; 2], "{one}");
    }
}

#[test]
fn no_edit_to_a_digit_or_a_mark_is_ever_mended() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..300 {
        let known = random.choice(["host_permissions", "node18", "fs:allow-read", "maxSize2"]).unwrap();
        let mut written = known.to_owned();
        let (at, mark) = (random.usize(..known.len()), char::from(random.choice(*b"0379/#!*.$ ").unwrap()));
        written.replace_range(at..at + random.usize(..2), &mark.to_string());
        assert_eq!(mended_word(&written, known), [false; 2], "{written}");
    }
}

#[test]
fn a_mend_that_makes_its_value_an_error_is_left_out() {
    check(Syntax::Json, r#"{ "jbos": "a", "nmae": "b", }"#, r#"{ "jbos": "a", "name": "b" }"#);
    check(Syntax::Yaml, "jbos: [{rnu: 1}]\n", "jbos: [{rnu: 1}]\n");
}

#[test]
fn thousands_of_slips_are_mended_in_one_pass() {
    let (format, checks) = (jobs_format(), std::cell::Cell::new(0));
    let check = |text: &str| {
        checks.set(checks.get() + 1);
        check_in(&format, Syntax::Json, text, Mode::Strict)
    };
    let with_jobs = |settings: &str| {
        let jobs: Vec<String> = (0..2000).map(|job| format!(r#"{{ "run": "{job}", {settings} }}"#)).collect();
        format!(r#"{{ "name": "a", "jobs": [{}] }}"#, jobs.join(","))
    };

    let fixed = fix(&with_jobs(r#""evrey": 1"#), check);
    assert_eq!(fixed.text, with_jobs(r#""every": 1"#));
    assert_eq!(checks.get(), 2);

    let left = fix(&with_jobs(r#""evrey": 1, "zzzzzz": 1"#), check);
    assert_eq!(left.applied.len(), 2000);
    assert_eq!(left.report.diagnostics().len(), declarant::limits::DIAGNOSTICS + 1);
}

#[test]
fn a_diagnostic_keeps_its_range_and_its_suggestion() {
    let report = check_in(&jobs_format(), Syntax::Yaml, "name: é\njobs: [{run: é, evrey: 1}]\n", Mode::Strict);
    let [found] = report.diagnostics() else { panic!("{report}") };
    assert_eq!([found.line, found.column, found.end_line, found.end_column], [2, 17, 2, 22]);
    assert_eq!([found.suggestion.as_deref(), found.replacement.as_deref()], [Some("every"); 2]);
}
