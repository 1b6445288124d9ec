//! Random manifests of a random format, and small edits to them.

use fastrand::Rng;
use serde_json::{Value, json};

use super::kinds::Kind;
use super::model::{Carrier, Container, Field, Model, Role, one_in, pick};

pub struct Author<'a> {
    pub model: &'a Model,
    pub rng: Rng,
}

impl Author<'_> {
    pub fn manifest(&mut self) -> Value {
        let mut manifest = self.object(&self.model.top);
        manifest["sections"] = (0..self.rng.usize(1..=2)).map(|_| self.object(&self.model.section)).collect();
        manifest
    }

    pub fn edited(&mut self, manifest: &Value) -> Value {
        let mut manifest = manifest.clone();
        for _ in 0..self.rng.usize(1..=3) {
            let sections = manifest["sections"].as_array_mut().unwrap();
            let section = self.rng.usize(..sections.len());
            match self.rng.u8(..12) {
                0 if sections.len() > 1 => drop(sections.remove(section)),
                1 => sections.push(sections[section].clone()),
                2 => self.swap_between_sections(sections),
                0..=7 => self.edit(&mut sections[section], &self.model.section),
                _ => self.edit(&mut manifest, &self.model.top),
            }
        }
        manifest
    }

    /// The same manifest to its host: entries in another order, and other notes.
    pub fn rearranged(&mut self, manifest: &Value) -> Value {
        let mut manifest = manifest.clone();
        self.rearrange(&mut manifest, &self.model.top);
        let sections = manifest["sections"].as_array_mut().unwrap();
        sections.reverse();
        for section in sections {
            self.rearrange(section, &self.model.section);
        }
        manifest
    }

    fn rearrange(&mut self, object: &mut Value, fields: &[Field]) {
        for field in fields.iter().filter(|field| field.container == Container::List && field.role != Role::Routes) {
            let Some(entries) = object.get_mut(&field.name).and_then(Value::as_array_mut) else { continue };
            self.rng.shuffle(entries);
            for entry in entries.iter_mut().filter(|entry| entry.is_object()) {
                entry["note"] = self.rng.u8(..).to_string().into();
            }
        }
    }

    fn swap_between_sections(&mut self, sections: &mut [Value]) {
        let ([Value::Object(one), .., Value::Object(other)], Some(field)) =
            (sections, self.rng.choice(&self.model.section))
        else {
            return;
        };
        let (from_one, from_other) = (one.remove_entry(&field.name), other.remove_entry(&field.name));
        one.extend(from_other);
        other.extend(from_one);
    }

    fn edit(&mut self, object: &mut Value, fields: &[Field]) {
        let Some(field) = self.rng.choice(fields) else { return };
        if one_in(&mut self.rng, 12) {
            object["env"] = pick(&mut self.rng, &["x", "y"]).into();
            return;
        }
        if one_in(&mut self.rng, 12) {
            object["extra"] =
                pick(&mut self.rng, &[json!(1), json!([1, 2]), json!({ "a": 1 }), json!({ "a": [{ "b": 2 }] })]);
            return;
        }
        if field.carrier == Carrier::Paired && one_in(&mut self.rng, 3) {
            return self.set_pairing(object, field);
        }
        let fresh = self.entry(field);
        let is_whole = one_in(&mut self.rng, 8);
        match (field.container, object.get_mut(&field.name)) {
            (_, Some(_)) if is_whole => drop(object.as_object_mut().unwrap().remove(&field.name)),
            (Container::List, Some(Value::Array(entries))) if !entries.is_empty() => {
                let at = self.rng.usize(..entries.len());
                match self.rng.u8(..6) {
                    0 | 1 => entries.insert(at, fresh),
                    2 => drop(entries.remove(at)),
                    3 => entries.swap(0, at),
                    _ => self.alter(&mut entries[at], fresh),
                }
            }
            (Container::Map, Some(Value::Object(entries))) => {
                let name = self.entry_name(field);
                if one_in(&mut self.rng, 3) {
                    entries.remove(&name);
                } else {
                    self.alter(entries.entry(name).or_insert(Value::Null), fresh);
                }
            }
            (Container::Single, Some(entry)) => self.alter(entry, fresh),
            _ => object[&field.name] = self.field(field),
        }
    }

    /// Takes one field of an object from the fresh entry, or else all of it.
    fn alter(&mut self, entry: &mut Value, fresh: Value) {
        match (entry.as_object_mut(), fresh.as_object().and_then(|fresh| self.rng.choice(fresh))) {
            (Some(entry), Some((name, value))) => drop(entry.insert(name.clone(), value.clone())),
            _ => *entry = fresh,
        }
    }

    fn object(&mut self, fields: &[Field]) -> Value {
        let mut object = json!({ "env": "x" });
        for field in fields {
            if !one_in(&mut self.rng, 5) {
                object[&field.name] = self.field(field);
            }
            if field.carrier == Carrier::Paired {
                self.set_pairing(&mut object, field);
            }
        }
        object
    }

    fn set_pairing(&mut self, object: &mut Value, field: &Field) {
        let name = format!("{}For", field.name);
        match self.model.families[field.family].first {
            Some(first) if !one_in(&mut self.rng, 4) => object[name] = self.values(first),
            _ => drop(object.as_object_mut().unwrap().remove(&name)),
        }
    }

    fn field(&mut self, field: &Field) -> Value {
        let entries = 0..self.rng.usize(1..=3);
        match field.container {
            Container::Single | Container::SingleWithDefault | Container::NullableWithDefault => self.entry(field),
            Container::List => entries.map(|_| self.entry(field)).collect(),
            Container::Map => entries.map(|_| (self.entry_name(field), self.entry(field))).collect(),
        }
    }

    fn entry_name(&mut self, field: &Field) -> String {
        let first = self.model.families[field.family].first.filter(|_| field.carrier == Carrier::Keyed);
        self.text(first.unwrap_or(Kind::Level))
    }

    fn entry(&mut self, field: &Field) -> Value {
        let family = &self.model.families[field.family];
        let (first, last) = (family.first.map(|kind| self.text(kind)), self.value(family.last));
        match (field.role, field.carrier) {
            (Role::Job { .. }, _) if one_in(&mut self.rng, 6) => json!({}),
            (Role::Job { .. }, _) if self.rng.bool() => json!({ "targets": last }),
            (Role::Job { .. }, _) => json!({ "targets": self.values(family.last) }),
            (Role::Routes, _) => json!({ "b": last, "confirm": one_in(&mut self.rng, 3) }),
            (_, Carrier::Plain | Carrier::Keyed | Carrier::Paired) => last,
            (_, Carrier::Grouped) => format!("{}={}", first.unwrap(), last.as_str().unwrap()).into(),
            (role, Carrier::Object) => {
                let mut entry = json!({ "b": last, "on": !one_in(&mut self.rng, 5) });
                if let Some(first) = first {
                    entry["a"] = first.into();
                }
                if matches!(role, Role::Grant { .. }) && one_in(&mut self.rng, 3) {
                    entry["not"] = self.values(family.last);
                }
                if one_in(&mut self.rng, 4) {
                    entry["command"] = pick(&mut self.rng, &["ls", "rm", ""]).into();
                }
                entry
            }
        }
    }

    fn values(&mut self, kind: Kind) -> Value {
        (0..self.rng.usize(..3)).map(|_| self.value(kind)).collect()
    }

    fn text(&mut self, kind: Kind) -> String {
        self.value(kind).as_str().unwrap().to_owned()
    }

    fn value(&mut self, kind: Kind) -> Value {
        pick(&mut self.rng, &kind.values())
    }
}
