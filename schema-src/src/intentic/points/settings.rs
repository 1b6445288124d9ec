//! `contributes.settings`.

use declarant::shape;

use crate::common::Text;
use crate::intentic::values::EnvName;

/// An option that the host stores for the extension.
#[shape]
#[serde(rename_all = "camelCase")]
#[rule(must(
    "default in [true, false]",
    when = "type == 'boolean' && default exists",
    at = "default",
    warn,
    code = "default-type",
    message = "the default of a `boolean` setting should be `true` or `false`",
    help = "Write a default of the setting's `type`, or change the type."
))]
#[rule(must(
    "default >= 0 || default < 0",
    when = "type == 'number' && default exists",
    at = "default",
    warn,
    code = "default-type",
    message = "the default of a `number` setting should be a number"
))]
#[rule(must(
    "default matches '^'",
    when = "type in ['string', 'enum'] && default exists",
    at = "default",
    warn,
    code = "default-type",
    message = "the default of a `string` or `enum` setting should be a string"
))]
#[rule(must(
    "enum matches '^'",
    when = "type == 'enum'",
    at = "type",
    warn,
    code = "no-choices",
    message = "this `enum` setting has no choices",
    help = "List them in `enum`."
))]
#[rule(names(
    "enum[]",
    when = "type == 'enum' && enum matches '^' && default matches '^'",
    at = "default",
    warn,
    code = "unknown-choice",
    message = "{value} is not one of the choices, so it cannot be the default",
    help = "Mend its spelling, or add the choice."
))]
pub struct Setting {
    /// Names the setting in your code.
    #[rule(
        pattern = "^[a-z0-9][a-zA-Z0-9-]*$",
        advice = "use letters, digits and hyphens, with a lower-case letter or a digit first"
    )]
    pub key: String,
    /// The control that the owner gets.
    pub r#type: SettingType,
    /// The control's caption.
    #[meaning(cosmetic)]
    pub title: Text,
    /// Help shown under the control.
    #[meaning(cosmetic)]
    pub description: Option<String>,
    /// The value until the owner sets one. The host does not check it against `type`.
    pub default: Option<SettingValue>,
    /// The choices of an `enum` setting.
    pub r#enum: Option<Vec<String>>,
    /// A name for each choice, in the order of `enum`.
    #[meaning(cosmetic)]
    pub enum_item_labels: Option<Vec<String>>,
    /// A note on each choice, in the order of `enum`.
    #[meaning(cosmetic)]
    pub enum_descriptions: Option<Vec<String>>,
    /// Makes the value write-only: it is never shown again once saved.
    #[rule(default = false)]
    pub secret: Option<bool>,
    /// Exports the value to the agent's shell, under this name.
    #[meaning(power(
        key = "setting-env:{key}",
        sentence = "sets {env} in your agent's shell, from its \"{title}\" setting",
        level = "high",
        watch = "."
    ))]
    pub env: Option<EnvName>,
}

/// The control of a setting.
#[shape]
#[serde(rename_all = "lowercase")]
pub enum SettingType {
    /// A switch.
    Boolean,
    /// A text box.
    String,
    /// A number box.
    Number,
    /// A choice among the values of `enum`.
    Enum,
}

/// A setting's value.
#[shape]
#[serde(untagged)]
pub enum SettingValue {
    /// A string.
    Text(String),
    /// A number.
    Number(f64),
    /// On or off.
    Flag(bool),
}
