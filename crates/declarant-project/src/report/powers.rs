//! What a manifest asks for, for people and as JSON.

use std::io::{self, Write};

use declarant::text::{visible, visible_json};
use declarant::{Power, Powers, RestrictionListing, Server};
use serde_json::{Value, json};

use super::items::implied;
use super::{count, ignored, style};

/// Longer keys push their sentence along, not everybody's.
const WIDEST_KEY_COLUMN: usize = 40;

/// Keys beside their sentences, each with what it implies and its restrictions.
pub fn list<'a>(out: &mut impl Write, powers: impl IntoIterator<Item = &'a Power>) -> io::Result<()> {
    let powers: Vec<_> = powers.into_iter().map(|power| (visible(power.key()), power)).collect();
    let widths = powers.iter().map(|(key, _)| key.chars().count());
    let width = widths.filter(|&width| width <= WIDEST_KEY_COLUMN).max().unwrap_or_default();
    let mut listing = RestrictionListing::default();
    for (key, power) in powers {
        let mark = if power.is_optional() { style::faint("(optional) ") } else { String::new() };
        writeln!(out, "  {}  {mark}{}", style::strong(format!("{key:<width$}")), visible(power.sentence()))?;
        for line in implied(power) {
            writeln!(out, "  {:width$}  {}", "", style::faint(line.to_text()))?;
        }
        for restriction in listing.of(power) {
            writeln!(out, "  {:width$}  {}", "", style::faint(visible(restriction.sentence())))?;
        }
    }
    Ok(())
}

/// The powers, with their effects, servers and digest, and those that a policy denies.
pub fn human(out: &mut impl Write, powers: &Powers, denied: &[Power]) -> io::Result<()> {
    let name = visible(powers.identity().unwrap_or("This input"));
    let scope = if powers.is_partial() { " on this page, and there are more pages" } else { "" };
    writeln!(out, "{name} asks for {}{scope}", count(powers.iter().len(), "power"))?;
    list(out, powers.iter())?;
    writeln!(out)?;
    if !denied.is_empty() {
        writeln!(out, "{}", style::bad("Denied by the policy"))?;
        list(out, denied)?;
        writeln!(out)?;
    }
    if !powers.effects().is_empty() {
        writeln!(out, "Effects: {}", visible(&powers.effect_names().join(", ")))?;
    }
    for server in powers.servers() {
        let details: Vec<String> = server.details.iter().map(|(name, value)| format!("{name}: {value}")).collect();
        let details = if details.is_empty() { String::new() } else { format!(" ({})", details.join(", ")) };
        writeln!(out, "Server: mcp__{}__{}", visible(&server.id), visible_json(&details))?;
    }
    writeln!(out, "Digest: {}", powers.digest())?;
    if !powers.skipped_rules().is_empty() {
        writeln!(out, "Not checked whole{}", super::skipped(powers.skipped_rules()))?;
    }
    Ok(())
}

/// The same as JSON.
pub fn to_json(powers: &Powers, denied: &[Power]) -> Value {
    let mut list = powers.to_json();
    let mut listing = RestrictionListing::default();
    for (record, power) in list.as_array_mut().into_iter().flatten().zip(powers.iter()) {
        let restrictions =
            listing.of(power).into_iter().map(|one| json!({ "key": one.key(), "sentence": one.sentence() }));
        record["restrictions"] = restrictions.collect();
    }
    let mut record = json!({
        "powers": null,
        "effects": powers.effect_names(),
        "servers": powers.servers().iter().map(server_record).collect::<Value>(),
        "digest": powers.digest(),
        "identity": powers.identity(),
        "partial": powers.is_partial(),
        "ignored": ignored::pointers(powers.ignored()),
        "skipped_rules": powers.skipped_rules(),
        "denied": denied.iter().map(Power::key).collect::<Value>(),
    });
    // `json!` would copy it.
    record["powers"] = list;
    record
}

fn server_record(server: &Server) -> Value {
    let own = [("id".to_owned(), server.id.as_str().into()), ("pointer".to_owned(), server.pointer.as_str().into())];
    Value::Object(own.into_iter().chain(server.details.clone()).collect())
}
