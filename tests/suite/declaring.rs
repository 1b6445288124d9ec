//! What the attributes say reaches the published schema, and a mistake in them stops the generator.

use std::collections::BTreeMap;

use declarant::Mode;
use declarant::shape;
use schemars::JsonSchema;
use serde_json::json;

use crate::support::{declaration, declared, keys, powers};

/// A meaning in every place that can have one.
#[shape]
#[meaning(power(key = "root", sentence = "is installed"))]
pub struct Places {
    /// On a field and on its type.
    #[meaning(power(key = "field:{$value}", sentence = ""))]
    pub named: Option<Named>,
    /// On a field that may be `null`.
    #[rule(nullable)]
    #[meaning(power(key = "nullable", sentence = ""))]
    pub nullable: Option<Named>,
    /// On the values in a list of maps.
    #[meaning(items(values(power(key = "nested:{$key}={$value!json}", sentence = ""))))]
    pub nested: Option<Vec<BTreeMap<String, bool>>>,
    /// On the members of a tagged union.
    pub tagged: Option<Vec<Tagged>>,
    /// On the members of an untagged union.
    pub untagged: Option<Vec<Untagged>>,
    /// On a flattened type.
    #[serde(flatten)]
    pub flattened: Flattened,
}

/// A name.
#[shape]
#[meaning(power(key = "type:{$value}", sentence = ""))]
pub struct Named(pub String);

/// Some more fields.
#[shape]
#[meaning(power(key = "flattened", sentence = "", when = "inner"))]
pub struct Flattened {
    /// A flag.
    #[meaning(power(key = "inner", sentence = ""), effect = "restart")]
    pub inner: Option<bool>,
}

/// Told apart by `kind`.
#[shape]
#[serde(tag = "kind", rename_all = "lowercase")]
#[meaning(power(key = "union:{kind}", sentence = ""))]
pub enum Tagged {
    /// With no fields.
    #[meaning(power(key = "unit", sentence = ""))]
    Unit,
    /// With fields.
    #[meaning(power(key = "fields:{id}", sentence = ""), mints_server)]
    Fields {
        /// Its id.
        id: String,
    },
    /// With another type's fields.
    #[meaning(power(key = "wrapped", sentence = ""))]
    Wrapped(Flattened),
}

/// Told apart by type.
#[shape]
#[serde(untagged)]
pub enum Untagged {
    /// A number.
    #[meaning(power(key = "number:{$value}", sentence = ""))]
    Number(u8),
    /// A name.
    #[meaning(power(key = "member", sentence = ""))]
    Name(Named),
}

#[test]
fn a_meaning_counts_wherever_it_sits() {
    let format = declared::<Places>();
    for (manifest, expected) in [
        (json!({ "nullable": null, "inner": false }), &[][..]),
        (json!({ "named": "a" }), &["field:a", "type:a"]),
        (json!({ "nullable": "a" }), &["nullable", "type:a"]),
        (json!({ "nested": [{ "a": true, "b": false }] }), &["nested:a=true", "nested:b=false"]),
        (json!({ "tagged": [{ "kind": "unit" }] }), &["union:unit", "unit"]),
        (json!({ "tagged": [{ "kind": "fields", "id": "a" }] }), &["fields:a", "union:fields"]),
        (
            json!({ "tagged": [{ "kind": "wrapped", "inner": true }] }),
            &["flattened", "inner", "union:wrapped", "wrapped"],
        ),
        (json!({ "untagged": [0, "a"] }), &["member", "number:0", "type:a"]),
        (json!({ "inner": true }), &["flattened", "inner"]),
    ] {
        let parsed = format.parse_strict(manifest.to_string()).unwrap();
        let found: Vec<String> = parsed.power_keys().into_iter().filter(|key| key != "root").collect();
        assert_eq!(found, expected, "{manifest}");
        assert_eq!(parsed.digest(), parsed.powers().digest());
    }
    let all = powers(&format, &json!({ "inner": true, "tagged": [{ "kind": "fields", "id": "a" }] }));
    assert!(keys(&all).contains(&"root"));
    assert_eq!((all.effect_names(), all.servers()[0].id.as_str()), (vec!["restart"], "a"));
}

/// Places where `schemars` rearranges a type.
#[shape]
pub struct Rearranged {
    /// A struct that stands for its one field.
    pub transparent: Option<Transparent>,
    /// A union whose fields stand beside the others.
    #[serde(flatten)]
    pub union: Tagged,
}

/// A path.
#[shape]
#[serde(transparent)]
pub struct Transparent {
    /// The path.
    #[meaning(power(key = "transparent:{$value}", sentence = ""))]
    pub path: String,
}

