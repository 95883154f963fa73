-- A ledged and braced door on strap hinges, in a frame of timber or stone.
--
-- Metres. The opening is centred on the origin, the door swings toward -Y, and Z is up.

local tenon = require "tenon"
local materials, pattern = require "tenon.materials", require "tenon.pattern"
local stock = require "tenon.stock"
local vec, shape = tenon.vec, tenon.shape
local budget, measure = tenon.budget, tenon.measure

local X, Y, Z = vec(1, 0, 0), vec(0, 1, 0), vec(0, 0, 1)
local PLANK, LEDGE, GAP, SILL = 0.04, 0.028, 0.007, 0.035
local JAMB = { timber = vec(0.13, 0.16), stone = vec(0.24, 0.26) } -- width and depth
local KNUCKLE, WIDEST_OPEN = 0.015, 100

---The edge of the opening, `out` beyond it, from the left foot over to the right.
---@param p Parameters
---@param out number
---@return Vec[] points in x and z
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

---The piece of the frame between two points of its inner edge and two of its outer.
---@type fun(corners: Vec[], depth: number, chamfer: number): Shape
local function frame_piece(corners, depth, chamfer)
  local outline = {}
  for i, corner in ipairs(corners) do
    outline[i] = { corner.x, corner.z }
  end
  return shape.extrude { outline = outline, thickness = depth, chamfer = chamfer }
    :moved(Y * depth / 2)
end

