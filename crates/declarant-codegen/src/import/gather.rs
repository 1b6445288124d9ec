//! One schema in a Shape's vocabulary, with a definition for everything that a `$ref` names.

use std::collections::HashMap;

use declarant::internal::MEANINGS;
use declarant::pointer_to;
use declarant::text::{did_you_mean, quoted};
use serde_json::{Map, Value, json};

use super::files::{Draft, Files, Place};
use super::{ImportOptions, Loss, loosen};

/// Carried over as meanings too, though a Shape reads them otherwise.
const ALSO_MEANINGS: [&str; 2] = ["x-effects", "x-unique-by"];
/// A longer title is a sentence, and no name.
const LONGEST_NAME: usize = 40;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Meanings {
    Kept,
    LeftOut,
}

#[derive(Default)]
pub(super) struct Gathered {
    pub(super) schema: Value,
    /// Each definition's own text, by its `x-name`.
    pub(super) docs: HashMap<String, String>,
    pub(super) losses: Vec<Loss>,
    /// The place of each subschema, by its pointer here.
    origins: HashMap<String, String>,
}

/// What is done with a keyword.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    /// It was read with its file, or becomes a name or a doc comment.
    Read,
    Note,
    Meaning,
    Limit,
    Reference,
    Schema,
    SchemaOrFalse,
    SchemaList,
    SchemaMap,
    /// It constrains, and no type can.
    Beyond,
    Unknown,
}

fn role(keyword: &str) -> Role {
    match keyword {
        "$schema"
        | "$id"
        | "id"
        | "$anchor"
        | "$dynamicAnchor"
        | "$recursiveAnchor"
        | "$vocabulary"
        | "$defs"
        | "definitions"
        | "title"
        | "description"
        | "markdownDescription"
        | "examples"
        | "x-name" => Role::Read,
        "default"
        | "deprecated"
        | "deprecationMessage"
        | "enumDescriptions"
        | "markdownEnumDescriptions"
        | "patternErrorMessage"
        | "x-variant"
        | "x-authoring-only"
        | "x-sealed"
        | "x-closed" => Role::Note,
        "type" | "enum" | "const" | "if" | "x-check" | "minLength" | "maxLength" | "pattern" | "format" | "minimum"
        | "maximum" | "exclusiveMinimum" | "exclusiveMaximum" | "minItems" | "maxItems" | "uniqueItems"
        | "required" | "minProperties" | "maxProperties" | "dependencies" | "dependentRequired" => Role::Limit,
        "$ref" => Role::Reference,
        "items" | "propertyNames" | "then" => Role::Schema,
        "additionalProperties" | "unevaluatedProperties" => Role::SchemaOrFalse,
        "allOf" | "anyOf" | "oneOf" => Role::SchemaList,
        "properties" | "patternProperties" | "x-values" => Role::SchemaMap,
        "not" | "else" | "multipleOf" | "contains" | "minContains" | "maxContains" | "prefixItems"
        | "additionalItems" | "unevaluatedItems" | "dependentSchemas" | "$dynamicRef" | "$recursiveRef" => Role::Beyond,
        _ if MEANINGS.contains(&keyword) || ALSO_MEANINGS.contains(&keyword) => Role::Meaning,
        _ => Role::Unknown,
    }
}

impl Gathered {
    /// Where in the files a value of this schema came from.
    pub(super) fn origin(&self, pointer: &str) -> String {
        let mut ends = pointer.match_indices('/').map(|(end, _)| end).chain([pointer.len()]).rev();
        ends.find_map(|end| Some(format!("{}{}", self.origins.get(&pointer[..end])?, &pointer[end..])))
            .unwrap_or_default()
    }
}

