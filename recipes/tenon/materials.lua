-- The material library. Each function returns a material, which is a plain table: change any of
-- its fields, or copy a function as the start of your own.

local tenon = require "tenon"
local common = require "tenon.materials.common"
local pattern = require "tenon.pattern"
local strict = require "tenon.strict"

local color, mix, noise = pattern.color, pattern.mix, pattern.noise
local smoothstep, vector, wave = pattern.smoothstep, pattern.vector, pattern.wave
local grain = pattern.grain
local rubbed_edges, soiled, streaks = common.rubbed_edges, common.soiled, common.streaks

---@class MaterialOptions
---@field name? string
---@field color? Color In place of the material's usual colour
---@field tint? Color Multiplies the colour
---@field wear? number From 0, new, to 1, left out for years; 0.35 by default
---@field period? number Its noise repeats within this many metres, so that modules tile
---@field over? Material|MaterialKind For paint, moss, rust, dust and snow: what lies under it
---@field species? "oak"|"pine"|"walnut"|"ash"|"cedar" For timber; oak by default

---@alias MaterialMaker fun(options?: MaterialOptions): Material

local materials = {}

---The names that `timber` takes as its `species`, ready for a parameter's `choices`.
materials.species = { "oak", "pine", "walnut", "ash", "cedar" }

---@param name any
---@return Species
local function species_named(name)
  return require("tenon.materials.wood").species[name] or error(
    ("materials.timber: species must be oak, pine, walnut, ash or cedar, not '%s'"):format(name), 3)
end

---Gives every material of the library the same options.
---@param name string
---@param usual_color? string Without one it is a wood, and takes that of its species
---@param describe fun(settings: Settings): table
---@param usual_base? string What it lies over. Without one, it is no coat
---@return MaterialMaker
local function define(name, usual_color, describe, usual_base)
  return function(options)
    local what = "materials." .. name
    options = options or {}
    local extra = usual_base and ", over" or usual_color and "" or ", species"
    strict.keys(what, options, "name, color, tint, wear, period" .. extra)
    local wear = strict.number(what, options, "wear", 0, 1, 0.35)
    local over = options.over or usual_base ~= "" and usual_base or nil
    if type(over) == "string" then
      over = materials[over] { wear = wear, period = options.period }
    elseif over then
      tenon.material(over)
    end
    local usual = usual_color or species_named(options.species or "oak").color
    local material = describe {
      color = color(options.color or usual) * (options.tint or 1), wear = wear, over = over,
      period = options.period, species = options.species,
    }
    material.name = options.name or options.over and over and name .. " on " .. over.name or name
    material.period = options.period or material.period
    material.opacity = type(options.color) == "table" and options.color[4] or material.opacity
    return tenon.material(material)
  end
end

---A description from another file, which is loaded only when it is used.
---@param file string
---@param name string
---@return fun(settings: Settings): table
local function from(file, name)
  return function(settings)
    return require("tenon.materials." .. file)[name](settings)
  end
end

---Sawn or turned wood, with a tone for each board, rings on its ends, knots and worn edges.
materials.timber = define("timber", nil, from("wood", "timber"))

---Hemp. On a rope the grain follows each strand, and the yarns twist back across it.
materials.rope = define("rope", "#bfa577", function(settings)
  local wear = settings.wear
  local twisted = vector(grain.x, grain.y, grain.z + 0.45 * grain.x)
  local yarns = noise { size = { 0.04, 0.012, 0.0036 }, at = twisted }
  local fuzz = streaks(0.012, 0.004, 1, 2)
  local hemp = settings.color
    * (1 + 0.07 * pattern.tone + 0.16 * streaks(0.16, 0.05, 2) + 0.34 * yarns + 0.22 * fuzz)
  local bleached = color({ 0.95, 0.92, 0.84 }) * hemp.y
  hemp = mix(hemp, bleached * 0.6, wear * smoothstep(-1.2, 0.7, streaks(0.4, 0.2, 3)))
  return {
    color = soiled(mix(hemp, hemp * { 0.17, 0.12, 0.08 }, 1.35 * pattern.cavity), 0.7 * wear),
    roughness = 0.86 + 0.14 * pattern.cavity,
    bump = 0.0009 * yarns - 0.002 * pattern.cavity,
  }
end)

