//! The attribute that declares a manifest's types and what their fields mean.
//! The crate that uses it also depends on `schemars`.
//!
//! ```
//! use declarant_macros::shape;
//!
//! /// A panel that the extension may register.
//! #[shape]
//! #[meaning(power(key = "view:{id}", sentence = "shows the \"{label}\" view"))]
//! pub struct View {
//!     /// Names the view in your code.
//!     #[rule(pattern = "^[a-z-]+$")]
//!     pub id: String,
//!     /// What the owner reads on the tile.
//!     #[meaning(cosmetic)]
//!     pub label: String,
//! }
//!
//! assert_eq!(schemars::schema_for!(View).get("required").unwrap()[1], "label");
//! ```

mod attributes;
mod expand;
mod holes;
mod layer;
mod object;
mod serde_names;

use proc_macro::TokenStream;

/// Makes a struct or an enum part of a format: derives its schema, and reads the `#[meaning(..)]`
/// and `#[rule(..)]` attributes on it, its fields and its variants.
///
/// `#[shape(open)]` keeps unknown keys, `#[shape(sealed)]` refuses them even at run time, and
/// `#[shape(tolerant)]` lets a host skip an entry whose value of this enum it does not know.
/// On the root, `#[shape(files(..))]` names the format's files and their syntaxes.
/// Names follow `#[serde(rename, rename_all, tag, untagged, flatten)]`.
#[proc_macro_attribute]
pub fn shape(options: TokenStream, item: TokenStream) -> TokenStream {
    expand::expand(options.into(), syn::parse_macro_input!(item)).into()
}
