-- A boarded chest, bound in iron, with a coopered lid on a hinge.
--
-- Metres. The length runs along X, the lock faces -Y, and Z is up.

local tenon = require "tenon"
local materials, pattern = require "tenon.materials", require "tenon.pattern"
local stock = require "tenon.stock"
local vec, shape = tenon.vec, tenon.shape
local budget, measure = tenon.budget, tenon.measure

local X, Y, Z = vec(1, 0, 0), vec(0, 1, 0), vec(0, 0, 1)
local BOARD, FOOT = 0.026, 0.025 -- a board's thickness, and the gap under the box
local SKIRT, STAVES = 0.045, 6 -- the lid's upright edge, and the boards of its curve
local STRAP = { width = 0.055, thickness = 0.009, proud = 0.005, rivet = 0.009 }
local KNUCKLE, WIDEST_OPEN = 0.013, 105
local ESCUTCHEON = {
  { 0, -0.075 }, { 0.05, -0.045 }, { 0.062, 0.07 }, { -0.062, 0.07 }, { -0.05, -0.045 },
}
local KEYHOLE = {
  { -0.009, -0.04 }, { 0.009, -0.04 }, { 0.004, -0.012 }, { 0.011, -0.004 }, { 0.006, 0.008 },
  { -0.006, 0.008 }, { -0.011, -0.004 }, { -0.004, -0.012 },
}

---Where the straps lie along the length: one at each end, and the rest evenly between.
---@param p Parameters
---@return number[]
local function strap_places(p)
  local places, reach = {}, p.length / 2 - STRAP.width / 2 + 0.004
  for i = 1, p.straps do
    local share = 2 * (i - 1) / (p.straps - 1) - 1
    places[i] = reach * (share + 0.08 * math.sin(math.pi * share))
  end
  return places
end

---@type fun(p: Parameters): number
local function depth_of_gold(p)
  return p.gold * (p.height - 0.11)
end

---Rows of boards round a floor, on two feet, and the straps that are riveted to each row.
---@type fun(prop: Prop, made: Palette, p: Parameters)
local function add_box(prop, made, p)
  local rows = math.max(math.floor((p.height - FOOT) / 0.12 + 0.5), 2)
  local rise, half = (p.height - FOOT) / rows, vec(p.length, p.depth) / 2
  for row = 1, rows do
    local z, lap = FOOT + (row - 0.5) * rise, row < rows and 0.001 or 0
    local long = { p.length - row % 2 * 0.002, BOARD, rise + lap }
    local short = { BOARD, p.depth - BOARD - row % 2 * 0.002, rise + lap - 0.0006 }
    for _, way in ipairs { -1, 1 } do
      local x, y = way * (half.x - BOARD / 2 - 0.003), way * (half.y - BOARD / 2)
      local side = shape.box { size = long, center = { 0, y, z }, chamfer = 0.005 }
      local gable = shape.box { size = short, center = { x, 0, z }, chamfer = 0.005 }
      prop:add("board", stock.battered(side, p.wear), made.wood)
      prop:add("board", gable, made.wood)
    end
  end
  local floor = vec(p.length - BOARD, p.depth - BOARD, BOARD)
  prop:add("floor", shape.box { size = floor, center = Z * (FOOT + 0.02) }, made.wood)
  prop:add("foot", shape.box { size = { 0.07, p.depth + 0.03, FOOT + 0.012 }, chamfer = 0.006,
    center = { half.x - 0.03, 0, FOOT / 2 + 0.006 } }:paired(X), made.wood)
  for _, x in ipairs(strap_places(p)) do
    local face, tall = vec(x, -half.y - STRAP.proud), p.height - FOOT - 0.004
    local strap = shape.box { size = { STRAP.width, STRAP.thickness, tall },
      center = face + vec(0, STRAP.thickness / 2, FOOT + tall / 2 + 0.001) }
    local rivet = stock.nail(face + Z * (FOOT + rise / 2), -Y, STRAP.rivet)
    local upright = shape.group { strap, rivet:repeated(rows, Z * rise) }
    prop:add("strap", upright:paired(Y), made.iron)
    if x > half.x - STRAP.width then -- and one at the end turns the corner
      local corner = { origin = vec(half.x + 0.003, 0.026 - half.y, 0.0005), x = Y, y = -X }
      prop:add("strap", upright:moved(-face):transformed(corner):paired(X):paired(Y), made.iron)
    end
  end
  prop:add_collider(stock.tray(vec(p.length, p.depth, p.height), BOARD, 0.06 + depth_of_gold(p)))
end

