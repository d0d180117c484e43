use engine_core::testing::{CountingHeap, HeapUse};

#[global_allocator]
static HEAP: CountingHeap = CountingHeap;

/// The result of `work`, and the size of its largest allocation: 0 if it made none.
pub fn largest_allocation<T>(work: impl FnOnce() -> T) -> (T, usize) {
    let (result, heap) = HeapUse::of(work);
    (result, heap.largest)
}
