// All that is known of the current move.

import { button, html } from "./dom.js";
import { moveButton, moveText, numberText } from "./moves.js";
import { sideAt } from "./position.js";
import { percentText, pick, say, scoreText, sideName } from "./texts.js";

/** @import { Game, Step } from "./game.js" */
/** @import { Reading } from "./moves.js" */

/** @param {Step} step */
function facts({ score, depth, millis, review, turn }) {
  const known = [
    score != null && say("scoreForRed", { score: scoreText(score) }),
    depth != null && say("depth", { depth }),
    millis != null && say("seconds", { seconds: (millis / 1000).toFixed(3) }),
  ];
  if (review) {
    const [best, played] = [review.chances + review.loss, review.chances].map(percentText);
    known.push(say("chances", { side: sideName(sideAt(turn)), best, played }));
    known.push(say("loss", { loss: percentText(review.loss) }));
  }
  return known.filter(Boolean).join(" · ");
}

/** The sign of being off the game, with the way back. @type {(step: Step, played: Step, reading: Reading) => HTMLElement} */
function banner(step, played, { notation, go }) {
  const gaps = { move: numberText(played) + played.spellings[notation] };
  const text = step.source === "engine" ? say("engineLine", gaps) : say("recordLine", gaps);
  const leave = button({ id: "leave" }, () => go(played), say("backToGame"));
  return html("div", { class: "banner" }, html("span", {}, text), leave);
}

/** @type {(current: Step, played: Step, reading: Reading) => HTMLElement} */
function bestLine(current, { best, review }, reading) {
  const buttons = best.map((step) => moveButton(step, reading, false));
  buttons[best.indexOf(current)]?.classList.add("current");
  return html("p", { id: "best" }, say("bestLine", { score: scoreText(review?.bestScore) }), ...buttons);
}

/** @type {(game: Game, step: Step | null, reading: Reading) => HTMLElement[]} */
export function describe(game, step, reading) {
  if (!step) return [html("p", {}, html("b", {}, say("start"))), html("p", { class: "faint" }, say("howToStep"))];
  const played = game.steps[step.ply - 1];
  const name = html("b", {}, numberText(step), moveText(step, reading.notation));
  return [
    ...(step === played ? [] : [banner(step, played, reading)]),
    html("p", {}, step.preface ?? ""),
    html("p", { id: "current" }, name, step.review?.kind ? `\u2003${pick(step.review.kind)}` : ""),
    html("p", { class: "faint" }, facts(step)),
    html("p", {}, pick(step.comment ?? "")),
    ...(step.source !== "record" && played.review ? [bestLine(step, played, reading)] : []),
  ];
}
