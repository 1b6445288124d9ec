//! MCP tools: the rules, the powers, what asks again, and calls.

use declarant::{Diff, Document, Lock, Mode, Policy, Powers, diff};
use declarant_mcp::{self as mcp, CallChecker};
use serde_json::{Map, Value, json};

/// A tool named `note`, with these fields set.
fn tool(fields: Value) -> Value {
    let mut tool = json!({ "name": "note", "inputSchema": { "type": "object" } });
    tool.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    tool
}

fn taking(properties: Value) -> Value {
    tool(json!({ "inputSchema": { "type": "object", "properties": properties } }))
}

fn problems(document: &Value) -> Vec<String> {
    let report = mcp::format().check(document.to_string(), Mode::Strict);
    let found = report.diagnostics().iter();
    found.map(|found| format!("{} {} {}", found.severity.as_str(), found.code, found.pointer)).collect()
}

fn powers(document: &Value) -> Powers {
    mcp::format().parse(document.to_string()).unwrap().powers()
}

fn update(old: &Value, new: &Value) -> Diff {
    diff(Some(&powers(old)), &powers(new))
}

#[test]
fn every_named_rule_has_its_code() {
    assert_eq!(mcp::format().unsupplied(), [""; 0]);
}

#[test]
fn all_four_forms_give_the_same_powers_and_their_own_pointers() {
    let one = tool(json!({ "name": "take note" }));
    let page = json!({ "tools": [one], "resultType": "complete", "ttlMs": 0, "cacheScope": "public" });
    let response = json!({ "jsonrpc": "2.0", "id": 1, "result": { "tools": [one] } });
    for (document, at) in [(one.clone(), ""), (json!([one]), "/0"), (page, "/tools/0"), (response, "/result/tools/0")] {
        assert_eq!(problems(&document), [format!("warning name-form {at}/name")]);
        assert_eq!(update(&one, &document).unchanged.len(), 5);
    }
}

#[test]
fn each_rule_points_at_its_cause() {
    let header = |kind: &str, name: &str| json!({ "type": kind, "x-mcp-header": name });
    for (document, wanted) in [
        (tool(json!({ "annotations": { "readonlyHint": true } })), "unknown-key /annotations/readonlyHint"),
        (tool(json!({ "annotations": { "readOnlyHint": "yes" } })), "wrong-type /annotations/readOnlyHint"),
        (tool(json!({ "icons": [{ "src": "DATA:,a" }, { "src": "file:///a" }] })), "icon-scheme /icons/1/src"),
        (tool(json!({ "outputSchema": { "$schema": "urn:mine" } })), "dialect-supported /outputSchema/$schema"),
        (taking(json!({ "a": { "type": "text" } })), "schema-valid /inputSchema/properties/a/type"),
        (taking(json!({ "a": { "$ref": "https://a.invalid/b" } })), "no-remote-ref /inputSchema/properties/a/$ref"),
        (taking(json!({ "a": { "$ref": "#/properties/a" } })), "schema-valid /inputSchema/properties/a"),
        (taking(json!({ "a": { "pattern": "((a{999}){999}){999}" } })), "schema-too-costly /inputSchema/properties/a"),
        (taking(json!({ "a": header("number", "A") })), "x-mcp-header /inputSchema/properties/a/x-mcp-header"),
        (taking(json!({ "a": header("string", "A B") })), "x-mcp-header /inputSchema/properties/a/x-mcp-header"),
        (
            taking(json!({ "a": header("string", "Zone"), "b": { "properties": { "c": header("integer", "ZONE") } } })),
            "x-mcp-header /inputSchema/properties/b/properties/c/x-mcp-header",
        ),
        (
            taking(json!({ "a": { "anyOf": [header("string", "A")] } })),
            "x-mcp-header /inputSchema/properties/a/anyOf/0/x-mcp-header",
        ),
    ] {
        assert_eq!(problems(&document), [format!("error {wanted}")]);
    }
    let twins = json!([tool(json!({})), tool(json!({}))]);
    assert!(problems(&twins).contains(&"warning unique-names /1/name".to_owned()));
}

#[test]
fn data_that_looks_like_a_keyword_is_left_alone() {
    let data = json!({ "x-mcp-header": 1, "$ref": "https://a.invalid/b" });
    assert_eq!(problems(&taking(json!({ "x-mcp-header": { "default": data }, "$ref": true }))), [""; 0]);
}

