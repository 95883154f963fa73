/* Godot's text files (.tres, .tscn and .import): sections of "key = value". */
#pragma once

#include "relink/engine/project.h"

typedef struct tn_godot_entry {
    const char *key, *value;
} tn_godot_entry;

typedef struct tn_godot_section {
    const char *kind;    /* the first word in its brackets */
    const char *heading; /* the rest */
    TN_LIST(tn_godot_entry) entries;
} tn_godot_section;

typedef struct tn_godot_file {
    tn_arena *arena;
    const tn_project *project;
    const char *path; /* from the project's top */
    TN_LIST(tn_godot_section) sections;
    tn_map resources; /* from a kind and an ID, to a section */
} tn_godot_file;

/* Cuts the text up in place. It may be NULL. */
tn_godot_file tn_godot_parse(tn_arena *arena, const tn_project *project, const char *path,
                             char *text);

/* As written; NULL if the section lacks it. `section` may be NULL. */
const char *tn_godot_value(const tn_godot_section *section, const char *key);

/* From the heading, and unquoted; "" if it lacks it. */
const char *tn_godot_attribute(tn_arena *arena, const tn_godot_section *section, const char *key);

/* The first of its kind, or NULL. */
const tn_godot_section *tn_godot_section_of(const tn_godot_file *file, const char *kind);

/* The section that ExtResource(1) or SubResource("a") refers to, or NULL. `value` may be NULL. */
const tn_godot_section *tn_godot_resource(const tn_godot_file *file, const char *value);

/* The project's file at a res://, uid:// or relative path, or TN_NONE. */
uint32_t tn_godot_locate(const tn_godot_file *file, const char *path);

/* The same for an ext_resource, which may be NULL. */
uint32_t tn_godot_external(const tn_godot_file *file, const tn_godot_section *resource);
