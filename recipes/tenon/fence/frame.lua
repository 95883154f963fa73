-- Raises the posts and rails of a layout, and its collider.
--
-- Members are made in steps of length and slope that are too small to see, so that a few meshes,
-- each placed many times, serve a fence of any length.

local tenon = require "tenon"
local members = require "tenon.fence.members"
local vec = tenon.vec

local Z = vec(0, 0, 1)
local POST_STEP, RAKE_STEP, SWING_STEP, RISE_STEP = 0.02, math.rad(2), 0.005, 0.02
local GRAINS = 3 -- meshes of each post and straight rail, which differ only in their texture
local SWAY_SHARE, DROP_SHARE = 0.045, 0.15 -- of a bay's run: the most that its end may move

---@class FenceFrame
---@field prop Prop
---@field layout FenceLayout
---@field size FenceSizes
---@field flaw Flaws
---@field style Style
---@field iron Material
---@field room Room holds the posts and gates, which pickets keep clear of
---@field parts table<string, Part>
local Frame = {}
Frame.__index = Frame

---@param value number
---@param step number
---@return number
local function snapped(value, step)
  return math.floor(value / step + 0.5) * step
end

---The part with this name and key, which is made when it is first needed.
---@param name string
---@param key string
---@param make fun(): Shape|Shape[]
---@return Part
function Frame:part(name, key, make)
  key = name .. " " .. key
  self.parts[key] = self.parts[key] or self.prop:define(name, make(), self.style, key)
  return self.parts[key]
end

-- Posts -----------------------------------------------------------------------------------------

---How far a post reaches from its middle in a level direction.
---@param footing FenceFooting
---@param way Vec
---@return number
function Frame:post_reach(footing, way)
  local post, along, across = self.size.post, footing.x:dot(way), footing.x:cross(way).z
  return (post.depth * math.abs(along) + post.width * math.abs(across)) / 2
end

---The steps by which a post must be longer than usual, to go deep enough all round.
---@param footing FenceFooting
---@param outline Vec[]
---@param middle Vec of the outline
---@return integer
function Frame:extra_steps(footing, outline, middle)
  local site, lowest, y = self.layout.site, footing.at.z, Z:cross(footing.x)
  for _, point in ipairs(site.ground and outline or {}) do
    local ground = site.ground:drop(site.origin + middle + footing.x * point.x + y * point.y)
    lowest = math.min(lowest, ground and ground.z - site.origin.z or lowest)
  end
  return math.ceil((footing.level - lowest) / POST_STEP - 1e-3)
end

---The same if it leans, which lifts its foot and moves it under other ground.
---@param footing FenceFooting
---@param outline Vec[]
---@param sway Vec from its foot to its top
---@param steps integer if it were upright
---@return integer
function Frame:leaning_steps(footing, outline, sway, steps)
  local post = self.size.post
  local above = footing.level + post.height - footing.at.z
  local lift = sway:dot(sway) / (post.height + post.burial)
  for _ = 1, 2 do
    local top = footing.at + sway * (above / (post.height + post.burial + steps * POST_STEP))
    steps = math.max(steps, self:extra_steps(footing, outline, top - sway),
      self:extra_steps(footing, outline, top - sway / 2))
  end
  return steps + math.ceil(lift / POST_STEP)
end

---The room that a post takes if it leans like this about its foot on the ground.
---@param footing FenceFooting
---@param length number
---@param lean Vec
---@return Block block
---@return Vec top
function Frame:post_block(footing, length, lean)
  local post, up = self.size.post, (Z + lean):unit()
  local x = footing.x - up * footing.x:dot(up)
  local top = footing.at + up * (footing.level + post.height - footing.at.z)
  return {
    origin = top + up * ((post.least - length) / 2), x = x, y = up:cross(x),
    size = { post.depth + 0.001, post.width + 0.001, length + post.least },
  }, top
end

