---@meta tenon
-- The `tenon` module, for editors that use the Lua language server. It is also the reference:
-- lengths are metres, angles are degrees, and Z is up.

---@class Vec
---@field x number
---@field y number
---@field z number
---@field dot fun(self: Vec, other: Vec): number the dot product
---@field cross fun(self: Vec, other: Vec): Vec the cross product
---@field length fun(self: Vec): number its distance from zero
---@field unit fun(self: Vec): Vec zero stays zero
---@field lerp fun(self: Vec, to: Vec, share: number): Vec that share of the way there
---@field turned fun(self: Vec, axis: Vec, degrees: number): Vec counter-clockwise
---@operator add(Vec): Vec
---@operator sub(Vec): Vec
---@operator mul(number|Vec): Vec
---@operator div(number): Vec
---@operator unm: Vec

---@alias Point Vec|number[] a missing z is 0
---@alias Outline Point[]|Curve closed, in x and y; it may be concave
---@alias Axis "x"|"y"|"z"

---@class tenon
local tenon = {}

---A point or a direction. What is left out is 0.
---@param x? number
---@param y? number
---@param z? number
---@return Vec
function tenon.vec(x, y, z) end

---@alias Random fun(low?: number, high?: number): number draws evenly; from 0 to 1 by default

---A stream of random numbers that depends only on the seed and these keys.
---@param ... string|number
---@return Random
function tenon.random(...) end

---Stops with a usage error, for parameters that are each in range but do not suit each other.
---@param message string
---@param input? Input blames this file instead, as bad input
function tenon.refuse(message, input) end

---Tells the user of something that does not stop the build.
---@param message string
function tenon.note(message) end

-- Curves ----------------------------------------------------------------------------------------

---@class Station
---@field point Vec
---@field tangent Vec
---@field distance number along the curve

---@class Curve
---@field length fun(self: Curve): number along it
---@field is_closed fun(self: Curve): boolean whether it is a loop
---@field points fun(self: Curve): Vec[] that it runs through
---@field at fun(self: Curve, distance: number): Station goes straight on past an open end
---@field where fun(self: Curve, plane: { x: number?, y: number?, z: number? }): Station it meets
---@field nearest fun(self: Curve, point: Point): Station to it, from above
---@field stations fun(self: Curve, spread: StationSpread): Station[] evenly spaced
---@field closed fun(self: Curve): Curve with its ends joined
---@field in_plan fun(self: Curve, weld?: number): Curve? measured on the level; nil for a point
---@field corners fun(self: Curve, degrees: number): Station[] where it turns by more, from above
---@field offset fun(self: Curve, distance: number): Curve to its left, from above
---@field inset fun(self: Curve, distance: number): Curve[] of a closed one; negative grows it
---@field filleted fun(self: Curve, radius: number, segments?: integer): Curve with round corners
---@field resampled fun(self: Curve, spacing: number): Curve evenly, at most this far apart
---@field area fun(self: Curve): number from above; positive if it runs counter-clockwise
---@field frames fun(self: Curve, up?: Point): Frame[] one at each point, with x along it
---@field mirrored_section fun(self: Curve, mirror: Mirror): Vec[]?, string? or nil, and why

---Completes a drawing of half a section. The result is centred, for `shape.sweep`.
---@class Mirror
---@field distance? number from the drawing's inner edge to the mirror
---@field snap? number points this near the mirror move on to it
---@field weld? number an end this near its own image joins it

---@class StationSpread
---@field count integer evenly spaced by arc length
---@field from? number a distance; the start by default
---@field to? number

---@class Hanging
---@field from Point
---@field to Point
---@field sag number of the middle below the straight line; negative for an arch

---@class Circle
---@field radius number
---@field center? Point
---@field axis? Point +Z by default; the curve runs counter-clockwise about it
---@field start? Point the direction of angle 0; +X by default, or +Y if the axis is near X
---@field segments? integer 16 by default

---@class Arc: Circle
---@field from number the first angle, in degrees from `start`
---@field to number the last

