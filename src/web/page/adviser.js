// The engine, which thinks in a worker about one thing at a time. `adviser.rs` answers.

import { $ } from "../../viewer/script/dom.js";
import { moduleBytes } from "../package/binary.js";
import init from "../package/bindings.js";

/** @import { GameRecord } from "../package/bindings.js" */
/** Its moves are spelt in each notation. @typedef {{ score: number | string, spellings: string[][] }} BestLine */
/** @typedef {{ depth: number, lines: BestLine[] }} Findings */

export const FULL_STRENGTH = 20;

/** @type {Worker} */
let thinker;
let lastAsked = 0;
/** @type {(answer: never) => void} */
let onAnswer = () => {};

/** Makes the module ready both here and in the worker. @param {(why: string) => void} onFailure */
export async function startAdviser(onFailure) {
  const module = await WebAssembly.compile(await moduleBytes());
  thinker = new Worker(URL.createObjectURL(new Blob([$("worker").textContent], { type: "text/javascript" })));
  thinker.onerror = ({ message }) => onFailure(message);
  thinker.onmessage = ({ data }) => {
    const [id, answer] = JSON.parse(data);
    if (id === lastAsked) onAnswer(/** @type {never} */ (answer));
  };
  thinker.postMessage(module);
  await init({ module_or_path: module });
}

/** @type {(work: string | object, record: GameRecord, hear: (answer: never) => void) => void} */
function ask(work, record, hear) {
  onAnswer = hear;
  thinker.postMessage(JSON.stringify({ id: ++lastAsked, work, pgn: record.toPgn("iccs") }));
}

/** No more is heard of what was last asked. */
export function stopAdviser() {
  lastAsked++;
  thinker.postMessage("null");
}

/** @type {(record: GameRecord, level: number, hear: (answer: { move: string }) => void) => void} */
export const askMove = (record, level, hear) => ask({ move: level }, record, hear);

/** @type {(record: GameRecord, hear: (answer: Findings) => void) => void} */
export const askLines = (record, hear) => ask("lines", record, hear);

/** @type {(record: GameRecord, hear: (answer: { reviewed: number } | { verdicts: string }) => void) => void} */
export const askReview = (record, hear) => ask("review", record, hear);
