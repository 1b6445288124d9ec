//! What a manifest asks for, for people and as JSON.

use std::io::{self, Write};

use declarant::meanings::RestrictionListing;
use declarant::text::{visible, visible_json};
use declarant::{Power, Powers};

use super::items::implied;
use super::{count, style};

/// Longer keys push their sentence along, not everybody's.
const WIDEST_KEY_COLUMN: usize = 40;

/// Keys beside their sentences, each with what it implies and its restrictions.
pub fn list<'a>(out: &mut impl Write, powers: impl IntoIterator<Item = &'a Power>) -> io::Result<()> {
    let powers: Vec<_> = powers.into_iter().map(|power| (visible(power.key()), power)).collect();
    let widths = powers.iter().map(|(key, _)| key.chars().count());
    let width = widths.filter(|&width| width <= WIDEST_KEY_COLUMN).max().unwrap_or_default();
    let mut listing = RestrictionListing::default();
    for (key, power) in powers {
        let optional = if power.is_optional() { style::faint("(optional) ") } else { String::new() };
        let mark = super::update::mark_of(power.level()) + &optional;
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
    writeln!(out, "Fingerprint: {}", powers.fingerprint())?;
    if !powers.skipped_rules().is_empty() {
        writeln!(out, "Not checked whole{}", super::skipped(powers.skipped_rules()))?;
    }
    Ok(())
}