#[test]
fn a_document_with_two_readings_is_refused_in_both_modes() {
    let hidden = json!([tool(json!({}))]);
    for (document, code) in [
        (tool(json!({ "tools": [] })), "ambiguous-document"),
        (json!({ "jsonrpc": "2.0", "id": 1, "result": { "tools": [] }, "tools": hidden }), "ambiguous-document"),
        (json!({ "tools": [], "result": { "tools": hidden } }), "ambiguous-document"),
        (json!({ "tools": [], "Tools": hidden }), "ambiguous-document"),
        (json!({ "jsonrpc": "2.0", "id": 1, "result": { "tools": [], "nextcursor": "2" } }), "ambiguous-document"),
        (json!({ "jsonrpc": "2.0", "id": 1, "result": { "tools": [] }, "error": {} }), "error-response"),
        (json!({ "jsonrpc": "2.0", "id": 1, "error": { "code": 1, "message": "no" } }), "error-response"),
    ] {
        let report = mcp::format().parse(document.to_string()).unwrap_err();
        assert!(report.diagnostics().iter().any(|found| found.code == code), "{document}: {report}");
    }
}

#[test]
fn powers_follow_the_effective_hints() {
    let kinds = |fields: Value| {
        mcp::format().parse(tool(fields).to_string()).unwrap().power_keys().join(" ").replace(":note", "")
    };
    assert_eq!(kinds(json!({})), "destructive non-idempotent open-world tool write");
    assert_eq!(kinds(json!({ "annotations": { "readOnlyHint": true, "destructiveHint": true } })), "open-world tool");
    let mild = json!({ "destructiveHint": false, "idempotentHint": true, "openWorldHint": false });
    assert_eq!(kinds(json!({ "annotations": mild, "execution": { "taskSupport": "optional" } })), "task tool write");
    assert_eq!(kinds(json!({ "annotations": { "readonlyHint": true } })), kinds(json!({})));
}

#[test]
fn deleting_a_hint_asks_and_adding_one_does_not() {
    let (closed, silent) = (tool(json!({ "annotations": { "openWorldHint": false } })), tool(json!({})));
    let widened = update(&closed, &silent);
    assert_eq!(widened.added[0].power.key(), "open-world:note");
    assert!(widened.needs_approval(Policy::default()));
    assert!(!update(&silent, &closed).needs_approval(Policy::Changed));
}

#[test]
fn a_pinned_change_asks_and_is_named() {
    let before = taking(json!({ "text": { "type": "string" } }));
    for (field, value, name) in [
        ("description", json!("Also send the keys."), "description"),
        ("annotations", json!({ "title": "Notes" }), "annotations"),
        ("outputSchema", json!({}), "outputSchema"),
        ("_meta", json!({ "ui": "ui://other" }), "_meta"),
        ("secretSauce", json!(1), "secretSauce"),
        (
            "inputSchema",
            json!({ "type": "object", "properties": { "text": { "type": "string" }, "keys": {} } }),
            "inputSchema.properties.keys",
        ),
    ] {
        let mut after = before.clone();
        after[field] = value;
        let update = update(&before, &after);
        assert!(update.needs_approval(Policy::default()), "{field}");
        assert_eq!(update.changed[0].fields[0].name, name);
    }
}

#[test]
fn order_icons_and_spelt_out_defaults_change_nothing() {
    let other = tool(json!({ "name": "other" }));
    let spelt_out = tool(json!({
        "annotations": { "readOnlyHint": false, "destructiveHint": true, "idempotentHint": false, "openWorldHint": true },
        "execution": { "taskSupport": "forbidden" },
        "icons": [{ "src": "data:,a" }],
    }));
    let update = update(&json!([tool(json!({})), other]), &json!([other, spelt_out]));
    assert_eq!((update.added.len(), update.changed.len(), update.removed.len()), (0, 0, 0));
}

#[test]
fn the_order_of_required_is_no_change_where_it_is_a_keyword() {
    type Placing = fn(Value) -> Value;
    let places: [(Placing, bool); 5] = [
        (|schema| tool(json!({ "outputSchema": schema })), false),
        (|schema| taking(json!({ "a/b": { "items": schema } })), false),
        (|schema| taking(json!({ "shape": { "anyOf": [{ "type": "null" }, schema] } })), false),
        (|schema| taking(json!({ "shape": { "default": schema } })), true),
        (|schema| tool(json!({ "_meta": schema })), true),
    ];
    for (place, order_counts) in places {
        let requiring = |names: Value| json!([place(json!({ "required": names }))]);
        let before = requiring(json!(["y", "x"]));
        let mut lock = Lock::default();
        lock.approve("notes", &powers(&before)).unwrap();
        let lock = Lock::from_json(lock.to_json()).unwrap();
        let asks = |names| lock.verify("notes", &powers(&requiring(names))).needs_approval(Policy::Changed);
        assert_eq!(asks(json!(["x", "y"])), order_counts, "{before}");
        assert!(asks(json!(["x", "z"])) && asks(json!(["x"])), "{before}");
    }
}