---Where curves cross, meet, join and part, as seen from above. Distances are on the level.
---@class Junctions
---@field curves Curve[]
---@field within number curves this near each other run together
---@field reach? number an end that stops no further short of a curve meets it; `within` by default
---@field height? number curves that are further above each other do not meet
---@field corner? number a sharper turn divides a curve that it touches; 22.5 by default

---@class Curves
---@field through fun(path: { points: Point[], closed: boolean? }): Curve in straight lines
---@field parabola fun(hanging: Hanging): Curve as under an even load
---@field catenary fun(hanging: Hanging): Curve as under its own weight
---@field circle fun(circle: Circle): Curve as a closed polygon
---@field arc fun(arc: Arc): Curve part of a circle
---@field spline fun(spline: Spline): Curve smooth, through points
---@field helix fun(helix: Helix): Curve a coil or a spiral
---@field junctions fun(junctions: Junctions): Station[][] in order along each curve
tenon.curve = {}

-- Inputs ----------------------------------------------------------------------------------------

---A file that the user gave with `--input`. It is `p.NAME`, which is false if there is none.
---@class Input
---@field name fun(self: Input): string its path
---@field curves fun(self: Input, options?: CurveOptions): Curve[], CurveSource all that it holds
---@field markers fun(self: Input, options?: MarkerOptions): Marker[] its points, or else its curves
---@field ground fun(self: Input, box?: GroundBox): Ground from a model or a height map

---docs/path-files.md says how each format is read.
---@class CurveOptions
---@field up? "auto"|"y"|"z" the file's up axis; its format's by default
---@field anchor? Point in the file's own coordinates; it goes to `origin`
---@field scale? number multiplies its coordinates, once they are metres
---@field origin? Point added after the scale
---@field layers? string patterns for those to read, with commas between; all by default

---How a file's coordinates were placed.
---@class Datum

---@class CurveSource
---@field keys string[] one for each curve, which changes only if that curve is redrawn
---@field datum Datum

---@class MarkerOptions
---@field datum? Datum places it as that file was placed
---@field layers? string patterns for those to read, with commas between; all by default

---A point of a file, or the middle of one of its curves.
---@class Marker
---@field at Vec
---@field width? number as the file states it, or between the ends of an open curve
---@field fields table<string, string> its other columns or properties

---@class GroundBox
---@field size? Point of a height map
---@field origin? Point of a height map's lower left corner, at black
---@field offset? Point moves any ground

---@class Ground
---@field drop fun(self: Ground, point: Point, lift?: number|false): Vec? from above all, by default
---@field bounds fun(self: Ground): Vec, Vec the lowest and highest corners

-- Shapes ----------------------------------------------------------------------------------------

---How a shape looks and collides.
---@class Style
---@field material? Material
---@field collider? "none"|"box"|"hull"|"fit" if no shape has one, all are fitted

---@alias Look Style|Material

---Any affine transform.
---@class Frame
---@field x? Point where the X axis goes
---@field y? Point
---@field z? Point
---@field origin? Point

---@class Line
---@field from? Point
---@field toward Point
---@field within? number for reach: only vertices this near the line count

---Curls the stretch between two points into an arc. What lies beyond runs on straight.
---@class Bend
---@field from Point where the arc starts
---@field to Point where it ends, before the bend
---@field toward Point the direction in which it curls
---@field degrees number from -360 to 360
---@field segments? integer one for each 12 degrees by default, and at least 2

---Scales a shape about the line between two points. What lies beyond keeps its end's scale.
---@class Taper
---@field from Point
---@field to Point
---@field scales number[] two or more, evenly spread, on a smooth curve
---@field across? Point scales in this direction only
---@field segments? integer 1 for two scales; otherwise 3 between each pair

---Smooth lumps. The game mesh follows at its vertices, and the normal map shows the rest.
---@class Roughness
---@field depth number the most that a point moves along an axis; up to a sixth of `size`
---@field size number between lumps
---@field seed? number another gives other lumps, as does the recipe's
---@field segments? integer divides the game mesh first, along its longest side and alike across

