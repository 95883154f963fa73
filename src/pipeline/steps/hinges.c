/* Marks the doors, lids and wheels that no animation moves but a game will, so that their colliders
 * and LODs go with them. Each has a pivot of its own, and either its name or a hinge tells. */
#include "base/text.h"
#include "pipeline/steps.h"

#include <string.h>

/* A hinge is within this share of a part's width from its edge. */
static const double HINGE_SHARE = 0.1;

static bool is_small_letter(char letter) {
    return letter >= 'a' && letter <= 'z';
}

/* As in cart_wheel_01, Lid and FrontDoor, but not doorway or solid. `word` is in lower case. */
static bool has_word(const char *name, const char *word) {
    size_t length = strlen(word);
    for (const char *at = name; *at; at++) {
        size_t same = 0;
        while (same < length && tn_lower(at[same]) == word[same])
            same++;
        bool starts = at == name || !is_small_letter(tn_lower(at[-1])) ||
                      (is_small_letter(at[-1]) && !is_small_letter(*at));
        if (same == length && starts && !is_small_letter(at[length]))
            return true;
    }
    return false;
}

static bool is_named_for_motion(const char *name) {
    static const char *const words[] = {"door",    "gate",  "lid",   "hatch", "drawer",
                                        "shutter", "wheel", "lever", "rotor", "propeller"};
    for (size_t i = 0; i < TN_COUNT(words); i++)
        if (has_word(name, words[i]))
            return !has_word(name, "frame");
    return false;
}

/* A part that is merely placed has its pivot under its middle. Thin sides do not count. */
static bool has_pivot_on_edge(const tn_mesh *mesh, const tn_transform *world) {
    tn_box bounds = tn_mesh_bounds(mesh, &(tn_transform){world->x, world->y, world->z, {0, 0, 0}});
    tn_dvec3 size = tn_box_size(bounds);
    for (int axis = 0; axis < 2; axis++) {
        double width = tn_axis(size, axis);
        double from_edge = fmin(fabs(tn_axis(bounds.low, axis)), fabs(tn_axis(bounds.high, axis)));
        if (width > 0.5 * fmax(size.x, size.y) && from_edge < HINGE_SHARE * width)
            return true;
    }
    return false;
}

/* For each node, how many parts it and those under it place. The entry after the last has all. */
static const uint32_t *count_placements(tn_arena *arena, const tn_asset *asset) {
    uint32_t all = asset->nodes.count, *counts = tn_new(arena, uint32_t, (size_t)all + 1);
    for (uint32_t i = all; i-- > 0;) {
        const tn_node *node = &asset->nodes.items[i];
        counts[i] += node->part != TN_NONE;
        counts[node->parent == TN_NONE ? all : node->parent] += counts[i];
    }
    return counts;
}

static const tn_asset *find_hinges(tn_arena *arena, const tn_asset *model, const void *options,
                                   tn_error *error) {
    (void)options, (void)error;
    tn_asset *asset = tn_asset_fork(arena, model);
    const uint32_t *counts = count_placements(arena, asset);
    const tn_transform *worlds = tn_node_worlds(arena, asset);
    for (uint32_t i = 0; i < asset->nodes.count; i++) {
        tn_node *node = &asset->nodes.items[i];
        if (counts[i] == 0 || counts[i] == counts[asset->nodes.count] ||
            tn_length2(node->local.origin) == 0 || tn_node_deforms(asset, i))
            continue;
        bool on_a_part = node->part != TN_NONE && node->parent != TN_NONE &&
                         asset->nodes.items[node->parent].part != TN_NONE;
        node->moves |=
            is_named_for_motion(node->name) ||
            (on_a_part && has_pivot_on_edge(asset->parts.items[node->part].mesh, &worlds[i]));
    }
    return asset;
}

/* Merging the parts says that the model is one rigid thing. */
static bool applies(const tn_plan *plan, const tn_asset *asset) {
    return !tn_is_from_recipe(plan, asset) && !plan->layout.merge && asset->nodes.count > 1 &&
           plan->collider.mode != TN_COLLIDERS_NONE;
}

const tn_build_step tn_hinges_step = {.stage = "hinges",
                                      .applies = applies,
                                      .run = find_hinges,
                                      .reads = TN_ASPECT_MESHES,
                                      .writes = TN_ASPECT_MESHES,
                                      .uncached = true};
