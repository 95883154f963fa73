---@meta

-- Modelling -------------------------------------------------------------------------------------

---What `union`, `subtract` and `intersect` do to the new edges. Give one of the two widths.
---@class Seam
---@field bevel? number how far a flat chamfer reaches on to each face
---@field fillet? number how far a round one does
---@field segments? integer across it; 1 for a bevel and 3 for a fillet by default

---@class Bevel
---@field width number how far it reaches on to each face; less where there is no room
---@field segments? integer 1, a crisp chamfer, by default; more make it round
---@field angle? number edges that bend by less are left alone; 30 by default

---@class Sphere
---@field radius number
---@field center? Point
---@field segments? integer round its equator; 16 by default

---@class Cone
---@field from Point the middle of its base
---@field to Point
---@field radius number
---@field end_radius? number 0 by default
---@field segments? integer 16 by default

---@class Torus
---@field radius number to the middle of the tube
---@field tube number its radius
---@field center? Point
---@field axis? Point +Z by default
---@field segments? integer 24 by default
---@field sides? integer of the tube; 8 by default

---@class Polygons
---@field vertices Point[]
---@field faces integer[][] of vertices, counting from 1; a closed mesh is turned outward
---@field smooth? number edges that bend by less are shaded smooth; 40 by default
---@field open? boolean allows a sheet

---An open rectangle that stands on the origin and faces -Y. Its grain is a share of its size: x
---from 0 at the foot to 1, and y from -0.5 to 0.5 across.
---@class Card
---@field width number
---@field height number
---@field segments? integer up its height; 1 by default

---@class Subdivision
---@field triangles? integer of the game mesh; 2,000 by default
---@field levels? integer of the high mesh; as many as give up to 30,000 quads by default
---@field crease? number edges that bend by more stay sharp
---@field edges? Point[][] and so do those between these pairs of points
---@field sharpness? number the levels for which they do: 1 is soft, and 10, the default, is sharp

---@alias Mask Scalar|fun(point: Vec, normal: Vec): number|boolean the chance of a place, 0 to 1

---Gives fewer places than `count` if there is no room for more.
---@class Scatter
---@field count integer
---@field spacing? number the least distance between two
---@field mask? Mask
---@field edges? number scatters along convex edges that bend by more than this, with x along them
---@field seed? number another gives other places, as does the recipe's

---@class Damage
---@field count integer
---@field size number across the largest
---@field mask? Mask
---@field seed? number

---A smooth curve through points.
---@class Spline
---@field points Point[]
---@field closed? boolean
---@field segments? integer between each two; 6 by default

---@class Helix
---@field from Point on its axis
---@field to Point the same point gives a flat spiral, about +Z
---@field radius number
---@field turns number negative for a left-handed one
---@field end_radius? number
---@field segments? integer in each turn; 12 by default

-- Lettering -------------------------------------------------------------------------------------

---It stands on its first baseline at the origin, reads from -Y, and is centred on Y = 0.
---@class Text
---@field text string UTF-8, in lines
---@field thickness number
---@field height? number of a capital letter
---@field width? number of the whole; give this, `height` or both
---@field font? string|Input a TrueType or OpenType file, or "serif"; a bold sans by default
---@field align? "left"|"center"|"right" "center" by default

---It stands on the origin, centred, as text does.
---@class Drawing
---@field file string|Input
---@field thickness number
---@field height? number
---@field width? number give this, `height` or both

---@class Decal
---@field at Point its middle, on the surface
---@field text? string
---@field file? string|Input an SVG or an image, in place of `text`
---@field height? number for text, of a capital letter
---@field width? number give this, `height` or both
---@field normal? Point the way that it faces; -Y by default
---@field up? Point +Z by default, or +Y on a level face
---@field depth? number how far before and behind `at` it reaches; a third of its size by default
---@field color? Color nearly black by default; it multiplies an image's
---@field roughness? number 0.6 by default
---@field wear? number from 0, the default, to 1, at which about half has flaked off
---@field bump? number its height in the normal map; negative carves it
---@field font? string|Input
---@field align? "left"|"center"|"right"

-- Nodes -----------------------------------------------------------------------------------------

---A hinge or an axle.
---@class Hinge
---@field at Point
---@field axis? Point it becomes the node's up axis; +Z by default

---@class Light
---@field at Point
---@field color? Color white by default
---@field intensity? number in candelas; 10 by default
---@field range? number beyond which it gives no light
---@field toward? Point makes it a spot
---@field cone? number from the middle of a spot to its edge; 45 by default

-- Fields ----------------------------------------------------------------------------------------

---@alias Operand Field|Shape|(Field|Shape)[]

---@class Blend
---@field blend number how far from the seam the two flow into each other

---A signed distance field, made by [`tenon.field`](#shapes). It never changes; its methods give
---new ones.
---@class Field
---@field union fun(self: Field, other: Operand, seam?: Blend): Field both
---@field subtract fun(self: Field, other: Operand, seam?: Blend): Field less the other
---@field intersect fun(self: Field, other: Operand, seam?: Blend): Field what is in both
---@field offset fun(self: Field, distance: number): Field grown, or shrunk if it is negative
---@field displaced fun(self: Field, displacement: Displacement): Field by a pattern
---@field moved fun(self: Field, offset: Point): Field by that much
---@field turned fun(self: Field, axis: Point, degrees: number, about?: Point): Field right-handed
---@field scaled fun(self: Field, factor: number|Point, about?: Point): Field evenly, or by axis
---@field mesh fun(self: Field, meshing?: Meshing): Shape decimated, and baked from the field

---@class Displacement
---@field by Scalar from -1, inward, to 1; it sees `position`, `grain` and `height`
---@field depth number what 1 stands for

---@class Meshing
---@field triangles? integer 2,000 by default
---@field cells? integer along the longest side, up to 512; 128 by default

---@class FieldBox
---@field size Point
---@field center? Point
---@field fillet? number the radius of its edges

---@class FieldCylinder
---@field from Point
---@field to Point
---@field radius number
---@field fillet? number the radius of its edges

---@class FieldTorus
---@field radius number to the middle of the tube
---@field tube number its radius
---@field center? Point
---@field axis? Point +Z by default

---@class Capsule
---@field from Point the centre of one round end
---@field to Point
---@field radius number
---@field end_radius? number the same by default
