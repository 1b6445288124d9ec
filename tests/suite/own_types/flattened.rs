//! What a flattened type says holds for its own keys, and only while they are there.

use declarant::shape;
use serde_json::json;

use super::places;
use crate::support::{check_update, declared, keys, powers};

/// A job.
#[shape]
#[meaning(power(key = "job", sentence = ""))]
pub struct Job {
    /// What it is for.
    pub purpose: Option<String>,
    /// Where it listens.
    #[serde(flatten)]
    pub server: Option<Server>,
    /// How it looks.
    #[serde(flatten)]
    pub looks: Looks,
    /// Where it comes from.
    #[serde(flatten)]
    pub source: Option<Source>,
}

/// A server.
#[shape]
#[meaning(effect = "socket", power(key = "listen", sentence = "", pinned))]
pub struct Server {
    /// Its name.
    pub host: String,
    /// Its port.
    pub port: u16,
    /// Whether it is encrypted.
    pub tls: Option<bool>,
}

/// For display.
#[shape]
#[meaning(cosmetic)]
pub struct Looks {
    /// Its icon.
    pub icon: Option<String>,
}

/// A source.
#[shape]
#[serde(tag = "from", rename_all = "lowercase")]
#[meaning(power(key = "source:{from}", sentence = "", pinned))]
pub enum Source {
    /// A repository.
    Git {
        /// Its address.
        url: String,
    },
    /// Built in.
    Host,
}

#[test]
fn an_absent_option_holds_nothing() {
    let format = declared::<Job>();
    let absent = powers(&format, &json!({}));
    assert_eq!((keys(&absent), absent.effect_names()), (vec!["job"], vec![]));
    let whole = powers(&format, &json!({ "host": "h", "port": 1, "from": "host" }));
    assert!(["listen", "source:host"].iter().all(|key| whole.get(key).is_some()), "{:?}", keys(&whole));
    assert_eq!(whole.effect_names(), ["socket"]);
}

#[test]
fn half_of_an_option_is_refused() {
    let format = declared::<Job>();
    assert_eq!(places(&format.parse(r#"{ "port": 1 }"#).unwrap_err()), ["requires-field at "]);
    for half in [json!({ "host": "h" }), json!({ "tls": true }), json!({ "from": "git" }), json!({ "from": "svn" })] {
        assert!(format.parse(half.to_string()).is_err(), "{half}");
    }
}

#[test]
fn a_power_watches_its_own_fields_and_no_others() {
    let (format, old) =
        (declared::<Job>(), json!({ "purpose": "a", "host": "h", "port": 1, "from": "git", "url": "u" }));
    check_update(&format, &old, json!({ "/purpose": "b" }), &["~ job: purpose"]);
    check_update(&format, &old, json!({ "/icon": "b" }), &[]);
    // The power on the whole object watches all of it, but does not ask.
    check_update(&format, &old, json!({ "/port": 2 }), &["~ listen: port", "~ job: port", "asks"]);
    check_update(&format, &old, json!({ "/url": "v" }), &["~ job: url", "~ source:git: url", "asks"]);
}
