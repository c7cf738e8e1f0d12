use std::num::NonZeroU16;

use super::*;
use crate::board::testing::{mv, position};
use crate::board::{Move, Position, Side};

/// A game from a FEN and moves.
pub fn game(fen: &str, moves: &str) -> Game {
    let mut game: Game = fen.parse().unwrap();
    moves.split_whitespace().for_each(|text| game.play(mv(text)).unwrap());
    game
}

fn ruling(game: &Game) -> String {
    game.outcome().map_or("*".to_owned(), |outcome| outcome.to_string())
}

/// A row of the shared repetition cases, perhaps mirrored or with the colours swapped.
pub struct Case {
    pub id: String,
    pub start: Position,
    pub moves: Vec<Move>,
    pub result: Option<GameResult>,
}

impl Case {
    pub fn game_after(&self, plies: usize) -> Game {
        let mut game = Game::new(self.start.clone());
        self.moves[..plies].iter().for_each(|&mv| game.play(mv).unwrap());
        game
    }

    fn four_forms(self) -> [Self; 4] {
        [self.mirrored(), self.swapped(), self.swapped().mirrored(), self]
    }

    fn mirrored(&self) -> Self {
        let moves = self.moves.iter().map(|mv| mv.mirrored()).collect();
        Self { id: format!("{} mirrored", self.id), start: self.start.mirrored(), moves, ..*self }
    }

    fn swapped(&self) -> Self {
        Self {
            id: format!("{} swapped", self.id),
            start: self.start.flipped(),
            moves: self
                .moves
                .iter()
                .map(|mv| Move::new(Move::from(*mv).flipped(), mv.to().flipped()))
                .collect(),
            result: self.result.map(|result| result.winner().map_or(result, GameResult::loss_for)),
        }
    }
}

pub fn shared_cases() -> Vec<Case> {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/cases/repetition.tsv");
    let case = |row: &str| {
        let fields: Vec<_> = row.split('\t').collect();
        let result = match fields[3] {
            "red-loses" => Some(GameResult::BlackWins),
            "black-loses" => Some(GameResult::RedWins),
            "draw" => Some(GameResult::Draw),
            "ongoing" => None,
            other => panic!("unknown verdict {other}"),
        };
        let moves = fields[2].split_whitespace().map(mv).collect();
        Case { id: fields[0].to_owned(), start: position(fields[1]), moves, result }
    };
    std::fs::read_to_string(path).unwrap().lines().skip(1).map(case).collect()
}

#[test]
#[ignore = "needs ../shared/cases/repetition.tsv"]
fn every_shared_case_gets_its_verdict_in_all_four_forms() {
    let cases = shared_cases();
    assert!(cases.len() >= 195);
    let forms = cases.into_iter().flat_map(Case::four_forms);
    let wrong = forms.filter(|case| {
        case.game_after(case.moves.len()).outcome().map(|it| it.result) != case.result
    });
    assert_eq!(wrong.map(|case| case.id).collect::<Vec<_>>(), [""; 0]);
}

const CHECKING: (&str, &str) = ("3k5/R8/9/9/9/9/9/9/9/4K4 w", "a8a9 d9d8 a9a8 d8d9 ");
const CHASING: (&str, &str) = ("3k5/9/1c7/9/9/9/9/9/9/R3K4 w", "a0b0 b7a7 b0a0 a7b7 ");
const NO_FAULT: &str = "1/2-1/2 The position repeats, and neither side is at fault";

