-- A boarded crate in a frame of battens, with a rope handle at each end.
--
-- Metres. The length runs along X, and Z is up.

local tenon = require "tenon"
local materials = require "tenon.materials"
local stock = require "tenon.stock"
local vec, shape = tenon.vec, tenon.shape
local budget, measure = tenon.budget, tenon.measure

local X, Y, Z = vec(1, 0, 0), vec(0, 1, 0), vec(0, 0, 1)
local SIDES = { -1, 1 }

-- Dimensions ------------------------------------------------------------------------------------

local BATTEN = { side = 0.075, chamfer = 0.006, tenon = 0.015 }
local BOARD = { pitch = 0.125, thickness = 0.018, recess = 0.022, housed = 0.01, chamfer = 0.007 }
local BRACE = { width = 0.075, recess = 0.006, housed = 0.014, chamfer = 0.004 }
local IRON = { arm = 0.14, height = 0.05, proud = 0.003, sunk = 0.005 }
local HANDLE = { span = 0.17, drop = 0.085, radius = 0.011, cleat = vec(0.05, 0.075, 0.036) }
local NAIL_RADIUS = 0.008
local BITE = 0.003 -- how far a member enters the one that carries it

---One side of the crate. Its parts are drawn about its middle, with +Z pointing out.
---@class CratePanel
---@field frame Frame
---@field width number between the battens, along the boards
---@field height number between the battens, across the boards
---@field boards integer
---@field pitch number

---@param size Vec
---@param along Vec the boards
---@param outward Vec
---@return CratePanel
local function panel_of(size, along, outward)
  local across = outward:cross(along)
  local height = math.abs(size:dot(across)) - 2 * BATTEN.side
  local covered = height + 2 * BOARD.housed
  local boards = math.floor(covered / BOARD.pitch + 0.5)
  return {
    frame = { x = along, y = across, z = outward, origin = (outward + Z) * size / 2 },
    width = math.abs(size:dot(along)) - 2 * BATTEN.side, height = height,
    boards = boards, pitch = covered / boards,
  }
end

-- Parts -----------------------------------------------------------------------------------------

---Four uprights, and eight rails that are each a shade slimmer so as not to flicker.
---@param size Vec
---@return Shape[]
local function battens(size)
  local side, middle = BATTEN.side, Z * size.z / 2
  local reach = (size - vec(side, side, side)) / 2
  local rail = size - vec(2, 2, 2) * (side - BATTEN.tenon)
  ---@type fun(extent: Vec, corner: Vec): Shape
  local function batten(extent, corner)
    return shape.box { size = extent, center = middle + corner * reach, chamfer = BATTEN.chamfer }
  end
  return {
    batten(vec(side, side, size.z), X + Y):paired(X):paired(Y),
    batten(vec(rail.x, side - 0.003, side - 0.003), Y + Z):paired(Y):paired(Z, middle),
    batten(vec(side - 0.005, rail.y, side - 0.005), X + Z):paired(X):paired(Z, middle),
  }
end

---An angle iron round each end of each upright, nailed to it and to the two rails there.
---@param prop Prop
---@param made Palette
---@param size Vec
---@param flaw Flaws
local function add_corner_irons(prop, made, size, flaw)
  local corner = vec(size.x, size.y, BATTEN.side) / 2 + (X + Y) * flaw.iron_gap
  local iron = stock.angle_iron {
    corner = corner, way = X + Y, arm = IRON.arm, height = IRON.height,
    proud = IRON.proud, sunk = IRON.sunk,
  }
  local back, out = BATTEN.side / 2, IRON.proud + flaw.nail_lift
  local apart = IRON.arm - 0.025 - back
  local nails = shape.group {
    stock.nail(corner + vec(-back, out, 0), Y, NAIL_RADIUS):repeated(2, -X * apart),
    stock.nail(corner + vec(out, -back, 0), X, NAIL_RADIUS):repeated(2, -Y * apart),
  }
  prop:add("corner-iron", iron:paired(X):paired(Y):paired(Z, size / 2), made.iron)
  prop:add("nail", nails:paired(X):paired(Y):paired(Z, size / 2), made.iron)
end

---@param panel CratePanel
---@param index integer from the lowest
---@return number y of the board's middle
local function board_y(panel, index)
  return (index - (panel.boards + 1) / 2) * panel.pitch
end

---Neighbours differ in length, or their ends would share a plane where they lap.
---@param panel CratePanel
---@param index integer
---@param shortfall number at each end
---@return Shape
local function board(panel, index, shortfall)
  local length = panel.width + 2 * (BOARD.housed - shortfall) + index % 2 * 0.003
  return shape.box {
    size = { length, panel.pitch + 0.001, BOARD.thickness }, chamfer = BOARD.chamfer, grain = "x",
    center = { 0, board_y(panel, index), -BOARD.recess - BOARD.thickness / 2 },
  }:transformed(panel.frame)
