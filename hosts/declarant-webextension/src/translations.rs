//! The browser's settings as each language changes them, where the manifest says only `__MSG_name__`.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::Path;

use declarant::text::quoted;
use declarant::{Document, Findings, Mode, Node, Report, Severity, Syntax};
use declarant_fs::{Beside, ReadError};
use declarant_project::FileContents;
use serde_json::{Value, json};

use super::demands::is_translated;

const SETTINGS: &str = "chrome_settings_overrides";
const FOR_DISPLAY: [&str; 2] = ["name", "favicon_url"];

/// Each use of a message or a placeholder copies it, so a small file could otherwise grow without end.
const MOST_BYTES: usize = 1024 * 1024;
const MOST_LANGUAGES: usize = 1000;

/// One language's messages, by their names in lower case.
type Messages = HashMap<String, String>;

pub(super) fn are_needed(manifest: &Document) -> bool {
    !translated_settings(manifest).is_empty()
}

/// For each value that some language gives a setting, a manifest with only that.
pub(super) fn of_settings(manifest: &Document, file: FileContents<'_>) -> Result<Vec<Value>, Report> {
    let mut manifests = Vec::new();
    for (name, node, setting) in translated_settings(manifest) {
        let values = in_each_language(&setting, manifest, &file.beside()).map_err(|cause| {
            let mut findings = Findings::new(manifest, Mode::Lenient);
            findings.report(Severity::Error, "missing-translation", node, || format!("this cannot be judged: {cause}"));
            findings.finish()
        })?;
        let alone = |value| json!({ "manifest_version": 3, "name": "-", "version": "0", SETTINGS: { name: value } });
        manifests.extend(values.into_iter().map(alone));
    }
    Ok(manifests)
}

/// Those that name a message, each without what is only for display.
fn translated_settings(manifest: &Document) -> Vec<(&'static str, Node<'_>, Value)> {
    let translated = |name| {
        let node = manifest.root().get(SETTINGS)?.get(name)?;
        let mut setting = node.to_value();
        if let Some(fields) = setting.as_object_mut() {
            fields.retain(|key, _| !FOR_DISPLAY.contains(&key.as_str()));
        }
        is_translated(&setting.to_string()).then_some((name, node, setting))
    };
    ["homepage", "startup_pages", "search_provider"].into_iter().filter_map(translated).collect()
}

fn in_each_language(setting: &Value, manifest: &Document, beside: &Beside<'_>) -> Result<Vec<Value>, String> {
    let languages = read_languages(&setting.to_string().to_ascii_lowercase(), beside)?;
    let default = manifest.root().get("default_locale").and_then(Node::as_str).unwrap_or_default();
    let (mut values, mut room) = (Vec::new(), MOST_BYTES);
    for language in languages.keys() {
        // A browser tries `pt_BR`, then `pt`, and then the default.
        let wider = language.rmatch_indices(['_', '-']).map(|(end, _)| &language[..end]);
        let tried = [language.as_str()].into_iter().chain(wider).chain([default]);
        let sources: Vec<&Messages> = tried.filter_map(|name| languages.get(name)).collect();
        let mut value = setting.clone();
        translate(&mut value, &sources, &mut room).map_err(|cause| format!("in {}, {cause}", quoted(language)))?;
        if !values.contains(&value) {
            values.push(value);
        }
    }
    if values.is_empty() {
        return Err("it names a message, and there is no `_locales/*/messages.json` beside the manifest".to_owned());
    }
    Ok(values)
}

