//! Names and icons. What the specification says MUST hold is an error, and SHOULD a warning.

use std::collections::HashSet;

use declarant::Findings;
use declarant::text::quoted;

use super::Listing;
use super::envelope::placed_tools;

pub(super) fn name_form(listing: &Listing, findings: &mut Findings<'_>) {
    let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"_.-".contains(&byte);
    for (pointer, tool) in placed_tools(listing) {
        if !(1..=128).contains(&tool.name.len()) || !tool.name.bytes().all(is_allowed) {
            let message = "a name should have 1 to 128 ASCII letters, digits, `_`, `-` and `.`";
            findings.warning("name-form", &format!("{pointer}/name"), message);
        }
    }
}

pub(super) fn unique_names(listing: &Listing, findings: &mut Findings<'_>) {
    let mut seen = HashSet::new();
    for (pointer, tool) in placed_tools(listing) {
        if !seen.insert(&tool.name) {
            let message = format!("an earlier tool is also named {}, so a call may reach either", quoted(&tool.name));
            findings.warning("unique-names", &format!("{pointer}/name"), message);
        }
    }
}

pub(super) fn icon_scheme(listing: &Listing, findings: &mut Findings<'_>) {
    let is_safe = |scheme: &str| scheme.eq_ignore_ascii_case("https") || scheme.eq_ignore_ascii_case("data");
    for (pointer, tool) in placed_tools(listing) {
        for (position, icon) in tool.icons.iter().flatten().enumerate() {
            if !icon.src.split_once(':').is_some_and(|(scheme, _)| is_safe(scheme)) {
                let message = format!("an icon must be an `https:` or `data:` URI, found {}", quoted(&icon.src));
                findings.error("icon-scheme", &format!("{pointer}/icons/{position}/src"), message);
            }
        }
    }
}
