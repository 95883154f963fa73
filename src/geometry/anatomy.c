#include "geometry/anatomy.h"

#include "base/parallel.h"
#include "mesh/attribute.h"
#include "mesh/topology.h"
#include "mesh/weld.h"

#include <float.h>

/* Joins equal vertices, but only along open edges: there a format has cut the surface for the
 * sake of UVs or normals, whereas elsewhere two closed shells merely meet. */
static const tn_mesh *stitched(tn_arena *arena, tn_arena *scratch, const tn_mesh *mesh) {
    uint32_t count = mesh->vertex_count, *labels = tn_new(scratch, uint32_t, count);
    if (tn_weld(scratch, labels, mesh->positions, count, 0) == count)
        return mesh;
    tn_edges edges = tn_find_edges(scratch, mesh);
    tn_vec3 *on_rims = tn_new(scratch, tn_vec3, count);
    for (uint32_t v = 0; v < count; v++)
        on_rims[v].x = NAN; /* never welded */
    for (uint32_t c = 0; c < mesh->corner_count; c++)
        if (tn_opposite_side(&edges, c) == TN_NONE)
            on_rims[mesh->corner_vertices[c]] = mesh->positions[mesh->corner_vertices[c]];
    return tn_mesh_relabelled(arena, mesh, labels, tn_weld(scratch, labels, on_rims, count, 0));
}

static void study_piece(void *data, size_t index, const tn_worker *worker) {
    tn_piece *piece = (tn_piece *)data + index;
    const tn_mesh *mesh = piece->mesh = stitched(worker->results, worker->scratch, piece->mesh);
    piece->surfaces = tn_shell_surfaces(worker->results, mesh);
    bool *used = tn_new(worker->scratch, bool, mesh->vertex_count);
    for (uint32_t c = 0; c < mesh->corner_count; c++)
        used[mesh->corner_vertices[c]] = true;
    for (uint32_t v = 0; v < mesh->vertex_count; v++)
        if (!used[v])
            tn_push(worker->results, &piece->loose_vertices, v);
}

/* Distances must be true in a piece's frame, so a scale or a mirror goes into a copy. */
static const tn_mesh *at_scale(tn_arena *arena, const tn_mesh *mesh, tn_transform *placement) {
    tn_mesh bare = *mesh;
    for (tn_attribute_walk walk = {.mesh = mesh}; tn_next_attribute(&walk);)
        if (walk.at.domain == TN_PER_CORNER)
            tn_mesh_set_attribute(arena, &bare, (tn_attribute){.name = walk.at.name});
    tn_mesh *copy = tn_mesh_copy(arena, &bare);
    tn_mesh_transform(copy, &(tn_transform){placement->x, placement->y, placement->z, {0, 0, 0}});
    *placement = tn_translation(placement->origin);
    return copy;
}

static void add_instances(tn_arena *arena, tn_anatomy *anatomy, uint32_t level) {
    const tn_asset *asset = anatomy->asset;
    tn_placements placed = tn_asset_placements(arena, asset);
    const char **names = tn_unique_node_names(arena, asset);
    uint32_t *shared_pieces = tn_new_unset(arena, asset->parts.count);
    for (const tn_placement *at = placed.items; at < placed.items + placed.count; at++) {
        const tn_part *part = &asset->parts.items[at->part];
        const tn_mesh *mesh = tn_part_mesh(part, level);
        tn_instance instance = {anatomy->pieces.count, 0, at->world,
                                *part->name ? part->name : names[at->node], names[at->node]};
        if (!tn_is_rigid(&at->world))
            mesh = at_scale(arena, mesh, &instance.placement);
        else if (shared_pieces[at->part] == TN_NONE)
            shared_pieces[at->part] = instance.piece;
        else
            instance.piece = shared_pieces[at->part];
        if (instance.piece == anatomy->pieces.count)
            tn_push(arena, &anatomy->pieces, (tn_piece){.mesh = mesh});
        tn_push(arena, &anatomy->instances, instance);
    }
}

static tn_origin face_origin(const tn_anatomy *anatomy, const tn_instance *instance,
                             uint32_t face) {
    uint32_t origin =
        face == TN_NONE
            ? TN_NONE
            : tn_face_value(anatomy->pieces.items[instance->piece].mesh->face_origins, face);
    return origin < anatomy->asset->origins.count ? anatomy->asset->origins.items[origin]
                                                  : (tn_origin){instance->part, instance->node};
}

const char *tn_face_node(const tn_anatomy *anatomy, const tn_instance *instance, uint32_t face) {
    return face_origin(anatomy, instance, face).node;
}

