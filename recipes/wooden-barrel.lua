-- A wine cask, standing on one end.
--
-- Metres. Z is up, along the cask's axis, and the bung faces -Y.

local tenon = require "tenon"
local materials = require "tenon.materials"
local stock = require "tenon.stock"
local vec, shape = tenon.vec, tenon.shape
local budget, measure = tenon.budget, tenon.measure

local X, Y, Z = vec(1, 0, 0), vec(0, 1, 0), vec(0, 0, 1)

-- Dimensions ------------------------------------------------------------------------------------

local STAVE = { thickness = 0.032, seam = 0.006, taper = 0.17 } -- taper: girth lost at the ends
local BENDS = { 0, 0.16, 0.33, 0.5, 0.67, 0.84, 1 } -- shares of the height
local GROOVE = { chime = 0.05, depth = 0.013 } -- chime: from the end
local HEAD = { boards = 6, thickness = 0.022, seam = 0.004 }
local HOOP = { proud = 0.003, rivet = 0.008, lap = 0.06 }
local BANDS = { { 0.022, 0.085 }, { 0.145, 0.19 }, { 0.285, 0.34 } } -- shares of the height
local BUNG = { radius = 0.024, proud = 0.014, sunk = 0.02 }
local BITE = 0.002 -- how far a stave or a board enters its neighbour

-- Parts -----------------------------------------------------------------------------------------

---The distance from the axis to a stave's face, at a height.
---@param p Parameters
---@param z number
---@return number
local function girth(p, z)
  return p.diameter / 2 * (1 - STAVE.taper * (2 * z / p.height - 1) ^ 2)
end

---The stave at -Y. It narrows with the cask, and its face is rounded to the hoops. Its square ends
---lean with it, which bevels the chime.
---@param p Parameters
---@return Shape
local function cut_stave(p)
  local path, scales = {}, {}
  for i, share in ipairs(BENDS) do
    path[i] = vec(0, -girth(p, share * p.height), share * p.height)
    scales[i] = { girth(p, share * p.height) / (p.diameter / 2), 1 }
  end
  local bevel, seam, back = math.tan(math.pi / p.staves), STAVE.seam, STAVE.thickness
  local drop = p.diameter / 2 * (1 - math.cos(math.pi / p.staves))
  local edge = (p.diameter / 2 - drop - seam) * bevel + BITE
  local face, heel = edge - 0.5 * seam, edge - (back - drop - seam) * bevel
  return shape.sweep {
    path = path, scales = scales, side = X, smooth = 20,
    section = {
      { -face, drop }, { 0, 0 }, { face, drop }, { edge, drop + seam }, { heel, back },
      { -heel, back }, { -edge, drop + seam },
    },
  }
end

---Boards side by side, trimmed to the bottom of each stave's groove.
---@param p Parameters
---@param z number
---@param oversize number
---@return Shape
local function head(p, z, oversize)
  local radius = girth(p, z) - STAVE.thickness + GROOVE.depth + oversize
  local boards, pitch = {}, 2 * radius / HEAD.boards
  for i = 1, HEAD.boards do
    local middle = vec(0, (i - 0.5) * pitch - radius, z)
    boards[i] = shape.sweep {
      path = { middle - X * p.diameter, middle + X * p.diameter }, up = Z,
      section = stock.rectangle(pitch + BITE, HEAD.thickness + i % 2 * 0.001, HEAD.seam),
    }
    local reach = radius + i % 2 * 0.001 -- or neighbours' ends would share a plane where they lap
    for stave = 1, p.staves do
      local outward = -Y:turned(Z, stave * 360 / p.staves)
      boards[i] = boards[i]:cut(outward, outward * reach)
    end
  end
  return shape.group(boards)
end

