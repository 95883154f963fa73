-- Flanged steel pipe along any path, with elbows, valves and stands.
--
-- Metres, with Z up. Without a path, the seed routes it along +X.

local tenon = require "tenon"
local materials, pattern = require "tenon.materials", require "tenon.pattern"
local routing, stock = require "tenon.pipe.routing", require "tenon.stock"
local terrain = require "tenon.terrain"
local vec, curve, shape = tenon.vec, tenon.curve, tenon.shape
local budget, measure = tenon.budget, tenon.measure

local X, Z = vec(1, 0, 0), vec(0, 0, 1)
local SIDES, WIDEST_OVERHANG = 16, 2

---Two flanges, bolted together about the origin, with the pipe along X.
---@type fun(made: Palette, radius: number): Shape[]
local function flanges(made, radius)
  local rim, half, head = 1.35 * radius + 0.025, 0.012 + 0.13 * radius, 0.007 + 0.06 * radius
  local length = 2 * (half + head)
  local bolt = shape.lathe {
    at = Z * (rim + radius) / 2 - X * length / 2, axis = X, segments = 6, smooth = 0,
    profile = { { 0, 0 }, { head, 0 }, { head, length }, { 0, length } },
  }
  return {
    shape.lathe { axis = X, segments = 20, smooth = 40, profile = {
      { 0, -half }, { rim, -half }, { rim, -0.003 }, { rim - 0.006, 0 }, { rim, 0.003 },
      { rim, half }, { 0, half },
    } }:styled(made.paint),
    bolt:radial(6, X):styled(made.steel),
  }
end

---A gate valve, with a handwheel that a game can turn.
---@type fun(prop: Prop, made: Palette, station: Station, radius: number)
local function add_valve(prop, made, station, radius)
  local at, reach = station.point, 0.07 + 0.9 * radius
  local hub = at + Z * (2.6 * radius + 0.11)
  local body = shape.sphere { radius = 1.35 * radius, center = at, segments = SIDES }
    :turned(Z:cross(station.tangent), 90, at)
  local bonnet = stock.spindle {
    from = at, to = hub - Z * 0.06, radius = radius, segments = 10,
    profile = { { 0.8, 0 }, { 0.75, 0.5 }, { 1.05, 0.52 }, { 1.05, 0.62 }, { 0.55, 0.66 },
      { 0.3, 1 } },
  }
  local on_flange = at + vec(0.82 * radius, 0, 0.62 * (2.6 * radius + 0.05))
  local bolts = stock.bolt(on_flange, Z, 0.13 * radius):radial(5, Z, at)
  prop:add("valve", { body, bonnet, bolts }, { material = made.paint, collider = "none" })
  prop:add_block_collider { origin = at + Z * 0.7 * radius, x = station.tangent,
    size = vec(2, 2, 3.9) * radius }
  local wheel = prop:pivot("handwheel", { at = hub })
  wheel:add("handwheel", {
    shape.torus { radius = reach, tube = 0.1 * reach, center = hub, segments = 14, sides = 5 },
    stock.rod({ hub - Z * 0.015, hub + X * reach }, 0.06 * reach):radial(5, Z, hub),
    stock.cylinder { from = hub - Z * 0.08, to = hub + Z * 0.012, radius = 0.15 * reach,
      segments = 6 },
  }, made.red)
  wheel:add_collider(stock.cylinder { from = hub - Z * 0.02, to = hub + Z * 0.02, radius = reach,
    segments = 8 }, "hull")
end

---A strap round the pipe, on a leg down to a plate on the ground.
---@type fun(prop: Prop, steel: Material, stand: PipeStand, radius: number)
local function add_stand(prop, steel, stand, radius)
  local at, foot, level = stand.point, stand.foot, (stand.tangent * vec(1, 1, 0)):unit()
  local side = math.min(0.03 + 0.4 * radius + 0.01 * (at.z - foot.z), 1.3 * radius)
  prop:add("strap", stock.hoop { at = at, axis = stand.tangent, inner = 0.95 * radius,
    outer = radius + 0.009, width = side + 0.01, segments = SIDES }, steel)
  prop:add("stand", shape.beam { from = foot + Z * 0.004, to = at - Z * 0.75 * radius, width = side,
    side = level, chamfer = 0.004 }, { material = steel, collider = "box" })
  local plate = shape.group {
    shape.box { size = { 3 * side, 3 * side, 0.012 }, center = Z * 0.006 },
    stock.bolt(vec(side, side, 0.012), Z, 0.011):radial(4),
  }:transformed { origin = foot, x = level, y = Z:cross(level) }
  prop:add("plate", plate, { material = steel, collider = "none" })
end

---@type fun(p: Parameters): Palette
local function finishes(p)
  local under = materials.rust { wear = 0.5 + 0.5 * p.wear }
  local band = pattern.smoothstep(0.052, 0.05, pattern.abs((pattern.along + 0.1) % p.spool - 1.2))
  ---@type fun(name: string, color: Color): Material
  local function coated(name, color)
    return materials.rust { name = name, wear = 0.33 * p.wear,
      over = materials.paint { color = color, tint = p.tint, wear = p.wear, over = under } }
  end
  return {
    pipe = coated("pipe", pattern.mix(p.color, "#d8b02a", band)),
    paint = coated("fitting", p.color),
    red = coated("handwheel", "#a3281e"), steel = coated("support", "#55595c"),
  }
