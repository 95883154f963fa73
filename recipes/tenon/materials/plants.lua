-- Bark, and the cut-outs for cards: a leaf, sprays of leaves or needles, and grass.

local common = require "tenon.materials.common"
local pattern = require "tenon.pattern"

local abs, mix, smoothstep = pattern.abs, pattern.mix, pattern.smoothstep
local spots, streaks, grain = common.spots, common.streaks, pattern.grain

local plants = {}

local TWIG_PITCH = 0.26 -- on a bough, as a share of its card

---The sawn end of a log: rings round its axis, and the checks that open toward it as it dries.
---@param wear number
---@return Pattern3 color
---@return Pattern bump
local function sawn_end(wear)
  local across = grain * { 0, 1, 1 }
  local radius, stains = pattern.length(across), spots(0.06, 5, 4)
  local year = radius + 0.004 * stains
  local rings = pattern.wave(year + 0.003 * pattern.wave(year, 0.043), 0.011)
  local bearing = across / (radius + 0.01) + 0.03 * stains
  local rays = pattern.noise { size = 0.5, at = bearing, octaves = 2 }
  local checks = smoothstep(0.06, 0.02, abs(rays)) * smoothstep(-0.2, 0.3, stains + wear)
  local wood = mix("#a08560", "#6a6052", wear + 0.3 * stains)
  local grime = smoothstep(0.05, 0.6, pattern.occlusion + 0.15 * stains)
  local tone = 0.9 + 0.2 * rings + 0.25 * stains + 0.25 * spots(0.006, 6, 1)
  return wood * tone * (1 - 0.7 * grime) * (1 - 0.8 * checks), 0.0003 * rings - 0.002 * checks
end

