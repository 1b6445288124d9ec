//! The structs and enums of a Shape, as `schema-src` declares them.

use std::collections::HashSet;

use declarant::Shape;
use declarant::internal::{Field, Kind, Object, PartId, Requirement, Rest};
use declarant::text::quoted;
use serde_json::{Map, Value, json};

use super::Loss;
use super::attributes::Attributes;
use super::notes::{self, Bearer};
use super::reading::Reading;
use super::spelling::{FIELD_CASINGS, Renaming, VARIANT_CASINGS, expression, json_setting, string};
use super::uses::{Core, Position, Uses, requirements};
use crate::types::{Definition, Names, Rust, Slot, model};
use crate::{prose, publish};

pub(super) struct Types {
    pub(super) code: String,
    pub(super) root: String,
    pub(super) losses: Vec<Loss>,
}

pub(super) fn write(reading: &Reading<'_>) -> Result<Types, String> {
    let names = Names::new(&reading.shape, "Manifest")?;
    let root = names.of(PartId::ROOT).ok_or("the root is not a struct or an enum")?.name.clone();
    let definitions = model(&names);
    let rust = Rust::of(&definitions, &reading.shape)?;
    let mut writer = Writer { shape: &reading.shape, reading, rust, uses: Uses::new(reading, &names) };
    let mut items = Vec::new();
    for definition in &definitions {
        if writer.uses.is_only_inner_tag(&definition.named.name) {
            continue;
        }
        items.push(writer.item(definition).join("\n"));
        items.extend(writer.uses.newtypes.drain(..).map(|lines| lines.join("\n")));
    }
    let maps = if writer.uses.has_maps { "use std::collections::BTreeMap;\n\n" } else { "" };
    let code = format!("{maps}use declarant::shape;\n\n{}\n", items.join("\n\n"));
    Ok(Types { code, root, losses: writer.uses.losses })
}

/// A doc comment. `#[shape]` wants one everywhere, so a name stands in for a missing text.
pub(super) fn doc(text: Option<&str>, name: &str, noun: &str) -> Vec<String> {
    let lines = text.map(prose::doc_lines).filter(|lines| !lines.is_empty());
    let lines = lines.unwrap_or_else(|| prose::doc_lines(&format!("The {} {noun}.", quoted(name))));
    lines.into_iter().map(|line| format!("///{line}")).collect()
}

struct Writer<'a> {
    shape: &'a Shape,
    reading: &'a Reading<'a>,
    rust: Rust,
    uses: Uses<'a>,
}

/// A struct or an enum, less its doc comment.
#[derive(Default)]
struct Item {
    option: Option<&'static str>,
    serde: Vec<String>,
    is_inline: bool,
    attributes: Attributes,
    members: Vec<String>,
}

