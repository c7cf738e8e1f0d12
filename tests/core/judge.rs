use crate::chuhe;

const CHASE: [&str; 5] = [
    "judge",
    "--fen",
    "3k5/9/1c7/9/9/9/9/9/9/R3K4 w",
    "--moves",
    "a0b0 b7a7 b0a0 a7b7 a0b0 b7a7 b0a0 a7b7",
];

#[test]
fn the_ruling_is_one_line_and_follows_the_settings() {
    let under = |options: &[&str]| chuhe(&[&CHASE[..], options].concat()).success();
    assert_eq!(under(&[]), "0-1 Red perpetually chases the cannon on b7 with the chariot\n");
    assert!(under(&["--repetition", "checkban"]).starts_with("1/2-1/2 The position repeats"));
    assert!(under(&["--occurrences", "4"]).starts_with("* "));
    assert!(
        under(&["--occurrences", "4", "--movelimit", "4"]).starts_with("1/2-1/2 The move limit")
    );
    assert_eq!(under(&["--explain"]).lines().nth(2), Some("2. Black b7a7: idle"));
}

#[test]
fn a_bad_move_is_named_with_its_number_and_cause() {
    chuhe(&["judge", "--moves", "h2e2", "b9d8"])
        .assert_refused("move 2 (b9d8) is illegal: the horse's leg is blocked on c9");
    chuhe(&["judge", "--moves", "h2e2", "z9"]).assert_refused("move 2 (z9)");
}

#[test]
fn solve_prints_the_whole_mate_or_says_there_is_none() {
    let out = chuhe(&["solve", "--fen", "4k4/8R/9/p8/9/9/9/9/9/1R1K5 w", "--time", "60"]).success();
    assert_eq!(out, "mate 1 b0b9\nproved to be the shortest\n");
    assert_eq!(chuhe(&["solve", "--time", "0.05"]).success(), "no mate found\n");
    chuhe(&["solve", "--time", "nan"]).assert_refused("seconds above 0");
}
