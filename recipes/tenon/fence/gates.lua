-- Hangs each gate so that it swings clear of the fence and the ground.
--
-- A gate would rather open away from its pickets, on the first of its posts. It tries the other
-- post, and then the other way.

local tenon = require "tenon"
local leaves = require "tenon.fence.leaf"
local vec = tenon.vec

local Z = vec(0, 0, 1)
local LATCH_GAP, MEETING_GAP, GROUND_GAP = 0.012, 0.006, 0.02
local ARC_STEPS = 9 -- in a quarter turn
local PROBE_STEP = 0.05 -- between samples of the ground

---One leaf's place. It runs along `way` from its hinge, and opens toward `side`.
---@class FenceHanging
---@field hinge Vec
---@field way Vec
---@field side Vec
---@field post Vec the middle of its post, from the hinge, as the leaf has it
---@field reach number
---@field back number where its far face is, as the leaf has it
---@field boards_lead boolean

---@alias FenceOutline Vec[] convex, as seen from above

---Whether one of the sides of `a` has all of `b` beyond it (the separating axis test).
---@param a FenceOutline
---@param b FenceOutline
---@return boolean
local function has_parting_side(a, b)
  for i, from in ipairs(a) do
    local to = a[i % #a + 1]
    local spans = {}
    for which, outline in ipairs { a, b } do
      local low, high = math.huge, -math.huge
      for _, point in ipairs(outline) do
        local beyond = (point.x - from.x) * (to.y - from.y) - (point.y - from.y) * (to.x - from.x)
        low, high = math.min(low, beyond), math.max(high, beyond)
      end
      spans[which] = { low = low, high = high }
    end
    if spans[2].low > spans[1].high or spans[2].high < spans[1].low then
      return true
    end
  end
  return false
end

---@param from Vec
---@param to Vec
---@param widths number[] to each side, at either end
---@param past number[] by which it goes on beyond each
---@return FenceOutline
local function strip(from, to, widths, past)
  local way = vec(to.x - from.x, to.y - from.y):unit()
  local left, first, last = Z:cross(way), from - way * past[1], to + way * past[2]
  return {
    first - left * widths[1], last - left * widths[2], last + left * widths[2],
    first + left * widths[1],
  }
end

---@param frame FenceFrame
---@param footing FenceFooting
---@param sway number
---@return FenceOutline
local function post_outline(frame, footing, sway)
  local along, half = footing.x * (frame.size.post.depth / 2), frame.size.post.width / 2 + sway
  return strip(footing.at - along, footing.at + along, { half, half }, { sway, sway })
end

---Adds the outlines of a bay and its posts, with all that their lean may take.
---@param frame FenceFrame
---@param bay FenceBay
---@param outlines FenceOutline[]
local function add_outlines(frame, bay, outlines)
  local size, line = frame.size, bay.line
  local post, picket, rail = size.post, size.picket, size.rail
  local tall, sways = 2 * math.max(post.height, picket.top, picket.height), {}
  for i, footing in ipairs { bay.from, bay.to } do
    sways[i] = footing.lean:length() * (tall + footing.level - footing.at.z)
    outlines[#outlines + 1] = post_outline(frame, footing, sways[i])
  end
  local width = bay.gate and leaves.EYE_RADIUS - leaves.section(size, true).back
    or math.max(rail.half_width + math.abs(rail.offset),
      frame.layout.site.p.pickets and picket.back + picket.width or 0)
  local function sway_at(point)
    return math.abs(sways[1] + (sways[2] - sways[1]) * frame.share_along(bay, point))
  end
  for i = 2, #line do
    local first, last = sway_at(line[i - 1]), sway_at(line[i])
    local mitre = #line > 2 and picket.depth / 4 or 0 -- a picket stands out from a bend
    outlines[#outlines + 1] = strip(line[i - 1], line[i],
      { width + first + mitre, width + last + mitre }, { first, last })
  end
end

---What stands near enough to a gate to be in its way.
---@param frame FenceFrame
---@param gate FenceBay
---@return FenceOutline[]
local function obstacles_round(frame, gate)
  local outlines, at, headroom = {}, gate.from.at, frame.layout.site.headroom
  local reach = 2 * (gate.to.at - at):length() + 2
  for _, bay in ipairs(frame.layout.bays) do
    local from, to = bay.from.at, bay.to.at
    local near = reach + 2 * (math.abs(to.x - from.x) + math.abs(to.y - from.y))
    if bay ~= gate and math.abs(from.x - at.x) < near and math.abs(from.y - at.y) < near
      and math.abs(from.z - at.z) < headroom + math.abs(to.z - from.z) then
      add_outlines(frame, bay, outlines)
    end
  end
  for _, footing in ipairs(frame.layout.posts) do
    if not footing.shortest and math.abs(footing.at.z - at.z) < headroom then
      outlines[#outlines + 1] = post_outline(frame, footing, 0)
    end
  end
  return outlines
end

---A point of the leaf, when that is open by a share of its quarter turn.
---@param hanging FenceHanging
---@param x number
---@param y number
---@param share number
---@return Vec
local function swung(hanging, x, y, share)
  local sine, cosine = math.sin(share * math.pi / 2), math.cos(share * math.pi / 2)
  return hanging.hinge + hanging.way * (x * cosine - y * sine)
    + hanging.side * (x * sine + y * cosine)
end

---@param hanging FenceHanging
---@param obstacles FenceOutline[]
---@return boolean
local function is_blocked(hanging, obstacles)
  local radius, eye = vec(hanging.reach, hanging.back):length(), leaves.EYE_RADIUS
  local swept = { swung(hanging, -eye, hanging.back, 0), swung(hanging, radius, hanging.back, 0) }
  local outside = radius / math.cos(math.pi / 4 / ARC_STEPS) -- so that the sides clear the arc
  for step = 0.5, ARC_STEPS do
    swept[#swept + 1] = swung(hanging, outside, 0, step / ARC_STEPS)
  end
  swept[#swept + 1] = swung(hanging, -eye, radius, 0)
  for _, outline in ipairs(obstacles) do
    if not (has_parting_side(outline, swept) or has_parting_side(swept, outline)) then
      return true
    end
  end
  return false
end

---How far the ground that a leaf passes over rises above its hinge's foot.
---@param site FenceSite
---@param hanging FenceHanging
---@return number
local function rise_under(site, hanging)
  local highest, rings = 0, math.ceil(hanging.reach / PROBE_STEP)
  for ring = 0, site.ground and rings or -1 do
    for step = 0, 2 * ARC_STEPS do
      for _, y in ipairs { 0, hanging.back } do
        local point = swung(hanging, hanging.reach * ring / rings, y, step / 2 / ARC_STEPS)
        highest = math.max(highest, (site:ground_at(point) or -math.huge) - hanging.hinge.z)
      end
    end
  end
  return highest
end

---@param frame FenceFrame
---@param bay FenceBay
---@param on_first boolean which of its posts the leaf hangs from
---@param boards_lead boolean
---@return FenceHanging
local function hanging_of(frame, bay, on_first, boards_lead)
  local chord, across = bay.line[2] - bay.line[1], leaves.section(frame.size, boards_lead)
  local way = chord:unit() * (on_first and 1 or -1)
  local side = Z:cross(chord:unit()) * (bay.path.face * (boards_lead and 1 or -1))
  local own, other = on_first and bay.from or bay.to, on_first and bay.to or bay.from
  local post = vec(-frame:post_reach(own, way) - leaves.EYE_RADIUS - 0.001, across.ledge)
  local room, gap = chord:length() + post.x - frame:post_reach(other, way), LATCH_GAP
  if bay.gate.leaves == 2 then
    room, gap = (room - leaves.EYE_RADIUS - 0.001) / 2, MEETING_GAP
  end
  -- Its far corner swings wider than the leaf is long.
  local radius = math.max(room - gap / 2, 0)
  return {
    hinge = bay.line[on_first and 1 or 2] - way * post.x - side * post.y, way = way, side = side,
    post = post, back = across.back, boards_lead = boards_lead,
    reach = math.min(room - gap, math.sqrt(math.max(radius ^ 2 - across.back ^ 2, 0))),
  }
end

---@param size FenceSizes
---@param reach number
---@return integer
local function most_boards(size, reach)
  return math.floor((reach - leaves.HEEL - 0.006) / (size.picket.depth + size.least_gap))
end

---@param size FenceSizes
---@param rise number of the ground
---@return number the height of the boards' feet
local function foot_over(size, rise)
  local picket = size.picket
  return math.max(0.03, math.min(picket.top - picket.height, 0.3 * size.post.height),
    rise + GROUND_GAP + size.wear.sag)
end

---The first way to hang it that needs no shorter boards, or else the one that needs least.
---@param frame FenceFrame
---@param bay FenceBay
---@return FenceHanging[]? nil if there is none
---@return number foot
---@return string why not
local function choose_hangings(frame, bay)
  local size, site, obstacles = frame.size, frame.layout.site, obstacles_round(frame, bay)
  local best, lowest = nil, math.max(foot_over(size, 0), size.post.height / 2) + 1e-9
  local choices = bay.gate.leaves == 2 and { { true, false } } or { { true }, { false } }
  for _, boards_lead in ipairs { false, true } do
    for _, posts in ipairs(choices) do
      local hangings, rise = {}, 0
      for i, on_first in ipairs(posts) do
        local hanging = hanging_of(frame, bay, on_first, boards_lead)
        if hanging.reach < 0.1 or most_boards(size, hanging.reach) < 1 then
          return nil, 0, "is too narrow for one"
        end
        hangings[i] = hanging
        rise = is_blocked(hanging, obstacles) and math.huge
          or math.max(rise, rise_under(site, hanging))
      end
      if foot_over(size, rise) < lowest then
        best, lowest = hangings, foot_over(size, rise)
      end
      if best and lowest <= foot_over(size, 0) then
        return best, lowest, ""
      end
    end
  end
  return best, lowest, "has no room to swing"
end

---@param frame FenceFrame
---@param reach number
---@return integer
local function board_count(frame, reach)
  local p, depth = frame.layout.site.p, frame.size.picket.depth
  local wanted = (reach + p.picket_gap) / (depth + p.picket_gap) * (1 + p.density_adjust)
  local count = math.max(2, p.pickets and math.floor(wanted + 0.5) or 2)
  return math.min(most_boards(frame.size, reach), count)
end

---The hinge's axis points up or down, so that a positive turn about it opens the gate.
---@param frame FenceFrame
---@param hanging FenceHanging
---@param foot number
---@param key string
local function hang(frame, hanging, foot, key)
  local size, prop, random = frame.size, frame.prop, tenon.random("gate", key)
  ---@type FenceLeaf
  local leaf = {
    reach = hanging.reach, foot = foot, boards_lead = hanging.boards_lead, random = random,
    sag = math.min(size.wear.sag, 0.15 * hanging.reach) * random(0.6, 1),
    boards = board_count(frame, hanging.reach), iron = frame.iron,
  }
  local axis, left = hanging.way:cross(hanging.side), Z:cross(hanging.way)
  local hinge = prop:pivot("hinge",
    { at = hanging.hinge, axis = frame.flaw.wrong_way and -axis or axis })
  local function add(carrier, name, solids)
    local handed = axis.z > 0 and solids or solids:mirrored { 0, 1, 0 }
    carrier:place(prop:define(name, handed, frame.style, key),
      { origin = hanging.hinge, x = hanging.way, y = left })
  end
  if size.picket.model then
    add(hinge, "gate", leaves.frame(size, leaf))
    add(hinge, "gate", leaves.boards(size, leaf))
  else
    add(hinge, "gate", tenon.shape.group { leaves.frame(size, leaf), leaves.boards(size, leaf) })
  end
  add(prop, "hook", leaves.hooks(size, leaf, hanging.post))
  local top = leaves.top(size, foot)
  local block = {
    origin = swung(hanging, hanging.reach / 2, hanging.back / 2, 0) + Z * ((foot + top) / 2),
    x = hanging.way, y = left, size = { hanging.reach, -hanging.back, top - foot },
  }
  hinge:add_block_collider(block)
  frame.room:claim(block)
end

---@param frame FenceFrame
return function(frame)
  for _, bay in ipairs(frame.layout.bays) do
    if bay.gate then
      local hangings, foot, fault = choose_hangings(frame, bay)
      if not hangings then
        tenon.note(("left out: the leaf of %s, which %s"):format(bay.gate.name, fault))
      end
      for i, hanging in ipairs(hangings or {}) do
        hang(frame, hanging, foot, bay.key .. " " .. i)
      end
    end
  end
end
