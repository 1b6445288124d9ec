//! Why an update asks, as one list for a dialog.

use std::cmp::Reverse;

use foldhash::{HashMap, HashMapExt};
use serde_json::{Value, json};

use super::{Changed, Diff, FieldChange, FileChange, FileChangeKind, NewEffect, Policy, old_and_new};
use crate::powers::{DetailKind, Power};
use crate::shape::meanings::Level;
use crate::sort::Order;
use crate::text::{quoted, visible, visible_json};

/// One thing that the owner is asked about.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reason {
    /// What happened.
    pub kind: ReasonKind,
    /// The key of the power or the restriction, the file's path, the effect's name or the new identity. It may hold any
    /// text: print it through [`visible`].
    pub key: String,
    /// Whole sentences about the extension, which are safe to print.
    pub sentence: String,
    /// How grave it is.
    pub level: Level,
}

/// What a [`Reason`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReasonKind {
    /// A new power.
    Added,
    /// An approved power with other details.
    Changed,
    /// A lost restriction.
    Lifted,
    /// A pinned file.
    File,
    /// A new effect.
    Effect,
    /// Another identity.
    Identity,
}

impl ReasonKind {
    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Added => "added",
            Self::Changed => "changed",
            Self::Lifted => "lifted",
            Self::File => "file",
            Self::Effect => "effect",
            Self::Identity => "identity",
        }
    }
}

impl Reason {
    fn new(kind: ReasonKind, key: &str, level: Level, sentence: &str) -> Self {
        Self { kind, key: key.to_owned(), sentence: visible(sentence).into_owned(), level }
    }

    /// As one of the `reasons` in the command's JSON.
    pub fn to_json(&self) -> Value {
        json!({ "kind": self.kind.name(), "key": self.key, "sentence": self.sentence, "level": self.level.name() })
    }
}

impl Diff {
    /// Why the owner must be asked, gravest first. It is empty exactly when no approval is needed.
    pub fn reasons(&self, policy: Policy) -> Vec<Reason> {
        let watches_changes = policy >= Policy::Changed;
        let mut reasons = Vec::new();
        if let Some((old, new)) = self.identity_change.as_ref().filter(|_| watches_changes) {
            let sentence = format!("It is another extension: {old} was approved, and this is {new}.");
            reasons.push(Reason::new(ReasonKind::Identity, new, Level::High, &sentence));
        }
        for added in self.added.iter().filter(|added| added.needs_approval_under(policy)) {
            let (power, opening) =
                (&added.power, if added.power.optional { "If you allow it later, it" } else { "It" });
            let sentence = whole(opening, power.sentence()) + &what_comes_with(power);
            reasons.push(Reason::new(ReasonKind::Added, power.key(), power.level, &sentence));
        }
        reasons.extend(self.changed.iter().filter(|changed| changed.needs_approval(policy)).map(of_change));

        let levels = if self.lifted.is_empty() && self.effects.is_empty() { HashMap::new() } else { self.levels() };
        let level_of = |key: &str| levels.get(key).copied().unwrap_or_default();
        for lifted in self.lifted.iter().filter(|lifted| lifted.needs_approval()) {
            let sentence = whole("A limit is lifted. Until now, it", lifted.restriction.sentence());
            reasons.push(Reason::new(ReasonKind::Lifted, lifted.restriction.key(), level_of(&lifted.power), &sentence));
        }
        reasons.extend(self.files.iter().map(of_file));
        for effect in self.effects.iter().filter(|_| watches_changes) {
            reasons.push(of_effect(effect, level_of(effect.power.as_deref().unwrap_or_default())));
        }
        reasons.order_by_key(|reason| Reverse(reason.level));
        reasons
    }

    fn levels(&self) -> HashMap<&str, Level> {
        self.new_powers().map(|power| (power.key(), power.level)).collect()
    }
}

/// An implied power is approved with this one, and never asked about by itself.
fn what_comes_with(power: &Power) -> String {
    const MOST_SHOWN: usize = 8;
    let declared = power.entries[0].read_as.as_ref().map(|(declared, _)| declared);
    let mut text = String::new();
    for key in power.implies.iter().take(MOST_SHOWN) {
        text += " ";
        text += &match declared.and_then(|declared| declared.sentence_of(key)) {
            Some(sentence) => whole("With that, it", &sentence),
            None => format!("With that comes {}.", quoted(key)),
        };
    }
    if power.implies.len() > MOST_SHOWN {
        text += &format!(" With that come {} more.", power.implies.len() - MOST_SHOWN);
    }
    text
}

fn of_change(changed: &Changed) -> Reason {
    let power = &changed.power;
    let mut sentence = whole("It", power.sentence());
    for field in &changed.fields {
        sentence += " ";
        sentence += &describe(field);
    }
    Reason::new(ReasonKind::Changed, power.key(), power.level, &sentence)
}

fn describe(field: &FieldChange) -> String {
    let [old, new] = old_and_new(field.old.as_ref(), field.new.as_ref());
    let name = field.name.trim_end_matches(" (as shown)").trim_start_matches('$');
    let subject = match name.strip_prefix('(').and_then(|name| name.strip_suffix(')')) {
        Some("optional") => return "That was optional, and is now required.".to_owned(),
        Some("asks") => return "That was granted without asking, and now needs approval.".to_owned(),
        Some("another entry with this key") if field.old.is_none() => {
            let holder = field.new.as_ref().and_then(|entry| entry.get(DetailKind::EntryAround.name_for("")));
            return match holder {
                Some(holder) => format!("It asks for that once more, in {}.", visible_json(&holder.to_string())),
                None => format!("It asks for that once more: {new}."),
            };
        }
        Some("another entry with this key") => return format!("It no longer asks for that in this form: {old}."),
        Some("implies") => "What comes with that".to_owned(),
        Some("long numbers") => "A number in it".to_owned(),
        Some("the entry that holds it") => "The entry that holds it".to_owned(),
        Some(_) => "What stands ahead of it".to_owned(),
        None if name.is_empty() || name.bytes().all(|byte| byte.is_ascii_digit()) => "Its value".to_owned(),
        None => format!("Its {}", name.trim_end_matches(" (as above)")),
    };
    match (&field.old, &field.new) {
        (None, None) => format!("{subject} changes, as for the others."),
        (None, Some(_)) => format!("{subject} was not set, and becomes {new}."),
        (Some(_), None) => format!("{subject} was {old}, and is no longer set."),
        (Some(_), Some(_)) => format!("{subject} was {old}, and becomes {new}."),
    }
}

fn of_file(FileChange { path, kind, .. }: &FileChange) -> Reason {
    let fate = match kind {
        FileChangeKind::Added => "is new, and was not approved",
        FileChangeKind::Changed => "has other contents than were approved",
        FileChangeKind::Missing => "was approved, and is gone or no longer named",
        _ => "was approved, and could not be compared",
    };
    Reason::new(ReasonKind::File, path, Level::Normal, &format!("The file {path} {fate}."))
}

fn of_effect(effect: &NewEffect, level: Level) -> Reason {
    let mut sentence = format!("It has an effect on the host that was not approved: {}.", effect.name);
    if let Some(value) = effect.value.as_ref().filter(|value| !value.is_null() && **value != true) {
        sentence += &format!(" That comes from {}.", visible_json(&value.to_string()));
    }
    Reason::new(ReasonKind::Effect, &effect.name, level, &sentence)
}

/// A declaration's sentence follows the extension's name, and has no full stop.
fn whole(opening: &str, sentence: &str) -> String {
    format!("{opening} {sentence}{}", if sentence.ends_with('.') { "" } else { "." })
}
