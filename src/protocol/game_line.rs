//! A game as the protocols spell it: `fen ... moves ...`.

use super::Syntax;
use super::words::{Sentence, Words, excerpt};
use crate::board::{Fen, FenError, Move, ParseMoveError, Position};
use crate::rules::{Game, MAX_PLIES, PlayError};

/// A start position and moves, which are not yet known to be legal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameLine {
    pub start: Box<Fen>,
    pub moves: Vec<Move>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GameLineError {
    #[error("it must start with fen or startpos")]
    NoStart,
    #[error(transparent)]
    Fen(#[from] FenError),
    #[error("the word moves is missing before {0}")]
    NoKeyword(Move),
    #[error("move {number} ({text}) is unreadable: {ParseMoveError}")]
    Unreadable { number: usize, text: String },
    #[error(transparent)]
    Play(#[from] PlayError),
}

impl GameLine {
    /// Every move from the game's start, as UCI engines expect.
    pub fn whole(game: &Game) -> Self {
        Self { start: Box::new(game.start_fen().clone()), moves: game.moves().collect() }
    }

    /// The position after the last capture and the moves since, as UCCI engines expect.
    pub fn since_capture(game: &Game) -> Self {
        let pieces = |game: &Game| game.position().pieces().count();
        let mut earlier = game.clone();
        let mut moves = Vec::new();
        while let Some(mv) = earlier.undo() {
            if pieces(&earlier) > pieces(game) {
                earlier.make(mv);
                break;
            }
            moves.push(mv);
        }
        moves.reverse();
        Self { start: Box::new(earlier.fen()), moves }
    }

    pub fn replay(&self) -> Result<Game, PlayError> {
        let mut game = Game::from_fen(Fen::clone(&self.start));
        self.moves.iter().try_for_each(|&mv| game.play(mv))?;
        Ok(game)
    }

    pub(super) fn parse(mut words: Words, syntax: Syntax) -> Result<Self, GameLineError> {
        let start = if words.eat("startpos") {
            Position::start().into()
        } else if words.eat("fen") {
            let mut fen = words.until(&["moves"]);
            let start = fen.text().parse()?;
            // Moves with no keyword before them must not pass for the FEN's tail.
            if let Some(first) = fen.find_map(|word| syntax.parse_move(&word)) {
                return Err(GameLineError::NoKeyword(first));
            }
            start
        } else {
            return Err(GameLineError::NoStart);
        };
        words.eat("moves");
        let moves = words.moves(syntax);
        if moves.len() > MAX_PLIES {
            return Err(PlayError::TooLong.into());
        }
        match words.next() {
            Some(word) => {
                Err(GameLineError::Unreadable { number: moves.len() + 1, text: excerpt(&word) })
            }
            None => Ok(Self { start: Box::new(start), moves }),
        }
    }

    pub(super) fn print(&self, line: Sentence, syntax: Syntax) -> Sentence {
        line.word("fen").word(&self.start).moves("moves", &self.moves, syntax)
    }
}
