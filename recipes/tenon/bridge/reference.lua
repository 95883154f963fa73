-- The budgets that hold the rope bridge to its reference design: its counts, its size and its
-- shares of triangles. A recipe that starts as a copy of the bridge does not need them.

local tenon = require "tenon"
local budget, measure = tenon.budget, tenon.measure

local HEIGHT = 1.48 -- of a level bridge

---@param p Parameters
---@param options BuildOptions
---@param plan { planks: integer, suspenders: integer } the suspenders of one side
---@return Budget[]
return function(p, options, plan)
  -- The limits are stated for the default bridge, and follow the parameters from there.
  local more_planks, more_suspenders = plan.planks - 20, 2 * plan.suspenders - 14
  local more_triangles = 188 * more_planks + 72 * more_suspenders
  local more_rope_faces = 72 * more_planks + 42 * more_suspenders
  local lod1, lod2 = (options.lods[1] or 0.5) / 0.5, (options.lods[2] or 0.22) / 0.22
  local timbers, shape_triangles = plan.planks + 10, options.collider == "hulls" and 60 or 12

  return {
    budget { name = "mesh-built", exit = 3, max = 0, measure.unmapped_parts() },
    budget { name = "triangles", exit = 4, min = 8300 + more_triangles, max = 9200 + more_triangles,
      measure.triangles() },
    budget { name = "materials", exit = 5, min = 2, max = 2, measure.materials() },
    budget { name = "timber-faces", exit = 5, min = 1100 + 26 * more_planks,
      measure.faces { of = { material = "timber" } } },
    budget { name = "rope-faces", exit = 5, min = 2800 + more_rope_faces,
      measure.faces { of = { material = "rope" } } },
    budget { name = "uv-bounds", exit = 6, max = 1e-4, measure.uv_bounds() },
    budget { name = "uv-overlap", exit = 7, max = 0, measure.uv_overlap() },
    budget { name = "size", exit = 8, min = -0.02, max = 0.02,
      measure.size { axis = "x", target = p.span + 1.019 },
      measure.size { axis = "y", target = p.width + 0.273 },
      measure.size { axis = "z", target = HEIGHT + math.abs(p.end_height) } },
    budget { name = "lod1-ratio", exit = 9, min = 0.32 * lod1, max = 0.62 * lod1,
      measure.lod_ratio { level = 1 } },
    budget { name = "lod2-ratio", exit = 9, min = 0.10 * lod2, max = 0.35 * lod2,
      measure.lod_ratio { level = 2 } },
    budget { name = "collider-triangles", exit = 11, max = shape_triangles * timbers + 40,
      measure.collider_triangles() },
    budget { name = "normal-bake", exit = 12, min = 2, measure.normal_relief() },
  }
end
