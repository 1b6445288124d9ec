//! The module behind `declarant/intentic`.

mod entries;
mod sentences;

use declarant::{Document, Parsed, Syntax};
use declarant_intentic::routes::PublicRoutes;
use declarant_intentic::{self as intentic, Disclosure, HostVersion, Manifest, ServedBy, ToolServer, internal};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;
use wasm_format::{Format, Refusal};

/// The manifest's format, with all of its rules.
#[wasm_bindgen]
pub fn manifest_format() -> Format {
    Format::new(internal::manifest_format(intentic::types::format()))
}

/// A manifest's tool servers, in the form that intentic's TypeScript has.
#[wasm_bindgen]
pub fn tool_servers(format: &Format, json: &[u8]) -> Result<String, Refusal> {
    let manifest = parse(format, json)?;
    Ok(intentic::tool_servers(manifest.value()).iter().map(server_record).collect::<Value>().to_string())
}

/// The effects of the card at a position, or else of the extension.
#[wasm_bindgen]
pub fn effects(format: &Format, json: &[u8], card: Option<usize>) -> Result<String, Refusal> {
    let manifest = parse(format, json)?;
    let disclosures = match card {
        Some(position) => intentic::card_effects(&manifest, position),
        None => intentic::extension_effects(&manifest),
    };
    let record = |disclosure: &Disclosure| json!({ "effect": disclosure.effect, "names": disclosure.names });
    Ok(disclosures.iter().map(record).collect::<Value>().to_string())
}

/// The kinds of connection that become a server.
#[wasm_bindgen]
pub fn minting_kinds(format: &Format) -> Result<Vec<String>, Refusal> {
    Ok(internal::minting_kinds_of(typed(format)?.shape()).into_iter().map(str::to_owned).collect())
}

/// The ids that such a connection cannot have.
#[wasm_bindgen]
pub fn reserved_names() -> Vec<String> {
    intentic::RESERVED_NAMES.iter().copied().map(str::to_owned).collect()
}

/// Whether the host must refuse this id for a connection of this kind.
#[wasm_bindgen]
pub fn is_name_reserved(format: &Format, kind: &str, id: &str) -> Result<bool, Refusal> {
    Ok(internal::is_name_reserved_in(typed(format)?.shape(), kind, id))
}

/// Whether an engine range admits a host.
#[wasm_bindgen]
pub fn satisfies_engines(range: &str, version: &str) -> bool {
    version.parse().is_ok_and(|host: HostVersion| host.satisfies(range))
}

/// Whether a condition holds over an object of values.
#[wasm_bindgen]
pub fn when_holds(condition: &str, json: &[u8]) -> Result<bool, Refusal> {
    let document = Document::from_json(json).map_err(|report| Refusal::new("invalid-argument", report))?;
    let Value::Object(values) = document.root().to_value() else {
        return Err(Refusal::new("invalid-argument", "the values must be an object"));
    };
    intentic::when_holds(condition, &values).map_err(|invalid| Refusal::new("invalid-condition", invalid))
}

/// Whether a public route takes a request.
#[wasm_bindgen]
pub fn public_route_takes(route: &str, methods: Vec<String>, method: &str, path: &str) -> bool {
    let mut routes = PublicRoutes::default();
    routes.push(route, methods.iter().map(String::as_str));
    routes.landing(method, path).is_some()
}

/// The key of a connection's configuration that names its card.
#[wasm_bindgen]
pub fn discriminator(kind: &str) -> Option<String> {
    intentic::discriminator(kind).map(str::to_owned)
}

fn typed(format: &Format) -> Result<&declarant::Format<Manifest>, Refusal> {
    format.typed().ok_or_else(|| Refusal::new("invalid-argument", "this is not the manifest's format"))
}

fn parse(format: &Format, json: &[u8]) -> Result<Parsed<Manifest>, Refusal> {
    typed(format)?.parse(json).map_err(|report| Refusal::of_manifest(&report, json, Syntax::Json))
}

fn server_record(server: &ToolServer<'_>) -> Value {
    let serve = match server.served_by {
        ServedBy::Process { name, path } => json!({ "by": "process", "process": name, "path": path }),
        ServedBy::Backend { path } => json!({ "by": "backend", "path": path }),
        _ => json!({ "by": "host" }),
    };
    if server.is_per_card { json!({ "perCard": server.name, "serve": serve }) } else { json!({ "serve": serve }) }
}
