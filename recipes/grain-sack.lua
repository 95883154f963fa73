-- A sack of grain: tied at the neck, rolled open, or lying on its back.
--
-- Metres. Its print faces -Y, and Z is up.

local tenon = require "tenon"
local materials, pattern = require "tenon.materials", require "tenon.pattern"
local vec, curve, shape = tenon.vec, tenon.curve, tenon.shape
local budget, measure = tenon.budget, tenon.measure
local abs, mix, noise, smoothstep = pattern.abs, pattern.mix, pattern.noise, pattern.smoothstep

local X, Y, Z = vec(1, 0, 0), vec(0, 1, 0), vec(0, 0, 1)
local SIDES = 28
local NECK = { radius = 0.17, z = 0.85 } -- shares of the girth and of the height
local THREAD = 0.0065 -- the pitch of the weave

-- Each ring is a share of the girth, a share of the height, and how deep its pleats are.
local TIED = {
  { 0.7, 0, 0 }, { 0.97, 0.004, 0.02 }, { 1.16, 0.09, 0.04 }, { 1.13, 0.25, 0.02 },
  { 1, 0.45, 0.03 }, { 0.9, 0.6, 0.06 }, { 0.7, 0.72, 0.15 }, { 0.42, 0.8, 0.26 },
  { NECK.radius, 0.835, 0.2 }, { NECK.radius, 0.865, 0.2 }, { 0.26, 0.93, 0.3 },
  { 0.42, 0.975, 0.3 }, { 0.3, 1.01, 0.35 }, { 0.08, 0.93, 0.3 },
}
local OPEN = {
  { 0.7, 0, 0 }, { 0.97, 0.004, 0.02 }, { 1.1, 0.1, 0.03 }, { 1.06, 0.27, 0.03 }, { 1, 0.45, 0.04 },
  { 0.96, 0.6, 0.05 }, { 0.93, 0.66, 0.03 }, { 1.1, 0.63, 0.05 }, { 1.14, 0.7, 0.04 },
  { 1.03, 0.77, 0.04 }, { 0.87, 0.75, 0.03 }, { 0.84, 0.62, 0.01 }, { 0.4, 0.6, 0 },
}

---Where a point lies on the cloth, which is woven round the sack's own axis and across its bottom.
---@param radius number
---@return Pattern along metres up the sack
---@return Pattern across metres round it
local function threads(radius)
  local grain, wander = pattern.grain, 0.0015 * noise { size = 0.03, octaves = 2 }
  local side, depth = grain.z, abs(grain.y)
  local hollow = pattern.max(radius * radius - side * side - depth * depth, 0)
  local front = pattern.sqrt(depth * depth + hollow * smoothstep(0.1, -0.1, grain.x))
  local shoulder = radius - pattern.length(grain * { 0, 1, 1 })
  local inward = mix(depth * pattern.end_grain ^ 2, 0.7 * shoulder, smoothstep(-0.1, 0.1, grain.x))
  return grain.x + wander + inward, radius * pattern.atan(side, front) + wander
end

---Sacking, with stripes down its front, a seam on each side and, once it is worn, a patch.
---@param p Parameters
---@param radius number
---@return Material
local function sacking(p, radius)
  local grain, along, across = pattern.grain, threads(radius)
  local cloth = pattern.vector(along, across, 0)
  local weave = pattern.max(pattern.wave(along, THREAD), pattern.wave(across, THREAD))
  local slubs = noise { size = { 0.07, 0.004, 1 }, at = cloth, octaves = 1 }
    + noise { size = { 0.004, 0.07, 1 }, at = cloth, octaves = 1 }
  local seam = smoothstep(0.009, 0.003, abs(grain.y))
    * (0.7 + 0.3 * pattern.wave(along + across, 0.018))
  local aside = abs(abs(across) - 0.75 * radius)
  local stripes = smoothstep(0.011, 0.009, aside) + smoothstep(0.004, 0.002, abs(aside - 0.022))
  local damp = noise { size = 0.17, octaves = 4 } + smoothstep(0.15, 0, pattern.height)
  local stains = p.wear * smoothstep(-0.2, 1.1, damp)
  local draw = tenon.random("patch")
  local patch_across, patch_along = draw(-0.8, 0.8) * radius, -draw(0.26, 0.32) * p.height
  local inset = pattern.max(abs(across - patch_across), abs(along - patch_along)) - 0.05
  local patch = p.wear > 0.55 and smoothstep(0.002, 0, inset) or 0
  seam = seam + patch * smoothstep(-0.012, -0.006, inset) * pattern.wave(along + across, 0.016)
  local striped = mix(p.color, p.stripe, stripes * (0.85 - 0.4 * p.wear))
  local dyed = mix(striped, "#7d6a50", patch) * p.tint
  local folds = abs(noise { size = { 0.07, 0.26, 0.26 }, at = grain + 0.4 * grain.y, octaves = 2 })
  return {
    name = "sacking", roughness = 0.95,
    color = dyed * (0.86 + 0.26 * weave + 0.17 * slubs - 0.25 * seam)
      * mix(1, { 0.45, 0.4, 0.33 }, stains + 0.6 * pattern.occlusion ^ 2),
    bump = 0.0004 * (weave + slubs) + 0.003 * (seam + patch) + (0.007 + 0.006 * p.wear) * folds,
  }
