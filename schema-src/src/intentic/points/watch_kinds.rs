//! `contributes.watchKinds`.

use declarant::shape;

use crate::common::Text;

/// A check that automations poll, answered by the extension's backend.
#[shape]
#[meaning(power(key = "watch-kind:{id}", sentence = "answers the \"{label}\" check for your automations"))]
pub struct WatchKind {
    /// Names the check in your code and in a template's `source.kind`.
    #[rule(
        pattern = "^(?!url$)[a-z][a-z0-9-]{0,63}$",
        advice = "use up to 64 lower-case letters, digits and hyphens, with a letter first; `url` is the host's"
    )]
    pub id: String,
    /// The name that the owner picks the check by.
    #[rule(max_length = 40)]
    #[meaning(cosmetic)]
    pub label: Text,
    /// The name of a host icon for the check.
    #[meaning(cosmetic)]
    pub icon: Option<Text>,
    /// The slug of a brand icon for the check.
    #[meaning(cosmetic)]
    pub logo: Option<Text>,
    /// What the check looks at.
    #[rule(max_length = 300)]
    #[meaning(cosmetic)]
    pub description: Text,
    /// How a configured check is summed up. `{key}` inserts one of `fields`, and a part in `[…]`
    /// is optional.
    #[rule(max_length = 200)]
    #[meaning(cosmetic)]
    pub sentence: Text,
    /// The parameters that the owner fills in.
    #[rule(max_items = 12, unique_by = "key")]
    #[meaning(set = "key")]
    pub fields: Vec<WatchField>,
    /// The ids of your own cards, whose credentials the check may use through their gateway.
    #[rule(default = [])]
    #[meaning(set, narrows = "subset")]
    pub capabilities: Option<Vec<Text>>,
}

/// One parameter of a check.
#[shape]
#[serde(rename_all = "camelCase")]
#[rule(must(
    "!required",
    when = "type == 'switch'",
    at = "required",
    code = "switch-limit",
    message = "a switch is only on or off, so it takes no `required`",
    help = "Remove it, or make the field `text`. The same holds for `pattern` and `maxLength`."
))]
#[rule(must(
    "!pattern",
    when = "type == 'switch'",
    at = "pattern",
    code = "switch-limit",
    message = "a switch is only on or off, so it takes no `pattern`"
))]
#[rule(must(
    "!(maxLength exists)",
    when = "type == 'switch'",
    at = "maxLength",
    code = "switch-limit",
    message = "a switch is only on or off, so it takes no `maxLength`"
))]
pub struct WatchField {
    /// Names the parameter in your code and in `sentence`.
    #[rule(
        pattern = "^(?!kind$)[a-z][a-zA-Z0-9]{0,39}$",
        advice = "use up to 40 letters and digits, with a lower-case letter first; `kind` is the host's"
    )]
    pub key: String,
    /// The parameter's caption.
    #[rule(max_length = 80)]
    #[meaning(cosmetic)]
    pub label: Text,
    /// The control that the owner gets.
    #[rule(default = "text")]
    pub r#type: Option<WatchFieldType>,
    /// Refuses an empty value. Not for a switch.
    #[rule(default = false)]
    pub required: Option<bool>,
    /// An example, shown while the box is empty.
    #[rule(max_length = 200)]
    #[meaning(cosmetic)]
    pub placeholder: Option<Text>,
    /// Help shown under the control.
    #[rule(max_length = 300)]
    #[meaning(cosmetic)]
    pub hint: Option<Text>,
    /// An ECMAScript pattern, under the `u` flag, that the value must match. Not for a switch.
    #[rule(max_length = 300, check = "regex")]
    pub pattern: Option<Text>,
    /// What the owner is told when the value does not match `pattern`.
    #[rule(max_length = 120)]
    #[meaning(cosmetic)]
    pub pattern_hint: Option<Text>,
    /// The most characters that the value may have. Not for a switch.
    #[rule(minimum = 1, maximum = 2000, default = 2000)]
    pub max_length: Option<u64>,
}

/// The control of a check's parameter.
#[shape]
#[serde(rename_all = "lowercase")]
pub enum WatchFieldType {
    /// A text box.
    Text,
    /// On or off.
    Switch,
}
