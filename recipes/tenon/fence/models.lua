-- The user's own post, picket and rail, turned to lie as the fence's members do.

local tenon = require "tenon"
local vec = tenon.vec

local X, Y, Z = vec(1, 0, 0), vec(0, 1, 0), vec(0, 0, 1)

---@class FenceModel
---@field shape Shape
---@field size Vec

local models = {}

---@param shape Shape
---@return Vec
local function size_of(shape)
  local low, high = shape:bounds()
  return high - low
end

---@param input Input
---@return Shape
local function read(input)
  local shape = tenon.shape.model { file = input, materials = true, open = true }
  local size = size_of(shape)
  if math.max(size.x, size.y, size.z) < 1e-4 then
    tenon.refuse("it is under 0.1 mm long", input)
  end
  return shape
end

---Puts a point of it at the origin. Its size is then that of a box which is centred there in plan.
---A card has no thickness, and the fence needs some to work with.
---@param shape Shape
---@param anchor Vec
---@return FenceModel
local function anchored(shape, anchor)
  local moved = shape:moved(-anchor)
  local low, high = moved:bounds()
  local least = 0.004 * (high - low):length()
  return {
    shape = moved,
    size = vec(math.max(-2 * low.x, 2 * high.x, least), math.max(-2 * low.y, 2 * high.y, least),
      math.max(high.z - low.z, least)),
  }
end

---The point at its full height that is over its foot, whatever an arm or a bracket does above.
---@param shape Shape
---@return Vec
local function top_of(shape)
  local low, high = shape:bounds()
  local middle, height = low:lerp(high, 0.5), high.z - low.z
  local from, top = vec(middle.x, middle.y, low.z), vec(middle.x, middle.y, high.z)
  local within = 0.1 * height + math.max(high.x - low.x, high.y - low.y) / 2
  for _, way in ipairs(within < 0.6 * height and { X, -X, Y, -Y } or {}) do
    top = top + way * (shape:reach { from = from, toward = way, within = within } / 2)
  end
  return top
end

---A post or a picket, with its top at the origin.
---@param input Input|false
---@param broadside boolean turns its wider side along the fence
---@return FenceModel|false
function models.upright(input, broadside)
  if not input then
    return false
  end
  local shape = read(input)
  local size = size_of(shape)
  if math.max(size.x, size.y) > 1.5 * size.z then
    tenon.note(input:name() .. ": it lies on its side, so it is stood up")
    shape = size.x > size.y and shape:turned(Y, -90) or shape:turned(X, -90)
    size = size_of(shape)
  end
  if broadside and size.y > 1.2 * size.x then
    shape = shape:turned(Z, 90)
  end
  return anchored(shape, top_of(shape))
end

---It runs along X, with its middle at the origin.
---@param input Input|false
---@return FenceModel|false
function models.rail(input)
  if not input then
    return false
  end
  local shape = read(input)
  local size = size_of(shape)
  if size.z > math.max(size.x, size.y) then
    shape = shape:turned(Y, 90)
    shape = size.y > size.x and shape:turned(X, 90) or shape
  elseif size.y > size.x then
    shape = shape:turned(Z, 90)
  end
  local low, high = shape:bounds()
  return anchored(shape, low:lerp(high, 0.5))
end

---The length that a model was made at, unless that is no length for such a member.
---@param input Input
---@param length number
---@param usual number
---@return number
function models.plausible(input, length, usual)
  if length > usual / 5 and length < usual * 5 then
    return length
  end
  tenon.note(("%s: it is %g m long, so it is scaled to %g m"):format(input:name(), length, usual))
  return usual
end

return models
