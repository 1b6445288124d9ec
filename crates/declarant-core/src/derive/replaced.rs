//! Places where another schema stands for a type's own, as with `#[schemars(with)]`.
//!
//! The host still gets a value of its own type there, so what is declared on that type must not go missing.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashSet};
use std::marker::PhantomData;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde_json::Value;

use super::flattened::definition;
use super::reachable::{is_meaning, reachable};

type Derive = fn(&mut SchemaGenerator) -> Schema;

thread_local! {
    static NOTED: RefCell<Option<Vec<Replaced>>> = const { RefCell::new(None) };
}

/// One such place.
pub struct Replaced {
    /// The path of the type or the field.
    pub name: &'static str,
    /// Its file and line.
    pub source: &'static str,
    /// The Rust type and the types in it, where they have a schema.
    pub own: Vec<Option<Derive>>,
    /// The schema that stands for it.
    pub stated: Derive,
    /// Whether serde reads the Rust type as it is declared, with no code of the host's between.
    pub is_read_as_declared: bool,
}

/// Notes a place while its type's schema is derived.
pub fn note(place: Replaced) {
    NOTED.with_borrow_mut(|noted| {
        if let Some(noted) = noted {
            noted.push(place);
        }
    });
}

/// Refuses a format in which such a place hides a meaning, or a rule of a type that serde reads there.
pub fn check<Root: JsonSchema>() -> Result<(), String> {
    NOTED.set(Some(Vec::new()));
    SchemaGenerator::default().subschema_for::<Root>();
    let (mut seen, mut outcome) = (HashSet::new(), Ok(()));
    // Looking at a hidden type notes the places inside it too.
    while outcome.is_ok()
        && let Some(place) = NOTED.with_borrow_mut(|noted| noted.as_mut()?.pop())
    {
        if seen.insert(place.name) {
            outcome = place.check();
        }
    }
    NOTED.set(None);
    outcome
}

impl Replaced {
    fn check(&self) -> Result<(), String> {
        let stated = Contents::of(self.stated);
        for own in self.own.iter().flatten().map(|derive| Contents::of(*derive)) {
            let mut hidden = own.meanings.difference(&stated.meanings).next();
            // Another type with the same attributes need not have them on the same fields.
            if self.is_read_as_declared && !(own.types.is_subset(&stated.types) && own.rules.is_subset(&stated.rules)) {
                hidden = hidden.or(own.meanings.first()).or(own.rules.first());
            }
            if let Some(hidden) = hidden {
                return Err(format!(
                    "{}: the schema given for `{}` hides what is declared at {hidden}, while the host still gets \
                     that value; name the declared type in it, as in `#[schemars(with = \"Vec<Grant>\")]`",
                    self.source, self.name
                ));
            }
        }
        Ok(())
    }
}

/// What a schema holds at any depth. An attribute is known by its file and line.
#[derive(Default)]
struct Contents {
    meanings: BTreeSet<String>,
    rules: BTreeSet<String>,
    types: BTreeSet<String>,
}

impl Contents {
    fn of(derive: Derive) -> Self {
        let mut generator = SchemaGenerator::default();
        let schema = derive(&mut generator);
        let mut contents = Self::default();
        for value in reachable(vec![schema.as_value()], |reference| definition(reference, &generator)) {
            let text = |keyword: &str| value.get(keyword).and_then(Value::as_str).map(str::to_owned);
            let has_meaning = |value: &Value| is_meaning(value) || value.get("x-path").is_some();
            match text("$comment") {
                Some(source) if reachable(vec![value], |_| None).into_iter().any(has_meaning) => {
                    contents.meanings.extend([source])
                }
                Some(source) if value.get("x-cosmetic").is_none() => contents.rules.extend([source]),
                // A `JsonSchema` that was written by hand has no lines to give.
                None if has_meaning(value) => contents.meanings.extend([value.to_string()]),
                _ => {}
            }
            contents.types.extend(text("x-name"));
        }
        contents
    }
}

/// The function that derives a type's schema, if it has one. Method lookup tries the most references first.
#[doc(hidden)]
#[macro_export]
macro_rules! schema_if_any {
    ($type:ty) => {
        match ::declarant::internal::derive::replaced::SchemaProbe::<$type>(::core::marker::PhantomData) {
            probe => {
                use ::declarant::internal::derive::replaced::*;
                (&&probe).schema_if_any()
            }
        }
    };
}

/// A type that may or may not have a schema.
pub struct SchemaProbe<T: ?Sized>(pub PhantomData<T>);

/// The first choice.
pub trait WithSchema {
    /// The function that derives it.
    fn schema_if_any(&self) -> Option<Derive>;
}

/// The last choice.
pub trait WithoutSchema {
    /// No function.
    fn schema_if_any(&self) -> Option<Derive> {
        None
    }
}

impl<T: JsonSchema + ?Sized> WithSchema for &SchemaProbe<T> {
    fn schema_if_any(&self) -> Option<Derive> {
        Some(SchemaGenerator::subschema_for::<T>)
    }
}

impl<T: ?Sized> WithoutSchema for SchemaProbe<T> {}
