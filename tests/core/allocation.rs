#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use chuhe::unstable::bench::{POSITIONS, fresh_search};

thread_local!(static ALLOCATIONS: Cell<u64> = const { Cell::new(0) });

struct Counting;

// SAFETY: every call goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller's promises are passed on.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the caller's promises are passed on.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn a_long_search_allocates_no_more_than_a_short_one() {
    let mut search = fresh_search();
    for fen in POSITIONS.lines() {
        let position = fen.parse().unwrap();
        // The first search unpacks what it needs of the endgame guide.
        let [_, short, long] = [100_000, 1, 100_000].map(|nodes| {
            let before = ALLOCATIONS.get();
            search(&position, nodes);
            ALLOCATIONS.get() - before
        });
        assert!(short > 0 && long == short, "{fen}: {short} then {long}");
    }
}
