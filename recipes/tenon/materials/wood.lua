-- Timber, bare and painted.

local common = require "tenon.materials.common"
local pattern = require "tenon.pattern"

local abs, color, mix = pattern.abs, pattern.color, pattern.mix
local smoothstep, vector, wave = pattern.smoothstep, pattern.vector, pattern.wave
local own, grain = common.own, pattern.grain

---@class Species
---@field color string
---@field late number[] multiplies the colour in the dark part of each ring
---@field ring number metres between rings: about twice the truth, so that a texture can hold them
---@field pores number how dark its open pores are
---@field knots number the chance of one in each half metre of a face
---@field knot number the radius of the largest

local wood = {}

---@type table<string, Species>
wood.species = {
  oak = { color = "#8d7354", late = { 0.66, 0.62, 0.58 }, ring = 0.008, pores = 0.5,
    knots = 0.3, knot = 0.012 },
  pine = { color = "#c4a87c", late = { 0.66, 0.53, 0.4 }, ring = 0.011, pores = 0.08,
    knots = 0.7, knot = 0.015 },
  walnut = { color = "#5c4636", late = { 0.6, 0.57, 0.57 }, ring = 0.01, pores = 0.35,
    knots = 0.12, knot = 0.01 },
  ash = { color = "#b8a486", late = { 0.62, 0.58, 0.52 }, ring = 0.009, pores = 0.45,
    knots = 0.1, knot = 0.009 },
  cedar = { color = "#9a6d50", late = { 0.68, 0.58, 0.54 }, ring = 0.007, pores = 0.1,
    knots = 0.5, knot = 0.011 },
}

local KNOT_PITCH = 0.5

---@class Knots
---@field inside Pattern 1 within a knot
---@field reach Pattern from the nearest one's middle, in its own radii
---@field push Pattern metres by which the grain has gone round it

---The grain parts round each branch as water does round a pier.
---@param kind Species
---@param along Scalar
---@param across Scalar
---@return Knots
local function knots_of(kind, along, across)
  local place = along / KNOT_PITCH + own(30)
  local cell = place // 1
  ---@type fun(index: number): Pattern
  local function draw(index)
    return pattern.random(cell + 37 * pattern.seed + 0.13 * index)
  end
  local within = place - cell - 0.5
  local present = smoothstep(kind.knots + 1e-4, kind.knots, draw(2))
  local radius = present * kind.knot * (0.4 + 0.6 * draw(1))
  local x = (within + 0.4 * draw(3) - 0.2) * KNOT_PITCH
  local y = across + 0.11 * draw(4) - 0.055
  local reach = pattern.sqrt(0.6 * x * x + y * y) / (radius + 1e-6)
  local wake = 4 * radius * radius
  return {
    inside = smoothstep(1.08, 0.92, reach), reach = reach,
    push = y * wake / (0.12 * x * x + y * y + wake + 1e-9) * smoothstep(0.5, 0.3, abs(within)),
  }
end

---What a saw lays bare in one member.
---@class Figure
---@field streaks fun(length: number, width: number, key: number, octaves?: integer): Pattern
---@field late Pattern 1 in the dark part of a ring, which begins softly and ends sharply
---@field fibres Pattern from -1 to 1
---@field knot Pattern 1 within one
---@field knot_reach Pattern
---@field checks Pattern 0 on the lines along which it would split

---The rings circle a pith that lies beside the member and slants through it, which draws arches on
---its faces and arcs on its ends. A wide face is folded into several boards, and a loop into two
---halves that meet.
---@param kind Species
---@return Figure
local function figure_of(kind)
  local x = mix(grain.x, pattern.min(grain.x, pattern.loop - grain.x), 1e4 * pattern.loop)
  local y, z = 0.111 * wave(grain.y, 0.7), grain.z
  local knots = knots_of(kind, x, y + z) -- they cross it on the slant, so are round on every face
  local flow = vector(x, grain.y - knots.push, z - knots.push)
  ---@type fun(length: number, width: number, key: number, octaves?: integer): Pattern
  local function streaks(length, width, key, octaves)
    return pattern.noise {
      size = { length, width, width }, at = flow, seed = pattern.seed + key, octaves = octaves or 1,
    }
  end
  local fibres = 0.6 * (streaks(0.2, 0.007, 1) + streaks(0.09, 0.003, 2) + streaks(0.04, 0.0014, 3))
  local from_pith = vector(0, y - knots.push + 0.06 * own(1),
    z - 0.5 * knots.push + 0.06 + 0.03 * own(2))
  local radius = pattern.length(from_pith) * (1 + 0.25 * own(3)) + 0.025 * own(4) * x
    + 0.005 * streaks(0.45, 0.06, 5, 2) + 0.0007 * fibres
  local year = 1.5 * (radius + 0.003 * wave(radius, 0.047) + 0.0012 * wave(radius, 0.0193))
  local ring = 1.5 * kind.ring -- a sawn face widens the rings, so they are filtered less
  local sawtooth = wave(year, ring) + 0.45 * wave(year, ring / 2) + 0.2 * wave(year, ring / 3)
  local splits = pattern.noise {
    size = { 1.1, 0.035, 1 }, at = vector(x, flow.y + z, 0), octaves = 1,
  }
  return {
    streaks = streaks, fibres = fibres * (1 - 0.6 * pattern.end_grain),
    late = smoothstep(-0.7, 1.3, sawtooth) * (0.8 + 0.3 * wave(radius, 0.071)),
    knot = knots.inside, knot_reach = knots.reach, checks = abs(splits),
  }
