-- The ground of the recipes that follow a path, so that all of them place a terrain alike.

local tenon = require "tenon"

local terrain = {}

terrain.size = { name = "ground_size", type = "numbers", default = 100, min = 0.01, max = 1e6,
  unit = "m", help = "of a height map: one length, or x,y" }
terrain.height = { name = "ground_height", default = 10, min = 0, max = 1e4, unit = "m",
  help = "of a height map's white above its black" }
terrain.origin = { name = "ground_origin", type = "numbers", default = { 0, 0, 0 }, unit = "m",
  help = "where a model's origin goes, or a height map's lower left corner at black" }

---@param p Parameters
---@param name string
---@return Vec
function terrain.point_parameter(p, name)
  if #p[name] < 2 or #p[name] > 3 then
    tenon.refuse(name .. " is x,y or x,y,z")
  end
  return tenon.vec(table.unpack(p[name]))
end

---@param p Parameters with the three above, and the input `ground`
---@return Ground|false
function terrain.ground_of(p)
  local size = p.ground_size
  if p.ground and #size ~= 1 and #size ~= 2 then
    tenon.refuse("ground_size is one length, or x,y")
  end
  return p.ground and p.ground:ground {
    size = { size[1], size[2] or size[1], p.ground_height },
    offset = terrain.point_parameter(p, "ground_origin"),
  }
end

return terrain