end

---A brace, sawn to fit the corners of the frame and nailed to each board that it crosses.
---@param prop Prop
---@param made Palette
---@param panel CratePanel
---@param shortfall number at each end
local function add_brace(prop, made, panel, shortfall)
  local corner = vec(panel.width, panel.height, 0) / 2
  local thickness = BOARD.recess + BITE - BRACE.recess
  local sunk = Z * (BRACE.recess + thickness / 2)
  local brace = shape.beam {
    from = -corner * 2 - sunk, to = corner * 2 - sunk, up = Z,
    width = BRACE.width, height = thickness, chamfer = BRACE.chamfer,
  }
  local housing = corner + (X + Y) * (BRACE.housed - shortfall)
  for _, outward in ipairs { X, Y, -X, -Y } do
    brace = brace:cut(outward, outward * housing)
  end
  local step = corner * (panel.pitch / corner.y)
  local first = step * (1 - panel.boards) / 2 - Z * BRACE.recess
  local nails = stock.nail(first, Z, NAIL_RADIUS):repeated(panel.boards, step)
  prop:add("brace", brace:transformed(panel.frame), made.dark_wood)
  prop:add("nail", nails:transformed(panel.frame), made.iron)
end

---Stencils in the two corners that the brace leaves clear.
---@param boards Shape
---@param panel CratePanel
---@param texts string[] for the upper left and the lower right
---@param wear number
---@return Shape
local function stencilled(boards, panel, texts, wear)
  local frame = panel.frame --[[@as table<string, Vec>]]
  for i, text in ipairs(texts) do
    local corner = (frame.y * 0.31 * panel.height - frame.x * 0.2 * panel.width) * (3 - 2 * i)
    local height = math.min(0.16 * panel.height, 0.075)
    boards = text == "" and boards or boards:decal {
      text = text, at = frame.origin + corner - frame.z * BOARD.recess, normal = frame.z,
      up = frame.y, depth = BOARD.thickness, height = height, color = "#24201c", roughness = 0.8,
      width = math.min(0.5 * panel.width, 0.85 * height * (utf8.len(text) or #text)),
      wear = 0.1 + 0.6 * wear,
    }
  end
  return boards
end

---Knocks on the edges of the frame, clear of the irons.
---@param frame Shape
---@param size Vec
---@param wear number
---@return Shape
local function knocked(frame, size, wear)
  return frame:chipped { count = math.ceil(4 * wear), size = 0.08, mask = function(at)
    local outer = 0
    for _, gap in ipairs {
      size.x / 2 - math.abs(at.x), size.y / 2 - math.abs(at.y), math.min(at.z, size.z - at.z),
    } do
      outer = outer + (gap < 0.012 and 1 or gap < IRON.arm + 0.05 and -9 or 0)
    end
    return outer == 2
  end }
end

---A loop of rope that hangs from two cleats.
---@param prop Prop
---@param made Palette
---@param panel CratePanel
---@param at Vec between the cleats, on the panel
local function add_handle(prop, made, panel, at)
  local middle = at + Z * (HANDLE.cleat.z / 2 - BOARD.recess - BITE)
  local right = middle + X * HANDLE.span / 2
  local cleat = shape.box { size = HANDLE.cleat, center = right, chamfer = 0.005 }
  local nail = stock.nail(right + Z * HANDLE.cleat.z / 2, Z, NAIL_RADIUS)
  local path = { right }
  for step = 0, 7 do
    local cos, sin = math.cos(step * math.pi / 7), math.sin(step * math.pi / 7)
    path[#path + 1] = middle
      + vec(cos * HANDLE.span / 2, -HANDLE.cleat.y / 2 - sin * HANDLE.drop, sin * 0.016)
  end
  path[#path + 1] = middle - X * HANDLE.span / 2
  local loop = shape.rope { path = path, radius = HANDLE.radius, sides = 6, side = Z }
  prop:add("cleat", cleat:paired(X, middle):transformed(panel.frame), made.dark_wood)
  prop:add("nail", nail:paired(X, middle):transformed(panel.frame), made.iron)
  prop:add("handle", loop:transformed(panel.frame), made.rope)
end

---@type Build
local function build(prop, p, flaw)
  local made = materials.palette(p, {
    wood = { "timber", "#ad9470", species = "pine" }, iron = { "wrought_iron" },
    dark_wood = { "timber", "#8a7152", species = "pine" }, rope = { "rope" },
  })
  local size = vec(p.length, p.width, p.height)
  prop:add("batten", knocked(shape.group(battens(size)), size, p.wear), made.dark_wood)
  add_corner_irons(prop, made, size, flaw)
  local lot = p.label == "" and "" or ("↑↑ No. %d"):format(tenon.random("lot")(10, 100) // 1)
  for _, way in ipairs(SIDES) do
    for _, panel in ipairs { panel_of(size, X * -way, Y * way), panel_of(size, X, Z * way) } do
      local boards, texts = {}, panel.frame.z.z == 0 and { p.label, lot } or {}
      for i = 1, panel.boards do
        boards[i] = board(panel, i, flaw.board_shortfall)
      end
      prop:add("board", stencilled(shape.group(boards), panel, texts, p.wear), made.wood)
      add_brace(prop, made, panel, flaw.brace_shortfall)
    end

    local gable = panel_of(size, Y * way, X * way)
    local carrier = math.ceil(0.65 * gable.boards)
    for i = 1, gable.boards do
      prop:add(i == carrier and "board-of-handle" or "board", board(gable, i, 0), made.wood)
    end
    local level = board_y(gable, carrier) - flaw.handle_slip * gable.pitch
    add_handle(prop, made, gable, vec(flaw.handle_shift, level))
  end
  prop:add_collider(shape.box { size = size, center = Z * p.height / 2 })
end

-- Budgets ---------------------------------------------------------------------------------------

---@param p Parameters
---@return Budgets
local function budgets(p)
  local frame, cleats = { part = "batten", count = 12 }, { part = "cleat", count = 4 }
  return {
    budget { name = "triangles", exit = 4, max = 2000 + 1900 * p.height + 1200 * p.width,
      measure.triangles() },
    budget { name = "hygiene", exit = 15, max = 0, measure.hygiene() },
    budget { name = "grounded", exit = 16, min = -1e-4, max = 1e-4, measure.lowest() },
    budget { name = "board-housing", exit = 17, min = 0.005,
      measure.bite { of = { part = "board*" }, into = frame, ends = true } },
    budget { name = "brace-housing", exit = 17, min = 0.005,
      measure.bite { of = { part = "brace", count = 4 }, into = frame, ends = true } },
    budget { name = "iron-grip", exit = 17, min = 0.002,
      measure.bite { of = { part = "corner-iron", count = 8 }, into = frame } },
    budget { name = "handle-seat", exit = 17, min = 0.002,
      measure.bite { of = cleats, into = { part = "board-of-handle", count = 2 }, ends = true } },
    budget { name = "handles-match", exit = 19, max = 0.001,
      measure.mirror_error { of = cleats, axis = "x" },
      measure.mirror_error { of = cleats, axis = "y" } },
    budget { name = "one-assembly", exit = 18, min = 1, max = 1, measure.components() },
    budget { name = "size", exit = 8, min = -0.002, max = 0.002,
      measure.size { axis = "x", target = p.length + 0.042 }, -- with the handles
      measure.size { axis = "y", target = p.width + 0.015 }, -- with the nails
      measure.size { axis = "z", target = p.height } },
    budget { name = "uv-overlap", exit = 7, max = 0, measure.uv_overlap() },
    tenon.standard_budgets { strict = true,
      "lod-distance", "collider-shortfall", "lightmap", "export" },
    budget { name = "lod-assembly", exit = 22, min = 1, max = 1, measure.lod_components() },
  }
end

return tenon.recipe {
  format = 1,
  name = "shipping-crate",
  about = "A braced crate with corner irons and rope handles",
  parameters = {
    { name = "length", unit = "m", default = 1, min = 0.6, max = 1.6, help = "along X" },
    { name = "width", unit = "m", default = 0.65, min = 0.45, max = 1.1 },
    { name = "height", unit = "m", default = 0.62, min = 0.45, max = 1.1 },
    { name = "label", default = "FRAGILE", help = "stencilled on its long sides" },
  },
  options = { parts = "merge", hidden_density = 0.3 },
  build = build,
  budgets = budgets,
  falsifiers = {
    { name = "short-boards", trips = "board-housing", flaw = { board_shortfall = 0.02 },
      help = "the boards stop short of the battens" },
    { name = "short-braces", trips = "brace-housing", flaw = { brace_shortfall = 0.03 },
      help = "the braces stop short of the corners" },
    { name = "loose-irons", trips = "iron-grip", flaw = { iron_gap = 0.008 },
      help = "the corner irons stand clear of the battens" },
    { name = "straddle-handles", trips = "handle-seat", flaw = { handle_slip = 0.5 },
      help = "each handle sits across a seam" },
    { name = "shift-handles", trips = "handles-match", flaw = { handle_shift = 0.02 },
      help = "the handles are off centre" },
    { name = "pop-nails", trips = "one-assembly", flaw = { nail_lift = 0.004 },
      help = "the nails have left the corner irons" },
    "double-up", "stray-vert", "lift-z", "oversize", "overlap-uvs", "shrink-lod", "lift-lod",
    "shift-collider", "spill-island", "overlap-islands", "no-margin", "clobber-uv0", "lossy-export",
  },
}
