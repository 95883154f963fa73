-- The shapes of the fence's members. X runs along the fence.

local tenon = require "tenon"
local vec, shape = tenon.vec, tenon.shape

local Z = vec(0, 0, 1)
local NAIL_RADIUS, NAIL_SINK = 0.0045, 0.0008

local members = {}

---A post's section with its corners taken off. A ball needs more points to look round.
---@param post FencePost
---@param inset number
---@return Vec[]
function members.post_outline(post, inset)
  local x, y, cut = post.depth / 2 - inset, post.width / 2 - inset, 0.05 * post.least
  if inset > post.least / 4 then
    x, y, cut = 0.04 * post.depth, 0.04 * post.width, 0.02 * post.least
  end
  local outline = {}
  for _, way in ipairs { 1, -1 } do
    local half = {
      { x, 0 }, { x, y - cut }, { x - cut, y }, { 0, y }, { cut - x, y }, { -x, y - cut },
    }
    for i, point in ipairs(half) do
      if post.cap == "ball" or i % 3 ~= 1 then
        outline[#outline + 1] = vec(way * point[1], way * point[2])
      end
    end
  end
  return outline
end

---A neck and a ball, turned from the post's own top.
---@param rings { z: number, outline: Vec[] }[]
---@param radius number
local function add_ball(rings, radius)
  local function add_circle(z, size)
    local outline = {}
    for i = 0, 11 do
      outline[i + 1] = vec(math.cos(i * math.pi / 6), math.sin(i * math.pi / 6)) * size
    end
    rings[#rings + 1] = { z = z * radius, outline = outline }
  end
  add_circle(0.12, 0.62 * radius)
  add_circle(0.3, 0.45 * radius)
  for _, degrees in ipairs { -52, -26, 0, 28, 56, 81 } do
    add_circle(1.28 + math.sin(math.rad(degrees)), radius * math.cos(math.rad(degrees)))
  end
end

---@param model FenceModel
---@param size Vec
---@return Shape
local function stretched(model, size)
  return model.shape:scaled { size.x / model.size.x, size.y / model.size.y, size.z / model.size.z }
end

---Its top is at the origin. A ball stands above that.
---@param post FencePost
---@param length number
---@return Shape
function members.post(post, length)
  if post.model then
    return stretched(post.model, vec(post.depth, post.width, length))
  end
  local outline = members.post_outline(post, 0)
  local inset = post.cap == "pyramid" and post.least / 2 or 0.05 * post.least
  local rings = {
    { z = -length, outline = outline },
    { z = -post.crown, outline = outline },
    { z = 0, outline = members.post_outline(post, inset) },
  }
  if post.cap == "ball" then
    add_ball(rings, 0.46 * post.least)
  end
  return shape.loft { rings = rings, smooth = post.cap == "ball" and 38 or 20 }
end

---The points of a picket's head from right to left, as shares of its half depth and its crown.
local HEADS = {
  flat = { { 1, 0 }, { -1, 0 } },
  pointed = { { 1, -1 }, { 0, 0 }, { -1, -1 } },
  ["dog-ear"] = { { 1, -1 }, { 0.5, 0 }, { -0.5, 0 }, { -1, -1 } },
  round = {},
}
for i = 0, 8 do
  HEADS.round[i + 1] = { math.cos(i * math.pi / 8), math.sin(i * math.pi / 8) - 1 }
end

---@class FenceNails
---@field depths number[] of the rails' middles below the picket's top
---@field half_height number of a rail
---@field material Material

---Two nails for each rail that the board covers, punched just below its face. Their heads are part
---of it, so that a picket stays one shell.
---@param board Shape
---@param picket FencePicket
---@param length number
---@param nails FenceNails
---@return Shape
local function nailed(board, picket, length, nails)
  local spread, heads = math.min(0.014, nails.half_height / 3), {}
  local radius = math.min(NAIL_RADIUS, picket.depth / 10, spread)
  local sink = vec(0, math.min(NAIL_SINK, picket.width / 8))
  for i, depth in ipairs(picket.nails and nails.depths or {}) do
    local covers = depth - 3 * spread > picket.crown + 0.003 and depth + 3 * spread < length - 0.003
    for _, way in ipairs(covers and { -1, 1 } or {}) do
      local at = vec(way * picket.depth / 5, -picket.width / 2, way * (-1) ^ i * spread - depth)
      heads[#heads + 1] = shape.cone {
        from = at - sink, to = at + sink, radius = 2 * radius, segments = 6,
      }:styled { material = nails.material }
    end
  end
  return #heads > 0 and board:subtract(heads) or board
end

---Its top is at the origin, and it faces -Y.
---@param picket FencePicket
---@param length number
---@param nails FenceNails
---@return Shape
function members.picket(picket, length, nails)
  if picket.model then
    return stretched(picket.model, vec(picket.depth, picket.width, length))
  end
  local half, crown = picket.depth / 2, math.min(picket.crown, length / 2)
  local outline = { { -half, -length }, { half, -length } }
  for _, point in ipairs(HEADS[picket.style]) do
    outline[#outline + 1] = { half * point[1], crown * point[2] }
  end
  local chamfer = math.min(0.0016, picket.width / 5, half / 10, crown > 0 and crown / 10 or 1)
  return nailed(shape.extrude {
    outline = outline, thickness = picket.width, chamfer = chamfer, smooth = 30,
  }, picket, length, nails)
end

---It is made level and then sheared to its rake, so that its ends and its mitres are plumb and its
---sides stay flat. Both ends stop short of the line's.
---@param rail FenceRail
---@param line Vec[]
---@param offset number to the left
---@param setbacks number[]
---@return Shape
function members.rail(rail, line, offset, setbacks)
  local path, cuts = tenon.curve.through { points = line }:offset(offset):points(), {}
  local chord = line[#line] - line[1]
  local run = vec(chord.x, chord.y)
  local slope, secant = run * (chord.z / run:dot(run)), chord:length() / run:length()
  local rake = { x = vec(1, 0, slope.x), y = vec(0, 1, slope.y) }
  for i, point in ipairs(path) do
    path[i] = point - Z * slope:dot(point)
  end
  for which, ends in ipairs { { 1, 2 }, { #path, #path - 1 } } do
    local inward = path[ends[2]] - path[ends[1]]
    cuts[which] = vec(inward.x, inward.y)
    path[ends[1]] = path[ends[1]] + inward * (setbacks[which] / cuts[which]:length())
  end
  if rail.model then
    local along = path[2] - path[1]
    return stretched(rail.model, vec(1, 2 * rail.half_width, 2 * rail.half_height * secant))
      :transformed { origin = path[1] + along / 2, x = along, y = Z:cross(along):unit() }
      :transformed(rake)
  end
  local level = shape.sweep {
    path = path, section = rail.section, up = Z, start_cut = cuts[1], end_cut = cuts[2],
    scales = { { 1, secant }, { 1, secant } },
  }
  return chord.z == 0 and level or level:transformed(rake)
end

return members
