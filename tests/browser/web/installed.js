// The packed package, installed in an empty folder, with the manual's examples and the page beside it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chuhe, folder, root, write } from "../scratch.js";

const dist = join(root, "target/dist");
const archive = join(dist, `${chuhe("--version").trim().replace(" ", "-")}.tgz`);
execFileSync("npm", ["install", "--prefix", folder, "--offline", "--no-audit", "--no-fund", archive]);
copyFileSync(join(dist, "chuhe.html"), join(folder, "chuhe.html"));

const manual = ["web", "guis"].map((name) => readFileSync(join(root, `docs/${name}.md`), "utf8")).join("");
for (const [, code, name] of manual.matchAll(/```js\n((?:#!.*?\n)?\/\/ (\w+\.m?js).*?)```/gs)) write(name, code);

/** @type {typeof import("../../../target/web/package/index.js")} */
export const library = await import(`${pathToFileURL(join(folder, "node_modules/chuhe/index.js"))}`);

/** A dialogue with the worker. */
export class Client {
  /** @type {string[]} */
  heard = [];
  wake = () => {};
  engine = library.startEngine((line) => {
    this.heard.push(line);
    this.wake();
  });

  /** Sends lines, and returns all that is heard up to an answer. @type {(lines: string, answer: RegExp) => Promise<string>} */
  async ask(lines, answer) {
    this.engine.send(lines);
    const signal = AbortSignal.timeout(60_000);
    for (;;) {
      const last = this.heard.findIndex((line) => answer.test(line));
      if (last >= 0) return this.heard.splice(0, last + 1).join("\n");
      assert.ok(!signal.aborted, `no ${answer} after ${lines}: ${this.heard.slice(-3)}`);
      await new Promise((resolve) => {
        this.wake = signal.onabort = () => resolve(undefined);
      });
    }
  }
}
