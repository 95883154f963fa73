-- The shapes of a gate: a ledged and braced leaf, and the hooks that it hangs on.
--
-- The hinge is on the Z axis, with the ground at 0. The leaf runs along X and opens toward +Y. All
-- of it lies behind the hinge, so that through a quarter turn it stays clear of its post.

local tenon = require "tenon"
local members = require "tenon.fence.members"
local vec, shape = tenon.vec, tenon.shape

local Y, Z = vec(0, 1, 0), vec(0, 0, 1)
local EYE_RADIUS, PIN_RADIUS, STRAP = 0.011, 0.006, 0.004
local FACE = 0.002 - EYE_RADIUS -- where the timber ends, toward the hinge
local HEEL = 0.002 -- from the hinge to where the timber starts

---@class FenceLeaf
---@field reach number of the timber from the hinge
---@field foot number the height of its boards' feet at the hinge
---@field sag number by which its far end is lower
---@field boards_lead boolean they are on the side that it opens toward
---@field boards integer
---@field random Random
---@field iron Material

local leaves = { EYE_RADIUS = EYE_RADIUS, HEEL = HEEL }

---Of a ledge into the boards. The brace is thinner, and clears them.
---@param size FenceSizes
---@param thick number
---@return number
local function bite_of(size, thick)
  return math.min(size.picket.bite, thick / 4)
end

---Across the leaf, from the hinge.
---@param size FenceSizes
---@param boards_lead boolean
---@return { ledge: number, board: number, back: number, ledge_width: number }
function leaves.section(size, boards_lead)
  local picket, front = size.picket, FACE
  local thick = math.min(0.038 * size.bulk, 0.6 * size.post.least)
  -- A modelled picket's back may lie inside its bounds.
  local lap = size.rail.half_width - picket.back - picket.bite + bite_of(size, thick)
  local back = front - thick - picket.width + lap
  return {
    ledge = boards_lead and back + thick / 2 or front - thick / 2, back = back, ledge_width = thick,
    board = boards_lead and front - picket.width / 2 or back + picket.width / 2,
  }
end

---The height of the top of a leaf's boards.
---@param size FenceSizes
---@param foot number
---@return number
function leaves.top(size, foot)
  return math.max(size.picket.top, foot + 0.2)
end

---@param size FenceSizes
---@param leaf FenceLeaf
---@return number[] heights of the ledges' middles, where the post is there to hold their hinges
---@return number tall each one's height
local function ledges_of(size, leaf)
  local length = math.min(leaves.top(size, leaf.foot), math.max(size.post.height, leaf.foot + 0.2))
    - leaf.foot
  return { leaf.foot + 0.2 * length, leaf.foot + 0.76 * length },
    math.min(0.089, 0.15 * length, 0.4 * leaf.reach)
end

---@param leaf FenceLeaf
---@return Frame
local function sagging(leaf)
  return { x = vec(1, 0, -leaf.sag / leaf.reach) }
end

---@param z number
---@param radius number
---@param height number
---@return Shape
local function barrel(z, radius, height)
  return shape.lathe {
    at = { 0, 0, z }, segments = 7, start = { -1, 0.3, 0 },
    profile = { { 0, -height / 2 }, { radius, -height / 2 }, { radius, height / 2 },
      { 0, height / 2 + radius / 4 } },
  }
end

---A strap that tapers from its eye to a point.
---@param z number
---@param length number
---@param height number
---@return Shape[]
local function strap_hinge(z, length, height)
  local half, tip = height / 2, math.min(height, length / 3)
  local strap = shape.extrude {
    thickness = STRAP, smooth = 30,
    outline = { { 0, -half }, { length - tip, -0.55 * half }, { length, 0 },
      { length - tip, 0.55 * half }, { 0, half } },
  }
  return {
    strap:moved { 0, FACE + STRAP / 2 - 0.0003, z }, barrel(z, EYE_RADIUS, 1.15 * height),
  }
end

