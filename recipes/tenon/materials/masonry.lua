-- Brick, plaster, concrete and clay.

local common = require "tenon.materials.common"
local pattern = require "tenon.pattern"

local abs, mix, smoothstep = pattern.abs, pattern.mix, pattern.smoothstep
local soiled, spots = common.soiled, common.spots

local masonry = {}

---A stretcher bond of bricks 215 by 65 mm, in level courses on the prop's own axes.
---@param period? number that a whole number of bricks must fill
---@return Pattern depth from the middle of the nearest joint, in metres
---@return Pattern tone each brick's own, from 0 to 1
local function bond(period)
  local at, normal = pattern.position, abs(pattern.normal)
  local bricks = period and math.max((period / 0.225 + 0.5) // 1, 1)
  local courses = period and 2 * math.max((period / 0.15 + 0.5) // 1, 1)
  local length, height = period and period / bricks or 0.225, period and period / courses or 0.075
  local level = smoothstep(0.8, 0.801, normal.z)
  local along = mix(at.x, at.y, smoothstep(0, 0.001, normal.x - normal.y - 0.1) * (1 - level))
  local up = mix(at.z / height, 2 * at.y / length, level)
  along = along / length + 0.5 * (up // 1)
  local depth = pattern.min((0.5 - abs(along % 1 - 0.5)) * length, (0.5 - abs(up % 1 - 0.5))
    * height)
  return depth, pattern.random(along // 1 % (bricks or 1024) + 1024 * (up // 1))
end

---@param settings Settings
---@return table
function masonry.brick(settings)
  local wear, grit, lumps = settings.wear, spots(0.005, 1, 2), spots(0.03, 2, 3)
  local depth, tone = bond(settings.period)
  local face = smoothstep(0.003, 0.007, depth - (0.001 + 0.003 * wear) * abs(lumps))
  local fired = pattern.ramp(tone, {
    { 0, { 0.5, 0.52, 0.66 } }, { 0.25, { 0.85, 0.8, 0.8 } }, { 1, { 1.2, 1.4, 1.25 } },
  })
  local bloom = wear * smoothstep(0.3, 1.3, spots(0.25, 3, 4))
  local clay = mix(settings.color * fired * (1 + 0.16 * grit + 0.16 * lumps), "#b9b2a6", 0.5
    * bloom)
  return {
    color = soiled(mix(pattern.color "#a39c8e" * (1 + 0.2 * grit - 0.4 * wear), clay, face), wear),
    roughness = 0.95 - 0.12 * face,
    bump = 0.004 * face + 0.0006 * lumps + 0.0002 * grit,
  }
end

---@param size number between cracks
---@param wear number
---@return Pattern
local function hairlines(size, wear)
  local lines = pattern.cracks { size = size, at = pattern.grain + 0.06 * size
    * spots(0.2 * size, 7) }
  return smoothstep(0.014, 0.002, lines) * smoothstep(0.6, 1, spots(size, 8, 2) + wear)
end

---@param settings Settings
---@return table
function masonry.plaster(settings)
  local wear, trowel, grit = settings.wear, spots(0.11, 1, 4), spots(0.004, 2, 2)
  local cracks = hairlines(0.35, wear)
  local stains = wear * smoothstep(-0.2, 1.3, common.runs(0.06, 3) + 0.5 * trowel)
  local coat = settings.color * (1 + 0.04 * trowel + 0.04 * grit) * (1 - 0.55 * cracks)
  return {
    color = soiled(mix(coat, coat * { 0.62, 0.56, 0.44 }, stains), wear),
    roughness = 0.9,
    bump = 0.0018 * trowel + 0.00015 * grit - 0.001 * cracks,
  }
end

---@param settings Settings
---@return table
function masonry.concrete(settings)
  local wear, clouds, grit = settings.wear, spots(0.14, 1, 5), spots(0.004, 2, 2)
  local pores = smoothstep(0.2, 0.1, pattern.cells { size = 0.016 })
    * smoothstep(-0.3, 0.4, spots(0.08, 3))
  local stones = pattern.cell_tone { size = 0.009 } - 0.5
  local cracks = hairlines(0.5, wear)
  local stains = wear * smoothstep(-0.2, 1.2, common.runs(0.05, 4))
  local shade = 1 + 0.06 * pattern.tone + 0.14 * clouds + 0.12 * grit + 0.5 * wear * stones
    + 0.25 * common.rubbed_edges()
  return {
    color = soiled(settings.color * shade * (1 - 0.55 * pores - 0.4 * stains) * (1 - 0.6 * cracks),
      wear),
    roughness = 0.86 + 0.06 * grit,
    bump = 0.0006 * clouds + 0.0002 * grit - 0.001 * (pores + cracks),
  }
end

---@param settings Settings
---@return table
function masonry.clay(settings)
  local wear, grit = settings.wear, spots(0.004, 1, 2)
  local rings = common.streaks(0.009, 0.3, 2, 2)
  local fired = settings.color * (1 + 0.08 * pattern.tone + 0.07 * grit + 0.04 * rings)
  fired = mix(fired, fired * { 0.72, 0.66, 0.66 }, spots(0.13, 3, 3))
  local bloom = wear * smoothstep(0.1, 1.3, spots(0.07, 4, 5) + common.rubbed_edges())
  return {
    color = soiled(mix(fired, "#d2c4b0", 0.6 * bloom), wear),
    roughness = 0.74 + 0.2 * bloom,
    bump = 0.00015 * rings + 0.0001 * grit,
  }
end

return masonry