---Forged iron: hammered and pitted, bright on its edges, and rusting where water stays.
materials.iron = define("iron", "#77787c", function(settings)
  local wear = settings.wear
  local dents = pattern.cells { size = 0.028 }
  local grit = streaks(0.005, 0.005, 1)
  local pits = smoothstep(0.75 - 0.4 * wear, 1.1 - 0.4 * wear, streaks(0.007, 0.007, 2, 2))
  local damp = streaks(0.09, 0.07, 3, 5) + 0.25 * grit + 0.6 * pits
  local edges = rubbed_edges()
  local rust = smoothstep(1.1, 1.7, damp + 1.6 * wear + 0.5 * pattern.occlusion - edges)
  local scale = mix("#3b2a21", "#795038", 0.45 + 0.5 * grit + 0.3 * streaks(0.03, 0.03, 5))
  local bare = settings.color
    * (1 + 0.1 * pattern.tone + 0.25 * streaks(0.05, 0.05, 4) + 0.8 * edges - 0.5 * pits)
  return {
    color = mix(bare, scale, rust),
    roughness = mix(0.56 + 0.1 * grit + 0.25 * pits - 0.15 * edges, 0.92, rust),
    metal = 1 - rust,
    bump = 0.0011 * dents * dents - 0.0005 * pits + 0.00012 * grit,
  }
end)

---Heavy cloth in a plain weave, with slubs in its threads, soft creases and water stains.
materials.canvas = define("canvas", "#c2baa7", function(settings)
  local wear, pitch = settings.wear, 0.009
  local across = grain.y + 0.5 * grain.z -- so that a sheet on edge is woven too
  local weave = wave(grain.x, pitch) * wave(across, pitch)
  local threads = streaks(0.07, 0.004, 1, 2) + noise { size = { 0.004, 0.07, 0.07 }, octaves = 2 }
  local stains = wear * smoothstep(-0.5, 1.2, streaks(0.12, 0.4, 2, 5))
  local cloth = settings.color
    * (1 + 0.05 * pattern.tone + 0.07 * weave + 0.07 * threads + 0.05 * streaks(0.15, 0.15, 3))
  return {
    color = soiled(mix(cloth, cloth * { 0.62, 0.54, 0.42 }, stains), wear),
    roughness = 0.92,
    bump = 0.00022 * weave + 0.0002 * threads + 0.007 * streaks(0.09, 0.3, 4, 3),
  }
end)

---Mottled stone with fine cracks. Moss grows on what faces up, in corners and near the ground.
materials.stone = define("stone", "#8d8a82", function(settings)
  local wear = settings.wear
  local lumps = streaks(0.09, 0.09, 1, 5)
  local grit = streaks(0.006, 0.006, 2, 2)
  local flakes = smoothstep(0.1, 0.16, lumps) + smoothstep(-0.34, -0.28, lumps) - 1
  local borders = pattern.cracks { size = 0.3, at = grain + 0.025 * lumps }
  local cracks = smoothstep(0.025, 0, borders) * smoothstep(0.5, 0.9, streaks(0.25, 0.25, 3) + wear)
  local rock = settings.color
    * (0.97 + 0.36 * pattern.tone + 0.2 * lumps + 0.3 * grit + 0.1 * flakes + 0.35 * rubbed_edges())
  rock = mix(rock, rock * { 1.06, 0.94, 0.78 }, 0.4 * streaks(0.2, 0.2, 4, 2) + common.own(6))
    * (1 - 0.65 * cracks)
  local shelter = 0.35 * pattern.normal.z + 0.9 * pattern.occlusion
    + 0.5 * smoothstep(0.3, 0, pattern.height)
  local growth = 0.7 * streaks(0.2, 0.2, 5, 4) + 0.3 * grit + shelter + 1.2 * wear
  local moss = smoothstep(1.55, 2, growth)
  return {
    color = mix(soiled(rock, wear), mix("#272e1c", "#5f6238", 0.45 + 0.8 * grit), moss),
    roughness = 0.8 + 0.08 * grit + 0.2 * moss,
    bump = 0.004 * lumps + 0.002 * flakes + 0.0006 * grit - 0.002 * cracks + 0.003 * moss,
  }
end)

---Paint over timber, or `over` another material. It chips first on the edges, then in flakes.
materials.paint = define("paint", "#d8d6cd", function(settings)
  return from(settings.over and "coats" or "wood", "paint")(settings)
end, "")

---Brushed steel, which gathers scratches and smudges.
materials.steel = define("steel", "#b4b6b9", from("metals", "steel"))

---Ironwork under black forge scale, which rubs bright on its edges and rusts in patches.
materials.wrought_iron = define("wrought_iron", "#343335", from("metals", "wrought_iron"))

