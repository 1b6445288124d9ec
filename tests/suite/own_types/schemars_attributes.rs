//! `#[schemars(..)]` hides nothing that is declared.

use std::collections::BTreeMap;

use declarant::shape;
use schemars::{Schema, SchemaGenerator};
use serde::{Deserialize, Deserializer};
use serde_json::{Value, json};

use super::{check_mistake, own, places};

/// Has a power.
#[shape]
#[derive(Debug, Deserialize)]
#[meaning(power(key = "run:{command}", sentence = ""))]
pub struct Grant {
    /// What it runs.
    pub command: String,
}

/// Has a rule alone.
#[shape]
#[derive(Debug, Deserialize)]
#[rule(max_length = 3)]
pub struct Short(pub String);

/// Has an effect alone.
#[shape]
#[derive(Debug, Deserialize)]
#[meaning(effect = "process")]
pub struct Process(pub String);

/// Stands for another crate's container, which has no schema.
#[derive(Debug, Deserialize)]
pub struct Foreign<T>(pub T);

fn anything(_: &mut SchemaGenerator) -> Schema {
    true.into()
}

fn from_command<'de, D: Deserializer<'de>>(text: D) -> Result<Grant, D::Error> {
    String::deserialize(text).map(|command| Grant { command })
}

/// Declares a struct with one field of interest. The type with the power is also used in the open.
macro_rules! holding {
    ($name:ident, $(#[$attribute:meta])* $type:ty) => {
        /// Holds one field of interest.
        #[shape]
        #[derive(Debug, Deserialize)]
        pub struct $name {
            /// In the open.
            pub plain: Option<Grant>,
            /// The field.
            $(#[$attribute])*
            pub field: $type,
        }
    };
}

holding!(
    AsValue,
    #[schemars(with = "Value")]
    Grant
);
holding!(ByFunction, #[schemars(schema_with = "anything")] Vec<Grant>);
holding!(InForeign, #[schemars(with = "Value")] Option<Foreign<Vec<(Grant, u8)>>>);
holding!(Flattened, #[serde(flatten)] #[schemars(with = "BTreeMap<String, Value>")] Foreign<BTreeMap<String, Grant>>);
holding!(
    TwiceHidden,
    #[schemars(with = "Value")]
    Bare
);
holding!(
    RuleHidden,
    #[schemars(with = "String")]
    Short
);
holding!(
    EffectHidden,
    #[schemars(with = "String")]
    Process
);
holding!(
    Lookalike,
    #[schemars(with = "Open")]
    Pair
);
holding!(Pair, Grant);
holding!(Open, Value);
holding!(
    ByCode,
    #[serde(deserialize_with = "from_command")]
    #[schemars(with = "String")]
    Grant
);

/// Hides a power, and shows none.
#[shape]
#[derive(Debug, Deserialize)]
pub struct Bare(#[schemars(with = "String")] pub Process);

/// The whole type has another schema.
#[shape]
#[derive(Debug, Deserialize)]
#[schemars(with = "Value")]
pub struct Whole {
    /// Hidden.
    pub grants: Vec<Grant>,
}

#[test]
fn a_schema_that_hides_a_meaning_or_a_rule_is_refused() {
    check_mistake::<AsValue>(
        "AsValue.field` hides what is declared at tests/suite/own_types/schemars_attributes.rs:16",
    );
    check_mistake::<ByFunction>("ByFunction.field` hides");
    check_mistake::<InForeign>("InForeign.field` hides");
    check_mistake::<Flattened>("Flattened.field` hides");
    check_mistake::<TwiceHidden>("Bare.0` hides");
    check_mistake::<RuleHidden>("RuleHidden.field` hides");
    check_mistake::<EffectHidden>("EffectHidden.field` hides");
    check_mistake::<Lookalike>("Lookalike.field` hides");
    check_mistake::<ByCode>("ByCode.field` hides");
    check_mistake::<Whole>("Whole` hides");
}

holding!(Kept, #[schemars(with = "Vec<Grant>")] Foreign<Vec<Grant>>);
holding!(Recursive, #[schemars(with = "Vec<Recursive>")] Foreign<Vec<Recursive>>);
holding!(KeptFlattened, #[serde(flatten)] #[schemars(with = "BTreeMap<String, Grant>")] Foreign<BTreeMap<String, Grant>>);
holding!(
    Covered,
    #[serde(deserialize_with = "from_command")]
    #[schemars(with = "String")]
    #[meaning(power(key = "start:{$value}", sentence = ""))]
    Grant
);

#[test]
fn a_schema_that_names_the_declared_type_keeps_its_powers() {
    let grant = json!({ "command": "a" });
    assert_eq!(own::<Kept>().parse(json!({ "field": [grant] }).to_string()).unwrap().power_keys(), ["run:a"]);
    let nested = json!({ "field": [{ "plain": grant, "field": [] }] });
    assert_eq!(own::<Recursive>().parse(nested.to_string()).unwrap().power_keys(), ["run:a"]);
    assert_eq!(own::<Covered>().parse(r#"{ "field": "a" }"#).unwrap().power_keys(), ["start:a"]);

    let parsed = own::<KeptFlattened>().parse(json!({ "job": grant }).to_string()).unwrap();
    assert_eq!(parsed.power_keys(), ["run:a"]);
    assert_eq!(parsed.value().field.0["job"].command, "a");
}

/// Both it and its flattened struct have a keyword of one name.
#[shape]
#[derive(Debug, Deserialize)]
#[schemars(extend("x-power" = { "key": "outer", "sentence": "" }))]
pub struct Extended {
    /// Would lose its items' power if the keyword replaced the type's.
    #[schemars(extend("items" = {}, "maxItems" = 1))]
    pub grants: Vec<Grant>,
    /// The struct.
    #[serde(flatten)]
    pub inner: Inner,
}

/// Is flattened.
#[shape]
#[derive(Debug, Deserialize)]
#[schemars(extend("x-power" = { "key": "inner", "sentence": "" }))]
pub struct Inner {
    /// Says the same to serde and to schemars.
    #[serde(rename = "id")]
    #[schemars(rename = "id")]
    pub name: String,
}

#[test]
fn extend_adds_to_what_the_type_says() {
    let (format, grant) = (own::<Extended>(), json!({ "command": "a" }));
    let mut keys = format.parse(json!({ "id": "a", "grants": [grant] }).to_string()).unwrap().power_keys();
    keys.sort();
    assert_eq!(keys, ["inner", "outer", "run:a"]);
    let too_many = json!({ "id": "a", "grants": [grant, grant] }).to_string();
    assert_eq!(places(&format.parse(too_many).unwrap_err()), ["too-many-items at /grants"]);
}
