//! `x-power` and `x-restricts`.

use std::collections::BTreeMap;

use declarant::shape;

use super::{Scope, Texts};

/// One power, or several.
#[shape]
#[serde(untagged)]
pub enum Powers {
    /// One.
    One(Box<Power>),
    /// Several.
    Several(Vec<Power>),
}

/// One restriction, or several.
#[shape]
#[serde(untagged)]
pub enum Restrictions {
    /// One.
    One(Box<Restriction>),
    /// Several.
    Several(Vec<Restriction>),
}

/// Something that the owner approves.
#[shape]
pub struct Power {
    /// What it has in common with a restriction.
    #[serde(flatten)]
    pub common: Judged,
    /// A name that restrictions and other powers share with it. Entries of a named family may share a key. By default, the key's template.
    pub family: Option<String>,
    /// A change to its details asks under every policy.
    pub pinned: Option<bool>,
    /// It is granted only by name, and never holds an update back.
    pub optional: Option<bool>,
    /// With `false` it is listed, and gaining it does not ask.
    #[rule(default = true)]
    pub asks: Option<bool>,
    /// How grave it is. That orders and marks a report, and changes no verdict.
    pub level: Option<Level>,
    /// A template for the key of each power that comes with this one.
    pub implies: Option<Texts>,
    /// The keys of this power that every manifest has without asking.
    pub always: Option<Texts>,
    /// The path of each value elsewhere that is among its details, such as `../env`.
    pub watch: Option<Texts>,
}

/// Something that narrows a family of powers.
#[shape]
pub struct Restriction {
    /// What it has in common with a power.
    #[serde(flatten)]
    pub common: Judged,
    /// The family of the powers that it narrows. It may be left out only if `reach` is `always`.
    pub family: Option<String>,
    /// Which powers of the family it narrows.
    pub reach: Option<Reach>,
    /// For a hole of a power, the hole of its own that must agree with that for it to narrow the power.
    pub meets: Option<BTreeMap<String, String>>,
}

/// The settings of both powers and restrictions.
#[shape]
pub struct Judged {
    /// A template for what identifies it, such as `net:{$value}`. Changing it asks every owner again.
    pub key: String,
    /// A template for what the owner reads after the extension's name, such as `talks to {$value}`.
    pub sentence: String,
    /// The condition on which it is held, such as `mode == 'write'`. Without one, its value decides.
    pub when: Option<String>,
    /// How the last hole of one key contains that of another.
    pub scope: Option<Scope>,
    /// A built-in scope for each of these holes, in place of `scope`.
    pub scopes: Option<BTreeMap<String, Scope>>,
    /// There is one for each item of these lists, and for every pairing of them. A template names the item as `$name`.
    pub each: Option<BTreeMap<String, Pairing>>,
    /// On an object: which object its paths count from.
    pub context: Option<Context>,
    /// On an object: the fields that it speaks of, if not all.
    pub only: Option<Texts>,
}

/// How grave a power is.
#[shape]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// It can do the owner real harm.
    High,
    /// Neither of the others. This is the default.
    Normal,
    /// Little harm can come of it.
    Low,
}

/// How far a restriction reaches.
#[shape]
#[serde(rename_all = "lowercase")]
pub enum Reach {
    /// Inside the nearest object that can hold its family. This is the default.
    Nearest,
    /// Through the whole file.
    File,
    /// Also beyond the file, so that losing it asks with no power beside it.
    Always,
}

/// Where paths count from.
#[shape]
#[serde(rename_all = "lowercase")]
pub enum Context {
    /// The object around this one, so that they name its siblings.
    Parent,
}

/// A list whose items each give a power or a restriction.
#[shape]
#[serde(untagged)]
pub enum Pairing {
    /// The path of a list in the manifest.
    Path(String),
    /// The items themselves.
    Constants(Vec<String>),
    /// A list that may be absent.
    WithAbsent(PairedList),
}

/// A list in the manifest, and what stands for it when it is absent.
#[shape]
pub struct PairedList {
    /// Its path.
    #[serde(rename = "in")]
    pub path: String,
    /// The items that an absent list stands for.
    pub absent: Option<Texts>,
}
