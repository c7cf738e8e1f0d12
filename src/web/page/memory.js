// What outlasts a reload. Each thing has its own key, so a tab replaces only what it has changed.

import { say } from "../../viewer/script/texts.js";
import { notify } from "./notice.js";

let hasWarned = false;

/** @type {(name: string, value: object) => void} */
export function remember(name, value) {
  try {
    localStorage.setItem(`chuhe.${name}`, JSON.stringify(value));
  } catch {
    if (!hasWarned) notify(() => say("notKept"));
    hasWarned = true;
  }
}

/**
 * Gives `use` what was remembered, if anything was. It may throw at what it cannot use.
 * @template T
 * @param {string} name
 * @param {(value: T) => void} use
 */
export function recall(name, use) {
  try {
    const kept = localStorage.getItem(`chuhe.${name}`);
    if (kept) use(JSON.parse(kept));
  } catch {
    // The page then starts afresh, as it does in a browser that keeps nothing.
  }
}
