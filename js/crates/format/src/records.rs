//! The results that only JavaScript has.

use declarant::meanings::{NamedPath, PathKind};
use declarant::{Document, Node, Report, Severity};
use serde_json::{Value, json};

use crate::files;

/// The errors, as `Issue` in errors.ts.
pub(crate) fn issues(report: &Report, document: Option<&Document>) -> Value {
    let errors = report.diagnostics().iter().filter(|diagnostic| diagnostic.severity == Severity::Error);
    let root = document.map(Document::root);
    errors
        .map(|error| json!({ "code": error.code, "message": error.message, "path": path(&error.pointer, root) }))
        .collect()
}

pub(crate) fn named_path(named: &NamedPath) -> Value {
    json!({
        "path": files::name_of(named),
        "pointer": named.pointer,
        "kind": if named.kind == PathKind::Folder { "folder" } else { "file" },
        "required": named.is_required,
        "leaves_folder": named.leaves_folder(),
    })
}

fn path(pointer: &str, mut node: Option<Node<'_>>) -> Vec<Value> {
    let mut path = Vec::new();
    for step in pointer.split('/').skip(1) {
        let position = step.parse::<usize>().ok().filter(|_| node.is_some_and(Node::is_list));
        path.push(position.map_or_else(|| step.replace("~1", "/").replace("~0", "~").into(), Value::from));
        node = node.and_then(|parent| parent.at(&format!("/{step}")));
    }
    path
}
