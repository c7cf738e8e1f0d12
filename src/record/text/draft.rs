//! A game as its text gives it, and its replay into a record.

use arrayvec::ArrayString;

use super::words;
use crate::board::{Fen, Position, Side};
use crate::record::builder::Builder;
use crate::record::error::Problem;
use crate::record::notation::{Ranks, Spelling, narrow};
use crate::record::tree::clean_tag;
use crate::record::{MAX_NESTING, Mark, MoveTextError, Record};
use crate::rules::GameResult;

/// Text may leave open who starts and how ranks are numbered, and only the whole game tells. So
/// it is gathered first and replayed after.
#[derive(Default)]
pub struct Draft {
    pub tags: Vec<(String, String)>,
    pub fen: Option<String>,
    pub result: Option<GameResult>,
    pub items: Vec<Item>,
}

pub enum Item {
    Move(Spelling, ArrayString<30>),
    Mark(Mark),
    Comment(String),
    Open,
    Close,
    /// What stands where a move should.
    Unreadable(String),
    Malformed(&'static str),
}

impl Draft {
    pub fn add_tag(&mut self, name: &str, value: &str) {
        let name = words::standard_tag_name(name);
        match name.as_str() {
            "FEN" if !value.trim().is_empty() => self.fen = Some(value.to_owned()),
            "Result" => self.result = words::result_value(value),
            _ => self.tags.extend(clean_tag(&name, value)),
        }
    }

    /// The first reading in which every move is legal, or the error of the one that got furthest.
    pub fn into_record(self) -> Result<Record, Problem> {
        let mut furthest: Option<(usize, Problem)> = None;
        for start in self.starts()? {
            for &ranks in self.rank_numberings() {
                let mut done = 0;
                match self.replay(start.clone(), ranks, &mut done) {
                    Ok(record) => {
                        return Ok(Record { tags: self.tags, result: self.result, ..record });
                    }
                    Err(_) if furthest.as_ref().is_some_and(|(best, _)| *best >= done) => {}
                    Err(problem) => furthest = Some((done, problem)),
                }
            }
        }
        Err(furthest.expect("there is at least one reading").1)
    }

    fn spellings(&self) -> impl Iterator<Item = Spelling> {
        self.items.iter().filter_map(|item| match item {
            Item::Move(spelling, _) => Some(*spelling),
            _ => None,
        })
    }

    /// The start position; if the FEN does not say who moves, with each side that could.
    fn starts(&self) -> Result<Vec<Fen>, Problem> {
        let Some(fen) = &self.fen else { return Ok(vec![Position::start().into()]) };
        let fen: String = fen.chars().map(narrow).collect();
        let (board, tail) = fen.trim().split_once(' ').unwrap_or((fen.trim(), ""));
        if matches!(tail.split_whitespace().next(), Some("w" | "r" | "b" | "W" | "R" | "B")) {
            return Ok(vec![fen.parse()?]);
        }
        let sides = match self.spellings().next() {
            Some(Spelling::Relative(_, Side::Black)) => ['b', 'w'],
            _ => ['w', 'b'],
        };
        match sides.map(|side| format!("{board} {side} {tail}").parse::<Fen>()) {
            [Err(why), Err(_)] => Err(why.into()),
            starts => Ok(starts.into_iter().flatten().collect()),
        }
    }

    fn rank_numberings(&self) -> &'static [Ranks] {
        let (mut from_one, mut names_pieces) = (false, false);
        for spelling in self.spellings() {
            if let Spelling::Algebraic(text) = spelling {
                from_one |= text.suggests_ranks_from_one();
                names_pieces |= !text.is_coordinates();
            }
        }
        match (from_one, names_pieces) {
            (true, _) => &[Ranks::FromOne, Ranks::FromZero],
            (false, true) => &[Ranks::FromZero, Ranks::FromOne],
            (false, false) => &[Ranks::FromZero],
        }
    }

    /// Counts in `done` the items that were taken.
    fn replay(&self, start: Fen, ranks: Ranks, done: &mut usize) -> Result<Record, Problem> {
        let mut builder = Builder::new(start);
        // For each open variation, the move that it replaces and the plies before that.
        let mut replaced = Vec::new();
        let mut preface = Vec::new();
        for item in &self.items {
            let opens_variation = replaced.last().is_some_and(|&(_, at)| at == builder.plies());
            match item {
                Item::Move(spelling, text) => {
                    let mv = spelling.resolve(builder.position(), ranks);
                    builder.add(mv.map_err(|why| builder.refuse(text, why))?)?;
                    preface.drain(..).for_each(|text| builder.preface(text));
                }
                Item::Comment(text) if opens_variation => preface.push(text.as_str()),
                Item::Comment(text) => builder.comment(text),
                Item::Mark(_) if opens_variation => {}
                Item::Mark(mark) => builder.mark(*mark),
                Item::Open if replaced.len() == MAX_NESTING => return Err(Problem::TooDeep),
                Item::Open => {
                    let last = builder.last().filter(|_| !opens_variation);
                    let last = last.ok_or(Problem::Malformed("a variation follows no move"))?;
                    builder.rewind(builder.plies() - 1);
                    replaced.push((last, builder.plies()));
                }
                Item::Close => {
                    let (last, plies) =
                        replaced.pop().ok_or(Problem::Malformed("a ) closes no variation"))?;
                    builder.rewind(plies);
                    builder.replay(last);
                    preface.drain(..).for_each(|text| builder.comment(text));
                }
                Item::Unreadable(text) => {
                    return Err(builder.refuse(text, MoveTextError::Unreadable));
                }
                Item::Malformed(why) => return Err(Problem::Malformed(why)),
            }
            *done += 1;
        }
        if replaced.is_empty() {
            Ok(builder.finish())
        } else {
            Err(Problem::Malformed("a variation is never closed with )"))
        }
    }
}
