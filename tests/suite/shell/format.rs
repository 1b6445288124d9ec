//! The declarations, and the code that the format adds to them.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use std::sync::LazyLock;

use declarant::shape;
use declarant::{Format, Power, Powers, Scope};
use serde_json::{Value, json};

pub(crate) static FORMAT: LazyLock<Format<Value>> =
    LazyLock::new(|| crate::support::declared::<App>().with_scope("ports", PortRanges).with_supplier(expand_sets));

/// An app in a desktop shell.
#[shape]
#[meaning(identity = "{vendor}.{name}")]
pub struct App {
    /// Who makes it.
    pub vendor: String,
    /// Its name.
    pub name: String,
    /// What each group of windows may do.
    pub grants: Option<Vec<Grant>>,
    /// The files that it uses.
    pub files: Option<Files>,
    /// The shell's routes that it calls.
    #[meaning(items(power(key = "call:{$value}", sentence = "calls {$value}", scope = "route", always = ["call:GET /self/*"])))]
    pub calls: Option<Vec<String>>,
    /// The ports that it listens on.
    pub ports: Option<Vec<Ports>>,
    /// The programs that it starts, by name.
    #[meaning(values(power(key = "sidecar:{$key}", sentence = "starts {$value| }", pinned)))]
    pub sidecars: Option<BTreeMap<String, Vec<String>>>,
    /// The links that it opens. The first that matches takes a link.
    #[meaning(first_match)]
    pub links: Option<Vec<Link>>,
}

/// Commands for some windows.
#[shape]
pub struct Grant {
    /// The windows.
    #[meaning(set, items(power(key = "window:{$value}", sentence = "opens the window {$value}")))]
    pub windows: Vec<String>,
    /// The commands, such as `clipboard/read` or `clipboard/*`.
    #[meaning(items(power(
        key = "allow:{$value}",
        sentence = "uses {$value}",
        family = "command",
        scope = "segments",
        watch = "windows"
    )))]
    pub allow: Option<Vec<String>>,
    /// The commands left out.
    #[meaning(items(restricts(key = "deny:{$value}", sentence = "never uses {$value}", family = "command")))]
    pub deny: Option<Vec<String>>,
    /// Named sets of commands.
    pub sets: Option<Vec<String>>,
}

/// Paths, each standing for all that begin with it.
#[shape]
pub struct Files {
    /// What it reads.
    #[meaning(items(power(key = "read:{$value}", sentence = "reads {$value}", family = "read", scope = "prefix")))]
    pub read: Option<Vec<String>>,
    /// What it reads and writes.
    #[meaning(items(power(
        key = "write:{$value}",
        sentence = "writes {$value}",
        scope = "prefix",
        implies = "read:{$value}"
    )))]
    pub write: Option<Vec<String>>,
    /// What it never reads.
    #[meaning(items(restricts(key = "hidden:{$value}", sentence = "never reads {$value}", family = "read")))]
    pub hidden: Option<Vec<String>>,
}

/// A range of ports.
#[shape]
#[meaning(power(key = "listen:{from}-{to}", sentence = "listens on {from} to {to}", scope = "ports"))]
pub struct Ports {
    /// The first.
    pub from: u16,
    /// The last.
    pub to: u16,
    /// Whether other machines may connect.
    #[rule(default = false)]
    pub public: Option<bool>,
}

/// A kind of link.
#[shape]
#[meaning(power(key = "link:{path}", sentence = "opens links to {path}", scope = "segments"))]
pub struct Link {
    /// The link's path.
    pub path: String,
    /// Whether the owner confirms each one.
    #[rule(default = false)]
    pub confirm: Option<bool>,
}

struct PortRanges;

fn ports(power: &Power) -> RangeInclusive<u64> {
    let end = |hole| power.value(hole).and_then(Value::as_u64).unwrap();
    end("from")..=end("to")
}

fn first_new_port(approved: &[&Power], wanted: &Power) -> Option<u64> {
    ports(wanted).find(|port| approved.iter().all(|power| !ports(power).contains(port)))
}

impl Scope for PortRanges {
    fn covers(&self, approved: &[&Power], wanted: &Power) -> Option<usize> {
        let named = approved.iter().position(|power| ports(power).contains(ports(wanted).start()));
        named.filter(|_| first_new_port(approved, wanted).is_none())
    }

    fn overlaps(&self, one: &Power, other: &Power) -> bool {
        ports(one).start() <= ports(other).end() && ports(other).start() <= ports(one).end()
    }

    fn witness(&self, approved: &[&Power], wanted: &Power) -> Option<Value> {
        first_new_port(approved, wanted).map(|port| json!({ "port": port }))
    }
}

fn expand_sets(app: &Value, powers: &mut Powers) {
    let list = |value: &Value| value.as_array().cloned().unwrap_or_default();
    for (position, grant) in list(&app["grants"]).iter().enumerate() {
        let windows: BTreeSet<&str> = grant["windows"].as_array().unwrap().iter().flat_map(Value::as_str).collect();
        for set in list(&grant["sets"]) {
            let commands: &[&str] = if set == "editor" { &["clipboard/*", "dialog/open"] } else { &[] };
            for command in commands {
                let power = Power::new(format!("allow:{command}"), &format!("uses {command}"));
                powers.add(power.at(&format!("/grants/{position}/sets")).with_detail("windows", json!(windows)));
            }
        }
    }
}
