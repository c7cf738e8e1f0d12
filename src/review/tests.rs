use super::*;
use crate::engine::Score;
use crate::language::Language;
use crate::record::{Notation, Reader};

fn read(text: &str) -> Record {
    Reader::new(text.as_bytes()).next().unwrap().unwrap()
}

fn review(text: &str) -> Review {
    Review::new(read(text), &mut Engine::new(), &Task::to_depth(6)).unwrap()
}

/// A review of aimless chariot moves, in which Red's score runs through `scores`.
fn scripted(result: &str, scores: &[i32]) -> Review {
    let moves = "a0a1 a9a8 a1b1 a8b8 b1c1 b8c8 c1d1 c8d8 d1d2 d8d7 d2e2 d7e7".split(' ');
    let record =
        read(&format!("{} {result}", Vec::from_iter(moves.take(scores.len() - 1)).join(" ")));
    let mut position = record.start().clone();
    let moves = record.moves().zip(scores.windows(2)).map(|(mv, scores)| {
        let [best, played] =
            [0, 1].map(|at| Score::Centipawns(scores[at]).for_red(position.side_to_move()));
        let other = *position.legal_moves().iter().find(|&&other| other != mv).unwrap();
        let reviewed = ReviewedMove::new(&position, (mv, played), (vec![other], best));
        position.make(mv);
        reviewed
    });
    Review::of(record.clone(), moves.collect())
}

fn turning_points(review: &Review) -> Vec<usize> {
    (0..review.moves.len()).filter(|&index| review.moves[index].is_turning_point).collect()
}

/// Red could take a chariot, and loses its own instead.
const HANGING: &str = "[Red \"Ann\"] [FEN \"3aka3/9/4b4/r8/9/9/9/R3B4/4A4/3AK4 w\"]
                       {my notes} 1. a2a5 {mine} (1. a2b2) a6a5!";

#[test]
fn a_chariot_given_away_is_a_blunder_and_taking_it_is_not() {
    let review = review(HANGING);
    let severities: Vec<_> = review.moves.iter().map(ReviewedMove::severity).collect();
    assert_eq!(severities, [Some(Severity::Blunder), None]);
    assert_eq!(review.moves[0].better_line()[0].to_string(), "a2a6");
    let [red, black] = Side::BOTH.map(|side| review.side_summary(side));
    assert_eq!([red.counts, black.counts], [[0, 0, 1], [0; 3]]);
    assert!(red.accuracy < Some(0.125) && black.accuracy == Some(1.0));
    let summary = review.summary_text(Notation::Wxf);
    assert!(summary.english.contains("1 blunder\n    worst: 1. R9+3?? (better: R9+4)\n  Black"));
    assert!(summary.chinese.ends_with("胜负关键：1. R9+3??（应走R9+4）"), "{}", summary.chinese);
}

#[test]
fn the_score_changes_only_by_a_loss() {
    let review = review("a0a1 h9g7 a1a2 i9i7 e3e4 b7b0 h2h6 b0d0 e0d0 a9a8");
    for pair in review.moves.windows(2) {
        assert_eq!(pair[1].best_score, -pair[0].score);
    }
    for reviewed in &review.moves {
        assert!(reviewed.best_score >= reviewed.score);
        assert_eq!(reviewed.best_line[0] == reviewed.mv, reviewed.best_score == reviewed.score);
    }
}

#[test]
fn the_end_of_a_game_informs_the_moves_before_it() {
    // One ply cannot see a mate in two, but the game shows it, and Black has no other move.
    let record = read("4k4/9/9/9/9/9/9/9/9/RR1K5 w moves a0a8 e9f9 b0b9");
    let review = Review::new(record, &mut Engine::new(), &Task::to_depth(1)).unwrap();
    assert_eq!(review.moves[0].score, Score::WinIn(3));
}

#[test]
fn chances_are_the_engines_own_odds() {
    let game = read("rnbakabnr/9/1c5c1/p1p1p1p2/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w").game();
    let mut engine = Engine::new();
    engine.set_game(game.clone());
    let line = engine.search(Task::to_depth(3)).unwrap().progress.lines.remove(0);
    let chances = winning_chances(game.position(), line.score);
    assert_eq!(chances, line.odds.win + line.odds.draw / 2);
}

