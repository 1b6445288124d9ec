//! What a document or a tree asks for, under every reading of it.

use std::collections::HashSet;
use std::path::Path;

use declarant::{Document, Mode, Powers, Report, Tree};
use rayon::prelude::*;
use serde_json::{Map, Value, json};

use super::frontmatter::{BYTE_ORDER_MARK, DISCOVERED, DISPUTED_LINE_BREAKS, Frontmatter, is_opened, split_tools};
use super::place::{Place, Role};
use super::{format, tree};
use declarant_project::FileReport;

/// What one Markdown document asks for. Its keys name it by its path from `marketplace/bundles` or
/// `.claude`, as in a whole tree, and otherwise by its file name. No file is read.
///
/// The host validates nothing, so a document that [`check`](super::check) refuses still has its
/// powers. Where the host and YAML read it differently, it has those of both.
pub fn powers(path: &Path, markdown: impl AsRef<[u8]>) -> Result<Powers, Report> {
    let place = Place::of(path);
    of_readings(&readings(Document::decode(markdown.as_ref())?)?, &place.name, &place)
}

/// What all the Markdown documents under a folder ask for, each named by its path from there.
/// It fails if one cannot be read, since that one could ask for anything.
pub fn powers_of_tree(root: &Path) -> Result<Powers, Vec<FileReport>> {
    let of_document = |found: &tree::MarkdownFile| {
        let bytes = found.read()?;
        let readings = match is_opened(&bytes).then(|| Document::decode(&bytes).and_then(readings)) {
            Some(Err(report)) if report.diagnostics().iter().any(|one| one.code != "no-frontmatter") => {
                return Err(report);
            }
            Some(Ok(readings)) => readings,
            _ => Readings { values: vec![Value::Null], ..Readings::default() },
        };
        of_readings(&readings, &found.name, &Place::of(&found.path))
    };
    let documents = tree::documents(root);
    let outcomes: Vec<_> = documents.par_iter().map(of_document).collect();
    let (mut powers, mut failures) = (format().no_powers(), Vec::new());
    for (found, outcome) in documents.into_iter().zip(outcomes) {
        match outcome {
            Ok(more) => powers.merge(more, ""),
            Err(report) => failures.push(FileReport::new(found.path, report)),
        }
    }
    if failures.is_empty() { Ok(powers) } else { Err(failures) }
}

/// The fields that run programs. Only the program that runs an agent reads them, and it reads YAML.
const RUNNING: [&str; 2] = ["hooks", "mcpServers"];

#[derive(Default)]
struct Readings {
    /// Each value that some reader makes of the frontmatter; null for one that makes nothing of it.
    values: Vec<Value>,
    disallowed_tools: Vec<String>,
    /// The fields that are the same to every reader, or that only one of them reads.
    others: Map<String, Value>,
}

fn readings(source: &str) -> Result<Readings, Report> {
    // A byte order mark hides the block from the host, and not from every reader of agents.
    let text = source.trim_start_matches(BYTE_ORDER_MARK);
    let frontmatter = Frontmatter::read(text)?;
    let yaml = frontmatter.yaml_reading()?.unwrap_or_default();
    // The program that runs an agent enforces this list, and it reads YAML.
    let mut disallowed_tools = tools(&yaml["disallowedTools"]);
    let mut others = if yaml.is_object() { yaml.clone() } else { frontmatter.host_reading() }
        .as_object_mut()
        .map(std::mem::take)
        .unwrap_or_default();
    if !yaml.is_object() || frontmatter.text().contains(DISPUTED_LINE_BREAKS) {
        // Nobody can say what a reader makes of this block, so the owner approves its very text.
        for key in RUNNING.into_iter().filter(|key| frontmatter.text().contains(key)) {
            others.insert(key.to_owned(), frontmatter.text().into());
        }
    }
    let mut values = vec![frontmatter.host_reading(), yaml];
    if text != source {
        values.push(Value::Null);
        disallowed_tools.clear();
    }
    if text.contains(DISPUTED_LINE_BREAKS) {
        let with_newlines = text.replace(DISPUTED_LINE_BREAKS, "\n");
        let frontmatter = Frontmatter::read(&with_newlines)?;
        let still_disallowed = tools(&frontmatter.yaml_reading()?.unwrap_or_default()["disallowedTools"]);
        let still_disallowed: HashSet<String> = still_disallowed.into_iter().collect();
        disallowed_tools.retain(|tool| still_disallowed.contains(tool));
        values.push(frontmatter.host_reading());
    }
    Ok(Readings { values, disallowed_tools, others })
}

