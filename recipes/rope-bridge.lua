-- A plank footbridge slung between four posts.
--
-- Metres. X runs along the span and Z is up. Read it as a joiner would: the dimensions, then the
-- parts, each placed from the part that carries it, then the budgets, then the ways to break them.

local tenon = require "tenon"
local materials, cordage = require "tenon.materials", require "tenon.bridge.cordage"
local reference_budgets = require "tenon.bridge.reference"
local vec, curve, shape = tenon.vec, tenon.curve, tenon.shape
local budget, measure = tenon.budget, tenon.measure

local X, Y, Z = vec(1, 0, 0), vec(0, 1, 0), vec(0, 0, 1)
local SIDES = { -1, 1 }

-- Dimensions ------------------------------------------------------------------------------------

---@alias Pole { height: number, foot: number, head: number, chamfer: number, segments: integer }

local POST = { height = 1.48, foot = 0.068, head = 0.060, chamfer = 0.014, segments = 16 }
local STAKE = { height = 0.36, foot = 0.042, head = 0.042, chamfer = 0.012, segments = 12 }
local SILL = { side = 0.10, top = 0.50, chamfer = 0.005 }
local PLANK = { width = 0.13, thickness = 0.03, chamfer = 0.005, pitch = 0.1684, seat = 0.004 }
local FOOT_ROPE = { radius = 0.017, bite = 0.006, tied_at = 0.20 }
local HAND_ROPE = { radius = 0.016, sag = 0.10, tied_at = 1.30 }
local SUSPENDER = { radius = 0.008, every = 3, bite = 0.003 }
local LASHING = { thickness = 0.02, width = 0.036, bite = 0.0025, apart = 0.034 }
local PITCH_TOLERANCE = 0.0015

---The dimensions that follow from the parameters. The build and the budgets both start here.
---@param p Parameters
local function set_out(p)
  ---@class BridgePlan
  local plan = {
    post_x = p.span / 2,
    post_y = p.width / 2 + 0.06,
    stake_x = p.span / 2 + 0.45,
    rope_y = p.width / 2 - 0.07,
    sill_face_x = p.span / 2 - SILL.side / 2,
    last_plank_x = p.span / 2 - 0.2,
    -- The ground at each end. The lower bank is at 0.
    bank = { [-1] = math.max(-p.end_height, 0), [1] = math.max(p.end_height, 0) },
  }
  local deck = 2 * plan.last_plank_x
  local most = math.floor(deck / 0.1 + 1e-9) + 1
  plan.planks = p.planks or math.floor(deck / PLANK.pitch + 0.5) + 1
  if plan.planks > most then
    tenon.refuse(("%d planks do not fit a span of %g; %d do"):format(p.planks, p.span, most))
  end
  plan.pitch = deck / (plan.planks - 1)
  -- Across a gap of 0.02, the chamfers of two neighbours would lie on one plane.
  plan.plank_width = math.min(PLANK.width, 0.8 * plan.pitch, plan.pitch - 0.026)
  plan.suspenders = (plan.planks - 2) // SUSPENDER.every + 1 -- on each side
  return plan
end

-- Parts -----------------------------------------------------------------------------------------

---A round timber with a chamfered foot, a slight belly and a rounded top.
---@param pole Pole
---@param at Vec
---@param belly number the share by which it is stouter at mid height
---@return Shape
local function turned_pole(pole, at, belly)
  local top, head = pole.height, pole.head
  return shape.lathe {
    at = at,
    segments = pole.segments,
    smooth = 60,
    profile = {
      { 0, 0 },
      { pole.foot * 0.87, 0 },
      { pole.foot, pole.chamfer },
      { (pole.foot + head) / 2 * (1 + belly), top / 2 },
      { head, top - head * 0.73 },
      { head * 0.9, top - head * 0.3 },
      { head * 0.56, top - head * 0.07 },
      { 0, top },
    },
  }
end

