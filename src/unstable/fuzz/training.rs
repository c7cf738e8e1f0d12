//! Networks and training games.

use std::sync::Arc;

use super::with_checksum;
use crate::board::Position;
use crate::eval::{Evaluator, Network};
use crate::storage::Format;
use crate::train::{GameReader, Origin, Teaching, TrainingGame, quiet_positions};

/// A network that loads must save as itself, and score without overflow.
///
/// The smallest file is 80 kB, which would starve a fuzzer. So the bytes are also tried as a
/// header and a width, with the rest repeated until it gives that many weights.
pub fn read_network(bytes: &[u8]) -> bool {
    let filled = bytes.split_at_checked(Format::HEADER_LEN + 4).and_then(|(head, weights)| {
        let count = Network::weight_count(u32::from_le_bytes(*head.last_chunk()?) as usize).ok()?;
        let mut file = [head, &weights.repeat((2 * count).div_ceil(weights.len().max(1)))].concat();
        file.truncate(head.len() + 2 * count);
        Some(file)
    });
    let sealed = with_checksum(filled.as_deref().unwrap_or(bytes), Format::HEADER_LEN);
    let loads = |file: &[u8]| {
        let Ok(network) = Network::from_bytes(file) else { return false };
        assert!(network.to_bytes() == file);
        assert!(!Evaluator::new(Arc::new(network)).score(&Position::start()).is_decisive());
        true
    };
    loads(bytes) | loads(&sealed)
}

/// A game that is read must be written as the same bytes, and give targets from 0 to 1.
pub fn read_games(bytes: &[u8]) -> bool {
    let is_playable = |game: TrainingGame| {
        let again = GameReader::at(&game.to_bytes()[..], 0).next().and_then(Result::ok);
        assert_eq!(again.as_ref(), Some(&game));
        let teaching = Teaching { result_weight: 0.5, hindsight: 0.5 };
        quiet_positions(&game, teaching, |_, target| assert!((0.0..=1.0).contains(&target))).is_ok()
    };
    let holds_a_game = |file: &[u8]| {
        let Ok((_, games)) = GameReader::open(file) else { return false };
        games.map_while(Result::ok).map(is_playable).filter(|&playable| playable).count() > 0
    };
    let unsealed = &bytes[..bytes.len().saturating_sub(4)];
    holds_a_game(bytes) | holds_a_game(&with_checksum(unsealed, Origin::HEADER_LEN))
}