fn of_readings(readings: &Readings, name: &str, place: &Place) -> Result<Powers, Report> {
    let mut powers = format().no_powers();
    let mut requests: Vec<Value> = readings.values.iter().map(|reading| request(reading, place.role())).collect();
    requests.dedup();
    let others = other_fields(&readings.others, &request(&Value::Null, place.role()));
    powers.merge(
        format().parse_document(Tree::value(others, 0..0).into_document("")?.named(name), Mode::Lenient)?.powers(),
        "",
    );
    for mut request in requests {
        request["disallowedTools"] = json!(readings.disallowed_tools);
        let document = Tree::value(request, 0..0).into_document("")?.named(name);
        powers.merge(format().parse_document(document, Mode::Lenient)?.powers(), "");
    }
    Ok(powers)
}

/// All that a [request] leaves out, so that a change to it is judged or listed. The host validates nothing, so a value
/// that the Shape refuses is kept under another name.
fn other_fields(reading: &Map<String, Value>, requested: &Value) -> Value {
    let is_valid = |key: &str, value: &Value| {
        let alone = Tree::value(json!({ key: value }), 0..0).into_document("");
        alone.is_ok_and(|alone| format().check_shape(&alone, Mode::Lenient).is_valid())
    };
    let is_empty =
        |value: &Value| value.as_object().is_some_and(Map::is_empty) || value.as_array().is_some_and(Vec::is_empty);
    let others = reading.iter().filter(|(key, value)| {
        let runs_nothing = RUNNING.contains(&key.as_str()) && is_empty(value);
        requested.get(key).is_none() && *key != "disallowedTools" && !runs_nothing
    });
    let named = |(key, value): (&String, &Value)| {
        let name = if is_valid(key, value) { key.clone() } else { format!("{key} (not valid)") };
        (name, value.clone())
    };
    others.map(named).collect()
}

/// The fields of a reading that carry powers, in a form that the Shape accepts whatever was written.
fn request(reading: &Value, role: Role<'_>) -> Value {
    let field = |key: &str| match reading.get(key) {
        None if DISCOVERED.contains(&key) => &reading["metadata"][key],
        _ => &reading[key],
    };
    let has_every_tool = role == Role::Agent && (field("tools").is_null() || field("tools") == "");
    let param = |entry: &Value| {
        Some(json!({ "key": text(entry.get("key")?), "default": entry.get("default")?, "description": "" }))
    };
    let mut request = json!({
        "implements": texts(field("implements")),
        "allowed-tools": tools(field("allowed-tools")),
        "tools": if has_every_tool { vec!["*".to_owned()] } else { tools(field("tools")) },
        "permissionMode": texts(field("permissionMode")).join(", "),
        "default_on": is_true(field("default_on")),
        "presets": texts(field("presets")),
        "mutates_source": is_true(field("mutates_source")),
        "advances_main_via_rebase": is_true(field("advances_main_via_rebase")),
        "destroys": texts(field("destroys")),
        "configurable": field("configurable").as_array().into_iter().flatten().filter_map(param).collect::<Value>(),
    });
    if let Some(class @ ("core" | "derived-state")) = field("lane")["class"].as_str() {
        request["lane"] = json!({ "class": class });
    }
    request
}

fn tools(value: &Value) -> Vec<String> {
    match value {
        Value::String(line) => split_tools(line).map(str::to_owned).collect(),
        other => texts(other),
    }
}

fn texts(value: &Value) -> Vec<String> {
    let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    items.iter().filter(|item| !item.is_null()).map(text).collect()
}

fn text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

/// Python's `bool`.
fn is_true(value: &Value) -> bool {
    match value {
        Value::Null => false,
        Value::Bool(value) => *value,
        Value::Number(number) => number.as_f64() != Some(0.0),
        Value::String(text) => !text.is_empty(),
        Value::Array(items) => !items.is_empty(),
        Value::Object(members) => !members.is_empty(),
    }
}
