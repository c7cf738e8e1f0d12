// The package in Node.js.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { cases, chuhe, folder, program, read, root, write } from "../scratch.js";
import { Client, library } from "./installed.js";

const { Game, GameRecord, readRecords } = library;

/** Red's chariot can check for ever, with i8i9 e9e8 i9i8 e8e9. */
export const CHECKER = "4k4/8R/9/9/9/9/9/9/9/rrBA1K3 w - - 0 1";
export const CYCLE = ["i8i9", "e9e8", "i9i8", "e8e9"];

/** @type {(command: string, args: string[], input?: string) => string} */
const run = (command, args, input = "") => execFileSync(command, args, { cwd: folder, encoding: "utf8", input });
/** Leaves out all that depends on the speed. */
const untimed = (/** @type {string} */ lines) =>
  lines.replace(/ (time|nps) \d+| \d+ nps$|^.*(currmove|bound).*\n/gm, "").trim();

/** @type {(name: string, check: (client: Client) => Promise<void>) => void} */
function testDialogue(name, check) {
  test(name, (t) => {
    const client = new Client();
    t.after(client.engine.terminate);
    return check(client);
  });
}

export function testWorker() {
  for (const [lines, last] of /** @type {const} */ ([
    ["bench", /nps$/],
    ["ucci\nposition startpos moves h2e2\nsetoption usebook false\ngo depth 13", /^bestmove/],
    ["uci\nposition fen 4k4/8R/9/9/9/9/9/9/9/R2K5 w\ngo mate 1", /^bestmove/],
    ["position fen 9/9 w\nnonsense\nposition startpos\ngo perft 4", /^Nodes/],
  ])) {
    testDialogue(`it answers as the program does: ${lines.split("\n").at(-1)}`, async (client) => {
      assert.equal(untimed(await client.ask(lines, last)), untimed(run(program, [], `${lines}\n`)));
    });
  }

  testDialogue("any work goes on through isready, and stops within 100 ms", async (client) => {
    await client.ask("isready", /readyok/);
    for (const go of ["go infinite", "go ponder movetime 1", "go mate 40", "go perft 9", "go infinite depth 1"]) {
      const delays = [];
      for (let round = 0; round < 3; round++) {
        client.engine.send(go);
        await sleep(60);
        assert.doesNotMatch(await client.ask("isready", /readyok/), /bestmove|stopped/);
        const asked = performance.now();
        await client.ask("stop", /^bestmove [a-i]|count was stopped/);
        delays.push(performance.now() - asked);
      }
      // A busy machine may hold up any one of them.
      assert.ok(Math.min(...delays) < 100, `${go}: ${delays}`);
    }
  });

  testDialogue("a stop keeps the table, and a ponder hit frees the move", async (client) => {
    await client.ask("ucci\ngo infinite", /^info depth 13/);
    await client.ask("stop", /^bestmove/);
    assert.match(await client.ask("probe startpos", /^pophash/), /^pophash bestmove .* depth 1\d/);
    await client.ask("go ponder depth 3", /^info depth 3/);
    await client.ask("ponderhit", /^bestmove/);
  });

  testDialogue("it refuses files and a table past its memory, and plays on", async (client) => {
    for (const option of ["EvalFile", "Book Files", "EgtbPaths", "Debug Log File", "Hash"]) {
      const said = await client.ask(`setoption name ${option} value 9000\nisready`, /readyok/);
      assert.match(said, /^info string error: .*9000/, option);
    }
    assert.match(await client.ask(`${"x".repeat(2 << 20)}\nisready`, /readyok/), /at most 1 MiB/);
    await client.ask("setoption name Threads value 4\ngo depth 5", /^bestmove [a-i]/);
  });

  test("the manual's example plays a game to its end", () => {
    write("played.pgn", run("node", ["game.mjs"]));
    assert.match(chuhe("judge", "played.pgn"), /^(1-0|0-1|1\/2-1\/2) /);
  });

  test("joined to standard input and output, it plays 20 games with no fault", () => {
    chuhe("match", "./stdio.mjs", "self", "--games", "20", "--nodes", "1000", "--startup", "60", "--out", "match");
    const endings = read("match/games.pgn").match(/\[Termination .*/g) ?? [];
    assert.equal(endings.length, 20);
    for (const ending of endings) assert.match(ending, /mate|repetition|perpetual|move limit|dead material/);
  });
}

export function testLibrary() {
  test("its types fit the manual's examples, and refuse a wrong call", () => {
    const tools = join(root, "tests/browser/node_modules");
    write("wrong.mjs", 'import { Game } from "chuhe";\n// @ts-expect-error\nnew Game().spell("h2e2", "latin");');
    const options = "--noEmit --strict --allowJs --checkJs --module nodenext --types node --typeRoots".split(" ");
    run(join(tools, ".bin/tsc"), [...options, join(tools, "@types"), "game.mjs", "stdio.mjs", "wrong.mjs"]);
  });

  test("a game takes any notation, and refuses bad input with the reason", () => {
    const game = new Game();
    assert.deepEqual([game.legalMoves().length, game.spell("C2.5", "chinese")], [44, "炮二平五"]);
    for (const move of ["炮二平五", "H8+7"]) game.play(move);
    assert.throws(() => game.play("b0d1"), { message: /leg is blocked on c0/, chinese: /蹩马腿/ });
    assert.throws(() => new Game("9/9 w"), { message: /10 ranks and has 2/, chinese: /却有 2 行/ });
    assert.deepEqual([game.moves, game.undo(), game.sideToMove], [["h2e2", "h9g7"], "h9g7", "black"]);
  });

  test("it sees a losing repetition one move ahead, whichever side completes it", () => {
    const game = new Game(CHECKER);
    const warnings = [...CYCLE, ...CYCLE].map((move) => {
      const losing = Object.keys(game.losingRepetitions()).join();
      game.play(move);
      return losing;
    });
    assert.deepEqual(warnings, ["", "", "", "", "", "", "i9i8", ""]);
    assert.deepEqual(game.ruling(), { result: "0-1", english: "Red perpetually checks", chinese: "红方长将" });
    const later = new Game("4k4/9/8R/9/9/9/9/9/9/rrBA1K3 w");
    for (const move of ["i7i9", ...CYCLE.slice(1), ...CYCLE]) later.play(move);
    assert.deepEqual(Object.keys(later.losingRepetitions()), ["i8i9"]);
    assert.equal(new GameRecord(game).result, "0-1");
  });

  test("it reads every real file as the program does", () => {
    const names = readdirSync(cases).filter((name) => !/\.(md|tsv)$/.test(name));
    assert.ok(names.length > 30);
    for (const path of names.map((name) => join(cases, name))) {
      const games = [...readRecords(readFileSync(path))].map((it) => (it instanceof Error ? it : it.toPgn("wxf")));
      assert.equal(games.join(""), chuhe("convert", path, "--to", "pgn", "--notation", "wxf"), path);
    }
    const [refusal, good] = readRecords("0-1 h2e2 h2e2\n* b0c2\n");
    assert.match(`${refusal}`, /game 1: Black's move 1 \(h2e2\) is illegal/);
    assert.ok(good instanceof GameRecord);
  });
}
