/* Checked access to the file's JSON, and the addresses in it. */
#include "formats/gltf/reader.h"

#include "formats/url.h"

#include "base/base64.h"
#include <stdio.h>
#include <string.h>

void tn_gltf_error(gltf_reader *reader, gltf_item item, const char *format, ...) {
    char cause[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    if (item.list)
        tn_import_error(reader->import, "%s[%u]: %s", item.list, item.index, cause);
    else
        tn_import_error(reader->import, "%s", cause);
}

double tn_gltf_number(gltf_reader *reader, gltf_item item, const char *key, double otherwise) {
    const gltf_json *value = tn_gltf_member(item.json, key);
    if (is_a(value, GLTF_NUMBER))
        return as_number(value);
    if (value)
        tn_gltf_error(reader, item, "'%s' is not a number", key);
    return otherwise;
}

static bool is_count(double value) {
    return value >= 0 && value <= UINT32_MAX && value == floor(value);
}

uint32_t tn_gltf_count(gltf_reader *reader, gltf_item item, const char *key, uint32_t otherwise) {
    double value = tn_gltf_number(reader, item, key, otherwise);
    if (is_count(value))
        return (uint32_t)value;
    tn_gltf_error(reader, item, "'%s' is %g, not a whole number from 0 to %u", key, value,
                  UINT32_MAX);
    return otherwise;
}

bool tn_gltf_numbers(gltf_reader *reader, gltf_item item, const char *key, double *values,
                     size_t count) {
    const gltf_json *array = tn_gltf_member(item.json, key);
    if (!array)
        return false;
    for (size_t i = 0; i < count; i++) {
        if (length_of(array) != count || !is_a(item_at(array, i), GLTF_NUMBER))
            return tn_gltf_fail(reader, item, "'%s' is not a list of %zu numbers", key, count);
        values[i] = as_number(item_at(array, i));
    }
    return true;
}

gltf_item tn_gltf_entry(gltf_reader *reader, const char *list, uint32_t index) {
    gltf_item item = {item_at(tn_gltf_member(reader->root, list), index), list, index};
    if (!is_a(item.json, GLTF_OBJECT)) {
        tn_gltf_error(reader, item, "it is not an object");
        item.json = NULL;
    }
    return item;
}

gltf_item tn_gltf_follow(gltf_reader *reader, gltf_item reference, const char *list) {
    if (!reference.json)
        return (gltf_item){0};
    double index = as_number(reference.json);
    if (!is_a(reference.json, GLTF_NUMBER) || !is_count(index))
        tn_gltf_error(reader, reference, "its reference to %s is not an index", list);
    else if (index >= list_size(reader, list))
        tn_gltf_error(reader, reference, "it refers to %s[%.0f], but the file has %u", list, index,
                      list_size(reader, list));
    else
        return tn_gltf_entry(reader, list, (uint32_t)index);
    return (gltf_item){0};
}

const char *tn_gltf_uri_path(gltf_reader *reader, const char *uri) {
    return tn_url_path(reader->import->scratch, uri);
}

bool tn_gltf_is_data_uri(const char *uri) {
    return strncmp(uri, "data:", 5) == 0;
}

bool tn_gltf_uri_data(gltf_reader *reader, gltf_item item, const char *uri, tn_bytes *bytes) {
    const char *comma = strchr(uri, ',');
    if (!comma)
        return tn_gltf_fail(reader, item, "its data: address has no comma");
    *bytes = tn_percent_decoded(reader->import->scratch, comma + 1);
    bool base64 = comma - uri >= 7 && strncmp(comma - 7, ";base64", 7) == 0;
    return !base64 || tn_decode_base64((uint8_t *)bytes->data, &bytes->size) ||
           tn_gltf_fail(reader, item, "its data: address is not valid base64");
}
