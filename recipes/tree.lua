-- A tree or a bush: a trunk, limbs and twigs of bark, and foliage on cards.
--
-- Metres. Z is up, and the trunk stands on the origin.

local tenon = require "tenon"
local materials, pattern = require "tenon.materials", require "tenon.pattern"
local vec, curve, shape = tenon.vec, tenon.curve, tenon.shape
local budget, measure = tenon.budget, tenon.measure

local X, Z = vec(1, 0, 0), vec(0, 0, 1)
local GOLDEN_ANGLE = 137.5

---How a kind grows. Lengths are shares of its height.
---@class Habit
---@field height number metres
---@field girth number the trunk's radius
---@field bole number up to the first limb
---@field leader number up to the trunk's tip
---@field limbs integer
---@field reach number[] of the lowest, middle and highest limb
---@field rise number[] degrees above the level, of the lowest and highest
---@field twigs integer on each limb; with none, the cards lie along the limb itself
---@field crooked number
---@field sag number how far growth turns down as it goes; negative turns it up
---@field card number its length

---@type table<string, Habit>
local HABITS = {
  oak = { height = 9, girth = 0.042, bole = 0.22, leader = 0.72, limbs = 15, twigs = 5,
    reach = { 0.42, 0.36, 0.17 }, rise = { 17, 55 }, crooked = 0.33, sag = -0.06, card = 0.15 },
  birch = { height = 10, girth = 0.015, bole = 0.26, leader = 0.88, limbs = 22, twigs = 3,
    reach = { 0.22, 0.19, 0.07 }, rise = { 35, 60 }, crooked = 0.18, sag = 0.16, card = 0.105 },
  pine = { height = 11, girth = 0.019, bole = 0.17, leader = 0.93, limbs = 72, twigs = 0,
    reach = { 0.27, 0.155, 0.012 }, rise = { -14, 20 }, crooked = 0.04, sag = -0.04, card = 0.12 },
  bush = { height = 1.6, girth = 0.02, bole = 0.02, leader = 0.42, limbs = 18, twigs = 2,
    reach = { 0.44, 0.4, 0.24 }, rise = { 6, 70 }, crooked = 0.25, sag = -0.05, card = 0.32 },
}

---@param draw Random
---@return Vec
local function any_way(draw)
  return vec(draw(-1, 1), draw(-1, 1), draw(-1, 1))
end

---@class Stem
---@field from Vec
---@field way Vec
---@field length number
---@field radius number
---@field tip number its radius there, as a share
---@field steps integer
---@field sides integer

---A branch that wanders as it grows, and thins to its tip.
---@type fun(stem: Stem, habit: Habit, draw: Random): Shape, Curve
local function branch(stem, habit, draw)
  local points, scales, way = { stem.from }, { 1.05 }, stem.way
  for i = 1, stem.steps do
    points[i + 1] = points[i] + way * stem.length / stem.steps
    scales[i + 1] = stem.tip + (1 - stem.tip) * (1 - i / stem.steps) ^ 0.85
    way = (stem.way + any_way(draw) * habit.crooked - Z * habit.sag * i):unit()
  end
  local section = curve.circle { radius = stem.radius, segments = stem.sides }
  return shape.sweep { path = points, section = section, scales = scales, smooth = 130 },
    curve.through { points = points }
end

---Level rings that wander with height, and swell into roots at the ground.
---@type fun(habit: Habit, height: number, lean: Vec, draw: Random): Shape, Curve
local function trunk(habit, height, lean, draw)
  local rings, spine = {}, {}
  local drift, roots = vec(), draw(0, 6)
  for i, share in ipairs { 0, 0.015, 0.045, 0.12, 0.24, 0.38, 0.54, 0.7, 0.85, 1 } do
    local z, outline = share * habit.leader * height, {}
    drift = drift + any_way(draw) * vec(1, 1, 0) * (i > 3 and 0.06 * habit.crooked * height or 0)
    local radius, flare = habit.girth * height * (1.04 - share) ^ 0.9, math.exp(-share / 0.035)
    spine[i] = drift + (lean + Z) * z
    for k = 1, 12 do
      local swell = 1 + flare * (0.6 + 0.4 * math.sin(2.094 * k + roots)) + draw(-0.05, 0.05)
      outline[k] = spine[i] * vec(1, 1, 0) + X:turned(Z, 30 * k) * radius * swell
    end
    rings[i] = { z = z, outline = outline }
  end
  return shape.loft { rings = rings, smooth = 70 }, curve.through { points = spine }
