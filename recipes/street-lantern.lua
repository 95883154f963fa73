-- A cast-iron gas lamp: one lantern on top of its post, or up to four that hang from scrolls.
--
-- Metres. The first arm reaches along +X, and Z is up.

local tenon = require "tenon"
local materials, pattern = require "tenon.materials", require "tenon.pattern"
local stock = require "tenon.stock"
local vec, curve, shape = tenon.vec, tenon.curve, tenon.shape
local budget, measure = tenon.budget, tenon.measure

local X, Y, Z = vec(1, 0, 0), vec(0, 1, 0), vec(0, 0, 1)
local LANTERN = { foot = 0.135, glass = 0.43, height = 0.78 } -- foot: the radius under the panes
local CRADLE, FLUTES = 0.15, 12 -- the cradle lifts a lantern above the top of the post
local HEADROOM = 2.1

---A plinth, a fluted base, and a shaft that tapers between collars.
---@param prop Prop
---@param iron Material
---@param top number
---@param draw Random
local function add_post(prop, iron, top, draw)
  local base, girth = draw(0.75, 1), draw(1, 1.25)
  local profile = {
    { 0, 0.2 }, { 0.125, 0.2 }, { 0.13, 0.25 }, { 0.1, 0.29 }, { 0.085, base - 0.12 },
    { 0.105, base - 0.09 }, { 0.105, base - 0.06 }, { 0.065, base }, { 0.078, base + 0.05 },
    { 0.054, base + 0.12 }, { 0.046, (base + top) / 2 }, { 0.036, top - 0.34 },
    { 0.056, top - 0.31 }, { 0.034, top - 0.27 }, { 0.032, top - 0.08 }, { 0.058, top - 0.02 },
    { 0.05, top }, { 0, top },
  }
  for _, point in ipairs(profile) do
    point[1] = point[1] * girth
  end
  local along, smoothstep = pattern.along, pattern.smoothstep
  local fluted = smoothstep(0.31, 0.34, along) * smoothstep(base - 0.14, base - 0.17, along)
    + 0.5 * smoothstep(base + 0.15, base + 0.2, along) * smoothstep(top - 0.37, top - 0.42, along)
  local flutes = fluted * (1 - 4 * (FLUTES * pattern.around % 1 - 0.5) ^ 2)
  local casting = {
    name = "post", color = iron.color * (1 - 0.4 * flutes), roughness = iron.roughness,
    metal = iron.metal, bump = iron.bump - 0.009 * flutes,
  }
  prop:add("post", shape.lathe { profile = profile, segments = 12 }, { material = casting })
  prop:add("plinth", shape.lathe { segments = 8, smooth = 20, profile = {
    { 0, 0 }, { 0.2, 0 }, { 0.2, 0.06 }, { 0.17, 0.085 }, { 0.165, 0.18 }, { 0.13, 0.21 },
    { 0, 0.21 },
  } }:turned(Z, 22.5), { material = iron, collider = "hull" })
  prop:add_collider(shape.lathe { segments = 6, profile = {
    { 0, 0 }, { 0.13, 0 }, { 0.1, base }, { 0.045, top + CRADLE }, { 0, top + CRADLE },
  } }, "hull")
end

---A floor, glazing bars, a swept roof and a cowl.
---@param sides integer
---@param eave number the radius above the panes
---@return Shape cage
---@return Shape pane
---@return Shape envelope for a collider
local function cage_of(sides, eave)
  local foot, top = LANTERN.foot, LANTERN.glass
  local corner, after = X:turned(Z, 180 / sides), X:turned(Z, -180 / sides)
  local rim = { after * foot, corner * foot, corner * eave + Z * top, after * eave + Z * top }
  ---@type fun(profile: number[][]): Shape
  local function faceted(profile)
    return shape.lathe { profile = profile, segments = sides, start = corner, smooth = 35 }
  end
  local floor = faceted {
    { 0, -0.045 }, { 0.04, -0.04 }, { foot + 0.016, -0.008 }, { foot + 0.016, 0.018 }, { 0, 0.018 },
  }
  local bar = shape.beam { from = rim[2], to = rim[3], width = 0.02, side = corner }
  local transom = shape.beam {
    from = rim[1]:lerp(rim[4], 0.78), to = rim[2]:lerp(rim[3], 0.78), width = 0.01,
  }
  local roof = faceted {
    { 0, top + 0.02 }, { eave - 0.02, top - 0.012 }, { eave + 0.015, top - 0.012 },
    { eave + 0.035, top + 0.02 }, { eave - 0.01, top + 0.035 }, { 0.55 * eave, top + 0.1 },
    { 0.06, top + 0.19 }, { 0, top + 0.19 },
  }
  local cowl = stock.spindle { from = Z * (top + 0.18), to = Z * LANTERN.height, radius = 0.075,
    profile = { { 0.55, 0 }, { 0.55, 0.25 }, { 1, 0.28 }, { 0.25, 0.55 }, { 0.15, 0.66 },
      { 0.32, 0.8 }, { 0.1, 1 } } }
  return shape.group { bar:radial(sides), transom:radial(sides), floor, roof, cowl },
    shape.mesh { vertices = rim, faces = { { 1, 2, 3, 4 } }, open = true }:thickened(0.003),
    faceted { { 0, 0 }, { foot, 0 }, { eave + 0.03, top }, { 0, LANTERN.height } }
