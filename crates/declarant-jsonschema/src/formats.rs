//! The standard names of `format`, as value rules.

use declarant::Node;
use declarant::text::quoted;
use jsonschema::Draft;
use serde_json::json;

/// The rule for a standard `format` such as `date-time` or `uri`, to give to
/// [`Format::with_value_rule`](declarant::Format::with_value_rule); `None` for any other name.
pub fn format_rule(name: &str) -> Option<impl Fn(Node<'_>) -> Result<(), String> + Send + Sync + use<>> {
    let options = jsonschema::options().with_draft(Draft::Draft202012).should_validate_formats(true);
    let validator = options.should_ignore_unknown_formats(false).build(&json!({ "format": name })).ok()?;
    let name = quoted(name);
    Some(move |node: Node<'_>| match node.as_str() {
        Some(text) if !validator.is_valid(&text.into()) => Err(format!("{} is not a valid {name}", quoted(text))),
        _ => Ok(()),
    })
}
