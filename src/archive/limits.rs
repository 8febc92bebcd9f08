//! Bounds on an archive, far above real ones: the largest that we know has 8,275 files and 419 MB.

use std::io::{self, Read};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

const MEMBERS: usize = 300_000;
/// Archives within archives.
pub const NESTING: usize = 8;
/// An archive may inflate to this many times its size, within these bounds.
const RATIO: u64 = 100;
const INFLATED: (u64, u64) = (1 << 30, 4 << 30);
/// A member that must be held whole, as a PDF or an inner ZIP must, is at most this long.
pub const HELD: u64 = 48 << 20;

pub struct Budget {
    most_bytes: u64,
    bytes: AtomicU64,
    members: AtomicU64,
}

/// Ends the whole audit, where any other error costs one member.
fn refusal(cause: String) -> io::Error {
    io::Error::new(
        io::ErrorKind::FileTooLarge,
        format!("it is past a limit: {cause}"),
    )
}

pub fn is_refusal(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::FileTooLarge
}

pub fn check_nesting(depth: usize) -> io::Result<()> {
    if depth > NESTING {
        return Err(refusal(format!(
            "archives lie within each other more than {NESTING} deep"
        )));
    }
    Ok(())
}

/// Refuses one more member after so many.
pub(super) fn check_count(members: usize) -> io::Result<()> {
    if members >= MEMBERS {
        return Err(refusal(format!("it has more than {MEMBERS} members")));
    }
    Ok(())
}

impl Budget {
    pub fn for_size(size: u64) -> Budget {
        Budget {
            most_bytes: size.saturating_mul(RATIO).clamp(INFLATED.0, INFLATED.1),
            bytes: AtomicU64::new(0),
            members: AtomicU64::new(0),
        }
    }

    /// Refuses what says that it will be too much, before any of it is inflated.
    pub fn expect(&self, bytes: u64) -> io::Result<()> {
        if self.bytes.load(Relaxed).saturating_add(bytes) > self.most_bytes {
            return Err(refusal(format!(
                "it inflates to more than {} MiB",
                self.most_bytes >> 20
            )));
        }
        Ok(())
    }

    pub fn count_member(&self) -> io::Result<()> {
        check_count(self.members.fetch_add(1, Relaxed) as usize)?;
        self.expect(0)
    }

    pub fn metered<R: Read>(&self, inner: R) -> Metered<'_, R> {
        Metered {
            inner,
            budget: self,
        }
    }
}

pub struct Metered<'a, R> {
    inner: R,
    budget: &'a Budget,
}

impl<R: Read> Read for Metered<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.inner.read(buffer)?;
        self.budget.bytes.fetch_add(count as u64, Relaxed);
        self.budget.expect(0).map(|()| count)
    }
}