impl Writer<'_> {
    fn item(&mut self, definition: &Definition<'_>) -> Vec<String> {
        let (name, id) = (&definition.named.name, definition.named.part);
        let part = &self.shape[id];
        let (keyword, mut item) = match &part.kind {
            Kind::Object(object) => ("struct", self.structure(definition, object)),
            _ => ("enum", self.enumeration(definition)),
        };
        let mut options: Vec<String> = item.option.map(str::to_owned).into_iter().collect();
        if id == PartId::ROOT {
            options.extend(self.reading.format_options());
            item.attributes.add(Attributes::of_typed(self.shape, part));
            item.attributes.add(notes::attributes(self.shape, part, self.uses.own_notes(id), Bearer::Root));
            let effects = Some(self.shape.effect_order()).filter(|effects| !effects.is_empty());
            if let Some(effects) = effects.and_then(|effects| expression(&effects.into())) {
                item.attributes.meaning(format!("effects = {effects}"));
            }
        }
        let mut lines = doc(self.reading.type_doc(id), name, "type");
        lines.push(if options.is_empty() {
            "#[shape]".to_owned()
        } else {
            format!("#[shape({})]", options.join(", "))
        });
        lines.extend((!item.serde.is_empty()).then(|| format!("#[serde({})]", item.serde.join(", "))));
        lines.extend(item.is_inline.then(|| "#[schemars(inline)]".to_owned()));
        lines.extend(item.attributes.lines());
        let members: String = item.members.iter().map(|line| format!("\n    {line}")).collect();
        lines.push(format!("pub {keyword} {name} {{{members}{}}}", if members.is_empty() { "" } else { "\n" }));
        lines
    }

    fn members<'d>(&self, definition: &Definition<'d>) -> Vec<(Slot<'d>, syn::Ident, Option<syn::Type>)> {
        let spelt = definition.members.iter().map(|member| (member.slot, self.rust.member(definition, member)));
        spelt.map(|(slot, rust)| (slot, rust.identifier.clone(), rust.held.clone())).collect()
    }

    fn structure(&mut self, definition: &Definition<'_>, object: &Object) -> Item {
        let (owner, tag) = (&definition.named.name, definition.named.tag.as_deref());
        let members = self.members(definition);
        let keys = members.iter().filter_map(|(slot, name, _)| match slot {
            Slot::Field(field) => Some((name.to_string(), field.name.as_str())),
            _ => None,
        });
        let keys: Vec<(String, &str)> = keys.collect();
        let renaming = Renaming::best(FIELD_CASINGS, &keys);
        let mut item = Item {
            option: (object.rest == Rest::Sealed).then_some("sealed"),
            serde: renaming.setting().into_iter().collect(),
            attributes: self.uses.key_rules(object),
            ..Item::default()
        };

        let fields: HashSet<&str> = keys.iter().map(|(_, key)| *key).collect();
        let mut on_fields = Vec::new();
        for requirement in requirements(object) {
            let is_among_fields =
                fields.contains(requirement.trigger.as_str()) && fields.contains(requirement.needs.as_str());
            match requirement_setting(requirement).filter(|_| is_among_fields) {
                Some(setting) => on_fields.push((&requirement.trigger, setting)),
                None => item.attributes.rule(json_setting(&publish::requirement(requirement))),
            }
        }

        for (slot, name, member_type) in &members {
            let core = Core::of(member_type.as_ref());
            match *slot {
                Slot::Field(field) => {
                    let (field_type, mut attributes) = self.field(field, &core, &format!("{owner} {name}"), tag);
                    let own = on_fields.iter().filter(|(trigger, _)| **trigger == field.name);
                    own.for_each(|(_, setting)| attributes.rule(setting.clone()));
                    item.members.extend(doc(self.shape[field.part].doc.as_deref(), &field.name, "field"));
                    item.members.extend(renaming.attribute(&name.to_string(), &field.name));
                    item.members.extend(attributes.lines());
                    item.members.push(format!("pub {name}: {field_type},"));
                }
                Slot::Rest(values) if self.uses.says_nothing(values) => item.option = Some("open"),
                Slot::Rest(values) => {
                    let (values, _) = self.uses.of(values, &core, &format!("{owner} entry"), Position::Rest);
                    let field = format!("pub {name}: {},", self.uses.map_of(&values));
                    item.members.extend(["/// Every other key.".to_owned(), "#[serde(flatten)]".to_owned(), field]);
                    // Behind a `$ref`, the tag would count as one of the other keys.
                    item.is_inline = tag.is_some();
                }
                Slot::Variant(..) => {}
            }
        }
        item
    }

    fn field(&mut self, field: &Field, core: &Core, hint: &str, tag: Option<&str>) -> (String, Attributes) {
        let (field_type, mut attributes) = self.uses.of(field.part, core, hint, Position::Field { tag });
        let is_nullable = self.shape[field.part].besides_null(self.shape).is_some();
        if is_nullable {
            attributes.rule(if field.required { "nullable, required" } else { "nullable" }.to_owned());
        }
        (if is_nullable || field.required { field_type } else { format!("Option<{field_type}>") }, attributes)
    }

    fn enumeration(&mut self, definition: &Definition<'_>) -> Item {
        let part = &self.shape[definition.named.part];
        let members = self.members(definition);
        let spellings = members.iter().filter_map(|(slot, name, _)| match slot {
            Slot::Variant(spelling, _) => Some((name.to_string(), (*spelling)?)),
            _ => None,
        });
        let renaming = Renaming::best(VARIANT_CASINGS, &spellings.collect::<Vec<_>>());
        let tag = if let Kind::Tagged(tagged) = &part.kind { Some(tagged.tag.as_str()) } else { None };
        let untagged = matches!(part.kind, Kind::Union(_)).then(|| "untagged".to_owned());
        let mut item = Item {
            option: self.uses.is_tolerant_type(definition.named.part).then_some("tolerant"),
            serde: tag
                .map(|tag| format!("tag = {}", string(tag)))
                .into_iter()
                .chain(untagged)
                .chain(renaming.setting())
                .collect(),
            ..Item::default()
        };
        for (slot, name, payload) in &members {
            let (Slot::Variant(spelling, id), name) = (*slot, name.to_string()) else { continue };
            let member = &self.shape[id];
            let (payload, mut attributes) = match payload {
                Some(_) => {
                    let hint = format!("{} {name}", definition.named.name);
                    let (payload, attributes) = self.uses.of(id, &Core::of(payload.as_ref()), &hint, Position::Variant);
                    (format!("({payload})"), attributes)
                }
                None => (String::new(), notes::attributes(self.shape, member, self.uses.own_notes(id), Bearer::Other)),
            };
            let tag_parts = tag.map(|tag| self.tag_parts(id, tag, spelling)).unwrap_or_default();
            let tag_notes: Map<String, Value> = tag_parts.iter().flat_map(|&part| self.uses.own_notes(part)).collect();
            if let Some(tag) = tag.filter(|_| !tag_notes.is_empty()) {
                attributes.rule(json_setting(&json!({ "properties": { tag: tag_notes } })));
            }
            let text = [id].iter().chain(tag_parts.iter().rev()).find_map(|&part| self.shape[part].doc.as_deref());
            item.members.extend(doc(
                text,
                spelling.unwrap_or(&name),
                if spelling.is_some() { "value" } else { "form" },
            ));
            item.members.extend(spelling.and_then(|spelling| renaming.attribute(&name, spelling)));
            item.members.extend(attributes.lines());
            item.members.push(format!("{name}{payload},"));
        }
        item
    }

    /// A member's tag field and its value there, for which the member's struct has no field.
    fn tag_parts(&self, member: PartId, tag: &str, spelling: Option<&str>) -> Vec<PartId> {
        let Kind::Object(object) = &self.shape[member].kind else { return Vec::new() };
        let Some(field) = object.field(tag) else { return Vec::new() };
        let Kind::Enum(values) = &self.shape[field.part].kind else { return vec![field.part] };
        let own = values.iter().filter(|(value, _)| value.as_str() == spelling).map(|(_, part)| *part);
        [field.part].into_iter().chain(own).collect()
    }
}

fn requirement_setting(Requirement { values, needs, .. }: &Requirement) -> Option<String> {
    let Some(values) = values else { return Some(format!("requires = {}", string(needs))) };
    let values =
        values.iter().map(|value| Some(format!("is = {}, ", expression(value)?))).collect::<Option<String>>()?;
    Some(format!("requires_if({values}field = {})", string(needs)))
}
