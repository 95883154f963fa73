/* Visibility: the share of a player's screen that a fault changes, by casting rays from places
 * where the player could stand. */
#pragma once

#include "audit/tally.h"
#include "spatial/rays.h"

/* Nothing here changes once it is made, so any thread may use it. */
typedef struct tn_viewer {
    const tn_anatomy *anatomy;
    tn_placements placed; /* for each instance; the anatomy's meshes may lack their attributes */
    const tn_scene *scene;
    tn_dvec3 middle;           /* the scene's origin, which keeps its floats small */
    double distance_m;         /* from which a fault is looked at */
    double ground, lowest_eye; /* heights */
    double skin_m;             /* faces this near a point are at it */
} tn_viewer;

/* Near enough for a small prop to fill the screen, and a few paces from a large one. */
double tn_viewing_distance(const tn_anatomy *anatomy);

/* That of the lowest point; or 0 for a prop whose foot is sunk below its pivot, and for a floor
 * tile whose top is there. */
double tn_ground_height(const tn_anatomy *anatomy);

/* Whether it is shallow, off the ground, and in front of its pivot, as a banner or a shelf is. The
 * wall is then at the back of its bounds. */
bool tn_hangs_on_wall(const tn_anatomy *anatomy);

/* The anatomy has a shell, and finite bounds. */
tn_viewer tn_viewer_of(const tn_tally *tally);

/* The first face along a line of sight. */
typedef struct tn_glimpse {
    uint32_t instance, face; /* TN_NONE if there is none */
    double distance_m;       /* then INFINITY */
    tn_dvec3 point, normal;
} tn_glimpse;

/* `way` is unit length. */
tn_glimpse tn_glance(const tn_viewer *viewer, tn_dvec3 from, tn_dvec3 way);

/* Finds where an eye could be, looking back along `way` at the point: above the ground, outside
 * any solid and, in a room, short of its far wall. False if there is no such place. */
bool tn_find_eye(const tn_viewer *viewer, tn_dvec3 point, tn_dvec3 way, tn_dvec3 *eye);

/* One triangle of a shell, as placed. */
typedef struct tn_placed_face {
    uint32_t shell, face;
    tn_triangle triangle;
    tn_dvec3 normal;
} tn_placed_face;

typedef struct tn_face_stack {
    uint32_t count;
    tn_placed_face items[12];
} tn_face_stack;

/* The first few triangles that pass through a point. */
tn_face_stack tn_faces_at(const tn_viewer *viewer, tn_dvec3 point);

/* Whether it is the back of a face, with no front laid against it to be drawn in its stead. */
bool tn_is_bare_back(const tn_viewer *viewer, const tn_glimpse *glimpse, tn_dvec3 way);

/* Whether its back is drawn, and lit as a back: that needs normals on the side of its front. */
bool tn_back_is_drawn(const tn_viewer *viewer, const tn_glimpse *glimpse);

/* NULL if the face has none. */
const tn_material *tn_face_material(const tn_anatomy *anatomy, uint32_t instance, uint32_t face);

typedef TN_LIST(tn_triangle) tn_triangle_list;

typedef struct tn_target_point {
    tn_dvec3 point, normal;
} tn_target_point;

/* Points that stand for a surface, each for an equal area. Any run of them is spread over it. */
typedef struct tn_scatter {
    TN_LIST(tn_target_point) points;
    double area_each;
} tn_scatter;

/* It has no points if the triangles are too small to be noticed from anywhere. */
tn_scatter tn_scatter_over(tn_arena *arena, const tn_viewer *viewer, tn_triangle_list triangles);

/* Whether the pixel in which `eye` sees the point is wrong. */
typedef bool tn_shows_fn(const tn_viewer *viewer, const void *data, tn_dvec3 eye,
                         const tn_target_point *target);

/* The share of the screen that is wrong, from the worst of many viewpoints. */
double tn_screen_share(const tn_viewer *viewer, const tn_scatter *scatter, tn_shows_fn *shows,
                       const void *data);
