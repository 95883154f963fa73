-- A dry-barrel fire hydrant, with chained caps.
--
-- Metres. The pumper outlet faces -Y, and Z is up.

local tenon = require "tenon"
local materials, pattern = require "tenon.materials", require "tenon.pattern"
local stock = require "tenon.stock"
local vec, curve, shape = tenon.vec, tenon.curve, tenon.shape
local budget, measure = tenon.budget, tenon.measure

local X, Y, Z = vec(1, 0, 0), vec(0, 1, 0), vec(0, 0, 1)
local WRENCH_ROOM = 0.38 -- a wrench on an outlet must clear the ground
local LINK = 0.026 -- a chain's pitch
local OUTLETS = { { -Y }, { X, -X }, { -Y, X, -X } } -- the ways that one, two or three face

---Thick paint on a sand casting, with rust in its chips and running from its joints.
---@type fun(p: Parameters, name: string, color: Color, relief?: Scalar): Material
local function enamel(p, name, color, relief)
  relief = relief or 0
  local paint = materials.paint { color = color, tint = p.tint, wear = p.wear,
    over = materials.wrought_iron { wear = 0.5 + 0.5 * p.wear } }
  local coat = materials.rust { name = name, over = paint, wear = 0.36 * p.wear }
  coat.color = pattern.color(coat.color) * (1 + 50 * relief)
  coat.bump = coat.bump + 0.00015 * pattern.noise { size = 0.006, octaves = 2 } + relief
  return coat
end

---The five-sided nut that only a hydrant wrench will turn.
---@type fun(at: Vec, outward: Vec): Shape
local function nut(at, outward)
  return shape.lathe { at = at - outward * 0.003, axis = outward, segments = 5, smooth = 0,
    profile = { { 0, 0 }, { 0.023, 0 }, { 0.02, 0.034 }, { 0, 0.034 } } }
end

---A flange with a ring of bolts on top.
---@type fun(z: number, radius: number, bolts: integer): Shape
local function flange(z, radius, bolts)
  local plates = shape.lathe { at = Z * z, segments = 20, smooth = 40, profile = {
    { 0, 0 }, { radius, 0 }, { radius, 0.018 }, { radius - 0.005, 0.021 }, { radius, 0.024 },
    { radius, 0.04 }, { radius - 0.005, 0.044 }, { 0, 0.044 },
  } }
  local bolt = stock.bolt(vec(radius - 0.02, 0, z + 0.044), Z, 0.013)
  return shape.group { plates, bolt:radial(bolts):turned(Z, 180 / bolts) }
end

---Links that hang between two points, each across the last.
---@type fun(prop: Prop, link: Part, from: Vec, to: Vec)
local function add_chain(prop, link, from, to)
  local span = ((to - from) * vec(1, 1, 0)):length()
  local path = curve.catenary { from = from, to = to, sag = 0.5 * span }
  local stations = path:stations { count = math.ceil(path:length() / LINK) + 1 }
  local side = Z:cross(to - from):unit()
  for i = 2, #stations do
    local a, b = stations[i - 1].point, stations[i].point
    prop:place(link, { origin = (a + b) / 2, x = b - a, y = side:turned(b - a, 45 + 90 * i) })
  end
end

---An outlet with its cap on a chain. An open one shows its thread, and its chain hangs loose.
---@type fun(prop: Prop, made: Palette, radius: number, outlet: table, link: Part)
local function add_outlet(prop, made, radius, outlet, link)
  local out, bore, root = outlet.out, outlet.bore, Z * outlet.z
  local mouth, beside = root + out * (radius + 0.04), out:turned(Z, 38)
  local eye = beside * (radius + 0.002) + Z * (outlet.z - bore - 0.045)
  prop:add("outlet", stock.spindle { from = root + out * 0.4 * radius, to = mouth, radius = bore,
    segments = 18, profile = { { 1.22, 0 }, { 1.18, 0.7 }, { 0.9, 0.8 }, { 0.9, 1 } } }, made.body)
  prop:add("eye", stock.nail(eye - beside * 0.006, beside, 0.016), made.body)
  prop:add_collider(stock.cylinder { from = root, to = mouth + out * 0.06, radius = 1.1 * bore,
    segments = 6 }, "hull")
  if outlet.open then
    prop:add("thread", shape.lathe {
      at = mouth - out * 0.004, axis = out, segments = 18, smooth = 40,
      profile = { { 0, 0 }, { 0.8 * bore, 0 }, { 0.8 * bore, 0.035 }, { 0.68 * bore, 0.035 },
        { 0.66 * bore, 0.006 }, { 0, 0.006 } },
    }, made.brass)
    add_chain(prop, link, eye, out:turned(Z, 50) * (radius + 0.04) + Z * (eye.z - 0.12))
    return
  end
  local seat = mouth + out * (outlet.gap - 0.004)
  local cap = { { 1.08, 0 }, { 1.08, 0.3 }, { 0.98, 0.38 }, { 0.96, 0.78 }, { 0.55, 1 } }
  prop:add("cap", stock.spindle { from = seat, to = seat + out * 0.045, radius = bore,
    profile = cap, segments = 18 }, made.caps)
  prop:add("nut", nut(seat + out * 0.045, out), made.caps)
  add_chain(prop, link, seat + out * 0.03 - Z * 0.96 * bore, eye)
end

