#include "relink/cleanup.h"

#include "asset/aspects.h"
#include "asset/edit.h"
#include "base/random.h"
#include "base/text.h"
#include "relink/reading.h"

static void report(tn_arena *arena, tn_strings *changes, const char *what, tn_strings names) {
    enum {
        MOST_NAMED = 8
    };
    tn_strings first = {names.items, TN_MIN(names.count, MOST_NAMED), 0};
    if (names.count)
        tn_push(arena, changes,
                tn_format(arena, "%s (%u): %s%s", what, names.count, tn_join(arena, first, ", "),
                          names.count > MOST_NAMED ? ", ..." : ""));
}

static bool *materials_in_use(const tn_asset *asset) {
    bool *used = tn_new(asset->arena, bool, asset->materials.count);
    for (const tn_part *part = asset->parts.items; part < asset->parts.items + asset->parts.count;
         part++)
        for (uint32_t level = 0; level <= part->lods.count; level++)
            for (const tn_mesh *mesh = tn_part_mesh(part, level); mesh; mesh = mesh->strokes)
                for (uint32_t face = 0; mesh->face_materials && face < mesh->face_count; face++)
                    if (mesh->face_materials[face] != TN_NONE)
                        used[mesh->face_materials[face]] = true;
    return used;
}

static void drop_unplaced_parts(tn_asset *asset) {
    uint32_t *numbers = tn_new_unset(asset->arena, asset->parts.count), kept = 0;
    tn_node *nodes = asset->nodes.items;
    for (uint32_t i = 0; i < asset->nodes.count; i++)
        if (nodes[i].part != TN_NONE)
            numbers[nodes[i].part] = 0;
    for (uint32_t i = 0; i < asset->parts.count; i++)
        if (numbers[i] != TN_NONE)
            asset->parts.items[numbers[i] = kept++] = asset->parts.items[i];
    asset->parts.count = kept;
    for (uint32_t i = 0; i < asset->nodes.count; i++)
        nodes[i].part = nodes[i].part == TN_NONE ? TN_NONE : numbers[nodes[i].part];
}

/* What lay under a removed node stays where it was in the world. */
static void remove_nodes(tn_asset *asset, const bool *unwanted) {
    tn_node *nodes = asset->nodes.items;
    for (uint32_t i = 0; i < asset->nodes.count; i++)
        if (nodes[i].parent != TN_NONE && unwanted[nodes[i].parent]) {
            nodes[i].local = tn_compose(&nodes[nodes[i].parent].local, &nodes[i].local);
            nodes[i].parent = nodes[nodes[i].parent].parent;
        }
    uint32_t *numbers = tn_new(asset->arena, uint32_t, asset->nodes.count), kept = 0;
    for (uint32_t i = 0; i < asset->nodes.count; i++) {
        if (unwanted[i])
            continue;
        nodes[i].parent = nodes[i].parent == TN_NONE ? TN_NONE : numbers[nodes[i].parent];
        nodes[numbers[i] = kept++] = nodes[i];
    }
    asset->nodes.count = kept;
}

/* A level goes only if a better one of the same name is there. */
static tn_strings mark_lods(tn_asset *asset, const tn_rules *rules, bool *unwanted) {
    tn_arena *arena = asset->arena, *scratch = tn_arena_child(arena);
    uint64_t *keys = tn_new(scratch, uint64_t, asset->nodes.count);
    uint32_t *levels = tn_new(scratch, uint32_t, asset->nodes.count);
    tn_map best = tn_map_new(scratch, asset->nodes.count);
    tn_arena *words = tn_arena_child(scratch);
    for (uint32_t i = 0; i < asset->nodes.count; i++) {
        tn_name name = tn_read_name(words, rules, asset->nodes.items[i].name, UINT32_MAX);
        keys[i] =
            tn_stem_key(tn_plain_reading(&name)->stem, name.words_before_lod, TN_MAX_NAME_WORDS);
        levels[i] = name.lod == TN_NONE ? 0 : name.lod;
        uint32_t *level = tn_map_slot(&best, keys[i]);
        if (name.lod != TN_NONE || asset->nodes.items[i].part != TN_NONE)
            *level = TN_MIN(*level, levels[i]);
        tn_arena_clear(words);
    }
    tn_strings names = {0};
    for (uint32_t i = 0; i < asset->nodes.count; i++) {
        const tn_node *node = &asset->nodes.items[i];
        if (levels[i] > tn_map_get(&best, keys[i]))
            tn_push(arena, &names, node->name);
        unwanted[i] |= levels[i] > tn_map_get(&best, keys[i]) ||
                       (node->parent != TN_NONE && unwanted[node->parent]);
    }
    for (tn_part *part = asset->parts.items; part < asset->parts.items + asset->parts.count; part++)
        for (; part->lods.count; part->lods.count--)
            tn_push(arena, &names,
                    tn_format(arena, "level %u of %s", part->lods.count, part->name));
    tn_arena_free(scratch);
    return names;
}

static bool is_all_of(const tn_mesh *mesh, const bool *materials) {
    for (uint32_t face = 0; face < mesh->face_count; face++) {
        uint32_t material = tn_face_value(mesh->face_materials, face);
        if (material == TN_NONE || !materials[material])
            return false;
    }
    return mesh->face_count > 0;
}

