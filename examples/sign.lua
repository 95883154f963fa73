-- A carved signpost: `tenon build examples/sign.lua --set place="Old Mill" -o sign.png`

local tenon = require "tenon"
local materials = require "tenon.materials"
local shape, curve = tenon.shape, tenon.curve

local THICKNESS, LETTER, BOARD_Z = 0.04, 0.1, 1

---@type Build
local function build(prop, p)
  local made = materials.palette(p, {
    oak = { "timber" }, post = { "moss", over = "timber" }, white = { "paint", wear = 0.1 },
  })
  local letters = shape.text { text = p.place, height = LETTER, thickness = 0.016 }
  local low, high = letters:bounds()
  local left, right, top, bottom = low.x - 0.06, high.x + 0.04, LETTER + 0.06, low.z - 0.06
  local arrow = curve.through { closed = true, points = {
    { left, bottom }, { right, bottom }, { right + 0.12, (top + bottom) / 2 }, { right, top },
    { left, top },
  } }
  local board = shape.extrude { outline = arrow:filleted(0.015), thickness = THICKNESS }
    :grained { 1, 0, 0 }
    :chipped { count = 8, size = 0.035 }
    :subtract(letters:moved { 0, -THICKNESS / 2, 0 }:styled(made.white))
  prop:add("board", board:moved { 0, -0.06, BOARD_Z }, made.oak)

  local post = shape.beam { from = { 0, 0, 0 }, to = { 0, 0, BOARD_Z + 0.25 }, width = 0.09 }
  prop:add("post", post:beveled { width = 0.01 }, made.post)
end

return tenon.recipe {
  format = 1,
  about = "A carved signpost",
  parameters = { { name = "place", default = "Harbour", help = "what the sign says" } },
  build = build,
}
