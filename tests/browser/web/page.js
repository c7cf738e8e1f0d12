// `chuhe.html`, opened from disk.

import assert from "node:assert/strict";
import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import axe from "axe-core";
import { cases, chuhe, folder, HOSTILE, write } from "../scratch.js";
import { Client } from "./installed.js";
import { CHECKER, CYCLE } from "./package.js";

/** @import { Player } from "./player.js" */

/** Red could take a chariot with a2a6, and loses its own instead. */
const SLIP = "3aka3/9/4b4/r8/9/9/9/R3B4/4A4/3AK4 w moves a2a5 a6a5";
const linkTo = (/** @type {Record<string, string>} */ fields) => `#${new URLSearchParams(fields)}`;
const boardAfter = (/** @type {string[]} */ ...game) => JSON.parse(chuhe("judge", "--json", ...game)).fen.split(" ")[0];

/** What each browser must do. @param {Player} player */
export function testEssentials(player) {
  test("the page is under 8 MB, and has a line from the engine within two seconds", async () => {
    assert.ok(statSync(join(folder, "chuhe.html")).size < 8e6);
    await player.arrive("#fen=4k4/8R/9/9/9/9/9/9/9/R2K5+w");
    // A busy machine may hold up any one try.
    let least = Infinity;
    for (let round = 0; round < 5 && least >= 2000; round++) {
      await player.comeBack();
      await player.until("#lines button", "M1");
      least = await player.page.evaluate(() => performance.now());
    }
    assert.ok(least < 2000, `${least} ms`);
  });

  test("a game is played to its end, by tapping and by dragging", async (t) => {
    const coach = new Client();
    t.after(coach.engine.terminate);
    await player.arrive();
    await player.page.select("#level", "Level 0: beginner");
    for (let turn = 0; !(await player.count("#status.over")); turn++) {
      const advice = await coach.ask(`position startpos moves ${await player.moves()}\ngo depth 9`, /^bestmove/);
      const [, move] = advice.match(/bestmove (\w+)/) ?? [];
      await (turn % 2 ? player.drag(move) : player.tap(move));
      await player.until(`#moves > .move:nth-of-type(${2 * turn + 1})`, move);
      await player.until("#status", "Your move|win|draw");
    }
    const [, result, reason] = chuhe("judge", "--moves", await player.moves()).match(/(\S+) (.*)/) ?? [];
    const verdict = { "1-0": "You win.", "1/2-1/2": "A draw." }[result];
    assert.deepEqual(await player.texts("#status p"), [verdict, `${reason}.`]);
  });

  test("an opened XQF file is analysed, with three lines and their arrows", async () => {
    const file = join(cases, "xqf-v10.xqf");
    await player.arrive();
    await player.press("#to-analysis");
    await player.openFile(file);
    await player.until("#players", "胡荣华");
    await player.press("#last");
    await player.until("#last:disabled");
    assert.equal(await player.board(), boardAfter(file));
    await player.press("#moves > .move:nth-of-type(12)");
    // Until the page has the click, the depth is still that of the last position.
    await player.until("#moves > .move:nth-of-type(12).current");
    await player.until("#depth", "depth ([7-9]|\\d\\d)");
    assert.deepEqual([await player.count("#lines button"), await player.count(".advice .arrow")], [3, 3]);
    for (const line of await player.texts("#lines button")) assert.match(line, /^[+-]?\d\.\d\d\s*([a-i]\d){2} /);
  });
}

/** @param {Player} player */
export function testPlay(player) {
  test("a piece shows its legal moves, and no other move is made", async () => {
    await player.arrive();
    await player.tap("h2");
    assert.deepEqual([await player.count(".target"), await player.count(".target.capture")], [12, 1]);
    await player.tap("h8 h7 e7");
    await player.drag("b0b1");
    assert.deepEqual([await player.count(".target"), await player.board()], [0, boardAfter()]);
  });

  test("as Black: a hint, a reload, a take-back and a new game", async () => {
    await player.arrive();
    await player.page.select("#side", "black");
    await player.until("#moves .move");
    const first = await player.moves();
    await player.press("#hint");
    await player.until(".advice .arrow");
    const hint = await player.text("#status");
    await player.tap(hint);
    await player.comeBack();
    await player.until("#moves > .move:nth-of-type(3)");
    assert.equal(`Try ${(await player.moves()).split(" ")[1]}.`, hint);
    await player.press("#new-game");
    assert.deepEqual(player.troubles.splice(0), ["Give up the game in progress?"]);
    await player.press("#take-back");
    assert.deepEqual([await player.moves(), await player.text("#status")], [first, "Your move."]);
  });

  test("a repetition is announced before it loses, and ruled on when it does", async () => {
    await player.arrive(linkTo({ pgn: `${CHECKER} moves ${[...CYCLE, ...CYCLE].slice(0, 6).join(" ")}`, ply: "6" }));
    await player.press("#play-here");
    assert.match(await player.text("#status"), /i9i8 would lose: Red perpetually checks\./);
    await player.press("#language");
    assert.match(await player.text("#status"), /再走 i9i8 将判负：红方长将。/);
    await player.tap("i9i8");
    await player.until("#status.over", "楚河获胜。红方长将。");
  });
}

