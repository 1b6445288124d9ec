//! The attribute `declarant::shape`. Its code calls into `declarant`, which needs the feature `derive`.
//!
//! A declaration is read into a model, the model is checked, and then `schemars` is told what to derive.

mod attributes;
mod expand;
mod holes;
mod layer;
mod model;
mod object;
mod readers;
mod replaced;
mod schemars_settings;
mod settings;
mod types;
mod valid;
mod written;

use proc_macro::TokenStream;

/// Makes a struct or an enum part of a format: derives its schema, and reads the `#[meaning(..)]`
/// and `#[rule(..)]` attributes on it, its fields and its variants. Write it above any `#[derive(..)]`.
/// Every `#[serde(..)]` and `#[schemars(..)]` attribute is honoured or refused.
///
/// | Option | Says |
/// |---|---|
/// | `open` | Unknown keys are kept |
/// | `sealed` | Unknown keys are refused, even at run time |
/// | `tolerant` | A host skips an entry whose value of this enum it does not know |
/// | `missing_docs = "warn"` | A field or a variant with no doc comment is only a warning |
/// | `files(..)`, `code_rules = [..]` | On the root: the format's files, and the rules that are code |
///
/// # serde's attributes
///
/// | serde | In the format |
/// |---|---|
/// | `rename`, `rename_all`, `rename_all_fields` | The names that serde reads |
/// | `alias` | The same field or value. Authors are offered the current name, and both at once is an error |
/// | `default`, in every form | Meanings read what serde fills in. A declared type needs no `Serialize` for that |
/// | `skip`, `skip_deserializing` | Not part of a manifest |
/// | `deny_unknown_fields` | A sealed object |
/// | `transparent`, `from`, `try_from` | The inner or source type. Put meanings on the whole type |
/// | No tag, `tag`, `tag` with `content`, `untagged` | As serde has them. A meaning on a variant sees the variant's data |
/// | `flatten` | The type's meanings speak of its own keys. An `Option` is written whole or not at all, and a value that its type refuses is an error, for your other serde readers too |
/// | `with`, `deserialize_with` on a field | Say what a manifest holds, as in `#[schemars(with = "String")]` |
/// | `other` | Refused. `#[shape(tolerant)]` skips the entry, and tells the owner |
/// | `remote`, a struct's `tag`, identifiers, `with` on a variant, tuples, any unknown attribute | Refused |
///
/// # schemars' attributes
///
/// `#[shape]` derives the schema through `schemars`. The schema must stay true to what serde reads.
///
/// | schemars | In the format |
/// |---|---|
/// | `with` on a field or a type | The schema of that other type. A flattened `with = "BTreeMap<…>"` keeps every other key |
/// | `schema_with` | The same from a function. Refused on a flattened field |
/// | `extend` | Adds to what the type says, and replaces nothing. Refused on a flattened field |
/// | `email`, `url`, `ip`, `ipv4`, `ipv6` | A `format`. Refused on a flattened field |
/// | `description` | Stands for the doc comment in hover text |
/// | `title`, `example`, `inline`, `crate`, `bound`, a type's `rename`, and what speaks only of serialising | No verdict depends on them |
/// | `rename`, `default`, `skip`, `flatten`, `tag` and serde's other settings, or their `!` | Refused if the type derives `Deserialize` and `#[serde(..)]` does not say the same |
/// | `length`, `range`, `pattern`, `regex`, `contains`, `inner`, `required` | Refused, since `schemars` drops them on some types. Write `#[rule(..)]` |
/// | `transform`, `remote`, `with` on a variant, any unknown setting | Refused |
///
/// Inside `cfg_attr`, only the wording and the settings that no verdict depends on are allowed.
///
/// The host still gets a value of its own type under `with`, so the generator refuses a schema that hides a meaning or
/// a rule of that type, or of a type spelt inside it. Name the declared type instead, as in `with = "Vec<Grant>"` for a
/// `SmallVec<[Grant; 2]>`. Where your own code makes the value (`deserialize_with`, `from`, `try_from`), only meanings
/// count, and a power on the whole field or type stands in for them. A declared type that is reached only through a
/// type with no schema, or through an alias of one, is not seen.
///
/// # Limits
///
/// Inside a flattened field, or an enum that is untagged or has only a `tag`, serde takes only map keys that are text,
/// and a value that its type refuses is reported at the line of the object.
///
/// The generator refuses an untagged enum that relies on `equals`, `required` or `sealed`, of which serde knows
/// nothing. Where a later variant would fit too, a value that first failed an untagged enum inside an earlier one is
/// `ambiguous-value`.
#[proc_macro_attribute]
pub fn shape(options: TokenStream, item: TokenStream) -> TokenStream {
    expand::expand(options.into(), syn::parse_macro_input!(item)).into()
}
