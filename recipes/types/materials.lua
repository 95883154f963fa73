---@meta

---@class tenon
---@field material fun(material: Material): Material Checks it now, so that an error has its line

---Each value is a constant, or a pattern from `tenon.pattern`.
---@class Material
---@field name string
---@field color? Value White by default
---@field roughness? Scalar From 0 to 1; 1 by default
---@field metal? Scalar From 0 to 1; 0 by default
---@field bump? Scalar Height in metres
---@field emission? Value
---@field emission_strength? number Multiplies the emission, whose texture stops at 1
---@field opacity? Scalar From 0 to 1; the colour's fourth component, or 1, by default
---@field cutoff? number Makes a cut-out: what has less opacity is not drawn, and the rest is solid
---@field double_sided? boolean For cards
---@field transmission? number From 0 to 1: the light that passes through, as through glass
---@field ior? number The index of refraction; 1.5 by default
---@field period? number Its noises and waves repeat within this many metres
