// The page's curve arithmetic, against circles and on random drawings.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { dirname, join } from "node:path";
import test from "node:test";
import { fileURLToPath } from "node:url";
import { TENON } from "./session.js";

const source = fileURLToPath(new URL("../../../studio/src/draw/curves.ts", import.meta.url));
const bundle = execFileSync(join(dirname(TENON), "studio/node_modules/.bin/esbuild"), [source, "--bundle", "--format=esm"]);
const { curveLength, curvesFromCsv, curvesToCsv, nearestOn, polyline } = await import(`data:text/javascript;base64,${bundle.toString("base64")}`);

test("smooth knots on a circle give that circle", () => {
  for (const count of [3, 4, 7]) {
    const knots = Array.from({ length: count }, (_, i) => ({ x: 5 * Math.cos((2 * Math.PI * i) / count), y: 5 * Math.sin((2 * Math.PI * i) / count), z: 0, smooth: true }));
    const circle = { knots, closed: true };
    assert.ok(polyline(circle).every(({ x, y }) => Math.abs(Math.hypot(x, y) - 5) < 0.01));
    assert.ok(Math.abs(curveLength(circle) - 10 * Math.PI) < 0.05);
  }
});

test("corners give straight lines", () => {
  const corner = { knots: [[0, 0], [3, 0], [3, 4]].map(([x, y]) => ({ x, y, z: 0, smooth: false })), closed: true };
  assert.equal(polyline(corner).length, 4);
  assert.equal(curveLength(corner), 12);
  assert.deepEqual(nearestOn([corner], { x: 1, y: -2, z: 0 }), { x: 1, y: 0, z: 0 });
});

test("any drawing comes back from its file, unless that was changed", () => {
  let state = 1;
  const draw = (below) => (state = (state * 48271) % 2147483647) % below;
  for (let i = 0; i < 300; i++) {
    const curves = Array.from({ length: 1 + draw(3) }, () => ({
      knots: Array.from({ length: 3 + draw(5) }, () => ({ x: draw(2000) / 100, y: draw(2000) / 100, z: draw(3), smooth: draw(2) === 0 })), closed: draw(2) === 0,
    }));
    const text = curvesToCsv(curves);
    assert.doesNotMatch(text, /NaN|Infinity/);
    assert.deepEqual(curvesFromCsv(text), curves);
    assert.equal(curvesFromCsv(`${text}1,2,0,1,\n`), null);
  }
});
