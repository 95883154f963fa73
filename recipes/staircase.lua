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
local TREAD, STRING, NEWEL = 0.042, 0.064, 0.095 -- thicknesses
local NOSING, RAIL_HEIGHT, BALUSTER_PITCH = 0.03, 0.92, 0.15
local CORE = 0.085 -- the radius of a spiral's newel
local TALLEST_RISER, SHORTEST_GOING = 0.19, 0.22
local VARIANTS = 4 -- treads that are worn differently
local TURNED = {
  { 1, 0 }, { 1, 0.13 }, { 0.6, 0.16 }, { 1.1, 0.26 }, { 1.05, 0.34 }, { 0.62, 0.62 },
  { 0.55, 0.84 }, { 0.85, 0.87 }, { 0.85, 1 },
}

---@param p Parameters
---@param flaw Flaws
local function flight_of(p, flaw)
  local steps = math.ceil(p.rise / (TALLEST_RISER + flaw.steepen))
  ---@class Flight
  local flight = { steps = steps, riser = p.rise / steps, going = p.going - flaw.shorten }
  flight.reach = CORE + p.width -- a spiral's radius
  flight.rim = flight.reach - 0.012 -- and that of its string and balusters
  flight.turn = math.deg(flight.going / (2 * flight.reach / 3)) -- the going holds where one walks
  return flight
end

---A few treads, each chipped, and worn hollow round `footfall`.
---@type fun(prop: Prop, wood: Material, p: Parameters, board: Shape, footfall: Vec): Part[]
local function treads(prop, wood, p, board, footfall)
  local away = pattern.length(pattern.grain * { 1, 0.6, 0 })
  local on_top = pattern.smoothstep(0.5, 0.9, pattern.normal.z)
  local trodden = p.wear * pattern.smoothstep(0.36, 0.05, away) * on_top
  local worn = {
    name = "tread", color = pattern.mix(wood.color, "#b39b78", 0.75 * trodden),
    roughness = wood.roughness - 0.2 * trodden, bump = wood.bump * (1 - 0.7 * trodden),
  }
  board = board:pushed { at = footfall, by = -Z * 0.018 * p.wear, radius = 0.32, segments = 4 }
  local parts = {}
  for i = 1, VARIANTS do
    local chips = math.floor(4 * p.wear * p.wear + i / VARIANTS - 0.1)
    parts[i] = prop:define("tread", board:chipped { count = chips, size = 0.06, seed = i }, worn)
  end
  return parts
end

---@type fun(prop: Prop, wood: Material, p: Parameters, height: number): Part
local function baluster(prop, wood, p, height)
  local foot, head = vec(), Z * height
  local stick = p.balusters == "turned"
    and stock.spindle { from = foot, to = head, radius = 0.024, profile = TURNED, segments = 6 }
    or shape.beam { from = foot, to = head, width = 0.032 }
  return prop:define("baluster", stick, wood)
end

---@type fun(foot: Vec, height: number): Shape
local function newel(foot, height)
  return shape.group {
    shape.beam { from = foot, to = foot + Z * height, width = NEWEL, chamfer = 0.008 },
    stock.spindle {
      from = foot + Z * (height - 0.004), to = foot + Z * (height + 0.11), radius = 0.048,
      profile = { { 0.85, 0 }, { 0.45, 0.2 }, { 0.9, 0.42 }, { 1, 0.65 }, { 0.55, 0.94 } },
    },
  }
end

---Two newels, a handrail and balusters, from `low` to `high` on the line of the treads' noses.
---@type fun(prop: Prop, made: Palette, flight: Flight, post: Part, low: Vec, high: Vec)
local function add_balustrade(prop, made, flight, post, low, high)
  prop:add("newel", {
    newel(vec(low.x, low.y - 0.005), low.z + RAIL_HEIGHT + 0.15),
    newel(high - Z * 0.44, RAIL_HEIGHT + 0.58),
  }, { material = made.frame, collider = "box" })
  prop:add("handrail", shape.sweep { path = { low + Z * RAIL_HEIGHT, high + Z * RAIL_HEIGHT },
    section = stock.rectangle(0.06, 0.055, 0.014), side = X, smooth = 50 }, made.wood)
  local count = math.ceil((high.y - low.y) / BALUSTER_PITCH)
  for i = 1, count - 1 do
    prop:place(post, { origin = low:lerp(high, i / count) + Z * 0.025 })
  end
  local depth = 0.95 * flight.going / vec(0, flight.going, flight.riser):length()
  prop:add_collider(shape.sweep { path = { low + Z * 0.55, high + Z * 0.55 }, side = X,
    section = stock.rectangle(NEWEL, depth), start_cut = Y, end_cut = Y }, "hull")
end

---@type fun(prop: Prop, made: Palette, p: Parameters, flight: Flight)
local function add_straight(prop, made, p, flight)
  local draw, stride = tenon.random("treads"), vec(0, flight.going, flight.riser)
  local run, half = flight.steps * flight.going, p.width / 2
  local size = vec(p.width + 0.03, flight.going + NOSING, TREAD)
  local board = shape.box { size = size, center = (Y * size.y - Z * TREAD) / 2, chamfer = 0.008 }
  local kinds = treads(prop, made.wood, p, board, Y * 0.08)
  local riser = p.risers and prop:define("riser", shape.box {
    size = { p.width + 0.02, 0.02, flight.riser - 0.02 },
    center = { 0, NOSING + 0.005, -flight.riser / 2 - 0.01 },
  }, made.frame)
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
    { run + 0.01, pitch(run) - 0.37 }, { run + 0.01, pitch(run) + 0.05 },
    { -0.08, pitch(-0.08) + 0.05 },
  } }:turned(Z, 90):grained(stride)
  local post = p.rails ~= "none" and baluster(prop, made.frame, p, RAIL_HEIGHT - 0.03)
  for side, x in pairs { left = -half - STRING / 2, right = half + STRING / 2 } do
    prop:add("string", string:moved(X * x), { material = made.frame, collider = "hull" })
    if post and (p.rails == side or p.rails == "both") then
      local low, high = vec(x, -0.04, pitch(-0.04)), vec(x, run - 0.03, pitch(run - 0.03))
      add_balustrade(prop, made, flight, post, low, high)
    end
  end
