-- A coursed stone wall: a straight module that tiles, or one along any path, over any ground.
--
-- Metres, with Z up. A module runs along X from the origin. The wall is set out on a grid of
-- columns and level courses, and a few dozen stones are each placed many times.

local tenon = require "tenon"
local materials, pattern = require "tenon.materials", require "tenon.pattern"
local masonry, terrain = require "tenon.wall.layout", require "tenon.terrain"
local vec, shape = tenon.vec, tenon.shape
local budget, measure = tenon.budget, tenon.measure

local X, Z = vec(1, 0, 0), vec(0, 0, 1)
local LAP, ROUGH = 0.016, 0.014 -- stones overlap by the lap, so no light shows between their lumps
local COPING = { none = 0, flat = 0.08, upright = 0.2 } -- its height
local PIER_CAP, RING = 1.3 * COPING.flat, masonry.RING
local DRESSED = { voussoir = true, coping = true, pier = true }

---@alias Quarry fun(name: string, size: Vec, draw: Random, splay?: number): Part

---Gives a stone of a size: one of two that it has cut for that size, or cuts now.
---@type fun(prop: Prop, p: Parameters): Quarry
local function quarry(prop, p)
  local paler = pattern.color(p.tint) * { 1.4, 1.36, 1.25 }
  local made = materials.palette(p, {
    stone = { "stone", p.color }, dressed = { "stone", p.color, tint = paler },
  })
  local cut = {}
  return function(name, size, draw, splay)
    local key = ("%s %.3f %.3f %d"):format(name, size.x, size.z, draw() < 0.5 and 1 or 2)
    if not cut[key] then
      local own = tenon.random(key)
      local block = shape.box { size = size + vec(LAP, own(-0.02, 0.02), LAP), smooth = 50,
        chamfer = math.min(own(0.016, 0.026) + 0.008 * p.wear, 0.22 * math.min(size.x, size.z)) }
      if splay then
        block = block:tapered { from = -Z * size.z, to = Z * size.z, across = X,
          scales = { 1 - splay, 1 + splay } }
      end
      cut[key] = prop:define(name, block:roughened { depth = ROUGH, size = 0.12, seed = own() }, {
        material = DRESSED[name] and made.dressed or made.stone,
        collider = name == "rubble" and "none" or nil,
      }, key)
    end
    return cut[key]
  end
end

