-- Nails the pickets to a frame, and wears them.
--
-- All claim their room upright first, and one that finds none is left out. Then each tilts as far
-- as its wear asks and its neighbours allow.

local tenon = require "tenon"
local members = require "tenon.fence.members"
local vec = tenon.vec

local Z = vec(0, 0, 1)
local GRAINS = 7 -- meshes of each length, which differ only in their texture
local CLEARANCE = 0.001

---@class FenceBoard
---@field at Vec on the bay's line, beside the rails
---@field x Vec along the bay, and square to `up`
---@field up Vec which leans with the posts
---@field rise integer steps by which its top is higher than usual
---@field steps integer by which it is longer than usual
---@field tilt number radians
---@field luck number the least lucky go missing; it picks the grain too
---@field claim integer

---The height that pickets hang and tilt about.
---@param size FenceSizes
---@return number
local function nail_height(size)
  return size.rail.heights[size.picket.nailed_to] or size.picket.top / 2
end

---@param size FenceSizes
---@param board FenceBoard
---@param tilt number
---@return Block block
---@return Vec top
local function posed(size, board, tilt)
  local picket, nail, at, x, up = size.picket, nail_height(size), board.at, board.x, board.up
  local length = picket.height + board.steps * picket.step
  local top = picket.top + board.rise * picket.step - nail
  if tilt ~= 0 then
    x, up = x * math.cos(tilt) - up * math.sin(tilt), up * math.cos(tilt) + x * math.sin(tilt)
  end
  local function above_nail(height)
    return vec(at.x + up.x * height, at.y + up.y * height, at.z + nail + up.z * height)
  end
  return {
    origin = above_nail(top - length / 2), x = x, y = up:cross(x),
    size = { picket.depth + CLEARANCE, picket.width + CLEARANCE, length + CLEARANCE },
  }, above_nail(top)
end

---Where the pickets of a bay stand, with even gaps between them and at the posts.
---@param frame FenceFrame
---@param bay FenceBay
---@return Station[]
---@return number length of the line that they are on
local function stations(frame, bay)
  local size, p = frame.size, frame.layout.site.p
  local picket = size.picket
  local aside = picket.back + picket.width / 2 + frame.flaw.picket_lift
  local nails = frame:leaning_line(bay, nail_height(size))
  local line = tenon.curve.through { points = nails }:offset(bay.path.face * aside):in_plan()
  if not line then
    return {}, 0
  end
  local function reach(footing, distance)
    local tangent = line:at(distance).tangent
    return frame:post_reach(footing, vec(tangent.x, tangent.y):unit())
  end
  local start = reach(bay.from, 0)
  local clear = line:length() - start - reach(bay.to, line:length())
  local wanted = (clear - p.picket_gap) / (picket.depth + p.picket_gap) * (1 + p.density_adjust)
  local count = math.min(math.max(1, math.floor(wanted + 0.5)),
    math.floor((clear - size.least_gap) / (picket.depth + size.least_gap)))
  local margin = (clear - count * picket.depth) / (count + 1) + picket.depth / 2
  return count < 1 and {}
    or line:stations { count = count, from = start + margin, to = start + clear - margin },
    line:length()
end

---Sets a board's length, so that its foot stays where it should be whatever its top does.
---@param frame FenceFrame
---@param board FenceBoard
---@param bay FenceBay
local function cut_to_length(frame, board, bay)
  local picket, site = frame.size.picket, frame.layout.site
  local steps, top = board.rise, picket.top + board.rise * picket.step
  if picket.burial > 0 then
    local ground = site.ground and site.ground:drop(site.origin + board.at + Z * picket.top, 0)
    local span = bay.to.at - bay.from.at
    local share = (board.at - bay.from.at):dot(vec(span.x, span.y)) / (span.x ^ 2 + span.y ^ 2)
    local below = ground and ground.z - site.origin.z - board.at.z
      or math.min(0, bay.from.at.z + share * span.z - board.at.z)
    local length = math.max(top - math.min(below, 0.05) + picket.burial, 0.05)
    steps = math.max(math.ceil((length - picket.height) / picket.step - 1e-6), steps)
  end
  board.steps = steps
