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
  local patches, flecks = spots(0.12, 32, 2), spots(0.012, 31, 3)
  local grime = common.runs(0.03, 33)
  local knocked = smoothstep(25, 110, pattern.curvature) * smoothstep(0.75, 0.4, pattern.occlusion)
  local loose = 0.4 * flecks + 0.6 * patches + 0.88 * wear
    + (0.3 + 0.55 * math.sqrt(wear)) * knocked
  local chips = smoothstep(1.05, 1.09, loose) * math.min(10 * wear, 1)
  local faded = wear * (0.1 + 0.1 * pattern.normal.z + 0.06 * patches)
  local held = 0.55 * grime + 0.15 * flecks + 1.5 * pattern.occlusion
    + 0.8 * smoothstep(0.6, 1.05, loose)
  local dirt = math.sqrt(wear) * smoothstep(0.1, 1.5, held)
  local coat = mix(settings.color * (1 + 0.04 * pattern.tone), 0.12 + settings.color * 0.9, faded)
  return layered(settings.over, {
    color = common.soiled(mix(coat, coat * { 0.42, 0.35, 0.27 } + 0.008, dirt), wear),
    roughness = 0.38 + 0.3 * wear + 0.25 * dirt + 0.04 * flecks,
    bump = 0.0003 + 0.00003 * flecks,
  }, 1 - chips, 0.5)
end

---@param settings Settings
---@return table
function coats.moss(settings)
  local tufts = spots(0.007, 41, 2)
  local shelter = 0.45 * pattern.normal.z + 0.7 * pattern.occlusion
    + 0.4 * smoothstep(0.3, 0, pattern.height)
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
  local damp = 0.5 * spots(0.08, 52, 4) + 0.4 * common.runs(0.02, 53) + 0.18 * grit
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
  local lying = pattern.normal.z + 0.22 * drifts - 0.6 * pattern.occlusion
    + 1.5 * math.sqrt(settings.wear)
  return layered(settings.over, {
    color = settings.color * (1 + 0.03 * drifts),
    roughness = 0.7 + 0.2 * spots(0.003, 72, 1),
    bump = 0.003 + 0.002 * drifts,
  }, smoothstep(1.3, 1.45, lying) * smoothstep(0.05, 0.25, pattern.normal.z), 1)
end

return coats
