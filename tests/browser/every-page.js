// What reviews and reports share: links, layout, keys, contrast, search and language.

import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";

/** @import { Reader } from "./reader.js" */

/** @param {Reader} reader */
export async function stepAfterUsingTheMenu(reader) {
  await reader.open("review", "#game=2&ply=1");
  await reader.read("#notation", (menu) => menu.focus());
  await reader.page.keyboard.press("ArrowUp");
  await reader.page.keyboard.press("ArrowRight");
  assert.match(await reader.text("#current"), /^1… H8\+7/);
}

/** @param {Reader} reader */
export function testEveryPage(reader) {
  const { page } = reader;

  test("a link keeps the game and the ply, and opens at the board", async () => {
    for (const name of ["review", "level"]) {
      await reader.open(name);
      await reader.press("#rows tr:nth-child(2)");
      await reader.press("#moves button:nth-of-type(3)");
      await page.waitForFunction("location.hash === '#game=2&ply=3'");
      const shown = await reader.board();
      await reader.open(name, "#game=2&ply=3");
      assert.equal(await reader.board(), shown);
      for (const part of ["#board", ".controls", "#current"]) assert.ok(await reader.isOnScreen(part), part);
    }
  });

  test("a link to a game that is not there says so", async () => {
    await reader.open("slow", "#game=7&ply=x");
    assert.equal(await reader.text("#missing"), "This page has no game 7.");
    assert.deepEqual([await reader.isOnScreen("#missing"), await reader.count("#board")], [true, 0]);
    await reader.press("#rows tr");
    assert.deepEqual([await reader.count("#missing"), await reader.count("#board")], [0, 1]);
  });

  test("the arrow keys step moves after the notation menu was used", () => stepAfterUsingTheMenu(reader));

  test("a search ignores spaces, widths, and which characters are simplified", async () => {
    await reader.open("review");
    const found = {
      许银川: ["1"],
      呂欽: ["1"],
      "吕　钦": ["1"],
      趙國榮: ["2"],
      "柳　大华": ["2"],
      ＭＯＶＥＳ: ["3"],
      胡荣华: [],
    };
    for (const [words, games] of Object.entries(found)) assert.deepEqual(await reader.search(words), games, words);
  });

  test("it meets WCAG AA, in the light and in the dark", async () => {
    for (const [name, link] of [
      ["review", "#game=1&ply=1"],
      ["short", "#game=1&ply=1"],
    ]) {
      await reader.open(name, link);
      await page.evaluate(axe.source);
      // Each colour is put where the check will see it, on each ground.
      await page.evaluate(() => {
        const samples = ["inaccuracy", "mistake", "blunder", "red", "black", "faint"].map(
          (it) => `<b class=${it}>text</b>`,
        );
        for (const ground of ["card", "tint", "aside"]) {
          document
            .querySelector("main")
            ?.insertAdjacentHTML("afterbegin", `<p style="background: var(--${ground})">${samples}</p>`);
        }
      });
      for (const value of ["dark", "light"]) {
        await page.emulateMediaFeatures([{ name: "prefers-color-scheme", value }]);
        const rules = JSON.stringify(value === "dark" ? ["color-contrast"] : ["wcag2a", "wcag2aa"]);
        const report = /** @type {axe.AxeResults} */ (await page.evaluate(`axe.run({ runOnly: ${rules} })`));
        assert.deepEqual(
          report.violations.flatMap(({ id, nodes }) => nodes.map((it) => `${id} ${it.html}`)),
          [],
        );
      }
    }
  });

  test("it follows the browser's language, and has a switch", async () => {
    const session = await page.createCDPSession();
    await session.send("Emulation.setUserAgentOverride", { userAgent: "", acceptLanguage: "zh-TW,en" });
    for (const [name, chinese, english] of [
      ["review", "败着", "Blunder"],
      ["sweep", "第 1 局：红方认输。", "Game 1: Red resigns."],
    ]) {
      await reader.open(name, "#game=1&ply=1");
      const text = await reader.text("body");
      assert.ok(text.includes(chinese), text);
      assert.equal(text.replace(/English|Meek|Bold|a slip|No moves|asianrule|Việt/g, "").match(/[a-z]{3,}/g), null);
      await reader.press("#language");
      assert.ok((await reader.text("body")).includes(english));
      assert.equal(await reader.read("html", (it) => it.lang), "en");
    }
    await session.detach();
  });
}

/** @param {Reader} reader */
export function testOnAPhone(reader) {
  const { page } = reader;

  test("nothing is too wide, and no button is under 44 pixels", async () => {
    for (const name of ["review", "variations", "level"]) {
      await reader.open(name, "#game=1&ply=1");
      if (name === "review") await reader.press("#best button");
      const small = await reader.readAll("button, select, input[type=search], .tools label, #rows tr", (it) => {
        const { width, height } = it.getBoundingClientRect();
        return it.checkVisibility() && Math.min(width, height) < 44 ? it.outerHTML : [];
      });
      assert.deepEqual(small.flat(), []);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    }
  });

  test("a side line's sign fits on the screen with the board, the buttons and the move", async () => {
    await reader.open("review", "#game=1&ply=1");
    await reader.press("#best button");
    for (const part of ["#board", ".controls", "#leave", "#current"]) assert.ok(await reader.isOnScreen(part), part);
  });

  test("a swipe over the graph scrolls the page, and leaves the move alone", async () => {
    await reader.open("review", "#game=2&ply=1");
    await reader.read("#graph", (graph) => graph.scrollIntoView({ block: "center" }));
    const [board, top] = [await reader.board(), await page.evaluate(() => scrollY)];
    const finger = await page.touchscreen.touchStart(250, 280);
    for (let y = 300; y <= 400; y += 20) await finger.move(250, y);
    await finger.end();
    await page.waitForFunction(`scrollY < ${top - 50}`);
    assert.equal(await reader.board(), board);
  });
}
