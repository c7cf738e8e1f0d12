// Opening games from a file, pasted text or a link. What is refused changes nothing.

import { $, control, html } from "../../viewer/script/dom.js";
import { resultText, say } from "../../viewer/script/texts.js";
import { Game, GameRecord } from "../package/bindings.js";
import { readRecords } from "../package/records.js";
import { notify, reasonOf } from "./notice.js";

/** Shows a game, with the board after so many plies. @typedef {(record: GameRecord, plies?: number) => void} Opener */

const MOST_MEBIBYTES = 64;
const MOST_GAMES = 2000;
const READING_MILLIS = 20;

/** @type {(record: GameRecord, nth: number) => HTMLElement} */
function libraryRow({ tags, result }, nth) {
  const players = [tags.Red, tags.Black].filter(Boolean).join(" – ");
  const parts = [tags.Title ?? tags.Event, players, resultText(result ?? "")];
  return html("option", {}, `${nth + 1}. ${parts.filter(Boolean).join(" · ")}`);
}

/** @param {Uint8Array | string} file */
async function readLibrary(file) {
  /** @type {{ records: GameRecord[], refusals: Error[], isCut: boolean }} */
  const library = { records: [], refusals: [], isCut: false };
  let since = performance.now();
  for (const game of readRecords(file)) {
    library.isCut = library.records.length + library.refusals.length === MOST_GAMES;
    if (library.isCut) break;
    if (game instanceof Error) library.refusals.push(game);
    else if (!game.isHeading) library.records.push(game);
    if (performance.now() - since < READING_MILLIS) continue;
    await new Promise((resolve) => setTimeout(resolve));
    since = performance.now();
  }
  return library;
}

/** @type {(file: Uint8Array | string, open: Opener, plies?: number) => Promise<boolean>} */
async function openLibrary(file, open, plies) {
  const { records, refusals, isCut } = await readLibrary(file);
  if (!records.length) {
    notify(() => say("notOpened", { why: refusals.length ? reasonOf(refusals[0]) : say("emptyBoard") }));
    return false;
  }
  /** @param {GameRecord} record */
  const choose = (record) => {
    open(record, plies);
    $("library").hidden = records.length < 2;
    const remarks = () => [
      ...(refusals.length ? [say("leftOut", { count: refusals.length, why: reasonOf(refusals[0]) })] : []),
      ...(isCut ? [say("onlyFirst", { count: MOST_GAMES })] : []),
      ...record.warnings,
    ];
    notify(() => remarks().join("\n"));
  };
  $("library").replaceChildren(...records.map(libraryRow));
  $("library").onchange = () => choose(records[control("library").selectedIndex]);
  choose(records[0]);
  return true;
}

/** @type {(file: File, open: Opener) => Promise<unknown>} */
async function openFile(file, open) {
  if (file.size > MOST_MEBIBYTES << 20) {
    return notify(() => say("notOpened", { why: say("tooLarge", { size: MOST_MEBIBYTES }) }));
  }
  return file.arrayBuffer().then(
    (bytes) => openLibrary(new Uint8Array(bytes), open),
    (error) => notify(() => say("notOpened", { why: reasonOf(error) })),
  );
}

/** Follows `#fen=` or `#pgn=…&ply=`, once: a reload must not undo what has been done since. @param {Opener} open */
export async function followLink(open) {
  const link = new URLSearchParams(location.hash.slice(1));
  const text = link.has("fen") ? `fen ${link.get("fen")}` : link.get("pgn");
  if (text === null) return;
  history.replaceState(null, "", location.href.split("#")[0]);
  await openLibrary(text, open, Math.max(0, Number(link.get("ply"))));
}

/** @param {Opener} open */
export function listenForGames(open) {
  const [picker, pasted] = [control("file"), control("pasted")];
  $("choose-file").onclick = () => picker.click();
  picker.onchange = async () => {
    const [file] = picker.files ?? [];
    if (file) await openFile(file, open);
    picker.value = "";
  };
  $("load").onclick = async () => {
    // With a label, even a FEN that is cut short gets its own reason.
    const text = /^\w+\/[\w/]*( .*)?$/.test(pasted.value.trim()) ? `fen ${pasted.value.trim()}` : pasted.value;
    if (await openLibrary(text, open)) pasted.value = "";
  };
  $("start-position").onclick = () => open(new GameRecord(new Game()));
  window.onhashchange = () => followLink(open);
}
