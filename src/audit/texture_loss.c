/* What a lossy format did to each texture, from the bytes that are to be written. */
#include "audit/tally.h"

#include "image/lossy.h"

static void measure_texture(tn_tally *tally, const tn_exported *file, const tn_texture *texture,
                            tn_image_role role) {
    tn_image_format format = tn_image_probe(texture->file).format;
    if (!texture->image.pixels || (format != TN_IMAGE_JPEG && format != TN_IMAGE_WEBP))
        return;
    tn_arena *scratch = tn_arena_child(tally->scratch);
    tn_image stored;
    bool decoded = tn_image_decode(scratch, texture->file, false, &stored, &(tn_error){0}) &&
                   stored.width == texture->image.width && stored.height == texture->image.height;
    double loss = decoded ? tn_image_loss(scratch, &texture->image, &stored, role) : 1;
    tn_arena_free(scratch);
    if (!tn_breaks(tally, loss))
        return;
    if (role == TN_ROLE_NORMAL)
        tn_find(tally, TN_NOWHERE, "in %s, the normals of '%s' are up to %.0f degrees off",
                file->name, texture->name, 2 * asin(loss) / TN_DEGREE);
    else
        tn_find(tally, TN_NOWHERE, "in %s, '%s' is up to %.0f%% off", file->name, texture->name,
                100 * loss);
}

void tn_measure_texture_loss(tn_tally *tally) {
    const tn_subject *subject = tally->subject;
    for (const tn_exported *file = subject->exports.items;
         file < subject->exports.items + subject->exports.count; file++) {
        const uint32_t *roles = tn_texture_roles(tally->scratch, file->meant);
        for (uint32_t i = 0; i < file->meant->textures.count; i++)
            if (roles[i] != TN_NONE)
                measure_texture(tally, file, &file->meant->textures.items[i],
                                (tn_image_role)roles[i]);
    }
}
