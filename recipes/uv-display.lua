-- A framed slate on a stand, ruled in quarters, with a brass plate that names a UV set.
--
-- `--view atlas` stands it beside a prop and lays the prop's islands on its largest part,
-- which faces -Y.

local tenon = require "tenon"
local materials = require "tenon.materials"
local pattern = require "tenon.pattern"
local vec, shape, budget, measure = tenon.vec, tenon.shape, tenon.budget, tenon.measure

local Y = vec(0, 1, 0)
local SIDES = { -1, 1 }

local SLATE = { side = 1, thickness = 0.02, middle = 1.1, rule = 0.003 }
local FRAME = { width = 0.06, depth = 0.05, chamfer = 0.006, rebate = 0.002 }
local FOOT = { length = 0.56, width = 0.08, height = 0.06 }
local PLATE = { width = 0.56, height = 0.15, thickness = 0.008, middle = 0.44 }
local LETTER = { unit = 0.0095, stroke = 0.011, gap = 2.4 }

---Each letter's strokes, as pairs of digits: across, then up from the foot of a "g".
---@type table<string, string[]>
local LETTERS = {
  L = { "090242" },
  M = { "0209356962" },
  U = { "090312425359" },
  V = { "093269" },
  a = { "173746421203041545" },
  g = { "421203061747413010" },
  h = { "0209", "0617374642" },
  i = { "0206", "0809" },
  p = { "00073746433202" },
  t = { "19132232", "0737" },
}

---@param text string
---@param y number of the plate's face
---@return Shape[]
local function lettering(text, y)
  local strokes, pen = {}, 0
  for letter in text:gmatch(".") do
    local widest = 0
    for _, line in ipairs(LETTERS[letter]) do
      local last
      for across, up in line:gmatch("(%d)(%d)") do
        local point = vec(pen + tonumber(across), 0, tonumber(up) - 5) * LETTER.unit
        strokes[#strokes + 1] = last and { last, point }
        last, widest = point, math.max(widest, tonumber(across))
      end
    end
    pen = pen + widest + LETTER.gap
  end
  local start, shapes = vec(-(pen - LETTER.gap) / 2 * LETTER.unit, y, PLATE.middle), {}
  for i, stroke in ipairs(strokes) do
    local overrun = (stroke[2] - stroke[1]):unit() * LETTER.stroke * 0.3
    shapes[i] = shape.beam {
      from = start + stroke[1] - overrun, to = start + stroke[2] + overrun, up = Y,
      width = LETTER.stroke, height = 0.002 + 0.0003 * (i % 8), -- no two neighbours share a plane
    }
  end
  return shapes
end

---@param prop Prop
---@param style Style
local function add_stand(prop, style)
  local out = (SLATE.side + FRAME.width) / 2 - FRAME.rebate
  for _, side in ipairs(SIDES) do
    prop:add("foot", shape.box {
      size = { FOOT.width, FOOT.length, FOOT.height }, chamfer = 0.012,
      center = { side * out, 0, FOOT.height / 2 },
    }, style)
    prop:add("stile", shape.beam {
      from = { side * out, 0, FOOT.height / 2 }, to = { side * out, 0, SLATE.middle + out + 0.07 },
      width = FRAME.width, chamfer = FRAME.chamfer,
    }, style)
    prop:add("rail", shape.box {
      size = { 2 * out, FRAME.depth, FRAME.width }, chamfer = FRAME.chamfer,
      center = { 0, 0, SLATE.middle + side * out },
    }, style)
  end
  prop:add("stretcher", shape.box {
    size = { 2 * out, 0.03, PLATE.height + 0.04 }, chamfer = FRAME.chamfer,
    center = { 0, 0, PLATE.middle },
  }, style)
end

---@param prop Prop
---@param p Parameters
local function build(prop, p)
  local cloudy = pattern.noise { size = { 0.3, 0.1, 0.1 }, octaves = 5 }
  local slate = { name = "slate", color = pattern.color("#23282d") * (1 + 0.3 * cloudy) }
  local chalk = { name = "chalk", color = "#707880" }
  local brass = { name = "brass", color = "#e8c477", metal = 0.8, roughness = 0.5 }
  local oak = materials.timber { color = "#5a3c26", tint = p.tint, wear = p.wear }
  add_stand(prop, { material = oak })

  prop:add("slate", shape.box {
    size = { SLATE.side, SLATE.thickness, SLATE.side }, center = { 0, 0, SLATE.middle },
  }, slate)
  for quarter = -1, 1 do
    local at, face, long = quarter * SLATE.side / 4, -SLATE.thickness / 2, SLATE.side + 0.01
    prop:add("rule", {
      shape.box { size = { SLATE.rule, 0.007, long }, center = { at, face, SLATE.middle } },
      shape.box { size = { long, 0.008, SLATE.rule }, center = { 0, face, SLATE.middle + at } },
    }, chalk)
  end

  prop:add("plate", shape.box {
    size = { PLATE.width, PLATE.thickness, PLATE.height }, chamfer = 0.002,
    center = { 0, -0.017, PLATE.middle },
  }, brass)
  prop:add("lettering", lettering(p.label, -0.017 - PLATE.thickness / 2),
    { name = "enamel", color = "#14110e" })
end

return tenon.recipe {
  format = 1,
  name = "uv-display",
  about = "The slate on which --view atlas shows a UV set",
  parameters = {
    { name = "label", type = "choice", choices = { "UVMap", "UVLight" }, default = "UVLight",
      help = "on the brass plate" },
  },
  -- Decimation would break up the lettering.
  options = { parts = "merge", lod_method = "proxy" },
  build = build,
  budgets = function()
    return {
      budget { name = "grounded", exit = 16, min = -1e-4, max = 1e-4, measure.lowest() },
      budget { name = "one-assembly", exit = 18, max = 1, measure.components() },
    }
  end,
  falsifiers = { "lift-z", { name = "stray-vert", trips = "one-assembly" } },
}
