// The page as a whole: its language, and the link `#game=N&ply=P` to what it shows.

import { $, control, shared } from "./dom.js";
import { readEntries, readGame } from "./game.js";
import { GameList } from "./list.js";
import { Replay, stepByKey } from "./replay.js";
import { say, switchLanguage, translatePage } from "./texts.js";

/** Browsers refuse an address that changes too often. */
const LINK_DELAY = 150;

const allEntries = readEntries();
const gameList = new GameList(allEntries, ({ number }) => {
  history.pushState(null, "", `#game=${number}`);
  openLink();
  $("replay").scrollIntoView();
});
/** @type {Replay | undefined} */
let replay;
let linkTimer = 0;

const linked = () => new URLSearchParams(location.hash.slice(1));

/** @type {(number: number, ply: number) => void} */
function keepLink(number, ply) {
  clearTimeout(linkTimer);
  linkTimer = window.setTimeout(() => history.replaceState(null, "", `#game=${number}&ply=${ply}`), LINK_DELAY);
}

function showMissing() {
  $("missing").textContent = say("noSuchGame", { number: linked().get("game") ?? "" });
}

function openLink() {
  clearTimeout(linkTimer);
  replay?.stop();
  const number = linked().get("game");
  const entry = number === null ? allEntries[0] : allEntries.find((it) => it.number === Number(number));
  const isMissing = number !== null && !entry;
  $("missing").hidden = !isMissing;
  $("list").hidden = allEntries.length < (isMissing ? 1 : 2);
  $("replay").hidden = !entry;
  showMissing();
  gameList.point(entry);
  replay =
    entry &&
    new Replay(readGame(entry, shared.spellings), Number(linked().get("ply")), (ply) => keepLink(entry.number, ply));
}

function followLink() {
  openLink();
  if (location.hash) $(replay ? "stage" : "missing").scrollIntoView();
}

function showLanguage() {
  translatePage();
  showMissing();
  gameList.show();
  replay?.show();
}

$("language").onclick = () => {
  switchLanguage();
  showLanguage();
};
document.onkeydown = (event) => replay && stepByKey(event);
window.onhashchange = followLink;
control("notation").selectedIndex = shared.notation;
showLanguage();
followLink();