/* By a node's name, or by that of all its materials. A helper's children may be real, but those
 * of a group named so are not. */
static tn_strings mark_helpers(tn_asset *asset, const tn_rules *rules, bool *unwanted) {
    tn_arena *arena = asset->arena, *scratch = tn_arena_child(arena);
    bool *materials = tn_new(scratch, bool, asset->materials.count),
         *in_group = tn_new(scratch, bool, asset->nodes.count);
    for (uint32_t i = 0; i < asset->materials.count; i++)
        materials[i] = tn_keyword_in(rules, TN_KEYWORDS_HELPER,
                                     tn_label_of(scratch, asset->materials.items[i].name));
    tn_strings names = {0};
    for (uint32_t i = 0; i < asset->nodes.count; i++) {
        const tn_node *node = &asset->nodes.items[i];
        bool named = tn_keyword_in(rules, TN_KEYWORDS_HELPER, tn_label_of(scratch, node->name));
        in_group[i] =
            node->parent != TN_NONE && (in_group[node->parent] || (named && node->part == TN_NONE));
        bool helper =
            in_group[i] || (node->part != TN_NONE &&
                            (named || is_all_of(asset->parts.items[node->part].mesh, materials)));
        if (helper && !unwanted[i] && node->part != TN_NONE)
            tn_push(arena, &names, node->name);
        unwanted[i] |= helper;
    }
    for (; asset->colliders.count; asset->colliders.count--)
        tn_push(arena, &names, tn_last(&asset->colliders)->name);
    tn_arena_free(scratch);
    return names;
}

static tn_strings mark_empty_nodes(const tn_asset *asset, bool *unwanted) {
    tn_strings names = {0};
    for (uint32_t i = 0; i < asset->nodes.count; i++)
        if (asset->nodes.items[i].part == TN_NONE && !unwanted[i]) {
            unwanted[i] = true;
            tn_push(asset->arena, &names, asset->nodes.items[i].name);
        }
    return names;
}

/* Where the nodes are what made it small, the scale goes into them and cancels theirs. */
static void scale_scene(tn_asset *asset, double factor) {
    tn_placements placements = tn_asset_placements(asset->arena, asset);
    double size = placements.count ? cbrt(fabs(tn_determinant(&placements.items[0].world))) : 1;
    if (asset->colliders.count || fabs(log(size * factor)) >= fabs(log(size))) {
        tn_asset_resize(asset, factor, tn_d3(0, 0, 0));
        return;
    }
    tn_transform scaling = tn_scaling(tn_d3(factor, factor, factor));
    asset->origin = tn_scale(asset->origin, factor);
    for (tn_node *node = asset->nodes.items; node < asset->nodes.items + asset->nodes.count; node++)
        if (node->parent == TN_NONE)
            node->local = tn_compose(&scaling, &node->local);
}

const uint32_t *tn_clean_scene(tn_asset *asset, const tn_rules *rules,
                               const bool steps[TN_CLEANUP_STEPS], tn_strings *changes) {
    tn_arena *arena = asset->arena;
    const bool *was_used = materials_in_use(asset);
    bool *unwanted = tn_new(arena, bool, asset->nodes.count);
    if (steps[TN_CLEAN_LODS])
        report(arena, changes, "dropped lower LODs", mark_lods(asset, rules, unwanted));
    if (steps[TN_CLEAN_HELPERS])
        report(arena, changes, "dropped helpers", mark_helpers(asset, rules, unwanted));
    if (steps[TN_CLEAN_EMPTY_NODES])
        report(arena, changes, "deleted empty nodes", mark_empty_nodes(asset, unwanted));
    uint32_t *heirs = NULL;
    if (changes->count) {
        remove_nodes(asset, unwanted);
        drop_unplaced_parts(asset);
        const bool *is_used = materials_in_use(asset);
        heirs = tn_new(arena, uint32_t, asset->materials.count);
        for (uint32_t i = 0; i < asset->materials.count; i++)
            heirs[i] = was_used[i] && !is_used[i] ? TN_NONE : i;
        tn_replace_materials(asset, heirs);
    }
    if (steps[TN_CLEAN_SCALE] && rules->scale != 1) {
        scale_scene(asset, rules->scale);
        tn_push(arena, changes, tn_format(arena, "scaled by %g", rules->scale));
    }
    return heirs;
}

void tn_merge_materials(tn_asset *asset, const bool *kept_apart, tn_strings *changes) {
    tn_arena *arena = asset->arena;
    tn_map first = tn_map_new(arena, asset->materials.count);
    uint32_t *heirs = tn_new(arena, uint32_t, asset->materials.count);
    tn_strings names = {0};
    for (uint32_t i = 0; i < asset->materials.count; i++) {
        const tn_material *materials = asset->materials.items;
        uint32_t *heir = tn_map_slot(&first, kept_apart[i] ? i : tn_look_key(&materials[i]));
        heirs[i] = *heir = TN_MIN(*heir, i);
        if (*heir != i)
            tn_push(arena, &names,
                    tn_format(arena, "%s into %s", materials[i].name, materials[*heir].name));
    }
    report(arena, changes, "merged identical materials", names);
    tn_replace_materials(asset, heirs);
}
