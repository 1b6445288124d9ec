//! What serde makes of flattened fields is what their meanings were read from.

use std::collections::BTreeMap;
use std::net::IpAddr;

use declarant::shape;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{check_mistake, own, places};

/// Has a flattened `Option` of each kind, all with a type that refuses some text.
#[shape]
#[derive(Debug, Deserialize)]
pub struct Service {
    /// A struct.
    #[serde(flatten)]
    pub jail: Option<Jail>,
    /// Tagged internally.
    #[serde(flatten)]
    pub peer: Option<Peer>,
    /// Tagged externally.
    #[serde(flatten)]
    pub route: Option<Route>,
    /// Not tagged.
    #[serde(flatten)]
    pub proxy: Option<Proxy>,
}

/// A restriction.
#[shape]
#[derive(Debug, Deserialize)]
#[meaning(restricts(key = "jail", sentence = "", reach = "always"))]
pub struct Jail {
    /// Not needed, and read before the field that is.
    pub gateway: Option<IpAddr>,
    /// The one address that it may reach.
    #[serde(alias = "just")]
    pub only: IpAddr,
}

/// A peer.
#[shape]
#[derive(Debug, Deserialize)]
#[serde(tag = "peer")]
pub enum Peer {
    /// At one address.
    #[serde(alias = "Static")]
    #[meaning(power(key = "peer", sentence = ""))]
    Fixed {
        /// The address.
        at: IpAddr,
    },
}

/// A route.
#[shape]
#[derive(Debug, Deserialize)]
pub enum Route {
    /// By way of an address.
    #[meaning(power(key = "route", sentence = ""))]
    Via(IpAddr),
}

/// A proxy.
#[shape]
#[derive(Debug, Deserialize)]
#[serde(untagged)]
pub enum Proxy {
    /// At an address.
    #[meaning(power(key = "proxy", sentence = ""))]
    Socks {
        /// The address.
        socks: IpAddr,
    },
}

fn each_option(address: &str) -> [Value; 4] {
    [
        json!({ "just": address }),
        json!({ "peer": "Fixed", "at": address }),
        json!({ "Via": address }),
        json!({ "socks": address }),
    ]
}

#[test]
fn an_option_is_filled_exactly_when_it_is_written() {
    let format = own::<Service>();
    let filled = |manifest: &Value| {
        let Service { jail, peer, route, proxy } = format.parse(manifest.to_string()).unwrap().into_value();
        [jail.is_some(), peer.is_some(), route.is_some(), proxy.is_some()]
    };
    assert_eq!(filled(&json!({})), [false; 4]);
    for (written, manifest) in each_option("::1").iter().enumerate() {
        assert_eq!(filled(manifest), [0, 1, 2, 3].map(|position| position == written), "{manifest}");
    }
}

#[test]
fn a_refused_value_is_an_error_and_never_none() {
    let format = own::<Service>();
    let manifests = each_option("near").into_iter().chain([json!({ "gateway": "near", "only": "::1" })]);
    for (manifest, key) in manifests.zip(["only", "at", "Via", "socks", "gateway"]) {
        let report = format.parse(manifest.to_string()).unwrap_err();
        assert_eq!(places(&report), [format!("refused-value at /{key}")], "{manifest}");
    }
}

#[test]
fn other_readers_still_take_half_of_an_option_for_none() {
    let read = serde_json::from_value::<Service>;
    assert!(read(json!({ "gateway": "::1", "peer": "Fixed" })).is_ok_and(|it| it.jail.is_none() && it.peer.is_none()));
    assert!(read(json!({ "just": "::1" })).unwrap().jail.is_some());
    assert!(read(json!({ "only": "near" })).is_err());
}

/// serde finds its struct in every manifest.
#[shape]
#[derive(Debug, Deserialize)]
pub struct AlwaysFound {
    /// The struct.
    #[serde(flatten)]
    pub link: Option<Link>,
}

/// serde needs none of its fields.
#[shape]
#[derive(Debug, Deserialize)]
pub struct Link {
    /// Required by a rule alone.
    #[rule(nullable, required)]
    pub label: Option<String>,
    /// Whether it keeps off the network.
    #[serde(default)]
    #[meaning(power(key = "net", sentence = "", when = "!offline"))]
    pub offline: bool,
}

#[test]
fn a_struct_that_serde_always_finds_is_never_absent() {
    let format = own::<AlwaysFound>();
    assert_eq!(places(&format.parse("{}").unwrap_err()), ["missing-field at "]);
    assert_eq!(format.parse(r#"{ "label": null }"#).unwrap().power_keys(), ["net"]);
}

/// A variable's value.
#[shape]
#[derive(Debug, Deserialize)]
#[meaning(power(key = "env:{$key}", sentence = ""))]
pub struct Variable(pub String);

/// Declares a struct with two flattened fields.
macro_rules! flattening {
    ($name:ident, $first:ty, $second:ty) => {
        /// Two flattened fields.
        #[shape]
        #[derive(Debug, Deserialize)]
        pub struct $name {
            /// The first.
            #[serde(flatten)]
            pub first: $first,
            /// The second.
            #[serde(flatten)]
            pub second: $second,
        }
    };
}

flattening!(MapAfterStruct, Option<Jail>, BTreeMap<String, Variable>);
flattening!(MapBeforeStruct, BTreeMap<String, Variable>, Jail);
flattening!(MapAfterEnum, Peer, BTreeMap<String, Variable>);
flattening!(MapAfterFlattening, AlwaysFound, BTreeMap<String, Variable>);
flattening!(PlainMapAfterEnum, Peer, BTreeMap<String, Value>);

#[test]
fn a_map_with_meanings_gets_no_key_of_another_field() {
    let parsed = own::<MapAfterStruct>().parse(r#"{ "only": "::1", "HOME": "/" }"#).unwrap();
    assert_eq!(parsed.power_keys(), ["env:HOME"]);
    assert_eq!(parsed.value().second.keys().collect::<Vec<_>>(), ["HOME"]);
    check_mistake::<MapBeforeStruct>("flatten it last");
    check_mistake::<MapAfterEnum>("flatten it last");
    check_mistake::<MapAfterFlattening>("flatten it last");
    assert!(own::<PlainMapAfterEnum>().parse(r#"{ "peer": "Fixed", "at": "::1", "more": 1 }"#).is_ok());
}
