//! One board of a tournament: it keeps two engines running, and plays games one after another.

use super::checksums;
use super::error::Error;
use super::journal::Header;

use super::played::PlayedGame;
use super::player::{Player, Profile};
use super::process::RunControl;
use super::referee::Referee;
use super::schedule::Fixture;
use super::tournament::RunOptions;
use crate::board::Side;
use crate::rules::Game;

pub struct Worker<'a> {
    header: &'a Header,
    profiles: &'a [Profile],
    options: &'a RunOptions,
    control: &'a RunControl,
    /// The engines of the last game that behaved, with their numbers.
    idle: Vec<(usize, Player)>,
}

impl<'a> Worker<'a> {
    pub fn new(
        header: &'a Header,
        profiles: &'a [Profile],
        options: &'a RunOptions,
        control: &'a RunControl,
    ) -> Self {
        Self { header, profiles, options, control, idle: Vec::new() }
    }

    pub fn play(&mut self, fixture: Fixture, opening: Game) -> Result<PlayedGame, Error> {
        let unneeded = self.idle.extract_if(.., |(engine, _)| !fixture.engines.contains(engine));
        unneeded.for_each(|(_, player)| player.quit());
        let mut players = [self.seat(fixture.engines[0])?, self.seat(fixture.engines[1])?];
        let referee = Referee::new(&self.header.settings, self.options.timeouts, fixture, opening);
        let game = referee.play(&mut players);
        // What looks like a fault while the run is being stopped is not the engine's.
        if game.ending.is_fault() && self.control.stopped() {
            return Err(Error::Interrupted);
        }
        for (side, mut player) in Side::BOTH.into_iter().zip(players) {
            let engine = fixture.engines[side];
            let has_behaved = !game.ending.is_fault() || game.result.winner() == Some(side);
            if has_behaved && player.stop_pondering().is_ok() {
                match self.header.settings.engines[engine].restart {
                    true => player.quit(),
                    false => self.idle.push((engine, player)),
                }
            }
        }
        Ok(game)
    }

    fn seat(&mut self, engine: usize) -> Result<Player, Error> {
        if let Some(place) = self.idle.iter().position(|(idle, _)| *idle == engine) {
            return Ok(self.idle.swap_remove(place).1);
        }
        if let Some(changed) = self.changed_part(engine) {
            return Err(Error::Restart(format!("{changed} has changed since the run began")));
        }
        let (spec, profile) = (&self.header.settings.engines[engine], &self.profiles[engine]);
        let start = || {
            Player::start(
                spec,
                profile,
                self.header.settings.rules,
                self.options.timeouts,
                self.control,
            )
        };
        start().or_else(|_| start()).map_err(|why| match self.control.stopped() {
            true => Error::Interrupted,
            false => Error::Restart(why),
        })
    }

    /// What would make a new process of an engine differ from the earlier ones.
    fn changed_part(&self, engine: usize) -> Option<String> {
        let spec = &self.header.settings.engines[engine];
        let (old, new) = (&self.header.files[engine], checksums::of_option_files(spec));
        let file = checksums::changed_file(old, &new).filter(|_| !self.options.ignore_files);
        // `self` is this very program, whatever becomes of its file.
        let is_watched = !self.options.ignore_builds && spec.cmd != "self";
        let is_rebuilt = is_watched && checksums::of_program(spec) != self.header.builds[engine];
        file.or(is_rebuilt.then_some(&spec.cmd)).cloned()
    }
}

impl Drop for Worker<'_> {
    fn drop(&mut self) {
        self.idle.drain(..).for_each(|(_, player)| player.quit());
    }
}
