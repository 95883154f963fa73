-- Pickets, posts and rails along any curve, over any ground.
--
-- Metres, Z up. The modules in tenon/fence/ do the work in this order: the sizes, the site, the
-- layout of posts and bays, the frame, the gates and the pickets. This file says what can be asked
-- for and what must hold.

local tenon = require "tenon"
local materials, terrain = require "tenon.materials", require "tenon.terrain"
local sizes_of = require "tenon.fence.sizes"
local site_of = require "tenon.fence.site"
local lay_out = require "tenon.fence.layout"
local raise_frame = require "tenon.fence.frame"
local hang_gates = require "tenon.fence.gates"
local leaves = require "tenon.fence.leaf"
local add_pickets = require "tenon.fence.pickets"
local budget, measure = tenon.budget, tenon.measure

---@type Build
local function build(prop, p, flaw)
  local size = sizes_of(p)
  local layout = lay_out(site_of(p, size), size)
  if flaw.skip_bay then
    table.remove(layout.bays, 1)
  end
  local look = { tint = p.tint, wear = p.wear or (0.25 + 0.75 * p.wear_adjust) }
  prop:set_origin(layout.site.origin)
  local frame = raise_frame(prop, layout, flaw, {
    timber = (p.finish == "painted" and materials.paint or materials.timber)(look),
    iron = materials.iron { wear = look.wear, color = "#3c3c40" },
  })
  hang_gates(frame)
  if p.pickets then
    add_pickets(frame)
  end
  if not size.rails_follow_posts then -- they stand so far out that they may meet anything
    prop:separate_flush_faces(0.0007)
  end
end

-- Budgets ---------------------------------------------------------------------------------------

