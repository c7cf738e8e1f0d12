// A review at a glance: each side's accuracy, the moves that decided the game, and a legend.

import { button, html, shared } from "./dom.js";
import { MARK_CLASSES } from "./graph.js";
import { bubble, moveText, numberText } from "./moves.js";
import { sideAt } from "./position.js";
import { percentText, pick, say, sideName } from "./texts.js";

/** @import { Game, Step } from "./game.js" */
/** @import { Reading } from "./moves.js" */

/** @type {(game: Game, turn: number) => HTMLElement} */
function sideFigures({ steps, accuracy }, turn) {
  const side = sideAt(turn);
  const counts = shared.marks.map(([mark]) => {
    const count = steps.filter((step) => sideAt(step.turn) === side && step.review?.mark === mark).length;
    return html("span", { class: MARK_CLASSES[mark] }, `${mark} ${count}`);
  });
  const percent = accuracy[turn] === null ? "–" : `${accuracy[turn]}%`;
  return html("p", {}, html("span", { class: side }, sideName(side)), html("b", {}, percent), ...counts);
}

/** @type {(step: Step, reading: Reading) => HTMLElement} */
function turningPoint(step, { notation, go }) {
  const better = say("better", { move: step.best[0].spellings[notation] });
  const loss = say("loss", { loss: percentText(step.review?.loss ?? 0) });
  const name = html("b", {}, numberText(step), moveText(step, notation));
  return button({}, () => go(step), name, html("small", {}, `${better} · ${loss}`));
}

/** @type {(game: Game, reading: Reading) => HTMLElement[]} */
export function digest(game, reading) {
  if (!game.steps[0]?.review) return [];
  const turns = game.steps.filter((step) => step.review?.isTurningPoint).map((step) => turningPoint(step, reading));
  const listed = html("div", {}, ...(turns.length ? turns : [say("noTurningPoint")]));
  return [
    html("div", { id: "turns" }, html("h3", {}, say("turningPoints")), listed),
    html("div", { id: "accuracy" }, html("h3", {}, say("accuracy")), sideFigures(game, 0), sideFigures(game, 1)),
  ];
}

/** @type {(game: Game) => HTMLElement[]} */
export function legend(game) {
  if (!game.steps[0]?.review) return [];
  const marks = shared.marks.map(([mark, name, loss]) =>
    html("span", { class: MARK_CLASSES[mark] }, say("legend", { mark, name: pick(name), loss })),
  );
  return [html("p", {}, ...marks, html("span", {}, bubble(), ` ${say("hasComment")}`)), html("p", {}, say("scale"))];
}
