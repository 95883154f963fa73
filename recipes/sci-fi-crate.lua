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
local LID, FOOT = 0.13, 0.022 -- heights
local WALL, RECESS, GUARD = 0.05, 0.016, 0.016 -- panels are recessed, and guards stand proud
local PAD = vec(0.1, 0.07) -- a foot, in plan
local KNUCKLE, WIDEST_OPEN = 0.02, 100

---A block whose plan has its corners cut. Each row is a height and how far the side stands out.
---@type fun(size: Vec, corner: number, rows: number[][]): Shape
local function hull(size, corner, rows)
  local rings = {}
  for i, row in ipairs(rows) do
    local z, out = row[1], row[2]
    local outline = stock.rectangle(size.x + 2 * out, size.y + 2 * out, corner + 0.586 * out)
    rings[i] = { z = z, outline = outline }
  end
  return shape.loft { rings = rings, smooth = 20 }
end

---An eight-sided pocket, sunk by `depth` in the surface at `at`. A negative depth gives a plate.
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
    local coat = materials.paint {
      name = name, color = color, tint = p.tint, wear = 0.65 * p.wear, over = steel,
    }
    coat.color, coat.bump = coat.color * (1 - 0.7 * relief), coat.bump - 0.002 * relief
    return coat
  end
  local louvres = smoothstep(-0.2, 0.5, pattern.wave(pattern.position.z, 0.018))
  local hazard = smoothstep(-0.1, 0.1, pattern.wave(grain.x + grain.y + grain.z, 0.07))
  local seams = smoothstep(0.003, 0.0015, abs(abs(pattern.position.x) - 0.09))
  local glow = pattern.color(p.glow) * (0.65 + 0.35 * pattern.wave(pattern.position.x, 0.012))
  return {
    shell = coated("shell", p.color, seams), trim = coated("trim", "#33373c", 0),
    accent = coated("accent", p.accent, 0), vent = coated("vent", "#41464c", louvres),
    hazard = coated("hazard", mix("#222326", p.accent, hazard), 0), steel = steel,
    lamp = {
      name = "lamp", color = "#20262a", roughness = 0.2, emission = glow, emission_strength = 3,
    },
  }
end

---@param p Parameters
local function set_out(p)
  local draw, size = tenon.random("hull"), vec(p.length - 2 * GUARD, p.width - 2 * GUARD)
  local corner = size.y * draw(0.07, 0.12)
  ---@class CasePlan
  local plan = { size = size, corner = corner, seam = p.height - LID }
  plan.pad = size / 2 - vec(corner + 0.06, 0.5 * corner + 0.085) -- to a foot, and to its socket
  plan.across = X * (size.x / 2 - corner - 0.1) -- to a latch, and to a knuckle
  plan.number = math.floor(draw(1, 100))
  return plan
end

