//! `chuhe learn`, on a tiny loop that grows a version 1 network.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;

use crate::{finish, run_in, version_1};

const LOOP: &str = "learn --out run --from 1.net --width 64 --activity --games 40 --nodes 2 \
                    --epochs 6 --test-games 12 --test-nodes 300 --threads 1";
const CHUHE: &str = env!("CARGO_BIN_EXE_chuhe");

/// Is killed when it is dropped.
struct Loop(Child);

impl Loop {
    fn start(program: impl AsRef<Path>, folder: &TempDir, more: &str) -> Self {
        let mut command = Command::new(program.as_ref());
        command.current_dir(folder).args(LOOP.split_whitespace().chain(more.split_whitespace()));
        Self(command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap())
    }

    fn wait_until(&mut self, condition: impl Fn() -> bool) {
        let started = Instant::now();
        while !condition() {
            assert!(self.0.try_wait().unwrap().is_none() && started.elapsed().as_secs() < 300);
            std::thread::sleep(Duration::from_millis(1));
        }
    }

    /// The first rows of the table, without their hours.
    fn rows(&mut self, count: usize) -> Vec<Vec<String>> {
        let lines = BufReader::new(self.0.stdout.take().unwrap()).lines().skip(1).take(count);
        let rows = lines.map(|line| line.unwrap().split_whitespace().map(str::to_owned).collect());
        let rows: Vec<_> = rows.map(|row: Vec<_>| [&row[..3], &row[4..]].concat()).collect();
        assert_eq!(rows.len(), count);
        rows
    }
}

impl Drop for Loop {
    fn drop(&mut self) {
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }
}

fn len(path: &Path) -> u64 {
    fs::metadata(path).map_or(0, |file| file.len())
}

#[test]
fn a_loop_that_is_killed_at_each_step_learns_what_an_undisturbed_one_does() {
    let [calm, killed] = [(); 2].map(|()| version_1::folder());
    let newer = killed.path().join(format!("newer{}", std::env::consts::EXE_SUFFIX));
    fs::copy(CHUHE, &newer).unwrap();
    fs::File::options().append(true).open(&newer).unwrap().write_all(b"newer").unwrap();
    let expected = Loop::start(CHUHE, &calm, "").rows(2);

    let run = killed.path().join("run");
    let games = || fs::read_dir(run.join("games")).into_iter().flatten().flatten();
    let has = |name: &str| run.join(name).exists();
    let lines =
        |name| fs::read(run.join(name)).unwrap_or_default().split(|&it| it == b'\n').count();
    let steps: [&dyn Fn() -> bool; 6] = [
        &|| has("best.net"),
        &|| games().any(|file| len(&file.path()) > 2000),
        &|| has("networks/0001.net.checkpoint") || has("networks/0001.net"),
        &|| has("networks/0001.net"),
        &|| lines("match/journal.txt") > 5,
        &|| games().count() > 1,
    ];
    for (step, program) in steps.into_iter().zip([Path::new(CHUHE), &newer].into_iter().cycle()) {
        Loop::start(program, &killed, "").wait_until(step);
        run_in(&killed, "selfplay --evalfile run/best.net --games 1 --nodes 1 --out a").success();
        fs::remove_file(killed.path().join("a")).unwrap();
    }
    assert_eq!(Loop::start(CHUHE, &killed, "").rows(2), expected);

    let read =
        |folder: &TempDir, name: &str| fs::read(folder.path().join("run").join(name)).unwrap();
    assert!(read(&calm, "networks/0002.net") == read(&killed, "networks/0002.net"));
    let champion = expected.iter().rposition(|row| row.last().unwrap() == "promoted");
    let champion = format!("networks/{:04}.net", champion.map_or(0, |index| index + 1));
    assert!(read(&killed, "best.net") == read(&killed, &champion));
}

