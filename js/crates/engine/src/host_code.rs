//! Rules and scopes that are JavaScript functions.

use declarant::{Document, Format, FromChecked, Power, Scope};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;
use wasm_format::numbers;

// None of these methods throws: host-code.ts holds back a function's error until the call is over.
#[wasm_bindgen]
extern "C" {
    /// `HostCode` in host-code.ts.
    #[derive(Clone)]
    pub type HostCode;

    #[wasm_bindgen(method, getter, js_name = ruleNames)]
    fn rule_names(this: &HostCode) -> Vec<String>;

    #[wasm_bindgen(method, getter, js_name = scopeNames)]
    fn scope_names(this: &HostCode) -> Vec<String>;

    #[wasm_bindgen(method, getter)]
    pub(crate) fn refines(this: &HostCode) -> bool;

    #[wasm_bindgen(method)]
    fn findings(this: &HostCode, manifest: &str) -> Vec<Finding>;

    #[wasm_bindgen(method, js_name = problemOf)]
    fn problem_of(this: &HostCode, rule: &str, value: &str) -> Option<String>;

    #[wasm_bindgen(method)]
    fn covers(this: &HostCode, scope: &str, approved: &str, wanted: &str) -> Option<usize>;

    #[wasm_bindgen(method)]
    fn overlaps(this: &HostCode, scope: &str, one: &str, other: &str) -> bool;

    #[wasm_bindgen(method)]
    fn witness(this: &HostCode, scope: &str, approved: &str, wanted: &str) -> Option<String>;

    /// `CheckedFinding` in host-code.ts.
    type Finding;

    #[wasm_bindgen(method, getter)]
    fn code(this: &Finding) -> String;

    #[wasm_bindgen(method, getter)]
    fn message(this: &Finding) -> String;

    #[wasm_bindgen(method, getter)]
    fn pointer(this: &Finding) -> String;

    #[wasm_bindgen(method, getter, js_name = isWarning)]
    fn is_warning(this: &Finding) -> bool;
}

impl HostCode {
    pub(crate) fn add_to<T: FromChecked>(&self, mut format: Format<T>) -> Format<T> {
        for name in self.rule_names() {
            let (code, rule) = (self.clone(), name.clone());
            format = format.with_value_rule(&name, move |node| {
                let value = node.to_value();
                if numbers::first_inexact(&value, Some(node)).is_some() {
                    return Err(numbers::MESSAGE.to_owned());
                }
                code.problem_of(&rule, &value.to_string()).map_or(Ok(()), Err)
            });
        }
        for name in self.scope_names() {
            format = format.with_scope(&name, HostScope { code: self.clone(), name: name.clone() });
        }
        format
    }

    pub(crate) fn add_refine_to(&self, format: Format<Value>) -> Format<Value> {
        let code = self.clone();
        format.with_rule(move |manifest, findings| {
            if let Some(pointer) = numbers::first_inexact(manifest, Some(findings.document().root())) {
                findings.error(numbers::CODE, &pointer, numbers::MESSAGE.to_owned());
                return;
            }
            for found in code.findings(&manifest.to_string()) {
                if found.is_warning() {
                    findings.warning(&found.code(), &found.pointer(), found.message());
                } else {
                    findings.error(&found.code(), &found.pointer(), found.message());
                }
            }
        })
    }
}

struct HostScope {
    code: HostCode,
    name: String,
}

impl Scope for HostScope {
    fn covers(&self, approved: &[&Power], wanted: &Power) -> Option<usize> {
        self.code.covers(&self.name, &records(approved), &record(wanted).to_string())
    }

    fn overlaps(&self, one: &Power, other: &Power) -> bool {
        self.code.overlaps(&self.name, &record(one).to_string(), &record(other).to_string())
    }

    fn witness(&self, approved: &[&Power], wanted: &Power) -> Option<Value> {
        let json = self.code.witness(&self.name, &records(approved), &record(wanted).to_string())?;
        Some(Document::from_json(json).ok()?.root().to_value())
    }
}

fn records(powers: &[&Power]) -> String {
    powers.iter().map(|power| record(power)).collect::<Value>().to_string()
}

fn record(power: &Power) -> Value {
    let values: Value = power.values().map(|(hole, value)| (hole, value.clone())).collect();
    json!({ "key": power.key(), "values": values })
}
