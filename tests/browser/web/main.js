// Tests the npm package and `chuhe.html`. `.ci/check-web` runs it.

import assert from "node:assert/strict";
import { after, afterEach, describe } from "node:test";
import { launchChromium, launchFirefox, SCREENS } from "../reader.js";
import { testEmbedding } from "./embedding.js";
import { testLibrary, testWorker } from "./package.js";
import { testAnalysis, testEssentials, testPlay } from "./page.js";
import { Player } from "./player.js";

const [chromium, firefox] = await Promise.all([launchChromium(), launchFirefox("en")]);
after(() => Promise.all([chromium.close(), firefox.close()]));
const [phone, desktop] = [(await chromium.pages())[0], (await firefox.pages())[0]].map((page) => new Player(page));
await phone.page.setViewport(SCREENS.phone);

describe("Node.js", () => {
  testWorker();
  testLibrary();
});

for (const [name, player] of Object.entries({ "Chromium on a phone": phone, "Firefox on a desktop": desktop })) {
  describe(name, () => {
    afterEach(() => assert.deepEqual(player.troubles.splice(0), []));
    testEssentials(player);
    if (player === phone) {
      testPlay(player);
      testAnalysis(player);
    }
    // Under remote control, Firefox runs WebAssembly about ten times more slowly.
    testEmbedding(player, player === phone ? 100 : 1000);
  });
}
