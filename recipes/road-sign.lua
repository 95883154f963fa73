-- A traffic sign, clamped to a galvanised post.
--
-- Metres. It faces -Y, and Z is up.

local tenon = require "tenon"
local materials, pattern = require "tenon.materials", require "tenon.pattern"
local stock = require "tenon.stock"
local vec, curve, shape = tenon.vec, tenon.curve, tenon.shape
local budget, measure = tenon.budget, tenon.measure
local mix, smoothstep = pattern.mix, pattern.smoothstep

local X, Y, Z = vec(1, 0, 0), vec(0, 1, 0), vec(0, 0, 1)
local POST, SHEET, CHANNEL = 0.03, 0.006, 0.02 -- a radius, a thickness and a depth
local FOOT = 0.19 -- the side of the base plate
local RED, WHITE, BLACK = "#b0181c", "#e4e2da", "#1d1d1f"

-- `sides` and `turn` give a regular plate, which is round above eight sides. `scale` shrinks it and
-- `aspect` squashes it. `rim` has the widths of its edge and its border, `room` the box for its
-- legend, `lift` how far that is raised, and `channel` the length of the bars behind it, all as
-- shares of its size.
local KINDS = {
  stop = { sides = 8, turn = 22.5, face = RED, border = WHITE, ink = WHITE, rim = { 0, 0.03 },
    text = "STOP", room = { 0.8, 0.3 }, channel = 0.38 },
  yield = { sides = 3, turn = -90, face = WHITE, border = RED, ink = BLACK, rim = { 0.012, 0.085 },
    text = "GIVE\nWAY", room = { 0.3, 0.22 }, lift = 0.04, scale = 0.65 },
  warning = { sides = 4, turn = 0, face = "#e3ac16", border = BLACK, ink = BLACK,
    rim = { 0.02, 0.022 }, text = "ROAD\nENDS", room = { 0.62, 0.42 } },
  speed = { sides = 28, turn = 0, face = WHITE, border = RED, ink = BLACK, rim = { 0, 0.11 },
    text = "50", room = { 0.54, 0.38 }, channel = 0.38 },
  arrow = { sides = 28, turn = 0, face = "#1a4f9c", border = WHITE, ink = WHITE, rim = { 0, 0.02 },
    text = "⬅", room = { 0.7, 0.46 }, channel = 0.38 },
  place = { sides = 4, turn = 45, face = "#17603f", border = WHITE, ink = WHITE,
    rim = { 0.015, 0.018 }, text = "Northgate\n12 km", room = { 1.4, 0.44 }, channel = 0.4,
    aspect = vec(1.7, 0.75) },
}

---The plate's corners, in x and y about its middle.
---@type fun(p: Parameters): Vec[]
local function corners_of(p)
  local kind, corners = KINDS[p.kind], {}
  local radius = (kind.scale or 1) * p.size / 2 / math.cos(math.pi / kind.sides)
  for i = 1, kind.sides do
    corners[i] = X:turned(Z, kind.turn + 360 * i / kind.sides) * radius * (kind.aspect or vec(1, 1))
  end
  return corners
end