---@type fun(prop: Prop, made: Palette, p: Parameters, narrowing: number)
local function add_frame(prop, made, p, narrowing)
  local jamb, draw, stone = JAMB[p.frame], tenon.random("frame"), p.frame == "stone"
  local inner, outer = opening(p, -narrowing), opening(p, jamb.x)
  local look = { material = stone and made.stone or made.frame }
  local quoin = stone and 0.11 or 0
  local blocks = stone and math.floor(inner[2].z / 0.3) or 1
  for _, way in ipairs { -1, 1 } do
    for i = 1, blocks do
      local size = vec(jamb.x + quoin * (i % 2 + draw(0, 0.25)),
        jamb.y - i % 2 * 0.004, inner[2].z / blocks + 0.002)
      prop:add("jamb", stock.battered(shape.box { size = size, chamfer = stone and 0.018 or 0.009,
        center = {
        way * (size.x / 2 - inner[1].x + i % 2 * 0.001), jamb.y / 2, (i - 0.5) * inner[2].z / blocks
          + 0.001,
      } }, p.wear, 0.08), look)
    end
    prop:add_collider(shape.box { size = jamb + Z * inner[2].z + X * quoin,
      center = { way * (p.width + jamb.x + quoin) / 2, jamb.y / 2, inner[2].z / 2 } })
  end
  if #inner == 4 then
    prop:add_collider(prop:add("head", stock.battered(shape.box { chamfer = 0.01,
      size = { p.width + 2 * jamb.x + 0.16, jamb.y + 0.012, 1.15 * jamb.x },
      center = { 0, jamb.y / 2, p.height + 0.575 * jamb.x } }, p.wear, 0.08), look))
  else
    local span = stone and 1 or 4
    outer[2], outer[#outer - 1] = inner[2] - X * jamb.x, inner[#inner - 1] + X * jamb.x
    for first = 2, #inner - 2, span do
      local last, corners = math.min(first + span, #inner - 1), {}
      for i = first, last do
        table.insert(corners, 1, inner[i])
        corners[#corners + 1] = outer[i]
      end
      local piece = frame_piece(corners, jamb.y + 0.006 + first // span % 2 * 0.008, stone and 0.012
        or 0.006)
      prop:add("head", piece:moved(-Y * (0.003 + first // span % 2 * 0.004))
        :grained(inner[last] - inner[first]), { material = look.material, collider = "hull" })
    end
  end
  local stop, behind = opening(p, -0.014), opening(p, 0.7 * jamb.x) -- it also backs the joints
  behind[1], behind[#behind] = vec(behind[1].x, 0, 0.01), vec(-behind[1].x, 0, 0.01)
  stop[1], stop[#stop] = vec(stop[1].x, 0, 0.01), vec(-stop[1].x, 0, 0.01)
  for i = #behind, 1, -1 do
    stop[#stop + 1] = behind[i]
  end
  prop:add("stop", frame_piece(stop, 0.07, 0):moved(Y * (PLANK + 0.003)), look)
  prop:add("sill", shape.box { size = { p.width + 0.1, jamb.y + 0.08, SILL }, chamfer = 0.008,
    center = { 0, jamb.y / 2, SILL / 2 } }:pushed { at = vec(0, 0, SILL), by = -Z * 0.016 * p.wear,
      radius = 0.4, segments = 6 }, { material = look.material, collider = "box" })
end

---A strap that tapers to a spear point, with its nails and the knuckle round its pin.
---@type fun(pin: Vec, length: number): Shape
local function hinge(pin, length)
  local half = { { 0, 0.028 }, { length - 0.13, 0.016 }, { length - 0.085, 0.04 } }
  local outline = { { length, 0 } }
  for i = 1, 3 do
    table.insert(outline, 1, { half[4 - i][1], -half[4 - i][2] })
    outline[#outline + 1] = half[4 - i]
  end
  local face = vec(pin.x, -0.005, pin.z)
  return shape.group {
    shape.extrude { outline = outline, thickness = 0.009 }:moved(face + Y * 0.0035),
    stock.nail(face + X * 0.07, -Y, 0.01):repeated(4, X * (length - 0.15) / 3),
    stock.cylinder { from = pin - Z * 0.03, to = pin + Z * 0.03, radius = KNUCKLE, segments = 8 },
  }
end

---The left leaf, shut: its woodwork, its ironwork and its slab.
---@type fun(p: Parameters, pin: Vec, levels: number[], key: number): Shape, Shape, Shape
local function leaf(p, pin, levels, key)
  local draw, left = tenon.random("leaf", key), GAP - p.width / 2
  local right = p.leaves == 1 and -left or -GAP
  local slab, count = frame_piece(opening(p, -GAP), 3 * PLANK, 0):moved(-Y * PLANK),
    (right - left) // 0.15
  local wood, edge, middle = {}, left, vec((left + right) / 2, PLANK / 2, math.min(levels[3], 1.85)
    - 0.24)
  local light = p.window and middle.z > levels[2] + 0.2 and shape.box { size = { 0.2, 1, 0.24 },
    center = middle }
  for i = 1, count do
    local far = left + (right - left) * (i + (i < count and draw(-0.15, 0.15) or 0)) / count
    local foot = SILL + GAP + 0.04 * p.wear ^ 2 * draw()
    local plank = shape.box { size = { far - edge + 0.001, PLANK - i % 2 * 0.002, p.height },
      center = { (edge + far) / 2, PLANK / 2, foot + p.height / 2 }, chamfer = 0.005, grain = "z" }
      :intersect(slab:moved(-Z * (i % 2 * 0.001)))
    wood[i], edge = stock.battered(light and plank:subtract(light) or plank, p.wear), far
  end
  local iron, back = {}, Y * (PLANK + LEDGE / 2 - 0.003)
  for i, z in ipairs(levels) do
    local from, to = vec(left + 0.03, 0, z) + back, vec(right - 0.03, 0, z) + back
    wood[#wood + 1] = shape.beam { from = from, to = to, width = LEDGE, height = 0.13, up = Z,
      chamfer = 0.006 }
    wood[#wood + 1] = levels[i + 1] and not (light and i == 2)
    and shape.beam { side = Y, chamfer = 0.005,
      from = from + vec(0.06, -0.002, 0.03), to = to + vec(-0.06, -0.002, levels[i + 1] - z - 0.03),
      width = LEDGE - 0.002, height = 0.1 } or nil
    iron[i] = i ~= 2 and hinge(pin + Z * z, 0.78 * (right - left))
      or stock.nail(vec(left + 0.07, 0.001, z), -Y, 0.011)
      :repeated(count - 1, X * (right - left - 0.12) / count)
  end
  local boss = vec(right - 0.1, 0, levels[2] + (light and right - left < 0.6 and -0.12 or 0.2))
  iron[#iron + 1] = shape.group {
    stock.spindle { from = boss + Y * 0.004, to = boss - Y * 0.024, radius = 0.045,
      profile = { { 1, 0 }, { 1, 0.3 }, { 0.32, 0.45 }, { 0.28, 1 } } },
    shape.torus { radius = 0.055, tube = 0.007, center = boss - vec(0, 0.016, 0.052), axis = Y,
      segments = 12, sides = 5 },
  }:paired(Y, Y * PLANK / 2)
  local plate = boss - vec(0, 0.001, 0.2)
  iron[#iron + 1] = key == 1 and shape.box { size = { 0.075, 0.008, 0.12 }, center = plate,
    chamfer = 0.002 }
    :subtract(shape.extrude { thickness = 0.006, outline = { { -0.008, -0.025 }, { 0.008, -0.025 },
      { 0.004, 0 },
      { 0.01, 0.01 }, { 0, 0.02 }, { -0.01, 0.01 }, { -0.004, 0 } } }:moved(plate - Y * 0.004))
      or nil
  iron[#iron + 1] = light and stock.rod({ middle - vec(0.05, 0, 0.14),
    middle + vec(-0.05, 0, 0.14) }, 0.007)
    :repeated(3, X * 0.05) or nil
  return shape.group(wood), shape.group(iron),
    frame_piece(opening(p, -GAP), PLANK + LEDGE, 0):cut(X, X * (right + 0.001))
end

---@type Build
local function build(prop, p, flaw)
  local darker = pattern.color(p.tint) * 0.62 -- it has been oiled
  local made = materials.palette(p, {
    wood = p.paint and { "paint", p.paint } or { "timber", species = p.species, tint = darker },
    frame = { "timber", "#5f4c39" }, stone = { "stone" }, iron = { "wrought_iron" },
  })
  add_frame(prop, made, p, flaw.narrowing)
  local top = opening(p, 0)[2].z - 0.22 * (1 - p.arch) - 0.04
  local levels, pin = { 0.3, math.min((0.3 + top) / 2, 0.95), top }, vec(-p.width / 2, -0.017)
  for i = 1, p.leaves do
    local flip = vec(i == 1 and 1 or -1, 1, 1)
    local at, axis = (pin + Y * flaw.sunken_pin) * flip, -Z * flip.x
    local swing, wood, iron, slab = prop:pivot("door", { at = at, axis = axis }),
      leaf(p, pin, levels, i)
    swing:add("leaf", wood:scaled(flip):turned(axis, p.open, at), made.wood)
    swing:add("ironwork", iron:scaled(flip):turned(axis, p.open, at), made.iron)
    swing:add_collider(slab:scaled(flip):turned(axis, p.open, at), "hull")
    local pintle = { pin + vec(-0.02, 0.05, -0.042), pin - Z * 0.042, pin + Z * 0.04 }
    prop:add("pintle", stock.rod(pintle, 0.009):moved(Z * levels[1])
      :repeated(2, Z * (top - levels[1]))
      :scaled(flip), made.iron)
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
