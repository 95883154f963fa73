// Drawing the fence's path, gates and rail. Each test goes on from the last.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { SLOPE_R16 } from "./samples.js";
import { eventually, TENON } from "./session.js";

const PATH = "picket-fence-path.csv";
const rowsOf = (s, name = PATH) => s.read(name).trim().split("\n").slice(1).map((row) => row.split(","));
const knotsAre = (s, kinds) => eventually(() => assert.equal(rowsOf(s).map((row) => row[4] && row[3] + row[4][0]).filter(Boolean).join(" "), kinds));
const point = (number) => `[aria-label="Point ${number} of curve 1"]`;

async function clickAt(s, selector, ...places) {
  for (const [x, y] of places) await s.page.mouse.click(...await s.at(selector, x, y));
}

export default {
  async "clicks on the ground make a path, which saves as a file"(s, page) {
    await page.route("**/textures", () => {}); // only the geometry matters here
    await s.open("picket-fence");
    await s.press("Draw", "tab");
    await page.waitForSelector(".running:has-text('Quick textures')");
    await page.keyboard.press("t");
    await clickAt(s, ".viewport", [0.35, 0.65], [0.6, 0.65], [0.6, 0.35]);
    await knotsAre(s, "1c 1c 1c");
    const [a, b, c] = rowsOf(s).map((row) => row.map(Number));
    assert.ok(b[0] > a[0] + 1 && Math.abs(b[1] - a[1]) < 0.02 && c[1] > b[1] + 1 && Math.abs(c[0] - b[0]) < 0.02);
    await eventually(async () => assert.ok(Math.abs(parseFloat(await s.figure("Size")) - (b[0] - a[0])) < 0.25));
  },

  async "points are dragged, inserted, bent and deleted, and a loop is closed"(s, page) {
    const [x] = rowsOf(s)[2];
    await s.drag(await s.at(point(3)), await s.at(".viewport", 0.5, 0.3));
    await page.mouse.click(...await s.at(point(1)));
    await knotsAre(s, "1c 1c 1c 1c");
    assert.ok(rowsOf(s)[2][0] < x - 0.5);
    assert.deepEqual(rowsOf(s).at(-1), rowsOf(s)[0]);
    await page.mouse.click(...await s.at('[aria-label="Insert after point 2 of curve 1"]'));
    await page.keyboard.press("Shift+ArrowRight");
    await s.press("Smooth bend", "radio");
    await knotsAre(s, "1c 1c 1s 1c 1c");
    assert.ok(rowsOf(s).length > 20);
    await page.locator(".viewport").press("Delete");
    await knotsAre(s, "1c 1c 1c 1c");
    await page.keyboard.press("Control+z");
  },

  async "a second curve is drawn by keyboard, and a click places a gate"(s, page) {
    await s.press("New curve");
    await clickAt(s, ".viewport", [0.2, 0.25]);
    await page.keyboard.press("Enter");
    await knotsAre(s, "1c 1c 1s 1c 1c 2c 2c");
    await s.press("Place gates", "radio");
    await clickAt(s, ".viewport", [0.47, 0.68]);
    await s.press("Double", "switch");
    const gates = await eventually(async () => /^[-\d.]+,([-\d.]+),double$/.exec((await s.kept("picket-fence")).settings.parameters.gates_at).slice());
    assert.ok(Math.abs(gates[1] - rowsOf(s)[0][1]) < 0.02);
    const flags = ["--input", `path=${PATH}`, "--set", `gates_at=${gates[0]}`, "--maps", "none", "--lods", "none", "--lightmap", "none", "--only", "gate-swing", "--json"];
    const { measures, budgets } = JSON.parse(execFileSync(TENON, ["build", "picket-fence", ...flags], { cwd: s.folder }));
    assert.deepEqual(budgets.map(({ status }) => status), ["pass"]);
    await eventually(async () => assert.equal(await s.figure("Triangles"), measures.triangles.toLocaleString("en-US")));
  },

  async "half a rail's profile is drawn flat"(s) {
    const before = await s.figure("Triangles");
    await s.press("Profile", "radio");
    await clickAt(s, ".board", [0.45, 0.75], [0.65, 0.5], [0.5, 0.25]);
    await eventually(() => assert.deepEqual(rowsOf(s, "picket-fence-profile.csv").map(([x, y]) => [x, y].map((m) => Math.round(100 * m) + 0)), [[0, -4], [2, 0], [0, 4]]));
    await eventually(async () => assert.notEqual(await s.figure("Triangles"), before));
    await s.press("Path", "radio");
  },

  async "a file's curves are edited as a copy, on a terrain"(s, page) {
    s.write("slope.r16", SLOPE_R16);
    s.write("lane.csv", "x,y\n1,1\n1,3\n");
    await s.press("Parameters", "tab");
    await s.press("Reset all parameters");
    await s.press("Draw", "tab");
    await s.type("ground_size", "8");
    await s.type("ground_height", "2");
    for (const [input, file] of [["path", "lane.csv"], ["ground", "slope.r16"]]) {
      await s.field(input).locator("select").focus();
      await s.field(input).locator("select").selectOption(file);
    }
    await s.press("Edit a copy of its curves");
    await page.waitForSelector(point(2));
    await eventually(async () => assert.deepEqual((await s.kept("picket-fence")).layout.camera.slice(3), [4, 1, -4]));
    await clickAt(s, ".viewport", [0.5, 0.5]);
    await knotsAre(s, "1c 1c 1c");
    assert.ok(Math.hypot(rowsOf(s)[2][0] - 4, rowsOf(s)[2][1] - 4) < 0.05);
    assert.equal(s.read("lane.csv"), "x,y\n1,1\n1,3\n");
    await s.open("");
    await page.unrouteAll({ behavior: "ignoreErrors" });
  },
};
