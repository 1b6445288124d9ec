//! `x-mcp-header`, the keyword that copies an argument into an HTTP header.

use std::collections::HashSet;

use declarant::Findings;
use declarant::foreign::subschemas;
use declarant::text::quoted;
use serde_json::Value;

use super::Listing;
use super::envelope::placed_tools;
use super::schemas::input_of;

const KEYWORD: &str = "x-mcp-header";

pub(super) fn are_sendable(listing: &Listing, findings: &mut Findings<'_>) {
    for (pointer, tool) in placed_tools(listing) {
        let mut search = HeaderSearch { pointer: pointer + "/inputSchema", names: HashSet::new(), findings };
        search.visit(&input_of(tool), true);
    }
}

struct HeaderSearch<'a, 'doc> {
    pointer: String,
    /// The headers met so far, in lower case.
    names: HashSet<String>,
    findings: &'a mut Findings<'doc>,
}

impl HeaderSearch<'_, '_> {
    fn visit(&mut self, schema: &Value, is_under_properties_alone: bool) {
        let depth = self.pointer.len();
        if let Some(name) = schema.get(KEYWORD)
            && let Err(message) = self.check_header(name, schema, is_under_properties_alone)
        {
            self.pointer.extend(["/", KEYWORD]);
            self.findings.error(KEYWORD, &self.pointer, message);
        }
        for below in subschemas(schema) {
            self.pointer.replace_range(depth.., &below.pointer);
            self.visit(below.schema, is_under_properties_alone && below.keyword == "properties");
        }
        self.pointer.truncate(depth);
    }

    fn check_header(&mut self, name: &Value, property: &Value, is_under_properties_alone: bool) -> Result<(), String> {
        let Some(name) = name.as_str().filter(|name| is_token(name)) else {
            return Err("a header's name is one or more ASCII letters, digits and !#$%&'*+-.^_`|~".to_owned());
        };
        if !is_under_properties_alone {
            return Err("a header's property must be reached from the root through `properties` alone".to_owned());
        }
        if !matches!(property["type"].as_str(), Some("string" | "integer" | "boolean")) {
            return Err("a header's property must have the type `string`, `integer` or `boolean`".to_owned());
        }
        if !self.names.insert(name.to_ascii_lowercase()) {
            return Err(format!("another property also goes into the header {}, ignoring case", quoted(name)));
        }
        Ok(())
    }
}

/// A token as in RFC 9110.
fn is_token(name: &str) -> bool {
    !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"!#$%&'*+-.^_`|~".contains(&byte))
}
