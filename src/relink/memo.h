/* What repacking has learnt and made, by content, so that the models of one run decode and encode
 * the images that they share only once. Each function takes a NULL memo for an empty one. */
#pragma once

#include "relink/pictures.h"

typedef struct tn_memo tn_memo;

/* The file and the swatch of a texture. Either may be empty, if it was not wanted. */
typedef struct tn_made_texture {
    tn_bytes file, swatch;
} tn_made_texture;

tn_memo *tn_memo_new(tn_arena *arena);

/* Fills in a picture's traits and size, but not its pixels, if its content is known. */
bool tn_recall_picture(const tn_memo *memo, tn_picture_file *picture);
void tn_remember_picture(tn_memo *memo, const tn_picture_file *picture);

/* NULL if nothing is kept under that key. Textures are kept until they fill `most_bytes`. */
const tn_made_texture *tn_recall_texture(const tn_memo *memo, uint64_t key);
void tn_remember_texture(tn_memo *memo, uint64_t key, tn_made_texture made, size_t most_bytes);
