//! A valid manifest gives the value that plain serde gives, for each kind of field in each kind of type.

use std::collections::BTreeMap;
use std::fmt::Debug;

use declarant::Document;
use declarant::shape;
use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::own;
use crate::samples::Sampler;

/// Stands for another crate's type, which has no schema.
#[derive(Debug, Default, Deserialize, PartialEq, serde::Serialize)]
#[serde(transparent)]
pub struct Foreign<T>(T);

type Table = BTreeMap<String, Value>;

/// Plain fields.
#[shape]
#[derive(Debug, Deserialize, PartialEq)]
pub struct Limits {
    /// A number.
    pub memory: u8,
}

/// Keeps other keys.
#[shape]
#[derive(Debug, Deserialize, PartialEq)]
pub struct Settings {
    /// A number.
    pub memory: u8,
    /// The other keys.
    #[serde(flatten)]
    #[schemars(with = "Table")]
    pub rest: Foreign<Table>,
}

/// One variant keeps other keys.
#[shape]
#[derive(Debug, Deserialize, PartialEq)]
#[serde(tag = "on")]
pub enum Trigger {
    /// It has none.
    Boot,
    /// It has any.
    Http {
        /// The other keys.
        #[serde(flatten)]
        #[schemars(with = "Table")]
        rest: Foreign<Table>,
    },
}

/// `written` are manifests as serde reads them, which must all be valid. Others are made from them and from the schema.
#[track_caller]
fn check<Root: JsonSchema + DeserializeOwned + PartialEq + Debug>(written: impl Iterator<Item = Value>) {
    let (format, name) = (own::<Root>(), std::any::type_name::<Root>());
    let mut sampler = Sampler::new(&crate::support::declaration::<Root>().schema().unwrap());
    let mut drawn: Vec<Value> = (0..20).map(|seed| sampler.sample(seed)).collect();
    for manifest in written {
        let parsed = format.parse_strict(manifest.to_string());
        let parsed = parsed.unwrap_or_else(|report| panic!("{name}: {report}\nin {manifest}"));
        assert_eq!(*parsed.value(), Root::deserialize(&manifest).unwrap(), "{name}: {manifest}");
        for _ in 0..20 {
            sampler.mutate(drawn.push_mut(manifest.clone()));
        }
    }
    for text in drawn.iter().map(Value::to_string) {
        let Ok(parsed) = format.parse_strict(&text) else { continue };
        // Only we read `1.0` as a whole number, so serde is given `1`.
        let by_serde = Root::deserialize(Document::from_json(&text).unwrap().root().to_value());
        assert_eq!(Some(parsed.value()), by_serde.as_ref().ok(), "{name}: {text}");
    }
}

fn with(fields: &Value, key: &str, value: &str) -> Value {
    crate::support::with(fields.clone(), key, value.into())
}

/// Declares each field in each kind of type, with a test that is given the ways to write the field.
macro_rules! crossed {
    ($($case:ident: $(#[$attribute:meta])* $type:ty => $written:tt;)+) => {$(
        mod $case {
            use super::*;

            #[shape]
            #[derive(Debug, Deserialize, PartialEq)]
            struct Plain {
                /// A neighbour.
                id: String,
                /// The field.
                $(#[$attribute])*
                field: $type,
            }

            #[shape]
            #[derive(Debug, Deserialize, PartialEq)]
            struct Flattening {
                /// A neighbour.
                name: String,
                /// Holds the field.
                #[serde(flatten)]
                inner: Plain,
            }

            #[shape]
            #[derive(Debug, Deserialize, PartialEq)]
            #[serde(tag = "kind")]
            enum Internal {
                /// Has the field.
                Own {
                    /// The field.
                    $(#[$attribute])*
                    field: $type,
                },
                /// Holds the field.
                Inner(Plain),
            }

            #[shape]
            #[derive(Debug, Deserialize, PartialEq)]
            enum External {
                /// Has the field.
                Own {
                    /// The field.
                    $(#[$attribute])*
                    field: $type,
                },
                /// Has the field, and no tag.
                #[serde(untagged)]
                Bare {
                    /// A neighbour.
                    id: String,
                    /// The field.
                    $(#[$attribute])*
                    field: $type,
                },
            }

            #[test]
            fn gives_what_serde_gives() {
                let written = json!($written);
                let own = || written.as_array().unwrap().iter();
                let plain = || own().map(|fields| with(fields, "id", "a"));
                check::<Plain>(plain());
                check::<Flattening>(plain().map(|fields| with(&fields, "name", "b")));
                let inner = plain().map(|fields| with(&fields, "kind", "Inner"));
                check::<Internal>(own().map(|fields| with(fields, "kind", "Own")).chain(inner));
                check::<External>(own().map(|fields| json!({ "Own": fields })).chain(plain()));
            }
        }
    )+};
}

crossed! {
    optional: #[schemars(with = "String")] Option<Foreign<String>> => [{}, { "field": "a" }];
    nullable: #[schemars(with = "Option<u8>")] Option<Foreign<u8>> => [{}, { "field": null }, { "field": 1 }];
    defaulted: #[serde(default, alias = "old")] #[schemars(with = "Vec<u8>")] Foreign<Vec<u8>> => [{}, { "old": [1] }];
    any_value: #[schemars(with = "Value")] Limits => [{ "field": { "memory": 1 } }];
    extended: #[schemars(extend("properties" = {}), title = "T")] Limits => [{ "field": { "memory": 1 } }];
    flattened_table: #[serde(flatten)] #[schemars(with = "Table")] Foreign<Table> => [{}, { "route": "/", "a": [{}] }];
    flattened_value: #[serde(flatten)] #[schemars(with = "Value")] Foreign<Value> => [{}, { "route": "/" }];
    flattened_struct: #[serde(flatten)] #[schemars(with = "Limits")] Foreign<Limits> => [{ "memory": 1 }];
    flattened_twice: #[serde(flatten)] Settings => [{ "memory": 1 }, { "memory": 1, "route": "/" }];
    flattened_option: #[serde(flatten)] Option<Settings> => [{}, { "memory": 1, "route": "/" }];
    flattened_enum: #[serde(flatten)] Trigger => [{ "on": "Boot" }, { "on": "Http", "route": "/" }];
    flattened_optional_enum: #[serde(flatten)] Option<Trigger> => [{}, { "on": "Http", "route": "/" }];
}

/// Has a flattened enum.
#[shape]
#[derive(Debug, Deserialize)]
pub struct Job {
    /// The enum.
    #[serde(flatten)]
    pub trigger: Trigger,
}

#[test]
fn a_variant_that_keeps_no_keys_stays_closed() {
    let report = own::<Job>().parse_strict(r#"{ "on": "Boot", "route": "/" }"#).unwrap_err();
    assert_eq!(super::places(&report), ["unknown-key at /route"]);
}
