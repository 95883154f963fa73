// Small files for the studio to open.

export const MARKUP = "<img src=x onerror=alert(1)>";

/** A red pillar. `lift` floats a block beside it, which fails a budget. */
export const PILLAR = `local tenon = require "tenon"
local shape, budget, measure = tenon.shape, tenon.budget, tenon.measure
local function build(prop, p)
  local red = { name = "red", color = { 0.6 + 0.2 * require("tenon.pattern").noise { size = 0.2 }, 0.02, 0.02 }, roughness = 0.25 }
  local profile = { { 0, 0 }, { p.radius, 0 }, { p.radius, p.height }, { 0, p.height } }
  prop:add("pillar", shape.lathe { profile = profile, segments = 48 }, { material = red, collider = "box" })
  if p.lift then prop:add("${MARKUP}", shape.box { size = { 0.2, 0.2, 0.2 }, center = { 2, 0, 0.6 } }, { material = red }) end
end
return tenon.recipe {
  format = 1,
  about = "${MARKUP}",
  parameters = {
    { name = "height", unit = "m", default = 1, min = 0.5, max = 3, help = "to its top" },
    { name = "radius", unit = "m", default = 0.4, min = 0.2, max = 1 },
    { name = "lift", default = false },
  },
  options = { texture_size = 64, lods = "0.5" },
  build = build,
  budgets = { budget { name = "one-piece", exit = 17, max = 1, measure.components {} } },
}
`;

/** A ball of 2 * 24 * 11 triangles, with UVs and a material that has no texture. */
export function ballObj() {
  const lines = ["usemtl clay", "v 0 0 0", "v 0 1 0", "vt 0.5 0", "vt 0.5 1"], at = (ring, i) => 3 + 24 * ring + (i % 24);
  const face = (...corners) => lines.push(`f ${corners.map((corner) => `${corner}/${corner}`).join(" ")}`);
  for (let ring = 0; ring < 11; ring++) {
    for (let i = 0; i < 24; i++) {
      const up = (Math.PI * (ring + 1)) / 12, round = (Math.PI * i) / 12, radius = Math.sin(up) / 2;
      lines.push(`v ${radius * Math.cos(round)} ${(1 - Math.cos(up)) / 2} ${radius * Math.sin(round)}`, `vt ${i / 24} ${(ring + 1) / 12}`);
    }
  }
  for (let i = 0; i < 24; i++) {
    face(1, at(0, i), at(0, i + 1));
    face(2, at(10, i + 1), at(10, i));
    for (let ring = 0; ring < 10; ring++) face(at(ring, i), at(ring + 1, i), at(ring + 1, i + 1), at(ring, i + 1));
  }
  return `${lines.join("\n")}\n`;
}

/** One blue pixel. */
export const BLUE_TGA = Buffer.from([0, 0, 2, ...Array(9).fill(0), 1, 0, 1, 0, 24, 0, 230, 20, 20]);

/** A height map that rises toward +Y. */
export const SLOPE_R16 = Buffer.from(new Uint16Array([65535, 65535, 0, 0]).buffer);
