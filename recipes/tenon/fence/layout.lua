-- Sets out the posts, and the line that the rails take through each bay between them.
--
-- Junctions get their posts first, and then corners and ends. A post that would cut another is not
-- set, and that one serves in its place. So tiny segments and hairpins need no rules of their own.

local tenon = require "tenon"
local vec = tenon.vec

local Z, STILL = vec(0, 0, 1), vec()
local SAMPLES = 16 -- of the path in each bay
local STRAY = { sideways = 0.012, upward = 0.03 } -- how far a rail may leave the path, if it can
local SPLIT_AT = 0.06 -- a bay whose rails would stray further sideways gets another post
local DEEPEST_DIP = 0.3 -- and so does one whose straight rails would bridge a deeper hollow
local COURSE = 0.0005 -- by which a bay rides over another that it runs into
local BRACING_COSINE = math.cos(math.rad(135))
local WIDEST_SWING = math.tan(math.rad(45)) -- of a rail from the line between its posts
local STEEPEST_RAKE = math.rad(50) -- a steeper bay is stepped

---@class FenceFooting
---@field at Vec on the ground
---@field x Vec
---@field index integer
---@field luck integer picks its grain, whatever other paths there are
---@field level number the highest ground that its bays are measured from
---@field shortest number? the run of its shortest bay; nil if it has none
---@field gated boolean? a gate hangs from it, or shuts on it
---@field way Vec? in which its first bay leaves it
---@field braced boolean? its bays meet at an angle, and hold it upright
---@field skew number? the greatest sine between it and a bay of its that bends; nil if none does
---@field lean Vec sideways, for each metre up

---@class FenceBay
---@field from FenceFooting
---@field to FenceFooting
---@field path FencePath
---@field line Vec[] from post to post, at the height that the bay's members are measured from
---@field gate FenceGateway?
---@field key string names its wear, whatever other paths there are

---@class FenceLayout
---@field posts FenceFooting[]
---@field bays FenceBay[]
---@field site FenceSite
---@field size FenceSizes
---@field room Room
---@field courses Room with a level for each course
---@field joined table<string, Vec> the middle of the bay between each pair of posts
local Layout = {}
Layout.__index = Layout

---A post stands as square as it can to both of its bays.
---@param line Curve
---@param distance number
---@param reach number
---@return Vec
local function post_axis(line, distance, reach)
  local here = line:at(distance).point
  local back, ahead = here - line:at(distance - reach).point, line:at(distance + reach).point - here
  local arriving = math.atan(back.y, back.x)
  local turn = (math.atan(ahead.y, ahead.x) - arriving + math.pi / 4 + 1e-6) % (math.pi / 2)
  local angle = arriving + (turn - math.pi / 4 - 1e-6) / 2
  return vec(math.cos(angle), math.sin(angle), 0)
end

