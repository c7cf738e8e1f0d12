// A person at `chuhe.html`.

import { Reader } from "../reader.js";

export class Player extends Reader {
  /** Opens the page as for the first time, in English and with moves in ICCS. */
  async arrive(link = "") {
    await this.open("chuhe.html");
    await this.until("#status p, #lines button");
    await this.page.evaluate(() => {
      localStorage.clear();
      localStorage.setItem("chuhe.preferences", JSON.stringify({ language: 0, notation: 0 }));
    });
    await this.comeBack(link);
  }

  async comeBack(link = "") {
    await this.open("chuhe.html", link);
    await this.until(link ? ".analysing, #notice:not([hidden])" : "#board .piece");
  }

  /** Waits for an element, or for some text in it. */
  until(/** @type {string} */ selector, pattern = "") {
    return this.poll(90_000, async () => {
      const text = await this.page.evaluate((it) => document.querySelector(it)?.textContent, selector);
      if (text === undefined || !RegExp(pattern).test(text)) return `${selector} has ${text}, and not ${pattern}`;
    });
  }

  /** Where a square is on the screen. @param {string} square */
  pointAt(square) {
    return this.read(
      "#board",
      (/** @type {SVGSVGElement} */ board, square) => {
        board.scrollIntoView({ block: "nearest" });
        const [x, y] = [100 * (square.charCodeAt(0) - 97), 900 - 100 * Number(square[1])];
        const isFlipped = document.querySelector("#flip:checked");
        const point = new DOMPoint(isFlipped ? 800 - x : x, isFlipped ? 900 - y : y);
        const seen = point.matrixTransform(board.getScreenCTM() ?? undefined);
        return /** @type {[number, number]} */ ([Math.round(seen.x), Math.round(seen.y)]);
      },
      square,
    );
  }

  /** Taps each square in some text, such as a move. @param {string} squares */
  async tap(squares) {
    for (const square of squares.match(/[a-i]\d/g) ?? []) await this.pressAt(await this.pointAt(square));
  }

  /** @param {string} move */
  async drag(move) {
    const [from, to] = [await this.pointAt(move.slice(0, 2)), await this.pointAt(move.slice(2))];
    const { mouse, touchscreen } = this.page;
    if (this.page.viewport()?.hasTouch) {
      const finger = await touchscreen.touchStart(...from);
      await finger.move(...to);
      return finger.end();
    }
    await mouse.move(...from);
    await mouse.down();
    await mouse.move(...to, { steps: 2 });
    await mouse.up();
  }

  /** Those of the main line. */
  async moves() {
    return (await this.texts("#moves > .move > span")).join(" ");
  }

  /** @param {string} text */
  async paste(text) {
    await this.read("#pasted", (field, value) => Object.assign(field, { value }) && null, text);
    await this.press("#load");
  }

  /** @param {string} path */
  async openFile(path) {
    await (await this.page.$("input#file"))?.uploadFile(path);
  }

  /** The text that a button offers for copying. @param {string} button */
  async copied(button) {
    await this.press(button);
    return this.read("#copy-text", (/** @type {HTMLTextAreaElement} */ field) => field.value);
  }
}
