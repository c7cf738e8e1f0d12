//! The memory that reading takes, counted by the allocator for each thread.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use chuhe::record::{Notation, Reader};

use super::ccbridge::{cbl, cbr, packed_cbl};

struct Counting;

thread_local! {
    static HELD_AND_PEAK: Cell<(isize, isize)> = const { Cell::new((0, 0)) };
}

fn count(change: isize) {
    let (held, peak) = HELD_AND_PEAK.get();
    HELD_AND_PEAK.set((held + change, peak.max(held + change)));
}

// SAFETY: every call is passed on unchanged to the system's allocator.
#[expect(unsafe_code, reason = "an allocator")]
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        // SAFETY: the caller's promises are the ones that `System` needs.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        count(-(layout.size() as isize));
        // SAFETY: as for `alloc`.
        unsafe { System.dealloc(pointer, layout) }
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(size as isize - layout.size() as isize);
        // SAFETY: as for `alloc`.
        unsafe { System.realloc(pointer, layout, size) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// The most bytes reserved at once in converting a file, which must have that many good games.
fn peak(file: &[u8], games: usize) -> usize {
    HELD_AND_PEAK.set((0, 0));
    let written = Reader::new(file).flatten().map(|game| game.to_pgn(Notation::Iccs));
    assert_eq!(written.filter(|pgn| !pgn.is_empty()).count(), games);
    HELD_AND_PEAK.get().1 as usize
}

/// Reserved memory is up to twice what is touched, since buffers grow by doubling.
#[test]
fn a_record_takes_memory_in_proportion_to_its_size() {
    let text = |part: &str| format!("1. h2e2 {}", part.repeat(1_000_000 / part.len())).into_bytes();
    let mut binary = cbr(2, "");
    binary.truncate(2214);
    binary.extend(
        [[0; 4].to_vec(), [3, 0, 0x46, 0x43].repeat(250_000), vec![1, 0, 0x46, 0x43]].concat(),
    );
    for (file, games) in [
        (text("(b2e2)"), 1),
        (text("(b2e2 b9c7 b0c2 a9b9 a0b0 h9g7 c3c4 g6g5)\n"), 1),
        (text("(b2e2{a})"), 1),
        (text("(b2b9b9)"), 1),
        (text("$1"), 1),
        (text("* 1. h2e2 "), 100_001),
        ("[a \"\"]".repeat(150_000).into_bytes(), 0),
        (binary, 1),
    ] {
        let times = peak(&file, games) / file.len();
        assert!(times < 16, "{times} times for {:?}", String::from_utf8_lossy(&file[..24]));
    }
}

#[test]
fn a_library_ten_times_as_large_takes_no_more_memory() {
    let in_order = |games| cbl(&(0..games).map(Some).collect::<Vec<_>>());
    let reversed = |games| cbl(&(0..games).rev().map(Some).collect::<Vec<_>>());
    for library in [in_order, reversed, packed_cbl] as [fn(u32) -> Vec<u8>; 3] {
        let (small, large) = (peak(&library(300), 300), peak(&library(3000), 3000));
        // Each slot is remembered in a few dozen bytes.
        assert!(large < small + 3000 * 64, "{small} and {large}");
    }
}
