//! The tables that describe what an extension provides.

use std::collections::BTreeMap;

use declarant_macros::shape;
use serde_json::Value;

const SEMANTIC_VERSION: &str = concat!(
    r"^(?:0|[1-9]\d*)\.(?:0|[1-9]\d*)\.(?:0|[1-9]\d*)",
    r"(?:-[0-9A-Za-z-]+(?:\.[0-9A-Za-z-]+)*)?(?:\+[0-9A-Za-z-]+(?:\.[0-9A-Za-z-]+)*)?$"
);

/// An extension's compiled code.
#[shape]
pub struct Library {
    /// The language that it was written in.
    pub kind: Option<LibraryKind>,
    /// The version of Zed's extension API that it was built for.
    #[rule(pattern = SEMANTIC_VERSION, advice = "write three numbers, such as `0.4.1`")]
    pub version: Option<String>,
}

/// The language of an extension's code.
#[shape]
pub enum LibraryKind {
    /// Rust, compiled to WebAssembly.
    Rust,
}

/// A Tree-sitter grammar in a git repository.
#[shape]
#[rule(must(
    "rev exists || commit exists",
    code = "grammar-revision",
    message = "a grammar needs `rev`, the commit to build"
))]
#[rule(must(
    "!(rev exists && commit exists)",
    at = "commit",
    code = "grammar-revision",
    message = "`commit` is another name for `rev`; keep one of them"
))]
pub struct Grammar {
    /// The repository's URL.
    pub repository: String,
    /// The commit to build.
    pub rev: Option<String>,
    /// Another name for `rev`.
    pub commit: Option<String>,
    /// The grammar's folder in the repository.
    pub path: Option<String>,
}

/// A language server.
#[shape]
pub struct LanguageServer {
    /// A name for people who read this file. Zed does not read it.
    #[meaning(cosmetic)]
    pub name: Option<Value>,
    /// The languages that it serves.
    #[meaning(cosmetic)]
    pub languages: Option<Vec<String>>,
    /// The one language that it serves. It counts only while `languages` is empty.
    #[meaning(cosmetic)]
    pub language: Option<String>,
    /// For each of Zed's languages, the id that the server knows it by.
    #[meaning(cosmetic)]
    pub language_ids: Option<BTreeMap<String, String>>,
    /// The kinds of code action that Zed asks it for.
    #[meaning(cosmetic)]
    pub code_action_kinds: Option<Vec<String>>,
}

/// An MCP server.
#[shape]
pub struct ContextServer {
    /// A name for people who read this file. Zed does not read it.
    #[meaning(cosmetic)]
    pub name: Option<Value>,
}

/// A debug adapter.
#[shape]
pub struct DebugAdapter {
    /// The file with the JSON Schema of its launch settings.
    #[meaning(cosmetic)]
    pub schema_path: Option<String>,
}

/// A debug locator. It has no settings.
#[shape]
pub struct DebugLocator {}

/// A command for the assistant.
#[shape]
pub struct SlashCommand {
    /// What the command does.
    #[meaning(cosmetic)]
    pub description: String,
    /// Whether it needs an argument.
    pub requires_argument: bool,
}

/// A provider of language models.
#[shape]
pub struct ModelProvider {
    /// The name that people see.
    #[meaning(cosmetic)]
    pub name: String,
    /// The file of its icon.
    #[meaning(cosmetic)]
    pub icon: Option<String>,
}
