-- The curves and methods that are made from others. recipes/types/ describes them.

---@type table, table, table
local tenon, methods, strict = ...
local curve, number = tenon.curve, strict.number

---Catmull-Rom from `b` to `c` with centripetal knots, which never overshoot into a loop (Yuksel,
---Schaefer and Keyser 2011), as a cubic Hermite curve.
---@param a Vec
---@param b Vec
---@param c Vec
---@param d Vec
---@return fun(t: number): Vec
local function span(a, b, c, d)
  local before, own, after = (b - a):length() ^ 0.5, (c - b):length() ^ 0.5, (d - c):length() ^ 0.5
  local leaving = (c - b) + ((b - a) / before - (c - a) / (before + own)) * own
  local arriving = (c - b) + ((d - c) / after - (d - b) / (own + after)) * own
  return function(t)
    return b:lerp(c, t * t * (3 - 2 * t)) + (leaving * (1 - t) - arriving * t) * (t * (1 - t))
  end
end

---@param spline Spline
---@return Curve
function curve.spline(spline)
  strict.keys("curve.spline", spline, "points, closed, segments", 1)
  local segments = number("curve.spline", spline, "segments", 1, 1024, 6) // 1
  local rough = curve.through { points = spline.points, closed = spline.closed }
  local knots, closed, points = rough:points(), rough:is_closed(), {}
  local count = #knots
  knots[0] = closed and knots[count] or knots[1] * 2 - knots[2]
  knots[count + 1] = closed and knots[1] or knots[count] * 2 - knots[count - 1]
  knots[count + 2] = knots[2]
  for i = 1, closed and count or count - 1 do
    local at = span(knots[i - 1], knots[i], knots[i + 1], knots[i + 2])
    for step = 0, segments - 1 do
      points[#points + 1] = at(step / segments)
    end
  end
  points[#points + 1] = not closed and knots[count] or nil
  return curve.through { points = points, closed = closed }
end

---@param helix Helix
---@return Curve
function curve.helix(helix)
  local what = "curve.helix"
  strict.keys(what, helix, "from, to, radius, turns, end_radius, segments", 4)
  local from, to = strict.point(what, helix, "from"), strict.point(what, helix, "to")
  local radius = number(what, helix, "radius", 0, 1e8)
  local growth = number(what, helix, "end_radius", 0, 1e8, radius) - radius
  local turns = number(what, helix, "turns", -1000, 1000)
  local steps = math.max(math.ceil(math.abs(turns) * number(what, helix, "segments", 3, 256, 12)),
    1)
  local axis = (to - from):length() > 0 and (to - from):unit() or tenon.vec(0, 0, 1)
  local start, points = curve.circle { radius = 1, axis = axis }:points()[1], {}
  for i = 0, steps do
    local share = i / steps
    points[i + 1] = from:lerp(to, share)
      + start:turned(axis, 360 * turns * share) * (radius + growth * share)
  end
  return curve.through { points = points }
end

---Adds the arc that rounds the corner at `b`, taking at most half of each side.
---@param points Vec[]
---@param corner Vec[] the corner, between the points before and after it
---@param radius number
---@param segments? integer
local function add_fillet(points, corner, radius, segments)
  local tip = corner[2]
  local arriving, leaving = tip - corner[1], corner[3] - tip
  local axis = arriving:cross(leaving)
  local turn = math.atan(axis:length(), arriving:dot(leaving))
  if turn < 1e-3 or turn > math.pi - 1e-3 then
    points[#points + 1] = tip
    return
  end
  local reach = math.min(radius * math.tan(turn / 2), arriving:length() / 2, leaving:length() / 2)
  local start = tip - arriving:unit() * reach
  local spoke = arriving:cross(axis):unit() * (reach / math.tan(turn / 2))
  local steps = segments or math.ceil(math.deg(turn) / 22.5 - 1e-6)
  for i = 0, steps do
    points[#points + 1] = start - spoke + spoke:turned(axis, math.deg(turn) * i / steps)
  end
end

---@param radius number
---@param segments? integer
---@return Curve
function methods:filleted(radius, segments)
  local given = { radius = radius, segments = segments }
  number("curve:filleted", given, "radius", 1e-5, 1e8)
  number("curve:filleted", given, "segments", 1, 256, 1)
  local corners, closed, points = self:points(), self:is_closed(), {}
  for i, tip in ipairs(corners) do
    if closed or i > 1 and i < #corners then
      local corner = { corners[(i - 2) % #corners + 1], tip, corners[i % #corners + 1] }
      add_fillet(points, corner, radius, segments)
    else
      points[#points + 1] = tip
    end
  end
  return curve.through { points = points, closed = closed }
end
