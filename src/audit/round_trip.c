/* A writer reorders triangles and splits vertices, so meshes are compared by sums of hashes over
 * their triangles' corners, which neither changes. */
#include "audit/round_trip.h"

#include "base/random.h"
#include "mesh/triangulate.h"

enum {
    NORMALS = TN_UV_SETS,
    COLORS,
    MATERIALS,
    TRAIT_COUNT
};

/* 0 for what the mesh lacks, or a writer has to mend. */
typedef struct fingerprint {
    uint64_t traits[TRAIT_COUNT];
    /* For normals that were rounded: their sum, each with a sign that its place decides. Rounding
     * errors then cancel, and any other error is as large as the normals. */
    tn_dvec3 signed_normals;
    double corners;
} fingerprint;

/* As a file holds them: zero has no sign, and what is not finite is zero. */
static uint64_t pair_bits(float a, float b) {
    float pair[] = {isfinite(a + b) ? a + 0 : 0, isfinite(a + b) ? b + 0 : 0};
    uint64_t bits;
    memcpy(&bits, pair, sizeof bits);
    return bits;
}

static uint64_t vector_bits(tn_vec3 v) {
    return tn_hash(pair_bits(v.x, v.y)) + pair_bits(v.z, 0);
}

static float unit(float value) {
    return TN_CLAMP(value, 0, 1);
}

static bool has_unit_normals(const tn_mesh *mesh) {
    for (uint32_t c = 0; mesh->normals && c < mesh->corner_count; c++)
        if (!(fabsf(tn_length2(mesh->normals[c]) - 1) < 9e-5F))
            return false;
    return mesh->normals != NULL;
}

/* Posing rounds positions and normals, so those of a `posed` mesh are left out. */
static fingerprint fingerprint_of(tn_arena *scratch, const tn_mesh *mesh, bool posed) {
    tn_triangles triangles = tn_triangulate(scratch, mesh);
    bool normals = !posed && has_unit_normals(mesh);
    fingerprint sums = {.corners = 3.0 * triangles.count};
    for (size_t i = 0; i < 3 * (size_t)triangles.count; i++) {
        uint32_t c = triangles.corners[i];
        uint64_t place =
            tn_hash(posed ? 1 : vector_bits(mesh->positions[mesh->corner_vertices[c]]) + 1);
        for (int set = 0; set < TN_UV_SETS; set++)
            if (mesh->uvs[set])
                sums.traits[set] +=
                    tn_hash(place + pair_bits(mesh->uvs[set][c].x, mesh->uvs[set][c].y));
        if (normals)
            sums.traits[NORMALS] += tn_hash(place + vector_bits(mesh->normals[c]));
        if (mesh->normals)
            sums.signed_normals =
                tn_step(sums.signed_normals, tn_widen(mesh->normals[c]), place % 2 ? 1 : -1);
        tn_vec4 color = mesh->colors ? mesh->colors[c] : (tn_vec4){0};
        if (mesh->colors)
            sums.traits[COLORS] +=
                tn_hash(tn_hash(place + pair_bits(unit(color.x), unit(color.y))) +
                        pair_bits(unit(color.z), unit(color.w)));
        sums.traits[MATERIALS] +=
            tn_hash(place + tn_face_value(mesh->face_materials, triangles.faces[i / 3]));
    }
    tn_arena_clear(scratch);
    return sums;
}

static bool has_posed_part(const tn_asset *asset) {
    for (uint32_t i = 0; i < asset->parts.count; i++) {
        tn_part_rig rig = tn_rig_of_part(asset->motion, asset->parts.items[i].id);
        if (rig.rest_joints || rig.rest_weights)
            return true;
    }
    return false;
}

typedef struct fingerprints {
    TN_LIST(fingerprint) all;
    tn_map by_trait;
} fingerprints;

static fingerprints fingerprints_in(tn_arena *arena, const tn_asset *asset, bool posed) {
    tn_arena *scratch = tn_arena_child(arena);
    fingerprints found = {.by_trait = tn_map_new(arena, 0)};
    for (const tn_part *part = asset->parts.items; part < asset->parts.items + asset->parts.count;
         part++) {
        for (uint32_t level = 0; level <= part->lods.count; level++) {
            fingerprint print = fingerprint_of(scratch, tn_part_mesh(part, level), posed);
            for (uint32_t trait = 0; trait < TRAIT_COUNT; trait++)
                *tn_map_slot(&found.by_trait, print.traits[trait] + trait) = found.all.count;
            tn_push(arena, &found.all, print);
        }
    }
    return found;
}

static bool has_rounded_normals(const fingerprints *found, const fingerprint *print) {
    const double rounding =
        0.2; /* several deviations, for the tens of corners that share an error */
    for (const fingerprint *other = found->all.items; other < found->all.items + found->all.count;
         other++)
        if (other->traits[MATERIALS] == print->traits[MATERIALS] &&
            tn_distance(other->signed_normals, print->signed_normals) <=
                rounding * sqrt(print->corners))
            return true;
    return false;
}

static bool has_trait(const fingerprints *found, const fingerprint *print, uint32_t trait,
                      bool quantized) {
    return !print->traits[trait] ||
           (trait == NORMALS && quantized
                ? has_rounded_normals(found, print)
                : tn_map_get(&found->by_trait, print->traits[trait] + trait) != TN_NONE);
}

