// The report of `chuhe match`.

import assert from "node:assert/strict";
import { test } from "node:test";
import "./pages.js";
import { fenOf } from "./review.js";
import { chuhe, HOSTILE, read } from "./scratch.js";

/** @param {import("./reader.js").Reader} reader */
export function testTournaments(reader) {
  test("it names the winner, or says that the lead is within the error", async () => {
    for (const [name, verdict] of [
      ["sweep", "Bold wins, by more than the error."],
      ["short", "Bold is ahead of Meek, but the lead is within the error."],
      ["level", `${HOSTILE.join(" and ")} are level.`],
    ]) {
      await reader.open(name);
      assert.equal(await reader.text("#verdict"), verdict);
    }
  });

  test("one engine's wins, draws or losses can be listed", async () => {
    await reader.open("sweep");
    const found = { "Red wins": 12, "Bold: wins": 24, "Meek: losses": 24, "Meek: wins": 0, "Bold: draws": 0 };
    for (const [label, count] of Object.entries(found)) {
      await reader.page.select("#outcome", label);
      assert.equal(await reader.text("#range"), count ? `1–10 of ${count}` : "No game matches");
    }
  });

  test("it replays games, and keeps names as text", async () => {
    await reader.open("level");
    assert.equal(await reader.text("h1"), HOSTILE.join(" vs "));
    assert.equal(await reader.text("#players .black"), HOSTILE[1]);
    assert.equal(await reader.count("img"), 0);
    assert.match(await reader.text("#rows"), /max moves · [A-Z]/);
    await reader.press("#later");
    assert.equal(await reader.text("#range"), "11–12 of 12");
    await reader.press("#rows tr:nth-child(2)");
    assert.match(await reader.text("#notes"), /^Game 12:/);

    const place = [...read("level/games.pgn").matchAll(/GameNumber "(\d+)"/g)].findIndex((it) => it[1] === "12");
    const moves = chuhe("convert", "level/games.pgn", "--to", "moves").split("\n")[place].split("moves ")[1].split(" ");
    /** @param {number} plies */
    const assertShows = async (plies) =>
      assert.equal(await reader.board(), fenOf("--moves", ...moves.slice(0, plies)).split(" ")[0]);
    await reader.press("#moves button:nth-of-type(10)");
    await reader.page.keyboard.press("ArrowLeft");
    await assertShows(9);
    assert.match(await reader.text("#detail"), /^5\. .*for Red · depth 1/s);
    await reader.press("#graph");
    await assertShows(moves.length / 2);
    await reader.page.keyboard.press("End");
    await assertShows(moves.length);
    await reader.press("#first");
    await reader.press("#flip");
    assert.match(await reader.board(), /^RNBAKABNR/);
    await reader.press("#play");
    await reader.page.waitForFunction("/ply=[2-9]/.test(location.hash)");
  });

  test("ten thousand games make no larger a document", async () => {
    await reader.open("level/many.html", "#game=9876");
    assert.equal(await reader.text("#range"), "9871–9880 of 10000");
    assert.ok((await reader.count(":not(script)")) < 1500);
    assert.deepEqual(await reader.search("9999"), ["9999"]);
  });
}