#[test]
fn a_meaning_outlives_flattening_and_transparency() {
    let parsed = declared::<Rearranged>().parse_strict(r#"{ "transparent": "a", "kind": "unit" }"#).unwrap();
    assert_eq!(parsed.power_keys(), ["transparent:a", "union:unit", "unit"]);
}

/// One field for each kind of rule.
#[shape]
pub struct Rules {
    /// Text.
    #[rule(min_length = 2, max_length = 3, pattern = "^[a-zé]*$", requires = "number")]
    pub text: Option<String>,
    /// A number.
    #[rule(above = 0, below = 1)]
    pub number: Option<f64>,
    /// A list.
    #[rule(min_items = 1, max_items = 2, unique, items(minimum = 1, maximum = 9))]
    pub list: Option<Vec<u8>>,
    /// A map.
    #[rule(min_keys = 1, max_keys = 2, keys(max_length = 1), values(equals = true))]
    pub map: Option<BTreeMap<String, bool>>,
    /// A limit that hosts let pass.
    #[rule(max_length = 1, authoring_only)]
    pub style: Option<String>,
    /// A flag.
    #[rule(requires_if(is = true, field = "list"))]
    pub flag: Option<bool>,
    /// An object that keeps other keys.
    pub open: Option<Open>,
    /// An object that refuses them.
    pub sealed: Option<Sealed>,
}

/// Keeps other keys.
#[shape(open)]
pub struct Open {}

/// Refuses other keys.
#[shape(sealed)]
pub struct Sealed {}

#[test]
fn each_rule_binds_in_the_modes_it_should() {
    let format = declared::<Rules>();
    let verdicts = |manifest: &serde_json::Value| {
        [Mode::Strict, Mode::Lenient].map(|mode| format.check(manifest.to_string(), mode).is_valid())
    };
    let valid =
        json!({ "text": "ééé", "number": 0.5, "list": [1, 9], "map": { "a": true }, "flag": true, "open": { "x": 1 } });
    assert_eq!((verdicts(&valid), verdicts(&json!({ "flag": false }))), ([true; 2], [true; 2]));
    for for_authors_only in [json!({ "style": "ab" }), json!({ "unknown": 1 })] {
        assert_eq!(verdicts(&for_authors_only), [false, true], "{for_authors_only}");
    }
    for (field, wrong) in [
        ("text", json!(["a", "abcd", "A1"])),
        ("number", json!([0, 1, null])),
        ("list", json!([[], [1, 2, 3], [1, 1], [0], [10]])),
        ("map", json!([{}, { "a": true, "b": true, "c": true }, { "ab": true }, { "a": false }])),
        ("sealed", json!([{ "x": 1 }])),
    ] {
        for value in wrong.as_array().unwrap() {
            let mut manifest = valid.clone();
            manifest[field] = value.clone();
            assert_eq!(verdicts(&manifest), [false; 2], "{manifest}");
        }
    }
    for lacking in [json!({ "text": "ab" }), json!({ "flag": true })] {
        assert_eq!(verdicts(&lacking), [false; 2], "{lacking}");
    }
}

/// The rules that say how an absent or `null` field is read.
#[shape]
pub struct Absence {
    /// Written always, if only as `null`.
    #[rule(nullable, required)]
    pub owner: Option<String>,
    /// Absent, it still grants.
    #[rule(default = {})]
    pub hints: Option<Hints>,
}

/// What a tool says of itself.
#[shape]
#[serde(rename_all = "camelCase")]
pub struct Hints {
    /// Whether it only reads.
    #[meaning(power(key = "write:{../owner!json}", sentence = "writes \\{all\\}{readOnly?\\::}", when = "!readOnly"))]
    pub read_only: Option<bool>,
}

#[test]
fn a_default_is_read_by_meanings_and_null_can_be_required() {
    let format = declared::<Absence>();
    assert_eq!(format.parse("{}").unwrap_err().diagnostics()[0].code, "missing-field");
    assert_eq!(powers(&format, &json!({ "owner": null })).get("write:null").unwrap().sentence(), "writes {all}");
    assert_eq!(keys(&powers(&format, &json!({ "owner": "a", "hints": { "readOnly": true } }))), [""; 0]);
}

#[track_caller]
fn check_mistake<Root: JsonSchema>(expected: &str) {
    let message = declaration::<Root>().schema().unwrap_err().to_string();
    assert!(message.contains(expected), "{message}");
}

/// Declares a type whose one string field has these attributes, and a test that it is refused.
macro_rules! mistakes {
    ($($test:ident: $(#[$attribute:meta])+ => $expected:literal;)+) => {$(
        #[doc = $expected]
        pub mod $test {
            /// A plugin.
            #[declarant::shape]
            pub struct Plugin {
                /// The field.
                $(#[$attribute])+
                pub field: String,
            }

            #[test]
            fn stops_the_generator() {
                super::check_mistake::<Plugin>($expected);
            }
        }
    )+};
}

mistakes! {
    items_of_no_list: #[meaning(items(power(key = "a", sentence = "")))] => "sits on no value";
    hole_too_far_out: #[meaning(power(key = "a:{../id}", sentence = ""))] => "declaring.rs:";
    key_outside_a_map: #[meaning(power(key = "a:{$key}", sentence = ""))] => "it is in no map";
    misspelt_watch: #[meaning(power(key = "a", sentence = "", watch = "feild"))] => "did you mean `field`";
    impossible_condition: #[meaning(power(key = "a", sentence = "", when = "field == true"))] => "is never true";
    keys_that_collide: #[meaning(power(key = "a{field}", sentence = ""), power(key = "ab", sentence = ""))] => "can be the same";
    unknown_family: #[meaning(restricts(key = "a", sentence = "", family = "b"))] => "no power has the family";
    cosmetic_power: #[meaning(cosmetic, power(key = "a", sentence = ""))] => "cannot be cosmetic";
    scope_without_a_hole: #[meaning(power(key = "a", sentence = "", scope = "host"))] => "this key has none";
    invalid_default: #[rule(default = 1)] => "the default is not valid";
}
