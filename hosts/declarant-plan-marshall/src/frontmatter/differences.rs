//! The places where the host and a YAML parser part ways.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use declarant::text::quoted;
use declarant::{Document, Findings, Node, Severity};
use serde_json::Value;

use super::fields::{DISCOVERED_LISTS, TEXTS, is_known_list};
use super::yaml::Reading;
use super::{Content, DISPUTED_LINE_BREAKS, Entry, Frontmatter, Item, Scalar};
use crate::rules::refusal;

pub(super) fn report(frontmatter: &Frontmatter<'_>, yaml: &Reading, document: &Document, findings: &mut Findings<'_>) {
    let block = &frontmatter.block;
    for (span, cause) in &yaml.faults {
        findings.report_span(Severity::Warning, "not-yaml", span.clone(), || {
            format!("{cause}; plan-marshall accepts it, and quoting the value usually mends it")
        });
    }
    for (at, character) in block.source[..block.yaml.end].match_indices(DISPUTED_LINE_BREAKS) {
        findings.report_span(refusal(findings), "odd-line-break", at..at + character.len(), || {
            format!("{} ends the line for some readers and not for others; remove it", quoted(character))
        });
    }
    let configurable = frontmatter.field("configurable").map(|entry| entry.key_span.start);
    for line in block.lines.iter().filter(|line| line.indent > 0) {
        if line.text.starts_with("implements:") {
            findings.report_span(refusal(findings), "indented-implements", line.span(), || {
                "plan-marshall takes the first `implements:` at any indent, even in block text; keep one, unindented"
                    .to_owned()
            });
        } else if configurable == Some(line.start) {
            findings.report_span(Severity::Warning, "indented-configurable", line.span(), || {
                "plan-marshall takes this for the step's own `configurable:`, and YAML does not; unindent it".to_owned()
            });
        }
    }

    let is_blank = |value: &&Value| value.is_null() && frontmatter.written.entries().is_empty();
    let place = NodePlace { node: Some(document.root()), field: None };
    Comparison { source: block.source, findings }.item(
        &frontmatter.written,
        yaml.value.as_ref().filter(|value| !is_blank(value)),
        place,
    );
}

struct Comparison<'a, 'doc> {
    source: &'a str,
    findings: &'a mut Findings<'doc>,
}

#[derive(Clone, Copy)]
struct NodePlace<'a> {
    /// The document's value for this item, if it has one.
    node: Option<Node<'a>>,
    /// The field that the item belongs to; `None` for the block and for `metadata`.
    field: Option<&'a str>,
}

