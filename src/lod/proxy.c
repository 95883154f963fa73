#include "lod/proxy.h"

#include "geometry/anatomy.h"
#include "geometry/simplify/extract.h"
#include "geometry/simplify/simplify.h"
#include "lod/fit.h"
#include "lod/skin.h"
#include "spatial/clusters.h"

#include "lod/cull.h"
enum {
    FEWEST_SKINNED = 24 /* triangles: a simpler part is its own skin */
};

/* The least share of a decimated shape's triangles that is expected to show. */
static const double LEAST_SHOWN = 0.7;

/* A proxy is baked anew, and only where it shows, so seams and hidden faces count for little. */
static const double PROXY_SEAM_WEIGHT = 0.0005, PROXY_HIDDEN_WEIGHT = 0.01;

/* How far fitting may move a vertex, as a share of a usual edge. */
static const double FIT_REACH = 0.4;

static uint32_t count_pieces(tn_arena *arena, const tn_asset *asset, double tolerance) {
    tn_arena *scratch = tn_arena_child(arena);
    const tn_anatomy *anatomy = tn_anatomy_of(scratch, asset, 0);
    uint32_t *sets =
        tn_touching_sets(scratch, anatomy->shells, anatomy->shell_count, &anatomy->tree, tolerance);
    uint32_t count = tn_sets_label(sets, anatomy->shell_count);
    tn_arena_free(scratch);
    return count;
}

const tn_original *tn_original_of(tn_arena *arena, const tn_asset *asset,
                                  const tn_sampler *sampler) {
    tn_original original = {asset, tn_gauge_new(arena, tn_sight_new(arena, asset, 0, sampler)),
                            tn_new(arena, const tn_sight *, asset->parts.count),
                            tn_asset_bounds(asset), count_pieces(arena, asset, 0)};
    const tn_sight *whole = original.whole->sight;
    bool alone = asset->parts.count == 1 && whole->piece_count == 1 &&
                 tn_is_identity(&whole->pieces->placement);
    for (uint32_t i = 0; i < asset->parts.count; i++) {
        tn_asset *part = tn_asset_new(arena, "");
        part->materials = asset->materials;
        tn_asset_add_mesh(part, "", asset->parts.items[i].mesh);
        original.parts[i] = alone ? whole : tn_sight_new(arena, part, 0, sampler);
    }
    return tn_copy(arena, &original, 1);
}

bool tn_stands_like(tn_arena *scratch, const tn_original *original, const tn_asset *stand_in) {
    double rise = tn_asset_bounds(stand_in).low.z - original->bounds.low.z;
    return fabs(rise) <= fmin(5e-5, 1e-4 * tn_box_diagonal(original->bounds)) &&
           count_pieces(scratch, stand_in, 0) <= original->pieces;
}

/* With only the materials, which say what hides what. */
static tn_asset *stripped(tn_arena *arena, const tn_asset *asset) {
    tn_asset *fork = tn_asset_fork(arena, asset);
    for (tn_part *part = fork->parts.items; part < fork->parts.items + fork->parts.count; part++) {
        tn_mesh bare = tn_bare_mesh(part->mesh);
        bare.face_materials = part->mesh->face_materials;
        part->mesh = tn_copy(arena, &bare, 1);
    }
    return fork;
}

/* Inner faces add to a mesh's area, and not to its skin's. */
static double outer_area(const tn_mesh *mesh) {
    tn_dvec3 size = tn_box_size(tn_mesh_bounds(mesh, NULL));
    return fmin(tn_mesh_area(mesh), 2.5 * (size.x * size.y + size.y * size.z + size.z * size.x));
}

static tn_asset *skinned(tn_arena *arena, const tn_asset *asset, double cells, uint32_t closing) {
    tn_asset *fork = stripped(arena, asset);
    tn_placements placed = tn_asset_placements(arena, asset);
    double *scales = tn_new(arena, double, asset->parts.count),
           *areas = tn_new(arena, double, asset->parts.count), area = 0;
    for (const tn_placement *at = placed.items; at < placed.items + placed.count; at++) {
        areas[at->part] =
            scales[at->part] > 0 ? areas[at->part] : outer_area(asset->parts.items[at->part].mesh);
        scales[at->part] = tn_mean_scale(&at->world);
        area += areas[at->part] * scales[at->part] * scales[at->part];
    }
    for (uint32_t i = 0; i < fork->parts.count; i++) {
        tn_mesh **mesh = &fork->parts.items[i].mesh;
        if (tn_triangle_count(*mesh) < FEWEST_SKINNED || !isnormal(areas[i] * scales[i]))
            continue;
        tn_surface surface = tn_surface_of(arena, *mesh);
        *mesh = tn_skin_of(arena, &surface, sqrt(area / cells) / scales[i], closing);
    }
    return fork;
}

/* Moves the lowest vertex on to the ground, with those that are nearly as low. */
static void stand_on(tn_asset *shape, double ground, double band) {
    band += fmax(tn_asset_bounds(shape).low.z - ground, 0);
    tn_placements placed = tn_asset_placements(shape->arena, shape);
    for (const tn_placement *at = placed.items; at < placed.items + placed.count; at++) {
        tn_mesh *mesh = shape->parts.items[at->part].mesh;
        tn_dvec3 up = {at->world.x.z, at->world.y.z, at->world.z.z};
        for (uint32_t v = 0; v < mesh->vertex_count && tn_length2(up) > 0; v++) {
            tn_dvec3 point = tn_widen(mesh->positions[v]);
            double height = tn_transform_point(&at->world, point).z - ground;
            if (height < band)
                mesh->positions[v] = tn_narrow(tn_step(point, up, -height / tn_length2(up)));
        }
    }
}

