-- Leather, burlap, plastic, rubber and glass.

local common = require "tenon.materials.common"
local pattern = require "tenon.pattern"

local mix, smoothstep, wave = pattern.mix, pattern.smoothstep, pattern.wave
local soiled, spots, streaks = common.soiled, common.spots, common.streaks

local goods = {}

---@param settings Settings
---@return table
function goods.leather(settings)
  local wear = settings.wear
  local pebbles = smoothstep(0, 0.4, pattern.cracks { size = 0.005 })
  local creases = smoothstep(0.1, 0, pattern.abs(streaks(0.03, 0.12, 1)))
    * smoothstep(-0.4, 0.8, spots(0.1, 2))
  local scuffs = (0.25 + wear) * (common.rubbed_edges() + smoothstep(0.4, 1.4, spots(0.06, 3, 5)))
  local hide = settings.color * (0.88 + 0.14 * pebbles + 0.22 * spots(0.08, 4, 4) - 0.4 * wear
    * creases)
  return {
    color = soiled(mix(hide, settings.color * { 2, 2.3, 2.4 }, 0.7 * scuffs), 0.5 * wear),
    roughness = 0.56 - 0.08 * pebbles + 0.3 * scuffs,
    bump = 0.00012 * pebbles - 0.0006 * wear * creases + 0.0015 * spots(0.07, 5, 2),
  }
end

---@param settings Settings
---@return table
function goods.burlap(settings)
  local wear, pitch, grain = settings.wear, 0.008, pattern.grain
  local along = grain.x + 0.002 * spots(0.025, 1, 2)
  local across = grain.y + 0.8 * grain.z + 0.002 * spots(0.025, 2, 2)
  local threads = pattern.max(wave(along, pitch), wave(across, pitch))
  local slubs = streaks(0.05, 0.005, 3, 2)
    + pattern.noise { size = { 0.005, 0.05, 0.05 }, octaves = 2 }
  local jute = settings.color * (0.78 + 0.36 * threads + 0.2 * slubs + 0.12 * spots(0.1, 4))
  local stains = wear * smoothstep(-0.3, 1.1, spots(0.16, 5, 4))
  return {
    color = soiled(mix(jute, jute * { 0.55, 0.48, 0.4 }, stains), wear),
    roughness = 0.96,
    bump = 0.0005 * threads + 0.0003 * slubs + 0.005 * streaks(0.08, 0.2, 6),
  }
end

---@param settings Settings
---@return table
function goods.plastic(settings)
  local wear = settings.wear
  local scuffs = wear * (smoothstep(0.5, 1.1, streaks(0.05, 0.004, 1) * spots(0.09, 2) * 2)
    + common.rubbed_edges())
  local faded = wear * (0.12 + 0.1 * pattern.normal.z + 0.05 * spots(0.15, 3))
  return {
    color = soiled(mix(settings.color, 0.7, 0.4 * faded + 0.3 * scuffs), 0.6 * wear),
    roughness = 0.3 + faded + 0.3 * scuffs,
    bump = 0.00002 * spots(0.003, 4, 1),
  }
end

---@param settings Settings
---@return table
function goods.rubber(settings)
  local wear, grit = settings.wear, spots(0.003, 1, 2)
  local bloom = wear * smoothstep(-0.4, 1.2, spots(0.07, 2, 4) + pattern.occlusion)
  local crazing = wear * wear * smoothstep(0.1, 0, pattern.cracks { size = 0.014 })
  return {
    color = mix(settings.color * (1 + 0.1 * grit), "#6b665e", 0.35 * bloom) * (1 - 0.6 * crazing),
    roughness = 0.66 + 0.25 * bloom,
    bump = 0.00004 * grit - 0.0003 * crazing,
  }
end

---@param settings Settings
---@return table
function goods.glass(settings)
  local grime = settings.wear * smoothstep(0, 1.5, 0.5 * common.runs(0.03, 1) + 0.4
    * spots(0.05, 2, 4)
    + pattern.occlusion)
  return {
    color = mix(settings.color, "#8a8272", 0.7 * grime),
    roughness = 0.04 + 0.4 * grime,
    bump = 0.0002 * spots(0.06, 3, 1),
    transmission = 1,
  }
end

return goods
