//! The binary as its users run it, in a folder of its own. The cases are model-written.

mod approvals;
mod check;
mod forged;
mod intentic;
mod plan_marshall;
mod saved;
mod schema_file;
mod updates;
mod workspace;