#[test]
fn a_game_lost_slowly_has_turning_points_though_no_marks() {
    let slide = [0, -5, -5, -19, -19, -24, -24, -38, -38, -52, -52];
    let review = scripted("0-1", &slide);
    assert!(review.moves.iter().all(|mv| mv.severity().is_none()));
    assert_eq!(turning_points(&review), [2, 6, 8]);
    assert!(review.annotated("").to_pgn(Notation::Iccs).contains("Turning point: loss"));
    assert_eq!(turning_points(&scripted("1/2-1/2", &slide)), [0; 0]);
}

#[test]
fn a_main_line_of_the_book_is_never_an_error_whatever_the_search_says() {
    let record = read("h2e2 0-1");
    let (cannon, other) = ("h2e2".parse().unwrap(), "a0a1".parse().unwrap());
    let blamed = |mv, best| {
        let [score, best_score] = [-300, 0].map(Score::Centipawns);
        ReviewedMove::new(record.start(), (mv, score), (vec![best], best_score))
    };
    assert_eq!(blamed(other, cannon).severity(), Some(Severity::Blunder));
    let review = Review::of(record.clone(), vec![blamed(cannon, other)]);
    assert_eq!((review.moves[0].severity(), review.moves[0].better_line()), (None, &[][..]));
    assert!(
        review.annotated("").to_pgn(Notation::Iccs).contains("H2-E2 {-3.00 Book move: loss 0%.}")
    );
    assert!(review.summary_text(Notation::Iccs).chinese.ends_with("红方 100%\n  开局：中炮局"));
}

#[test]
fn an_error_that_was_given_back_decided_nothing() {
    let scores = [0, -400, 50, -900, -900];
    assert_eq!(turning_points(&scripted("0-1", &scores)), [2]);
    assert_eq!(turning_points(&scripted("*", &scores)), [2]);
    assert_eq!(turning_points(&scripted("1/2-1/2", &scores)), [0, 1, 2]);
}

#[test]
fn the_annotated_record_keeps_what_it_had_and_reads_back() {
    let pgn = review(HANGING).annotated("by test").to_pgn(Notation::Iccs);
    for part in [
        "[Review \"by test\"]",
        "1. A2-A5??",
        "{mine\n-",
        "(1. A2-B2)",
        "1. A2-A6",
        "Blunder",
        "A6-A5!",
    ] {
        assert!(pgn.contains(part), "{part} in {pgn}");
    }
    assert_eq!(read(&pgn).to_pgn(Notation::Iccs), pgn);
}

#[test]
fn a_review_of_a_review_has_only_the_new_verdicts() {
    let kinds = [
        scripted("0-1", &[0, -20, -20, -80, -80, -190, -190, -2000, -2000, -2500]),
        review(HANGING),
    ];
    for (first, language) in
        kinds.iter().flat_map(|it| Language::ALL.map(|language| (it, language)))
    {
        let pgn = first.annotated_in(language, "first").to_pgn(Notation::Chinese);
        assert_eq!(Review::of(read(&pgn), first.moves.clone()).record, first.record, "{pgn}");
    }
}

#[test]
fn a_review_by_the_first_release_is_taken_out_and_a_players_own_words_are_not() {
    let moves = "{Red: average loss 93.8%, 0 inaccuracies, 0 mistakes, 1 blunder.} \
        1. h2h9?? {-4.10 Blunder: loss 35%, best +0.30.\n+1 for courage} (1. b0c2) (1. h2e2 h9g7) \
        i9h9? {-M3 Loss 0%.}";
    let cleaned = Review::of(read(&format!("[Review \"old\"]\n{moves}")), Vec::new()).record;
    assert_eq!(cleaned, read("1. h2h9 {+1 for courage} (1. b0c2) i9h9?"));
    assert_eq!(Review::of(read(moves), Vec::new()).record, read(moves));
}

#[test]
fn the_end_of_a_game_is_scored_by_the_rules() {
    let mate = review("4k4/8R/9/9/9/9/9/9/9/R2K5 w moves a0a9");
    assert_eq!((mate.moves[0].score, mate.moves[0].loss()), (Score::WinIn(1), 0.0));
    let checks =
        review(&format!("4k4/8R/9/9/9/9/9/9/9/rrBA1K3 w {}", "i8i9 e9e8 i9i8 e8e9 ".repeat(2)));
    assert_eq!(checks.moves[7].score, Score::WinIn(1));
    assert!(review("[Event \"no moves\"]").summary(Notation::Wxf).contains("average loss 0.0%"));
}
