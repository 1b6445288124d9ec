//! A place's values, cut into forms that hold no choice: one type, one enum value or one member.

use std::collections::HashSet;
use std::sync::LazyLock;

use declarant::internal::{Kind, Limit, Object, Part, PartId, Size};
use declarant::{Mode, Shape, pointer_to};
use serde_json::Value;

/// Any value, spelt out so that it can be compared type by type.
static EVERY_TYPE: LazyLock<Shape> =
    LazyLock::new(|| fixed(r#"{ "type": ["string", "number", "boolean", "array", "object", "null"] }"#));
static ANY_KEY: LazyLock<Shape> = LazyLock::new(|| fixed(r#"{ "type": "string" }"#));

fn fixed(schema: &str) -> Shape {
    Shape::from_schema(schema).expect("a schema of nothing but `type` is a Shape")
}

/// A part, with the Shape that it is of.
#[derive(Clone, Copy)]
pub(crate) struct At<'a> {
    pub(crate) shape: &'a Shape,
    pub(crate) id: PartId,
}

/// The way from a list or an object to what it holds.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Step<'a> {
    Field(&'a str),
    /// The value under a key that neither version names.
    Entry,
    /// Such a key itself.
    Key,
    Item,
}

/// What tells a form from every other: its Shape's address, its part and its tags.
pub(crate) type Identity<'a> = (*const Shape, PartId, Vec<(&'a str, &'a str)>);

#[derive(Clone)]
pub(crate) struct Form<'a> {
    pub(crate) at: At<'a>,
    /// For one value of an enum.
    pub(crate) value: Option<&'a Value>,
    /// The tags that select it, each with its value.
    pub(crate) tags: Vec<(&'a str, &'a str)>,
    /// The parts whose meanings apply: the declared one, then each member down to this.
    pub(crate) chain: Vec<&'a Part>,
}

impl<'a> At<'a> {
    pub(crate) fn root(shape: &'a Shape) -> Self {
        Self { shape, id: PartId::ROOT }
    }

    pub(crate) fn part(self) -> &'a Part {
        &self.shape[self.id]
    }

    pub(crate) fn admits(self, value: &Value) -> bool {
        self.shape.admits(self.id, value, Mode::Strict)
    }

    /// In the order that the checker tries them.
    pub(crate) fn forms(self) -> Vec<Form<'a>> {
        let mut pending = vec![Form { at: self, value: None, tags: Vec::new(), chain: vec![self.part()] }];
        let (mut forms, mut seen) = (Vec::new(), HashSet::new());
        while let Some(form) = pending.pop() {
            if !seen.insert(form.identity()) {
                continue;
            }
            let member = |id, value, tag: Option<(&'a str, &'a str)>| Form {
                at: At { id, ..self },
                value,
                tags: form.tags.iter().copied().chain(tag).collect(),
                chain: form.chain.iter().copied().chain([&self.shape[id]]).collect(),
            };
            match form.kind() {
                Kind::Enum(values) => forms.extend(values.iter().map(|(value, id)| member(*id, Some(value), None))),
                Kind::Union(members) => pending.extend(members.iter().rev().map(|&id| member(id, None, None))),
                Kind::Tagged(tagged) => pending
                    .extend(tagged.members.iter().rev().map(|(name, id)| member(*id, None, Some((&tagged.tag, name))))),
                _ => forms.push(form),
            }
        }
        forms
    }
}

impl Step<'_> {
    pub(crate) fn after(self, pointer: &str) -> String {
        pointer_to(pointer, if let Self::Field(name) = self { name } else { "*" })
    }
}

impl<'a> Form<'a> {
    pub(crate) fn kind(&self) -> &'a Kind {
        &self.at.part().kind
    }

    pub(crate) fn object(&self) -> Option<&'a Object> {
        if let Kind::Object(object) = self.kind() { Some(object) } else { None }
    }

    pub(crate) fn is_any(&self) -> bool {
        self.value.is_none() && *self.kind() == Kind::Any
    }

    /// Itself, or for any value one form for each type.
    pub(crate) fn by_type(self) -> Vec<Self> {
        if !self.is_any() {
            return vec![self];
        }
        let typed = At::root(&EVERY_TYPE).forms().into_iter();
        typed.map(|form| Self { chain: self.chain.clone(), ..form }).collect()
    }

    pub(crate) fn identity(&self) -> Identity<'a> {
        (self.at.shape, self.at.id, self.tags.clone())
    }

    pub(crate) fn tag(&self, name: &str) -> Option<&'a str> {
        self.tags.iter().find(|(tag, _)| *tag == name).map(|(_, value)| *value)
    }

    pub(crate) fn limits(&self) -> impl Iterator<Item = &'a Limit> + use<'a> {
        self.at.part().constraints.iter().map(|constraint| &constraint.limit)
    }

    pub(crate) fn admits(&self, value: &Value) -> bool {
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
        let by_fields = self.object().map_or((0, usize::MAX), |object| {
            let most = if object.rest.part().is_some() { usize::MAX } else { object.fields.len() };
            (object.fields.iter().filter(|field| field.required).count(), most)
        });
        limits.fold(by_fields, |(least, most), limit| match *limit {
            Limit::AtLeast(size, bound) if size == of => (least.max(bound), most),
            Limit::AtMost(size, bound) if size == of => (least, most.min(bound)),
            _ => (least, most),
        })
    }

    /// The part one step down, if the step can be taken.
    pub(crate) fn below(&self, step: Step<'_>) -> Option<At<'a>> {
        let at = |id| At { id, ..self.at };
        match (self.kind(), step) {
            (Kind::List(items), Step::Item) => Some(at(*items)),
            (Kind::Object(object), Step::Entry) => object.rest.part().map(at),
            (Kind::Object(object), Step::Key) => Some(object.keys.map_or_else(|| At::root(&ANY_KEY), at)),
            (Kind::Object(object), Step::Field(name)) => {
                let part = object.field(name).map(|field| field.part).or(object.rest.part());
                part.filter(|_| object.keys.is_none_or(|keys| at(keys).admits(&name.into()))).map(at)
            }
            _ => None,
        }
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
            (Some(value), _) => other.admits(value),
            (_, Some(value)) => self.admits(value),
            _ => match (self.kind(), other.kind()) {
                (Kind::Any, _) | (_, Kind::Any) | (Kind::Integer | Kind::Number, Kind::Integer | Kind::Number) => true,
                (Kind::Object(_), Kind::Object(_)) => {
                    self.tags.iter().all(|(tag, ours)| other.tag(tag).is_none_or(|theirs| theirs == *ours))
                }
                (ours, theirs) => std::mem::discriminant(ours) == std::mem::discriminant(theirs),
            },
        }
    }

    /// Whether a field that one requires shows that no value is of both.
    pub(crate) fn is_told_apart_from(&self, other: &Form<'_>) -> bool {
        let required = self.object().into_iter().flat_map(|object| &object.fields).filter(|field| field.required);
        required.map(|field| Step::Field(&field.name)).any(|step| {
            let theirs = other.forms_below(step);
            self.forms_below(step).iter().all(|ours| theirs.iter().all(|theirs| !ours.is_comparable(theirs)))
        })
    }
}

impl PartialEq for At<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.shape, other.shape) && self.id == other.id
    }
}