---How far a post's top would move from its foot. Gate posts are set firm. One that carries bent
---rails leans only across the fence, so that those need no other length.
---@param footing FenceFooting
---@return Vec
function Frame:wanted_sway(footing)
  if self.size.sway == 0 or footing.gated or footing.braced or not footing.shortest then
    return vec()
  end
  local random = tenon.random("lean", footing.luck)
  local sway = math.min(self.size.sway, SWAY_SHARE * footing.shortest) * random(0.15, 1)
  if footing.skew then
    sway = math.min(sway, 0.4 * self.size.rail.setback / math.max(footing.skew, 1e-6))
    return Z:cross(footing.x) * (random() < 0.5 and sway or -sway)
  end
  return footing.x:turned(Z, random(0, 360)) * sway
end

---@param footing FenceFooting
---@param steps integer
---@param length number
function Frame:place_post(footing, steps, length)
  local post, flaw = self.size.post, self.flaw
  local part = self:part("post", steps .. " " .. (post.model and 0 or footing.luck % GRAINS),
    function() return members.post(post, length) end)
  local block, top = self:post_block(footing, length, footing.lean)
  if footing.gated or not footing.shortest then
    self.prop:add_block_collider(block)
  end
  local flawed = footing.index == 2 and 1 or 0
  local tip = flawed * flaw.post_lean > 0 and flaw.post_lean + 2 * self.size.wear.lean or 0
  for copy = 1, 1 + flawed * flaw.more_posts do
    self.prop:place(part, {
      origin = top + Z * (flawed * flaw.post_lift) + block.x * (0.01 * (copy - 1)),
      x = block.x + Z * tip, y = block.y,
    })
  end
end

---All claim their room upright first. Then each leans, if its neighbours allow it.
function Frame:add_posts()
  local post, posts = self.size.post, self.layout.posts
  local outline, sways, steps, claims = members.post_outline(post, 0), {}, {}, {}
  local function length_of(i)
    return post.height + post.burial + steps[i] * POST_STEP
  end
  for i, footing in ipairs(posts) do
    sways[i] = self:wanted_sway(footing)
    steps[i] = self:extra_steps(footing, outline, footing.at)
    if sways[i]:length() > 0 then
      steps[i] = self:leaning_steps(footing, outline, sways[i], steps[i])
    end
    local clear, claim = self.room:claim((self:post_block(footing, length_of(i), footing.lean)))
    claims[i] = clear and claim
  end
  for i, footing in ipairs(posts) do
    local lean = sways[i] / (length_of(i) + (post.cap == "ball" and 1.1 * post.least or 0))
    if lean:length() > 0 and claims[i]
      and self.room:claim(self:post_block(footing, length_of(i), lean), claims[i]) then
      footing.lean = lean
    end
    self:place_post(footing, steps[i], length_of(i))
  end
end

-- Rails -----------------------------------------------------------------------------------------

---From 0 at a bay's first post to 1 at its second.
---@param bay FenceBay
---@param point Vec
---@return number
function Frame.share_along(bay, point)
  local from, to = bay.from.at, bay.to.at
  local x, y = to.x - from.x, to.y - from.y
  return ((point.x - from.x) * x + (point.y - from.y) * y) / (x * x + y * y)
end

---@param bay FenceBay
---@return boolean
function Frame:leans(bay)
  return self.size.sway > 0 and bay.from.lean:length() + bay.to.lean:length() > 0
end

