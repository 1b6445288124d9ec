//! Texts that contain whatever they begin. Reversed, a host name with a wildcard is one too.

use serde_json::Value;

use super::{Case, Table, read_each};
use crate::scope::budget::{Budget, MOST_FOUND};
use crate::scope::climbs;
use crate::sort::Order;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Of {
    Paths,
    Hosts,
}

pub(super) struct Prefixes {
    of: Of,
    sorted: Vec<(String, usize)>,
    /// For each text, the position of the longest earlier one that begins it.
    parents: Vec<Option<usize>>,
}

impl Of {
    fn prefix(self, text: &str) -> Option<String> {
        match self {
            // `notes/../keys` begins with `notes/`, and lies outside it.
            Self::Paths => (!climbs(text)).then(|| text.to_owned()),
            Self::Hosts => reversed_host(text),
        }
    }
}

/// An exact name ends in a mark, so that it begins no other.
fn reversed_host(host: &str) -> Option<String> {
    let (name, end) = host.strip_prefix("*.").map_or((host, '$'), |name| (name, '.'));
    let is_label = |label: &str| {
        !label.is_empty() && label.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte))
    };
    name.split('.').all(is_label).then(|| name.to_ascii_lowercase().chars().rev().chain([end]).collect())
}

impl Prefixes {
    pub(super) fn new(of: Of, patterns: &[&Value], unread: &mut Vec<usize>) -> Self {
        let mut sorted: Vec<_> = read_each(patterns, unread, |pattern| of.prefix(pattern.as_str()?)).collect();
        sorted.order();
        let (mut parents, mut open) = (Vec::new(), Vec::<usize>::new());
        for (position, (text, _)) in sorted.iter().enumerate() {
            while open.pop_if(|last| !text.starts_with(&sorted[*last].0)).is_some() {}
            parents.push(open.last().copied());
            open.push(position);
        }
        Self { of, sorted, parents }
    }

    /// The ids of the patterns that contain this one, or `None` if there are too many candidates.
    fn containing(&self, pattern: &str) -> Option<Vec<usize>> {
        let text = self.of.prefix(pattern)?;
        // Whatever begins `text` also begins the text sorted just before it.
        let Some(nearest) = self.after(&text).checked_sub(1) else { return Some(Vec::new()) };
        let shared = self.sorted[nearest].0.bytes().zip(text.bytes()).take_while(|(one, other)| one == other).count();
        let chain = bounded(std::iter::successors(Some(nearest), |&position| self.parents[position]))?;
        let candidates = chain.into_iter().map(|position| &self.sorted[position]);
        Some(candidates.filter(|(prefix, _)| prefix.len() <= shared).map(|(_, id)| *id).collect())
    }

    /// The ids of the narrower patterns that this one contains, or `None` if there are too many.
    fn inside(&self, pattern: &str) -> Option<Vec<usize>> {
        let text = self.of.prefix(pattern)?;
        let longer = self.sorted[self.after(&text)..].iter().take_while(|(longer, _)| longer.starts_with(&text));
        bounded(longer.map(|(_, id)| *id))
    }

    fn after(&self, text: &str) -> usize {
        self.sorted.partition_point(|(known, _)| known.as_str() <= text)
    }

    /// A request that is matched only by the patterns that contain the whole of this one.
    fn sample(&self, pattern: &str, containing: usize) -> Option<String> {
        if self.of == Of::Paths || !pattern.starts_with('*') {
            return Some(pattern.to_owned());
        }
        let labels = std::iter::once("x".to_owned()).chain((2..MOST_FOUND).map(|number| format!("x{number}")));
        let mut hosts = labels.map(|label| pattern.replacen('*', &label, 1));
        hosts.find(|host| self.containing(host).is_some_and(|ids| ids.len() == containing))
    }
}

impl Table for Prefixes {
    fn cases(&self, wanted: &Value, _: &mut Budget) -> Option<Vec<Case>> {
        let pattern = wanted.as_str()?;
        let ids = self.containing(pattern)?;
        Some(vec![Case { request: self.sample(pattern, ids.len()).map(Value::from), ids }])
    }

    fn overlapping(&self, wanted: &Value, _: &mut Budget) -> Option<Vec<usize>> {
        let pattern = wanted.as_str()?;
        Some([self.containing(pattern)?, self.inside(pattern)?].concat())
    }

    fn matching(&self, request: &Value) -> Option<Vec<usize>> {
        self.containing(request.as_str()?)
    }
}

fn bounded(found: impl Iterator<Item = usize>) -> Option<Vec<usize>> {
    let found: Vec<usize> = found.take(MOST_FOUND + 1).collect();
    (found.len() <= MOST_FOUND).then_some(found)
}