---Points of the paths, in survey coordinates.
---@param site FenceSite
---@param spacing number
---@return Vec[] marks the corners, ends, junctions and gate posts
---@return Vec[] between others, about two to a bay, but not in gates
---@return number highest
local function landmarks(site, spacing)
  local marks, between, highest = {}, {}, -math.huge
  for _, path in ipairs(site.paths) do
    for i, mark in ipairs(path.marks) do
      marks[#marks + 1] = mark.point or path.curve:at(mark.distance).point
      highest = math.max(highest, marks[#marks].z)
      local length = (path.marks[i + 1] or mark).distance - mark.distance
      local count = (mark.gate or mark.shared) and 0 or math.ceil(2 * length / math.max(spacing, 1))
      for k = 1, count do
        between[#between + 1] = path.curve:at(mark.distance + length * (k - 0.5) / count).point
      end
    end
    for _, point in ipairs(site.ground and {} or path.curve:points()) do
      highest = math.max(highest, point.z)
    end
  end
  return marks, between, highest
end

---How far each post's top is from over its foot, whose flat face shows which way it points.
---`measure.plumb` is for posts that are nearly upright, or slender.
---@param posts Shell[]
---@param report Report
local function report_sway(posts, report)
  for _, post in ipairs(posts) do
    local points, up = post:vertices(), tenon.vec()
    for _, corners in ipairs(post:triangles()) do
      local a, b, c = points[corners[1]], points[corners[2]], points[corners[3]]
      local inward = (c - a):cross(b - a):unit()
      up = inward.z > up.z and inward or up
    end
    local low, high = math.huge, -math.huge
    for _, point in ipairs(points) do
      low, high = math.min(low, point:dot(up)), math.max(high, point:dot(up))
    end
    local sway = (high - low) * tenon.vec(up.x, up.y):length()
    report { value = sway, shell = post, message = ("leans by %.5f m"):format(sway) }
  end
end

---A joint has a budget unless the parameters part it. Those that depend on the shape of a user's
---own model only warn.
---@param p Parameters
---@param options BuildOptions
---@return Budgets
local function budgets(p, options)
  local size = sizes_of(p)
  local site = site_of(p, size)
  local marks, between, highest = landmarks(site, size.spacing)
  local posts = { part = "post" }
  -- A path that is shorter than a post is deep has no bay.
  local rails = { part = "rail", count = { min = 0 } }
  local pickets = { part = "picket", count = { min = 0 } }
  local straying = size.least_bay + size.post.diagonal + math.abs(size.rail.offset)
    + size.spacing / 32
  local own_post, own = size.post.model ~= false, (p.post or p.picket or p.rail) ~= false
  local list = {}
  local function hold(applies, declaration)
    list[#list + 1] = applies and budget(declaration) or nil
  end

  hold(true, { name = "corner-posts", exit = 4, min = 1,
    measure.shells_at { of = posts, points = marks, within = size.post.diagonal / 2 + 0.01 } })
  hold(true, { name = "posts-apart", exit = 4, max = 0,
    measure.contacts { of = posts, with = posts, whole = own_post } })
  hold(not own_post, { name = "plumb", exit = 5, max = 0.002 + size.sway,
    size.sway > 0 and measure.custom { of = posts, unit = "m", report_sway }
      or measure.plumb { of = posts } })
  hold(true, { name = "burial", exit = 5, min = size.post.burial - 0.002,
    measure.burial { of = posts, ground = site.ground or nil, at = highest, whole = own_post } })
  hold(#size.rail.heights > 0, { name = "no-gap", exit = 6, min = 1,
    measure.shells_at { points = between, within = straying } })
  hold(p.pickets, { name = "picket-clearance", exit = 7, max = 0,
    measure.contacts { of = pickets, with = { part = "p*" }, whole = own } })
  hold(p.pickets and size.pickets_meet_rails, { name = "picket-contact", exit = 7, min = 1,
    warn = own, measure.contacts { of = pickets, with = rails, whole = own } })
  hold(size.rails_meet_posts and (size.pickets_meet_rails or not p.pickets),
    { name = "joined", exit = 8, max = 0, warn = own, measure.unjoined_pieces { on = posts } })
  hold(size.rails_end_in_posts and not p.rail, { name = "rail-bite", exit = 8, min = 0.001,
    warn = own_post, measure.bite { of = rails, into = posts, ends = true } })
  hold(true, { name = "gate-swing", exit = 13, max = 0, measure.swing {
    of = { part = "gate", count = { min = 0 } }, turn = { 0, 90 },
    within = 1.5 * leaves.EYE_RADIUS, ground = site.ground or nil } })
  hold(true, { name = "hygiene", exit = 9, max = 0, warn = own, measure.hygiene() })
  hold(true, { name = "lod1-ratio", exit = 10, max = (1 + (options.lods[1] or 0.5)) / 2, warn = own,
    measure.lod_ratio { level = 1 } })
  list[#list + 1] =
    tenon.standard_budgets { "lightmap-bounds", "lightmap-overlap", "lightmap-gap", exit = 11 }
  list[#list + 1] = tenon.standard_budgets { "export", exit = 12 }
  return list
end

-- The recipe ------------------------------------------------------------------------------------

---@param name string
---@param default number|"auto"
---@param min number
---@param max number
---@param help string
---@param unit? string metres by default
---@return Parameter
local function number(name, default, min, max, help, unit)
  return { name = name, default = default, min = min, max = max, help = help, unit = unit or "m" }
end

return tenon.recipe {
  format = 1,
  name = "picket-fence",
  about = "Pickets, posts and rails along any curve, over any ground",
  inputs = {
    { name = "path", help = "open or closed curves: CSV, SVG, GeoJSON, DXF, OBJ or glTF" },
    { name = "gate_points", help = "where gates go: points, or a line across each" },
    { name = "post", help = "a model, in place of the built-in post" },
    { name = "picket", help = "a model, in place of the built-in picket" },
    { name = "rail", help = "a model, in place of the built-in rail" },
    { name = "profile", help = "one side of the rail's section, as an open curve" },
    { name = "ground", help = "a model, or a height map: an image, .raw or .r16" },
  },
  parameters = {
    number("height_adjust", 0, -0.8, 3, "added to the overall height"),
    number("bulk_adjust", 0, -0.5, 2, "1 + this multiplies sections and heights", ""),
    number("density_adjust", 0, -0.9, 3, "1 + this multiplies the pickets in a metre", ""),
    number("wear_adjust", 0, 0, 1, "0 is new and 1 is derelict", ""),

    number("post_depth", 0.089, 0.03, 0.5, "along the fence"),
    number("post_width", 0.089, 0.03, 0.5, "across the fence"),
    number("post_height", "auto", 0.3, 4, "above the ground; 1.05, or a model's own"),
    number("post_burial_depth", 0.15, 0, 2, "below the lowest ground under the post"),
    number("post_spacing", 2.4, 0, 20, "the most between posts; raised until a picket fits"),
    { name = "post_cap", default = "pyramid", choices = { "flat", "pyramid", "ball" } },
    number("corner_angle", 22.5, 1, 180, "a sharper turn gets a post", "deg"),

    { name = "pickets", default = true, help = "false gives a post and rail fence" },
    number("picket_depth", 0.089, 0.02, 0.4, "along the fence"),
    number("picket_width", 0.019, 0.006, 0.15, "across the fence"),
    number("picket_height", "auto", 0.2, 4, "down from its top; 1, or a model's own"),
    number("picket_top_offset", 0, -1, 1, "of its top above the post tops"),
    number("picket_burial_depth", 0, 0, 1, "above 0, the foot goes this far into the ground"),
    number("picket_gap", 0.064, 0, 1, "evened out within each bay"),
    { name = "picket_top", default = "pointed",
      choices = { "flat", "pointed", "round", "dog-ear" } },
    { name = "nails", default = true, help = "their heads show on the pickets" },
    { name = "side", default = "outward", choices = { "outward", "inward", "left", "right" },
      help = "where the pickets are; outward is the right of an open path" },

    number("missing_chance", "auto", 0, 1, "the share of pickets removed; from wear_adjust", ""),
    number("height_variation", "auto", 0, 0.3, "of picket tops, each way; from wear_adjust"),
    number("max_tilt", "auto", 0, 30, "of a picket; from wear_adjust", "deg"),
    number("max_lean", "auto", 0, 10, "of a post; from wear_adjust", "deg"),
    number("broken_chance", "auto", 0, 1, "that a rail is broken; from wear_adjust", ""),
    number("gate_sag", "auto", 0, 0.2, "the most, at a leaf's far end; from wear_adjust"),
    number("wear", "auto", 0, 1, "of the surface alone; from wear_adjust", ""),
    { name = "finish", default = "painted", choices = { "bare", "painted" } },

    { name = "rail_count", type = "integer", default = 2, min = 0, max = 12,
      help = "evenly spaced up to 0.2 m below the post tops" },
    number("rail_scale", 1, 0.2, 4, "of the section", ""),
    number("rail_offset", 0, -0.3, 0.3, "toward the pickets; at 0 it bites 2 mm into their backs"),
    number("bottom_rail_height", 0.25, 0, 3, "of its middle above the ground"),
    number("rails_vertical_offset", 0, -1, 1, "moves all rails together"),
    number("mirror_distance", 0, 0, 0.15, "from the profile's inner edge to the mirror"),
    number("snap_distance", 0.001, 0, 0.01, "profile points this near the mirror move on to it"),
    number("consolidate_seam", 0.0005, 0, 0.02, "weld distance between the profile's halves"),
    { name = "slope", default = "raked", choices = { "raked", "stepped" } },
    { name = "straight_rails", default = false, help = "from post to post, whatever the ground" },

    { name = "gates", type = "numbers", default = "none", min = 0, max = 20000, unit = "m",
      help = "distances along the path to their middles" },
    { name = "gates_at", type = "string", default = "none",
      help = "x,y[,width][,double] of each, with ; between" },
    number("gate_width", 1, 0.4, 5, "between its posts, unless a gate has its own"),
    { name = "gate_leaves", default = "single", choices = { "single", "double" } },
    { name = "gate_layers", type = "string", default = "",
      help = "of gate_points; all by default" },

    { name = "path_up", default = "auto", choices = { "auto", "y", "z" },
      help = "by default Y in OBJ and glTF, and Z in the rest" },
    { name = "path_layers", type = "string", default = "",
      help = "names or patterns, with commas between; all by default" },
    { name = "path_anchor", type = "numbers", default = "none",
      help = "the point of the path's file, in its own coordinates, that goes to path_origin" },
    number("path_scale", 1, 1e-6, 1e6, "multiplies the path's coordinates", ""),
    { name = "path_origin", type = "numbers", default = { 0, 0, 0 }, unit = "m",
      help = "added to them after that" },
    terrain.size, terrain.height, terrain.origin,
    number("ray_start_height", "auto", -1e4, 1e4, "the lift before the drop; above all ground"),
  },
  options = { parts = "merge", chunk_size = 16, mapping = "box", tile_size = 1.5 },
  build = build,
  budgets = budgets,
  falsifiers = {
    { name = "drop-post", trips = "corner-posts", flaw = { more_posts = -1 },
      help = "a corner has no post" },
    { name = "double-post", trips = "posts-apart", flaw = { more_posts = 1 },
      help = "a corner has two posts" },
    { name = "lean-post", trips = "plumb", flaw = { post_lean = 0.02 }, help = "one post leans" },
    { name = "float-post", trips = "burial", flaw = { post_lift = 0.05 },
      help = "one post is not deep enough" },
    { name = "skip-bay", trips = "no-gap", flaw = { skip_bay = true },
      help = "one bay is missing" },
    { name = "cross-pickets", trips = "picket-clearance", flaw = { picket_tilt = 0.2 },
      help = "the pickets tilt into each other" },
    { name = "float-pickets", trips = "picket-contact", flaw = { picket_lift = 0.005 },
      help = "the pickets stand clear of the rails" },
    { name = "loose-panels", trips = "joined", flaw = { start_gap = 0.06, end_gap = 0.06 },
      help = "the rails reach neither post" },
    { name = "short-rails", trips = "rail-bite", flaw = { end_gap = 0.06 },
      help = "the rails reach only one post" },
    { name = "backward-gate", trips = "gate-swing", flaw = { wrong_way = true },
      help = "the gates open into their posts" },
    { name = "skip-decimate", trips = "lod1-ratio" },
    "stray-vert", "spill-island", "overlap-islands", "no-margin", "lossy-export",
  },
}