---A band of wound cord, drawn tight on the pole's real girth at that height. Its turns are baked.
---@param pole Shape
---@param center Vec on the pole's axis
---@param band { rings: integer, slack: number, slimmer: number? }
---@return Shape
local function lashing(pole, center, band)
  local girth, out = pole:cast { from = center, toward = X }, LASHING.thickness / 2
  local half, shoulder = LASHING.width / 2, LASHING.width / 2 - 0.008
  local crown = out - (band.slimmer or 0)
  return shape.sweep {
    path = curve.circle {
      center = center, radius = girth - LASHING.bite + out + band.slack, segments = band.rings,
    },
    section = {
      { -shoulder, crown }, { -half, 0 }, { -shoulder, -crown },
      { shoulder, -crown }, { half, 0 }, { shoulder, crown },
    },
    side = Z, smooth = 80,
  }
end

---Two posts with a sill between them and two stakes behind, on one bank.
---@param prop Prop
---@param styles { timber: Style, rope: Material }
---@param plan BridgePlan
---@param flaw Flaws
---@param way integer -1 or 1: which end
local function add_bank(prop, styles, plan, flaw, way)
  local ground, random = plan.bank[way], tenon.random("bank", way)
  for _, side in ipairs(SIDES) do
    local foot = vec(way * plan.post_x, side * plan.post_y, ground)
    local post = turned_pole(POST, foot, random(-0.03, 0.03))
    local tie = foot + Z * HAND_ROPE.tied_at
    local slack = flaw.lashing_slack
    -- The second band is slimmer, or its faces would share planes with the first's.
    local turns = {
      lashing(post, tie - Z * LASHING.apart / 2, { rings = 14, slack = slack }),
      lashing(post, tie + Z * LASHING.apart / 2, { rings = 14, slack = slack, slimmer = 0.001 }),
    }
    local flawed = way + side == -2 and 1 or 0
    local lean = { z = Z + X * flawed * flaw.post_lean / POST.height }
    local lifted = post:transformed(lean):moved(Z * flawed * flaw.post_lift)
    prop:add("post", lifted, flaw.rope_posts and styles.rope or styles.timber)
    for _, turn in ipairs(turns) do
      prop:add("lashing", turn:transformed(lean), styles.rope)
    end

    local peg = vec(way * plan.stake_x, side * plan.rope_y, ground)
    local stake = prop:add("stake", turned_pole(STAKE, peg, random(-0.03, 0.03)), styles.timber)
    local tied_at = peg + Z * (FOOT_ROPE.tied_at + 0.03)
    local hitch = lashing(stake, tied_at, { rings = 12, slack = slack })
    prop:add("lashing", hitch, styles.rope)
  end
  local middle = vec(way * plan.post_x, 0, ground + SILL.top - SILL.side / 2)
  local half = Y * (plan.post_y - flaw.sill_shortfall)
  prop:add("sill", shape.beam {
    from = middle - half, to = middle + half, width = SILL.side, chamfer = SILL.chamfer,
  }, styles.timber)
end

---The line of the foot ropes between the sills, at y = 0.
---@param plan BridgePlan
---@param sag number
---@param vee boolean
---@return Curve
local function deck_line(plan, sag, vee)
  local height = SILL.top + FOOT_ROPE.radius - FOOT_ROPE.bite
  local from = vec(-plan.sill_face_x, 0, plan.bank[-1] + height)
  local to = vec(plan.sill_face_x, 0, plan.bank[1] + height)
  if vee then
    return curve.through { points = { from, from:lerp(to, 0.5) - Z * sag, to } }
  end
  return curve.parabola { from = from, to = to, sag = sag }
end

