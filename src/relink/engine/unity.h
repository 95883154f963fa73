/* Unity's .meta, .mat, .prefab and .unity files, in their text form. */
#pragma once

#include "relink/engine/project.h"

/* In unity_import.c. */
tn_project_reader tn_read_unity_meta;
void tn_read_unity_model_settings(tn_arena *arena, const tn_project *project, char *meta,
                                  tn_model_settings *settings);

/* The file ID that Unity 2019 and later give an object of a model: `path` is a mesh's name, or the
 * way to a component, as in //RootNode/root/Door/MeshRenderer. */
uint64_t tn_unity_file_id(tn_arena *scratch, const char *type, const char *path);

/* In unity_material.c. */
tn_project_reader tn_read_unity_material;

/* In unity_scene.c. A prefab is a scene too. */
tn_project_reader tn_read_unity_scene;
