//! An update as the entries of a report, whatever the report's form.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use declarant::changes::{
    Added, Changed, FieldChange, FileChange, FileChangeKind, Lifted, NewEffect, Unwatched, old_and_new,
};
use declarant::meanings::{Ignored, Level};
use declarant::text::{shortened, visible};
use declarant::{Policy, Power};
use serde_json::{Map, Value};

use super::count;
use super::details::{details, line};
use crate::Update;

/// How many implied keys are named under one power.
const MOST_IMPLIED: usize = 20;

/// How many unwatched changes are shown to people.
const MOST_UNWATCHED: usize = 10;
/// In characters. Such a value holds nothing back, so it need not be read whole.
const LONGEST_UNWATCHED: usize = 600;

const NEWLY_ALLOWED: &str = "newly allowed:";

/// The parts of a report, in their order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Section {
    Denied,
    Asks,
    DoesNotAsk,
    Unwatched,
    Ignored,
    Removed,
}

/// One entry, with what goes under it.
pub(crate) struct Item<'a> {
    pub section: Section,
    /// What happened to it.
    pub word: &'static str,
    pub key: Cow<'a, str>,
    pub sentence: Cow<'a, str>,
    /// Where the new version asks for it.
    pub pointer: &'a str,
    pub level: Level,
    /// The key template of its power, if it is one.
    declaration: Option<&'a str>,
    pub lines: Vec<Line>,
}

/// A line under an entry. Its strings are the manifest's text, and are safe for a terminal.
pub(crate) enum Line {
    /// Our words, and the texts that follow them.
    Remark(&'static str, Vec<String>),
    Detail {
        name: String,
        value: String,
        is_cut: bool,
    },
    Change {
        name: String,
        old: String,
        new: String,
    },
    /// How many more of something there are.
    More(usize, &'static str),
}

impl Section {
    pub fn heading(self) -> &'static str {
        match self {
            Self::Denied => "Denied by the policy",
            Self::Asks => "Needs approval",
            Self::DoesNotAsk => "To review, though it does not ask",
            Self::Unwatched => "Changed, and watched by no power",
            Self::Ignored => "Ignored, though a newer host may read it",
            Self::Removed => "No longer asked for",
        }
    }

    pub fn holds_back(self) -> bool {
        matches!(self, Self::Denied | Self::Asks)
    }

    /// Those of its entries that a report for people lists.
    pub fn first_few<'i, 'a>(self, items: &'i [Item<'a>]) -> &'i [Item<'a>] {
        if self == Self::Unwatched { &items[..items.len().min(MOST_UNWATCHED)] } else { items }
    }

    fn asking_if(asks: bool) -> Self {
        if asks { Self::Asks } else { Self::DoesNotAsk }
    }
}

impl Line {
    /// The line without markup.
    pub fn to_text(&self) -> String {
        match self {
            Self::Remark(words, texts) => format!("{words} {}", texts.join(", ")).trim_end().to_owned(),
            Self::Detail { name, value, is_cut: false } => format!("{name}: {value}"),
            Self::Detail { name, value, is_cut: true } => format!("{name}: {value} (cut short)"),
            Self::Change { name, old, new } => format!("{name}: {old} → {new}"),
            Self::More(number, noun) => format!("and {}", count(*number, &format!("more {noun}"))),
        }
    }
}

impl<'a> Item<'a> {
    /// The whole entry on one line.
    pub fn to_line(&self) -> String {
        let lines: String = self.lines.iter().map(|line| format!("; {}", line.to_text())).collect();
        format!("{} `{}`: {}{lines}", self.word, visible(&self.key), self.sentence)
    }

    /// Whether the key of the next one says all that sets it apart.
    pub fn is_like(&self, next: &Self) -> bool {
        let is_plain = |item: &Self| item.lines.iter().all(|line| matches!(line, Line::Remark(NEWLY_ALLOWED, _)));
        let kind = |item: &Self| (item.declaration, item.word, item.level);
        self.declaration.is_some() && kind(self) == kind(next) && is_plain(self) && is_plain(next)
    }

    fn of_power(section: Section, word: &'static str, power: &'a Power) -> Self {
        Self {
            section,
            word,
            key: power.key().into(),
            sentence: power.sentence().into(),
            pointer: power.pointer(),
            level: power.level(),
            declaration: Some(power.declaration()),
            lines: Vec::new(),
        }
    }

