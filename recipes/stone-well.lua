-- A round stone well with a windlass and a bucket, under a shingled roof.
--
-- Metres. The ridge and the windlass run along X, and Z is up.

local tenon = require "tenon"
local materials, pattern = require "tenon.materials", require "tenon.pattern"
local stock = require "tenon.stock"
local vec, curve, shape = tenon.vec, tenon.curve, tenon.shape
local budget, measure = tenon.budget, tenon.measure

local X, Y, Z = vec(1, 0, 0), vec(0, 1, 0), vec(0, 0, 1)

-- Dimensions ------------------------------------------------------------------------------------

local WALL = { thickness = 0.22, course = 0.17, stone = 0.34, joint = 0.012, rough = 0.013 }
local COPING = { stones = 8, width = 0.29, thickness = 0.09, rough = 0.006 }
local POST = { side = 0.095, tenon = 0.045 }
local ROOF = { pitch = 36, eave = 0.27, verge = 0.22, deck = 0.022, rafter = 0.07 }
local SHINGLE = { width = 0.17, exposed = 0.18, thickness = 0.02, gap = 0.007 }
local DRUM = { radius = 0.07, above = 0.72, axle = 0.015, crank = 0.2 } -- above the coping
local ROPE = { radius = 0.012, turns = 4, rings = 15 }
local BUCKET = { foot = 0.1, rim = 0.13, height = 0.22, wall = 0.014, above = 0.09 }
local BITE = 0.004 -- how far a member enters the one that carries it

---The dimensions that follow from the parameters.
---@param p Parameters
local function set_out(p)
  local radius = (p.diameter - WALL.thickness) / 2 -- to the middle of the wall
  ---@class WellPlan
  local plan = { radius = radius, top = p.wall_height, wear = p.wear, post = radius / math.sqrt(2) }
  plan.bed = plan.top - COPING.thickness -- where the coping lies
  plan.courses = math.floor(plan.bed / WALL.course + 0.5)
  plan.stones = math.floor(2 * math.pi * radius / WALL.stone + 0.5) -- in each course
  plan.plate = plan.top + p.post_height
  plan.apex = plan.plate + plan.post * math.tan(math.rad(ROOF.pitch)) + 0.1 -- on the deck
  plan.slope = (plan.post + ROOF.eave) / math.cos(math.rad(ROOF.pitch))
  plan.ridge = 2 * (plan.post + ROOF.verge)
  plan.rows = math.floor(plan.slope / SHINGLE.exposed + 0.5)
  plan.columns = math.floor(plan.ridge / SHINGLE.width + 0.5)
  return plan
end

-- Parts -----------------------------------------------------------------------------------------

---@alias WellStage fun(prop: Prop, made: Palette, plan: WellPlan, flaw: Flaws)

---A dressed block, bent to follow the wall between two angles. It is stretched while it is
---roughened, so its faces are lumpy but its beds and ends stay clear of its neighbours.
---@param cut { radius: number, from: number, to: number, z: number, size: Vec, rough: number }
---@return Shape
local function stone(cut)
  local degrees, start = cut.to - cut.from, vec(0, -cut.radius, cut.z)
  local along = X * math.rad(degrees) * cut.radius
  local stretch, lumps = vec(6, 1, 3.5), { depth = cut.rough, size = 0.4, seed = cut.from + cut.z }
  return shape.box { size = along + cut.size - X * WALL.joint, center = start + along / 2,
    chamfer = 0.01 + cut.rough / 2, smooth = 50 }
    :bent { from = start, to = start + along, toward = Y, degrees = degrees }
    :turned(Z, -degrees / 2)
    :scaled(stretch):roughened(lumps):scaled { 1 / stretch.x, 1, 1 / stretch.z }
    :turned(Z, cut.from + degrees / 2)
end

