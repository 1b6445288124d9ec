//! Both readers that `#[shape]` gives a type agree with the one that serde derives alone.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::own;

/// Writes the same types twice: declared, and left to serde.
macro_rules! twice {
    ($($item:item)+) => {
        /// With `#[shape]`.
        pub mod declared {
            use super::*;
            $(#[declarant::shape] $item)+
        }
        /// Without.
        pub mod plain {
            use super::*;
            $($item)+
        }
    };
}

twice! {
    /// Tagged beside its content, but for two variants.
    #[derive(Debug, Deserialize, Serialize)]
    #[serde(tag = "on", content = "with", rename_all = "snake_case", rename_all_fields = "camelCase")]
    #[repr(u8)]
    pub enum Event {
        /// No content.
        Boot = 3,
        /// Not built.
        #[cfg(false)]
        Gone(Missing),
        /// In no manifest.
        #[serde(skip)]
        Internal,
        /// Named fields.
        Timer {
            /// A field with a default.
            #[serde(default)]
            every_second: u8,
            /// The other fields.
            #[serde(flatten)]
            limits: Limits,
        },
        /// Its own type.
        After(Box<Self>),
        /// No tag.
        #[serde(untagged)]
        Named(String),
        /// `null`.
        #[serde(untagged)]
        Never,
    }

    /// Flattens a struct, and has a default as a whole.
    #[derive(Debug, Default, Deserialize, Serialize)]
    #[serde(default)]
    pub struct Limits {
        /// A plain field.
        #[cfg_attr(true, serde(skip_serializing_if = "Option::is_none"))]
        pub most: Option<u8>,
        /// A struct inside a flattened one.
        #[serde(flatten)]
        pub quota: Quota,
    }

    /// The innermost struct.
    #[derive(Debug, Default, Deserialize, Serialize)]
    pub struct Quota {
        /// A field with an older name.
        #[serde(default, alias = "disk")]
        pub bytes: u8,
    }
}

#[test]
fn each_reader_gives_what_serde_gives() {
    let format = own::<declared::Event>();
    let timer = json!({ "with": { "disk": 2, "everySecond": 1, "most": 3 }, "on": "timer" });
    let after = |event: &Value| json!({ "on": "after", "with": event });
    let events = [json!({ "on": "boot" }), json!({ "on": "timer", "with": {} }), timer, json!("noon"), Value::Null];
    for manifest in events.iter().flat_map(|event| [event.clone(), after(event)]) {
        let expected = format!("{:?}", plain::Event::deserialize(&manifest).unwrap());
        assert_eq!(format!("{:?}", declared::Event::deserialize(&manifest).unwrap()), expected);
        let parsed = format.parse_strict(manifest.to_string()).unwrap_or_else(|report| panic!("{report}"));
        assert_eq!(format!("{:?}", parsed.value()), expected);
        assert_eq!(json!(parsed.value()), json!(plain::Event::deserialize(&manifest).unwrap()));
    }
}

#[test]
fn other_deserializers_get_the_errors_of_serde() {
    for manifest in [json!(1), json!({ "on": "gone" })] {
        let expected = plain::Event::deserialize(&manifest).unwrap_err().to_string();
        assert_eq!(declared::Event::deserialize(&manifest).unwrap_err().to_string(), expected);
    }
}
