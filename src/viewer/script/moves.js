// The list of moves, with the record's variations under the moves that they replace.

import { button, html } from "./dom.js";
import { MARK_CLASSES } from "./graph.js";
import { numberAt, sideAt } from "./position.js";
import { say, scoreText } from "./texts.js";

/** @import { Step } from "./game.js" */
/** How moves are spelt, and what choosing one does. @typedef {{ notation: number, go: (step: Step) => void }} Reading */

/** Deeper variations are indented no further. */
const MOST_INDENTS = 5;

/** @param {Step} step */
export const numberText = ({ turn }) => `${numberAt(turn)}${sideAt(turn) === "red" ? "." : "…"} `;

export const bubble = () => html("i", { class: "bubble", role: "img", "aria-label": say("hasComment") });

/** A move with the record's mark, and then the review's. @type {(step: Step, notation: number) => HTMLElement} */
export function moveText({ spellings, mark, review }, notation) {
  const marks = [...new Set([mark, review?.mark])].filter(Boolean).join(" ");
  return html("span", { class: MARK_CLASSES[review?.mark ?? ""] ?? "" }, spellings[notation], marks);
}

/** @type {(step: Step, reading: Reading, isNumbered: boolean) => HTMLElement} */
export function moveButton(step, { notation, go }, isNumbered) {
  const text = moveText(step, notation);
  if (isNumbered) text.prepend(numberText(step));
  if (step.comment || step.preface) text.append(bubble());
  return button({ class: "move" }, () => go(step), text);
}

/**
 * A row for each variation of a move, and for those within them.
 * @param {Step} replaced
 * @param {(step: Step, isNumbered: boolean) => HTMLElement} cell
 */
function variationRows(replaced, cell) {
  const rows = [];
  const waiting = replaced.variations.map((line) => ({ line, depth: 0 })).reverse();
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const { line, depth } = next;
    const cells = line.map((step, index) => cell(step, !index || sideAt(step.turn) === "red"));
    rows.push(html("div", { class: "line", style: `--depth: ${Math.min(depth, MOST_INDENTS)}` }, ...cells));
    for (const inner of line.flatMap((step) => step.variations).reverse())
      waiting.push({ line: inner, depth: depth + 1 });
  }
  return rows;
}

/**
 * @param {HTMLElement} list
 * @param {Step[]} steps
 * @param {Reading} reading
 * @returns {(step: Step | null) => void} shows which move is the current one
 */
export function listMoves(list, steps, reading) {
  /** @type {Map<Step | null, HTMLElement>} */
  const buttons = new Map();
  /** @type {(step: Step, isNumbered: boolean) => HTMLElement} */
  const cell = (step, isNumbered) => {
    const made = moveButton(step, reading, isNumbered);
    buttons.set(step, made);
    return made;
  };
  list.replaceChildren();
  for (const step of steps) {
    const [move, isBlack] = [cell(step, false), sideAt(step.turn) === "black"];
    move.append(html("small", {}, scoreText(step.score)));
    if (!isBlack || !step.before || step.before.variations.length) {
      list.append(html("span", {}, `${numberAt(step.turn)}`));
      move.classList.toggle("black-first", isBlack);
    }
    list.append(move);
    for (const row of variationRows(step, cell)) list.append(row);
  }
  return (step) => {
    list.querySelector(".current")?.classList.remove("current");
    const current = buttons.get(step);
    current?.classList.add("current");
    const [top, height] = [current?.offsetTop ?? 0, current?.offsetHeight ?? 0];
    if (top < list.scrollTop || top + height > list.scrollTop + list.clientHeight) {
      list.scrollTop = top - list.clientHeight / 2;
    }
  };
}
