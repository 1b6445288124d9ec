//! Where a server is, and what may be sent there.

use std::time::Duration;

use declarant::text::quoted;
use ureq::Agent;
use ureq::http::header::ACCEPT_ENCODING;
use ureq::http::{HeaderMap, HeaderName, HeaderValue};
use ureq::tls::{RootCerts, TlsConfig};
use url::Url;

use super::proxy;
use crate::client::{ListError, ListErrorKind};

#[derive(Clone)]
pub(in crate::client) struct Address {
    pub(super) url: Url,
    pub(super) headers: HeaderMap,
}

impl Address {
    /// No error repeats the address or a header's value, since either may hold a secret.
    pub(in crate::client) fn new(url: &str, headers: &[(String, String)]) -> Result<Self, ListError> {
        let unusable = |message: String| ListError::new(ListErrorKind::Unreachable, message);
        let url = Url::parse(url).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
        let mut url = url.ok_or_else(|| unusable("the address is not an `http://` or `https://` URL".to_owned()))?;
        url.set_fragment(None);

        let mut checked = HeaderMap::new();
        for (name, value) in headers {
            let bad_name =
                |_| unusable("a header's name has a space, or another character that HTTP forbids".to_owned());
            let bad_value =
                |_| unusable(format!("the header {} has a line break or a control character", quoted(name)));
            checked.append(
                HeaderName::try_from(name).map_err(bad_name)?,
                HeaderValue::try_from(value).map_err(bad_value)?,
            );
        }
        // Without it, a server may choose any encoding.
        checked.insert(ACCEPT_ENCODING, HeaderValue::from_static("identity"));
        Ok(Self { url, headers: checked })
    }

    pub(super) fn agent(&self, time_limit: Duration) -> Result<Agent, ListError> {
        let proxy = proxy::for_address(&self.url).map_err(|fault| ListError::new(ListErrorKind::Unreachable, fault))?;
        let tls = TlsConfig::builder().root_certs(RootCerts::PlatformVerifier);
        // The session has its own clock, and names what it waited for. This one only ends the threads.
        let backstop = time_limit.min(Duration::from_secs(u32::MAX.into())) + Duration::from_secs(1);
        let config = Agent::config_builder()
            .user_agent(concat!("declarant/", env!("CARGO_PKG_VERSION")))
            .tls_config(tls.build())
            .proxy(proxy)
            .timeout_global(Some(backstop))
            .http_status_as_error(false)
            .max_redirects(0)
            // An idle connection would hold up a server that serves one at a time.
            .max_idle_connections(0)
            .build();
        Ok(config.new_agent())
    }

    /// Where a redirect leads, if that is within the server's origin.
    pub(super) fn redirect(&self, from: &Url, location: Option<&HeaderValue>) -> Result<Url, ListError> {
        let target = location.and_then(|location| from.join(location.to_str().ok()?).ok());
        let message = match target {
            Some(target) if target.origin() == self.url.origin() => return Ok(target),
            Some(target) => format!(
                "the server redirects to another origin, {}, which is not followed; give that address if you trust it",
                quoted(&target.origin().ascii_serialization())
            ),
            None => "the server redirects without saying where to".to_owned(),
        };
        Err(ListError::new(ListErrorKind::Refused, message))
    }

    pub(super) fn unreachable(&self, error: &ureq::Error) -> ListError {
        let cause = match error {
            ureq::Error::Io(error) => error.to_string(),
            ureq::Error::BadUri(_) => "the address is malformed".to_owned(),
            _ => error.to_string(),
        };
        let origin = self.url.origin().ascii_serialization();
        ListError::new(ListErrorKind::Unreachable, format!("{origin} cannot be reached: {cause}"))
    }
}