end

---@type fun(p: Parameters): Material
local function bark_of(p)
  local color = p.species == "pine" and "#6b5342" or nil
  local bark = materials.palette(p, { bark = { "bark", color } }).bark
  if p.species ~= "birch" then
    return bark
  end
  local scars = pattern.noise { size = { 0.05, 0.3, 0.3 }, octaves = 4 }
    + 0.5 * pattern.noise { size = 0.5 }
  local rough = pattern.smoothstep(0.45, 0.7, scars + pattern.smoothstep(1.3, 0, pattern.height))
  return { name = "bark", roughness = 0.75, bump = bark.bump * rough,
    color = pattern.mix(pattern.color "#cfcabd" * (1 - 0.2 * scars), bark.color * 0.45, rough) }
end

---@alias Sprout fun(stem: Curve, share: number, way: Vec, roll: number)

---Gives a function that roots a card in a branch, facing the sky to within `roll` degrees.
---@type fun(prop: Prop, p: Parameters, habit: Habit, height: number, flaw: Flaws): Sprout
local function foliage(prop, p, habit, height, flaw)
  local needles, size = habit.twigs == 0, habit.card * height
  local leaves = materials.palette(p, {
    leaves = { needles and "needles" or "bough", p.color or nil, wear = p.autumn },
  }).leaves
  local draw, cards = tenon.random("leaves"), {}
  for i, side in ipairs { size, 0.55 * size } do
    local card = shape.card { width = side, height = side }
      :bent { from = vec(), to = Z * side, toward = vec(0, 1), degrees = 35, segments = 2 }
    cards[i] = prop:define("leaves", card, leaves)
  end
  return function(stem, share, way, roll)
    local root, across = stem:at(share * stem:length()).point, Z:cross(way + X * 0.01):unit()
    if draw() < p.foliage and root.z + way:unit().z * size > 0.3 * size then
      prop:place(cards[needles and root.z > 0.72 * height and 2 or 1], {
        origin = root + way:unit() * flaw.detach * size,
        z = way, x = across:turned(way, draw(-roll, roll)),
      })
    end
  end
end

---@class Limb: Stem
---@field out Vec its level heading
---@field broken boolean

---Sets out one limb, counting up the trunk. Wear snaps off some of the lower ones.
---@type fun(p: Parameters, habit: Habit, spine: Curve, index: integer, draw: Random): Limb
local function limb_of(p, habit, spine, index, draw)
  local height, needles = p.height or habit.height, habit.twigs == 0
  local up, lowest = (index - 1) / (habit.limbs - 1), habit.bole / habit.leader
  local share = lowest + (0.97 - lowest) * up ^ (needles and 0.9 or 1.3)
  local out, low = X:turned(Z, GOLDEN_ANGLE * index + draw(-20, 20)), math.min(2 * up, 1)
  local reach = habit.reach[1] + (habit.reach[2] - habit.reach[1]) * low
    + (habit.reach[3] - habit.reach[2]) * (2 * up - low)
  local rise = math.rad(habit.rise[1] + (habit.rise[2] - habit.rise[1]) * up + draw(-7, 7))
  local broken = up < 0.6 and draw() < 0.4 * p.wear * p.wear
  return {
    from = spine:at(share * spine:length()).point, way = out * math.cos(rise) + Z * math.sin(rise),
    length = reach * height * p.spread * draw(0.85, 1.1) * (broken and 0.25 or 1),
    radius = habit.girth * height * (1.04 - share) * (needles and 0.2 or 0.62),
    tip = broken and 0.7 or 0.14, steps = (needles or broken) and 2 or 6,
    sides = needles and 3 or 6, out = out, broken = broken,
  }
end

