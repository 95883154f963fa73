#include "collider/declared.h"

#include "asset/collidable.h"
#include "base/context.h"
#include "base/groups.h"
#include "collider/inflate.h"
#include "collider/reduced_hull.h"
#include "geometry/hull.h"
#include "mesh/assemble.h"

enum {
    FINE_VERTICES = 1024
};

/* Shares of the shape's diagonal that may lie outside its hull. */
static const double INFLATED_FROM = 0.01, NOTED_FROM = 0.025;

static tn_mesh *capped_hull(tn_arena *arena, const char *name, const tn_mesh *fine) {
    double diagonal = tn_box_diagonal(tn_mesh_bounds(fine, NULL)), missed;
    tn_mesh *hull = tn_reduced_hull(arena, fine, TN_HULL_VERTICES, 0, &missed);
    if (!hull)
        return NULL;
    hull = tn_inflated_hull(arena, hull, fine, INFLATED_FROM * diagonal);
    missed = tn_hull_shortfall(hull, fine);
    if (missed > NOTED_FROM * diagonal)
        tn_warn(tn_context_of(arena),
                "%s: a hull collider has at most %d vertices, which leaves %.3f m of its shape "
                "outside; use several hulls, or collider = \"fit\"",
                name, TN_HULL_VERTICES, missed);
    return hull;
}

tn_collider tn_hull_collider(tn_arena *arena, const char *name, const tn_mesh *mesh) {
    tn_mesh *hull = tn_convex_hull(arena, mesh->positions, mesh->vertex_count, FINE_VERTICES);
    if (hull && hull->vertex_count > TN_HULL_VERTICES)
        hull = capped_hull(arena, name, hull);
    return (tn_collider){hull ? TN_COLLIDER_HULL : TN_COLLIDER_NONE, .name = name, TN_IDENTITY,
                         .hull = hull};
}

tn_collider tn_box_collider(const char *name, const tn_mesh *mesh, tn_transform frame) {
    tn_transform to_frame = tn_inverse(&frame);
    tn_box bounds = tn_mesh_bounds(mesh, &to_frame);
    frame.origin = tn_transform_point(&frame, tn_box_center(bounds));
    return (tn_collider){TN_COLLIDER_BOX, .name = name, frame, tn_scale(tn_box_size(bounds), 0.5),
                         .hull = NULL};
}

/* The first member of the solid that a face is on. */
static uint32_t solid_of(const tn_asset *asset, const tn_mesh *mesh, uint32_t face) {
    uint32_t member = mesh->face_members[face];
    while (asset->members.items[member].continues)
        member--;
    return member;
}

/* The shapes of one part, in its own frame but at the scale that `stretch` gives it. */
static tn_colliders part_colliders(tn_arena *arena, const tn_asset *asset, const tn_part *part,
                                   tn_collider_mode mode, const tn_transform *stretch) {
    tn_arena *scratch = tn_arena_child(arena);
    const tn_mesh *mesh = part->mesh;
    tn_colliders shapes = {0};
    uint32_t *faces = tn_sets_new(scratch, mesh->face_count);
    for (uint32_t first = 0, end = 0; mesh->face_members && first < mesh->face_count; first = end) {
        while (end < mesh->face_count && solid_of(asset, mesh, end) == solid_of(asset, mesh, first))
            end++;
        const tn_member *member = &asset->members.items[mesh->face_members[first]];
        if (member->collider != TN_WANTS_BOX && member->collider != TN_WANTS_HULL)
            continue;
        tn_mesh *solid = tn_mesh_select(scratch, mesh, faces + first, end - first);
        tn_mesh_transform(solid, stretch);
        tn_transform frame = tn_compose(stretch, &member->frame);
        bool box = mode == TN_COLLIDERS_AUTO ? member->collider == TN_WANTS_BOX
                                             : mode == TN_COLLIDERS_BOXES;
        tn_push(arena, &shapes,
                box ? tn_box_collider(part->name, solid, tn_frame(frame.origin, frame.x, frame.y))
                    : tn_hull_collider(arena, part->name, solid));
    }
    tn_arena_free(scratch);
    return shapes;
}

void tn_declared_colliders(tn_arena *arena, const tn_asset *asset, tn_collider_mode mode,
                           tn_colliders *colliders) {
    tn_placements placed = tn_asset_placements(arena, asset);
    tn_colliders *unscaled = tn_new(arena, tn_colliders, asset->parts.count);
    for (uint32_t i = 0; i < asset->parts.count; i++)
        unscaled[i] = part_colliders(arena, asset, &asset->parts.items[i], mode, &TN_IDENTITY);
    for (const tn_placement *at = placed.items; at < placed.items + placed.count; at++) {
        tn_transform rigid = at->world;
        tn_colliders shapes = unscaled[at->part];
        if (shapes.count && !tn_is_rigid(&rigid)) {
            shapes = part_colliders(arena, asset, &asset->parts.items[at->part], mode,
                                    &(tn_transform){rigid.x, rigid.y, rigid.z, {0, 0, 0}});
            rigid = tn_translation(rigid.origin);
        }
        for (uint32_t i = 0; i < shapes.count; i++) {
            tn_collider shape = shapes.items[i];
            shape.frame = tn_compose(&rigid, &shape.frame);
            shape.carrier = tn_carrier_of(asset, at->node);
            if (shape.kind != TN_COLLIDER_NONE)
                tn_push(arena, colliders, shape);
        }
    }
}

tn_asset *tn_members_to_fit(tn_arena *arena, const tn_asset *asset, bool all) {
    bool declares = asset->colliders.count > 0;
    for (uint32_t i = 0; i < asset->members.count; i++)
        declares |= asset->members.items[i].collider > TN_WANTS_NONE;
    tn_asset *chosen = tn_asset_fork_parts(arena, asset);
    for (tn_part *part = chosen->parts.items; part < chosen->parts.items + chosen->parts.count;
         part++) {
        tn_indices faces = {0};
        for (uint32_t face = 0; face < part->mesh->face_count; face++) {
            uint32_t member = tn_face_value(part->mesh->face_members, face);
            tn_collider_wish wish =
                member == TN_NONE ? TN_WANTS_UNSAID : asset->members.items[member].collider;
            if (wish == TN_WANTS_FIT || (wish != TN_WANTS_NONE && (all || !declares)))
                tn_push(arena, &faces, face);
        }
        part->mesh = tn_mesh_select(arena, part->mesh, faces.items, faces.count);
    }
    return chosen;
}