end

---@param frame FenceFrame
---@param bay FenceBay
---@param boards FenceBoard[]
local function claim_bay(frame, bay, boards)
  local size, random = frame.size, tenon.random("pickets", bay.key)
  local picket, wear = size.picket, size.wear
  local rises = math.floor(wear.variation / picket.step + 1e-6)
  local all, length = stations(frame, bay)
  for _, station in ipairs(all) do
    local up, x = Z, vec(station.tangent.x, station.tangent.y)
    if frame:leans(bay) then
      up = (Z + frame.leant(bay, station.point, 1) - frame.leant(bay, station.point, 0)):unit()
      x = station.tangent - up * station.tangent:dot(up)
    end
    -- It tilts no further than to the middle of a post.
    local room = math.min(station.distance, length - station.distance) - picket.depth / 2
    local most = math.min(math.rad(wear.tilt), room / (picket.height + wear.variation))
    ---@type FenceBoard
    local board = {
      at = station.point, x = x:unit(), up = up,
      rise = math.floor(random(-rises, rises + 1)),
      tilt = most * random(-1, 1) * random(0.3, 1),
      luck = random(), steps = 0, claim = 0,
    }
    cut_to_length(frame, board, bay)
    local clear, claim = frame.room:claim((posed(size, board, 0)))
    board.claim = claim
    boards[#boards + 1] = clear and board or nil
  end
end

---The least luck that keeps a board, so that the share that is missing is exact.
---@param boards FenceBoard[]
---@param missing number
---@return number
local function luck_needed(boards, missing)
  local count, lucks = math.floor(missing * #boards + 0.5), {}
  if count == 0 then
    return 0
  end
  for i, board in ipairs(boards) do
    lucks[i] = board.luck
  end
  table.sort(lucks)
  return lucks[count + 1] or math.huge
end

---@param frame FenceFrame
---@param board FenceBoard
---@return Shape
local function picket_shape(frame, board)
  local size, picket, depths = frame.size, frame.size.picket, {}
  local length = picket.height + board.steps * picket.step
  for i, height in ipairs(size.pickets_meet_rails and size.rail.heights or {}) do
    depths[i] = picket.top + board.rise * picket.step - height
  end
  return members.picket(picket, length,
    { depths = depths, half_height = size.rail.half_height, material = frame.iron })
end

---@param frame FenceFrame
---@param board FenceBoard
---@param face integer
local function place(frame, board, face)
  local tilt = 0
  for _, share in ipairs(board.tilt ~= 0 and { 1, 0.5, 0.2 } or {}) do
    if frame.room:claim(posed(frame.size, board, share * board.tilt), board.claim) then
      tilt = share * board.tilt
      break
    end
  end
  local block, top = posed(frame.size, board, tilt + frame.flaw.picket_tilt * (-1) ^ board.claim)
  local grain = frame.size.picket.model and 0 or math.floor(board.luck * 1e6) % GRAINS
  local part = frame:part("picket", board.steps .. " " .. board.rise .. " " .. grain, function()
    return picket_shape(frame, board)
  end)
  frame.prop:place(part, face < 0 and { origin = top, x = block.x, y = block.y }
    or { origin = top, x = -block.x, y = -block.y })
end

---@param frame FenceFrame
return function(frame)
  local paths, boards = frame.layout.site.paths, {}
  for _, path in ipairs(paths) do
    boards[path] = {}
  end
  for _, bay in ipairs(frame.layout.bays) do
    if not bay.gate then
      claim_bay(frame, bay, boards[bay.path])
    end
  end
  for _, path in ipairs(paths) do
    local needed = luck_needed(boards[path], frame.size.wear.missing)
    for _, board in ipairs(boards[path]) do
      if board.luck >= needed then
        place(frame, board, path.face)
      end
    end
  end
end
