-- A two-wheeled market cart under an arched canvas.
--
-- Metres. The shafts point along +X, the cart's left is +Y, and Z is up.

local tenon = require "tenon"
local materials = require "tenon.materials"
local stock = require "tenon.stock"
local vec, curve, shape = tenon.vec, tenon.curve, tenon.shape
local budget, measure = tenon.budget, tenon.measure

local X, Y, Z = vec(1, 0, 0), vec(0, 1, 0), vec(0, 0, 1)
local SIDES = { -1, 1 }

-- Dimensions ------------------------------------------------------------------------------------

local BED = { thickness = 0.04, planks = 8, gap = 0.008 }
local BEARER = { width = 0.08, height = 0.07 } -- across, under the planks
local RUNNER = { width = 0.08, height = 0.11 } -- along, under the bearers
local RAIL = { thickness = 0.03, height = 0.125, gap = 0.03, boards = 2 }
local BRACKET = { arm = 0.13, thickness = 0.008, height = 0.07 }
local WHEEL = { x = -0.2, segments = 32, spokes = 8 }
local TYRE = { width = 0.068, thickness = 0.014 }
local FELLOE = { width = 0.058, depth = 0.068 }
local HUB = { radius = 0.092, outer = 0.085, inner = 0.10, bolts = 6 }
local SHAFT = { length = 1.15, rise = 0.2, crossbar = 0.2 } -- beyond the bed
local POST = { side = 0.09, sunk = 0.025, bite = 0.012 }
local CANOPY = { thickness = 0.028, hem = 0.007, slack = 0.024, sag = 0.032 }
local VALANCE = { drop = 0.12, scallop = 0.055, thickness = 0.008, pitch = 0.21 }
local RIB = { width = 0.05, depth = 0.04 }
local BITE = 0.003 -- how far a member enters the one that carries it

---The dimensions that follow from the parameters.
---@param p Parameters
local function set_out(p)
  ---@class CartPlan
  local plan = {
    length = p.length, width = p.width, wear = p.wear, turning = p.turning_wheels,
    wheel_radius = p.wheel_diameter / 2, wheel_y = p.width / 2 + 0.11,
    runner_y = p.width / 2 - 0.16, post_x = p.length / 2 - 0.11, post_y = p.width / 2 - 0.1,
    canopy_length = p.length + 0.1, canopy_width = p.width + 0.27, canopy_rise = 0.375 * p.width,
  }
  plan.top = plan.wheel_radius + 0.27 -- of the bed
  plan.eave = plan.top + p.headroom
  plan.bearer_z = plan.top - BED.thickness + BITE - BEARER.height / 2
  plan.runner_z = plan.bearer_z - BEARER.height / 2 + BITE - RUNNER.height / 2
  plan.ribs = { -plan.post_x, -plan.post_x / 3, plan.post_x / 3, plan.post_x }
  return plan
end

-- The bed ---------------------------------------------------------------------------------------

---Planks on bearers on runners, with a tarred strip down each gap.
---@param prop Prop
---@param made Palette
---@param plan CartPlan
local function add_floor(prop, made, plan)
  local timbers, strips, random = {}, {}, tenon.random("floor")
  local pitch, z = (plan.width + BED.gap) / BED.planks, plan.top - BED.thickness / 2
  for i = 1, BED.planks do
    local y = (i - (BED.planks + 1) / 2) * pitch
    timbers[i] = shape.box {
      size = { plan.length - random(0, 0.012), pitch - BED.gap, BED.thickness },
      center = { 0, y, z }, chamfer = 0.004,
    }
    if i < BED.planks then
      strips[i] = shape.box {
        size = { plan.length - 0.03, BED.gap + 2 * BITE, BED.thickness - 0.014 },
        center = { 0, y + pitch / 2, z },
      }
    end
  end
  for _, x in ipairs { 0.01 - plan.post_x, WHEEL.x, 0.19 * plan.length, plan.post_x - 0.01 } do
    local overhang = math.abs(x) > 0.25 * plan.length and 0.07 or -0.02
    timbers[#timbers + 1] = shape.box {
      size = { BEARER.width, plan.width + overhang, BEARER.height },
      center = { x, 0, plan.bearer_z }, chamfer = 0.008,
    }:styled(made.dark_wood)
  end
  for _, side in ipairs(SIDES) do
    timbers[#timbers + 1] = shape.box {
      size = { plan.length + 0.04, RUNNER.width, RUNNER.height },
      center = { 0, side * plan.runner_y, plan.runner_z }, chamfer = 0.01,
    }:styled(made.dark_wood)
  end
  prop:add("Cart.Bed", timbers, made.wood)
  prop:add("Cart.Bed.Grooves", strips, made.groove)
