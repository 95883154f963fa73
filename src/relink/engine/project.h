/* The material files of a Unity or Godot project, and what its prefabs and scenes do with them. */
#pragma once

#include "relink/engine/definition.h"
#include "relink/folder.h"

typedef struct tn_project_file {
    const char *path; /* from the project's top */
    uint32_t image;   /* its number in the folder of images, or TN_NONE */
    bool clamps_u, clamps_v, nearest, flips_green, is_height; /* an image's import settings */
    const tn_definition *definition;                          /* if it is a material */
    const char *shader; /* a shader's text, once it has been read */
    uint64_t name_key;  /* a material's tn_name_key */
    uint32_t namesake;  /* the next material of its name, or TN_NONE */
} tn_project_file;

#define TN_ALL_SURFACES (TN_NONE - 1)

/* A prefab or scene gives a surface of one of a model's meshes a material, or places the model. */
typedef struct tn_assignment {
    uint64_t target;  /* Unity's file ID of the mesh or renderer; 0 for none */
    uint64_t name;    /* the tn_name_key of the mesh's node; 0 if unknown */
    uint32_t surface; /* by order of first use; TN_NONE if it only places the model */
    bool overrides;   /* it changes a placed model, and is no renderer of its own */
    const tn_definition *definition; /* NULL for the model's own */
    uint32_t origin;                 /* the file that says so */
    uint32_t next;                   /* of the same model, or TN_NONE */
} tn_assignment;

typedef struct tn_project {
    tn_arena *arena;
    const char *top; /* absolute */
    const tn_rules *rules;
    const tn_folder *folder;
    tn_strings allowed;
    TN_LIST(tn_project_file) files;
    tn_map by_path, by_id; /* from a hash of a folded path; of a Unity GUID or a Godot UID */
    tn_map orphans;        /* from a hash of a GUID, to a .meta file whose asset is gone */
    bool knows_images;     /* some image has a GUID, so one that leads nowhere is truly gone */
    tn_map materials;      /* from a tn_material_key, to the first file */
    TN_LIST(tn_assignment) assignments;
    tn_map assigned; /* from a model's file, to its first assignment */
} tn_project;

/* Reads the project that the folder holds or lies in. NULL if that has no material. */
const tn_project *tn_project_read(tn_arena *arena, const tn_folder *folder, const tn_rules *rules,
                                  tn_strings allowed);

/* The project's file at a path from its top, or with an ID; else TN_NONE. */
uint32_t tn_project_file_at(tn_arena *scratch, const tn_project *project, const char *path);
uint32_t tn_project_file_with(const tn_project *project, const char *id);

/* A remapping of one of a model's materials, by name. */
typedef struct tn_remap {
    const char *name;
    const tn_definition *definition;
} tn_remap;

/* How an engine finds a material file for a material that is not remapped. */
typedef enum tn_material_naming {
    TN_NAMING_UNKNOWN,
    TN_NAMING_EMBEDDED, /* it does not: the model's own is used */
    TN_NAMING_BY_TEXTURE,
    TN_NAMING_BY_MATERIAL,
    TN_NAMING_BY_MODEL_AND_MATERIAL
} tn_material_naming;

/* A model's import settings, from the .meta or .import file beside it. */
typedef struct tn_model_settings {
    tn_material_naming naming;
    TN_LIST(tn_remap) remaps;
    tn_map names; /* from one of Unity's older file IDs, to a place in `name_list` */
    tn_strings name_list;
} tn_model_settings;

/* For the engines' readers --------------------------------------------------------------------- */

/* A file's text, in UTF-8, which the caller may change. NULL if it cannot be read or used. */
char *tn_project_text(tn_arena *arena, const tn_project *project, const char *path);

/* With the defaults of glTF, and no maps. */
tn_definition *tn_definition_new(tn_project *project, uint32_t file);

/* Gives a map of an unknown shader the role that its property's name says, or else its file's. */
void tn_guess_map(tn_arena *scratch, const tn_project *project, tn_definition *definition,
                  const char *property, tn_defined_map map);

void tn_assign(tn_project *project, uint32_t model, tn_assignment assignment);

/* The file that a .meta or .import file describes, or TN_NONE. */
uint32_t tn_described_file(tn_arena *scratch, const tn_project *project, uint32_t sidecar);

/* Reads one of the project's files into it. What it cannot understand, it passes over. */
typedef void tn_project_reader(tn_arena *scratch, tn_project *project, uint32_t file);

/* Whether it is of a kind that tn_project_read reads. */
bool tn_is_project_file(const char *path);
