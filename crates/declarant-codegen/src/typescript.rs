//! A format's types as one TypeScript module, from the type model that the Rust ones come from.

use std::collections::HashSet;

use declarant::internal::{Kind, Part, PartId};
use declarant::text::visible_json;
use serde_json::Value;

use crate::declared::DeclaredShape;
use crate::outputs::NOTICE;
use crate::types::{Definition, Member, Names, Slot, Type, model, own_name, type_identifier, unique};
use crate::{Declaration, Error, prose};

const INDENT: &str = "  ";

pub(crate) fn generate(format: &Declaration, declared: &DeclaredShape) -> Result<String, Error> {
    let names = Names::new(&declared.shape, &format.name).map_err(|problem| format.mistake(problem))?;
    if names.of(PartId::ROOT).is_none() {
        return Err(format.mistake("for TypeScript, the root must be a struct with named fields, or an enum"));
    }
    let definitions = model(&names);
    let mut writer = Writer { declared, definitions: &definitions, newtypes: Vec::new(), taken: names.taken() };
    let mut items = vec![format!("// {NOTICE}\n")];
    items.extend(definitions.iter().map(|definition| writer.definition(definition)));
    for Newtype { source_name, name, held } in &writer.newtypes {
        let doc = comment(declared.type_docs.get(*source_name).map(String::as_str), &[], "");
        items.push(format!("{doc}export type {name} = {held};\n"));
    }
    Ok(items.join("\n"))
}

struct Writer<'a> {
    declared: &'a DeclaredShape,
    definitions: &'a [Definition<'a>],
    newtypes: Vec<Newtype<'a>>,
    taken: HashSet<String>,
}

/// A declared name for a scalar, a list or a map. The model has none, since Rust would need a wrapper for it.
struct Newtype<'a> {
    source_name: &'a str,
    name: String,
    held: String,
}

impl<'a> Writer<'a> {
    fn definition(&mut self, definition: &Definition<'_>) -> String {
        let body = match &self.part(definition.named.part).kind {
            Kind::Object(_) => self.object(definition),
            kind => self.union(definition, kind),
        };
        let doc = comment(self.declared.doc_of(definition.named), &[], "");
        format!("{doc}export type {} ={body};\n", definition.named.name)
    }

    fn object(&mut self, definition: &Definition<'_>) -> String {
        let mut lines = String::new();
        // TypeScript wants an index signature to admit the named fields too.
        let mut field_types = Vec::new();
        if let Some(tag) = &definition.named.tag {
            let spellings = self.tags_of(&definition.named.name).join(" | ");
            lines += &format!("{INDENT}{}: {spellings};\n", property(tag));
            field_types.push(spellings);
        }
        for member in &definition.members {
            match member.slot {
                Slot::Field(field) => {
                    let held = self.spell(field.part, &member.value);
                    // zod's types allow `undefined` too, and a parse takes it for absent.
                    let (mark, held) = if field.required { ("", held) } else { ("?", held + " | undefined") };
                    lines += &field_comment(self.part(field.part));
                    lines += &format!("{INDENT}{}{mark}: {held};\n", property(&field.name));
                    field_types.push(held);
                }
                Slot::Rest(_) if member.value == Type::Any => lines += &format!("{INDENT}[key: string]: unknown;\n"),
                Slot::Rest(part) => {
                    field_types.insert(0, self.spell(part, &member.value));
                    let mut seen = HashSet::new();
                    field_types.retain(|held| seen.insert(held.clone()));
                    lines += &format!("{INDENT}[key: string]: {};\n", field_types.join(" | "));
                }
                Slot::Variant(..) => {}
            }
        }
        // `{}` would admit strings and numbers.
        if lines.is_empty() { " object".to_owned() } else { format!(" {{\n{lines}}}") }
    }

    fn union(&mut self, definition: &Definition<'_>, kind: &Kind) -> String {
        let mut lines = String::new();
        for member in &definition.members {
            let Slot::Variant(spelling, part) = member.slot else { continue };
            let alternative = match (kind, spelling) {
                (Kind::Tagged(tagged), Some(spelling)) if !self.holds_its_tag(member) => {
                    format!(
                        "({{ {}: {} }} & {})",
                        property(&tagged.tag),
                        text(spelling),
                        self.operand(part, &member.value)
                    )
                }
                (Kind::Enum(_), Some(spelling)) => text(spelling),
                _ => self.spell(part, &member.value),
            };
            // A named member has its comment where it is defined.
            let is_named = matches!(member.value, Type::Named(_));
            let doc = comment(self.part(part).doc.as_deref().filter(|_| !is_named), &[], INDENT);
            lines += &format!("\n{doc}{INDENT}| {alternative}");
        }
        lines
    }