---The casting up to its neck, with a bead under the outlets' level and a year on its back.
---@type fun(p: Parameters, neck: number, level: number, year: integer): Shape
local function barrel(p, neck, level, year)
  local radius = p.diameter / 2
  return shape.lathe { segments = 20, profile = {
    { 0, 0 }, { 0.95 * radius, 0 }, { 0.95 * radius, 0.1 }, { 1.08 * radius, 0.11 },
    { radius, 0.15 }, { 0.94 * radius, level - 0.135 }, { 1.05 * radius, level - 0.125 },
    { 1.05 * radius, level - 0.11 }, { radius, level - 0.1 }, { radius, neck - 0.02 },
    { 1.12 * radius, neck + 0.002 }, { 0, neck + 0.002 },
  } }:decal { text = tostring(year), at = vec(0, radius, level), normal = Y, height = 0.022,
    color = p.color, bump = 0.002 }
end

---A dome with a boss for the operating nut.
---@type fun(z: number, radius: number, dome: number): Shape
local function bonnet(z, radius, dome)
  local profile, boss = { { 0, 0 } }, dome + 0.026
  for step = 0, 4 do
    table.insert(profile, { 0.98 * radius * math.cos(step * 0.31), dome * math.sin(step * 0.31) })
  end
  profile[7], profile[8], profile[9] = { 0.033, dome + 0.004 }, { 0.033, boss }, { 0, boss }
  return shape.lathe { at = Z * z, profile = profile, segments = 20 }
end

---@type Build
local function build(prop, p, flaw)
  local draw, radius = tenon.random("casting"), p.diameter / 2
  local dome = radius * draw(0.7, 1.15)
  local neck = p.height - dome - 0.1
  local level = neck - 0.09 - flaw.low -- of the outlets
  local along, smoothstep = pattern.along, pattern.smoothstep
  local groove = 1 - 4 * (math.floor(draw(10, 17)) * pattern.around % 1 - 0.5) ^ 2
  local flutes, ribs
  if p.fluted then
    flutes = -0.008 * smoothstep(0.3, 1, groove)
      * smoothstep(0.17, 0.19, along) * smoothstep(level - 0.14, level - 0.16, along)
    ribs = 0.003 * smoothstep(0.75, 0.95, groove) * smoothstep(0.9 * dome, 0.7 * dome, along)
  end
  local made = {
    body = enamel(p, "body", p.color), barrel = enamel(p, "barrel", p.color, flutes),
    caps = enamel(p, "caps", p.cap_color), bonnet = enamel(p, "bonnet", p.cap_color, ribs),
    brass = materials.brass { wear = p.wear },
    chain = materials.wrought_iron { wear = 0.3 + 0.7 * p.wear },
  }
  prop:add("barrel", barrel(p, neck, level, math.floor(draw(1952, 1999))), made.barrel)
  prop:add("flange", flange(0.065, radius + 0.055, 8), made.body)
  prop:add("flange", flange(neck, radius + 0.042, 6), made.caps)
  prop:add("bonnet", bonnet(neck + 0.043, radius, dome), made.bonnet)
  prop:add("nut", nut(Z * (p.height - 0.031), Z), made.caps)
  local oval = shape.torus { radius = 0.008, tube = 0.0028, segments = 6, sides = 3 }
    :scaled { 2, 1, 1 }
  local link = prop:define("link", oval, { material = made.chain, collider = "none" })
  for _, out in ipairs(OUTLETS[p.outlets]) do
    local pumper = out.x == 0
    add_outlet(prop, made, radius, {
      out = out, z = level + (pumper and -0.005 or 0.015), gap = flaw.cap_gap,
      bore = (pumper and 0.68 or 0.47) * radius, open = out.x > 0 and p.wear > 0.8,
    }, link)
  end
  prop:add_collider(shape.lathe { segments = 8, profile = {
    { 0, 0 }, { radius + 0.06, 0 }, { radius + 0.03, neck + 0.05 }, { 0.03, p.height },
    { 0, p.height },
  } }, "hull")
end

return tenon.recipe {
  format = 1,
  name = "fire-hydrant",
  about = "A cast-iron hydrant with chained caps",
  parameters = {
    { name = "height", unit = "m", default = 0.8, min = 0.75, max = 1.1 },
    { name = "diameter", unit = "m", default = 0.2, min = 0.16, max = 0.25,
      help = "of its barrel" },
    { name = "outlets", type = "integer", default = 3, min = 1, max = 3 },
    { name = "fluted", default = true },
    { name = "color", type = "color", default = "#992a20" },
    { name = "cap_color", type = "color", default = "#b5b1a4", help = "of its bonnet and caps" },
  },
  options = { parts = "merge", materials = "merge", hidden_density = 0.3, lod_method = "collapse" },
  build = build,
  budgets = {
    budget { name = "triangles", exit = 4, max = 4200, measure.triangles() },
    budget { name = "wrench-room", exit = 19, min = WRENCH_ROOM,
      measure.custom { of = { part = "outlet" }, unit = "m", function(shells, report)
        for _, shell in ipairs(shells) do
          report { value = shell:center().z, shell = shell, message = "is too low for a wrench" }
        end
      end } },
    budget { name = "caps-on", exit = 17, min = 0.002,
      measure.bite { of = { part = "outlet" }, into = { part = "barrel" } },
      measure.bite { of = { part = "cap" }, into = { part = "outlet" } } },
    tenon.standard_budgets(),
  },
  falsifiers = {
    { name = "low-outlets", trips = "wrench-room", flaw = { low = 0.18 },
      help = "a wrench would hit the ground" },
    { name = "loose-caps", trips = "caps-on", flaw = { cap_gap = 0.02 }, help = "the caps float" },
    "double-up",
  },
}
