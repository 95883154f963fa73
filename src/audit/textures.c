/* Textures that are lost, that are not what their slot takes, or that cost too much. */
#include "audit/swatches.h"
#include "base/text.h"

static const char *name_of(tn_arena *arena, const tn_asset *asset, uint32_t index) {
    const tn_texture *texture = &asset->textures.items[index];
    return texture->path && *texture->path ? texture->path
           : *texture->name                ? texture->name
                                           : tn_format(arena, "image %u", index);
}

/* "texture 'oak.png', of material 'plank'," */
static const char *described(const tn_tally *tally, const tn_swatch *swatches, uint32_t index) {
    const char *name = name_of(tally->scratch, tally->subject->asset, index),
               *material = swatches[index].user->name;
    return *material ? tn_format(tally->scratch, "texture '%s', of material '%s',", name, material)
                     : tn_format(tally->scratch, "texture '%s'", name);
}

void tn_measure_missing_textures(tn_tally *tally) {
    const tn_swatch *swatches = tn_swatches_for(tally)->items;
    uint32_t count = tally->subject->asset->textures.count, used = 0, lost = 0;
    for (uint32_t i = 0; i < count; i++) {
        used += swatches[i].user != NULL;
        lost += swatches[i].fault != NULL;
    }
    if (used == 0 || !tn_breaks(tally, lost))
        return;
    tally->last_value = 1;
    for (uint32_t i = 0; i < count; i++)
        if (swatches[i].fault)
            tn_find(tally, TN_NOWHERE, "%s %s", described(tally, swatches, i), swatches[i].fault);
}

/* Tangent-space normals are unit vectors that point out of the surface, and lean every way alike.
 * Black, white and clear pixels may be the background between islands. */
static bool holds_normals(const tn_image *image) {
    uint32_t count = image->width * image->height, painted = 0, normals = 0;
    tn_dvec3 sum = {0, 0, 0};
    for (const uint8_t *at = image->pixels; at < image->pixels + 4 * (size_t)count; at += 4) {
        int brightness = at[0] + at[1] + at[2];
        if (brightness < 24 || brightness > 750 || at[3] == 0)
            continue;
        tn_dvec3 normal = tn_sub(tn_scale(tn_d3(at[0], at[1], at[2]), 2.0 / 255), tn_d3(1, 1, 1));
        painted++;
        normals += normal.z > -0.05 && fabs(tn_length(normal) - 1) < 0.25;
        sum = tn_add(sum, normal);
    }
    return painted > count / 100 && normals >= 0.75 * painted && hypot(sum.x, sum.y) < 0.5 * sum.z;
}

static const char *normal_map_fault(const tn_swatch *swatch) {
    return !holds_normals(&swatch->image) ? "is used as a normal map, but holds no tangent-space "
                                            "normals"
           : swatch->green == TN_GREEN_DOWN
               ? "is a DirectX normal map: its green runs down the image, so bumps look like dents"
               : NULL;
}

void tn_measure_faulty_normal_maps(tn_tally *tally) {
    const tn_swatch *swatches = tn_swatches_for(tally)->items;
    uint32_t count = tally->subject->asset->textures.count, maps = 0, wrong = 0;
    const char **faults = tn_new(tally->scratch, const char *, count);
    for (uint32_t i = 0; i < count; i++) {
        if (!swatches[i].is_normal_map || !swatches[i].image.pixels)
            continue;
        faults[i] = normal_map_fault(&swatches[i]);
        maps++;
        wrong += faults[i] != NULL;
    }
    if (maps == 0 || !tn_breaks(tally, wrong))
        return;
    tally->last_value = 1;
    for (uint32_t i = 0; i < count; i++)
        if (faults[i])
            tn_find(tally, TN_NOWHERE, "%s %s", described(tally, swatches, i), faults[i]);
}
