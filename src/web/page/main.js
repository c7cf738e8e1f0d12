// The page as a whole: starting up, its two modes, and the user's preferences.

import { $, control } from "../../viewer/script/dom.js";
import { stepByKey } from "../../viewer/script/replay.js";
import { languageIndex, say, switchLanguage, translatePage } from "../../viewer/script/texts.js";
import { startAdviser } from "./adviser.js";
import { Analysis } from "./analysis.js";
import { recall, remember } from "./memory.js";
import { notify, showNotice } from "./notice.js";
import { followLink, listenForGames } from "./opening.js";
import { Play } from "./play.js";
import { listenForSharing } from "./sharing.js";
import { gameOf } from "./table.js";

/** @typedef {{ language: number, notation: number, letters: boolean, isAnalysis: boolean }} Preferences */

let isAnalysis = false;
control("notation").selectedIndex = [1, 2][languageIndex()];
recall("preferences", (/** @type {Preferences} */ kept) => {
  if (kept.language !== languageIndex()) switchLanguage();
  [control("notation").selectedIndex, control("letters").checked] = [kept.notation, kept.letters];
  isAnalysis = kept.isAnalysis;
});
translatePage();

/** @param {unknown} why */
const reportFailure = (why) => notify(() => say("noEngine", { why: `${why}` }));
await startAdviser(reportFailure)
  .catch((why) => {
    reportFailure(why);
    throw why;
  })
  .finally(() => $("loading").remove());

const [play, analysis] = [new Play(), new Analysis()];
const mode = () => (isAnalysis ? analysis : play);

function keepPreferences() {
  const [notation, letters] = [control("notation").selectedIndex, control("letters").checked];
  remember("preferences", { language: languageIndex(), notation, letters, isAnalysis });
}

/** @param {Play | Analysis} next */
function enter(next) {
  mode().close();
  isAnalysis = next === analysis;
  document.body.className = isAnalysis ? "analysing" : "playing";
  $("to-play").setAttribute("aria-pressed", `${!isAnalysis}`);
  $("to-analysis").setAttribute("aria-pressed", `${isAnalysis}`);
  notify();
  keepPreferences();
  next.open();
  scrollTo(0, 0);
}

/** @type {import("./opening.js").Opener} */
function analyse(record, plies) {
  $("library").hidden = true;
  analysis.take(record, plies);
  enter(analysis);
}

$("to-play").onclick = () => isAnalysis && enter(play);
$("to-analysis").onclick = () => isAnalysis || enter(analysis);
$("analyse-this").onclick = () => analyse(play.record(), Infinity);
$("play-here").onclick = () => {
  const { startFen, moves, sideToMove } = analysis.game;
  if (play.replaceGame(gameOf(startFen, moves), sideToMove)) enter(play);
};
$("language").onclick = () => {
  switchLanguage();
  keepPreferences();
  translatePage();
  showNotice();
  mode().show();
};
for (const id of ["notation", "letters"]) $(id).addEventListener("change", keepPreferences);
document.onkeydown = stepByKey;
listenForGames(analyse);
listenForSharing();

$("detail").before($("panel"));
$("moves").after($("setup"));
$("pgn").after($("sharing"));
$("replay").hidden = $("modes").hidden = false;
enter(mode());
await followLink(analyse);