---Moves what is near a point, as a thumb would in clay: a dent, a sag, a worn hollow.
---@class Push
---@field at Point
---@field by Point how far that point moves; up to 0.6 times `radius`
---@field radius number at which nothing moves
---@field segments? integer divides the game mesh first, along its longest side and alike across

---One or more closed solids. A shape never changes; its methods give new ones. A point to turn
---about or to pass through is the origin by default, and the axis of `radial` is +Z.
---@class Shape
---@field moved fun(self: Shape, offset: Point): Shape by that much
---@field turned fun(self: Shape, axis: Point, degrees: number, about?: Point): Shape right-handed
---@field scaled fun(self: Shape, factor: number|Point, about?: Point): Shape evenly, or by axis
---@field mirrored fun(self: Shape, normal: Point, through?: Point): Shape its image in a plane
---@field transformed fun(self: Shape, frame: Frame): Shape by any affine transform
---@field paired fun(self: Shape, normal: Point, through?: Point): Shape itself and its mirror image
---@field repeated fun(self: Shape, count: integer, step: Point): Shape that many in a row
---@field radial fun(self: Shape, count: integer, axis?: Point, about?: Point): Shape in a ring
---@field cut fun(self: Shape, normal: Point, through?: Point): Shape less the normal's side; capped
---@field bent fun(self: Shape, bend: Bend): Shape into an arc
---@field tapered fun(self: Shape, taper: Taper): Shape or swelled
---@field roughened fun(self: Shape, roughness: Roughness): Shape by noise
---@field pushed fun(self: Shape, push: Push): Shape softly, round one point
---@field union fun(self: Shape, other?: Shape|Shape[], seam?: Seam): Shape all, as one solid
---@field subtract fun(self: Shape, other: Shape|Shape[], seam?: Seam): Shape less the other
---@field intersect fun(self: Shape, other: Shape|Shape[], seam?: Seam): Shape what is in both
---@field beveled fun(self: Shape, bevel: Bevel): Shape on all its sharp edges
---@field thickened fun(self: Shape, thickness: number): Shape a wall, half on each side of a sheet
---@field subdivided fun(self: Shape, subdivision?: Subdivision): Shape smooth, and baked down
---@field chipped fun(self: Shape, damage: Damage): Shape along its sharp edges
---@field dented fun(self: Shape, damage: Damage): Shape anywhere
---@field decal fun(self: Shape, decal: Decal): Shape with text or a picture painted on one side
---@field scatter fun(self: Shape, scatter: Scatter): Frame[] random places, with z out of it
---@field grained fun(self: Shape, direction: Point): Shape with a straight grain that runs that way
---@field styled fun(self: Shape, style: Look): Shape wins over the style of its part
---@field bounds fun(self: Shape): Vec, Vec the lowest and highest corners
---@field reach fun(self: Shape, line: Line): number how far along it the furthest vertex lies
---@field cast fun(self: Shape, line: Line): number?, Vec? distance and normal of the first face

---@class Box
---@field size Point
---@field center? Point
---@field chamfer? number
---@field grain? Axis the longest side by default
---@field smooth? number edges that bend by less are shaded smooth; 0 by default

---How a section turns about its path. With neither, it starts level and turns as little as it can.
---@class Banking
---@field side? Point keeps the section's x near this direction
---@field up? Point or its y near this one

---@class Beam: Banking
---@field from Point
---@field to Point
---@field width number
---@field height? number the width by default
---@field chamfer? number
---@field smooth? number 0 by default

---@class Lathe
---@field profile Point[]|Curve {radius, height}; unless closed, it starts and ends at radius 0
---@field closed? boolean makes a ring
---@field at? Point
---@field axis? Point +Z by default
---@field start? Point the direction of the first vertex
---@field segments? integer 16 by default
---@field smooth? number edges that bend by less are shaded smooth; 59 by default

