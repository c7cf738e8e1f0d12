//! From a draft to a record: the reading in which the moves are legal.

use super::draft::{Draft, Item};
use crate::board::{Fen, Move, Position};
use crate::record::builder::Builder;
use crate::record::error::Problem;
use crate::record::notation::{Dialect, Ranks, Spelling, narrow};
use crate::record::start::EMPTY_BOARD;
use crate::record::tree::Step;
use crate::record::{MAX_NESTING, MAX_TAGS, MoveTextError, Record};

/// One way to settle what the text leaves open.
#[derive(Clone, Copy)]
struct Reading<'a> {
    start: &'a Option<Fen>,
    ranks: Ranks,
    dialect: Dialect,
}

/// How well a reading did. More is better.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct Progress {
    items: usize,
    lost_variations: std::cmp::Reverse<usize>,
}

impl Draft {
    pub fn into_record(self) -> Result<Record, Problem> {
        if self.tags.len() > MAX_TAGS {
            return Err(Problem::TooManyTags);
        }
        let mut record = self.best_reading()?;
        if let Some(why) = self.unread_moves.filter(|_| record.moves().len() == 0) {
            return Err(Problem::MalformedAt(why));
        }
        self.warnings.into_iter().for_each(|warning| record.warn(warning));
        Ok(Record { tags: self.tags, result: self.result, ..record })
    }

    /// The first reading in which every move is legal, or else the one that got furthest.
    fn best_reading(&self) -> Result<Record, Problem> {
        let starts = self.starts()?;
        let mut readings = Vec::new();
        for start in &starts {
            for &ranks in self.rank_numberings() {
                readings.extend(self.dialects().iter().map(|&dialect| Reading {
                    start,
                    ranks,
                    dialect,
                }));
            }
        }
        let mut best: Option<(Progress, Reading)> = None;
        for &reading in &readings {
            let mut progress = Progress::default();
            let record = self.replay(reading, &mut progress);
            if readings.len() == 1 || (record.is_ok() && progress.lost_variations.0 == 0) {
                return record.map(|record| self.doubt_dialect(record, reading));
            }
            if best.as_ref().is_none_or(|(best, _)| progress > *best) {
                best = Some((progress, reading));
            }
        }
        let (_, reading) = best.expect("there is at least one reading");
        let record = self.replay(reading, &mut Progress::default())?;
        Ok(self.doubt_dialect(record, reading))
    }

    /// Warns if a text that was read as WXF is a different game in Vietnamese notation.
    fn doubt_dialect(&self, mut record: Record, reading: Reading) -> Record {
        fn moves(record: &Record) -> impl Iterator<Item = Move> {
            record.tree.steps().filter_map(|step| match step {
                Step::Move(node) => Some(record.tree.mv(node)),
                _ => None,
            })
        }
        let other = Reading { dialect: Dialect::Vietnamese, ..reading };
        if self.dialects().len() > 1
            && reading.dialect == Dialect::Wxf
            && let Ok(other) = self.replay(other, &mut Progress::default())
            && let Some((wxf, vietnamese)) =
                { moves(&record).zip(moves(&other)).find(|(a, b)| a != b) }
        {
            record.warn(format_args!(
                "the notation is ambiguous: it is read as WXF, which gives {wxf}, but Vietnamese \
                 gives {vietnamese}; a tag [Format \"WXF\"] or [Format \"Vietnamese\"] settles it"
            ));
        }
        record
    }

    /// The start position; if the FEN does not say who moves, with each side that could.
    fn starts(&self) -> Result<Vec<Option<Fen>>, Problem> {
        let Some(fen) = &self.fen else { return Ok(vec![Some(Position::start().into())]) };
        let fen: String = fen.chars().map(narrow).collect();
        let (board, tail) = fen.trim().split_once(' ').unwrap_or((fen.trim(), ""));
        if board == EMPTY_BOARD {
            return Ok(vec![None]);
        }
        let stated = tail
            .split_whitespace()
            .next()
            .filter(|side| "wrbWRB".contains(side) && side.len() == 1);
        if stated.is_some() && !(self.doubts_side && self.clues.has_coordinates) {
            return Ok(vec![Some(fen.parse()?)]);
        }
        let is_black =
            stated.map_or_else(|| self.first_move_looks_black(), |side| "bB".contains(side));
        let sides = if is_black { ['b', 'w'] } else { ['w', 'b'] };
        match sides.map(|side| format!("{board} {side} {tail}").parse::<Fen>()) {
            [Err(why), Err(_)] => Err(why.into()),
            starts => Ok(starts.into_iter().flatten().map(Some).collect()),
        }
    }

