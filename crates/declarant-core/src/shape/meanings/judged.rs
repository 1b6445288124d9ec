//! `x-power` and `x-restricts`, the two meanings that an update is judged by.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::reach::{built_in, rank_final_choice, read_meets, read_scopes, scope_text};
use super::settings::Settings;
use super::{
    ANY_SUBJECT, Context, FormHole, Level, Pairing, Reach, RestrictionForm, each, flag, owned_text, template, text,
};
use crate::document::Node;
use crate::shape::ShapeError;
use crate::shape::condition::Condition;
use crate::shape::scope::ScopeDeclaration;
use crate::shape::template::{Path, Template};
use crate::shape::written::Written;
use crate::text::quoted;

const SHARED_SETTINGS: [&str; 9] = ["key", "sentence", "context", "family", "when", "each", "scope", "scopes", "only"];

/// One `x-power`.
#[derive(Debug, Serialize, Deserialize)]
pub struct PowerDeclaration {
    /// The keyword's value, as it is published.
    pub written: Written,
    /// What identifies the power.
    pub key: Template,
    /// What the owner reads.
    pub sentence: Template,
    /// Where its field names are looked up.
    pub context: Context,
    /// The name it shares with others, or else its key template.
    pub family: Arc<str>,
    /// Whether `family` is written, which says that its keys are meant to meet those of others.
    pub(crate) names_its_family: bool,
    /// How one power of the family contains another: one text for all of `scopes`.
    pub scope: Option<Arc<str>>,
    /// Each hole that has a scope, in the order of the key.
    pub scopes: Vec<(String, ScopeDeclaration)>,
    /// Whether its key ends in a choice of two levels, as `{locked?ro:rw}` does, which its scope then ranks.
    pub(crate) is_ranked_by_choice: bool,
    /// The lists for whose every pairing there is a power.
    pub each: Vec<Pairing>,
    /// Whether a change asks again.
    pub pinned: bool,
    /// Whether it is granted only by name.
    pub optional: bool,
    /// Whether gaining it asks. If not, it is only listed.
    pub asks: bool,
    /// How grave it is.
    pub level: Level,
    /// The keys that come with it.
    pub implies: Vec<Template>,
    /// The keys of this declaration that every manifest has without asking.
    pub always: Vec<String>,
    /// Fields outside its node that are part of its details.
    pub watch: Vec<Path>,
    /// When it is held, if not by its presence.
    pub when: Option<Condition>,
    /// The fields of its object that are its own, if not all are, as with a flattened struct.
    pub only: Option<Vec<String>>,
}

/// One `x-restricts`.
#[derive(Debug, Serialize, Deserialize)]
pub struct RestrictionDeclaration {
    /// The keyword's value, as it is published.
    pub written: Written,
    /// What identifies the restriction.
    pub key: Template,
    /// What the owner reads.
    pub sentence: Template,
    /// Where its field names are looked up.
    pub context: Context,
    /// The family whose powers it narrows. It may be empty if the reach is [`Reach::Always`].
    pub family: Arc<str>,
    /// How one such restriction contains another: one text for all of `scopes`.
    pub scope: Option<Arc<str>>,
    /// Each hole that has a scope, in the order of the key.
    pub scopes: Vec<(String, ScopeDeclaration)>,
    /// The lists for whose every pairing there is a restriction.
    pub each: Vec<Pairing>,
    /// Which powers it narrows.
    pub reach: Reach,
    /// A power's hole and one of its own, which must agree for it to narrow that power.
    pub meets: Vec<(String, String)>,
    /// When it is held, if not by its presence.
    pub when: Option<Condition>,
    /// The fields of its object that are its own, if not all are, as with a flattened struct.
    pub only: Option<Vec<String>>,
    /// `None` if it is compared by key and details alone.
    pub(crate) form: Option<Arc<RestrictionForm>>,
}

/// What decides whether a power or a restriction is held, and how many times.
#[derive(Clone, Copy, Default)]
pub(crate) struct Holding<'a> {
    pub(crate) when: Option<&'a Condition>,
    pub(crate) context: Context,
    pub(crate) each: &'a [Pairing],
    pub(crate) only: Option<&'a [String]>,
    pub(crate) scopes: &'a [(String, ScopeDeclaration)],
    pub(crate) is_ranked_by_choice: bool,
}

impl<'a> Holding<'a> {
    /// What a missing value stands for in a hole, if its scope says.
    pub(crate) fn when_absent(&self, hole: &str) -> Option<&'a Value> {
        self.scopes.iter().find(|(name, _)| name == hole)?.1.absent()
    }

    /// Whether a scope says what the value that it sits on stands for when that is missing.
    pub(crate) fn reads_absent_value(&self) -> bool {
        self.when_absent("$value").is_some()
    }
}

