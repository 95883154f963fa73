/* Godot 3 and 4's .tres, .tscn and .import files. */
#pragma once

#include "relink/engine/godot_text.h"

/* In godot_material.c. */
tn_project_reader tn_read_godot_material;

/* A material in one of the sections of the project's file `index`; NULL for any other `type`. */
tn_definition *tn_godot_definition(tn_project *project, uint32_t index, const tn_godot_file *file,
                                   const tn_godot_section *section, const char *type);

/* In godot_scene.c. `path` is the model's, from the project's top. */
tn_project_reader tn_read_godot_import, tn_read_godot_scene;
void tn_read_godot_model_settings(tn_arena *arena, const tn_project *project, const char *path,
                                  char *text, tn_model_settings *settings);
