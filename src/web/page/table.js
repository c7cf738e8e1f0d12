// The viewer, with a board that can be played on. Play and analysis take turns at it.

import { arrowShape, pointOf } from "../../viewer/script/board.js";
import { $, control, html, svg } from "../../viewer/script/dom.js";
import { positionAt, readEntry, readGame } from "../../viewer/script/game.js";
import { readMove } from "../../viewer/script/position.js";
import { copy, Replay } from "../../viewer/script/replay.js";
import { languageIndex, pick, say } from "../../viewer/script/texts.js";
import { Game } from "../package/bindings.js";
import { Hand, pieceOn, ringAt } from "./hand.js";

/** @import { Step } from "../../viewer/script/game.js" */
/** @import { Notation, Ruling, Sheet } from "../package/bindings.js" */
/**
 * @typedef {object} Mode
 * @property {(game: Game) => boolean} look hears of the game up to the board, and says whether the user may move
 * @property {(move: string) => void} play
 */

/** In the order of the menu. @type {Notation[]} */
const NOTATIONS = ["iccs", "wxf", "chinese", "vietnamese"];
const SLIDE_MILLIS = 180;

export const chosenNotation = () => NOTATIONS[control("notation").selectedIndex];

/** @type {(fen: string | undefined, moves: string[]) => Game} */
export function gameOf(fen, moves) {
  const game = new Game(fen);
  for (const move of moves) game.play(move);
  return game;
}

/** @type {(ruling: Ruling) => string} */
export const rulingText = ({ english, chinese }) => say("ruling", { reason: pick([english, chinese]) });

/** The step that some moves lead to, or the last that they do. @type {(steps: Step[], moves: string[]) => Step | null} */
function stepAfter(steps, moves) {
  /** @type {Step | null} */
  let step = null;
  for (const move of moves) {
    /** @type {Step | null | undefined} */
    const next = step ? step.next : steps[0];
    /** @type {Step | undefined} */
    const found = next
      ? [next, ...next.variations.map(([it]) => it)].find((it) => it.spellings[0] === move)
      : undefined;
    if (!found) break;
    step = found;
  }
  return step;
}

class Table {
  /** @type {Replay | undefined} */
  replay;
  /** @type {Sheet | undefined} */
  sheet;
  /** The moves up to the board. @type {string[]} */
  moves = [];
  /** The user has put the last move's piece in its place. */
  wasDragged = false;
  advice = svg("g", { class: "advice" });

  /** Shows a sheet, with the board after some moves. @type {(sheet: Sheet, moves: string[], mode: Mode) => void} */
  show(sheet, moves, mode) {
    const shown = sheet.shown();
    const game = readGame(readEntry(shown), shown.spellings);
    const { startFen } = sheet.record().game();
    this.replay?.stop();
    const replay = new Replay({ ...game, result: game.result.replace("*", "-") }, 0, () => {});
    [this.sheet, this.replay] = [sheet, replay];
    $("pgn").onclick = () => copy(this.pgn());
    replay.onShow = () => this.lay(replay, startFen, mode);
    replay.go(stepAfter(game.steps, moves));
  }

  pgn() {
    return this.sheet?.toPgn(chosenNotation(), languageIndex()) ?? "";
  }

  /** Adds to a board that has just been drawn. @type {(replay: Replay, startFen: string, mode: Mode) => void} */
  lay({ game: shown, step, look }, startFen, mode) {
    const moves = [];
    for (let earlier = step; earlier; earlier = earlier.before) moves.push(earlier.spellings[0]);
    const isOneOn = `${moves.reverse().slice(0, -1)}` === `${this.moves}`;
    if (step && isOneOn && !this.wasDragged) slide(step, look);
    [this.moves, this.wasDragged] = [moves, false];

    const game = gameOf(startFen, moves);
    const general = positionAt(shown, step).squares.indexOf(game.sideToMove === "red" ? "K" : "k");
    this.advice.replaceChildren();
    $("board").append(...(game.inCheck ? [ringAt(general, look, 49, "check")] : []), this.advice);
    const mayMove = mode.look(game);
    const losing = mayMove ? game.losingRepetitions() : {};
    for (const [move, { english, chinese }] of Object.entries(losing)) {
      const gaps = { move: game.spell(move, chosenNotation()), reason: pick([english, chinese]) };
      $("status").append(html("p", { class: "blunder" }, say("wouldLose", gaps)));
    }
    /** @type {(move: string, wasDragged: boolean) => void} */
    const play = (move, wasDragged) => {
      this.wasDragged = wasDragged;
      mode.play(move);
    };
    new Hand({ moves: mayMove ? game.legalMoves() : [], losing: Object.keys(losing), look, play });
  }

  /** Draws an arrow for each move, with that of the first on top. @param {string[]} moves */
  suggest(moves) {
    const look = this.replay?.look;
    if (!look) return;
    const arrows = moves.map(readMove).map(({ from, to }, nth) => {
      return svg("g", { class: `choice-${nth}` }, arrowShape([pointOf(from, look), pointOf(to, look)]));
    });
    this.advice.replaceChildren(...arrows.reverse());
  }

  /** Says how the game stands. @type {(lines: string[], isOver?: boolean) => void} */
  tell(lines, isOver = false) {
    $("status").replaceChildren(...lines.map((line) => html("p", {}, line)));
    $("status").classList.toggle("over", isOver);
  }
}

/** @type {(step: Step, look: import("../../viewer/script/board.js").Look) => void} */
function slide({ move }, look) {
  const piece = pieceOn(move.to);
  if (!piece || matchMedia("(prefers-reduced-motion)").matches) return;
  const ends = [move.from, move.to].map((square) => pointOf(square, look));
  $("board").append(piece);
  piece.animate(
    ends.map(({ x, y }) => ({ transform: `translate(${x}px, ${y}px)` })),
    { duration: SLIDE_MILLIS, easing: "ease-out" },
  );
}

export const table = new Table();