---Where the lean of its posts takes a point of a bay's line, at a height above it. A straight bay
---stretches between them; a bent one only shifts and turns.
---@param bay FenceBay
---@param point Vec
---@param height number
---@return Vec
function Frame.leant(bay, point, height)
  local from, to, line = bay.from, bay.to, bay.line
  local first = from.lean * (line[1].z + height - from.at.z)
  local last = to.lean * (line[#line].z + height - to.at.z)
  if #line == 2 then
    return point + first:lerp(last, Frame.share_along(bay, point))
  end
  local run, middle = vec(to.at.x - from.at.x, to.at.y - from.at.y), from.at:lerp(to.at, 0.5)
  local turn = math.deg(run:cross(last - first).z / run:dot(run))
  return middle + first:lerp(last, 0.5) + (point - middle):turned(Z, turn)
end

---@param bay FenceBay
---@param height number
---@return Vec[]
function Frame:leaning_line(bay, height)
  if not self:leans(bay) then
    return bay.line
  end
  local moved = {}
  for i, point in ipairs(bay.line) do
    moved[i] = self.leant(bay, point, height)
  end
  return moved
end

---@class FenceSpan
---@field line Vec[] about its middle
---@field frame { origin: Vec, x: Vec, y: Vec }
---@field key string

---A line in steps, in a frame at its middle that makes up for the step in its slope.
---@param points Vec[]
---@return FenceSpan
function Frame:standard_span(points)
  local first, last = points[1], points[#points]
  local chord = last - first
  local level = vec(chord.x, chord.y)
  local run, way = level:length(), level:unit()
  local left, slope = Z:cross(way), math.atan(chord.z, run)
  local rake = snapped(slope, RAKE_STEP)
  local length = snapped(chord:length(), self.size.rail.setback / 2)
  local line, key = {}, { ("%.4f %.4f"):format(rake, length) }
  for i, point in ipairs(points) do
    local along = (point - first):dot(way) / run
    local share = snapped(along, 1 / 128) - 0.5
    local swing = snapped((point - first):dot(left), SWING_STEP)
    local rise = snapped(point.z - first.z - along * chord.z, RISE_STEP)
    line[i] = vec(share * length * math.cos(rake), swing, share * length * math.sin(rake) + rise)
    key[i + 1] = ("%.3f %.3f %.2f"):format(share, swing, rise)
  end
  local x = way * math.cos(slope - rake) + Z * math.sin(slope - rake)
  return {
    line = line, frame = { origin = first:lerp(last, 0.5), x = x, y = left },
    key = table.concat(key, " "),
  }
end

---How far one end of a rail can slip down its post: to just above the rail below, or the ground.
---@param bay FenceBay
---@param number integer
---@return number
function Frame:room_to_drop(bay, number)
  local rail, chord = self.size.rail, bay.line[#bay.line] - bay.line[1]
  local run = vec(chord.x, chord.y):length()
  local thickness = 2.2 * rail.half_height * chord:length() / run + 0.01
  local room = rail.heights[number] - (rail.heights[number - 1] or 0) - thickness
  return self.size.rails_follow_posts and #bay.line == 2 and math.abs(chord.z) < run / 2
    and math.max(0, math.min(room, DROP_SHARE * run)) or 0
end

---A broken rail is gone, or has slipped at one end if no pickets hold it up. One always stays.
---@param bay FenceBay
---@param number integer
---@return number? drop at the second post, or if negative at the first; nil if it is gone
function Frame:rail_damage(bay, number)
  local size, pickets = self.size, self.layout.site.p.pickets
  local random = size.wear.broken > 0 and tenon.random("rail", bay.key, number)
  if not random or random() >= size.wear.broken then
    return 0
  end
  local stays = number == (pickets and size.picket.nailed_to or #size.rail.heights)
  if not stays and (pickets or random() < 0.5) then
    return nil
  end
  return pickets and 0 or self:room_to_drop(bay, number) * (random() < 0.5 and -1 or 1)
end

---Where a rail runs, less its height.
---@param bay FenceBay
---@param usual FenceSpan
---@param height number
---@param drop number
---@return FenceSpan
function Frame:worn_span(bay, usual, height, drop)
  if not self:leans(bay) and drop == 0 then
    return usual
  elseif #bay.line > 2 then
    local frame = usual.frame
    local origin = self.leant(bay, frame.origin, height)
    return { line = usual.line, key = usual.key, frame = {
      origin = origin, x = self.leant(bay, frame.origin + frame.x, height) - origin,
      y = self.leant(bay, frame.origin + frame.y, height) - origin,
    } }
  end
  local line = self:leaning_line(bay, height)
  local slipped, ends = drop < 0 and 1 or 2, { line[1], line[2] }
  ends[slipped] = self:leaning_line(bay, height - math.abs(drop))[slipped] - Z * math.abs(drop)
  local span, chord = self:standard_span(ends), (ends[2] - ends[1]):unit()
  local frame, normal = span.frame, (Z + bay.from.lean:lerp(bay.to.lean, 0.5)):cross(chord):unit()
  local roll = math.deg(math.asin(frame.y:cross(normal):dot(chord)))
  frame.x, frame.y = frame.x:turned(chord, roll), normal
  return span
end

---@param span FenceSpan
---@param height number
---@param face integer
---@param grain integer
function Frame:place_rail(span, height, face, grain)
  local rail, flaw, frame = self.size.rail, self.flaw, span.frame
  local key = ("%s %d %d"):format(span.key, #span.line == 2 and not rail.model and grain or 0,
    rail.offset ~= 0 and face or 0)
  local part = self:part("rail", key, function()
    return members.rail(rail, span.line, face * rail.offset,
      { rail.setback + flaw.start_gap, rail.setback + flaw.end_gap })
  end)
  self.prop:place(part, { origin = frame.origin + Z * height, x = frame.x, y = frame.y })
end

---Also moves the bay's line to where its rails really run, for the pickets to follow.
---@param bay FenceBay
function Frame:add_rails(bay)
  local span = self:standard_span(bay.line)
  local frame, up = span.frame, span.frame.x:cross(span.frame.y)
  for i, point in ipairs(span.line) do
    bay.line[i] = frame.origin + frame.x * point.x + frame.y * point.y + up * point.z
  end
  for number, height in ipairs(self.size.rail.heights) do
    local drop = self:rail_damage(bay, number)
    if drop then
      self:place_rail(self:worn_span(bay, span, height, drop), height, bay.path.face,
        (bay.to.luck + number) % GRAINS)
    end
  end
end

---One box, or one for each stretch of a bend.
---@param bay FenceBay
function Frame:add_collider(bay)
  local size = self.size
  local post, picket = size.post, size.picket
  local height = self.layout.site.p.pickets and math.max(post.height, picket.top) or post.height
  local width = math.max(post.width, 2 * (picket.back + picket.width))
  local line = self:leaning_line(bay, height / 2)
  local stride, first = #line - 1, line[1]
  local middle = line[(#line + 1) // 2]
  local bow = #line > 2 and (middle - first):cross((line[#line] - first):unit()):length() or 0
  while stride > 1 and bow > post.width / 2 do
    stride, bow = stride // 2, bow / 4
  end
  for i = 1, #line - 1, stride do
    local chord = line[i + stride] - line[i]
    local cosine = vec(chord.x, chord.y):length() / chord:length()
    self.prop:add_block_collider {
      origin = line[i] + chord / 2 + Z * (height / 2), x = chord, y = Z:cross(chord),
      size = { chord:length() + post.depth, width, height * cosine },
    }
  end
end

---@param prop Prop
---@param layout FenceLayout
---@param flaw Flaws
---@param materials { timber: Material, iron: Material }
---@return FenceFrame
return function(prop, layout, flaw, materials)
  local frame = setmetatable({
    prop = prop, layout = layout, size = layout.size, flaw = flaw, parts = {},
    style = { material = materials.timber }, iron = materials.iron,
    room = tenon.room(0.5),
  }, Frame)
  frame:add_posts()
  for _, bay in ipairs(layout.bays) do
    if not bay.gate then
      frame:add_rails(bay)
      frame:add_collider(bay)
    end
  end
  return frame
end