---A ring on each end, and the lock.
---@type fun(prop: Prop, made: Palette, p: Parameters)
local function add_fittings(prop, made, p)
  local grip = vec(p.length / 2, 0, 0.68 * p.height)
  prop:add("handle", shape.group {
    stock.spindle { from = grip - X * 0.006, to = grip + X * 0.02, radius = 0.04,
      profile = { { 1, 0 }, { 1, 0.3 }, { 0.35, 0.45 }, { 0.3, 1 } } },
    shape.torus { radius = 0.048, tube = 0.007, center = grip + vec(0.012, 0, -0.045), axis = X,
      segments = 12, sides = 5 },
  }:paired(X), made.iron)
  local lock = vec(0, -p.depth / 2 - 0.012, p.height - 0.095)
  local plate = shape.extrude { outline = ESCUTCHEON, thickness = 0.016, chamfer = 0.003 }
  local keyhole = shape.extrude { outline = KEYHOLE, thickness = 0.016 }
    :moved(lock - Y * 0.002):styled { name = "shadow", color = "#1c1a18" }
  prop:add("lock", plate:moved(lock + Y * 0.006):subtract(keyhole), made.brass)
  local nail = stock.nail(lock + vec(0.04, -0.002, -0.03), -Y, 0.007)
  prop:add("lock", nail:repeated(2, vec(0.006, 0, 0.082)):paired(X), made.iron)
end

