-- A thrown pot: a jar, an amphora, a jug, a planter or a bowl, with slip bands and a dipped glaze.
--
-- Metres. Z is up, and the first handle is toward +X.

local tenon = require "tenon"
local materials, pattern = require "tenon.materials", require "tenon.pattern"
local vec, curve, shape = tenon.vec, tenon.curve, tenon.shape
local budget, measure = tenon.budget, tenon.measure
local abs, mix, noise, smoothstep = pattern.abs, pattern.mix, pattern.noise, pattern.smoothstep

local X, Y, Z = vec(1, 0, 0), vec(0, 1, 0), vec(0, 0, 1)
local TIPS_AT_DEGREES = 8

-- A form lists points from foot to lip, whose radii and heights are shares of the pot's height.
-- So are `grip`, the heights of a handle's two ends, and `band`, that of the painted band.
local FORMS = {
  jar = { height = 0.5, handles = 2, grip = { 0.84, 0.66 }, band = 0.55,
    { 0.21, 0 }, { 0.33, 0.2 }, { 0.43, 0.52 }, { 0.36, 0.76 }, { 0.23, 0.89 }, { 0.26, 1 } },
  amphora = { height = 0.85, handles = 2, grip = { 0.92, 0.72 }, band = 0.58,
    { 0.135, 0 }, { 0.1, 0.07 }, { 0.19, 0.3 }, { 0.255, 0.58 }, { 0.19, 0.73 }, { 0.09, 0.81 },
    { 0.08, 0.92 }, { 0.105, 1 } },
  jug = { height = 0.3, handles = 1, grip = { 0.88, 0.45 }, band = 0.36, spout = true,
    { 0.22, 0 }, { 0.32, 0.18 }, { 0.34, 0.4 }, { 0.22, 0.66 }, { 0.17, 0.82 }, { 0.21, 1 } },
  planter = { height = 0.35, handles = 0, grip = { 0.82, 0.58 }, band = 0.66,
    { 0.33, 0 }, { 0.42, 0.33 }, { 0.5, 0.66 }, { 0.53, 1 } },
  bowl = { height = 0.14, handles = 0, grip = { 0.76, 0.45 }, band = 0.72,
    { 0.5, 0 }, { 0.56, 0.12 }, { 0.92, 0.45 }, { 1.1, 0.78 }, { 1.14, 1 } },
}

---@param p Parameters
---@return number height
---@return number wall its thickness
local function sizes(p)
  local form = FORMS[p.form]
  local height, belly = p.height or form.height, form[3][1]
  return height, 0.004 + 0.018 * height * belly / 0.4
end

