-- A timber stair, straight between two strings or winding round a newel.
--
-- Metres, with Z up. A straight flight starts at the origin and climbs along +Y. A spiral has its
-- newel there, and climbs counter-clockwise from -Y. The top tread is level with the upper floor.

local tenon = require "tenon"
local materials, pattern = require "tenon.materials", require "tenon.pattern"
local stock = require "tenon.stock"
local vec, curve, shape = tenon.vec, tenon.curve, tenon.shape
local budget, measure = tenon.budget, tenon.measure

local X, Y, Z = vec(1, 0, 0), vec(0, 1, 0), vec(0, 0, 1)
local TREAD, NOSING, STRING, NEWEL, RAIL_HEIGHT, CORE = 0.042, 0.03, 0.064, 0.095, 0.92, 0.085
local TALLEST_RISER, SHORTEST_GOING, VARIANTS = 0.19, 0.22, 4
local TURNED = { { 1, 0 }, { 1, 0.13 }, { 0.6, 0.16 }, { 1.1, 0.26 }, { 1.05, 0.34 },
  { 0.62, 0.62 }, { 0.55, 0.84 }, { 0.85, 0.87 }, { 0.85, 1 } }

---@class Flight
---@field steps integer
---@field riser number
---@field going number

---@type fun(p: Parameters, flaw: Flaws): Flight
local function flight_of(p, flaw)
  local steps = math.ceil(p.rise / (TALLEST_RISER + flaw.steepen))
  return { steps = steps, riser = p.rise / steps, going = p.going - flaw.shorten }
end

---A few treads, each worn hollow where feet fall and chipped along its nose.
---@type fun(prop: Prop, wood: Material, p: Parameters, board: Shape, path: Vec): Part[]
local function treads(prop, wood, p, board, path)
  local parts, away = {}, pattern.length(pattern.grain * { 1, 0.6, 0 })
  local trodden = p.wear * pattern.smoothstep(0.36, 0.05, away) * pattern.smoothstep(0.5, 0.9,
    pattern.normal.z)
  wood = { name = "tread", color = pattern.mix(wood.color, "#b39b78", 0.75 * trodden),
    roughness = wood.roughness - 0.2 * trodden, bump = wood.bump * (1 - 0.7 * trodden) }
  for i = 1, VARIANTS do
    local chips = math.floor(5 * p.wear * p.wear + i / VARIANTS - 0.1)
    parts[i] = prop:define("tread", board:pushed { at = path, by = -Z * 0.018 * p.wear,
      radius = 0.32,
      segments = 4 }:chipped { count = chips, size = 0.06, seed = i }, wood)
  end
  return parts
end

---@type fun(prop: Prop, wood: Material, p: Parameters, height: number): Part
local function baluster(prop, wood, p, height)
  return prop:define("baluster", p.balusters == "turned"
    and stock.spindle { from = vec(), to = Z * height, radius = 0.024, profile = TURNED,
      segments = 6 }
    or shape.beam { from = vec(), to = Z * height, width = 0.032 }, wood)
end

---@type fun(foot: Vec, height: number): Shape
local function newel(foot, height)
  return shape.group {
    shape.beam { from = foot, to = foot + Z * height, width = NEWEL, chamfer = 0.008 },
    stock.spindle { from = foot + Z * (height - 0.004), to = foot + Z * (height + 0.11),
      radius = 0.048,
      profile = { { 0.85, 0 }, { 0.45, 0.2 }, { 0.9, 0.42 }, { 1, 0.65 }, { 0.55, 0.94 } } },
  }
end