---@class Sweep: Banking
---@field path Curve|Point[] it has a ring at each point, mitred at bends
---@field section Outline
---@field holes? Outline[] inside the section, as in a pipe
---@field twist? number over the whole length
---@field scales? (number|Point)[] of the section: one for each point of the path, or for each end
---@field start_cut? Point the normal of a plane that the first end is cut to
---@field end_cut? Point
---@field chamfer? number round the two ends
---@field smooth? number 40 by default

---@class Rope: Banking
---@field path Curve|Point[]
---@field radius number
---@field sides? integer 9 by default
---@field lobes? number their height, as a share of the radius; 0.2 by default
---@field roll? number moves the vertices round, but not the lobes
---@field lay? number the length of one turn of a strand; 8 radii by default

---A board, centred on Y = 0, with its grain along Z.
---@class Extrusion
---@field outline Outline its x and y become X and Z
---@field holes? Outline[] inside it, and clear of each other
---@field thickness number
---@field chamfer? number round the two faces
---@field smooth? number 40 by default

---@class Loft
---@field sections? Outline[] in any planes, with any numbers of points
---@field open? boolean leaves the ends of `sections` uncapped
---@field rings? { z: number, outline: Outline }[] or level ones, upward, with equal counts
---@field smooth? number 40 by default

---All the faces of a model file.
---@class Model
---@field file string|Input a path under the recipe's own folder, or an input
---@field up? "y"|"z" the file's up axis; its format's by default
---@field scale? number to metres; unlike `shape:scaled`, it leaves the grain its true size
---@field smooth? number in place of the file's normals; 40 if it has none
---@field open? boolean allows a mesh that is not closed, which cannot be cut or bitten into
---@field materials? boolean keeps its own, with their textures and its UVs, if it has any

---@class Shapes
---@field box fun(box: Box): Shape square to the axes
---@field sphere fun(sphere: Sphere): Shape shaded round
---@field cone fun(cone: Cone): Shape pointed, or cut off
---@field torus fun(torus: Torus): Shape a ring
---@field text fun(text: Text): Shape letters, to add or to carve
---@field svg fun(drawing: Drawing): Shape the outlines of an SVG, filled
---@field mesh fun(polygons: Polygons): Shape from vertices and faces
---@field card fun(card: Card): Shape for a leaf, a flag or a sheet to thicken
---@field beam fun(beam: Beam): Shape a box between two points
---@field lathe fun(lathe: Lathe): Shape a profile turned about an axis
---@field sweep fun(sweep: Sweep): Shape a section carried along a path
---@field extrude fun(extrusion: Extrusion): Shape a board cut to an outline
---@field loft fun(loft: Loft): Shape a skin over outlines
---@field rope fun(rope: Rope): Shape of three laid strands
---@field model fun(model: Model): Shape from a file
---@field group fun(shapes: Shape[]): Shape several as one
tenon.shape = {}

---@class Fields
---@field sphere fun(sphere: { radius: number, center: Point? }): Field exactly round
---@field box fun(box: FieldBox): Field square to the axes
---@field cylinder fun(cylinder: FieldCylinder): Field with flat ends
---@field capsule fun(capsule: Capsule): Field with round ends; it may taper
---@field torus fun(torus: FieldTorus): Field a ring
---@field of fun(shape: Shape): Field of any closed shape's game mesh
tenon.field = {}

---A position and a turn.
---@class Pose
---@field origin? Point
---@field x? Point where the X axis points
---@field y? Point and, as near as can be, the Y axis

---@class Placement: Pose
---@field z? Point where the Z axis points, in place of `y`; x then comes as near as it can
---@field pivot? string hangs the part from a node of this name, which chunks leave free to turn

---A box about its pose.
---@class Block: Pose
---@field size Point

---Keeps things apart. A claim is granted if the block overlaps no other. The number is that of the
---claim, counting from 1, or else of the first that is in the way.
---@class Room
---@field claim fun(self: Room, block: Block, instead_of?: integer): boolean, integer

