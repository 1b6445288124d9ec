//! The host gets the variant that the powers were read from, or no value.

use std::collections::{BTreeMap, BTreeSet};
use std::net::IpAddr;

use declarant::shape;
use serde::Deserialize;
use serde_json::{Value, json};

use super::serde_attributes::User;
use super::{own, places, shape_of};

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

/// serde alone would read what is inside it from a copy.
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

/// Refuses any other text, with the error that serde has for another variant's tag.
#[derive(Debug, Deserialize, PartialEq)]
pub enum Shell {
    /// The one value.
    Safe,
}

/// Its schema takes more than its type does.
#[shape]
#[derive(Debug, Deserialize)]
#[serde(untagged)]
pub enum ShellOrScript {
    /// The first.
    First(#[schemars(with = "String")] Shell),
    /// The second.
    #[meaning(power(key = "second", sentence = ""))]
    Second(String),
}

#[track_caller]
fn check_refused<Root>(manifest: Value, pointer: &str)
where
    Root: schemars::JsonSchema + serde::de::DeserializeOwned + std::fmt::Debug,
{
    let report = own::<Root>().parse(manifest.to_string()).unwrap_err();
    assert_eq!(places(&report), [format!("refused-value at {pointer}")]);
}

#[test]
fn a_refused_value_does_not_fall_to_a_later_variant() {
    check_refused::<ShellOrScript>(json!("rm"), "");
    check_refused::<AddressOrPath>(json!("/etc"), "");
    check_refused::<DeviceOrScript>(json!("rm"), "");
    check_refused::<UserOrScript>(json!("root"), "");
    check_refused::<AddressesOrPaths>(json!(["::1", "/etc"]), "/1");
    check_refused::<PortsOrNames>(json!({ "80000": true }), "/80000");
    check_refused::<Target>(json!({ "kind": "Only", "to": "/etc" }), "/to");
}

/// Not declared, so serde chooses its variant.
#[derive(Debug, Deserialize, PartialEq)]
#[serde(untagged)]
enum Undeclared {
    First(Shell),
    Second(String),
}

/// Not declared, so serde copies what is inside it.
#[derive(Debug, Deserialize)]
#[serde(tag = "kind")]
enum UndeclaredTarget {
    Only { to: AddressOrPath },
}

#[test]
fn where_serde_chooses_a_value_in_doubt_is_refused() {
    let format = declarant::Format::<Undeclared>::for_serde(shape_of::<ShellOrScript>());
    assert_eq!(places(&format.parse(r#""rm""#).unwrap_err()), ["ambiguous-value at "]);
    assert_eq!(*format.parse(r#""Safe""#).unwrap().value(), Undeclared::First(Shell::Safe));

    let format = declarant::Format::<UndeclaredTarget>::for_serde(shape_of::<Target>());
    assert_eq!(places(&format.parse(r#"{ "kind": "Only", "to": "/" }"#).unwrap_err()), ["ambiguous-value at /to"]);
    let parsed = format.parse(r#"{ "kind": "Only", "to": "::1" }"#).unwrap();
    assert!(matches!(parsed.value(), UndeclaredTarget::Only { to: AddressOrPath::First(_) }));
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
    assert_eq!(check(r#""/etc""#), ["refused-value at "]);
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

/// Has one value for the checker.
#[shape]
#[derive(Debug, Deserialize)]
#[rule(equals = 1)]
pub struct One(pub u8);

/// Has another.
#[shape]
#[derive(Debug, Deserialize)]
#[rule(equals = 2)]
pub struct Two(pub u8);

/// Has another value of the same field.
#[shape]
#[derive(Debug, Deserialize)]
pub struct Unequal {
    /// The field.
    #[rule(equals = "open")]
    pub kind: String,
}

either!(OneOrTwo, One, Two);
either!(EitherKind, Equal, Unequal);

#[test]
fn variants_that_only_the_checker_tells_apart_are_filled_as_it_marked_them() {
    macro_rules! check {
        ($($name:ident: $first:tt, $second:tt;)+) => {$(
            let parsed = own::<$name>().parse(json!($first).to_string()).unwrap();
            assert!(matches!(parsed.value(), $name::First(_)) && parsed.power_keys().is_empty(), "{parsed:?}");
            let parsed = own::<$name>().parse(json!($second).to_string()).unwrap();
            assert!(matches!(parsed.value(), $name::Second(_)) && parsed.power_keys() == ["second"], "{parsed:?}");
        )+};
    }
    check! {
        SealedFirst: {}, { "kind": "safe" };
        EqualFirst: { "kind": "safe" }, {};
        RequiredFirst: { "name": "a" }, { "kind": "safe" };
        DenyingFirst: {}, { "kind": "safe" };
        SealedOrText: {}, "a";
        OneOrTwo: 1, 2;
        EitherKind: { "kind": "safe" }, { "kind": "open" };
        PortsOrNames: { "80": true }, { "web": true };
    }
}

/// serde alone takes the first variant for any text.
#[shape]
#[derive(Debug, Deserialize)]
#[serde(untagged)]
pub enum Source {
    /// The first.
    Near {
        /// A path.
        #[rule(pattern = "^/")]
        from: String,
    },
    /// The second.
    #[meaning(power(key = "far:{from}", sentence = ""))]
    Far {
        /// Any other text.
        from: String,
    },
}

/// Has the variants' names of `Source`.
#[shape]
#[derive(Debug, Deserialize)]
#[serde(untagged)]
pub enum Sink {
    /// The first.
    Near {
        /// A path.
        #[rule(pattern = "^/")]
        to: String,
    },
    /// The second.
    #[meaning(power(key = "sink:{to}", sentence = ""))]
    Far {
        /// Any other text.
        to: String,
    },
}

/// Holds such enums in each way for which serde makes a copy.
#[shape]
#[derive(Debug, Deserialize)]
#[serde(tag = "kind")]
pub enum Step {
    /// Beside the tag.
    Read(Source),
    /// Side by side.
    Copy {
        /// Always there.
        #[serde(flatten)]
        source: Source,
        /// May be absent.
        #[serde(flatten)]
        sink: Option<Sink>,
    },
    /// In a list.
    All {
        /// Further steps.
        steps: Vec<Self>,
    },
}

/// Has a map beside such an enum.
#[shape]
#[derive(Debug, Deserialize)]
pub struct Fetch {
    /// Always there.
    #[serde(flatten)]
    pub source: Source,
    /// May be absent.
    #[serde(flatten)]
    pub sink: Option<Sink>,
    /// The other keys.
    #[serde(flatten)]
    pub rest: BTreeMap<String, Value>,
}

/// Not declared, so serde reads the enum from a copy.
#[derive(Debug, Deserialize)]
struct UndeclaredFetch {
    #[serde(flatten)]
    source: Source,
}

#[test]
fn a_flattened_enum_is_the_marked_one_or_is_refused() {
    let text = r#"[{ "from": "a", "to": "/b", "more": 1 }, { "from": "/" }]"#;
    let fetches = own::<Vec<Fetch>>().parse(text).unwrap().into_value();
    assert!(matches!(fetches[0], Fetch { source: Source::Far { .. }, sink: Some(Sink::Near { .. }), .. }));
    assert!(matches!(fetches[1], Fetch { source: Source::Near { .. }, sink: None, .. }));

    let format = declarant::Format::<UndeclaredFetch>::for_serde(shape_of::<Fetch>());
    assert_eq!(places(&format.parse(r#"{ "from": "a" }"#).unwrap_err()), ["ambiguous-value at "]);
    assert!(matches!(format.parse(r#"{ "from": "/" }"#).unwrap().value().source, Source::Near { .. }));
}

fn far_places(step: &Step, found: &mut BTreeSet<String>) {
    if let Step::Read(Source::Far { from }) | Step::Copy { source: Source::Far { from }, .. } = step {
        found.insert(format!("far:{from}"));
    }
    if let Step::Copy { sink: Some(Sink::Far { to }), .. } = step {
        found.insert(format!("sink:{to}"));
    }
    if let Step::All { steps } = step {
        steps.iter().for_each(|step| far_places(step, found));
    }
}

fn some_step(random: &mut fastrand::Rng, depth: usize) -> Value {
    let [from, to] = [(); 2].map(|()| format!("{}{}", if random.bool() { "/" } else { "" }, random.u16(..)));
    match random.usize(..if depth < 3 { 5 } else { 3 }) {
        0 => json!({ "from": from, "kind": "Read" }),
        1 => json!({ "kind": "Copy", "from": from }),
        2 => json!({ "to": to, "kind": "Copy", "from": from }),
        _ => json!({ "kind": "All", "steps": (0..3).map(|_| some_step(random, depth + 1)).collect::<Value>() }),
    }
}

#[test]
fn each_variant_is_the_marked_one_wherever_its_enum_stands() {
    let format = own::<Step>();
    for seed in 0..200 {
        let text = some_step(&mut fastrand::Rng::with_seed(seed), 0).to_string();
        let parsed = format.parse(&text).unwrap_or_else(|report| panic!("{report}\nin {text}"));
        let mut received = BTreeSet::new();
        far_places(parsed.value(), &mut received);
        let listed: BTreeSet<String> = parsed.powers().iter().map(|power| power.key().to_owned()).collect();
        assert_eq!(received, listed, "{text}");
    }
}
