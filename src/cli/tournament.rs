//! `chuhe match`

use std::io::{self, Write};
use std::num::{NonZeroU8, NonZeroU16, NonZeroU32, NonZeroU64};
use std::path::PathBuf;
use std::thread::available_parallelism;
use std::time::Duration;

use clap::value_parser;

use super::Failure;
use super::args::RulesArgs;
use super::failure::{catch_interrupts, note};
use super::input::InputEncoding;
use super::progress::Progress;
use crate::arena::{
    self, Adjudication, DrawRule, EngineSpec, Limits, Openings, ResignRule, RunOptions, Settings,
    Sprt, TimeControl, Timeouts, Tournament,
};
use crate::shard::Shard;

const DEFAULT_TC: TimeControl = TimeControl { moves: None, time_ms: 2000, increment_ms: 20 };
const GAMES_A_ROUND: NonZeroU32 = NonZeroU32::new(2).unwrap();
const DEFAULT_GAMES: NonZeroU32 = NonZeroU32::new(10).unwrap();
const DEFAULT_SPRT_GAMES: NonZeroU32 = NonZeroU32::new(100_000).unwrap();

#[derive(clap::Args)]
#[command(after_help = "\
An ENGINE list takes these items:
  cmd=PATH           the program, or `self`
  name=TEXT          [default: the name that it gives]
  proto=PROTOCOL     ucci, uci or fairy [default: detected]
  option.NAME=VALUE  an engine option
  arg=TEXT           one argument; args=TEXT is several, split at spaces
  dir=DIR            the folder that it runs in
  tc=, movetime=, nodes=, depth=   limits of its own; st=SECONDS is a movetime
  ponder=on          it thinks in its opponent's time
  restart=on         it gets a new process for each game
  odds=FACTOR        multiplies its time and nodes
  scale=FACTOR       multiplies its scores, to make a horse about 400
  unit=s|ms          the unit of its UCCI clock [default: detected]

Examples:
  chuhe match self self
  chuhe match self ./pikafish --games 100 --tc 5+0.05 --concurrency 4 --out gauntlet
  chuhe match cmd=./new,name=new cmd=./old,name=old --each option.Hash=16 --sprt 0,5")]
pub struct Args {
    /// `self`, a program, or a list such as cmd=PATH,name=X,proto=uci,option.Hash=64
    #[arg(required = true, num_args = 1.., value_name = "ENGINE")]
    engines: Vec<String>,
    /// List items for every engine, such as option.Hash=16
    #[arg(long, value_name = "LIST")]
    each: Vec<String>,
    /// Games for each pairing, two to an opening [default: 10, or 100000 with --sprt]
    #[arg(long, value_name = "N")]
    games: Option<NonZeroU32>,
    /// Openings for each pairing, instead of --games: two games to each
    #[arg(long, value_name = "N", conflicts_with = "games")]
    rounds: Option<NonZeroU32>,
    /// Engines think in their opponents' time
    #[arg(long)]
    ponder: bool,
    /// Engines get a new process for each game
    #[arg(long)]
    restart: bool,
    /// The first engine plays each of the others [default: all play all]
    #[arg(long)]
    gauntlet: bool,
    /// Stop once the first engine is shown to be ELO0 or ELO1 ahead of the second
    #[arg(long, allow_hyphen_values = true, value_name = "ELO0,ELO1[,alpha=A,beta=B,model=M]")]
    sprt: Option<Sprt>,
    /// Games to play at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=1024))]
    concurrency: u16,
    /// The folder for games.pgn, results.json and report.html; the same command resumes there
    /// [default: match-XXXXXXXX, named after the settings]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Play only share I of N; `chuhe merge` joins the folders
    #[arg(long, value_name = "I/N", default_value_t = Shard::WHOLE)]
    shard: Shard,
    /// Append everything said to and by the engines to a file
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Replace whatever the folder and the log hold, even another tournament
    #[arg(long)]
    force: bool,
    /// Play on though an engine's program, or a file that its options name, has changed
    #[arg(long)]
    ignore_changes: bool,

    /// The clock, as [MOVES/]SECONDS[+INCREMENT] [default: 2+0.02 if there is no other limit]
    #[arg(long, help_heading = "Limits")]
    tc: Option<TimeControl>,
    /// A fixed time for each move
    #[arg(long, value_name = "MS", help_heading = "Limits")]
    movetime: Option<NonZeroU32>,
    /// Nodes for each move
    #[arg(long, value_name = "N", help_heading = "Limits")]
    nodes: Option<NonZeroU64>,
    /// Depth for each move
    #[arg(long, value_name = "N", help_heading = "Limits")]
    depth: Option<NonZeroU8>,
    /// How far an engine may overstep its time
    #[arg(long, value_name = "MS", default_value_t = Settings::DEFAULT_MARGIN, help_heading = "Limits")]
    margin: u32,
    /// The longest wait for a move that has no time limit
    #[arg(long, value_name = "SECONDS", default_value = "300", help_heading = "Limits")]
    timeout: NonZeroU32,
    /// The longest wait for an engine to start or to be ready
    #[arg(long, value_name = "SECONDS", default_value = "10", help_heading = "Limits")]
    startup: NonZeroU32,

    /// Move lines, FEN or EPD lines, or game records [default: generated from the seed]
    #[arg(long, value_name = "FILE", help_heading = "Openings")]
    openings: Option<PathBuf>,
    /// Take the file's openings in an order drawn from the seed
    #[arg(long, requires = "openings", help_heading = "Openings")]
    shuffle: bool,
    /// Plies of each opening to play [default: all of the file's, or 8 generated]
    #[arg(long, value_name = "N", help_heading = "Openings")]
    plies: Option<u16>,
    /// Chooses the generated openings, or the shuffled order
    #[arg(long, value_name = "N", default_value_t = 1, help_heading = "Openings")]
    seed: u64,
    /// The number of the first opening to play
    #[arg(long, alias = "start", value_name = "N", default_value = "1", help_heading = "Openings")]
    first_opening: NonZeroU32,

