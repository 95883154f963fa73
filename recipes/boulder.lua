-- A boulder, split from its bed and then weathered, with fallen pieces beside it.
--
-- Metres. The length runs along X, and Z is up. The underside is cut flat at the ground.

local tenon = require "tenon"
local pattern = require "tenon.pattern"
local vec, shape, field = tenon.vec, tenon.shape, tenon.field
local budget, measure = tenon.budget, tenon.measure
local abs, mix, noise, smoothstep = pattern.abs, pattern.mix, pattern.noise, pattern.smoothstep

local X, Z = vec(1, 0, 0), vec(0, 0, 1)
local GOLDEN_ANGLE = 137.5
local at = pattern.position

---Metres up through the beds, which dip a little.
---@return Pattern
local function bedding()
  local draw = tenon.random("dip")
  return pattern.dot(at, vec(draw(-0.3, 0.3), draw(-0.2, 0.2), 1))
end

---A block with pieces split off on all sides, so that what is left has flat faces and ridges.
---@param size Vec
---@param draw Random
---@return Shape centred on the origin
local function split_block(size, draw)
  local block = shape.box { size = { 1.06, 1.06, 1.06 } }
    :turned(vec(draw(), draw(), 2), draw(-25, 25))
  for i = 1, 22 do
    local z = 1 - (i - 0.5) / 14 + draw(-0.08, 0.08)
    local heading = X:turned(Z, GOLDEN_ANGLE * i + draw(-25, 25))
    local out = (heading * math.sqrt(math.max(1 - z * z, 0.02)) + Z * z):unit()
    block = block:cut(out, out * draw(0.42, 0.56))
  end
  local slope = (X:turned(Z, draw(0, 360)) * draw(0.3, 0.9) + Z):unit() -- one large face
  block = block:cut(slope, slope * draw(0.15, 0.42))
  local low, high = block:bounds()
  local extent = high - low
  return block:moved((low + high) / -2)
    :scaled { size.x / extent.x, size.y / extent.y, size.z / extent.z }
end

