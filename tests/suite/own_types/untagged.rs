//! The host gets the variant that the powers were read from, or no value.

use std::collections::BTreeMap;
use std::net::IpAddr;

use declarant::shape;
use serde::Deserialize;
use serde_json::{Value, json};

use super::serde_attributes::User;
use super::{check_mistake, own, places};

/// Declares an untagged enum whose second variant has a power.
macro_rules! either {
    ($name:ident, $first:ty, $second:ty) => {
        /// Two variants.
        #[shape]
        #[derive(Debug, Deserialize)]
        #[serde(untagged)]
        pub enum $name {
            /// The first.
            First($first),
            /// The second.
            #[meaning(power(key = "second", sentence = ""))]
            Second($second),
        }
    };
}

/// Refuses any text, in words like those that serde has for a value of another form.
#[derive(Debug, Deserialize, schemars::JsonSchema)]
#[serde(try_from = "String")]
pub struct Device;

impl TryFrom<String> for Device {
    type Error = &'static str;

    fn try_from(_: String) -> Result<Self, Self::Error> {
        Err("invalid type of device")
    }
}

either!(DeviceOrScript, Device, String);
either!(AddressOrPath, IpAddr, String);
either!(UserOrScript, User, String);
either!(AddressesOrPaths, Vec<IpAddr>, Vec<String>);
either!(PortsOrNames, BTreeMap<u16, bool>, BTreeMap<String, bool>);

/// serde reads what is inside it before it knows the types.
#[shape]
#[derive(Debug, Deserialize)]
#[serde(tag = "kind")]
pub enum Target {
    /// The one variant.
    Only {
        /// Not tagged.
        to: AddressOrPath,
    },
}

#[track_caller]
fn check_ambiguous<Root>(manifest: Value, pointer: &str)
where
    Root: schemars::JsonSchema + serde::de::DeserializeOwned + std::fmt::Debug,
{
    let report = own::<Root>().parse(manifest.to_string()).unwrap_err();
    assert_eq!(places(&report), [format!("ambiguous-value at {pointer}")]);
}

#[test]
fn a_refused_value_does_not_fall_to_a_later_variant() {
    check_ambiguous::<AddressOrPath>(json!("/etc"), "");
    check_ambiguous::<DeviceOrScript>(json!("rm"), "");
    check_ambiguous::<UserOrScript>(json!("root"), "");
    check_ambiguous::<AddressesOrPaths>(json!(["::1", "/etc"]), "");
    check_ambiguous::<PortsOrNames>(json!({ "80": true }), "");
    check_ambiguous::<Target>(json!({ "kind": "Only", "to": "/etc" }), "/to");
}

#[test]
fn a_value_that_its_variant_takes_passes_whatever_comes_later() {
    assert!(matches!(own::<AddressOrPath>().parse(r#""::1""#).unwrap().value(), AddressOrPath::First(_)));
    assert_eq!(own::<UserOrScript>().parse(r#""ann""#).unwrap().power_keys(), ["user:ann"]);
}

#[test]
fn a_command_takes_the_format_of_a_hosts_own_types() {
    let known = declarant_project::KnownFormat::new("own", own::<AddressOrPath>());
    let check = |text: &str| {
        let file = declarant_project::FileContents::new("own.json".as_ref(), text.as_bytes());
        places(&known.file_reader().check(file, declarant::Mode::Strict))
    };
    assert_eq!(check(r#""::1""#), [""; 0]);
    assert_eq!(check(r#""/etc""#), ["ambiguous-value at "]);
}

/// Sealed, and serde does not know it.
#[shape(sealed)]
#[derive(Debug, Deserialize)]
pub struct Sealed {}

/// Sealed by serde.
#[shape]
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Denying {}

/// Has one value for the checker, and any for serde.
#[shape]
#[derive(Debug, Deserialize)]
pub struct Equal {
    /// The field.
    #[rule(equals = "safe")]
    pub kind: String,
}

/// Needs a field for the checker, and none for serde.
#[shape]
#[derive(Debug, Deserialize)]
pub struct Required {
    /// The field.
    #[rule(required)]
    pub name: Option<String>,
}

either!(SealedFirst, Sealed, Equal);
either!(EqualFirst, Equal, Sealed);
either!(RequiredFirst, Required, Equal);
either!(DenyingFirst, Denying, Equal);
either!(SealedOrText, Sealed, String);

#[test]
fn variants_that_only_the_checker_tells_apart_stop_the_generator() {
    check_mistake::<SealedFirst>("serde knows nothing of");
    check_mistake::<EqualFirst>("serde knows nothing of");
    check_mistake::<RequiredFirst>("serde knows nothing of");
    assert_eq!(own::<DenyingFirst>().parse(r#"{ "kind": "safe" }"#).unwrap().power_keys(), ["second"]);
    assert_eq!(own::<SealedOrText>().parse(r#""a""#).unwrap().power_keys(), ["second"]);
}
