/* Mesh faults: open and non-manifold edges, degenerate faces, z-fighting and the like. */
#include "audit/tally.h"
#include "mesh/attribute.h"
#include "mesh/topology.h"

static void find_faults(tn_tally *tally, tn_fault fault, const tn_sites *sites) {
#define FAULT_NAMES(key, one, several) {one, several},
    static const char *const names[][2] = {TN_FAULTS(FAULT_NAMES)};
    tn_find_sites(tally, sites, names[fault][0], names[fault][1]);
}

void tn_measure_hygiene(tn_tally *tally) {
    tn_sites faults[TN_FAULT_COUNT];
    uint64_t total = 0;
    for (int fault = 0; fault < TN_FAULT_COUNT; fault++) {
        faults[fault] = tally->survey->faults[fault];
        if (fault == TN_FAULT_coplanar_pairs && tally->check->within > 0)
            faults[fault] =
                tn_find_coplanar_pairs(tally->scratch, tally->anatomy,
                                       (tn_coplanar_test){TN_COPLANAR_M * tally->survey->scale,
                                                          tally->check->within, false});
        total += faults[fault].count;
    }
    if (tn_breaks(tally, (double)total))
        for (int fault = 0; fault < TN_FAULT_COUNT; fault++)
            find_faults(tally, (tn_fault)fault, &faults[fault]);
    tn_find_unfinished_search(tally, &faults[TN_FAULT_coplanar_pairs]);
}

/* For each face of a mesh, how many of the right-angled edges it answers for. */
static uint32_t *count_right_angles(tn_arena *arena, const tn_mesh *mesh, double degrees) {
    tn_edges edges = tn_find_edges(arena, mesh);
    tn_dvec3 *normals = tn_new(arena, tn_dvec3, mesh->face_count);
    uint32_t *counts = tn_new(arena, uint32_t, mesh->face_count);
    for (uint32_t face = 0; face < mesh->face_count; face++)
        normals[face] = tn_unit(tn_face_area_vector(mesh, face));
    double widest = sin(degrees * TN_DEGREE);
    for (uint32_t c = 0; c < mesh->corner_count; c++) {
        uint32_t other = tn_opposite_side(&edges, c), face = edges.corner_faces[c];
        if (other == TN_NONE || other < c)
            continue;
        tn_dvec3 a = normals[face], b = normals[edges.corner_faces[other]];
        counts[face] += fabs(tn_dot(a, b)) <= widest && tn_length2(a) * tn_length2(b) > 0;
    }
    return counts;
}

void tn_measure_right_angle_edges(tn_tally *tally) {
    const tn_anatomy *anatomy = tally->anatomy;
    uint32_t **counts = tn_new(tally->scratch, uint32_t *, anatomy->pieces.count);
    tn_sites sites = {0};
    for (uint32_t i = 0; i < tally->of.count; i++) {
        const tn_shell *shell = &anatomy->shells[tally->of.items[i]];
        uint32_t instance = anatomy->labels[tally->of.items[i]].instance,
                 piece = anatomy->instances.items[instance].piece;
        const tn_mesh *mesh = anatomy->pieces.items[piece].mesh;
        if (!counts[piece])
            counts[piece] = count_right_angles(tally->scratch, mesh, tally->check->degrees);
        for (uint32_t t = 0; t < shell->surface->triangle_count; t++) {
            uint32_t face = shell->surface->faces[t];
            for (uint32_t k = 0;
                 k < counts[piece][face] && (t == 0 || face != shell->surface->faces[t - 1]); k++)
                tn_add_site(tally->scratch, &sites,
                            (tn_site){instance, face,
                                      .position = tn_transform_point(&shell->placement,
                                                                     tn_face_center(mesh, face))});
        }
    }
    if (tn_breaks(tally, (double)sites.count))
        tn_find_sites(tally, &sites, "unbroken right-angle edge", "unbroken right-angle edges");
}

void tn_measure_inverted_shells(tn_tally *tally) {
    const tn_sites *shells = &tally->survey->faults[TN_FAULT_inverted_shells];
    if (tn_breaks(tally, (double)shells->count))
        find_faults(tally, TN_FAULT_inverted_shells, shells);
}

