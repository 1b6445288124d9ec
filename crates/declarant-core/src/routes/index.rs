//! Finding, among many path patterns, those that cover or overlap another.

use foldhash::{HashMap, HashMapExt};

use super::segment::{self, WILDCARD};

/// Steps that one search may take beyond the pattern's own length. It keeps a comparison of
/// thousands of wildcard patterns linear, and no hand-written list comes near it.
const SEARCH_STEPS: usize = 512;

/// Path patterns (`/`-separated, with `*` for one segment), searchable by another pattern.
#[derive(Clone, Debug)]
pub struct PathIndex {
    branches: Vec<Branch>,
    /// A number for each segment that a pattern names.
    segments: HashMap<Box<str>, usize>,
    /// From a branch and a segment to the next branch. Most have one child, for which a map each would be large.
    steps: HashMap<(usize, usize), usize>,
    /// A segment that no pattern names, so that only a wildcard matches it.
    unnamed: String,
}

#[derive(Clone, Debug, Default)]
struct Branch {
    children: Vec<usize>,
    ending_here: Vec<usize>,
}

impl Default for PathIndex {
    fn default() -> Self {
        Self {
            branches: vec![Branch::default()],
            segments: HashMap::new(),
            steps: HashMap::new(),
            unnamed: "x".to_owned(),
        }
    }
}

impl PathIndex {
    /// Adds a pattern, which searches will report as `id`.
    pub fn insert(&mut self, pattern: &str, id: usize) {
        let mut at = 0;
        for part in pattern.split('/') {
            let unused = self.segments.len();
            let segment = *self.segments.entry(part.into()).or_insert(unused);
            at = *self.steps.entry((at, segment)).or_insert_with(|| {
                let next = self.branches.len();
                self.branches[at].children.push(next);
                self.branches.push(Branch::default());
                next
            });
        }
        self.branches[at].ending_here.push(id);
        let mut suffix = self.segments.len();
        while self.segments.contains_key(self.unnamed.as_str()) {
            suffix += 1;
            self.unnamed = format!("x{suffix}");
        }
    }

    /// The patterns that match every path that `pattern` does, or `None` if there are too many
    /// candidates to tell.
    pub fn covering(&self, pattern: &str) -> Option<Vec<usize>> {
        self.search(pattern, Relation::Covers)
    }

    /// The patterns that may share a path with `pattern`, or `None` if there are too many
    /// candidates to tell.
    pub fn overlapping(&self, pattern: &str) -> Option<Vec<usize>> {
        self.search(pattern, Relation::Overlaps)
    }

    /// A path that `pattern` matches and no pattern here does, if there is one.
    pub fn witness(&self, pattern: &str) -> Option<String> {
        self.covering(pattern)?.is_empty().then(|| self.sample(pattern))
    }

    /// A path of `pattern` that is matched only by the patterns that cover all of it.
    pub fn sample(&self, pattern: &str) -> String {
        let filled = pattern.split('/').map(|part| if part == WILDCARD { &self.unnamed } else { part });
        filled.collect::<Vec<_>>().join("/")
    }

    fn search(&self, pattern: &str, relation: Relation) -> Option<Vec<usize>> {
        let mut steps = SEARCH_STEPS;
        let mut reached = vec![0];
        let wildcard = self.segments.get(WILDCARD);
        for part in pattern.split('/') {
            let (mut next, literal) = (Vec::new(), self.segments.get(part));
            for &at in &reached {
                let child = |segment: Option<&usize>| self.steps.get(&(at, *segment?));
                if part == WILDCARD && relation == Relation::Overlaps {
                    next.extend(self.branches[at].children.iter().take(steps + 2));
                } else {
                    next.extend(child(literal));
                    let wildcard_fits = relation == Relation::Overlaps || segment::fills_wildcard(part);
                    if part != WILDCARD && wildcard_fits {
                        next.extend(child(wildcard));
                    }
                }
                if next.len() > steps + 1 {
                    return None;
                }
            }
            steps -= next.len().saturating_sub(1);
            reached = next;
        }
        let ids = reached.iter().flat_map(|&at| &self.branches[at].ending_here);
        let mut found: Vec<usize> = ids.copied().take(SEARCH_STEPS + 1).collect();
        found.sort_unstable();
        (found.len() <= SEARCH_STEPS).then_some(found)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Relation {
    Covers,
    Overlaps,
}
