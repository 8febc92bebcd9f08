//! The account that a scrub gives of itself.

/// What the scrub of a supplement did.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Changes {
    /// Each kind of thing that was taken out or changed, and how many there were.
    pub removed: Vec<(&'static str, usize)>,
    /// The members that are as they were, since no changed copy could be shown to work the same.
    pub unproved: Vec<String>,
}

impl Changes {
    pub(super) fn count(&mut self, what: &'static str) {
        self.add(what, 1);
    }

    fn add(&mut self, what: &'static str, count: usize) {
        match self.removed.binary_search_by_key(&what, |(kind, _)| kind) {
            Ok(at) => self.removed[at].1 += count,
            Err(at) => self.removed.insert(at, (what, count)),
        }
    }

    /// Adds those of the archive at this path.
    pub(super) fn take_in(&mut self, path: &str, inner: Changes) {
        for (what, count) in inner.removed {
            self.add(what, count);
        }
        self.unproved.extend(
            inner
                .unproved
                .iter()
                .map(|member| format!("{path}!{member}")),
        );
    }
}
