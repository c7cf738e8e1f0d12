//! One game, from its opening to a decision.

use std::time::{Duration, SystemTime};

use super::clock::Clock;
use super::played::{Decision, Ending, PlayedGame, Ply};
use super::player::{Fault, Player};
use super::schedule::Fixture;
use super::settings::{Limits, Settings, Timeouts};
use crate::board::{Move, Side};
use crate::protocol::{self, Clocks, Command, Dialect, GameLine, Go};
use crate::rules::Game;

pub struct Referee<'a> {
    settings: &'a Settings,
    timeouts: Timeouts,
    number: u64,
    game: Game,
    plies: Vec<Ply>,
    limits: [Limits; 2],
    clocks: [Option<Clock>; 2],
    draw_offered: bool,
}

impl<'a> Referee<'a> {
    pub fn new(
        settings: &'a Settings,
        timeouts: Timeouts,
        fixture: Fixture,
        opening: Game,
    ) -> Self {
        let limits = fixture.engines.map(|engine| settings.engines[engine].limits);
        Self {
            settings,
            timeouts,
            number: fixture.number,
            plies: opening.moves().map(|mv| Ply(mv, None)).collect(),
            game: opening,
            limits,
            clocks: limits.map(|limits| limits.tc.map(Clock::new)),
            draw_offered: false,
        }
    }

    /// Plays the game between Red's engine and Black's.
    pub fn play(mut self, players: &mut [Player; 2]) -> PlayedGame {
        let unready = Side::BOTH.into_iter().find_map(|side| {
            let Fault { ending, what } = players[side].new_game(self.timeouts).err()?;
            Some(Decision::loss(side, ending, &what))
        });
        let Decision { result, ending, explanation } = unready.unwrap_or_else(|| self.run(players));
        PlayedGame {
            number: self.number,
            finished: SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs(),
            fen: self.game.start_fen().to_string(),
            result,
            ending,
            explanation,
            plies: self.plies,
        }
    }

    fn run(&mut self, players: &mut [Player; 2]) -> Decision {
        loop {
            let side = self.game.position().side_to_move();
            if let Some(outcome) = self.game.outcome() {
                let (ending, explanation) = ((&outcome.reason).into(), outcome.explanation());
                return Decision { result: outcome.result, ending, explanation };
            }
            let early = self.settings.adjudication.decide(&self.plies, !side);
            if let Some(decision) = early.or_else(|| self.turn(side, &mut players[side]).err()) {
                return decision;
            }
        }
    }

    /// Has `side` make its move, unless the game ends instead.
    fn turn(&mut self, side: Side, player: &mut Player) -> Result<(), Decision> {
        let loss = |ending, what: &str| Decision::loss(side, ending, what);
        let (best, stats, elapsed) = player
            .think(&self.commands(side, player.dialect()), self.allowance(side))
            .map_err(|fault| loss(fault.ending, &fault.what))?;
        let best = match best {
            None if player.dialect() == Dialect::Uci => {
                return Err(loss(Ending::IllegalMove, "gives no move, though it has one"));
            }
            // In UCCI, having no move to give is by custom a resignation.
            _ => best
                .filter(|best| !best.resign)
                .ok_or_else(|| loss(Ending::Resignation, "resigns"))?,
        };
        if best.draw && self.draw_offered {
            return Err(Decision::draw(Ending::Agreement, "Drawn by agreement"));
        }
        self.game.position().check_move(best.mv).map_err(|why| {
            loss(Ending::IllegalMove, &format!("plays an illegal move, {}: {why}", best.mv))
        })?;
        self.game.make(best.mv);
        self.plies.push(Ply(best.mv, Some(stats)));
        self.draw_offered = best.draw;
        self.clocks[side].iter_mut().for_each(|clock| clock.charge(elapsed));
        Ok(())
    }

    fn allowance(&self, side: Side) -> Duration {
        let margin = self.settings.margin();
        let on_clock = self.clocks[side].as_ref().map(|clock| clock.allowance(margin));
        let fixed = self.limits[side].move_time().map(|time| time + margin);
        on_clock.into_iter().chain(fixed).min().unwrap_or(self.timeouts.search)
    }

    fn commands(&mut self, side: Side, dialect: Dialect) -> Vec<Command> {
        let mut commands = vec![Command::Position(match dialect {
            Dialect::Uci => GameLine::whole(&self.game),
            Dialect::Ucci => GameLine::since_capture(&self.game),
        })];
        if dialect == Dialect::Ucci {
            let banned = forfeiting_moves(&mut self.game);
            commands.extend((!banned.is_empty()).then_some(Command::BanMoves(banned)));
        }
        commands.push(Command::Go(Box::new(self.go(side, dialect))));
        commands
    }

    fn go(&self, side: Side, dialect: Dialect) -> Go {
        let limits = self.limits[side];
        let reading = |side: Side| self.clocks[side].as_ref().map(Clock::reading);
        // UCCI has no fixed time: the nearest thing is a period of one move.
        let period = limits.move_time().filter(|_| dialect == Dialect::Ucci).map(|remaining| {
            protocol::Clock { remaining, increment: Duration::ZERO, moves_to_go: Some(1) }
        });
        let own = reading(side).into_iter().chain(period).min_by_key(|clock| clock.remaining);
        let clocks = own.map(|own| Clocks::new(dialect, side, own, reading(!side).unwrap_or(own)));
        Go {
            draw: self.draw_offered,
            clocks: clocks.unwrap_or_default(),
            depth: limits.depth.map(|depth| depth.get().into()),
            nodes: limits.nodes.map(Into::into),
            movetime: limits.move_time(),
            ..Go::default()
        }
    }
}

/// The moves that would lose at once by repetition, unless there is no other. UCCI engines count
/// on their client to ban these.
fn forfeiting_moves(game: &mut Game) -> Vec<Move> {
    let (mover, legal) = (game.position().side_to_move(), game.position().legal_moves());
    let mut forfeits = |&mv: &Move| {
        game.make(mv);
        let repeats = game.earlier_occurrences().next().is_some();
        let loses =
            repeats && game.outcome().is_some_and(|end| end.result.winner() == Some(!mover));
        game.undo();
        loses
    };
    let banned: Vec<Move> = legal.iter().copied().filter(&mut forfeits).collect();
    if banned.len() < legal.len() { banned } else { Vec::new() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_move_that_completes_a_forbidden_cycle_is_banned() {
        let mut game: Game = "9/4k3R/9/9/9/9/9/9/9/rrBA1K3 b".parse().unwrap();
        let mut bans = Vec::new();
        for mv in ["e8e9", "i8i9", "e9e8", "i9i8"].repeat(2) {
            bans.push(forfeiting_moves(&mut game));
            game.play(mv.parse().unwrap()).unwrap();
        }
        assert_eq!(bans.pop().unwrap(), ["i9i8".parse().unwrap()]);
        assert_eq!(bans.concat(), []);
    }
}
