// Moving a piece, by two taps or by dragging.

import { pointOf, squareAt } from "../../viewer/script/board.js";
import { $, svg } from "../../viewer/script/dom.js";
import { readMove } from "../../viewer/script/position.js";

/** @import { Look } from "../../viewer/script/board.js" */
/**
 * What may be played on the board that is shown.
 * @typedef {object} Choice
 * @property {string[]} moves
 * @property {string[]} losing those of them that lose by repetition
 * @property {Look} look
 * @property {(move: string, wasDragged: boolean) => void} play
 */

/** A finger that slips less than this, where points are 100 apart, has only tapped. */
const SLIP = 25;

/** @type {(square: number) => SVGElement | null} */
export const pieceOn = (square) => $("board").querySelector(`[data-square="${square}"]`);

/** @type {(square: number, look: Look, r: number, kind: string) => SVGElement} */
export function ringAt(square, look, r, kind) {
  const { x, y } = pointOf(square, look);
  return svg("circle", { cx: x, cy: y, r, class: kind });
}

/** @param {{ clientX: number, clientY: number }} pointer */
function pointUnder({ clientX, clientY }) {
  const board = /** @type {SVGSVGElement} */ (/** @type {Element} */ ($("board")));
  return new DOMPoint(clientX, clientY).matrixTransform(board.getScreenCTM()?.inverse());
}

/** @type {Hand | undefined} */
let presentHand;
// A finger scrolls the page, unless it has just taken hold of a piece.
$("board").addEventListener("touchstart", (event) => presentHand?.grip && event.preventDefault(), { passive: false });

/** It takes over the board, which has just been drawn, from any earlier one. */
export class Hand {
  marks = svg("g", {});
  /** The square of the chosen piece. @type {number | undefined} */
  chosen;
  /** While it is held. @type {{ start: DOMPoint, isDragged: boolean, wasChosen: boolean } | undefined} */
  grip;

  /** @param {Choice} choice */
  constructor(choice) {
    this.choice = choice;
    const board = $("board");
    board.append(this.marks);
    board.classList.toggle("can-move", choice.moves.length > 0);
    board.onpointerdown = (event) => event.isPrimary && event.button === 0 && this.press(event);
    board.onpointermove = (event) => event.isPrimary && this.drag(pointUnder(event));
    board.onpointerup = (event) => event.isPrimary && this.release(squareAt(pointUnder(event), choice.look));
    board.onpointercancel = () => this.release(undefined);
    presentHand = this;
  }

  /** @param {number | undefined} square */
  movesFrom(square) {
    return this.choice.moves.filter((move) => readMove(move).from === square);
  }

  /** @param {number | undefined} square */
  moveTo(square) {
    return this.movesFrom(this.chosen).find((move) => readMove(move).to === square);
  }

  /** @param {number | undefined} square */
  choose(square) {
    const { look, losing } = this.choice;
    this.chosen = square;
    const targets = this.movesFrom(square).map((move) => {
      const { to } = readMove(move);
      if (pieceOn(to)) return ringAt(to, look, 49, "target capture");
      return ringAt(to, look, 16, losing.includes(move) ? "target losing" : "target");
    });
    this.marks.replaceChildren(...(square === undefined ? [] : [ringAt(square, look, 48, "chosen")]), ...targets);
  }

  /** @param {PointerEvent} event */
  press(event) {
    const start = pointUnder(event);
    const square = squareAt(start, this.choice.look);
    const move = this.moveTo(square);
    if (move) return this.choice.play(move, false);
    if (!this.movesFrom(square).length) return this.choose(undefined);
    this.grip = { start, isDragged: false, wasChosen: square === this.chosen };
    this.choose(square);
    $("board").setPointerCapture(event.pointerId);
  }

  /** @param {DOMPoint} point */
  drag({ x, y }) {
    if (!this.grip) return;
    this.grip.isDragged ||= Math.hypot(x - this.grip.start.x, y - this.grip.start.y) > SLIP;
    if (this.grip.isDragged) this.putPiece({ x, y });
  }

  /** @param {number | undefined} square */
  release(square) {
    const { grip, chosen } = this;
    if (!grip || chosen === undefined) return;
    this.grip = undefined;
    const move = this.moveTo(square);
    if (move) return this.choice.play(move, true);
    this.putPiece(pointOf(chosen, this.choice.look));
    if (square !== chosen || (grip.wasChosen && !grip.isDragged)) this.choose(undefined);
  }

  /** @param {{ x: number, y: number }} point */
  putPiece({ x, y }) {
    const piece = this.chosen === undefined ? null : pieceOn(this.chosen);
    piece?.setAttribute("transform", `translate(${x} ${y})`);
    if (piece?.nextSibling) $("board").append(piece);
  }
}
