-- Routes a pipe: rounds its corners, and finds places for its joints, valves and stands.

local tenon = require "tenon"
local vec, curve = tenon.vec, tenon.curve

local Y, Z = vec(0, 1, 0), vec(0, 0, 1)
local LONGEST, FAR = 300, 2000 -- beyond FAR, coordinates are a survey's
local RING_PITCH, STAND_PITCH = 1.2, 1.5 -- a texture atlas can cut a long pipe only at its rings

local routing = {}

---@class PipeStand: Station
---@field foot Vec

---@class PipeRoute
---@field path Curve the middle line
---@field legs Vec[][] straight stretches that stay near it, for a collider
---@field joints Station[]
---@field valves Station[]
---@field stands PipeStand[]

---@class PipeSite
---@field origin Vec
---@field floor fun(at: Vec): number the ground's height
---@field routes PipeRoute[]

---Up out of the ground, along, up again and aside.
---@type fun(p: Parameters): Curve
local function usual_line(p)
  local draw, step = tenon.random("route"), 2 * p.bend * p.diameter + 0.2
  local low = Z * (step - 0.1)
  local turn, high = vec(p.length * draw(0.55, 0.7)), low + Z * (step + draw(0, 0.25))
  local aside = Y * (step + draw(0, 0.3))
  return curve.through { points = { vec(), low, turn + low, turn + high, turn + high + aside,
    vec(math.max(p.length, turn.x + step)) + high + aside } }
end

---A drawn line about the site's origin. One that is drawn in plan is lifted above the ground.
---@type fun(p: Parameters, site: PipeSite, drawn: Curve): Curve
local function sited(p, site, drawn)
  local points, flat = drawn:points(), true
  for i, point in ipairs(points) do
    points[i], flat = point - site.origin, flat and point.z == 0
  end
  local lift = -math.huge -- it stays level, over the highest ground
  for _, station in ipairs(flat and drawn:stations { count = 64 } or {}) do
    lift = math.max(lift, site.floor(station.point - site.origin) + p.height)
  end
  for i, point in ipairs(flat and points or {}) do
    points[i] = point + Z * lift
  end
  return curve.through { points = points, closed = drawn:is_closed() }
end

