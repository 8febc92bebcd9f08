//! Mail addresses, and those of them that reach nobody.

use super::{account, host};
use crate::text::{Cue, words};

/// Whether the part before the `@` is a template's, a robot's or a mask.
pub fn is_dummy(local: &str) -> bool {
    account::is_masked(local) || Cue::SampleMailbox.holds(&words::fold(local))
}

/// Whether that part is no person's. Its host may still be their university's.
pub fn names_nobody(local: &str) -> bool {
    is_dummy(local) || account::names_nobody(local)
}

/// Whether a whole address reaches somebody.
pub fn is_real(address: &str) -> bool {
    let parts = address.split_once('@');
    parts.is_some_and(|(local, domain)| {
        !names_nobody(local) && !host::is_dummy(&domain.to_lowercase())
    })
}