/** @param {Player} player */
export function testAnalysis(player) {
  test("a move off the game is a variation, which a reload, a link and a saved file keep", async () => {
    await player.arrive("#pgn=h2e2+h9g7+h0g2&ply=1");
    await player.drag("h7e7");
    await player.comeBack();
    assert.equal(await player.board(), boardAfter("--moves", "h2e2 h7e7"));
    const [position, game] = [await player.copied("#link-position"), await player.copied("#link-game")];
    await player.arrive(new URL(position).hash);
    assert.equal(await player.board(), boardAfter("--moves", "h2e2 h7e7"));
    await player.arrive(new URL(game).hash);
    const session = await player.page.createCDPSession();
    await session.send("Page.setDownloadBehavior", { behavior: "allow", downloadPath: folder });
    await player.press("#save");
    for (let tries = 0; tries < 600 && !existsSync(join(folder, "chuhe.pgn")); tries++) await sleep(50);
    assert.match(chuhe("convert", "chuhe.pgn", "--to", "pgn", "--notation", "wxf"), /H8\+7 \(1... C8.5\) 2. H2\+3/);
  });

  test("a pasted FEN is analysed, and choosing a line plays its first move", async () => {
    await player.arrive("#pgn=h2e2");
    await player.paste(" 4k4/8R/9/9/9/9/9/9/9/R2K5 w - - 0 1\n");
    await player.until("#lines button", "M1");
    await player.press("#lines button");
    assert.match(await player.text("#status"), /^Black is (check|stale)mated/);
  });

  test("a review shows its progress, can be cancelled, and outlasts a reload", async () => {
    await player.arrive(linkTo({ pgn: SLIP }));
    await player.press("#review");
    await player.until("#turns button", "a2a5\\?\\?better: a2a6");
    await player.comeBack();
    assert.match(await player.copied("#pgn"), /A2-A5\?\? \{.*Blunder/s);
    await player.openFile(join(cases, "gbk-engine-long-draw.pgn"));
    await player.until("#moves > .move:nth-of-type(221)");
    await player.press("#review");
    await player.until("#reviewed", "Reviewed [1-9]\\d* of 221");
    await player.press("#cancel");
    await player.until("#lines button");
    assert.deepEqual([await player.count("#reviewing"), await player.count("#turns")], [0, 0]);
  });

  test("a bad FEN, file or link gets its reason and changes nothing", async () => {
    await player.arrive("#pgn=h2e2+h9g7&ply=2");
    write("bad.xqf", "XQ\n");
    /** @type {[() => Promise<void>, string][]} */
    const attempts = [
      [() => player.paste("4k4/9/9/9/9/9/9/9/9/4K4 w"), "the generals face each other"],
      [() => player.paste("4k4/9/3K5 w"), "needs 10 ranks and has 3"],
      [() => player.paste("9/9/9/9/9/9/9/9/9/9 w"), "the board is empty"],
      [() => player.paste("1. C2.5 H8+6"), "Black's move 1 \\(H8\\+6\\) is illegal"],
      [() => player.openFile(join(folder, "bad.xqf")), "cut short|no game was found"],
      [() => player.comeBack("#fen=9/9+w"), "needs 10 ranks and has 2"],
    ];
    for (const [attempt, reason] of attempts) {
      await attempt();
      await player.until("#notice", reason);
      assert.ok(await player.isOnScreen("#notice"));
      assert.equal(await player.board(), boardAfter("--moves", "h2e2 h9g7"));
    }
    await player.press("#language");
    assert.match(await player.text("#notice"), /^未能打开：.*棋盘应有 10 行/);
  });

  test("text from a link or a record stays text, and a file's games can be chosen", async () => {
    const [name] = HOSTILE;
    const pgn = `[Red "${name}"] [Event "${name}"]\n{${name}} 1. h2e2 {${name}} *\n\n`;
    await player.arrive(linkTo({ pgn: `${pgn}[Red "B"]\n1. b0c2 *\n\n[Red "C"]\n1. a0a5 *`, ply: "1" }));
    for (const part of ["#players", "#about", "#notes", "#detail", "#library"]) {
      assert.ok((await player.text(part)).includes(name), part);
    }
    assert.match(await player.text("#notice"), /^Left out: 1\. The first: game 3/);
    await player.page.select("#library", "2. B");
    assert.equal(await player.moves(), "b0c2");
  });

  test("each mode fits the screen and meets WCAG AA", async () => {
    await player.arrive("#pgn=h2e2");
    await player.until("#lines button");
    await player.page.evaluate(axe.source);
    for (const mode of ["#to-analysis", "#to-play"]) {
      await player.press(mode);
      for (const value of ["dark", "light"]) {
        await player.page.emulateMediaFeatures([{ name: "prefers-color-scheme", value }]);
        const found =
          "axe.run({ runOnly: ['wcag2a', 'wcag2aa'] }).then((it) => it.violations.flatMap((it) => it.nodes))";
        assert.deepEqual(await player.page.evaluate(found), []);
      }
      assert.ok(await player.page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    }
    assert.ok(await player.isOnScreen("#status"));
  });
}
