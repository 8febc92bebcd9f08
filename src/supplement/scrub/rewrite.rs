//! What comes of cleaning one file.

pub enum Rewrite {
    /// It has nothing to take out.
    Needless,
    /// A copy that was shown to have the same content.
    Proved(Vec<u8>),
    /// It may have metadata, and must stay as it is.
    Unproved,
}

impl Rewrite {
    /// `content` is what must not change: it is taken from both files, and compared.
    pub fn proving<T: PartialEq>(
        file: &[u8],
        clean: Vec<u8>,
        content: impl Fn(&[u8]) -> Option<T>,
    ) -> Rewrite {
        if clean == file {
            return Rewrite::Needless;
        }
        match content(file) {
            Some(before) if content(&clean).is_some_and(|after| after == before) => {
                Rewrite::Proved(clean)
            }
            _ => Rewrite::Unproved,
        }
    }
}