end

---An angle iron round one corner of the rails, and its bolts.
---@param corner Vec on the outer faces of the boards
---@param way Vec the signs of x and y there
---@return Shape bracket
---@return Shape bolts
local function corner_iron(corner, way)
  local arm, out = BRACKET.arm, BRACKET.thickness - BITE
  local bracket = stock.angle_iron {
    corner = corner, way = way, arm = arm, height = BRACKET.height, proud = out, sunk = BITE,
  }
  return bracket, shape.group {
    stock.nail(corner + way * vec(-0.7 * arm, out, 0), Y * way.y, 0.014),
    stock.nail(corner + way * vec(out, -0.7 * arm, 0), X * way.x, 0.014),
  }
end

---Boards round all four sides, held by uprights and by irons at the corners.
---@param prop Prop
---@param made Palette
---@param plan CartPlan
local function add_rails(prop, made, plan)
  local timbers, brackets, bolts = {}, {}, {}
  local corner = vec(plan.length / 2 - 0.02, plan.width / 2 - 0.01, 0)
  local height = RAIL.boards * (RAIL.height + RAIL.gap) - RAIL.gap
  for board = 1, RAIL.boards do
    local z = plan.top - BITE + RAIL.height / 2 + (board - 1) * (RAIL.height + RAIL.gap)
    for _, side in ipairs(SIDES) do
      timbers[#timbers + 1] = shape.box {
        size = { 2 * corner.x, RAIL.thickness, RAIL.height }, chamfer = 0.005,
        center = { 0, side * (corner.y - RAIL.thickness / 2), z },
      }
      -- The end boards are housed in the side boards, and are a shade smaller so as not to flicker.
      timbers[#timbers + 1] = shape.box {
        size = { RAIL.thickness, 2 * corner.y - RAIL.thickness, RAIL.height - 0.003 },
        center = { side * (corner.x - RAIL.thickness / 2 - 0.001), 0, z }, chamfer = 0.005,
      }
      for _, way in ipairs(SIDES) do
        local signs = vec(way, side, 1)
        brackets[#brackets + 1], bolts[#bolts + 1] = corner_iron(corner * signs + Z * z, signs)
      end
    end
  end
  for _, side in ipairs(SIDES) do
    for _, x in ipairs { -0.345 * plan.length, 0.19 * plan.length } do
      local foot = vec(x, side * (corner.y + 0.02 - BITE), plan.top - BED.thickness - 0.05)
      timbers[#timbers + 1] = shape.beam {
        from = foot, to = vec(x, foot.y, plan.top + height + 0.03),
        width = 0.06, height = 0.04, side = X, chamfer = 0.008,
      }:styled(made.dark_wood)
      for _, z in ipairs { plan.top + RAIL.height / 2, plan.top + height - RAIL.height / 2 } do
        bolts[#bolts + 1] = stock.nail(vec(x, foot.y + side * 0.02, z), Y * side, 0.012)
      end
    end
  end
  prop:add("Cart.Bed.Rails", timbers, made.wood)
  prop:add("Cart.Bed.Brackets", brackets, made.iron)
  prop:add("Cart.Bed.Bolts", bolts, made.iron)
  prop:add_collider(shape.box {
    size = { plan.length, plan.width, height + 0.2 },
    center = { 0, 0, plan.top + height / 2 - 0.1 },
  })
end

-- The running gear ------------------------------------------------------------------------------

---@param prop Prop
---@param made Palette
---@param plan CartPlan
---@param name string
---@param outward Vec along the axle
local function add_wheel(prop, made, plan, name, outward)
  local center = vec(WHEEL.x, 0, plan.wheel_radius) + outward * plan.wheel_y
  prop = plan.turning and prop:pivot(name, { at = center, axis = Y }) or prop
  local rim = plan.wheel_radius - TYRE.thickness + BITE - FELLOE.depth / 2 -- to the felloe's middle
  prop:add(name .. ".Felloe", shape.sweep {
    path = curve.circle {
      center = center, axis = outward, start = -Z, radius = rim, segments = WHEEL.segments,
    },
    section = stock.rectangle(FELLOE.width, FELLOE.depth, 0.008), side = outward,
  }, made.wood)

  local from, to = HUB.radius - 0.025, rim - FELLOE.depth / 2 + 0.015
  prop:add(name .. ".Spokes", shape.lathe {
    at = center, axis = Z:turned(Y, 180 / WHEEL.spokes), start = outward, segments = 8,
    profile = { { 0, from }, { 0.0225, from }, { 0.025, from + 0.09 }, { 0.0195, to }, { 0, to } },
  }:radial(WHEEL.spokes, Y, center), made.wood)

  local hub = { shape.lathe {
    at = center, axis = outward, start = -Z, segments = 16, smooth = 40,
    profile = {
      { 0, -HUB.inner }, { 0.074, -HUB.inner }, { HUB.radius, -0.035 }, { HUB.radius, 0.035 },
      { 0.074, HUB.outer }, { 0, HUB.outer },
    },
  } }
  for _, along in ipairs { HUB.outer - 0.022, 0.027 - HUB.inner } do
    hub[#hub + 1] = stock.hoop {
      at = center + outward * along, axis = outward, inner = 0.072, outer = 0.089, width = 0.022,
      start = -Z,
    }:styled(made.iron)
  end
  prop:add(name .. ".Hub", hub, made.dark_wood)

  local tyre = prop:add(name .. ".Tyre", stock.hoop {
    at = center, axis = outward, inner = plan.wheel_radius - TYRE.thickness,
    outer = plan.wheel_radius, width = TYRE.width, start = -Z, segments = WHEEL.segments,
  }, made.iron)
  prop:add_collider(tyre, "hull")

  local bolts = {}
  for i = 1, HUB.bolts do
    local offset = Z:turned(Y, i * 360 / HUB.bolts) * 0.056
    bolts[i] = stock.nail(center + outward * HUB.outer + offset, outward, 0.011)
  end
  prop:add(name .. ".Bolts", bolts, made.iron)
end

---A square axle tree under the runners, with an iron arm through each hub.
---@param prop Prop
---@param made Palette
---@param plan CartPlan
---@param flaw Flaws
local function add_axle(prop, made, plan, flaw)
  local center = vec(WHEEL.x, 0, plan.wheel_radius)
  local half_height = plan.runner_z - RUNNER.height / 2 + 0.02 - plan.wheel_radius
  local reach = plan.wheel_y + HUB.outer + 0.012
  prop:add("Cart.Axle", {
    shape.box {
      size = { 0.11, 2 * (plan.wheel_y - HUB.inner - 0.012), 2 * half_height }, center = center,
      chamfer = 0.014,
    },
    shape.lathe {
      at = center, axis = Y, segments = 12,
      profile = { { 0, -reach }, { 0.028, -reach }, { 0.028, reach }, { 0, reach } },
    }:styled(made.iron),
  }, made.dark_wood)
  local caps = {}
  for i, side in ipairs(SIDES) do
    caps[i] = shape.lathe {
      at = center + Y * side * (plan.wheel_y + HUB.outer - BITE + flaw.cap_gap),
      axis = Y * side, segments = 12,
      profile = { { 0, 0 }, { 0.04, 0 }, { 0.038, 0.02 }, { 0.024, 0.03 }, { 0, 0.033 } },
    }
  end
  prop:add("Cart.Axle.Caps", caps, made.iron)
end

---Two shafts that run on from the runners and sweep up, a crossbar, and the leg that hangs from it.
---@param prop Prop
---@param made Palette
---@param plan CartPlan
local function add_shafts(prop, made, plan)
  local members, crossings = {}, {}
  local tip = vec(plan.length / 2 + SHAFT.length, 0.275 * plan.width)
  local root_y, straight_to = plan.runner_y - RUNNER.width / 2 - 0.03 + 0.006, plan.length / 2
  for i, side in ipairs(SIDES) do
    local points = { vec(0.3, side * root_y, plan.runner_z) }
    for step = 0, 6 do
      local t = step / 6
      points[#points + 1] = vec(straight_to + (tip.x - straight_to) * t,
        side * (root_y + (tip.y - root_y) * t), plan.runner_z + SHAFT.rise * t * t)
    end
    local line = curve.through { points = points }
    crossings[i] = line:where { x = straight_to + SHAFT.crossbar }.point
    members[#members + 1] = shape.sweep {
      path = line, section = stock.rectangle(0.066, 0.085, 0.014), scales = { 1.1, 0.72 }, up = Z,
      chamfer = 0.006,
    }
    local grip = line:at(line:length() - 0.1)
    members[#members + 1] = shape.sweep {
      path = { grip.point - grip.tangent * 0.02, grip.point + grip.tangent * 0.02 },
      section = stock.rectangle(0.057, 0.071, 0.012), up = Z,
    }:styled(made.iron)
  end
  local middle = crossings[1]:lerp(crossings[2], 0.5)
  local leg = shape.beam {
    from = vec(middle.x, 0, 0), to = middle + Z * 0.045, width = 0.066, side = X, chamfer = 0.01,
  }
  members[#members + 1] = leg:styled { collider = "box" }
  members[#members + 1] = shape.beam {
    from = crossings[1], to = crossings[2], width = 0.054, height = 0.046, chamfer = 0.008,
  }
  for _, side in ipairs(SIDES) do
    members[#members + 1] = shape.beam {
      from = vec(middle.x, side * 0.015, middle.z - 0.27), to = middle + Y * side * 0.25,
      width = 0.034, height = 0.03, side = X, chamfer = 0.006,
    }
  end
  prop:add("Cart.Shafts", members, made.dark_wood)
  for _, side in ipairs(SIDES) do
    prop:add_collider(shape.beam {
      from = vec(straight_to, side * root_y, plan.runner_z), width = 0.07, height = 0.12,
      to = vec(tip.x, side * tip.y, plan.runner_z + 0.8 * SHAFT.rise),
    })
  end
end

-- The canopy ------------------------------------------------------------------------------------

---The middle of the canvas, from eave to eave at x = 0. One facet spans each post's whole top.
---@param plan CartPlan
---@return Vec[]
local function arch(plan)
  local half = plan.canopy_width / 2 - 0.012
  local radius = (half * half + plan.canopy_rise * plan.canopy_rise) / (2 * plan.canopy_rise)
  local inner, outer = plan.post_y - 0.06, plan.post_y + 0.06
  local stations = {
    inner / 4, inner / 2, 3 * inner / 4, inner, outer, outer + 0.065, outer + 0.12, half,
  }
  local points = { vec(0, 0, plan.eave + plan.canopy_rise) }
  for _, y in ipairs(stations) do
    local z = plan.eave + plan.canopy_rise - radius + math.sqrt(radius * radius - y * y)
    table.insert(points, 1, vec(0, y, z))
    points[#points + 1] = vec(0, -y, z)
  end
  return points
end

---The canvas's section along the cart: flat over each rib, slack between, and thin at its hems.
---@param plan CartPlan
---@return Point[]
local function canvas_section(plan)
  local half, hem = CANOPY.thickness / 2, CANOPY.hem / 2
  local line = { { -plan.canopy_length / 2, -0.006, hem } }
  for i, x in ipairs(plan.ribs) do
    line[#line + 1], line[#line + 2] = { x - 0.05, 0, half }, { x + 0.05, 0, half }
    for _, share in ipairs(plan.ribs[i + 1] and { 0.2, 0.5, 0.8 } or {}) do
      line[#line + 1] = { x + (plan.ribs[i + 1] - x) * share,
        -CANOPY.slack * math.sin(math.pi * share) ^ 0.6, half }
    end
  end
  line[#line + 1] = { plan.canopy_length / 2, -0.006, hem }
  local section = {}
  for i, point in ipairs(line) do
    section[i] = { point[1], point[2] - point[3] }
    section[2 * #line + 1 - i] = { point[1], point[2] + point[3] }
  end
  return section
end

---Each bay sags under its own weight, most on the crown, and more as the cloth ages.
---@param canvas Shape
---@param plan CartPlan
---@return Shape
local function sagging(canvas, plan)
  local draw, half_bay = tenon.random("sag"), plan.post_x / 3
  local radius = math.min(half_bay, 0.62 * plan.post_y)
  for bay = -1, 1 do
    for _, y in ipairs { -0.5 * plan.post_y, 0, 0.5 * plan.post_y } do
      local at = vec(2 * bay * half_bay, y, 0)
      canvas = canvas:pushed {
        at = at + Z * assert(canvas:cast { from = at, toward = Z }), radius = radius,
        by = -Z * CANOPY.sag * radius / 0.31 * (0.8 + 0.6 * plan.wear) * draw(0.8, 1.2),
      }
    end
  end
  return canvas
end

---A scalloped strip, sewn into the canvas just above its edge.
---@param edge Vec
---@param inboard Vec the next point of the arch
---@param length number
---@return Shape
local function valance(edge, inboard, length)
  local upward = (inboard - edge):unit()
  local inward = (upward * upward.z - Z):unit()
  local eave = edge + upward * 0.02 + inward * CANOPY.slack / 2
  local half = length / 2 - 0.01
  local outline, steps = { { half, 0 }, { -half, 0 } }, 5 * math.floor(length / VALANCE.pitch + 0.5)
  for i = 0, steps do
    local bulge = math.abs(math.sin(i * math.pi / 5)) ^ 0.75
    outline[#outline + 1] = { half * (2 * i / steps - 1), -VALANCE.drop - VALANCE.scallop * bulge }
  end
  local across = Y * VALANCE.thickness / 2
  return shape.sweep { path = { eave + across, eave - across }, section = outline, up = Z }
end

---@param prop Prop
---@param made Palette
---@param plan CartPlan
---@param flaw Flaws
local function add_canopy(prop, made, plan, flaw)
  local line = arch(plan)
  local canvas = shape.sweep { path = line, section = canvas_section(plan), side = X }

  for _, post in ipairs { { "FL", 1, 1 }, { "FR", 1, -1 }, { "RL", -1, 1 }, { "RR", -1, -1 } } do
    local foot = vec(post[2] * plan.post_x, post[3] * plan.post_y, plan.top - POST.sunk)
    local clear, underside = canvas:cast { from = foot, toward = Z }
    assert(clear and underside, "a post misses the canopy")
    local top = foot + Z * (clear - POST.bite / underside.z - flaw.post_shortfall)
    prop:add("Cart.Post." .. post[1], shape.sweep {
      path = { foot, top - Z * 0.2, top }, section = stock.rectangle(POST.side, POST.side, 0.01),
      side = X, end_cut = underside,
    }, { material = made.dark_wood, collider = "box" })
  end

  local valances = valance(line[1], line[2], plan.canopy_length):paired(Y)
  prop:add("Cart.Canopy", { sagging(canvas, plan), valances }, made.canvas)
  local gable = {} -- the canvas itself has too many vertices for a hull
  for i, point in ipairs(line) do
    gable[i] = { point.y, point.z + CANOPY.thickness / 2 }
  end
  local tunnel = shape.extrude { outline = gable, thickness = plan.canopy_length }
  prop:add_collider(tunnel:turned(Z, 90), "hull")

  local ribs, section = {}, stock.rectangle(RIB.width, RIB.depth, 0.007)
  for _, point in ipairs(section) do
    point[2] = point[2] - CANOPY.thickness / 2 - RIB.depth / 2 + BITE
  end
  local short_of_eaves = table.move(line, 2, #line - 1, 1, {})
  local bow = shape.sweep { path = short_of_eaves, section = section, side = X }
  for i, x in ipairs(plan.ribs) do
    ribs[i] = bow:moved(X * x)
  end
  for _, side in ipairs(SIDES) do -- a plate that ties the two posts and carries the ribs between
    local underside = canvas:cast { from = vec(plan.post_x, plan.post_y, 0), toward = Z }
    local at = vec(0, side * plan.post_y, underside - 0.075)
    ribs[#ribs + 1] = shape.beam {
      from = at - X * (plan.post_x + 0.1), to = at + X * (plan.post_x + 0.1), width = 0.045,
      height = 0.075, chamfer = 0.007,
    }
  end
  prop:add("Cart.Canopy.Ribs", ribs, made.wood)
end

---@type Build
local function build(prop, p, flaw)
  local made = materials.palette(p, {
    wood = { "timber", "#a38a68", species = "ash" }, dark_wood = { "timber", "#5f4a36" },
    groove = { "timber", "#241a12" }, iron = { "wrought_iron" }, canvas = { "canvas" },
  })
  local plan = set_out(p)
  add_floor(prop, made, plan)
  add_rails(prop, made, plan)
  add_axle(prop, made, plan, flaw)
  add_wheel(prop, made, plan, "Cart.Wheel.L", Y)
  add_wheel(prop, made, plan, "Cart.Wheel.R", -Y)
  add_shafts(prop, made, plan)
  add_canopy(prop, made, plan, flaw)
end

-- Budgets ---------------------------------------------------------------------------------------

local tyres = { part = "Cart.Wheel.?.Tyre", count = 2 }
local leg = { part = "Cart.Shafts", width = { max = 0.1 }, height = { min = 0.4 }, count = 1 }
local posts = { part = "Cart.Post.*", count = 4 }

local budgets = {
  budget { name = "uv-sets", exit = 3, min = 2, max = 2, measure.uv_sets() },
  budget { name = "uv-roles", exit = 4, max = 0, measure.misused_uv_sets() },
  tenon.standard_budgets { "uv0-drift", exit = 5 },
  tenon.standard_budgets { "lightmap-bounds", exit = 6 },
  tenon.standard_budgets { "lightmap-overlap", exit = 7 },
  tenon.standard_budgets { "lightmap-gap", exit = 8 },
  budget { name = "watertight", exit = 9, max = 0, measure.unsealed_shells() },
  budget { name = "framing", exit = 10, min = 0.7, max = 0.9, measure.framing() },
  budget { name = "asset-quality", exit = 11, max = 0, measure.blockout_signs() },
  budget { name = "canopy-bite", exit = 12, min = POST.bite - 0.003, max = POST.bite + 0.003,
    measure.bite { of = posts, into = { part = "Cart.Canopy" } } },
  budget { name = "hygiene", exit = 15, max = 0, measure.hygiene() },
  budget { name = "supports", exit = 16, min = -0.001, max = 0.001,
    measure.lowest { of = tyres }, measure.lowest { of = leg } },
  budget { name = "one-assembly", exit = 18, min = 1, max = 1, measure.components() },
  tenon.standard_budgets { "export", exit = 13 },
  budget { name = "lod-assembly", exit = 22, min = 1, max = 1, measure.lod_components() },
}

return tenon.recipe {
  format = 1,
  name = "market-cart",
  about = "A two-wheeled market cart under an arched canvas",
  parameters = {
    { name = "mapping", choices = { "box", "atlas" }, default = "box",
      help = "tiling textures, or one unique atlas" },
    { name = "length", unit = "m", default = 2.2, min = 1.6, max = 3, help = "of the bed" },
    { name = "width", unit = "m", default = 1.2, min = 1, max = 1.6, help = "of the bed" },
    { name = "wheel_diameter", unit = "m", default = 0.94, min = 0.8, max = 1.2 },
    { name = "headroom", unit = "m", default = 1.4, min = 0.9, max = 1.7,
      help = "from the bed to the eaves" },
    { name = "turning_wheels", default = false, help = "hangs each wheel from a node on its axle" },
  },
  options = function(p)
    local size = p.mapping == "box" and 512 or 2048
    return { parts = "keep", mapping = p.mapping, texture_size = size, lod_method = "collapse" }
  end,
  build = build,
  budgets = budgets,
  falsifiers = {
    "drop-lightmap", "swap-uv-roles", "clobber-uv0", "spill-island", "overlap-islands", "no-margin",
    "stray-vert", "lift-lod", "lossy-export", "far-camera",
    { name = "lift-z", trips = "supports" },
    { name = "open-part", trips = "watertight" },
    { name = "one-material", trips = "asset-quality" },
    { name = "short-posts", trips = "canopy-bite", flaw = { post_shortfall = 0.33 },
      help = "the posts are too short, so that the canopy floats" },
    { name = "loose-caps", trips = "one-assembly", flaw = { cap_gap = 0.03 },
      help = "the axle's caps have come off" },
  },
}