---Courses that break joint, and a coping, all bedded in one ring of mortar.
---@type WellStage
local function add_wall(prop, made, plan, flaw)
  local random, rise = tenon.random("stones"), (plan.bed - WALL.rough) / plan.courses
  for course = 1, plan.courses do
    local joints, z = {}, WALL.rough + (course - 0.5) * rise
    for i = 1, plan.stones do
      joints[i] = (i + course / 2 + random(-0.2, 0.2)) * 360 / plan.stones
    end
    for i, from in ipairs(joints) do
      prop:add("stone", stone { from = from, to = joints[i + 1] or joints[1] + 360, z = z,
        radius = plan.radius + random(-0.004, 0.01), rough = WALL.rough,
        size = vec(0, WALL.thickness, rise - WALL.joint) }, made.stone)
    end
  end
  local step, level = 360 / COPING.stones, plan.bed + COPING.thickness / 2 + flaw.coping_lift
  for from = step / 2, 360, step do -- every other one is centred under a post
    prop:add("coping", stone { from = from, to = from + step, z = level, radius = plan.radius,
      rough = COPING.rough, size = vec(0, COPING.width, COPING.thickness) }, made.stone)
  end
  local half, top = WALL.thickness / 2 - 0.026, plan.top - 0.03
  prop:add("mortar", shape.sweep { path = curve.circle { radius = plan.radius, segments = 28 },
    section = { { -half, 0 }, { half, 0 }, { half, top }, { -half, top } }, up = Z }, made.mortar)
  prop:add("water", stock.cylinder { from = Z * 0.025, to = Z * 0.06, radius = plan.radius },
    { name = "water", color = "#0a1416", roughness = 0.1 })
  local block = vec(0.96 * plan.radius, COPING.width - 0.03, plan.top) -- eight leave the mouth open
  prop:add_collider(shape.box { size = block, center = { 0, plan.radius, block.z / 2 } }:radial(8))
end

---Four posts, with a plate along each eave, and a tie, a king post and a bearer in each gable.
---@type WellStage
local function add_frame(prop, made, plan, flaw)
  local at, foot, tie = plan.post, plan.top - POST.tenon + flaw.post_shortfall, plan.plate - 0.1
  ---@type fun(from: Vec, to: Vec, width: number, height: number): Shape
  local function timber(from, to, width, height)
    return shape.beam { from = from, to = to, width = width, height = height, chamfer = 0.008 }
  end
  local post = timber(vec(at, at, foot), vec(at, at, plan.plate - 0.02), POST.side, POST.side)
  local plate, drum = vec(plan.ridge / 2 - 0.03, at, plan.plate - 0.01), plan.top + DRUM.above
  local bearer = timber(vec(at, -at, drum), vec(at, at, drum), 0.06, 0.11)
  prop:add_collider(prop:add("post", post:paired(X):paired(Y), made.dark_wood))
  prop:add_collider(prop:add("bearer", bearer:paired(X), made.dark_wood))
  prop:add("plate", timber(plate * vec(-1, 1, 1), plate, 0.075, 0.09):paired(Y), made.dark_wood)
  prop:add("truss", shape.group {
    timber(vec(at, -at - 0.09, tie), vec(at, at + 0.09, tie), 0.06, 0.08),
    timber(vec(at, 0, tie), vec(at, 0, plan.apex - 0.065), 0.045, 0.045),
  }:paired(X), made.dark_wood)
  local knee = shape.beam { from = vec(at, at, plan.plate - 0.27),
    to = vec(at - 0.25, at, plan.plate - 0.02), width = 0.045, height = 0.05 }
  prop:add("truss", knee:paired(X):paired(Y), made.dark_wood)
end

---Rows that break joint. Each shingle's head is sunk in the deck, and its tail laps the next row.
---@param plan WellPlan
---@param random Random
---@return Shape shingles with the ridge on X, the slope down +Y, and the deck's top at z = 0
local function shingles(plan, random)
  local laid, exposed = {}, plan.slope / plan.rows
  for row = 1, plan.rows do
    local half, count = plan.ridge / 2 + 0.02 + row % 2 * 0.008, plan.columns + row % 2
    local width, left = 2 * half / plan.columns, -half
    for i = 1, count do
      local right = i == count and half or (i - row % 2 / 2 + random(-0.15, 0.15)) * width - half
      local head = vec((left + right) / 2, math.max(row - 1.35, 0.1) * exposed, -BITE)
      local tail = vec(head.x, row * exposed + random(0.02, 0.045), random(0.015, 0.021))
      local lost, skew = random() < 0.3 * (plan.wear - 0.5), X * random(-0.003, 0.003)
      if not lost then
        laid[#laid + 1] = shape.beam { from = head, to = tail + skew, up = Z,
          width = right - left - SHINGLE.gap, height = SHINGLE.thickness }
      end
      left = right
    end
  end
  return shape.group(laid)
end