    fn spell(&mut self, id: PartId, value: &Type) -> String {
        let (shape, part) = (&self.declared.shape, self.part(id));
        // A list or a map has one part below it.
        let below = part.children().first().copied().unwrap_or(id);
        let held = match value {
            Type::Named(name) => return name.clone(),
            Type::Any => "unknown".to_owned(),
            Type::Null => "null".to_owned(),
            Type::Bool => "boolean".to_owned(),
            Type::Signed | Type::Unsigned | Type::Number => "number".to_owned(),
            Type::Text => "string".to_owned(),
            Type::Constants(values) => values.iter().map(literal).collect::<Vec<_>>().join(" | "),
            Type::List(items) => self.operand(below, items) + "[]",
            Type::Map(values) => format!("{{ [key: string]: {} }}", self.spell(below, values)),
            Type::Nullable(other) => return self.spell(part.besides_null(shape).unwrap_or(id), other) + " | null",
        };
        self.name_of_newtype(part, held)
    }

    /// A type that binds more tightly than `|`.
    fn operand(&mut self, id: PartId, value: &Type) -> String {
        let spelt = self.spell(id, value);
        if spelt.contains(" | ") { format!("({spelt})") } else { spelt }
    }

    /// The declared name of the part's type, or `held` itself if it has none.
    fn name_of_newtype(&mut self, part: &'a Part, held: String) -> String {
        let (Some(source_name), Some(own)) = (part.name.as_deref(), own_name(part)) else { return held };
        if let Some(known) = self.newtypes.iter().find(|known| known.source_name == source_name && known.held == held) {
            return known.name.clone();
        }
        let name = unique(type_identifier(own, "Type"), &mut self.taken);
        self.newtypes.push(Newtype { source_name, name: name.clone(), held });
        name
    }

    /// Whether a member of a tagged union is an object type that states its own tag.
    fn holds_its_tag(&self, member: &Member<'_>) -> bool {
        let Type::Named(name) = &member.value else { return false };
        self.definitions.iter().any(|Definition { named, .. }| {
            named.name == *name && named.tag.is_some() && matches!(self.part(named.part).kind, Kind::Object(_))
        })
    }

    /// The tags that select this type.
    fn tags_of(&self, name: &str) -> Vec<String> {
        let members = self.definitions.iter().flat_map(|definition| &definition.members);
        let mut tags: Vec<String> = members
            .filter_map(|member| match (member.slot, &member.value) {
                (Slot::Variant(Some(tag), _), Type::Named(selected)) if selected == name => Some(text(tag)),
                _ => None,
            })
            .collect();
        tags.dedup();
        tags
    }

    fn part(&self, id: PartId) -> &'a Part {
        &self.declared.shape[id]
    }
}

fn property(key: &str) -> String {
    let is_plain = |character: char| character.is_ascii_alphanumeric() || matches!(character, '_' | '$');
    let is_identifier = key.starts_with(|first: char| !first.is_ascii_digit()) && key.chars().all(is_plain);
    if is_identifier { key.to_owned() } else { text(key) }
}

fn text(text: &str) -> String {
    literal(&text.into())
}

/// JSON is also TypeScript's spelling of the type that has just that value.
fn literal(value: &Value) -> String {
    visible_json(&value.to_string()).into_owned()
}

fn field_comment(part: &Part) -> String {
    let default = part.default.as_ref().map(|value| format!("@default {}", literal(value)));
    let deprecated =
        part.deprecated.as_deref().map(|advice| format!("@deprecated{}", prose::doc_lines(advice).concat()));
    comment(part.doc.as_deref(), &default.into_iter().chain(deprecated).collect::<Vec<_>>(), INDENT)
}

/// A doc comment that no text can close, or nothing.
fn comment(doc: Option<&str>, tags: &[String], indent: &str) -> String {
    let mut lines = prose::doc_lines(&prose::markdown(doc.unwrap_or_default()));
    lines.extend(tags.iter().map(|tag| format!(" {tag}")));
    let lines: Vec<String> = lines.iter().map(|line| line.replace("*/", "*\\/")).collect();
    match lines.as_slice() {
        [] => String::new(),
        [line] => format!("{indent}/**{line} */\n"),
        _ => {
            let body: String = lines.iter().map(|line| format!("{indent} *{line}\n")).collect();
            format!("{indent}/**\n{body}{indent} */\n")
        }
    }
}
