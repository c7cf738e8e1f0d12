//! One board of a tournament: it keeps two engines running, and plays games one after another.

use super::error::Error;
use super::journal::Header;
use super::played::PlayedGame;
use super::player::Player;
use super::process::RunControl;
use super::referee::Referee;
use super::schedule::Fixture;
use super::settings::Timeouts;
use crate::board::Side;
use crate::rules::Game;

pub struct Worker<'a> {
    header: &'a Header,
    timeouts: Timeouts,
    control: &'a RunControl,
    /// The engines of the last game that behaved, with their numbers.
    idle: Vec<(usize, Player)>,
}

impl<'a> Worker<'a> {
    pub fn new(header: &'a Header, timeouts: Timeouts, control: &'a RunControl) -> Self {
        Self { header, timeouts, control, idle: Vec::new() }
    }

    pub fn play(&mut self, fixture: Fixture, opening: Game) -> Result<PlayedGame, Error> {
        let unneeded = self.idle.extract_if(.., |(engine, _)| !fixture.engines.contains(engine));
        unneeded.for_each(|(_, player)| player.quit());
        let mut players = [self.seat(fixture.engines[0])?, self.seat(fixture.engines[1])?];
        let referee = Referee::new(&self.header.settings, self.timeouts, fixture, opening);
        let game = referee.play(&mut players);
        // What looks like a fault while the run is being stopped is not the engine's.
        if game.ending.is_fault() && self.control.stopped() {
            return Err(Error::Interrupted);
        }
        for (side, player) in Side::BOTH.into_iter().zip(players) {
            if !game.ending.is_fault() || game.result.winner() == Some(side) {
                self.idle.push((fixture.engines[side], player));
            }
        }
        Ok(game)
    }

    fn seat(&mut self, engine: usize) -> Result<Player, Error> {
        if let Some(place) = self.idle.iter().position(|(idle, _)| *idle == engine) {
            return Ok(self.idle.swap_remove(place).1);
        }
        let Header { settings, identities, .. } = self.header;
        let (spec, identity) = (&settings.engines[engine], Some(&identities[engine]));
        let start = || Player::start(spec, identity, settings.rules, self.timeouts, self.control);
        start().or_else(|_| start()).map_err(|why| match self.control.stopped() {
            true => Error::Interrupted,
            false => Error::Restart(why),
        })
    }
}

impl Drop for Worker<'_> {
    fn drop(&mut self) {
        self.idle.drain(..).for_each(|(_, player)| player.quit());
    }
}
