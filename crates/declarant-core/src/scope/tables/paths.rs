//! Routes, and paths in which `*` is one segment. A host's route gates use the same matcher.

use crate::routes::{PathIndex, Route};
use serde_json::{Value, json};

use super::{Case, Table, read_each};
use crate::scope::budget::Budget;
use crate::scope::climbs;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Of {
    Routes,
    Segments,
}

pub(super) struct Paths {
    of: Of,
    index: PathIndex,
}

impl Paths {
    pub(super) fn new(of: Of, patterns: &[&Value], unread: &mut Vec<usize>) -> Self {
        let mut index = PathIndex::default();
        for (pattern, id) in read_each(patterns, unread, |pattern| of.pattern(pattern)) {
            index.insert(&pattern, id);
        }
        Self { of, index }
    }
}

impl Of {
    /// A route's method becomes its first segment.
    fn pattern(self, value: &Value) -> Option<String> {
        let text = value.as_str()?;
        match self {
            Self::Routes => Route::parse(text).ok().map(|route| format!("{}{}", route.method(), route.path())),
            Self::Segments => {
                let has_whole_stars = text.split('/').all(|segment| segment == "*" || !segment.contains('*'));
                (has_whole_stars && !climbs(text)).then(|| text.to_owned())
            }
        }
    }
}

impl Table for Paths {
    fn cases(&self, wanted: &Value, _: &mut Budget) -> Option<Vec<Case>> {
        let pattern = self.of.pattern(wanted)?;
        let sample = self.index.sample(&pattern);
        let request = match self.of {
            Of::Routes => {
                let (method, path) = sample.split_at(sample.find('/')?);
                json!({ "method": method, "path": path })
            }
            Of::Segments => sample.into(),
        };
        Some(vec![Case { request: Some(request), ids: self.index.covering(&pattern)? }])
    }

    fn overlapping(&self, wanted: &Value, _: &mut Budget) -> Option<Vec<usize>> {
        self.index.overlapping(&self.of.pattern(wanted)?)
    }

    fn matching(&self, request: &Value) -> Option<Vec<usize>> {
        match self.of {
            Of::Routes => {
                let (method, path) = match request.as_str() {
                    Some(line) => line.split_once(' ')?,
                    None => (request["method"].as_str()?, request["path"].as_str()?),
                };
                let path = path.split('?').next().filter(|path| path.starts_with('/') && !method.contains('/'))?;
                self.index.covering(&format!("{}{path}", method.to_ascii_uppercase()))
            }
            Of::Segments => self.index.covering(request.as_str().filter(|path| !climbs(path))?),
        }
    }
}
