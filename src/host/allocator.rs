//! Counts the bytes that each thread holds, since Rhai's own size limits walk every array at every
//! call.

#[cfg(not(all(feature = "cli", target_os = "linux")))]
use std::alloc::System as Heap;
use std::alloc::{GlobalAlloc, Layout};
use std::cell::Cell;

// Scripts make many small values, on which glibc's allocator is slow.
#[cfg(all(feature = "cli", target_os = "linux"))]
use mimalloc::MiMalloc as Heap;

thread_local! {
    static HELD: Cell<isize> = const { Cell::new(0) };
}

/// The allocator that makes the memory limit work.
///
/// Without it, a script is stopped only when it asks for too much at once.
///
/// ```
/// #[global_allocator]
/// static ALLOCATOR: askworld::MeteredAllocator = askworld::MeteredAllocator;
/// # fn main() {}
/// ```
pub struct MeteredAllocator;

#[inline]
fn count(bytes: isize) {
    HELD.set(HELD.get().wrapping_add(bytes));
}

#[inline]
pub fn bytes_held() -> usize {
    HELD.get().max(0) as usize
}

/// For work that hands memory to another thread, or frees what came from one. Each thread counts
/// for itself, so that would otherwise look like a leak, or like room to spare.
pub fn unmetered<T>(work: impl FnOnce() -> T) -> T {
    let held = HELD.get();
    let answer = work();
    HELD.set(held);
    answer
}

// SAFETY: every call goes to `Heap` unchanged, and the counter never allocates.
unsafe impl GlobalAlloc for MeteredAllocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        unsafe { Heap.alloc(layout) }
    }

    #[inline]
    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        count(-(layout.size() as isize));
        unsafe { Heap.dealloc(pointer, layout) }
    }

    #[inline]
    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        count(new_size as isize - layout.size() as isize);
        unsafe { Heap.realloc(pointer, layout, new_size) }
    }
}
