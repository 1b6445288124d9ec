//! From text in TOML, YAML or JSON with comments to a verdict, beside the same parser with `jsonschema`.

mod yaml;

use std::hint::black_box;

use declarant::{Document, Mode, Syntax};
use declarant_intentic as intentic;
use jsonc_parser::ParseOptions;
use jsonschema::Validator;
use serde_json::{Value, json};

use crate::timing;

const ROUNDS: usize = 51;

struct Case {
    syntax: Syntax,
    /// `None` for a manifest that the syntax cannot hold, as TOML has no `null`.
    write: fn(&Value) -> Option<String>,
    read_for_peer: fn(&str) -> Option<Value>,
}

const CASES: [Case; 3] = [
    Case {
        syntax: Syntax::Toml,
        write: |manifest| toml::to_string(manifest).ok(),
        read_for_peer: |text| toml::from_str(text).ok(),
    },
    Case { syntax: Syntax::Yaml, write: |manifest| Some(yaml::write(manifest)), read_for_peer: yaml::read },
    Case {
        syntax: Syntax::Jsonc,
        write: |manifest| Some(with_comments(manifest)),
        read_for_peer: |text| jsonc_parser::parse_to_serde_value(text, &ParseOptions::default()).ok(),
    },
];

/// Microseconds per manifest, by syntax. The manifests are given as JSON, and rewritten in each.
pub fn time(peer: &Validator, texts: &[String]) -> Result<Value, String> {
    let documents: Result<Vec<Document>, _> = texts.iter().map(Document::from_json).collect();
    let documents = documents.map_err(|report| report.to_string())?;
    let manifests: Vec<Value> = documents.iter().map(|document| document.root().to_value()).collect();
    CASES.iter().map(|case| case.time(peer, &manifests)).collect()
}

impl Case {
    fn time(&self, peer: &Validator, manifests: &[Value]) -> Result<Value, String> {
        let mut texts = Vec::new();
        for manifest in manifests {
            let Some(text) = (self.write)(manifest) else { continue };
            let ours = Document::read(&text, self.syntax).ok().map(|document| document.root().to_value());
            if ours.as_ref() != Some(manifest) || (self.read_for_peer)(&text) != ours {
                return Err(format!("the two sides would not read the same manifest from {text}"));
            }
            texts.push(text);
        }
        let by_peer = || {
            for text in &texts {
                black_box((self.read_for_peer)(black_box(text)).is_some_and(|value| peer.is_valid(&value)));
            }
        };
        let by_declarant = || {
            for text in &texts {
                let document = Document::read(black_box(text), self.syntax);
                black_box(document.is_ok_and(|read| intentic::format().check_shape(&read, Mode::Strict).is_valid()));
            }
        };
        let seconds = timing::medians(ROUNDS, [&by_peer, &by_declarant]);
        let [jsonschema, shape] = seconds.map(|seconds| seconds * 1e6 / texts.len() as f64);
        Ok(json!({ "name": self.syntax.to_string(), "count": texts.len(), "jsonschema": jsonschema, "shape": shape }))
    }
}

/// Indented JSON with a comment above each key of the root.
fn with_comments(manifest: &Value) -> String {
    format!("{manifest:#}\n").replace("\n  \"", "\n  // What this key is for.\n  \"")
}
