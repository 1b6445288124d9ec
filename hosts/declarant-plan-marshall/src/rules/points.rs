//! What each extension point asks of the frontmatter.

use declarant::diagnostics::{Message, pointer_to};
use declarant::text::{closest_word, quoted};
use declarant::{Findings, Severity};

use super::{is_snake_case, refuse};
use crate::points::{declared, implements};
use crate::{Component, EXTENSION_POINTS, POINT_PREFIX, point_meant_by};

/// Frontmatter is open, so only a near miss of a long and weighty key is taken for a slip.
const WEIGHTY_KEYS: [&str; 7] = [
    "implements",
    "default_on",
    "configurable",
    "mutates_source",
    "post_run_review",
    "head_dependent",
    "advances_main_via_rebase",
];

pub(super) fn check(component: &Component, findings: &mut Findings<'_>) {
    required_fields(component, findings);
    executor_fields(component, findings);
    point_names(component, findings);
    misspelt_keys(component, findings);
    parameter_keys(component, findings);
}

fn required_fields(component: &Component, findings: &mut Findings<'_>) {
    let has_text = |text: &Option<String>| text.as_ref().is_some_and(|text| !text.trim().is_empty());
    let (finalize, verify) = (implements(component, "finalize-step"), implements(component, "build-verify-step"));
    let fields = [
        ("name", finalize || verify, has_text(&component.name)),
        ("description", finalize || verify, has_text(&component.description)),
        ("order", finalize || verify, component.order.is_some()),
        ("default_on", finalize, component.default_on.is_some()),
        ("presets", finalize, component.presets.is_some()),
        ("canonicals", verify, component.canonicals.is_some()),
    ];
    for (field, ..) in fields.into_iter().filter(|&(_, is_required, is_there)| is_required && !is_there) {
        let step = if finalize && field != "canonicals" { "finalize" } else { "verify" };
        refuse(findings, "missing-field", &pointer_to("", field), format!("a {step} step needs `{field}`"));
    }
}

fn executor_fields(component: &Component, findings: &mut Findings<'_>) {
    for field in ["model", "effort"] {
        if component.rest.contains_key(field) && implements(component, "dynamic-level-executor") {
            let message = format!("an executor takes its `{field}` from each level; remove this");
            refuse(findings, "forbidden-field", &pointer_to("", field), message);
        }
    }
}

/// Any other value is allowed: real documents implement `persona` and `ref`.
fn point_names(component: &Component, findings: &mut Findings<'_>) {
    for (pointer, point) in declared(component) {
        let name = point.rsplit_once("ext-point-").map_or(point, |(_, name)| name);
        let is_known = EXTENSION_POINTS.contains(&name);
        let problem = if is_known && point.strip_prefix(POINT_PREFIX) != Some(name) {
            "points are matched exactly, so this fills none".to_owned()
        } else if !is_known && name != point && !name.contains([' ', ']']) {
            format!("no extension point is called {}", quoted(name))
        } else {
            continue;
        };
        let message = match point_meant_by(point) {
            Some(meant) if point.starts_with(POINT_PREFIX) => Message::from(problem).did_you_mean(point, [&*meant]),
            // Filling a point is a power, so `--fix` leaves any other spelling to the author.
            Some(meant) => format!("{problem}; did you mean {}?", quoted(&meant)).into(),
            None => problem.into(),
        };
        findings.warning("unknown-point", &pointer, message);
    }
}

fn misspelt_keys(component: &Component, findings: &mut Findings<'_>) {
    for (key, _) in findings.document().root().members() {
        let written = key.as_str().unwrap_or_default();
        if component.rest.contains_key(written) && closest_word(written, WEIGHTY_KEYS).is_some() {
            findings.report(Severity::Warning, "misspelt-key", key, || {
                Message::from(format!("plan-marshall ignores {}", quoted(written))).did_you_mean(written, WEIGHTY_KEYS)
            });
        }
    }
}

fn parameter_keys(component: &Component, findings: &mut Findings<'_>) {
    for (position, parameter) in component.configurable.iter().flatten().enumerate() {
        if !is_snake_case(&parameter.key) {
            let message = format!("write the key {} in snake_case", quoted(&parameter.key));
            findings.warning("not-snake-case", &format!("/configurable/{position}/key"), message);
        }
    }
}
