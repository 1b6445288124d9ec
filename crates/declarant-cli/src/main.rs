//! The `declarant` command.

use std::process::ExitCode;

/// The system's allocator slows down on a large update, and costs a tenth of a tree's time.
#[cfg(feature = "mimalloc")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    declarant_cli::run()
}
