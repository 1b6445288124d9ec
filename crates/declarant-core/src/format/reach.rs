//! What a format and a parsed manifest say about reach.

use std::sync::Arc;

use serde_json::Value;

use super::{Format, Parsed};
use crate::document::Node;
use crate::powers::{self, Gate, GateError, NamedPath, Power, Powers, Scope};
use crate::sort::Order;

impl<T> Format<T> {
    /// Supplies the scope that a power names with `scope = "name"`.
    #[must_use]
    pub fn with_scope(mut self, name: &str, scope: impl Scope + 'static) -> Self {
        Arc::make_mut(&mut self.declared).scopes.insert(name.to_owned(), Arc::new(scope));
        self
    }

    /// Drops each witness for which `is_real` is false, for a host whose gate refuses some
    /// requests whatever was declared.
    #[must_use]
    pub fn with_witness_filter(mut self, is_real: fn(&Power, &Value) -> bool) -> Self {
        Arc::make_mut(&mut self.declared).witness_filter = Some(is_real);
        self
    }

    /// The value rules and scopes that the Shape names and no code supplies. A parse refuses a
    /// value that such an `x-check` applies to, a `format` is not checked, and such a scope covers nothing.
    pub fn unsupplied(&self) -> Vec<&str> {
        let rules = self
            .shape()
            .rule_names
            .iter()
            .zip(&self.value_rules)
            .filter(|(_, rule)| rule.is_none())
            .map(|(name, _)| name.as_str());
        let scopes = self.declared.declarations().flat_map(|power| &power.scopes).map(|(_, scope)| scope);
        let scopes = scopes.chain(self.shape().parts().filter_map(|(_, part)| part.meanings.narrows.as_ref()));
        let scopes = scopes.filter(|scope| !scope.is_built_in() && !self.declared.scopes.contains_key(scope.name()));
        let mut names: Vec<&str> = rules.chain(scopes.map(|scope| scope.name())).collect();
        names.order();
        names.dedup();
        names
    }

    /// A gate for the requests of one family, which shares its matcher with the diff. `granted` is what the extension
    /// may use, such as [`Lock::granted`](crate::Lock::granted) gives. It fails for a family with `always`
    /// grants that restrictions narrow.
    pub fn gate<'a>(&self, family: &str, granted: impl IntoIterator<Item = &'a Power>) -> Result<Gate, GateError> {
        Gate::new(&self.declared, family, granted.into_iter(), None)
    }

    /// No powers, for [merging](Powers::merge) those of several documents into.
    pub fn no_powers(&self) -> Powers {
        Powers::none(Arc::clone(&self.declared))
    }
}

impl<T> Parsed<T> {
    /// The JSON Pointers of the unknown keys, and of the entries dropped for an unknown value.
    pub fn ignored(&self) -> impl Iterator<Item = String> {
        powers::ignored_nodes(self.root()).into_iter().map(Node::pointer)
    }

    /// The name that approvals are kept under, if the format declares one. Unless the format has a
    /// supplier, this is much cheaper than [`powers`](Self::powers).
    pub fn identity(&self) -> Option<String> {
        match *self.suppliers {
            [] => powers::identity(self.root(), self.document().name()),
            _ => self.powers().identity().map(str::to_owned),
        }
    }

    /// The files and folders that the manifest names.
    pub fn paths(&self) -> Vec<NamedPath> {
        powers::named_paths(self.root(), self.document().name())
    }

    /// The distinct keys of its powers, sorted by UTF-16 code unit. Unless the format has a
    /// supplier, this is much cheaper than [`powers`](Self::powers).
    pub fn power_keys(&self) -> Vec<String> {
        let mut keys = match *self.suppliers {
            [] => powers::keys(self.root(), self.document().name()),
            _ => self.powers().iter().map(|power| power.key().to_owned()).collect(),
        };
        powers::sort_keys(&mut keys);
        keys
    }

    /// The [approval digest](Powers::digest).
    pub fn digest(&self) -> String {
        powers::digest(self.power_keys().iter().map(String::as_str).collect())
    }

    /// The powers that the document holds by the Shape alone.
    pub(super) fn declared_powers(&self) -> Powers {
        let mut powers = powers::collect(&self.declared, &self.tree);
        powers.skipped_rules = self.report.skipped_rules().to_vec();
        powers
    }
}
