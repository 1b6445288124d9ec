//! The meanings of a capability's entries.
//!
//! Each is declared once for each kind of caller, and those of `allow` and `deny` also for each kind of target. So
//! they are written from two tables, where attributes would repeat themselves forty times.

use serde_json::{Value, json};

/// Names whose entries apply to every window and page.
const APP_WIDE: &str = "'(^|:)(scope|scope-[^:]*|deny-[^:]*)$'";
/// Names that take a command away.
const BLOCKING: &str = "'(^|:)deny-[^:]*$'";
/// Sets of the official plugins that hold a scope with no command, which Tauri gives to the whole app.
const WITH_GLOBAL_SCOPE: &str = concat!(
    "'^(fs:(default|create-app-specific-dirs|read-app-specific-dirs-recursive|allow-[a-z]+-(read|write|meta)(-recursive)?)",
    "|opener:(default|allow-default-urls))$'"
);
/// Names that deny paths and no command, and so need no caller.
const DENYING_PATHS: &str = "'^fs:deny-(default|webview-data-[a-z]+)$'";

/// How an entry is written.
#[derive(Clone, Copy)]
pub(super) enum Form {
    /// As a name.
    Bare,
    /// As an object.
    Scoped,
}

impl Form {
    /// The start of a path from the entry to a field of its capability.
    fn way_out(self) -> &'static str {
        match self {
            Self::Bare => "",
            Self::Scoped => "../",
        }
    }
}

/// Some callers that an entry applies to. They end each of its keys.
struct Callers {
    /// Starts a family's name. Callers with the same one can contain each other.
    prefix: &'static str,
    key: String,
    words: String,
    when: String,
    each: Value,
    scopes: Value,
}

impl Callers {
    /// `name` is the path of the entry's name.
    fn all(form: Form, name: &str) -> [Self; 5] {
        let out = form.way_out();
        // A caller is reached through its window or through its webview, whatever the other one is.
        let windows = json!({ "window": format!("{out}windows"), "webview": ["*"] });
        let webviews = json!({ "window": ["*"], "webview": format!("{out}webviews") });
        let in_window = || Self::labelled(out, name, "the window {$window}", windows.clone());
        let in_webview = || Self::labelled(out, name, "the webview {$webview}", webviews.clone());
        [
            in_window().local(out),
            in_webview().local(out),
            in_window().remote(out),
            in_webview().remote(out),
            Self::whole_app(out, name),
        ]
    }

    fn whole_app(out: &str, name: &str) -> Self {
        let platforms = json!({ "name": "subset", "absent": ["linux", "macOS", "windows", "android", "iOS"] });
        let has_label = format!("({out}windows && {out}windows != []) || ({out}webviews && {out}webviews != [])");
        let has_caller = format!("({has_label}) && {}", has_origin(out));
        Self {
            prefix: "app-",
            key: format!("platforms={{{out}platforms!json}}"),
            words: format!("the whole app{{{out}platforms? on {{{out}platforms}}:}}"),
            // With a caller, a set asks as that caller's, which covers its scope too.
            when: format!(
                "{out}platforms != [] && ({name} matches {APP_WIDE} || ({name} matches {WITH_GLOBAL_SCOPE} && !({has_caller})))"
            ),
            each: json!({}),
            scopes: json!({ format!("{out}platforms"): platforms }),
        }
    }

    fn labelled(out: &str, name: &str, words: &str, each: Value) -> Self {
        let Self { key, mut scopes, .. } = Self::whole_app(out, name);
        scopes["$window"] = json!({ "name": "wildcard", "sets": true });
        scopes["$webview"] = scopes["$window"].clone();
        Self {
            prefix: "",
            key: format!("window={{$window}} webview={{$webview}} {key}"),
            words: format!("{words}{{{out}platforms? on {{{out}platforms}}:}}"),
            when: format!("{out}platforms != [] && !({name} matches {APP_WIDE})"),
            each,
            scopes,
        }
    }

    fn local(self, out: &str) -> Self {
        Self { when: format!("{out}local && {}", self.when), ..self }
    }

    fn remote(mut self, out: &str) -> Self {
        self.each["origin"] = format!("{out}remote.urls").into();
        self.scopes["$origin"] = "url".into();
        Self {
            prefix: "remote-",
            key: format!("origin={{$origin}} {}", self.key),
            words: format!("pages from {{$origin}} in {}", self.words),
            ..self
        }
    }

    fn is_whole_app(&self) -> bool {
        self.prefix == "app-"
    }

    /// A page from another origin is code that the app does not ship.
    fn level(&self) -> &'static str {
        if self.each.get("origin").is_some() { "high" } else { "normal" }
    }

    /// A power or a restriction for these callers.
    fn meaning(&self, kind: &str, subject: &str, sentence: &str, when: &str) -> Value {
        let family = format!("{}{kind}", self.prefix);
        let mut meaning = json!({
            "key": format!("{family}:{subject} {}", self.key),
            "sentence": sentence,
            "family": family,
            "context": "parent",
            "when": format!("{} && {when}", self.when),
            "scopes": self.scopes,
        });
        if !self.is_whole_app() {
            meaning["each"] = self.each.clone();
        }
        meaning
    }
}