---@param settings Settings
---@return table
function plants.bark(settings)
  local flakes = streaks(0.014, 0.009, 2)
  local wander = grain + pattern.vector(0, 0.004, 0.004) * flakes
  local furrows = pattern.noise { size = { 0.3, 0.04, 0.04 }, at = wander, octaves = 2 }
  local breaks = smoothstep(0.12, 0, abs(streaks(0.06, 0.09, 1, 1) + 0.15 * flakes + furrows / 2))
  local ridges = smoothstep(0, 0.42, abs(furrows)) * (1 - 0.45 * breaks)
  local patches = spots(0.16, 3, 4)
  local bark = settings.color * (0.32 + 0.85 * ridges) * (1 + 0.35 * flakes + 0.2 * patches)
  local lichen = ridges * smoothstep(1, 1.5, patches + 0.4 * flakes + 0.9 * settings.wear)
  local moss = smoothstep(0.3, 1, settings.wear - 1.5 * pattern.height + 0.5 * (patches + flakes))
  local grown = mix(mix(bark, "#858b74", 0.7 * lichen), "#343a22", 0.7 * moss * (0.4 + ridges))
  local sawn = smoothstep(0.8, 0.95, pattern.end_grain)
  local wood, wood_bump = sawn_end(settings.wear)
  return {
    color = mix(grown, wood, sawn),
    roughness = 0.92,
    bump = mix(0.006 * ridges + 0.0012 * flakes, wood_bump, sawn),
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

---A twig that leaves the card's middle line at `along` = 0, and leans toward its tip.
---@param x Scalar
---@param y Scalar
---@param pitch number between twigs, as a share of the card's height
---@param slope number how far each rises for what it reaches
---@param phase number
---@return Pattern from_twig across it, as a share of the card
---@return Pattern along_twig
---@return Pattern number of the twig
local function herringbone(x, y, pitch, slope, phase)
  local side = abs(y)
  local place = (x - slope * side) / pitch + phase + 0.5 * smoothstep(0, 1e-4, y)
  local length = math.sqrt(1 + slope * slope)
  return (place % 1 - 0.5) * pitch / length, side * length, place // 1
end

---Above 0 inside a bough's outline, which is widest a third of the way up.
---@param x Scalar
---@param y Scalar
---@return Pattern
local function bough_outline(x, y)
  return 1.25 * pattern.sqrt(pattern.max(x - 0.05, 0)) * (0.96 - x) - abs(y)
end

---Layers of leaves, one to each cell of a grid, which point up and away from the stem.
---@param settings Settings
---@return table
function plants.bough(settings)
  local from_twig = herringbone(grain.x, grain.y, TWIG_PITCH, 0.9, 0)
  local stem = smoothstep(0.008, 0.005, abs(grain.y) + 0.005 * grain.x)
  local twigs = smoothstep(0.004, 0.002, abs(from_twig))
    * smoothstep(0.08, 0.1, bough_outline(grain.x, grain.y))
  local cover = pattern.max(stem, twigs) * smoothstep(0.86, 0.85, grain.x)
  local leafy, tone, veins, relief = 0 * cover, 0, 0, 0
  for layer = 1, 5 do
    local cell = 0.075 + 0.005 * layer
    local x, y = grain.x / cell + 0.38 * layer, grain.y / cell + 0.61 * layer
    local key = x // 1 + 32 * (y // 1) + 1024 * layer + pattern.seed
    local middle_x = (x // 1 + 0.5 - 0.38 * layer) * cell
    local middle_y = (y // 1 + 0.5 - 0.61 * layer) * cell
    local lean = 3 * middle_y + 4 * pattern.random(key) - 2
    local unit = 1 / pattern.sqrt(1 + lean * lean)
    local along = (x % 1 - 0.5 + (y % 1 - 0.5) * lean) * unit
    local across = abs(y % 1 - 0.5 - (x % 1 - 0.5) * lean) * unit
    local inside = (0.245 - along * along) * (1.1 - 0.5 * along) - across
    local off_twig = abs((herringbone(middle_x, middle_y, TWIG_PITCH, 0.9, 0)))
    local room = pattern.min(bough_outline(middle_x, middle_y), 2 * (0.075 - off_twig))
    local shows = smoothstep(-0.01, 0.01, inside)
      * smoothstep(0, 1e-3, room - 0.13 * pattern.random(key + 0.3))
    leafy = pattern.max(leafy, shows)
    tone = mix(tone, pattern.random(key + 0.6) * 1.3 + 0.25 * layer - 1.5, shows)
    veins = mix(veins, smoothstep(0.03, 0.01, across), shows)
    relief = mix(relief, 0.03 * across + 0.12 * along * (pattern.random(key + 0.8) - 0.5), shows)
  end
  local bough = foliage(settings, tone, 0.5 * veins)
  bough.color, bough.opacity = mix("#4a3c2c", bough.color, leafy), pattern.max(cover, leafy)
  bough.bump = relief
  return bough
end

---Side shoots in a herringbone, each fringed with needles, which pale toward the tips.
---@param settings Settings
---@return table
function plants.needles(settings)
  local cover, tone = smoothstep(0.01, 0.006, abs(grain.y) + 0.006 * grain.x), 0 * grain.x
  local x, y = grain.x + 0.03 * spots(0.16, 7, 1), grain.y + 0.02 * spots(0.2, 8, 1)
  for layer = 1, 3 do
    local pitch, slope = 0.23 - 0.02 * layer, 0.65 * layer - 0.2
    local across, along, twig = herringbone(x, y, pitch, slope, 0.4 * layer)
    local room = bough_outline(grain.x, grain.y) - 0.2 * pattern.random(twig + layer / 4)
    local needle = abs((along - 1.1 * abs(across)) * 62 % 1 - 0.5)
    local reach = 0.03 * smoothstep(-0.01, 0.05, room) * (1.15 - 1.9 * needle)
    local shows = smoothstep(0, 0.002, reach - abs(across))
    cover = pattern.max(cover, shows)
    tone = mix(tone, 0.4 * layer - 0.5 - 4 * room + 25 * abs(across) - 1.2 * needle, shows)
  end
  local spray = foliage({ color = settings.color, wear = 0.6 * settings.wear }, tone, 0)
  spray.opacity, spray.roughness = cover * smoothstep(0.98, 0.97, grain.x), 0.7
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
