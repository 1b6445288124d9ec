//! The files under `generated/src`: a module per format, and a file per module of its source.

mod definition;
mod ready;

use std::collections::{BTreeMap, BTreeSet};

use declarant::internal::PartId;
use heck::ToSnakeCase;
use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::visit_mut::VisitMut;

use crate::declared::DeclaredShape;
use crate::outputs::NOTICE;
use crate::types::{Named, Names, Rust, format_items, model};
use crate::{Declaration, Error};
use definition::Emitter;

/// No module of types has this name, since [`identifier`] begins none with `_`.
const READY_MODULE: &str = "_ready";

pub(crate) fn module_name(format: &Declaration) -> String {
    identifier(&format.name)
}

/// The files of one format's module, by name.
pub(crate) fn generate(
    format: &Declaration,
    declared: &DeclaredShape,
    schema: &str,
) -> Result<Vec<(String, String)>, Error> {
    let files = if format.has_types { generate_files(format, declared) } else { generate_without_types(format) };
    let mut files = files.map_err(|problem| format.mistake(problem))?;
    files.push((format!("{READY_MODULE}.rs"), ready::generate(schema).map_err(|problem| format.mistake(problem))?));
    Ok(files)
}

/// `lib.rs` and the staleness test. `lib.rs` is laid out as `rustfmt` would, and shields the rest from it.
pub(crate) fn generate_crate_root(formats: &[Declaration]) -> [(&'static str, String); 2] {
    let modules = formats.iter().map(|format| {
        let gate =
            format.feature.as_ref().map(|feature| format!("#[cfg(feature = {feature:?})]\n")).unwrap_or_default();
        format!("{gate}#[rustfmt::skip]\npub mod {};\n\n", module_name(format))
    });
    let root = format!(
        "// {NOTICE}\n#![doc = include_str!(\"../README.md\")]\n\n{}#[cfg(test)]\nmod staleness;\n",
        modules.collect::<String>()
    );
    let test = format!(
        "// {NOTICE}\n\n#[test]\nfn outputs_are_current() {{\n    if let Err(stale) = xtask::generator().check() {{\n        panic!(\"{{stale}}\");\n    }}\n}}\n"
    );
    [("lib.rs", root), ("staleness.rs", test)]
}

fn generate_files(format: &Declaration, declared: &DeclaredShape) -> Result<Vec<(String, String)>, String> {
    let names = Names::new(&declared.shape, &format.name)?;
    let root = names.of(PartId::ROOT).ok_or("the root must be a struct with named fields, or an enum")?;
    let root_module = source_module(declared, root).unwrap_or_default();
    let mut modules: BTreeMap<String, (BTreeSet<String>, TokenStream)> = BTreeMap::new();
    let definitions = model(&names);
    let emitter = Emitter { declared, definitions: &definitions, rust: &Rust::of(&definitions, &declared.shape)? };
    for definition in &definitions {
        let module = source_module(declared, definition.named).filter(|module| *module != root_module);
        let file = identifier(module.and_then(|module| module.rsplit("::").next()).unwrap_or(&root.name));
        let (own, code) = modules.entry(file).or_default();
        own.insert(definition.named.name.clone());
        code.extend(emitter.emit(definition));
    }

    let mut files = Vec::new();
    for (file, (own, code)) in &modules {
        let mut used = BTreeSet::new();
        TypeNames(&mut used).visit_file_mut(&mut syn::parse2(code.clone()).map_err(|error| error.to_string())?);
        let others: Vec<_> = names
            .types
            .iter()
            .filter(|named| used.contains(&named.name) && !own.contains(&named.name))
            .map(|named| format_ident!("{}", named.name))
            .collect();
        let imports = (!others.is_empty()).then(|| quote!(use super::{#(#others),*};));
        let code = format_items(quote!(use declarant::{FromChecked, internal::Checked}; #imports #code))?;
        files.push((format!("{file}.rs"), format!("// {NOTICE}\n\n{code}")));
    }
    let declarations: String = modules.keys().map(|file| format!("mod {file};\npub use self::{file}::*;\n")).collect();
    let root_type = format_ident!("{}", root.name);
    let front = format_items(schema_and_format(format, &quote!(declarant::Format<#root_type>)))?;
    files.push((
        "mod.rs".to_owned(),
        format!("// {NOTICE}\n//! The `{}` format: its types and its schema.\n\n{declarations}\n{front}", format.name),
    ));
    Ok(files)
}

fn generate_without_types(format: &Declaration) -> Result<Vec<(String, String)>, String> {
    let code = format_items(schema_and_format(format, &quote!(declarant::Format)))?;
    Ok(vec![("mod.rs".to_owned(), format!("// {NOTICE}\n//! The `{}` format's schema.\n\n{code}", format.name))])
}

fn schema_and_format(format: &Declaration, format_type: &TokenStream) -> TokenStream {
    let url = &format.url;
    let ready = format_ident!("{READY_MODULE}");
    quote! {
        mod #ready;

        /// Where the authoring schema is served, for an author's `$schema`.
        pub const SCHEMA_URL: &str = #url;

        /// The authoring schema.
        pub const SCHEMA: &str = include_str!("schema.json");

        /// The format as it is declared, for a host to add its hand-written rules and scopes to.
        pub fn format() -> #format_type {
            declarant::Format::new(shape())
        }

        /// The Shape of [`SCHEMA`], which the generator has read already.
        pub fn shape() -> declarant::Shape {
            declarant::Shape::from_ready(#ready::SHAPE).expect("the generated Shape is whole; run `cargo xtask schema`")
        }
    }
}

fn source_module<'a>(declared: &'a DeclaredShape, named: &Named) -> Option<&'a str> {
    declared.shape[named.part].name.as_deref()?.rsplit_once("::").map(|(module, _)| module)
}

/// Collects the names that stand in types.
struct TypeNames<'a>(&'a mut BTreeSet<String>);

impl VisitMut for TypeNames<'_> {
    fn visit_type_path_mut(&mut self, path: &mut syn::TypePath) {
        self.0.extend(path.path.get_ident().map(ToString::to_string));
        syn::visit_mut::visit_type_path_mut(self, path);
    }
}

fn identifier(name: &str) -> String {
    let name = name.trim_start_matches("r#").to_snake_case();
    if syn::parse_str::<syn::Ident>(&name).is_ok() { name } else { format!("{name}_types") }
}
