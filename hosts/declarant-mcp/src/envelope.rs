//! What is around the tools: a response, a page, an array, or nothing.

use declarant::text::quoted;
use declarant::{Node, Powers};

use super::{Listing, Page, Tool};
use declarant_project::Clue;

/// The key by which each form of document is known.
const MARKERS: [&str; 3] = ["result", "tools", "inputSchema"];
/// The keys of a response and a page that bear on what is approved.
const JUDGED_KEYS: [&str; 6] = ["result", "tools", "nextCursor", "instructions", "prompts", "resourceTemplates"];

/// The tools, in whatever form they came.
pub fn tools(listing: &Listing) -> &[Tool] {
    match listing {
        Listing::Tool(tool) => std::slice::from_ref(tool),
        Listing::Tools(tools) => tools,
        _ => page(listing).map_or(&[], |page| &page.tools),
    }
}

/// The list that holds the tools of a document that may be invalid; `None` for a single tool.
pub(super) fn list_of_tools(root: Node<'_>) -> Option<Node<'_>> {
    ["", "/tools", "/result/tools"].into_iter().filter_map(|pointer| root.at(pointer)).find(|node| node.is_list())
}

/// Each tool, after its JSON Pointer.
pub(super) fn placed_tools(listing: &Listing) -> impl Iterator<Item = (String, &Tool)> {
    let pointer = move |position: usize| match listing {
        Listing::Response(_) => format!("/result/tools/{position}"),
        Listing::Page(_) => format!("/tools/{position}"),
        Listing::Tools(_) => format!("/{position}"),
        _ => String::new(),
    };
    tools(listing).iter().enumerate().map(move |(position, tool)| (pointer(position), tool))
}

pub(super) fn mark_partial_page(listing: &Listing, powers: &mut Powers) {
    let is_unfinished = |page: &Page| page.result_type.as_deref().is_some_and(|kind| kind != "complete");
    if page(listing).is_some_and(|page| page.next_cursor.is_some() || is_unfinished(page)) {
        powers.mark_partial();
    }
}

/// A response and a page are open, so tools could otherwise hide among their unknown keys.
pub(super) fn has_one_reading(root: Node<'_>) -> Result<(), String> {
    let mut markers = MARKERS.into_iter().filter(|marker| root.get(marker).is_some());
    if let (Some(first), Some(second)) = (markers.next(), markers.next()) {
        return Err(format!("this has both `{first}` and `{second}`, so readers would disagree on its tools"));
    }
    // Some decoders match keys without regard to case.
    let keys = root.entries().chain(root.get("result").into_iter().flat_map(Node::entries));
    for (key, _) in keys {
        let folded = key.to_uppercase();
        let is_respelt = |known: &&str| *known != key && known.eq_ignore_ascii_case(&folded);
        if let Some(known) = JUDGED_KEYS.into_iter().find(is_respelt) {
            return Err(format!("some readers take {} for `{known}`, and others do not", quoted(key)));
        }
    }
    Ok(())
}

pub(super) fn is_not_an_error(root: Node<'_>) -> Result<(), String> {
    match root.get("error").filter(|_| root.get("jsonrpc").is_some()) {
        None => Ok(()),
        Some(error) => {
            let message = error.get("message").and_then(Node::as_str).unwrap_or_default();
            Err(format!("the server answered with an error: {}", quoted(message)))
        }
    }
}

pub(super) fn claims(clue: Clue<'_>) -> bool {
    let Clue::Json(root) = clue else { return false };
    let is_tool = |node: Node<'_>| node.get("inputSchema").is_some();
    let is_page = |node: Node<'_>| {
        node.get("tools")
            .is_some_and(|tools| tools.is_list() && (tools.items().len() == 0 || tools.items().any(is_tool)))
    };
    is_tool(root) || is_page(root) || root.items().any(is_tool) || root.get("result").is_some_and(is_page)
}

fn page(listing: &Listing) -> Option<&Page> {
    match listing {
        Listing::Response(response) => Some(&response.result),
        Listing::Page(page) => Some(page),
        _ => None,
    }
}
