-- A boarded table, square or round, on turned legs, tapered legs or trestles.
--
-- Metres. The length runs along X, and Z is up.

local tenon = require "tenon"
local materials, pattern = require "tenon.materials", require "tenon.pattern"
local stock = require "tenon.stock"
local vec, curve, shape = tenon.vec, tenon.curve, tenon.shape
local budget, measure = tenon.budget, tenon.measure

local X, Y, Z = vec(1, 0, 0), vec(0, 1, 0), vec(0, 0, 1)
local TOP, APRON, BREADBOARD = 0.04, 0.085, 0.09 -- a thickness, a depth and a width
local BITE = 0.003 -- how far a member enters the one that carries it
local KNEE_ROOM = 0.56 -- under the apron, for a seated adult

---Wood with the rings that cups leave, knife cuts, and the polish of sleeves.
---@type fun(wood: Material, p: Parameters): Material
local function used(wood, p)
  local draw, at = tenon.random("cups"), pattern.position * { 1, 1, 0 }
  local rings = 0 ---@type Scalar
  for _ = 1, math.ceil(7 * p.wear) do
    local cup = { draw(-0.35, 0.35) * p.length, draw(-0.35, 0.35) * p.width, 0 }
    local from_cup = pattern.length(at - cup)
    rings = rings + pattern.smoothstep(0.005, 0.001, pattern.abs(from_cup - draw(0.03, 0.05)))
  end
  local patches = pattern.noise { size = 0.09, at = at, seed = 1, octaves = 2 }
  local from_cut = pattern.abs(pattern.noise { size = 0.3, at = at, seed = 2, octaves = 1 })
  local cuts = pattern.smoothstep(0.012, 0.003, from_cut)
    * pattern.smoothstep(0.75 - p.wear / 2, 0.9 - p.wear / 2, patches)
  local on_top = pattern.smoothstep(0.8, 0.9, pattern.normal.z)
  local marks = on_top * (rings * (0.4 - 0.4 * patches) + 0.6 * cuts)
  return {
    name = "top", color = pattern.color(wood.color) * (1 - marks),
    bump = wood.bump - 0.0004 * marks, roughness = wood.roughness - 0.12 + 0.06 * patches,
  }
end

---Boards side by side. A square top has a breadboard across each end, and a round one is sawn out.
---@type fun(prop: Prop, wood: Material, p: Parameters)
local function add_top(prop, wood, p)
  local draw = tenon.random("top")
  local count, round = math.ceil(p.width / 0.2), p.top == "round"
  local edge, middle = -p.width / 2, p.height - TOP / 2
  local disc = stock.cylinder { from = Z * (middle - TOP), to = Z * (middle + TOP), radius = 0.5,
    segments = 36 }:scaled { p.length, p.width, 1 }
  for i = 1, count do
    local far = p.width * ((i + (i < count and draw(-0.18, 0.18) or 0)) / count - 0.5)
    local length = p.length + (round and 0.1 or 0.02 + i % 2 * 0.002 - 2 * BREADBOARD)
    local z = middle - i % 2 * 0.0006 - 0.002 * p.wear * draw()
    local board = shape.box { size = { length, far - edge + 0.001, TOP },
      center = { 0, (edge + far) / 2, z }, chamfer = 0.006, grain = "x" }
    if round then
      board = board:intersect(disc:scaled { 1 - i % 2 * 0.002, 1 - i % 2 * 0.002, 1 })
    end
    prop:add("top", stock.battered(board, p.wear), wood)
    edge = far
  end
  local slab = shape.box { size = { p.length, p.width, TOP }, center = Z * middle }
  if round then
    local rim = stock.cylinder { from = -Z, to = Z * 2, radius = 0.505 }
    prop:add_collider(slab:intersect(rim:scaled { p.length, p.width, 1 }), "hull")
    return
  end
  for _, way in ipairs { -1, 1 } do
    local breadboard = shape.box { size = { BREADBOARD, p.width + 0.006, TOP + 0.003 },
      center = { way * (p.length - BREADBOARD) / 2, 0, middle - 0.0012 }, chamfer = 0.005 }
    prop:add("top", stock.battered(breadboard, p.wear), wood)
  end
  prop:add_collider(slab, "box")