static tn_asset *fitted(tn_arena *arena, const tn_original *original, const tn_asset *shape) {
    tn_asset *moved = tn_asset_fork(arena, shape);
    for (uint32_t i = 0; i < moved->parts.count; i++) {
        const tn_mesh *source = original->asset->parts.items[i].mesh;
        tn_mesh *mesh = moved->parts.items[i].mesh =
            tn_mesh_copy(arena, shape->parts.items[i].mesh);
        if (mesh->face_count && mesh->corner_count == 3 * mesh->face_count)
            tn_fit_mesh(arena, mesh, original->parts[i], tn_mesh_bounds(source, NULL),
                        FIT_REACH * sqrt(tn_mesh_area(mesh) / mesh->face_count));
    }
    return moved;
}

/* Sets the shape on the ground, if it is few enough triangles and in few enough pieces. */
static bool settle(tn_arena *arena, const tn_original *original, tn_asset *shape,
                   uint64_t triangles) {
    stand_on(shape, original->bounds.low.z, 1e-6 * tn_box_diagonal(original->bounds));
    return tn_is_within_count(shape, triangles) && tn_stands_like(arena, original, shape);
}

/* Decimates until so many triangles are left on the outside. */
static tn_asset *decimate_outside(tn_arena *arena, tn_draft *draft, const tn_asset *asset,
                                  uint64_t triangles) {
    tn_simplifier *simplifier = tn_simplifier_new(draft);
    for (double shown_share = LEAST_SHOWN;;) {
        uint64_t before = draft->placed_triangles;
        tn_simplify(simplifier, TN_MIN((uint64_t)((double)triangles / shown_share), before - 1),
                    true);
        tn_asset *shape = stripped(arena, tn_extract_asset(arena, draft, asset));
        uint64_t shown = tn_asset_triangles(tn_outside_of(arena, shape, NULL, 0), 0);
        if (shown <= triangles || draft->placed_triangles == before)
            return shape;
        shown_share = fmin(1.01 * (double)shown / (double)draft->placed_triangles, 1);
    }
}

/* Fitting hides some faces and bares others. The first are kept if there is room, for they may be
 * what touches a neighbour. */
tn_asset *tn_decimated_shape(tn_arena *arena, const tn_original *original, uint64_t triangles,
                             bool *has_held_borders) {
    tn_arena *scratch = tn_arena_child(arena);
    tn_draft_options options = {PROXY_SEAM_WEIGHT, PROXY_HIDDEN_WEIGHT,
                                original->whole->sight->sampler};
    tn_draft *draft = tn_draft_new(scratch, original->asset, &options);
    const tn_asset *shape = decimate_outside(arena, draft, original->asset, triangles);
    *has_held_borders = draft->has_held_borders;
    tn_arena_free(scratch);
    tn_asset *outer = tn_outside_of(arena, fitted(arena, original, shape), shape, triangles);
    if (settle(arena, original, outer, triangles))
        return outer;
    outer = tn_outside_of(arena, shape, NULL, 0);
    return settle(arena, original, outer, triangles) ? outer : NULL;
}

tn_asset *tn_skin_shape(tn_arena *arena, const tn_original *original, uint64_t triangles,
                        double cells, uint32_t closing) {
    tn_arena *scratch = tn_arena_child(arena);
    tn_asset *shape =
        tn_decimated(arena, skinned(scratch, original->asset, cells, closing), triangles,
                     &(tn_draft_options){.hidden_weight = PROXY_HIDDEN_WEIGHT}, NULL);
    tn_arena_free(scratch);
    tn_asset *moved = fitted(arena, original, shape);
    if (settle(arena, original, moved, triangles))
        return moved;
    return settle(arena, original, shape, triangles) ? shape : NULL;
}

static bool carries_attributes(const tn_mesh *mesh) {
    for (uint32_t i = 0; i < mesh->extra_count; i++)
        if (tn_is_carried(&mesh->extras[i]))
            return true;
    return false;
}

const char *tn_proxy_obstacle(tn_arena *scratch, const tn_asset *asset) {
    for (uint32_t i = 0; i < asset->nodes.count; i++)
        if (tn_node_deforms(asset, i))
            return "is skinned or morphed";
    for (uint32_t i = 0; i < asset->parts.count; i++)
        if (asset->data_uv_sets || carries_attributes(asset->parts.items[i].mesh))
            return "has vertex attributes that cannot be baked";
    for (const tn_texture *at = asset->textures.items;
         at < asset->textures.items + asset->textures.count; at++)
        if (!at->image.pixels && tn_image_probe(at->file).format == TN_IMAGE_UNKNOWN)
            return "has a texture that cannot be read";
    const bool *used = tn_materials_in_use(scratch, asset);
    bool lit = false, unlit = false;
    for (uint32_t i = 0; i < asset->materials.count; i++) {
        const tn_material *material = &asset->materials.items[i];
        if (used[i] && (material->alpha_mode == TN_ALPHA_BLEND || tn_material_is_layered(material)))
            return "has a material that cannot be baked, such as glass";
        *(material->unlit ? &unlit : &lit) |= used[i];
    }
    return lit && unlit ? "has both lit and unlit materials" : NULL;
}
