//! Rules of `contributes.publicRoutes`.

use declarant::Findings;

use crate::Manifest;
use crate::lists::contributed;
use crate::types::{DailyMax, Origins, PublicMethod, PublicRoute};

const POINTER: &str = "/contributes/publicRoutes";

pub(super) fn check(manifest: &Manifest, findings: &mut Findings<'_>) {
    let routes = contributed(manifest, |points| &points.public_routes);
    if !routes.is_empty() && manifest.server.is_none() {
        findings.error("needs-server", POINTER, "public routes are served by your backend, so they need `server`");
    }
    let has_listener = manifest.contributes.as_ref().is_some_and(|points| points.listener.is_some());
    for (position, route) in routes.iter().enumerate() {
        let pointer = format!("{POINTER}/{position}");
        check_one(route, &pointer, findings);
        if route.automation.is_some() && !has_listener {
            let message = "automations come from a listener, so this needs `contributes.listener`";
            findings.error("needs-listener", &format!("{pointer}/automation"), message);
        }
    }
}

pub(super) fn check_one(route: &PublicRoute, pointer: &str, findings: &mut Findings<'_>) {
    let mut refuse = |code, field: &str, message: &str| findings.error(code, &format!("{pointer}/{field}"), message);
    let wildcards = route.path.split('/').filter(|&part| part == "*").count();
    let is_per_automation = route.automation.is_some();

    if route.key.is_some() && route.origins != Some(Origins::Listed) {
        refuse("key-without-origins", "key", "`key` replaces the origin check, so it needs `origins: \"listed\"`");
    }
    if matches!(route.daily_max, Some(DailyMax::Unlimited(_)))
        && route.methods.iter().any(|method| *method != PublicMethod::Get)
    {
        refuse("unlimited-writes", "dailyMax", "only a route whose every method is `GET` may have no daily limit");
    }
    if is_per_automation && wildcards == 0 {
        refuse("automation-without-wildcard", "automation", "the path needs a `*` part to hold the automation's id");
    }
    if route.wakes.is_some() && wildcards > usize::from(is_per_automation) {
        refuse("wakes-with-wildcard", "wakes", "a route that wakes the sandbox has no `*` part but an automation's id");
    }
}
