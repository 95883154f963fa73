-- The rope bridge's knots. Its triangles are counted, so their turns of cord are baked.

local pattern = require "tenon.pattern"

local abs, mix, smoothstep = pattern.abs, pattern.mix, pattern.smoothstep
local CORD, WHIPPING = 0.0135, 0.034 -- a cord's width, and half the length that it covers

---The height of a hanging line at each x: the parabola through its ends and its middle.
---@param line Curve symmetric about x = 0
---@return Pattern
local function height_of(line)
  local from, to = line:at(0).point, line:at(line:length()).point
  local share, middle = pattern.position.x / to.x, line:where { x = 0 }.point.z
  return middle + share * ((to.z - from.z) / 2 + share * ((from.z + to.z) / 2 - middle))
end

---Rope that is wound in a helix on a closed band, and whipped round the lines at each tie.
---@param rope Material
---@param ties Vec[]
---@param lines Curve[]
---@return Material
return function(rope, ties, lines)
  local at = pattern.position
  local aside, off_line = 1, 1 ---@type Scalar, Scalar
  for _, tie in ipairs(ties) do
    aside = pattern.min(aside, abs(at.x - tie.x))
  end
  for _, line in ipairs(lines) do
    off_line = pattern.min(off_line, abs(at.z - height_of(line)))
  end
  local whipped = smoothstep(WHIPPING, WHIPPING - 0.002, aside) * smoothstep(0.022, 0.02, off_line)
  local banded = smoothstep(0, 0.01, pattern.loop)
  local across = mix(at.x + 0.2 * at.z, at.z + CORD * pattern.along / (pattern.loop + 1e-6), banded)
  local turns = abs(pattern.wave(across, 2 * CORD))
  local twist = pattern.wave(mix(at.y + at.z, pattern.along, banded) + across, 0.016)
  local wound = whipped + banded
  local flat = pattern.color(rope.color) * (1 + 1.5 * pattern.cavity)
  return {
    name = rope.name, roughness = rope.roughness,
    color = mix(rope.color, flat * (0.16 + 0.66 * turns) * (1 + 0.2 * twist), wound),
    bump = mix(rope.bump, 0.004 * (turns + pattern.cavity) + 0.0006 * twist, wound),
  }
end
