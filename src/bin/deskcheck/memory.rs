//! The allocator, which holds the command under a ceiling on memory.

use std::alloc::{GlobalAlloc, Layout};
use std::io::Write;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

// It takes memory in large pages. Faulting small ones in was a fifth of an audit's time.
use mimalloc::MiMalloc;

/// Smaller blocks are not counted, which keeps the counter off the hot path. The reader's limits
/// bound their number.
const COUNTED_FROM: usize = 1024;

struct Capped;

#[global_allocator]
static ALLOCATOR: Capped = Capped;
static IN_USE: AtomicUsize = AtomicUsize::new(0);
static IS_EXITING: AtomicBool = AtomicBool::new(false);

/// The limits of the PDF reader name what is wrong with a file. This one catches what slips past
/// them into the decoders of fonts and images, which have none.
static CEILING: AtomicUsize = AtomicUsize::new(440 << 20);

/// Makes room for what is no paper's doing, such as a catalogue.
pub fn raise_ceiling(bytes: usize) {
    CEILING.fetch_add(bytes, Relaxed);
}

fn take(size: usize) {
    if size >= COUNTED_FROM
        && IN_USE.fetch_add(size, Relaxed).saturating_add(size) > CEILING.load(Relaxed)
        && !IS_EXITING.swap(true, Relaxed)
    {
        let message = format!(
            "error: {}: the file is past a limit: it needs more than {} MiB of memory\n",
            crate::file_in_hand(),
            CEILING.load(Relaxed) >> 20
        );
        let _ = std::io::stderr().write_all(message.as_bytes());
        crate::output::exit(2);
    }
}

fn give_back(size: usize) {
    if size >= COUNTED_FROM {
        IN_USE.fetch_sub(size, Relaxed);
    }
}

/// mimalloc sets half a megabyte aside for each class of middling blocks, which the system must then
/// clear. Three classes need less than its twelve.
fn rounded(size: usize) -> usize {
    const LARGEST_SMALL: usize = 10 << 10;
    const CLASSES: [usize; 3] = [20 << 10, 48 << 10, 80 << 10];
    if size <= LARGEST_SMALL {
        return size;
    }
    CLASSES
        .into_iter()
        .find(|&class| size <= class)
        .unwrap_or(size)
}

fn roomy(layout: Layout) -> Layout {
    // SAFETY: the alignment is a valid layout's, and a size that grows stays under a megabyte.
    unsafe { Layout::from_size_align_unchecked(rounded(layout.size()), layout.align()) }
}

// SAFETY: every call goes on to mimalloc, with each size rounded up in the same way.
unsafe impl GlobalAlloc for Capped {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        take(layout.size());
        unsafe { MiMalloc.alloc(roomy(layout)) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        take(layout.size());
        unsafe { MiMalloc.alloc_zeroed(roomy(layout)) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        give_back(layout.size());
        take(size);
        unsafe { MiMalloc.realloc(block, roomy(layout), rounded(size)) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        give_back(layout.size());
        unsafe { MiMalloc.dealloc(block, roomy(layout)) }
    }
}
