//! `report.html` in a real browser.

mod chromium;

use chuhe::record::Notation;
use chuhe::{Game, Position, Side};
use serde_json::{Value, json};

use crate::harness::Scratch;
use crate::mock::mock;
use chromium::Chromium;

const HOSTILE: [&str; 2] =
    ["</script><img src=x onerror=alert(1)>", "<!--<script>\"'&amp; \\ {{x}} 楚河</title>"];

/// Checks the side and the place of every piece that is drawn.
#[track_caller]
fn assert_shows(page: &mut Chromium, position: &Position) {
    let drawn = page.eval(
        "[...document.querySelectorAll('#board .piece')]
            .map((piece) => piece.classList[1] + ' ' + piece.getAttribute('transform')).sort()",
    );
    let place = |(square, piece): (chuhe::Square, chuhe::Piece)| {
        let side = if piece.side == Side::Red { "red" } else { "black" };
        let (x, y) = (100 * u32::from(square.file()), 900 - 100 * u32::from(square.rank()));
        format!("{side} translate({x} {y})")
    };
    let mut expected: Vec<_> = position.pieces().map(place).collect();
    expected.sort();
    assert_eq!(drawn, json!(expected));
}

fn after(game: &Game, plies: usize) -> Position {
    let mut position = game.start().clone();
    game.moves().take(plies).for_each(|mv| position.play(mv).unwrap());
    position
}

#[test]
#[ignore = "needs chromium"]
fn the_report_replays_games_and_keeps_names_as_text() {
    let scratch = Scratch::new();
    let engines = [mock(HOSTILE[0], "greedy score=25"), mock(HOSTILE[1], "score=-40")];
    scratch.play(&engines, "--games 24 --depth 1 --maxmoves 40 --each option.<i>=<u>");
    let records = scratch.games("out");
    assert_eq!([records[0].tag("Red"), records[0].tag("Black")], HOSTILE.map(Some));
    let page = &mut Chromium::open(&scratch, "out/report.html");
    assert_eq!(page.text("h1"), HOSTILE.join(" vs "));
    assert_eq!(page.text("#players .black"), HOSTILE[1]);
    assert_eq!(page.eval("document.querySelectorAll('img, u').length"), 0);

    page.click("#later");
    assert_eq!(page.text("#range"), "11–20 of 24");
    page.click("#rows tr:nth-child(2)");
    page.wait_for("$('notes').textContent.startsWith('Game 12:')");
    let game = records[11].game();
    assert_shows(page, game.start());
    page.click("#forward");
    (0..9).for_each(|_| page.press("ArrowRight"));
    page.press("ArrowLeft");
    assert_shows(page, &after(&game, 9));
    let ninth = Notation::Chinese.write(&after(&game, 8), game.moves().nth(8).unwrap()).unwrap();
    assert!(page.text("#detail").starts_with(&format!("5. {ninth}-0.40 for Red · depth 7")));
    page.click("#moves button:nth-of-type(10)");
    assert!(page.text("#detail").contains("-0.25 for Red"));
    page.click("#graph");
    assert_shows(page, &after(&game, game.plies() / 2));
    page.press("End");
    assert_shows(page, game.position());
    page.click("#first");
    page.click("#flip");
    assert_eq!(
        page.eval("$('board').querySelector('.red').getAttribute('transform')"),
        "translate(800 0)"
    );
    page.click("#play");
    page.wait_for("view.at >= 2");

    page.type_in("#search", "24");
    assert_eq!(page.text("#range"), "1–1 of 1");
    page.resize(360);
    assert_eq!(page.eval("document.documentElement.scrollWidth <= 360"), true);
    assert_eq!(page.troubles, [] as [Value; 0]);
}

#[test]
#[ignore = "needs chromium, and plays 10,000 games"]
fn ten_thousand_games_make_no_larger_a_document() {
    let scratch = Scratch::new();
    let engines = [mock("a", "score=125"), mock("b", "score=-140")];
    scratch.play(&engines, "--games 10000 --depth 1 --maxmoves 60 --concurrency 2");
    let page = &mut Chromium::open(&scratch, "out/report.html#game=9876");
    assert_eq!(page.text("#range"), "9871–9880 of 10000");
    page.click("#last");
    assert!(page.text("#notes").starts_with("Game 9876:"));
    assert_eq!(page.eval("document.querySelectorAll(':not(script)').length < 1500"), true);
    assert_eq!(page.troubles, [] as [Value; 0]);
    let megabytes = scratch.read("out/report.html").len() as f64 / 1e6;
    let load = page.eval("performance.getEntriesByType('navigation')[0].duration");
    let open =
        page.eval("{ const t = performance.now(); openGame(games[5]); performance.now() - t }");
    println!("{megabytes:.1} MB, loaded in {load} ms; a game opens in {open} ms");
}
