//! `mcp call` at its time limit. It is tested here because the match ends only with its process.

use serde_json::json;

use crate::workspace::Workspace;

#[test]
fn a_pattern_that_backtracks_without_end_fails() {
    let schema = json!({ "type": "object", "properties": { "a": { "not": { "pattern": r"^(a|a?)+\1$" } } } });
    let tool = json!({ "name": "note", "inputSchema": schema }).to_string();
    let arguments = json!({ "a": format!("{}!", "a".repeat(60)) }).to_string();
    let workspace = Workspace::with(&[("tool.json", &tool), ("arguments.json", &arguments)]);
    assert_eq!(
        workspace.exits(1, "mcp call tool.json arguments.json --output json").problems(),
        ["schema-too-costly 1:1"]
    );
}
