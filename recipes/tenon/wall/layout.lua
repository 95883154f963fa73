-- Sets out a stone wall. Each path is split at its corners into runs, and each run into narrow
-- columns. A column is walled from the course that reaches the ground up to its own top.

local tenon = require "tenon"
local terrain = require "tenon.terrain"
local vec, curve = tenon.vec, tenon.curve

local X, Z = vec(1, 0, 0), vec(0, 0, 1)
local CORNER_DEGREES, LONGEST, FAR = 30, 1000, 2000 -- beyond FAR, coordinates are a survey's
local BEDS = { [0] = 0, 1.22, 2.02 } -- of three courses of unlike heights, in mean courses
local TOOTH, ABUTMENT = 2, 4 -- columns
local COLUMN = 0.58 -- the width of the widest, in mean courses

local layout = { RING = 0.32 } -- the depth of an arch's voussoirs

---@class WallArch
---@field column integer the joint at its middle
---@field radius number
---@field spring number the height at which it starts to curve

---@class WallPier
---@field at Vec
---@field way Vec
---@field bottom integer a course
---@field top integer

---@class WallRun
---@field key string
---@field path Curve in plan
---@field from number along the path
---@field pitch number between its columns
---@field unit number the same, as the stones are cut: never less
---@field count integer of columns
---@field toothed boolean
---@field p Parameters
---@field grounds number[] the lowest under each column
---@field bottoms integer[] each column's first course
---@field tops integer[] and the one above its last
---@field ruined boolean[]
---@field arches WallArch[]
---@field lowest integer
---@field highest integer
local Run = {}
Run.__index = Run

---@class WallSite
---@field origin Vec
---@field ground? Ground
---@field highest number of the path, in survey coordinates
---@field runs WallRun[]
---@field piers WallPier[]
---@field arches integer

