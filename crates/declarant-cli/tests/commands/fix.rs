//! Which files `check --fix` writes, and what it says of them.

use serde_json::json;

use crate::workspace::{Workspace, manifest};

const MISSPELT: &str = r#"{ "nmae": "a", }"#;

fn with_schema(keywords: serde_json::Value) -> Workspace {
    let mut schema =
        json!({ "type": "object", "properties": { "name": { "type": "string" } }, "additionalProperties": false });
    schema.as_object_mut().unwrap().extend(keywords.as_object().unwrap().clone());
    Workspace::with(&[("s.json", &schema.to_string())])
}

#[test]
fn each_edit_is_said() {
    let workspace = with_schema(json!({}));
    workspace.write("m.json", MISSPELT);
    insta::assert_snapshot!(workspace.exits(0, "check m.json --schema s.json --fix").err, @r#"
    note: m.json:1:14: removed `,`
    note: m.json:1:3: replaced `"nmae"` with `"name"`
    note: fixed 2 problems in m.json
    "#);
}

#[test]
fn a_search_mends_only_what_is_surely_a_manifest() {
    let sure = [json!({ "names": ["plugin.json"] }), json!({ "names": ["plugin.json"], "signs": [["/name"]] })];
    let unsure = [json!({}), json!({ "names": ["plugin.json"], "signs": [["/id"]] })];
    for (files, is_sure) in sure.map(|files| (files, true)).into_iter().chain(unsure.map(|files| (files, false))) {
        let workspace = with_schema(json!({ "x-files": files }));
        workspace.write("kit/plugin.json", MISSPELT);
        let run = workspace.run("check . --schema s.json --fix");
        assert_eq!(workspace.read("kit/plugin.json") != MISSPELT, is_sure, "{files}");
        assert_eq!(run.err.contains("may be another program's"), !is_sure, "{}", run.err);
    }
}

#[cfg(unix)]
#[test]
fn a_search_writes_through_no_link() {
    let misspelt = manifest(json!({ "contirbutes": {} }));
    for target in ["notes/mine.txt", "sent/kit/mine.txt"] {
        let workspace = Workspace::with(&[(target, &misspelt), ("sent/kit/README", "")]);
        std::os::unix::fs::symlink(workspace.path(target), workspace.path("sent/kit/intentic-extension.json")).unwrap();
        let run = workspace.run("check sent --fix");
        assert_eq!(workspace.read(target), misspelt);
        assert!(run.err.contains("reached by a link"), "{}", run.err);
    }
}

#[test]
fn a_file_that_loads_still_loads() {
    let workspace = with_schema(json!({ "dependencies": { "name": ["id"] } }));
    workspace.write("m.json", r#"{ "nmae": "a" }"#);
    assert!(workspace.exits(1, "check m.json --schema s.json --fix").err.contains("a host loads it now"));
    workspace.exits(0, "check m.json --schema s.json --lenient");
}