---@type fun(prop: Prop, made: Palette, p: Parameters, plan: CasePlan)
local function add_body(prop, made, p, plan)
  local size, corner, seam = plan.size, plan.corner, plan.seam
  local draw, middle = tenon.random("body"), (FOOT + seam) / 2 - 0.005
  local bay = vec(size.x / 2 - corner - 0.15, seam - FOOT - 0.13)
  local front, side = Z * middle - Y * size.y / 2, Z * middle + X * size.x / 2
  local left, right = front - X * (0.1 + bay.x / 2), front + X * (0.1 + bay.x / 2)
  local hollows = {
    panel(left, -Y, bay, RECESS):paired(X):paired(Y),
    panel(side, X, vec(size.y - 2 * corner - 0.09, bay.y), 2 * RECESS):paired(X):styled(made.trim),
    hull(size, corner, { { FOOT + 0.04, -WALL }, { seam + 0.1, -WALL } }):styled(made.trim),
  }
  local body = hull(size, corner, { { FOOT, -0.025 }, { FOOT + 0.03, 0 }, { seam - 0.005, 0 } })
    :subtract(hollows):chipped { count = math.floor(8 * p.wear * p.wear), size = 0.045 }
  if p.label ~= "" then
    body = body:decal { text = p.label, at = left + Y * RECESS, depth = 0.004, color = "#24262a",
      width = math.min(0.78 * bay.x, 0.3 * bay.y * #p.label), wear = 0.6 * p.wear }
  end
  prop:add("body", body, made.shell)
  local rim = { { seam - 0.04, -0.002 }, { seam - 0.028, 0.008 }, { seam - 0.001, 0.008 } }
  local mouth = { { 0, 0.01 - WALL }, { 2, 0.01 - WALL } }
  prop:add("rim", hull(size, corner, rim):subtract(hull(size, corner, mouth)), made.trim)
  local vent = panel(right + Y * RECESS, -Y, bay * vec(0.68, draw(0.4, 0.62)), -0.008)
  prop:add("vent", vent:radial(2), made.vent)
  prop:add("lock", panel(front + Z * 0.1 * bay.y, -Y, vec(0.12, 0.7 * bay.y), -0.014), made.trim)
  prop:add("lamp", shape.box {
    size = { 0.06, 0.006, 0.05 * bay.y }, center = front + vec(0, -0.013, 0.3 * bay.y),
  }:repeated(math.floor(draw(2, 5)), -Z * 0.1 * bay.y), made.lamp)
  local stripe = panel(front + Z * (FOOT + 0.052 - middle), -Y, vec(0.17, 0.03), -0.005)
  prop:add("stripe", stripe:paired(Y), made.hazard)
  local grip = 0.26 * (size.y - 2 * corner)
  local handle = {
    side + vec(-0.04, -grip), side + vec(-0.008, 0.015 - grip),
    side + vec(-0.008, grip - 0.015), side + vec(-0.04, grip),
  }
  prop:add("handle", stock.rod(handle, 0.011):moved(Z * 0.15 * bay.y):paired(X), made.accent)
  prop:add_collider(stock.tray(size + Z * seam, WALL, FOOT + 0.04))
end

---A guard over each upright corner, between two heights.
---@type fun(size: Vec, corner: number, rows: number[][]): Shape
local function guards(size, corner, rows)
  local diagonal = (X + Y):unit()
  return hull(size, corner, rows):cut(-diagonal, size / 2 - diagonal * (0.707 * corner + 0.02))
    :paired(X):paired(Y)
end

---The lid, with its guards, its latches and the sockets for the feet of the case above.
---@type fun(prop: Prop, made: Palette, p: Parameters, plan: CasePlan, hinge: Vec)
local function add_lid(prop, made, p, plan, hinge)
  local size, corner, seam, across = plan.size, plan.corner, plan.seam, plan.across
  local lid = prop:pivot("lid", { at = hinge, axis = -X })
  ---@type fun(name: string, part: Shape, look: Look)
  local function add(name, part, look) lid:add(name, part:turned(-X, p.open, hinge), look) end
  local top, plaque = p.height - 0.008, vec(2 * plan.pad.x - 0.17, size.y - 0.2)
  local cover = hull(size, corner, {
    { seam + 0.001, 0.008 }, { seam + 0.03, 0.008 }, { seam + 0.04, 0 }, { top - 0.035, 0 },
    { top, -0.035 },
  }):subtract {
    panel(Z * top, Z, plaque, 0.012):styled(made.accent),
    hull(size, corner, { { 0, -WALL }, { seam + 0.02, -WALL } }):styled(made.trim),
  }:decal {
    text = ("%02d"):format(plan.number), at = Z * (top - 0.012), normal = Z, depth = 0.004,
    width = 0.6 * math.min(plaque.x, plaque.y), wear = 0.6 * p.wear,
  }
  add("cover", cover, { material = made.shell, collider = "hull" })
  add("guard", guards(size, corner, {
    { seam + 0.045, 0.003 }, { seam + 0.06, GUARD }, { top - 0.025, GUARD },
    { p.height - 0.002, -0.028 },
  }), made.trim)
  local socket = hull(vec(0.135, 0.105), 0.03, { { top - 0.004, 0 }, { p.height, -0.005 } })
    :subtract(hull(PAD, 0.02, { { top + 0.001, -0.006 }, { p.height + 0.01, 0.004 } }))
  add("socket", socket:moved(plan.pad):paired(X):paired(Y), made.trim)
  local front = -size.y / 2
  local latch = panel(across + vec(0, front - 0.026, seam - 0.004), Y, vec(0.07, 0.085), -0.016)
    :cut(-Y, Y * (front - 0.028))
  local lug = shape.box { size = { 0.05, 0.02, 0.018 },
    center = across + vec(0, front - 0.01, seam + 0.018) }
  add("latch", latch:union(lug):paired(X), { material = made.vent, collider = "none" })
  add("lamp", shape.box { size = { 0.9 * across.x, 0.006, 0.012 },
    center = { 0, front, seam + 0.062 } }, made.lamp)
end

---@type Build
local function build(prop, p, flaw)
  local made, plan = finishes(p), set_out(p)
  add_body(prop, made, p, plan)
  prop:add("guard", guards(plan.size, plan.corner, {
    { 0.012, -0.012 }, { 0.045, GUARD }, { plan.seam - 0.07, GUARD }, { plan.seam - 0.05, 0.003 },
  }), made.trim)
  local foot = hull(PAD, 0.02, { { 0, -0.008 }, { FOOT + 0.002, 0.004 } })
  prop:add("foot", foot:moved(plan.pad + X * flaw.foot_shift):paired(X):paired(Y), made.trim)
  local pin = vec(0, plan.size.y / 2 + 0.014, plan.seam)
  add_lid(prop, made, p, plan, pin - Y * flaw.hinge_inset)
  local knuckle = pin + plan.across
  prop:add("knuckle", stock.cylinder { from = knuckle - X * 0.05, to = knuckle + X * 0.05,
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
    local feet, sockets = { part = "foot", count = 4 }, { part = "socket", count = 4 }
    return {
      budget { name = "triangles", exit = 4, max = 3000, measure.triangles() },
      budget { name = "lid-swing", exit = 20, max = 0.001,
        measure.swing { turn = { -p.open, WIDEST_OPEN - p.open }, within = 1.1 * KNUCKLE } },
      p.open == 0 and budget { name = "stacks", exit = 21, max = 0.002,
        measure.custom { of = feet, over = sockets, unit = "m", misfit } } or {},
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