---@type fun(prop: Prop, made: Palette, p: Parameters, flight: Flight)
local function add_straight(prop, made, p, flight)
  local stride, draw = vec(0, flight.going, flight.riser), tenon.random("treads")
  local run, half = flight.steps * flight.going, p.width / 2
  local size = vec(p.width + 0.03, flight.going + NOSING, TREAD)
  local kinds = treads(prop, made.wood, p,
    shape.box { size = size, center = (Y * size.y - Z * TREAD) / 2, chamfer = 0.008 }, Y * 0.08)
  local riser = p.risers and prop:define("riser",
    shape.box { size = { p.width + 0.02, 0.02, flight.riser - 0.02 },
    center = { 0, NOSING + 0.005, -flight.riser / 2 - 0.01 } }, made.frame)
  for i = 1, flight.steps do
    local nose = stride * i - Y * (flight.going + NOSING)
    prop:place(kinds[(i + math.floor(draw(0, 1.6))) % VARIANTS + 1], { origin = nose })
    if riser then
      prop:place(riser, { origin = nose })
    end
    prop:add_collider(shape.extrude { thickness = p.width, outline = {
      { 0, 0 }, { NOSING, riser and -flight.riser or -TREAD }, { size.y, -TREAD }, { size.y, 0 },
    } }:turned(Z, 90):moved(nose), "hull")
  end
  ---The height of the line through the treads' noses.
  ---@type fun(y: number): number
  local function pitch(y) return (y + NOSING) * flight.riser / flight.going + flight.riser end
  local string = shape.extrude { thickness = STRING, chamfer = 0.005, outline = {
    { -0.08, 0 }, { 0.36 * flight.going / flight.riser - flight.going, 0 },
    { run + 0.01, pitch(run) - 0.37 },
    { run + 0.01, pitch(run) + 0.05 },
    { -0.08, pitch(-0.08) + 0.05 },
  } }:turned(Z, 90):grained(stride)
  local post = p.rails ~= "none" and baluster(prop, made.frame, p, RAIL_HEIGHT - 0.03)
  for side, x in pairs { left = -half - STRING / 2, right = half + STRING / 2 } do
    prop:add("string", string:moved(X * x), { material = made.frame, collider = "hull" })
    if post and (p.rails == side or p.rails == "both") then
      local foot, head = vec(x, -0.04), vec(x, run - 0.03)
      local low, high = foot + Z * pitch(foot.y), head + Z * pitch(head.y)
      prop:add("newel", { newel(foot - Y * 0.005, low.z + RAIL_HEIGHT + 0.15),
        newel(high - Z * 0.44, RAIL_HEIGHT + 0.58) }, { material = made.frame, collider = "box" })
      prop:add("handrail", shape.sweep { path = { low + Z * RAIL_HEIGHT, high + Z * RAIL_HEIGHT },
        side = X,
        section = stock.rectangle(0.06, 0.055, 0.014), smooth = 50 }, made.wood)
      local count = math.ceil((head.y - foot.y) / 0.15)
      for i = 1, count - 1 do
        prop:place(post, { origin = low:lerp(high, i / count) + Z * 0.025 })
      end
      prop:add_collider(shape.sweep { path = { low + Z * 0.55, high + Z * 0.55 }, side = X,
        start_cut = Y,
        end_cut = Y, section = stock.rectangle(NEWEL, 0.95 * flight.going / stride:length()) },
        "hull")
    end
  end
end

