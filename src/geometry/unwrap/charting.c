#include "geometry/unwrap/charting.h"

#include "base/box.h"
#include "mesh/topology.h"
#include "mesh/weld.h"

enum {
    MOST_SIDES_PAIRED = 16 /* on one edge */
};

static const double USUAL_COVERAGE = 0.7;

/* As a share of the square's side: some thirty steps of a float near 1. */
static const double HAIR_SHARE = 2e-6;

static double longest_side(const tn_mesh *mesh, uint32_t face) {
    double longest2 = 0;
    for (uint32_t c = mesh->face_starts[face]; c < mesh->face_starts[face + 1]; c++) {
        tn_dvec3 to = tn_corner_position(mesh, tn_next_corner(mesh, face, c));
        longest2 = fmax(longest2, tn_length2(tn_sub(to, tn_corner_position(mesh, c))));
    }
    return sqrt(longest2);
}

/* Pairs sides that run opposite ways. Where more than two meet, the flattest pairs go first. */
static void pair_sides(tn_charting *charting, const uint32_t *sides, uint32_t count) {
    const uint32_t *vertices = charting->mesh->corner_vertices;
    count = TN_MIN(count, MOST_SIDES_PAIRED);
    for (uint32_t pairs = 0; pairs < count / 2; pairs++) {
        uint32_t best[2] = {TN_NONE, TN_NONE};
        float flattest = -0.999F; /* the two faces of a sheet are no neighbours */
        for (uint32_t i = 0; i < count; i++) {
            for (uint32_t j = 0; j < i; j++) {
                uint32_t a = sides[i], b = sides[j];
                float cosine = tn_dot(charting->normals[charting->corner_faces[a]],
                                      charting->normals[charting->corner_faces[b]]);
                if (vertices[a] != vertices[b] && charting->mates[a] == TN_NONE &&
                    charting->mates[b] == TN_NONE && cosine > flattest) {
                    flattest = cosine;
                    best[0] = a;
                    best[1] = b;
                }
            }
        }
        if (best[0] == TN_NONE)
            return;
        charting->mates[best[0]] = best[1];
        charting->mates[best[1]] = best[0];
    }
}

tn_charting *tn_charting_new(tn_arena *arena, const tn_mesh *mesh, double area_m2,
                             double gap_share) {
    tn_charting *charting = tn_new(arena, tn_charting, 1);
    *charting = (tn_charting){.arena = arena,
                              .mesh = tn_mesh_welded(arena, mesh, 0),
                              .triangles = tn_triangulate(arena, mesh),
                              .corner_faces = tn_corner_faces(arena, mesh),
                              .mates = tn_new_unset(arena, mesh->corner_count),
                              .normals = tn_new(arena, tn_vec3, mesh->face_count),
                              .side_m = sqrt(area_m2 / USUAL_COVERAGE),
                              .face_charts = tn_new_unset(arena, mesh->face_count),
                              .sewn = tn_new(arena, bool, mesh->corner_count),
                              .flat = tn_new(arena, tn_dvec2, mesh->corner_count),
                              .slots = tn_new(arena, uint32_t, mesh->corner_count)};
    for (uint32_t face = 0; face < mesh->face_count; face++) /* no face can be cut */
        charting->side_m = fmax(charting->side_m, longest_side(mesh, face));
    charting->gap_m = gap_share * charting->side_m;
    charting->hair_m = HAIR_SHARE * charting->side_m;
    for (uint32_t face = 0; face < mesh->face_count; face++) {
        tn_dvec3 normal = tn_face_area_vector(mesh, face);
        if (tn_length(normal) > charting->hair_m * longest_side(mesh, face))
            charting->normals[face] = tn_narrow(tn_unit(normal));
    }
    tn_arena *scratch = tn_arena_child(arena);
    tn_edges edges = tn_find_edges(scratch, charting->mesh);
    for (uint32_t edge = 0; edge < edges.sides.count; edge++)
        pair_sides(charting, tn_group_items(&edges.sides, edge), tn_group_size(&edges.sides, edge));
    tn_arena_free(scratch);
    return charting;
}
