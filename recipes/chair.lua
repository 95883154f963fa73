-- A country chair: a ladder-back with a rush seat, a Windsor, or a stool.
--
-- Metres. It faces -Y, and Z is up.

local tenon = require "tenon"
local materials, pattern = require "tenon.materials", require "tenon.pattern"
local stock = require "tenon.stock"
local vec, curve, shape = tenon.vec, tenon.curve, tenon.shape
local budget, measure = tenon.budget, tenon.measure

local X, Y, Z = vec(1, 0, 0), vec(0, 1, 0), vec(0, 0, 1)
local DEPTH, ARM_RISE = 0.41, 0.22 -- of the seat, and from it up to an arm
local TIPS_AT_DEGREES = 12
local ACROSS = vec(-1, 1, 1) -- multiplies a point into its twin on the other side
local SWELLED = { { 0.62, 0 }, { 0.98, 0.36 }, { 0.98, 0.64 }, { 0.62, 1 } }
local FINIAL = { { 0.6, 0 }, { 0.5, 0.25 }, { 1, 0.55 }, { 0.4, 1 } }
local FRONT_POST = {
  { 0.6, 0 }, { 0.9, 0.2 }, { 0.95, 0.8 }, { 0.7, 0.83 }, { 1, 0.87 }, { 0.95, 0.985 }, { 0.55, 1 },
}

---@type fun(from: Vec, to: Vec, radius: number, profile?: number[][]): Shape
local function stick(from, to, radius, profile)
  return stock.spindle { from = from, to = to, radius = radius, profile = profile or SWELLED,
    segments = radius < 0.015 and 7 or 9 }
end

---A vase and a bead. The seed decides where the vase is fullest.
---@return number[][]
local function turning()
  local belly = tenon.random("turning")(0.55, 0.68)
  return {
    { 0.52, 0 }, { 0.8, 0.18 }, { 0.92, 0.32 }, { 0.86, 0.345 }, { 0.6, 0.37 }, { 0.62, 0.4 },
    { 0.92, belly - 0.09 }, { 1.04, belly - 0.03 }, { 1, belly + 0.04 }, { 0.72, belly + 0.13 },
    { 0.58, 0.86 }, { 0.8, 0.885 }, { 0.8, 0.905 }, { 0.62, 0.93 }, { 0.66, 1 },
  }
end

---A slat that bows backward between a point and its twin, and is tallest in its middle.
---@type fun(right: Vec, bow: number, height: number, thickness: number, up: Vec): Shape
local function slat(right, bow, height, thickness, up)
  local path, scales = {}, {}
  for i = 0, 10 do
    local swell = 1 - (i / 5 - 1) ^ 2
    path[i + 1] = right * vec(i / 5 - 1, 1, 1) + Y * bow * swell + up * 0.17 * height * swell
    scales[i + 1] = { 1, 0.66 + 0.34 * swell }
  end
  return shape.sweep { path = path, scales = scales, up = up, smooth = 50,
    section = stock.rectangle(thickness, height, 0.3 * thickness) }
end

---An arm from the back to just beyond the post that carries it, and its mirror image.
---@type fun(back: Vec, front: Vec): Shape
local function arms(back, front)
  local elbow, tip = back:lerp(front, 0.5) + vec(0.012, 0, -0.008), front - vec(0, 0.045, 0.004)
  return shape.sweep {
    path = { back, elbow, front, tip }, section = stock.rectangle(0.046, 0.02, 0.005),
    scales = { { 0.55, 1 }, { 0.85, 1 }, { 1.2, 1 }, { 0.8, 0.9 } }, up = Z, smooth = 50,
  }:paired(X)
end

