//! Rust types for a Shape: which parts get one, what it is called, and its definition.

mod names;
mod projection;

pub(crate) use names::{DEEPEST_UNNAMED, Named, Names, own_name, type_identifier, unique};
pub(crate) use projection::{Definition, Slot, define};

/// Formats items with a blank line between them, which `prettyplease` does not leave.
pub(crate) fn format_items(tokens: proc_macro2::TokenStream) -> Result<String, String> {
    let file: syn::File = syn::parse2(tokens).map_err(|error| format!("the generated code is no Rust: {error}"))?;
    let items = file.items.into_iter().map(|item| {
        let mut file: syn::File = syn::parse_quote!();
        file.items.push(item);
        prettyplease::unparse(&file)
    });
    Ok(items.collect::<Vec<_>>().join("\n"))
}
