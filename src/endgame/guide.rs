//! What Chuhe knows without any files: which positions of the small endings are won.
//!
//! It has no distances, and leaves out most of the attacker's guards, so it only steers the search.

use std::collections::BTreeMap;
use std::ops::Range;

use miniz_oxide::inflate::decompress_to_vec;
use once_cell::sync::{Lazy, OnceCell};

use super::index::Placement;
use super::material::{Guards, MaterialError};
use super::value::Turn;
use super::{Material, parts};
use crate::board::{Kind, PieceSet, Position, Side};
use crate::storage::Format;

pub const FORMAT: Format = Format { name: b"CHUHEEGG", version: 1, what: "endgame guide" };

/// The answers that a guide remembers. In an ending, a search meets few positions many times.
const REMEMBERED: usize = 1 << 15;

/// How an ending should go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    WonBy(Side),
    Drawn,
}

/// One thread's way into a guide's file.
pub struct Guide<'a> {
    chapters: &'a Chapters<'a>,
    /// Positions' keys, with their verdicts.
    recent: Vec<(u64, Option<Verdict>)>,
}

pub(super) struct Chapters<'a>(BTreeMap<Material, Chapter<'a>>);

/// One material, on whichever turn packs smaller. The other turn is a move away.
struct Chapter<'a> {
    turn: Turn,
    /// The lengths of the alternate runs of draws and wins, in LEB128, deflated.
    packed: &'a [u8],
    /// The index at which each run ends.
    ends: OnceCell<Vec<u32>>,
}

impl<'a> Guide<'a> {
    pub fn built_in() -> Self {
        static CHAPTERS: Lazy<Chapters<'static>> = Lazy::new(|| {
            Chapters::read(include_bytes!("built-in.guide")).expect("a test reads it")
        });
        Self::new(&CHAPTERS)
    }

    pub(super) fn new(chapters: &'a Chapters<'a>) -> Self {
        Self { chapters, recent: vec![(0, None); REMEMBERED] }
    }

    /// How a position should end, if the guide knows the ending.
    pub fn verdict(&mut self, position: &Position) -> Option<Verdict> {
        let (key, slot) = (position.key(), position.key() as usize % REMEMBERED);
        if self.recent[slot].0 != key {
            self.recent[slot] = (key, self.look_up(position));
        }
        self.recent[slot].1
    }

    fn look_up(&mut self, position: &Position) -> Option<Verdict> {
        let (material, attacker) = match Material::of(position) {
            Ok(found) => found,
            Err(why) => return (why == MaterialError::Unarmed).then_some(Verdict::Drawn),
        };
        let Some(chapter) = self.chapters.0.get(&material) else {
            self.chapters.0.get(&Material { home: Guards::default(), ..material })?;
            return self.verdict(&without_guards(position, attacker)?);
        };
        let (won, drawn) = (Verdict::WonBy(attacker), Verdict::Drawn);
        let turn = Turn::of(position, attacker);
        if turn == chapter.turn {
            let is_won = chapter.is_won(material.index(&Placement::of(position, attacker)));
            return Some(if is_won { won } else { drawn });
        }
        let (wanted, feared) = if turn == Turn::Attacker { (won, drawn) } else { (drawn, won) };
        let mut after = position.clone();
        for &mv in &position.legal_moves() {
            let undo = after.make(mv);
            if self.verdict(&after)? == wanted {
                return Some(wanted);
            }
            after.unmake(mv, undo);
        }
        Some(feared)
    }
}

impl<'a> Chapters<'a> {
    /// Each material has two parts: its name, and its turn followed by its runs.
    pub fn read(file: &'a [u8]) -> Option<Self> {
        let chapter = |[name, runs]: &[Range<usize>; 2]| {
            let material = str::from_utf8(&file[name.clone()]).ok()?.parse().ok()?;
            let (&turn, packed) = file[runs.clone()].split_first()?;
            let turn = *Turn::BOTH.get(usize::from(turn))?;
            Some((material, Chapter { turn, packed, ends: OnceCell::new() }))
        };
        let parts = parts::read(FORMAT, file).ok()?;
        parts.as_chunks().0.iter().map(chapter).collect::<Option<_>>().map(Self)
    }
}

impl Chapter<'_> {
    fn is_won(&self, index: u64) -> bool {
        let ends = self.ends.get_or_init(|| {
            let runs = decompress_to_vec(self.packed).expect("a test unpacks it");
            let length = |bytes: &[u8]| {
                bytes.iter().rev().fold(0, |length, byte| length << 7 | u32::from(byte & 0x7F))
            };
            let mut end = 0;
            let ends = runs.split_inclusive(|byte| byte & 0x80 == 0).map(|bytes| {
                end += length(bytes);
                end
            });
            ends.collect()
        });
        ends.partition_point(|&end| u64::from(end) <= index) % 2 == 1
    }
}

/// An attacker's guards seldom change a result, except as screens. `None` if he has a cannon, or
/// if the position is not legal without them.
fn without_guards(position: &Position, side: Side) -> Option<Position> {
    if !(position.live() & PieceSet::of_kind(side, Kind::Cannon)).is_empty() {
        return None;
    }
    let mut setup = position.setup();
    let guards = PieceSet::of_kind(side, Kind::Advisor) | PieceSet::of_kind(side, Kind::Elephant);
    (position.live() & guards).for_each(|guard| setup.set(position.square_of(guard), None));
    setup.validate().ok()
}
