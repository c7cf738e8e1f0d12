// Drives the pages in real browsers. `.ci/check-pages` runs it.

import assert from "node:assert/strict";
import { after, afterEach, describe, test } from "node:test";
import { stepAfterUsingTheMenu, testEveryPage, testOnAPhone } from "./every-page.js";
import { launchChromium, launchFirefox, Reader, SCREENS } from "./reader.js";
import { followBetterLine, testReviews } from "./review.js";
import { testTournaments } from "./tournament.js";

const chromium = await launchChromium();
const readers = [];
for (const [name, screen] of Object.entries(SCREENS)) {
  const page = await (await chromium.createBrowserContext()).newPage();
  await page.setViewport(screen);
  readers.push({ name, reader: new Reader(page) });
}
after(() => chromium.close());

for (const { name, reader } of readers) {
  describe(`Chromium on a ${name}`, () => {
    afterEach(() => assert.deepEqual(reader.troubles.splice(0), []));
    testReviews(reader);
    testTournaments(reader);
    testEveryPage(reader);
    if (name === "phone") testOnAPhone(reader);
  });
}

test("Firefox, in Chinese, follows a better line and steps by key", async (t) => {
  const firefox = await launchFirefox("zh-CN");
  t.after(() => firefox.close());
  const reader = new Reader((await firefox.pages())[0]);
  await followBetterLine(reader);
  assert.equal(await reader.text("h1"), "对局复盘");
  await stepAfterUsingTheMenu(reader);
  assert.deepEqual(reader.troubles, []);
});
