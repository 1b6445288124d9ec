//! Showing the owner what `mcp approve` is about to grant.

use std::io::{self, Write};

use declarant::Power;
use declarant::text::{visible, visible_json};
use declarant_project::{Extension, Status};
use serde_json::Value;

/// Each new or changed power with all its details. Nothing is cut short, since a model would read the rest.
pub fn show(out: &mut impl Write, servers: &[Extension]) -> io::Result<()> {
    for server in servers.iter().filter(|server| server.status != Status::Unchanged) {
        writeln!(out, "{} ({})", visible(server.identity.as_deref().unwrap_or_default()), server.status.name())?;
        let diff = &server.update.diff;
        for added in &diff.added {
            show_heading(out, "added", &added.power)?;
            show_details(out, &added.power)?;
        }
        for changed in &diff.changed {
            show_heading(out, "changed", &changed.power)?;
            show_details(out, &changed.power)?;
            let names: Vec<&str> = changed.fields.iter().map(|field| field.name.as_str()).collect();
            writeln!(out, "{:11}(differs in {})", "", visible(&names.join(", ")))?;
        }
        for removed in &diff.removed {
            show_heading(out, "removed", removed)?;
        }
        writeln!(out)?;
    }
    out.flush()
}

fn show_heading(out: &mut impl Write, word: &str, power: &Power) -> io::Result<()> {
    writeln!(out, "  {word:<7}  {}  {}", visible(power.key()), visible(power.sentence()))
}

fn show_details(out: &mut impl Write, power: &Power) -> io::Result<()> {
    for (name, value) in power.details() {
        // The detail with no name is the power's own value.
        match (name, value) {
            ("", Value::Object(fields)) => fields.iter().try_for_each(|(key, field)| show_detail(out, key, field))?,
            // The sentence has said what a hint says.
            ("", Value::Bool(_)) => {}
            ("", _) => show_detail(out, "value", value)?,
            _ => show_detail(out, name, value)?,
        }
    }
    Ok(())
}

fn show_detail(out: &mut impl Write, name: &str, value: &Value) -> io::Result<()> {
    writeln!(out, "{:11}{}: {}", "", visible(name), visible_json(&value.to_string()))
}
