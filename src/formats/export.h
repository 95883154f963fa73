/* What every writer shares. Positions and placements are known to be finite. */
#pragma once

#include "base/file.h"
#include "formats/formats.h"

typedef struct tn_export {
    const tn_asset *asset;
    tn_arena *arena;   /* for the bytes of the files */
    tn_arena *scratch; /* dies when the writing ends */
    const char *path;
    const tn_write_options *options;
    tn_bytes bytes; /* the writer sets this to the file at `path`, with a 0 byte beyond its end */
    tn_outputs *files;
    tn_file_set inputs;
    tn_error *error;
} tn_export;

/* Reports what the format has no place for. */
void tn_export_loses(const tn_export *export, const char *format, ...) TN_PRINTF(2);

/* Adds a file. `name` is seen from the model's folder, and may lie in a subfolder. */
void tn_export_beside(tn_export *export, const char *name, tn_bytes bytes);

/* The texture as a PNG or JPEG file, or for glTF also WebP or KTX2, encoded only if it is not one
 * already. Empty, with a warning, if it is missing or cannot be decoded. */
tn_bytes tn_export_image(tn_export *export, const tn_texture *texture, bool for_gltf);

/* Adds an image file beside the model, and returns its name as seen from there. The name is
 * safe in any format, and an image that is added twice is one file. */
const char *tn_export_image_beside(tn_export *export, const char *name, tn_bytes file);

/* `name` with '_' for each character but ASCII letters, digits and those in `also`. */
char *tn_plain_name(tn_arena *arena, const char *name, const char *also);

/* `name`, or name_2, name_3... if `taken` has it in any case. */
const char *tn_claim_name(tn_map *taken, const char *name);

/* crate_LOD1.glb for crate.glb. */
const char *tn_lod_path(tn_arena *arena, const char *path, uint32_t level);

/* A unit normal for each corner: the mesh's own, or its face's where that is unusable. */
const tn_vec3 *tn_export_normals(tn_arena *arena, const tn_mesh *mesh);

/* What a format can hold beyond faces. tn_export_keeps reports the rest, if the asset has it. */
enum {
    TN_KEEPS_NAMES = 1,
    TN_KEEPS_MATERIALS = 2,
    TN_KEEPS_UVS = 4, /* the first set */
    TN_KEEPS_COLORS = 8,
    TN_KEEPS_STROKES = 16,
    TN_KEEPS_LOOSE_VERTICES = 32
};

void tn_export_keeps(const tn_export *export, unsigned kept);

uint32_t tn_count_loose_vertices(tn_arena *scratch, const tn_mesh *mesh);