---@param path FencePath
---@param distance number
---@param point? Vec in place of the path's own
---@return FenceFooting
function Layout:post_at(path, distance, point)
  local post = self.size.post
  local at, x = self.site:at(path, distance, point), post_axis(path.curve, distance, post.diagonal)
  local clear, index = self.room:claim {
    origin = at, x = x, y = Z:cross(x),
    size = { post.depth + 0.002, post.width + 0.002, self.site.headroom },
  }
  if clear then
    local luck = math.floor(tenon.random("post", path.key, distance // 0.01)(0, 1e9))
    self.posts[index] = { at = at, x = x, index = index, luck = luck, level = at.z, lean = STILL }
  end
  return self.posts[index]
end

---Every `stride`th sample, if a rail can bend like that.
---@param samples Vec[]
---@param stride integer
---@param shortest number
---@return Vec[]? line
---@return number sideways the furthest that a sample is from it
---@return number upward
local function thinned(samples, stride, shortest)
  local chord, line, sideways, upward = samples[#samples] - samples[1], { samples[1] }, 0, 0
  for first = 1, SAMPLES, stride do
    local from, to = samples[first], samples[first + stride]
    local x, y = to.x - from.x, to.y - from.y
    local run = math.sqrt(x * x + y * y)
    if stride < SAMPLES and (run < shortest or math.abs(x * chord.y - y * chord.x)
        > WIDEST_SWING * (x * chord.x + y * chord.y)) then
      return nil, 0, 0
    end
    for i = first + 1, first + stride - 1 do
      local dx, dy = samples[i].x - from.x, samples[i].y - from.y
      local share = math.max(0, math.min(1, (dx * x + dy * y) / (run * run)))
      sideways = math.max(sideways, math.sqrt((dx - share * x) ^ 2 + (dy - share * y) ^ 2))
      upward = math.max(upward, math.abs(samples[i].z - from.z - share * (to.z - from.z)))
    end
    line[#line + 1] = to
  end
  return line, sideways, upward
end

---Whether the ground keeps below the lowest rail of a straight bay, and not far below it.
---@param samples Vec[]
---@param rail FenceRail
---@return boolean
local function clears_ground(samples, rail)
  local clearance = math.max(0.1, (rail.heights[1] or math.huge) - rail.half_height - 0.03)
  local first, last = samples[1].z, samples[#samples].z
  for i, sample in ipairs(samples) do
    local above = sample.z - first - (last - first) * (i - 1) / SAMPLES
    if above > clearance or above < -DEEPEST_DIP then
      return false
    end
  end
  return true
end

---The line of fewest points that follows the samples, or else the nearest that a rail can take.
---@param samples Vec[]
---@param stepped boolean
---@return Vec[] line
---@return boolean near enough to them
function Layout:fitted(samples, stepped)
  local rail = self.size.rail
  if rail.straight then
    local line, sideways = thinned(samples, SAMPLES, 0)
    return assert(line), sideways <= SPLIT_AT and (stepped or clears_ground(samples, rail))
  end
  local shortest = math.max(0.12, self.size.post.diagonal, 3 * rail.half_height,
    2.5 * (rail.half_width + math.abs(rail.offset)))
  local best, strays, stride = {}, 0, SAMPLES
  while stride >= 1 do
    local line, sideways, upward = thinned(samples, stride, shortest)
    if not line then
      break
    end
    best, strays = line, sideways
    stride = sideways < STRAY.sideways and (stepped or upward < STRAY.upward) and 0 or stride // 2
  end
  return best, strays <= SPLIT_AT
end

---Also true if the rails are so near each other that a rake would close the gaps between them.
---@param line Vec[]
---@param rail FenceRail
---@return boolean
local function is_too_steep(line, rail)
  local pitch = #rail.heights > 1 and rail.heights[2] - rail.heights[1] or math.huge
  local closing = math.acos(math.min(1, (2 * rail.half_height + 0.001) / pitch)) - math.rad(2)
  local steepest = math.tan(math.max(0, math.min(STEEPEST_RAKE, closing)))
  for i = 2, #line do
    local step = line[i] - line[i - 1]
    if step.z ^ 2 > steepest ^ 2 * (step.x ^ 2 + step.y ^ 2) then
      return true
    end
  end
  return false
end

---Makes a bay level with its highest ground, and its posts tall enough for that.
---@param bay FenceBay
---@param samples Vec[]
local function step_up(bay, samples)
  local level = -math.huge
  for _, sample in ipairs(samples) do
    level = math.max(level, sample.z)
  end
  for i, point in ipairs(bay.line) do
    bay.line[i] = vec(point.x, point.y, level)
  end
  bay.from.level, bay.to.level = math.max(bay.from.level, level), math.max(bay.to.level, level)
end

---Whether this is the first bay to take this way between its posts.
---@param bay FenceBay
---@param middle Vec
---@return boolean
function Layout:is_new(bay, middle)
  local a, b = bay.from.index, bay.to.index
  local key = math.min(a, b) .. " " .. math.max(a, b)
  local earlier = self.joined[key]
  self.joined[key] = middle
  return not earlier or (earlier - middle):length() > self.size.post.diagonal
end

---Rails that meet at an angle run into each other. So that their faces are never flush, each bay
---takes the lowest course that none of those has.
---@param bay FenceBay
function Layout:set_course(bay)
  local rail, line = self.size.rail, bay.line
  local chord = vec(line[#line].x - line[1].x, line[#line].y - line[1].y)
  local left, bow = Z:cross(chord):unit(), 0
  for i = 2, #line - 1 do
    bow = math.max(bow, math.abs((line[i] - line[1]):dot(left)))
  end
  local block = {
    origin = vec(line[1].x, line[1].y) + chord / 2, x = chord, y = left,
    size = { math.max(chord:length() - rail.setback, 0.001),
      2 * (bow + rail.half_width + math.abs(rail.offset)), 0.5 },
  }
  while not self.courses:claim(block) do
    block.origin.z = block.origin.z + 1
  end
  -- Also aside and along, alike whichever way the bay runs, for rails that lie along each other.
  local aside = (left * 0.4 + chord:unit() * 0.3)
    * (chord.x + 0.3 * chord.y > 0 and 1 or -1)
  for i = 1, block.origin.z > 0 and #line or 0 do
    line[i] = line[i] + (Z + aside) * (COURSE * block.origin.z)
  end
end

---@param bay FenceBay
---@param samples Vec[]
function Layout:keep(bay, samples)
  if bay.gate or self.site.p.slope == "stepped" or is_too_steep(bay.line, self.size.rail) then
    step_up(bay, samples)
  end
  if not bay.gate then
    self:set_course(bay)
  end
  local line = bay.line
  local run = vec(bay.to.at.x - bay.from.at.x, bay.to.at.y - bay.from.at.y)
  for i, footing in ipairs { bay.from, bay.to } do
    local out = i == 1 and line[2] - line[1] or line[#line - 1] - line[#line]
    local way = vec(out.x, out.y):unit()
    footing.braced = footing.braced or footing.way and footing.way:dot(way) > BRACING_COSINE
    footing.way = footing.way or way
    if #line > 2 then
      footing.skew = math.max(footing.skew or 0, math.abs(footing.x:cross(run:unit()).z))
    end
    footing.shortest = math.min(footing.shortest or math.huge, run:length())
    footing.gated = footing.gated or bay.gate ~= nil
  end
  self.bays[#self.bays + 1] = bay
end

---@param path FencePath
---@param from FenceFooting
---@param to FenceFooting
---@param span { first: number, last: number, gate: FenceGateway? } distances along the path
function Layout:add_bay(path, from, to, span)
  local samples, length = { from.at }, span.last - span.first
  for i = 1, SAMPLES - 1 do
    samples[i + 1] = self.site:at(path, span.first + length * i / SAMPLES)
  end
  samples[SAMPLES + 1] = to.at
  local line, near = { from.at, to.at }, from ~= to
  if from ~= to and not span.gate then
    line, near = self:fitted(samples, self.site.p.slope == "stepped")
  end
  if not near and length > 2 * self.size.least_bay then
    local half = span.first + length / 2
    local between = self:post_at(path, half)
    self:add_bay(path, from, between, { first = span.first, last = half })
    self:add_bay(path, between, to, { first = half, last = span.last })
    return
  end
  local bay = {
    from = from, to = to, path = path, line = line, gate = span.gate,
    key = ("%s %.2f"):format(path.key, span.first),
  }
  if from ~= to and self:is_new(bay, (line[(#line + 1) // 2] + line[#line // 2 + 1]) / 2) then
    self:keep(bay, samples)
  end
end

---Divides the run between two marks evenly.
---@param path FencePath
---@param run integer
---@param ends FenceFooting[] at the path's marks
function Layout:add_run(path, run, ends)
  local mark = path.marks[run]
  local length = path.marks[run + 1].distance - mark.distance
  local count = math.ceil(length / self.size.spacing - 1e-4)
  count = math.max(count, path.curve:is_closed() and #path.marks == 2 and 3 or 1)
  count = mark.gate and 1 or math.max(1, math.min(count, math.floor(length / self.size.least_bay)))
  local from = ends[run]
  for i = 1, count do
    local first, last = mark.distance + length * (i - 1) / count, mark.distance + length * i / count
    local to = i == count and ends[run + 1] or self:post_at(path, last)
    self:add_bay(path, from, to, { first = first, last = last, gate = mark.gate })
    from = to
  end
end

---A junction's post stands square to a path that runs through it.
---@return FenceFooting[][] for each mark of each path
function Layout:set_marked_posts()
  local marked = {}
  for _, through in ipairs { true, false } do
    for i, path in ipairs(self.site.paths) do
      marked[i] = marked[i] or {}
      for k, mark in ipairs(path.marks) do
        local at_end = not path.curve:is_closed() and (k == 1 or k == #path.marks)
        if through == (mark.point ~= nil and not at_end) then
          marked[i][k] = self:post_at(path, mark.distance, mark.point)
        end
      end
    end
  end
  return marked
end

---@param site FenceSite
---@param size FenceSizes
---@return FenceLayout
return function(site, size)
  local layout = setmetatable({
    site = site, size = size, posts = {}, bays = {}, joined = {},
    room = tenon.room(1), courses = tenon.room(math.max(2, size.spacing / 2)),
  }, Layout)
  local marked = layout:set_marked_posts()
  for i, path in ipairs(site.paths) do
    for run = 1, #path.marks - 1 do
      if not path.marks[run].shared then
        layout:add_run(path, run, marked[i])
      end
    end
  end
  return layout
end