---Fills the columns from `first` to `last` with stones whose joints miss those below.
---@type fun(first: integer, last: integer, sizes: number[], below: table, draw: Random): integer[]
local function joints_between(first, last, sizes, below, draw)
  local joints = { first - 1 }
  while joints[#joints] < last do
    local joint = joints[#joints] + math.floor(draw(sizes[1], sizes[2] + 1))
    if below[joint] then
      joint = joint + (joint - joints[#joints] > sizes[1] and -1 or 1)
    end
    if last - joint < sizes[1] then
      joint = last - joints[#joints] > sizes[2] and last - sizes[1] or last
    end
    joints[#joints + 1] = joint
  end
  return joints
end

---@type fun(prop: Prop, stone: Quarry, p: Parameters, run: WallRun, flaw: Flaws)
local function lay_courses(prop, stone, p, run, flaw)
  local draw, below = tenon.random("courses", run.key), {}
  ---@type fun(name: string, from: integer, to: integer, z: number, size: Vec)
  local function lay(name, from, to, z, size)
    local pose = run:pose(from, to)
    local part = stone(name, size + X * (to - from) * run.unit, draw)
    local proud = pose.y * draw(-1, 1) * (0.004 + 0.012 * p.wear)
    local yaw = draw(-1.5, 1.5) * math.min(0.42 / p.thickness, 1) -- a long stone's ends swing more
    prop:place(part, {
      origin = pose.origin + Z * (z + size.z / 2 + flaw.lift) + proud,
      x = (pose.x * (draw() < 0.5 and 1 or -1)):turned(Z, yaw), z = Z,
    })
  end
  local flat = p.coping == "flat"
  for course = run.lowest, run.highest do
    local bed, here = masonry.bed(p, course), {}
    local size = vec(0, p.thickness, masonry.bed(p, course + 1) - bed)
    for first, last in run:spans(function(i) return run:is_walled(i, course) end, course) do
      local joints = joints_between(first, last - flaw.short, { 2, 5 }, below, draw)
      for k = 2, #joints do
        local from, to = joints[k - 1], joints[k]
        lay(run:is_footing(from + 1, to, course) and "footing" or "stone", from, to, bed, size)
        here[to] = true
      end
    end
    for first, last in run:spans(function(i) return run:is_coped(i, course) end) do
      local joints = joints_between(first, last, flat and { 4, 6 } or { 1, 1 }, {}, draw)
      for k = 2, #joints do
        local section = flat and vec(0, p.thickness + 0.08, COPING.flat)
          or vec(0, p.thickness - 0.02, 0.19 + k % 2 * 0.025)
        lay("coping", joints[k - 1], joints[k], bed, section)
      end
    end
    below = here
  end
end

---A ring of voussoirs, which stands proud of both faces and follows the path.
---@type fun(prop: Prop, stone: Quarry, p: Parameters, run: WallRun, arch: WallArch, pinch: number)
local function turn_arch(prop, stone, p, run, arch, pinch)
  local draw = tenon.random("arch", run.key, arch.column)
  local radius = arch.radius - pinch + RING / 2
  local count = 2 * math.floor(math.pi * radius / 0.4) + 1
  for i = 1, count do
    local angle = math.pi * (i - 0.5) / count
    local key = 2 * i == count + 1 and 0.06 or 0 -- how much larger the keystone is
    local column = arch.column + (radius + key / 2) * math.cos(angle) / run.pitch
    local pose = run:pose(column - 0.5, column + 0.5)
    local size = vec(math.pi * radius / count + 0.008, p.thickness + 0.09 + key, RING + key)
    prop:place(stone("voussoir", size, draw, RING / radius), {
      origin = pose.origin + Z * (arch.spring + (radius + key / 2) * math.sin(angle)),
      x = pose.x * math.sin(angle) - Z * math.cos(angle),
      z = pose.x * math.cos(angle) + Z * math.sin(angle),
    })
  end
end

---Stones that have fallen from where the top is ruined, half sunk beside the wall.
---@type fun(prop: Prop, stone: Quarry, p: Parameters, run: WallRun)
local function drop_rubble(prop, stone, p, run)
  local draw = tenon.random("rubble", run.key)
  for column = 4, run.count - 4, 4 do
    if run.ruined[column] and draw() < 1.6 * p.wear - 0.7 then
      local pose = run:pose(column - 1, column)
      local part = stone("rubble", vec(0.26, 0.2, 0.14), draw)
      local heading = pose.x:turned(Z, draw(0, 180))
      local aside = pose.y * (p.thickness / 2 + draw(0.05, 0.09)) * (draw() < 0.5 and 1 or -1)
      prop:place(part, {
        origin = pose.origin + aside + Z * (run.grounds[column] + 0.06),
        x = heading, z = vec(draw(-0.3, 0.3), draw(-0.3, 0.3), 1),
      })
    end
  end
end

---A square pier, where two runs meet at a corner.
---@type fun(prop: Prop, stone: Quarry, p: Parameters, pier: WallPier)
local function build_pier(prop, stone, p, pier)
  local draw, side = tenon.random("pier", pier.at.x, pier.at.y), p.thickness + 0.2
  for course = pier.bottom, pier.top do
    local bed = masonry.bed(p, course)
    local size = course == pier.top and vec(side + 0.1, side + 0.1, PIER_CAP)
      or vec(side, side, masonry.bed(p, course + 1) - bed)
    prop:place(stone("pier", size, draw),
      { origin = pier.at + Z * (bed + size.z / 2), x = pier.way:turned(Z, 90 * course), z = Z })
  end
  local foot, head = masonry.bed(p, pier.bottom), masonry.bed(p, pier.top) + PIER_CAP
  prop:add_block_collider { origin = pier.at + Z * (foot + head) / 2, x = pier.way,
    size = { side, side, head - foot } }
end

---@type Build
local function build(prop, p, flaw)
  local site, stone = masonry.set_out(p), quarry(prop, p)
  prop:set_origin(site.origin)
  for _, run in ipairs(site.runs) do
    lay_courses(prop, stone, p, run, flaw)
    drop_rubble(prop, stone, p, run)
    for _, arch in ipairs(run.arches) do
      turn_arch(prop, stone, p, run, arch, flaw.pinch)
    end
    for _, block in ipairs(run:blocks(COPING[p.coping])) do
      prop:add_block_collider(block)
    end
  end
  for _, pier in ipairs(site.piers) do
    build_pier(prop, stone, p, pier)
  end
  if site.arches < p.arches then
    local message = "there are straight stretches for %d of the %d arches"
    tenon.note(message:format(site.arches, p.arches))
  end
end

---@type fun(p: Parameters): Budgets
local function budgets(p)
  local site, is_module = masonry.set_out(p), not (p.path or p.ground)
  local level = not site.ground and site.highest or nil
  return {
    budget { name = "founded", exit = 16, min = -0.01,
      measure.burial { of = { part = "footing" }, ground = site.ground, at = level } },
    is_module and budget { name = "tiles", exit = 21, min = -0.012, max = 0.05,
      measure.custom { unit = "m", function(shells, report)
        masonry.measure_tiling(p, shells, report)
      end } } or {},
    site.arches > 0 and budget { name = "arch-clear", exit = 19, max = 2.5 * ROUGH,
      measure.custom { of = { part = "voussoir" }, unit = "m", function(shells, report)
        masonry.measure_arches(site, shells, report)
      end } } or {},
    tenon.standard_budgets(),
  }
end

return tenon.recipe {
  format = 1,
  name = "stone-wall",
  about = "A stone wall with arches, as a module that tiles or along any path",
  parameters = {
    { name = "length", unit = "m", default = 6, min = 1, max = 16, help = "if there is no path" },
    { name = "height", unit = "m", default = 1.3, min = 0.5, max = 4 },
    { name = "thickness", unit = "m", default = 0.42, min = 0.3, max = 0.8 },
    { name = "course", unit = "m", default = 0.19, min = 0.14, max = 0.24,
      help = "a stone's height" },
    { name = "coping", default = "flat", choices = { "flat", "upright", "none" } },
    { name = "ends", default = "square", choices = { "square", "toothed" },
      help = "toothed modules bond into each other" },
    { name = "arches", type = "integer", default = 1, min = 0, max = 12, help = "evenly spaced" },
    { name = "arch_width", unit = "m", default = 1.3, min = 0.9, max = 3 },
    { name = "arch_height", unit = "m", default = 2.2, min = 2, max = 3.5 },
    { name = "color", type = "color", default = "#857f74" },
    { name = "path_scale", default = 1, min = 1e-4, max = 1e4 },
    terrain.size, terrain.height, terrain.origin,
  },
  inputs = {
    { name = "path", help = "curves to follow" },
    { name = "ground", help = "a mesh or a height map" },
  },
  options = { parts = "merge", materials = "merge", hidden_density = 0.3, texture_size = 2048 },
  build = build,
  budgets = budgets,
  falsifiers = {
    { name = "float-wall", trips = "founded", flaw = { lift = 0.06 },
      help = "light shows under it" },
    { name = "short-courses", trips = "tiles", flaw = { short = 1 },
      help = "two modules would have a gap between them" },
    { name = "pinch-arch", trips = "arch-clear", flaw = { pinch = 0.12 },
      help = "the arch is smaller than was asked" },
  },
}
