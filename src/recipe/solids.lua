-- The shapes and methods that are made from others. recipes/types/ describes them.

---@type table, table, table
local tenon, methods, strict = ...
local vec, shape = tenon.vec, tenon.shape
local point, number = strict.point, strict.number
local sin, cos, pi = math.sin, math.cos, math.pi

---@param sphere Sphere
---@return Shape
function shape.sphere(sphere)
  strict.keys("shape.sphere", sphere, "radius, center, segments", 1)
  local radius = number("shape.sphere", sphere, "radius", 1e-4, 1e8)
  local segments = number("shape.sphere", sphere, "segments", 3, 1024, 16)
  local profile, rings = {}, math.max(segments // 2, 2)
  for i = 0, rings do
    local angle = pi * i / rings
    profile[i + 1] = { i % rings == 0 and 0 or radius * sin(angle), -radius * cos(angle) }
  end
  return shape.lathe { profile = profile, at = sphere.center, segments = segments, smooth = 125 }
end

---@param cone Cone
---@return Shape
function shape.cone(cone)
  strict.keys("shape.cone", cone, "from, to, radius, end_radius, segments", 3)
  local from = point("shape.cone", cone, "from")
  local axis = point("shape.cone", cone, "to") - from
  local radius = number("shape.cone", cone, "radius", 1e-5, 1e8)
  local tip = number("shape.cone", cone, "end_radius", 0, 1e8, 0)
  if axis:length() < 1e-5 then
    error("shape.cone: 'to' is the same point as 'from'")
  end
  return shape.lathe {
    profile = { { 0, 0 }, { radius, 0 }, { tip, axis:length() }, { 0, axis:length() } },
    at = from, axis = axis, segments = cone.segments, smooth = 46,
  }
end

---@param torus Torus
---@return Shape
function shape.torus(torus)
  strict.keys("shape.torus", torus, "radius, tube, center, axis, segments, sides", 2)
  local radius = number("shape.torus", torus, "radius", 1e-4, 1e8)
  local tube = number("shape.torus", torus, "tube", 1e-5, 0.999 * radius)
  local sides = number("shape.torus", torus, "sides", 3, 1024, 8)
  return shape.lathe {
    profile = tenon.curve.circle { radius = tube, center = { radius, 0 }, segments = sides },
    at = torus.center, axis = torus.axis, segments = torus.segments or 24, smooth = 125,
  }
end

-- Lofts -----------------------------------------------------------------------------------------

---@class Section
---@field package points Vec[]
---@field package center Vec
---@field package normal Vec about which its points run counter-clockwise

---@param outline Outline
---@return Section
local function section_of(outline)
  local loop = type(outline) ~= "userdata"
    and tenon.curve.through { points = outline, closed = true }
  local points, center, normal, length = (loop or outline):points(), vec(), vec(), 0
  for i, here in ipairs(points) do
    local ahead = points[i % #points + 1]
    local step = (ahead - here):length()
    center, length = center + (here + ahead) * (step / 2), length + step
    normal = normal + (here - points[1]):cross(ahead - points[1])
  end
  if normal:length() < 1e-10 then
    error("shape.loft: a section encloses no area")
  end
  return { points = points, center = center / length, normal = normal:unit() }
end

---The points as directions from the centre, turned from the section's plane to face `normal`.
---@param section Section
---@param normal Vec
---@return Vec[]
local function bearings(section, normal)
  local axis, all = section.normal:cross(normal), {}
  local degrees = math.deg(math.atan(axis:length(), section.normal:dot(normal)))
  for i, at in ipairs(section.points) do
    all[i] = (at - section.center):unit()
    all[i] = axis:length() > 1e-9 and all[i]:turned(axis, degrees) or all[i]
  end
  return all
end

---How far round each point lies, as a share of the way, starting from point `first`.
---@param points Vec[]
---@param first integer
---@return number[]
local function shares_round(points, first)
  local shares = { [0] = 0 }
  for i = 1, #points do
    local step = points[(first + i - 1) % #points + 1] - points[(first + i - 2) % #points + 1]
    shares[i] = shares[i - 1] + step:length()
  end
  for i = 1, #points do
    shares[i] = shares[i] / shares[#points]
  end
  return shares
end

---Joins two sections with as little twist as can be: by quads if they have as many points, and
---otherwise by triangles, in the order of their points round them.
---@param faces integer[][]
---@param low Section
---@param high Section
---@param base integer the number of vertices before the low section's
local function add_band(faces, low, high, base)
  local from, to = bearings(low, low.normal), bearings(high, low.normal)
  local start, other, best = 1, 1, -math.huge
  for i = 1, #from == #to and 1 or math.min(#from, 4) do
    for k = 1, #to do
      local fit = from[i]:dot(to[k])
      if fit > best + 1e-9 then
        start, other, best = i, k, fit
      end
    end
  end
  local lows, highs = shares_round(low.points, start), shares_round(high.points, other)
  local function below(i) return base + (start + i - 1) % #from + 1 end
  local function above(k) return base + #from + (other + k - 1) % #to + 1 end
  local i, k = 0, 0
  while i < #from or k < #to do
    if #from == #to then
      faces[#faces + 1], i, k = { below(i), below(i + 1), above(k + 1), above(k) }, i + 1, k + 1
    elseif k == #to or i < #from and lows[i] + lows[i + 1] < highs[k] + highs[k + 1] then
      faces[#faces + 1], i = { below(i), below(i + 1), above(k) }, i + 1
    else
      faces[#faces + 1], k = { below(i), above(k + 1), above(k) }, k + 1
    end
  end
end

---Makes each section run counter-clockwise about the way that the loft goes.
---@param sections Section[]
local function align(sections)
  for i, section in ipairs(sections) do
    local way = sections[math.min(i + 1, #sections)].center - sections[math.max(i - 1, 1)].center
    if way:dot(section.normal) < 0 then
      local points = section.points
      for k = 2, (#points + 1) // 2 do
        points[k], points[#points + 2 - k] = points[#points + 2 - k], points[k]
      end
      section.normal = -section.normal
    end
  end
end

local level_loft = shape.loft

---@param loft Loft
---@return Shape
function shape.loft(loft)
  if type(loft) ~= "table" or loft.sections == nil then
    return level_loft(loft)
  end
  strict.keys("shape.loft", loft, "sections, smooth, open")
  if type(loft.sections) ~= "table" or #loft.sections < 2 or #loft.sections > 1024 then
    error("shape.loft: 'sections' must have from 2 to 1024 items")
  end
  local sections, vertices, faces = {}, {}, {}
  for i, outline in ipairs(loft.sections) do
    sections[i] = section_of(outline)
  end
  align(sections)
  for i, section in ipairs(sections) do
    local base, cap = #vertices, {}
    for k, at in ipairs(section.points) do
      vertices[base + k], cap[i == 1 and #section.points + 1 - k or k] = at, base + k
    end
    if i < #sections then
      add_band(faces, section, sections[i + 1], base)
    end
    if not loft.open and (i == 1 or i == #sections) then
      faces[#faces + 1] = cap
    end
  end
  return shape.mesh { vertices = vertices, faces = faces, smooth = loft.smooth, open = loft.open }
end

-- Damage ----------------------------------------------------------------------------------------

---Takes a copy of `tool` out of the shape at each of some scattered places.
---@param what string
---@param host Shape
---@param damage Damage
---@param edges integer? as for `scatter`
---@param tool fun(size: number, draw: Random): Shape about the origin, with +Z out of the surface
---@return Shape
local function damaged(what, host, damage, edges, tool)
  strict.keys(what, damage, "count, size, seed, mask", 2)
  local size = number(what, damage, "size", 1e-3, 1e3)
  local draw, tools = tenon.random(what, damage.seed or 0), {}
  for i, place in ipairs(host:scatter {
    count = number(what, damage, "count", 0, 1000), spacing = 0.8 * size,
    edges = edges, seed = damage.seed, mask = damage.mask,
  }) do
    tools[i] = tool(size * draw(0.5, 1), draw):transformed(place)
  end
  return #tools > 0 and host:subtract(tools) or host
end

---@param damage Damage
---@return Shape
function methods:chipped(damage)
  return damaged("shape:chipped", self, damage, 30, function(size, draw)
    local flake = shape.lathe {
      profile = { { 0, -0.2 }, { 0.36, -0.08 }, { 0.62, 0.3 }, { 0, 0.5 } },
      segments = 5, smooth = 0,
    }
    return flake:turned({ 0, 0, 1 }, draw(0, 360)):scaled { size, size * draw(0.7, 1.1), size }
      :turned({ 1, 0, 0 }, draw(-22, 22)):turned({ 0, 1, 0 }, draw(-8, 8))
  end)
end

---@param damage Damage
---@return Shape
function methods:dented(damage)
  return damaged("shape:dented", self, damage, nil, function(size, draw)
    local peen = shape.lathe {
      profile = { { 0, -0.07 }, { 0.3, -0.045 }, { 0.62, 0.04 }, { 0, 0.3 } }, segments = 8,
    }
    return peen:scaled { size, size * draw(0.7, 1), size }
  end)
end