---Calls `visit` with the ends of each straight piece, and the distance to its start.
---@type fun(path: Curve, visit: fun(from: Vec, to: Vec, distance: number))
local function each_piece(path, visit)
  local points, distance = path:points(), 0
  for i = 1, path:is_closed() and #points or #points - 1 do
    visit(points[i], points[i % #points + 1], distance)
    distance = distance + (points[i % #points + 1] - points[i]):length()
  end
end

---@type fun(stations: Station[], distance: number, room: number): boolean
local function is_clear(stations, distance, room)
  for _, station in ipairs(stations) do
    if math.abs(station.distance - distance) < room then
      return false
    end
  end
  return true
end

---Whether a stand under this point would meet a lower stretch of the pipe.
---@type fun(rings: Vec[], at: Vec, diameter: number): boolean
local function is_over_pipe(rings, at, diameter)
  for _, ring in ipairs(rings) do
    if ring.z < at.z - diameter and ((ring - at) * vec(1, 1, 0)):length() < 1.2 * diameter
      + 0.08 then
      return true
    end
  end
  return false
end

---Joints at the ends, on both sides of each valve, before elbows, and after each spool.
---@type fun(p: Parameters, route: PipeRoute, bent: Curve, valves: integer)
local function add_joints(p, route, bent, valves)
  local radius, length = p.diameter / 2, bent:length()
  ---@type fun(distance: number)
  local function joint(distance)
    if is_clear(route.joints, distance, 2.9 * radius + 0.05) then
      route.joints[#route.joints + 1] = bent:at(distance)
    end
  end
  local lip = 0.012 + 0.13 * radius
  for _, distance in ipairs(bent:is_closed() and {} or { 1.6 * lip, length - 0.5 * lip }) do
    joint(distance)
  end
  each_piece(bent, function(from, to, start)
    local span, middle = (to - from):length(), bent:at(start + (to - from):length() / 2)
    if #route.valves < valves and span > 9 * radius + 0.2 and math.abs(middle.tangent.z) < 0.05 then
      route.valves[#route.valves + 1] = middle
      joint(middle.distance - 1.5 * radius - 0.03)
      joint(middle.distance + 1.5 * radius + 0.03)
    end
    if span > 6 * radius and (bent:at(start + span + radius).tangent - middle.tangent)
      :length() > 0.2 then
      joint(start + span - lip)
    end
  end)
  for distance = p.spool, length - 0.3 * p.spool, p.spool do
    joint(distance)
  end
end

---@type fun(p: Parameters, site: PipeSite, line: Curve, sparse: number): PipeRoute
local function route_of(p, site, line, sparse)
  local bent, rings = line:filleted(p.bend * p.diameter, 6), {}
  local route = { legs = {}, joints = {}, valves = {}, stands = {} }
  each_piece(bent, function(from, to)
    local count, leg = math.ceil((to - from):length() / RING_PITCH), route.legs[#route.legs]
    for i = 1, count do
      rings[#rings + 1] = from:lerp(to, (i - 1) / count)
    end
    local chord = leg and to - leg[1]
    if leg and chord:length() > (from - leg[1]):length()
      and (from - leg[1]):cross(chord:unit()):length() < 0.15 * p.diameter then
      leg[2] = to
    else
      route.legs[#route.legs + 1] = { from, to }
    end
  end)
  rings[#rings + 1] = not bent:is_closed() and bent:at(bent:length()).point or nil
  route.path = curve.through { points = rings, closed = bent:is_closed() }
  add_joints(p, route, bent, p.valves)
  for distance = 0.3, bent:length() - 0.15, 0.05 do
    local station = bent:at(distance) --[[@as PipeStand]]
    station.foot = vec(station.point.x, station.point.y, site.floor(station.point))
    local pitch = distance > bent:length() - 0.45 - p.diameter and 0.6 or STAND_PITCH -- at its end
    if is_clear({ route.stands[#route.stands] }, distance, pitch + sparse)
      and math.abs(station.tangent.z) < 0.8 and (station.tangent - bent:at(distance + 0.05).tangent)
      :length() < 0.08
      and station.point.z - station.foot.z > p.diameter / 2 + 0.04
      and is_clear(route.joints, distance, 0.8 * p.diameter + 0.04)
      and not is_over_pipe(rings, station.point, p.diameter)
      then
      route.stands[#route.stands + 1] = station
    end
  end
  return route
end

---@param p Parameters
---@param sparse number is added to the distance between stands
---@return PipeSite
function routing.set_out(p, sparse)
  local lines = p.path and p.path:curves { scale = p.path_scale } or { usual_line(p) }
  local start, total = lines[1]:at(0).point, 0
  local ground = p.ground and p.ground:ground { size = p.ground_size }
  local origin = start:length() > FAR and vec(start.x // 1, start.y // 1, start.z // 1) or vec()
  local site = { origin = origin, routes = {} }
  ---@type fun(at: Vec): number
  function site.floor(at)
    local under = ground and ground:drop(at + origin)
    if ground and not under then
      tenon.refuse(("the pipe leaves the ground at (%g, %g)"):format(at.x + origin.x,
        at.y + origin.y), p.ground)
    end
    return under and under.z - origin.z or 0
  end
  for _, line in ipairs(lines) do
    total = total + line:length()
    if total > LONGEST or line:length() < 2 * p.diameter then
      tenon.refuse(("each curve must be two diameters long, and all at most %d m; see path_scale")
        :format(LONGEST), p.path)
    end
    site.routes[#site.routes + 1] = route_of(p, site, p.path and sited(p, site, line) or line,
      sparse)
  end
  return site
end

return routing
