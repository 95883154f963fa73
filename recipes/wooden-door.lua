-- A ledged and braced door on strap hinges, in a frame of timber or stone.
--
-- Metres. The opening is centred on the origin, the door swings toward -Y, and Z is up.

local tenon = require "tenon"
local materials, pattern = require "tenon.materials", require "tenon.pattern"
local stock = require "tenon.stock"
local vec, shape = tenon.vec, tenon.shape
local budget, measure = tenon.budget, tenon.measure

local X, Y, Z = vec(1, 0, 0), vec(0, 1, 0), vec(0, 0, 1)
local PLANK, LEDGE, SILL = 0.04, 0.028, 0.035 -- thicknesses
local GAP = 0.007 -- round each leaf
local JAMB = { timber = vec(0.13, 0.16), stone = vec(0.24, 0.26) } -- width and depth
local KNUCKLE, WIDEST_OPEN = 0.015, 100
local KEYHOLE = {
  { -0.008, -0.025 }, { 0.008, -0.025 }, { 0.004, 0 }, { 0.01, 0.01 }, { 0, 0.02 }, { -0.01, 0.01 },
  { -0.004, 0 },
}

---The edge of the opening in x and z, `out` beyond it, from the left foot over to the right.
---@type fun(p: Parameters, out: number): Vec[]
local function opening(p, out)
  local half, rise, foot = p.width / 2 + out, p.arch * p.width / 2, Z * (SILL - out)
  local points, steps = { foot - X * half }, rise < 0.04 and 1 or 11
  local sweep = 2 * math.atan(rise, p.width / 2)
  local radius = p.width / 2 / math.max(math.sin(sweep), 1e-6)
  for i = 0, steps do
    local angle = sweep * (2 * i / steps - 1)
    local at = steps == 1 and vec(half * (2 * i - 1), 0, p.height + out)
      or Z * (p.height - radius) + vec(math.sin(angle), 0, math.cos(angle)) * (radius + out)
    points[i + 2] = i % steps == 0 and vec(half * (2 * i / steps - 1), 0, at.z) or at
  end
  points[#points + 1] = foot + X * half
  return points
end

---A slab with these corners in x and z, which reaches back from y = 0.
---@type fun(corners: Vec[], depth: number, chamfer: number): Shape
local function slab(corners, depth, chamfer)
  local outline = {}
  for i, corner in ipairs(corners) do
    outline[i] = { corner.x, corner.z }
  end
  return shape.extrude { outline = outline, thickness = depth, chamfer = chamfer }
    :moved(Y * depth / 2)
end

---A lintel over a square opening, or an arch of voussoirs or sawn timbers.
---@type fun(prop: Prop, material: Material, p: Parameters, inner: Vec[])
local function add_head(prop, material, p, inner)
  local jamb, stone = JAMB[p.frame], p.frame == "stone"
  if #inner == 4 then
    local size = vec(p.width + 2 * jamb.x + 0.16, jamb.y + 0.012, 1.15 * jamb.x)
    local center = vec(0, jamb.y / 2, p.height + size.z / 2)
    local lintel = shape.box { size = size, center = center, chamfer = 0.01 }
    prop:add_collider(prop:add("head", stock.battered(lintel, p.wear, 0.08), material))
    return
  end
  local outer, span = opening(p, jamb.x), stone and 1 or 4
  outer[2], outer[#outer - 1] = inner[2] - X * jamb.x, inner[#inner - 1] + X * jamb.x
  for first = 2, #inner - 2, span do
    local last, corners = math.min(first + span, #inner - 1), {}
    for i = first, last do
      table.insert(corners, 1, inner[i])
      corners[#corners + 1] = outer[i]
    end
    local proud = first // span % 2 * 0.004 -- every other piece, on both faces
    local piece = slab(corners, jamb.y + 0.006 + 2 * proud, stone and 0.012 or 0.006)
      :moved(-Y * (0.003 + proud)):grained(inner[last] - inner[first])
    prop:add("head", piece, { material = material, collider = "hull" })
  end
end

---Two jambs, a head, a stop for the door to shut against, and a sill that feet have worn.
---@type fun(prop: Prop, made: Palette, p: Parameters, narrowing: number)
local function add_frame(prop, made, p, narrowing)
  local draw, inner = tenon.random("frame"), opening(p, -narrowing)
  local jamb, stone = JAMB[p.frame], p.frame == "stone"
  local material = stone and made.stone or made.frame
  local spring, quoin = inner[2].z, stone and 0.11 or 0
  local blocks = stone and math.floor(spring / 0.3) or 1
  for _, way in ipairs { -1, 1 } do
    for i = 1, blocks do
      local width = jamb.x + quoin * (i % 2 + draw(0, 0.25))
      local x, z = width / 2 - inner[1].x + i % 2 * 0.001, (i - 0.5) * spring / blocks + 0.001
      local block = shape.box { size = { width, jamb.y - i % 2 * 0.004, spring / blocks + 0.002 },
        center = { way * x, jamb.y / 2, z }, chamfer = stone and 0.018 or 0.009 }
      prop:add("jamb", stock.battered(block, p.wear, 0.08), material)
    end
    prop:add_collider(shape.box { size = jamb + Z * spring + X * quoin,
      center = { way * (p.width + jamb.x + quoin) / 2, jamb.y / 2, spring / 2 } })
  end
  add_head(prop, material, p, inner)
  local stop, behind = opening(p, -0.014), opening(p, 0.7 * jamb.x) -- it also backs the joints
  behind[1], behind[#behind] = vec(behind[1].x, 0, 0.01), vec(-behind[1].x, 0, 0.01)
  stop[1], stop[#stop] = vec(stop[1].x, 0, 0.01), vec(-stop[1].x, 0, 0.01)
  for i = #behind, 1, -1 do
    stop[#stop + 1] = behind[i]
  end
  prop:add("stop", slab(stop, 0.07, 0):moved(Y * (PLANK + 0.003)), material)
  local sill = shape.box {
    size = { p.width + 0.1, jamb.y + 0.08, SILL }, center = { 0, jamb.y / 2, SILL / 2 },
    chamfer = 0.008,
  }:pushed { at = vec(0, 0, SILL), by = -Z * 0.016 * p.wear, radius = 0.4, segments = 6 }
  prop:add("sill", sill, { material = material, collider = "box" })
end

---A strap that tapers to a spear point, with its nails and the knuckle round its pin.
---@type fun(pin: Vec, length: number): Shape
local function hinge(pin, length)
  local neck, barb = length - 0.13, length - 0.085
  local outline = {
    { 0, -0.028 }, { neck, -0.016 }, { barb, -0.04 }, { length, 0 },
    { barb, 0.04 }, { neck, 0.016 }, { 0, 0.028 },
  }
  local face = vec(pin.x, -0.005, pin.z)
  return shape.group {
    shape.extrude { outline = outline, thickness = 0.009 }:moved(face + Y * 0.0035),
    stock.nail(face + X * 0.07, -Y, 0.01):repeated(4, X * (length - 0.15) / 3),
    stock.cylinder { from = pin - Z * 0.03, to = pin + Z * 0.03, radius = KNUCKLE, segments = 8 },
  }
end

---Sets out the left leaf, shut. The right one is its mirror image.
---@param p Parameters
local function set_out(p)
  local left, top = GAP - p.width / 2, opening(p, 0)[2].z - 0.22 * (1 - p.arch) - 0.04
  local right = p.leaves == 1 and -left or -GAP
  ---@class DoorLeaf
  local leaf = {
    left = left, right = right, width = right - left, planks = (right - left) // 0.15,
    ledges = { 0.3, math.min((0.3 + top) / 2, 0.95), top }, pin = vec(-p.width / 2, -0.017),
  }
  local window = vec((left + right) / 2, PLANK / 2, math.min(top, 1.85) - 0.24)
  leaf.window = p.window and window.z > leaf.ledges[2] + 0.2 and window or nil
  return leaf
end

---Planks that are sawn to the opening, and the ledges and braces behind them.
---@type fun(p: Parameters, leaf: DoorLeaf, draw: Random): Shape
local function woodwork(p, leaf, draw)
  local template = slab(opening(p, -GAP), 3 * PLANK, 0):moved(-Y * PLANK)
  local wood, edge = {}, leaf.left
  for i = 1, leaf.planks do
    local uneven = i < leaf.planks and draw(-0.15, 0.15) or 0
    local far = leaf.left + leaf.width * (i + uneven) / leaf.planks
    local foot = SILL + GAP + 0.04 * p.wear ^ 2 * draw()
    local plank = shape.box {
      size = { far - edge + 0.001, PLANK - i % 2 * 0.002, p.height }, chamfer = 0.005,
      center = { (edge + far) / 2, PLANK / 2, foot + p.height / 2 }, grain = "z",
    }:intersect(template:moved(-Z * (i % 2 * 0.001)))
    if leaf.window then
      plank = plank:subtract(shape.box { size = { 0.2, 1, 0.24 }, center = leaf.window })
    end
    wood[i], edge = stock.battered(plank, p.wear), far
  end
  local back = PLANK + LEDGE / 2 - 0.003
  for i, z in ipairs(leaf.ledges) do
    local from, to = vec(leaf.left + 0.03, back, z), vec(leaf.right - 0.03, back, z)
    wood[#wood + 1] = shape.beam { from = from, to = to, width = LEDGE, height = 0.13, up = Z,
      chamfer = 0.006 }
    if i == 1 or i == 2 and not leaf.window then -- a brace up to the next ledge
      local rise = leaf.ledges[i + 1] - z
      wood[#wood + 1] = shape.beam {
        from = from + vec(0.06, -0.002, 0.03), to = to + vec(-0.06, -0.002, rise - 0.03),
        width = LEDGE - 0.002, height = 0.1, side = Y, chamfer = 0.005,
      }
    end
  end
  return shape.group(wood)
end

---Two hinges, a row of nails between them, a ring on each face, a lock and the window's bars.
---@type fun(leaf: DoorLeaf, locked: boolean): Shape
local function ironwork(leaf, locked)
  local low, middle, high = table.unpack(leaf.ledges)
  local nail = stock.nail(vec(leaf.left + 0.07, 0.001, middle), -Y, 0.011)
  local above_ledge = leaf.window and leaf.width < 0.6 and -0.12 or 0.2 -- clear of the window
  local boss = vec(leaf.right - 0.1, 0, middle + above_ledge)
  local pull = shape.group {
    stock.spindle { from = boss + Y * 0.004, to = boss - Y * 0.024, radius = 0.045,
      profile = { { 1, 0 }, { 1, 0.3 }, { 0.32, 0.45 }, { 0.28, 1 } } },
    shape.torus { radius = 0.055, tube = 0.007, center = boss - vec(0, 0.016, 0.052), axis = Y,
      segments = 12, sides = 5 },
  }
  local iron = {
    hinge(leaf.pin + Z * low, 0.78 * leaf.width),
    nail:repeated(leaf.planks - 1, X * (leaf.width - 0.12) / leaf.planks),
    hinge(leaf.pin + Z * high, 0.78 * leaf.width),
    pull:paired(Y, Y * PLANK / 2),
  }
  if locked then
    local at = boss - vec(0, 0.001, 0.2)
    local plate = shape.box { size = { 0.075, 0.008, 0.12 }, center = at, chamfer = 0.002 }
    local keyhole = shape.extrude { outline = KEYHOLE, thickness = 0.006 }
    iron[#iron + 1] = plate:subtract(keyhole:moved(at - Y * 0.004))
  end
  if leaf.window then
    local bar = { leaf.window - vec(0.05, 0, 0.14), leaf.window + vec(-0.05, 0, 0.14) }
    iron[#iron + 1] = stock.rod(bar, 0.007):repeated(3, X * 0.05)
  end
  return shape.group(iron)
end

---@type Build
local function build(prop, p, flaw)
  local darker = pattern.color(p.tint) * 0.62 -- it has been oiled
  local made = materials.palette(p, {
    wood = p.paint and { "paint", p.paint } or { "timber", species = p.species, tint = darker },
    frame = { "timber", "#5f4c39" }, stone = { "stone" }, iron = { "wrought_iron" },
  })
  add_frame(prop, made, p, flaw.narrowing)
  local leaf = set_out(p)
  local pin, low, high = leaf.pin, leaf.ledges[1], leaf.ledges[3]
  local envelope = slab(opening(p, -GAP), PLANK + LEDGE, 0):cut(X, X * (leaf.right + 0.001))
  local pintle = { pin + vec(-0.02, 0.05, -0.042), pin - Z * 0.042, pin + Z * 0.04 }
  local pintles = stock.rod(pintle, 0.009):moved(Z * low):repeated(2, Z * (high - low))
  for i = 1, p.leaves do
    local flip = vec(i == 1 and 1 or -1, 1, 1)
    local at, axis = (pin + Y * flaw.sunken_pin) * flip, -Z * flip.x
    local swing = prop:pivot("door", { at = at, axis = axis })
    local wood, iron = woodwork(p, leaf, tenon.random("leaf", i)), ironwork(leaf, i == 1)
    swing:add("leaf", wood:scaled(flip):turned(axis, p.open, at), made.wood)
    swing:add("ironwork", iron:scaled(flip):turned(axis, p.open, at), made.iron)
    swing:add_collider(envelope:scaled(flip):turned(axis, p.open, at), "hull")
    prop:add("pintle", pintles:scaled(flip), made.iron)
  end
end

return tenon.recipe {
  format = 1,
  name = "wooden-door",
  about = "A planked door that swings in its frame",
  parameters = {
    { name = "width", unit = "m", default = 1, min = 0.8, max = 2.4, help = "of the opening" },
    { name = "height", unit = "m", default = 2.15, min = 2, max = 3.2 },
    { name = "arch", default = 0.6, min = 0, max = 1, help = "0 is square, and 1 a half circle" },
    { name = "leaves", type = "integer", default = 1, min = 1, max = 2 },
    { name = "frame", default = "stone", choices = { "stone", "timber" } },
    { name = "window", default = false, help = "a barred opening in each leaf" },
    { name = "open", unit = "°", default = 0, min = 0, max = WIDEST_OPEN },
    { name = "species", default = "oak", choices = materials.species },
    { name = "paint", type = "color", default = "auto", help = "bare by default" },
  },
  options = { parts = "merge", materials = "merge", hidden_density = 0.3, texture_size = 2048,
    lod_method = "collapse" },
  build = build,
  budgets = function(p)
    return {
      budget { name = "triangles", exit = 4, measure.triangles(),
        max = 1600 + 900 * p.leaves + (350 + 1000 * p.wear ^ 2) * p.height * p.width },
      budget { name = "door-swing", exit = 20, max = 0.001,
        measure.swing { turn = { -p.open, WIDEST_OPEN - p.open }, within = 1.3 * KNUCKLE } },
      budget { name = "one-assembly", exit = 18, max = 1, measure.components { within = 0.001 } },
      tenon.standard_budgets(),
    }
  end,
  falsifiers = {
    { name = "sunken-pin", trips = "door-swing", flaw = { sunken_pin = 0.08 },
      help = "the door binds on its frame as it opens" },
    { name = "tight-frame", trips = "door-swing", flaw = { narrowing = 0.02 },
      help = "the frame is smaller than the door" },
    "double-up", { name = "stray-vert", trips = "one-assembly" },
  },
}
