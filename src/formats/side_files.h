/* The names of the files that go beside a model. They are made from the model's own name, so two
 * models could come to the same ones, as barrel.gltf and barrel.obj do. A tag keeps them apart. */
#pragma once

#include "base/list.h"
#include "base/map.h"

/* Which names carry a hash of the model's file name. */
enum {
    TN_TAG_PREFIX = 1, /* of textures and POV-Ray includes */
    TN_TAG_MTL = 2
};

/* What the names of a model's textures start with, and those of its POV-Ray includes hold. A name
 * that is long or not ASCII is always tagged, since little of it may survive. */
const char *tn_texture_prefix(tn_arena *arena, const char *model, unsigned tags);
const char *tn_include_base(tn_arena *arena, const char *model, unsigned tags);

const char *tn_mtl_name(tn_arena *arena, const char *model, unsigned tags);

/* Claims for `owner` the names beside its models, and returns the tags that it needs to keep clear
 * of earlier claims. Start `claims` with tn_map_new. */
unsigned tn_claim_side_files(tn_map *claims, uint32_t owner, tn_strings models,
                             bool share_textures);

/* Claims an image's own name, which no later owner's texture may then take. */
void tn_claim_image(tn_map *claims, uint32_t owner, const char *path);
