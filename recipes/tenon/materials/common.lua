-- The patterns that the library's materials share.

local pattern = require "tenon.pattern"

local mix, noise, smoothstep = pattern.mix, pattern.noise, pattern.smoothstep

---@class Settings
---@field color Pattern3
---@field wear number
---@field period? number
---@field over? Material
---@field species? string

local common = {}

---A number of this member's own, from -1 to 1. Each key gives another.
---@param key number
---@return Pattern
function common.own(key)
  return 2 * pattern.random(pattern.seed + key) - 1
end

---Noise that is stretched along the grain. Each key gives another.
---@param length number
---@param width number
---@param key number
---@param octaves? integer
---@return Pattern
function common.streaks(length, width, key, octaves)
  return noise { size = { length, width, width }, seed = pattern.seed + key, octaves = octaves }
end

---Noise that has no direction.
---@param size number
---@param key number
---@param octaves? integer
---@return Pattern
function common.spots(size, key, octaves)
  return common.streaks(size, size, key, octaves)
end

---Noise that is stretched downward, as rain leaves it.
---@param width number
---@param key number
---@return Pattern
function common.runs(width, key)
  return noise { size = { width, width, 9 * width }, at = pattern.position, seed = key }
end

---1 on edges that hands and feet would reach, and broken up so that it is no clean line.
---@return Pattern
function common.rubbed_edges()
  local edge = smoothstep(30, 130, pattern.curvature) * smoothstep(0.7, 0.3, pattern.occlusion)
  return edge * smoothstep(-0.7, 0.4, common.streaks(0.07, 0.04, 20, 2))
end

---Darkens a colour where dirt gathers: in corners, and where rain splashes up from the ground.
---@param clean Value
---@param wear number
---@return Pattern3
function common.soiled(clean, wear)
  local corners = smoothstep(0.35, 0.95, pattern.occlusion)
  local splash = smoothstep(0.26, 0, pattern.height + 0.07 * common.streaks(0.09, 0.03, 21))
  local dirt = (0.25 + 0.75 * wear) * (0.8 * corners + 1.3 * splash)
  return mix(clean, clean * { 0.36, 0.35, 0.3 }, dirt)
end

---One material over another, where `cover` is 1. The upper one's bump is added to what shows
---through of the lower one's.
---@param under Material
---@param over table
---@param cover Scalar
---@param filling number how much of the lower one's bump it hides
---@return table
function common.layered(under, over, cover, filling)
  local layers = {}
  for key, value in pairs(under) do
    layers[key] = value
  end
  local alpha = type(under.color) == "table" and under.color[4]
  layers.opacity = under.opacity or alpha or nil
  if layers.opacity and not under.cutoff then
    layers.opacity = mix(layers.opacity, 1, cover)
  end
  layers.color = mix(pattern.color(under.color or 1), over.color, cover)
  layers.roughness = mix(under.roughness or 1, over.roughness, cover)
  layers.metal = mix(under.metal or 0, 0, cover)
  layers.emission = under.emission and mix(pattern.color(under.emission), 0, cover)
  layers.bump = (under.bump or 0) * (1 - filling * cover) + over.bump * cover
  return layers
end

return common