end

---@return Material
local function wheat()
  local kernels = { size = { 0.012, 0.007, 0.008 }, at = pattern.position }
  local plump = smoothstep(0.85, 0.2, pattern.cells(kernels))
  local tone = 0.8 + 0.4 * pattern.cell_tone(kernels)
  local color = pattern.color "#d0a75c" * (0.35 + 0.65 * plump) * tone
  return { name = "wheat", color = color, roughness = 0.6, bump = 0.002 * plump }
end

---A cage of pleated rings, subdivided. Its bottom corners stick out as ears.
---@param rows number[][]
---@param size Vec the two radii, and the height
---@return Shape
local function cloth(rows, size)
  local draw = tenon.random("pleats")
  local pleats, foot, crown = {}, {}, {}
  for k = 1, SIDES do
    pleats[k] = (k % 2 * 2 - 1) * draw(0.2, 1.2)
    foot[k], crown[k] = SIDES + 1 - k, (#rows - 1) * SIDES + k
  end
  local vertices, faces = {}, {}
  for i, row in ipairs(rows) do
    local girth, z, pleating = table.unpack(row)
    local ripple = z > 0.6 and girth > 0.25 and 0.025 + 0.07 * pleating or 0
    for k = 1, SIDES do
      local way = X:turned(Z, k * 360 / SIDES)
      local ear = 0.2 * way.x ^ 16 * math.max(1 - 6 * z, 0) * girth
      local square = 1 + 0.08 * (2 * way.x * way.y) ^ 2
      local reach = girth * square * (1 + pleating * (pleats[k] + draw(-0.4, 0.4))) + ear
      local lift = ripple * math.sin(3 * math.atan(way.y, way.x) + pleats[1])
      local here, beside = (i - 1) * SIDES + k, (i - 1) * SIDES + k % SIDES + 1
      vertices[here] = (way * reach + Z * (z + lift)) * size
      if i < #rows then
        faces[#faces + 1] = { here, beside, beside + SIDES, here + SIDES }
      end
    end
  end
  faces[#faces + 1], faces[#faces + 2] = foot, crown
  return shape.mesh { vertices = vertices, faces = faces }
    :subdivided { levels = 2, triangles = 1100 }:grained(Z)
end

---Turns of cord round the neck, a knot, and its two ends, which lie on the shoulder.
---@param sack Shape
---@param size Vec
---@param slack number
---@return Shape
local function tie(sack, size, slack)
  local neck, turns = Z * NECK.z * size.z, {}
  ---@type fun(level: Vec, degrees: number): Vec
  local function on_cloth(level, degrees)
    local out = -Y:turned(Z, degrees)
    local reach = 1 - assert(sack:cast { from = level + out, toward = -out })
    if (level - neck):length() < 0.02 * size.z then -- on the neck, it passes through no fold
      reach = math.min(reach, 1.35 * NECK.radius * size.x)
    end
    return level + out * (reach + 0.004 + slack)
  end
  for step = 0, 24 do
    turns[step + 1] = on_cloth(neck + Z * (step / 24 - 0.5) * 0.034 * size.z, 30 * step + 15)
  end
  local knot = on_cloth(neck, 15)
  local loop = curve.circle {
    center = knot - Y * 0.006, axis = vec(1, 0, 0.5), radius = 0.011, segments = 6,
  }
  local cords = {
    shape.rope { path = turns, radius = 0.006, sides = 6 },
    shape.rope { path = loop, radius = 0.006, sides = 6 },
  }
  for i, degrees in ipairs { 42, -8 } do
    cords[#cords + 1] = shape.rope { radius = 0.0055, sides = 6, path = {
      knot - Y * 0.004,
      on_cloth(neck - Z * 0.045 * size.z, degrees) + Z * 0.006,
      on_cloth(neck - Z * 0.1 * size.z, degrees),
      on_cloth(neck - Z * (0.11 + 0.035 * i) * size.z, degrees),
    } }
  end
  return shape.group(cords)
end

---The grain in an open sack.
---@type fun(size: Vec): Shape
local function heap(size)
  local profile = {
    { 0, 0.56 }, { 0.9, 0.6 }, { 0.94, 0.69 }, { 0.55, 0.735 }, { 0.2, 0.77 }, { 0, 0.775 },
  }
  for i, row in ipairs(profile) do
    profile[i] = { row[1] * size.x, row[2] * size.z }
  end
  return shape.lathe { segments = 14, profile = profile }:scaled { 1, size.y / size.x, 1 }
    :roughened { depth = 0.008, size = 0.1 }
end

---@type Build
local function build(prop, p, flaw)
  local draw = tenon.random("sack")
  local open, lying = p.form == "open", p.form == "lying"
  local size = vec(p.width / 2.2, p.width / 2.2 * (lying and 0.58 or draw(0.76, 0.86)), p.height)
  local sack = cloth(open and OPEN or TIED, size)
    :roughened { depth = 0.01 + 0.008 * p.wear, size = 0.17 }
  local cord = not open and tie(sack, size, flaw.slack)
  if p.label ~= "" then
    local letters = utf8.len(p.label) or #p.label
    sack = sack:decal { text = p.label, font = "serif", at = vec(0, -size.y, 0.38 * size.z),
      width = size.x * math.min(1.05, 0.3 * letters), depth = 0.6 * size.y, color = "#2b2622",
      roughness = 0.95, wear = 0.15 + 0.5 * p.wear }
  end
  local slump = X:turned(Z, draw(0, 360)) * (0.07 + 0.1 * p.wear) * size.z
  ---@type fun(part: Shape): Shape
  local function settled(part)
    part = part:pushed { at = Z * size.z, radius = 0.95 * size.z,
      by = lying and vec(slump.x, 0.55 * size.y) or slump - Z * 0.05 * p.wear * size.z }
    return lying and part:turned(X, -90):moved(vec(0, -0.45 * size.z, 0.9 * size.y)) or part
  end
  for _ = 1, 3 do -- where it was gripped and kicked
    local out = X:turned(Z, draw(0, 360))
    sack = sack:pushed { at = (out + Z * draw(0.2, 0.42)) * size, radius = 0.24 * size.z,
      by = -out * size.y * draw(0.05, 0.14 + 0.12 * p.wear) }
  end
  local ground = Z * (lying and 0 or 0.012)
  local earth = shape.box { size = { 8, 8, 1 }, center = -Z / 2 }
  prop:add("sack", settled(sack):moved(-ground):subtract(earth):turned(X, flaw.tilt),
    { material = sacking(p, size.x), collider = "fit" })
  if cord then
    local rope = materials.palette(p, { cord = { "rope", "#6f5a3c" } }).cord
    prop:add("cord", settled(cord):moved(-ground), { material = rope, collider = "none" })
  else
    prop:add("grain", settled(heap(size)), { material = wheat(), collider = "fit" })
  end
end

return tenon.recipe {
  format = 1,
  name = "grain-sack",
  about = "A sack of grain: tied, open or lying down",
  parameters = {
    { name = "form", default = "tied", choices = { "tied", "open", "lying" } },
    { name = "height", unit = "m", default = 0.75, min = 0.5, max = 0.95, help = "when tied" },
    { name = "width", unit = "m", default = 0.48, min = 0.38, max = 0.65 },
    { name = "label", default = "WHEAT", help = "printed on its front" },
    { name = "color", type = "color", default = "#b39a70" },
    { name = "stripe", type = "color", default = "#39506b" },
  },
  options = { parts = "merge", materials = "merge", hidden_density = 0.3, lod_method = "collapse" },
  build = build,
  budgets = function(p)
    local sack = { part = "sack", count = 1 }
    return {
      budget { name = "triangles", exit = 4, max = 2100, measure.triangles() },
      budget { name = "steady", exit = 19, min = 0.04, measure.balance { of = sack, on = sack } },
      p.form ~= "open" and budget { name = "tied-tight", exit = 17, min = 0.001,
        measure.bite { of = { part = "cord", count = 4 }, into = sack } } or {},
      tenon.standard_budgets(),
    }
  end,
  falsifiers = {
    { name = "slack-cord", trips = "tied-tight", flaw = { slack = 0.03 },
      help = "the cord hangs in the air round the neck" },
    { name = "topple", trips = "steady", flaw = { tilt = 30 }, help = "it stands on its edge" },
    "double-up",
  },
}
