// The package in a web GUI, from a server that sends no special headers.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, join } from "node:path";
import { test } from "node:test";
import { folder, read } from "../scratch.js";

/** Runs in the browser: how long some stops take. Their moves must be legal. */
async function timeStop(path = "./index.js") {
  /** @type {typeof import("./installed.js").library} */
  const { Game, startEngine } = await import(path);
  let hear = (/** @type {string} */ _) => {};
  const engine = startEngine((line) => hear(line));
  /** @type {(lines: string, start: string) => Promise<string>} */
  const ask = (lines, start) =>
    new Promise((resolve) => {
      hear = (line) => line.startsWith(start) && resolve(line);
      engine.send(lines);
    });
  const delays = [];
  for (let round = 0; round < 5; round++) {
    await ask("ucinewgame\ngo infinite", "info depth 7");
    const asked = performance.now();
    const answer = await ask("stop", "bestmove");
    delays.push(Math.round(performance.now() - asked));
    new Game().play(answer.split(" ")[1]);
  }
  engine.terminate();
  return { delays, crossOriginIsolated };
}

/** @type {(player: import("./player.js").Player, stopMillis: number) => void} */
export function testEmbedding({ page }, stopMillis) {
  test(`the worker runs as the manual shows, and stops within ${stopMillis} ms`, async (t) => {
    const server = createServer(async ({ url = "" }, response) => {
      const script = await readFile(join(folder, "node_modules/chuhe", basename(url))).catch(() => null);
      response.writeHead(200, { "Content-Type": script ? "text/javascript" : "text/html" });
      response.end(script ?? "<!DOCTYPE html><meta charset=utf-8>");
    });
    t.after(() => server.close().closeAllConnections());
    await once(server.listen(0, "127.0.0.1"), "listening");
    await page.goto(`http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}/`);

    await page.evaluate(`var heard = []; console.log = (line) => heard.push(line); ${read("embed.js")}`);
    await page.waitForFunction("heard.includes('uciok') && /^bestmove [a-i]/.test(heard.at(-1))", { timeout: 90_000 });
    const { delays, crossOriginIsolated } = await page.evaluate(timeStop);
    t.diagnostic(`stops took ${delays.join(", ")} ms`);
    // A busy machine may hold up any one of them.
    assert.deepEqual([Math.min(...delays) < stopMillis, crossOriginIsolated], [true, false]);
  });
}