---Where the main ropes have rings: at every plank and gap, at the sills, and midway to those.
---@param plan BridgePlan
---@param line Curve
---@return Station[] stations of the planks (odd) and gaps (even)
---@return Vec[] rings
local function deck_stations(plan, line)
  local stations = line:stations {
    count = 2 * plan.planks - 1,
    from = line:where { x = -plan.last_plank_x }.distance,
    to = line:where { x = plan.last_plank_x }.distance,
  }
  local midway = (plan.last_plank_x + plan.sill_face_x) / 2
  local rings = { line:at(0).point, line:where { x = -midway }.point }
  for _, station in ipairs(stations) do
    rings[#rings + 1] = station.point
  end
  rings[#rings + 1] = line:where { x = midway }.point
  rings[#rings + 1] = line:at(line:length()).point
  return stations, rings
end

---Goes on from the deck: level over each sill, round its outer edge, and straight to the stake.
---@param plan BridgePlan
---@param rings Vec[]
---@param shortfall number at each stake
---@return Shape
local function foot_rope(plan, rings, shortfall)
  local path = table.move(rings, 1, #rings, 1, {})
  for _, way in ipairs(SIDES) do
    local ground, clearance = plan.bank[way], FOOT_ROPE.radius - FOOT_ROPE.bite
    local edge = vec(way * (plan.post_x + SILL.side / 2), 0, ground + SILL.top)
    local tie = vec(way * (plan.stake_x - shortfall), 0, ground + FOOT_ROPE.tied_at)
    local fall = math.atan(edge.z - tie.z, math.abs(tie.x - edge.x))
    -- One mitred ring: the bend is tighter than the rope, and more would fold it through itself.
    local bend = edge + vec(way * math.tan(fall / 2), 0, 1) * clearance
    for step = 0, 4 do
      table.insert(path, way < 0 and 1 or #path + 1, bend:lerp(tie, step / 4))
    end
  end
  return shape.rope { path = path, radius = FOOT_ROPE.radius, side = Y }
end

---@param plan BridgePlan
---@param rings Vec[] of the foot rope, which the hand rope has its own above
---@param flaw Flaws
---@return Shape rope
---@return Curve line
local function hand_rope(plan, rings, flaw)
  local reach = plan.post_x - (flaw.rail_gap > 0 and POST.head + flaw.rail_gap or 0)
  local line = curve.catenary {
    from = vec(-reach, 0, plan.bank[-1] + HAND_ROPE.tied_at),
    to = vec(reach, 0, plan.bank[1] + HAND_ROPE.tied_at),
    sag = HAND_ROPE.sag + flaw.rail_slack,
  }
  local path = { line:at(0).point }
  for _, ring in ipairs(rings) do
    if math.abs(ring.x) < reach then
      path[#path + 1] = line:where { x = ring.x }.point
    end
  end
  path[#path + 1] = line:at(line:length()).point
  return shape.rope { path = path, radius = HAND_ROPE.radius, side = Y }, line
end

---A cord that hooks under the foot rope and over the hand rope, outward, and is whipped to each.
---@param low Vec in the middle of the foot rope
---@param high Vec in the middle of the hand rope
---@param shortfall number at each end
---@return Shape
local function suspender(low, high, shortfall)
  local up, path = (high - low):unit(), {}
  local inward = up:cross(X):unit() * (high.y > 0 and -1 or 1)
  for i, hook in ipairs { { low, -1, FOOT_ROPE.radius }, { high, 1, HAND_ROPE.radius } } do
    local away, reach = up * hook[2], hook[3] + SUSPENDER.radius - SUSPENDER.bite
    for step, turn in ipairs { { 30, 1.15 }, { 90, 1.15 }, { 160, 0.95 } } do
      local angle = math.rad(turn[1])
      local round = (inward * math.cos(angle) + away * math.sin(angle)) * reach * turn[2]
      table.insert(path, i == 1 and 1 or #path + 1,
        hook[1] - away * shortfall + round + X * (step - 2) * 0.003)
    end
  end
  return shape.rope { -- rolled, so that no face of a hook lies flat on the rope that it grips
    path = path, radius = SUSPENDER.radius, sides = 6, lobes = 0, roll = 30, side = X,
  }
end

---Where the planks lie along the ropes. On a tight bend their tops would fan apart, so they slide
---until those are evenly spaced.
---@param line Curve
---@param stations Station[]
---@return number[]
local function plank_distances(line, stations)
  local distances, height = {}, FOOT_ROPE.radius + PLANK.thickness
  for i = 1, #stations, 2 do
    distances[#distances + 1] = stations[i].distance
  end
  for _ = 1, 4 do
    local run, last, worst = { 0 }, nil, 0
    for i, distance in ipairs(distances) do
      local station = line:at(distance)
      local top = station.point + station.tangent:cross(Y) * height
      run[i], last = last and run[i - 1] + (top - last):length() or 0, top
    end
    local pitch = run[#run] / (#run - 1)
    for i = 2, #run do
      worst = math.max(worst, math.abs(run[i] - run[i - 1] - pitch))
    end
    for i = 2, worst > PITCH_TOLERANCE and #run - 1 or 0 do
      distances[i] = distances[i] + (i - 1) * pitch - run[i]
    end
  end
  return distances
end

---A board across the ropes, sunk a little into their real reach at its station.
---@param rope Shape a foot rope, lying along y = 0
---@param station Station
---@param board { length: number, width: number, chamfer: number, lift: number }
---@return Shape
local function plank(rope, station, board)
  local up = station.tangent:cross(Y)
  local reach = rope:reach { from = station.point, toward = up, within = board.width / 2 }
  local center = station.point + up * (reach - PLANK.seat + PLANK.thickness / 2 + board.lift)
  return shape.beam {
    from = center - Y * board.length / 2, to = center + Y * board.length / 2, up = up,
    width = board.width, height = PLANK.thickness, chamfer = board.chamfer,
  }
end

---Every `flaw` is 0 or false, unless a falsifier is at work.
---@type Build
local function build(prop, p, flaw)
  local plan = set_out(p)
  local line = deck_line(plan, p.sag + flaw.more_sag, flaw.vee)
  local stations, rings = deck_stations(plan, line)
  local foot = foot_rope(plan, rings, flaw.rope_shortfall)
  local hand, hand_line = hand_rope(plan, rings, flaw)
  local ties = {}
  for gap = 2, #stations, 2 * SUSPENDER.every do
    ties[#ties + 1] = stations[gap].point
  end
  local made = materials.palette(p, { timber = { "timber", "#80674a" }, rope = { "rope" } })
  local rope = cordage(made.rope, ties, { line, hand_line })
  local styles = { timber = { material = made.timber, collider = "box" }, rope = rope }
  for _, way in ipairs(SIDES) do
    add_bank(prop, styles, plan, flaw, way)
  end

  for _, side in ipairs(SIDES) do
    local foot_y, hand_y = Y * side * plan.rope_y, Y * side * plan.post_y
    prop:add("foot-rope", foot:moved(foot_y), styles.rope)
    prop:add("hand-rope", hand:moved(hand_y), flaw.timber_rails and made.timber or rope)
    for _, low in ipairs(ties) do
      local high = hand_line:where { x = low.x }.point
      prop:add("suspender", suspender(low + foot_y, high + hand_y, flaw.suspender_gap), styles.rope)
    end
  end

  local random = tenon.random("planks")
  for i, distance in ipairs(plank_distances(line, stations)) do
    local drift = flaw.plank_drift * (-1) ^ i
    prop:add("plank", plank(foot, line:at(distance + drift), {
      length = p.width + random(-0.015, 0.015),
      width = plan.plank_width,
      chamfer = flaw.sharp_plank and i == plan.planks // 2 + 1 and 0 or PLANK.chamfer,
      lift = flaw.plank_lift,
    }), styles.timber)
  end
end

-- Budgets ---------------------------------------------------------------------------------------

---Shells are told apart by material and extent, so the budgets also suit a file with no part names.
---@param p Parameters
---@param plan BridgePlan
---@return table<string, Selector>
local function shells_of(p, plan)
  local slim, rail = { max = 0.2 }, { p.span - 0.4, p.span + 0.4 }
  return {
    posts = { material = "timber", depth = slim, height = { min = 1 }, count = 4 },
    stakes = { material = "timber", depth = slim, height = { max = 1 }, count = 4 },
    sills = { material = "timber", depth = { min = p.width + 0.07 }, count = 2 },
    planks = { material = "timber", depth = { 0.3, p.width + 0.07 }, count = plan.planks },
    foot_ropes = { material = "rope", width = { min = p.span + 0.4 }, count = 2 },
    hand_ropes = { material = "rope", width = rail, count = 2 },
    lashings = { material = "rope", height = { max = 0.05 }, count = 12 },
    poles = { material = "timber", depth = slim },
  }
end

---The lowest points of the two posts or stakes at one end, above their bank.
---@param poles Selector
---@param plan BridgePlan
---@param way integer
---@return Measure
local function footing(poles, plan, way)
  local x = way < 0 and { max = 0 } or { min = 0 }
  local pair = { material = "timber", depth = poles.depth, height = poles.height, x = x, count = 2 }
  return measure.lowest { of = pair, target = plan.bank[way] }
end

---@param p Parameters
---@param options BuildOptions
---@return Budgets
local function budgets(p, options)
  local plan = set_out(p)
  local the = shells_of(p, plan)
  -- On a slope the rings are not symmetric, so there may be none right at midspan.
  local near_midspan = p.end_height == 0 and 0.03 or math.max(0.03, plan.pitch / 3)

  return {
    reference_budgets(p, options, plan),
    tenon.standard_budgets { "export", exit = 13 },

    budget { name = "hygiene", exit = 15, max = 0, measure.hygiene { within = 0.05 } },
    budget { name = "grounded", exit = 16, min = -1e-4, max = 1e-4, measure.lowest() },
    budget { name = "supports", exit = 16, max = 0.001,
      footing(the.posts, plan, -1), footing(the.posts, plan, 1),
      footing(the.stakes, plan, -1), footing(the.stakes, plan, 1) },

    budget { name = "hand-rope-bite", exit = 17, min = 0.030,
      measure.bite { of = the.hand_ropes, into = the.posts, ends = true } },
    budget { name = "foot-rope-bite", exit = 17, min = 0.020,
      measure.bite { of = the.foot_ropes, into = the.stakes, ends = true } },
    budget { name = "sill-bite", exit = 17, min = 0.010,
      measure.bite { of = the.sills, into = the.posts, ends = true } },
    budget { name = "plank-seat", exit = 18, min = 0.002, max = 0.008,
      measure.seat { of = the.planks, on = the.foot_ropes } },
    budget { name = "lashing-hoop", exit = 18, min = 0.0005, max = 0.005,
      measure.bite { of = the.lashings, into = the.poles } },
    budget { name = "one-assembly", exit = 18, min = 1, max = 1, measure.components() },

    budget { name = "plumb", exit = 19, max = 0.004,
      measure.plumb { of = the.posts }, measure.plumb { of = the.stakes } },
    budget { name = "deck-parabola", exit = 19, max = 0.006,
      measure.parabola_error { of = the.planks, axis = "x" } },
    budget { name = "deck-sag", exit = 19, min = p.sag - 0.015, max = p.sag + 0.015,
      measure.parabola_sag { of = the.planks, axis = "x", span = 2 * plan.sill_face_x } },
    budget { name = "plank-pitch", exit = 19, max = 0.003,
      measure.spacing_error { of = the.planks, axis = "x" } },
    budget { name = "rail-height", exit = 19, min = p.sag + 0.58, max = p.sag + 0.78,
      measure.height_above { of = the.hand_ropes, over = the.planks, axis = "x",
        within = near_midspan } },

    budget { name = "right-angle-edges", exit = 20, max = 0,
      measure.right_angle_edges { degrees = 5 } },
    budget { name = "island-texels", exit = 21, min = 12, measure.island_texels() },
    budget { name = "lod-assembly", exit = 22, min = 1, max = 1, measure.lod_components() },
    budget { name = "collider-fit", exit = 23, max = 0.01,
      measure.collider_top { of = the.planks } },
    tenon.standard_budgets { "lightmap-bounds", "lightmap-overlap", "lightmap-gap", exit = 24 },
    budget { name = "framing", exit = 10, min = 0.7, max = 0.9, measure.framing() },
    budget { name = "still-written", exit = 14, max = 0, measure.unwritten_stills() },
  }
end

-- The recipe ------------------------------------------------------------------------------------

return tenon.recipe {
  format = 1,
  name = "rope-bridge",
  about = "A plank footbridge slung between four posts",
  parameters = {
    { name = "span", unit = "m", default = 3.6, min = 2, max = 12, help = "from post to post" },
    { name = "width", unit = "m", default = 0.8, min = 0.5, max = 2, help = "of the deck" },
    { name = "sag", unit = "m", default = 0.22, min = 0, max = 0.4, help = "at midspan" },
    { name = "planks", type = "integer", default = "auto", min = 6, max = 117,
      help = "by default, one every 0.17 m" },
    { name = "end_height", unit = "m", default = 0, min = -1, max = 1,
      help = "of the bank at +X above the other" },
    { name = "seed", type = "integer", default = 31, min = 0, max = 4294967295,
      help = "varies lengths, wobble and tone, never spacing" },
  },
  options = { parts = "merge", lod_method = "collapse" },
  build = build,
  budgets = budgets,
  falsifiers = {
    { name = "skip-decimate", trips = "lod1-ratio" },
    { name = "stall-lods", trips = "lod2-ratio" },
    { name = "drop-uvs", trips = "mesh-built" },
    { name = "rope-posts", trips = "timber-faces", flaw = { rope_posts = true },
      help = "the posts have the rope's material" },
    { name = "timber-rails", trips = "rope-faces", flaw = { timber_rails = true },
      help = "the hand ropes have the timber's material" },
    { name = "float-post", trips = "supports", flaw = { post_lift = 0.012 },
      help = "one post is off the ground" },
    { name = "short-rails", trips = "hand-rope-bite", flaw = { rail_gap = 0.02 },
      help = "the hand ropes stop short of the posts" },
    { name = "short-ropes", trips = "foot-rope-bite", flaw = { rope_shortfall = 0.04 },
      help = "the foot ropes barely reach the stakes" },
    { name = "short-sills", trips = "sill-bite", flaw = { sill_shortfall = 0.056 },
      help = "the sills barely reach the posts" },
    { name = "float-planks", trips = "plank-seat", flaw = { plank_lift = 0.007 },
      help = "the planks hover over the ropes" },
    { name = "loose-lashings", trips = "lashing-hoop", flaw = { lashing_slack = 0.0065 },
      help = "the lashings do not grip" },
    { name = "float-suspenders", trips = "one-assembly", flaw = { suspender_gap = 0.07 },
      help = "the suspenders reach neither rope" },
    { name = "lean-post", trips = "plumb", flaw = { post_lean = 0.02 },
      help = "one post leans, lashings and all" },
    { name = "vee-deck", trips = "deck-parabola", flaw = { vee = true },
      help = "the deck is a V, as deep as the parabola" },
    { name = "deep-deck", trips = "deck-sag", flaw = { more_sag = 0.025 },
      help = "the deck hangs lower than was asked" },
    { name = "drift-planks", trips = "plank-pitch", flaw = { plank_drift = 0.015 },
      help = "the planks have slid into pairs" },
    { name = "slack-rails", trips = "rail-height", flaw = { rail_slack = 0.3 },
      help = "the hand ropes hang too low to hold" },
    { name = "sharp-plank", trips = "right-angle-edges", flaw = { sharp_plank = true },
      help = "the middle plank has no chamfer" },
    { name = "hull-collider", trips = "collider-fit" },
    "double-up", "one-material", "spill-uvs", "overlap-uvs", "oversize", "lossy-export",
    "stray-vert", "lift-z", "low-bake", "lift-lod", "spill-island", "overlap-islands", "no-margin",
    "double-collider", "flat-bake", "far-camera", "block-still",
  },
}
