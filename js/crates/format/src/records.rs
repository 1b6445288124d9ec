//! Results in the form of the command's JSON.

use declarant::{
    Diagnostic, Diff, Document, NamedPath, Node, PathKind, Power, Powers, Report, RestrictionListing, Server, Severity,
};
use serde_json::{Value, json};

use crate::files;
use crate::policy::Review;

pub(crate) fn diagnostics(report: &Report) -> Value {
    report.diagnostics().iter().map(diagnostic).collect()
}

/// The errors, as `Issue` in errors.ts.
pub(crate) fn issues(report: &Report, document: Option<&Document>) -> Value {
    let errors = report.diagnostics().iter().filter(|diagnostic| diagnostic.severity == Severity::Error);
    let root = document.map(Document::root);
    errors
        .map(|error| json!({ "code": error.code, "message": error.message, "path": path(&error.pointer, root) }))
        .collect()
}

pub(crate) fn powers(powers: &Powers, review: &Review) -> Value {
    let mut records = powers.to_json();
    let mut listing = RestrictionListing::default();
    for (record, power) in records.as_array_mut().into_iter().flatten().zip(powers.iter()) {
        let restrictions =
            listing.of(power).into_iter().map(|one| json!({ "key": one.key(), "sentence": one.sentence() }));
        record["restrictions"] = restrictions.collect();
    }
    json!({
        "powers": records,
        "effects": powers.effect_names(),
        "servers": powers.servers().iter().map(server).collect::<Value>(),
        "digest": powers.digest(),
        "identity": powers.identity(),
        "partial": powers.is_partial(),
        "ignored": powers.ignored().iter().map(|ignored| ignored.pointer.as_str()).collect::<Value>(),
        "denied": review.denied(powers).into_iter().map(Power::key).collect::<Value>(),
    })
}

pub(crate) fn update(diff: &Diff, review: &Review, before: Option<&Powers>, after: &Powers) -> Value {
    let identities = before.and_then(Powers::identity).zip(after.identity());
    let change = identities.filter(|(old, new)| old != new).map(|(old, new)| json!({ "old": old, "new": new }));
    let mut record = diff.to_json(review.fail_on());
    record["denied"] = review.denied(after).into_iter().map(Power::key).collect();
    record["identity_change"] = change.into();
    record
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

fn diagnostic(diagnostic: &Diagnostic) -> Value {
    json!({
        "code": diagnostic.code,
        "severity": diagnostic.severity.as_str(),
        "message": diagnostic.message,
        "pointer": diagnostic.pointer,
        "line": diagnostic.line,
        "column": diagnostic.column,
        "end_line": diagnostic.end_line,
        "end_column": diagnostic.end_column,
        "suggestion": diagnostic.suggestion,
        "replacement": diagnostic.replacement,
    })
}

fn server(server: &Server) -> Value {
    let mut record = json!({ "id": server.id, "pointer": server.pointer });
    for (name, detail) in &server.details {
        record[name] = detail.clone();
    }
    record
}
