//! What a path, mailbox, host, account or name is, and whether it names anybody. A paper and a
//! supplement both ask here, so they cannot disagree.

pub mod account;
pub mod host;
pub mod latex;
pub mod mailbox;
pub mod maker;
pub mod name;
pub mod path;
mod people;
mod signs;
pub mod spelling;
mod weight;

pub use people::People;
pub use signs::Telltale;
pub use weight::{LIKELY, SURE, Sign, Signs};