    /// A loss once both engines put a side SCORE centipawns behind for 3 moves each
    #[arg(long, value_name = "SCORE[,moves=N]", help_heading = "Adjudication")]
    resign: Option<ResignRule>,
    /// A draw once both score within SCORE of zero for 8 moves each, from move 40
    #[arg(long, value_name = "SCORE[,moves=N,after=N]", help_heading = "Adjudication")]
    draw: Option<DrawRule>,
    /// A draw after this many moves each
    #[arg(long, value_name = "N", help_heading = "Adjudication")]
    maxmoves: Option<NonZeroU16>,

    #[command(flatten, next_help_heading = "Openings")]
    input: InputEncoding,
    #[command(flatten)]
    rules: RulesArgs,
}

impl From<arena::Error> for Failure {
    fn from(error: arena::Error) -> Self {
        match error {
            arena::Error::Input(problem) => Self::Input(problem),
            error => Self::job(error),
        }
    }
}

pub fn run(args: Args) -> Result<(), Failure> {
    let (rules, plies) = (args.rules.rules(), args.plies.map(usize::from));
    let openings = match &args.openings {
        Some(file) => Openings::read(
            file,
            args.input.charset,
            plies,
            args.shuffle.then_some(args.seed),
            rules,
        )?,
        None => Openings::generated(args.seed, plies, rules)?,
    };
    let settings = args.settings(&openings)?;
    let timed = settings.engines.iter().any(|engine| engine.limits.is_timed());
    let ponders = settings.engines.iter().any(|engine| engine.ponder);
    let searches = usize::from(args.concurrency) * if ponders { 2 } else { 1 };
    let mut tournament = Tournament::open(settings, openings, args.run_options()?)?;
    if timed && available_parallelism().is_ok_and(|cores| cores.get() < searches) {
        tournament
            .warnings
            .push("there are more searches at once than cores to run them on".into());
    }
    tournament.warnings.iter().for_each(|warning| note(format_args!("warning: {warning}")));

    let (folder, standings) = (tournament.path.display().to_string(), tournament.standings());
    let (played, scheduled) = (standings.games(), standings.scheduled);
    note(match played {
        _ if standings.is_complete() => format!("The tournament in {folder} is already complete"),
        0 if args.sprt.is_some() => format!("Playing up to {scheduled} games into {folder}"),
        0 => format!("Playing {scheduled} games into {folder}"),
        _ => format!("Resuming {folder} after {played} of {scheduled} games"),
    });
    let mut progress = Progress::new("games");
    progress.show(played, scheduled, || standings.headline());
    let ended = tournament.run(|standings, fault| {
        fault.inspect(|fault| progress.note(fault));
        progress.show(standings.games(), scheduled, || standings.headline());
    });
    drop(progress);
    if let Some(error) = tournament.log_error() {
        note(format_args!("warning: the log is incomplete: {error}"));
    }
    let printed = write!(io::stdout(), "{}", tournament.standings());
    ended.map_err(|error| Failure::Job(format!("{error}; the same command resumes")))?;
    Ok(printed?)
}

impl Args {
    fn settings(&self, openings: &Openings) -> Result<Settings, Failure> {
        match self.engines.len() {
            1 => return Err(Failure::input("a match needs two engines; one may be `self`")),
            3.. if self.sprt.is_some() => return Err(Failure::input("--sprt takes two engines")),
            _ => {}
        }
        let limits =
            Limits { tc: self.tc, movetime: self.movetime, nodes: self.nodes, depth: self.depth };
        let limits = limits.or(Limits { tc: Some(DEFAULT_TC), ..limits });
        let switches = [("ponder=on", self.ponder), ("restart=on", self.restart)];
        let switches =
            switches.into_iter().filter(|(_, is_on)| *is_on).map(|(item, _)| item.into());
        let each: Vec<_> = switches.chain(self.each.iter().cloned()).collect();
        let engines = self.engines.iter().map(|text| {
            EngineSpec::parse(text, &each, limits)
                .map_err(|problem| Failure::Input(format!("bad engine `{text}`: {problem}")))
        });
        let games = self.games.or(self.rounds.map(|rounds| rounds.saturating_mul(GAMES_A_ROUND)));
        let games = games.unwrap_or(self.sprt.map_or(DEFAULT_GAMES, |_| DEFAULT_SPRT_GAMES));
        let (resign, draw, maxmoves) = (self.resign, self.draw, self.maxmoves);
        Ok(Settings {
            gauntlet: self.gauntlet,
            openings_skipped: self.first_opening.get() - 1,
            adjudication: Adjudication { resign, draw, maxmoves },
            margin: self.margin,
            sprt: self.sprt,
            ..Settings::new(engines.collect::<Result<_, _>>()?, games, openings)
        })
    }

    fn run_options(&self) -> Result<RunOptions, Failure> {
        let [ready, search] =
            [self.startup, self.timeout].map(|s| Duration::from_secs(s.get().into()));
        Ok(RunOptions {
            out: self.out.clone(),
            shard: self.shard,
            concurrency: self.concurrency.into(),
            timeouts: Timeouts { ready, search },
            log: self.log.clone(),
            force: self.force,
            ignore_builds: self.ignore_changes,
            ignore_files: self.ignore_changes,
            interrupt: Some(catch_interrupts()?),
        })
    }
}