end

---The pipe itself, which wear dents.
---@type fun(path: Curve, radius: number, wear: number): Shape
local function pipe_along(path, radius, wear)
  local draw = tenon.random("dents", path:length())
  local section = curve.circle { radius = radius, segments = SIDES }
  local pipe = shape.sweep { path = path, section = section }
  for _ = 1, math.floor(3 * wear) do
    local station = path:at(draw(0.2, 0.8) * path:length())
    local out = station.tangent:cross(vec(draw(-1, 1), draw(-1, 1), draw(-1, 1))):unit()
    local at = station.point + out * radius
    pipe = pipe:pushed { at = at, by = -out * 0.3 * radius, radius = 1.6 * radius }
  end
  return pipe
end

---@type Build
local function build(prop, p, flaw)
  local site = routing.set_out(p, flaw.sparse)
  local made, radius = finishes(p), p.diameter / 2
  local joint = prop:define("flange", flanges(made, radius), { collider = "none" })
  prop:set_origin(site.origin)
  local valves = #site.routes[1].valves
  if valves < p.valves then
    tenon.note(("there are level straights for %d of the %d valves"):format(valves, p.valves))
  end
  for _, route in ipairs(site.routes) do
    prop:add("pipe", pipe_along(route.path, radius, p.wear), made.pipe)
    for _, leg in ipairs(route.legs) do
      local along = leg[2] - leg[1]
      prop:add_block_collider { origin = (leg[1] + leg[2]) / 2, x = along,
        size = { along:length() + 0.4 * radius, 1.9 * radius, 1.9 * radius } }
    end
    for _, station in ipairs(route.joints) do
      prop:place(joint, { origin = station.point - vec(0, flaw.lift), x = station.tangent })
    end
    for _, station in ipairs(route.valves) do
      add_valve(prop, made, station, radius)
    end
    for _, stand in ipairs(route.stands) do
      add_stand(prop, made.steel, stand, radius)
    end
  end
end

---How far each ring of a pipe is, in plan, from a stand, unless it lies on the ground.
---@type fun(site: PipeSite, diameter: number): Measure
local function overhang(site, diameter)
  local all_stands = { part = "stand", count = { min = 0 } }
  return measure.custom { of = { part = "pipe" }, over = all_stands, unit = "m",
    function(pipes, report, stands)
      local feet = {}
      for i, stand in ipairs(stands) do
        feet[i] = stand:center()
      end
      for _, pipe in ipairs(pipes) do
        local vertices = pipe:vertices()
        for _, at in ipairs { vertices[1], vertices[#vertices] } do -- an end may be in the ground
          feet[#feet + 1] = at.z - site.floor(at) < 0.01 and at or nil
        end
        for i = 1, #vertices, SIDES do
          local at, nearest = vertices[i], 1e3
          for _, foot in ipairs(feet) do
            nearest = math.min(nearest, ((foot - at) * vec(1, 1, 0)):length())
          end
          local hangs = at.z - site.floor(at) > diameter + 0.15
          report { value = hangs and nearest or 0, at = at,
            message = "the pipe hangs too far from a stand" }
        end
      end
    end }
end

return tenon.recipe {
  format = 1,
  name = "pipe-run",
  about = "Flanged pipe along any path, with valves and stands",
  parameters = {
    { name = "diameter", unit = "m", default = 0.2, min = 0.06, max = 0.5 },
    { name = "length", unit = "m", default = 3, min = 2, max = 12, help = "if there is no path" },
    { name = "bend", default = 1.3, min = 1, max = 2, help = "an elbow's radius, in diameters" },
    { name = "spool", unit = "m", default = 3, min = 1.5, max = 6, help = "between flanges" },
    { name = "valves", type = "integer", default = 1, min = 0, max = 8,
      help = "where there is room" },
    { name = "height", unit = "m", default = 0.6, min = 0.3, max = 5,
      help = "above the ground, for a path that is drawn in plan" },
    { name = "color", type = "color", default = "#4f7466" },
    { name = "path_scale", default = 1, min = 1e-4, max = 1e4 },
    terrain.size, terrain.height, terrain.origin,
  },
  inputs = {
    { name = "path", help = "curves to follow" },
    { name = "ground", help = "a mesh or a height map" },
  },
  options = { parts = "merge", materials = "merge", hidden_density = 0.3, texture_size = 2048,
    lod_method = "collapse" },
  build = build,
  budgets = function(p)
    return {
      budget { name = "supported", exit = 19, max = WIDEST_OVERHANG + 2 * p.diameter,
        overhang(routing.set_out(p, 0), p.diameter) },
      budget { name = "fittings-on", exit = 18, max = 0,
        measure.unjoined_pieces { on = { part = "pipe" } } },
      tenon.standard_budgets(),
    }
  end,
  falsifiers = {
    { name = "few-stands", trips = "supported", flaw = { sparse = 100 }, help = "it would sag" },
    { name = "lift-flanges", trips = "fittings-on", flaw = { lift = 0.6 },
      help = "the flanges hang beside the pipe" },
  },
}