---A bow handle, which stands no further out than the hinges' eyes.
---@param x number
---@param z number
---@param height number
---@return Shape
local function handle(x, z, height)
  local face, half = FACE - 0.0009, height / 2
  return shape.sweep {
    path = { { x, face, z - half }, { x, 0.007, z - 0.6 * half }, { x, 0.007, z + 0.6 * half },
      { x, face, z + half } },
    section = { { -0.006, 0 }, { 0, -0.003 }, { 0.006, 0 }, { 0, 0.003 } }, side = { 1, 0, 0 },
  }
end

---The ledges, the brace and the ironwork.
---@param size FenceSizes
---@param leaf FenceLeaf
---@return Shape
function leaves.frame(size, leaf)
  local across, solids = leaves.section(size, leaf.boards_lead), {}
  local heights, tall = ledges_of(size, leaf)
  local thick, iron = across.ledge_width, { material = leaf.iron }
  local chamfer = 0.08 * math.min(thick, tall)
  for _, z in ipairs(heights) do
    solids[#solids + 1] = shape.beam {
      from = { HEEL, across.ledge, z }, to = { leaf.reach, across.ledge, z },
      width = thick, height = tall, chamfer = chamfer,
    }
    solids[#solids + 1] =
      shape.group(strap_hinge(z, math.min(0.32, 0.45 * leaf.reach), 0.45 * tall)):styled(iron)
  end
  local inset = math.min(0.07, 0.2 * leaf.reach)
  solids[#solids + 1] = shape.beam {
    from = { inset, across.ledge, heights[1] },
    to = { leaf.reach - inset, across.ledge, heights[2] },
    side = Y, width = thick - 2 * bite_of(size, thick) - 0.001, height = 0.8 * tall,
    chamfer = chamfer,
  }
  if tall > 0.06 then
    local x = leaf.reach - math.min(size.picket.depth / 2, leaf.reach / 4)
    solids[#solids + 1] = handle(x, heights[2], 0.75 * tall):styled(iron)
  end
  return shape.group(solids):transformed(sagging(leaf))
end

---The first and the last never go missing.
---@param size FenceSizes
---@param leaf FenceLeaf
---@return Shape
function leaves.boards(size, leaf)
  local picket, wear, boards = size.picket, size.wear, {}
  local heights, tall = ledges_of(size, leaf)
  local y, usual = leaves.section(size, leaf.boards_lead).board, leaves.top(size, leaf.foot)
  local first, last = HEEL + 0.003 + picket.depth / 2, leaf.reach - 0.003 - picket.depth / 2
  local play = math.max(0, math.min(wear.variation, usual - heights[2] - tall - picket.crown))
  for i = 1, leaf.boards do
    local top, luck = usual + play * leaf.random(-1, 1), leaf.random()
    if i == 1 or i == leaf.boards or luck >= wear.missing then
      local board = members.picket(picket, top - leaf.foot, {
        depths = { top - heights[1], top - heights[2] }, half_height = tall / 2,
        material = leaf.iron,
      })
      local x = first + (last - first) * (leaf.boards > 1 and (i - 1) / (leaf.boards - 1) or 0.5)
      boards[#boards + 1] = (leaf.boards_lead and board:turned(Z, 180) or board):moved { x, y, top }
    end
  end
  return shape.group(boards):transformed(sagging(leaf))
end

---Each is a pin, on a spike that is driven into the post.
---@param size FenceSizes
---@param leaf FenceLeaf
---@param post Vec where the middle of the post is
---@return Shape
function leaves.hooks(size, leaf, post)
  local heights, tall = ledges_of(size, leaf)
  local hooks, eye = {}, 0.45 * 1.15 * tall
  for _, z in ipairs(heights) do
    local seat = z - eye / 2 - PIN_RADIUS
    hooks[#hooks + 1] = barrel(z - PIN_RADIUS / 2, PIN_RADIUS, eye + 3.5 * PIN_RADIUS)
    hooks[#hooks + 1] = shape.cone {
      from = { 0, 0, seat }, to = post + Z * seat, radius = 0.9 * PIN_RADIUS,
      end_radius = 0.6 * PIN_RADIUS, segments = 5,
    }
  end
  return shape.group(hooks):styled { material = leaf.iron }
end

return leaves
