//! `declarant`'s verbs around the hub's format, so that authors and CI get the hub's own verdict.

use std::process::ExitCode;

use declarant_cli::{KnownFormat, run_for_host};
use hub_generated::addon::{SCHEMA, SCHEMA_URL};

fn main() -> ExitCode {
    let addon = KnownFormat::new("addon", hub::format()).with_schema(SCHEMA, SCHEMA_URL).with_codes(hub::CODES);
    run_for_host("addons", env!("CARGO_PKG_VERSION"), [addon])
}
