-- Bark, and the cut-outs for cards: a leaf, a spray of leaves, and grass.

local common = require "tenon.materials.common"
local pattern = require "tenon.pattern"

local abs, mix, smoothstep = pattern.abs, pattern.mix, pattern.smoothstep
local spots, streaks, grain = common.spots, common.streaks, pattern.grain

local plants = {}

---@param settings Settings
---@return table
function plants.bark(settings)
  local wander = grain + pattern.vector(0, 0.008, 0.008) * spots(0.05, 1)
  local plates = { size = { 0.17, 0.03, 0.03 }, at = wander }
  local ridges = smoothstep(0, 0.4, pattern.cracks(plates))
  local flakes = streaks(0.02, 0.008, 2)
  local bark = settings.color * (0.3 + 0.75 * ridges)
    * (0.85 + 0.3 * pattern.cell_tone(plates) + 0.3 * flakes + 0.15 * spots(0.2, 3))
  local lichen = ridges * smoothstep(1.1, 1.4, spots(0.07, 4, 4) + settings.wear)
  local rings = pattern.wave(pattern.length(grain * { 0, 1, 1 }) + 0.004 * spots(0.06, 5), 0.012)
  local sawn = smoothstep(0.8, 0.95, pattern.end_grain)
  return {
    color = mix(mix(bark, "#8e9a7c", 0.7 * lichen), pattern.color "#b08e60" * (0.9 + 0.15 * rings),
      sawn),
    roughness = 0.92,
    bump = (0.005 * ridges + 0.001 * flakes) * (1 - sawn),
  }
end

---A pointed leaf, from its foot at `along` = 0 to its tip at 1, and half as wide as it is long.
---@param along Scalar
---@param across Scalar
---@return Pattern inside above 0 within its edge
---@return Pattern veins
local function blade(along, across)
  local side, share = abs(across), pattern.clamp(along, 0, 1)
  local teeth = 1 - 0.07 * (share * 14 % 1)
  local inside = 0.27 * pattern.sin(math.pi * share ^ 0.75) * teeth - side - 0.001
  local ribs = smoothstep(0.1, 0.02, abs((along - 0.9 * side) * 7 % 1 - 0.5))
  return inside, pattern.max(smoothstep(0.016, 0.004, side), 0.55 * ribs)
end

---@param settings Settings
---@param tone Scalar from -1 to 1
---@param veins Scalar
---@return table
local function foliage(settings, tone, veins)
  local green = settings.color * (1 + 0.3 * tone + 0.14 * spots(0.2, 1))
    * pattern.vector(1 + 0.2 * tone, 1, 1)
  local turning = settings.wear * 1.4 + 0.3 * tone + 0.25 * spots(0.25, 2, 4)
  green = mix(green, mix("#b0952f", "#8a4a1e", turning - 0.8), smoothstep(0.7, 1.3, turning))
  return {
    color = mix(green, green * { 1.9, 1.6, 1.5 }, veins),
    roughness = 0.55, cutoff = 0.5, double_sided = true,
  }
end

---@param settings Settings
---@return table
function plants.leaf(settings)
  local inside, veins = blade((grain.x - 0.12) / 0.87, 0.55 * grain.y)
  local stalk = pattern.min(0.012 - 0.55 * abs(grain.y), 0.3 - grain.x)
  local leaf = foliage(settings, pattern.tone, veins)
  leaf.opacity = smoothstep(-0.002, 0.002, pattern.max(inside, stalk))
  return leaf
end

---@param settings Settings
---@return table
function plants.leaves(settings)
  local x, y = grain.x, grain.y - 0.1 * common.own(1) * grain.x * (1 - grain.x)
  local twig = smoothstep(0.011, 0.007, abs(y) + 0.004 * x) * smoothstep(0.66, 0.65, x)
  local cover, tone, veins = twig, 0 * x, 0 * x
  for i = 1, 9 do
    local side = i == 9 and 0 or i % 2 * 2 - 1
    local turn, length = side * math.rad(74 - 4.5 * i), 0.43 - 0.011 * i
    local cos, sin, from = math.cos(turn) / length, math.sin(turn) / length, x - 0.071 * i
    local inside, own_veins = blade(from * cos + y * sin, y * cos - from * sin)
    local shows = smoothstep(-0.004, 0.004, inside)
    cover = pattern.max(cover, shows)
    tone, veins = mix(tone, common.own(i + 1), shows), mix(veins, own_veins, shows)
  end
  local spray = foliage(settings, tone, veins)
  spray.color, spray.opacity = mix(spray.color, "#4f3d28", twig), cover
  return spray
end

---@param settings Settings
---@return table
function plants.grass(settings)
  local cover, tone = 0 * grain.x, 0 * grain.x
  for i = 1, 22 do
    local foot, height = 0.5 * (i * 0.618 % 1) - 0.25, 0.55 + 0.44 * (i * 0.755 % 1)
    local share = grain.x / height
    local lean = 0.45 * foot + 0.11 * common.own(i)
    local inside = 0.02 * (1 - share * share) - abs(grain.y - foot - lean * share * share)
    local shows = smoothstep(-0.002, 0.002, inside)
    cover, tone = pattern.max(cover, shows), mix(tone, 2 * (i * 0.57 % 1) - 1, shows)
  end
  local tuft = foliage(settings, tone, 0)
  tuft.color, tuft.opacity = tuft.color * (0.5 + 0.8 * grain.x), cover
  return tuft
end

return plants
