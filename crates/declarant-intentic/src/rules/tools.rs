//! Rules that make sure something serves each tool server.

use declarant::Findings;
use declarant::text::{did_you_mean, quoted};

use crate::Manifest;
use crate::lists::{card_pointer, cli_cards, contributed};

pub(super) fn check(manifest: &Manifest, findings: &mut Findings<'_>) {
    let has_server = manifest.server.is_some();
    for (position, _) in cli_cards(manifest).filter(|(_, card)| card.mcp.is_some() && !has_server) {
        let message = "a card's `mcp` is served by your backend, so it needs `server`";
        findings.error("needs-server", &(card_pointer(position) + "/mcp"), message);
    }
    let Some(tools) = manifest.contributes.as_ref().and_then(|points| points.tools.as_ref()) else { return };
    match &tools.process {
        Some(name) => process_has_a_port(manifest, name, findings),
        None if has_server => {}
        None => {
            findings.error("needs-server", "/contributes/tools", "tools need a `process` to serve them, or `server`")
        }
    }
    let ids = || cli_cards(manifest).map(|(_, card)| card.id.as_str());
    if let Some(id) = tools.per_card.as_deref().filter(|&id| ids().all(|known| known != id)) {
        let message =
            format!("{} is the id of none of this extension's `cli` cards{}", quoted(id), did_you_mean(id, ids()));
        findings.error("unknown-card", "/contributes/tools/perCard", message);
    }
}

fn process_has_a_port(manifest: &Manifest, name: &str, findings: &mut Findings<'_>) {
    let processes = contributed(manifest, |points| &points.processes);
    let message = match processes.iter().find(|process| process.name == name) {
        Some(process) if process.port.is_some() => return,
        Some(_) => format!("the process {} needs `port: \"auto\"` to serve tools", quoted(name)),
        None => {
            let hint = did_you_mean(name, processes.iter().map(|process| process.name.as_str()));
            format!("{} is the name of none of this extension's processes{hint}", quoted(name))
        }
    };
    findings.error("tools-process", "/contributes/tools/process", message);
}
