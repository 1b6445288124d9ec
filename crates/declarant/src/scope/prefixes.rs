//! Finding, among many texts, those that begin another and those that it begins.

/// The most candidates that one search looks at, which keeps a whole diff linear.
pub(super) const MOST_FOUND: usize = 512;

pub(crate) struct Prefixes {
    sorted: Vec<(String, usize)>,
    /// For each text, the position of the longest earlier one that begins it.
    parents: Vec<Option<usize>>,
}

impl Prefixes {
    pub(super) fn new(mut sorted: Vec<(String, usize)>) -> Self {
        sorted.sort_unstable();
        let (mut parents, mut open) = (Vec::new(), Vec::<usize>::new());
        for (position, (text, _)) in sorted.iter().enumerate() {
            while open.pop_if(|last| !text.starts_with(&sorted[*last].0)).is_some() {}
            parents.push(open.last().copied());
            open.push(position);
        }
        Self { sorted, parents }
    }

    /// The ids of the texts that begin `text`, or `None` if there are too many candidates.
    pub(super) fn prefixes_of(&self, text: &str) -> Option<Vec<usize>> {
        // Whatever begins `text` also begins the text sorted just before it.
        let nearest = self.after(text).checked_sub(1);
        let shared = nearest
            .map_or(0, |nearest| self.sorted[nearest].0.bytes().zip(text.bytes()).take_while(|(a, b)| a == b).count());
        let chain = bounded(std::iter::successors(nearest, |&position| self.parents[position]))?;
        Some(
            chain
                .into_iter()
                .map(|position| &self.sorted[position])
                .filter(|(prefix, _)| prefix.len() <= shared)
                .map(|(_, id)| *id)
                .collect(),
        )
    }

    /// The ids of the longer texts that `text` begins, or `None` if there are too many.
    pub(super) fn extensions_of(&self, text: &str) -> Option<Vec<usize>> {
        bounded(
            self.sorted[self.after(text)..]
                .iter()
                .take_while(|(longer, _)| longer.starts_with(text))
                .map(|(_, id)| *id),
        )
    }

    fn after(&self, text: &str) -> usize {
        self.sorted.partition_point(|(known, _)| known.as_str() <= text)
    }
}

fn bounded(found: impl Iterator<Item = usize>) -> Option<Vec<usize>> {
    Some(found.take(MOST_FOUND + 1).collect::<Vec<_>>()).filter(|found| found.len() <= MOST_FOUND)
}
