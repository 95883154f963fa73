#include "relink/memo.h"

struct tn_memo {
    tn_arena *arena;
    tn_map picture_index, texture_index;
    TN_LIST(tn_picture_file) pictures;
    TN_LIST(tn_made_texture) textures;
    size_t texture_bytes;
};

tn_memo *tn_memo_new(tn_arena *arena) {
    tn_memo *memo = tn_new(arena, tn_memo, 1);
    *memo = (tn_memo){arena, .picture_index = tn_map_new(arena, 0),
                      .texture_index = tn_map_new(arena, 0)};
    return memo;
}

bool tn_recall_picture(const tn_memo *memo, tn_picture_file *picture) {
    uint32_t index =
        memo && picture->content ? tn_map_get(&memo->picture_index, picture->content) : TN_NONE;
    if (index == TN_NONE)
        return false;
    picture->image = memo->pictures.items[index].image;
    picture->traits = memo->pictures.items[index].traits;
    return true;
}

void tn_remember_picture(tn_memo *memo, const tn_picture_file *picture) {
    if (!memo || !picture->content || picture->fault ||
        tn_map_get(&memo->picture_index, picture->content) != TN_NONE)
        return;
    tn_push(memo->arena, &memo->pictures,
            (tn_picture_file){.image = picture->image, .traits = picture->traits});
    tn_last(&memo->pictures)->image.pixels = NULL;
    *tn_map_slot(&memo->picture_index, picture->content) = memo->pictures.count - 1;
}

const tn_made_texture *tn_recall_texture(const tn_memo *memo, uint64_t key) {
    uint32_t index = memo && key ? tn_map_get(&memo->texture_index, key) : TN_NONE;
    return index == TN_NONE ? NULL : &memo->textures.items[index];
}

void tn_remember_texture(tn_memo *memo, uint64_t key, tn_made_texture made, size_t most_bytes) {
    size_t size = made.file.size + made.swatch.size;
    if (!memo || !key || tn_recall_texture(memo, key) || memo->texture_bytes + size > most_bytes)
        return;
    made.file.data = tn_copy(memo->arena, made.file.data, made.file.size);
    made.swatch.data = tn_copy(memo->arena, made.swatch.data, made.swatch.size);
    tn_push(memo->arena, &memo->textures, made);
    *tn_map_slot(&memo->texture_index, key) = memo->textures.count - 1;
    memo->texture_bytes += size;
}
