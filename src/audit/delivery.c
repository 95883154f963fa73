/* Measures the output files: each model as read back, and the stills. */
#include "asset/godot_names.h"
#include "audit/round_trip.h"
#include "audit/tally.h"

#define SIZE_ROUNDING 1e-4 /* of the diagonal */

static uint32_t compare_counts(tn_tally *tally, const tn_exported *file, const char *what,
                               uint64_t made, uint64_t read) {
    if (made != read)
        tn_find(tally, TN_NOWHERE, "%s has %llu %s, and the asset %llu", file->name,
                (unsigned long long)read, what, (unsigned long long)made);
    return made != read;
}

static uint32_t count_losses(tn_tally *tally, const tn_exported *file) {
    const tn_asset *asset = tally->subject->asset, *exported = file->asset;
    uint32_t losses = compare_counts(tally, file, "LODs", tn_asset_lod_count(asset),
                                     tn_asset_lod_count(exported)) +
                      compare_counts(tally, file, "collider shapes", asset->colliders.count,
                                     exported->colliders.count);
    for (uint32_t level = 0; level <= tn_asset_lod_count(asset); level++)
        losses +=
            compare_counts(tally, file, level ? "triangles in a LOD" : "triangles",
                           tn_asset_triangles(asset, level), tn_asset_triangles(exported, level));
    return losses ? losses : tn_count_changed_looks(tally, file);
}

/* What any format holds: LOD0's faces, but for placements that are scaled to nothing. */
typedef struct surface {
    uint64_t triangles, flattened;
    uint64_t mapped, textured; /* triangles with UVs, and with a colour map too */
    tn_box bounds;
} surface;

static uint64_t count_textured(const tn_mesh *mesh, const bool *has_map) {
    uint64_t count = 0;
    for (uint32_t face = 0; mesh->uvs[0] && mesh->face_materials && face < mesh->face_count; face++)
        if (mesh->face_materials[face] != TN_NONE && has_map[mesh->face_materials[face]])
            count += tn_face_size(mesh, face) - 2;
    return count;
}

/* For each material, whether it has a colour map that any format could hold. */
static const bool *find_color_maps(tn_arena *arena, const tn_asset *asset) {
    bool *has_map = tn_new(arena, bool, asset->materials.count);
    for (uint32_t i = 0; i < asset->materials.count; i++) {
        uint32_t index = asset->materials.items[i].slots[TN_SLOT_COLOR].texture;
        const tn_texture *map = index == TN_NONE ? NULL : &asset->textures.items[index];
        has_map[i] =
            map && !tn_texture_is_missing(map) && tn_image_probe(map->file).format != TN_IMAGE_KTX2;
    }
    return has_map;
}

static surface surface_of(tn_arena *arena, const tn_asset *asset) {
    surface found = {.bounds = TN_EMPTY_BOX};
    const bool *has_map = find_color_maps(arena, asset);
    tn_placements placed = tn_asset_placements(arena, asset);
    for (const tn_placement *at = placed.items; at < placed.items + placed.count; at++) {
        const tn_mesh *mesh = asset->parts.items[at->part].mesh;
        bool flattened = tn_determinant(&at->world) == 0;
        *(flattened ? &found.flattened : &found.triangles) += tn_triangle_count(mesh);
        found.mapped += mesh->uvs[0] && !flattened ? tn_triangle_count(mesh) : 0;
        found.textured += flattened ? 0 : count_textured(mesh, has_map);
        for (uint32_t c = 0; c < mesh->corner_count && !flattened; c++)
            found.bounds = tn_box_with(found.bounds,
                                       tn_transform_point(&at->world, tn_corner_position(mesh, c)));
    }
    return found;
}

static uint32_t count_surface_losses(tn_tally *tally, const tn_exported *file) {
    surface made = surface_of(tally->scratch, tally->subject->asset),
            read = surface_of(tally->scratch, file->asset);
    if (made.flattened && read.triangles == made.triangles + made.flattened)
        return 0;
    if (compare_counts(tally, file, "triangles", made.triangles, read.triangles))
        return 1;
    if (file->textured && (compare_counts(tally, file, "triangles with UVs", made.mapped,
                                          TN_MIN(read.mapped, made.mapped)) ||
                           compare_counts(tally, file, "textured triangles", made.textured,
                                          TN_MIN(read.textured, made.textured))))
        return 1;
    tn_dvec3 wanted = tn_box_size(made.bounds), found = tn_box_size(read.bounds);
    if (tn_distance(wanted, found) <= SIZE_ROUNDING * tn_length(wanted))
        return 0;
    tn_find(tally, TN_NOWHERE, "%s is %g by %g by %g m, and the asset %g by %g by %g", file->name,
            found.x, found.y, found.z, wanted.x, wanted.y, wanted.z);
    return 1;
}

static bool tells_materials_apart(const tn_budget *budget) {
    for (const tn_check *check = budget->checks.items;
         check < budget->checks.items + budget->checks.count; check++)
        if (check->of.material || check->host.material || check->measure == TN_MEASURE_materials ||
            check->measure == TN_MEASURE_blockout_signs)
            return true;
    return false;
}

static bool binds_export(const tn_tally *tally, const tn_exported *file, const tn_budget *budget) {
    bool merged = file->meant->materials.count < tally->subject->asset->materials.count;
    return tn_budget_measure(budget)->group == TN_GROUP_GEOMETRY && !budget->warns &&
           !(merged && tells_materials_apart(budget));
}