---A round band, deep enough to fill the seams, and its lap with two rivets.
---@param p Parameters
---@param stave Shape
---@param band { low: number, high: number, slack: number }
---@return Shape hoop
---@return Shape lap
---@return Shape rivets
local function hoop(p, stave, band)
  ---@param z number
  ---@return Vec
  local function on_stave(z)
    local outside = vec(0, -p.diameter, z)
    return outside + Y * (assert(stave:cast { from = outside, toward = Y }) - band.slack)
  end
  local low, high = on_stave(band.low), on_stave(band.high)
  local out, sunk, profile = -Y * HOOP.proud, Y * (STAVE.seam + BITE), {}
  for i, point in ipairs { low + sunk, low + out, high + out, high + sunk } do
    profile[i] = { -point.y, point.z }
  end
  local ring = shape.lathe {
    profile = profile, closed = true, segments = 2 * p.staves, smooth = 30, start = -Y,
  }
  local middle, outward = low:lerp(high, 0.5) + out, X:cross(high - low):unit()
  local lap = shape.beam { -- it leans a little, so that it is never flush with a facet of the ring
    from = middle + vec(-HOOP.lap, 0.007), to = middle + X * HOOP.lap / 3,
    side = outward + Z * 0.025,
    width = 0.004, height = (high - low):length() - 0.002,
  }
  local rivet = stock.nail(middle + outward * 0.001 + X * 0.006, outward, HOOP.rivet)
  return ring, lap, rivet:repeated(2, vec(-0.026, 0.0025))
end

---A tapered plug in the belly of the stave at -Y.
---@param p Parameters
---@param lift number
---@return Shape
local function bung(p, lift)
  local face = vec(0, -p.diameter / 2 - lift, p.height / 2)
  local from, to = face - Y * BUNG.proud, face + Y * BUNG.sunk
  local radius = math.min(BUNG.radius, 1.2 * p.diameter / p.staves)
  return stock.cylinder { from = from, to = to, radius = radius, chamfer = 0.003, segments = 10 }
    :tapered { from = from, to = to, scales = { 1, 0.8 } }
end

