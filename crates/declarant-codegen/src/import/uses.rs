//! The Rust type and the attributes of one place, with a newtype where the place cannot say all.

use std::collections::{HashMap, HashSet};

use declarant::Shape;
use declarant::internal::{Kind, Limit, Object, PartId, Requirement};
use serde_json::{Map, Value, json};
use syn::{GenericArgument, PathArguments, Type};

use super::Loss;
use super::attributes::Attributes;
use super::notes::{self, Bearer};
use super::reading::Reading;
use super::source::doc;
use super::spelling::json_setting;
use crate::publish::{self, SAFE_INTEGER};
use crate::types::{Names, own_name, type_identifier, unique};

/// Where a value stands.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Position<'a> {
    /// In a field, of a struct that leaves this tag to its enum.
    Field {
        tag: Option<&'a str>,
    },
    Variant,
    /// In a list or a map, where it can have attributes but no doc comment.
    Entry,
    /// Beside `null`, whose attributes it shares.
    Nullable,
    /// Under a struct's other keys, where it can have neither.
    Rest,
}

/// What `typify` puts inside a place's options, lists and maps: boxed if it contains itself.
pub(super) struct Core(String);

impl Core {
    pub(super) fn of(whole: Option<&Type>) -> Self {
        let (mut name, mut is_boxed, mut next) = (String::new(), false, whole);
        while let Some(Type::Path(path)) = next.take() {
            let Some(last) = path.path.segments.last() else { break };
            name = last.ident.to_string();
            is_boxed |= name == "Box";
            if let PathArguments::AngleBracketed(within) = &last.arguments
                && let Some(GenericArgument::Type(inner)) = within.args.last()
            {
                next = Some(inner);
            }
        }
        Self(match name.as_str() {
            "Value" => "serde_json::Value".to_owned(),
            _ if is_boxed => format!("Box<{name}>"),
            _ => name,
        })
    }
}

pub(super) struct Uses<'a> {
    shape: &'a Shape,
    reading: &'a Reading<'a>,
    names: &'a Names<'a>,
    taken: HashSet<String>,
    inner_tags: HashSet<PartId>,
    /// Each newtype's name, by its hint, its inner type and its attributes.
    known: HashMap<(String, String, Attributes), String>,
    /// The lines of the newtypes that are not written yet.
    pub(super) newtypes: Vec<Vec<String>>,
    pub(super) has_maps: bool,
    pub(super) losses: Vec<Loss>,
}

impl<'a> Uses<'a> {
    pub(super) fn new(reading: &'a Reading<'a>, names: &'a Names<'a>) -> Self {
        Self {
            shape: &reading.shape,
            reading,
            names,
            taken: names.taken(),
            inner_tags: inner_tags(&reading.shape),
            known: HashMap::new(),
            newtypes: Vec::new(),
            has_maps: false,
            losses: Vec::new(),
        }
    }

    pub(super) fn of(&mut self, id: PartId, core: &Core, hint: &str, position: Position<'_>) -> (String, Attributes) {
        let part = &self.shape[id];
        let has_type = self.names.of(id).is_some();
        let hint = own_name(part).filter(|_| !has_type).unwrap_or(hint);
        let (mut rust_type, mut attributes) = self.structure(id, core, hint);
        let bearer = if let Position::Field { tag } = position { Bearer::Field { tag } } else { Bearer::Other };
        let notes = notes::attributes(self.shape, part, self.notes_of_use(id), bearer);

        let has_no_room = match position {
            Position::Rest => !attributes.is_empty() || !notes.is_empty(),
            Position::Nullable => !attributes.leaves_null_alone() || !notes.is_empty(),
            _ => false,
        };
        if has_no_room {
            attributes.add(notes);
            return (self.newtype(id, hint, rust_type, attributes), Attributes::default());
        }
        let is_definition =
            own_name(part).is_some() && !attributes.is_empty() && part.besides_null(self.shape).is_none();
        let has_unplaced_doc = part.doc.is_some() && matches!(position, Position::Entry | Position::Rest);
        if !has_type && (is_definition || has_unplaced_doc) {
            rust_type = self.newtype(id, hint, rust_type, std::mem::take(&mut attributes));
        }
        attributes.add(notes);
        (rust_type, attributes)
    }

    pub(super) fn map_of(&mut self, values: &str) -> String {
        self.has_maps = true;
        format!("BTreeMap<String, {values}>")
    }

    /// The `keys(..)` rules of an object.
    pub(super) fn key_rules(&mut self, object: &Object) -> Attributes {
        let mut attributes = Attributes::default();
        match object.keys.map(|id| (id, &self.shape[id])) {
            Some((id, keys)) if matches!(keys.kind, Kind::Union(_)) => {
                self.lose(id, "keys cannot be a union, so any key passes")
            }
            Some((_, keys)) => attributes.add_within("keys", Attributes::of_limits(self.shape, keys)),
            None => {}
        }
        attributes
    }

    /// Whether a type goes unused, since its places are all [`inner_tags`].
    pub(super) fn is_only_inner_tag(&self, name: &str) -> bool {
        let has_it = |id: &PartId| self.names.of(*id).is_some_and(|named| named.name == name);
        self.inner_tags.iter().any(has_it)
            && self.shape.parts().all(|(id, _)| !has_it(&id) || self.inner_tags.contains(&id))
    }

    pub(super) fn says_nothing(&self, id: PartId) -> bool {
        self.shape[id].kind == Kind::Any && self.shape[id].doc.is_none() && self.own_notes(id).is_empty()
    }

    /// Whether `#[shape(tolerant)]` is right for every use of a part's type.
    pub(super) fn is_tolerant_type(&self, id: PartId) -> bool {
        let name = |id| self.names.of(id).map(|named| &named.name);
        self.shape[id].tolerant
            && name(id).is_some()
            && self.shape.parts().all(|(other, part)| part.tolerant || name(other) != name(id))
    }