---A deck on four pairs of rafters, with shingles and a ridge board.
---@type WellStage
local function add_roof(prop, made, plan, flaw)
  local apex, down = vec(flaw.roof_slip, 0, plan.apex), Y:turned(X, -ROOF.pitch)
  ---A member folded over the ridge, whose middle is `lift` above the deck.
  ---@type fun(width: number, depth: number, run: number, lift: number): Shape
  local function folded(width, depth, run, lift)
    local top = apex + Z * lift / down.y
    return shape.sweep { section = stock.rectangle(width, depth), side = X,
      path = { top + down * vec(1, -run, run), top, top + down * run } }
  end
  local rafter = folded(0.054, ROOF.rafter, plan.slope - 0.03, BITE - ROOF.deck - ROOF.rafter / 2)
  prop:add("rafter", rafter:moved(X * plan.post):repeated(2, X * 0.145):paired(X), made.dark_wood)
  prop:add("roof-deck", folded(plan.ridge, ROOF.deck, plan.slope, -ROOF.deck / 2), made.dark_wood)
  prop:add("roof-ridge", folded(plan.ridge + 0.09, 0.036, 0.12, 0.021):grained(X), made.dark_wood)
  local slope = { x = X, y = down, z = X:cross(down), origin = apex }
  for _, turn in ipairs { 0, 180 } do
    local laid = shingles(plan, tenon.random("shingles", turn)):moved(Z * flaw.shingle_lift)
    prop:add("roof-shingle", laid:transformed(slope):turned(Z, turn, apex), made.wood)
  end
  local slab = vec(plan.ridge + 0.05, plan.slope + 0.03, 0.1)
  prop:add_collider(shape.box { size = slab, center = Y * slab.y / 2 }:transformed(slope):paired(Y))
end