---The height at which a course is laid.
---@type fun(p: Parameters, course: integer): number
function layout.bed(p, course)
  return p.course * (course // 3 * 3 + BEDS[course % 3])
end

---The course that holds a height.
---@type fun(p: Parameters, z: number): integer
local function course_at(p, z)
  local course = math.floor(z / p.course + 1e-6)
  return layout.bed(p, course) > z + 1e-6 and course - 1 or course
end

---Where a stone lies that spans from one joint to another, on the level.
---@param from number
---@param to number
---@return { origin: Vec, x: Vec, y: Vec }
function Run:pose(from, to)
  local a = self.path:at(self.from + from * self.pitch).point * vec(1, 1, 0)
  local b = self.path:at(self.from + to * self.pitch).point * vec(1, 1, 0)
  local along = (b - a):length() > 1e-6 and (b - a):unit() or X -- unless it doubles back
  return { origin = (a + b) / 2, x = along, y = Z:cross(along) }
end

---The height of the opening over a column, or nil. `slack` is the share of the column to ignore.
---@param column integer
---@param slack number
---@return number?
function Run:soffit(column, slack)
  for _, arch in ipairs(self.arches) do
    local aside = (math.abs(column - 0.5 - arch.column) - 0.5 + slack) * self.pitch
    if aside < arch.radius - 1e-6 then
      return arch.spring + math.sqrt(arch.radius ^ 2 - aside ^ 2)
    end
  end
end

---@param column integer
---@param course integer
---@return boolean
function Run:is_walled(column, course)
  local soffit = self:soffit(column, 0)
  return course >= self.bottoms[column] and course < self.tops[column]
    and not (soffit and layout.bed(self.p, course) < soffit + 0.02)
end

---@param column integer
---@param course integer
---@return boolean
function Run:is_coped(column, course)
  return self.p.coping ~= "none" and self.tops[column] == course and not self.ruined[column]
end

---Whether a stone is the lowest in all its columns.
---@param first integer
---@param last integer
---@param course integer
---@return boolean
function Run:is_footing(first, last, course)
  for column = math.min(first, self.count), math.min(last, self.count) do
    if self.bottoms[column] ~= course then
      return false
    end
  end
  return true
end

---Visits each row of columns that pass a test. In a toothed wall, every other course is shifted.
---@param test fun(column: integer): boolean
---@param course? integer
---@return fun(): integer?, integer?
function Run:spans(test, course)
  local last, shift = 0, self.toothed and course and course % 2 * TOOTH or 0
  return function()
    local first = last + 1
    while first <= self.count and not test(first) do
      first = first + 1
    end
    last = first
    while last < self.count and test(last + 1) do
      last = last + 1
    end
    if first <= self.count then
      return first == 1 and 1 + shift or first, last == self.count and last + shift or last
    end
  end
end

---Boxes for a collider: one for each stretch that is straight, and level above and below.
---@param coping number its height
---@return Block[]
function Run:blocks(coping)
  ---@type fun(column: integer): number, number
  local function extent(column)
    return self:soffit(column, 0.5) or layout.bed(self.p, self.bottoms[column]),
      layout.bed(self.p, self.tops[column]) + (self.ruined[column] and 0 or coping)
  end
  local blocks, first = {}, 1
  for column = 1, self.count do
    local foot, head = extent(first)
    local next_foot, next_head = extent(math.min(column + 1, self.count))
    local turns = self:pose(first - 1, first).x:dot(self:pose(column, column + 1).x) < 0.97
    if column == self.count or turns or next_head ~= head or math.abs(next_foot - foot) > 0.25 then
      local last = self.toothed and column == self.count and column + TOOTH / 2 or column
      local pose = self:pose(first - 1, last)
      foot = math.max(foot, (extent(column)))
      blocks[#blocks + 1] = {
        origin = pose.origin + Z * (foot + head) / 2, x = pose.x,
        size = { (last - first + 1) * self.pitch, self.p.thickness, head - foot },
      }
      first = column + 1
    end
  end
  return blocks
end

---Opens an arch about a joint, and steps the wall up to carry it.
---@type fun(run: WallRun, column: integer, half: integer)
local function open_arch(run, column, half)
  local p, radius = run.p, half * run.pitch
  local floor = math.max(table.unpack(run.grounds, column - half, column + half))
  local spring = layout.bed(p, course_at(p, floor + math.max(p.arch_height - radius, 0.6)) + 1)
  run.arches[#run.arches + 1] = { column = column, radius = radius, spring = spring }
  local outer = radius + layout.RING
  for i = math.max(column - half - 12, 1), math.min(column + half + 13, run.count) do
    local aside = (math.abs(i - 0.5 - column) + 2) // 4 * 4 * run.pitch
    local over = aside < outer + 0.5 and spring + math.min(outer + 0.1, 1.75 * outer - aside)
    if over and course_at(p, over) + 1 >= run.tops[i] then
      run.tops[i], run.ruined[i] = course_at(p, over) + 1, false
    end
  end
end

---Wear takes bites out of the top, but not at the ends, where another module may meet it.
---@type fun(run: WallRun, wear: number)
local function ruin(run, wear)
  local draw = tenon.random("ruin", run.key)
  local bites = run.count / 22 * math.max(2.2 * wear - 0.6, 0)
    + draw(0, 2) * math.max(wear - 0.4, 0)
  for _ = 1, math.floor(bites) do
    local middle, depth = draw(0.1, 0.9) * run.count, draw(0.3, 1) * 5 * wear * wear
    local stride = draw(2, 4)
    local first, last = math.floor(middle - 25), math.floor(middle + 25)
    for i = math.max(first, 5), math.min(last, run.count - 4) do
      local lost = depth - math.abs(i // 2 * 2 - middle) / stride
      if lost > -0.8 and not run.ruined[i] then
        run.tops[i] = math.max(run.tops[i] - math.max(math.floor(lost), 0), run.bottoms[i] + 1)
        run.ruined[i] = true
      end
    end
  end
end

---@type fun(p: Parameters, site: WallSite, path: Curve, from: number, to: number): WallRun
local function run_of(p, site, path, from, to)
  local count = math.ceil((to - from) / (COLUMN * p.course))
  local run = setmetatable({
    key = tostring(path:at(from).point), path = path, from = from, pitch = (to - from) / count,
    count = count, toothed = p.ends == "toothed" and not p.path, p = p,
    grounds = {}, bottoms = {}, tops = {}, ruined = {}, arches = {},
  }, Run)
  run.unit = p.path and COLUMN * p.course or run.pitch
  ---@type fun(distance: number, aside: number): number
  local function ground_at(distance, aside)
    local station = path:at(distance)
    local at = station.point + Z:cross(station.tangent) * aside
    local surveyed = at + site.origin
    local under = site.ground and site.ground:drop(surveyed)
    if site.ground and not under then
      local message = "the wall leaves the ground at (%g, %g)"
      tenon.refuse(message:format(surveyed.x, surveyed.y), p.ground)
    end
    return under and under.z - site.origin.z or at.z
  end
  for i = 1, count do
    local start, half = from + (i - 1) * run.pitch, 0.5 * p.thickness
    run.grounds[i] = math.min(ground_at(start, half), ground_at(start, -half),
      ground_at(start + run.pitch, half), ground_at(start + run.pitch, -half))
    run.bottoms[i] = course_at(p, run.grounds[i] - (site.ground and 0.03 or 0))
    local stepped = ground_at(from + math.min((i - 1) // 6 * 6 + 3, count) * run.pitch, 0)
    run.tops[i] = math.max(course_at(p, stepped + p.height), run.bottoms[i] + 1)
  end
  ruin(run, p.wear)
  return run
end

---Whether a run bends so little, for this many columns each way, that an arch would stand.
---@type fun(run: WallRun, column: integer, reach: number): boolean
local function is_straight(run, column, reach)
  local first = run.path:at(run.from + (column - reach) * run.pitch).point
  local last = run.path:at(run.from + (column + reach) * run.pitch).point
  return ((last - first) * vec(1, 1, 0)):length() > 2 * reach * run.pitch - 0.04
end

---Shares the arches between the runs, longest stretch first, and finds each run's range of courses.
---@type fun(p: Parameters, site: WallSite)
local function add_arches(p, site)
  local shares = {}
  for _ = 1, p.arches do
    local best, most = nil, 0
    for i, run in ipairs(site.runs) do
      local room = run.count / ((shares[i] or 0) + 1)
      local needed = 2 * (math.ceil((p.arch_width / 2 + layout.RING) / run.pitch) + ABUTMENT)
      if room >= needed and room > most then
        best, most = i, room
      end
    end
    if best then
      shares[best] = (shares[best] or 0) + 1
    end
  end
  for i, run in ipairs(site.runs) do
    for k = 1, shares[i] or 0 do
      local column = math.floor(run.count * (k - 0.5) / shares[i] + 0.5)
      local half = math.ceil(p.arch_width / 2 / run.pitch)
      if is_straight(run, column, half + layout.RING / run.pitch) then
        open_arch(run, column, half)
        site.arches = site.arches + 1
      end
    end
    run.lowest, run.highest = math.maxinteger, math.mininteger
    for column = 1, run.count do
      run.lowest = math.min(run.lowest, run.bottoms[column])
      run.highest = math.max(run.highest, run.tops[column])
    end
  end
end

---@type fun(p: Parameters, site: WallSite, path: Curve)
local function add_path(p, site, path)
  local corners, marks = path:corners(CORNER_DEGREES), {}
  for i, corner in ipairs(corners) do
    marks[i] = corner.distance
  end
  if not path:is_closed() or #marks == 0 then
    table.insert(marks, 1, 0)
  end
  marks[#marks + 1] = path:length() + marks[1]
  for i = 2, #marks do
    if marks[i] - marks[i - 1] > 0.05 then
      local run = run_of(p, site, path, marks[i - 1], marks[i])
      site.runs[#site.runs + 1] = run
      if #corners > 0 and (i < #marks or path:is_closed()) then
        local last = run.count
        site.piers[#site.piers + 1] = {
          at = run:pose(last, last + 1e-3).origin, way = run:pose(last - 1, last).x,
          bottom = run.bottoms[last] - (site.ground and 1 or 0), top = run.tops[last] + 2,
        }
      end
    end
  end
end

---@param p Parameters
---@return WallSite
function layout.set_out(p)
  local paths = p.path and p.path:curves { scale = p.path_scale }
    or { curve.through { points = { vec(), X * p.length } } }
  local start, total = paths[1]:at(0).point, 0
  local site = {
    origin = start:length() > FAR and vec(start.x // 1, start.y // 1, start.z // 1) or vec(),
    ground = terrain.ground_of(p) or nil,
    highest = -math.huge, runs = {}, piers = {}, arches = 0,
  }
  for _, drawn in ipairs(paths) do
    local points = drawn:points()
    for i, point in ipairs(points) do
      points[i] = point - site.origin
      site.highest = math.max(site.highest, point.z)
    end
    local path = curve.through { points = points, closed = drawn:is_closed() }:in_plan(0.01)
    total = total + (path and path:length() or 0)
    if total > LONGEST then
      tenon.refuse(("the wall would be over %d m long; see path_scale"):format(LONGEST), p.path)
    elseif path then
      add_path(p, site, path)
    end
  end
  if #site.runs == 0 then
    tenon.refuse("the path is too short for a wall; see path_scale", p.path)
  end
  add_arches(p, site)
  return site
end

---For each course, how far it would run into the same course of the next module.
---@type fun(p: Parameters, shells: Shell[], report: Report)
function layout.measure_tiling(p, shells, report)
  local starts, ends = {}, {}
  for _, shell in ipairs(shells) do
    local low, high = shell:bounds()
    local course = course_at(p, shell:center().z)
    local is_walling = shell:part() == "stone" or shell:part() == "footing"
    if is_walling and course < course_at(p, p.height) then
      starts[course] = math.min(starts[course] or low.x, low.x)
      ends[course] = math.max(ends[course] or high.x, high.x)
    end
  end
  for course, start in pairs(starts) do
    report { value = ends[course] - start - p.length, message = "would not meet the next module",
      at = vec(ends[course], 0, layout.bed(p, course)) }
  end
end

---For each voussoir, how far it reaches into the opening that was asked for.
---@type fun(site: WallSite, shells: Shell[], report: Report)
function layout.measure_arches(site, shells, report)
  for _, shell in ipairs(shells) do
    local inward, nearest = 0, math.huge -- of the ring that it is nearest to
    for _, run in ipairs(site.runs) do
      for _, arch in ipairs(run.arches) do
        local middle = run:pose(arch.column - 1, arch.column + 1).origin + Z * arch.spring
        local radius = (shell:center() - middle):length() - layout.RING / 2
        if math.abs(radius - arch.radius) < nearest then
          inward, nearest = run.p.arch_width / 2 - radius, math.abs(radius - arch.radius)
        end
      end
    end
    report { value = inward, shell = shell, message = "narrows the arch" }
  end
end

return layout
