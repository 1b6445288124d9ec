//! A random format, as a plain description. The schema, the manifests and the host are each made from it.

use fastrand::Rng;

use super::kinds::{self, Kind};

#[derive(Debug)]
pub struct Model {
    pub families: Vec<Family>,
    /// The fields of the manifest itself.
    pub top: Vec<Field>,
    /// The fields of each entry of its list `sections`.
    pub section: Vec<Field>,
}

#[derive(Debug)]
pub struct Family {
    /// The kind of a first hole, if its keys have two.
    pub first: Option<Kind>,
    pub last: Kind,
    /// Its powers also watch the field `env` around them.
    pub is_pinned: bool,
    /// A later family, in which each of its powers implies the same value.
    pub implies: Option<usize>,
    /// Whether every manifest has the first value of its kind.
    pub has_always: bool,
    /// Whether one scope is written as `scope`, and not as `scopes`.
    pub is_written_short: bool,
}

#[derive(Debug)]
pub struct Field {
    pub name: String,
    pub family: usize,
    pub role: Role,
    pub container: Container,
    pub carrier: Carrier,
    pub placing: Placing,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Grant {
        is_optional: bool,
        is_quiet: bool,
    },
    Deny {
        compared_by: ComparedBy,
        reach: &'static str,
    },
    /// A power with a fixed key, which implies a key of the family for each of its `targets`, after this text.
    Job {
        lead: &'static str,
    },
    /// A first-match list of the family's kind, whose entries may ask to `confirm`.
    Routes,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ComparedBy {
    Key,
    Scope,
    Meeting,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Container {
    Single,
    SingleWithDefault,
    /// The same, with the default inside an `anyOf` beside `null`.
    NullableWithDefault,
    List,
    Map,
}

/// How one entry gives the values of its holes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Carrier {
    Plain,
    /// The fields `a` and `b`, beside `on`, `command`, `note` and a deny list `not`.
    Object,
    /// A map entry's name and its value.
    Keyed,
    /// `a=b`.
    Grouped,
    /// Each item of a list beside the field, with the entry's value.
    Paired,
}

/// Where the keyword stands in the schema.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Placing {
    OnTheValue,
    UnderAllOf,
    UnderThen,
}

pub fn pick<T: Clone>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())].clone()
}

pub fn one_in(rng: &mut Rng, chances: u8) -> bool {
    rng.u8(..chances) == 0
}

impl Model {
    pub fn random(rng: &mut Rng) -> Self {
        let mut families: Vec<Family> = (0..rng.usize(1..=3)).map(|_| Family::random(rng)).collect();
        for later in 1..families.len() {
            if families[later - 1].is_one_text() && rng.bool() {
                let last = pick(rng, &[families[later - 1].last, Kind::Exact]);
                (families[later].first, families[later].last) = (None, last);
                families[later - 1].implies = Some(later);
            }
        }
        let mut model = Self { families, top: Vec::new(), section: Vec::new() };
        for family in 0..model.families.len() {
            model.add(rng, family, Role::Grant { is_optional: false, is_quiet: false });
            for _ in 0..rng.usize(..4) {
                let role = model.families[family].random_role(rng);
                model.add(rng, family, role);
            }
        }
        model
    }

    fn add(&mut self, rng: &mut Rng, position: usize, role: Role) {
        use Carrier::{Grouped, Keyed, Object, Paired, Plain};
        let family = &self.families[position];
        let carrier = match family.first {
            None => pick(rng, &[Plain, Plain, Object]),
            Some(_) if family.last.is_text() => pick(rng, &[Object, Keyed, Grouped, Paired]),
            Some(_) => pick(rng, &[Object, Keyed, Paired]),
        };
        let container = match pick(rng, &[Container::Single, Container::List, Container::List, Container::Map]) {
            _ if role == Role::Routes => Container::List,
            _ if matches!(role, Role::Job { .. }) => Container::Single,
            _ if carrier == Keyed => Container::Map,
            Container::Single if carrier == Plain && family.last.is_text() && one_in(rng, 4) => {
                Container::NullableWithDefault
            }
            Container::Single if carrier == Plain && rng.bool() => Container::SingleWithDefault,
            container => container,
        };
        let placing = pick(rng, &[Placing::OnTheValue, Placing::OnTheValue, Placing::UnderAllOf, Placing::UnderThen]);
        // A scope's `absent` is refused in a branch.
        let placing =
            if family.last == Kind::Mode && placing == Placing::UnderThen { Placing::OnTheValue } else { placing };
        let name = format!("field{}", self.top.len() + self.section.len());
        let fields = if role == Role::Routes || rng.bool() { &mut self.top } else { &mut self.section };
        fields.push(Field { name, family: position, role, container, carrier, placing });
    }

    pub fn fields(&self) -> impl Iterator<Item = &Field> {
        self.top.iter().chain(&self.section)
    }

    /// Whether the declaration on a field has a scope on its first hole, and on its last.
    pub fn scoped_holes(&self, field: &Field) -> (bool, bool) {
        let family = &self.families[field.family];
        let is_compared = !matches!(field.role, Role::Deny { compared_by: ComparedBy::Key, .. });
        (is_compared && family.first.and_then(Kind::scope).is_some(), is_compared && family.last.scope().is_some())
    }
}

impl Family {
    fn random(rng: &mut Rng) -> Self {
        Self {
            first: one_in(rng, 3).then(|| pick(rng, &kinds::TEXTS)),
            last: pick(rng, &[&kinds::TEXTS[..], &kinds::OTHERS].concat()),
            is_pinned: one_in(rng, 5),
            implies: None,
            has_always: one_in(rng, 6),
            is_written_short: rng.bool(),
        }
    }

    pub fn is_one_text(&self) -> bool {
        self.first.is_none() && self.last.is_text()
    }

    fn random_role(&self, rng: &mut Rng) -> Role {
        match rng.u8(..8) {
            0 | 1 if self.is_one_text() => {
                Role::Job { lead: if self.last == Kind::Prefix && rng.bool() { "a/" } else { "" } }
            }
            2 if self.is_one_text() => Role::Routes,
            // Flags belong to a key, and two lists can share one.
            0..=4 if self.last.is_list() => Role::Grant { is_optional: false, is_quiet: false },
            0..=4 => Role::Grant { is_optional: one_in(rng, 4), is_quiet: one_in(rng, 4) },
            _ => {
                let compared_by = pick(rng, &[ComparedBy::Key, ComparedBy::Scope, ComparedBy::Meeting]);
                let reach = pick(rng, &["nearest", "nearest", "file", "always"]);
                let reach = if compared_by == ComparedBy::Meeting && reach == "always" { "file" } else { reach };
                Role::Deny { compared_by, reach }
            }
        }
    }
}
