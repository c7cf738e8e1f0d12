// The games that `data.rs` wrote into the page, each opened as a tree of steps.

import { positionAfter, readFen, readMove } from "./position.js";

/** @import { Move, Position } from "./position.js" */
/** @import { Words } from "./texts.js" */

/** For Red: centipawns, or a mate as text such as "-M3". @typedef {number | string} Score */
/**
 * Chances and loss are the mover's, in thousandths.
 * @typedef {{
 *   mark: string | null, kind: Words | null, isTurningPoint: boolean, chances: number,
 *   loss: number, bestScore: Score, bestLine: number[],
 * }} Review
 */
/** @typedef {[number, Score?, number?, number?, string?, Words?, Review?]} PackedStep */
/**
 * A move of the game or of a side line.
 * @typedef {object} Step
 * @property {Move} move
 * @property {string[]} spellings one for each notation
 * @property {number} turn
 * @property {number} ply its place in the game from 1, or that of the move which its line replaces
 * @property {"game" | "record" | "engine"} source
 * @property {Step | null} before
 * @property {Step | null} next
 * @property {Step[][]} variations
 * @property {Step[]} best the engine's line in its place
 * @property {Score} [score]
 * @property {number} [depth]
 * @property {number} [millis]
 * @property {string} [mark]
 * @property {string} [preface]
 * @property {Words} [comment]
 * @property {Review} [review]
 */
/**
 * @typedef {{
 *   number: number, players: [Words, Words], result: string, plies: number, title: string | null,
 *   label: Words | null, opening: Words | null, accuracy: (number | null)[], source: { textContent: string },
 * }} Entry
 * @typedef {Entry & { start: Position, notes: Words[], pgn: string, steps: Step[] }} Game
 */

/** @type {(source: Entry["source"]) => Entry} */
export function readEntry(source) {
  const row = JSON.parse(source.textContent.split("\n", 1)[0]);
  const [number, players, result, plies, title, label, opening, accuracy] = row;
  return { number, players, result, plies, title, label, opening, accuracy, source };
}

export const readEntries = () =>
  [...document.querySelectorAll("script.game")].map(readEntry).sort((a, b) => a.number - b.number);

/**
 * @param {PackedStep[]} packed
 * @param {Step["source"]} source
 * @param {Pick<Step, "before" | "turn" | "ply">} place that of the first step
 * @param {string[]} allSpellings
 */
function readLine(packed, source, place, allSpellings) {
  /** @type {Step[]} */
  const line = [];
  for (const [index, score, depth, millis, mark, comment, review] of packed) {
    const [spellings, last] = [allSpellings[index].split(" "), line.at(-1)];
    const ply = source === "game" ? line.length + 1 : place.ply;
    /** @type {Step} */
    const step = {
      ...{ move: readMove(spellings[0]), spellings, turn: place.turn + line.length, ply, source },
      ...{ before: last ?? place.before, next: null, variations: [], best: [] },
      ...{ score, depth, millis, mark, comment, review },
    };
    const best = review?.bestLine.map((move) => /** @type {PackedStep} */ ([move]));
    if (best) step.best = readLine(best, "engine", step, allSpellings);
    if (last) last.next = step;
    line.push(step);
  }
  return line;
}

/** @type {(entry: Entry, spellings: string) => Game} */
export function readGame(entry, spellings) {
  const allSpellings = spellings.split(",");
  const [fen, notes, pgn, moves, sideLines] = JSON.parse(entry.source.textContent.split("\n")[1]);
  const start = readFen(fen);
  const steps = readLine(moves, "game", { before: null, turn: start.turn, ply: 1 }, allSpellings);
  /** @type {Step[][]} */
  const lines = [];
  for (const [parent, index, preface, packed] of sideLines) {
    const replaced = (lines[parent] ?? steps)[index];
    const line = readLine(packed, "record", replaced, allSpellings);
    line[0].preface = preface;
    replaced.variations.push(line);
    lines.push(line);
  }
  return { ...entry, start, notes, pgn, steps };
}

/** @type {(game: Game, step: Step | null) => Position} */
export function positionAt(game, step) {
  const moves = [];
  for (let earlier = step; earlier; earlier = earlier.before) moves.push(earlier.move);
  return positionAfter(game.start, moves.reverse());
}
