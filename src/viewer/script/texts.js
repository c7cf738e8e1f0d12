// The reader's language. The texts come from the catalogue in `language/say.rs`.

import { shared } from "./dom.js";

/** English and Chinese, or what is the same in both. @typedef {string | [string, string]} Words */

const LANGUAGES = ["en", "zh-Hans"];
let language = navigator.languages.find((tag) => /^(en|zh)\b/.test(tag))?.startsWith("zh") ? 1 : 0;

export const languageIndex = () => language;

/** @param {Words} words */
export const pick = (words) => (typeof words === "string" ? words : words[language]);

/**
 * @param {string} name
 * @param {Record<string, string | number>} gaps
 */
export function say(name, gaps = {}) {
  return pick(shared.texts[name]).replace(/\{(\w+)\}/g, (_, gap) => `${gaps[gap]}`);
}

/** @param {import("./position.js").Side} side */
export const sideName = (side) => (side === "red" ? say("red") : say("black"));

/** @param {import("./game.js").Score | null | undefined} score */
export function scoreText(score) {
  if (typeof score !== "number") return score ?? "";
  return (score > 0 ? "+" : "") + (score / 100).toFixed(2);
}

/** @param {number} thousandths */
export const percentText = (thousandths) => (thousandths / 10).toFixed(1);

/** @param {string} result */
export const resultText = (result) => result.replaceAll("1/2", "½").replace("-", "–");

export function switchLanguage() {
  language = 1 - language;
}

/** Fills in the elements that name their text. */
export function translatePage() {
  document.documentElement.lang = LANGUAGES[language];
  document.title = pick(shared.title);
  for (const node of document.querySelectorAll("[data-say], [data-label]")) {
    const { say: text, label } = /** @type {HTMLElement} */ (node).dataset;
    if (text) node.textContent = say(text);
    if (label) node.setAttribute("aria-label", say(label));
    if (label && "placeholder" in node) node.placeholder = say(label);
  }
}
