-- Patterns: numbers and colours that vary over a surface.
--
-- Arithmetic on a pattern works nothing out. It builds a graph, which the bake evaluates for every
-- texel. A pattern stands wherever a material takes a number or a colour.

---A number that varies. It has + - * / // % and ^.
---@class Pattern
---@field package input? string
---@field package size? number|number[]
---@field package octaves? integer
---@field package file? string|Input
---@operator add(Scalar): Pattern
---@operator sub(Scalar): Pattern
---@operator mul(Scalar): Pattern
---@operator div(Scalar): Pattern
---@operator pow(Scalar): Pattern
---@operator unm: Pattern

---A vector or colour that varies. It has the same operators, which act on each component.
---@class Pattern3
---@field x Scalar
---@field y Scalar
---@field z Scalar
---@operator add(Value): Pattern3
---@operator sub(Value): Pattern3
---@operator mul(Value): Pattern3
---@operator div(Value): Pattern3

---@alias Scalar Pattern|number
---@alias Color Pattern3|Scalar[]|string Linear {r, g, b}, or sRGB as "#rrggbb"
---@alias Value Scalar|Color

---@class NoiseOptions
---@field size number|number[] Metres between features, in all directions or along x, y and z
---@field at? Pattern3 Where to look it up; `pattern.grain` by default
---@field seed? Scalar Each member has its own by default
---@field octaves? integer For `noise`: layers of ever finer detail, 3 by default

local strict = require "tenon.strict"

local pattern = {}
local scalar_meta, vector_meta = {}, {}

---@param operation string
---@param ... Scalar
---@return Pattern
local function node(operation, ...)
  return setmetatable({ operation = operation, ... }, scalar_meta)
end

---A vector or a colour that has the operators.
---@param x Scalar
---@param y Scalar
---@param z Scalar
---@return Pattern3
function pattern.vector(x, y, z)
  return setmetatable({ x = x, y = y, z = z }, vector_meta)
end

---@param value any
---@return boolean
local function is_scalar(value)
  return type(value) == "number" or getmetatable(value) == scalar_meta
end

---@param digits string
---@return number
local function from_srgb(digits)
  local coded = tonumber(digits, 16) / 255
  return coded <= 0.04045 and coded / 12.92 or ((coded + 0.055) / 1.055) ^ 2.4
end

---Any way of writing a colour or a vector, as one that has operators. A number gives a grey.
---@param value any
---@return Pattern3
function pattern.color(value)
  if is_scalar(value) then
    return pattern.vector(value, value, value)
  elseif type(value) == "string" and value:match("^#%x%x%x%x%x%x$") then
    local red, green, blue = value:match("(%x%x)(%x%x)(%x%x)")
    return pattern.vector(from_srgb(red), from_srgb(green), from_srgb(blue))
  elseif type(value) == "table" then
    local x, y, z = value.x or value[1], value.y or value[2], value.z or value[3]
    if is_scalar(x) and is_scalar(y) and is_scalar(z) then
      return pattern.vector(x, y, z)
    end
  end
  local found = type(value) == "string" and "'" .. value .. "'" or type(value)
  error('expected a number, a pattern, {r, g, b} or "#rrggbb", not ' .. found, 2)
end

---A function that applies an operation to numbers, or to each component if any argument has three.
---@param operation string
---@param arity integer
---@return fun(...: Value): any
local function componentwise(operation, arity)
  return function(...)
    local values, plain = { ... }, true
    for i = 1, arity do
      plain = plain and is_scalar(values[i])
    end
    if plain then
      return node(operation, table.unpack(values, 1, arity))
    end
    local x, y, z = node(operation), node(operation), node(operation)
    for i = 1, arity do
      local value = pattern.color(values[i])
      x[i], y[i], z[i] = value.x, value.y, value.z
    end
    return pattern.vector(x, y, z)
  end
end

pattern.min = componentwise("min", 2) -- the lesser of two
pattern.max = componentwise("max", 2) -- the greater of two
pattern.abs = componentwise("abs", 1) -- without its sign
pattern.floor = componentwise("floor", 1) -- rounded down
pattern.sqrt = componentwise("sqrt", 1) -- the square root
pattern.sin = componentwise("sin", 1) -- of radians
pattern.cos = componentwise("cos", 1) -- of radians

---`atan(y, x)`, in radians.
pattern.atan = componentwise("atan", 2)

---`mix(from, to, share)`. The share is kept within 0 and 1.
pattern.mix = componentwise("mix", 3)

---`smoothstep(from, to, value)` eases from 0 to 1 as the value goes from `from` to `to`.
pattern.smoothstep = componentwise("smoothstep", 3)

---`random(key)` is from 0 to 1, and the same wherever the key is.
pattern.random = componentwise("random", 1)

for _, meta in ipairs({ scalar_meta, vector_meta }) do
  meta.__add = componentwise("add", 2)
  meta.__sub = componentwise("subtract", 2)
  meta.__mul = componentwise("multiply", 2)
  meta.__div = componentwise("divide", 2)
  meta.__pow = componentwise("power", 2)
  meta.__unm = function(a)
    return a * -1
  end
  meta.__idiv = function(a, b)
    return pattern.floor(a / b)
  end
  meta.__mod = function(a, b)
    return a - a // b * b
  end
  meta.__lt = function()
    error("a pattern has no one value to compare; use pattern.smoothstep", 2)
  end
  meta.__le = meta.__lt
