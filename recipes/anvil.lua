-- A smith's anvil, spiked to a stump.
--
-- Metres. The horn points along -X, and Z is up.

local tenon = require "tenon"
local materials, pattern = require "tenon.materials", require "tenon.pattern"
local stock = require "tenon.stock"
local vec, curve, shape = tenon.vec, tenon.curve, tenon.shape
local budget, measure = tenon.budget, tenon.measure

local X, Y, Z = vec(1, 0, 0), vec(0, 1, 0), vec(0, 0, 1)
local FACE = 0.28 -- its height as drawn, before scaling
local DRAWN_KG = 89.5 -- its weight, likewise
local STEEL_DENSITY = 7850 -- kg/m³

-- Each row is a share of the length, a width, a depth, and how square the section is.
local HORN = {
  { 0, 0.098, 0.135, 1 }, { 0.2, 0.116, 0.092, 1 }, { 0.36, 0.108, 0.078, 0.55 },
  { 0.54, 0.084, 0.064, 0.1 }, { 0.78, 0.048, 0.04, 0 }, { 1, 0.01, 0.01, 0 },
}

---Foot, waist and body: each row is a height, the two ends, and half the width.
---@param heel number how far the face reaches along +X
---@param waist number
---@return Shape
local function body(heel, waist)
  local rings = {}
  for i, row in ipairs {
    { 0, -0.15, 0.15, 0.125 }, { 0.032, -0.148, 0.148, 0.122 }, { 0.046, -0.118, 0.118, 0.094 },
    { 0.078, -0.086 * waist, 0.086 * waist, 0.062 }, { 0.115, -0.07 * waist, 0.07 * waist, 0.05 },
    { 0.15, -0.08 * waist, 0.09 * waist, 0.052 }, { 0.185, -0.1, 0.35 * heel + 0.05, 0.059 },
    { 0.222, -0.122, 0.72 * heel + 0.025, 0.062 }, { 0.25, -0.13, heel, 0.062 },
    { FACE - 0.003, -0.13, heel, 0.062 }, { FACE, -0.127, heel - 0.003, 0.059 },
  } do
    rings[i] = { z = row[1], outline = stock.rectangle(row[3] - row[2], 2 * row[4], 0.005) }
    for _, point in ipairs(rings[i].outline) do
      point[1] = point[1] + (row[2] + row[3]) / 2
    end
  end
  local scallop = stock.cylinder { from = -Z, to = Z * 0.12, radius = 0.075, segments = 14 }
  return shape.loft { rings = rings }:subtract {
    scallop:moved(X * 0.183):paired(X), scallop:moved(Y * 0.163):paired(Y),
  }
end

---A horn that leaves the body square. Its top runs level while its belly rises to the tip.
---@param from number x, inside the body
---@param to number
---@param top number
---@param round boolean whether it ends round or stays square
---@return Shape
local function horn(from, to, top, round)
  local sections = {}
  for i, row in ipairs(HORN) do
    local share, width, depth, squareness = table.unpack(row)
    local middle = vec(from + (to - from) * share, 0, top - depth / 2)
    sections[i] = {}
    for k = 1, 16 do
      local way = Y:turned(X, 22.5 * k)
      local to_square = 0.97 / (way.y ^ 8 + way.z ^ 8) ^ 0.125 - 1
      local swell = 1 + to_square * (round and squareness or 1)
      sections[i][k] = middle + way * vec(0, width, depth) * swell / 2
    end
  end
  return shape.loft { sections = sections, smooth = 42 }
end

---@param p Parameters
---@param flaw Flaws
---@return Shape standing on the origin
local function forging(p, flaw)
  local draw, london = tenon.random("forging"), p.pattern == "london"
  local heel = london and draw(0.28, 0.32) or 0.16
  local horns = { horn(-0.068, -draw(0.39, 0.44), FACE - (london and 0.016 or 0.004), true) }
  if not london then
    horns[2] = horn(0.08, draw(0.38, 0.42), FACE - 0.001, false)
  end
  local hardy, pritchel = vec(heel - 0.085, 0, FACE), vec(heel - 0.035, 0.025, FACE)
  local holes = {
    shape.box { size = { 0.027, 0.027, 0.16 }, center = hardy },
    stock.cylinder { from = pritchel - Z * 0.07, to = pritchel + Z, radius = 0.008, segments = 8 },
  }
  return body(heel, draw(0.92, 1.12)):union(horns):subtract(holes)
    :chipped { count = math.floor(14 * p.wear), size = 0.028, mask = pattern.position.z - 0.27 }
    :scaled((p.weight * (1 + flaw.excess) / DRAWN_KG) ^ (1 / 3))
end

---A sawn trunk that flares into its roots, and the band that keeps its top from splitting.
---@param radius number
---@param height number
---@return Shape stump
---@return Shape band
local function stump(radius, height)
  local draw = tenon.random("stump")
  local roots, turn = draw(0, 6), draw(0, 6)
  local rings, band = {}, {}
  for i, row in ipairs { { 0, 0.26 }, { 0.15, 0.12 }, { 0.4, 0.03 }, { 0.97, 0 }, { 1, -0.04 } } do
    rings[i] = { z = row[1] * height, outline = {} }
    for k = 1, 20 do
      local angle, flare = k * math.pi / 10, row[2]
      local swell = 1 + 0.035 * math.sin(2 * angle + turn) + 0.015 * math.sin(5 * angle + roots)
      local lobe = math.max(flare, 0) * 0.6 * math.sin(5 * angle + roots)
      rings[i].outline[k] = X:turned(Z, 18 * k) * radius * (swell + flare + lobe)
      band[k] = X:turned(Z, 18 * k) * radius * (swell + 0.008) + Z * (height - 0.07)
    end
  end
  return shape.loft { rings = rings }, shape.sweep {
    path = curve.through { points = band, closed = true }, up = Z,
    section = stock.rectangle(0.012, 0.04),
  }
