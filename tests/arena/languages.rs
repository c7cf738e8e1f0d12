//! Chinese output, and the commands of `chuhe play`.

use std::fs::File;

use crate::harness::{CHUHE, Ran, Scratch};

const MATE_IN_ONE: &str = "4k4/8R/9/9/9/9/9/9/9/R2K5 w - - 0 1";

/// On a system whose language is Chinese. Arguments are parted by `|`.
fn run(arguments: &str, typed: &str) -> Ran {
    let scratch = Scratch::new();
    scratch.write("typed", typed);
    let mut command = scratch.command(CHUHE);
    command.args(arguments.split('|')).stdin(File::open(scratch.path("typed")).unwrap());
    command.env_remove("LANGUAGE").env("LC_ALL", "zh_CN.UTF-8").output().unwrap().into()
}

#[track_caller]
fn assert_says(ran: &Ran, parts: &[&str]) {
    for part in parts {
        assert!(ran.out.contains(part), "{part} in {}{}", ran.out, ran.errors);
    }
}

#[test]
fn rulings_are_in_the_players_own_terms() {
    let judge = |fen: &str, cycle: &str| {
        run(&format!("judge|--lang|zh|--explain|--fen|{fen}|--moves|{cycle} {cycle}"), "").out
    };
    assert_eq!(judge("3k5/R8/9/9/9/9/9/9/9/4K4 b", ""), "1-0 黑方被困毙，无棋可走\n");
    let checks = judge("4k4/8R/9/9/9/9/9/9/9/rrBA1K3 w", "i8i9 e9e8 i9i8 e8e9");
    assert!(checks.starts_with("0-1 红方长将\n1. 红方 车一进一：将\n"), "{checks}");
    let chase = judge("4k4/9/9/1c7/9/9/9/R8/9/3K5 w", "a2b2 b6a6 b2a2 a6b6");
    assert!(
        chase.starts_with("0-1 红方用车长捉 b6 的炮\n1. 红方 车九平八：用 b2 的车捉 b6 的炮\n2. 黑方 炮２平１：闲\n"),
        "{chase}"
    );
}

#[test]
fn an_illegal_move_is_explained_whether_typed_or_recorded() {
    run("judge|--lang|zh|--moves|b0d1", "").assert(2, "第 1 步（b0d1）不合规则：蹩马腿（c0 有子）");
    run("judge|--lang|zh|-", "1. 炮二平四 炮8平6 2. 炮四退一 炮6退1 3. 相三进五 *")
        .assert(2, "第 1 局：红方第 3 回合（相三进五）不合规则：塞象眼（f1 有子）");
}

#[test]
fn output_for_scripts_is_chinese_only_when_asked() {
    let solve = |flags: &str| run(&format!("solve|--time|60|--fen|{MATE_IN_ONE}{flags}"), "").out;
    assert_eq!(solve(""), "mate 1 a0a9\nproved to be the shortest\n");
    assert_eq!(solve("|--lang|zh"), "1 步杀：车九进九\n已证明是最短的杀法\n");
    assert!(solve("|--lang|zh|--notation|iccs").starts_with("1 步杀：a0a9\n"));
    assert_eq!(run("judge", "").out, "* The game goes on, with Red to move\n");

    let analyze = format!("analyze|--out|r|--depth|2|--fen|{MATE_IN_ONE}|--moves|a0a9");
    assert_says(&run(&analyze, ""), &["Game 1: Red - Black *\n  Red: average loss 0.0%, 0 inacc"]);
    let chinese = run(&format!("{analyze}|--lang|zh"), "");
    assert_says(
        &chinese,
        &["第 1 局：红方 - 黑方 *\n  红方：平均胜率损失 0.0%", "准确率：红方 100%\n"],
    );
    assert!(!chinese.out.replace("r/games.pgn", "").contains("ame"), "{}", chinese.out);
}

#[test]
#[cfg(target_os = "linux")]
fn play_follows_the_systems_language() {
    let ran = run("play|--depth|1", "h0f1\n悔棋\n炮二平五\n认输\n");
    assert_says(
        &ran,
        &[
            "你是红方",
            "开局：",
            "这步棋不合规则：蹩马腿",
            "没有可悔的棋",
            "楚河走",
            "楚河获胜，0-1。红方认输。",
        ],
    );
    assert_says(&run("play|--lang|en", ""), &["You play Red"]);
    assert_says(&run("play|--moves|h2e2 h7e7", ""), &["开局：顺炮"]);
}

#[test]
fn play_gives_the_score_and_the_fen_and_takes_a_draw_only_when_it_is_not_ahead() {
    let play = |fen: &str, typed| run(&format!("play|--lang|en|--depth|3|--fen|{fen}"), typed);
    assert_says(
        &play(MATE_IN_ONE, "score\nfen\ndraw\nmoves\nundo\na0a9\n"),
        &[
            "> Score +M1 for Red. Your winning chances: 100%.\n",
            &format!("> {MATE_IN_ONE}\n"),
            "> A draw, 1/2-1/2. Drawn by agreement.",
            "{Drawn by agreement} 1/2-1/2",
            "You win, 1-0.",
        ],
    );
    let lost = play("4k4/9/9/9/9/9/9/RR7/9/3K5 b", "draw\nscore\n");
    assert_says(&lost, &["> Chuhe declines the draw.\n> Score +", "chances: 0%"]);
}