---Adds a limb and its twigs, and gives the paths of those that bear foliage.
---@type fun(prop: Prop, bark: Material, habit: Habit, limb: Limb, draw: Random): Curve[]
local function add_limb(prop, bark, habit, limb, draw)
  local wood, path = branch(limb, habit, draw)
  prop:add("limb", wood, { material = bark, collider = "none" })
  if limb.broken then
    return {}
  end
  local paths = { path }
  for k = 1, habit.twigs do
    local along = 0.3 + 0.55 * k / habit.twigs
    local fork = path:at(along * path:length())
    local aside = Z:cross(fork.tangent):unit():turned(fork.tangent, 180 * k + draw(-50, 50))
    wood, paths[k + 1] = branch({
      from = fork.point, way = (fork.tangent + aside + Z * 0.2):unit(), steps = 2, sides = 4,
      length = limb.length * (0.62 - 0.35 * along), radius = 0.6 * limb.radius * (1.1 - along),
      tip = 0.14,
    }, habit, draw)
    prop:add("twig", wood, { material = bark, collider = "none" })
  end
  return paths
end

---@type Build
local function build(prop, p, flaw)
  local habit, draw = HABITS[p.species], tenon.random("growth")
  local height, needles = p.height or habit.height, habit.twigs == 0
  local bark, sprout = bark_of(p), foliage(prop, p, habit, height, flaw)
  local bole, spine = trunk(habit, height, X * flaw.lean + any_way(draw) * vec(0.04, 0.04, 0), draw)
  prop:add("trunk", bole, { material = bark, collider = "fit" })
  for i = 1, habit.limbs do
    local limb = limb_of(p, habit, spine, i, draw)
    local count = needles and 2 + math.ceil(5 * limb.length / (habit.card * height)) or 7
    for _, path in ipairs(add_limb(prop, bark, habit, limb, draw)) do
      for k = 1, count do
        local along = 0.97 - (needles and 0.85 or 0.6) * (k - 1) / count
        local way = path:at(along * path:length()).tangent
        if needles then -- sprays to left and right in turn, which droop
          local splay = k == 1 and 0 or (k % 2 * 2 - 1) * draw(25, 55)
          sprout(path, along * 0.8, way:turned(Z, splay) - Z * draw(0, 0.5), 55)
        else
          local fan = way * 0.5 + limb.out * 0.35 + any_way(draw) * 0.8 - Z * 2 * habit.sag
          sprout(path, along, fan, 65)
        end
      end
    end
  end
  for k = 1, 5 do -- a tuft on the trunk's tip
    local splay = X:turned(Z, GOLDEN_ANGLE * k) * (needles and 0.05 or 0.2) * k
    sprout(spine, 1 - 0.012 * k, Z + splay, 180)
  end
end

return tenon.recipe {
  format = 1,
  name = "tree",
  about = "An oak, a birch, a pine or a bush, with leaf cards",
  parameters = {
    { name = "species", default = "oak", choices = { "oak", "birch", "pine", "bush" } },
    { name = "height", type = "number", unit = "m", default = "auto", min = 0.8, max = 20 },
    { name = "spread", default = 1, min = 0.7, max = 1.3, help = "multiplies its limbs' reach" },
    { name = "foliage", default = 0.9, min = 0.4, max = 1, help = "how full its crown is" },
    { name = "autumn", default = 0.15, min = 0, max = 1 },
    { name = "color", type = "color", default = "auto", help = "of its leaves" },
  },
  options = { parts = "merge", materials = "merge", texture_size = 2048, lods = "0.5,0.22,cards",
    lod_method = "collapse" },
  build = build,
  budgets = function(p)
    local height = p.height or HABITS[p.species].height
    return {
      budget { name = "triangles", exit = 4, max = 6500, measure.triangles() },
      budget { name = "upright", exit = 19, max = 0.15 * height,
        measure.plumb { of = { part = "trunk" } } },
      budget { name = "leaves-attached", exit = 18, max = 0,
        measure.unjoined_pieces { on = { part = "trunk" } } },
      tenon.standard_budgets(),
    }
  end,
  falsifiers = {
    { name = "topple", trips = "upright", flaw = { lean = 0.6 },
      help = "it leans too far to stand" },
    { name = "float-leaves", trips = "leaves-attached", flaw = { detach = 1.5 },
      help = "foliage hangs in the air" },
    "double-up",
  },
}