end

---@param kind Species
---@param base Pattern3
---@param figure Figure
---@return Pattern3
local function fresh_color(kind, base, figure)
  local hue = vector(1 + 0.04 * own(9), 1, 1 - 0.1 * own(9))
  local board = base * hue * (1.1 + 0.3 * pattern.tone)
  local pores = kind.pores * smoothstep(0.25, 0.9, -figure.fibres) * (0.5 + figure.late)
  local sawn = board * (1 + 0.27 * figure.fibres + 0.16 * figure.streaks(0.5, 0.05, 8, 2))
    * (1 - 0.7 * pores) * (1 - 0.25 * pattern.end_grain)
  sawn = mix(sawn, sawn * kind.late, figure.late + 0.6 * smoothstep(2.4, 1, figure.knot_reach))
  local reach = figure.knot_reach
  local branch = board * { 0.52, 0.41, 0.33 } * (1 + 0.22 * wave(0.016 * reach, 0.0055))
    * (1 - 0.6 * smoothstep(0.72, 0.95, reach) - 0.6 * smoothstep(0.22, 0.1, reach))
  return mix(sawn, branch, figure.knot)
end

---@param settings Settings
---@return table timber
---@return Figure
local function weathered(settings)
  local wear, kind = settings.wear, wood.species[settings.species or "oak"]
  local figure = figure_of(kind)
  local fresh, edges = fresh_color(kind, settings.color, figure), common.rubbed_edges()
  local patches = figure.streaks(0.3, 0.07, 10, 3)
  local checks = smoothstep(0.04 + 0.03 * wear, 0.015, figure.checks)
    * smoothstep(0.75 - 0.9 * wear, 1.15 - 0.9 * wear, patches + 0.3 * figure.fibres)
  local exposure = 0.5 * patches + 0.45 * figure.fibres + 0.5 * own(11) + 0.4 * pattern.normal.z
    - 0.5 * figure.late - pattern.occlusion
  local silver = color { 1, 0.88, 0.72 } * (0.55 * fresh.y + 0.05) * (1.25 + 0.45 * figure.fibres)
  local aged = mix(fresh, silver, 0.95 * wear * smoothstep(-0.9 - wear, 1.3 - wear, exposure))
  local blotches = figure.streaks(0.16, 0.09, 12, 4)
  local stains = math.sqrt(wear)
    * smoothstep(-0.1, 1.3, blotches + 0.3 * figure.fibres + 1.1 * pattern.occlusion)
  local dings = math.sqrt(wear)
    * smoothstep(0.78, 0.95, figure.streaks(0.012, 0.02, 14) + 0.25 * blotches)
  local worn = mix(aged, aged * { 0.42, 0.39, 0.36 }, stains + 0.5 * dings)
    * (1 + (0.35 + 0.8 * wear) * edges) * (1 - 0.8 * checks)
  return {
    color = common.soiled(worn, wear),
    roughness = 0.55 + 0.3 * wear + 0.08 * blotches - 0.07 * figure.late - 0.07 * figure.fibres
      - 0.12 * edges + 0.25 * (checks + pattern.end_grain) - 0.12 * figure.knot,
    bump = (0.0002 + 0.0005 * wear) * (figure.fibres + figure.late + figure.knot)
      - 0.0014 * checks - 0.0005 * dings,
  }, figure
end

---@param settings Settings
---@return table
function wood.timber(settings)
  return (weathered(settings))
end

---A brushed coat, thin enough to show the grain. It chalks, and flakes along the rings.
---@param settings Settings
---@return table
function wood.paint(settings)
  local wear = settings.wear
  local under, figure = weathered { color = color "#93795b", wear = 0.3 + 0.6 * wear }
  local loose = 0.45 * figure.streaks(0.05, 0.012, 15, 3) + 0.7 * figure.streaks(0.25, 0.1, 16, 2)
    + 0.25 * figure.late + 0.2 * figure.fibres + 1.1 * math.sqrt(wear)
  local flakes = smoothstep(1.3, 1.36, loose)
  local chips = smoothstep(1.3, 1.36, loose + 2.2 * math.min(wear, 0.45) * common.rubbed_edges())
  local brush = figure.streaks(0.15, 0.004, 13)
  local coat = settings.color * (1 + 0.05 * pattern.tone + 0.04 * brush)
    * (1 + (0.05 + 0.16 * wear) * (figure.fibres - figure.late - figure.knot))
    * (1 - 0.3 * wear * smoothstep(0.3, 1.3, loose))
  return {
    color = mix(common.soiled(coat, wear), under.color, chips),
    roughness = mix(0.6 + 0.26 * wear + 0.06 * brush, under.roughness, chips),
    bump = 0.6 * under.bump + 0.00008 * brush - 0.0004 * flakes,
  }
end

return wood
