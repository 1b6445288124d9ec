//! The codes of this format's own rules.

use declarant::Code;

/// What `explain` and SARIF say about each of them.
pub static CODES: &[Code<'static>] = &[
    Code::warning(
        "name-form",
        "A tool's name has a character or a length that clients may refuse.",
        "Use 1 to 128 ASCII letters, digits, `_`, `-` and `.`.",
    ),
    Code::warning("unique-names", "Two tools share a name, so a call may reach either.", "Rename one."),
    Code::error(
        "schema-valid",
        "A tool's schema is not valid in its dialect.",
        "Mend the marked keyword. Without `$schema`, the dialect is 2020-12.",
    ),
    Code::error(
        "dialect-supported",
        "A tool's schema names an unknown dialect.",
        "Remove `$schema`, or name a dialect from draft 4 to 2020-12.",
    ),
    Code::error(
        "no-remote-ref",
        "A `$ref` leaves the tool's schema, and clients fetch nothing.",
        "Copy what it names into `$defs`.",
    ),
    Code::warning(
        "pattern-not-ecmascript",
        "JavaScript refuses a pattern, so clients may drop the tool or fail on a call.",
        "Write it as ECMAScript does: `(?<name>…)` for `(?P<name>…)`, and no leading `(?i)`.",
    ),
    Code::error("icon-scheme", "An icon's `src` is not an `https:` or `data:` URI.", "Use one of the two."),
    Code::error(
        "x-mcp-header",
        "An argument cannot be sent as the header that it names.",
        "Give a string, integer or boolean under `properties` a header name that no other has.",
    ),
    Code::error(
        "ambiguous-document",
        "Readers would disagree on what the document holds.",
        "Keep one of `result`, `tools` and `inputSchema`, and spell keys in the protocol's case.",
    ),
    Code::error("error-response", "The document is a JSON-RPC error.", "Save an answer that succeeded."),
    Code::error(
        "server-failed",
        "A configured server could not be asked what it offers.",
        "Mend what the message names. `mcp describe` tries one server alone.",
    ),
    Code::error(
        "server-config",
        "A client's configuration does not say plainly how to reach a server.",
        "Give each server a `command` or a `url`, and texts as its arguments, variables and headers.",
    ),
];