---The outside, from foot to lip. The seed moves each point, as a potter's hand would.
---@param p Parameters
---@param foot number multiplies the radius of the base
---@return Curve
local function silhouette(p, foot)
  local draw, form, height = tenon.random("throw"), FORMS[p.form], sizes(p)
  local points = {}
  for i, row in ipairs(form) do
    local inner = i > 1 and i < #form
    local radius = row[1] * draw(0.93, 1.07) * (inner and p.belly or math.sqrt(p.belly))
    local z = row[2] + (inner and draw(-0.015, 0.015) or 0)
    points[i] = vec(radius * (i == 1 and foot or 1), z) * height
  end
  return curve.spline { points = points, segments = #form > 6 and 2 or 3 }
end

---Up the outside, over a rolled lip, and down the inside in fewer steps.
---@param outside Vec[]
---@param wall number
---@return Shape
local function vessel(outside, wall)
  local lip = table.remove(outside)
  local profile, neck = { vec(0, 0), table.unpack(outside) }, lip.y - 2.6 * wall
  while profile[#profile].y > neck do
    table.remove(profile)
  end
  local under = vec(lip.x, 0):lerp(profile[#profile], 0.3).x - lip.x
  for _, step in ipairs {
    { under / wall, -2 }, { 0.7, -1.5 }, { 0.8, -0.6 }, { 0.2, 0 }, { -0.7, -0.15 }, { -1.1, -1 },
  } do
    profile[#profile + 1] = lip + vec(step[1], step[2]) * wall
  end
  for i = #outside - 1, 2, -1 do
    local at, slope = outside[i], (outside[i + 1] - outside[i - 1]):unit()
    local on_wall = at.y > 2 * wall + 0.1 * lip.y and at.y <= neck
    if on_wall and (i % 2 == 0 or at.y > 0.55 * lip.y) then
      profile[#profile + 1] = at - X * wall / math.max(slope.y, 0.6)
    end
  end
  profile[#profile + 1] = vec(0, wall + 0.1 * lip.y)
  return shape.lathe { profile = profile, segments = 28, smooth = 75 }
end

---1 where slip is brushed on the outside: two lines, and between them a motif that the seed picks.
---@type fun(p: Parameters, height: number): Pattern
local function slip_band(p, height)
  local at, draw = pattern.position, tenon.random("slip")
  local wobble = 0.002 * noise { size = 0.1, at = at, octaves = 1 }
  local up = (at.z + wobble) / height - FORMS[p.form].band
  local beat = pattern.atan(at.y, at.x) / math.pi * math.floor(draw(6, 12)) % 1 - 0.5
  local motifs = {
    abs(up - 0.17 * (abs(beat) - 0.25)), -- a zigzag
    abs(up - 0.04 * pattern.wave(beat, 1)), -- a wave
    abs(pattern.sqrt(up * up + 0.03 * beat * beat) - 0.04), -- rings
    abs((beat + 6 * up) % 0.5 - 0.25) / 6 + smoothstep(0.05, 0.06, abs(up)), -- hatching
  }
  local brush = 0.004 * noise { size = 0.1 * height, at = at, octaves = 2 }
  local lines = smoothstep(0.011, 0.007, abs(abs(up) - 0.085) + brush)
  local motif = smoothstep(0.015, 0.01, motifs[math.floor(draw(1, 5))] + brush)
  local outward = pattern.dot(pattern.normal, at * { 1, 1, 0 }) / height
  return (lines + motif) * smoothstep(-0.2, 0.2, outward + 0.1)
end

---Fired clay with a painted band, dipped in glaze from the top, which has run.
---@param p Parameters
---@param banded boolean
---@return Material
local function finish(p, banded)
  local clay = materials.palette(p, { clay = { "clay", p.color } }).clay
  local at, height = pattern.position, sizes(p)
  local flecks = noise { size = 0.08 * height, at = at, octaves = 4 }
  local slip = banded and slip_band(p, height) * smoothstep(0.9, 0.4, flecks + p.wear - 0.3) or 0
  local runs = noise { size = 0.06 * height, at = at * { 1, 1, 0 }, octaves = 1 }
  local tideline = 1.15 - 1.1 * p.glaze
  local dipped = at.z / height + 0.09 * pattern.sqrt(runs - 0.3) + 0.015 * runs - tideline
  local glaze = smoothstep(0, 0.008, dipped)
    * smoothstep(1.36, 1.33, 0.7 * flecks + p.wear + 0.006 * pattern.curvature * p.wear)
  local borders = pattern.cracks { size = 0.6 * height, at = at + 0.003 * height * flecks }
  local cracks = smoothstep(0.012, 0.003, borders)
    * smoothstep(1, 1.3, noise { size = height, at = at, octaves = 1 } + 1.4 * p.wear)
  local speckle = noise { size = 0.003, at = at, octaves = 1 }
  local coat = pattern.color(p.glaze_color)
    * (0.5 + 0.16 * runs + 0.3 * speckle + smoothstep(0, 0.3, dipped) / 2)
  return {
    name = banded and "pottery" or "handles",
    color = mix(mix(clay.color, "#e0d0b0", 0.85 * slip), coat, glaze) * (1 - 0.75 * cracks),
    roughness = mix(clay.roughness, 0.1 + 0.3 * p.wear, glaze),
    bump = (2 - 1.8 * glaze) * clay.bump + 0.0005 * glaze + 0.0002 * slip - 0.0008 * cracks,
  }
end

---A strap that is pulled out and down from one height on the wall to another.
---@param outside Curve
---@param p Parameters
---@param standoff number
---@return Shape
local function handle(outside, p, standoff)
  local height, wall = sizes(p)
  local grip = FORMS[p.form].grip
  local high, low = outside:where { y = grip[1] * height }, outside:where { y = grip[2] * height }
  ---@type fun(station: Station): Vec
  local function wall_normal(station) return vec(station.tangent.y, 0, -station.tangent.x) end
  local top = vec(high.point.x, 0, high.point.y) - wall_normal(high) * 0.5 * wall
  local foot = vec(low.point.x, 0, low.point.y) - wall_normal(low) * 0.5 * wall
  local loop = 0.018 + 0.3 * (top.z - foot.z)
  local upper = top + wall_normal(high) * 1.2 * loop + X * 0.8 * math.max(foot.x - top.x, 0)
  local lower = foot + wall_normal(low) * 1.1 * loop
  local path, smeared = {}, {}
  for i = 1, 13 do -- a Bezier curve, which meets the wall squarely at both ends
    local t = (i - 1) / 12
    local middle = upper:lerp(lower, t)
    path[i] = top:lerp(upper, t):lerp(middle, t):lerp(middle:lerp(lower:lerp(foot, t), t), t)
    smeared[i] = 1 + 0.4 * (i / 6 - 7 / 6) ^ 6 -- thicker where it is pressed on
  end
  local section = {}
  for i, point in ipairs(curve.circle { radius = 0.001 + 0.02 * height, segments = 6 }:points()) do
    section[i] = point * vec(1.6, 0.9)
  end
  return shape.sweep { path = path, section = section, scales = smeared, side = Y, smooth = 70 }
    :moved(X * standoff)
end

---@type Build
local function build(prop, p, flaw)
  local height, wall = sizes(p)
  local outside, draw = silhouette(p, 1 - flaw.pinch), tenon.random("breaks")
  local lip = outside:at(outside:length()).point
  local pot, breaks = vessel(outside:points(), wall), {}
  if FORMS[p.form].spout then
    pot = pot:pushed { at = vec(-lip.x, 0, height), by = -X * 0.45 * lip.x, radius = 0.8 * lip.x }
  end
  for i = 1, math.floor(4.5 * p.wear) do -- chips, and at last a whole shard
    local size = i == 4 and math.min(0.16 * height, 0.5 * lip.x) or wall * draw(1, 1.8)
    breaks[i] = shape.sphere { radius = size, segments = 5 }
      :turned(vec(draw(), draw(), 1), draw(0, 360))
      :moved(vec(lip.x + 0.8 * wall, 0, height))
      :turned(Z, 135 + 90 * i + draw(-8, 8) - (p.handles == 3 and 15 * i or 0))
  end
  prop:add("pot", #breaks > 0 and pot:subtract(breaks) or pot,
    { material = finish(p, true), collider = "fit" })
  local handles = p.handles or FORMS[p.form].handles
  if handles > 0 then
    prop:add("handle", handle(outside, p, flaw.standoff):radial(handles),
      { material = finish(p, false), collider = "none" })
  end
end

return tenon.recipe {
  format = 1,
  name = "clay-pot",
  about = "A thrown jar, amphora, jug, planter or bowl",
  parameters = {
    { name = "form", default = "jar", choices = { "jar", "amphora", "jug", "planter", "bowl" } },
    { name = "height", type = "number", unit = "m", default = "auto", min = 0.12, max = 1.2 },
    { name = "belly", default = 1, min = 0.85, max = 1.25, help = "multiplies its girth" },
    { name = "handles", type = "integer", default = "auto", min = 0, max = 4 },
    { name = "glaze", default = 0.4, min = 0, max = 1, help = "how deep it was dipped" },
    { name = "color", type = "color", default = "#a9683f" },
    { name = "glaze_color", type = "color", default = "#4d6b4a" },
  },
  options = { parts = "merge", materials = "merge", hidden_density = 0.3, lod_method = "collapse" },
  build = build,
  budgets = function(p)
    local pot, handles = { part = "pot" }, p.handles or FORMS[p.form].handles
    return {
      budget { name = "triangles", exit = 4, max = 2400 + 160 * handles, measure.triangles() },
      budget { name = "steady", exit = 19,
        min = 0.55 * sizes(p) * math.tan(math.rad(TIPS_AT_DEGREES)),
        measure.balance { on = pot, within = 1e-4 } },
      handles > 0 and budget { name = "handle-joint", exit = 17, min = 0.001,
        measure.bite { of = { part = "handle", count = handles }, into = pot, ends = true } } or {},
      tenon.standard_budgets(),
    }
  end,
  falsifiers = {
    { name = "pinch-foot", trips = "steady", flaw = { pinch = 0.8 },
      help = "a nudge would tip it" },
    { name = "loose-handles", trips = "handle-joint", flaw = { standoff = 0.03 },
      help = "the handles float beside the wall" },
    "double-up",
  },
}