---How far a point is inside the plate's edge. It uses the grain, which bends with the plate.
---@type fun(p: Parameters, corners: Vec[]): Pattern
local function from_edge(p, corners)
  local flat = pattern.vector(pattern.grain.y, pattern.grain.x, 0)
  if #corners > 8 then
    return p.size / 2 - pattern.length(flat)
  end
  local nearest
  for i, corner in ipairs(corners) do
    local out = (corners[i % #corners + 1] - corner):cross(Z):unit()
    local depth = corner:dot(out) - pattern.dot(flat, out)
    nearest = nearest and pattern.min(nearest, depth) or depth
  end
  return nearest
end

---Printed sheeting on aluminium, which fades, streaks and peels.
---@type fun(p: Parameters, corners: Vec[]): Material
local function sheeting(p, corners)
  local kind, inset = KINDS[p.kind], from_edge(p, corners) / p.size
  local edge, inner = kind.rim[1], kind.rim[1] + kind.rim[2]
  local border = smoothstep(edge - 0.002, edge, inset) * smoothstep(inner + 0.002, inner, inset)
  local blotches = pattern.noise { size = 0.05, octaves = 4 }
  local runs = pattern.noise { size = { 0.4, 0.025, 1 }, octaves = 3 }
  local fading = 0.14 * p.wear ^ 2 * (1 + 0.5 * runs)
  local grime = smoothstep(0, 1.3, runs + 0.4 * blotches - pattern.grain.x / p.size)
  local printed = mix(mix(kind.face, kind.border, border), "#a89880", fading)
    * p.tint * (1 - 0.45 * p.wear * grime)
  local kept = smoothstep(-0.3, -0.5, pattern.normal.y)
    * smoothstep(1.3, 1.27, 0.45 * blotches + 0.8 * p.wear + 0.75 * smoothstep(0.06, 0, inset))
  return {
    name = "sheeting", color = mix(0.42 + 0.1 * p.wear * runs, printed, kept),
    roughness = mix(0.5 + 0.2 * p.wear + 0.05 * blotches, 0.38 + 0.3 * p.wear, kept),
    metal = 1 - kept, bump = 0.0002 * kept,
  }
end

---The legend, as large as its room allows.
---@type fun(plate: Shape, p: Parameters): Shape
local function lettered(plate, p)
  local kind, font = KINDS[p.kind], p.font or nil
  local text = p.text ~= "" and p.text:gsub("%s*/%s*", "\n") or kind.text
  local low, high = shape.text { text = text, height = 1, thickness = 1, font = font }:bounds()
  local extent = high - low
  local height = p.size * math.min(kind.room[2] / extent.z, 1.35 * kind.room[1] / extent.x)
  return plate:decal {
    text = text, font = font, at = vec(0, -SHEET / 2, (kind.lift or 0) * p.size),
    height = height, width = math.min(height * extent.x, kind.room[1] * p.size), depth = p.size,
    color = kind.ink, roughness = 0.45, wear = 0.2 * p.wear ^ 3,
  }
end

---A socket on a plate that is bolted to the ground.
---@type fun(prop: Prop, metal: Material)
local function add_foot(prop, metal)
  prop:add("foot", {
    shape.box { size = { FOOT, FOOT, 0.014 }, center = Z * 0.007, chamfer = 0.003 },
    stock.spindle { from = Z * 0.01, to = Z * 0.11, radius = POST, segments = 12,
      profile = { { 1.6, 0 }, { 1.3, 0.15 }, { 1.3, 1 } } },
    stock.bolt(vec(0.068, 0.068, 0.014), Z, 0.014):radial(4),
  }, metal)
  prop:add_collider(shape.box { size = { FOOT, FOOT, 0.03 }, center = Z * 0.015 })
end

---@type Build
local function build(prop, p, flaw)
  local draw, corners = tenon.random("knocks"), corners_of(p)
  local zinc = materials.galvanised { wear = p.wear }
  local metal = materials.rust { over = zinc, wear = 0.3 * p.wear ^ 2 }
  local outline = curve.through { points = corners, closed = true }
  local plate = shape.extrude { thickness = SHEET,
    outline = #corners > 8 and outline or outline:filleted(0.035 * p.size, 3) }
  local low, high = plate:bounds()
  plate = lettered(plate, p)
  local knocks = p.wear > 0.2 and math.ceil(3 * p.wear) or 0
  for _ = 1, knocks do
    local at = outline:at(draw(0, outline:length())).point
    local radius = math.abs(at.x) - 0.2 * p.size -- it stays flat on its clamps
    if radius >= 0.03 then
      local by = -Y * 0.3 * radius * p.wear
      plate = plate:pushed { at = vec(at.x, 0, at.y), by = by, radius = radius, segments = 7 }
    end
  end
  local face = -POST - CHANNEL + 0.002 - flaw.standoff
  local middle = vec(0, face, p.clearance - low.z - flaw.drop + 0.03)
  local lean_axis, lean = X:turned(Z, draw(0, 360)), 4 * p.wear ^ 2
  ---@type fun(name: string, part: Shape, look: Look)
  local function add(name, part, look)
    prop:add(name, part:turned(lean_axis, lean, Z * 0.02), look)
  end
  add("plate", plate:moved(middle), { material = sheeting(p, corners), collider = "hull" })
  local top = p.clearance + high.z - low.z - 0.03
  add("post", shape.lathe { segments = 12, profile = {
    { 0, 0.005 }, { POST, 0.005 }, { POST, top / 3 }, { POST, 2 * top / 3 }, { POST, top - 0.03 },
    { POST + 0.003, top - 0.028 }, { POST + 0.003, top - 0.004 }, { 0, top },
  } }, { material = metal, collider = "box" })
  local spread = 0.41 * (high.z - low.z) * (#corners == 3 and 0.85 or 1)
  for _, way in ipairs { -1, 1 } do
    local z = middle.z + (low.z + high.z) / 2 + way * spread
    add("channel", shape.box { size = { p.size * (KINDS[p.kind].channel or 0.11), CHANNEL, 0.035 },
      center = { 0, 0.004 - POST - CHANNEL / 2, z }, chamfer = 0.002 }, metal)
    add("clamp", stock.hoop { at = Z * z, inner = POST - 0.002, outer = POST + 0.005, width = 0.026,
      segments = 12 }, metal)
    add("bolt", stock.bolt(vec(0, middle.y - SHEET / 2, z), -Y, 0.009), metal)
  end
  add_foot(prop, metal)
end

return tenon.recipe {
  format = 1,
  name = "road-sign",
  about = "A traffic sign with your own legend",
  parameters = {
    { name = "kind", default = "stop",
      choices = { "stop", "yield", "warning", "speed", "arrow", "place" } },
    { name = "text", default = "", help = "in place of its usual legend; / starts a line" },
    { name = "size", unit = "m", default = 0.75, min = 0.45, max = 1.2, help = "across the plate" },
    { name = "clearance", unit = "m", default = 2.1, min = 1, max = 2.6, help = "under the plate" },
  },
  inputs = { { name = "font", help = "a TrueType or OpenType file" } },
  options = { parts = "merge", materials = "merge", hidden_density = 0.3, lod_method = "collapse" },
  build = build,
  budgets = function(p)
    local plate = { part = "plate", count = 1 }
    return {
      budget { name = "triangles", exit = 4, max = 2400, measure.triangles() },
      budget { name = "headroom", exit = 19, min = p.clearance - 0.06,
        measure.lowest { of = plate } },
      budget { name = "clamped", exit = 17, min = 2,
        measure.contacts { of = plate, with = { part = "channel" } } },
      tenon.standard_budgets(),
    }
  end,
  falsifiers = {
    { name = "low-plate", trips = "headroom", flaw = { drop = 0.3 },
      help = "a passer-by would hit their head" },
    { name = "loose-plate", trips = "clamped", flaw = { standoff = 0.03 },
      help = "it floats before the post" },
    "double-up",
  },
}
