//! A generated format's Shape is the one that its schema gives.

use declarant::Shape;
use declarant::approvals::file_hash;
use declarant::internal::READY_FORM;
use declarant_generated as generated;
use serde_json::json;

const FOR_TOOLS: [&str; 3] = ["doc", "origin", "written_at"];

/// Every field of a Shape as `Debug` gives it, which owes nothing to the stored form.
fn fields_of(shape: &Shape) -> Vec<String> {
    let (mut kept, mut skipped_indent) = (Vec::new(), None);
    for line in format!("{shape:#?}").lines() {
        let indent = line.len() - line.trim_start().len();
        let (name, rest) = line.trim_start().split_once(": ").unwrap_or_default();
        let is_built_later = ["OnceLock", "NameIndex", "LatestGroups"].iter().any(|cache| rest.starts_with(cache));
        match skipped_indent {
            Some(skipped) if indent > skipped => {}
            Some(_) => skipped_indent = None,
            None if FOR_TOOLS.contains(&name) || is_built_later => {
                skipped_indent = Some(indent).filter(|_| !line.ends_with(','));
            }
            None => kept.push(line.trim_start().to_owned()),
        }
    }
    kept
}

#[track_caller]
fn assert_same(ready: &Shape, schema: &str) {
    let (ready, read) = (fields_of(ready), fields_of(&Shape::from_schema(schema).unwrap()));
    assert!(read.len() > 50, "{read:?}");
    assert_eq!(ready.iter().zip(&read).find(|(ready, read)| ready != read), None);
    assert_eq!(ready.len(), read.len());
}

#[test]
fn each_built_in_format_has_the_shape_of_its_schema() {
    assert_same(&generated::intentic::shape(), generated::intentic::SCHEMA);
    assert_same(&generated::mcp::shape(), generated::mcp::SCHEMA);
    assert_same(&generated::plan_marshall::shape(), generated::plan_marshall::SCHEMA);
    assert_same(&generated::skill_map_action::shape(), generated::skill_map_action::SCHEMA);
    assert_same(&generated::tauri_capability::shape(), generated::tauri_capability::SCHEMA);
    assert_same(&generated::webextension::shape(), generated::webextension::SCHEMA);
    assert_same(&generated::zed::shape(), generated::zed::SCHEMA);
}

/// Values that a stored form easily gets wrong, and one of each kind of meaning.
fn awkward_schema() -> String {
    json!({
        "x-files": { "names": ["a.json"], "signs": [["/kind=null"]] },
        "type": "object",
        "properties": {
            "nothing": { "type": ["string", "null"], "default": null },
            "ratio": { "enum": [0.1, 2.225073858507201e-308, 18446744073709551615_u64, null, { "b": 1, "a": [] }] },
            "step": { "type": "number", "multipleOf": 0.0001, "maximum": 9007199254740993_u64 },
            "name": { "type": "string", "pattern": "^(?!no$)[a-z]+$", "format": "hostname", "x-check": "free" },
            "sites": {
                "type": "array",
                "items": {
                    "type": "string",
                    "x-power": { "key": "net:{$value}", "sentence": "reaches {$value}", "scope": { "name": "url", "anyPort": true }, "when": "$value != 'none'" },
                },
            },
            "not": {
                "type": "string",
                "x-restricts": { "key": "not:{$value}", "sentence": "never {$value}", "family": "net:{$value}", "scope": "url" },
            },
        },
        "x-rules": [{ "code": "needs-name", "message": "give a name", "when": "sites exists", "must": "name matches '^a'" }],
    })
    .to_string()
}

#[test]
fn awkward_values_come_back() {
    let stored = Shape::from_schema(awkward_schema()).unwrap().to_ready().unwrap();
    assert_same(&Shape::from_ready(&stored).unwrap(), &awkward_schema());
    assert!(Shape::from_ready(&stored[..stored.len() - 1]).is_none());
}

#[test]
fn another_stored_form_has_another_number() {
    let stored = Shape::from_schema(awkward_schema()).unwrap().to_ready().unwrap();
    let advice = "raise `READY_FORM`, so that code from an older generator is refused, and then change this test";
    assert_eq!(
        (READY_FORM, &*file_hash(&stored)),
        (3, "sha256:1c6c261f680d246830598d00691c1e305a29b2856de772d755880e7633fe0517"),
        "{advice}"
    );
}
