-- What the fence is given: its paths, the marks on them that need a post, and the ground.
-- Distances along a path are measured on the level.

local tenon = require "tenon"
local add_marks = require "tenon.fence.marks"
local add_gateways = require "tenon.fence.gateways"
local terrain = require "tenon.terrain"
local vec, curve, point_parameter = tenon.vec, tenon.curve, terrain.point_parameter

local WELD = 0.001
local LONGEST = 20000 -- of all the paths together
local FAR = 2000 -- from the origin: beyond this, coordinates are a survey's
local GARDEN_GATE = vec(-1.2, -1.2)

---@class FencePath
---@field curve Curve
---@field number integer in its file
---@field marks FenceMark[] a closed path's last is its first again, one lap on
---@field face integer 1 if the pickets are on its left, -1 on its right
---@field key string names its wear, whatever other paths there are

---@class FenceSite
---@field paths FencePath[]
---@field ground Ground|false
---@field origin Vec
---@field headroom number paths that are further above each other do not meet
---@field p Parameters
local Site = {}
Site.__index = Site

---A straight front, a square corner at one end and a sweep at the other.
---@return Curve
local function garden_path()
  local points = { vec(-3.6, 1.2), vec(-3.6, -1.2) }
  local bend = curve.arc { center = { 1.2, 1.2 }, radius = 2.4, from = -90, to = 0, segments = 24 }
  for _, point in ipairs(bend:points()) do
    points[#points + 1] = point
  end
  return curve.through { points = points }
end

---@param p Parameters
---@return Curve[]
---@return { keys: string[], datum: Datum? }
local function drawn_curves(p)
  if not p.path then
    tenon.note("no path was given, so this is a sample garden; give one with --input path=FILE")
    return { garden_path() }, { keys = { "garden" } }
  end
  return p.path:curves {
    up = p.path_up or "auto", scale = p.path_scale, origin = point_parameter(p, "path_origin"),
    anchor = #p.path_anchor > 0 and point_parameter(p, "path_anchor") or nil,
    layers = p.path_layers,
  }
end

---@param curves Curve[]
---@return Vec
local function extent_of(curves)
  local low, high = vec(math.huge, math.huge, math.huge), vec(-math.huge, -math.huge, -math.huge)
  for _, line in ipairs(curves) do
    for _, station in ipairs(line:stations { count = 16 }) do
      for axis, value in pairs(station.point) do
        low[axis], high[axis] = math.min(low[axis], value), math.max(high[axis], value)
      end
    end
  end
  return high - low
end

---Says so if the drawing looks as if it were in another unit, or had another axis up.
---@param curves Curve[]
---@param total number their length in plan
---@param p Parameters
local function check_drawing(curves, total, p)
  local units = "If it is in another unit, set path_scale; if in degrees, name columns lon and lat"
  if total < WELD or total > LONGEST then
    tenon.refuse(("seen from above, the path is %.3f m long; it must be from %g to %d m. %s. "
      .. "See also path_up and path_layers"):format(total, WELD, LONGEST, units), p.path)
  end
  local extent = extent_of(curves)
  if extent:length() < 1 then
    tenon.note(("the path is only %.3f m across. %s"):format(extent:length(), units))
  elseif not p.path_up and extent.z > 0.5 and extent.z > 2 * extent.y then
    tenon.note(("the path is %.2f m high and %.2f m deep; if another axis is up, set path_up")
      :format(extent.z, extent.y))
  end
end

---@param line Curve
---@param side string
---@return integer
local function facing(line, side)
  local outward = line:is_closed() and line:area() < 0 and 1 or -1
  return ({ outward = outward, inward = -outward, left = 1, right = -1 })[side]
end

---The height of the ground at a point of the asset's frame; nil if there is none.
---@param point Vec
---@return number?
function Site:ground_at(point)
  local ground = self.ground and self.ground:drop(self.origin + point, self.p.ray_start_height)
  return ground and ground.z - self.origin.z or nil
end

---Where a path meets the ground, in the asset's frame.
---@param path FencePath
---@param distance number
---@param point? Vec in place of the path's own
---@return Vec
function Site:at(path, distance, point)
  point = point or path.curve:at(distance).point
  local dropped = not self.ground and point
    or self.ground and self.ground:drop(point, self.p.ray_start_height)
  if not dropped then
    local low, high = assert(self.ground):bounds()
    tenon.refuse(("curve %d misses the ground at (%.3f, %.3f), %.2f m along it; %s spans x %.3f to "
      .. "%.3f and y %.3f to %.3f%s"):format(path.number, point.x, point.y,
        distance % (path.curve:length() + 1e-9), self.p.ground:name(), low.x, high.x, low.y, high.y,
        self.p.ray_start_height and ", and ray_start_height must reach above it" or ""),
      self.p.path or self.p.ground)
  end
  return assert(dropped) - self.origin
end

---@param p Parameters
---@param size FenceSizes
---@return FenceSite
return function(p, size)
  local curves, drawing = drawn_curves(p)
  local paths, total = {}, 0
  for number, drawn in ipairs(curves) do
    local line = drawn:in_plan(WELD)
    if line then
      total = total + line:length()
      paths[#paths + 1] = {
        curve = line, number = number, face = facing(line, p.side), key = drawing.keys[number],
      }
    else
      tenon.note("left out: curves that are under 1 mm long as seen from above")
    end
  end
  check_drawing(curves, total, p)
  local site = setmetatable({
    paths = paths, ground = terrain.ground_of(p), origin = vec(), p = p,
    -- With no ground, paths may run above each other, as on the floors of a building.
    headroom = p.ground and 1e5 or 2 * (size.post.height + size.post.burial),
  }, Site)
  add_marks(paths, p.corner_angle, size, site.headroom)
  add_gateways(paths, p, size, drawing.datum, not p.path and GARDEN_GATE or nil)
  local start = site:at(paths[1], 0)
  if start:length() > FAR then
    site.origin = vec(start.x // 1, start.y // 1, start.z // 1)
  end
  return site
end
