//! The result of a scan.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::fmt;

use crate::bundle::declaration::Declaration;
use crate::bundle::problem::{self, Problem};

/// The names that a host exports, by specifier.
pub type HostExports = BTreeMap<String, BTreeSet<String>>;

/// What a module imports. It borrows the scanned source.
#[derive(Clone)]
#[non_exhaustive]
pub struct Imports<'a> {
    pub(super) source: &'a str,
    modules: Vec<Module<'a>>,
}

/// One imported module, gathered from every place that imports it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Module<'a> {
    specifier: Cow<'a, str>,
    /// Where the specifier is first written.
    pub(super) offset: usize,
    names: Option<Vec<Cow<'a, str>>>,
    /// Where each of `names` is first written.
    name_offsets: Vec<usize>,
}

impl<'a> Imports<'a> {
    /// The imported modules, each once, in source order.
    #[must_use]
    pub fn modules(&self) -> &[Module<'a>] {
        &self.modules
    }

    /// The imported names that the host does not export, by specifier and in source order.
    ///
    /// A specifier is left out if it lacks nothing, or if `exports` does not list it.
    #[must_use]
    pub fn missing(&self, exports: &HostExports) -> BTreeMap<&str, Vec<&str>> {
        let mut missing = BTreeMap::<_, Vec<_>>::new();
        for module in &self.modules {
            let names: Vec<_> = module.missing(exports).map(|(name, _)| name).collect();
            if !names.is_empty() {
                missing.insert(module.specifier(), names);
            }
        }
        missing
    }

    /// Why a host that publishes exactly the specifiers in `published` cannot load the module.
    ///
    /// The kinds are tried in the order of [`ProblemKind`](crate::bundle::ProblemKind). Names are checked
    /// only if `exports` is given.
    #[must_use]
    pub fn problem(&self, published: &[&str], exports: Option<&HostExports>) -> Option<Problem> {
        problem::find(self, published, exports)
    }
}

// The source is left out, since it can run to megabytes.
impl fmt::Debug for Imports<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Imports").field("modules", &self.modules).finish_non_exhaustive()
    }
}

impl<'a> Module<'a> {
    /// The specifier, with its escapes decoded.
    #[must_use]
    pub fn specifier(&self) -> &str {
        &self.specifier
    }

    /// The module's own names for what is imported, each once, in source order.
    ///
    /// A default import is `default`. A namespace, `export *` and `{}` add no name. `None` means
    /// that no import has a `from` clause: there are only side-effect and dynamic imports.
    #[must_use]
    pub fn names(&self) -> Option<&[Cow<'a, str>]> {
        self.names.as_deref()
    }

    /// The names that the host does not export, each with its offset in bytes.
    pub fn missing(&self, exports: &HostExports) -> impl Iterator<Item = (&str, usize)> {
        let exported = exports.get(self.specifier());
        let names = self.names.iter().flatten().map(|name| &**name);
        names
            .zip(self.name_offsets.iter().copied())
            .filter(move |(name, _)| exported.is_some_and(|exported| !exported.contains(*name)))
    }
}

/// Merges declarations into [`Imports`]. The keyed hashes keep crafted names from colliding.
pub(super) struct Collector<'a> {
    imports: Imports<'a>,
    module_indices: HashMap<Cow<'a, str>, usize>,
    /// The names of each module, at the module's index.
    seen_names: Vec<HashSet<Cow<'a, str>>>,
}

impl<'a> Collector<'a> {
    pub(super) fn new(source: &'a str) -> Self {
        Self {
            imports: Imports { source, modules: Vec::new() },
            module_indices: HashMap::new(),
            seen_names: Vec::new(),
        }
    }

    pub(super) fn add(&mut self, Declaration { specifier, names }: Declaration<'a>) {
        let modules = &mut self.imports.modules;
        let index = *self.module_indices.entry(specifier.value).or_insert_with_key(|value| {
            modules.push(Module {
                specifier: value.clone(),
                offset: specifier.at,
                names: None,
                name_offsets: Vec::new(),
            });
            self.seen_names.push(HashSet::new());
            modules.len() - 1
        });
        let Some(names) = names else { return };
        let module = &mut modules[index];
        let known = module.names.get_or_insert_default();
        known.reserve(names.len());
        module.name_offsets.reserve(names.len());
        let seen = &mut self.seen_names[index];
        seen.reserve(names.len());
        for name in names {
            if seen.insert(name.value.clone()) {
                known.push(name.value);
                module.name_offsets.push(name.at);
            }
        }
    }

    pub(super) fn finish(self) -> Imports<'a> {
        self.imports
    }
}
