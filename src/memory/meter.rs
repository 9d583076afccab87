//! The program's allocator: the system's, with a count of the bytes that each thread holds.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use super::watch;

/// The bytes that a thread has taken and not given back, and the most that there have been.
#[derive(Clone, Copy)]
struct Count {
    held: isize,
    peak: isize,
}

thread_local! {
    // With a constant value and no destructor, using this never allocates.
    static COUNT: Cell<Count> = const { Cell::new(Count { held: 0, peak: 0 }) };
}

/// The allocator that the program installs, so that it can estimate memory and report a lack of it.
pub struct Meter;

#[inline]
fn count(change: isize) {
    let Count { held, peak } = COUNT.get();
    let held = held.wrapping_add(change);
    COUNT.set(Count {
        held,
        peak: peak.max(held),
    });
}

#[inline]
fn counted(block: *mut u8, change: isize) -> *mut u8 {
    if block.is_null() {
        watch::allocation_failed();
    } else {
        count(change);
    }
    block
}

// SAFETY: each method passes its arguments to the system's allocator unchanged, and returns what
// that returns.
unsafe impl GlobalAlloc for Meter {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        counted(unsafe { System.alloc(layout) }, layout.size() as isize)
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        counted(
            unsafe { System.alloc_zeroed(layout) },
            layout.size() as isize,
        )
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        counted(
            unsafe { System.realloc(block, layout, size) },
            size as isize - layout.size() as isize,
        )
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(-(layout.size() as isize));
        unsafe { System.dealloc(block, layout) }
    }
}

/// Measures the work that this thread does from now on.
pub struct Gauge {
    start: isize,
}

impl Gauge {
    pub fn start() -> Gauge {
        let start = COUNT.get().held;
        COUNT.set(Count {
            held: start,
            peak: start,
        });
        Gauge { start }
    }

    /// The most bytes that the work has held.
    pub fn peak(&self) -> f64 {
        (COUNT.get().peak - self.start) as f64
    }
}

/// Does something that a [`Gauge`] is not to see.
pub fn unmetered<T>(task: impl FnOnce() -> T) -> T {
    let before = COUNT.get();
    let result = task();
    COUNT.set(before);
    result
}
