// Moving freely in a game, with the engine's best lines and its review.

import { $, button, control, html } from "../../viewer/script/dom.js";
import { say, scoreText } from "../../viewer/script/texts.js";
import { Game, GameRecord, Sheet } from "../package/bindings.js";
import { readRecords } from "../package/records.js";
import { askLines, askReview, stopAdviser } from "./adviser.js";
import { recall, remember } from "./memory.js";
import { gameOf, rulingText, table } from "./table.js";

/** @import { Findings } from "./adviser.js" */

export class Analysis {
  sheet = new Sheet(new GameRecord(new Game()));
  /** Those of the sheet's review. @type {string | undefined} */
  verdicts;
  /** The game up to the board. */
  game = new Game();
  /** The best lines from there, once they have been asked for. @type {Findings | undefined} */
  findings;
  /** Set while a review is under way. @type {{ done: number, count: number } | undefined} */
  progress;

  constructor() {
    recall("analysis", (/** @type {{ pgn: string, verdicts?: string }} */ { pgn, verdicts }) => {
      const [record] = readRecords(pgn);
      if (record instanceof Error) throw record;
      [this.sheet, this.verdicts] = [new Sheet(record, verdicts), verdicts];
      this.game = gameOf(record.game().startFen, []);
    });
    recall("place", (/** @type {string[]} */ moves) => {
      this.game = gameOf(this.game.startFen, moves);
    });
    $("review").onclick = () => this.review();
    $("cancel").onclick = $("is-analysing").onchange = () => {
      this.close();
      this.show();
    };
  }

  /** Replaces the game, and puts the board after so many of its plies. @param {GameRecord} record */
  take(record, plies = 0) {
    const { startFen, moves } = record.game();
    this.close();
    [this.sheet, this.verdicts] = [new Sheet(record), undefined];
    this.game = gameOf(startFen, moves.slice(0, plies));
    this.keep();
  }

  keep() {
    remember("analysis", { pgn: this.sheet.record().toPgn("iccs"), verdicts: this.verdicts });
  }

  open() {
    this.show();
  }

  close() {
    stopAdviser();
    this.findings = this.progress = undefined;
  }

  show() {
    control("review").disabled = this.sheet.record().game().moves.length === 0;
    this.showProgress();
    table.show(this.sheet, this.game.moves, this);
  }

  /** @param {string} move */
  play(move) {
    const line = gameOf(this.game.startFen, [...this.game.moves, move]);
    this.sheet.addLine(line);
    this.keep();
    control("review").disabled = false;
    table.show(this.sheet, line.moves, this);
  }

  /** @param {Game} seen */
  look(seen) {
    const [ruling, hasMoved] = [seen.ruling(), `${seen.moves}` !== `${this.game.moves}`];
    this.game = seen;
    remember("place", seen.moves);
    table.tell(ruling ? [rulingText(ruling)] : [], true);
    control("play-here").disabled = ruling !== null;
    if (!this.progress && (hasMoved || !this.findings)) this.findLines();
    this.showLines();
    return true;
  }

  findLines() {
    this.close();
    if (!control("is-analysing").checked || this.game.ruling()) return;
    this.findings = { depth: 0, lines: [] };
    askLines(new GameRecord(this.game), (findings) => {
      this.findings = findings;
      this.showLines();
    });
  }

  showLines() {
    const { depth, lines } = this.findings ?? { depth: 0, lines: [] };
    const notation = control("notation").selectedIndex;
    $("depth").textContent = depth ? say("depth", { depth }) : "";
    // The buttons stay as the search deepens, or a click on one could be lost.
    const rows = /** @type {HTMLElement[]} */ ([...$("lines").children]);
    for (const row of rows.slice(lines.length)) row.remove();
    for (const [nth, { score, spellings }] of lines.entries()) {
      const row = rows[nth] ?? $("lines").appendChild(button({ class: `choice-${nth}` }, () => {}));
      row.onclick = () => this.play(spellings[0][0]);
      row.replaceChildren(html("b", {}, scoreText(score)), spellings[notation].join(" "));
    }
    table.suggest(lines.map(({ spellings }) => spellings[0][0]));
  }

  review() {
    const record = this.sheet.record();
    const progress = { done: 0, count: record.game().moves.length };
    this.close();
    this.progress = progress;
    askReview(record, (answer) => {
      if ("reviewed" in answer) {
        progress.done = answer.reviewed;
        return this.showProgress();
      }
      [this.sheet, this.verdicts] = [new Sheet(this.sheet.record(), answer.verdicts), answer.verdicts];
      this.keep();
      this.close();
      this.show();
    });
    this.show();
  }

  showProgress() {
    const { progress } = this;
    [$("idle").hidden, $("reviewing").hidden] = [!!progress, !progress];
    control("is-analysing").disabled = !!progress;
    if (!progress) return;
    $("reviewed").textContent = say("reviewed", progress);
    $("progress").setAttribute("value", `${progress.done / progress.count}`);
  }
}
