//! An added power's details, in brief. Each has its own room, so that a long one cannot push another out.

use declarant::Power;
use declarant::text::{visible, visible_json};
use serde_json::Value;

use super::items::Line;

const MOST_DETAILS: usize = 20;
/// How many members of one long list or object are shown.
const MOST_MEMBERS: usize = 12;
/// In bytes.
const LONGEST_VALUE: usize = 200;

/// A line for each detail that the sentence does not give already. A long one gets a line for each member.
pub(super) fn details(power: &Power) -> Vec<Line> {
    let is_news = |(_, value): &(&str, &Value)| !is_said(value, power.sentence());
    // A hole that is empty in the key is a detail too, so that it differs from an empty text.
    let is_empty_hole = |(name, value): &(&str, &Value)| value.is_null() && power.value(name).is_some();
    let mut named = power.details().filter(|detail| !is_empty_hole(detail)).flat_map(own_fields).filter(is_news);
    let mut lines = Vec::new();
    for (name, value) in named.by_ref().take(MOST_DETAILS) {
        let whole = line(name, value);
        match (&whole, value) {
            (Line::Detail { is_cut: true, .. }, Value::Array(items)) => {
                lines.extend(member_lines(name, items.iter().enumerate().map(|(at, item)| (at.to_string(), item))));
            }
            (Line::Detail { is_cut: true, .. }, Value::Object(fields)) => {
                lines.extend(member_lines(name, fields.iter().map(|(key, field)| (start_of(key).to_owned(), field))));
            }
            _ => lines.push(whole),
        }
    }
    if named.next().is_some() {
        lines.push(Line::Remark("and more details, which `--output json` gives", Vec::new()));
    }
    lines
}

/// The detail with no name is the power's own value, whose fields are details each.
fn own_fields<'a>((name, value): (&'a str, &'a Value)) -> impl Iterator<Item = (&'a str, &'a Value)> {
    let fields = value.as_object().filter(|_| name.is_empty());
    let whole = fields.is_none().then_some((if name.is_empty() { "value" } else { name }, value));
    fields.into_iter().flatten().map(|(key, field)| (key.as_str(), field)).chain(whole)
}

fn is_said(value: &Value, sentence: &str) -> bool {
    let Some(text) = value.as_str().filter(|text| text.len() <= sentence.len()) else { return false };
    sentence.contains(&format!("\"{text}\"")) || sentence.ends_with(&format!(": {text}"))
}

fn member_lines<'a>(name: &str, members: impl ExactSizeIterator<Item = (String, &'a Value)>) -> Vec<Line> {
    let left_out = members.len().saturating_sub(MOST_MEMBERS);
    let mut lines: Vec<Line> =
        members.take(MOST_MEMBERS).map(|(key, member)| line(&format!("{}.{key}", start_of(name)), member)).collect();
    if left_out > 0 {
        lines.push(Line::More(left_out, "member"));
    }
    lines
}

pub(super) fn line(name: &str, value: &Value) -> Line {
    let mut text = String::new();
    write_start(value, &mut text);
    let is_cut = text.len() > LONGEST_VALUE;
    Line::Detail {
        name: visible(start_of(name)).into_owned(),
        value: visible_json(start_of(&text)).into_owned(),
        is_cut,
    }
}

/// Writes JSON until it is past the limit. Thousands of powers may share one large value.
fn write_start(value: &Value, out: &mut String) {
    match value {
        Value::String(text) => *out += &Value::from(start_of(text)).to_string(),
        Value::Array(items) => write_members(['[', ']'], items.iter().map(|item| (None, item)), out),
        Value::Object(fields) => write_members(['{', '}'], fields.iter().map(|(key, field)| (Some(key), field)), out),
        scalar => *out += &scalar.to_string(),
    }
}

fn write_members<'a>(
    [open, close]: [char; 2],
    members: impl Iterator<Item = (Option<&'a String>, &'a Value)>,
    out: &mut String,
) {
    out.push(open);
    for (position, (key, member)) in members.enumerate() {
        if out.len() > LONGEST_VALUE {
            return;
        }
        if position > 0 {
            *out += ", ";
        }
        if let Some(key) = key {
            *out += &format!("{}: ", Value::from(start_of(key)));
        }
        write_start(member, out);
    }
    out.push(close);
}

fn start_of(text: &str) -> &str {
    &text[..text.floor_char_boundary(LONGEST_VALUE)]
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn shown(power: &Power) -> Vec<String> {
        details(power).iter().map(Line::to_text).collect()
    }

    #[test]
    fn a_long_detail_hides_no_other() {
        let env = json!({ "A": "é".repeat(5000), "NODE_OPTIONS": "x" });
        let hosts: Vec<String> = (0..100).map(|number| format!("host-{number}.example")).collect();
        let lines =
            shown(&Power::new("k", "s").with_detail("env", env).with_detail("hosts", hosts).with_detail("z", 1));
        assert!(lines[0].starts_with("env.A: \"éé") && lines[0].ends_with("(cut short)"), "{lines:?}");
        assert_eq!(lines[1..3], ["env.NODE_OPTIONS: \"x\"", "hosts.0: \"host-0.example\""]);
        assert_eq!(lines[lines.len() - 2..], ["and 88 more members", "z: 1"]);
    }

    #[test]
    fn only_what_the_sentence_quotes_is_left_out() {
        let power = Power::new("k", "offers the \"Mail\" view").with_detail("label", "Mail").with_detail("run", "view");
        assert_eq!(shown(&power), ["run: \"view\""]);
    }
}
