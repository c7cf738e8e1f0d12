// A person at a page, with a mouse or a finger.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { launch } from "puppeteer-core";
import { folder } from "./scratch.js";

/** @import { Page, Viewport } from "puppeteer-core" */

/** @type {Record<string, Viewport>} */
export const SCREENS = {
  desktop: { width: 1200, height: 800 },
  phone: { width: 360, height: 560, isMobile: true, hasTouch: true },
};

/** @param {string} names */
const onPath = (names) => execFileSync("sh", ["-c", names], { encoding: "utf8" }).trim();

export const launchChromium = () =>
  launch({
    executablePath: onPath("command -v chromium"),
    pipe: true,
    timeout: 120_000,
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--disable-component-update",
      ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
    ],
  });

/** @param {string} languages */
export const launchFirefox = (languages) =>
  launch({
    browser: "firefox",
    executablePath: onPath("command -v firefox-esr || command -v firefox"),
    timeout: 120_000,
    extraPrefsFirefox: { "intl.accept_languages": languages },
  });

export class Reader {
  /** Exceptions, dialogs and blocked requests. @type {string[]} */
  troubles = [];

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    page.on("pageerror", (error) => this.troubles.push(`${error}`));
    page.on("console", (message) => message.type() === "error" && this.troubles.push(message.text()));
    page.on("dialog", (dialog) => {
      this.troubles.push(dialog.message());
      dialog.dismiss();
    });
  }

  /** Loads a page afresh, whatever is open. @param {string} name @param {string} link */
  async open(name, link = "") {
    const file = join(folder, name.endsWith(".html") ? name : `${name}/report.html`);
    const visit = `?${performance.now()}`;
    await this.page.goto(`${pathToFileURL(file)}${visit}${link}`);
    // In Firefox `goto` also ends if the last page rewrites its link meanwhile.
    const isLoaded = `location.search === "${visit}" && document.readyState === "complete"`;
    await this.poll(30_000, async () => {
      if (!(await this.page.evaluate(isLoaded).catch(() => false))) return `${name} does not load`;
    });
  }

  /**
   * Waits until `findFault` finds none. Puppeteer's own way needs `eval`, which the pages forbid.
   * @param {number} milliseconds @param {() => Promise<string | undefined>} findFault
   */
  async poll(milliseconds, findFault) {
    const deadline = performance.now() + milliseconds;
    for (let fault = await findFault(); fault; fault = await findFault()) {
      assert.ok(performance.now() < deadline, fault);
      await sleep(30);
    }
  }

  /** @param {string} selector */
  async press(selector) {
    const point = await this.read(selector, (it) => {
      it.scrollIntoView({ block: "nearest" });
      const { left, right, top, bottom } = it.getClientRects()[0];
      const middle = (/** @type {number[]} */ [from, to, edge]) => (Math.max(from, 0) + Math.min(to, edge)) / 2;
      return [middle([left, right, innerWidth]), middle([top, bottom, innerHeight])];
    });
    await this.pressAt(point);
  }

  /** @param {number[]} point */
  async pressAt([x, y]) {
    const { page } = this;
    await (page.viewport()?.hasTouch ? page.touchscreen.tap(x, y) : page.mouse.click(x, y));
  }

  /**
   * Finds and reads elements in one step. Puppeteer's own ways take two, and a page may redraw between them.
   * @template T @param {string} selector @param {(it: HTMLElement) => T} read @returns {Promise<T[]>}
   */
  readAll(selector, read) {
    const all = `[...document.querySelectorAll(${JSON.stringify(selector)})]`;
    return /** @type {Promise<T[]>} */ (this.page.evaluate(`${all}.map(${read})`));
  }

  /**
   * The same for the first such element, which must be there. `given` goes to `read` too.
   * @template T
   * @template {Element} [E=HTMLElement]
   * @param {string} selector @param {(it: E, given: string) => T} read @returns {Promise<T>}
   */
  read(selector, read, given = "") {
    const [sought, second] = [selector, given].map((it) => JSON.stringify(it));
    const found = `document.querySelector(${sought}) ?? (() => { throw Error("there is no " + ${sought}); })()`;
    return /** @type {Promise<T>} */ (this.page.evaluate(`(${read})(${found}, ${second})`));
  }

  /** What can be read in each element. @param {string} selector */
  texts(selector) {
    // biome-ignore lint/performance/useDomNodeTextContent: the other language is there too, hidden.
    return this.readAll(selector, (it) => it.innerText.trim());
  }

  /** @param {string} selector */
  async text(selector) {
    return (await this.texts(selector)).join("\n");
  }

  /** @param {string} selector */
  async count(selector) {
    return (await this.readAll(selector, (it) => it.checkVisibility())).filter(Boolean).length;
  }

  /** @param {string} selector */
  isOnScreen(selector) {
    return this.read(selector, (it) => {
      const { top, bottom, height } = it.getBoundingClientRect();
      return height > 0 && top >= 0 && bottom <= innerHeight;
    });
  }

  /** The pieces that are drawn, as the first field of a FEN. */
  async board() {
    const letters = Object.fromEntries(
      [..."帅仕相马车炮兵将士象卒帥馬車砲將"].map((face, at) => [face, "kabnrcpkabpknrck"[at]]),
    );
    const pieces = await this.readAll("#board .piece", (it) => [
      it.getAttribute("transform"),
      it.textContent,
      it.classList[1],
    ]);
    const rows = Array.from({ length: 10 }, () => Array(9).fill("."));
    for (const [place, face, side] of pieces) {
      const [x, y] = (place?.match(/\d+/g) ?? []).map((it) => Number(it) / 100);
      const letter = letters[face ?? ""];
      rows[y][x] = side === "red" ? letter.toUpperCase() : letter;
    }
    return rows.map((row) => row.join("").replace(/\.+/g, (gap) => `${gap.length}`)).join("/");
  }

  /** The numbers of the games that a search finds. @param {string} words */
  async search(words) {
    await this.read("#search", (/** @type {HTMLInputElement} */ field) => {
      field.focus();
      field.select();
    });
    await this.page.keyboard.sendCharacter(words);
    return this.texts("#rows a");
  }
}