#[test]
fn games_from_elsewhere_join_in_and_old_ones_go_past_the_budget() {
    let [alone, helped] = [(); 2].map(|()| version_1::folder());
    let (shard, run) = (helped.path().join("run/shard"), helped.path().join("run"));
    fs::create_dir(&run).unwrap();
    fs::write(run.join("notes.txt"), "mine").unwrap();
    run_in(&helped, "selfplay --bootstrap --games 40 --shard 2/2 --nodes 9 --out run/shard")
        .success();
    // Zeros make it too large for the budget, and no slower to learn from.
    fs::File::options().write(true).open(&shard).unwrap().set_len(1 << 20).unwrap();

    let trained_on = |run: &mut Loop| run.rows(1)[0][2].parse::<u64>().unwrap();
    let without = trained_on(&mut Loop::start(CHUHE, &alone, ""));
    let mut running = Loop::start(CHUHE, &helped, "--disk 1");
    assert!(trained_on(&mut running) > without + 100);
    run_in(&helped, "learn --out run").assert_refused("another run is using it");
    running.wait_until(|| !shard.exists());
    assert_eq!(len(&run.join("notes.txt")), 4);
}

#[test]
fn its_games_have_take_backs_unless_it_is_told_otherwise() {
    // In a file of games, this is the checksum of the network and of the way of playing.
    let way_of_play = |path: &Path| fs::read(path).unwrap()[24..28].to_vec();
    for (loop_flag, selfplay_flag) in [("", " --take-backs"), ("--no-take-backs", "")] {
        let folder = version_1::folder();
        Loop::start(CHUHE, &folder, loop_flag).rows(1);
        let by_hand = "selfplay --evalfile run/networks/0000.net --games 1 --nodes 2 --brief";
        run_in(&folder, &format!("{by_hand} --out by-hand{selfplay_flag}")).success();
        let mut files = fs::read_dir(folder.path().join("run/games")).unwrap().flatten();
        let first = files.find(|it| it.file_name().to_string_lossy().starts_with("0001"));
        assert_eq!(
            way_of_play(&first.unwrap().path()),
            way_of_play(&folder.path().join("by-hand"))
        );
    }
}

#[test]
fn its_hindsight_changes_what_is_learnt_from_the_same_games() {
    let [usual, named, longer] = ["", "--hindsight 0.8", "--hindsight 0.95"].map(|flag| {
        let folder = version_1::folder();
        let played = Loop::start(CHUHE, &folder, flag).rows(1)[0][1].clone();
        (played, fs::read(folder.path().join("run/networks/0001.net")).unwrap())
    });
    assert!(named == usual);
    assert!(longer.0 == usual.0 && longer.1 != usual.1);
}

#[test]
fn it_stops_after_its_hours_with_a_champion_and_replaces_no_stranger() {
    let folder = version_1::folder();
    let out = run_in(&folder, "learn --out run --hours 0.0001").success();
    assert!(out.ends_with("best.net is generation 0\n"), "{out}");
    let resumed = run_in(&folder, "learn --out run --hours 0.0001 --from 1.net");
    assert!(resumed.status == 0 && resumed.err.contains("began with another network"));
    assert_eq!(run_in(&folder, "learn --out run --width 32").status, 2);
    run_in(&folder, "learn --out run --hours nan").assert_refused("hours above 0");

    fs::copy(folder.path().join("1.net"), folder.path().join("best.net")).unwrap();
    run_in(&folder, "learn --out .").assert_refused("--force");
    assert_eq!(len(&folder.path().join("best.net")), len(&folder.path().join("1.net")));
}

#[test]
#[cfg(unix)]
fn a_file_that_cannot_grow_is_a_clear_error_and_costs_no_champion() {
    let folder = version_1::folder();
    let line = format!("trap '' XFSZ; ulimit -f 200; exec \"$0\" {LOOP}");
    let run = finish(Command::new("sh").current_dir(&folder).args(["-c", &line, CHUHE]));
    assert!(run.status == 1 && run.err.contains("error: cannot write run/"), "{}", run.err);
    Loop::start(CHUHE, &folder, "").rows(1);
}
