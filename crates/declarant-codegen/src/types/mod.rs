//! The types of a Shape: which parts get one, what it is called, what it holds, and how Rust spells that.

mod model;
mod names;
mod rust;

pub(crate) use model::{Definition, Member, Slot, Type, model};
pub(crate) use names::{DEEPEST_UNNAMED, Named, Names, own_name, type_identifier, unique};
pub(crate) use rust::Rust;

/// Formats items with a blank line between them, which `prettyplease` does not leave.
pub(crate) fn format_items(tokens: proc_macro2::TokenStream) -> Result<String, String> {
    let file: syn::File = syn::parse2(tokens).map_err(|error| format!("the generated code is not Rust: {error}"))?;
    let items = file.items.into_iter().map(|item| {
        let mut file: syn::File = syn::parse_quote!();
        file.items.push(item);
        prettyplease::unparse(&file)
    });
    Ok(items.collect::<Vec<_>>().join("\n"))
}