end

---Kept between two others.
---@param value Value
---@param low Value
---@param high Value
---@return any
function pattern.clamp(value, low, high)
  return pattern.min(pattern.max(value, low), high)
end

---The dot product.
---@param a Color|Vec
---@param b Color|Vec
---@return Pattern
function pattern.dot(a, b)
  local products = pattern.color(a) * pattern.color(b)
  return products.x + products.y + products.z --[[@as Pattern]]
end

---Of a vector.
---@param vector Pattern3
---@return Pattern
function pattern.length(vector)
  return pattern.sqrt(pattern.dot(vector, vector))
end

---Blends between stops, given in rising order: `ramp(x, { {0, "#000000"}, {1, "#ffffff"} })`.
---@param value Scalar
---@param stops { [1]: number, [2]: Value }[]
---@return any
function pattern.ramp(value, stops)
  local result = stops[1][2]
  for i = 2, #stops do
    local from, to = stops[i - 1][1], stops[i][1]
    if to <= from then
      error("pattern.ramp: the stops must rise", 2)
    end
    result = pattern.mix(result, stops[i][2], (value - from) / (to - from))
  end
  return result
end

---@param name string
---@return Pattern
local function input(name)
  local result = node("input")
  result.input = name
  return result
end

---In the prop's frame, in metres.
pattern.position = pattern.vector(input("x"), input("y"), input("z"))

---The surface's direction, in the same frame.
pattern.normal = pattern.vector(input("normal_x"), input("normal_y"), input("normal_z"))

---Metres along the member (x), following its bends, and across it (y and z).
pattern.grain = pattern.vector(input("grain_x"), input("grain_y"), input("grain_z"))

---Metres along the member.
---@type Pattern
pattern.along = pattern.grain.x --[[@as Pattern]]

---Turns round the member, from -0.5 to 0.5.
---@type Pattern
pattern.around = pattern.atan(pattern.grain.z, pattern.grain.y) / (2 * math.pi)

pattern.end_grain = input("end_grain") -- 0 on faces along the grain, 1 on those across it
pattern.loop = input("loop") -- on a closed sweep, the length at which `along` starts again; or 0
pattern.tone = input("tone") -- the member's shade among its kind, from -1 to 1
pattern.seed = input("seed") -- the member's own number, from 0 to 1
pattern.curvature = input("curvature") -- 1 over the radius in metres; negative in hollows
pattern.cavity = input("cavity") -- 1 deep in a groove of the member itself, as between strands
pattern.occlusion = input("occlusion") -- 0 in the open, 1 where other surfaces hide all the sky
pattern.height = input("height") -- metres above the prop's lowest point

---@param operation string
---@param keys string
---@return fun(options: NoiseOptions): Pattern
local function scattered(operation, keys)
  return function(options)
    strict.keys("pattern." .. operation, options, keys, 1)
    local at = pattern.color(options.at or pattern.grain)
    local result = node(operation, at.x, at.y, at.z, options.seed or pattern.seed)
    result.size, result.octaves = options.size, options.octaves
    return result
  end
end

---Fractal noise, from about -1 to 1. Detail too fine for the texture is left out.
pattern.noise = scattered("noise", "size, at, seed, octaves")

---The distance to the nearest of some scattered points, as a share of `size`.
pattern.cells = scattered("cells", "size, at, seed")

---0 on the borders between those points' cells, rising to about 1 inside them.
pattern.cracks = scattered("cracks", "size, at, seed")

---From 0 to 1, and the same throughout each of those cells.
pattern.cell_tone = scattered("cell_tone", "size, at, seed")

---A sine from -1 to 1. It fades to 0 if it is too fine for the texture.
---@param distance Scalar In metres
---@param wavelength number In metres
---@return Pattern
function pattern.wave(distance, wavelength)
  local result = node("wave", distance)
  result.size = wavelength
  return result
end

---@class ImageOptions
---@field file string|Input An image of any format that Tenon reads, under the recipe's own folder
---@field size number|number[] The metres that it covers, or its width and height
---@field at? Color Its x and y look it up, from the lower left corner; `pattern.grain` by default
---@field tiled? boolean True by default; otherwise it is clear beyond its edges

---An image's colour, and its alpha.
---@param options ImageOptions
---@return Pattern3
---@return Pattern
function pattern.image(options)
  strict.keys("pattern.image", options, "file, size, at, tiled", 2)
  local at, size, channels = pattern.color(options.at or pattern.grain), options.size, {}
  for i = 1, 4 do
    channels[i] = node("image", at.x, at.y, i - 1, options.tiled == false and 0 or 1)
    channels[i].file = options.file
    channels[i].size = type(size) == "table" and { size[1], size[2], 1 } or size
  end
  return pattern.vector(channels[1], channels[2], channels[3]), channels[4]
end

return strict.module("pattern", pattern)
