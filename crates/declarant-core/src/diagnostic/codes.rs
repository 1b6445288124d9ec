//! The table of diagnostic codes, which the docs, `explain` and SARIF read.

use super::Severity;

/// One kind of diagnostic. A format with rules of its own keeps a table of these beside [`CODES`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Code<'a> {
    /// What [`Diagnostic::code`](super::Diagnostic::code) holds.
    pub name: &'a str,
    /// Its severity for an author. A host may be told less.
    pub severity: Severity,
    /// What is wrong, in one sentence.
    pub meaning: &'a str,
    /// How to mend it.
    pub advice: &'a str,
}

impl<'a> Code<'a> {
    /// A problem that makes a file invalid.
    pub const fn error(name: &'a str, meaning: &'a str, advice: &'a str) -> Self {
        Self { name, severity: Severity::Error, meaning, advice }
    }

    /// A problem that leaves a file valid.
    pub const fn warning(name: &'a str, meaning: &'a str, advice: &'a str) -> Self {
        Self { name, severity: Severity::Warning, meaning, advice }
    }
}

/// The codes that a file of any format can get.
pub static CODES: &[Code<'static>] = &[
    // The file
    Code::error("file-not-found", "A file that is needed is not there.", "Check the path, or add the file."),
    Code::error(
        "unreadable-file",
        "The system refused to read the file.",
        "Check its permissions, and that a link leads somewhere.",
    ),
    Code::error("not-a-file", "The path names a device, a pipe or the like.", "Name an ordinary file."),
    Code::error("link-loop", "A link leads back to a folder around it.", "Remove the link."),
    Code::error(
        "path-escape",
        "A path or a link leads out of the extension's folder.",
        "Move the file into the folder, and name it by a relative path.",
    ),
    Code::error("not-utf8", "The file is not UTF-8.", "Save it as UTF-8."),
    Code::error("empty-file", "The file holds no value.", "Write the manifest, or remove the file."),
    Code::error(
        "too-many-powers",
        "The manifest asks for more powers than anyone could review, or they repeat too much of its text.",
        "Ask for less, or use one pattern for many similar entries.",
    ),
    // Its syntax
    Code::error(
        "syntax",
        "The text breaks the rules of its syntax.",
        "Mend the marked place. The cause may be a quote or a bracket left open before it.",
    ),
    Code::error(
        "wrong-syntax",
        "The format is not written in this file's syntax.",
        "Convert the file to a syntax that the message names.",
    ),
    Code::error(
        "syntax-not-built",
        "The program was built without a reader for this syntax.",
        "Turn on the Cargo feature `jsonc`, `toml` or `yaml` of `declarant`.",
    ),
    Code::error(
        "trailing-comma",
        "A comma stands before a closing bracket.",
        "Remove it. Of the kinds of JSON, only `jsonc` allows it.",
    ),
    Code::error(
        "comment",
        "The file has a comment that its syntax does not allow.",
        "Remove it. Where comments are allowed, write `// …` or `/* … */`.",
    ),
    Code::error(
        "ambiguous-comment",
        "Readers disagree on where a comment ends, so it could hide a value from some of them.",
        "Put a space after `/*`, and end each line with LF or CRLF.",
    ),
    Code::error("single-quote", "A JSON string is in single quotes.", "Use double quotes."),
    Code::error(
        "curly-quote",
        "A word processor's quote stands where a straight one is needed.",
        "Type `\"` in a code editor.",
    ),
    Code::error(
        "invisible-character",
        "A non-breaking or invisible character stands where a space is needed.",
        "Replace it with a plain space. Such characters come with text copied from web pages.",
    ),
    Code::error(
        "merge-conflict",
        "The file has the markers of a merge conflict.",
        "Keep one side, and remove the markers.",
    ),
    Code::error(
        "markdown-fence",
        "The manifest is wrapped in a Markdown code fence.",
        "Remove the lines of backticks, and any text outside them.",
    ),
    Code::warning(
        "older-name",
        "A key or a value is spelt as it was in an earlier version.",
        "Write its current name.",
    ),
    Code::error("repeated-key", "An object has one key twice, and readers disagree on which counts.", "Keep one."),
    Code::error(
        "second-document",
        "A YAML file holds a second document, which some readers never see.",
        "Remove the `---` between the two, or give each its own file.",
    ),
    Code::error(
        "yaml-tag",
        "A YAML value has a tag, whose meaning depends on the reader.",
        "Write the value itself. To make it a string, quote it.",
    ),
    Code::error(
        "ambiguous-yaml",
        "YAML readers disagree on what this means.",
        "Write it as the message says. Quotes make any scalar a string.",
    ),
    Code::error(
        "unreadable-number",
        "A number is infinite, is not a number, or is too large.",
        "Write a finite number, or quote it if it is text.",
    ),
    // Its structure
    Code::error(
        "unknown-key",
        "The format has no such key in this place.",
        "Mend its spelling, move it or remove it. A host ignores it, unless its object is sealed.",
    ),
    Code::error("missing-field", "A required field is absent.", "Add it to the marked object."),
    Code::error(
        "requires-field",
        "A field is allowed only beside another.",
        "Add the other field, or remove this one.",
    ),
    Code::error(
        "wrong-type",
        "A value is of another type than the format expects.",
        "Write a value of the expected type. To give no value, leave the field out.",
    ),
    Code::error("unknown-value", "A value is not one of those allowed.", "Choose one that the message lists."),
    Code::error(
        "no-matching-shape",
        "A value fits none of the forms that are allowed here.",
        "Rewrite it as one of them.",
    ),
    Code::error(
        "ambiguous-shape",
        "A value fits several forms, and must fit exactly one.",
        "Remove the fields that belong to the other forms.",
    ),
    Code::error(
        "not-allowed",
        "The schema forbids this key or value here.",
        "Remove it, or change what it depends on.",
    ),
    Code::error(
        "duplicate-entry",
        "Two items of a list are the same, or share a field that must differ.",
        "Remove or rename one.",
    ),
    // A value
    Code::error("pattern-mismatch", "A string does not have the required form.", "Rewrite it as the message says."),
    Code::error(
        "format-mismatch",
        "A string is not a valid date, address or other named format.",
        "Rewrite it in the format that the message names.",
    ),
    Code::error("out-of-range", "A number is too small or too large.", "Choose one within the limit."),
    Code::error("not-a-multiple", "A number is not a multiple of the required step.", "Round it to one."),
    Code::error("too-short", "A string has too few characters.", "Write more, or leave out a field that is optional."),
    Code::error("too-long", "A string has too many characters.", "Shorten it."),
    Code::error("too-few-items", "A list has too few items.", "Add some, or leave out a field that is optional."),
    Code::error("too-many-items", "A list has too many items.", "Remove some."),
    Code::error("too-few-keys", "An object has too few keys.", "Add some, or leave out a field that is optional."),
    Code::error("too-many-keys", "An object has too many keys.", "Remove some."),
    Code::warning(
        "deprecated",
        "A field or a value still works, and the format means to drop it.",
        "Use what the message names in its place.",
    ),
    // The host's types and code
    Code::error(
        "stale-types",
        "The host's generated types do not fit its schema.",
        "The host should run `cargo xtask schema`.",
    ),
    Code::error(
        "refused-value",
        "A value fits the schema, and the host's own type for it does not take it.",
        "Rewrite it as the message says.",
    ),
    Code::error(
        "ambiguous-value",
        "The host could read a value as either of two forms that grant different powers.",
        "Write it so that only one form fits. The host can put `#[shape]` on its types.",
    ),
    Code::warning(
        "unused-rule",
        "The host supplies a value rule that no field asks for.",
        "The host should mend the name that it gives to `with_value_rule`.",
    ),
    Code::error(
        "unsupplied-rule",
        "A rule in code applies to this value, and the host does not supply it.",
        "The host should call `with_value_rule`, or `skipping_rule` if it checks the value in another way.",
    ),
    Code::error(
        "unsound-schema",
        "The schema's meanings cannot do what they say, so an update could pass unasked.",
        "The host should mend the place in the schema that the message names.",
    ),
    // Its powers
    Code::warning(
        "shared-power-key",
        "Two entries ask for a power under one key, so the owner approves both at once.",
        "Give each its own name, or remove one.",
    ),
    // Limits
    Code::error("file-too-large", "The file is over the size limit.", "Move bulky data into files of their own."),
    Code::error(
        "nesting-too-deep",
        "Lists and objects nest deeper than the limit.",
        "Flatten the value. In YAML, look for an alias inside its own anchor.",
    ),
    Code::error(
        "aliases-too-large",
        "A YAML file's aliases copy more than the limit.",
        "Use fewer aliases of aliases.",
    ),
    Code::error(
        "schema-too-costly",
        "Checking against a schema would take more work than the limit allows.",
        "Simplify its patterns and nested choices.",
    ),
    Code::error(
        "too-many-problems",
        "The file has more problems than are shown.",
        "Mend those shown, and check again.",
    ),
];
