/* The textures of a glTF file, written as materials ask for them. */
#pragma once

#include "formats/gltf/writer.h"

typedef struct gltf_textures {
    gltf_writer *writer;
    tn_map images, samplers, textures; /* those written so far */
} gltf_textures;

gltf_textures tn_gltf_start_textures(gltf_writer *writer);

/* For a slot that has_texture. */
uint32_t tn_gltf_texture_of(gltf_textures *state, const tn_texture_use *use);