---An empty room.
---@param cell number about the size of a block, from above
---@return Room
function tenon.room(cell) end

---@class Part

---What a build fills. `add` makes a named part where its shape is, and gives the shape back.
---`define` makes one to `place`; with a key, its grain does not depend on what came before it.
---@class Prop
---@field define fun(self: Prop, name: string, of: Shape|Shape[], style?: Look, key?: string): Part
---@field place fun(self: Prop, part: Part, at: Placement) all copies share one mesh
---@field separate_flush_faces fun(self: Prop, most: number) by moving placements a little
---@field pivot fun(self: Prop, name: string, hinge: Hinge): Prop a node that a game turns
---@field socket fun(self: Prop, name: string, at: Pose|Frame) an empty node, to attach things to
---@field light fun(self: Prop, name: string, light: Light) a point light, or a spot
---@field set_origin fun(self: Prop, origin: Point) the survey coordinates of (0, 0, 0)
---@field add_block_collider fun(self: Prop, block: Block) a box, with no shape to make it from
---@field add fun(self: Prop, name: string, shape: Shape|Shape[], style?: Look): Shape
---@field add_collider fun(self: Prop, shape: Shape|Shape[], kind?: "box"|"hull") adds no faces

-- Budgets ---------------------------------------------------------------------------------------

---@alias Range number|number[]|{ min: number?, max: number? }

---Picks the shells that meet every condition.
---@class Selector
---@field part? string a name, where * and ? are wild
---@field material? string part of its name, in any case
---@field width? Range of the shell's bounds, along X
---@field depth? Range along Y
---@field height? Range along Z
---@field x? Range of the middle of its bounds
---@field y? Range
---@field z? Range
---@field count? Range how many must be picked; at least 1 by default

---docs/budgets.md lists the measures, and which of these each takes.
---@class MeasureKeys
---@field of? Selector the shells to measure
---@field into? Selector hosts, for `bite`
---@field on? Selector carriers or supports
---@field over? Selector the boards, for `height_above`
---@field with? Selector the others, for `contacts`
---@field through? Selector hosts, for `breakout`
---@field from? Selector the others, for `clearance` and `swing`
---@field points? Point[] in survey coordinates
---@field ground? Ground
---@field target? number subtracted from each value
---@field axis? Axis
---@field at? number a place on the axis, or a height
---@field within? number a tolerance
---@field span? number of the parabola
---@field degrees? number
---@field turn? Range degrees about a pivot, counter-clockwise from where it rests
---@field level? integer of a LOD, from 1
---@field ends? boolean measures each half of a long shell
---@field whole? boolean takes all the shells of a placed part as one

---@class Measure
---@class Budget

