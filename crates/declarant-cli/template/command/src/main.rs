//! `declarant`'s verbs around this host's format, so that authors and CI get the host's own verdict.

use std::process::ExitCode;

use declarant_cli::{KnownFormat, run_for_host};
use generated::plugin::{SCHEMA, SCHEMA_URL};

fn main() -> ExitCode {
    let plugin = KnownFormat::new("plugin", host::format()).with_schema(SCHEMA, SCHEMA_URL);
    run_for_host("plugins", env!("CARGO_PKG_VERSION"), [plugin])
}
