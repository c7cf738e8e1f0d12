//! `chuhe endgame`

use std::io::{self, Write};
use std::num::{NonZeroU64, NonZeroUsize};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use indicatif::DecimalBytes;

use super::Failure;
use super::args::{all_cores, warn};
use super::failure::note;
use super::input::{GameArgs, WordingArgs};
use super::progress::Progress;
use crate::endgame::{Material, Prober, Table, Tables, build, check, guide};
use crate::language::{Phrase, Text, say};
use crate::storage::{Output, OutputRule, starts_with};

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Build tables, and the smaller ones that they need. The same command resumes
    Build(BuildArgs),
    /// Print a position's value, each move's value and the best line
    Probe(ProbeArgs),
    /// Prove each position of some tables against its successors
    Check(CheckArgs),
}

#[derive(clap::Args)]
struct BuildArgs {
    /// Such as KRvKAABB or KRAABBvKAABB [default: every ending with one attacker]
    #[arg(value_name = "MATERIAL")]
    materials: Vec<Material>,
    /// The folder of tables
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// [default: every core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Also write the guide that Chuhe has built in, from the tables that it covers
    #[arg(long, value_name = "FILE", conflicts_with = "materials")]
    guide: Option<PathBuf>,
    /// Replace files that are not this command's own
    #[arg(long)]
    force: bool,
}

#[derive(clap::Args)]
struct ProbeArgs {
    #[command(flatten)]
    game: GameArgs,
    /// The folder of tables
    #[arg(long, value_name = "DIR")]
    tables: PathBuf,
    #[command(flatten)]
    wording: WordingArgs,
}

#[derive(clap::Args)]
struct CheckArgs {
    /// The folder of tables
    #[arg(value_name = "DIR")]
    tables: PathBuf,
    /// The tables to check [default: all]
    #[arg(value_name = "MATERIAL")]
    materials: Vec<Material>,
    /// Check only one entry in N: quicker, but no proof
    #[arg(long, value_name = "N", default_value = "1")]
    every: NonZeroU64,
    /// [default: every core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

pub fn run(args: Args) -> Result<(), Failure> {
    match args.action {
        Action::Build(args) => args.run(),
        Action::Probe(args) => args.run(),
        Action::Check(args) => args.run(),
    }
}

impl BuildArgs {
    fn run(self) -> Result<(), Failure> {
        let asked = match &self.materials[..] {
            [] if self.guide.is_some() => build::guide_set(),
            [] => build::one_attacker_set(),
            materials => materials.to_vec(),
        };
        std::fs::create_dir_all(&self.out).map_err(|why| bad_folder(&self.out, why))?;
        let claim_guide = |path| self.rule().claim(path, starts_with(guide::FORMAT.name));
        let guide = self.guide.as_deref().map(claim_guide).transpose()?;
        let (mut tables, mut lacking) = (Tables::default(), Vec::new());
        for material in build::with_needs(&asked) {
            match earlier_table(&self.claim(material)?, material) {
                Some(table) => tables.insert(table),
                None => lacking.push(material),
            }
        }
        note(format_args!(
            "Tables: {} built already, {} to build",
            tables.materials().len(),
            lacking.len()
        ));
        self.refuse_unless_room_for(&lacking)?;

        let threads = self.threads.unwrap_or_else(all_cores);
        let (mut progress, mut done) = (Progress::new("entries"), 0);
        let total = lacking.iter().map(|material| material.entries()).sum();
        for material in lacking {
            let output = self.claim(material)?;
            let show =
                |level| progress.show(done, total, || format!("{material}, mate in {level}"));
            let table = build::build(material, &tables, threads, show)
                .map_err(|why| Failure::Job(format!("cannot build {material}: {why}")))?;
            save(&output, table.bytes())?;
            progress.note(format_args!("{material}: {}", DecimalBytes(table.bytes().len() as u64)));
            tables.insert(table);
            done += material.entries();
        }
        if let Some(output) = guide {
            save(&output, &build::condense(&tables).map_err(Failure::job)?)?;
        }
        let (count, folder) = (tables.materials().len(), self.out.display());
        Ok(writeln!(io::stdout(), "Tables ready in {folder}: {count}")?)
    }

    fn claim(&self, material: Material) -> Result<Output, Failure> {
        let path = self.out.join(format!("{material}.{}", Table::EXTENSION));
        Ok(self.rule().claim(&path, starts_with(Table::FORMAT.name))?)
    }

    fn rule(&self) -> OutputRule {
        OutputRule::new(None::<PathBuf>, self.force)
    }