---Wood with the joints of a dozen staves, for something that is turned in one piece.
---@param wood Material
---@return Material
local function staved(wood)
  local joint = pattern.smoothstep(0.44, 0.49, pattern.abs(12 * pattern.around % 1 - 0.5))
  local shade = 0.8 + 0.4 * pattern.random(12 * pattern.around // 1)
  return { name = "staves", color = pattern.color(wood.color) * shade * (1 - 0.7 * joint),
    roughness = wood.roughness, bump = wood.bump - 0.002 * joint }
end

---A drum on a cranked axle, and the rope that winds off it to the bucket.
---@type WellStage
local function add_windlass(prop, made, plan, flaw)
  local center, half = Z * (plan.top + DRUM.above), X * (plan.post - 0.05)
  local elbow = center + X * (plan.post + 0.1)
  local wrist = elbow - Z:turned(X, -50) * DRUM.crank
  prop:add_collider(prop:add("drum", stock.cylinder { from = center - half, to = center + half,
    radius = DRUM.radius, chamfer = 0.012, segments = 16 }, made.wood))
  local axle = { center - half - X * 0.1, elbow, wrist, wrist + X * 0.1 }
  prop:add("crank", stock.rod(axle, DRUM.axle), made.iron)
  prop:add("grip", stock.rod({ wrist + X * 0.035, wrist + X * 0.17 }, 0.024), made.wood)

  local wound, height, rim = DRUM.radius + ROPE.radius - BITE, BUCKET.height, BUCKET.rim
  local base = vec(0, -wound - flaw.swing * plan.radius, plan.top + BUCKET.above - flaw.drop)
  local flare = { from = base, to = base + Z * height, scales = { BUCKET.foot / rim, 1 } }
  local inner, pivot = rim - BUCKET.wall, base + Z * (height - 0.04)
  prop:add("bucket", shape.lathe { at = base, segments = 20, smooth = 30, profile = {
    { 0, 0 }, { rim, 0 }, { rim, height }, { inner, height }, { inner, 0.025 }, { 0, 0.025 },
  } }:tapered(flare), { material = staved(made.wood) })
  prop:add_collider(stock.cylinder { from = base, to = base + Z * height, radius = rim,
    segments = 8 }, "hull")
  prop:add("hoop", stock.hoop { at = base + Z * 0.04, inner = rim - BITE, outer = rim + BITE,
    width = 0.028, segments = 20 }:repeated(2, Z * 0.13):tapered(flare), made.iron)
  prop:add("bail", stock.rod(curve.arc { center = pivot, axis = -Y, start = X, radius = rim,
    from = -8, to = 188, segments = 10 }, 0.007), made.iron)

  local path, knot = {}, pivot + Z * (rim + flaw.drop)
  for ring = -ROPE.turns * ROPE.rings, 0 do
    local turns = ring / ROPE.rings
    path[#path + 1] = center + X * turns * 2.1 * ROPE.radius - Y:turned(X, 360 * turns) * wound
  end
  path[#path + 1], path[#path + 2] = path[#path] - Z * 0.05, knot
  prop:add("rope", shape.rope { path = path, radius = ROPE.radius, sides = 6, side = X }, made.rope)
  prop:add("knot", shape.rope { radius = 0.01, sides = 6, side = X,
    path = curve.circle { center = knot, axis = X, radius = 0.014, segments = 6 } }, made.rope)
end

---@type Build
local function build(prop, p, flaw)
  local made = materials.palette(p, {
    stone = { "stone" }, mortar = { "stone", "#645d50" }, iron = { "wrought_iron" },
    wood = { "timber", "#7a654f", species = "cedar" }, dark_wood = { "timber", "#665039" },
    rope = { "rope" },
  })
  for _, add in ipairs { add_wall, add_frame, add_roof, add_windlass } do
    add(prop, made, set_out(p), flaw)
  end
end

-- Budgets ---------------------------------------------------------------------------------------

---@type fun(p: Parameters): Budgets
local function budgets(p)
  local plan, posts = set_out(p), { part = "post", count = 4 }
  local coping = { part = "coping", count = COPING.stones }
  local laid = 90 * plan.courses * plan.stones + 24 * plan.rows * (plan.columns + 1)
  return {
    budget { name = "triangles", exit = 4, max = 3600 + laid, measure.triangles() },
    budget { name = "hygiene", exit = 15, max = 0, measure.hygiene() },
    budget { name = "grounded", exit = 16, min = -1e-4, max = 1e-4, measure.lowest() },
    budget { name = "coping-bed", exit = 17, min = 0.005,
      measure.bite { of = { part = "mortar" }, into = coping } },
    budget { name = "post-tenon", exit = 17, min = 0.02,
      measure.bite { of = posts, into = coping } },
    budget { name = "shingle-seat", exit = 17, min = 0.002,
      measure.bite { of = { part = "roof-shingle" }, into = { part = "roof-deck" } } },
    budget { name = "roof-balance", exit = 19, min = plan.post,
      measure.balance { of = { part = "roof-*" }, on = posts } },
    budget { name = "bucket-room", exit = 19, min = 0.12,
      measure.clearance { of = { part = "bucket" }, from = coping } },
    budget { name = "one-assembly", exit = 18, min = 1, max = 1, measure.components() },
    budget { name = "uv-overlap", exit = 7, max = 0, measure.uv_overlap() },
    tenon.standard_budgets { strict = true,
      "lod-distance", "collider-excess", "lightmap", "export" },
    budget { name = "lod-assembly", exit = 22, min = 1, max = 1, measure.lod_components() },
  }
end

return tenon.recipe {
  format = 1,
  name = "stone-well",
  about = "A round stone well with a windlass, under a shingled roof",
  parameters = {
    { name = "diameter", unit = "m", default = 1.5, min = 1.2, max = 2, help = "outside the wall" },
    { name = "wall_height", unit = "m", default = 0.75, min = 0.5, max = 1, help = "with coping" },
    { name = "post_height", unit = "m", default = 1.25, min = 1.05, max = 1.6, help = "on top" },
  },
  options = { parts = "merge", texture_size = 2048, hidden_density = 0.3 },
  build = build,
  budgets = budgets,
  falsifiers = {
    { name = "float-coping", trips = "coping-bed", flaw = { coping_lift = 0.08 } },
    { name = "short-posts", trips = "post-tenon", flaw = { post_shortfall = 0.06 } },
    { name = "float-shingles", trips = "shingle-seat", flaw = { shingle_lift = 0.05 } },
    { name = "slide-roof", trips = "roof-balance", flaw = { roof_slip = 0.09 } },
    { name = "swing-bucket", trips = "bucket-room", flaw = { swing = 0.7 } },
    { name = "drop-bucket", trips = "one-assembly", flaw = { drop = 0.06 } },
    "double-up", "stray-vert", "lift-z", "overlap-uvs", "shrink-lod", "lift-lod", "hull-collider",
    "spill-island", "overlap-islands", "no-margin", "clobber-uv0", "lossy-export",
  },
}
