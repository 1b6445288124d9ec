//! The values that a user configures.

use declarant::shape;

/// A value that the user configures.
#[shape]
#[serde(tag = "type", rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub enum Setting {
    /// Several strings.
    StringList {
        /// What the user reads.
        #[serde(flatten)]
        wording: Wording,
        /// The value until the user sets one.
        default: Option<Vec<String>>,
        /// The fewest strings allowed.
        #[rule(minimum = 0)]
        min: Option<i64>,
        /// The most strings allowed.
        #[rule(minimum = 1)]
        max: Option<i64>,
        /// The most characters in one string.
        #[rule(minimum = 1, default = 256)]
        item_max_length: Option<i64>,
    },
    /// One string.
    SingleString {
        /// What the user reads.
        #[serde(flatten)]
        wording: Wording,
        /// The value until the user sets one.
        default: Option<String>,
        /// The fewest characters allowed.
        #[rule(minimum = 0)]
        min_length: Option<i64>,
        /// The most characters allowed.
        #[rule(minimum = 1)]
        max_length: Option<i64>,
        /// A regular expression that the value must match.
        pattern: Option<String>,
    },
    /// On or off.
    BooleanFlag {
        /// What the user reads.
        #[serde(flatten)]
        wording: Wording,
        /// The value until the user sets one.
        #[rule(default = false)]
        default: Option<bool>,
    },
    /// A whole number.
    Integer {
        /// What the user reads.
        #[serde(flatten)]
        wording: Wording,
        /// The value until the user sets one.
        default: Option<i64>,
        /// The lowest value allowed.
        min: Option<i64>,
        /// The highest value allowed.
        max: Option<i64>,
        /// How far the control moves at a time.
        #[rule(minimum = 1, default = 1)]
        step: Option<i64>,
    },
    /// Any number.
    Number {
        /// What the user reads.
        #[serde(flatten)]
        wording: Wording,
        /// The value until the user sets one.
        default: Option<f64>,
        /// The lowest value allowed.
        min: Option<f64>,
        /// The highest value allowed.
        max: Option<f64>,
        /// How far the control moves at a time.
        #[rule(above = 0, default = 1)]
        step: Option<f64>,
    },
    /// One of some choices.
    EnumPick {
        /// What the user reads.
        #[serde(flatten)]
        wording: Wording,
        /// What the user chooses from.
        #[rule(min_items = 2)]
        options: Vec<Choice>,
        /// The value until the user sets one.
        default: Option<String>,
    },
    /// Several of some choices.
    EnumMultipick {
        /// What the user reads.
        #[serde(flatten)]
        wording: Wording,
        /// What the user chooses from.
        #[rule(min_items = 2)]
        options: Vec<Choice>,
        /// The value until the user sets one.
        default: Option<Vec<String>>,
        /// The fewest choices allowed.
        #[rule(minimum = 0)]
        min: Option<i64>,
        /// The most choices allowed.
        #[rule(minimum = 1)]
        max: Option<i64>,
    },
    /// A glob over paths.
    PathGlob {
        /// What the user reads.
        #[serde(flatten)]
        wording: Wording,
        /// The value until the user sets one.
        default: Option<String>,
        /// Lets the user give several globs.
        #[rule(default = false)]
        multiple: Option<bool>,
    },
    /// A regular expression.
    Regex {
        /// What the user reads.
        #[serde(flatten)]
        wording: Wording,
        /// The value until the user sets one.
        default: Option<String>,
        /// The flags that it is compiled with.
        #[rule(pattern = "^[gimsuy]*$", default = "")]
        flags: Option<String>,
    },
    /// A string that is kept hidden, such as a token. It cannot have a default.
    #[meaning(power(key = "secret:{$key}", sentence = "asks you for the secret \"{$key}\"", level = "high"))]
    Secret {
        /// What the user reads.
        #[serde(flatten)]
        wording: Wording,
        /// An environment variable that, when it is not empty, is used in place of the stored value.
        #[rule(pattern = "^[A-Z][A-Z0-9_]*$")]
        #[meaning(power(key = "env:{$value}", sentence = "reads the environment variable {$value}", level = "high"))]
        env_var: Option<String>,
    },
    /// Pairs of strings.
    KeyValueList {
        /// What the user reads.
        #[serde(flatten)]
        wording: Wording,
        /// The heading above the keys.
        #[rule(min_length = 1, max_length = 32, default = "Key")]
        #[meaning(cosmetic)]
        key_label: Option<String>,
        /// The heading above the values.
        #[rule(min_length = 1, max_length = 32, default = "Value")]
        #[meaning(cosmetic)]
        value_label: Option<String>,
        /// The value until the user sets one.
        default: Option<Vec<Pair>>,
        /// The fewest pairs allowed.
        #[rule(minimum = 0)]
        min: Option<i64>,
        /// The most pairs allowed.
        #[rule(minimum = 1)]
        max: Option<i64>,
    },
    /// Literals, regular expressions and globs to match text with.
    MatchList {
        /// What the user reads.
        #[serde(flatten)]
        wording: Wording,
        /// The value until the user sets one.
        default: Option<Vec<Matcher>>,
    },
}

/// What the user reads about a setting.
#[shape]
pub struct Wording {
    /// The name beside the control.
    #[rule(min_length = 1, max_length = 64)]
    #[meaning(cosmetic)]
    pub label: String,
    /// The help below the control.
    #[rule(max_length = 256, authoring_only)]
    #[meaning(cosmetic)]
    pub description: Option<String>,
}

/// One choice of a setting.
#[shape]
pub struct Choice {
    /// What the action receives.
    #[rule(min_length = 1, max_length = 64)]
    pub value: String,
    /// What the user reads.
    #[rule(min_length = 1, max_length = 64)]
    #[meaning(cosmetic)]
    pub label: String,
}

/// One row of a `key-value-list`.
#[shape]
pub struct Pair {
    /// The left column.
    pub key: String,
    /// The right column.
    pub value: String,
}

/// One row of a `match-list`.
#[shape]
pub struct Matcher {
    /// How `value` is read.
    #[serde(rename = "type")]
    pub syntax: MatchSyntax,
    /// What to match, on one line.
    #[rule(min_length = 1, max_length = 256)]
    #[rule(pattern = r"^[^\n\r\u0000-\u001F\u007F]+$", advice = "leave out line breaks and control characters")]
    pub value: String,
}

/// How a row of a `match-list` is read.
#[shape]
#[serde(rename_all = "lowercase")]
pub enum MatchSyntax {
    /// As it stands.
    Literal,
    /// As a regular expression.
    Regex,
    /// As a glob.
    Glob,
}
