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
        scratch.write("out/.report.html.a1B2c3.chuhe-tmp", "<!DOC");
        scratch.attempt(&engines(), FLAGS).assert(0, &format!("after {games} of 18 games"));
        assert!(!scratch.path("out/.report.html.a1B2c3.chuhe-tmp").exists());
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
    scratch
        .attempt(&engines, "--games 1 --depth 1 --maxmoves 5 --ignore-changes")
        .assert(0, "already");
}

#[test]
fn foreign_files_are_left_alone_unless_forced() {
    let scratch = finished();
    let journal = scratch.read("whole/journal.txt");
    for (text, message) in [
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
    scratch.play(&engines(), "--games 1 --depth 1 --out whole --force");
    scratch.chuhe("merge whole --out .").assert(2, "its games.pgn is not a tournament's");
    scratch.chuhe("merge whole --out . --force").assert(0, "");
    assert_eq!(scratch.games(".").len(), 3);
}

#[test]
fn a_damaged_journal_gives_up_its_sound_games_and_is_kept() {
    let scratch = finished();
    let journal = scratch.read("whole/journal.txt");
    let starts: Vec<_> = journal.match_indices('\n').map(|(at, _)| at + 1).collect();
    let overwritten = |range: std::ops::Range<usize>, byte: &str| {
        let mut text = journal.clone();
        text.replace_range(range.clone(), &byte.repeat(range.len()));
        text
    };
    for (damaged, sound, words) in [
        (overwritten(starts[3] + 50..starts[3] + 51, "~"), 17, "line 5 is damaged"),
        (overwritten(starts[3]..starts[4], "\0"), 17, "line 5 is damaged"),
        (overwritten(0..starts[1] + 20, "\0"), 17, "line 1 is damaged"),
        (overwritten(starts[0] + 50..starts[0] + 51, "~"), 18, "line 2 is damaged"),
        (journal.clone() + &"\0".repeat(4096), 18, "line 21 is damaged"),
    ] {
        scratch.chuhe("merge whole --out out").assert(0, "");
        scratch.write("out/journal.txt", &damaged);
        scratch.chuhe("merge out --out merged").assert(0, words);
        assert_eq!(
            (scratch.games("merged").len(), &scratch.read("out/journal.txt")),
            (sound, &damaged)
        );

        let ran = scratch.attempt(&engines(), FLAGS);
        ran.assert(0, words);
        ran.assert(0, &format!("{sound} games are sound"));
        assert_eq!(scratch.read("out/journal.txt.damaged"), damaged);
        assert_same_as_whole(&scratch);
        assert!(!scratch.play(&engines(), FLAGS).errors.contains("damaged"));
        ["out", "merged"].iter().for_each(|name| fs::remove_dir_all(scratch.path(name)).unwrap());
    }
}

#[test]
fn a_changed_file_in_an_engines_options_is_refused_until_it_is_back() {
    let scratch = Scratch::new();
    fs::create_dir_all(scratch.path("home/tables")).unwrap();
    let options = ",dir=home,option.EvalFile=a.net,option.Paths=x;tables,option.LogFile=a.log";
    let engines = [mock("a", "") + options, mock("b", "")];
    let attempt = |more: &str| scratch.attempt(&engines, &format!("--games 4 --depth 1 {more}"));
    ["home/a.net", "home/a.log", "home/tables/1"]
        .iter()
        .for_each(|name| scratch.write(name, "first"));
    attempt("").assert(0, "");
    scratch.write("home/a.log", "first, and more");
    for (file, named) in [("home/a.net", "a.net"), ("home/tables/1", "tables")] {
        let message = format!("{named}, in the options of a, is a different file");
        scratch.write(file, "second");
        attempt("").assert(2, &message);
        attempt("--shard 1/2 --out other --force").assert(0, "");
        scratch.chuhe("merge out other --out mixed").assert(2, &message);
        scratch.write(file, "first");
        attempt("").assert(0, "already complete");
    }
    scratch.write("home/a.net", "second");
    attempt("--ignore-changes").assert(0, "already complete");
}

#[test]
fn more_games_are_added_to_a_finished_run() {
    let scratch = finished();
    scratch.play(&engines(), &FLAGS.replace("--games 6", "--games 3"));
    let more = scratch.attempt(&engines(), &FLAGS.replace("--games 6", "--rounds 3"));
    more.assert(0, "Resuming out after 9 of 18 games");
    assert_same_as_whole(&scratch);
    scratch.attempt(&engines(), &FLAGS.replace("--games 6", "--games 4")).assert(2, "games is 6");
}

#[test]
fn the_first_releases_folders_merge_and_resume() {
    let scratch = Scratch::new();
    let shards = [include_str!("version-1/shard-1.txt"), include_str!("version-1/shard-2.txt")];
    for (folder, journal) in ["s1", "s2"].into_iter().zip(shards) {
        fs::create_dir(scratch.path(folder)).unwrap();
        scratch.write(&format!("{folder}/journal.txt"), journal);
    }
    scratch.chuhe("merge s1 s2 --out out").assert(0, "1 of the 4 games are in none");
    let command = "match self self --games 4 --depth 1 --maxmoves 6 --ignore-changes";
    scratch.chuhe(&format!("{command} --out out")).assert(0, "Resuming out after 3 of 4");
    scratch.chuhe(&format!("{command} --out s2 --shard 2/2")).assert(0, "Resuming s2 after 1 of 2");
    for (folder, journal) in ["out", "s2"].into_iter().zip(shards) {
        let now = scratch.read(&format!("{folder}/journal.txt"));
        assert!(journal.lines().skip(2).all(|game| now.contains(game)));
    }
    // The return game has the opening that the first release gave its partner.
    let openings: Vec<Vec<_>> =
        scratch.games("s2").iter().map(|game| game.moves().take(8).collect()).collect();
    assert_eq!(openings[0], openings[1]);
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
