/* Jansson, with arenas to own its values and our rules for text and numbers. */
#pragma once

#include "base/buffer.h"
#include "base/list.h"

#include <jansson.h>

/* Any bytes as a valid string; NULL as null. Nothing owns a value until it is appended, so while
 * one is being put together, take no memory from an arena: abandoned work would lose it. */
json_t *tn_json_text(const char *text);
json_t *tn_json_texts(tn_strings texts);

/* These take the item's reference. If memory runs out, the container becomes NULL, as does whatever
 * it is then put in, and tn_json_append gives the error. */
void tn_json_push(json_t **array, json_t *item);
void tn_json_put(json_t **object, const char *key, json_t *value);

/* A measurement, to a ten-millionth: whole numbers have no point, and what is not finite is null.
 */
json_t *tn_json_figure(double value);

/* Appends the value and a newline, and takes the reference. */
void tn_json_append(tn_buffer *out, json_t *value, bool indented);

/* Reads a file that a person may have saved, in UTF-8 or UTF-16, with comments and trailing commas.
 * The arena owns the result, and an error gives the line and column. */
json_t *tn_json_read(tn_arena *arena, const char *path, tn_error *error);

/* The same for text in memory, which errors call `name`. */
json_t *tn_json_parse(tn_arena *arena, tn_bytes text, const char *name, tn_error *error);
