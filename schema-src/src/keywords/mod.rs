//! Declarant's own keywords, so that an editor completes and explains them in a host's JSON Schema.

mod format;
mod judged;
mod rules;
mod scope;

use std::collections::BTreeMap;

use declarant::shape;

use format::{Files, HostVersion};
use judged::{Powers, Restrictions};
use rules::Rules;
use scope::Scope;

/// A JSON Schema, in which these keywords say what a field means to the owner.
#[shape(open)]
#[serde(rename_all = "camelCase")]
pub struct Schema {
    /// The owner approves this value. A list declares several powers.
    #[serde(rename = "x-power")]
    pub power: Option<Powers>,
    /// This value narrows a family of powers, and losing it asks. A list declares several restrictions.
    #[serde(rename = "x-restricts")]
    pub restricts: Option<Restrictions>,
    /// What adding this value does to the host, such as `process`. A new effect asks.
    #[serde(rename = "x-effect")]
    pub effect: Option<Texts>,
    /// This value becomes an MCP server, named by the nearest `id` or by this template.
    #[serde(rename = "x-mints-server")]
    pub mints_server: Option<SwitchOrText>,
    /// This value is only for display, so a change to it asks nothing and is not shown.
    #[serde(rename = "x-cosmetic")]
    pub cosmetic: Option<bool>,
    /// How one value of this detail contains another. A value within the approved one does not ask.
    #[serde(rename = "x-narrows")]
    pub narrows: Option<Scope>,
    /// The order and the repeats of this list do not matter. A field's name says what its items are matched by.
    #[serde(rename = "x-set")]
    pub set: Option<SwitchOrText>,
    /// The first entry of this list that matches a request takes it. With the name of a list field, two entries that have nothing in common there never overlap.
    #[serde(rename = "x-first-match")]
    pub first_match: Option<SwitchOrText>,
    /// On the root: a template for the name that approvals are kept under, such as `{publisher}.{name}`.
    #[serde(rename = "x-identity")]
    pub identity: Option<String>,
    /// This string names a file or a folder of the extension.
    #[serde(rename = "x-path")]
    pub path: Option<NamedPath>,
    /// A host drops the nearest entry whose value or tag is unknown here. That entry then grants nothing.
    #[serde(rename = "x-tolerant")]
    pub tolerant: Option<bool>,
    /// The meanings of single values of the `enum` beside this, by value.
    #[serde(rename = "x-values")]
    pub values: Option<BTreeMap<String, Subschema>>,
    /// Rules that span fields.
    #[serde(rename = "x-rules")]
    pub rules: Option<Rules>,
    /// The name of a rule that the host's code supplies for this value.
    #[serde(rename = "x-check")]
    pub check: Option<String>,
    /// No two items of this list have the same value in this field.
    #[serde(rename = "x-unique-by")]
    pub unique_by: Option<String>,
    /// Beside `"additionalProperties": false`: an unknown key is an error for hosts too, and not only for authors.
    #[serde(rename = "x-sealed")]
    pub sealed: Option<bool>,
    /// This object has only the fields that it and its `allOf` name.
    #[serde(rename = "x-closed")]
    pub closed: Option<bool>,
    /// The limits beside this bind authors, and only warn a host.
    #[serde(rename = "x-authoring-only")]
    pub authoring_only: Option<bool>,
    /// This field or value is an older name of that one.
    #[serde(rename = "x-alias-of")]
    pub alias_of: Option<String>,
    /// Written by the generator: this subschema only repeats a declared rule or an alias for editors, so Declarant does not apply it.
    #[serde(rename = "x-restates")]
    pub restates: Option<String>,
    /// The name of this type in generated code.
    #[serde(rename = "x-name")]
    pub name: Option<String>,
    /// The name of this member of a union in generated code. As `Enum::Variant`, it is the variant that a host's own enum is filled with.
    #[serde(rename = "x-variant")]
    pub variant: Option<String>,
    /// On the root: every effect, in the order of disclosure.
    #[serde(rename = "x-effects")]
    pub effects: Option<Texts>,
    /// On the root: the codes of the rules that the host checks in code, and a schema alone cannot.
    #[serde(rename = "x-code-rules")]
    pub code_rules: Option<Texts>,
    /// On the root: how the format's files are named, written and recognised.
    #[serde(rename = "x-files")]
    pub files: Option<Files>,
    /// On the root: where a manifest names its host's version, so that unknown keys can be explained.
    #[serde(rename = "x-host-version")]
    pub host_version: Option<HostVersion>,

