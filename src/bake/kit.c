/* Bakes several props, one after another, into their own islands of one atlas. */
#include "bake/baking.h"

static tn_bake_needs needs_of_prop(const tn_asset *prop) {
    return prop->original ? tn_needs_of_source(prop->original) : tn_needs_of_patterns(prop);
}

static bool fill_share(tn_asset *prop, tn_baking *job, tn_error *error) {
    tn_arena *scratch = tn_arena_child(prop->arena);
    tn_give_materials(prop);
    bool begun = prop->original
                     ? tn_check_bake(prop, job->options, error) &&
                           tn_begin_from_source(scratch, prop, prop->original, job, error)
                     : tn_begin_from_members(scratch, prop, job, error);
    bool filled = begun && tn_fill_islands(scratch, prop, job, error);
    if (!filled)
        tn_error_locate(error, "%s", prop->name);
    tn_arena_free(scratch);
    return filled;
}

/* Adds those of the kit's textures that the prop needs, and points its materials at them. */
static void take_share(tn_asset *prop, tn_baking *job, const tn_asset *kit, const tn_baked *baked) {
    for (int map = 0; map < TN_BAKED_COUNT; map++) {
        if (baked->textures[map] == TN_NONE ||
            (map == TN_BAKED_EMISSION && needs_of_prop(prop).emission == 0))
            continue;
        job->baked.textures[map] = prop->textures.count;
        tn_push(prop->arena, &prop->textures, kit->textures.items[baked->textures[map]]);
    }
    if (prop->original) {
        for (uint32_t i = 0; i < prop->materials.count; i++)
            tn_assign_from_source(&prop->materials.items[i], job, TN_WRAP_CLAMP, false);
        tn_drop_vertex_colors(prop, job->options->maps);
    } else {
        tn_assign_patterns(prop, &job->baked);
    }
    tn_drop_unused_textures(prop);
}

bool tn_bake_kit(tn_asset *kit, tn_asset *const *props, uint32_t count,
                 const tn_bake_options *options, tn_error *error) {
    bool alpha = false, emits = false;
    for (uint32_t i = 0; i < count; i++) {
        tn_bake_needs needs = needs_of_prop(props[i]);
        alpha |= needs.alpha;
        emits |= needs.emission > 0;
    }
    tn_arena *scratch = tn_arena_child(kit->arena);
    tn_baked baked = tn_baked_new(kit->arena, options, alpha, emits);
    uint8_t *covered = tn_new_coverage(scratch, options);
    tn_baking *jobs = tn_new(scratch, tn_baking, count);
    bool done = true;
    for (uint32_t i = 0; done && i < count; i++) {
        jobs[i] = (tn_baking){options, .baked = baked, .covered = covered};
        done = fill_share(props[i], &jobs[i], error);
    }
    if (done)
        tn_baked_pad(scratch, &baked, covered);
    done = done && tn_baked_add(kit, &baked, kit->name, error);
    for (uint32_t i = 0; done && i < count; i++)
        take_share(props[i], &jobs[i], kit, &baked);
    tn_arena_free(scratch);
    return done;
}
