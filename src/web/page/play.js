// A game against the engine.

import { $, control, html } from "../../viewer/script/dom.js";
import { say } from "../../viewer/script/texts.js";
import { Game, GameRecord, Sheet } from "../package/bindings.js";
import { askMove, FULL_STRENGTH, stopAdviser } from "./adviser.js";
import { recall, remember } from "./memory.js";
import { chosenNotation, gameOf, rulingText, table } from "./table.js";

/** An answer any quicker is hard to follow. */
const LEAST_REPLY_MILLIS = 450;

/** @param {number} level */
function levelName(level) {
  if (level === 0) return say("beginner");
  return level === FULL_STRENGTH ? say("fullStrength") : say("level", { level });
}

export class Play {
  game = new Game();
  side = "red";
  level = 5;
  /** @type {string | undefined} */
  hint;
  replyTimer = 0;

  constructor() {
    recall("play", (/** @type {{ fen: string, moves: string[], side: string, level: number }} */ kept) => {
      [this.game, this.side, this.level] = [gameOf(kept.fen, kept.moves), kept.side, kept.level];
    });
    $("take-back").onclick = () => this.takeBack();
    $("hint").onclick = () => this.giveHint();
    $("new-game").onclick = () => this.replaceGame(new Game()) && this.open();
    $("side").onchange = () => {
      this.side = control("side").value;
      this.open();
    };
    $("level").onchange = () => {
      this.level = control("level").selectedIndex;
      this.goOn();
    };
  }

  get isUsersTurn() {
    return this.game.sideToMove === this.side;
  }

  /** The user's last move, and any reply. */
  get pliesToTakeBack() {
    return this.isUsersTurn ? 2 : 1;
  }

  record() {
    const record = new GameRecord(this.game);
    const names = [say("player"), say("chuheAtLevel", { level: this.level })];
    const [red, black] = this.side === "red" ? names : names.reverse();
    record.setTag("Red", red);
    record.setTag("Black", black);
    return record;
  }

  /** Says whether it did, as the user may want to keep a game in progress. @param {Game} game */
  replaceGame(game, side = this.side) {
    const isInProgress = this.game.moves.length >= this.pliesToTakeBack && !this.game.ruling();
    if (isInProgress && !confirm(say("replaceGame"))) return false;
    [this.game, this.side] = [game, side];
    return true;
  }

  open() {
    control("flip").checked = this.side === "black";
    this.goOn();
  }

  close() {
    clearTimeout(this.replyTimer);
    stopAdviser();
    this.hint = undefined;
  }

  show() {
    const levels = Array.from({ length: FULL_STRENGTH + 1 }, (_, level) => html("option", {}, levelName(level)));
    $("level").replaceChildren(...levels);
    [control("side").value, control("level").selectedIndex] = [this.side, this.level];
    control("take-back").disabled = this.game.moves.length < this.pliesToTakeBack;
    control("hint").disabled = !this.isUsersTurn || this.game.ruling() !== null;
    table.show(new Sheet(this.record()), this.game.moves, this);
  }

  /** Keeps and shows the game, and lets the engine move if it is its turn. */
  goOn() {
    this.close();
    remember("play", { fen: this.game.startFen, moves: this.game.moves, side: this.side, level: this.level });
    this.show();
    if (this.isUsersTurn || this.game.ruling()) return;
    const due = performance.now() + LEAST_REPLY_MILLIS;
    askMove(this.record(), this.level, ({ move }) => {
      this.replyTimer = window.setTimeout(() => this.play(move), due - performance.now());
    });
  }

  /** @param {string} move */
  play(move) {
    this.game.play(move);
    this.goOn();
  }

  takeBack() {
    for (let plies = this.pliesToTakeBack; plies > 0; plies--) this.game.undo();
    this.goOn();
  }

  giveHint() {
    control("hint").disabled = true;
    askMove(this.record(), FULL_STRENGTH, ({ move }) => {
      this.hint = move;
      this.show();
    });
  }

  /** @param {Game} seen */
  look(seen) {
    const [ruling, isPresent] = [seen.ruling(), seen.moves.length === this.game.moves.length];
    if (!isPresent) {
      table.tell([say("lookingBack")]);
    } else if (ruling) {
      const winner = { "1-0": "red", "0-1": "black", "1/2-1/2": null }[ruling.result];
      const verdict = winner === this.side ? say("youWin") : say("chuheWins");
      table.tell([winner ? verdict : say("drawn"), rulingText(ruling)], true);
    } else if (!this.isUsersTurn) {
      table.tell([say("thinking")]);
    } else if (this.hint) {
      table.tell([say("tryMove", { move: seen.spell(this.hint, chosenNotation()) })]);
      table.suggest([this.hint]);
    } else {
      table.tell([seen.inCheck ? say("inCheck") : say("yourMove")]);
    }
    return isPresent && !ruling && this.isUsersTurn;
  }
}
