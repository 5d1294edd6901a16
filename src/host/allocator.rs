//! Counts the bytes that each thread holds, since Rhai's own size limits walk every array at every
//! call.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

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

fn count(bytes: isize) {
    HELD.set(HELD.get().wrapping_add(bytes));
}

#[inline]
pub fn bytes_held() -> usize {
    HELD.get().max(0) as usize
}

// SAFETY: every call goes to `System` unchanged, and the counter never allocates.
unsafe impl GlobalAlloc for MeteredAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        count(-(layout.size() as isize));
        unsafe { System.dealloc(pointer, layout) }
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        count(new_size as isize - layout.size() as isize);
        unsafe { System.realloc(pointer, layout, new_size) }
    }
}