end

---A square block for the aprons' tenons, and a turned or tapered shank beneath it.
---@param p Parameters
---@param side number
---@param top number
---@return Shape at the origin
local function leg(p, side, top)
  local draw, shoulder = tenon.random("turning"), top - APRON - 0.03
  if p.legs == "tapered" then
    return shape.sweep { path = { vec(), Z * shoulder, Z * top }, scales = { 0.58, 1, 1 }, side = X,
      section = stock.rectangle(side, side, 0.005) }
  end
  local belly = draw(0.56, 0.71)
  return shape.group {
    shape.box { size = { side, side, top - shoulder }, center = Z * (top + shoulder) / 2,
      chamfer = 0.005 },
    stock.spindle { from = vec(), to = Z * (shoulder + BITE), radius = 0.52 * side, segments = 10,
      profile = { { 0.45, 0 }, { 0.66, 0.03 }, { 0.66, 0.065 }, { 0.46, 0.1 }, { 0.5, 0.14 },
        { 0.66, belly - 0.3 }, { 0.88, belly - 0.12 }, { 1, belly - 0.03 }, { 0.99, belly + 0.04 },
        { 0.84, belly + 0.1 }, { 0.55, 0.86 }, { 0.86, 0.88 }, { 0.9, 0.905 }, { 0.6, 0.93 },
        { 0.62, 0.965 }, { 0.92, 1 } } },
  }
end

---Four legs, joined by aprons that are pegged into them.
---@type fun(prop: Prop, wood: Material, p: Parameters, corner: Vec, flaw: Flaws)
local function add_legs(prop, wood, p, corner, flaw)
  local side, top = 0.055 + 0.016 * p.length, corner.z
  local foot, depth = corner * vec(1, 1, 0), APRON + flaw.deep_apron
  prop:add("leg", leg(p, side, top):moved(foot):paired(X):paired(Y), wood)
  local block = shape.box { size = { side, side, top }, center = foot + Z * top / 2 }
  prop:add_collider(block:paired(X):paired(Y))
  for _, way in ipairs { { X, Y }, { Y, X } } do
    local along, out = way[1] * corner, way[2]
    local middle = out * corner + out * (side / 2 - 0.02) + Z * (top - depth / 2 - 0.001)
    local apron = shape.beam { from = middle - along, to = middle + along,
      width = 0.024, height = depth, up = Z, chamfer = 0.003 }
    prop:add("apron", apron:paired(out), { material = wood, collider = "box" })
    local hole = foot + out * side / 2 + Z * (top - 0.028)
    local peg = stock.cylinder { from = hole - out * 0.004, to = hole + out * 0.002,
      radius = 0.006, segments = 6 }
    prop:add("peg", peg:repeated(2, -Z * 0.036):paired(X):paired(Y), wood)
  end
end

