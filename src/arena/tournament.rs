//! Running a tournament: the checks before game 1, then games side by side until the end.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, mpsc};
use std::time::{Duration, Instant};
use std::{io, thread};

use super::error::Error;
use super::folder::{Files, Folder};
use super::journal::{Header, Reader};
use super::openings::Openings;
use super::player::Profile;
use super::process::{Log, RunControl};
use super::schedule::Schedule;
use super::settings::{Settings, Timeouts};
use super::standings::Standings;
use super::worker::Worker;
use super::{checksums, trial};
use crate::shard::Shard;
use crate::storage::OutputRule;

const CHECKPOINT_EVERY: Duration = Duration::from_secs(5);

/// How a run goes about a tournament.
pub struct RunOptions {
    /// The folder. By default it is named after the settings, so that they find it again.
    pub out: Option<PathBuf>,
    pub shard: Shard,
    /// The games played at once.
    pub concurrency: usize,
    pub timeouts: Timeouts,
    pub log: Option<PathBuf>,
    /// Outputs may replace anything, even another tournament.
    pub force: bool,
    /// Play goes on though an engine's program has changed.
    pub ignore_builds: bool,
    /// Play goes on though a file that an engine's option names has changed.
    pub ignore_files: bool,
    /// Ends the run once it is set.
    pub interrupt: Option<&'static AtomicBool>,
}

impl Default for RunOptions {
    fn default() -> Self {
        Self {
            out: None,
            shard: Shard::WHOLE,
            concurrency: 1,
            timeouts: Timeouts::default(),
            log: None,
            force: false,
            ignore_builds: false,
            ignore_files: false,
            interrupt: None,
        }
    }
}

pub struct Tournament {
    folder: Folder,
    openings: Openings,
    profiles: Vec<Profile>,
    options: RunOptions,
    control: RunControl,
    pub path: PathBuf,
    pub warnings: Vec<String>,
}

impl Tournament {
    /// Tries each engine, and only then opens or makes the folder.
    pub fn open(
        settings: Settings,
        openings: Openings,
        options: RunOptions,
    ) -> Result<Self, Error> {
        let rule = OutputRule::new(settings.inputs().chain(openings.path.clone()), options.force);
        let log = options.log.as_ref().map(|path| Log::append_to(path, &rule)).transpose()?;
        let control = RunControl {
            log: log.map(Arc::new),
            interrupt: options.interrupt,
            stop: Arc::default(),
        };
        let mut warnings = openings.warnings(Schedule::new(&settings).rounds());
        let mut header = Header {
            shard: options.shard.to_string(),
            identities: Vec::new(),
            builds: settings.engines.iter().map(checksums::of_program).collect(),
            files: settings.engines.iter().map(checksums::of_option_files).collect(),
            caveats: Vec::new(),
            settings,
        };
        let mut profiles = Vec::new();
        for spec in &header.settings.engines {
            let (others, rules) = (&header.identities, header.settings.rules);
            let trial = trial::run(spec, others, rules, options.timeouts, &control);
            if control.stopped() {
                return Err(Error::Interrupted);
            }
            let trial = trial.map_err(Error::Input)?;
            header.identities.push(trial.profile.identity.clone());
            header.caveats.extend(trial.caveat.clone());
            warnings.extend(trial.warnings.into_iter().chain(trial.caveat));
            profiles.push(trial.profile);
        }
        let path = options.out.clone().unwrap_or_else(|| header.default_folder());
        let folder = open_folder(&path, header, &rule, &options, &mut warnings)?;
        Ok(Self { folder, openings, profiles, options, control, path, warnings })
    }

    /// Why the log is incomplete, if it is.
    pub fn log_error(&self) -> Option<&io::Error> {
        self.control.log.as_ref()?.error()
    }

    pub fn standings(&self) -> &Standings {
        &self.folder.standings
    }

    /// Plays what remains. After each game `watch` gets the standings, and a line on any fault.
    pub fn run(&mut self, watch: impl FnMut(&Standings, Option<String>)) -> Result<(), Error> {
        let played = if self.standings().is_complete() { Ok(()) } else { self.play(watch) };
        let finished = self.folder.finish();
        match played {
            Ok(()) | Err(Error::Interrupted) if self.standings().is_complete() => finished,
            Ok(()) | Err(Error::Interrupted) => finished.and(Err(Error::Interrupted)),
            Err(error) => Err(error),
        }
    }

    fn play(&mut self, mut watch: impl FnMut(&Standings, Option<String>)) -> Result<(), Error> {
        let Self { folder, openings, profiles, options, control, .. } = self;
        let (header, done) = (folder.standings.header.clone(), folder.standings.played.clone());
        let boards =
            options.concurrency.min((folder.standings.scheduled - done.len() as u64) as usize);
        let schedule = Schedule::new(&header.settings);
        let to_play = schedule.fixtures(header.shard()).filter(|game| !done.contains(&game.number));
        let to_play = Mutex::new(to_play);
        let (sender, finished) = mpsc::sync_channel(boards);
        let work = |sender: mpsc::SyncSender<_>| {
            let mut worker = Worker::new(&header, profiles, options, control);
            let next = || to_play.lock().ok()?.next().filter(|_| !control.stopped());
            while let Some(fixture) = next() {
                let opening =
                    openings.game(fixture.round + u64::from(header.settings.openings_skipped));
                let _ = sender.send(worker.play(fixture, opening));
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
                if kept.is_err() || folder.standings.has_ended_early() {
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

/// Opens the folder, with the games of any earlier run of this tournament, or of a shorter one.
fn open_folder(
    path: &Path,
    mut header: Header,
    rule: &OutputRule,
    options: &RunOptions,
    warnings: &mut Vec<String>,
) -> Result<Folder, Error> {
    let files = Files::claim(path, rule)?;
    let objection = |saved: &Header| obstacle_to_resuming(saved, &header, options);
    let mut games = None;
    if let Some(mut earlier) = files.earlier_journal(options.force, objection)? {
        let sound = earlier.try_fold(0, |count, game| game.map(|_| count + 1))?;
        let damage = files.keep_if_damaged(&earlier)?;
        warnings.extend(damage.map(|damage| {
            format!("{damage}. {sound} games are sound, and any that were lost are played again")
        }));
        header.identities = earlier.header.identities;
        games = Some(Reader::open(files.journal.path())?);
    }
    Folder::create(files, header, games.into_iter().flatten())
}

fn obstacle_to_resuming(saved: &Header, header: &Header, options: &RunOptions) -> Option<String> {
    let [old, new] = [saved, header].map(|header| header.settings.games);
    let rebuilt = saved.builds.iter().zip(&header.builds).position(|(old, new)| old != new);
    let rebuilt =
        rebuilt.filter(|_| !options.ignore_builds).and_then(|engine| saved.identities.get(engine));
    let files = if options.ignore_files { Vec::new() } else { header.files.clone() };
    (saved.difference(&Header { files, ..header.clone() }))
        .or_else(|| (old > new).then(|| format!("games is {old}, which may rise but not fall")))
        .or_else(|| {
            let (old, new) = (&saved.shard, &header.shard);
            (old != new).then(|| format!("the shard is {old}, not {new}"))
        })
        .or_else(|| Some(format!("{} is a different build; see --ignore-changes", rebuilt?.name)))
}
