//! Following the pages of `tools/list`, and joining them into one result.

use serde_json::{Map, Value, json};

use super::session::Session;
use super::{ListError, ListErrorKind};

pub(super) fn all(session: &mut Session<'_>, page_limit: u32) -> Result<Value, ListError> {
    let (mut joined, mut cursor) = (Joined::default(), None);
    for _ in 0..page_limit {
        let page = session.page(cursor.as_deref())?;
        // Pages from before and after a change may together miss a tool.
        if session.take_change_notice() && cursor.is_some() {
            (joined, cursor) = (Joined::default(), None);
            continue;
        }
        cursor = joined.add(page)?;
        if cursor.is_none() {
            return Ok(joined.into_result());
        }
    }
    Err(ListError::new(ListErrorKind::PageLimit, format!("the list had not ended by page {page_limit}")))
}

#[derive(Default)]
struct Joined {
    tools: Vec<Value>,
    /// The other keys. The first page that has one decides, but the strictest cache terms hold.
    rest: Map<String, Value>,
}

impl Joined {
    /// Takes in a page, and gives the cursor of the next.
    fn add(&mut self, mut page: Value) -> Result<Option<String>, ListError> {
        let malformed = |fault| ListError::new(ListErrorKind::Malformed, format!("a page of `tools/list` {fault}"));
        if page.get("resultType").is_some_and(|kind| kind != "complete") {
            return Err(malformed("is no final answer: its `resultType` is not `complete`"));
        }
        let mut take = |key| page.as_object_mut().and_then(|page| page.remove(key));
        let Some(Value::Array(tools)) = take("tools") else { return Err(malformed("has no list of `tools`")) };
        let cursor = match take("nextCursor") {
            None | Some(Value::Null) => None,
            Some(Value::String(cursor)) => Some(cursor),
            Some(_) => return Err(malformed("has a `nextCursor` that is no string")),
        };
        self.tools.extend(tools);
        for (key, value) in page.as_object_mut().map(std::mem::take).unwrap_or_default() {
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

    fn into_result(mut self) -> Value {
        self.rest.insert("tools".to_owned(), json!(self.tools));
        self.rest.into()
    }
}
