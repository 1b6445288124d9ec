//! A place's values, cut into forms that hold no choice: one type, one enum value or one member.

use std::collections::HashSet;
use std::sync::LazyLock;

use declarant::Shape;
use declarant::diagnostics::pointer_to;
use declarant::internal::{Applicator, Evaluated, Kind, Limit, Object, Overlap, Part, Size};
use serde_json::Value;

use super::at::{Address, At, code_rule};
use super::demands::{Demand, Proviso};
use super::rules;

/// Any value, spelt out so that it can be compared type by type.
static EVERY_TYPE: LazyLock<Shape> =
    LazyLock::new(|| fixed(r#"{ "type": ["string", "number", "boolean", "array", "object", "null"] }"#));
static ANY_KEY: LazyLock<Shape> = LazyLock::new(|| fixed(r#"{ "type": "string" }"#));

fn fixed(schema: &str) -> Shape {
    Shape::from_schema(schema).expect("a schema of nothing but `type` is a Shape")
}

/// The way from a list or an object to what it holds.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Step<'a> {
    Field(&'a str),
    /// The value under a key that is not a field: by the position of its pattern, or else among the rest.
    Entry(Option<usize>),
    /// Such a key itself.
    Key,
    Position(usize),
    /// An item past those that have a position of their own.
    Item,
}

/// Identifies a form: its part, its tags and its provisos.
pub(crate) type Identity<'a> = (Address, Vec<(&'a str, &'a str)>, Vec<(Address, Option<usize>)>);

#[derive(Clone)]
pub(crate) struct Form<'a> {
    pub(crate) at: At<'a>,
    /// The part that it is a form of.
    pub(crate) declared: At<'a>,
    /// For one value of an enum.
    pub(crate) value: Option<&'a Value>,
    /// The tags that select it, each with its value.
    pub(crate) tags: Vec<(&'a str, &'a str)>,
    /// The parts whose meanings apply: the declared one, then each member down to this.
    pub(crate) chain: Vec<&'a Part>,
    pub(crate) provisos: Vec<Proviso<'a>>,
}

impl Step<'_> {
    pub(crate) fn after(self, pointer: &str) -> String {
        match self {
            Self::Field(name) => pointer_to(pointer, name),
            Self::Position(position) => format!("{pointer}/{position}"),
            Self::Entry(_) | Self::Key | Self::Item => format!("{pointer}/*"),
        }
    }
}

impl<'a> At<'a> {
    /// Its forms, in the order that the checker tries them.
    pub(crate) fn forms(self) -> Vec<Form<'a>> {
        let whole = Form {
            at: self,
            declared: self,
            value: None,
            tags: Vec::new(),
            chain: vec![self.part()],
            provisos: Vec::new(),
        };
        let (mut pending, mut forms, mut seen) = (vec![whole], Vec::new(), HashSet::new());
        while let Some(mut form) = pending.pop() {
            if !seen.insert(form.identity()) {
                continue;
            }
            let (at, part) = (form.at, form.at.part());
            let is_exclusive = part.overlap == Overlap::Forbidden;
            if has_demands(part) && !is_exclusive {
                form.provisos.push(Proviso { at, only_member: None });
            }
            let member = |id| {
                let mut member = Form { at: self.to(id), ..form.clone() };
                member.chain.push(&self.shape[id]);
                member
            };
            match &part.kind {
                Kind::Enum(values) => {
                    for (value, id) in values {
                        let mut member = Form { value: Some(value), ..member(*id) };
                        // An older spelling has the meanings of the current one.
                        if let Some(alias) = &self.shape[*id].alias
                            && let Some((_, current)) = values.iter().find(|(other, _)| *other == *alias.of)
                        {
                            member.at = self.to(*current);
                            member.chain.push(&self.shape[*current]);
                        }
                        let proviso = Proviso { at: member.at, only_member: None };
                        member.provisos.extend(has_demands(member.at.part()).then_some(proviso));
                        forms.push(member);
                    }
                }
                Kind::Union(members) => {
                    for (position, &id) in members.iter().enumerate().rev() {
                        let mut member = member(id);
                        member.provisos.extend(is_exclusive.then_some(Proviso { at, only_member: Some(position) }));
                        pending.push(member);
                    }
                }
                Kind::Tagged(tagged) => {
                    for (name, id) in tagged.members.iter().rev() {
                        let mut member = member(*id);
                        member.tags.push((&tagged.tag, name));
                        pending.push(member);
                    }
                }
                _ => forms.push(form),
            }
        }
        forms
    }
}

impl<'a> Form<'a> {
    pub(crate) fn kind(&self) -> &'a Kind {
        &self.at.part().kind
    }

    pub(crate) fn object(&self) -> Option<&'a Object> {
        if let Kind::Object(object) = self.kind() { Some(object) } else { None }
    }

    pub(crate) fn is_untyped(&self) -> bool {
        self.value.is_none() && *self.kind() == Kind::Any
    }

    pub(crate) fn is_any(&self) -> bool {
        self.is_untyped() && self.provisos.is_empty()
    }

    /// Itself, or if it has no type, one form for each.
    pub(crate) fn by_type(self) -> Vec<Self> {
        if !self.is_untyped() {
            return vec![self];
        }
        At::root(&EVERY_TYPE).forms().into_iter().map(|typed| Self { at: typed.at, ..self.clone() }).collect()
    }

    pub(crate) fn identity(&self) -> Identity<'a> {
        let provisos = self.provisos.iter().map(|proviso| (proviso.at.address(), proviso.only_member));
        (self.at.address(), self.tags.clone(), provisos.collect())
    }

    pub(crate) fn demands(&self) -> Vec<Demand<'a>> {
        self.provisos.iter().copied().flat_map(Demand::all_of).collect()
    }

    pub(crate) fn required(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let fields = self.object().into_iter().flat_map(|object| &object.fields);
        fields.filter(|field| field.required).map(|field| field.name.as_str())
    }

    /// The field that a key stands for, which is another if the key is an alias.
    pub(crate) fn current_name<'n>(&self, key: &'n str) -> &'n str
    where
        'a: 'n,
    {
        let field = self.object().and_then(|object| object.field(key));
        field.and_then(|field| self.at.shape[field.part].alias.as_ref()).map_or(key, |alias| &alias.of)
    }

    /// The keys under which a field may be written.
    pub(crate) fn spellings(&self, field: &str) -> Vec<&'a str> {
        let keys = self.object().into_iter().flat_map(|object| &object.fields).map(|field| field.name.as_str());
        keys.filter(|key| self.current_name(key) == field).collect()
    }

    pub(crate) fn tag(&self, name: &str) -> Option<&'a str> {
        self.tags.iter().find(|(tag, _)| *tag == name).map(|(_, value)| *value)
    }

    pub(crate) fn limits(&self) -> impl Iterator<Item = &'a Limit> + use<'a> {
        self.at.part().constraints.iter().map(|constraint| &constraint.limit)
    }

    /// Rules that are code are taken to pass.
    pub(crate) fn admits(&self, value: &Value) -> bool {
        self.has_structure_of(value) && self.provisos.iter().all(|proviso| proviso.at.admits(value))
    }

    /// Like `admits`, but `false` only if the value is certainly refused.
    pub(crate) fn may_admit(&self, value: &Value) -> bool {
        let is_refused_by = |at: At<'a>| !at.admits(value) && !at.may_refuse_wrongly();
        let fits = match self.value {
            Some(only) => only == value,
            None => self.tags.iter().all(|(tag, name)| value[tag] == *name) && !is_refused_by(self.at),
        };
        fits && !self.provisos.iter().any(|proviso| is_refused_by(proviso.at))
    }

    /// A rule that is code, and that may refuse some of its values.
    pub(crate) fn code_rule(&self) -> Option<&'a str> {
        let parts = self.provisos.iter().map(|proviso| proviso.at).chain([self.at]);
        parts.flat_map(At::reachable).find_map(code_rule)
    }

    fn has_structure_of(&self, value: &Value) -> bool {
        match self.value {
            Some(only) => only == value,
            None => self.tags.iter().all(|(tag, name)| value[tag] == *name) && self.at.admits(value),
        }
    }

    /// The least and the greatest size that its limits and its fields allow.
    pub(crate) fn size(&self, of: Size) -> (usize, usize) {
        self.size_within(self.limits(), of)
    }

    /// The same under only some of its limits.
    pub(crate) fn size_within(&self, limits: impl Iterator<Item = &'a Limit>, of: Size) -> (usize, usize) {
        let by_structure = match self.kind() {
            Kind::Object(object) if object.free_parts().next().is_none() => {
                (self.required().count(), object.fields.len())
            }
            Kind::List(_) => {
                let mut positions = 0..=self.at.part().prefix.len();
                (0, positions.find(|&position| self.below(Step::Position(position)).is_none()).unwrap_or(usize::MAX))
            }
            _ => (self.required().count(), usize::MAX),
        };
        limits.fold(by_structure, |(least, most), limit| match *limit {
            Limit::AtLeast(size, bound) if size == of => (least.max(bound), most),
            Limit::AtMost(size, bound) if size == of => (least, most.min(bound)),
            _ => (least, most),
        })
    }

    /// The part one step down, if the step can be taken. A key that matches several patterns has the first.
    pub(crate) fn below(&self, step: Step<'_>) -> Option<At<'a>> {
        let part = match (self.kind(), step) {
            (Kind::List(items), Step::Item) => *items,
            (Kind::List(_), Step::Position(position)) => self.at.part().item(position)?,
            (Kind::Object(object), Step::Entry(Some(pattern))) => object.patterns.get(pattern)?.part,
            (Kind::Object(object), Step::Entry(None)) => object.rest.part()?,
            (Kind::Object(object), Step::Key) => {
                return Some(object.keys.map_or_else(|| At::root(&ANY_KEY), |keys| self.at.to(keys)));
            }
            (Kind::Object(object), Step::Field(name)) if self.allows_key(object, name) => {
                object.field(self.current_name(name)).map(|field| field.part).or_else(|| object.free_part(name))?
            }
            _ => return None,
        };
        Some(self.at.to(part)).filter(|below| !below.part().is_false())
    }

    fn allows_key(&self, object: &Object, name: &str) -> bool {
        let is_refused_by = |applicator: &Applicator| {
            matches!(applicator, Applicator::Unevaluated { evaluated, part, .. }
                if self.at.shape[*part].is_false() && !may_evaluate(evaluated, name))
        };
        object.keys.is_none_or(|keys| self.at.to(keys).admits(&name.into()))
            && !self.at.part().also.iter().any(is_refused_by)
    }

    pub(crate) fn forms_below(&self, step: Step<'_>) -> Vec<Self> {
        let mut forms = self.below(step).map(At::forms).unwrap_or_default();
        if let Step::Field(name) = step
            && let Some(selected) = self.tag(name)
        {
            forms.retain(|form| form.value.is_none_or(|value| value == selected));
        }
        forms
    }

    /// Whether both can be of one JSON type, with the same tags.
    pub(crate) fn is_comparable(&self, other: &Self) -> bool {
        match (self.value, other.value) {
            (Some(value), _) => other.may_admit(value),
            (_, Some(value)) => self.may_admit(value),
            _ => match (self.kind(), other.kind()) {
                (Kind::Any, _) | (_, Kind::Any) | (Kind::Integer | Kind::Number, Kind::Integer | Kind::Number) => true,
                (Kind::Object(_), Kind::Object(_)) => {
                    self.tags.iter().all(|(tag, ours)| other.tag(tag).is_none_or(|theirs| theirs == *ours))
                }
                (ours, theirs) => std::mem::discriminant(ours) == std::mem::discriminant(theirs),
            },
        }
    }
}

fn has_demands(part: &Part) -> bool {
    !part.also.is_empty() || rules::binding(part).next().is_some()
}

fn may_evaluate(evaluated: &Evaluated, key: &str) -> bool {
    evaluated.has_key(key) || evaluated.guarded.iter().any(|(_, inner)| may_evaluate(inner, key))
}