    /// A part's notes, less the tolerance that its type has.
    pub(super) fn own_notes(&self, id: PartId) -> Map<String, Value> {
        let mut notes = publish::notes(self.shape, &self.shape[id]);
        notes.retain(|keyword, _| keyword != "x-tolerant" || !self.is_tolerant_type(id));
        notes
    }

    /// The root's notes stand on its type, so a further use of that type has them already.
    fn notes_of_use(&self, id: PartId) -> Map<String, Value> {
        let mut notes = self.own_notes(id);
        if self.names.of(id).is_some_and(|named| named.part == PartId::ROOT) {
            let inherited = self.own_notes(PartId::ROOT);
            notes.retain(|keyword, value| inherited.get(keyword) != Some(value));
        }
        notes
    }

    fn structure(&mut self, id: PartId, core: &Core, hint: &str) -> (String, Attributes) {
        let part = &self.shape[id];
        if let Kind::Enum(values) = &part.kind
            && self.inner_tags.contains(&id)
        {
            let notes = values.iter().filter_map(|(value, id)| Some((value.as_str()?, self.own_notes(*id))));
            let notes: Value = notes.filter(|(_, notes)| !notes.is_empty()).collect();
            let values: Vec<&Value> = values.iter().map(|(value, _)| value).collect();
            let mut attributes = Attributes::default();
            attributes.rule(json_setting(&json!({ "enum": values, "x-values": notes })));
            return ("String".to_owned(), attributes);
        }
        if self.names.of(id).is_some() {
            return (core.0.clone(), Attributes::of_typed(self.shape, part));
        }
        if let Some(other) = part.besides_null(self.shape) {
            let (inner, attributes) = self.of(other, core, hint, Position::Nullable);
            return (format!("Option<{inner}>"), attributes);
        }
        self.list_losses(id);
        let mut attributes = Attributes::of_limits(self.shape, part);
        let rust_type = match &part.kind {
            Kind::List(items) => {
                let (items, inner) = self.of(*items, core, &format!("{hint} item"), Position::Entry);
                attributes.add_within("items", inner);
                format!("Vec<{items}>")
            }
            Kind::Object(object) if let Some(values) = object.rest.part() => {
                let (values, inner) = self.of(values, core, &format!("{hint} entry"), Position::Entry);
                attributes.add(self.key_rules(object));
                attributes.add_within("values", inner);
                requirements(object).for_each(|one| attributes.rule(json_setting(&publish::requirement(one))));
                self.map_of(&values)
            }
            _ => core.0.clone(),
        };
        (rust_type, attributes)
    }

    /// What the types can say and the generated schema cannot.
    fn list_losses(&mut self, id: PartId) {
        let part = &self.shape[id];
        let is_unsafe = |limit: &Limit| match limit {
            Limit::Range(_, edge) => edge.abs() > SAFE_INTEGER,
            Limit::WholeRange(..) => true,
            _ => false,
        };
        if part.kind == Kind::Integer && part.constraints.iter().any(|constraint| is_unsafe(&constraint.limit)) {
            self.lose(id, "a whole number is at most 2^53 - 1 from zero");
        }
        if let Kind::Enum(values) = &part.kind
            && values.iter().any(|(value, id)| !value.is_string() && !self.own_notes(*id).is_empty())
        {
            self.lose(id, "among listed values, only a string keeps its meanings in the generated schema");
        }
    }

    fn newtype(&mut self, id: PartId, hint: &str, inner: String, attributes: Attributes) -> String {
        let name =
            self.known.entry((hint.to_owned(), inner, attributes)).or_insert_with_key(|(_, inner, attributes)| {
                let name = unique(type_identifier(hint, "Type"), &mut self.taken);
                let mut lines = doc(self.reading.type_doc(id), &name, "type");
                lines.push("#[shape]".to_owned());
                lines.extend(attributes.lines());
                lines.push(format!("pub struct {name}(pub {inner});"));
                self.newtypes.push(lines);
                name
            });
        name.clone()
    }

    fn lose(&mut self, id: PartId, message: &str) {
        self.losses.push(Loss::of_rule(self.reading.origin(id), message));
    }
}

/// Where a tagged member is itself a union, the tag is a field of each of that union's structs.
/// It has to be a string there: a Shape cannot read a derived enum beside the tag's own constant.
fn inner_tags(shape: &Shape) -> HashSet<PartId> {
    let (mut tags, mut seen) = (HashSet::new(), HashSet::new());
    for (_, part) in shape.parts() {
        let Kind::Tagged(tagged) = &part.kind else { continue };
        let mut pending: Vec<PartId> = part.members().flat_map(|member| shape[member].members()).collect();
        while let Some(id) = pending.pop() {
            if let Kind::Object(object) = &shape[id].kind {
                tags.extend(object.field(&tagged.tag).map(|field| field.part));
            }
            pending.extend(shape[id].members().filter(|member| seen.insert((&tagged.tag, *member))));
        }
    }
    tags
}

/// Each once, less those that always hold and those that the Shape has listed for naming no field.
pub(super) fn requirements(object: &Object) -> impl Iterator<Item = &Requirement> {
    let is_known = |name: &str| object.rest.part().is_some() || object.field(name).is_some();
    let is_required = |name: &str| object.field(name).is_some_and(|field| field.required);
    let all = object.requirements.iter().enumerate();
    let distinct = all.filter(|(position, one)| !object.requirements[..*position].contains(one)).map(|(_, one)| one);
    distinct.filter(move |one| is_known(&one.trigger) && is_known(&one.needs) && !is_required(&one.needs))
}
