// The editor, and a recipe that another program also saves.
import assert from "node:assert/strict";
import { PILLAR } from "./samples.js";
import { eventually } from "./session.js";

const withHeight = (metres) => PILLAR.replace("default = 1,", `default = ${metres},`);
const heightIs = (s, metres) => eventually(async () => assert.match(await s.figure("Size"), new RegExp(`× ${metres} m$`)));

export async function replaceCode(page, text) {
  await page.locator(".cm-content").press("Control+a");
  await page.keyboard.insertText(text);
}

export default {
  async "an error is on its line, and the last good prop stays"(s, page) {
    s.write("edited.lua", PILLAR);
    await s.open("edited.lua");
    await s.built();
    await s.press("Code", "tab");
    await replaceCode(page, PILLAR.replace("local profile =", "error('snap') local profile ="));
    assert.equal(await s.text(".error-note"), "snap");
    assert.match(await s.text(".error-line"), /^ {2}error\('snap'\)/);
    assert.equal(await s.built(), "Did not build");
    assert.equal(await s.figure("Triangles"), "192");
  },

  async "edits are built at once, and written on saving"(s, page) {
    await replaceCode(page, withHeight(2));
    await heightIs(s, 2);
    assert.equal(await page.locator(".error-note").count(), 0);
    assert.equal(s.read("edited.lua"), PILLAR);
    await page.keyboard.press("Control+s");
    await page.waitForSelector("button:text-is('Saved')");
    assert.equal(s.read("edited.lua"), withHeight(2));
  },

  async "another editor's save is loaded"(s) {
    s.write("edited.lua", withHeight(2.5));
    await heightIs(s, 2.5);
    assert.match(await s.text(".cm-content"), /default = 2.5,/);
  },

  async "a conflict overwrites neither side"(s, page) {
    await replaceCode(page, withHeight(0.6));
    s.write("edited.lua", withHeight(3));
    await page.keyboard.press("Control+s");
    await s.press("Theirs");
    await heightIs(s, 3);
    assert.deepEqual([s.read("edited.lua"), s.read("edited-mine.lua")], [withHeight(3), withHeight(0.6)]);
  },

  async "typing in a shipped recipe makes a copy"(s, page) {
    await page.route("**/textures", () => {}); // a shipped recipe's bake is too slow to wait for
    await s.open("table");
    await s.type("seed", "7");
    await s.press("Code", "tab");
    await page.locator(".cm-content").focus();
    await page.keyboard.type("-- mine\n");
    await page.waitForSelector("h1[title='my-table.lua']");
    await page.keyboard.press("Control+s");
    await eventually(() => assert.match(s.read("my-table.lua"), /^-- mine\n--.*name = "my-table"/s));
    assert.match(page.url(), /#my-table.lua$/);
    await eventually(async () => assert.equal((await s.kept("my-table.lua")).settings.parameters.seed, "7"));
    await s.open("");
    await page.unrouteAll({ behavior: "ignoreErrors" });
  },
};
