//! The Rust half of `npm --prefix tools run bench`. It prints its timings as JSON.

mod manifests;
mod scaling;
mod timing;
mod work;

use std::error::Error;
use std::{env, fs};

use serde_json::json;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [declarant, peer_schema, files @ ..] = &arguments[..] else {
        return Err("usage: declarant-benchmarks DECLARANT PEER_SCHEMA MANIFEST...".into());
    };
    let peer = jsonschema::validator_for(&serde_json::from_slice(&fs::read(peer_schema)?)?)?;
    let texts = files.iter().map(fs::read_to_string).collect::<Result<Vec<_>, _>>()?;
    println!(
        "{}",
        json!({ "manifests": manifests::time(&peer, &texts)?, "scaling": scaling::time(declarant.as_ref())? })
    );
    Ok(())
}
