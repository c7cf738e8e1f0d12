// The pages under test, written by the program itself into a scratch folder.

import { join } from "node:path";
import { crc32 } from "node:zlib";
import { cases, chuhe, HOSTILE, read, write } from "./scratch.js";

/** @type {(file: string, out: string, nodes?: string) => string} */
const analyze = (file, out, nodes = "300") => chuhe("analyze", file, "--out", out, "--nodes", nodes);

/** Red could take a chariot with a2a6, and loses its own instead. */
export const HANGING = "3aka3/9/4b4/r8/9/9/9/R3B4/4A4/3AK4 w - - 0 1";

write(
  "games.pgn",
  `[Title "弃车局"] [Red "許銀川"] [Black "吕　钦"] [FEN "${HANGING}"]
   1. a2a5 {a slip} a6a5! 2. e1f2 a5e5 0-1

   [Red "赵国荣"] [Black "柳大華"] [Event "五羊杯"]
   1. h2e2 h9g7 2. h0g2 i9h9 3. i0h0 b9c7 4. c3c4 g6g5 *

   [Event "No moves"] [Red "A"] [Black "B"]
   *`,
);
analyze("games.pgn", "review");
analyze("review/games.pgn", "again");
analyze(join(cases, "gbk-variations.pgn"), "variations");
analyze(join(cases, "utf8-bom-fen-comments.pgn"), "problem", "20000");

// No network can be relied on to find a game slowly lost, so the scores are put into the journal.
write("slow.pgn", "a0a1 a9a8 a1b1 a8b8 b1c1 b8c8 c1d1 c8d8 d1d2 d8d7 0-1");
analyze("slow.pgn", "slow");
const [name, line] = read("slow/reviews.txt").split("\n");
const saved = JSON.parse(line.slice(9));
const slide = [0, -5, -5, -19, -19, -24, -24, -38, -38, -52, -52];
for (const [at, move] of saved.moves.entries()) {
  [move.best_score, move.score] = [at, at + 1].map((it) => ({ centipawns: at % 2 ? -slide[it] : slide[it] }));
  move.best_line = [at % 2 ? move.move : "g3g4"];
}
const json = JSON.stringify(saved);
write("slow/reviews.txt", `${name}\n${crc32(json).toString(16).padStart(8, "0")} ${json}\n`);
analyze("slow.pgn", "slow");

write(
  "resigner",
  `#!/bin/sh
   while read -r word rest; do case $word in
     ucci) echo ucciok ;; isready) echo readyok ;; quit) exit ;;
     go) echo bestmove h2e2 resign ;;
   esac; done`,
);
/** @type {(out: string, ...rest: string[]) => string} */
const match = (out, ...rest) =>
  chuhe("match", ...rest, "--out", out, "--depth", "1", "--maxmoves", "6", "--startup", "60");
match("level", ...HOSTILE.map((it) => `cmd=self,name=${it}`), "--games", "12");
match("sweep", "cmd=./resigner,proto=ucci,name=Meek", "cmd=self,name=Bold", "--games", "24");
match("short", "cmd=./resigner,proto=ucci,name=Meek", "cmd=self,name=Bold", "--games", "2");

const level = read("level/report.html");
const [games] = level.match(/(<script type="text\/plain" class="game">[^<]*<\/script>\n)+/) ?? [""];
const first = games.slice(0, games.indexOf("</script>\n") + 10);
const copies = Array.from({ length: 10_000 }, (_, at) => first.replace(/>\[\d+/, `>[${at + 1}`));
write(
  "level/many.html",
  level.replace(games, () => copies.join("")),
);
