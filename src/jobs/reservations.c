#include "jobs/reservations.h"

#include "base/file_name.h"
#include "base/path.h"
#include "formats/formats.h"
#include "formats/side_files.h"
#include "image/codec.h"

tn_reservations tn_reserve_outputs(tn_arena *arena, const char *folder, tn_variants variants) {
    tn_reservations all = {tn_map_new(arena, variants.count),
                           tn_new(arena, uint32_t, variants.count),
                           tn_new(arena, unsigned, variants.count)};
    tn_arena *scratch = tn_arena_child(arena);
    tn_map claims = tn_map_new(scratch, 0);
    tn_strings *models = tn_new(scratch, tn_strings, variants.count);
    for (uint32_t i = 0; i < variants.count; i++) {
        const tn_variant *variant = &variants.items[i];
        all.owners[i] = variant->kit ? variants.count : i;
        for (uint32_t k = 0; k < variant->outputs.count; k++) {
            const char *path = tn_path_join(scratch, folder, variant->outputs.items[k]);
            *tn_map_slot(&all.outputs, tn_path_key(scratch, path)) = all.owners[i];
            if (tn_image_format_of(path) != TN_IMAGE_UNKNOWN)
                tn_claim_image(&claims, i, path);
            else if (tn_can_encode(scratch, path, &(tn_error){0}))
                tn_push(scratch, &models[i], path);
        }
    }
    for (uint32_t i = 0; i < variants.count; i++)
        all.side_tags[i] =
            tn_claim_side_files(&claims, i, models[i], variants.items[i].kit != NULL);
    tn_arena_free(scratch);
    return all;
}