end

---A glazed cage round a burner. Wear knocks out panes.
---@param prop Prop
---@param made Palette
---@param p Parameters
---@param frame Frame of the middle of its floor
local function add_lantern(prop, made, p, frame)
  local draw = tenon.random("lantern")
  local cage, pane, envelope = cage_of(p.sides, draw(0.24, 0.29))
  prop:add("lantern", cage:transformed(frame), { material = made.iron })
  prop:add_collider(envelope:transformed(frame), "hull")
  for side = 1, p.sides do
    if side == 1 or draw() > 1.3 * p.wear - 0.75 then
      prop:add("pane", pane:turned(Z, 360 * side / p.sides):transformed(frame), made.glass)
    end
  end
  local burner = stock.spindle { from = Z * 0.01, to = Z * 0.16, radius = 0.035,
    profile = { { 1, 0 }, { 0.3, 0.25 }, { 0.3, 0.8 }, { 0.9, 1 } } }
  local mantle = stock.spindle { from = Z * 0.155, to = Z * 0.27, radius = 0.036,
    profile = { { 0.6, 0 }, { 1, 0.35 }, { 0.8, 0.7 }, { 0.25, 1 } } }
  prop:add("burner", burner:transformed(frame), made.brass)
  prop:add("mantle", mantle:transformed(frame), made.mantle)
  if p.lit then
    prop:light("light", { at = frame.origin + Z * 0.21, color = "#ffc888", intensity = 40 })
  end
end

