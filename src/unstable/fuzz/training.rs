//! Networks and training games.

use std::sync::Arc;

use super::with_checksum;
use crate::board::Position;
use crate::eval::network::NetworkError;
use crate::eval::{Evaluator, Network};
use crate::storage::Format;
use crate::train::{GameReader, Origin, TargetWeights, TrainingGame, quiet_positions};

/// A network that loads must save as one with the same weights, and score without overflow.
///
/// The smallest file is 44 kB, which would starve a fuzzer. So the bytes are also tried as a
/// header, with the rest repeated until it gives the weights that the header calls for.
pub fn read_network(bytes: &[u8]) -> bool {
    let filled = match Network::from_bytes(&with_checksum(bytes, Format::HEADER_LEN)) {
        Err(NetworkError::Length { found: found @ 1.., expected }) if found < expected => {
            let weights = bytes[bytes.len() - 2 * found..].iter().cycle();
            Some(
                bytes
                    .iter()
                    .chain(weights.take(2 * (expected - found)))
                    .copied()
                    .collect::<Vec<_>>(),
            )
        }
        _ => None,
    };
    let sealed = with_checksum(filled.as_deref().unwrap_or(bytes), Format::HEADER_LEN);
    let loads = |file: &[u8]| {
        let Ok(network) = Network::from_bytes(file) else { return false };
        assert!(
            Network::from_bytes(&network.to_bytes())
                .is_ok_and(|it| it.weights().eq(network.weights()))
        );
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
        let weights = TargetWeights { result: 0.5, hindsight: 0.5 };
        quiet_positions(&game, weights, |_, target| assert!((0.0..=1.0).contains(&target))).is_ok()
    };
    let holds_a_game = |file: &[u8]| {
        let Ok((_, games)) = GameReader::open(file) else { return false };
        games.map_while(Result::ok).map(is_playable).filter(|&playable| playable).count() > 0
    };
    let unsealed = &bytes[..bytes.len().saturating_sub(4)];
    holds_a_game(bytes) | holds_a_game(&with_checksum(unsealed, Origin::HEADER_LEN))
}
