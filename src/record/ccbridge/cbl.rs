//! CBL, a library: a table of slots, then for each slot a run of blocks that holds a CBR record.

use std::io::{Read, Seek, SeekFrom, Write};

use tempfile::SpooledTempFile;

use super::{LIBRARY_CUT_SHORT, cbr, read_bytes, skip};
use crate::record::error::Problem;
use crate::record::{MAX_GAME_BYTES, Record};

const HEADER_LEN: usize = 66_624;
const SLOT_COUNT_AT: usize = 60;
const SLOT_LEN: usize = 276;
const BLOCK_LEN: u64 = 4096;
const UNUSED: u32 = 0;
const DELETED: u32 = 5;

/// How much of the records that are stored ahead of their turn waits in memory, and not on disk.
/// A browser has no disk.
const WAITING_IN_MEMORY: usize = if cfg!(target_os = "unknown") { usize::MAX } else { 256 << 10 };

pub fn is_library(head: &[u8]) -> bool {
    head.starts_with(b"CCBridgeLibrary\0")
}

/// The live records, in the order in which CCBridge lists them.
pub struct Library<R> {
    input: R,
    /// The slots in use, in the order of the file.
    slots: Vec<Slot>,
    slots_passed: usize,
    /// The indices of the live slots, in the order of the list.
    listed: std::vec::IntoIter<usize>,
    waiting: SpooledTempFile,
}

struct Slot {
    /// Its place in the list, unless it is deleted.
    place: Option<u32>,
    blocks: u32,
    len: u32,
    waits_at: Option<u64>,
}

fn number(bytes: &[u8], at: usize) -> u32 {
    u32::from_le_bytes(std::array::from_fn(|n| bytes[at + n]))
}

impl Slot {
    /// Reads the slot's blocks. A record past the limit is passed over, and comes out empty.
    fn read(&self, input: &mut impl Read) -> Result<Vec<u8>, Problem> {
        let size = u64::from(self.blocks) * BLOCK_LEN;
        let len = self.wanted_len();
        let bytes = read_bytes(input, len as usize)?;
        skip(input, size - len)?;
        Ok(bytes)
    }

    fn wanted_len(&self) -> u64 {
        if self.place.is_none() || self.is_too_large() { 0 } else { self.len.into() }
    }

    fn is_too_large(&self) -> bool {
        self.len as usize > MAX_GAME_BYTES
    }
}

impl<R: Read> Library<R> {
    pub fn open(mut input: R) -> Result<Self, Problem> {
        let mut slots = Vec::new();
        for _ in 0..number(&read_bytes(&mut input, HEADER_LEN)?, SLOT_COUNT_AT) {
            let slot = read_bytes(&mut input, SLOT_LEN)?;
            let [state, place, blocks, len] = [0, 4, 8, 12].map(|at| number(&slot, at));
            if state != UNUSED {
                let len = len.min(blocks.saturating_mul(BLOCK_LEN as u32));
                let place = (state != DELETED).then_some(place);
                slots.push(Slot { place, blocks, len, waits_at: None });
            }
        }
        let mut listed: Vec<_> = (0..slots.len()).filter(|&n| slots[n].place.is_some()).collect();
        listed.sort_by_key(|&n| slots[n].place);
        let waiting = SpooledTempFile::new(WAITING_IN_MEMORY);
        Ok(Self { input, slots, slots_passed: 0, listed: listed.into_iter(), waiting })
    }

    fn bytes_of(&mut self, wanted: usize) -> Result<Vec<u8>, Problem> {
        while self.slots_passed <= wanted {
            let slot = &mut self.slots[self.slots_passed];
            self.slots_passed += 1;
            let bytes = slot.read(&mut self.input)?;
            if self.slots_passed > wanted {
                return Ok(bytes);
            }
            slot.waits_at = Some(self.waiting.seek(SeekFrom::End(0))?);
            self.waiting.write_all(&bytes)?;
        }
        let slot = &self.slots[wanted];
        self.waiting.seek(SeekFrom::Start(slot.waits_at.ok_or(LIBRARY_CUT_SHORT)?))?;
        read_bytes(&mut self.waiting, slot.wanted_len() as usize)
    }
}

impl<R: Read> Iterator for Library<R> {
    type Item = Result<Record, Problem>;

    fn next(&mut self) -> Option<Self::Item> {
        let wanted = self.listed.next()?;
        Some(match self.bytes_of(wanted) {
            Ok(_) if self.slots[wanted].is_too_large() => Err(Problem::TooLarge),
            Ok(bytes) => cbr::read(&bytes),
            Err(problem) => {
                // The file has ended, so only the records that already wait can still be given.
                let waiting = self.listed.by_ref().filter(|&n| self.slots[n].waits_at.is_some());
                self.listed = waiting.collect::<Vec<_>>().into_iter();
                Err(problem)
            }
        })
    }
}
