//! Following links, which is left to the caller.

/// What a logged-out reader gets.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LinkState {
    /// It opens.
    Alive,
    /// Gone, or behind a login, with the sign of it.
    Dead(String),
    /// Why nothing can be said.
    NotChecked(String),
}

/// Follows links. It is handed in, since the library opens no sockets.
pub trait LinkChecker: Sync {
    /// The state of each link, in order.
    fn check(&self, urls: &[String]) -> Vec<LinkState>;
}
