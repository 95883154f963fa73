// The start page, and a recipe from its controls to its export. Each test goes on from the last.
import assert from "node:assert/strict";
import { execFileSync, execSync } from "node:child_process";
import { rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { ballObj, MARKUP, PILLAR } from "./samples.js";
import { eventually, TENON } from "./session.js";

const share = (pixels, wanted) => pixels.filter((pixel) => pixel[3] > 200 && wanted(...pixel)).length / pixels.length;
const isRed = (r, g, b) => r > 100 && r > 2 * g && r > 2 * b;
const sizeIs = (s, text) => eventually(async () => assert.equal(await s.figure("Size"), text));
const camera = async (s) => (await s.kept("pillar.lua")).layout.camera;

export default {
  async "the start page has the catalogue's pictures, and the folder's recipes and models"(s, page) {
    s.write("pillar.lua", PILLAR);
    s.write("module.lua", "return {}");
    s.write("scans/ball.obj", ballObj());
    await s.open("");
    const shipped = JSON.parse(execFileSync(TENON, ["list", "--json"])).recipes;
    assert.equal(await page.locator(".card").count(), shipped.length);
    await eventually(async () => assert.equal(await page.locator("[href='#anvil'] img").evaluate((image) => image.naturalWidth), 480));
    assert.deepEqual(await page.locator(".file strong").allTextContents(), ["pillar.lua", "ball.obj"]);
    await page.getByRole("searchbox").fill("pillar");
    assert.equal(await page.locator(".card, .file").count(), 1);
    await page.locator(".file").press("Enter");
  },

  async "the figures are the command's"(s) {
    assert.equal(await s.built(), "Sound");
    const { measures } = JSON.parse(execFileSync(TENON, ["build", "pillar.lua", "-o", "measured.glb", "--json"], { cwd: s.folder }));
    assert.deepEqual(await Promise.all(["Triangles", "Draw calls", "Size", "File"].map((name) => s.figure(name))),
      [String(measures.triangles), String(measures.draw_calls), "0.8 × 0.8 × 1 m", `${Math.round(measures.file_size / 1000)} kB`]);
  },

  async "each view shows what it says"(s, page) {
    const view = (key) => s.pixels(() => page.keyboard.press(key)), map = (name) => s.pixels(() => s.press(name, "radio"));
    const inked = () => page.locator(".flat canvas").evaluate((canvas) =>
      canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.filter((value, i) => i % 4 === 2 && value > 200).length);
    const lit = await view("1"), solid = share(lit, () => true);
    assert.ok(share(lit, isRed) > 0.02);
    assert.ok(share(await s.pixels(() => s.press("Figure for scale, 1.8 m")), () => true) < solid - 0.01);
    const [wire, checker, collider] = [await view("2"), await view("3"), await view("7")];
    assert.equal(share(wire, isRed) + share(checker, isRed), 0);
    assert.notDeepEqual(wire, checker);
    assert.ok(share(collider, (r, g) => g > r + 20) > 0.02);
    await eventually(async () => assert.match(await s.text(".caption"), /^1 collider shape/));
    for (const [name, square] of [["UVs", /red/], ["Lightmap", /pillar/]]) {
      await s.press(name, "radio");
      assert.match(await s.text(".flat select"), square);
      await eventually(async () => assert.ok(await inked() > 100));
    }
    await s.press("Maps", "radio");
    assert.equal(await s.text(".flat select"), "red, 64 × 64");
    assert.ok(share(await map("Normal"), (r, g, b) => b > 240 && Math.abs(r - 128) < 30) > 0.02);
    assert.ok(share(await map("Roughness"), (r, g, b) => r === b && Math.abs(g - 64) < 4) > 0.02);
    await s.press("Lit", "radio");
  },

  async "a LOD takes over at the distance that is offered"(s, page) {
    await s.press("1", "radio");
    await s.click("[data-key=distance]");
    await s.press("Auto", "radio");
    await page.locator(".viewport").press("+");
    await eventually(async () => assert.match(await s.text(".caption"), /^LOD 0, 192 triangles/));
    await page.keyboard.press("-");
    await page.keyboard.press("-");
    await eventually(async () => assert.match(await s.text(".caption"), /^LOD 1, \d\d triangles/));
    await s.press("LOD 0", "radio");
    await page.keyboard.press("f");
  },

  async "the mouse orbits, pans and zooms"(s, page) {
    const reach = (pose) => Math.hypot(...[0, 1, 2].map((i) => pose[i] - pose[i + 3]));
    const after = async (action) => {
      const before = await camera(s);
      await action();
      const now = await eventually(async () => (assert.notDeepEqual(await camera(s), before), camera(s)));
      return [Math.abs(now[3] - before[3]) > 1e-3, Math.abs(reach(now) - reach(before)) > 1e-3];
    };
    await eventually(async () => assert.ok(reach(await camera(s)) < 5));
    const [from, to] = [await s.at(".viewport"), await s.at(".viewport", 0.55, 0.5)];
    assert.deepEqual(await after(() => s.drag(from, to)), [false, false]);
    assert.deepEqual(await after(() => s.drag(from, to, { button: "right" })), [true, false]);
    assert.equal((await after(() => page.mouse.wheel(0, 300)))[1], true);
  },

  async "geometry follows a drag, and the verdict waits for the full build"(s, page) {
    assert.match(await s.field("height").textContent(), /^HeightmTo its top$/);
    assert.deepEqual(await page.locator("[aria-label=Parameters] summary").allTextContents(), ["Shape", "Surface"]);
    const pose = await camera(s), slider = "[data-name=height] [type=range]", held = [];
    await page.route("**/build", (route) => held.push(route));
    await page.mouse.move(...await s.at(slider, 0.21));
    await page.mouse.down();
    await page.mouse.move(...await s.at(slider, 1.1), { steps: 4 });
    await sizeIs(s, "0.8 × 0.8 × 3 m");
    await page.waitForSelector(".running:has-text('Full build')");
    assert.equal(await s.text(".verdict"), "Verdict pending");
    await page.mouse.up();
    await s.type("radius", "0.5");
    await sizeIs(s, "1 × 1 × 3 m");
    await page.waitForSelector(".running:has-text('Full build')");
    await eventually(() => assert.match(held.at(-1).request().postData(), /radius=0.5/));
    for (const route of held.toReversed()) await route.continue();
    await page.unroute("**/build");
    assert.equal(await s.built(), "Sound");
    assert.equal(await s.figure("Size"), "1 × 1 × 3 m");
    assert.deepEqual(await camera(s), pose);
  },

  async "undo, redo and reset work, and a reload loses nothing"(s, page) {
    await page.keyboard.press("Control+z");
    await sizeIs(s, "0.8 × 0.8 × 3 m");
    const pose = await camera(s);
    await page.reload();
    await sizeIs(s, "0.8 × 0.8 × 3 m");
    await s.press("Undo");
    await sizeIs(s, "0.8 × 0.8 × 1 m");
    await page.keyboard.press("Control+Shift+z");
    await s.press("Redo");
    await s.press("Reset height");
    await sizeIs(s, "1 × 1 × 1 m");
    (await camera(s)).forEach((value, i) => assert.ok(Math.abs(value - pose[i]) < 1e-9));
  },

  async "a new seed, and a variant from the sheet"(s, page) {
    const seed = s.field("seed").locator("input");
    await s.press("New seed");
    assert.notEqual(await seed.inputValue(), "1");
    await page.keyboard.press("v");
    const tile = page.locator(".variant").nth(1);
    await page.waitForSelector(".variant:nth-child(2)[aria-busy=false]");
    assert.ok(isRed(...await tile.locator("canvas").evaluate((canvas) => [...canvas.getContext("2d").getImageData(200, 150, 1, 1).data])));
    const label = await tile.locator("strong").textContent();
    await tile.press("Enter");
    assert.equal(`Seed ${await seed.inputValue()}`, label);
    await s.press("Reset all parameters");
  },

  async "a finding is flown to and marked, and its name stays text"(s, page) {
    await s.field("lift").locator("input").press("Space");
    await eventually(async () => assert.equal(await s.built(), "Fails 1 budget"));
    await s.click(".verdict");
    assert.equal(await s.text(".finding strong"), MARKUP);
    assert.equal(await s.text(".heading p"), MARKUP);
    await s.click(".finding");
    await eventually(async () => assert.ok(Math.abs((await camera(s))[3] - 2) <= 0.11));
    const middle = await s.at(".viewport");
    await eventually(async () => assert.ok((await s.at(".pin")).every((value, i) => Math.abs(value - middle[i]) < 2)));
    assert.equal(await page.locator("img[src=x]").count(), 0);
    await s.press("Hide findings");
  },

  async "an export is what the copied command writes"(s, page) {
    await page.keyboard.press("Control+e");
    await page.keyboard.insertText(" it's $HOME");
    await s.press("Unity", "radio");
    await s.press("Export");
    await page.waitForSelector(".outcome:has-text('Nothing was written')");
    await s.press("Even if a budget fails", "switch");
    await s.press("Export");
    await page.waitForSelector(".outcome:has-text('Wrote')");
    await s.press("Copy");
    await page.waitForSelector("text=Copied");
    const name = `${await page.inputValue("#export-name")}.glb`, exported = s.read(name, null), command = await page.evaluate(() => navigator.clipboard.readText());
    assert.match(command, /--target unity/);
    rmSync(join(s.folder, name));
    execSync(`${command}; test $? = 17`, { cwd: s.folder, env: { PATH: dirname(TENON) }, stdio: "ignore" });
    assert.ok(s.read(name, null).equals(exported));
    await s.press("Export");
    await page.waitForSelector(".outcome:has-text('is there already')");
    await page.keyboard.press("Escape");
  },
};
