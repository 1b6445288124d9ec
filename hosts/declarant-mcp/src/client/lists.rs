//! Following the pages of a server's lists, and joining them.

use std::collections::{HashMap, HashSet};

use serde_json::{Map, Value, json};

use super::session::{Answer, METHOD_NOT_FOUND, Session};
use super::{ListError, ListErrorKind};

/// How often a description starts again for a server that changes it meanwhile.
const ROUNDS: usize = 5;

struct List {
    method: &'static str,
    /// The key of a page's items.
    key: &'static str,
    capability: &'static str,
}

const TOOLS: List = List { method: "tools/list", key: "tools", capability: "tools" };
const PROMPTS: List = List { method: "prompts/list", key: "prompts", capability: "prompts" };
const TEMPLATES: List = List { method: "resources/templates/list", key: "resourceTemplates", capability: "resources" };

pub(super) fn tools(session: &mut Session<'_>) -> Result<Value, ListError> {
    let Joined { items, mut rest } = TOOLS.join_pages(session)?;
    rest.insert(TOOLS.key.to_owned(), items.into());
    Ok(rest.into())
}

pub(super) fn description(session: &mut Session<'_>) -> Result<Value, ListError> {
    if let Some(refusal) = &session.greeting.refusal {
        return Err(ListError::new(ListErrorKind::Refused, format!("{refusal}, so its instructions are not known")));
    }
    let mut lists = HashMap::new();
    for _ in 0..ROUNDS {
        let mut has_settled = true;
        for list in [TOOLS, PROMPTS, TEMPLATES] {
            if list.take_change(session) || !lists.contains_key(list.key) {
                lists.insert(list.key, list.join_pages(session)?.items);
                has_settled = false;
            }
        }
        if has_settled {
            let mut description = json!({});
            if let Some(instructions) = session.greeting.result.get("instructions").filter(|text| !text.is_null()) {
                description["instructions"] = instructions.clone();
            }
            for list in [TOOLS, PROMPTS, TEMPLATES] {
                description[list.key] = lists.remove(list.key).into();
            }
            return Ok(description);
        }
    }
    Err(ListError::new(ListErrorKind::Malformed, "the server changes its lists each time that they are read"))
}

impl List {
    fn join_pages(&self, session: &mut Session<'_>) -> Result<Joined, ListError> {
        let mut joined = Joined::default();
        let mut cursor = None;
        let mut pages_seen = HashSet::new();
        let mut cursors_seen = HashSet::new();
        let mut repeated_cursor = None;
        for _ in 0..session.options.page_limit {
            let page = self.page(session, cursor.as_deref()).map_err(|error| session.after_refusal(error))?;
            // Pages from before and after a change may together miss an item.
            if self.take_change(session) && cursor.is_some() {
                (joined, cursor, repeated_cursor) = (Joined::default(), None, None);
                pages_seen.clear();
                cursors_seen.clear();
                continue;
            }
            let is_new_page = pages_seen.insert(page[self.key].to_string());
            let Some(next) = joined.add(self, page)? else { return Ok(joined) };
            // A server that keeps its place itself may give one cursor for different pages.
            if !cursors_seen.insert(next.clone()) {
                repeated_cursor = Some(next.clone());
                if !is_new_page {
                    break;
                }
            }
            cursor = Some(next);
        }
        Err(match repeated_cursor {
            Some(cursor) => {
                self.malformed(&format!("repeats the cursor {}, so the list never ends", session.quoted(&cursor)))
            }
            None => {
                let message = format!("`{}` had not ended by page {}", self.method, session.options.page_limit);
                ListError::new(ListErrorKind::PageLimit, message)
            }
        })
    }

    fn page(&self, session: &mut Session<'_>, cursor: Option<&str>) -> Result<Value, ListError> {
        let greeting = &session.greeting;
        let may_be_offered = greeting.refusal.is_some() || !greeting.result["capabilities"][self.capability].is_null();
        // Clients ask for tools whatever was offered, and a server may never answer another method.
        let is_tools = self.key == TOOLS.key;
        if !may_be_offered && !is_tools {
            return Ok(json!({ self.key: [] }));
        }

        let mut params = cursor.map_or_else(|| json!({}), |cursor| json!({ "cursor": cursor }));
        if let Some(meta) = &greeting.meta {
            params["_meta"] = meta.clone();
        }
        // Many servers that offer resources have no method for templates.
        let may_be_unknown = cursor.is_none() && !(is_tools && may_be_offered);
        match session.ask(self.method, params)? {
            Answer::Result(page) => Ok(page),
            Answer::Refusal(error) if may_be_unknown && error["code"] == METHOD_NOT_FOUND => {
                Ok(json!({ self.key: [] }))
            }
            Answer::Refusal(error) => {
                let message = format!("the server refused `{}`: {}", self.method, session.reason(&error));
                Err(ListError::new(ListErrorKind::Refused, message))
            }
        }
    }

    fn take_change(&self, session: &mut Session<'_>) -> bool {
        session.take_change(&format!("notifications/{}/list_changed", self.capability))
    }

    fn malformed(&self, fault: &str) -> ListError {
        ListError::new(ListErrorKind::Malformed, format!("a page of `{}` {fault}", self.method))
    }
}

#[derive(Default)]
struct Joined {
    items: Vec<Value>,
    /// The other keys. The first page that has one decides, but the strictest cache terms hold.
    rest: Map<String, Value>,
}

impl Joined {
    /// Takes in a page, and gives the cursor of the next.
    fn add(&mut self, list: &List, page: Value) -> Result<Option<String>, ListError> {
        let Value::Object(mut page) = page else { return Err(list.malformed("is not an object")) };
        if page.get("resultType").is_some_and(|kind| kind != "complete") {
            return Err(list.malformed("is not a final answer: its `resultType` is not `complete`"));
        }
        match page.remove(list.key) {
            Some(Value::Array(items)) => self.items.extend(items),
            // Go writes an empty list so.
            Some(Value::Null) => {}
            _ => return Err(list.malformed(&format!("has no list of `{}`", list.key))),
        }
        let cursor = match page.remove("nextCursor") {
            None | Some(Value::Null) => None,
            Some(Value::String(cursor)) => Some(cursor),
            Some(_) => return Err(list.malformed("has a `nextCursor` that is not a string")),
        };
        for (key, value) in page {
            let replaces = self.rest.get(&key).is_none_or(|known| match key.as_str() {
                "ttlMs" => value.as_f64() < known.as_f64(),
                "cacheScope" => value == "private",
                _ => false,
            });
            if replaces {
                self.rest.insert(key, value);
            }
        }
        Ok(cursor)
    }
}
