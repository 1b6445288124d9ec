//! A fix changes the marked text, as its author would write it, and no other byte.

use declarant::{Mode, Syntax, fix};

use super::{as_saved, jobs_format};

#[track_caller]
fn check(syntax: Syntax, written: &str, mended: &str) {
    let format = jobs_format();
    for (written, mended) in as_saved(written).into_iter().zip(as_saved(mended)) {
        assert_eq!(fix(&written, |text| format.check_in(syntax, text, Mode::Strict)).text, mended);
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

#[test]
fn a_diagnostic_keeps_its_range_and_its_suggestion() {
    let report = jobs_format().check_in(Syntax::Yaml, "name: é\njobs: [{run: é, evrey: 1}]\n", Mode::Strict);
    let [found] = report.diagnostics() else { panic!("{report}") };
    assert_eq!([found.line, found.column, found.end_line, found.end_column], [2, 17, 2, 22]);
    assert_eq!([found.suggestion.as_deref(), found.replacement.as_deref()], [Some("every"); 2]);
}