/* Measures the geometry budgets again on the export. The caller measures the asset itself at the
 * same time, so a budget that fails here is measured once more to see whose fault it is. */
static uint32_t count_new_failures(tn_tally *tally, const tn_exported *file) {
    bool any = false;
    for (uint32_t i = 0; i < tally->budgets.count; i++)
        any |= binds_export(tally, file, &tally->budgets.items[i]);
    if (!any)
        return 0;
    tn_subject subject = {.asset = file->asset, .as_found = tally->subject->as_found};
    tn_anatomy *anatomy = tn_anatomy_of(tally->scratch, subject.asset, 0);
    tn_anatomy_borrow_names(anatomy, tally->anatomy);
    tn_outcome read, made;
    tn_tally on_export = {.scratch = tally->scratch,
                          .results = tally->scratch,
                          .subject = &subject,
                          .anatomy = anatomy,
                          .outcome = &read,
                          .survey = tn_survey_of(tally->scratch, anatomy, tally->survey->scale,
                                                 tally->survey->components.tolerance)};
    tn_tally on_asset = *tally;
    on_asset.outcome = &made;
    uint32_t failures = 0;
    for (const tn_budget *budget = tally->budgets.items;
         budget < tally->budgets.items + tally->budgets.count; budget++) {
        if (!binds_export(tally, file, budget))
            continue;
        tn_measure_budget(on_export, budget);
        if (read.status != TN_FAIL)
            continue;
        tn_measure_budget(on_asset, budget);
        if (made.status == TN_FAIL)
            continue;
        tn_finding first =
            read.findings.count ? read.findings.items[0] : (tn_finding){.message = "see its limit"};
        tn_find(tally, (tn_place){first.part, first.located, first.position, NULL},
                "%s fails %s: %s", file->name, budget->name, first.message);
        failures++;
    }
    return failures;
}

void tn_measure_export_faults(tn_tally *tally) {
    const tn_subject *subject = tally->subject;
    for (const tn_exported *file = subject->exports.items;
         file < subject->exports.items + subject->exports.count; file++) {
        if (file->error) {
            tn_breaks(tally, 1);
            tn_find(tally, TN_NOWHERE, "%s does not read back: %s", file->name, file->error);
        } else if (file->whole) {
            tn_breaks(tally, count_losses(tally, file) + count_new_failures(tally, file));
        } else {
            tn_breaks(tally, count_surface_losses(tally, file));
        }
    }
}

void tn_measure_framing(tn_tally *tally) {
    const double least_margin = 0.02;
    const tn_image *mask = tally->subject->silhouette;
    if (!mask)
        return;
    tn_dvec2 low = {1, 1}, high = {0, 0};
    for (uint32_t y = 0; y < mask->height; y++) {
        for (uint32_t x = 0; x < mask->width; x++) {
            if (*tn_pixel(mask, x, y)) {
                low = tn_min(low, tn_d2((double)x / mask->width, (double)y / mask->height));
                high = tn_max(high, tn_d2((x + 1.0) / mask->width, (y + 1.0) / mask->height));
            }
        }
    }
    double fill = fmax(fmax(high.x - low.x, high.y - low.y), 0);
    double margin = fmin(fmin(low.x, low.y), 1 - fmax(high.x, high.y));
    if (tn_breaks(tally, fill))
        tn_find(tally, TN_NOWHERE, "the prop fills %.0f%% of the frame", 100 * fill);
    if (margin < least_margin)
        tn_find(tally, TN_NOWHERE, "the prop clears the frame's edge by only %.1f%%", 100 * margin);
}

void tn_measure_unwritten_stills(tn_tally *tally) {
    tn_strings errors = tally->subject->still_errors;
    if (tn_breaks(tally, errors.count))
        for (uint32_t i = 0; i < errors.count; i++)
            tn_find(tally, TN_NOWHERE, "%s", errors.items[i]);
}

static void weigh(tn_tally *tally, const char *name, uint64_t bytes) {
    if (bytes && tn_breaks(tally, (double)bytes))
        tn_find(tally, TN_NOWHERE, "%s takes %llu bytes, with the files that go with it", name,
                (unsigned long long)bytes);
}

void tn_measure_file_size(tn_tally *tally) {
    const tn_subject *subject = tally->subject;
    weigh(tally, "it", subject->file_bytes);
    for (uint32_t i = 0; i < subject->exports.count; i++)
        weigh(tally, subject->exports.items[i].name, subject->exports.items[i].bytes);
}

/* Writers rename nodes, so it is the names in a file that count, if there is one that has nodes. */
static const tn_asset *as_named(const tn_subject *subject) {
    for (uint32_t i = 0; i < subject->exports.count; i++)
        if (subject->exports.items[i].whole && subject->exports.items[i].asset)
            return subject->exports.items[i].asset;
    return subject->asset;
}

void tn_measure_reserved_names(tn_tally *tally) {
    const tn_asset *asset = as_named(tally->subject);
    tn_strings reserved = {0};
    for (uint32_t i = 0; i < asset->nodes.count; i++)
        if (tn_godot_reserves(asset->nodes.items[i].name))
            tn_push(tally->scratch, &reserved, asset->nodes.items[i].name);
    bool breaks = tn_breaks(tally, reserved.count);
    tally->last_value = 1;
    for (uint32_t i = 0; i < reserved.count && breaks; i++)
        tn_find(tally, (tn_place){.part = reserved.items[i]},
                "Godot reads the end of this name as an order to change the node's type");
}
