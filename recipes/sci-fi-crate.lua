-- An armoured cargo case with a hinged lid, whose feet lock into the lid of the one below.
--
-- Metres. The length runs along X, the latches face -Y, and Z is up.

local tenon = require "tenon"
local materials, pattern = require "tenon.materials", require "tenon.pattern"
local stock = require "tenon.stock"
local vec, shape = tenon.vec, tenon.shape
local budget, measure = tenon.budget, tenon.measure
local abs, mix, smoothstep = pattern.abs, pattern.mix, pattern.smoothstep

local X, Y, Z = vec(1, 0, 0), vec(0, 1, 0), vec(0, 0, 1)
local LID, FOOT, WALL, RECESS, GUARD = 0.13, 0.022, 0.05, 0.016, 0.016 -- the guards stand proud
local KNUCKLE, WIDEST_OPEN = 0.02, 100

---A block whose plan has its corners cut. Each row is a height and how far the side stands out.
---@type fun(size: Vec, corner: number, rows: number[][]): Shape
local function hull(size, corner, rows)
  local rings = {}
  for i, row in ipairs(rows) do
    rings[i] = { z = row[1],
      outline = stock.rectangle(size.x + 2 * row[2], size.y + 2 * row[2], corner + 0.586 * row[2]) }
  end
  return shape.loft { rings = rings, smooth = 20 }
end

---An eight-sided plate or pocket, whose wall slopes from the surface at `at` to its floor.
---@type fun(at: Vec, out: Vec, size: Vec, depth: number): Shape
local function panel(at, out, size, depth)
  local across = out.z ~= 0 and X or Z:cross(out)
  local rows = depth > 0 and { { -depth, -depth }, { 0.004, 0.004 } }
    or { { -0.03, 0 }, { -depth - 0.004, 0 }, { -depth, -0.004 } }
  return hull(size, 0.22 * math.min(size.x, size.y), rows)
    :transformed { x = across, y = out:cross(across), z = out, origin = at }
end

---@type fun(p: Parameters): Palette
local function finishes(p)
  local steel, grain = materials.steel { color = "#9a9da1", wear = p.wear }, pattern.grain
  ---@type fun(name: string, color: Color, relief: Scalar): Material
  local function coated(name, color, relief)
    local coat = materials.paint { name = name, color = color, tint = p.tint, wear = 0.65 * p.wear,
      over = steel }
    coat.color, coat.bump = coat.color * (1 - 0.7 * relief), coat.bump - 0.002 * relief
    return coat
  end
  local louvres = smoothstep(-0.2, 0.5, pattern.wave(pattern.position.z, 0.018))
  local hazard = smoothstep(-0.1, 0.1, pattern.wave(grain.x + grain.y + grain.z, 0.07))
  local seams = smoothstep(0.003, 0.0015, abs(abs(pattern.position.x) - 0.09))
  return {
    shell = coated("shell", p.color, seams), trim = coated("trim", "#33373c", 0),
    accent = coated("accent", p.accent, 0), vent = coated("vent", "#41464c", louvres),
    hazard = coated("hazard", mix("#222326", p.accent, hazard), 0), steel = steel,
    lamp = { name = "lamp", color = "#20262a",
      emission = pattern.color(p.glow) * (0.65 + 0.35 * pattern.wave(pattern.position.x, 0.012)),
      emission_strength = 3, roughness = 0.2 },
  }
end

