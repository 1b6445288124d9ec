//! A card's setup form.

use declarant::shape;

use crate::common::Text;
use crate::intentic::values::When;

/// The key of a field of the same card.
#[shape]
#[rule(pattern = "^[a-zA-Z][a-zA-Z0-9]*$", advice = "use letters and digits, with a letter first")]
pub struct FieldKey(pub String);

/// One question of a setup form.
#[shape]
#[serde(rename_all = "camelCase")]
#[rule(names(
    "options[].value",
    when = "options && default",
    at = "default",
    warn,
    code = "unknown-choice",
    message = "{value} is not one of the choices, so it cannot be the default"
))]
pub struct CardField {
    /// Names the answer, for `${key}` and for conditions.
    pub key: FieldKey,
    /// The field's caption.
    #[meaning(cosmetic)]
    pub label: Text,
    /// An example, shown while the field is empty.
    #[meaning(cosmetic)]
    pub placeholder: Option<String>,
    /// Masks the answer and keeps it as a secret.
    #[rule(default = false)]
    pub secret: Option<bool>,
    /// Lets the owner leave the field blank.
    #[rule(default = false)]
    pub optional: Option<bool>,
    /// Draws a text area in place of one line.
    #[meaning(cosmetic)]
    pub multiline: Option<bool>,
    /// Folds the field away until the owner asks for more options.
    #[meaning(cosmetic)]
    pub advanced: Option<bool>,
    /// Draws a switch, whose answer is `on` or `off`.
    #[rule(default = false)]
    pub boolean: Option<bool>,
    /// Help shown under the field.
    #[meaning(cosmetic)]
    pub hint: Option<String>,
    /// Shows the field on hosted sandboxes only.
    #[rule(default = false)]
    pub hosted: Option<bool>,
    /// Says that a new answer takes effect only once the image is rebuilt.
    #[rule(default = false)]
    pub rebuild: Option<bool>,
    /// The answer that the form starts with.
    pub default: Option<String>,
    /// Draws a drop-down of these choices.
    pub options: Option<Vec<FieldOption>>,
    /// Shows the field only while this holds of the other answers, such as `mode == 'cloud'`.
    pub when: Option<When>,
    /// A fixed answer. The owner does not see the field.
    pub value: Option<String>,
    /// Says that the answer is the seed of one-time codes. It may never be inserted into `env`.
    #[rule(default = false)]
    pub totp: Option<bool>,
    /// Has the owner pick another of their connections as the answer.
    pub connection: Option<ConnectionPicker>,
    /// Lets the owner edit the answer as rows of names and values.
    #[rule(default = false)]
    pub key_value: Option<bool>,
    /// Has the host make a private key as the answer, and show a certificate request for it.
    pub key_request: Option<KeyRequest>,
    /// Fills the field through a sign-in button. On a `cli` card, `refreshToken.field` must name it.
    pub sign_in: Option<SignIn>,
}

/// One choice of a drop-down.
#[shape]
pub struct FieldOption {
    /// The answer that is stored.
    pub value: String,
    /// What the owner reads.
    #[meaning(cosmetic)]
    pub label: String,
}

/// Which connections a field offers.
#[shape]
pub struct ConnectionPicker {
    /// The kind of connection to offer.
    #[rule(pattern = "^[a-z][a-z0-9-]*$", advice = "use lower-case letters, digits and hyphens, with a letter first")]
    pub kind: String,
    /// Offers only this provider's connections.
    pub provider: Option<Text>,
}

/// A certificate request for a key that the host makes.
#[shape]
pub struct KeyRequest {
    /// Who the certificate is for. Each part may insert answers with `${key}`.
    pub subject: CertificateSubject,
    /// The key of the field that keeps the request.
    pub request: Option<String>,
}

/// The subject of a certificate.
#[shape(sealed)]
#[serde(rename_all = "UPPERCASE")]
pub struct CertificateSubject {
    /// The country's two-letter code.
    pub c: Option<String>,
    /// The state or province.
    pub st: Option<String>,
    /// The town.
    pub l: Option<String>,
    /// The organisation.
    pub o: Option<String>,
    /// The unit within the organisation.
    pub ou: Option<String>,
    /// The common name.
    pub cn: Option<String>,
    /// An address to write to.
    #[serde(rename = "emailAddress")]
    pub email_address: Option<String>,
}

/// A sign-in button.
#[shape]
#[serde(rename_all = "lowercase")]
pub enum SignIn {
    /// With a Google account.
    Google,
    /// With a Microsoft account. On a `cli` card it needs `refreshToken.deviceCode`.
    Microsoft,
}