---Two shaped uprights on sledge feet, and a stretcher that is wedged through both.
---@type fun(prop: Prop, wood: Material, p: Parameters, corner: Vec)
local function add_trestles(prop, wood, p, corner)
  local draw = tenon.random("trestle")
  local reach, top, hip = corner.y + 0.04, corner.z, 0.16 * p.width
  ---A board across each end of the table, from half of its outline.
  ---@type fun(half: Point[], thickness: number, grain: Vec): Shape
  local function across(half, thickness, grain)
    for i = #half, 1, -1 do
      half[#half + 1] = { -(half[i].x or half[i][1]), half[i].y or half[i][2] }
    end
    return shape.extrude { outline = half, thickness = thickness, chamfer = 0.004 }:grained(grain)
      :turned(Z, 90):moved(X * (corner.x - 0.08)):paired(X)
  end
  local sledge = {
    { 0.6 * reach, 0.018 }, { 0.66 * reach, 0 }, { reach, 0 }, { reach, 0.04 },
    { reach - 0.06, 0.072 }, { 0.3 * reach, 0.085 },
  }
  local upright = curve.spline { segments = 2, points = {
    { hip, 0.07 }, { hip * draw(0.55, 0.7), 0.2 * top }, { hip * draw(0.95, 1.15), 0.45 * top },
    { hip * draw(0.5, 0.65), 0.75 * top }, { hip, top - 0.05 },
  } }
  local cleat = { { 0.6 * reach, top - 0.065 }, { reach, top - 0.025 }, { reach, top } }
  prop:add("leg", across(sledge, 0.075, X), { material = wood, collider = "hull" })
  prop:add("upright", across(upright:points(), 0.045, Z), { material = wood, collider = "fit" })
  prop:add("cleat", across(cleat, 0.065, X), { material = wood, collider = "hull" })
  local tusk = vec(corner.x + 0.02, 0, 0.45 * top)
  prop:add("stretcher", shape.beam { from = tusk * vec(-1, 1, 1), to = tusk, width = 0.036,
    height = 0.09, up = Z, chamfer = 0.005 }, { material = wood, collider = "box" })
  local wedge = tusk - X * 0.064
  prop:add("wedge", shape.sweep { path = { wedge - Z * 0.085, wedge + Z * 0.095 }, side = X,
    section = stock.rectangle(0.036, 0.016), scales = { { 0.6, 1 }, 1 } }:paired(X), wood)
end

---@type Build
local function build(prop, p, flaw)
  local made = materials.palette(p, {
    wood = { "timber", species = p.species }, paint = { "paint", p.paint or nil },
  })
  local frame = p.paint and made.paint or made.wood
  local size = vec(p.length, p.width)
  local stance = p.top == "round" and size * 0.335 - vec(0.03, 0.03) or size / 2 - vec(0.14, 0.09)
  local corner = stance * (1 - flaw.huddle) + Z * (p.height - TOP + BITE) -- the top of a leg
  add_top(prop, used(made.wood, p), p)
  if p.legs == "trestle" then
    add_trestles(prop, frame, p, corner)
  else
    add_legs(prop, frame, p, corner, flaw)
  end
end

return tenon.recipe {
  format = 1,
  name = "table",
  about = "A boarded table on legs or trestles",
  parameters = {
    { name = "length", unit = "m", default = 1.6, min = 0.8, max = 2.8 },
    { name = "width", unit = "m", default = 0.85, min = 0.6, max = 1.3 },
    { name = "height", unit = "m", default = 0.76, min = 0.7, max = 1.05 },
    { name = "top", default = "square", choices = { "square", "round" } },
    { name = "legs", default = "turned", choices = { "turned", "tapered", "trestle" } },
    { name = "species", default = "oak", choices = materials.species },
    { name = "paint", type = "color", default = "auto", help = "of its frame; bare by default" },
  },
  options = { parts = "merge", materials = "merge", hidden_density = 0.3, texture_size = 2048,
    lod_method = "collapse" },
  build = build,
  budgets = function(p)
    return {
      budget { name = "triangles", exit = 4, max = (p.legs == "turned" and 2700 or 1700)
        + 900 * p.wear ^ 2 * p.length * p.width,
        measure.triangles() },
      budget { name = "steady", exit = 19, min = 0.18 * math.min(p.length, p.width),
        measure.balance { on = { part = "leg" } } },
      p.legs ~= "trestle" and budget { name = "knee-room", exit = 19, min = KNEE_ROOM,
        measure.lowest { of = { part = "apron", count = 4 } } } or {},
      budget { name = "one-assembly", exit = 18, max = 1, measure.components() },
      tenon.standard_budgets(),
    }
  end,
  falsifiers = {
    { name = "huddle-legs", trips = "steady", flaw = { huddle = 0.7 },
      help = "an elbow would tip it" },
    { name = "deep-apron", trips = "knee-room", flaw = { deep_apron = 0.15 },
      help = "nobody could sit at it" },
    "double-up", { name = "stray-vert", trips = "one-assembly" },
  },
}