    fn new(
        section: Section,
        word: &'static str,
        key: impl Into<Cow<'a, str>>,
        sentence: impl Into<Cow<'a, str>>,
    ) -> Self {
        Self {
            section,
            word,
            key: key.into(),
            sentence: sentence.into(),
            pointer: "",
            level: Level::Normal,
            declaration: None,
            lines: Vec::new(),
        }
    }
}

/// Every entry, by section and then gravest first.
pub(crate) fn items(update: &Update) -> Vec<Item<'_>> {
    let diff = &update.diff;
    let mut items: Vec<Item<'_>> =
        diff.added.iter().map(|added| added_item(added, added.needs_approval_under(update.fail_on))).collect();
    items.extend(diff.changed.iter().map(|changed| changed_item(changed, changed.needs_approval(update.fail_on))));
    mark_denied(&mut items, &update.denied);
    for item in items.iter_mut().filter(|item| item.section == Section::Denied) {
        if let Some(pattern) = update.denied_by.get(&*item.key) {
            item.lines.insert(0, remark("denied by", [pattern]));
        }
    }
    if !diff.lifted.is_empty() {
        let powers = diff.new_powers().map(|power| (power.key(), power)).collect();
        items.extend(diff.lifted.iter().map(|lifted| lifted_item(lifted, &powers)));
    }
    items.extend(diff.files.iter().map(|file| file_item(file, update)));
    let of_changes = Section::asking_if(update.fail_on >= Policy::Changed);
    items.extend(diff.effects.iter().map(|effect| effect_item(effect, of_changes)));
    items.extend(diff.identity_change.iter().map(|(old, new)| identity_item(old, new, of_changes)));
    items.extend(diff.unwatched.iter().map(unwatched_item));
    items.extend(diff.ignored.iter().map(ignored_item));
    // A cap or an exclusion that is lifted is listed as that, and is nothing that the manifest gives up.
    let lifted: HashSet<&str> = diff.lifted.iter().map(|lifted| lifted.restriction.key()).collect();
    let given_up = diff.removed.iter().filter(|power| !lifted.contains(power.key()));
    items.extend(given_up.map(|power| Item::of_power(Section::Removed, "removed", power)));
    items.sort_by_key(|item| (item.section, Reverse(item.level)));
    items
}

/// The entries of each section that has any.
pub(crate) fn sections<'a>(items: &'a [Item<'a>]) -> impl Iterator<Item = (Section, &'a [Item<'a>])> {
    items.chunk_by(|one, next| one.section == next.section).map(|items| (items[0].section, items))
}

/// The closing count.
pub(crate) fn tally(update: &Update) -> String {
    let diff = &update.diff;
    let (added, changed, removed) = (diff.added.len(), diff.changed.len(), diff.removed.len());
    let mut tally = format!("{added} added, {changed} changed, {removed} removed, {} unchanged", diff.unchanged.len());
    for (number, noun, fate) in [
        (diff.lifted.len(), "restriction", "lifted"),
        (diff.files.len(), "file", "not approved"),
        (diff.effects.len(), "effect", "gained"),
        (diff.unwatched.len(), "change", "not watched"),
        (update.denied.len(), "power", "denied"),
    ] {
        if number > 0 {
            tally += &format!("; {} {fate}", count(number, noun));
        }
    }
    if diff.identity_change.is_some() {
        tally += "; another identity";
    }
    tally + &super::skipped(&update.skipped_rules)
}

/// The keys that come with a power.
pub(crate) fn implied(power: &Power) -> Vec<Line> {
    let keys = power.implies();
    let mut lines = Vec::new();
    if !keys.is_empty() {
        lines.push(remark("comes with", keys.iter().take(MOST_IMPLIED)));
    }
    if keys.len() > MOST_IMPLIED {
        lines.push(Line::More(keys.len() - MOST_IMPLIED, "implied power"));
    }
    lines
}

fn added_item(added: &Added, asks: bool) -> Item<'_> {
    let power = &*added.power;
    let mut item = Item::of_power(Section::asking_if(asks), "added", power);
    if power.is_optional() {
        item.lines.push(Line::Remark("optional: granted only by name", Vec::new()));
    }
    if let Some(key) = &added.covered_by {
        item.lines.push(remark("covered by", [key]));
    }
    // A request that the key spells out would only say it again.
    if let Some(request) = added.witness.as_ref().map(request).filter(|request| !power.key().ends_with(request)) {
        item.lines.push(remark(NEWLY_ALLOWED, [&request]));
    }
    item.lines.extend(implied(power));
    if !power.effects().is_empty() {
        item.lines.push(remark("effects:", power.effects()));
    }
    item.lines.extend(details(power));
    item
}