pub(super) fn gather(files: &mut Files, options: &ImportOptions, meanings: Meanings) -> Result<Gathered, String> {
    let at = options.at.as_deref().map_or("", |at| at.strip_prefix('#').unwrap_or(at));
    let first = files.json(0);
    let root = match first.pointer(at) {
        Some(root @ (Value::Object(_) | Value::Bool(_))) => root,
        Some(_) => return Err("this is no JSON Schema, which is an object".to_owned()),
        None => return Err(format!("nothing is at the JSON Pointer {}", quoted(at))),
    };
    let start = Place { file: 0, pointer: at.to_owned() };
    let mut gatherer =
        Gatherer { files, meanings, targets: Vec::new(), positions: HashMap::new(), done: Gathered::default() };
    gatherer.done.origins.insert(String::new(), gatherer.files.describe(&start));
    let mut schema = json!({ "$ref": gatherer.reference_to(start), "$defs": {} });
    let mut position = 0;
    while let Some(target) = gatherer.targets.get(position).cloned() {
        let json = gatherer.files.json(target.file);
        let name = options.name.clone().filter(|_| position == 0).unwrap_or_else(|| gatherer.name_of(&target));
        let value = json.pointer(&target.pointer).unwrap_or(&Value::Null);
        schema["$defs"][position.to_string()] =
            gatherer.schema(value, &target, &format!("/$defs/{position}"), Some(&name));
        position += 1;
    }
    if let Some(effects) = root.get("x-effects").filter(|_| meanings == Meanings::Kept) {
        schema["x-effects"] = effects.clone();
    }
    if at.is_empty() {
        gatherer.list_unused_definitions(&first);
    }
    Ok(Gathered { schema, ..gatherer.done })
}

struct Gatherer<'a> {
    files: &'a mut Files,
    meanings: Meanings,
    /// What is or will be a definition. A queue, so that no chain of references exhausts the stack.
    targets: Vec<Place>,
    positions: HashMap<Place, usize>,
    done: Gathered,
}

