/* The images that a scene may draw on, indexed by name. */
#pragma once

#include "asset/material.h"
#include "relink/reading.h"

enum {
    TN_MAX_FOLDER_IMAGES = 2000000
};

typedef struct tn_image_file {
    const char *path; /* from the folder; or as the model has it, if it is not in the folder */
    uint64_t place;   /* a hash of its subfolder */
    const tn_texture *texture; /* the model's copy, which need not be read again; may be NULL */
    uint32_t namesake;         /* the next file with this name, extension aside; or TN_NONE */
    bool is_color;             /* the model uses it so, whatever its name says */

    /* Filled in when the files are sorted into sets. */
    tn_reading reading;
    tn_image_role role;
    uint64_t marks;
    tn_green green;
    bool unreal;
    uint32_t set;
} tn_image_file;

typedef struct tn_folder {
    tn_arena *arena;
    const char *path, *real_path;
    tn_strings paths;  /* of all its files, images or not */
    const char *model; /* the path from here of the model that is served; "" if it lies outside */
    TN_LIST(tn_image_file) files;
    uint32_t own_count; /* the files after these came with the model */
    tn_map by_name, by_path;
    tn_map with_models;     /* hashes of the subfolders that have a model at any depth */
    const tn_name *names;   /* of its own files, if they are read ahead of sorting */
    uint32_t counted_sides; /* of those; see reading.h */
} tn_folder;

/* Lists the images at any depth, and opens none. The folder may have come from a stranger, so a
 * link that leads out of it is left out, with a warning, unless its end is `allowed`. */
tn_folder *tn_folder_open(tn_arena *arena, const char *path, tn_strings allowed, tn_error *error);

/* The file that a model means by `path`, or TN_NONE. The letter case and the extension may differ.
 * Of several, it is the one whose subfolders agree best, and then the nearest to the model. */
uint32_t tn_folder_find(const tn_folder *folder, const char *path);

/* The file that stands for a model's texture, which is added if the folder lacks it. `named` is the
 * file that stands for its name: the folder's own, if it has one so named. */
uint32_t tn_folder_adopt(tn_folder *folder, const tn_texture *texture, uint32_t *named);

/* Whether a file lies nearer to some other model than to the one that is served, as it does in
 * another pack of one project. */
bool tn_lies_by_other_models(const tn_folder *folder, uint32_t file);

/* The name of the file that a texture came from, without folder or extension. */
const char *tn_stem_of_texture(tn_arena *arena, const tn_texture *texture);

/* How many folders two paths share, from the top down. */
uint32_t tn_shared_folders(const char *a, const char *b);

/* What follows `folder` in `path`, if it lies there; else "". Both are absolute. */
const char *tn_path_below(const char *folder, const char *path);

/* Whether its extension is that of a format that we decode. */
bool tn_is_readable_image(const char *path);
