//! The engine that `analyze` and `play` use, and how hard it thinks.

use std::num::{NonZeroU32, NonZeroU64};
use std::time::Duration;

use super::Failure;
use super::args::seconds;
use crate::engine::{Engine, Options, Task};
use crate::language::{Text, say};

/// How long the engine thinks about a move.
#[derive(clap::Args)]
#[group(multiple = false)]
pub struct EffortArgs {
    /// The engine's time for each move
    #[arg(long, value_name = "SECONDS", default_value = "1", value_parser = seconds)]
    time: Duration,
    /// A number of nodes for each move, instead of a time
    #[arg(long, value_name = "N")]
    nodes: Option<NonZeroU64>,
    /// A depth for each move, instead of a time
    #[arg(long, value_name = "PLIES")]
    depth: Option<NonZeroU32>,
}

impl EffortArgs {
    pub fn task(&self) -> Task {
        let (nodes, depth) = (self.nodes.map(NonZeroU64::get), self.depth.map(NonZeroU32::get));
        let move_time = (nodes.is_none() && depth.is_none()).then_some(self.time);
        Task { nodes, depth, move_time, ..Task::default() }
    }

    pub fn describe(&self) -> Text {
        match (self.nodes, self.depth) {
            (Some(nodes), _) => say::nodes(nodes.get()),
            (_, Some(depth)) => say::depth(depth.get()),
            _ => say::seconds(self.time.as_secs_f64()),
        }
    }
}

/// An engine with all of `options`, or the reason why there can be none.
pub fn engine_with(options: Options) -> Result<Engine, Failure> {
    let mut engine = Engine::new();
    engine.set_options(options).first().map_or(Ok(engine), |refusal| Err(Failure::input(refusal)))
}
