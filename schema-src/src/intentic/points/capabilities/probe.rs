//! Testing a `cli` card's connection.

use std::collections::BTreeMap;

use declarant::shape;

use crate::common::Text;

/// A connection test. Its addresses, headers and credentials may insert answers with `${key}`.
#[shape]
#[serde(untagged)]
pub enum Probe {
    /// An HTTP request.
    Http(HttpProbe),
    /// A socket.
    Socket(SocketProbe),
}

/// A test by HTTP request.
#[shape]
pub struct HttpProbe {
    /// Exchanges the credential for an access token first.
    pub oauth: Option<TokenExchange>,
    /// The address to request.
    pub url: Text,
    /// The request's method.
    pub method: Option<ProbeMethod>,
    /// The request's headers.
    pub headers: Option<BTreeMap<String, String>>,
    /// The path, in the JSON answer, of the account's name.
    pub identity: Option<String>,
    /// The path, in the JSON answer, of a flag that says the test passed.
    pub ok: Option<String>,
    /// Accepts a self-signed TLS certificate.
    #[rule(default = false)]
    pub insecure: Option<bool>,
}

/// The method of an HTTP test.
#[shape]
#[serde(rename_all = "UPPERCASE")]
pub enum ProbeMethod {
    /// Reads the answer.
    Get,
    /// For services that take nothing else.
    Post,
    /// Reads the headers only.
    Head,
}

/// An OAuth token request.
#[shape]
#[serde(rename_all = "camelCase")]
pub struct TokenExchange {
    /// The service's token endpoint.
    pub token_url: Text,
    /// The form to post there. Its `grant_type` must be `refresh_token` or `client_credentials`.
    #[rule(must(
        "value.grant_type in ['refresh_token', 'client_credentials']",
        code = "grant-type",
        message = "the form needs a `grant_type` of `refresh_token` or `client_credentials`",
        help = "Write one of the two as it is, not as a `${key}`."
    ))]
    pub form: BTreeMap<String, String>,
}

/// A test by opening a socket.
#[shape]
pub struct SocketProbe {
    /// The protocol to speak.
    pub connect: Protocol,
    /// The server's name or address.
    pub host: Text,
    /// The server's port, as a string.
    pub port: Text,
    /// The user to log in as.
    pub user: Option<String>,
    /// The user's password.
    pub password: Option<String>,
    /// The database to open.
    pub database: Option<String>,
}

/// The protocol of a socket test.
#[shape]
#[serde(rename_all = "lowercase")]
pub enum Protocol {
    /// Only opens the connection.
    Tcp,
    /// PostgreSQL.
    Postgres,
    /// MySQL.
    Mysql,
    /// IMAP.
    Imap,
}
