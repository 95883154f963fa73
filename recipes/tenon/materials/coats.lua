-- What goes over another material: paint, moss, rust, dust and snow.

local common = require "tenon.materials.common"
local pattern = require "tenon.pattern"

local mix, smoothstep = pattern.mix, pattern.smoothstep
local layered, spots = common.layered, common.spots

local coats = {}

---@param settings Settings
---@return table
function coats.paint(settings)
  local wear = settings.wear
  local loose = 0.5 * spots(0.02, 31, 4) + 0.7 * spots(0.12, 32, 2) + 1.2 * math.sqrt(wear)
  local chips = smoothstep(1.3, 1.36, loose + 2.2 * math.min(wear, 0.45) * common.rubbed_edges())
  local coat = settings.color * (1 + 0.03 * pattern.tone + 0.14 * wear * common.runs(0.05, 33))
  return layered(settings.over, {
    color = common.soiled(coat, wear),
    roughness = 0.36 + 0.35 * wear,
    bump = 0.0003 + 0.00003 * spots(0.005, 34, 1),
  }, 1 - chips, 0.5)
end

---@param settings Settings
---@return table
function coats.moss(settings)
  local tufts = spots(0.007, 41, 2)
  local shelter = 0.45 * pattern.normal.z + 0.7 * pattern.occlusion + 0.4
    * smoothstep(0.3, 0, pattern.height)
  local growth = 0.7 * spots(0.12, 42, 5) + 0.2 * tufts + shelter + 2.2 * math.sqrt(settings.wear)
  return layered(settings.over, {
    color = settings.color * (1 + 0.5 * tufts)
      * mix({ 0.6, 0.7, 0.7 }, { 1.5, 1.3, 0.8 }, 0.5 + spots(0.04, 43)),
    roughness = 0.97,
    bump = 0.002 + 0.001 * tufts,
  }, smoothstep(1.65, 1.95, growth), 0.7)
end

---@param settings Settings
---@return table
function coats.rust(settings)
  local grit = spots(0.005, 51, 2)
  local damp = 0.6 * spots(0.08, 52, 5) + 0.35 * common.runs(0.02, 53) + 0.18 * grit
    + 0.6 * pattern.occlusion + 0.4 * common.rubbed_edges() + 2.2 * math.sqrt(settings.wear)
  local depth = smoothstep(1.6, 2.3, damp + 0.4 * spots(0.02, 54))
  return layered(settings.over, {
    color = settings.color * mix({ 1.4, 1.35, 1 }, { 0.36, 0.36, 0.6 }, depth) * (1 + 0.3 * grit),
    roughness = 0.92,
    bump = 0.0003 * grit * depth,
  }, smoothstep(1.35, 1.8, damp), 0.3)
end

---@param settings Settings
---@return table
function coats.dust(settings)
  local settled = 0.15 + 0.75 * smoothstep(0, 0.9, pattern.normal.z) + 0.6 * pattern.occlusion
  local cover = settled * (1 + 0.3 * spots(0.07, 61, 5) - 0.7 * common.rubbed_edges())
  return layered(settings.over, { color = settings.color, roughness = 1, bump = 0 },
    pattern.clamp(1.1 * settings.wear * cover, 0, 0.92), 0.3)
end

---@param settings Settings
---@return table
function coats.snow(settings)
  local drifts = spots(0.07, 71, 4)
  local lying = pattern.normal.z + 0.22 * drifts - 0.6 * pattern.occlusion + 1.5
    * math.sqrt(settings.wear)
  return layered(settings.over, {
    color = settings.color * (1 + 0.03 * drifts),
    roughness = 0.7 + 0.2 * spots(0.003, 72, 1),
    bump = 0.003 + 0.002 * drifts,
  }, smoothstep(1.3, 1.45, lying) * smoothstep(0.05, 0.25, pattern.normal.z), 1)
end

return coats
