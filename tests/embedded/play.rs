//! A whole game, from a crate that has only Chuhe's `engine`.

use chuhe::Game;
use chuhe::engine::{Engine, Task};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (mut engine, mut game) = (Engine::with_seed(1), Game::default());
    loop {
        if let Some(outcome) = game.outcome() {
            println!("{outcome}");
            return Ok(());
        }
        engine.set_game(game.clone());
        let mv = engine.search(Task::for_nodes(200))?.decision.mv;
        print!("{mv} ");
        game.play(mv)?;
    }
}
