-- A steel drum with rolling hoops, which dents and rusts as it wears.
--
-- Metres. Z is up, along its axis, and its label faces -Y.

local tenon = require "tenon"
local materials, pattern = require "tenon.materials", require "tenon.pattern"
local stock = require "tenon.stock"
local vec, shape = tenon.vec, tenon.shape
local budget, measure = tenon.budget, tenon.measure
local abs, mix, smoothstep = pattern.abs, pattern.mix, pattern.smoothstep

local X, Y, Z = vec(1, 0, 0), vec(0, 1, 0), vec(0, 0, 1)
local SIDES, WALL = 32, 0.006
local CHIME, HEAD = 0.016, 0.02 -- the height of each rim, and how far the head is sunk in it
local ULLAGE = 1.04 -- its volume over that of its contents
local BUNGS = { { offset = 0.7, radius = 0.036 }, { offset = -0.74, radius = 0.02 } }

---The size at which it holds its litres and a little air.
---@type fun(p: Parameters): number, number
local function radius_and_height(p)
  local radius = (ULLAGE * p.litres / 1000 / (2 * math.pi * p.tallness)) ^ (1 / 3)
  return radius, 2 * radius * p.tallness + 2 * HEAD
end

---The shell, from the middle of its foot to the middle of its head, or down inside if it is open.
---@type fun(p: Parameters, radius: number, height: number): Shape
local function shell(p, radius, height)
  local lip, profile = radius + 0.007, {}
  ---@type fun(points: number[][])
  local function extend(points) table.move(points, 1, #points, #profile + 1, profile) end
  extend { { 0, HEAD }, { radius - WALL, HEAD }, { radius - WALL, 0 } }
  extend { { lip, 0 }, { lip, CHIME }, { radius, CHIME + 0.006 } }
  local bays, crest, inside = p.hoops + 1, radius + 0.012, radius - 1.5 * WALL
  for i = 1, bays do
    local z = height * i / bays
    extend { { radius, z - height / bays / 2 } }
    if i < bays then
      extend {
        { radius, z - 0.02 }, { crest, z - 0.005 }, { crest, z + 0.005 }, { radius, z + 0.02 },
      }
    end
  end
  extend { { radius, height - CHIME - 0.006 }, { lip, height - CHIME }, { lip, height } }
  extend { { radius - WALL, height } }
  if p.open then -- a ring inside for each one outside, so that a dent moves both
    for i = 2 * bays - 1, 1, -1 do
      extend { { inside, height * i / (2 * bays) } }
    end
  end
  local floor = p.open and HEAD + WALL or height - HEAD
  extend { { inside, floor }, { 0, floor } }
  return shape.lathe { profile = profile, segments = SIDES, smooth = 50 }
end

---The middle of the bay that has the band and the label, as a share of the height.
---@type fun(p: Parameters): number
local function label_level(p)
  return ((p.hoops + 1) // 2 + 0.5) / (p.hoops + 1)
end

---Paint with a band, scuffed on the hoops, and rust that starts at the seams and runs down.
---@type fun(p: Parameters, radius: number, height: number): Material
local function finish(p, radius, height)
  local grain, bays = pattern.grain, p.hoops + 1
  local at = pattern.vector(grain.y, grain.z, grain.x) -- as it was before it was dented
  local across = pattern.length(at * { 1, 1, 0 })
  local off_label = abs(at.z - label_level(p) * height)
  local band = smoothstep(0.002, 0, off_label - height / math.max(bays, 3) / 2 + 0.024)
  local steel = materials.rust { wear = 0.4 + 0.6 * p.wear }
  local paint = materials.paint { color = mix(p.color, p.band, band), tint = p.tint,
    wear = 0.85 * p.wear, over = steel }
  local grit = pattern.noise { size = 0.012, at = at }
  local runs = pattern.noise { size = { 0.02, 0.02, 0.4 }, at = at, octaves = 3 }
  local below_hoop = (at.z / height * bays % 1) ^ 3 * smoothstep(0.5, 0.2, abs(pattern.normal.z))
  local pooled = smoothstep(0.5, 0.9, pattern.normal.z)
    * smoothstep(0.5, 1, across / radius + 0.3 * runs)
  local inside = p.open and smoothstep(radius - 0.004, radius - WALL, across) or 0
  local damp = 0.4 * runs + 0.25 * grit + 0.8 * below_hoop + 0.6 * pooled
    + 0.5 * smoothstep(20, 90, pattern.curvature) + inside + smoothstep(0.12, 0, at.z)
  local rust = smoothstep(1.05, 1.35, damp + 0.95 * p.wear - 0.25)
  local from_bung = pattern.length(pattern.position * { 1, 1, 0 } / radius - { 0.5, -0.42, 0 })
  local puddle = smoothstep(0.55, 0.45, from_bung + 0.15 * grit)
  local spill = p.open and 0 or math.sqrt(p.wear) * smoothstep(0.8, 0.9, pattern.normal.z) * puddle
  local creases = abs(pattern.noise { size = { 0.12, 0.2, 0.2 }, octaves = 1 })
  local scale = mix("#7d4524", "#3a261c", rust + 0.4 * grit)
  return {
    name = "drum", color = mix(paint.color, scale, 0.9 * rust) * (1 - spill),
    metal = paint.metal * (1 - rust), roughness = mix(paint.roughness, 0.88, rust) - 0.4 * spill,
    bump = paint.bump + 0.0003 * grit * rust + 0.004 * p.wear * creases,
  }
end

---@type Build
local function build(prop, p, flaw)
  local draw = tenon.random("dents")
  local radius, height = radius_and_height(p)
  radius = radius * (1 - flaw.shrink)
  local drum, paint = shell(p, radius, height), finish(p, radius, height)
  if p.label ~= "" then
    local letters = utf8.len(p.label) or #p.label
    local pitch = math.min(0.26 * radius, 0.45 * height / (p.hoops + 1)) -- of the letters
    drum = drum:decal {
      text = p.label, at = vec(0, -radius, height * label_level(p)), depth = 0.5 * radius,
      width = math.min(1.25 * radius, letters * pitch), color = "#1e1c1a", wear = 0.4 * p.wear ^ 2,
    }
  end
  drum = drum:decal {
    text = ("%d L   No. %04d"):format(p.litres // 1, draw(0, 9999) // 1),
    at = vec(0, -radius, 0.1 * height), depth = 0.4 * radius, height = 0.06 * radius,
    color = "#ddd6c4", wear = 0.5 * p.wear ^ 2,
  }
  local dents = math.floor(6 * p.wear + draw(0, 0.8) * math.min(10 * p.wear, 1))
  for i = 1, dents do
    local out, size = -Y:turned(Z, 137.5 * i + draw(-40, 40) - 90), radius * draw(0.4, 0.7)
    drum = drum:pushed { at = out * radius + Z * draw(size, height - 0.6 * size), radius = size,
      by = -out * size * draw(0.08, 0.14 + 0.22 * p.wear) }
  end
  prop:add("drum", drum:turned(Y, flaw.tilt),
    { material = paint, collider = p.open and "fit" or nil })
  if not p.open then
    local iron = materials.wrought_iron { wear = p.wear }
    for _, bung in ipairs(BUNGS) do
      local at = X:turned(Z, -40) * bung.offset * (radius - 0.02) + Z * (height - HEAD - 0.004)
      prop:add("bung", shape.lathe { at = at, segments = 10, smooth = 40, profile = {
        { 0, 0 }, { bung.radius + 0.006, 0 }, { bung.radius, 0.017 },
        { bung.radius - 0.006, 0.017 }, { bung.radius - 0.008, 0.008 }, { 0, 0.008 },
      } }, iron)
    end
    local envelope = stock.cylinder { from = vec(), to = Z * height, radius = radius + 0.008 }
    prop:add_collider(envelope, "hull")
  end
end

return tenon.recipe {
  format = 1,
  name = "oil-drum",
  about = "A steel drum, painted, dented and rusting",
  parameters = {
    { name = "litres", default = 208, min = 30, max = 400, help = "sets its size" },
    { name = "tallness", default = 1.47, min = 1.1, max = 1.9,
      help = "its height over its diameter" },
    { name = "hoops", type = "integer", default = 2, min = 0, max = 4 },
    { name = "open", default = false, help = "with its head cut out" },
    { name = "color", type = "color", default = "#2a5580" },
    { name = "band", type = "color", default = "#d6cfba", help = "round its middle" },
    { name = "label", default = "DIESEL" },
    { name = "wear", default = 0.55, min = 0, max = 1 },
  },
  options = { parts = "merge", materials = "merge", hidden_density = 0.3, lod_method = "collapse" },
  build = build,
  budgets = function(p)
    local drum, radius = { part = "drum", count = 1 }, radius_and_height(p)
    local capacity = measure.custom { of = drum, unit = "L", function(shells, report)
      report { value = 1000 * shells[1]:volume(), shell = shells[1] }
    end }
    return {
      budget { name = "triangles", exit = 4, max = 1150 + 450 * p.hoops, measure.triangles() },
      not p.open and budget { name = "capacity", exit = 8,
        min = 0.95 * p.litres, max = 1.1 * p.litres, capacity } or {},
      budget { name = "steady", exit = 19, min = 0.6 * radius, measure.balance { on = drum } },
      tenon.standard_budgets(),
    }
  end,
  falsifiers = {
    { name = "shrink", trips = "capacity", flaw = { shrink = 0.1 },
      help = "it holds less than it says" },
    { name = "topple", trips = "steady", flaw = { tilt = 30 }, help = "it stands on its edge" },
    "double-up",
  },
}