fn changed_item(changed: &Changed, asks: bool) -> Item<'_> {
    let change = |field: &FieldChange| {
        let [old, new] = old_and_new(field.old.as_ref(), field.new.as_ref());
        Line::Change { name: visible(&field.name).into_owned(), old, new }
    };
    let mut item = Item::of_power(Section::asking_if(asks), "changed", &changed.power);
    item.pointer = changed.fields.first().map_or(item.pointer, |field| &field.pointer);
    item.lines = changed.fields.iter().map(change).collect();
    if changed.is_narrowing {
        item.lines.push(Line::Remark("within what was approved", Vec::new()));
    }
    item
}

/// A denied power is listed once, whether it changed or not.
fn mark_denied<'a>(items: &mut Vec<Item<'a>>, denied: &'a [Power]) {
    let mut unlisted: HashSet<&str> = denied.iter().map(Power::key).collect();
    for item in items.iter_mut() {
        if unlisted.remove(&*item.key) {
            item.section = Section::Denied;
        }
    }
    for power in denied.iter().filter(|power| unlisted.contains(power.key())) {
        items.push(Item { lines: implied(power), ..Item::of_power(Section::Denied, "kept", power) });
    }
}

fn lifted_item<'a>(lifted: &'a Lifted, powers: &HashMap<&str, &'a Power>) -> Item<'a> {
    let Lifted { restriction, power: key, .. } = lifted;
    let mut item =
        Item::new(Section::asking_if(lifted.needs_approval()), "lifted", restriction.key(), restriction.sentence());
    if let Some(power) = powers.get(key.as_str()) {
        (item.pointer, item.level) = (power.pointer(), power.level());
        item.lines.push(remark("this no longer restricts", [key]));
    }
    item
}

fn file_item<'a>(file: &'a FileChange, update: &'a Update) -> Item<'a> {
    let sentence = match file.kind {
        FileChangeKind::Added => "this file was not approved",
        FileChangeKind::Changed => "this file has other contents than were approved",
        FileChangeKind::Missing => "this file was approved, and is gone or no longer named",
        _ => "this file was approved, and was not read",
    };
    let pointer = update.pointer_to_file(&file.path);
    Item { pointer, ..Item::new(Section::Asks, file.kind.name(), &file.path, sentence) }
}

fn effect_item(effect: &NewEffect, section: Section) -> Item<'_> {
    let place = match (&effect.power, &effect.value) {
        (Some(key), _) => remark("comes with", [key]),
        (None, value) => line(effect.pointer.trim_start_matches('/'), value.as_ref().unwrap_or(&Value::Null)),
    };
    let item = Item::new(section, "effect", &effect.name, "this effect on the host was not approved");
    Item { pointer: &effect.pointer, lines: vec![place], ..item }
}

fn identity_item<'a>(old: &'a String, new: &'a str, section: Section) -> Item<'a> {
    let item = Item::new(section, "renamed", new, "this is another identity, and approvals do not carry over");
    Item { level: Level::High, lines: vec![remark("it was", [old])], ..item }
}

fn unwatched_item(change: &Unwatched) -> Item<'_> {
    let [old, new] = old_and_new(change.old.as_ref(), change.new.as_ref())
        .map(|text| shortened(&text, LONGEST_UNWATCHED).into_owned());
    let place = format!("{} {}", change.document, change.pointer);
    Item {
        pointer: &change.pointer,
        ..Item::new(Section::Unwatched, "changed", place.trim_start().to_owned(), format!("{old} → {new}"))
    }
}

fn ignored_item(ignored: &Ignored) -> Item<'_> {
    let Ignored { pointer, text, .. } = ignored;
    Item { pointer, ..Item::new(Section::Ignored, "unknown", pointer, text) }
}

fn remark<'a>(words: &'static str, texts: impl IntoIterator<Item = &'a String>) -> Line {
    Line::Remark(words, texts.into_iter().map(|text| visible(text).into_owned()).collect())
}

fn request(witness: &Value) -> String {
    let [method, path] = ["method", "path"].map(|part| witness[part].as_str());
    match (witness.as_object().map(Map::len), method, path) {
        (Some(2), Some(method), Some(path)) => format!("{method} {path}"),
        (Some(1), ..) => {
            let only = witness.as_object().and_then(|parts| parts.values().next()).unwrap_or(witness);
            only.as_str().map_or_else(|| only.to_string(), str::to_owned)
        }
        _ => witness.to_string(),
    }
}
