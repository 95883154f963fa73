// Models that are dropped on the page.
import assert from "node:assert/strict";
import { join } from "node:path";
import { ballObj, BLUE_TGA } from "./samples.js";
import { eventually } from "./session.js";

export default {
  async "a dropped model is checked, built with the chosen stages, and compared"(s, page) {
    await s.drop({ "ball.obj": `${ballObj()}v 3 0 0\nv 3.3 0 0\nv 3 0.3 0\nf -3 -2 -1\n` });
    await page.waitForSelector("h1[title='imported/ball/ball.obj']");
    await s.built();
    assert.equal(await s.figure("Triangles"), "529");
    assert.equal(await s.text(".findings h2"), "Findings, as it came");
    assert.ok(await page.locator(".finding").count() > 0);
    for (const [flag, value] of [["texture-size", "64"], ["lods", "none"], ["triangles", "100"]]) await s.type(flag, value);
    await eventually(async () => assert.match(await s.figure("Triangles"), /^529 → (100|9\d)$/));
    assert.equal(await s.text(".findings h2"), "Findings, once built");
    const divide = (key) => s.pixels(() => page.locator(".split input").press(key));
    assert.notDeepEqual(await divide("Home"), await divide("End"));
    await s.press("Before", "radio");
    assert.equal(await s.figure("Triangles"), "529");
  },

  async "a dropped folder brings its textures"(s, page) {
    s.write("pack/ball.obj", ballObj());
    s.write("pack/maps/clay_albedo.tga", BLUE_TGA);
    const devtools = await page.context().newCDPSession(page), data = { items: [], files: [join(s.folder, "pack")], dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"]) await devtools.send("Input.dispatchDragEvent", { type, x: 500, y: 300, data });
    await page.waitForSelector("h1[title='imported/pack/ball.obj']");
    assert.ok(s.has("imported/pack/maps/clay_albedo.tga"));
    await eventually(async () => assert.match(await s.figure("Triangles"), /→/));
    const pixels = await s.pixels(() => s.press("After", "radio"));
    assert.ok(pixels.filter(([r, , b, alpha]) => alpha > 200 && b > 100 && b > 2 * r).length > 100);
  },
};
