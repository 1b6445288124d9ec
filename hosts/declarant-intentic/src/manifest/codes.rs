//! The codes of the rules that are Rust code. A declared rule explains itself.

use declarant::Code;

/// What each code means that intentic's hand-written rules report. [`declarant::diagnostics::CODES`] has those of every format.
pub static CODES: &[Code<'static>] = &[
    Code::error(
        "when-condition",
        "A `when` is not a valid condition.",
        "Use keys, comparisons with literals, `in [...]`, `not in [...]`, `!`, `&&`, `||` and brackets. Quote text.",
    ),
    Code::error(
        "regex",
        "A pattern does not compile as ECMAScript under the `u` flag.",
        "Escape a literal `{`, and drop needless escapes such as `\\-`.",
    ),
    Code::error(
        "absolute-url",
        "A card's `loginUrl`, `homeUrl` or `install` is not an absolute URL.",
        "Begin it with a scheme, such as `https://`.",
    ),
    Code::error(
        "secret-in-link",
        "A catalogue link inserts a secret field into its address.",
        "Remove that `${key}` from the link.",
    ),
    Code::error(
        "totp-in-env",
        "An `env` value inserts the seed of one-time codes, which must never reach the agent's shell.",
        "Remove that `${key}` from the value.",
    ),
    Code::error(
        "refresh-token-binding",
        "A refresh token is bound to its own field, or to one that the card does not have.",
        "List only the other fields that it is valid for.",
    ),
    Code::error(
        "unknown-hole",
        "A `{hole}` in a watch kind's sentence is not the key of one of its fields.",
        "Mend its spelling, or add the field.",
    ),
    Code::warning(
        "unknown-field",
        "A card's `${key}`, `when` or other setting names a field that the card does not have.",
        "Mend its spelling, or add the field.",
    ),
    Code::warning("repeated-setting", "Two settings have one key, so they share one value.", "Rename or remove one."),
];
