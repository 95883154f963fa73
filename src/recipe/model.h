/* Reads a model file for a recipe, within the recipe's limit on memory. */
#pragma once

#include "formats/formats.h"
#include "shape/imported.h"

typedef struct tn_model_plan {
    const char *path;
    tn_read_options reading;
    tn_import_options shaping;
    size_t memory_bytes; /* the most that the work may take; above 0 */
} tn_model_plan;

/* `looks` becomes an asset with just the materials and textures that the shape's faces name, or
 * NULL if it keeps none. */
bool tn_model_shape(tn_arena *arena, const tn_model_plan *plan, tn_shape *shape,
                    const tn_asset **looks, tn_error *error);
