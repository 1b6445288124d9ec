//! The Rust half of `npm --prefix tools run bench`. Each job prints its figures as JSON.

mod cachegrind;
mod counts;
mod instructions;
mod scaling;
mod syntaxes;
mod timing;
mod updates;
mod verdicts;
mod work;

use std::error::Error;
use std::{env, fs, io};

const USAGE: &str = "usage: declarant-benchmarks verdicts SCHEMA DOCUMENT...
       declarant-benchmarks verdict SIDE TIMES SCHEMA DOCUMENT...
       declarant-benchmarks syntaxes PEER_SCHEMA MANIFEST...
       declarant-benchmarks updates OLD NEW [OLD NEW]...
       declarant-benchmarks scaling DECLARANT
       declarant-benchmarks instructions
       declarant-benchmarks repeat CASE SIZE TIMES
       declarant-benchmarks counts [--save | OLD NEW [OLD NEW]...]
       declarant-benchmarks job NAME TIMES OLD NEW [OLD NEW]...";

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let figures = match arguments[..] {
        ["verdicts", schema, ref files @ ..] => verdicts::measure(schema, files)?,
        ["verdict", side, times, schema, ref files @ ..] => {
            return verdicts::repeat(side, times.parse()?, schema, files);
        }
        ["syntaxes", peer_schema, ref files @ ..] => syntaxes::time(&peer(peer_schema)?, &read_all(files)?)?,
        ["updates", ref files @ ..] => updates::time(&read_all(files)?)?,
        ["scaling", declarant] => scaling::time(declarant.as_ref())?,
        ["instructions"] => instructions::count()?,
        ["repeat", case, size, times] => return instructions::repeat(case.parse()?, size.parse()?, times.parse()?),
        ["counts", "--save"] => return counts::save(),
        ["counts", ref files @ ..] => return counts::compare(files),
        ["job", name, times, ref files @ ..] => return counts::repeat(name, times.parse()?, &read_all(files)?),
        _ => return Err(USAGE.into()),
    };
    println!("{figures}");
    Ok(())
}

fn peer(schema: &str) -> Result<jsonschema::Validator, Box<dyn Error>> {
    Ok(jsonschema::validator_for(&serde_json::from_slice(&fs::read(schema)?)?)?)
}

fn read_all(files: &[&str]) -> io::Result<Vec<String>> {
    files.iter().map(fs::read_to_string).collect()
}
