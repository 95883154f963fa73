-- A fingerpost: boards that point the way, nailed to a pole or tenoned into a painted post.
--
-- Metres. Z is up, and a heading of 0 points along +X.

local tenon = require "tenon"
local materials, stock = require "tenon.materials", require "tenon.stock"
local vec, shape = tenon.vec, tenon.shape
local budget, measure = tenon.budget, tenon.measure

local X, Y, Z = vec(1, 0, 0), vec(0, 1, 0), vec(0, 0, 1)
local BOARD = { height = 0.17, thickness = 0.03, pitch = 0.225, point = 0.11, longest = 0.95 }
local LETTER, RADIUS = 0.072, 0.058 -- a letter's height, and the post's radius
local MOST_PLACES = 5
local HEADINGS = { rustic = { 10, 195, 55, 160, -20 }, painted = { 0, 180, 270, 90, 0 } }

---@param p Parameters
---@return string[]
local function places_of(p)
  local places = {}
  for place in p.places:gmatch "[^,%s][^,]*" do
    places[#places + 1] = place:match "^(.-)%s*$"
  end
  if #places == 0 or #places > MOST_PLACES then
    tenon.refuse(("'places' must have 1 to %d names, with commas between"):format(MOST_PLACES))
  end
  return places
end

---A board that points along +X, with its name on both faces. Its tail is `tail` behind the origin.
---@param p Parameters
---@param name string
---@param tail number
---@param draw Random
---@return Shape
local function board(p, name, tail, draw)
  local rustic, half = p.style == "rustic", BOARD.height / 2
  local font = p.font or rustic and "serif" or nil
  local lettering = shape.text { text = name, height = LETTER, thickness = 0.01, font = font }
  local low, high = lettering:bounds()
  local width, start = math.min(high.x - low.x, BOARD.longest), RADIUS + 0.05
  local shoulder = start + math.max(width, 0.3) + 0.02
  local outline = {
    { -tail, -half }, { shoulder, -half }, { shoulder + BOARD.point, 0 }, { shoulder, half },
    { -tail, half },
  }
  if rustic then -- sawn askew, and split along the grain
    local split = draw(-0.5, 0.5) * half
    outline[1][1] = draw(-0.025, 0.025) - tail
    table.insert(outline, { -tail, split + 0.007 })
    table.insert(outline, { 0.05 + 0.04 * p.wear - tail, split })
    table.insert(outline, { 0.012 - tail, split - 0.005 })
  end
  local plank = shape.extrude { outline = outline, thickness = BOARD.thickness, chamfer = 0.0015 }
  plank = stock.battered(plank:grained(X), p.wear, 0.06)
  for _, way in ipairs { -1, 1 } do
    plank = plank:decal {
      text = name, font = font, width = width, height = LETTER, depth = 0.01, normal = Y * way,
      at = vec((start + shoulder) / 2, way * BOARD.thickness / 2, 0), wear = 0.45 * p.wear,
      color = rustic and "#d5c9ab" or "#1c1c1e", bump = rustic and -0.004 or 0.0015,
    }
  end
  return plank
end

---@param p Parameters
---@return Shape
local function post(p)
  if p.style == "rustic" then
    return stock.spindle {
      from = -Z * 0.03, to = Z * p.height, radius = RADIUS, segments = 10,
      profile = { { 1.3, 0 }, { 1.12, 0.15 }, { 1.03, 0.35 }, { 1, 0.65 }, { 1, 0.975 },
        { 0.35, 1 } },
    }:roughened { depth = 0.006, size = 0.14, segments = 12 }
  end
  local top, cap = Z * (p.height - 0.17), math.sqrt(2) * RADIUS + 0.025
  return shape.group {
    shape.beam { from = -Z * 0.03, to = top, width = 2 * RADIUS, chamfer = 0.008 },
    shape.lathe { at = Z * (p.height - 0.18), segments = 4, start = X + Y, smooth = 0,
      profile = { { 0, 0 }, { cap, 0 }, { cap, 0.02 }, { 0.03, 0.06 }, { 0, 0.06 } } },
    stock.spindle { from = Z * (p.height - 0.13), to = Z * p.height, radius = 0.05, segments = 10,
      profile = { { 0.5, 0 }, { 0.4, 0.25 }, { 0.9, 0.45 }, { 1, 0.68 }, { 0.55, 0.93 } } },
  }
end

---Stones packed round the foot.
---@return Shape
local function cairn()
  local draw, stones = tenon.random("cairn"), {}
  for i = 1, 5 do
    local size = draw(0.065, 0.095)
    local rock = shape.box { size = vec(2.3, 1.8, 1.5) * size, chamfer = 0.35 * size, smooth = 60 }
      :turned(vec(draw(-1, 1), draw(-1, 1), 1), draw(0, 90))
      :roughened { depth = 0.016, size = 0.1, seed = i }
    local out = X:turned(Z, i * 360 / 5 + draw(-12, 12))
    stones[i] = rock:moved(out * (0.06 + size) + Z * 0.45 * size)
  end
  return shape.group(stones):cut(-Z)
end

---@type Build
local function build(prop, p, flaw)
  local rustic, draw = p.style == "rustic", tenon.random("signpost")
  local made = materials.palette(p, {
    post = rustic and { "timber", "#6f5b45" } or { "paint" }, iron = { "wrought_iron" },
    board = rustic and { "timber", "#72553a" } or { "paint" }, stone = { "stone" },
  })
  local facing = draw() < 0.5 and 0 or 180
  local lean_axis, lean = X:turned(Z, draw(0, 360)), 4 * p.wear
  local pole = prop:add("post", post(p):turned(lean_axis, lean):cut(-Z), made.post)
  prop:add_collider(pole, "hull")
  for i, name in ipairs(places_of(p)) do
    local heading = HEADINGS[p.style][i]
    if p.headings and p.headings[i] then
      heading = p.headings[i]
    elseif rustic then
      heading = heading + facing + draw(-25, 25)
    end
    local below_first = (i - 1) * BOARD.pitch * (1 - flaw.crowd)
    local level = Z * (p.height - (rustic and 0.2 or 0.32) - below_first)
    local front = X:turned(Z, heading).x < 0 and 1 or -1
    local offset = Y * (rustic and front * (RADIUS + BOARD.thickness / 2 - 0.014) or 0)
    local droop = rustic and draw(-1, 2.5) * (0.3 + p.wear) or 1.5 * p.wear * draw()
    ---@type fun(part: Shape): Shape
    local function hung(part)
      return part:turned(Y, droop):moved(offset * (1 + flaw.standoff) + level)
        :turned(Z, heading):turned(lean_axis, lean)
    end
    local plank = board(p, name, rustic and draw(0.15, 0.22) or 0, draw)
    prop:add("board", hung(plank), { material = made.board, collider = "hull" })
    if rustic then
      local nail = stock.nail(vec(0, front * BOARD.thickness / 2, 0.04), Y * front, 0.011)
      prop:add("nail", hung(nail:paired(Z)), made.iron)
    end
  end
  if p.stones then
    prop:add_collider(prop:add("stone", cairn(), made.stone):union(), "hull")
  end
end

---@type fun(p: Parameters): Budgets
local function budgets(p)
  local boards = { part = "board", count = #places_of(p) }
  return {
    budget { name = "triangles", exit = 4, max = 900 + 220 * boards.count, measure.triangles() },
    budget { name = "board-fixing", exit = 17, min = 0.002,
      measure.bite { of = boards, into = { part = "post" } } },
    boards.count > 1 and budget { name = "boards-apart", exit = 19, min = 0.005,
      measure.clearance { of = boards, from = boards } } or {},
    tenon.standard_budgets(),
  }
end

return tenon.recipe {
  format = 1,
  name = "signpost",
  about = "A fingerpost whose boards point to the places that you name",
  parameters = {
    { name = "places", default = "Harbour, Old Mill, Market", help = "up to five, from the top" },
    { name = "headings", type = "numbers", default = "auto", unit = "°", help = "one for each" },
    { name = "style", default = "rustic", choices = { "rustic", "painted" } },
    { name = "height", unit = "m", default = 2.1, min = 1.7, max = 3 },
    { name = "stones", default = true, help = "round its foot" },
  },
  inputs = { { name = "font", help = "a TrueType or OpenType file" } },
  options = { parts = "merge", materials = "merge", hidden_density = 0.3, lod_method = "collapse" },
  build = build,
  budgets = budgets,
  falsifiers = {
    { name = "loose-boards", trips = "board-fixing", flaw = { standoff = 0.4 },
      help = "the boards hang beside the post" },
    { name = "crowd-boards", trips = "boards-apart", flaw = { crowd = 0.7 },
      help = "the boards run through each other" },
    "double-up",
  },
}
