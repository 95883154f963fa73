#include "relink/engine/unity_yaml.h"

#include "base/text.h"
#include "base/vec.h"

#include <stdlib.h>
#include <string.h>

#define HEADER "--- !u!"

bool tn_next_unity_object(char **rest, tn_unity_object *object) {
    char *at = strstr(*rest, HEADER);
    if (!at)
        return false;
    object->class_id = strtol(at + strlen(HEADER), &at, 10);
    object->id = (uint64_t)strtoll(at + strspn(at, " &"), &at, 10);
    object->text = at + strcspn(at, "\n");
    char *end = strstr(object->text, "\n" HEADER);
    *rest = end ? end + 1 : object->text + strlen(object->text);
    if (end)
        *end = '\0';
    return true;
}

/* The colon after a key, or NULL. */
static char *end_of_key(char *at) {
    if (*at == '{' || *at == '"' || *at == '\'')
        return NULL;
    for (; *(at += strcspn(at, ":\n")) == ':'; at++)
        if (strchr(" \r\n", at[1]))
            return at;
    return NULL;
}

/* Ends the value, with the lines after it that are indented past `column`. Returns the next line.
 */
static char *cut_value(char *value, size_t column) {
    char *end = value + strcspn(value, "\n");
    bool has_text = value + strspn(value, "\r") < end;
    while (has_text && *end && strspn(end + 1, " ") > column) {
        end[-1] = (char)(end[-1] == '\r' ? ' ' : end[-1]);
        *end = ' ';
        end += strcspn(end, "\n");
    }
    char *next = end + (*end != '\0');
    while (end > value && (end[-1] == '\r' || end[-1] == ' '))
        end--;
    *end = '\0';
    return next;
}

tn_yaml tn_yaml_parse(tn_arena *arena, char *text) {
    tn_yaml yaml = {0};
    for (char *line = text; *line;) {
        char *key = line + strspn(line, " ");
        key += key[0] == '-' && key[1] == ' ' ? 2 : 0;
        char *colon = end_of_key(key), *value = colon ? colon + 1 + strspn(colon + 1, " ") : key;
        size_t column = (size_t)(key - line);
        line = cut_value(value, colon || !column ? column : column - 1);
        if (colon)
            *colon = '\0';
        if (colon || *value)
            tn_push(arena, &yaml, (tn_yaml_entry){(uint32_t)column, colon ? key : "", value});
    }
    return yaml;
}

static uint32_t place_of(tn_yaml yaml, const char *key) {
    uint32_t place = 0;
    while (place < yaml.count && !tn_equal(yaml.items[place].key, key))
        place++;
    return place;
}

const char *tn_yaml_value(tn_yaml yaml, const char *key) {
    uint32_t place = place_of(yaml, key);
    return place < yaml.count ? yaml.items[place].value : NULL;
}

tn_yaml tn_yaml_under(tn_yaml yaml, const char *key) {
    uint32_t place = place_of(yaml, key), end = place + 1;
    while (end < yaml.count && yaml.items[end].column > yaml.items[place].column)
        end++;
    return place < yaml.count ? (tn_yaml){yaml.items + place + 1, end - place - 1, 0}
                              : (tn_yaml){0};
}

static const char *after(const char *text, const char *key) {
    const char *at = text ? strstr(text, key) : NULL;
    return at ? at + strlen(key) + strspn(at + strlen(key), " ") : "";
}

tn_unity_reference tn_unity_reference_in(const char *value) {
    tn_unity_reference reference = {.id = (uint64_t)strtoll(after(value, "fileID:"), NULL, 10)};
    const char *guid = after(value, "guid:");
    memcpy(reference.guid, guid, TN_MIN(strcspn(guid, ", }"), sizeof reference.guid - 1));
    return reference;
}

bool tn_is_built_in(const tn_unity_reference *reference) {
    return strspn(reference->guid, "0") == 16 && strspn(reference->guid + 17, "0") == 15;
}
