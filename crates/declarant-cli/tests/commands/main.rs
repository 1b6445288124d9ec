//! The binary as its users run it, in a folder of its own. The cases are model-written.

mod approvals;
mod check;
mod compat;
mod fix;
mod forged;
mod hidden;
mod import;
mod init;
mod intentic;
mod mcp_and_skill_map;
mod mcp_call;
mod mcp_clients;
mod mcp_config;
mod mcp_secrets;
mod pinned_files;
mod plan_marshall;
mod policy;
mod review;
mod review_model;
mod saved;
mod schema_file;
mod settings;
mod unseen;
mod updates;
mod workspace;
