#include "geometry/unwrap/patch.h"

#include "base/groups.h"

/* No triangle's area may change by more than this factor, nor its energy pass the other. */
static const double MOST_AREA_CHANGE = 5, MOST_STRETCH = 8;

static tn_uv_patch_triangle triangle_at(const tn_charting *charting, const uint32_t *corners) {
    tn_dvec3 origin = tn_corner_position(charting->mesh, corners[0]);
    tn_dvec3 first = tn_sub(tn_corner_position(charting->mesh, corners[1]), origin);
    tn_dvec3 second = tn_sub(tn_corner_position(charting->mesh, corners[2]), origin);
    double base = tn_length(first), twice_area = tn_length(tn_cross(first, second));
    tn_dvec2 apex = base > 0 ? tn_scale(tn_d2(tn_dot(first, second), twice_area), 1 / base)
                             : tn_d2(tn_length(second), 0);
    double longest2 =
        fmax(base * base, fmax(tn_length2(second), tn_length2(tn_sub(second, first))));
    return (tn_uv_patch_triangle){
        {charting->slots[corners[0]], charting->slots[corners[1]], charting->slots[corners[2]]},
        {{0, 0}, {base, 0}, apex},
        twice_area / 2,
        twice_area * twice_area <= charting->hair_m * charting->hair_m * longest2};
}

/* Leaves each corner's point in its slot, and returns how many points there are. */
static uint32_t number_points(tn_arena *arena, tn_charting *charting, tn_indices corners) {
    uint32_t *sets = tn_sets_new(arena, corners.count);
    for (uint32_t i = 0; i < corners.count; i++)
        charting->slots[corners.items[i]] = i;
    for (uint32_t i = 0; i < corners.count; i++) {
        uint32_t side = corners.items[i], end = tn_side_end(charting, side);
        if (charting->sewn[side])
            tn_sets_join(sets, i, charting->slots[tn_side_end(charting, charting->mates[side])]);
        else if (charting->mesh->corner_vertices[side] == charting->mesh->corner_vertices[end])
            tn_sets_join(sets, i, charting->slots[end]);
    }
    uint32_t count = tn_sets_label(sets, corners.count);
    for (uint32_t i = 0; i < corners.count; i++)
        charting->slots[corners.items[i]] = sets[i];
    return count;
}

tn_uv_patch tn_uv_patch_of(tn_arena *arena, tn_charting *charting, tn_indices faces) {
    const uint32_t *starts = charting->mesh->face_starts;
    tn_uv_patch patch = {.charting = charting};
    tn_reserve(arena, &patch.corners, 3 * (size_t)faces.count);
    for (uint32_t i = 0; i < faces.count; i++)
        for (uint32_t c = starts[faces.items[i]]; c < starts[faces.items[i] + 1]; c++)
            tn_push(arena, &patch.corners, c);
    patch.point_count = number_points(arena, charting, patch.corners);
    patch.points = tn_new(arena, tn_dvec2, patch.point_count);
    patch.pinned = tn_new(arena, bool, patch.point_count);
    uint32_t *counts = tn_new(arena, uint32_t, patch.point_count);
    for (uint32_t i = 0; i < patch.corners.count; i++) {
        uint32_t corner = patch.corners.items[i], point = charting->slots[corner];
        patch.points[point] =
            tn_lerp(patch.points[point], charting->flat[corner], 1.0 / ++counts[point]);
    }
    patch.triangles = tn_new(arena, tn_uv_patch_triangle, patch.corners.count - 2 * faces.count);
    for (uint32_t i = 0; i < faces.count; i++) {
        uint32_t face = faces.items[i]; /* each earlier face has two corners more than triangles */
        for (uint32_t t = starts[face] - 2 * face; t < starts[face + 1] - 2 * (face + 1); t++)
            patch.triangles[patch.triangle_count++] =
                triangle_at(charting, charting->triangles.corners + 3 * (size_t)t);
    }
    return patch;
}

void tn_uv_patch_store(const tn_uv_patch *patch) {
    tn_charting *charting = patch->charting;
    for (uint32_t i = 0; i < patch->corners.count; i++)
        charting->flat[patch->corners.items[i]] =
            patch->points[charting->slots[patch->corners.items[i]]];
}

tn_distortion tn_uv_patch_distortion(const tn_uv_patch *patch) {
    const tn_distortion ruined = {0, INFINITY, INFINITY};
    tn_distortion sum = {0};
    for (uint32_t t = 0; t < patch->triangle_count; t++) {
        const tn_uv_patch_triangle *triangle = &patch->triangles[t];
        tn_dvec2 origin = patch->points[triangle->points[0]];
        tn_dvec2 first = tn_sub(patch->points[triangle->points[1]], origin);
        tn_dvec2 second = tn_sub(patch->points[triangle->points[2]], origin);
        if (triangle->thin) {
            double longest = fmax(tn_length(first), tn_length(second));
            if (!(tn_cross(first, second) >= -patch->charting->hair_m / 16 * longest))
                return ruined;
            continue;
        }
        /* The columns of the Jacobian. */
        tn_dvec2 by_x = tn_scale(first, 1 / triangle->rest[1].x);
        tn_dvec2 by_y =
            tn_scale(tn_step(second, by_x, -triangle->rest[2].x), 1 / triangle->rest[2].y);
        double growth = tn_cross(by_x, by_y), shrinkage = 1 / growth;
        double stretch =
            (tn_length2(by_x) + tn_length2(by_y)) * (1 + shrinkage * shrinkage) / 4 - 1;
        if (!(growth > 1 / MOST_AREA_CHANGE && growth < MOST_AREA_CHANGE && stretch < MOST_STRETCH))
            return ruined;
        sum.area += triangle->area;
        sum.stretch += triangle->area * stretch;
        sum.unevenness += triangle->area * (growth + shrinkage - 2) / 4; /* near enough the log */
    }
    return sum;
}