    /// Black's moves have digits in Chinese, and may have lower case in letters.
    fn first_move_looks_black(&self) -> bool {
        let Some((_, text)) = self.items().find(|(item, _)| *item == Item::Move) else {
            return false;
        };
        match Spelling::scan(text) {
            Some((Spelling::Chinese(_), _)) => text.ends_with(|c| narrow(c).is_ascii()),
            Some((Spelling::Algebraic(_), _)) | None => false,
            _ => {
                !text.contains(|c| narrow(c).is_ascii_uppercase())
                    && text.contains(char::is_alphabetic)
            }
        }
    }

    fn rank_numberings(&self) -> &'static [Ranks] {
        match (self.clues.ranks_from_one, self.clues.names_pieces) {
            (true, _) => &[Ranks::FromOne, Ranks::FromZero],
            (false, true) => &[Ranks::FromZero, Ranks::FromOne],
            (false, false) => &[Ranks::FromZero],
        }
    }

    fn dialects(&self) -> &'static [Dialect] {
        let clues = &self.clues;
        match (clues.has_wxf, clues.has_vietnamese, clues.declared) {
            _ if !clues.has_shared => &[Dialect::Wxf],
            (true, false, _) => &[Dialect::Wxf],
            (false, true, _) | (_, _, Some(Dialect::Vietnamese)) => &[Dialect::Vietnamese],
            (_, _, Some(Dialect::Wxf)) => &[Dialect::Wxf],
            (_, _, None) => &[Dialect::Wxf, Dialect::Vietnamese],
        }
    }

    fn replay(&self, reading: Reading, progress: &mut Progress) -> Result<Record, Problem> {
        let mut builder = Builder::new(reading.start.clone());
        // For each open variation, the move that it replaces and the plies before that.
        let mut replaced = Vec::new();
        let mut preface = String::new();
        for (item, text) in self.items() {
            let opens_variation = replaced.last().is_some_and(|&(_, at)| at == builder.plies());
            match item {
                Item::Move | Item::Unreadable => {
                    let spelling = Spelling::scan(text).filter(|_| item == Item::Move);
                    let mv = spelling.ok_or(MoveTextError::Unreadable).and_then(|(spelling, _)| {
                        spelling.resolve(builder.position(), reading.ranks, reading.dialect)
                    });
                    builder.add(mv, text)?;
                    if !preface.is_empty() {
                        builder.preface(&std::mem::take(&mut preface));
                    }
                }
                Item::Comment if opens_variation => preface.extend([text, "\n"]),
                Item::Comment => builder.comment(text),
                Item::Mark(_) if opens_variation => {}
                Item::Mark(mark) => builder.mark(mark),
                Item::Open if replaced.len() == MAX_NESTING => return Err(Problem::TooDeep),
                Item::Open => {
                    let plies = builder.plies().checked_sub(1).filter(|_| !opens_variation);
                    let plies = plies.ok_or(Problem::Malformed("a variation follows no move"))?;
                    replaced.push((builder.last(), plies));
                    builder.rewind(plies);
                }
                Item::Close => {
                    let (last, plies) =
                        replaced.pop().ok_or(Problem::Malformed("a ) closes no variation"))?;
                    builder.rewind(plies);
                    builder.replay(last);
                    builder.comment(&std::mem::take(&mut preface));
                }
            }
            progress.items += 1;
        }
        progress.lost_variations.0 = builder.lost_variations();
        match self.fault.or((!replaced.is_empty()).then_some("a variation is never closed with )"))
        {
            Some(why) => Err(Problem::Malformed(why)),
            None => Ok(builder.finish()),
        }
    }
}