---An arm with a scroll beneath it, which reaches along +X at a height.
---@param z number
---@param reach number
---@return Shape
local function bracket(z, reach)
  local size = 0.3 * reach
  local scroll, eye = { vec(0.03, 0, z - 2.6 * size) }, vec(0.02 + size, 0, z - 0.8 * size)
  for step = 0, 18 do
    scroll[#scroll + 1] = eye - X:turned(Y, 30 * step) * (size * (1 - step / 22))
  end
  local tip = vec(reach + 0.04, 0, z)
  return shape.group {
    shape.beam { from = Z * z, to = tip, width = 0.032, height = 0.04 },
    shape.sweep { path = scroll, section = stock.rectangle(0.026, 0.016), side = Y },
    shape.sphere { radius = 0.028, center = tip, segments = 8 },
  }
end

---One lantern in a cradle on top of the post, over a rest for the lamplighter's ladder.
---@type fun(prop: Prop, made: Palette, p: Parameters, top: number, draw: Random, flaw: Flaws)
local function add_top_lantern(prop, made, p, top, draw, flaw)
  local up = (Z + vec(draw(-0.1, 0.1), draw(-0.1, 0.1)) * p.wear ^ 2):unit()
  add_lantern(prop, made, p, {
    origin = Z * (top + CRADLE - flaw.drop), x = Y:cross(up):unit(), y = up:cross(X):unit(), z = up,
  })
  local prong = curve.spline { segments = 2, points = {
    vec(0.02, 0, top - 0.03), vec(0.085, 0, top + 0.03), vec(0.07, 0, top + 0.09),
    vec(0.095, 0, top + 0.155),
  } }
  prop:add("cradle", stock.rod(prong, 0.011):turned(Z, 45):radial(4), made.iron)
  local rest = stock.spindle { from = Z * (top - 0.18), to = vec(0.3, 0, top - 0.18),
    radius = 0.024, profile = { { 0.7, 0 }, { 0.45, 0.84 }, { 1, 0.92 }, { 0.4, 1 } } }
  prop:add("ladder-rest", rest:paired(X), { material = made.iron, collider = "none" })
end

---A finial, and arms from which the lanterns swing.
---@type fun(prop: Prop, made: Palette, p: Parameters, top: number, draw: Random, flaw: Flaws)
local function add_hung_lanterns(prop, made, p, top, draw, flaw)
  local ornament = { material = made.iron, collider = "none" }
  prop:add("finial", stock.spindle { from = Z * (top - 0.005), to = Z * p.height, radius = 0.045,
    profile = { { 0.5, 0 }, { 0.4, 0.15 }, { 1, 0.4 }, { 0.1, 1 } } }, ornament)
  local level, reach = top - 0.12, draw(0.54, 0.62) + 0.04 * p.arms
  for i = 1, p.arms do
    local heading = 360 * (i - 1) / p.arms
    local out = X:turned(Z, heading)
    prop:add("bracket", bracket(level, reach):turned(Z, heading), ornament)
    local hook = out * (reach - 0.03) + Z * (level - 0.01)
    local swing = prop:pivot("swing", { at = hook, axis = out })
    local eye = curve.circle { radius = 0.035, center = hook - Z * 0.012, axis = out, segments = 8 }
    swing:add("hanger", stock.rod(eye, 0.006), made.iron)
    local floor = hook - Z * (LANTERN.height + 0.035 + flaw.drop)
    add_lantern(swing, made, p, { origin = floor, x = out, y = Z:cross(out) })
  end
end

---@type Build
local function build(prop, p, flaw)
  local draw = tenon.random("post")
  local grime = p.wear * pattern.smoothstep(-0.4, 1.4, pattern.noise { size = { 0.3, 0.06, 0.06 } })
  local made = {
    iron = materials.paint { name = "iron", color = p.color, tint = p.tint, wear = p.wear,
      over = materials.wrought_iron { wear = 0.4 + 0.6 * p.wear } },
    brass = materials.brass { wear = p.wear },
    mantle = { name = "mantle", color = "#e8dcc0", emission = p.lit and "#ffd08a" or nil,
      emission_strength = 8 },
    glass = { name = "glass", color = pattern.mix("#9aa8a6", "#6a604c", grime),
      opacity = 0.35 + 0.3 * grime, roughness = 0.1 + 0.5 * grime,
      emission = p.lit and pattern.color "#ffb060" * (0.55 - 0.4 * grime) or nil },
  }
  local top = p.height - (p.arms == 0 and LANTERN.height + CRADLE or 0.2)
  add_post(prop, made.iron, top, draw)
  local add_lights = p.arms == 0 and add_top_lantern or add_hung_lanterns
  add_lights(prop, made, p, top, draw, flaw)
end

return tenon.recipe {
  format = 1,
  name = "street-lantern",
  about = "A cast-iron gas lamp, with one lantern on top or several that hang",
  parameters = {
    { name = "height", unit = "m", default = 3.4, min = 3.3, max = 5 },
    { name = "arms", type = "integer", default = 0, min = 0, max = 4, help = "0 puts it on top" },
    { name = "sides", type = "integer", default = 4, min = 4, max = 8, help = "of each lantern" },
    { name = "color", type = "color", default = "#22302b" },
    { name = "lit", default = true },
  },
  options = { parts = "merge", materials = "merge", hidden_density = 0.3, lod_method = "collapse" },
  build = build,
  budgets = function(p)
    return {
      budget { name = "triangles", exit = 4, max = 1700 + 900 * p.arms, measure.triangles() },
      budget { name = "headroom", exit = 19, min = HEADROOM,
        measure.lowest { of = { part = "lantern" } } },
      budget { name = "one-assembly", exit = 18, max = 1, measure.components() },
      tenon.standard_budgets(),
    }
  end,
  falsifiers = {
    { name = "low-lantern", trips = "headroom", flaw = { drop = 0.7 },
      help = "a passer-by would hit their head" },
    "double-up", { name = "stray-vert", trips = "one-assembly" },
  },
}
