//! Whether a value holds the power or the restriction that sits on it, and for which pairings.

use super::site::{Found, Site, SiteStep};
use crate::check::Checked;
use crate::shape::meanings::{Holding, Pairing};
use crate::shape::template::Start;

impl<'a> Site<'a> {
    /// Whether it is held for at least one pairing.
    pub(super) fn holds(&self, holding: Holding<'_>) -> bool {
        let mut is_held = false;
        self.each_held(holding, &mut |_| is_held = true);
        is_held
    }

    /// Visits this site once for each pairing that holds. Without `each`, that is at most once.
    #[inline]
    pub(super) fn each_held(&self, holding: Holding<'_>, visit: &mut dyn FnMut(&Site<'_>)) {
        if holding.each.is_empty() {
            if self.passes(holding) {
                visit(self);
            }
            return;
        }
        let columns = self.columns(holding);
        if columns.is_empty() || columns.iter().any(Vec::is_empty) {
            return;
        }
        let mut positions = vec![0; columns.len()];
        loop {
            let items = columns.iter().zip(&positions).map(|(column, &position)| column[position]);
            let paired: Vec<(&str, Found<'_>)> =
                holding.each.iter().map(|pairing| pairing.name.as_str()).zip(items).collect();
            let site = Site { paired: &paired, ..*self };
            if site.passes(holding) {
                visit(&site);
            }
            // Counts like an odometer, with the last list turning fastest.
            let Some(turning) = (0..columns.len()).rfind(|&at| positions[at] + 1 < columns[at].len()) else { return };
            positions[turning] += 1;
            positions[turning + 1..].fill(0);
        }
    }

    /// The items of each list that is paired; no lists at all if it is plain that no pairing holds.
    pub(super) fn columns<'h>(&self, holding: Holding<'h>) -> Vec<Vec<Found<'h>>>
    where
        'a: 'h,
    {
        let tests = holding.when.map(|when| when.tests()).unwrap_or_default();
        if tests.iter().all(|test| test.path.start != Start::Paired) && !self.passes(holding) {
            return Vec::new();
        }
        let column = |pairing: &'h Pairing| match pairing
            .list
            .as_ref()
            .map_or(Found::Nothing, |list| self.find(list, holding.context))
        {
            Found::Value(list) if list.node().is_list() => items_to_pair(list, pairing),
            Found::Value(one) if !one.node().is_null() => vec![Found::Value(one)],
            Found::Text(one) => vec![Found::Text(one)],
            Found::Value(_) | Found::Nothing => pairing.otherwise.iter().map(|text| Found::Text(text)).collect(),
        };
        holding.each.iter().map(column).collect()
    }

    #[inline]
    fn passes(&self, holding: Holding<'_>) -> bool {
        match (holding.when, self.value) {
            (Some(condition), _) => condition.holds(&|path| self.find(path, holding.context)),
            (None, value) if holding.reads_absent_value() && value.is_none_or(|value| value.node().is_null()) => true,
            (None, Some(value)) => value.is_present() || self.counts_though_empty(value, holding),
            (None, None) => false,
        }
    }

    /// `false`, `""` and `null` switch a plain field off. Anywhere else, the host acts on them as on any value.
    fn counts_though_empty(&self, value: Checked<'_>, holding: Holding<'_>) -> bool {
        if matches!(self.step, SiteStep::Item(_) | SiteStep::Entry(_)) {
            return true;
        }
        // To a scope, the empty text may be the widest of all.
        if !holding.scopes.is_empty() && value.node().as_str().is_some() {
            return true;
        }
        let value = value.node().to_value();
        let replaces = |default: &serde_json::Value| *default != value && !(default.is_boolean() && value.is_boolean());
        self.field_default().is_some_and(replaces)
    }

    /// Under `then` and its like, the part that is read is not the field's own, which has the default.
    fn field_default(&self) -> Option<&'a serde_json::Value> {
        let field = match self.step {
            SiteStep::Field(name) => self.parent.and_then(|parent| parent.value?.object()?.field(name)),
            SiteStep::Root(_) | SiteStep::Entry(_) | SiteStep::Item(_) => None,
        };
        self.shape[self.declared].default.as_ref().or_else(|| self.shape[field?.part].default.as_ref())
    }
}

/// A host that takes a missing list for all may take an empty one so too, and one whose entries were all skipped is
/// empty against its author's will. Either pairs with no value, which contains only itself.
fn items_to_pair<'a>(list: Checked<'a>, pairing: &Pairing) -> Vec<Found<'a>> {
    let items: Vec<Found<'a>> = list.items().map(|(_, item)| Found::Value(item)).collect();
    let may_mean_all = !pairing.otherwise.is_empty() || list.node().items().len() > 0;
    if items.is_empty() && may_mean_all { vec![Found::Nothing] } else { items }
}
