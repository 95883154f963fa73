-- A forged anvil in one piece: `tenon build examples/anvil.lua -o anvil.png`

local tenon = require "tenon"
local materials, stock = require "tenon.materials", require "tenon.stock"
local shape, field = tenon.shape, tenon.field

local FACE_Z = 0.28

---@type Build
local function build(prop, p)
  local foot = field.box { size = { 0.3, 0.2, 0.05 }, center = { 0, 0, 0.02 }, fillet = 0.008 }
  local waist = field.box { size = { 0.13, 0.08, 0.2 }, center = { 0, 0, 0.13 }, fillet = 0.015 }
  local body = field.box { size = { 0.38, 0.11, 0.08 }, center = { 0.04, 0, 0.25 }, fillet = 0.006 }
  local horn = field.capsule {
    from = { -0.13, 0, 0.225 }, to = { -0.36, 0, 0.258 }, radius = 0.046, end_radius = 0.006,
  }
  local arch = field.cylinder { from = { 0, -1, -0.045 }, to = { 0, 1, -0.045 }, radius = 0.075 }
  local forging = foot:union({ waist, body }, { blend = 0.09 }):union(horn, { blend = 0.03 })
    :subtract(arch, { blend = 0.015 })
    :mesh { triangles = 1800, cells = 192 }

  local dressed = shape.box { size = { 1, 1, FACE_Z }, center = { 0, 0, FACE_Z / 2 } }
  local hardy = shape.box { size = { 0.026, 0.026, 0.3 }, center = { 0.15, 0, FACE_Z } }
  local pritchel = stock.cylinder { from = { 0.2, 0, 0.1 }, to = { 0.2, 0, 0.3 }, radius = 0.007 }
  local iron = materials.palette(p, { iron = { "iron" } }).iron
  prop:add("anvil", forging:intersect(dressed):subtract { hardy, pritchel }, iron)
end

return tenon.recipe { format = 1, about = "A forged anvil in one piece", build = build }
