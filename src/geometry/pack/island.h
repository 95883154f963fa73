/* UV islands for the packer: outlines, each turned to lie along x. */
#pragma once

#include "base/list.h"
#include "geometry/hull2d.h"
#include "mesh/topology.h"

/* A mesh whose faces have been laid flat, each chart in a plane of its own. */
typedef struct tn_sheet {
    const tn_mesh *mesh;
    tn_vec2 *uvs;           /* for each corner, in metres until they are packed */
    const uint32_t *charts; /* for each face; NULL if the UVs alone tell the charts apart */
} tn_sheet;

typedef struct tn_segment {
    tn_dvec2 from, to;
} tn_segment;

typedef struct tn_island {
    const tn_sheet *sheet;
    const uint32_t *faces;
    uint32_t face_count;
    tn_segment *outline; /* in the island's frame, in no order; holes run the other way */
    uint32_t segment_count;
    tn_dvec2 origin, axis; /* of that frame among the sheet's UVs */
    tn_dvec2 size;         /* the outline fills the box from 0 to here; x is the longer side */
    double area, perimeter;
} tn_island;

typedef TN_LIST(tn_island) tn_islands;

static inline tn_dvec2 tn_island_point(const tn_island *island, tn_vec2 uv) {
    return tn_turned(tn_sub(tn_widen2(uv), island->origin), tn_d2(island->axis.x, -island->axis.y));
}

/* Appends the sheet's islands: the faces of one chart that edges with equal UVs connect. */
void tn_add_islands(tn_arena *arena, tn_islands *islands, const tn_sheet *sheet);

/* Cuts each island longer than `longest` across, along edges, as far as its faces allow. */
tn_islands tn_cut_islands(tn_arena *arena, tn_islands islands, double longest);
