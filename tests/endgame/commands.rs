//! `chuhe endgame build`, `probe` and `check`.

use std::fs;

use tempfile::TempDir;

use crate::{Run, built, endgame, name};

const SOLDIER_MATES: &str = "3k5/9/4P4/9/9/9/9/9/9/4K4 w";

impl Run {
    #[track_caller]
    fn assert_failed(self, status: i32, cause: &str) {
        assert!(self.status == status && self.err.contains(cause), "{}: {}", self.status, self.err);
    }
}

#[test]
fn a_build_makes_the_smaller_tables_and_they_are_proved() {
    let run = endgame(&["check", name(&built(&["knvka"]))]);
    let verdicts: Vec<_> =
        run.out.lines().map(|line| line.split(' ').collect::<Vec<_>>()).collect();
    let verdicts: Vec<_> = verdicts.iter().map(|words| [words[0], words[3], words[6]]).collect();
    assert_eq!(verdicts, [["KNvK:", "proved,", "13"], ["KNvKA:", "proved,", "37"]]);
    assert_eq!(run.status, 0);
}

#[test]
fn a_build_resumes_and_mends_its_own_files_but_no_others() {
    let folder = built(&["KPvKAB"]);
    let build =
        |more: &[&str]| endgame(&[&["build", "KPvKAB", "--out", name(&folder)], more].concat());
    let [cut, gone] = ["KPvKAB.egt", "KPvKA.egt"].map(|file| folder.path().join(file));
    let whole = fs::read(&cut).unwrap();
    fs::write(&cut, &whole[..100]).unwrap();
    fs::remove_file(&gone).unwrap();
    endgame(&["check", name(&folder)]).assert_failed(1, "KPvKAB.egt: it is damaged");

    let run = build(&["--threads", "3"]);
    assert!(
        run.err.contains("2 built already, 2 to build") && run.err.contains("of memory"),
        "{}",
        run.err
    );
    assert_eq!(fs::read(&cut).unwrap(), whole);

    fs::write(&gone, "my notes").unwrap();
    build(&[]).assert_failed(2, "--force");
    assert_eq!(fs::read_to_string(&gone).unwrap(), "my notes");
    assert_eq!(build(&["--force"]).status, 0);
    assert_eq!(endgame(&["check", name(&folder)]).status, 0);
}

#[test]
fn what_cannot_be_built_is_refused_before_any_work() {
    let folder = TempDir::new().unwrap();
    for (material, cause) in [
        ("KRNCPAABBvKAABB", "will not fit"),
        ("KRvKN", "unarmed defender"),
        ("chariot", "such as KRvKAABB"),
    ] {
        endgame(&["build", material, "--out", name(&folder)]).assert_failed(2, cause);
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn a_probe_reads_version_1_and_prints_the_moves_in_any_notation() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("KPvK.egt"), include_bytes!("version-1.egt")).unwrap();
    let probe = |fen: &str, notation| {
        endgame(&["probe", "--tables", name(&folder), "--fen", fen, "--notation", notation])
    };
    let out = probe(SOLDIER_MATES, "iccs").out;
    assert!(out.starts_with("Red to move: win in 1 ply\n  e7d7  win in 1 ply\n"), "{out}");
    assert!(out.ends_with("\nBest line: e7d7\n") && out.lines().count() == 2 + 5, "{out}");
    let chinese =
        endgame(&["probe", "--tables", name(&folder), "--fen", SOLDIER_MATES, "--lang", "zh"]);
    assert!(chinese.out.starts_with("红方先走：1 步胜\n  兵五平六  1 步胜\n"), "{}", chinese.out);
    assert!(chinese.out.ends_with("最佳着法：兵五平六\n"), "{}", chinese.out);
    assert!(probe(SOLDIER_MATES, "chinese").out.ends_with("Best line: 兵五平六\n"));

    let late =
        |count| probe(&format!("{SOLDIER_MATES} - - {count} 70"), "wxf").out.contains("move limit");
    assert_eq!([119, 120].map(late), [false, true]);
    probe("3k5/9/4N4/9/9/9/9/9/9/4K4 b", "iccs").assert_failed(2, "endgame build KNvK --out");
    probe("3k5/9/4P4/p8/9/9/9/9/9/4K4 w", "iccs").assert_failed(2, "unarmed defender");
}

#[test]
fn a_check_fails_without_the_tables_that_it_needs() {
    let folder = built(&["KPvKA"]);
    endgame(&["check", name(&folder), "KRvK"]).assert_failed(2, "no table of KRvK");
    fs::remove_file(folder.path().join("KPvK.egt")).unwrap();
    endgame(&["check", name(&folder)]).assert_failed(1, "KPvK is missing");
    endgame(&["check", name(&TempDir::new().unwrap())]).assert_failed(1, "no endgame table");
    endgame(&["check", "no such folder"]).assert_failed(2, "no such folder");
}