#[test]
fn cycles_are_ruled_on_at_the_third_occurrence_with_a_reason() {
    for ((fen, cycle), expected) in [
        (CHECKING, "0-1 Red perpetually checks"),
        (CHASING, "0-1 Red perpetually chases the cannon on b7 with the chariot"),
        // The cannon is protected on both points.
        (("3k5/9/1c6r/9/9/9/9/9/9/R3K4 w", CHASING.1), NO_FAULT),
        // Protection does not help a chariot against a cannon.
        (
            ("3k5/9/1r6r/9/9/9/9/NN7/9/C3K4 w", CHASING.1),
            "0-1 Red perpetually chases the chariot on b7 with the cannon",
        ),
        // A chariot that faces a chariot offers an exchange.
        (("3k5/9/1r7/9/9/9/9/9/9/R3K4 w", CHASING.1), NO_FAULT),
        // A soldier may chase.
        (("3k5/9/1c7/P8/9/9/9/9/9/4K4 w", "a6b6 b7a7 b6a6 a7b7 "), NO_FAULT),
        // A check and an idle move in turn.
        (("3k5/9/R8/9/9/9/9/9/9/4K4 w", "a7a9 d9d8 a9a7 d8d9 "), NO_FAULT),
    ] {
        let mut game = game(fen, &cycle.repeat(2));
        assert_eq!(ruling(&game), expected, "{fen}");
        game.undo();
        assert_eq!(ruling(&game), "*", "{fen}");
    }
}

#[test]
fn each_rule_of_repetition_holds_on_both_flanks_and_for_both_sides() {
    let (red_loses, draw) = (GameResult::BlackWins, GameResult::Draw);
    #[rustfmt::skip]
    let cases = [
        (draw, "both check", "9/4k4/9/3r5/4c4/9/9/4R1C2/9/3KC4 w", "e2d2 e5d5 d2e2 d5e5"),
        (red_loses, "check against chase", "6C2/5R3/4k1r2/9/9/9/9/9/5K3/9 w", "f8f7 e7e8 f7f8 e8e7"),
        (draw, "both chase", "3r5/5k3/3r5/3C5/9/9/9/9/9/3CK4 w", "d6a6 d7a7 a6d6 a7d7"),
        (red_loses, "chase against undermining", "9/3Nk4/9/9/3r1N3/9/2c6/5K3/3C5/9 w", "f5d4 c3d3 d4f5 d3c3"),
        (red_loses, "undermining alone", "2R2C3/9/2n1k1c2/9/9/3C5/9/9/3K5/9 w", "d4d7 e7e8 d7d4 e8e7"),
        (red_loses, "a screen chases, and only some replies do", "9/4C4/3k5/9/9/3N5/4r4/9/9/5K3 w", "d4e6 d7e7 e6d4 e7d7"),
        (red_loses, "the general screens two cannons in turn", "9/4n4/5k3/9/9/9/9/9/3K5/3CC4 w", "d1e1 e8d6 e1d1 d6e8"),
        (red_loses, "a soldier over the river is chased", "3k5/9/9/9/9/9/1p7/9/9/R3K4 w", "a0b0 b3a3 b0a0 a3b3"),
        (draw, "two pieces are chased in turn", "3k5/9/c7r/1c7/9/9/9/9/9/R3K4 w", "a0b0 i7i6 b0a0 i6i7"),
        (draw, "the victim is protected on one turn", "r2k5/9/1c7/9/9/9/9/9/9/R3K4 w", CHASING.1),
        (draw, "the threat is left standing", "3k5/9/c8/9/9/9/9/9/9/R3K4 w", "a0a1 d9d8 a1a0 d8d9"),
        (draw, "every move threatens mate", "4k4/8R/9/9/9/9/9/7p1/9/R2K5 w", "a0b0 h2g2 b0a0 g2h2"),
    ];
    let cycles =
        cases.map(|(result, what, fen, cycle)| (result, what, fen, format!("{cycle} {cycle}")));
    let alternating = "g1g0 e0e1 g0g1 e1e0 g1c1 c2g2 c1g1 g2c2".to_owned();
    let mixed = (draw, "checks, then a chase", "3aka3/4n4/9/9/9/9/9/2C6/6r2/3AK4 b", alternating);
    for (result, what, fen, moves) in cycles.into_iter().chain([mixed]) {
        let moves = moves.split_whitespace().map(mv).collect();
        let case = Case { id: what.into(), start: position(fen), moves, result: Some(result) };
        for case in case.four_forms() {
            let result = |plies| case.game_after(plies).outcome().map(|it| it.result);
            assert_eq!([result(7), result(8)], [None, case.result], "{}", case.id);
        }
    }
}