end

---Stands balusters along the rim of one step of a spiral, and adds their tops to `rail`.
---@type fun(prop: Prop, post: Part, flight: Flight, step: integer, rail: Vec[])
local function add_winding_balusters(prop, post, flight, step, rail)
  local turn, riser, first = flight.turn, flight.riser, #rail + 1
  local count = math.ceil(math.rad(turn) * flight.reach / BALUSTER_PITCH)
  for k = 0, count - 1 do
    local in_plan = (-Y * flight.rim):turned(Z, turn * (step - 1) + turn * k / count)
    local foot = in_plan + Z * step * riser + Z * riser * (k / count - 1)
    prop:place(post, { origin = foot })
    rail[#rail + 1] = foot + Z * (RAIL_HEIGHT + riser)
  end
  local from, to = rail[first] - Z * 0.55, rail[first]:turned(Z, turn) + Z * (riser - 0.55)
  local level = (to - from) * vec(1, 1, 0)
  prop:add_collider(shape.sweep { path = { from, to }, section = stock.rectangle(0.05, 1), up = Z,
    start_cut = level, end_cut = level }, "hull")
end

---A spiral's newel, and the string that winds round its rim.
---@type fun(prop: Prop, wood: Material, p: Parameters, flight: Flight)
local function add_winding_frame(prop, wood, p, flight)
  local top = p.rise + (p.rails ~= "none" and RAIL_HEIGHT or 0.1)
  local tip = top + 0.16
  prop:add("newel", stock.spindle { from = vec(), to = Z * tip, radius = CORE, segments = 12,
    profile = { { 1.5, 0 }, { 1.5, 0.05 / top }, { 1, 0.09 / top }, { 1, top / tip },
      { 0.5, (top + 0.03) / tip }, { 0.85, (top + 0.09) / tip }, { 0.3, 1 } },
  }, { material = wood, collider = "hull" })
  local helix = curve.helix { from = Z * 0.06, to = Z * (p.rise + 0.06), radius = flight.rim,
    turns = flight.steps * flight.turn / 360, segments = math.ceil(720 / flight.turn) }
  local path, start = {}, helix:at(0).point
  for i, at in ipairs(helix:points()) do
    path[i] = at:turned(Z, -90 - math.deg(math.atan(start.y, start.x)))
  end
  local string = shape.sweep { path = path, up = Z, section = stock.rectangle(STRING, 0.27) }
  prop:add("string", string:moved(Z * 0.02):cut(-Z), { material = wood, collider = "none" })
end

---@type fun(prop: Prop, made: Palette, p: Parameters, flight: Flight)
local function add_spiral(prop, made, p, flight)
  local reach, rim, turn = flight.reach, flight.rim, flight.turn
  local outline = {
    vec(-0.04, -0.03), vec(-0.04, -reach), (-Y * reach):turned(Z, turn / 2),
    (-Y * reach):turned(Z, turn + 1), vec(0.03, 0):turned(Z, turn),
  }
  local board = shape.extrude { outline = outline, thickness = TREAD, chamfer = 0.007 }
    :turned(X, -90):moved(-Z * TREAD / 2):grained(Y:turned(Z, turn / 2))
  local kinds = treads(prop, made.wood, p, board, vec(0.04, -0.62 * reach))
  local bracket = shape.extrude { thickness = 0.04, outline = {
    { 0, 0.004 }, { reach - 0.03, 0.004 }, { reach - 0.03, -0.03 }, { 0, -0.15 },
  } }:grained(X):moved(-Z * TREAD):turned(Z, turn / 2 - 90)
  local bearer = prop:define("bearer", bracket, { material = made.frame, collider = "none" })
  local post = p.rails ~= "none" and baluster(prop, made.frame, p, RAIL_HEIGHT + flight.riser)
  local rail = {}
  for i = 1, flight.steps do
    local heading, level = turn * (i - 1), Z * i * flight.riser
    local pose = { origin = level, x = X:turned(Z, heading), z = Z }
    prop:place(kinds[i % VARIANTS + 1], pose)
    prop:place(bearer, pose)
    prop:add_collider(board:turned(Z, heading):moved(level), "hull")
    if post then
      add_winding_balusters(prop, post, flight, i, rail)
    end
  end
  add_winding_frame(prop, made.frame, p, flight)
  if post then
    local whole_turn = flight.steps * turn
    rail[#rail + 1] = rail[1]:turned(Z, whole_turn) + Z * p.rise
    prop:add("handrail", shape.sweep {
      path = rail, section = stock.rectangle(0.055, 0.05, 0.013), up = Z, smooth = 50,
    }, made.wood)
    prop:add("newel", {
      newel(-Y * rim, rail[1].z + 0.08):turned(Z, -2),
      newel(Z * (p.rise - 0.12) - Y * rim, rail[1].z + 0.2):turned(Z, whole_turn),
    }, { material = made.frame, collider = "box" })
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
    local frame = p.paint and { "paint", p.paint } or wood
    local made = materials.palette(p, { wood = wood, frame = frame })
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
