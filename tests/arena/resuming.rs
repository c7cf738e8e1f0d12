//! Folders: resuming, refusing, sharding and merging.

use std::fs;

use crate::harness::{CHUHE, Ran, Scratch};
use crate::mock::mock;

const FLAGS: &str = "--games 6 --depth 1 --maxmoves 40 --resign 50";

fn engines() -> [String; 3] {
    [mock("a", "score=60"), mock("b", "score=-60"), mock("c", "greedy")]
}

/// A scratch folder with a finished tournament in `whole`.
fn finished() -> Scratch {
    let scratch = Scratch::new();
    scratch.play(&engines(), &format!("{FLAGS} --out whole"));
    scratch
}

#[track_caller]
fn assert_same_as_whole(scratch: &Scratch) {
    assert_eq!(scratch.essence("out").len(), 18);
    assert_eq!(scratch.essence("out"), scratch.essence("whole"));
    assert_eq!(scratch.results("out"), scratch.results("whole"));
}

#[test]
fn a_run_cut_off_at_any_byte_resumes_to_the_same_end() {
    let scratch = finished();
    let (journal, pgn) = (scratch.read("whole/journal.txt"), scratch.read("whole/games.pgn"));
    let ends: Vec<_> = journal.match_indices('\n').map(|(at, _)| at + 1).collect();
    fs::create_dir(scratch.path("out")).unwrap();
    for (cut, games) in [(ends[2] + 9, 1), (ends[7], 6), (ends[7] - 1, 5), (ends[19] - 40, 17)] {
        scratch.write("out/journal.txt", &journal[..cut]);
        scratch.write("out/games.pgn", &pgn[..cut / 3]);
        scratch.write("out/report.html.123.tmp", "<!DOC");
        scratch.attempt(&engines(), FLAGS).assert(0, &format!("after {games} of 18 games"));
        assert!(!scratch.path("out/report.html.123.tmp").exists());
        assert!(scratch.read("out/journal.txt").starts_with(&journal[..ends[games + 1]]));
        assert_same_as_whole(&scratch);
    }
}

#[test]
fn different_settings_are_refused_and_nothing_is_touched() {
    let scratch = finished();
    let files = || ["journal.txt", "games.pgn"].map(|name| scratch.read(&format!("whole/{name}")));
    let before = files();
    for (more, message) in [
        ("--nodes 5", "engines.1.limits.nodes is null, not 5"),
        ("--seed 2", "seed is 1, not 2"),
        ("--movelimit 9", "rules.movelimit is 60, not 9"),
        ("--each option.Hash=2", "engines.1.options has 0 items, not 1"),
        ("--shard 1/2", "the shard is 1/1, not 1/2"),
    ] {
        scratch.attempt(&engines(), &format!("{FLAGS} --out whole {more}")).assert(2, message);
    }
    scratch.play(&engines(), &format!("{FLAGS} --out whole --concurrency 2 --log log"));
    assert_eq!(files(), before);
}

#[test]
fn a_rebuilt_engine_is_refused() {
    let scratch = Scratch::new();
    let program = format!("engine{}", std::env::consts::EXE_SUFFIX);
    // Another process does the writing: a file open for writing here could not be run.
    let install = |tail: &str| {
        let built = [fs::read(CHUHE).unwrap(), tail.into()].concat();
        fs::write(scratch.path("built"), built).unwrap();
        let (copier, flags) = if cfg!(windows) { ("cmd", "/c copy /y") } else { ("install", "") };
        let copy = scratch
            .command(copier)
            .args(flags.split_whitespace())
            .args(["built", &program])
            .output();
        assert!(copy.unwrap().status.success());
    };
    let engines = [format!("cmd={program},name=new"), "self".to_owned()];
    install("");
    scratch.play(&engines, "--games 1 --depth 1 --maxmoves 5");
    install("changed");
    scratch
        .attempt(&engines, "--games 1 --depth 1 --maxmoves 5")
        .assert(2, "new is a different build");
}

#[test]
fn damaged_and_foreign_files_are_left_alone() {
    let scratch = finished();
    let journal = scratch.read("whole/journal.txt");
    for (text, message) in [
        (journal.replacen("\"1-0\"", "\"0-1\"", 1), "it is damaged"),
        (journal.replacen("version 1", "version 2", 1), "its format is version 2"),
        ("Dear diary\n".to_owned(), "it is not a Chuhe tournament file"),
    ] {
        scratch.write("whole/journal.txt", &text);
        scratch.attempt(&engines(), &format!("{FLAGS} --out whole")).assert(2, message);
        assert_eq!((scratch.read("whole/journal.txt"), scratch.games("whole").len()), (text, 18));
    }
    scratch.write("games.pgn", "mine");
    scratch.attempt(&engines(), "--out .").assert(2, "its games.pgn is not a tournament's");
    assert_eq!(scratch.read("games.pgn"), "mine");
}

#[test]
fn shards_merge_into_the_whole() {
    let scratch = finished();
    for shard in 1..=4 {
        scratch.play(&engines(), &format!("{FLAGS} --shard {shard}/4 --out s{shard}"));
    }
    scratch.chuhe("merge s3 s1 s1 --out out").assert(0, "8 of the 18 games are in none");
    scratch.chuhe("merge s4 s2 --out out").assert(0, "");
    assert_same_as_whole(&scratch);
    scratch.attempt(&engines(), FLAGS).assert(0, "already complete");

    scratch.play(&engines(), &format!("{FLAGS} --shard 2/4 --seed 2 --out other"));
    scratch.chuhe("merge s1 other --out mixed").assert(2, "seed is 2, not 1");
    scratch.chuhe("merge s1 nowhere --out mixed").assert(2, "nowhere");
    scratch.chuhe("merge s1 s2 --out s1").assert(2, "it is shard 1/4");
    assert!(!scratch.path("mixed").exists());
}

#[test]
fn an_sprt_in_shards_is_decided_by_the_merge() {
    let scratch = Scratch::new();
    for shard in 1..=2 {
        let flags = format!("--depth 1 --games 60 --sprt -50,50 --shard {shard}/2 --out s{shard}");
        let ran = scratch.play(&[mock("a", ""), mock("b", "say=resign")], &flags);
        assert!(ran.out.contains("in 30 games") && ran.out.contains("undecided"), "{}", ran.out);
    }
    assert!(scratch.chuhe("merge s1 s2 --out out").out.contains("H1 accepted after 22 games"));
}

#[test]
#[ignore = "needs GNU parallel"]
fn gnu_parallel_runs_the_shards() {
    let scratch = finished();
    let mut parallel = scratch.command("parallel");
    parallel.args(["--quote", CHUHE, "match"]).args(engines()).args(FLAGS.split(' '));
    parallel.args("--shard {}/3 --out s{} ::: 1 2 3".split(' '));
    Ran::from(parallel.output().unwrap()).assert(0, "");
    scratch.chuhe("merge s1 s2 s3 --out out").assert(0, "");
    assert_same_as_whole(&scratch);
}
