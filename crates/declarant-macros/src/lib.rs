//! The attribute that declares a manifest's types and what their fields mean.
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

#[doc(hidden)]
pub mod internal;

pub use declarant_derive::shape;
