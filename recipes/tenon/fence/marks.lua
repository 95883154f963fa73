-- The places on the paths that need a post: ends, corners and junctions. Between two of them is a
-- run. Where paths share a run, only the first builds it.

local tenon = require "tenon"

---@class FenceMark
---@field distance number
---@field point? Vec of a junction, which a path may stop just short of
---@field gate? FenceGateway hangs from it toward the next
---@field shared? boolean the run to the next is an earlier path's

---@param marks FenceMark[]
---@param mark FenceMark
---@param within number
local function add_apart(marks, mark, within)
  if #marks == 0 or mark.distance - marks[#marks].distance > within then
    marks[#marks + 1] = mark
  end
end

---A junction takes the place of a corner that it is on.
---@param corners Station[]
---@param junctions Station[]
---@param within number
---@return FenceMark[]
local function in_order(corners, junctions, within)
  local marks, next_corner = {}, 1
  local function add_corners(up_to)
    while corners[next_corner] and corners[next_corner].distance < up_to do
      local after_junction = #marks > 0 and marks[#marks].point
      add_apart(marks, { distance = corners[next_corner].distance }, after_junction and within or 0)
      next_corner = next_corner + 1
    end
  end
  for _, junction in ipairs(junctions) do
    add_corners(junction.distance - within)
    add_apart(marks, { distance = junction.distance, point = junction.point }, within)
  end
  add_corners(math.huge)
  return marks
end

---Its last mark is its first again, one lap on.
---@param marks FenceMark[]
---@param length number
---@param within number
local function close_loop(marks, length, within)
  local first, last = marks[1] or { distance = 0 }, marks[#marks]
  if #marks > 1 and last.point and first.distance + length - last.distance <= within then
    marks[#marks] = nil
  end
  marks[1] = first
  marks[#marks + 1] = { distance = first.distance + length, point = first.point }
end

---An end that overshoots a junction by less than a bay stops at it.
---@param marks FenceMark[]
---@param length number
---@param least_bay number
local function add_ends(marks, length, least_bay)
  local first, last = marks[1], marks[#marks]
  if not (first and first.point and first.distance < least_bay) then
    table.insert(marks, 1, { distance = 0 })
  end
  if not (last and last.point and length - last.distance < least_bay) or #marks == 1 then
    marks[#marks + 1] = { distance = length }
  end
end

---@param paths FencePath[]
---@param within number
---@param headroom number
local function find_shared_runs(paths, within, headroom)
  local room, runs = tenon.room(1), {}
  local function near(a, b)
    return tenon.vec(a.x - b.x, a.y - b.y):length() < within
  end
  for _, path in ipairs(paths) do
    for i = 1, #path.marks - 1 do
      local first, last = path.marks[i].distance, path.marks[i + 1].distance
      local from, to = path.curve:at(first).point, path.curve:at(last).point
      local clear, index = room:claim {
        origin = path.curve:at((first + last) / 2).point, size = { within, within, headroom },
      }
      local run = runs[index]
      if clear then
        runs[index] = { from = from, to = to, length = last - first }
      elseif last - first > 2 * within and math.abs(run.length - last + first) < 2 * within then
        path.marks[i].shared = near(run.from, from) and near(run.to, to)
          or near(run.from, to) and near(run.to, from)
      end
    end
  end
end

---Gives each path its marks.
---@param paths FencePath[]
---@param corner_angle number
---@param size FenceSizes
---@param headroom number paths that are further above each other do not meet
return function(paths, corner_angle, size, headroom)
  local curves, within = {}, 0.7 * size.post.least -- posts this near each other become one
  for i, path in ipairs(paths) do
    curves[i] = path.curve
  end
  local junctions = tenon.curve.junctions {
    curves = curves, within = within, reach = size.least_bay, height = headroom,
    corner = corner_angle,
  }
  for i, path in ipairs(paths) do
    path.marks = in_order(path.curve:corners(corner_angle), junctions[i], within)
    if path.curve:is_closed() then
      close_loop(path.marks, path.curve:length(), within)
    else
      add_ends(path.marks, path.curve:length(), size.least_bay)
    end
  end
  find_shared_runs(paths, within, headroom)
end