---@type fun(prop: Prop, made: Palette, p: Parameters, flight: Flight)
local function add_spiral(prop, made, p, flight)
  local reach = CORE + p.width
  local turn = math.deg(flight.going / (2 * reach / 3)) -- so that the going holds where one walks
  local outline = { vec(-0.04, -0.03), vec(-0.04, -reach), (-Y * reach):turned(Z, turn / 2),
    (-Y * reach):turned(Z, turn + 1), vec(0.03, 0):turned(Z, turn) }
  local board = shape.extrude { outline = outline, thickness = TREAD, chamfer = 0.007 }
    :turned(X, -90)
    :moved(-Z * TREAD / 2):grained(Y:turned(Z, turn / 2))
  local kinds = treads(prop, made.wood, p, board, vec(0.04, -0.62 * reach))
  local bearer = prop:define("bearer", shape.extrude { thickness = 0.04, outline = {
    { 0, 0.004 }, { reach - 0.03, 0.004 }, { reach - 0.03, -0.03 }, { 0, -0.15 },
  } }:grained(X):moved(-Z * TREAD):turned(Z, turn / 2 - 90),
    { material = made.frame, collider = "none" })
  local post = p.rails ~= "none" and baluster(prop, made.frame, p, RAIL_HEIGHT + flight.riser)
  local each, rail = math.ceil(math.rad(turn) * reach / 0.15), {}
  local rim = reach - 0.012
  for i = 1, flight.steps do
    local heading, level = turn * (i - 1), Z * i * flight.riser
    local pose = { origin = level, x = X:turned(Z, heading), z = Z }
    prop:place(kinds[i % VARIANTS + 1], pose)
    prop:place(bearer, pose)
    prop:add_collider(board:turned(Z, heading):moved(level), "hull")
    local first = #rail + 1
    for k = 0, post and each - 1 or -1 do
      local at = (-Y * rim):turned(Z, heading + turn * k / each) + level + Z * flight.riser
        * (k / each - 1)
      prop:place(assert(post), { origin = at })
      rail[#rail + 1] = at + Z * (RAIL_HEIGHT + flight.riser)
    end
    if post then
      local from, to = rail[first] - Z * 0.55, rail[first]:turned(Z, turn)
        + Z * (flight.riser - 0.55)
      prop:add_collider(shape.sweep { path = { from, to }, up = Z,
        start_cut = (to - from) * vec(1, 1, 0),
        end_cut = (to - from) * vec(1, 1, 0), section = stock.rectangle(0.05, 1) }, "hull")
    end
  end
  local ends, top = flight.steps * turn, p.rise + (post and RAIL_HEIGHT or 0.1)
  prop:add("newel", stock.spindle { from = vec(), to = Z * (top + 0.16), radius = CORE,
    segments = 12, profile = {
    { 1.5, 0 }, { 1.5, 0.05 / top }, { 1, 0.09 / top }, { 1, top / (top + 0.16) },
    { 0.5, (top + 0.03) / (top + 0.16) },
    { 0.85, (top + 0.09) / (top + 0.16) }, { 0.3, 1 } } },
    { material = made.frame, collider = "hull" })
  local string = curve.helix { from = Z * 0.06, to = Z * (p.rise + 0.06), radius = rim,
    turns = ends / 360, segments = math.ceil(720 / turn) }
  local path = {}
  for i, at in ipairs(string:points()) do
    path[i] = at:turned(Z, -90 - math.deg(math.atan(string:at(0).point.y, string:at(0).point.x)))
  end
  prop:add("string", shape.sweep { path = path, up = Z, section = stock.rectangle(STRING, 0.27) }
    :moved(Z * 0.02):cut(-Z), { material = made.frame, collider = "none" })
  if post then
    rail[#rail + 1] = rail[1]:turned(Z, ends) + Z * p.rise
    prop:add("handrail", shape.sweep { path = rail, up = Z,
      section = stock.rectangle(0.055, 0.05, 0.013),
      smooth = 50 }, made.wood)
    prop:add("newel", { newel(-Y * rim, rail[1].z + 0.08):turned(Z, -2),
      newel(Z * (p.rise - 0.12) - Y * rim, rail[1].z + 0.2):turned(Z, ends) },
      { material = made.frame, collider = "box" })
  end
end

---Reports on each step, given how far its tread lies from the one below.
---@type fun(value: fun(stride: Vec): number): Measure
local function each_step(value)
  return measure.custom { of = { part = "tread" }, unit = "m", function(shells, report)
    table.sort(shells, function(a, b) return a:center().z < b:center().z end)
    for i = 2, #shells do
      report { value = value(shells[i]:center() - shells[i - 1]:center()), shell = shells[i] }
    end
  end }
end

return tenon.recipe {
  format = 1,
  name = "staircase",
  about = "A timber stair, straight or spiral",
  parameters = {
    { name = "form", default = "straight", choices = { "straight", "spiral" } },
    { name = "rise", unit = "m", default = 2.2, min = 0.55, max = 4.5,
      help = "from floor to floor" },
    { name = "width", unit = "m", default = 1, min = 0.8, max = 1.6 },
    { name = "going", unit = "m", default = 0.27, min = 0.25, max = 0.32, help = "of each step" },
    { name = "rails", default = "both", choices = { "both", "left", "right", "none" },
      help = "a spiral has one, outside" },
    { name = "balusters", default = "turned", choices = { "turned", "square" } },
    { name = "risers", default = true, help = "boards between the treads of a straight flight" },
    { name = "species", default = "oak", choices = materials.species },
    { name = "paint", type = "color", default = "auto",
      help = "of all but the treads and handrails" },
  },
  options = { parts = "merge", materials = "merge", hidden_density = 0.3, texture_size = 2048,
    lod_method = "collapse" },
  build = function(prop, p, flaw)
    local wood = { "timber", species = p.species }
    local made = materials.palette(p, { wood = wood, frame = p.paint and { "paint", p.paint }
      or wood })
    local add = p.form == "spiral" and add_spiral or add_straight
    add(prop, made, p, flight_of(p, flaw))
  end,
  budgets = function(p)
    return {
      budget { name = "triangles", exit = 4, max = 1200 + 4200 * p.rise, measure.triangles() },
      budget { name = "riser", exit = 19, max = TALLEST_RISER + 0.005,
        each_step(function(stride) return stride.z end) },
      budget { name = "going", exit = 19, min = SHORTEST_GOING,
        each_step(function(stride) return (stride - Z * stride.z):length() end) },
      budget { name = "one-assembly", exit = 18, max = 1, measure.components() },
      tenon.standard_budgets(),
    }
  end,
  falsifiers = {
    { name = "steepen", trips = "riser", flaw = { steepen = 0.1 },
      help = "the steps are too tall to climb" },
    { name = "shorten", trips = "going", flaw = { shorten = 0.09 }, help = "a foot would not fit" },
    "double-up", { name = "stray-vert", trips = "one-assembly" },
  },
}
