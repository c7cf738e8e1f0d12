//! The file of training games: a header, then whole games, each with its own checksum.

use super::take_backs;
use super::training_game::{TrainingGame, Variation};
use crate::board::{Kind, Move, Piece, Setup, Side, Square};
use crate::eval::Score;
use crate::rules::GameResult;
use crate::storage::{Format, FormatError};

pub const FORMAT: Format = Format { name: b"CHUHEGAM", version: 2, what: "training games" };

/// A game's number, its count of entries, its side to move, its result, and half a byte a square.
const HEAD_LEN: usize = 8 + Square::COUNT / 2;
/// An entry is a ply, or the start of a variation.
const ENTRY_LEN: usize = 4;
/// The first byte of the latter, which is no square.
const VARIATION: u8 = 0xFF;
const CHECKSUM_LEN: usize = 4;
/// A game that runs this long is a draw.
pub const MAX_PLIES: usize = 400;
/// A variation has its start, the plies that were taken back, and the one that showed them up.
const MAX_ENTRIES: usize = MAX_PLIES + take_backs::MOST_IN_A_GAME * (take_backs::REACH + 2);
pub const LONGEST_RECORD: usize = HEAD_LEN + MAX_ENTRIES * ENTRY_LEN + CHECKSUM_LEN;

/// Indexed by Red's half points. Version 1 has no unfinished games.
const RESULTS: [Option<GameResult>; 4] =
    [Some(GameResult::BlackWins), Some(GameResult::Draw), Some(GameResult::RedWins), None];

/// What decides a file's games, so that a run is resumed only with the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Origin {
    pub seed: u64,
    pub nodes: u32,
    /// The checksum of the network that played, of any starts, and of whether games were left
    /// unfinished and moves taken back.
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

impl TrainingGame {
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut entries: Vec<_> = self.plies.iter().map(ply_entry).collect();
        for Variation { branch, plies, result } in &self.variations {
            let [low, high] = branch.to_le_bytes();
            entries.push([VARIATION, result_code(*result), low, high]);
            entries.extend(plies.iter().map(ply_entry));
        }
        let mut bytes = self.number.to_le_bytes().to_vec();
        bytes.extend((entries.len() as u16).to_le_bytes());
        bytes.extend([self.start.side_to_move() as u8, result_code(self.result)]);
        let codes: Vec<_> = Square::all()
            .map(|at| self.start.piece_at(at).map_or(0, |piece| piece.index() as u8 + 1))
            .collect();
        bytes.extend(codes.chunks(2).map(|pair| pair[0] | pair[1] << 4));
        bytes.extend(entries.as_flattened());
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// Reads a whole record. Its moves are not yet known to be legal.
    pub fn parse(record: &[u8]) -> Option<Self> {
        let (body, checksum) = record.split_last_chunk()?;
        (crc32fast::hash(body).to_le_bytes() == *checksum).then_some(())?;
        let (&[a, b, c, d, _, _, side, result, ref board @ ..], entries) =
            body.split_first_chunk::<HEAD_LEN>()?;

        let mut setup = Setup::empty(*Side::BOTH.get(usize::from(side))?);
        let codes = board.iter().flat_map(|pair| [pair & 15, pair >> 4]);
        for (square, code) in Square::all().zip(codes) {
            if let Some(index) = usize::from(code).checked_sub(1) {
                let side = *Side::BOTH.get(index / Kind::COUNT)?;
                setup.set(square, Some(Piece { side, kind: Kind::ALL[index % Kind::COUNT] }));
            }
        }
        let (mut plies, mut variations) = (Vec::new(), Vec::<Variation>::new());
        for &entry in entries.as_chunks::<ENTRY_LEN>().0 {
            match entry {
                [VARIATION, result, low, high] => variations.push(Variation {
                    branch: u16::from_le_bytes([low, high]),
                    plies: Vec::new(),
                    result: *RESULTS.get(usize::from(result))?,
                }),
                [a, b, c, d] => {
                    variations.last_mut().map_or(&mut plies, |it| &mut it.plies).push((
                        Move::from_bits(u16::from_le_bytes([a, b]))?,
                        Score::from_bits(i16::from_le_bytes([c, d])),
                    ))
                }
            }
        }
        Some(Self {
            number: u32::from_le_bytes([a, b, c, d]),
            start: setup.validate().ok()?,
            plies,
            result: *RESULTS.get(usize::from(result))?,
            variations,
        })
    }
}

fn result_code(result: Option<GameResult>) -> u8 {
    RESULTS.iter().take_while(|&&other| other != result).count() as u8
}

fn ply_entry((mv, score): &(Move, Score)) -> [u8; ENTRY_LEN] {
    let ([a, b], [c, d]) = (mv.to_bits().to_le_bytes(), score.to_bits().to_le_bytes());
    [a, b, c, d]
}

/// The length of the record that `bytes` begin with, if one could begin so.
pub fn record_len(bytes: &[u8]) -> Option<usize> {
    let entries = match *bytes {
        [_, _, _, _, low, high, ..] => usize::from(u16::from_le_bytes([low, high])),
        _ => 0,
    };
    (entries <= MAX_ENTRIES).then_some(HEAD_LEN + entries * ENTRY_LEN + CHECKSUM_LEN)
}