---@class Measures
---@field triangles fun(keys?: MeasureKeys): Measure how many
---@field faces fun(keys?: MeasureKeys): Measure how many
---@field shells fun(keys?: MeasureKeys): Measure how many
---@field materials fun(keys?: MeasureKeys): Measure how many are in use
---@field draw_calls fun(keys?: MeasureKeys): Measure materials of each placed mesh
---@field size fun(keys?: MeasureKeys): Measure the extent along `axis`
---@field longest_side fun(keys?: MeasureKeys): Measure of the bounds
---@field lowest fun(keys?: MeasureKeys): Measure the lowest point
---@field pivot_offset fun(keys?: MeasureKeys): Measure from the underside of the bounds
---@field hygiene fun(keys?: MeasureKeys): Measure faults of the mesh, of every kind
---@field non_finite fun(keys?: MeasureKeys): Measure NaNs and infinities
---@field inverted_shells fun(keys?: MeasureKeys): Measure closed shells that face inward
---@field unsealed_shells fun(keys?: MeasureKeys): Measure those open or inside out
---@field see_through_edges fun(keys?: MeasureKeys): Measure open edges that show a back
---@field non_manifold_edges fun(keys?: MeasureKeys): Measure how many
---@field zero_area_faces fun(keys?: MeasureKeys): Measure how many
---@field flickering_faces fun(keys?: MeasureKeys): Measure that show on one plane
---@field right_angle_edges fun(keys?: MeasureKeys): Measure within `degrees` of square
---@field blockout_signs fun(keys?: MeasureKeys): Measure signs of unfinished work
---@field components fun(keys?: MeasureKeys): Measure sets of shells in contact
---@field floating_pieces fun(keys?: MeasureKeys): Measure off the rest and the ground
---@field bite fun(keys?: MeasureKeys): Measure how deep each goes `into` a host
---@field seat fun(keys?: MeasureKeys): Measure how deep a board sits `on` each carrier
---@field breakout fun(keys?: MeasureKeys): Measure how far each comes out `through` a host
---@field clearance fun(keys?: MeasureKeys): Measure the distance `from` other shells
---@field swing fun(keys?: MeasureKeys): Measure how deep a hinged part cuts in as it turns
---@field contacts fun(keys?: MeasureKeys): Measure how many others each touches
---@field unjoined_pieces fun(keys?: MeasureKeys): Measure not joined to what they stand `on`
---@field shells_at fun(keys?: MeasureKeys): Measure how many stand at each of `points`
---@field burial fun(keys?: MeasureKeys): Measure each foot's depth in the ground
---@field plumb fun(keys?: MeasureKeys): Measure how far each leans
---@field balance fun(keys?: MeasureKeys): Measure the centre of mass, inside the feet
---@field mirror_error fun(keys?: MeasureKeys): Measure from the mirror image
---@field circle_error fun(keys?: MeasureKeys): Measure each middle, from the best circle
---@field roundness_error fun(keys?: MeasureKeys): Measure how far each is out of round
---@field custom fun(measure: CustomMeasure): Measure your own, in Lua
---@field parabola_error fun(keys?: MeasureKeys): Measure each top, from the best parabola
---@field parabola_sag fun(keys?: MeasureKeys): Measure of that parabola
---@field spacing_error fun(keys?: MeasureKeys): Measure each gap, from the mean
---@field height_above fun(keys?: MeasureKeys): Measure above that parabola
---@field unmapped_parts fun(keys?: MeasureKeys): Measure parts with no UVs
---@field unmapped_normals fun(keys?: MeasureKeys): Measure normal-mapped, but no UV area
---@field uv_bounds fun(keys?: MeasureKeys): Measure how far a UV is outside the square
---@field uv_overlap fun(keys?: MeasureKeys): Measure triangles that overlap
---@field density_spread fun(keys?: MeasureKeys): Measure most texels to fewest
---@field uv_sets fun(keys?: MeasureKeys): Measure of each part
---@field misused_uv_sets fun(keys?: MeasureKeys): Measure textures on a later set
---@field uv_drift fun(keys?: MeasureKeys): Measure how far a texture UV has moved
---@field lightmap_bounds fun(keys?: MeasureKeys): Measure how far it is outside the square
---@field lightmap_overlap fun(keys?: MeasureKeys): Measure triangles that overlap
---@field lightmap_gap fun(keys?: MeasureKeys): Measure texels between islands
---@field touching_islands fun(keys?: MeasureKeys): Measure lightmaps whose islands touch
---@field normal_relief fun(keys?: MeasureKeys): Measure the normal map's RMS lean
---@field island_texels fun(keys?: MeasureKeys): Measure each island's narrower side
---@field texture_size fun(keys?: MeasureKeys): Measure the longest side, in pixels
---@field texture_memory fun(keys?: MeasureKeys): Measure in bytes, with mipmaps
---@field missing_textures fun(keys?: MeasureKeys): Measure missing or unreadable
---@field faulty_normal_maps fun(keys?: MeasureKeys): Measure not normals, or green down
---@field implausible_finish fun(keys?: MeasureKeys): Measure the share that is unreal
---@field bake_misses fun(keys?: MeasureKeys): Measure the share whose maps do not show the source
---@field lod_ratio fun(keys?: MeasureKeys): Measure its share of LOD0's triangles
---@field lod_growth fun(keys?: MeasureKeys): Measure its share of the level before
---@field lod_components fun(keys?: MeasureKeys): Measure of each LOD
---@field lod_distance fun(keys?: MeasureKeys): Measure from LOD0, over the diagonal
---@field lod_appearance fun(keys?: MeasureKeys): Measure how different it looks
---@field collider_excess fun(keys?: MeasureKeys): Measure how far it stands off
---@field collider_shortfall fun(keys?: MeasureKeys): Measure how far the surface is outside
---@field collider_passages fun(keys?: MeasureKeys): Measure blocked ways and misplaced floors
---@field collider_triangles fun(keys?: MeasureKeys): Measure 12 for a box
---@field collider_top fun(keys?: MeasureKeys): Measure its height from each top
---@field lost_data fun(keys?: MeasureKeys): Measure what the source had and the export lacks
---@field texture_loss fun(keys?: MeasureKeys): Measure how far a lossy format puts a texture off
---@field export_faults fun(keys?: MeasureKeys): Measure what the export loses
---@field reserved_names fun(keys?: MeasureKeys): Measure names that Godot acts on
---@field file_size fun(keys?: MeasureKeys): Measure in bytes
---@field framing fun(keys?: MeasureKeys): Measure the share of a still that is filled
---@field unwritten_stills fun(keys?: MeasureKeys): Measure how many
tenon.measure = {}

