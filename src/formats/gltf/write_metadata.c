/* Copies from the source's document what Tenon does not interpret. */
#include "formats/gltf/writer.h"

#include <string.h>

/* The length of the number at `text` by JSON's grammar, which is stricter than the reader. */
static size_t strict_number_length(const char *text) {
    static const char digits[] = "0123456789";
    const char *at = text + (*text == '-');
    size_t whole = strspn(at, digits);
    if (!whole || (whole > 1 && *at == '0'))
        return 0;
    at += whole;
    if (*at == '.' && !strspn(at + 1, digits))
        return 0;
    at += *at == '.' ? 1 + strspn(at + 1, digits) : 0;
    size_t mark = *at != 'e' && *at != 'E' ? 0 : at[1] == '+' || at[1] == '-' ? 2 : 1;
    at += mark && strspn(at + mark, digits) ? mark + strspn(at + mark, digits) : 0;
    return (size_t)(at - text);
}

/* As it was spelt, since a double cannot hold a 64-bit id, nor tell 1.0 from 1. */
static void copy_number(const tn_document *document, tn_buffer *out, const gltf_json *value) {
    const char *spelling = document->text + value->count;
    size_t length = strict_number_length(spelling);
    if (length)
        tn_append(out, spelling, length);
    else
        tn_append_real(out, isfinite(value->number) ? value->number : 0, 17);
}

static void copy_value(gltf_writer *writer, tn_buffer *out, const gltf_json *value,
                       bool in_extras) {
    static const char *const words[] = {"null", "false", "true"};
    if (value->kind == GLTF_STRING) {
        append_quoted(out, value->text);
    } else if (value->kind == GLTF_NUMBER) {
        copy_number(writer->document, out, value);
    } else if (value->kind < GLTF_NUMBER) {
        tn_append_text(out, words[value->kind]);
    } else {
        bool lists_extensions = !in_extras && value->key && tn_equal(value->key, "extensions");
        tn_append_text(out, value->kind == GLTF_ARRAY ? "[" : "{");
        for (const gltf_json *item = value->items; item < value->items + value->count; item++) {
            put_any_key(out, item->key);
            if (lists_extensions && item->key)
                tn_gltf_use(writer, item->key);
            copy_value(writer, out, item,
                       in_extras || (item->key && tn_equal(item->key, "extras")));
        }
        tn_append_text(out, value->kind == GLTF_ARRAY ? "]" : "}");
    }
}

void tn_gltf_copy(gltf_writer *writer, tn_buffer *out, const gltf_json *object, const char *key) {
    const gltf_json *value = tn_gltf_member(object, key);
    if (!value)
        return;
    put_any_key(out, key);
    copy_value(writer, out, value, tn_equal(key, "extras"));
}

/* Of two members with one key, the reader takes one, and so that one is copied. */
static bool is_effective(const gltf_json *object, const gltf_json *item) {
    const gltf_json *found = tn_gltf_member(object, item->key);
    return found ? found == item : item->kind == GLTF_NULL;
}

void tn_gltf_put_metadata(gltf_writer *writer, tn_buffer *out, const gltf_json *source,
                          gltf_metadata ours) {
    const gltf_json *extensions = tn_gltf_member(source, "extensions");
    const gltf_json *extras = tn_gltf_member(source, "extras");
    for (uint32_t i = 0; i < members_in(extensions); i++) {
        const gltf_json *item = &extensions->items[i];
        if (tn_strings_find(writer->document->carried, item->key) == TN_NONE ||
            tn_gltf_offers_image(item) || tn_gltf_member(extensions, item->key) != item)
            continue;
        tn_gltf_use(writer, item->key);
        tn_gltf_copy(writer, &ours.extensions, extensions, item->key);
    }
    for (uint32_t i = 0; i < members_in(extras); i++) {
        const gltf_json *item = &extras->items[i];
        if (tn_gltf_is_our_extra(item->key) || !is_effective(extras, item))
            continue;
        put_any_key(&ours.extras, item->key);
        copy_value(writer, &ours.extras, item, true);
    }
    put_unless_empty(out, "extensions", "{}", &ours.extensions);
    if (extras && !is_a(extras, GLTF_OBJECT))
        tn_gltf_copy(writer, out, source, "extras");
    else
        put_unless_empty(out, "extras", "{}", &ours.extras);
}
