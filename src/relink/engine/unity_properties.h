/* The saved properties of a Unity material. They include those of every shader that it ever had. */
#pragma once

#include "relink/engine/project.h"
#include "relink/engine/unity_yaml.h"

typedef struct tn_unity_property {
    const char *name;
    const char *value;          /* a number, a colour, or a reference to a texture */
    const char *scale, *offset; /* a texture's; else NULL */
    bool is_texture;
} tn_unity_property;

typedef struct tn_unity_material {
    tn_unity_reference shader;
    const char *keywords; /* each between spaces; NULL if the file lists none at all */
    const char *render_type;
    TN_LIST(tn_unity_property) properties; /* its own, and then those of a variant's parents */
} tn_unity_material;

/* False if the text holds no material. */
bool tn_parse_unity_material(tn_arena *arena, const tn_project *project, char *text,
                             tn_unity_material *material);