static uint32_t count_changed_meshes(tn_tally *tally, const tn_exported *file) {
    static const char *const names[TRAIT_COUNT] = {
        "UVs",     "UVs in set 1",   "UVs in set 2",          "UVs in set 3",
        "normals", "vertex colours", "materials on its faces"};
    const tn_asset *asset = file->meant;
    bool posed = has_posed_part(asset) || has_posed_part(file->asset);
    fingerprints found = fingerprints_in(tally->scratch, file->asset, posed);
    tn_arena *scratch = tn_arena_child(tally->scratch);
    tn_placements placed = tn_asset_placements(tally->scratch, asset);
    bool *done = tn_new(tally->scratch, bool, asset->parts.count);
    uint32_t changes = 0;
    for (const tn_placement *at = placed.items; at < placed.items + placed.count;
         done[at++->part] = true) {
        const tn_part *part = &asset->parts.items[at->part];
        for (uint32_t level = 0; level <= part->lods.count && !done[at->part]; level++) {
            fingerprint print = fingerprint_of(scratch, tn_part_mesh(part, level), posed);
            for (uint32_t trait = 0; trait < TRAIT_COUNT; trait++) {
                if (has_trait(&found, &print, trait, file->quantized))
                    continue;
                tn_find(tally, (tn_place){.part = part->name}, "LOD%u has other %s in %s", level,
                        names[trait], file->name);
                changes++;
            }
        }
    }
    return changes;
}

static bool is_near(float made, float read) {
    return !isfinite(made) || fabsf(made - read) <= 1e-5F * fmaxf(1, fabsf(made));
}

static bool has_same_factors(const tn_material *made, const tn_material *read) {
    bool masked = made->alpha_mode == TN_ALPHA_MASK;
    const float pairs[][2] = {{unit(made->color.x), read->color.x},
                              {unit(made->color.y), read->color.y},
                              {unit(made->color.z), read->color.z},
                              {unit(made->color.w), read->color.w},
                              {unit(made->metal), read->metal},
                              {unit(made->roughness), read->roughness},
                              {made->unlit ? NAN : fmaxf(made->emission.x, 0), read->emission.x},
                              {made->unlit ? NAN : fmaxf(made->emission.y, 0), read->emission.y},
                              {made->unlit ? NAN : fmaxf(made->emission.z, 0), read->emission.z},
                              {masked ? fmaxf(made->alpha_cutoff, 0) : NAN, read->alpha_cutoff},
                              {made->layers.transmission, read->layers.transmission},
                              {made->layers.clearcoat, read->layers.clearcoat}};
    bool same = made->alpha_mode == read->alpha_mode && made->double_sided == read->double_sided &&
                made->unlit == read->unlit && made->layers.present == read->layers.present;
    for (size_t i = 0; i < TN_COUNT(pairs) && !tn_has_layer(made, TN_LAYER_GLOSSY); i++)
        same &= is_near(pairs[i][0], pairs[i][1]);
    return same;
}

/* Bytes that a file can hold are copied; other images are encoded, and keep their size. */
static bool is_same_image(const tn_texture *made, const tn_texture *read) {
    tn_image_header was = tn_image_probe(made->file), now = tn_image_probe(read->file);
    if (was.format == now.format)
        return tn_same_bytes(made->file, read->file);
    return now.width == (made->file.size ? was.width : made->image.width) &&
           now.height == (made->file.size ? was.height : made->image.height);
}

static bool has_same_map(const tn_asset *asset, const tn_texture_use *made,
                         const tn_asset *exported, const tn_texture_use *read) {
    if (made->texture == TN_NONE || tn_texture_is_missing(&asset->textures.items[made->texture]))
        return true;
    return read->texture != TN_NONE && made->uv_set == read->uv_set &&
           made->wrap_u == read->wrap_u && made->wrap_v == read->wrap_v &&
           made->nearest == read->nearest && is_near(made->offset.x, read->offset.x) &&
           is_near(made->offset.y, read->offset.y) && is_near(made->scale.x, read->scale.x) &&
           is_near(made->scale.y, read->scale.y) && is_near(made->rotation, read->rotation) &&
           is_same_image(&asset->textures.items[made->texture],
                         &exported->textures.items[read->texture]);
}

/* What is wrong with a material in the file, or NULL. */
static const char *material_fault(const tn_asset *asset, const tn_asset *exported, uint32_t index) {
    if (index >= exported->materials.count)
        return "is missing";
    const tn_material *made = &asset->materials.items[index],
                      *read = &exported->materials.items[index];
    for (int slot = 0; slot < TN_SLOT_COUNT; slot++)
        if (!has_same_map(asset, &made->slots[slot], exported, &read->slots[slot]))
            return "lacks a texture, or has another";
    return has_same_factors(made, read) ? NULL : "has other values";
}

uint32_t tn_count_changed_looks(tn_tally *tally, const tn_exported *file) {
    const tn_asset *asset = file->meant;
    uint32_t changes = count_changed_meshes(tally, file);
    for (uint32_t i = 0; i < asset->materials.count; i++) {
        const char *fault = material_fault(asset, file->asset, i);
        if (fault)
            tn_find(tally, TN_NOWHERE, "material '%s' %s in %s", asset->materials.items[i].name,
                    fault, file->name);
        changes += fault != NULL;
    }
    return changes;
}