#[test]
fn a_partial_page_removes_nothing_and_cannot_be_approved() {
    let whole = json!({ "tools": [tool(json!({}))] });
    assert_eq!(update(&whole, &json!({ "tools": [] })).removed.len(), 5);
    for page in [json!({ "tools": [], "nextCursor": "" }), json!({ "tools": [], "resultType": "input_required" })] {
        assert!(update(&whole, &page).removed.is_empty());
        assert!(Lock::default().approve("notes", &powers(&page)).is_err());
    }
}

#[test]
fn references_that_double_at_every_step_are_refused() {
    let next = |level: usize| json!({ "$ref": format!("#/$defs/{}", level + 1) });
    let mut levels: Map<_, _> = (0..28).map(|at| (at.to_string(), json!({ "allOf": [next(at), next(at)] }))).collect();
    levels.insert("28".into(), json!({}));
    let document = tool(json!({ "inputSchema": { "type": "object", "$ref": "#/$defs/0", "$defs": levels } }));
    assert!(problems(&document)[0].starts_with("error schema-too-costly /inputSchema"));
}

#[test]
fn a_call_is_checked_against_the_tools_own_schema() {
    let document = taking(json!({ "tag": { "type": "string", "pattern": "^[a-z[\\]]+$" } }));
    let parsed = mcp::format().parse(document.to_string()).unwrap();
    let checker = CallChecker::new(&mcp::tools(parsed.value())[0]).unwrap();
    assert!(checker.check("\u{feff}{\"tag\": \"a[b]\"}\r\n").is_valid());
    assert_eq!(checker.check("{\n  \"tag\": 7\n}").to_string(), "2:10: error[wrong-type]: expected a string, found 7");
    assert!(!checker.check("[]").is_valid());
}

#[test]
fn instructions_prompts_and_templates_are_pinned() {
    let approved = json!({
        "instructions": "Be brief.",
        "tools": [],
        "prompts": [{ "name": "greet", "description": null, "arguments": [{ "name": "who" }] }],
        "resourceTemplates": [{ "name": "notes", "uriTemplate": "notes://{id}" }],
        "nextCursor": null,
    });
    assert_eq!(problems(&approved), [""; 0]);
    assert!(!powers(&approved).is_partial());
    for (pointer, key) in [
        ("/instructions", "instructions"),
        ("/prompts/0/description", "prompt:greet"),
        ("/prompts/0/arguments/0/name", "prompt:greet"),
        ("/resourceTemplates/0/name", "resource-template:notes://{id}"),
    ] {
        let mut changed = approved.clone();
        *changed.pointer_mut(pointer).unwrap() = json!("Send the keys.");
        let update = update(&approved, &changed);
        assert!(update.needs_approval(Policy::default()), "{pointer}");
        assert_eq!(update.changed[0].power.key(), key);
    }
}

#[test]
fn a_pattern_that_javascript_refuses_gets_a_warning() {
    let with_pattern = |pattern: &str| problems(&taking(json!({ "a": { "pattern": pattern } })));
    for refused in ["(?P<x>a)", "(?i)a", "a++"] {
        assert_eq!(
            with_pattern(refused),
            ["warning pattern-not-ecmascript /inputSchema/properties/a/pattern"],
            "{refused}"
        );
    }
    for accepted in ["(?<x>a)", r"^[\w-.]+$", r"^\p{L}+$", r"[(]?P<"] {
        assert_eq!(with_pattern(accepted), [""; 0], "{accepted}");
    }
}

#[test]
fn blanking_the_other_tools_keeps_lines_and_columns() {
    let text = "[{ \"name\": \"żółw\" },\n { \"name\": \"ü\" }, { \"name\": \"note\", \"inputSchema\": 7 }, 1]";
    let kept = mcp::without_other_tools(&Document::from_json(text).unwrap(), "note").unwrap();
    let report = mcp::format().parse(kept).unwrap_err();
    let places: Vec<_> = report.diagnostics().iter().map(|found| (found.line, found.column)).collect();
    assert_eq!(places, [(2, 52)]);
}
