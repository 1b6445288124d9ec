//! Which parts of a Shape are types of their own, and their names.

use std::collections::{HashMap, HashSet};

use declarant::Shape;
use declarant::internal::{Kind, Part, PartId};
use heck::{ToSnakeCase, ToUpperCamelCase};

/// Names that generated code needs for itself.
const TAKEN: [&str; 16] = [
    "Self",
    "String",
    "Vec",
    "Option",
    "Box",
    "Some",
    "None",
    "Result",
    "Ok",
    "Err",
    "Value",
    "BTreeMap",
    "Default",
    "Checked",
    "FromChecked",
    "AnyJson",
];
pub(crate) const DEEPEST_UNNAMED: usize = 32;

/// One type.
pub(crate) struct Named {
    pub(crate) name: String,
    /// The first part that is of this type.
    pub(crate) part: PartId,
    /// For a member of a tagged union, the field that its enum variant stands for.
    pub(crate) tag: Option<String>,
    /// The tags of the unions around that one, if several are flattened into one object.
    pub(crate) outer_tags: Vec<String>,
    uses: usize,
}

/// The types of a Shape, in the order that a reader meets them.
pub(crate) struct Names<'a> {
    pub(crate) shape: &'a Shape,
    pub(crate) types: Vec<Named>,
    positions: HashMap<PartId, usize>,
    taken: HashSet<String>,
}

impl<'a> Names<'a> {
    pub(crate) fn new(shape: &'a Shape, root_name: &str) -> Result<Self, String> {
        let mut names =
            Self { shape, types: Vec::new(), positions: HashMap::new(), taken: TAKEN.map(str::to_owned).into() };
        let mut pending = vec![(PartId::ROOT, root_name.to_owned(), None::<String>, 0)];
        let mut tags_around: HashMap<PartId, Vec<String>> = HashMap::new();
        while let Some((id, hint, tag, unnamed_depth)) = pending.pop() {
            let part = &shape[id];
            if unnamed_depth > DEEPEST_UNNAMED {
                return Err(format!("`{hint}` is a list or a map that contains itself; put a struct in between"));
            }
            let outer_tags = tags_around.get(&id).cloned().unwrap_or_default();
            for member in part.members() {
                tags_around.insert(member, outer_tags.iter().chain(&tag).cloned().collect());
            }
            let mut owner = None;
            if names.is_type(id) {
                if let Some(position) =
                    names.types.iter().position(|known| known.tag == tag && names.is_same_type(known.part, id))
                {
                    names.types[position].uses += 1;
                    names.positions.insert(id, position);
                    continue;
                }
                let name = names.reserve(own_name(part).unwrap_or(&hint));
                names.positions.insert(id, names.types.len());
                names.types.push(Named { name: name.clone(), part: id, tag: tag.clone(), outer_tags, uses: 1 });
                owner = Some(name);
            }
            let depth = if owner.is_some() { 0 } else { unnamed_depth + 1 };
            let owner = owner.or(own_name(part).map(str::to_owned)).unwrap_or(hint);
            let below: Vec<(PartId, String, Option<String>)> = match &part.kind {
                Kind::List(items) => vec![(*items, format!("{owner} item"), None)],
                Kind::Object(object) => {
                    let prefix = if id == PartId::ROOT { "" } else { &owner };
                    let fields = object
                        .fields
                        .iter()
                        .filter(|field| Some(&field.name) != tag.as_ref())
                        .map(|field| (field.part, format!("{prefix} {}", field.name), None));
                    fields.chain(object.rest.part().map(|values| (values, format!("{owner} entry"), None))).collect()
                }
                Kind::Tagged(tagged) => tagged
                    .members
                    .iter()
                    .map(|(value, member)| (*member, format!("{value} {owner}"), Some(tagged.tag.clone())))
                    .collect(),
                Kind::Union(members) if part.besides_null(shape).is_some() => {
                    members.iter().map(|&member| (member, owner.clone(), None)).collect()
                }
                Kind::Union(members) => members
                    .iter()
                    .map(|&member| (member, format!("{owner} {}", variant_hint(shape, member)), None))
                    .collect(),
                _ => Vec::new(),
            };
            pending.extend(below.into_iter().rev().map(|(id, hint, tag)| (id, hint, tag, depth)));
        }
        Ok(names)
    }