---The lid's outline from its front edge to its back, `out` beyond the boards' face.
---@type fun(p: Parameters, out: number): Vec[]
local function arch(p, out)
  local half, rise = p.depth / 2 + out, p.crown * p.depth / 2 + out
  local points = { vec(0, -half, p.height + 0.002) }
  for i = 0, STAVES do -- an arc from 18° to 162°, stretched to span the lid
    local angle = math.pi * (0.1 + 0.8 * i / STAVES)
    local y, z = -math.cos(angle) / math.cos(0.1 * math.pi), (math.sin(angle) - 0.309) / 0.691
    points[i + 2] = vec(0, y * half, p.height + SKIRT + out / 2 + z * (rise - out / 2))
  end
  points[#points + 1] = vec(0, half, p.height + 0.002)
  return points
end

---A strap over the lid at x = 0, with a rivet in each stave.
---@type fun(p: Parameters): Shape
local function lid_strap(p)
  local band, over = arch(p, STRAP.proud - STRAP.thickness / 2), arch(p, STRAP.proud)
  band[1], band[#band] = band[1] + Z * 0.002, band[#band] + Z * 0.002
  local rivets = {}
  for i = 2, #over - 2 do
    local outward = X:cross(over[i + 1] - over[i]):unit()
    rivets[#rivets + 1] = stock.nail(over[i]:lerp(over[i + 1], 0.5), outward, STRAP.rivet)
  end
  local section = stock.rectangle(STRAP.width, STRAP.thickness)
  return shape.group {
    shape.group(rivets), shape.sweep { path = band, section = section, side = X },
  }
end

---@type fun(lid: Prop, made: Palette, p: Parameters, posed: fun(part: Shape): Shape)
local function add_lid(lid, made, p, posed)
  local face, back, gable = arch(p, 0), arch(p, -BOARD), {}
  for i = 1, #face - 1 do
    local lap = (face[i + 1] - face[i]):unit() * 0.001
    local ease, section = lap * 4, {}
    for k, at in ipairs {
      face[i]:lerp(back[i], 0.17), face[i] + ease, face[i + 1] - ease,
      face[i + 1]:lerp(back[i + 1], 0.17), back[i + 1] + lap * (i < #face - 1 and 1 or 0), back[i],
    } do
      section[k] = { at.y, at.z }
    end
    local half = p.length / 2 - i % 2 * 0.001
    local path = { vec(-half, 0, 0), vec(half, 0, 0) }
    local board = shape.sweep { path = path, section = section, side = Y, smooth = 20 }
    lid:add("lid-board", posed(stock.battered(board, p.wear)), made.wood)
  end
  for i, at in ipairs(arch(p, -0.006)) do
    gable[i] = { at.y, math.max(at.z, p.height + 0.003) }
  end
  local ends = shape.extrude { outline = gable, thickness = BOARD }:grained(X)
    :turned(Z, 90):moved(X * (p.length / 2 - BOARD / 2 - 0.004)):paired(X)
  lid:add("lid-end", posed(ends), made.wood)
  local strap = lid_strap(p)
  for _, x in ipairs(strap_places(p)) do
    lid:add("lid-strap", posed(strap:moved(X * x)), made.iron)
  end
  local front = vec(0, -p.depth / 2, p.height)
  lid:add("hasp", posed(shape.sweep { section = stock.rectangle(0.036, 0.008), side = X, path = {
    front + vec(0, -0.002, 0.04), front + vec(0, -0.02, 0.002), front + vec(0, -0.02, -0.065),
  } }), { material = made.brass, collider = "none" })
  local dome = shape.extrude { outline = gable, thickness = p.length }:turned(Z, 90)
  local shoulder = dome:cut(X:cross(face[1] - face[4]), face[1] + Y * BOARD):paired(Y)
  local crown = dome:cut(-Z, face[4] - Z * BOARD)
  local cheeks = dome:cut(X, X * (BOARD - p.length / 2)):paired(X)
  lid:add_collider(posed(shape.group { shoulder, crown, cheeks }), "hull")
end

---A heap of coins: most are only in the normal map.
---@type fun(prop: Prop, p: Parameters)
local function add_gold(prop, p)
  local coins = { size = 0.042, at = pattern.position }
  local disc, shade = pattern.smoothstep(0.66, 0.56, pattern.cells(coins)), pattern.cell_tone(coins)
  local gold = {
    name = "gold", color = pattern.color "#ecc15c" * (0.12 + disc * (0.5 + 0.5 * shade)),
    metal = 1, roughness = 0.3 + 0.15 * shade, bump = 0.005 * disc * (0.4 + shade),
  }
  local inside = vec(p.length - 1.6 * BOARD, p.depth - 1.6 * BOARD, depth_of_gold(p) + 0.01)
  local heap = shape.box { size = inside, center = Z * (FOOT + 0.02 + inside.z / 2) }
    :pushed { at = Z * (0.045 + inside.z), by = Z * 0.07, radius = 0.48 * inside.y, segments = 8 }
  prop:add("gold", heap, { material = gold, collider = "none" })
  local minted = { name = "coin", metal = 1, roughness = 0.3, color = "#f2cc6c" }
  local blank = stock.cylinder { from = -Z * 0.002, to = Z * 0.002, radius = 0.021, segments = 7 }
  local coin = prop:define("coin", blank, { material = minted, collider = "none" })
  local draw, room = tenon.random("coins"), inside / 2 - vec(0.03, 0.03)
  local places = heap:scatter { count = 44, spacing = 0.035, mask = function(at, normal)
    return normal.z > 0.5 and math.abs(at.x) < room.x and math.abs(at.y) < room.y
  end }
  for _, place in ipairs(places) do
    prop:place(coin, { origin = place.origin, z = place.z + vec(draw(-0.4, 0.4), draw(-0.4, 0.4)) })
  end
end

---@type Build
local function build(prop, p, flaw)
  local made = materials.palette(p, {
    wood = { "timber", species = p.species, wear = 0.15 + 0.85 * p.wear },
    iron = { "wrought_iron" }, brass = { "brass", "#c2a468" },
  })
  add_box(prop, made, p)
  add_fittings(prop, made, p)
  local pin = vec(0, p.depth / 2 + 0.008, p.height + 0.001)
  for _, x in ipairs(strap_places(p)) do
    prop:add("knuckle", stock.cylinder { from = pin + X * (x - 0.024), to = pin + X * (x + 0.024),
      radius = KNUCKLE, segments = 8 }, made.iron)
  end
  local hinge = pin - Y * flaw.hinge_inset
  add_lid(prop:pivot("lid", { at = hinge, axis = -X }), made, p, function(part)
    return part:turned(-X, p.open, hinge)
  end)
  if p.gold > 0 then
    add_gold(prop, p)
  end
end

return tenon.recipe {
  format = 1,
  name = "treasure-chest",
  about = "An iron-bound chest whose lid opens",
  parameters = {
    { name = "length", unit = "m", default = 0.88, min = 0.55, max = 1.3 },
    { name = "depth", unit = "m", default = 0.52, min = 0.36, max = 0.7 },
    { name = "height", unit = "m", default = 0.4, min = 0.26, max = 0.6, help = "without the lid" },
    { name = "crown", default = 0.6, min = 0.1, max = 0.85, help = "how round the lid is" },
    { name = "straps", type = "integer", default = 4, min = 2, max = 5 },
    { name = "open", unit = "°", default = 0, min = 0, max = WIDEST_OPEN },
    { name = "gold", default = 0, min = 0, max = 1, help = "how full it is" },
    { name = "species", default = "walnut", choices = materials.species },
  },
  options = { parts = "merge", materials = "merge", hidden_density = 0.3, texture_size = 2048,
    lod_method = "collapse" },
  build = build,
  budgets = function(p)
    return {
      budget { name = "triangles", exit = 4, measure.triangles(),
        max = 1300 + 3600 * p.height + 550 * p.straps + 1600 * p.wear
          + (p.gold > 0 and 1500 or 0) },
      budget { name = "lid-swing", exit = 20, max = 0.001,
        measure.swing { turn = { -p.open, WIDEST_OPEN - p.open }, within = 1.1 * KNUCKLE } },
      budget { name = "one-assembly", exit = 18, max = 1, measure.components() },
      tenon.standard_budgets(),
    }
  end,
  falsifiers = {
    { name = "inset-hinge", trips = "lid-swing", flaw = { hinge_inset = 0.06 },
      help = "the lid cuts into the back as it opens" },
    "double-up", { name = "stray-vert", trips = "one-assembly" },
  },
}
