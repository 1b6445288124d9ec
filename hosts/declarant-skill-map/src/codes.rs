//! The codes of skill-map's own rules.

use declarant::Code;

/// What each code means that only skill-map reports. [`declarant::diagnostics::CODES`] has the rest.
pub static CODES: &[Code<'static>] = &[
    Code::error(
        "root-needs-exclusive",
        "An annotation at the `root` of a sidecar does not have `exclusive` ownership.",
        "Set `ownership` to `exclusive`, or use the `namespaced` location.",
    ),
    Code::error(
        "annotation-schema-compiles",
        "`annotation.schema` is not a usable schema, refers to another file, or is past a limit.",
        "Mend the marked keyword, and inline what it refers to.",
    ),
    Code::error(
        "manifest-present",
        "An action's folder has no `manifest.json`.",
        "Write the default export of its `index.js` to that file as JSON.",
    ),
    Code::error(
        "extension-json",
        "The folder has no valid `extension.json`.",
        "Add one with `version` and `description`.",
    ),
    Code::error(
        "report-schema-present",
        "An action's folder has no `report.schema.json` that holds an object.",
        "Add the schema of the action's report.",
    ),
    Code::warning(
        "report-extends-base",
        "The report schema does not extend `report-base`, or for a deterministic action `report-base-deterministic`.",
        "Add the `$ref` that the message names. skill-map does not enforce it.",
    ),
    Code::error(
        "prompt-iff-probabilistic",
        "`prompt.md` is missing in probabilistic mode, or is there in deterministic mode.",
        "Add or remove the file, or change `mode`.",
    ),
    Code::error(
        "prompt-placeholder",
        "The prompt lacks `{{userContent}}`, or holds `<user-content` in any case.",
        "Put the placeholder where the content goes, and remove the tag.",
    ),
    Code::error(
        "finder-extends-findings",
        "A finder has no report schema that refers to `findings/`.",
        "Add a `$ref` to skill-map's `findings/report.schema.json`.",
    ),
    Code::error(
        "reserved-slug",
        "A findings report lists a type that the host derives from `safety`.",
        "Remove the finding, and set `safety`.",
    ),
    Code::warning(
        "policy-in-wrong-file",
        "A project setting stands in the file where it does not count.",
        "Move it to the file that the message names.",
    ),
    Code::error("not-a-folder", "A finder was named by a file.", "Name its folder."),
    Code::error(
        "powers-unknown",
        "A finder's manifest is not declared here, so its powers cannot be listed.",
        "Judge the plugin's folder, which watches the finder's files.",
    ),
];