#[test]
fn the_settings_change_the_ruling() {
    let under = |rules: Rules, (fen, cycle): (&str, &str), rounds| {
        let mut game = game(fen, &cycle.repeat(rounds));
        game.set_rules(rules);
        game.outcome().map(|outcome| outcome.reason)
    };
    let rule = |name: &str| Rules { repetition: name.parse().unwrap(), ..Rules::default() };
    assert_eq!(under(rule("checkban"), CHECKING, 2), Some(Reason::PerpetualCheck));
    assert_eq!(under(rule("checkban"), CHASING, 2), Some(Reason::Repetition));
    assert_eq!(under(rule("AllowAll"), CHECKING, 2), Some(Reason::Repetition));
    assert_eq!(rule("alwaysdraw"), rule("allowall"));
    let club = Rules { ruling_at: RulingAt::Fourth, ..Rules::default() };
    assert_eq!(under(club, CHECKING, 2), None);
    assert_eq!(under(club, CHECKING, 3), Some(Reason::PerpetualCheck));
}

#[test]
fn only_the_span_of_the_last_three_occurrences_counts() {
    let (fen, checks) = CHECKING;
    let idle = "a8a7 d9d8 a7a6 d8d9 a6a5 d9d8 a5a7 d8d9 e0e1 d9d8 e1e0 d8d9 a7a6 d9d8 a6a8 d8d9 ";
    assert_eq!(ruling(&game(fen, &[idle, checks].concat())), NO_FAULT);
    assert_eq!(ruling(&game(fen, &[idle, checks, checks].concat())), "0-1 Red perpetually checks");
}

#[test]
fn each_move_of_a_cycle_is_classed() {
    let game = game(CHASING.0, &CHASING.1.repeat(2));
    let lines = game.final_cycle().unwrap().explain(|_, mv| mv.to_string());
    let lines: Vec<_> = lines.into_iter().map(|line| line.english).collect();
    assert_eq!(lines.len(), 8);
    assert_eq!(lines[0], "1. Red a0b0: chase of the cannon on b7 with the chariot on b0");
    assert_eq!(lines[7], "8. Black a7b7: idle");
}

#[test]
fn no_move_loses_and_dead_material_draws() {
    assert_eq!(
        ruling(&game("3k5/9/9/9/9/9/9/9/9/R3K4 w - - 119 1", "a0d0")),
        "1-0 Black is checkmated"
    );
    assert_eq!(
        ruling(&game("3k5/9/9/9/9/9/9/9/9/R3K4 w", "a0a8")),
        "1-0 Black is stalemated: no legal move"
    );
    assert_eq!(
        game("3k5/9/9/9/9/9/9/9/4p4/4K4 w", "e0e1").outcome().unwrap().reason,
        Reason::DeadMaterial
    );
}

#[test]
fn only_a_capture_resets_the_move_limit() {
    let fen = "3k5/9/9/9/p8/P7P/9/9/9/4K4 w - - 119 1";
    assert_eq!(game(fen, "i4i5").outcome().unwrap().reason, Reason::MoveLimit);
    assert_eq!(game(fen, "a4a5").move_clock(), 0);
    let mut game = game(fen, "i4i5");
    game.set_rules(Rules { move_limit: NonZeroU16::new(61), ..Rules::default() });
    assert_eq!((game.outcome(), game.plies_to_limit()), (None, Some(2)));
}

#[test]
fn checks_after_the_tenth_and_their_replies_do_not_count() {
    let clock = |rounds| game(CHECKING.0, &CHECKING.1.repeat(rounds)).move_clock();
    assert_eq!([clock(4), clock(5), clock(6), clock(50)], [16, 20, 20, 20]);
}

#[test]
fn the_longest_game_is_judged_and_then_refuses_more() {
    let mut game = game(CHASING.0, &CHASING.1.repeat(MAX_PLIES / 4));
    assert_eq!(game.outcome().unwrap().result.winner(), Some(Side::Black));
    assert_eq!(game.play(mv("a0b0")), Err(PlayError::TooLong));
}

#[test]
fn an_illegal_move_is_named_with_its_number() {
    let error = game(CHASING.0, "a0b0").play(mv("d9e9")).unwrap_err();
    assert_eq!(error.to_string(), "move 2 (d9e9) is illegal: the generals would face each other");
}