---One stone: up to three blocks, rounded by the weather and cut by joints and beds.
---@param p Parameters
---@param size Vec above the ground
---@param triangles integer
---@param key integer 0 for the boulder, and from 1 for its pieces, which are one block each
---@param lift number of its middle, as a share of its height
---@return Shape
local function stone(p, size, triangles, key, lift)
  local draw, scale = tenon.random("stone", key), (size.x * size.y * size.z) ^ (1 / 3)
  local rounding = math.min(size.y, size.z) * (0.012 + 0.2 * (1 - p.angular) + 0.05 * p.wear)
  local whole = size * vec(1, 1, 1.48) - vec(2, 2, 2) * rounding
  local core = split_block(whole * vec(draw(0.8, 1), draw(0.85, 1), 1), draw)
  local blocks = { core:moved(Z * lift * size.z) }
  local count = key == 0 and math.floor(draw(1, 3.9)) or 1
  for i = 2, count do
    local aside = X:turned(Z, 150 * i + draw(-40, 40) + 180 * (draw() // 0.5)) * size * 0.19
    blocks[i] = split_block(whole * vec(0.62, 0.62, draw(0.45, 0.85)), draw)
      :moved(Z * (lift - 0.17) * size.z + aside)
  end
  local lumps = noise { size = 0.4 * scale, at = at, seed = key, octaves = 4 }
  local in_beds = pattern.vector(bedding() + 0.03 * scale * lumps, 0.05 * at.x, 0)
  local ledges = noise { size = 0.13 * scale, at = in_beds, octaves = 1 }
  local facets = noise { size = 0.3 * scale, at = at, seed = key + 9, octaves = 1 }
  return field.of(shape.group(blocks)):offset(rounding):displaced {
    depth = 0.035 * scale,
    by = 0.3 * lumps + 0.9 * p.strata * (smoothstep(-0.15, 0.15, ledges) - 0.5)
      + 0.3 * p.angular * (smoothstep(-0.08, 0.08, facets + 0.2 * lumps) - 0.5),
  }:mesh { triangles = triangles, cells = key == 0 and 72 or 28 }:cut(-Z)
end

---Granular rock with a vein, hairline joints, lichen and moss.
---@param p Parameters
---@return Material
local function rock(p)
  local scale, offset = math.sqrt(p.length / 1.6), tenon.random("rock")()
  ---@type fun(size: number, seed: number, octaves: integer): Pattern
  local function spots(size, seed, octaves)
    return noise { size = size * scale, at = at, seed = seed + offset, octaves = octaves }
  end
  local clouds, crags, grit = spots(0.4, 1, 3), spots(0.11, 2, 4), spots(0.007, 3, 2)
  local beds = noise { size = 0.03 * scale, at = pattern.vector(bedding() + 0.02 * clouds, 0, 0) }
  local joints = smoothstep(0.014, 0.004, abs(spots(0.7, 4, 1) + 0.07 * crags))
    * smoothstep(-0.4, 0.3, clouds + p.wear - 0.3)
  local flakes = smoothstep(0.07, 0.11, crags) + smoothstep(-0.38, -0.34, crags)
  local ridge = smoothstep(4 / scale, 25 / scale, pattern.curvature)
  local hollow = smoothstep(-2 / scale, -20 / scale, pattern.curvature)
  local hue = mix({ 0.92, 0.97, 1.02 }, { 1.1, 0.98, 0.82 }, 0.5 + clouds)
  local tone = 0.9 + 0.14 * crags + 0.4 * grit + 0.07 * flakes + 0.3 * p.strata * beds
    + 0.4 * ridge - 0.4 * hollow
  local damp = smoothstep(0.14 * scale, 0, pattern.height + 0.04 * crags)
  local bare = pattern.color(p.color) * p.tint * hue * tone * (1 - 0.8 * joints) * (1 - 0.45 * damp)
  local lichen = smoothstep(1, 1.12, spots(0.06, 5, 3) - 0.5 * clouds + 0.25 * grit + 0.6 * p.wear)
  local growth = pattern.normal.z - 0.35 + 0.45 * spots(0.35, 6, 4) + 0.25 * grit
    + 0.4 * (hollow + pattern.occlusion) + 1.7 * p.moss
  local moss = smoothstep(1.55, 1.85, growth)
  local relief = 0.004 * crags + 0.002 * (flakes + p.strata * beds) + 0.0005 * grit
    - 0.004 * joints + 0.003 * moss
  return {
    name = "rock", roughness = 0.82 + 0.08 * grit + 0.15 * moss, bump = scale * relief,
    color = mix(mix(bare, "#a9ab92", 0.65 * lichen), mix("#2f3a1d", "#66702f", 0.5 + grit), moss),
  }
end

---@type Build
local function build(prop, p, flaw)
  local draw, material = tenon.random("pieces"), rock(p)
  local size = vec(1, p.breadth, p.tallness) * p.length
  local boulder = stone(p, size, p.triangles, 0, 0.26 + flaw.perch)
  prop:add("boulder", boulder, { material = material, collider = "fit" })
  local start = draw(0, 360)
  for i = 1, p.pieces do
    local small = vec(1, draw(0.65, 0.9), draw(0.3, 0.5)) * size.y * draw(0.2, 0.42)
    local out = X:turned(Z, start + GOLDEN_ANGLE * i)
    local reach = boulder:reach { toward = out } + 0.15 * small.x
    local piece = stone(p, small, 90, i, 0.2):turned(Z, draw(0, 360))
    prop:add("piece", piece:moved(out * reach), { material = material, collider = "hull" })
  end
end

return tenon.recipe {
  format = 1,
  name = "boulder",
  about = "A weathered boulder, from a river stone to a crag",
  parameters = {
    { name = "length", unit = "m", default = 1.6, min = 0.3, max = 6 },
    { name = "breadth", default = 0.75, min = 0.5, max = 1, help = "as a share of its length" },
    { name = "tallness", default = 0.6, min = 0.3, max = 1.4, help = "as a share of its length" },
    { name = "angular", default = 0.8, min = 0, max = 1, help = "0 is worn round by water" },
    { name = "strata", default = 0.3, min = 0, max = 1, help = "how deeply its beds show" },
    { name = "moss", default = 0.4, min = 0, max = 1 },
    { name = "pieces", type = "integer", default = 2, min = 0, max = 6, help = "lying round it" },
    { name = "triangles", type = "integer", default = 1200, min = 300, max = 5000 },
    { name = "color", type = "color", default = "#85827b" },
  },
  options = { parts = "merge", materials = "merge", hidden_density = 0.3, texture_size = 2048,
    lod_method = "collapse" },
  build = build,
  budgets = function(p)
    local boulder = { part = "boulder" }
    return {
      budget { name = "triangles", exit = 4, max = 1.15 * p.triangles + 130 * p.pieces,
        measure.triangles() },
      budget { name = "bedded", exit = 19, min = 0.2 * p.length * p.breadth,
        measure.balance { of = boulder, on = boulder } },
      tenon.standard_budgets(),
    }
  end,
  falsifiers = {
    { name = "perch", trips = "bedded", flaw = { perch = 0.6 }, help = "it balances on a point" },
    "double-up",
  },
}