impl PowerDeclaration {
    pub(super) fn read(power: Node<'_>) -> Result<Self, ShapeError> {
        let own_settings = ["pinned", "optional", "asks", "level", "implies", "always", "watch"];
        let settings = Settings::new(power, &[&SHARED_SETTINGS[..], &own_settings].concat())?;
        let key = template(settings.required("key")?, Template::parse_key)?;
        let always = settings.list("always", |granted| {
            let granted_key = owned_text(granted)?;
            match key.capture(&granted_key) {
                Some(_) => Ok(granted_key),
                None => Err(ShapeError::at(granted, format!("this is not a key of {}", quoted(key.source())))),
            }
        })?;
        let mut scopes = read_scopes(&settings, &key)?;
        let is_ranked_by_choice = rank_final_choice(&key, &mut scopes);
        Ok(Self {
            is_ranked_by_choice,
            written: Written::of(power),
            sentence: template(settings.required("sentence")?, Template::parse)?,
            context: settings.context()?,
            family: settings.optional("family", text)?.unwrap_or(key.source()).into(),
            names_its_family: power.get("family").is_some(),
            scope: scope_text(&scopes),
            scopes,
            each: settings.optional("each", Pairing::read_all)?.unwrap_or_default(),
            pinned: settings.optional("pinned", flag)?.unwrap_or(false),
            optional: settings.optional("optional", flag)?.unwrap_or(false),
            asks: settings.optional("asks", flag)?.unwrap_or(true),
            level: settings.optional("level", Level::read)?.unwrap_or_default(),
            implies: settings.list("implies", |implied| template(implied, Template::parse_key))?,
            watch: settings.list("watch", |path| template(path, Path::parse))?,
            when: settings.optional("when", |when| template(when, Condition::parse))?,
            only: settings.optional("only", |fields| each(fields, owned_text))?,
            always,
            key,
        })
    }

    /// Whether it is a number that an update may lower. A condition would say what it means to have none.
    pub(crate) fn is_cap(&self) -> bool {
        let is_ranked_number = matches!(&self.scopes[..], [(hole, scope)] if hole == "$value" && scope.ranks_numbers());
        is_ranked_number && self.asks && !self.optional && self.when.is_none() && self.each.is_empty()
    }

    /// The fields that decide whether it is held.
    pub fn condition_paths(&self) -> impl Iterator<Item = &Path> {
        self.when.iter().flat_map(Condition::tests).map(|test| &test.path)
    }

    #[inline]
    pub(crate) fn holding(&self) -> Holding<'_> {
        Holding {
            when: self.when.as_ref(),
            context: self.context,
            each: &self.each,
            only: self.only.as_deref(),
            scopes: &self.scopes,
            is_ranked_by_choice: self.is_ranked_by_choice,
        }
    }
}

impl RestrictionDeclaration {
    pub(super) fn read(restriction: Node<'_>) -> Result<Self, ShapeError> {
        let settings = Settings::new(restriction, &[&SHARED_SETTINGS[..], &["reach", "meets"]].concat())?;
        let key = template(settings.required("key")?, Template::parse_key)?;
        let reach = settings.optional("reach", Reach::read)?.unwrap_or_default();
        let family = match reach {
            Reach::Always => settings.optional("family", text)?.unwrap_or_default(),
            Reach::Nearest | Reach::File => text(settings.required("family")?)?,
        };
        let scopes = read_scopes(&settings, &key)?;
        let meets = settings.optional("meets", |meets| read_meets(meets, &key))?.unwrap_or_default();
        let has_one_scope = settings.optional("scope", built_in)?.is_some();
        if key.has_choices() && (has_one_scope || !meets.is_empty()) {
            return Err(ShapeError::at(
                restriction,
                "a restriction with a scope or `meets` needs a key with no choices",
            ));
        }
        if reach == Reach::Always && !meets.is_empty() {
            return Err(ShapeError::at(restriction, "a restriction that always counts meets no power; remove `meets`"));
        }
        let mut declaration = Self {
            written: Written::of(restriction),
            sentence: template(settings.required("sentence")?, Template::parse)?,
            context: settings.context()?,
            family: family.into(),
            scope: scope_text(&scopes),
            each: settings.optional("each", Pairing::read_all)?.unwrap_or_default(),
            when: settings.optional("when", |when| template(when, Condition::parse))?,
            only: settings.optional("only", |fields| each(fields, owned_text))?,
            form: None,
            key,
            scopes,
            reach,
            meets,
        };
        if declaration.scope.is_some() || !declaration.meets.is_empty() {
            let meets_subject = has_one_scope && declaration.meets.is_empty() && reach != Reach::Always;
            declaration.form = Some(Arc::new(declaration.make_form(meets_subject)));
        }
        Ok(declaration)
    }

    pub(crate) fn holding(&self) -> Holding<'_> {
        Holding {
            when: self.when.as_ref(),
            context: self.context,
            each: &self.each,
            only: self.only.as_deref(),
            scopes: &self.scopes,
            is_ranked_by_choice: false,
        }
    }

    fn make_form(&self, meets_subject: bool) -> RestrictionForm {
        let holes = self.key.hole_names().into_iter().map(|name| {
            let scope = self.scopes.iter().find(|(hole, _)| hole == name).map(|(_, scope)| Arc::clone(scope.text()));
            let meets = if meets_subject && scope.is_some() {
                vec![ANY_SUBJECT.to_owned()]
            } else {
                self.meets.iter().filter(|(_, own)| own == name).map(|(theirs, _)| theirs.clone()).collect()
            };
            FormHole { scope, meets }
        });
        RestrictionForm { family: Arc::clone(&self.family), key: self.key.form(), holes: holes.collect() }
    }
}