impl Gatherer<'_> {
    /// The copy of the schema at `from` that will stand at `to`.
    fn schema(&mut self, value: &Value, from: &Place, to: &str, name: Option<&str>) -> Value {
        self.done.origins.insert(to.to_owned(), self.files.describe(from));
        let written = match value {
            Value::Object(written) => written,
            Value::Bool(true) => return json!({}),
            Value::Bool(false) => return json!({ "enum": [] }),
            _ => {
                self.lose(from, "expected one schema, so any value passes here");
                return json!({});
            }
        };
        let mut kept = self.words(written, name);
        let hides_siblings = written.contains_key("$ref") && self.files.draft(from) <= Draft::Seven;
        for (keyword, value) in written {
            let (from, role) = (from.below(keyword), role(keyword));
            if hides_siblings
                && !matches!(role, Role::Read | Role::Note | Role::Meaning | Role::Reference | Role::Unknown)
            {
                self.lose_annotation(&from, "this draft ignores a keyword beside `$ref`");
            } else if let Some(copy) = self.keyword(keyword, value, written, &from, &pointer_to(to, keyword)) {
                kept.insert(keyword.clone(), copy);
            }
        }
        if let Some(message) = loosen::pattern_properties(&mut kept, &mut self.done.origins, to) {
            self.lose(&from.below("patternProperties"), message);
        }
        loosen::listed_values(&mut kept);
        kept.into()
    }

    fn keyword(
        &mut self,
        keyword: &str,
        value: &Value,
        beside: &Map<String, Value>,
        from: &Place,
        to: &str,
    ) -> Option<Value> {
        let is_text = beside.get("type").is_none_or(|types| types.to_string().contains("string"));
        match (role(keyword), keyword, value) {
            (Role::Read, ..) | (_, "x-effects", _) => {}
            (Role::Meaning, ..) => return (self.meanings == Meanings::Kept).then(|| value.clone()),
            (_, "format", _) if !is_text => self.lose_annotation(from, "only a string can have a `format`"),
            (_, "enum", _) if !value.is_array() => self.lose(from, "expected a list"),
            (_, "dependencies" | "dependentRequired", _) if !value.is_object() => self.lose(from, "expected an object"),
            (_, "items", _) if value.is_array() || beside.contains_key("prefixItems") => {
                self.lose(from, "a manifest has no tuples, so any item passes");
            }
            (Role::Note | Role::Limit, ..) | (Role::SchemaOrFalse, _, Value::Bool(_)) => return Some(value.clone()),
            (Role::Schema | Role::SchemaOrFalse, ..) => return Some(self.schema(value, from, to, None)),
            (Role::SchemaList, _, Value::Array(listed)) => {
                let steps = (0..listed.len()).map(|position| position.to_string());
                let copies = steps
                    .zip(listed)
                    .map(|(step, one)| self.schema(one, &from.below(&step), &pointer_to(to, &step), None));
                return Some(copies.collect());
            }
            (Role::SchemaMap, _, Value::Object(named)) => {
                let copies = named
                    .iter()
                    .map(|(key, one)| (key, self.schema(one, &from.below(key), &pointer_to(to, key), None)));
                return Some(copies.collect());
            }
            (Role::Reference, _, Value::String(reference)) => match self.files.resolve(from, reference) {
                Ok(target) => return Some(self.reference_to(target).into()),
                Err(why) => {
                    self.lose(from, format!("{} cannot be followed, so any value passes: {why}", quoted(reference)))
                }
            },
            (Role::SchemaList, ..) => self.lose(from, "expected a list of schemas"),
            (Role::SchemaMap, ..) => self.lose(from, "expected an object of schemas"),
            (Role::Reference, ..) => self.lose(from, "expected a string"),
            (Role::Beyond, ..) => self.lose(from, format!("{} has no attribute, and is not checked", quoted(keyword))),
            (Role::Unknown, ..) => {
                self.lose_annotation(
                    from,
                    format!(
                        "{} is left out{}",
                        quoted(keyword),
                        did_you_mean(keyword, MEANINGS.into_iter().chain(ALSO_MEANINGS))
                    ),
                );
            }
        }
        None
    }

    /// A schema's `x-name` and `description`.
    fn words(&mut self, written: &Map<String, Value>, name: Option<&str>) -> Map<String, Value> {
        let text = |keyword| written.get(keyword).and_then(Value::as_str).filter(|text| !text.trim().is_empty());
        let has = |keywords: &[&str]| keywords.iter().any(|keyword| written.contains_key(*keyword));
        let naming_title = text("title").filter(|title| title.len() <= LONGEST_NAME && has(&["properties"]));
        // An empty name keeps an object from taking that of the definition it extends.
        let extends = has(&["properties"]) && has(&["$ref", "allOf"]);
        let name = name.or(text("x-name")).or(naming_title).or(extends.then_some(""));

        let description = text("description").or(text("markdownDescription"));
        let is_only_a_name = |title: &str| description.is_some() && (!title.contains(' ') || name == Some(title));
        let examples = written.get("examples").and_then(Value::as_array).filter(|examples| !examples.is_empty());
        let examples = examples.map(|all| all.iter().map(|example| format!("`{example}`")).collect::<Vec<_>>());
        let examples = examples.map(|all| format!("For example: {}.", all.join(", ")));
        let paragraphs = [text("title").filter(|title| !is_only_a_name(title)), description, examples.as_deref()];
        let doc = paragraphs.into_iter().flatten().collect::<Vec<_>>().join("\n\n");

        let mut words = Map::new();
        if let Some(name) = name {
            // The number stands where a module would, since two definitions may have one name.
            let path = format!("{}::{name}", self.done.docs.len());
            self.done.docs.insert(path.clone(), doc.clone());
            words.insert("x-name".to_owned(), path.into());
        }
        words.extend((!doc.is_empty()).then(|| ("description".to_owned(), doc.into())));
        words
    }

    fn reference_to(&mut self, target: Place) -> String {
        let position = self.positions.entry(target).or_insert_with_key(|target| {
            self.targets.push(target.clone());
            self.targets.len() - 1
        });
        format!("#/$defs/{position}")
    }

    fn name_of(&self, target: &Place) -> String {
        match target.pointer.rsplit_once('/') {
            Some((_, step)) => step.replace("~1", " ").replace("~0", " "),
            None if target.file == 0 => "Manifest".to_owned(),
            None => self.files.path(target).file_prefix().unwrap_or_default().to_string_lossy().into_owned(),
        }
    }

    fn list_unused_definitions(&mut self, first: &Value) {
        for keyword in ["definitions", "$defs"] {
            for name in first[keyword].as_object().into_iter().flat_map(Map::keys) {
                let place = Place::default().below(keyword).below(name);
                if !self.targets.iter().any(|target| target.file == 0 && target.is_within(&place.pointer)) {
                    self.lose_annotation(&place, "no type uses this definition; `--at` imports it");
                }
            }
        }
    }

    fn lose(&mut self, place: &Place, message: impl AsRef<str>) {
        self.done.losses.push(Loss::of_rule(self.files.describe(place), message));
    }

    fn lose_annotation(&mut self, place: &Place, message: impl AsRef<str>) {
        self.done.losses.push(Loss::of_annotation(self.files.describe(place), message));
    }
}