    /// The schema of each field.
    pub properties: Option<BTreeMap<String, Subschema>>,
    /// The schema of the keys that match each pattern.
    pub pattern_properties: Option<BTreeMap<String, Subschema>>,
    /// The schema of every other key. Unless it is `false`, other keys are kept.
    pub additional_properties: Option<Subschema>,
    /// The schema of the keys that no subschema speaks of.
    pub unevaluated_properties: Option<Subschema>,
    /// The schema of every key's name. No meaning can stand here.
    pub property_names: Option<Subschema>,
    /// What the object must also be when it has each key.
    pub dependent_schemas: Option<BTreeMap<String, Subschema>>,
    /// What the object must also be, or the keys that it must also have, when it has each key.
    pub dependencies: Option<BTreeMap<String, Dependency>>,
    /// The schema of a list's items.
    pub items: Option<Items>,
    /// The schemas of the items at a list's start.
    pub prefix_items: Option<Vec<Subschema>>,
    /// The schema of the items after those that `items` lists.
    pub additional_items: Option<Subschema>,
    /// The schema of the items that no subschema speaks of.
    pub unevaluated_items: Option<Subschema>,
    /// What some item must be.
    pub contains: Option<Subschema>,
    /// The value must fit all of these.
    pub all_of: Option<Vec<Subschema>>,
    /// The value must fit some of these, and has the meanings of each that it fits.
    pub any_of: Option<Vec<Subschema>>,
    /// The value must fit exactly one of these.
    pub one_of: Option<Vec<Subschema>>,
    /// What the value must not be. No meaning can stand here.
    pub not: Option<Subschema>,
    /// What decides between `then` and `else`. No meaning can stand here.
    #[serde(rename = "if")]
    pub condition: Option<Subschema>,
    /// What the value must be if it fits `if`.
    pub then: Option<Subschema>,
    /// What the value must be if it does not fit `if`.
    #[serde(rename = "else")]
    pub otherwise: Option<Subschema>,
    /// Schemas for `$ref` to name, up to draft 7.
    pub definitions: Option<BTreeMap<String, Subschema>>,
    /// Schemas for `$ref` to name.
    #[serde(rename = "$defs")]
    pub defs: Option<BTreeMap<String, Subschema>>,
}

/// A schema inside another.
#[shape]
#[serde(untagged)]
pub enum Subschema {
    /// Its keywords.
    Keywords(Box<Schema>),
    /// Every value fits, or none.
    Constant(bool),
}

/// What a list's items must be.
#[shape]
#[serde(untagged)]
pub enum Items {
    /// One schema for all.
    Each(Subschema),
    /// One for each position.
    ByPosition(Vec<Subschema>),
}

/// What a key brings with it.
#[shape]
#[serde(untagged)]
pub enum Dependency {
    /// A further schema.
    Schema(Subschema),
    /// Further keys.
    Keys(Vec<String>),
}

/// One text, or several.
#[shape]
#[serde(untagged)]
pub enum Texts {
    /// One.
    One(String),
    /// Several.
    Several(Vec<String>),
}

/// A switch, or a text that switches it on and says more.
#[shape]
#[serde(untagged)]
pub enum SwitchOrText {
    /// On or off.
    Switch(bool),
    /// On, with this field or template.
    Text(String),
}

/// What a string names.
#[shape]
#[serde(untagged)]
pub enum NamedPath {
    /// One that must exist.
    Required(PathKind),
    /// One with settings.
    WithSettings(PathSettings),
}

/// A file or a folder.
#[shape]
#[serde(rename_all = "lowercase")]
pub enum PathKind {
    /// One file.
    File,
    /// A folder, with all that is in it.
    Folder,
}

/// A named file or folder.
#[shape]
pub struct PathSettings {
    /// Which of the two.
    pub kind: PathKind,
    /// Whether it must exist.
    #[rule(default = true)]
    pub required: Option<bool>,
    /// For a folder: an absent field names the extension's own.
    #[rule(equals = ".")]
    pub absent: Option<String>,
}
