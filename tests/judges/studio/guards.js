// The guards as a browser meets them. tests/studio tries each in more ways, without one.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { replaceCode } from "./editing.js";
import { MARKUP, PILLAR } from "./samples.js";
import { eventually } from "./session.js";

export default {
  async "a broken model is a message, whose names stay text"(s, page) {
    await s.drop({ [`${MARKUP}.glb`]: "not a model" });
    assert.ok((await s.text(".message:not([hidden]) p")).includes(`${MARKUP}.glb`));
    await s.open("");
    await page.getByRole("searchbox").fill("onerror");
    assert.equal(await page.getByText(`${MARKUP}.glb`).count(), 1);
    assert.equal(await page.locator("img[src=x]").count(), 0);
  },

  async "an upload over the limit is refused, and the limit is stated"(s) {
    await s.drop({ "huge.stl": 256 * 2 ** 20 + 1 });
    assert.match(await s.text(".toast.fail:has-text('huge.stl')"), /the limit is 256 MiB/);
    assert.ok(!s.has("imported/huge"));
  },

  async "a file outside the folder is not opened"(s, page) {
    await page.goto(`${s.address}#${encodeURIComponent("../outside.lua")}`);
    assert.match(await s.text(".failure p"), /outside the folder/);
  },

  async "if the server stops, the page says so and keeps unsaved work"(s, page) {
    s.write("kept.lua", PILLAR);
    await s.open("kept.lua");
    await s.press("Code", "tab");
    await s.stop();
    await page.waitForSelector(".notice:has-text('The studio has stopped')");
    await replaceCode(page, `-- unsaved\n${PILLAR}`);
    const [download] = await Promise.all([page.waitForEvent("download"), s.press("Download my files")]);
    assert.equal((await (await download.createReadStream()).toArray()).join(""), `-- unsaved\n${PILLAR}`);
    await s.start(new URL(s.address).port);
    await s.open("kept.lua");
    await eventually(async () => assert.match(await s.text(".cm-content"), /^-- unsaved/));
    assert.equal(s.read("kept.lua"), PILLAR);
  },

  async "a request needs the token, our host and our origin"(s, page) {
    const other = createServer((_, response) => response.end("another site")).listen(0, "127.0.0.1");
    await once(other, "listening");
    try {
      assert.equal((await page.goto(new URL("/", s.address).href)).status(), 403);
      assert.equal((await page.request.get(s.address, { headers: { Host: "example.test" } })).status(), 403);
      await page.goto(`http://127.0.0.1:${other.address().port}/`);
      const body = '{"path": "planted.txt", "version": ""}\nwords';
      await page.evaluate(([url, body]) => fetch(url, { method: "POST", mode: "no-cors", body }).catch(() => {}), [`${s.address}save`, body]);
      assert.ok(!s.has("planted.txt"));
      await page.request.post(`${s.address}save`, { data: body });
      assert.ok(s.has("planted.txt"));
    } finally {
      other.close().closeAllConnections();
    }
  },
};
