//! Zed's `extension.toml`.

mod capabilities;
mod tables;

use std::collections::BTreeMap;

use declarant_macros::shape;
use serde_json::Value;

use capabilities::Capability;
use tables::{
    ContextServer, DebugAdapter, DebugLocator, Grammar, LanguageServer, Library, ModelProvider, SlashCommand,
};

/// The manifest of a Zed extension.
#[shape(files(names = ["extension.toml"], syntaxes = ["toml"]))]
#[meaning(identity = "{id}", folder)]
pub struct Manifest {
    /// Names the extension in Zed's registry.
    pub id: String,
    /// The name that people see.
    #[meaning(cosmetic)]
    pub name: String,
    /// The extension's own version.
    #[meaning(cosmetic)]
    pub version: String,
    /// The version of this file's format. Write 1.
    #[rule(minimum = 0, maximum = 1, authoring_only)]
    pub schema_version: i32,
    /// What the extension does.
    #[meaning(cosmetic)]
    pub description: Option<String>,
    /// Where its source is.
    #[meaning(cosmetic)]
    pub repository: Option<String>,
    /// Who wrote it.
    #[meaning(cosmetic)]
    pub authors: Option<Vec<String>>,
    /// The files of its colour themes.
    #[meaning(cosmetic)]
    pub themes: Option<Vec<String>>,
    /// The files of its icon themes.
    #[meaning(cosmetic)]
    pub icon_themes: Option<Vec<String>>,
    /// The folders of its languages.
    // Not cosmetic: such a folder may hold tasks, which run commands.
    pub languages: Option<Vec<String>>,
    /// The file or files of its snippets.
    #[meaning(cosmetic)]
    pub snippets: Option<Snippets>,
    /// Its compiled code.
    pub lib: Option<Library>,
    /// What its code may run, download and install. Below a `[table]` header, this key belongs to that table and
    /// grants nothing.
    pub capabilities: Option<Vec<Capability>>,
    /// Tree-sitter grammars, by name.
    pub grammars: Option<BTreeMap<String, Grammar>>,
    /// Language servers, by id. The extension's code chooses the program.
    #[meaning(values(power(
        key = "language-server:{$key}",
        sentence = "starts a program of its choice as the language server {$key}",
        level = "high"
    )))]
    pub language_servers: Option<BTreeMap<String, LanguageServer>>,
    /// MCP servers, by id. The extension's code chooses the program.
    #[meaning(values(power(
        key = "context-server:{$key}",
        sentence = "starts a program of its choice as the MCP server {$key}",
        level = "high"
    )))]
    pub context_servers: Option<BTreeMap<String, ContextServer>>,
    /// Debug adapters, by id. The extension's code chooses the program.
    #[meaning(values(power(
        key = "debug-adapter:{$key}",
        sentence = "starts a program of its choice as the debugger {$key}",
        level = "high"
    )))]
    pub debug_adapters: Option<BTreeMap<String, DebugAdapter>>,
    /// Debug locators, by id. Each turns a task into a program to debug.
    #[meaning(values(power(
        key = "debug-locator:{$key}",
        sentence = "chooses the program that is debugged, through {$key}"
    )))]
    pub debug_locators: Option<BTreeMap<String, DebugLocator>>,
    /// Agents, by id. Only some versions of Zed read this.
    #[meaning(values(power(
        key = "agent-server:{$key}",
        sentence = "downloads and starts the agent {$key}",
        level = "high"
    )))]
    pub agent_servers: Option<BTreeMap<String, Value>>,
    /// Commands for the assistant, by name.
    pub slash_commands: Option<BTreeMap<String, SlashCommand>>,
    /// Providers of language models, by id.
    pub language_model_providers: Option<BTreeMap<String, ModelProvider>>,
    /// Sources of documentation, by id. Only some versions of Zed read this.
    pub indexed_docs_providers: Option<Value>,
}

/// Where an extension's snippets are.
#[shape]
#[serde(untagged)]
pub enum Snippets {
    /// One file.
    One(String),
    /// Several files.
    Several(Vec<String>),
}
