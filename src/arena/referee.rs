//! One game, from its opening to a decision.

use std::time::{Duration, SystemTime};

use super::clock::Clock;
use super::played::{Decision, Ending, PlayedGame, Ply};
use super::player::{Answer, Fault, Player};
use super::schedule::Fixture;
use super::settings::{Limits, Settings, Timeouts};
use crate::board::{Move, Side};
use crate::engine::Score;
use crate::protocol::{self, Clocks, Command, Dialect, GameLine, Go};
use crate::rules::Game;

pub struct Referee<'a> {
    settings: &'a Settings,
    timeouts: Timeouts,
    fixture: Fixture,
    game: Game,
    plies: Vec<Ply>,
    /// For each ply, the score that the search ended on, unless that was only a bound.
    scores: Vec<Option<Score>>,
    nodes: Vec<Option<u64>>,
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
            fixture,
            scores: vec![None; opening.plies()],
            nodes: vec![None; opening.plies()],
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
            let Fault { ending, what } = players[side].new_game().err()?;
            Some(Decision::loss(side, ending, &what))
        });
        let Decision { result, ending, explanation } = unready.unwrap_or_else(|| self.run(players));
        PlayedGame {
            number: self.fixture.number,
            finished: SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs(),
            fen: self.game.start_fen().to_string(),
            result,
            ending,
            explanation,
            plies: self.plies,
            nodes: if self.nodes.iter().any(Option::is_some) { self.nodes } else { Vec::new() },
        }
    }

    fn run(&mut self, players: &mut [Player; 2]) -> Decision {
        loop {
            let side = self.game.position().side_to_move();
            if let Some(outcome) = self.game.outcome() {
                let (ending, explanation) = ((&outcome.reason).into(), outcome.explanation());
                return Decision { result: outcome.result, ending, explanation };
            }
            let early = self.settings.adjudication.decide(&self.scores, !side);
            if let Some(decision) = early.or_else(|| self.turn(side, players).err()) {
                return decision;
            }
        }
    }

    /// Has `side` make its move, unless the game ends instead.
    fn turn(&mut self, side: Side, [red, black]: &mut [Player; 2]) -> Result<(), Decision> {
        let (player, opponent) = if side == Side::Red { (red, black) } else { (black, red) };
        let loss = |ending, what: &str| Decision::loss(side, ending, what);
        let answer = self.ask(player, opponent).map_err(|fault| loss(fault.ending, &fault.what))?;
        let best = match answer.best {
            None if player.syntax.dialect == Dialect::Uci => {
                return Err(loss(Ending::IllegalMove, "gives no move, though it has one"));
            }
            // In UCCI, having no move to give is by custom a resignation.
            best => best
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
        self.plies.push(Ply(best.mv, Some(answer.stats)));
        self.scores.push(answer.stats.score.filter(|_| !answer.ends_on_bound));
        self.nodes.push(answer.nodes);
        self.draw_offered = best.draw;
        self.clocks[side].iter_mut().for_each(|clock| clock.charge(answer.elapsed));
        if let Some(reply) = best.ponder
            && self.settings.engines[self.fixture.engines[side]].ponder
        {
            self.start_pondering(player, reply);
        }
        Ok(())
    }

    /// Has the engine that is to move search, or go on with the search that it has begun.
    fn ask(&mut self, player: &mut Player, opponent: &mut Player) -> Result<Answer, Fault> {
        let commands = match player.pondering {
            Some(reply) if self.game.moves().next_back() == Some(reply) => {
                vec![Command::PonderHit { draw: self.draw_offered }]
            }
            _ => {
                player.stop_pondering()?;
                self.commands(player.syntax.dialect, false)
            }
        };
        player.think(&commands, self.allowance(self.game.position().side_to_move()), opponent)
    }

    /// Sets the engine that has just moved to think on `reply`, if the game would go on after it.
    fn start_pondering(&mut self, player: &mut Player, reply: Move) {
        if self.game.outcome().is_none() && self.game.play(reply).is_ok() {
            if self.game.outcome().is_none() {
                player.ponder(reply, &self.commands(player.syntax.dialect, true));
            }
            self.game.undo();
        }
    }

    fn allowance(&self, side: Side) -> Duration {
        let margin = self.settings.margin();
        let on_clock = self.clocks[side].as_ref().map(|clock| clock.allowance(margin));
        let fixed = self.limits[side].move_time().map(|time| time + margin);
        on_clock.into_iter().chain(fixed).min().unwrap_or(self.timeouts.search)
    }

    fn commands(&mut self, dialect: Dialect, ponder: bool) -> Vec<Command> {
        let mut commands = vec![Command::Position(match dialect {
            Dialect::Uci => GameLine::whole(&self.game),
            Dialect::Ucci => GameLine::since_capture(&self.game),
        })];
        if dialect == Dialect::Ucci {
            let banned = forfeiting_moves(&mut self.game);
            commands.extend((!banned.is_empty()).then_some(Command::BanMoves(banned)));
        }
        commands.push(Command::Go(Box::new(self.go(dialect, ponder))));
        commands
    }

    fn go(&self, dialect: Dialect, ponder: bool) -> Go {
        let side = self.game.position().side_to_move();
        let limits = self.limits[side];
        let reading = |side: Side| self.clocks[side].as_ref().map(Clock::reading);
        // UCCI has no fixed time: the nearest thing is a period of one move.
        let period = limits.move_time().filter(|_| dialect == Dialect::Ucci).map(|remaining| {
            protocol::Clock { remaining, increment: Duration::ZERO, moves_to_go: Some(1) }
        });
        let own = reading(side).into_iter().chain(period).min_by_key(|clock| clock.remaining);
        let clocks = own.map(|own| Clocks::new(dialect, side, own, reading(!side).unwrap_or(own)));
        Go {
            ponder,
            draw: self.draw_offered && !ponder,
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