static void add_shells(tn_anatomy *anatomy, uint32_t index) {
    const tn_instance *instance = &anatomy->instances.items[index];
    const tn_piece *piece = &anatomy->pieces.items[instance->piece];
    for (uint32_t i = 0; i < piece->surfaces.count; i++) {
        uint32_t face = piece->surfaces.items[i].faces[0], shell = instance->first_shell + i;
        uint32_t material = tn_face_value(piece->mesh->face_materials, face);
        tn_origin origin = face_origin(anatomy, instance, face);
        anatomy->shells[shell] = tn_shell_placed(&piece->surfaces.items[i], &instance->placement);
        anatomy->labels[shell] = (tn_shell_label){
            index, origin.part, origin.node,
            material == TN_NONE ? "" : anatomy->asset->materials.items[material].name};
        anatomy->bounds = tn_box_union(anatomy->bounds, anatomy->shells[shell].bounds);
    }
    if (piece->loose_vertices.count || piece->mesh->strokes)
        anatomy->bounds =
            tn_box_union(anatomy->bounds, tn_mesh_bounds(piece->mesh, &instance->placement));
}

tn_anatomy *tn_anatomy_of(tn_arena *arena, const tn_asset *asset, uint32_t level) {
    tn_anatomy *anatomy = tn_new(arena, tn_anatomy, 1);
    *anatomy = (tn_anatomy){.asset = asset, .bounds = TN_EMPTY_BOX};
    add_instances(arena, anatomy, level);
    tn_parallel_for(arena, anatomy->pieces.count, study_piece, anatomy->pieces.items);
    for (uint32_t i = 0; i < anatomy->instances.count; i++) {
        anatomy->instances.items[i].first_shell = anatomy->shell_count;
        anatomy->shell_count +=
            anatomy->pieces.items[anatomy->instances.items[i].piece].surfaces.count;
    }
    anatomy->shells = tn_new(arena, tn_shell, anatomy->shell_count);
    anatomy->labels = tn_new(arena, tn_shell_label, anatomy->shell_count);
    for (uint32_t i = 0; i < anatomy->instances.count; i++)
        add_shells(anatomy, i);
    anatomy->tree = tn_shell_tree(arena, anatomy->shells, anatomy->shell_count);
    return anatomy;
}

/* Of the shells that reach into `within`, the one whose bounds are most like these, or TN_NONE. */
static uint32_t likest_shell(const tn_anatomy *anatomy, tn_box bounds, tn_box within,
                             double *least) {
    uint32_t likest = TN_NONE;
    *least = INFINITY;
    double rounding = FLT_EPSILON * tn_box_diagonal(bounds); /* no match could be better */
    for (tn_bvh_search s = tn_bvh_start(&anatomy->tree);
         *least > rounding && tn_bvh_next_in(&s, &within);) {
        tn_box other = anatomy->shells[s.item].bounds;
        double apart = tn_distance(bounds.low, other.low) + tn_distance(bounds.high, other.high);
        if (apart < *least)
            *least = apart, likest = s.item;
    }
    return likest;
}

void tn_anatomy_borrow_names(tn_anatomy *anatomy, const tn_anatomy *named) {
    for (uint32_t shell = 0; shell < anatomy->shell_count; shell++) {
        tn_box bounds = anatomy->shells[shell].bounds,
               middle = {tn_box_center(bounds), tn_box_center(bounds)};
        double apart;
        uint32_t match = likest_shell(named, bounds, middle, &apart);
        /* Shells that share a vertex read back as one, whose middle may lie in none of them. */
        if (apart > 0.5 * tn_box_diagonal(bounds))
            match = likest_shell(named, bounds, bounds, &apart);
        if (match != TN_NONE) {
            anatomy->labels[shell].part = named->labels[match].part;
            anatomy->labels[shell].node = named->labels[match].node;
        }
    }
}

const tn_shell *tn_collider_shells(tn_arena *arena, tn_colliders colliders) {
    tn_surface *surfaces = tn_new(arena, tn_surface, colliders.count);
    tn_shell *shells = tn_new(arena, tn_shell, colliders.count);
    for (uint32_t i = 0; i < colliders.count; i++) {
        surfaces[i] = tn_surface_of(arena, tn_collider_fine_mesh(arena, &colliders.items[i]));
        surfaces[i].closed = true;
        shells[i] = tn_shell_placed(&surfaces[i], &colliders.items[i].frame);
    }
    return shells;
}

void tn_add_site(tn_arena *arena, tn_sites *sites, tn_site site) {
    if (sites->count++ < TN_MAX_LISTED_SITES)
        tn_push(arena, &sites->listed, site);
}

tn_dvec3 tn_site_normal(const tn_anatomy *anatomy, const tn_site *site) {
    const tn_instance *instance = &anatomy->instances.items[site->instance];
    const tn_mesh *mesh = anatomy->pieces.items[instance->piece].mesh;
    return tn_unit(
        tn_transform_vector(&instance->placement, tn_face_area_vector(mesh, site->face)));
}
