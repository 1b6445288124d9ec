//! OAuth logins of a `cli` card.

use declarant::shape;

use crate::common::Text;
use crate::intentic::values::When;

/// Where a card keeps an OAuth refresh token.
#[shape]
#[serde(rename_all = "camelCase")]
pub struct RefreshToken {
    /// The key of the secret field that holds the token.
    pub field: String,
    /// The keys of the other fields that the token is valid for, such as a client id.
    #[meaning(set)]
    pub bound_to: Vec<String>,
    /// Obtains the token by having the owner enter a code on the service's site.
    pub device_code: Option<DeviceCode>,
}

/// A device-code login. Its addresses and client id may insert answers with `${key}`.
#[shape]
#[serde(rename_all = "camelCase")]
pub struct DeviceCode {
    /// Offers the login only while this holds of the card's answers.
    pub when: Option<When>,
    /// The service's device authorization endpoint.
    pub authorize_url: Text,
    /// The endpoint at which the code becomes a token.
    pub token_url: Text,
    /// The id of your OAuth client.
    pub client_id: Text,
    /// The OAuth scope to ask for, or a list of which the first that applies is used.
    pub scope: OauthScope,
}

/// The scope of a login.
#[shape]
#[serde(untagged)]
pub enum OauthScope {
    /// Always the same.
    Fixed(Text),
    /// The first that applies.
    #[rule(min_items = 1)]
    Chosen(Vec<ScopeChoice>),
}

/// A scope, and when it applies.
#[shape]
pub struct ScopeChoice {
    /// Applies only while this holds of the card's answers. Without it, always.
    pub when: Option<When>,
    /// The OAuth scope to ask for.
    pub scope: Text,
}