end

---A cross-peen hammer that lies on the face.
---@param prop Prop
---@param made Palette
---@param at Vec under its head
local function add_hammer(prop, made, at)
  local draw = tenon.random("hammer")
  local along = X:turned(Z, draw(-28, 22))
  local middle = at + vec(draw(-0.07, 0), 0, 0.0195)
  local across = Z:cross(along)
  prop:add("hammer-head", shape.sweep {
    path = { middle - across * 0.055, middle + across * 0.015, middle + across * 0.068 }, up = Z,
    section = stock.rectangle(0.04, 0.04, 0.007), scales = { 1, 1, { 0.25, 0.95 } },
  }, { material = made.iron, collider = "none" })
  prop:add("hammer-shaft", stock.spindle {
    from = middle - along * 0.023, to = middle + along * 0.29, radius = 0.014,
    profile = { { 0.8, 0 }, { 0.75, 0.3 }, { 1.05, 0.7 }, { 1.1, 0.98 }, { 0.8, 1 } },
  }, { material = made.ash, collider = "none" })
end

---Forged iron, which work has polished on and near the face.
---@type fun(iron: Material, wear: number, top: number, scale: number): Material
local function polished(iron, wear, top, scale)
  local marks = pattern.noise { size = 0.02, octaves = 4 }
  local polish = pattern.smoothstep(0.45, 1, pattern.normal.z + 0.2 * marks - 0.15 * wear)
    * pattern.smoothstep(top - 0.075 * scale, top - 0.03 * scale, pattern.position.z)
  return {
    name = "anvil", color = pattern.mix(iron.color, 0.5 + 0.12 * marks, polish),
    roughness = pattern.mix(iron.roughness, 0.44 + 0.14 * wear + 0.07 * marks, polish),
    metal = pattern.mix(iron.metal, 1, polish), bump = iron.bump * (1.6 - 1.3 * polish),
  }
end

---@type Build
local function build(prop, p, flaw)
  local made = materials.palette(p, {
    iron = { "wrought_iron" }, bark = { "bark" }, ash = { "timber", "#9a8060", species = "ash" },
  })
  local scale = (p.weight / DRAWN_KG) ^ (1 / 3)
  local seat = p.stump and p.height - FACE * scale or 0
  local top = seat + FACE * scale
  prop:add("anvil", forging(p, flaw):moved(Z * seat + X * flaw.slip),
    { material = polished(made.iron, p.wear, top, scale), collider = "fit" })
  if p.stump then
    local log, band = stump(0.235 * scale + 0.02, seat + 0.003)
    prop:add("stump", log, { material = made.bark, collider = "hull" })
    prop:add("band", band, made.iron)
    local foot = vec(0.15, 0.095, 0.033) * scale + Z * seat
    local spike = {
      foot + vec(0.008, 0, -0.06), foot + vec(0.005, 0, 0.003), foot + vec(-0.03, 0, 0.011),
    }
    prop:add("spike", stock.rod(spike, 0.007):paired(X):paired(Y), made.iron)
  end
  if p.hammer then
    add_hammer(prop, made, vec(0.02 * scale, 0, top))
  end
end

---@type fun(p: Parameters): Budgets
local function budgets(p)
  local anvil = { part = "anvil", count = 1 }
  local weight = measure.custom { of = anvil, unit = "kg", function(shells, report)
    report { value = STEEL_DENSITY * shells[1]:volume(), shell = shells[1] }
  end }
  return {
    budget { name = "triangles", exit = 4, max = 2000, measure.triangles() },
    budget { name = "weight", exit = 8, min = 0.9 * p.weight, max = 1.1 * p.weight, weight },
    budget { name = "steady", exit = 19, min = 0.06,
      measure.balance { of = anvil, on = p.stump and { part = "stump" } or anvil } },
    budget { name = "one-assembly", exit = 18, max = 1, measure.components() },
    tenon.standard_budgets(),
  }
end

return tenon.recipe {
  format = 1,
  name = "anvil",
  about = "A smith's anvil, spiked to a stump",
  parameters = {
    { name = "weight", unit = "kg", default = 80, min = 25, max = 200, help = "sets its size" },
    { name = "pattern", default = "london", choices = { "london", "double_horn" } },
    { name = "stump", default = true },
    { name = "height", unit = "m", default = 0.76, min = 0.62, max = 0.9, help = "on its stump" },
    { name = "hammer", default = true },
  },
  options = { parts = "merge", materials = "merge", hidden_density = 0.3, lod_method = "collapse" },
  build = build,
  budgets = budgets,
  falsifiers = {
    { name = "overweight", trips = "weight", flaw = { excess = 0.3 },
      help = "the anvil is larger than its weight allows" },
    { name = "slide-off", trips = "steady", flaw = { slip = 0.32 },
      help = "the anvil hangs over the edge of its stump" },
    "double-up", { name = "stray-vert", trips = "one-assembly" },
  },
}