    fn refuse_unless_room_for(&self, materials: &[Material]) -> Result<(), Failure> {
        let Some(working) = materials.iter().copied().map(build::memory_needed).max() else {
            return Ok(());
        };
        let disk = materials.iter().copied().map(build::disk_needed).sum();
        // Finished tables stay in memory, packed.
        let needs = [("memory", working + disk), ("disk", disk)];
        note(format_args!(
            "This needs about {} of memory and {} of disk",
            DecimalBytes(needs[0].1),
            DecimalBytes(disk)
        ));
        let free = [free_memory(), fs4::available_space(&self.out).ok()];
        for ((what, needed), free) in needs.into_iter().zip(free) {
            if let Some(free) = free.filter(|&free| free < needed) {
                let free = DecimalBytes(free);
                return Err(Failure::Input(format!(
                    "it will not fit: only {free} of {what} is free"
                )));
            }
        }
        Ok(())
    }
}

fn save(output: &Output, bytes: &[u8]) -> Result<(), Failure> {
    let failure = |why| Failure::Job(format!("cannot write {}: {why}", output.path().display()));
    output.replace(|file| file.write_all(bytes)).map_err(failure)
}

fn earlier_table(output: &Output, material: Material) -> Option<Table> {
    let why = match output.is_earlier().then(|| Table::load(output.path()))? {
        Ok(table) if table.material() == material => return Some(table),
        Ok(table) => format!("it holds {}", table.material()),
        Err(why) => why.to_string(),
    };
    note(format_args!("{} will be built again: {why}", output.path().display()));
    None
}

/// On Windows `sysinfo` would import libraries that Windows 7 lacks.
#[cfg(windows)]
#[allow(unsafe_code)]
fn free_memory() -> Option<u64> {
    use windows_sys::Win32::System::SystemInformation::{GlobalMemoryStatusEx, MEMORYSTATUSEX};

    let mut status =
        MEMORYSTATUSEX { dwLength: size_of::<MEMORYSTATUSEX>() as u32, ..Default::default() };
    // SAFETY: the call writes only to `status`, whose length it is given.
    (unsafe { GlobalMemoryStatusEx(&mut status) } != 0).then_some(status.ullAvailPhys)
}

#[cfg(unix)]
fn free_memory() -> Option<u64> {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    let in_container = system.cgroup_limits().map(|it| it.total_memory.saturating_sub(it.rss));
    let free = system.available_memory().min(in_container.unwrap_or(u64::MAX));
    sysinfo::IS_SUPPORTED_SYSTEM.then_some(free)
}

impl ProbeArgs {
    fn run(mut self) -> Result<(), Failure> {
        let language = self.wording.language();
        self.game.language = language;
        let game = self.game.one()?.game();
        let (position, notation) = (game.position(), self.wording.notation());
        let (tables, complaint) = open(&self.tables)?;
        complaint.into_iter().for_each(warn);
        let mut prober = Prober::new(tables);
        let Some(value) = prober.probe(position) else {
            let (material, _) = Material::of(position).map_err(Failure::input)?;
            return Err(no_table(&self.tables, material));
        };

        let mut out = io::stdout().lock();
        let mut tell = |text: Text| writeln!(out, "{}", &text[language]);
        tell(say::to_move(position.side_to_move(), value))?;
        if let Some((plies, left)) = value.plies().zip(game.plies_to_limit())
            && u32::from(plies) > left
        {
            tell(say::limit_may_draw(left))?;
        }
        for (mv, value) in prober.moves(position) {
            let value = value.map_or_else(say::no_table, |value| value.text());
            tell(Text::join([format!("  {}", notation.text(position, mv)).text(), value], "  "))?;
        }
        let line = notation.line(position, prober.mating_line(position));
        if !line.is_empty() {
            tell(say::best_line(line.join(" ")))?;
        }
        Ok(())
    }
}

impl CheckArgs {
    fn run(self) -> Result<(), Failure> {
        let (tables, complaint) = open(&self.tables)?;
        if let Some(complaint) = complaint {
            return Err(Failure::Job(complaint));
        }
        let materials = match &self.materials[..] {
            [] => tables.materials().collect(),
            materials => materials.to_vec(),
        };
        if let Some(&absent) = materials.iter().find(|&&material| tables.get(material).is_none()) {
            return Err(no_table(&self.tables, absent));
        }
        let threads = self.threads.unwrap_or_else(all_cores);
        let verdict = if self.every.get() == 1 { "proved" } else { "sampled and agree" };
        for material in materials {
            let census = check::check(&tables, material, self.every, threads)
                .map_err(|flaw| Failure::Job(format!("{material} is wrong at {flaw}")))?;
            let longest = census
                .longest_mate
                .map_or("no win".into(), |plies| format!("longest mate {plies} plies"));
            writeln!(
                io::stdout(),
                "{material}: {} positions {verdict}, {longest}",
                census.positions
            )?;
        }
        Ok(())
    }
}

fn open(folder: &Path) -> Result<(Arc<Tables>, Option<String>), Failure> {
    folder.read_dir().map_err(|why| bad_folder(folder, why))?;
    let (tables, complaint) = Tables::open(&[folder]);
    Ok((tables.into(), complaint))
}

fn bad_folder(folder: &Path, why: io::Error) -> Failure {
    Failure::Input(format!("cannot use the folder {}: {why}", folder.display()))
}

fn no_table(folder: &Path, material: Material) -> Failure {
    let folder = folder.display();
    Failure::Input(format!(
        "{folder} has no table of {material}: make it with `chuhe endgame build {material} --out {folder}`"
    ))
}
