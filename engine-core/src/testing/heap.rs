#![expect(unsafe_code, reason = "an allocator cannot be written without it")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local!(static USE: Cell<HeapUse> = const { Cell::new(HeapUse { allocations: 0, largest: 0, growth: 0 }) });

/// The system's allocator, with counts for each thread. A test program installs it with
/// `#[global_allocator] static HEAP: CountingHeap = CountingHeap;`.
pub struct CountingHeap;

/// What the calling thread has done with the [`CountingHeap`].
#[derive(Clone, Copy, Debug)]
pub struct HeapUse {
    /// How often it has allocated.
    pub allocations: u64,
    /// Its largest allocation, in bytes.
    pub largest: usize,
    /// The bytes that it has allocated, less those that it has freed.
    pub growth: isize,
}

impl HeapUse {
    /// Since the thread started.
    pub fn so_far() -> Self {
        USE.get()
    }

    /// During `work`.
    pub fn of<T>(work: impl FnOnce() -> T) -> (T, Self) {
        let before = USE.replace(Self { allocations: 0, largest: 0, growth: 0 });
        let (result, during) = (work(), USE.get());
        USE.set(before.and(during));
        (result, during)
    }

    fn and(self, more: Self) -> Self {
        Self {
            allocations: self.allocations + more.allocations,
            largest: self.largest.max(more.largest),
            growth: self.growth + more.growth,
        }
    }
}

// SAFETY: every call goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for CountingHeap {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        USE.set(USE.get().and(HeapUse {
            allocations: 1,
            largest: layout.size(),
            growth: layout.size() as isize,
        }));
        // SAFETY: the caller's promises are passed on.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        USE.set(USE.get().and(HeapUse { allocations: 0, largest: 0, growth: -(layout.size() as isize) }));
        // SAFETY: as above.
        unsafe { System.dealloc(pointer, layout) }
    }
}