impl Comparison<'_, '_> {
    /// Without a YAML value there are still repeated keys and bracketed lists to find.
    fn item<'a>(&mut self, item: &'a Item, yaml: Option<&Value>, place: NodePlace<'a>) {
        match (&item.content, yaml) {
            (Content::Scalar(scalar), _) => self.scalar(item, scalar, yaml, place),
            (Content::Map(entries), None | Some(Value::Object(_))) => self.map(item, entries, yaml, place),
            (Content::List(items), None) => self.list(items, &[], place),
            (Content::List(items), Some(Value::Array(theirs))) if items.len() == theirs.len() => {
                self.list(items, theirs, place);
            }
            (_, Some(theirs)) => self.differs(item, theirs, place),
        }
    }

    fn list<'a>(&mut self, items: &'a [Item], yaml: &[Value], place: NodePlace<'a>) {
        let mut nodes = place.node.into_iter().flat_map(Node::items);
        for (position, item) in items.iter().enumerate() {
            self.item(item, yaml.get(position), NodePlace { node: nodes.next(), ..place });
        }
    }

    fn map<'a>(&mut self, map: &Item, entries: &'a [Entry], yaml: Option<&Value>, place: NodePlace<'a>) {
        let nodes: HashMap<&str, Node<'a>> = place.node.into_iter().flat_map(Node::entries).collect();
        for entry in entries {
            let field = place.field.or(Some(entry.key.as_str()).filter(|&key| key != "metadata"));
            let inner = NodePlace { node: nodes.get(entry.key.as_str()).copied(), field };
            self.repeats(entry, inner);
            let theirs = yaml.and_then(|yaml| yaml.get(&entry.key));
            if yaml.is_some() && theirs.is_none() {
                self.findings.report_span(Severity::Warning, "yaml-differs", entry.key_span.clone(), || {
                    format!("plan-marshall reads a key {} here, and YAML does not", quoted(&entry.key))
                });
            }
            self.item(&entry.value, theirs, inner);
        }
        let ours: HashSet<&str> = entries.iter().map(|entry| entry.key.as_str()).collect();
        let keys = yaml.and_then(Value::as_object).into_iter().flat_map(|map| map.keys());
        for key in keys.filter(|key| !ours.contains(key.as_str())) {
            self.add(Severity::Warning, "yaml-differs", &map.span, place, || {
                format!("YAML reads a key {} in here, and plan-marshall does not", quoted(key))
            });
        }
    }

    fn repeats(&mut self, entry: &Entry, place: NodePlace<'_>) {
        let winner = if matches!(entry.key.as_str(), "implements" | "configurable") { "first" } else { "last" };
        for repeat in entry.overridden.iter().chain([entry]).skip(1) {
            let severity = refusal(self.findings);
            let message = || {
                format!(
                    "the key {} is repeated: plan-marshall takes the {winner}, and YAML forbids it",
                    quoted(&entry.key)
                )
            };
            match place.node.filter(|node| node.span() == repeat.value.span) {
                Some(node) => self.findings.report(severity, "repeated-key", node.key().unwrap_or(node), message),
                None => self.findings.report_span(severity, "repeated-key", repeat.key_span.clone(), message),
            }
        }
    }

    fn scalar(&mut self, item: &Item, ours: &Scalar, yaml: Option<&Value>, place: NodePlace<'_>) {
        let written = &self.source[item.span.clone()];
        // A misread value in these makes a step or its parameters go missing without a word.
        let is_vital = place.field.is_some_and(|field| field == "implements" || DISCOVERED_LISTS.contains(&field));
        let severity = if is_vital { refusal(self.findings) } else { Severity::Warning };
        if written.starts_with('[') && yaml.map_or(written.ends_with(']'), Value::is_array) {
            return self.add(severity, "inline-list", &item.span, place, || inline_list_message(place.field));
        }
        let Some(theirs) = yaml.filter(|theirs| !agree(ours, theirs)) else { return };
        if written.starts_with(['|', '>']) {
            self.add(severity, "block-text", &item.span, place, || {
                format!(
                    "plan-marshall reads only the {}, not the lines below; write the text on one line",
                    quoted(written)
                )
            });
        } else if written.starts_with('#') || has_comment(written) {
            self.add(severity, "trailing-comment", &item.span, place, || {
                "plan-marshall keeps the `#` and what follows, and YAML drops it; quote the value, or move the comment"
                    .to_owned()
            });
        } else {
            self.differs(item, theirs, place);
        }
    }

    fn differs(&mut self, item: &Item, theirs: &Value, place: NodePlace<'_>) {
        self.add(Severity::Warning, "yaml-differs", &item.span, place, || {
            let ours = match item.scalar() {
                Some(number @ (Scalar::Integer(_) | Scalar::Float(_))) => number.to_string(),
                _ => item.to_json().to_string(),
            };
            format!("plan-marshall reads {} here, and YAML reads {}", quoted(&ours), quoted(&theirs.to_string()))
        });
    }

    fn add(
        &mut self,
        severity: Severity,
        code: &str,
        span: &Range<usize>,
        place: NodePlace<'_>,
        say: impl FnOnce() -> String,
    ) {
        match place.node.filter(|node| node.span().start == span.start) {
            Some(node) => self.findings.report(severity, code, node, say),
            None => self.findings.report_span(severity, code, span.clone(), say),
        }
    }
}

fn inline_list_message(field: Option<&str>) -> String {
    let advice = match field {
        Some(field) if TEXTS.contains(&field) => "quote it, since YAML reads a list",
        Some(field) if is_known_list(field) => "write each item on its own line, after `- `",
        _ => "write each item on its own line, after `- `, or quote it if it is text",
    };
    format!("plan-marshall reads this as one text, brackets and all; {advice}")
}

fn agree(ours: &Scalar, theirs: &Value) -> bool {
    // To YAML `inf` and `nan` are words.
    !matches!(ours, Scalar::Float(value) if !value.is_finite()) && ours.to_json() == *theirs
}

fn has_comment(written: &str) -> bool {
    super::scalar::unquote(written).is_none() && (written.contains(" #") || written.contains("\t#"))
}
