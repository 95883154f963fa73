-- The dimensions that follow from the fence's parameters. Depth runs along the fence and width
-- across it. Heights are from the ground, and sideways distances are toward the pickets.

local tenon = require "tenon"
local models = require "tenon.fence.models"
local vec = tenon.vec

local POST_HEIGHT, PICKET_HEIGHT, PICKET_FOOT, RAIL_LENGTH = 1.05, 1, 0.05, 2.4
local BITE = 0.002 -- of a rail into the backs of its pickets
local TOP_RAIL_DROP = 0.2
local REVEAL = 0.0004 -- the least step between parallel faces of two members
local PICKET_STEP = 0.01 -- of the lengths that pickets are cut to
local DERELICT = { missing = 0.25, variation = 0.08, tilt = 6, lean = 5, broken = 0.25, sag = 0.06 }
local HALF_RAIL = {
  { 0, -0.0445 }, { 0.015, -0.0445 }, { 0.019, -0.0405 },
  { 0.019, 0.0405 }, { 0.015, 0.0445 }, { 0, 0.0445 },
}

---@param p Parameters
---@return Vec[]
local function drawn_section(p)
  local drawings = p.profile and p.profile:curves()
    or { tenon.curve.through { points = HALF_RAIL } }
  if #drawings > 1 then
    tenon.refuse(("a profile is one curve, and this has %d"):format(#drawings), p.profile)
  end
  local section, fault = drawings[1]:mirrored_section {
    distance = p.mirror_distance, snap = p.snap_distance, weld = p.consolidate_seam,
  }
  if not section then
    tenon.refuse(assert(fault), p.profile or nil)
  end
  return assert(section)
end

---@param p Parameters
---@param model FenceModel
---@return Vec[] the rectangle round its section
local function model_section(p, model)
  if p.profile then
    tenon.refuse("give either a rail or a profile, not both")
  end
  local half = model.size * (models.plausible(p.rail, model.size.x, RAIL_LENGTH) / model.size.x / 2)
  return { vec(-half.y, -half.z), vec(half.y, -half.z), vec(half.y, half.z), vec(-half.y, half.z) }
end

---@param p Parameters
---@return FenceRail
local function rail_of(p)
  local model = models.rail(p.rail)
  local section = model and model_section(p, model) or drawn_section(p)
  local scale, wide, tall = p.rail_scale * (1 + p.bulk_adjust), 0, 0
  for i, point in ipairs(section) do
    wide, tall = math.max(wide, math.abs(point.x)), math.max(tall, math.abs(point.y))
    section[i] = point * scale
  end
  if math.max(wide, tall) > 0.5 and math.max(wide, tall) * scale > 0.5 then
    tenon.refuse(("the rail would be %g by %g m; make it in metres, or set rail_scale")
      :format(2 * wide * scale, 2 * tall * scale), p.rail or p.profile or nil)
  end
  ---@class FenceRail
  ---@field heights number[] of their middles, from the lowest up
  ---@field setback number of each end from the middle of its post
  local rail = {
    model = model, section = section, half_width = wide * scale, half_height = tall * scale,
    offset = p.rail_offset, straight = p.straight_rails or model ~= false,
  }
  return rail
end

---@param p Parameters
---@param usual number its height, if neither a parameter nor a model gives one
---@return FencePost
local function post_of(p, usual)
  local model, bulk = models.upright(p.post, false), 1 + p.bulk_adjust
  local given, burial, section = p.post_height, p.post_burial_depth, vec(p.post_depth, p.post_width)
  if model then
    given = given or math.max(models.plausible(p.post, model.size.z, 1.2) - burial, 0.3)
    section = model.size * ((given + burial) / model.size.z)
  end
  local nominal = (given or usual) * bulk
  local height = math.max(nominal + p.height_adjust, 0.25)
  ---@class FencePost
  local post = {
    model = model, depth = section.x * bulk, width = section.y * bulk, height = height,
    nominal = nominal, burial = burial * height / nominal, cap = p.post_cap,
  }
  post.least = math.min(post.depth, post.width)
  post.diagonal = vec(post.depth, post.width):length()
  post.crown = math.min((post.cap == "pyramid" and 0.3 or 0.05) * post.least, 0.2 * height)
  return post
end

---@param p Parameters
---@param model FenceModel|false
---@param length number|false as it was given or modelled
---@param post FencePost
---@return FencePicket
local function picket_of(p, model, length, post)
  local bulk, added = 1 + p.bulk_adjust, post.height - post.nominal
  local given = length or post.model and post.nominal / bulk - PICKET_FOOT or PICKET_HEIGHT
  local section = model and model.size * (given / model.size.z)
    or vec(p.picket_depth, p.picket_width)
  local height = math.max(given * bulk + added, 0.1)
  ---@class FencePicket
  ---@field bite number of the rails into its back
  ---@field back number where its bounds start, sideways
  ---@field nailed_to? integer the highest rail that every picket reaches
  local picket = {
    model = model, depth = section.x * bulk, width = section.y * bulk, height = height,
    top = (model and height + PICKET_FOOT * bulk or post.height) + p.picket_top_offset,
    style = p.picket_top, burial = p.picket_burial_depth * post.height / post.nominal,
    step = PICKET_STEP, nails = p.nails,
  }
  local crowns = { flat = 0, pointed = 0.62, round = 0.5, ["dog-ear"] = 0.25 }
  picket.crown = math.min(crowns[picket.style] * picket.depth, 0.2 * height)
  return picket
end

---The middles of as many of the rails as fit.
---@param p Parameters
---@param low number
---@param high number
---@param half_height number
---@return number[]
local function rail_heights(p, low, high, half_height)
  low = math.min(low, high)
  local count = math.min(p.rail_count, math.floor((high - low) / (2 * half_height + 0.004)) + 1)
  if count < p.rail_count then
    tenon.note(("only %d of the %d rails fit"):format(count, p.rail_count))
  end
  local heights = {}
  for i = 1, count do
    local share = count > 1 and (i - 1) / (count - 1) or 1
    heights[i] = low + (high - low) * share + p.rails_vertical_offset
  end
  return heights
end

---Where a section's flat sides, or its flat top and bottom, lie.
---@param section Vec[]
---@param axis "x"|"y"
---@return number[]
local function flats_of(section, axis)
  local flats = {}
  for i, point in ipairs(section) do
    local side = section[i % #section + 1] - point
    flats[#flats + 1] = math.abs(side[axis]) < 0.015 * side:length() and point[axis] or nil
  end
  return flats
end

---The nearest place to `wanted` at which none of the faces is flush with any of the planes.
---@param wanted number
---@param faces number[] from that place
---@param planes number[]
---@param reveal number
---@return number
local function with_reveal(wanted, faces, planes, reveal)
  for _, steps in ipairs { 0, -1, 1, -2, 2, -3, 3 } do
    local place, least = wanted + steps * reveal, math.huge
    for _, face in ipairs(faces) do
      for _, plane in ipairs(planes) do
        least = math.min(least, math.abs(place + face - plane))
      end
    end
    if least > 0.99 * reveal then
      return place
    end
  end
  return wanted
end

---Steps the rails' faces back from those of the posts and pickets, as a joiner would.
---@param size FenceSizes
local function leave_reveals(size)
  local post, picket, rail = size.post, size.picket, size.rail
  local sides = flats_of(rail.section, "x")
  rail.offset = with_reveal(rail.offset, sides, {
    post.width / 2, -post.width / 2, post.depth / 2, -post.depth / 2,
    picket.back, picket.back + picket.width,
  }, REVEAL)
  local levels = { post.height, -post.burial, picket.top - picket.height }
  local steps = math.ceil(size.wear.variation / picket.step)
  for step = -steps, steps do
    levels[#levels + 1] = picket.top + step * picket.step
  end
  for i, height in ipairs(rail.heights) do
    rail.heights[i] = with_reveal(height, flats_of(rail.section, "y"), levels, REVEAL)
  end
  -- At a square corner, one rail's end lies beside the other's side. Its length is rounded.
  local setback, planes = 0.15 * post.least, {}
  for i, side in ipairs(sides) do
    planes[i] = math.abs(side + rail.offset)
  end
  rail.setback = with_reveal(setback, { 0 }, planes, 0.15 * setback + REVEAL)
end

---A modelled picket may be thinner at its rails than elsewhere.
---@param picket FencePicket
---@param rail FenceRail
---@return number from the back of its bounds to its own
local function recess_of(picket, rail)
  local model, height = picket.model, rail.heights[#rail.heights]
  if not (model and height) then
    return 0
  end
  local from = vec(0, model.size.y / 2, (height - picket.top) / picket.height * model.size.z)
  local distance = model.shape:cast { from = from + vec(0, model.size.y), toward = { 0, -1, 0 } }
  return distance and (distance / model.size.y - 1) * picket.width or 0
end

---Works out which joints the parameters leave whole, on a slope too. Only those have budgets.
---@param size FenceSizes
local function find_joints(size)
  local post, picket, rail = size.post, size.picket, size.rail
  local reach = 1.8 * rail.half_height + 0.01 -- of a section that is cut plumb on a steep rake
  local within_posts, covered = #rail.heights > 0, false
  local lowest = picket.top - picket.height
  local highest = picket.top - picket.crown - size.wear.variation
  for i, height in ipairs(rail.heights) do
    within_posts = within_posts and height - reach > 0 and height + reach < post.height - post.crown
    covered = covered or height - reach > lowest and height + reach < highest
    if height - rail.half_height > lowest and height + rail.half_height < highest then
      picket.nailed_to = i
    end
  end
  local room = post.least / 2 - 1.4 * rail.setback - math.abs(rail.offset) - 0.003
  size.rails_meet_posts = within_posts and room > 0
  size.rails_end_in_posts = within_posts and room > rail.half_width
  local overlap = math.min(rail.offset + rail.half_width - picket.back,
    picket.back + picket.width - rail.offset + rail.half_width)
  size.pickets_meet_rails = covered and overlap > 0.9 * picket.bite
end

---@param p Parameters
---@param picket FencePicket
---@return FenceWear
local function wear_of(p, picket)
  ---@class FenceWear
  local wear = {
    missing = p.missing_chance or DERELICT.missing * p.wear_adjust,
    variation = math.min(p.height_variation or DERELICT.variation * p.wear_adjust,
      0.4 * picket.height),
    tilt = p.max_tilt or DERELICT.tilt * p.wear_adjust,
    lean = math.tan(math.rad(p.max_lean or DERELICT.lean * p.wear_adjust)),
    broken = p.broken_chance or DERELICT.broken * p.wear_adjust,
    sag = p.gate_sag or DERELICT.sag * p.wear_adjust,
  }
  return wear
end

---@param p Parameters
---@return FenceSizes
return function(p)
  local board = models.upright(p.picket, true)
  local length = p.picket_height
    or board and models.plausible(p.picket, board.size.z, PICKET_HEIGHT)
  local post = post_of(p, board and length + PICKET_FOOT or POST_HEIGHT)
  local picket, rail = picket_of(p, board, length, post), rail_of(p)
  local top = board and p.pickets and math.min(post.height, picket.top) or post.height
  rail.heights = rail_heights(p, p.bottom_rail_height * post.height / post.nominal,
    top - TOP_RAIL_DROP, rail.half_height)
  -- A modelled rail may be rough, so it bites deeper.
  picket.bite = math.min(rail.model and math.max(BITE, rail.half_width / 5) or BITE,
    picket.width / 2, rail.half_width)
  picket.back = rail.half_width - picket.bite - recess_of(picket, rail)

  ---@class FenceSizes
  ---@field sway number the most by which a post's top may be from over its foot
  ---@field rails_follow_posts boolean as those lean; and they may slip down them
  ---@field rails_meet_posts boolean
  ---@field rails_end_in_posts boolean
  ---@field pickets_meet_rails boolean
  local size = {
    post = post, picket = picket, rail = rail, bulk = 1 + p.bulk_adjust, wear = wear_of(p, picket),
    least_gap = 0.002,
    least_bay = post.depth + picket.depth + 0.006, -- holds one picket
  }
  size.spacing = math.max(p.post_spacing, size.least_bay)
  -- Rails that stand far out from their posts would run into each other if the posts leant.
  size.rails_follow_posts = math.abs(rail.offset) + rail.half_width <= post.diagonal
  size.sway = size.rails_follow_posts and size.wear.lean * (post.height + post.burial) or 0
  leave_reveals(size)
  find_joints(size)
  return size
end
