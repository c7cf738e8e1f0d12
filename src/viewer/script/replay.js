// Stepping through one game.

import { drawBoard } from "./board.js";
import { describe } from "./detail.js";
import { digest, legend } from "./digest.js";
import { $, control, html, shared } from "./dom.js";
import { positionAt } from "./game.js";
import { drawGraph, listenToGraph, moveCursor } from "./graph.js";
import { listMoves } from "./moves.js";
import { writeFen } from "./position.js";
import { pick, resultText, say } from "./texts.js";

/** @import { Game, Step } from "./game.js" */

const MILLIS_A_PLY = 700;

/** It takes over the page's controls from any earlier one. */
export class Replay {
  /** The last move on the board. @type {Step | null} */
  step = null;
  /** Set while it plays by itself. @type {number | undefined} */
  timer;
  /** @type {(step: Step | null) => void} */
  highlight = () => {};
  /** Follows each drawing of the board. */
  onShow = () => {};

  /**
   * @param {Game} game
   * @param {number} ply
   * @param {(ply: number) => void} onMove
   */
  constructor(game, ply, onMove) {
    this.game = game;
    this.onMove = onMove;
    this.step = this.stepAt(ply);
    $("first").onclick = () => this.go(null);
    $("back").onclick = () => this.go(this.step?.before ?? null);
    $("play").onclick = () => (this.timer ? this.go(this.step) : this.playOn());
    $("forward").onclick = () => this.go(this.next ?? this.step);
    $("last").onclick = () => this.go(this.stepAt(Infinity));
    $("flip").onchange = $("letters").onchange = () => this.showStep();
    $("notation").onchange = () => this.show();
    $("fen").onclick = () => copy(writeFen(positionAt(game, this.step)));
    $("pgn").onclick = () => copy(game.pgn);
    listenToGraph($("graph"), (share) => this.go(this.stepAt(Math.round(share * game.steps.length))));
    this.show();
  }

  /** @type {Step | null} */
  get next() {
    return this.step ? this.step.next : this.stepAt(1);
  }

  /** @type {(ply: number) => Step | null} */
  stepAt(ply) {
    return this.game.steps[Math.min(ply, this.game.steps.length) - 1] ?? null;
  }

  /** @param {Step | null} step */
  go(step) {
    this.stop();
    this.step = step;
    this.showStep();
    this.onMove(step?.ply ?? 0);
  }

  stop() {
    clearTimeout(this.timer);
    this.timer = undefined;
  }

  playOn() {
    this.go(this.next);
    if (!this.next) return;
    this.timer = window.setTimeout(() => this.playOn(), MILLIS_A_PLY);
    $("play").textContent = say("pause");
  }

  /** On a phone, a list of moves may be a screen away from the board. */
  get reading() {
    /** @param {Step} step */
    const go = (step) => {
      this.go(step);
      const { top, bottom } = $("stage").getBoundingClientRect();
      if (top < 0 || bottom > innerHeight) $("stage").scrollIntoView();
    };
    return { notation: control("notation").selectedIndex, go };
  }

  get look() {
    return { flipped: control("flip").checked, letters: control("letters").checked, notation: this.reading.notation };
  }

  show() {
    const { game } = this;
    const [red, black] = game.players.map(pick);
    const result = `\u2003${resultText(game.result)}\u2003`;
    $("players").replaceChildren(html("span", { class: "red" }, red), result, html("span", { class: "black" }, black));
    $("about").textContent = [game.title, game.label, game.opening].flatMap((it) => (it ? pick(it) : [])).join(" · ");
    $("notes").replaceChildren(...game.notes.map((note) => html("p", {}, pick(note))));
    $("digest").replaceChildren(...digest(game, this.reading));
    $("legend").replaceChildren(...legend(game));
    drawGraph($("graph"), game.steps, shared.entrants.length > 0);
    this.highlight = listMoves($("moves"), game.steps, this.reading);
    this.showStep();
  }

  showStep() {
    const { game, step, reading, look } = this;
    const isAside = step !== null && step.source !== "game";
    const better = step?.review?.loss ? step.best[0].move : undefined;
    drawBoard($("board"), positionAt(game, step), { last: step?.move, arrow: isAside ? step.move : better }, look);
    moveCursor($("graph"), (step?.ply ?? 0) / game.steps.length);
    $("detail").replaceChildren(...describe(game, step, reading));
    for (const id of ["board", "detail"]) $(id).classList.toggle("aside", isAside);
    this.highlight(step?.source === "engine" ? this.stepAt(step.ply) : step);
    $("play").textContent = this.timer ? say("pause") : say("play");
    $("copy").hidden = true;
    control("first").disabled = control("back").disabled = !step;
    control("forward").disabled = !this.next;
    control("last").disabled = step === this.stepAt(Infinity);
    this.onShow();
  }
}

/** The text is shown as well, since a page that is not secure may not use the clipboard. @param {string} text */
export async function copy(text) {
  $("copy").hidden = false;
  control("copy-text").value = text;
  control("copy-text").select();
  try {
    await navigator.clipboard.writeText(text);
    $("copied").textContent = say("copied");
  } catch {
    $("copied").textContent = say("copyByHand");
  }
}

/** @param {KeyboardEvent} event */
export function stepByKey(event) {
  const { key, target, altKey, ctrlKey, metaKey } = event;
  const id = { Home: "first", ArrowLeft: "back", ArrowRight: "forward", End: "last", Escape: "leave" }[key];
  const isTyping = target instanceof Element && target.matches(":read-write");
  if (!id || isTyping || altKey || ctrlKey || metaKey) return;
  event.preventDefault();
  // Firefox lets a menu change its choice even so.
  if (target instanceof HTMLSelectElement) target.blur();
  document.getElementById(id)?.click();
}
