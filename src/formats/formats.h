/* Model files, chosen by extension. What a format cannot hold is reported with tn_warn. */
#pragma once

#include "asset/asset.h"
#include "asset/inventory.h"
#include "base/output.h"
#include "formats/target.h"
#include "image/codec.h"
#include "options/option.h"

/* The most that one file may hold. */
enum {
    TN_MAX_TRIANGLES = 50000000,         /* as stored; points and lines count as triangles */
    TN_MAX_PLACED_TRIANGLES = 500000000, /* counting every placement */
    TN_MAX_VERTICES = 3 * TN_MAX_TRIANGLES,
    TN_MAX_NODES = 2000000
};

/* Zero is the default for each field. */
typedef struct tn_read_options {
    bool override_axes; /* use `axes`, not the format's own */
    tn_axes axes;
    tn_strings allowed_paths; /* files and folders outside the model's folder that it may use */
    uint32_t lightmap_set;    /* the UV set that is a lightmap whatever it holds; 0 to judge each */
    bool ignore_losses;       /* do not warn of cameras, animation and the like being left out */
    bool ignore_names;        /* Name_LOD1 and UCX_Name stay nodes, not LODs and colliders */
    bool skip_images;         /* textures in files of their own get a name and a path, no bytes */
    /* Where an image is that the model cannot reach itself, or NULL. May be NULL. */
    const char *(*find_image)(void *finder, const char *name);
    void *finder;
} tn_read_options;

/* The asset is named after the file, and converted to our axes. Vertices that the format split
 * for the sake of UVs or normals are joined again. Degenerate faces and non-finite numbers are
 * kept. Textures are not decoded. `options` may be NULL. */
tn_asset *tn_asset_read(tn_arena *arena, const char *path, const tn_read_options *options,
                        tn_error *error);

/* A choice that is left to the target until the options are settled. */
typedef enum tn_wish {
    TN_AS_TARGET,
    TN_NO,
    TN_YES
} tn_wish;

/* How POV-Ray meshes are spread over files. */
typedef enum tn_pov_layout {
    TN_POV_SINGLE,
    TN_POV_OBJECTS, /* a file for each mesh */
    TN_POV_PARTS    /* a Povanim tree: a file for each list of each mesh */
} tn_pov_layout;

/* Zero is the default for each field. */
typedef struct tn_write_options {
    tn_target target;
    tn_pov_layout pov_layout;
    bool gpu_instancing; /* glTF: siblings that place one part become one node */
    bool keep_order;     /* glTF: do not reorder triangles for the GPU's vertex cache */
    bool share_textures; /* put them in textures/, named by content, even for a GLB */
    const char *kit;     /* whose maps are shared by their names alone; may be NULL */
    unsigned side_tags;  /* from tn_claim_side_files */
    /* These are for tn_deliverable. */
    tn_wish compress, merge_materials;
    tn_image_format texture_format; /* TN_IMAGE_UNKNOWN leaves each as it is */
    uint32_t max_texture_px;        /* 0 for no limit */
    bool only_if_smaller;           /* the format is the target's, and not the user's */
    bool crude_textures;            /* for a falsifier */
} tn_write_options;

/* Fills in the target's defaults, and gives up with a note what its engine would refuse. */
void tn_settle_write_options(tn_context *context, tn_write_options *options);

extern const tn_option tn_read_option_table[];   /* sets a tn_read_options */
extern const tn_option tn_uv_set_option_table[]; /* likewise */
extern const tn_option tn_write_option_table[];  /* sets a tn_write_options */

/* Whether `path` names a .glb or .gltf file, which alone can hold all of an asset. */
bool tn_is_gltf(const char *path);

/* Whether `path` names a format that can be read; one that can be written. */
bool tn_can_decode(const char *path);
bool tn_can_encode(tn_arena *arena, const char *path, tn_error *error);

/* Appends the file at `path`, and after it any that go beside it. Writes nothing to the disk.
 * `options` may be NULL. */
bool tn_asset_encode(tn_arena *arena, const tn_asset *asset, const char *path,
                     const tn_write_options *options, tn_outputs *files, tn_error *error);

/* Reads back what one call of tn_asset_encode made, from memory, with LODs and collider. */
tn_asset *tn_asset_read_back(tn_arena *arena, tn_outputs files, tn_error *error);

/* Of an asset as it was read, or an excerpt of one. What is `waived` does not tell items apart. */
tn_inventory tn_inventory_of(tn_arena *arena, const tn_asset *asset, unsigned waived);

/* Extensions, in lower case and without the dot. */
tn_strings tn_readable_extensions(tn_arena *arena);
tn_strings tn_writable_extensions(tn_arena *arena);
