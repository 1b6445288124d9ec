//! What a place declares besides its powers: default, order, identity, effects, server, deprecation.

use std::collections::BTreeSet;

use declarant::Severity;
use declarant::internal::{Context, Limit, Order};
use declarant::text::quoted;
use serde_json::Value;

use super::judged::Version;
use super::watch::{Use, Watch};
use crate::change::Change;
use crate::model::at::At;
use crate::model::conditions::is_present;
use crate::model::form::Form;

pub(crate) fn compare<'a>(
    (old, before, watch): (&Form<'a>, &Version<'a>, &Watch<'a>),
    (new, after): (&Form<'a>, &Version<'a>),
    pointer: &str,
) -> Vec<Change> {
    let mut changes: Vec<Change> = default_change(old, new, before, watch, pointer)
        .into_iter()
        .chain(order_change(old, new, watch, pointer))
        .chain(spelling_change(old, new, watch, pointer))
        .chain(path_change(old, new, pointer))
        .chain(narrowing_change(old, new, pointer))
        .chain(group_change(old, new, watch, pointer))
        .collect();
    let both = [(old, before), (new, after)];

    let [was, is] = both.map(|(form, version)| {
        let identity = form.chain.iter().find_map(|part| part.meanings.identity.as_ref());
        identity.map(|template| version.standpoint.spell(template, Context::Nearest, &[]))
    });
    if was != is {
        changes.push(match was {
            Some(_) => Change::breaking(
                "identity-changed",
                pointer,
                "a manifest's identity changed, so its approval is no longer found",
            ),
            None => Change::harmless("identity-added", pointer, "a manifest now has an identity"),
        });
    }

    let [was, is] =
        both.map(|(form, _)| form.chain.iter().flat_map(|part| &part.meanings.effects).collect::<BTreeSet<_>>());
    let effect = |code, name: &str, how: &str| {
        Change::harmless(code, pointer, format!("the effect {} is {how} disclosed", quoted(name)))
    };
    changes.extend(
        was.difference(&is).map(|name| Change { breaking: true, ..effect("effect-removed", name, "no longer") }),
    );
    changes.extend(is.difference(&was).map(|name| effect("effect-added", name, "now")));

    let [was, is] = both.map(|(form, version)| {
        let mint = form.chain.iter().find_map(|part| part.meanings.mints_server.as_ref());
        mint.map(|mint| mint.id.as_ref().map(|id| version.standpoint.spell(id, Context::Nearest, &[])))
    });
    changes.extend(match (was, is) {
        (None, Some(_)) => {
            Some(Change::harmless("server-added", pointer, "this now mints a server, so reserved names apply"))
        }
        (Some(_), None) => Some(Change::harmless("server-removed", pointer, "this no longer mints a server")),
        (was, is) => {
            (was != is).then(|| Change::harmless("server-renamed", pointer, "the server's id is made differently"))
        }
    });

    let [was, is] = both.map(|(form, _)| {
        let warnings = form.chain.iter().flat_map(|part| &part.rules).filter(|rule| rule.severity != Severity::Error);
        warnings.map(|rule| &rule.code).collect::<BTreeSet<_>>()
    });
    let warning = |code: &&String| {
        Change::harmless("warning-added", pointer, format!("authors may now get the warning {}", quoted(code)))
    };
    changes.extend(is.difference(&was).map(warning));

    let is_deprecated = |form: &Form<'_>| form.chain.iter().any(|part| part.deprecated.is_some());
    if is_deprecated(new) && !is_deprecated(old) {
        let value = new.value.filter(|_| new.chain[0].deprecated.is_none());
        let what = value.map_or("this".to_owned(), |value| format!("the value {value}"));
        changes.push(Change::harmless("deprecated", pointer, format!("{what} is now deprecated")));
    }
    changes
}

/// Meanings are read after defaults, so a default is part of every manifest that leaves it out.
fn default_change(
    old: &Form<'_>,
    new: &Form<'_>,
    before: &Version<'_>,
    watch: &Watch<'_>,
    pointer: &str,
) -> Option<Change> {
    let (was, is) = (old.chain[0].default.as_ref(), new.chain[0].default.as_ref());
    // A place may have several forms. Only the one that accepts the old default reports the change.
    if was == is || before.standpoint.field.is_none() || was.is_some_and(|was| !old.admits(was)) {
        return None;
    }
    let words = |default: Option<&Value>| default.map_or("none".to_owned(), |value| quoted(&value.to_string()));
    let message = format!("the default was {} and is {}", words(was), words(is));
    if before.standpoint.field.is_some_and(|field| watch.read_by_rules.contains(field)) {
        return Some(Change::undecided(pointer, &format!("whether a rule still passes, since {message}")));
    }
    let was_held = was.is_some_and(is_present);
    let depends =
        watch.here.iter().any(|watcher| match before.judged.iter().find(|own| own.key.source() == watcher.key) {
            Some(own) if own.when.is_none() => {
                was_held && (watcher.usage != Use::Detail || !is.is_some_and(is_present))
            }
            _ => watcher.usage != Use::Detail,
        });
    // A power on the value itself that only now is held is new to every approval, and asks.
    let is_newly_held = |key: &str| !was_held && before.judged.iter().any(|own| own.key.source() == key);
    let is_detail = watch.here.iter().any(|watcher| watcher.usage == Use::Detail && !is_newly_held(watcher.key));
    let is_filled = |value: &Value| value.is_object() || value.as_array().is_some_and(|items| !items.is_empty());
    Some(if depends || (was.is_some_and(is_filled) && holds_powers(old.at)) {
        let message = format!("{message}, so a manifest that leaves it out may lose a power or get another key");
        Change::breaking("power-default-changed", pointer, message)
    } else if was.is_some() && is.is_some() && is_detail {
        let message = format!("{message}, so what was approved with the old one gets the new one unasked");
        Change::breaking("detail-default-changed", pointer, message)
    } else {
        Change::harmless("default-changed", pointer, message)
    })
}

