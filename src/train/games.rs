//! The file of training games: a header, then whole games, each with its own checksum.

use crate::board::{Dangers, Kind, Move, Piece, Position, Setup, Side, Square};
use crate::eval::Score;
use crate::rules::GameResult;
use crate::storage::{Format, FormatError};

pub const FORMAT: Format = Format { name: b"CHUHEGAM", version: 2, what: "training games" };

/// A game's number, its count of plies, its side to move, its result, and half a byte a square.
const HEAD_LEN: usize = 8 + Square::COUNT / 2;
const PLY_LEN: usize = 4;
const CHECKSUM_LEN: usize = 4;
/// A game that runs this long is a draw.
pub const MAX_PLIES: usize = 400;
pub const LONGEST_RECORD: usize = HEAD_LEN + MAX_PLIES * PLY_LEN + CHECKSUM_LEN;

/// Indexed by Red's half points. Version 1 has no unfinished games.
const RESULTS: [Option<GameResult>; 4] =
    [Some(GameResult::BlackWins), Some(GameResult::Draw), Some(GameResult::RedWins), None];

/// What decides a file's games, so that a run is resumed only with the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Origin {
    pub seed: u64,
    pub nodes: u32,
    /// The checksum of the network that played, of any starts, and of whether games were left unfinished.
    pub network: u32,
}

impl Origin {
    pub const HEADER_LEN: usize = Format::HEADER_LEN + 16;

    pub fn header(self) -> Vec<u8> {
        let fields =
            [&self.seed.to_le_bytes()[..], &self.nodes.to_le_bytes(), &self.network.to_le_bytes()];
        [FORMAT.header(), fields.concat()].concat()
    }

    pub fn parse(header: &[u8]) -> Result<Self, FormatError> {
        let (_, fields) = FORMAT.strip_header_since(1, header)?;
        let fields = u128::from_le_bytes(fields.try_into().map_err(|_| FormatError::Damaged)?);
        Ok(Self {
            seed: fields as u64,
            nodes: (fields >> 64) as u32,
            network: (fields >> 96) as u32,
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TrainingGame {
    pub number: u32,
    pub start: Position,
    /// Each move, with the search's score of the position that it was played in.
    pub plies: Vec<(Move, Score)>,
    /// An unfinished game has none.
    pub result: Option<GameResult>,
}

/// A game holds a move that is not legal.
#[derive(Debug, thiserror::Error)]
#[error("game {0} has an illegal move")]
pub struct IllegalGame(u32);

impl TrainingGame {
    /// Shows `visit` each position, with the mover's dangers, its move and its score.
    pub fn replay(
        &self,
        mut visit: impl FnMut(&Position, &Dangers, Move, Score),
    ) -> Result<(), IllegalGame> {
        let mut position = self.start.clone();
        for &(mv, score) in &self.plies {
            let dangers = position.dangers(position.side_to_move());
            if !position.is_legal(mv, &dangers) {
                return Err(IllegalGame(self.number));
            }
            visit(&position, &dangers, mv, score);
            position.make(mv);
        }
        Ok(())
    }

    /// What the side that is to move after the last ply can expect: the result, or else the last score.
    pub fn last_outlook(&self) -> f32 {
        let first = self.start.side_to_move();
        let mover = if self.plies.len().is_multiple_of(2) { first } else { !first };
        match self.result {
            Some(result) => f32::from(result.half_points(mover)) / 2.0,
            None => self.plies.last().map_or(0.5, |(_, score)| 1.0 - score.expected_result()),
        }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = self.number.to_le_bytes().to_vec();
        bytes.extend((self.plies.len() as u16).to_le_bytes());
        let result = RESULTS.iter().take_while(|&&result| result != self.result).count();
        bytes.extend([self.start.side_to_move() as u8, result as u8]);
        let codes: Vec<_> = Square::all()
            .map(|at| self.start.piece_at(at).map_or(0, |piece| piece.index() as u8 + 1))
            .collect();
        bytes.extend(codes.chunks(2).map(|pair| pair[0] | pair[1] << 4));
        for (mv, score) in &self.plies {
            bytes.extend(mv.to_bits().to_le_bytes());
            bytes.extend(score.to_bits().to_le_bytes());
        }
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// Reads a whole record. Its moves are not yet known to be legal.
    pub fn parse(record: &[u8]) -> Option<Self> {
        let (body, checksum) = record.split_last_chunk()?;
        (crc32fast::hash(body).to_le_bytes() == *checksum).then_some(())?;
        let (&[a, b, c, d, _, _, side, result, ref board @ ..], plies) =
            body.split_first_chunk::<HEAD_LEN>()?;

        let mut setup = Setup::empty(*Side::BOTH.get(usize::from(side))?);
        let codes = board.iter().flat_map(|pair| [pair & 15, pair >> 4]);
        for (square, code) in Square::all().zip(codes) {
            if let Some(index) = usize::from(code).checked_sub(1) {
                let side = *Side::BOTH.get(index / Kind::COUNT)?;
                setup.set(square, Some(Piece { side, kind: Kind::ALL[index % Kind::COUNT] }));
            }
        }
        let plies = plies.as_chunks::<PLY_LEN>().0.iter().map(|&[a, b, c, d]| {
            Some((
                Move::from_bits(u16::from_le_bytes([a, b]))?,
                Score::from_bits(i16::from_le_bytes([c, d])),
            ))
        });
        Some(Self {
            number: u32::from_le_bytes([a, b, c, d]),
            start: setup.validate().ok()?,
            plies: plies.collect::<Option<_>>()?,
            result: *RESULTS.get(usize::from(result))?,
        })
    }
}

/// The length of the record that `bytes` begin with, if one could begin so.
pub fn record_len(bytes: &[u8]) -> Option<usize> {
    let plies = match *bytes {
        [_, _, _, _, low, high, ..] => usize::from(u16::from_le_bytes([low, high])),
        _ => 0,
    };
    (plies <= MAX_PLIES).then_some(HEAD_LEN + plies * PLY_LEN + CHECKSUM_LEN)
}
