//! The codes of plan-marshall's own rules.

use declarant::Code;

/// What each code means that only plan-marshall reports. [`declarant::diagnostics::CODES`] has the rest.
pub static CODES: &[Code<'static>] = &[
    // Where the host is not YAML
    Code::error(
        "no-frontmatter",
        "The file does not start with `---`, or no `---` closes the block.",
        "Put `---` on the very first line, with no byte order mark.",
    ),
    Code::error(
        "not-a-boolean",
        "A switch is not `true` or `false`, and the host takes any text for true.",
        "Write `true` or `false`.",
    ),
    Code::error(
        "indented-implements",
        "The host takes the first `implements:` at any indent, even in block text.",
        "Keep one, unindented.",
    ),
    Code::error("odd-line-break", "A character ends the line for some readers and not for others.", "Remove it."),
    Code::warning(
        "inline-list",
        "The host reads `[a, b]` as one text. In `implements`, `presets` and `canonicals` this is an error.",
        "Write each item on its own line, or quote a text.",
    ),
    Code::warning(
        "trailing-comment",
        "The host keeps a `#` comment as part of the value. In `implements`, `presets` and `canonicals` this is an error.",
        "Move the comment to its own line.",
    ),
    Code::warning(
        "block-text",
        "The host reads only the `|` or `>`, not the lines below. In `implements`, `presets` and `canonicals` this is an error.",
        "Write the text on one line.",
    ),
    Code::warning("not-yaml", "The host accepts a line that YAML readers refuse.", "Quote the value."),
    Code::warning(
        "indented-configurable",
        "The host takes an indented `configurable:` for the step's own.",
        "Unindent it.",
    ),
    Code::warning("not-a-list", "A list is written as a single value.", "Write each item on its own line, after `- `."),
    Code::warning(
        "yaml-differs",
        "The host and YAML read different values.",
        "Write a plain value on one line, without escapes.",
    ),
    // Extension points, steps and lanes
    Code::error(
        "forbidden-field",
        "A dynamic-level executor has `model` or `effort`.",
        "Remove it: each level gives its own.",
    ),
    Code::error("missing-extension", "A domain bundle has no `extension.py` beside it.", "Add the file."),
    Code::error(
        "mixed-lane",
        "`lane:` mixes an element's fields with a recipe's `profile` and `steps`.",
        "Keep the fields of one.",
    ),
    Code::error(
        "mutation-unstated",
        "A step at or after the merge gate does not state `mutates_source`.",
        "Add `mutates_source: false`.",
    ),
    Code::error(
        "mutates-after-gate",
        "A step at or after the merge gate edits source files.",
        "Give it an order before the gate.",
    ),
    Code::error(
        "review-before-gate",
        "A post-run review does not come after the merge gate.",
        "Give it a later order.",
    ),
    Code::error("review-may-mutate", "A post-run review does not state `mutates_source: false`.", "Add that line."),
    Code::error("duplicate-order", "Two finalize steps of a tree share an order.", "Give one another order."),
    Code::error(
        "reads-destroyed",
        "A step reads an artifact that an earlier step destroys.",
        "Order it before that step.",
    ),
    Code::warning(
        "misplaced",
        "The document is not where the host looks for its extension point.",
        "Move it to the place that the message names.",
    ),
    Code::warning(
        "shadowed",
        "A step of the same file name in `workflow/`, or an earlier domain bundle, is found first.",
        "Rename or remove one of the two.",
    ),
    Code::warning(
        "unknown-point",
        "`implements` nearly names an extension point. Any other value is free.",
        "Write the point's full name.",
    ),
    Code::warning(
        "misspelt-key",
        "A key nearly spells one that the host reads. Any other key is free.",
        "Mend its spelling.",
    ),
    Code::warning(
        "unknown-artifact",
        "An artifact is not `metrics`, `worktree` or `plan-directory`.",
        "Name one of those.",
    ),
    Code::warning("order-outside-bands", "A finalize step's order is not from 1 to 1100.", "Choose one in that range."),
    Code::warning(
        "unused-verdict-inputs",
        "`verdict_inputs` has no effect without `head_dependent: true`.",
        "Add that line, or remove the list.",
    ),
    // Parameters, in the order that the host tries
    Code::error(
        "empty-block",
        "`configurable:` has no entry that the host can read.",
        "Start each entry on its own line with `- key:`, or remove the block.",
    ),
    Code::error("missing-subfield", "A parameter lacks `key`, `default` or `description`.", "Add it."),
    Code::error("extra-subfield", "A parameter has a field besides `key`, `default` and `description`.", "Remove it."),
    Code::error("key-not-string", "A parameter's key reads as a number, a boolean or null.", "Quote it."),
    Code::error(
        "description-not-string",
        "A parameter's description reads as a number, a boolean or null.",
        "Say what the parameter decides.",
    ),
    Code::error("description-empty", "A parameter's description is empty.", "Say what the parameter decides."),
    Code::error("duplicate-key", "Two parameters have one key.", "Rename or remove one."),
    Code::warning(
        "not-snake-case",
        "A parameter's key, or a key of a module's `metadata`, is not in snake_case.",
        "Use lower-case letters, digits and underscores.",
    ),
    // Records
    Code::error(
        "missing-command",
        "A module lacks `quality-gate`; or, unless its packaging is `pom`, `verify` or the `module-tests` for its test files.",
        "Add the command.",
    ),
    Code::warning(
        "clean-inside-command",
        "A command that is not for cleaning runs `clean`.",
        "Remove `clean` from its line. A workflow can run that command first.",
    ),
    Code::warning(
        "profile-mapping",
        "A known build profile is mapped to another command than usual.",
        "Name the command in the message, unless the project maps it otherwise.",
    ),
    Code::warning(
        "missing-profile",
        "A domain lacks `core`, `implementation`, `module_testing` or `quality`.",
        "Add the profile, with empty lists if need be.",
    ),
    Code::warning("missing-skill-list", "A profile lacks `defaults` or `optionals`.", "Write `[]` for none."),
    // The host's verbs
    Code::error(
        "no-block",
        "The frontmatter has no `configurable:` block to read parameters from.",
        "Add one, or name another step.",
    ),
    Code::error(
        "order-not-comparable",
        "Two implementors have orders that cannot be compared, on which the host crashes.",
        "Give each a number.",
    ),
];