/// A key is made from a value's current spelling.
fn spelling_change(old: &Form<'_>, new: &Form<'_>, watch: &Watch<'_>, pointer: &str) -> Option<Change> {
    let written = old.value.or(new.value)?.as_str()?;
    let [was, is] = [old, new].map(|form| {
        let mut aliases = form.chain.iter().filter_map(|part| part.alias.as_ref());
        aliases.find(|alias| alias.is_of_value).map_or(written, |alias| &alias.of)
    });
    if was == is {
        return None;
    }
    let message = format!("the value {} is now read as {}", quoted(written), quoted(is));
    Some(match watch.watchers().find(|watcher| watcher.usage == Use::Key) {
        Some(watcher) => {
            let message = format!("{message}, so approvals of {} no longer match it", quoted(watcher.key));
            Change::breaking("power-key-changed", pointer, message)
        }
        None => Change::harmless("value-renamed", pointer, message),
    })
}

fn path_change(old: &Form<'_>, new: &Form<'_>, pointer: &str) -> Option<Change> {
    let [was, is] = [old, new].map(|form| form.chain.iter().find_map(|part| part.meanings.path));
    Some(match (was, is) {
        (None, None) => return None,
        (None, Some(_)) => {
            Change::harmless("path-added", pointer, "this now names a file or a folder, which can be pinned")
        }
        (Some(_), None) => Change::breaking(
            "path-removed",
            pointer,
            "this no longer names a file or a folder, so its contents are not pinned",
        ),
        (Some(was), Some(is)) if was == is => return None,
        (Some(was), Some(is)) => {
            let message = format!("the path was {} and is {}", was.written(), is.written());
            let pins_less = was.written().get("absent").is_some() && is.written().get("absent").is_none();
            Change {
                breaking: was.kind != is.kind || is.required || pins_less,
                ..Change::harmless("path-changed", pointer, message)
            }
        }
    })
}

fn narrowing_change(old: &Form<'_>, new: &Form<'_>, pointer: &str) -> Option<Change> {
    let [was, is] = [old, new].map(|form| form.chain.iter().find_map(|part| part.meanings.narrows.as_ref()));
    if was == is {
        return None;
    }
    Some(match is {
        Some(scope) => {
            let message = format!("a change that narrows by the scope {} now passes unasked", scope.written());
            Change::breaking("narrows-changed", pointer, message)
        }
        None => Change::harmless("narrows-removed", pointer, "any change to this now asks"),
    })
}

/// Two patterns that match the same strings can still cut them into other groups.
fn group_change<'a>(old: &Form<'a>, new: &Form<'a>, watch: &Watch<'a>, pointer: &str) -> Option<Change> {
    let pattern_with = |form: &Form<'a>, group: &str| {
        form.limits().find_map(|limit| match limit {
            Limit::Pattern(pattern, _) if pattern.has_group(group) => Some(pattern.source()),
            _ => None,
        })
    };
    let is_changed = |group: &&str| pattern_with(old, group).is_some_and(|was| Some(was) != pattern_with(new, group));
    let group = watch.named_below().find(is_changed)?;
    Some(Change::undecided(pointer, &format!("whether the group {} still takes the same text", quoted(group))))
}

fn holds_powers(at: At<'_>) -> bool {
    at.reachable().skip(1).any(|part| part.meanings.is_judged())
}

fn order_change(old: &Form<'_>, new: &Form<'_>, watch: &Watch<'_>, pointer: &str) -> Option<Change> {
    let [was, is] = [old, new].map(|form| {
        form.chain
            .iter()
            .map(|part| &part.meanings.order)
            .find(|order| **order != Order::Ordered)
            .unwrap_or(&Order::Ordered)
    });
    let notices_less = match (was, is) {
        _ if was == is => return None,
        (Order::FirstMatch { .. }, Order::FirstMatch { apart_by: None }) | (Order::Set { by: None }, _) => false,
        (Order::FirstMatch { .. }, _) => true,
        (_, Order::Set { .. }) => watch.watchers().next().is_some(),
        _ => false,
    };
    let words = |order: &Order| match order {
        Order::Ordered => "ordered".to_owned(),
        Order::Set { by: None } => "a set".to_owned(),
        Order::Set { by: Some(field) } => format!("a set by {}", quoted(field)),
        Order::FirstMatch { apart_by: None } => "first-match".to_owned(),
        Order::FirstMatch { apart_by: Some(field) } => format!("first-match apart by {}", quoted(field)),
    };
    let message = format!("the list was {} and is {}", words(was), words(is));
    Some(if notices_less {
        Change::breaking("order-unwatched", pointer, format!("{message}, so some changes to its order go unnoticed"))
    } else {
        Change::harmless("order-changed", pointer, message)
    })
}
