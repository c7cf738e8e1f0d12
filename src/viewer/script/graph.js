// Who is ahead, drawn into an SVG element 1000 wide, with Red's side of the axis at the top.

import { svg } from "./dom.js";
import { sideAt } from "./position.js";

/** @import { Step } from "./game.js" */

/** @type {Record<string, string>} */
export const MARK_CLASSES = { "?!": "inaccuracy", "?": "mistake", "??": "blunder" };

/** From -1 to 1. Other engines' scores have no known odds: small leads get room, and large ones level off. @param {Step} step */
function redLead({ review, turn, score = 0 }) {
  if (review) return (review.chances / 500 - 1) * (sideAt(turn) === "red" ? 1 : -1);
  if (typeof score === "string") return score[0] === "+" ? 1 : -1;
  return score / (Math.abs(score) + 400);
}

/** @param {{ x: number, y: number }[]} points */
const through = (points) => points.map(({ x, y }, n) => `${n ? "L" : "M"}${x} ${y}`).join("");

/**
 * @param {Element} graph
 * @param {Step[]} steps
 * @param {boolean} isScoredByPlayers which gives each side a line of its own
 */
export function drawGraph(graph, steps, isScoredByPlayers) {
  const scored = steps.filter((step) => step.score != null);
  const points = scored.map((step) => ({ step, x: (1000 * step.ply) / steps.length, y: -94 * redLead(step) }));
  /** @type {(side: string, clip: typeof Math.min) => SVGElement} */
  const area = (side, clip) => {
    const outline = through(points.map(({ x, y }) => ({ x, y: clip(y, 0) })));
    return svg("path", { class: `area ${side}`, d: `${outline}V0H${points[0].x}z` });
  };
  /** @param {string} side */
  const ownLine = (side) =>
    svg("path", { class: side, d: through(points.filter((p) => sideAt(p.step.turn) === side)) });
  const curves = () =>
    isScoredByPlayers
      ? [ownLine("black"), ownLine("red")]
      : [area("red", Math.min), area("black", Math.max), svg("path", { d: through(points) })];
  const dots = points
    .filter(({ step }) => step.review?.mark || step.review?.isTurningPoint)
    .map(({ x, y, step }) =>
      svg("path", { class: `dot ${MARK_CLASSES[step.review?.mark ?? ""] ?? ""}`, d: `M${x} ${y}h0` }),
    );
  graph.replaceChildren(
    svg("path", { class: "axis", d: "M0 0H1000" }),
    ...(points.length ? [...curves(), ...dots, svg("path", { class: "cursor" })] : []),
  );
}

/** @type {(graph: Element, share: number) => void} */
export function moveCursor(graph, share) {
  graph.querySelector(".cursor")?.setAttribute("d", `M${1000 * share} -100v200`);
}

/**
 * A mouse can drag along the graph. A finger only taps it, so that a swipe scrolls the page.
 * @param {HTMLElement} graph
 * @param {(share: number) => void} seek
 */
export function listenToGraph(graph, seek) {
  /** @param {MouseEvent} event */
  const follow = ({ clientX }) => {
    const { left, width } = graph.getBoundingClientRect();
    seek((clientX - left) / width);
  };
  graph.onclick = follow;
  graph.onpointermove = (event) => event.pointerType === "mouse" && event.buttons && follow(event);
}
