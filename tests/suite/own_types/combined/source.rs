//! The declarations. Neighbouring fields have one type, so that a value in the wrong one would still build.

use std::collections::BTreeMap;

use declarant::shape;

/// Every combination.
#[shape]
pub struct Combined {
    /// An enum flattened before the other fields.
    pub first: Option<First>,
    /// One between them, beside a struct.
    pub middle: Option<Middle>,
    /// One after them, beside an optional struct.
    pub last: Option<Last>,
    /// Two tagged enums in one object.
    pub two: Option<Two>,
    /// A tagged and an untagged enum in one object.
    pub mixed: Option<Mixed>,
    /// An optional enum.
    pub maybe: Option<Maybe>,
    /// Tags that are keys, by name.
    pub external: Option<BTreeMap<String, External>>,
    /// Tags beside their content.
    pub adjacent: Option<Vec<Adjacent>>,
    /// Other keys, beside a struct that has a flattened one itself.
    pub rest: Option<Rest>,
    /// Numbers at the ends of their ranges, by typed keys.
    pub numbers: Option<BTreeMap<u8, Numbers>>,
}

/// A name.
#[shape]
pub struct Name(pub String);

/// Two texts.
#[shape]
pub struct Pair {
    /// One.
    pub left: String,
    /// The other.
    pub right: Option<Name>,
}

/// Tagged by `from`.
#[shape]
#[serde(tag = "from", rename_all = "lowercase")]
pub enum Source {
    /// With fields.
    Git {
        /// Its address.
        url: String,
    },
    /// With none.
    Host,
    /// With another type's.
    Link(Link),
}

/// Contains what contains it.
#[shape]
pub struct Link {
    /// Its name.
    pub target: String,
    /// The next.
    pub next: Option<Box<First>>,
}

/// Tagged by `at`.
#[shape]
#[serde(tag = "at", rename_all = "lowercase")]
pub enum Time {
    /// With none.
    Boot,
    /// With a flattened struct before a field.
    Hour {
        /// The struct.
        #[serde(flatten)]
        pair: Pair,
        /// The field.
        zone: String,
    },
}

/// Told apart by their keys.
#[shape]
#[serde(untagged)]
pub enum Who {
    /// A user.
    User {
        /// The name.
        user: String,
    },
    /// A group.
    Group {
        /// The name.
        group: String,
    },
}

/// Flattens first.
#[shape]
pub struct First {
    /// The enum.
    #[serde(flatten)]
    pub source: Source,
    /// A text.
    pub label: String,
    /// Another.
    pub program: String,
}

/// Flattens in the middle.
#[shape]
pub struct Middle {
    /// A text.
    pub program: String,
    /// The enum.
    #[serde(flatten)]
    pub source: Source,
    /// The struct.
    #[serde(flatten)]
    pub pair: Pair,
    /// Another text.
    pub label: Option<String>,
}

/// Flattens last.
#[shape]
pub struct Last {
    /// A text.
    pub label: String,
    /// Another.
    pub program: String,
    /// The struct.
    #[serde(flatten)]
    pub pair: Option<Pair>,
    /// The enum.
    #[serde(flatten)]
    pub source: Source,
}

/// Flattens twice.
#[shape]
pub struct Two {
    /// One enum.
    #[serde(flatten)]
    pub time: Time,
    /// A text.
    pub label: String,
    /// The other.
    #[serde(flatten)]
    pub source: Source,
}

/// Flattens two kinds of enum.
#[shape]
pub struct Mixed {
    /// The tagged one.
    #[serde(flatten)]
    pub time: Time,
    /// The untagged one.
    #[serde(flatten)]
    pub who: Who,
}

/// Flattens an optional enum.
#[shape]
pub struct Maybe {
    /// A text.
    pub label: String,
    /// The enum.
    #[serde(flatten)]
    pub time: Option<Time>,
}

/// Tagged externally.
#[shape]
pub enum External {
    /// With no data.
    Off,
    /// With one value.
    Named(Name),
    /// With fields.
    Both {
        /// A text.
        label: String,
        /// One more of these.
        inner: Option<Box<External>>,
    },
}

/// Tagged beside its content.
#[shape]
#[serde(tag = "t", content = "c")]
pub enum Adjacent {
    /// With no data.
    Off,
    /// With a list.
    Many(Vec<Option<Name>>),
    /// With fields.
    Both {
        /// A text.
        label: String,
        /// Another.
        program: String,
    },
}

/// Keeps other keys.
#[shape]
pub struct Rest {
    /// They.
    #[serde(flatten)]
    pub others: BTreeMap<String, Name>,
    /// The struct.
    #[serde(flatten)]
    pub outer: Outer,
}

/// Flattens a struct.
#[shape]
pub struct Outer {
    /// A text.
    pub label: String,
    /// The struct.
    #[serde(flatten)]
    pub pair: Pair,
}

/// Whole numbers.
#[shape]
pub struct Numbers {
    /// Unsigned.
    pub count: u32,
    /// Signed.
    pub offset: i32,
}