---An eight-sided cask of 32 vertices, whose flats lie as far inside as its corners lie outside.
---@param p Parameters
---@return Shape
local function envelope(p)
  local profile = { { 0, 0 } }
  for _, share in ipairs { 0, 0.36, 0.64, 1 } do
    profile[#profile + 1] = { 1.05 * girth(p, share * p.height) + HOOP.proud, share * p.height }
  end
  profile[#profile + 1] = { 0, p.height }
  return shape.lathe { profile = profile, segments = 8 }
end

---@type Build
local function build(prop, p, flaw)
  local made = materials.palette(p, {
    oak = { "timber", "#806344" }, pale_oak = { "timber" }, iron = { "wrought_iron" },
  })
  local stave, random = cut_stave(p), tenon.random("laps")
  local staves = { stave }
  for i = 2, p.staves do -- wear leaves the chime ragged
    local worn = 1 - 0.011 * p.wear * random() ^ 2
    staves[i] = stave:pushed {
      at = vec(0, -girth(p, 0), p.height), radius = 0.14 * p.height, by = Z * p.height * (worn - 1),
    }:turned(Z, (i - 1) * 360 / p.staves)
  end
  prop:add("stave", shape.group(staves):scaled { 1 + flaw.stave_oval, 1, 1 }, made.oak)
  for _, z in ipairs { GROOVE.chime, p.height - GROOVE.chime } do
    prop:add("head", head(p, z, flaw.head_oversize), made.pale_oak)
  end
  for _, band in ipairs(BANDS) do
    for _, shares in ipairs { band, { 1 - band[2], 1 - band[1] } } do
      local ring, lap, rivets = hoop(p, stave, {
        low = shares[1] * p.height, high = shares[2] * p.height, slack = flaw.hoop_slack,
      })
      prop:add("hoop", ring:scaled { 1 + flaw.hoop_oval, 1, 1 }, made.iron)
      local turn = math.floor(random(0, 4)) * 360 / p.staves
      prop:add("lap", lap:turned(Z, turn), made.iron)
      prop:add("rivet", rivets:moved(-Y * flaw.rivet_lift):turned(Z, turn), made.iron)
    end
  end
  prop:add("bung", bung(p, flaw.bung_lift), made.pale_oak)
  prop:add_collider(envelope(p), "hull")
end

-- Budgets ---------------------------------------------------------------------------------------

---@param p Parameters
---@return Budgets
local function budgets(p)
  local staves = { part = "stave", count = p.staves }
  local boards = { part = "head", count = 2 * HEAD.boards }
  local hoops = { part = "hoop", count = 2 * #BANDS }
  local flats = (p.diameter / 2 + HOOP.proud) * (1 - math.cos(math.pi / p.staves / 2))
  return {
    budget { name = "triangles", exit = 4, max = 700 + 240 * p.staves, measure.triangles() },
    budget { name = "hygiene", exit = 15, max = 0, measure.hygiene() },
    budget { name = "grounded", exit = 16, min = -1e-4, max = 1e-4,
      measure.lowest(), measure.lowest { of = staves } },
    budget { name = "stave-circle", exit = 19, max = 0.001,
      measure.circle_error { of = staves, axis = "z" } },
    budget { name = "hoop-round", exit = 19, max = flats + 0.001,
      measure.roundness_error { of = hoops, axis = "z" } },
    budget { name = "head-seat", exit = 17, min = 0.005,
      measure.bite { of = boards, into = staves, ends = true } },
    budget { name = "head-hidden", exit = 17, max = 0.0005,
      measure.breakout { of = boards, through = staves } },
    budget { name = "hoop-grip", exit = 17, min = 0.001,
      measure.bite { of = hoops, into = staves } },
    budget { name = "bung-seat", exit = 17, min = 0.005,
      measure.bite { of = { part = "bung", count = 1 }, into = staves } },
    budget { name = "one-assembly", exit = 18, min = 1, max = 1, measure.components() },
    budget { name = "size", exit = 8, min = -0.015, max = 0.015,
      measure.size { axis = "x", target = p.diameter },
      measure.size { axis = "z", target = p.height } },
    budget { name = "uv-overlap", exit = 7, max = 0, measure.uv_overlap() },
    tenon.standard_budgets { strict = true,
      "lod-distance", "collider-shortfall", "lightmap", "export" },
    budget { name = "lod-assembly", exit = 22, min = 1, max = 1, measure.lod_components() },
  }
end

return tenon.recipe {
  format = 1,
  name = "wooden-barrel",
  about = "A wine cask of bellied staves and iron hoops",
  parameters = {
    { name = "height", unit = "m", default = 0.9, min = 0.6, max = 1.2 },
    { name = "diameter", unit = "m", default = 0.68, min = 0.45, max = 0.9, help = "at the belly" },
    { name = "staves", type = "integer", default = 22, min = 18, max = 32 },
  },
  options = { parts = "merge", hidden_density = 0.3 },
  build = build,
  budgets = budgets,
  falsifiers = {
    { name = "squash-staves", trips = "stave-circle", flaw = { stave_oval = 0.03 },
      help = "the staves stand on an oval" },
    { name = "squash-hoops", trips = "hoop-round", flaw = { hoop_oval = 0.03 },
      help = "the hoops are oval" },
    { name = "small-heads", trips = "head-seat", flaw = { head_oversize = -0.025 },
      help = "the heads do not reach their grooves" },
    { name = "large-heads", trips = "head-hidden", flaw = { head_oversize = 0.024 },
      help = "the heads come out through the staves" },
    { name = "loose-hoops", trips = "hoop-grip", flaw = { hoop_slack = 0.012 },
      help = "the hoops stand clear of the staves" },
    { name = "pull-bung", trips = "bung-seat", flaw = { bung_lift = 0.025 },
      help = "the bung hangs in front of its stave" },
    { name = "pop-rivets", trips = "one-assembly", flaw = { rivet_lift = 0.01 },
      help = "the rivets have left their hoops" },
    "double-up", "stray-vert", "lift-z", "oversize", "overlap-uvs", "shrink-lod", "lift-lod",
    "shift-collider", "spill-island", "overlap-islands", "no-margin", "clobber-uv0", "lossy-export",
  },
}