---Zinc-coated steel, whose spangle dulls to a chalky grey.
materials.galvanised = define("galvanised", "#a9adb0", from("metals", "galvanised"))

---Polished brass, which tarnishes where hands do not reach.
materials.brass = define("brass", "#d9b561", from("metals", "brass"))

---Beaten copper, which browns and then takes a green patina.
materials.copper = define("copper", "#e09a74", from("metals", "copper"))

---A stretcher bond, in level courses, with a tone for each brick.
materials.brick = define("brick", "#96513a", from("masonry", "brick"))

---Trowelled plaster, which cracks and stains.
materials.plaster = define("plaster", "#d9d3c4", from("masonry", "plaster"))

---Cast concrete, with pores and aggregate.
materials.concrete = define("concrete", "#96948e", from("masonry", "concrete"))

---Unglazed terracotta, with throwing rings.
materials.clay = define("clay", "#b0633c", from("masonry", "clay"))

---Pebbled hide, which creases and scuffs.
materials.leather = define("leather", "#5e3620", from("goods", "leather"))

---Coarse, open sacking.
materials.burlap = define("burlap", "#a88a5c", from("goods", "burlap"))

---Moulded plastic, which fades and scuffs.
materials.plastic = define("plastic", "#c23a2c", from("goods", "plastic"))

---Matt rubber, which blooms and crazes.
materials.rubber = define("rubber", "#333334", from("goods", "rubber"))

---Clear, slightly wavy glass, by transmission. It gathers grime.
materials.glass = define("glass", "#f0f6f4", from("goods", "glass"))

---Furrowed along the grain, with lichen, and rings where it is sawn.
materials.bark = define("bark", "#665849", from("plants", "bark"))

---One veined leaf, cut out of a `shape.card`. Wear turns it to autumn.
materials.leaf = define("leaf", "#4f7a2e", from("plants", "leaf"))

---A twig of nine leaves, cut out of a card.
materials.leaves = define("leaves", "#4f7a2e", from("plants", "leaves"))

---A whole bough of a hundred leaves, for a card of about a metre.
materials.bough = define("bough", "#5a7838", from("plants", "bough"))

---A conifer's spray, for a card of about a metre.
materials.needles = define("needles", "#4a6a3c", from("plants", "needles"))

---A tuft, cut out of a card.
materials.grass = define("grass", "#5c8636", from("plants", "grass"))

---Moss, on what faces up and in corners; over stone by default.
materials.moss = define("moss", "#4b5a2a", from("coats", "moss"), "stone")

---Rust, in patches and runs; over steel by default.
materials.rust = define("rust", "#7c4426", from("coats", "rust"), "steel")

---Dust, on ledges and in corners; over timber by default.
materials.dust = define("dust", "#a89e8c", from("coats", "dust"), "timber")

---Snow, on what faces the sky; over stone by default.
materials.snow = define("snow", "#f0f3f7", from("coats", "snow"), "stone")

---@alias MaterialKind string the name of one of these functions, such as "timber"
---@alias Palette table<string, Material> by the names that `materials.palette` was given

---A kind and, if wanted, a colour. Its other keys win over the prop's.
---@class PaletteEntry: MaterialOptions
---@field [1] MaterialKind
---@field [2]? Color

local PALETTE_KEYS = {
  true, true, name = true, color = true, tint = true, wear = true, period = true, over = true,
  species = true,
}

---A prop's materials, all with its `tint` and `wear`:
---`{ dark_oak = { "timber", "#62422b" }, red = { "paint", "#a02020", over = "iron" } }`.
---In a name, _ is exported as a space.
---@param p Parameters
---@param kinds table<string, PaletteEntry>
---@return Palette
function materials.palette(p, kinds)
  local palette = {}
  for name, choice in pairs(kinds) do
    if type(name) ~= "string" or type(choice) ~= "table" or choice[1] == "palette" then
      error('materials.palette: each entry must be like oak = { "timber", "#84603a" }', 2)
    end
    for key in pairs(choice) do
      if not PALETTE_KEYS[key] then
        tenon.note(("materials.palette: '%s' has the unknown key '%s'"):format(name, key))
      end
    end
    palette[name] = materials[choice[1]] {
      name = choice.name or (name:gsub("_", " ")), color = choice.color or choice[2],
      tint = choice.tint or p.tint, wear = choice.wear or p.wear or nil,
      period = choice.period, over = choice.over, species = choice.species,
    }
  end
  return strict.module("the palette", palette)
end

return strict.module("materials", materials)
