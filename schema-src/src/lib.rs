//! The built-in formats, declared once. After a change here, run `cargo xtask schema`.
//!
//! A doc comment on a field is its hover text, written for an extension's author. A power's
//! sentence is written for the owner, and continues "This extension …".

mod common;
pub mod intentic;
pub mod keywords;
pub mod mcp;
pub mod plan_marshall;
pub mod settings;
pub mod skill_map;
pub mod tauri;
pub mod webextension;
pub mod zed;