---@class BudgetDeclaration
---@field name string
---@field exit? integer 3 to 125; 3 by default
---@field min? number
---@field max? number
---@field warn? boolean it fails the build only with --strict
---@field [integer] Measure

---A limit on every value that its measures give.
---@param declaration BudgetDeclaration
---@return Budget
function tenon.budget(declaration) end

---@class StandardChoice
---@field [integer] string names or groups, in the order wanted; all by default
---@field strict? boolean those that would only warn fail
---@field exit? integer in place of their own codes

---@class StandardBudgets
---@alias Budgets (Budget|StandardBudgets|Budget[])[] in the order in which they are judged

---Those of docs/budgets.md, as one item of a recipe's list. Its own budget of one name wins.
---@param choice? StandardChoice
---@return StandardBudgets
function tenon.standard_budgets(choice) end

-- Recipes ---------------------------------------------------------------------------------------

---@class Parameter
---@field name string
---@field default any "auto" lets the value be false, for the recipe to work out
---@field type? "number"|"integer"|"boolean"|"choice"|"color"|"numbers"|"string" or the default's
---@field unit? string
---@field min? number
---@field max? number
---@field choices? string[]
---@field help? string

---@class Falsifier
---@field name string
---@field trips string the budget that must be the first to fail
---@field flaw? table<string, number|boolean> absent for one that Tenon carries out
---@field help? string

---@alias Parameters table<string, any> by name, with seed, tint, wear and the inputs
---@alias Flaws table<string, any> every falsifier's keys: 0 or false, unless it is at work

---@alias Build fun(prop: Prop, p: Parameters, flaw: Flaws) runs once, and adds the parts

---@class BuildOptions
---@field lods number[] each one's share of the triangles; 0 for cards
---@field collider "auto"|"boxes"|"hulls"|"none"|"simple"|"mesh"

---@class Recipe
---@field format 1
---@field name? string the file's by default
---@field about? string one line, for `tenon info`
---@field parameters? Parameter[]
---@field inputs? { name: string, help: string? }[]
---@field options? table|fun(p: Parameters): table defaults for the flags of `tenon build`
---@field build Build
---@field budgets? Budgets|fun(p: Parameters, options: BuildOptions): Budgets or else the standard
---@field falsifiers? (Falsifier|string)[] a name alone is one of Tenon's own

---Declares the file's recipe.
---@param recipe Recipe
---@return Recipe
function tenon.recipe(recipe) end

return tenon
