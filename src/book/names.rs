//! The names of the common openings. They go by where the pieces stand, so the order of the moves
//! and the flank do not matter.

use once_cell::sync::Lazy;

use crate::board::{Piece, Position, Square};
use crate::language::{Phrase, Text};
use crate::rules::Game;

/// No opening takes longer to show itself.
const PLIES: usize = 24;

/// What players call an opening.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OpeningName {
    pub chinese: &'static str,
    pub english: &'static str,
}

impl Phrase for OpeningName {
    fn text(&self) -> Text {
        Text { english: self.english.to_owned(), chinese: self.chinese.to_owned() }
    }
}

pub(super) struct Opening {
    most_moved: usize,
    /// Each piece, its square, and whether it is to stand there.
    signs: Vec<(Piece, Square, bool)>,
    pub name: OpeningName,
}

pub(super) static OPENINGS: Lazy<Vec<Opening>> = Lazy::new(|| {
    let mut parent = Vec::new();
    let lines = include_str!("names.txt").lines().filter(|line| !line.starts_with('#'));
    let openings = lines.map(|line| {
        let mut opening = Opening::parse(line).expect("a test reads every line");
        match line.starts_with(' ') {
            true => opening.signs.extend(&parent),
            false => parent.clone_from(&opening.signs),
        }
        opening
    });
    openings.collect()
});

/// The most telling name that any of a game's first positions has.
pub fn opening_name(game: &Game) -> Option<OpeningName> {
    let (start, mut position) = (Position::start(), game.start().clone());
    let found = |position: &Position| {
        let moved = start.pieces().filter(|&(at, it)| position.piece_at(at) != Some(it)).count();
        OPENINGS.iter().rposition(|opening| moved <= opening.most_moved && opening.is_in(position))
    };
    let mut best = found(&position);
    for mv in game.moves().take(PLIES) {
        position.make(mv);
        best = best.max(found(&position));
    }
    Some(OPENINGS[best?].name)
}

impl Opening {
    fn parse(line: &'static str) -> Option<Self> {
        let [pattern, chinese, english] = line.split(" | ").collect::<Vec<_>>()[..] else {
            return None;
        };
        let mut words = pattern.split_whitespace();
        let sign = |word: &str| {
            let (letter, square) = word.trim_start_matches('-').split_at_checked(1)?;
            let piece = Piece::from_letter(letter.parse().ok()?)?;
            Some((piece, square.parse().ok()?, !word.starts_with('-')))
        };
        Some(Self {
            most_moved: words.next()?.parse().ok()?,
            signs: words.map(sign).collect::<Option<_>>()?,
            name: OpeningName { chinese, english },
        })
    }

    fn is_in(&self, position: &Position) -> bool {
        [false, true].into_iter().any(|mirrored| {
            self.signs.iter().all(|&(piece, at, stands)| {
                let at = if mirrored { at.mirrored() } else { at };
                (position.piece_at(at) == Some(piece)) == stands
            })
        })
    }
}