/// Of each language, only the messages that a setting's text names.
fn read_languages(setting: &str, beside: &Beside<'_>) -> Result<BTreeMap<String, Messages>, String> {
    let wanted: HashSet<&str> =
        setting.split("__msg_").skip(1).filter_map(|rest| Some(rest.split_once("__")?.0)).collect();
    let folder = Path::new("_locales");
    let (mut languages, mut room) = (BTreeMap::new(), MOST_BYTES);
    let names = beside.names_in(folder).map_err(|error| format!("`_locales`: {error}"))?;
    if names.len() > MOST_LANGUAGES {
        return Err(format!("`_locales` is over the limit of {MOST_LANGUAGES} languages"));
    }
    for language in names {
        let path = folder.join(&language).join("messages.json");
        let in_file = |cause: String| format!("{}: {cause}", quoted(&path.to_string_lossy()));
        let bytes = match beside.read(&path) {
            Err(ReadError::Absent) => continue,
            other => other.map_err(|error| in_file(error.to_string()))?,
        };
        let document = Document::read(bytes, Syntax::JsonWithComments).map_err(|report| in_file(report.to_string()))?;
        let messages = messages_in(document.root(), &wanted, &mut room).map_err(in_file)?;
        languages.insert(language.to_string_lossy().into_owned(), messages);
    }
    Ok(languages)
}

fn messages_in(file: Node<'_>, wanted: &HashSet<&str>, room: &mut usize) -> Result<Messages, String> {
    let mut messages = Messages::new();
    for (name, entry) in by_folded_name(file, |name| wanted.contains(name))? {
        let fields = by_folded_name(entry, |_| true)?;
        let text = text_of(entry, "message").ok_or_else(|| format!("{} has no `message`", quoted(&name)))?;
        let placeholders = fields.get("placeholders").map(|&all| by_folded_name(all, |_| true)).transpose()?;
        let content = |placeholder: &str| text_of(*placeholders.as_ref()?.get(placeholder)?, "content");
        messages.insert(name, replace(text, ("$", "$"), room, |placeholder| Ok(content(placeholder)))?);
    }
    Ok(messages)
}

/// Browsers ignore the case of names, and disagree on which of two equal ones counts.
fn by_folded_name(object: Node<'_>, is_wanted: impl Fn(&str) -> bool) -> Result<HashMap<String, Node<'_>>, String> {
    let mut entries = HashMap::new();
    for (name, value) in object.entries() {
        let folded = name.to_ascii_lowercase();
        if is_wanted(&folded) && entries.insert(folded, value).is_some() {
            return Err(format!("{} is written twice", quoted(name)));
        }
    }
    Ok(entries)
}

/// `None` if the key is repeated.
fn text_of<'doc>(object: Node<'doc>, key: &str) -> Option<&'doc str> {
    let mut values = object.entries().filter(|(name, _)| *name == key);
    values.next().filter(|_| values.next().is_none())?.1.as_str()
}

fn translate(value: &mut Value, sources: &[&Messages], room: &mut usize) -> Result<(), String> {
    let message = |name: &str| match sources.iter().find_map(|messages| messages.get(name)) {
        Some(text) => Ok(Some(text.as_str())),
        // The browser fills these in itself, as `@@ui_locale`.
        None if name.starts_with("@@") => Ok(None),
        None => Err(format!("there is no message {}", quoted(name))),
    };
    match value {
        Value::String(text) => *text = replace(text, ("__MSG_", "__"), room, message)?,
        Value::Array(items) => items.iter_mut().try_for_each(|item| translate(item, sources, room))?,
        Value::Object(fields) => fields.values_mut().try_for_each(|field| translate(field, sources, room))?,
        _ => {}
    }
    Ok(())
}

/// Replaces each name between two marks by what it stands for, if anything.
fn replace<'a>(
    mut text: &str,
    (opening, closing): (&str, &str),
    room: &mut usize,
    meaning: impl Fn(&str) -> Result<Option<&'a str>, String>,
) -> Result<String, String> {
    let mut replaced = String::new();
    let mut push = |piece: &str| {
        *room = room.checked_sub(piece.len() + 1).ok_or("the translations are too long")?;
        replaced.push_str(piece);
        Ok::<(), String>(())
    };
    while let Some((before, rest)) = text.split_once(opening)
        && let Some((name, after)) = rest.split_once(closing)
    {
        push(before)?;
        let (piece, unread) = meaning(&name.to_ascii_lowercase())?.map_or((opening, rest), |piece| (piece, after));
        push(piece)?;
        text = unread;
    }
    push(text)?;
    Ok(replaced)
}