---@type fun(prop: Prop, made: Palette, p: Parameters, size: Vec, corner: number, seam: number)
local function add_body(prop, made, p, size, corner, seam)
  local draw, middle = tenon.random("body"), (FOOT + seam) / 2 - 0.005
  local bay, tall = vec(size.x / 2 - corner - 0.15, seam - FOOT - 0.13), Z * middle
  local front, side = tall - Y * size.y / 2, tall + X * size.x / 2
  local left, right = front - X * (0.1 + bay.x / 2), front + X * (0.1 + bay.x / 2)
  local pocket, grip = vec(size.y - 2 * corner - 0.09, bay.y), 0.26 * (size.y - 2 * corner)
  local body = hull(size, corner, { { FOOT, -0.025 }, { FOOT + 0.03, 0 }, { seam - 0.005, 0 } })
    :subtract {
    panel(left, -Y, bay, RECESS):paired(X):paired(Y),
    panel(side, X, pocket, 2 * RECESS):paired(X):styled(made.trim),
    hull(size, corner, { { FOOT + 0.04, -WALL }, { seam + 0.1, -WALL } }):styled(made.trim),
  }:chipped { count = math.floor(8 * p.wear * p.wear), size = 0.045 }
  local ink = { depth = 0.004, color = "#24262a", wear = 0.6 * p.wear }
  if p.label ~= "" then
    body = body:decal { text = p.label, at = left + Y * RECESS, depth = ink.depth,
      color = ink.color, width = math.min(0.78 * bay.x, 0.3 * bay.y * #p.label), wear = ink.wear }
  end
  prop:add("body", body, made.shell)
  prop:add("rim", hull(size, corner, { { seam - 0.04, -0.002 }, { seam - 0.028, 0.008 },
    { seam - 0.001, 0.008 } })
    :subtract(hull(size, corner, { { 0, 0.01 - WALL }, { 2, 0.01 - WALL } })), made.trim)
  prop:add("vent", panel(right + Y * RECESS, -Y, bay * vec(0.68, draw(0.4, 0.62)), -0.008)
    :radial(2), made.vent)
  prop:add("lock", panel(front + Z * 0.1 * bay.y, -Y, vec(0.12, 0.7 * bay.y), -0.014), made.trim)
  prop:add("lamp", shape.box { size = { 0.06, 0.006, 0.05 * bay.y },
    center = front + vec(0, -0.013, 0.3 * bay.y) }
    :repeated(math.floor(draw(2, 5)), -Z * 0.1 * bay.y), made.lamp)
  prop:add("stripe", panel(front + Z * (FOOT + 0.052 - middle), -Y, vec(0.17, 0.03), -0.005)
    :paired(Y), made.hazard)
  prop:add("handle", stock.rod({ side + vec(-0.04, -grip), side + vec(-0.008, 0.015 - grip),
    side + vec(-0.008, grip - 0.015), side + vec(-0.04, grip) }, 0.011):moved(Z * 0.15 * bay.y)
    :paired(X), made.accent)
  prop:add_collider(stock.tray(size + Z * seam, WALL, FOOT + 0.04))
end

---A guard over each upright corner, between two heights.
---@type fun(size: Vec, corner: number, rows: number[][]): Shape
local function guards(size, corner, rows)
  local diagonal = (X + Y):unit()
  return hull(size, corner, rows):cut(-diagonal, size / 2 - diagonal * (0.707 * corner + 0.02))
    :paired(X):paired(Y)
end

---@type Build
local function build(prop, p, flaw)
  local made, draw = finishes(p), tenon.random("hull")
  local size, seam = vec(p.length - 2 * GUARD, p.width - 2 * GUARD), p.height - LID
  local corner = size.y * draw(0.07, 0.12)
  add_body(prop, made, p, size, corner, seam)
  prop:add("guard", guards(size, corner, { { 0.012, -0.012 }, { 0.045, GUARD },
    { seam - 0.07, GUARD },
    { seam - 0.05, 0.003 } }), made.trim)
  local pad = size / 2 - vec(corner + 0.06, 0.5 * corner + 0.085)
  prop:add("foot", hull(vec(0.1, 0.07), 0.02, { { 0, -0.008 }, { FOOT + 0.002, 0.004 } })
    :moved(pad + X * flaw.foot_shift):paired(X):paired(Y), made.trim)

  local pin = vec(0, size.y / 2 + 0.014, seam)
  local hinge, across = pin - Y * flaw.hinge_inset, X * (size.x / 2 - corner - 0.1)
  local lid = prop:pivot("lid", { at = hinge, axis = -X })
  ---@type fun(name: string, part: Shape, look: Look)
  local function add(name, part, look) lid:add(name, part:turned(-X, p.open, hinge), look) end
  local top = Z * (p.height - 0.008)
  local plaque = vec(2 * pad.x - 0.17, size.y - 0.2)
  add("lid", hull(size, corner, { { seam + 0.001, 0.008 }, { seam + 0.03, 0.008 },
    { seam + 0.04, 0 },
    { top.z - 0.035, 0 }, { top.z, -0.035 } })
    :subtract { panel(top, Z, plaque, 0.012):styled(made.accent),
    hull(size, corner, { { 0, -WALL }, { seam + 0.02, -WALL } }):styled(made.trim) }
    :decal { text = ("%02d"):format(draw(1, 100) // 1), at = top - Z * 0.012, normal = Z,
      depth = 0.004,
      width = 0.6 * math.min(plaque.x, plaque.y), wear = 0.6 * p.wear },
      { material = made.shell, collider = "hull" })
  add("guard", guards(size, corner, { { seam + 0.045, 0.003 }, { seam + 0.06, GUARD },
    { top.z - 0.025, GUARD },
    { p.height - 0.002, -0.028 } }), made.trim)
  add("socket", hull(vec(0.135, 0.105), 0.03, { { top.z - 0.004, 0 }, { p.height, -0.005 } })
    :subtract(hull(vec(0.1, 0.07), 0.02, { { top.z + 0.001, -0.006 }, { p.height + 0.01, 0.004 } }))
    :moved(pad):paired(X):paired(Y), made.trim)
  add("latch", panel(across + vec(0, -size.y / 2 - 0.026, seam - 0.004), Y, vec(0.07, 0.085),
    -0.016)
    :cut(-Y, -Y * (size.y / 2 + 0.028)):union(shape.box { size = { 0.05, 0.02, 0.018 },
      center = across + vec(0, -size.y / 2 - 0.01, seam + 0.018) }):paired(X),
      { material = made.vent, collider = "none" })
  add("lamp", shape.box { size = { 0.9 * across.x, 0.006, 0.012 },
    center = { 0, -size.y / 2, seam + 0.062 } }, made.lamp)
  prop:add("knuckle", stock.cylinder { from = pin + across - X * 0.05, to = pin + across + X * 0.05,
    radius = KNUCKLE, chamfer = 0.004, segments = 10 }:paired(X), made.steel)
end

---How far each foot is, in plan, from the socket that would take it on a shut crate below.
---@type fun(feet: Shell[], report: Report, sockets: Shell[])
local function misfit(feet, report, sockets)
  for _, foot in ipairs(feet) do
    local nearest = math.huge
    for _, socket in ipairs(sockets) do
      nearest = math.min(nearest, ((socket:center() - foot:center()) * vec(1, 1, 0)):length())
    end
    report { value = nearest, shell = foot, message = "would miss the socket below" }
  end
end

return tenon.recipe {
  format = 1,
  name = "sci-fi-crate",
  about = "An armoured cargo case that opens and stacks",
  parameters = {
    { name = "length", unit = "m", default = 1.1, min = 0.8, max = 2 },
    { name = "width", unit = "m", default = 0.66, min = 0.5, max = 1 },
    { name = "height", unit = "m", default = 0.58, min = 0.42, max = 1.1 },
    { name = "open", unit = "°", default = 0, min = 0, max = WIDEST_OPEN },
    { name = "label", default = "CARGO" },
    { name = "color", type = "color", default = "#b9bcb8" },
    { name = "accent", type = "color", default = "#d2781c" },
    { name = "glow", type = "color", default = "#40d8ff" },
  },
  options = { parts = "merge", materials = "merge", hidden_density = 0.3 },
  build = build,
  budgets = function(p)
    return {
      budget { name = "triangles", exit = 4, max = 3000, measure.triangles() },
      budget { name = "lid-swing", exit = 20, max = 0.001,
        measure.swing { turn = { -p.open, WIDEST_OPEN - p.open }, within = 1.1 * KNUCKLE } },
      p.open == 0 and budget { name = "stacks", exit = 21, max = 0.002, measure.custom {
        of = { part = "foot", count = 4 }, over = { part = "socket", count = 4 }, unit = "m",
        misfit } } or {},
      budget { name = "one-assembly", exit = 18, max = 1, measure.components() },
      tenon.standard_budgets(),
    }
  end,
  falsifiers = {
    { name = "inset-hinge", trips = "lid-swing", flaw = { hinge_inset = 0.06 },
      help = "the lid cuts into the back as it opens" },
    { name = "shift-feet", trips = "stacks", flaw = { foot_shift = -0.03 },
      help = "two would not lock together" },
    "double-up", { name = "stray-vert", trips = "one-assembly" },
  },
}
