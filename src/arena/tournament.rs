//! Running a tournament: the checks before game 1, then games side by side until the end.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::PathBuf;
use std::sync::atomic::Ordering;
use std::sync::{Mutex, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use super::error::Error;
use super::folder::Folder;
use super::journal::{self, Header};
use super::openings::Openings;
use super::player::{Identity, Player};
use super::process::RunControl;
use super::schedule::Schedule;
use super::settings::{EngineSpec, Settings, Timeouts};
use super::standings::Standings;
use super::worker::Worker;
use crate::shard::Shard;

const CHECKPOINT_EVERY: Duration = Duration::from_secs(5);

pub struct Tournament {
    folder: Folder,
    openings: Openings,
    timeouts: Timeouts,
    control: RunControl,
    pub path: PathBuf,
    pub warnings: Vec<String>,
}

impl Tournament {
    /// Starts each engine once, and only then opens or makes the folder. Unless `out` names it,
    /// the folder is named after the settings, so that the same command finds it again.
    pub fn open(
        settings: Settings,
        openings: Openings,
        shard: Shard,
        out: Option<PathBuf>,
        timeouts: Timeouts,
        control: RunControl,
    ) -> Result<Self, Error> {
        let mut identities: Vec<Identity> = Vec::new();
        let mut warnings = Vec::from_iter(openings.shortage(Schedule::new(&settings).rounds()));
        for spec in &settings.engines {
            let started = Player::start(spec, None, settings.rules, timeouts, &control);
            if control.stopped() {
                return Err(Error::Interrupted);
            }
            let mut player = started.map_err(Error::Input)?;
            let mut identity = player.identity.clone();
            for copy in 2.. {
                if identities.iter().all(|taken| taken.name != identity.name) {
                    break;
                }
                identity.name = format!("{} ({copy})", player.identity.name);
            }
            identities.push(identity);
            warnings.append(&mut player.warnings);
            player.quit();
        }
        let builds = settings.engines.iter().map(|spec| checksum(spec).ok()).collect();
        let header = Header { settings, shard: shard.to_string(), identities, builds };
        let path = out.unwrap_or_else(|| format!("match-{:.8}", journal::record(&header)).into());
        let folder = Folder::open(&path, &header)?;
        Ok(Self { folder, openings, timeouts, control, path, warnings })
    }

    pub fn standings(&self) -> &Standings {
        &self.folder.standings
    }

    /// Plays what remains. After each game `watch` gets the standings, and a line on any fault.
    pub fn run(
        &mut self,
        concurrency: usize,
        watch: impl FnMut(&Standings, Option<String>),
    ) -> Result<(), Error> {
        let played =
            if self.standings().is_complete() { Ok(()) } else { self.play(concurrency, watch) };
        let finished = self.folder.finish();
        match played {
            Ok(()) | Err(Error::Interrupted) if self.standings().is_complete() => finished,
            Ok(()) | Err(Error::Interrupted) => finished.and(Err(Error::Interrupted)),
            Err(error) => Err(error),
        }
    }

    fn play(
        &mut self,
        concurrency: usize,
        mut watch: impl FnMut(&Standings, Option<String>),
    ) -> Result<(), Error> {
        let Self { folder, openings, timeouts, control, .. } = self;
        let (header, done) = (folder.standings.header.clone(), folder.standings.played.clone());
        let boards = concurrency.min((folder.standings.scheduled - done.len() as u64) as usize);
        let schedule = Schedule::new(&header.settings);
        let to_play = schedule.fixtures(header.shard()).filter(|game| !done.contains(&game.number));
        let to_play = Mutex::new(to_play);
        let (sender, finished) = mpsc::sync_channel(boards);
        let work = |sender: mpsc::SyncSender<_>| {
            let mut worker = Worker::new(&header, *timeouts, control);
            let next = || to_play.lock().ok()?.next().filter(|_| !control.stopped());
            while let Some(fixture) = next() {
                let _ = sender.send(worker.play(fixture, openings.game(fixture.round)));
            }
        };
        thread::scope(|scope| {
            for sender in std::iter::repeat_n(sender, boards) {
                scope.spawn(|| work(sender));
            }
            let (mut outcome, mut checkpoint) = (Ok(()), Instant::now());
            // Even after an error, games that have finished on other boards are worth keeping.
            for game in finished {
                let kept = game.and_then(|game| {
                    if !matches!(outcome, Err(Error::Write { .. })) {
                        folder.add(&game)?;
                        watch(&folder.standings, folder.standings.fault_line(&game));
                    }
                    if checkpoint.elapsed() >= CHECKPOINT_EVERY {
                        checkpoint = Instant::now();
                        // A reader may hold the file just now; the last checkpoint is checked.
                        let _ = folder.checkpoint();
                    }
                    Ok(())
                });
                if kept.is_err() || folder.standings.verdict.is_some() {
                    control.stop.store(true, Ordering::Relaxed);
                }
                if matches!(kept, Err(Error::Write { .. })) || outcome.is_ok() {
                    outcome = kept;
                }
            }
            outcome
        })
    }
}

/// The CRC-32 of an engine's program.
fn checksum(spec: &EngineSpec) -> io::Result<u32> {
    let (mut file, mut crc) =
        (BufReader::new(File::open(spec.program()?)?), crc32fast::Hasher::new());
    while let chunk @ [_, ..] = file.fill_buf()? {
        crc.update(chunk);
        let len = chunk.len();
        file.consume(len);
    }
    Ok(crc.finalize())
}
