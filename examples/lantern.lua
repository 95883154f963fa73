-- A glazed lantern, with a handle that swings: `tenon build examples/lantern.lua -o lantern.png`

local tenon = require "tenon"
local materials, stock = require "tenon.materials", require "tenon.stock"
local vec, shape, curve = tenon.vec, tenon.shape, tenon.curve

local WIDTH, HEIGHT, BAR = 0.16, 0.24, 0.014
local X, Y, Z = vec(1, 0, 0), vec(0, 1, 0), vec(0, 0, 1)

---@type Build
local function build(prop, p)
  local made = materials.palette(p, { brass = { "brass" }, glass = { "glass" } })
  local middle, light = Z * (HEIGHT / 2), WIDTH - 2 * BAR
  local window = shape.box { size = { light, 1, HEIGHT - 4 * BAR }, center = middle }
  local cage = shape.box { size = { WIDTH, WIDTH, HEIGHT }, center = middle }
    :subtract { window, window:turned(Z, 90) }
  local roof = shape.loft { rings = {
    { z = HEIGHT, outline = stock.rectangle(WIDTH + 0.02, WIDTH + 0.02) },
    { z = HEIGHT + 0.008, outline = stock.rectangle(WIDTH + 0.02, WIDTH + 0.02) },
    { z = HEIGHT + 0.07, outline = stock.rectangle(0.05, 0.05) },
  } }
  local vent = stock.cylinder { from = Z * HEIGHT, to = Z * (HEIGHT + 0.1), radius = 0.018 }
  prop:add("frame", cage:union { roof, vent }:beveled { width = 0.002 }, made.brass)

  local pane = shape.box { size = { light + 0.004, 0.003, HEIGHT - 3 * BAR }, center = middle }
  prop:add("panes", pane:moved(Y * (WIDTH - BAR) / 2):radial(4), made.glass)

  local wick = Z * 0.12
  prop:add("candle", stock.cylinder { from = Z * 0.02, to = wick, radius = 0.02, chamfer = 0.003 },
    { name = "wax", color = "#eadfc4", roughness = 0.5 })
  prop:add("flame", shape.sphere { radius = 0.007 }:scaled { 1, 1, 2.6 }:moved(wick + Z * 0.016),
    { name = "flame", emission = "#ffb040", emission_strength = 6 })
  prop:light("glow", { at = wick + Z * 0.02, color = "#ffb868", intensity = 1 })

  local pin = Z * (HEIGHT + 0.088)
  local ring = curve.circle { radius = 0.04, center = pin + Z * 0.04, axis = Y, segments = 20 }
  prop:pivot("swing", { at = pin, axis = X }):add("handle", stock.rod(ring, 0.004), made.brass)
end

return tenon.recipe { format = 1, about = "A glazed lantern", build = build }
