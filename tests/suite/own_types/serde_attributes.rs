//! One case for each thing that a host's serde types can say.

use std::collections::BTreeMap;
use std::net::IpAddr;

use declarant::shape;
use declarant::{Format, Mode, Shape, Syntax};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Value, json};

use super::addon::{Action, Addon, Role};
use super::{check_mistake, own, places};
use crate::support::{declaration, from_schema};

#[track_caller]
fn check_refused(manifest: Value, expected: &[&str]) {
    assert_eq!(places(&own::<Addon>().parse(manifest.to_string()).unwrap_err()), expected, "{manifest}");
}

#[test]
fn what_serde_fills_in_is_granted() {
    let keys = own::<Addon>().parse(r#"{ "name": "a" }"#).unwrap().power_keys();
    assert_eq!(keys, ["also:read_only", "drivers", "exec", "log:log", "name:a", "net", "role:admin"]);
}

#[test]
fn an_author_is_offered_the_current_name_and_a_host_hears_nothing() {
    let (format, text) = (own::<Addon>(), "slug = 'a'\ntype- = 'root'\n[jail]\nspawn = false\n");
    let report = format.check_document(declarant::Document::read(text, Syntax::Toml).unwrap(), Mode::Strict);
    let offers: Vec<_> =
        report.diagnostics().iter().map(|found| (found.line, &*found.code, found.suggestion.as_deref())).collect();
    let offer = |line, name| (line, "older-name", Some(name));
    assert_eq!(offers, [offer(1, "name"), offer(2, "admin"), offer(3, "sandbox"), offer(4, "exec")]);
    assert!(report.is_valid());

    let parsed = format.parse_in(Syntax::Toml, text, Mode::Lenient).unwrap();
    assert_eq!((parsed.warnings().len(), parsed.ignored().count()), (0, 0));
    assert_eq!((&parsed.value().type_, parsed.value().sandbox.exec), (&Role::Admin, false));
}

#[test]
fn an_alias_is_held_to_all_that_its_field_is() {
    check_refused(json!({ "name": "a", "uart": false, "auto_uart": true }), &["repeated-key at /auto_uart"]);
    check_refused(json!({ "name": "a", "serial": false, "auto_uart": true }), &["repeated-key at /auto_uart"]);
    check_refused(json!({ "name": "a", "auto_uart": "yes" }), &["wrong-type at /uart"]);
    check_refused(json!({ "name": "a", "address": "h" }), &["requires-field at "]);
    check_refused(json!({}), &["missing-field at "]);
}

#[test]
fn an_alias_that_cannot_be_honoured_is_a_mistake_in_the_schema() {
    let power = json!({ "key": "a", "sentence": "" });
    for (schema, expected) in [
        (
            json!({ "type": "object", "properties": { "uart": {}, "old": { "x-alias-of": "uatr" } } }),
            "did you mean `uart`",
        ),
        (
            json!({ "type": "object", "properties": { "a": {}, "b": { "x-alias-of": "a", "x-power": power } } }),
            "say all else",
        ),
        (json!({ "type": "array", "items": { "x-alias-of": "a" } }), "only a named field"),
        (json!({ "enum": ["a", "b"], "x-values": { "b": { "x-alias-of": "a" } }, "default": "b" }), "current names"),
    ] {
        let message = Shape::from_schema(schema.to_string()).unwrap_err().message;
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn an_alias_in_the_second_of_two_fitting_forms_is_refused_in_the_manifest() {
    let switch = json!({ "type": "boolean", "x-power": { "key": "net", "sentence": "" } });
    let second = json!({ "type": "object", "properties": { "new": switch, "old": { "x-alias-of": "new" } } });
    let schema = json!({ "anyOf": [{ "type": "object", "required": ["first"] }, second] });
    let format: Format = Format::new(Shape::from_schema(schema.to_string()).unwrap());
    for manifest in [r#"{ "old": true }"#, r#"{ "first": 1, "new": true }"#] {
        assert_eq!(format.parse(manifest).unwrap().power_keys(), ["net"], "{manifest}");
    }
    assert_eq!(places(&format.parse(r#"{ "first": 1, "old": true }"#).unwrap_err()), ["older-name at /old"]);
}

#[test]
fn an_alias_where_nothing_is_renamed_is_a_mistake_in_the_schema() {
    let fields = json!({ "properties": { "new": { "type": "boolean" }, "old": { "x-alias-of": "new" } } });
    let values = json!({ "properties": { "a": { "enum": ["b", "c"], "x-values": { "c": { "x-alias-of": "b" } } } } });
    let test = json!({ "required": ["key"] });
    for schema in [
        json!({ "if": test, "then": fields }),
        json!({ "if": test, "else": fields }),
        json!({ "if": test, "then": values }),
        json!({ "if": test, "then": { "properties": { "inner": { "items": fields } } } }),
        json!({ "dependentSchemas": { "key": fields } }),
        json!({ "contains": fields }),
        json!({ "not": fields }),
    ] {
        let message = Shape::from_schema(schema.to_string()).unwrap_err().message;
        assert!(message.contains("declare both names outside"), "{schema}: {message}");
    }
}

#[test]
fn aliases_inside_each_other_come_to_an_end() {
    let format = from_schema(
        &json!({ "type": "object", "properties": { "new": { "$ref": "#" }, "old": { "x-alias-of": "new" } } }),
    );
    let nested = |depth| format!("{}{{}}{}", r#"{"old":"#.repeat(depth), "}".repeat(depth));
    assert!(format.parse(nested(5)).unwrap().document().root().at("/new/new/new/new/new").is_some());
    assert_eq!(format.parse(nested(40)).unwrap_err().diagnostics()[0].code, "older-name");
}

#[test]
fn denied_keys_typed_keys_and_ranges_bind_a_host() {
    check_refused(json!({ "name": "a", "sandbox": { "newer": 1 } }), &["unknown-key at /sandbox/newer"]);
    check_refused(json!({ "name": "a", "devices": { "Radio": true } }), &["unknown-value at /devices/Radio"]);
    check_refused(json!({ "name": "a", "ports": { "70000": "" } }), &["refused-value at /ports/70000"]);
    let format = own::<Addon>();
    for (manifest, pointer) in [
        (json!({ "name": "a", "ports": { "080": "" } }), "/ports/080"),
        (
            json!({ "name": "a", "triggers": [{ "on": "timer", "with": { "seconds": 5e9 } }] }),
            "/triggers/0/with/seconds",
        ),
    ] {
        let document = declarant::Document::from_json(manifest.to_string()).unwrap();
        assert_eq!(format.check_shape(&document, Mode::Lenient).diagnostics()[0].pointer, pointer);
    }
}

/// Fields that code of the host's own reads.
#[shape]
#[derive(Debug, Deserialize)]
pub struct Converted {
    /// A type from another crate.
    pub address: Option<IpAddr>,
    /// A type that is made from another.
    #[serde(default)]
    pub user: User,
    /// A field with a function.
    #[serde(default, deserialize_with = "words")]
    #[schemars(with = "String")]
    #[rule(default = "")]
    pub command: Vec<String>,
    /// A field that a manifest cannot fill.
    #[serde(skip_deserializing)]
    pub loaded: bool,
    /// A field that is not built.
    #[cfg(any())]
    #[serde(default)]
    pub absent: NoSuchType,
}

fn words<'de, D: Deserializer<'de>>(text: D) -> Result<Vec<String>, D::Error> {
    Ok(String::deserialize(text)?.split_whitespace().map(str::to_owned).collect())
}

/// A user other than root.
#[shape]
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(try_from = "String", into = "String")]
#[meaning(power(key = "user:{$value}", sentence = ""))]
pub struct User {
    name: String,
}

impl Default for User {
    fn default() -> Self {
        Self { name: "nobody".to_owned() }
    }
}

impl TryFrom<String> for User {
    type Error = &'static str;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        if name == "root" { Err("never root") } else { Ok(Self { name }) }
    }
}

impl From<User> for String {
    fn from(user: User) -> Self {
        user.name
    }
}

#[test]
fn a_value_that_its_type_refuses_is_reported_at_its_place() {
    let format = own::<Converted>();
    let parsed = format.parse(r#"{ "address": "::1", "command": "a b", "loaded": true }"#).unwrap();
    assert_eq!((parsed.power_keys(), parsed.value().command.len()), (vec!["user:nobody".to_owned()], 2));
    assert_eq!((parsed.ignored().collect::<Vec<_>>(), parsed.value().loaded), (vec!["/loaded".to_owned()], false));
    assert_eq!(places(&format.parse(r#"{ "address": "near" }"#).unwrap_err()), ["refused-value at /address"]);
    let report = format.parse("{\n  \"user\": \"root\" }").unwrap_err();
    assert_eq!((report.diagnostics()[0].line, &*report.diagnostics()[0].message), (2, "never root"));
}

#[test]
fn rules_and_suppliers_take_the_hosts_type_and_any_type_can_be_filled() {
    let reserved = "hub".to_owned();
    let format = own::<Addon>().with_rule(move |addon, findings| {
        if addon.name == reserved {
            findings.error("reserved", "/name", "this name is the host's");
        }
    });
    assert_eq!(places(&format.parse(r#"{ "slug": "hub" }"#).unwrap_err()), ["reserved at /name"]);
    let parsed = format.parse(r#"{ "slug": "a", "newer": 1, "further-roles": ["newer", "root"] }"#).unwrap();
    assert_eq!(parsed.deserialize::<Value>().unwrap(), json!({ "name": "a", "further-roles": ["admin"] }));
}

#[test]
fn a_misspelt_value_rule_lets_no_manifest_pass() {
    let format = || from_schema(&json!({ "type": "string", "x-check": "semver" }));
    let verdict = |format: Format| format.check(r#""1""#, Mode::Lenient);
    let misspelt = verdict(format().with_value_rule("semvre", |_| Ok(())));
    assert!(!misspelt.is_valid() && misspelt.to_string().contains("did you mean `semver`"), "{misspelt}");
    let spare = verdict(format().with_value_rule("semver", |_| Ok(())).with_value_rule("other", |_| Ok(())));
    assert_eq!((spare.is_valid(), places(&spare)), (true, vec!["unused-rule at ".to_owned()]));
}

/// serde reads what is inside a tagged enum before it knows the types.
#[shape]
#[derive(Debug, Deserialize)]
#[serde(tag = "kind")]
pub enum Buffered {
    /// The one variant.
    #[serde(alias = "Older")]
    Only {
        /// Tagged externally.
        action: Action,
        /// Not tagged.
        access: Option<Access>,
    },
}

/// serde takes the first variant for any text, since it knows no patterns.
#[shape]
#[derive(Debug, Deserialize)]
#[serde(untagged)]
pub enum Access {
    /// Everything under a root.
    #[rule(pattern = "^/")]
    #[meaning(power(key = "disk", sentence = ""))]
    Disk(String),
    /// A file of its own.
    Own(String),
}

#[test]
fn a_value_that_serde_would_take_for_another_variant_is_the_marked_one() {
    let format = own::<Buffered>();
    let manifest = |access: &str| json!({ "kind": "Older", "action": { "copy": { "dest": "a" } }, "access": access });
    assert_eq!(format.parse(manifest("/").to_string()).unwrap().power_keys(), ["copy:a", "disk"]);
    let parsed = format.parse(manifest("notes").to_string()).unwrap();
    assert_eq!(parsed.power_keys(), ["copy:a"]);
    assert!(matches!(parsed.value(), Buffered::Only { access: Some(Access::Own(_)), .. }));
}

/// Not declared, and with no `Serialize`.
#[derive(Default, schemars::JsonSchema)]
pub struct Foreign;

/// Has a default that nothing can spell.
#[shape]
pub struct UnknownDefault {
    /// The field.
    #[serde(default)]
    pub field: Foreign,
}

/// Has two defaults.
#[shape]
pub struct TwoDefaults {
    /// The field.
    #[serde(default)]
    #[rule(default = true)]
    pub field: bool,
}

/// A key with a power.
#[shape]
pub enum Powerful {
    /// The camera.
    #[meaning(power(key = "camera", sentence = ""))]
    Camera,
}

/// Has a meaning on a map's keys.
#[shape]
pub struct PowerOnKeys(pub BTreeMap<Powerful, bool>);

type Hidden = BTreeMap<Powerful, bool>;

/// The same, where the macro cannot see it.
#[shape]
pub struct PowerOnHiddenKeys(pub Hidden);

#[test]
fn what_spans_types_and_cannot_be_honoured_stops_the_generator() {
    check_mistake::<UnknownDefault>("default is not known");
    check_mistake::<TwoDefaults>("is not what serde fills in, which is false");
    check_mistake::<PowerOnKeys>("cannot sit on a map's keys");
    check_mistake::<PowerOnHiddenKeys>("this meaning would be lost");
    check_mistake::<BTreeMap<String, Vec<AliasOnKeys>>>("a map's key cannot");
}

/// Has an alias among a map's keys.
#[shape]
pub struct AliasOnKeys(pub BTreeMap<Role, bool>);

#[test]
fn one_test_keeps_a_committed_schema_current() {
    let folder = tempfile::tempdir().unwrap();
    let (path, addon) = (folder.path().join("new/addon.schema.json"), declaration::<Addon>());
    let failure = std::panic::catch_unwind(|| addon.assert_schema_is_current(&path)).unwrap_err();
    assert!(failure.downcast_ref::<String>().unwrap().contains("is missing"));
    let written = std::fs::read_to_string(&path).unwrap();
    assert!(written.contains("x-alias-of") && !written.contains("xtask"));
    std::fs::write(&path, written.replace('\n', "\r\n")).unwrap();
    addon.assert_schema_is_current(&path);
}
