// The list of games: only one page of it is ever in the document.

import { $, control, html, shared } from "./dom.js";
import { pick, resultText, say } from "./texts.js";

/** @import { Entry } from "./game.js" */

const ROWS = 10;
const RESULTS = ["1-0", "1/2-1/2", "0-1"];

/** Text as a search sees it: narrow, in lower case, and simplified. @param {string} text */
const folded = (text) => [...text.normalize("NFKC").toLowerCase()].map((c) => shared.simplified[c] ?? c).join("");

/** Names are often padded, as "张　强" is, so spaces in them do not count. @param {Entry} entry */
function searchedText({ number, players, title, label, opening }) {
  return folded([number, players, title, label, opening].flat(2).join("|")).replace(/\s/g, "");
}

/** The choices of result, each with its test. @returns {[string, (entry: Entry) => boolean][]} */
function outcomes() {
  /** @type {ReturnType<typeof outcomes>} */
  const choices = [[say("anyResult"), () => true]];
  for (const [nth, label] of [say("redWins"), say("draws"), say("blackWins")].entries()) {
    choices.push([label, ({ result }) => result === RESULTS[nth]]);
  }
  for (const name of shared.entrants) {
    for (const [nth, label] of [
      say("winsOf", { name }),
      say("drawsOf", { name }),
      say("lossesOf", { name }),
    ].entries()) {
      choices.push([
        label,
        ({ players, result }) => [RESULTS[nth], RESULTS[2 - nth]][players.indexOf(name)] === result,
      ]);
    }
  }
  return choices;
}

export class GameList {
  page = 0;
  /** @type {Entry | undefined} */
  current;
  /** Made at the first search. @type {string[] | undefined} */
  texts;

  /**
   * @param {Entry[]} entries
   * @param {(entry: Entry) => void} choose
   */
  constructor(entries, choose) {
    this.entries = entries;
    this.found = entries;
    this.choose = choose;
    $("search").oninput = $("outcome").onchange = () => this.filter();
    $("earlier").onclick = () => this.showPage(this.page - 1);
    $("later").onclick = () => this.showPage(this.page + 1);
  }

  filter() {
    this.texts ??= this.entries.map(searchedText);
    const { texts } = this;
    const words = folded(control("search").value).split(/\s/);
    const [, hasOutcome] = outcomes()[control("outcome").selectedIndex];
    this.found = this.entries.filter(
      (entry, at) => hasOutcome(entry) && words.every((word) => texts[at].includes(word)),
    );
    this.showPage(0);
  }

  /** @param {Entry | undefined} entry */
  point(entry) {
    this.current = entry;
    const place = entry ? this.found.indexOf(entry) : -1;
    this.showPage(place < 0 ? this.page : Math.floor(place / ROWS));
  }

  show() {
    const chosen = Math.max(0, control("outcome").selectedIndex);
    $("outcome").replaceChildren(...outcomes().map(([label]) => html("option", {}, label)));
    control("outcome").selectedIndex = chosen;
    this.showPage(this.page);
  }

  /** @param {number} page */
  showPage(page) {
    this.page = page;
    const [first, count] = [page * ROWS, this.found.length];
    const last = Math.min(first + ROWS, count);
    $("rows").replaceChildren(...this.found.slice(first, last).map((entry) => this.row(entry)));
    $("range").textContent = count ? say("range", { first: first + 1, last, count }) : say("noMatch");
    control("earlier").disabled = page === 0;
    control("later").disabled = last === count;
  }

  /** @param {Entry} entry */
  row(entry) {
    const { number, title, label, opening, result } = entry;
    const [red, black] = entry.players.map((name, side) => {
      const accuracy = entry.accuracy[side] === null ? "" : ` (${entry.accuracy[side]}%)`;
      return html("span", { class: result === RESULTS[2 * side] ? "won" : "" }, pick(name) + accuracy);
    });
    const about = [label, opening].flatMap((words) => (words ? pick(words) : [])).join(" · ");
    const row = html(
      "tr",
      { class: entry === this.current ? "current" : "" },
      html("td", {}, html("a", { href: `#game=${number}` }, `${number}`)),
      html(
        "td",
        { class: "text" },
        html("div", { class: "title" }, title ?? ""),
        red,
        " – ",
        black,
        html("small", {}, about),
      ),
      html("td", {}, resultText(result)),
      html("td", { class: "optional" }, `${Math.ceil(entry.plies / 2)}`),
    );
    row.onclick = (event) => {
      event.preventDefault();
      this.choose(entry);
    };
    return row;
  }
}
