-- Small things that many props need, made with `tenon.shape`. Copy one as the start of your own.

local tenon = require "tenon"
local strict = require "tenon.strict"
local vec, curve, shape = tenon.vec, tenon.curve, tenon.shape

local stock = {}

---A section for `shape.sweep`, centred on its path.
---@param width number
---@param height number
---@param chamfer? number of its four corners
---@return Point[]
function stock.rectangle(width, height, chamfer)
  local w, h, c = width / 2, height / 2, chamfer or 0
  return {
    { w, h - c }, { w - c, h }, { c - w, h }, { -w, h - c },
    { -w, c - h }, { c - w, -h }, { w - c, -h }, { w, c - h },
  }
end

---The domed head of a nail, a bolt or a rivet, set 2 mm into a surface.
---@param at Point on the surface
---@param outward Point of unit length
---@param radius number
---@return Shape
function stock.nail(at, outward, radius)
  local given = { at = at, outward = outward }
  at = strict.point("stock.nail", given, "at")
  outward = strict.point("stock.nail", given, "outward")
  return shape.lathe {
    at = at - outward * 0.002, axis = outward, segments = 6, smooth = 75,
    profile = { { 0, 0 }, { radius, 0 }, { radius * 0.7, radius * 0.6 }, { 0, radius * 0.8 } },
  }
end

---The hexagonal head of a bolt, or a nut, set 2 mm into a surface.
---@param at Point on the surface
---@param outward Point of unit length
---@param radius number to its corners
---@return Shape
function stock.bolt(at, outward, radius)
  local given = { at = at, outward = outward }
  at = strict.point("stock.bolt", given, "at")
  outward = strict.point("stock.bolt", given, "outward")
  local top = 0.002 + 0.8 * radius
  return shape.lathe {
    at = at - outward * 0.002, axis = outward, segments = 6, smooth = 0,
    profile = { { 0, 0 }, { radius, 0 }, { radius, top }, { 0, top } },
  }
end

---A six-sided bar, shaded as if it were round.
---@param path Curve|Point[]
---@param radius number
---@return Shape
function stock.rod(path, radius)
  local section = curve.circle { radius = radius, segments = 6 }
  return shape.sweep { path = path, section = section, smooth = 65 }
end

---@class Cylinder
---@field from Point the middle of one end
---@field to Point
---@field radius number
---@field chamfer? number round both ends
---@field segments? integer 16 by default

---A log, a dowel or a disc.
---@param cylinder Cylinder
---@return Shape
function stock.cylinder(cylinder)
  strict.keys("stock.cylinder", cylinder, "from, to, radius, chamfer, segments", 3)
  local axis = strict.point("stock.cylinder", cylinder, "to")
    - strict.point("stock.cylinder", cylinder, "from")
  local radius = strict.number("stock.cylinder", cylinder, "radius", 1e-5, 1e8)
  local ease = strict.number("stock.cylinder", cylinder, "chamfer", 0, radius, 0)
  local length = axis:length()
  return shape.lathe {
    at = cylinder.from, axis = axis, segments = cylinder.segments, smooth = 40,
    profile = {
      { 0, 0 }, { radius - ease, 0 }, { radius, ease },
      { radius, length - ease }, { radius - ease, length }, { 0, length },
    },
  }
end

---@class Spindle
---@field from Point the middle of one end
---@field to Point
---@field radius number
---@field profile number[][] each a share of the radius, and a share of the length from 0 to 1
---@field segments? integer 8 by default

---A leg, a baluster or a knob, turned between two points.
---@param spindle Spindle
---@return Shape
function stock.spindle(spindle)
  strict.keys("stock.spindle", spindle, "from, to, radius, profile, segments", 4)
  local axis = strict.point("stock.spindle", spindle, "to")
    - strict.point("stock.spindle", spindle, "from")
  local radius = strict.number("stock.spindle", spindle, "radius", 1e-5, 1e8)
  local profile = { { 0, 0 } }
  for i, shares in ipairs(spindle.profile) do
    profile[i + 1] = { shares[1] * radius, shares[2] * axis:length() }
  end
  profile[#profile + 1] = { 0, axis:length() }
  return shape.lathe {
    at = spindle.from, axis = axis, profile = profile, segments = spindle.segments or 8,
    smooth = 62,
  }
end

---A board or a block with the chips that its length and its wear have earned. Where it lies
---decides where they fall, so no two are alike.
---@param member Shape
---@param wear number from 0 to 1
---@param size? number across the largest chip; 0.05 by default
---@return Shape
function stock.battered(member, wear, size)
  local low, high = member:bounds()
  local draw = tenon.random("battered", low.x, low.y, low.z, high.x, high.y, high.z)
  local count = math.floor(3.5 * wear * wear * (high - low):length() + draw())
  return member:chipped { count = count, size = size or 0.05, seed = draw() }
end

---Four walls and a floor that stand on the origin: the collider of anything that opens at the top.
---@param size Vec
---@param wall number
---@param floor number its height
---@return Shape
function stock.tray(size, wall, floor)
  local middle = (size - vec(wall, wall)) / 2
  return shape.group {
    shape.box { size = { size.x, wall, size.z }, center = middle * vec(0, 1, 1) }:paired { 0, 1 },
    shape.box { size = { wall, size.y, size.z }, center = middle * vec(1, 0, 1) }:paired { 1, 0 },
    shape.box { size = { size.x, size.y, floor }, center = { 0, 0, floor / 2 } },
  }
end

---@class Hoop
---@field inner number radius
---@field outer number radius
---@field width number along the axis
---@field at? Point its middle
---@field axis? Point +Z by default
---@field start? Point the direction of the first vertex
---@field segments? integer 16 by default

---A band about an axis, with its outer edges eased.
---@param hoop Hoop
---@return Shape
function stock.hoop(hoop)
  strict.keys("stock.hoop", hoop, "inner, outer, width, at, axis, start, segments", 3)
  local half, ease = hoop.width / 2, math.min(hoop.outer - hoop.inner, hoop.width) / 3
  return shape.lathe {
    at = hoop.at, axis = hoop.axis, start = hoop.start, segments = hoop.segments,
    closed = true, smooth = 40,
    profile = {
      { hoop.inner, -half }, { hoop.outer - ease, -half }, { hoop.outer, ease - half },
      { hoop.outer, half - ease }, { hoop.outer - ease, half }, { hoop.inner, half },
    },
  }
end

---@class AngleIron
---@field corner Point on the upright edge that it wraps, at half its height
---@field way Point the signs of x and y in which that edge points
---@field arm number the length of each arm
---@field height number
---@field proud number how far it stands off the two faces
---@field sunk number how far it goes into them

---A strap round an upright corner.
---@param iron AngleIron
---@return Shape
function stock.angle_iron(iron)
  strict.keys("stock.angle_iron", iron, "corner, way, arm, height, proud, sunk", 6)
  local arm, out, sunk, ease = iron.arm, iron.proud, iron.sunk, 0.004
  local corner = strict.point("stock.angle_iron", iron, "corner")
  local way = strict.point("stock.angle_iron", iron, "way")
  local section, half = {}, vec(0, 0, iron.height / 2)
  for i, point in ipairs {
    vec(-arm, out), vec(out - ease, out), vec(out, out - ease), vec(out, -arm),
    vec(-sunk, -arm), vec(-sunk, -sunk), vec(-arm, -sunk),
  } do
    section[i] = point * way
  end
  return shape.sweep {
    path = { corner - half, corner + half }, section = section, side = vec(1, 0, 0),
  }
end

return strict.module("stock", stock)
