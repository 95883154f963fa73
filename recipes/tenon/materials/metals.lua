-- Steel, wrought iron, zinc, brass and copper.

local common = require "tenon.materials.common"
local pattern = require "tenon.pattern"

local mix, smoothstep = pattern.mix, pattern.smoothstep
local spots, streaks = common.spots, common.streaks

local metals = {}

---@param wear number
---@return Pattern
local function scratches(wear)
  local lines = pattern.cracks { size = { 0.16, 0.05, 0.09 } }
  return smoothstep(0.02, 0.004, lines) * smoothstep(0.7 - wear, 1.1 - wear, spots(0.04, 1, 2))
end

---@param settings Settings
---@return table
function metals.steel(settings)
  local wear, brush = settings.wear, streaks(0.25, 0.0025, 2, 2)
  local marks, edges = scratches(wear), common.rubbed_edges()
  local smudges = wear * smoothstep(-0.3, 1.2, spots(0.09, 3, 4) + pattern.occlusion)
  return {
    color = settings.color * (1 + 0.04 * brush + 0.2 * (edges + marks) - 0.4 * smudges),
    roughness = 0.36 + 0.05 * brush + 0.3 * smudges + 0.1 * marks - 0.1 * edges,
    metal = 1,
    bump = 0.00002 * brush - 0.00006 * marks,
  }
end

---@param settings Settings
---@return table
function metals.wrought_iron(settings)
  local wear, grit = settings.wear, spots(0.004, 1, 2)
  local patches = pattern.noise { size = 0.06, at = pattern.position, seed = 2, octaves = 4 }
  local blows = spots(0.022, 3, 1)
  local rubbed = smoothstep(0.35, 0.9, common.rubbed_edges() + 0.2 * grit + 0.2 * blows)
  local damp = 0.55 * patches + 0.25 * grit - 0.2 * blows + 0.7 * pattern.occlusion + 0.95 * wear
  local rust = smoothstep(0.6, 1.5, damp)
  local scale = settings.color * (1 + 0.3 * patches + 0.25 * grit + 0.2 * blows)
  return {
    color = mix(mix(scale, "#77787a", rubbed), mix("#3d2a20", "#74452a", 0.4 + 0.5 * grit), rust),
    roughness = mix(0.5 + 0.08 * (grit + patches) - 0.1 * rubbed, 0.9, rust),
    metal = rubbed * (1 - rust),
    bump = 0.0005 * pattern.abs(blows) + (0.00005 + 0.0003 * rust) * grit,
  }
end

---@param settings Settings
---@return table
function metals.galvanised(settings)
  local wear, spangle = settings.wear, pattern.cell_tone { size = 0.014 } - 0.5
  local chalk = wear * smoothstep(-0.6, 1.2, 0.6 * common.runs(0.02, 1) + 0.6 * spots(0.08, 2, 4))
  return {
    color = common.soiled(settings.color * (1 + 0.09 * spangle - 0.4 * chalk), 0.5 * wear),
    roughness = 0.48 + 0.14 * spangle + 0.4 * chalk,
    metal = 1 - 0.2 * chalk,
    bump = -0.00005 * scratches(wear),
  }
end

---@param settings Settings
---@return table
function metals.brass(settings)
  local wear, edges = settings.wear, common.rubbed_edges()
  local dull = 0.7 * spots(0.04, 2, 4) + 1.3 * pattern.occlusion + 1.5 * wear - edges
  local tarnish = smoothstep(0.2, 1.7, dull)
  return {
    color = mix(settings.color, settings.color * { 0.2, 0.19, 0.2 }, tarnish),
    roughness = 0.3 + 0.34 * tarnish + 0.03 * spots(0.006, 3, 2),
    metal = 1 - 0.25 * tarnish,
    bump = -0.00005 * scratches(wear),
  }
end

---@param settings Settings
---@return table
function metals.copper(settings)
  local wear, grit = settings.wear, spots(0.006, 1, 2)
  local damp = 0.4 * spots(0.08, 2, 5) + 0.3 * common.runs(0.025, 3) + 0.12 * grit
    + 0.6 * pattern.occlusion + 1.5 * wear - 0.7 * common.rubbed_edges()
  local brown, patina = smoothstep(0, 1.1, damp), smoothstep(0.95, 1.35, damp)
  local metal = mix(settings.color, settings.color * { 0.3, 0.28, 0.3 }, brown)
  return {
    color = mix(metal, mix("#3f7d6c", "#86b8a2", 0.5 + 0.5 * spots(0.03, 4) + 0.2 * grit), patina),
    roughness = mix(0.32 + 0.22 * brown, 0.85, patina),
    metal = 1 - patina,
    bump = 0.0004 * pattern.cells { size = 0.03 } ^ 2 + 0.0001 * patina * (1 + grit),
  }
end

return metals