---Twisted cords that go over each rail and meet along the seat's diagonals.
---@type fun(p: Parameters): Material
local function rush(p)
  local at, abs = pattern.position, pattern.abs
  local aside = abs(at.x) - p.width / 2 + 0.03 - abs(at.y) + DEPTH / 2
  local across = pattern.mix(at.x, at.y, pattern.smoothstep(0, 1e-4, aside))
  local cords = abs(pattern.wave(across, 0.019))
  local fibres = pattern.noise { size = { 0.004, 0.03, 1 }, at = pattern.vector(across, aside, 0) }
  local valley = pattern.smoothstep(0.012, 0, abs(aside))
  return { name = "rush", roughness = 0.7, bump = 0.002 * cords - 0.004 * valley,
    color = pattern.mix("#b89d62", "#85745a", p.wear) * p.tint * (1 - 0.5 * valley)
      * (0.45 + 0.55 * cords + 0.2 * fibres + 0.25 * pattern.random(across // 0.0095)) }
end

---A sagging pad, notched at its corners for the posts at `front` and `back` and their twins.
---@type fun(p: Parameters, front: Vec, back: Vec, z: number): Shape
local function rush_seat(p, front, back, z)
  local rings, notch = {}, 0.02
  local edge = { { -0.022, -0.004 }, { -0.01, 0.014 }, { 0.008, 0.014 }, { 0.02, -0.012 } }
  for i, row in ipairs(edge) do
    local rise, out = row[1], row[2]
    local a, b = front + vec(out, -out), back + vec(out, out)
    rings[i] = { z = z + rise, outline = {
      a - X * notch, a + Y * notch, b - Y * notch, b - X * notch,
      { notch - b.x, b.y }, { -b.x, b.y - notch }, { -a.x, a.y + notch }, { notch - a.x, a.y },
    } }
  end
  local sag = -Z * (0.008 + 0.02 * p.wear)
  return shape.loft { rings = rings, smooth = 60 }
    :pushed { at = Z * p.seat_height, by = sag, radius = 0.2, segments = 4 }
end

---Four posts, joined by stretchers, slats and a rush seat.
---@type fun(prop: Prop, wood: Material, p: Parameters, stance: number)
local function add_ladder_back(prop, wood, p, stance)
  local draw, seat = tenon.random("ladder"), p.seat_height - 0.02
  local front, back = vec(p.width / 2 - 0.015, -DEPTH / 2), vec(p.width / 2 - 0.05, DEPTH / 2)
  local top, rake = p.seat_height + p.back_height, (Z + Y * draw(0.1, 0.16)):unit()
  ---@type fun(z: number): Vec
  local function on_post(z) return back + Z * seat + rake * (z - seat) / rake.z end
  local front_foot, back_foot = front * stance, (back + Y * 0.04) * stance
  local hand = front + Z * (seat + (p.arms and ARM_RISE + 0.02 or 0.03))
  local knee = back + Z * 0.6 * seat
  local front_post = stick(front_foot - Z * 0.01, hand, 0.024, FRONT_POST)
  local back_post = shape.sweep {
    path = { back_foot - Z * 0.01, knee, on_post(seat + 0.03), on_post(top - 0.05) }, side = X,
    section = curve.circle { radius = 0.02, segments = 8 }, scales = { 0.75, 1, 1, 0.85 },
    smooth = 60,
  }
  prop:add("leg", shape.group { front_post, back_post }:cut(-Z):paired(X), wood)
  prop:add("finial", stick(on_post(top - 0.055), on_post(top), 0.018, FINIAL):paired(X), wood)
  for _, share in ipairs { 0.3, 0.62 } do
    local near = front_foot:lerp(hand, share * seat / hand.z)
    local far = back_foot:lerp(knee, share / 0.62)
    local sides = stick(near, far, 0.012):paired(X)
    local rung = stick(near + Z * 0.035, near * ACROSS + Z * 0.035, 0.014)
    prop:add("stretcher", { sides, rung }, wood)
    prop:add("stretcher", stick(far - Z * 0.03, far * ACROSS - Z * 0.03, 0.012), wood)
  end
  local slats = math.floor(p.back_height / 0.15 + draw(0, 0.6))
  for i = 1, slats do
    local z = seat + 0.05 + i / slats * (p.back_height - 0.15)
    local board = slat(on_post(z), 0.035, 0.075, 0.012, rake)
    prop:add("slat", stock.battered(board, p.wear, 0.03), wood)
  end
  prop:add("seat", rush_seat(p, front, back, seat), rush(p))
  if p.arms then
    prop:add("arm", arms(on_post(hand.z + 0.01), hand), wood)
  end
end

---A Windsor's crest on its spindles, and its arms. `half` is half the seat's width and depth.
---@type fun(prop: Prop, wood: Material, p: Parameters, half: Vec)
local function add_comb(prop, wood, p, half)
  local draw, seat = tenon.random("windsor"), p.seat_height
  local rake = (Z + Y * draw(0.17, 0.24)):unit()
  local count = math.floor(draw(5, 8))
  local heel = vec(0.7 * half.x, 0.6 * half.y, seat - 0.015)
  local crest = heel + X * 0.22 * half.x + rake * (p.back_height - 0.04) / rake.z
  local rail = slat(crest + X * 0.03, 0.06, 0.09, 0.028, rake)
  prop:add("crest", stock.battered(rail, p.wear, 0.03), wood)
  for i = 0, count + 1 do
    local share, post = 2 * i / (count + 1) - 1, i == 0 or i == count + 1
    local bow = 0.06 * (1 - (share * crest.x / (crest.x + 0.03)) ^ 2) - 0.002
    local from = heel * vec(share, 1, 1) + Y * 0.055 * (1 - share * share)
    local to = crest * vec(share, 1, 1) + Y * bow - rake * 0.01
    local profile = { { 0.75, 0 }, { 1.1, 0.25 }, { 0.72, 0.55 }, { post and 0.42 or 0.55, 1 } }
    prop:add("spindle", stick(from, to, post and 0.017 or 0.01, profile), wood)
  end
  if p.arms then
    local hand = vec(half.x, -0.45 * half.y, seat + ARM_RISE)
    local socket = vec(0.84 * half.x, -0.3 * half.y, seat - 0.015)
    prop:add("arm", arms(heel:lerp(crest, (ARM_RISE + 0.03) / (crest.z - heel.z)), hand), wood)
    prop:add("spindle", stick(socket, hand, 0.017, turning()):paired(X), wood)
  end
end

---A saddled slab on four splayed legs, with a comb of spindles unless it is a stool.
---@type fun(prop: Prop, wood: Material, p: Parameters, stance: number)
local function add_windsor(prop, wood, p, stance)
  local stool, seat = p.style == "stool", p.seat_height
  local half = stool and vec(0.4, 0.4) * p.width or vec(p.width, DEPTH) / 2
  local outline = {}
  for i = 1, 20 do
    local way = X:turned(Z, 18 * i)
    local square = stool and 0 or (way.y < 0 and 0.24 or 0.12) * (2 * way.x * way.y) ^ 2
    outline[i] = way * half * (1 + square)
  end
  local slab = shape.extrude { outline = outline, thickness = 0.04, chamfer = 0.009, smooth = 50 }
    :turned(X, -90):moved(Z * (seat - 0.02)):grained(Y)
  prop:add("seat", stock.battered(slab, p.wear):pushed { at = vec(0, stool and 0 or -0.03, seat),
    by = -Z * (stool and 0.01 or 0.02), radius = 0.95 * half.y, segments = 6 }, wood)
  local rungs = {}
  for i, way in ipairs { -1, 1 } do
    local socket = vec(0.6 * half.x, way * 0.58 * half.y, seat - 0.025)
    local foot = vec(socket.x + 0.15 * seat, socket.y + way * (0.17 + 0.03 * way) * seat) * stance
    prop:add("leg", stick(foot - Z * 0.01, socket, 0.025, turning()):cut(-Z):paired(X), wood)
    rungs[i] = foot:lerp(socket, 0.28)
  end
  local middle = rungs[1]:lerp(rungs[2], 0.5)
  local sides = stick(rungs[1], rungs[2], 0.016):paired(X)
  prop:add("stretcher", { sides, stick(middle, middle * ACROSS, 0.015) }, wood)
  if not stool then
    add_comb(prop, wood, p, half)
  end
end

---@type Build
local function build(prop, p, flaw)
  local wood = materials.palette(p, {
    wood = p.paint and { "paint", p.paint } or { "timber", species = p.species },
  }).wood
  local add = p.style == "ladder" and add_ladder_back or add_windsor
  add(prop, wood, p, 1 - flaw.huddle)
end

return tenon.recipe {
  format = 1,
  name = "chair",
  about = "A ladder-back chair, a Windsor or a stool",
  parameters = {
    { name = "style", default = "windsor", choices = { "windsor", "ladder", "stool" } },
    { name = "seat_height", unit = "m", default = 0.45, min = 0.38, max = 0.72 },
    { name = "width", unit = "m", default = 0.46, min = 0.42, max = 0.6 },
    { name = "back_height", unit = "m", default = 0.5, min = 0.36, max = 0.7,
      help = "above the seat" },
    { name = "arms", default = false },
    { name = "species", default = "oak", choices = materials.species },
    { name = "paint", type = "color", default = "auto", help = "bare by default" },
  },
  options = { parts = "merge", materials = "merge", hidden_density = 0.3, lod_method = "collapse" },
  build = build,
  budgets = function(p)
    return {
      budget { name = "triangles", exit = 4, max = 3600, measure.triangles() },
      budget { name = "steady", exit = 19,
        min = p.seat_height * math.tan(math.rad(TIPS_AT_DEGREES)),
        measure.balance { on = { part = "leg", count = 4 } } },
      budget { name = "one-assembly", exit = 18, max = 1, measure.components() },
      tenon.standard_budgets(),
    }
  end,
  falsifiers = {
    { name = "huddle-legs", trips = "steady", flaw = { huddle = 0.6 }, help = "it would tip over" },
    "double-up", { name = "stray-vert", trips = "one-assembly" },
  },
}