fn has_origin(out: &str) -> String {
    format!("({out}local || ({out}remote && {out}remote.urls != []))")
}

/// How some plugins read the values of `allow` and `deny`.
struct Targets {
    kind: &'static str,
    when: &'static str,
    hole: &'static str,
    words: &'static str,
    scope: Option<Value>,
}

impl Targets {
    fn all() -> [Self; 3] {
        [
            Self {
                kind: "path",
                when: "identifier.plugin == 'fs'",
                hole: "{$value}",
                words: "{$value.path?{$value.path}:{$value}}",
                scope: Some(json!({ "name": "glob", "ignoreCase": true, "rooted": true, "field": "path" })),
            },
            Self {
                kind: "url",
                when: "identifier.plugin == 'http'",
                hole: "{$value}",
                words: "{$value.url?{$value.url}:{$value}}",
                scope: Some(json!({ "name": "url", "field": "url" })),
            },
            Self {
                kind: "value",
                when: "!(identifier.plugin in ['fs', 'http'])",
                hole: "{$value!json}",
                words: "{$value}",
                scope: None,
            },
        ]
    }

    fn meaning(&self, callers: &Callers, list: &str, sentence: &str) -> Value {
        let subject = format!("{{identifier.plugin}}:{{identifier.permission}} {}", self.hole);
        let mut meaning = callers.meaning(&format!("{list}-{}", self.kind), &subject, sentence, self.when);
        if let Some(scope) = &self.scope {
            meaning["scopes"]["$value"] = scope.clone();
        }
        meaning
    }
}

/// The powers of an entry's name.
pub(super) fn uses(form: Form) -> Value {
    let power = |callers: &Callers| {
        let sentence = format!("lets {} use {{$value}}", callers.words);
        let when = format!("!($value matches {BLOCKING})");
        let mut power = callers.meaning("use", "{$value.plugin}:{$value.permission}", &sentence, &when);
        power["level"] = callers.level().into();
        power
    };
    Callers::all(form, "$value").iter().map(power).collect()
}

/// The restrictions of a name that denies. They also bind the app's other files.
pub(super) fn blocks(form: Form) -> Value {
    let out = form.way_out();
    let callers = Callers { when: format!("{out}platforms != []"), ..Callers::whole_app(out, "$value") };
    let block = |name: &str, when: &str| {
        beyond_the_file(callers.meaning("block", name, &format!("holds {} to {name}", callers.words), when))
    };
    let denies = format!("$value matches {BLOCKING} && ($value matches {DENYING_PATHS} || {})", has_origin(out));
    json!([block("{$value}", &denies), block("{$value.plugin}:deny-{$value.permission}", "$value == 'fs:default'")])
}

/// The powers of an item of `allow`.
pub(super) fn allowed() -> Value {
    for_each_target(|callers, targets| {
        let sentence = format!("lets {} use {{identifier}} on {}", callers.words, targets.words);
        let mut power = targets.meaning(callers, "allow", &sentence);
        power["level"] = callers.level().into();
        power
    })
}

/// The restrictions of an item of `deny`.
pub(super) fn denied() -> Value {
    for_each_target(|callers, targets| {
        let sentence = format!("keeps {} from using {{identifier}} on {}", callers.words, targets.words);
        let mut restriction = targets.meaning(callers, "deny", &sentence);
        if callers.is_whole_app() {
            let is_global = format!("identifier matches {APP_WIDE} || identifier matches {WITH_GLOBAL_SCOPE}");
            restriction["when"] = format!("../platforms != [] && ({is_global}) && {}", targets.when).into();
            return beyond_the_file(restriction);
        }
        // Tauri pools the lists of all entries, so a deny matters while its caller uses any name of that plugin.
        restriction["reach"] = "file".into();
        restriction["family"] = format!("{}use", callers.prefix).into();
        restriction["meets"] = json!({
            "$value.plugin": "identifier.plugin",
            "$window": "$window",
            "$webview": "$webview",
            "platforms": "../platforms",
            "../platforms": "../platforms",
        });
        if callers.each.get("origin").is_some() {
            restriction["meets"]["$origin"] = "$origin".into();
        }
        restriction
    })
}

/// A restriction whose loss asks whatever this file grants.
fn beyond_the_file(mut restriction: Value) -> Value {
    restriction["reach"] = "always".into();
    if let Some(settings) = restriction.as_object_mut() {
        settings.remove("family");
    }
    restriction
}

fn for_each_target(meaning: impl Fn(&Callers, &Targets) -> Value) -> Value {
    let mut meanings = Vec::new();
    for targets in Targets::all() {
        meanings.extend(Callers::all(Form::Scoped, "identifier").iter().map(|callers| meaning(callers, &targets)));
    }
    meanings.into()
}
