-- Routes a pipe: rounds its corners, and finds places for its joints, valves and stands.

local tenon = require "tenon"
local terrain = require "tenon.terrain"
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
  local finish = vec(math.max(p.length, turn.x + step))
  return curve.through { points = {
    vec(), low, turn + low, turn + high, turn + high + aside, finish + high + aside,
  } }
end

---A drawn line about the site's origin. One that is drawn in plan is lifted above the ground.
---@type fun(p: Parameters, site: PipeSite, drawn: Curve): Curve
local function sited(p, site, drawn)
  local points, flat = drawn:points(), true
  for i, point in ipairs(points) do
    points[i], flat = point - site.origin, flat and point.z == 0
  end
  if flat then
    local lift = -math.huge -- it stays level, over the highest ground
    for _, station in ipairs(drawn:stations { count = 64 }) do
      lift = math.max(lift, site.floor(station.point - site.origin) + p.height)
    end
    for i, point in ipairs(points) do
      points[i] = point + Z * lift
    end
  end
  return curve.through { points = points, closed = drawn:is_closed() }
end

---Calls `visit` with the ends of each straight piece, and the distance to its start.
---@type fun(path: Curve, visit: fun(from: Vec, to: Vec, distance: number))
local function each_piece(path, visit)
  local points, distance = path:points(), 0
  for i = 1, path:is_closed() and #points or #points - 1 do
    local from, to = points[i], points[i % #points + 1]
    visit(from, to, distance)
    distance = distance + (to - from):length()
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
  local room = 1.2 * diameter + 0.08
  for _, ring in ipairs(rings) do
    if ring.z < at.z - diameter and ((ring - at) * vec(1, 1, 0)):length() < room then
      return true
    end
  end
  return false
end

---Valves on level straights, and joints at the ends, beside valves, before elbows and each spool.
---@type fun(p: Parameters, route: PipeRoute, bent: Curve)
local function add_joints(p, route, bent)
  local radius, length = p.diameter / 2, bent:length()
  ---@type fun(distance: number)
  local function joint(distance)
    if is_clear(route.joints, distance, 2.9 * radius + 0.05) then
      route.joints[#route.joints + 1] = bent:at(distance)
    end
  end
  local lip = 0.012 + 0.13 * radius
  if not bent:is_closed() then
    joint(1.6 * lip)
    joint(length - 0.5 * lip)
  end
  each_piece(bent, function(from, to, start)
    local span = (to - from):length()
    local middle = bent:at(start + span / 2)
    local is_level = math.abs(middle.tangent.z) < 0.05
    if #route.valves < p.valves and span > 9 * radius + 0.2 and is_level then
      route.valves[#route.valves + 1] = middle
      joint(middle.distance - 1.5 * radius - 0.03)
      joint(middle.distance + 1.5 * radius + 0.03)
    end
    local turn = bent:at(start + span + radius).tangent - middle.tangent
    if span > 6 * radius and turn:length() > 0.2 then
      joint(start + span - lip)
    end
  end)
  for distance = p.spool, length - 0.3 * p.spool, p.spool do
    joint(distance)
  end
end

---Stands, wherever the pipe is straight, off the ground and not too steep, and there is room.
---@type fun(p: Parameters, site: PipeSite, route: PipeRoute, bent: Curve, sparse: number)
local function add_stands(p, site, route, bent, sparse)
  local rings = route.path:points()
  for distance = 0.3, bent:length() - 0.15, 0.05 do
    local station = bent:at(distance) --[[@as PipeStand]]
    station.foot = vec(station.point.x, station.point.y, site.floor(station.point))
    local pitch = distance > bent:length() - 0.45 - p.diameter and 0.6 or STAND_PITCH -- at its end
    local suits = is_clear({ route.stands[#route.stands] }, distance, pitch + sparse)
      and math.abs(station.tangent.z) < 0.8
      and (station.tangent - bent:at(distance + 0.05).tangent):length() < 0.08
      and station.point.z - station.foot.z > p.diameter / 2 + 0.04
      and is_clear(route.joints, distance, 0.8 * p.diameter + 0.04)
      and not is_over_pipe(rings, station.point, p.diameter)
    if suits then
      route.stands[#route.stands + 1] = station
    end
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
  if not bent:is_closed() then
    rings[#rings + 1] = bent:at(bent:length()).point
  end
  route.path = curve.through { points = rings, closed = bent:is_closed() }
  add_joints(p, route, bent)
  add_stands(p, site, route, bent, sparse)
  return route
end

---@param p Parameters
---@param sparse number is added to the distance between stands
---@return PipeSite
function routing.set_out(p, sparse)
  local lines = p.path and p.path:curves { scale = p.path_scale } or { usual_line(p) }
  local start, total = lines[1]:at(0).point, 0
  local ground = terrain.ground_of(p)
  local origin = start:length() > FAR and vec(start.x // 1, start.y // 1, start.z // 1) or vec()
  local site = { origin = origin, routes = {} }
  ---@type fun(at: Vec): number
  function site.floor(at)
    local surveyed = at + origin
    local under = ground and ground:drop(surveyed)
    if ground and not under then
      local message = "the pipe leaves the ground at (%g, %g)"
      tenon.refuse(message:format(surveyed.x, surveyed.y), p.ground)
    end
    return under and under.z - origin.z or 0
  end
  for _, line in ipairs(lines) do
    total = total + line:length()
    if total > LONGEST or line:length() < 2 * p.diameter then
      local message = "each curve must be two diameters long, and all at most %d m; see path_scale"
      tenon.refuse(message:format(LONGEST), p.path)
    end
    local placed = p.path and sited(p, site, line) or line
    site.routes[#site.routes + 1] = route_of(p, site, placed, sparse)
  end
  return site
end

return routing
