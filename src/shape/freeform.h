/* Shapes from bare meshes, which need normals, UV charts and a grain. */
#pragma once

#include "shape/shape.h"

/* Gives the mesh new UV charts, in metres. Those that it has are kept if they are sound. */
void tn_unwrap_shape_mesh(tn_arena *arena, tn_mesh *mesh);

/* In place, as `to_grain`, a tn_transform, maps each corner. Returns the mesh. */
tn_mesh *tn_lay_grain(tn_arena *arena, tn_mesh *mesh, const void *to_grain);

/* Centred in the mesh's bounds, with x along their longest side. */
tn_transform tn_lengthwise_frame(const tn_mesh *mesh);

/* Takes over a mesh whose faces are wound one way. Its grain, unless it has one, runs along its
 * longest side. */
tn_shape tn_freeform_shape(tn_arena *arena, tn_mesh *mesh, double smooth_radians);

/* From any polygons, wound either way. Fails if they are not closed and may not be open. */
bool tn_polygon_shape(tn_arena *arena, const tn_mesh *polygons, double smooth_radians,
                      bool may_be_open, tn_shape *shape, tn_error *error);

/* An open rectangle that stands on the origin, facing -Y, in `segments` strips up its height. Its
 * grain is a share of its size: x from 0 at the foot to 1, and y from -0.5 to 0.5 across. */
tn_shape tn_sheet_shape(tn_arena *arena, tn_dvec2 size, uint32_t segments);

/* Makes a solid wall of a surface: half of the thickness lies on each side of it. */
bool tn_thicken_shape(tn_arena *arena, tn_shape *shape, double thickness, tn_error *error);
