mod fitting;
mod playing;

use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::Arc;

use super::selfplay::{GameCount, SelfPlay};
use super::*;
use crate::storage::OutputRule;

fn selfplay(games: u32, shard: &str, threads: usize) -> SelfPlay {
    let (shard, threads) = (shard.parse().unwrap(), NonZeroUsize::new(threads).unwrap());
    let (network, starts) = (Arc::new(bootstrap::network()), Starts::default());
    SelfPlay {
        network,
        starts,
        seed: 7,
        nodes: 20,
        brief: false,
        take_backs: false,
        games,
        shard,
        threads,
        deadline: None,
    }
}

fn no_warning(warning: String) {
    panic!("{warning}");
}

fn play(selfplay: SelfPlay, path: &Path) -> Result<GameCount, TrainError> {
    selfplay.run(path, &OutputRule::default(), &no_warning, |_| {})
}
