// The page of `chuhe analyze`.

import assert from "node:assert/strict";
import { test } from "node:test";
import { HANGING } from "./pages.js";
import { chuhe, write } from "./scratch.js";

/** @param {string[]} game */
export const fenOf = (...game) => JSON.parse(chuhe("judge", "--json", ...game)).fen;
/** @param {string} moves */
const hangingAfter = (moves) => fenOf("--fen", HANGING, "--moves", moves).split(" ")[0];

/** From a turning point into the better line and back. @param {import("./reader.js").Reader} reader */
export async function followBetterLine(reader) {
  await reader.open("review");
  await reader.press("#turns button");
  assert.equal(await reader.board(), hangingAfter("a2a5"));
  assert.deepEqual([await reader.count("#board .arrow"), await reader.count("#leave")], [1, 0]);
  await reader.press("#best button");
  assert.equal(await reader.board(), hangingAfter("a2a6"));
  assert.equal(await reader.read(".arrow", (it) => it.getAttribute("transform")), "translate(0 700) rotate(-90)");
  assert.match(await reader.text(".banner"), /^(Side line|变着).*1\. 车九进三/);
  await reader.press("#forward");
  assert.match(await reader.text("#current"), /^1… /);
  await reader.press("#leave");
  assert.equal(await reader.board(), hangingAfter("a2a5"));
  assert.equal(await reader.count(".aside"), 0);
}

/** @param {import("./reader.js").Reader} reader */
export function testReviews(reader) {
  test("a game lost slowly lists its turning points first, each with the better move", async () => {
    await reader.open("slow");
    assert.doesNotMatch(await reader.text("#moves"), /\?/);
    const turns = await reader.texts("#turns button");
    assert.deepEqual(
      turns.map((it) => it.split("\n")[0]),
      ["2. 车九平八", "4. 车七平六", "5. 车六进一"],
    );
    for (const turn of turns) assert.match(turn, /better: 兵三进一 · loss \d\.\d%/);
    assert.ok(await reader.isOnScreen("#turns"));
  });

  test("a better line has an arrow, a sign and a way back", () => followBetterLine(reader));

  test("every move has the engine's line, and the score changes only by a loss", async () => {
    await reader.open("problem");
    let before;
    for (let ply = 1; ply <= 27; ply++) {
      await reader.page.keyboard.press("ArrowRight");
      const detail = await reader.text("#detail");
      const [, score, from, to, loss, best] =
        detail.match(/(\S+) for Red · \w+'s chances (\S+)% → (\S+)% · loss (\S+)%.*Best \((\S+)\):\s*\S{4}/s) ??
        assert.fail(detail);
      assert.equal((Number(from) - Number(to)).toFixed(1), loss);
      // A mate draws nearer with each move.
      if (before) assert.equal(best.replace(/M\d+/, "M"), before.replace(/M\d+/, "M"));
      if (best !== score) assert.doesNotMatch(detail, /Best move/);
      before = score;
    }
    assert.equal(before, "+M1");
  });

  test("a record's own variations and comments can be found and stepped through", async () => {
    await reader.open("variations");
    assert.deepEqual([await reader.count("#moves > .move .bubble"), await reader.count("#moves .line")], [3, 6]);
    await reader.press("#moves > .move");
    assert.match(await reader.text("#detail"), /从相肩进马是取胜的正确途径/);
    await reader.press("#moves .line .move");
    assert.match(await reader.text("#detail"), /the record's, for 1\. 马四进三/);
    for (let ply = 1; ply < 12; ply++) await reader.page.keyboard.press("ArrowRight");
    assert.match(await reader.text("#detail"), /6… 将６进１\s+至此，形成少见的高将底炮双士和单车的局面/);
    await reader.press("#moves .line[style$='2'] .move");
    const innermost = "马四进三 炮4退7 马三进五 车9平8 车三平四 士5进6 马五进六";
    const end = fenOf("--fen", "5a3/4ak2r/6R2/8p/9/9/9/B4N2B/4K4/3c5 w", "--moves", innermost);
    assert.equal(await reader.board(), end.split(" ")[0]);
    await reader.page.keyboard.press("Escape");
    assert.match(await reader.text("#current"), /^1… 炮４退９/);
  });

  test("a record's own marks are kept", async () => {
    await reader.open("review", "#game=1&ply=2");
    assert.match(await reader.text("#current"), /^1… 车１进１!/);
  });

  test("a review of a review has only the new verdicts", async () => {
    const shown = [];
    for (const name of ["review", "again"]) {
      await reader.open(name, "#game=1&ply=1");
      shown.push(await reader.text("#replay"));
    }
    assert.equal(shown[1], shown[0]);
    assert.match(shown[1], /a slip/);
  });

  test("it gives each side's accuracy, a legend and the opening", async () => {
    await reader.open("review");
    assert.match(await reader.text("#accuracy"), /Red\s*\d\d?%.*\?\? 1\s+Black\s*\d+%.*\?\? 0/s);
    assert.match(await reader.text("#legend"), /\?! Inaccuracy: loses 8%.*\? Mistake.*\?\? Blunder.*has a comment/s);
    assert.match(await reader.text("#rows tr:first-child"), /弃车局\s+許銀川/);
    await reader.open("review", "#game=2&ply=1");
    assert.match(await reader.text("#about"), /^五羊杯 · .*Screen Horse/i);
    assert.match(await reader.text("#current"), /Book move/);
  });

  test("the FEN and the PGN can be copied", async () => {
    await reader.page.browserContext().setPermission("*", { permission: { name: "clipboard-read" }, state: "granted" });
    /** @param {string} button */
    const copied = async (button) => {
      await reader.press(button);
      await reader.page.waitForFunction("document.querySelector('#copied').textContent === 'Copied.'");
      return reader.page.evaluate(() => navigator.clipboard.readText());
    };
    await reader.open("review", "#game=1&ply=3");
    assert.equal(await copied("#fen"), fenOf("--fen", HANGING, "--moves", "a2a5 a6a5 e1f2"));
    write("copied.pgn", await copied("#pgn"));
    assert.equal(chuhe("convert", "copied.pgn", "--to", "moves"), `0-1 fen ${HANGING} moves a2a5 a6a5 e1f2 a5e5\n`);
  });

  test("a game with no moves has an empty graph", async () => {
    await reader.open("review", "#game=3");
    await reader.press("#graph");
    await reader.press("#play");
    assert.deepEqual(await reader.readAll("#graph path", (it) => it.getAttribute("d")), ["M0 0H1000"]);
  });
}