/* They draw nothing, and engines drop them. */
void tn_measure_zero_area_faces(tn_tally *tally) {
    const tn_sites *faces = &tally->survey->faults[TN_FAULT_zero_area_faces];
    if (tn_breaks(tally, (double)faces->count))
        tn_find_minor_sites(tally, faces, "face with no area", "faces with no area");
}

void tn_measure_unsealed_shells(tn_tally *tally) {
    const tn_sites *tangles = &tally->survey->faults[TN_FAULT_non_manifold_edges];
    tn_indices leaky = {0};
    for (uint32_t i = 0; i < tally->of.count; i++) {
        const tn_surface *surface = tally->anatomy->shells[tally->of.items[i]].surface;
        if (!surface->closed || !(tn_surface_volume(surface) > 0))
            tn_push(tally->scratch, &leaky, tally->of.items[i]);
    }
    if (!tn_breaks(tally, (double)(leaky.count + tangles->count)))
        return;
    for (uint32_t i = 0; i < leaky.count; i++)
        tn_find(tally, tn_place_of(tally->anatomy, leaky.items[i]),
                tally->anatomy->shells[leaky.items[i]].surface->closed ? "a shell is inside out"
                                                                       : "a shell is not closed");
    find_faults(tally, TN_FAULT_non_manifold_edges, tangles);
}

static uint32_t count_non_finite(const void *values, size_t floats) {
    uint32_t count = 0;
    for (size_t i = 0; values && i < floats; i++)
        count += isfinite(((const float *)values)[i]) ? 0 : 1;
    return count;
}

/* The sound corner of a face that has a bad one, which is as near as the fault can be placed. */
static tn_place place_beside_fault(const tn_mesh *mesh, const tn_placement *placed,
                                   const char *node) {
    for (uint32_t face = 0; face < mesh->face_count; face++)
        for (uint32_t c = mesh->face_starts[face];
             c < mesh->face_starts[face + 1] && !tn_finite(tn_face_center(mesh, face)); c++)
            if (tn_finite(tn_corner_position(mesh, c)))
                return (tn_place){node, true,
                                  tn_transform_point(&placed->world, tn_corner_position(mesh, c)),
                                  NULL};
    return (tn_place){.part = node};
}

static uint32_t count_non_finite_attributes(const tn_mesh *mesh) {
    uint32_t count = 0;
    for (tn_attribute_walk walk = {.mesh = mesh}; tn_next_attribute(&walk);)
        if (walk.at.interpolation != TN_NEAREST)
            count += count_non_finite(walk.at.values,
                                      (size_t)walk.at.width * tn_domain_size(mesh, walk.at.domain));
    return count;
}

void tn_measure_non_finite(tn_tally *tally) {
    const tn_asset *asset = tally->subject->asset;
    tn_placements placed = tn_asset_placements(tally->scratch, asset);
    bool *seen = tn_new(tally->scratch, bool, asset->parts.count);
    for (uint32_t i = 0; i < placed.count; i++) {
        const tn_placement *at = &placed.items[i];
        const tn_part *part = &asset->parts.items[at->part];
        uint32_t in_places = !isfinite(tn_determinant(&at->world)) || !tn_finite(at->world.origin),
                 in_others = 0;
        for (uint32_t level = 0; level <= part->lods.count && !seen[at->part]; level++) {
            for (const tn_mesh *mesh = tn_part_mesh(part, level); mesh; mesh = mesh->strokes) {
                in_places += count_non_finite(mesh->positions, 3 * (size_t)mesh->vertex_count);
                in_others += count_non_finite_attributes(mesh);
            }
        }
        seen[at->part] = true;
        if (tn_breaks(tally, (double)in_places + in_others))
            tn_find(tally,
                    place_beside_fault(part->mesh, at, tally->anatomy->instances.items[i].node),
                    "NaN or infinity in its %s",
                    in_places ? "positions" : "normals, tangents, UVs or colours");
    }
}
