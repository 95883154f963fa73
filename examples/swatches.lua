-- The material library: `tenon build examples/swatches.lua --set wear=0.6 -o swatches.png`

local tenon = require "tenon"
local materials = require "tenon.materials"
local vec, shape = tenon.vec, tenon.shape

local ROWS = {
  { "timber", "bark", "iron", "steel", "brass", "copper" },
  { "stone", "brick", "plaster", "concrete", "clay", "glass" },
  { "canvas", "burlap", "leather", "plastic", "rubber", "rope" },
  { "paint", "moss", "rust", "dust", "snow", "leaf" },
}

---@param name string
---@return Shape
local function sample(name)
  if name == "leaf" then
    return shape.card { width = 0.22, height = 0.4 }
  end
  return shape.group {
    shape.box { size = { 0.4, 0.24, 0.15 }, center = { 0, 0, 0.075 }, chamfer = 0.01 },
    shape.lathe {
      at = { 0, 0, 0.14 }, segments = 24, smooth = 30,
      profile = { { 0, 0 }, { 0.08, 0 }, { 0.08, 0.15 }, { 0.06, 0.17 }, { 0, 0.17 } },
    },
  }
end

---@type Build
local function build(prop, p)
  for row, names in ipairs(ROWS) do
    for column, name in ipairs(names) do
      local at = vec((column - 3.5) * 0.5, (row - 2.5) * 0.6, 0)
      prop:add(name, sample(name):moved(at), materials[name] { tint = p.tint, wear = p.wear })
    end
  end
end

return tenon.recipe {
  format = 1,
  name = "swatches",
  about = "The material library",
  options = { texture_size = 2048, orbit = "8,36" },
  build = build,
}