    /// A type name like `hint` that nothing else has.
    fn reserve(&mut self, hint: &str) -> String {
        unique(type_identifier(hint, "Type"), &mut self.taken)
    }

    /// The names that no further type may have.
    pub(crate) fn taken(&self) -> HashSet<String> {
        self.taken.clone()
    }

    /// The type of a part, if it has one of its own.
    pub(crate) fn of(&self, id: PartId) -> Option<&Named> {
        self.positions.get(&id).map(|&position| &self.types[position])
    }

    /// The name of a type that stands in several places, or inside itself.
    pub(crate) fn shared(&self, id: PartId) -> Option<String> {
        self.of(id).filter(|named| named.uses > 1).map(|named| named.name.clone())
    }

    fn is_type(&self, id: PartId) -> bool {
        match &self.shape[id].kind {
            Kind::Object(object) => !object.is_map(),
            Kind::Enum(values) => !values.is_empty() && values.iter().all(|(value, _)| value.is_string()),
            Kind::Tagged(tagged) => !tagged.members.is_empty(),
            Kind::Union(members) => !members.is_empty() && self.shape[id].besides_null(self.shape).is_none(),
            _ => false,
        }
    }

    fn is_same_type(&self, one: PartId, other: PartId) -> bool {
        let (a, b) = (&self.shape[one], &self.shape[other]);
        let same_kind = match (&a.kind, &b.kind) {
            // Each use of an enum has value parts of its own.
            (Kind::Enum(ours), Kind::Enum(theirs)) => {
                a.name.is_some() && ours.iter().map(|(value, _)| value).eq(theirs.iter().map(|(value, _)| value))
            }
            (ours, theirs) => ours == theirs,
        };
        one == other || (a.name == b.name && same_kind)
    }
}

/// The name of a part's type, without its module.
pub(crate) fn own_name(part: &Part) -> Option<&str> {
    part.name.as_deref()?.rsplit("::").next().filter(|name| !name.is_empty())
}

/// What to call a member of an untagged union.
pub(super) fn variant_hint(shape: &Shape, id: PartId) -> &str {
    let part = &shape[id];
    let variant = part.variant.as_deref().and_then(|name| name.rsplit("::").next());
    variant.or(own_name(part)).unwrap_or(match part.kind {
        Kind::Any => "Any",
        Kind::Null => "Null",
        Kind::Bool => "Flag",
        Kind::Integer => "Integer",
        Kind::Number => "Number",
        Kind::String => "Text",
        Kind::List(_) => "List",
        Kind::Object(_) | Kind::Tagged(_) => "Object",
        Kind::Enum(_) | Kind::Union(_) => "Choice",
    })
}

/// A name that `typify` leaves as it is. `filler` goes before one that cannot stand alone.
pub(crate) fn type_identifier(text: &str, filler: &str) -> String {
    let name = ascii_words(text).to_upper_camel_case().to_upper_camel_case();
    if name.starts_with(|first: char| first.is_ascii_alphabetic()) && name != "Self" {
        name
    } else {
        format!("{filler}{name}")
    }
}

pub(super) fn field_identifier(text: &str) -> String {
    let name = ascii_words(text).to_snake_case();
    if name.starts_with(|first: char| first.is_ascii_alphabetic()) { name } else { format!("field{name}") }
}

pub(crate) fn unique(name: String, taken: &mut HashSet<String>) -> String {
    let mut candidates = [name.clone()].into_iter().chain((2..).map(|number: usize| format!("{name}{number}")));
    candidates.find(|candidate| taken.insert(candidate.clone())).unwrap_or_default()
}

fn ascii_words(text: &str) -> String {
    text.replace(|character: char| !character.is_ascii_alphanumeric(), " ")
}
