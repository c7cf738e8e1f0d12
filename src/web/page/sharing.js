// Taking away what is on the table: as a file, or as a link that `opening.js` follows.

import { $, html } from "../../viewer/script/dom.js";
import { copy } from "../../viewer/script/replay.js";
import { gameOf, table } from "./table.js";

/** @param {Record<string, string>} fields */
const copyLink = (fields) => copy(`${location.href.split("#")[0]}#${new URLSearchParams(fields)}`);

export function listenForSharing() {
  $("save").onclick = () => {
    const href = `data:application/x-chess-pgn;charset=utf-8,${encodeURIComponent(table.pgn())}`;
    html("a", { href, download: "chuhe.pgn" }).click();
  };
  $("link-position").onclick = () => copyLink({ fen: gameOf(table.sheet?.record().game().startFen, table.moves).fen });
  $("link-game").onclick = () =>
    copyLink({ pgn: table.sheet?.record().toPgn("iccs").trim() ?? "", ply: `${table.replay?.step?.ply ?? 0}` });
}
