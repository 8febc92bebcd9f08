//! Memory for pixels. Threads wait for room, so that no result depends on how many there are.

use std::sync::{Condvar, Mutex, PoisonError};

/// The bytes that all threads of the process may hold for decoding and drawing together.
const ROOM: u64 = 192 << 20;
/// What the renderer holds for each pixel of an image: the inflated stream, the colours, the mask.
pub const BYTES_PER_PIXEL: u64 = 9;

static TAKEN: Mutex<u64> = Mutex::new(0);
static FREED: Condvar = Condvar::new();

/// Gives its bytes back when dropped.
pub struct Reservation(u64);

/// What is larger than all the room goes ahead alone. A thread may hold one reservation at a time.
pub fn reserve(bytes: u64) -> Reservation {
    let taken = TAKEN.lock().unwrap_or_else(PoisonError::into_inner);
    let must_wait = |taken: &mut u64| *taken > 0 && *taken + bytes > ROOM;
    *FREED
        .wait_while(taken, must_wait)
        .unwrap_or_else(PoisonError::into_inner) += bytes;
    Reservation(bytes)
}

impl Drop for Reservation {
    fn drop(&mut self) {
        *TAKEN.lock().unwrap_or_else(PoisonError::into_inner) -= self.0;
        FREED.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU64, Ordering::SeqCst};

    #[test]
    fn threads_never_hold_more_than_the_room() {
        let (held, most) = (AtomicU64::new(0), AtomicU64::new(0));
        let work = |(): &mut (), _| {
            let _room = super::reserve(super::ROOM / 2);
            most.fetch_max(held.fetch_add(1, SeqCst) + 1, SeqCst);
            std::thread::yield_now();
            held.fetch_sub(1, SeqCst);
        };
        crate::parallel::map(400, 16, || (), work);
        assert!(most.into_inner() <= 2);
    }
}
