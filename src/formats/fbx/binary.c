/* The binary form. Each record gives the offset of its end; from version 7500, in 64 bits. */
#include "formats/fbx/record.h"

#include <libdeflate.h>
#include <string.h>

static const char MAGIC[] = "Kaydara FBX Binary  \0\x1a";

typedef struct cursor {
    tn_import *import;
    size_t at, word_size;
} cursor;

bool tn_fbx_is_binary(tn_bytes file) {
    return file.size >= sizeof MAGIC && memcmp(file.data, MAGIC, sizeof MAGIC - 1) == 0;
}

/* Empty on failure. */
static tn_bytes take(cursor *in, uint64_t size) {
    tn_bytes file = in->import->file;
    if (size > file.size - in->at) {
        tn_import_error(in->import, "the file is cut short or damaged at byte %zu", in->at);
        size = 0;
    }
    in->at += size;
    return (tn_bytes){file.data + in->at - size, size};
}

static uint64_t take_count(cursor *in, size_t size) {
    tn_bytes bytes = take(in, size);
    uint64_t count = 0;
    memcpy(&count, bytes.data, bytes.size);
    return count;
}

static tn_bytes take_text(cursor *in, uint64_t size) {
    tn_bytes bytes = take(in, size);
    uint8_t *text = tn_new(in->import->scratch, uint8_t, bytes.size + 1);
    return (tn_bytes){memcpy(text, bytes.data, bytes.size), bytes.size};
}

/* 0 if the letter is not that of a number. An array has its element's letter in lower case. */
static size_t size_of(char type) {
    switch (tn_lower(type)) {
    case 'b':
    case 'c':
    case 'z': return 1;
    case 'y': return 2;
    case 'i':
    case 'f': return 4;
    case 'l':
    case 'd': return 8;
    default: return 0;
    }
}

static fbx_value number_at(const uint8_t *at, char type) {
    union {
        int8_t byte;
        int16_t half;
        int32_t word;
        int64_t whole;
        float single;
        double real;
    } bits = {.whole = 0};
    memcpy(&bits, at, size_of(type));
    switch (tn_lower(type)) {
    case 'f': return (fbx_value){.number = bits.single};
    case 'd': return (fbx_value){.number = bits.real};
    case 'y': return (fbx_value){bits.half, .whole = bits.half};
    case 'i': return (fbx_value){bits.word, .whole = bits.word};
    default: return (fbx_value){(double)bits.whole, .whole = bits.whole};
    }
}

static fbx_value take_value(cursor *in) {
    char type = (char)take_count(in, 1);
    if (type == 'S' || type == 'R')
        return (fbx_value){.text = take_text(in, take_count(in, 4))};
    if (!size_of(type)) {
        tn_import_error(in->import, "the value at byte %zu is of no known type", in->at - 1);
        return (fbx_value){0};
    }
    if (type != tn_lower(type)) {
        tn_bytes bytes = take(in, size_of(type));
        return bytes.size ? number_at(bytes.data, type) : (fbx_value){0};
    }
    fbx_value array = {.element = type, .stored_count = (uint32_t)take_count(in, 4)};
    array.deflated = take_count(in, 4) == 1;
    array.stored = take(in, take_count(in, 4));
    return array;
}

/* A list of records stops at `end`, or at one that is all zeros. */
static const fbx_record *take_records(cursor *in, uint64_t end, int depth) {
    tn_import *import = in->import;
    const fbx_record *first = NULL, **link = &first;
    if (depth > FBX_MAX_DEPTH)
        tn_import_over_limit(import, "levels of nesting", FBX_MAX_DEPTH);
    while (in->at < end && !import->failed) {
        size_t start = in->at;
        uint64_t own_end = take_count(in, in->word_size), count = take_count(in, in->word_size);
        take(in, in->word_size); /* the values' size */
        if (own_end == 0)
            break;
        fbx_record *record = tn_new(import->scratch, fbx_record, 1);
        record->name = (const char *)take_text(in, take_count(in, 1)).data;
        for (uint64_t i = 0; i < count && !import->failed; i++)
            tn_push(import->scratch, &record->values, take_value(in));
        expect_array(import, record, value_at(record, 0).stored_count);
        if (own_end < in->at || own_end > end) {
            tn_import_error(import, "the file is cut short or damaged at byte %zu", start);
            break;
        }
        record->child = take_records(in, own_end, depth + 1);
        in->at = own_end;
        *link = record;
        link = &record->next;
    }
    return first;
}

const fbx_record *tn_fbx_parse_binary(tn_import *import) {
    cursor in = {import, .at = sizeof MAGIC - 1};
    if (take_count(&in, 1))
        tn_import_error(import, "it is big-endian, which is not read; export it again");
    in.word_size = take_count(&in, 4) >= 7500 ? 8 : 4;
    fbx_record top = {"", .child = take_records(&in, import->file.size, 0)};
    return import->failed ? NULL : tn_copy(import->scratch, &top, 1);
}

/* NULL if it does not come to `size` bytes. */
static const uint8_t *inflated(tn_import *import, tn_arena *arena, tn_bytes stored, size_t size) {
    enum {
        BEST_RATIO = 1032 /* that deflate can reach */
    };
    if (size / BEST_RATIO > stored.size)
        return NULL;
    uint8_t *data = tn_new(arena, uint8_t, size);
    struct libdeflate_decompressor *unpacker = libdeflate_alloc_decompressor();
    if (!unpacker) {
        tn_import_error(import, "out of memory for an array");
        return NULL;
    }
    enum libdeflate_result result =
        libdeflate_zlib_decompress(unpacker, stored.data, stored.size, data, size, NULL);
    libdeflate_free_decompressor(unpacker);
    return result == LIBDEFLATE_SUCCESS ? data : NULL;
}

fbx_numbers tn_fbx_array(tn_import *import, tn_arena *arena, const fbx_record *owner,
                         const char *name) {
    fbx_value array = value_at(child_named(owner, name), 0);
    if (!array.stored_count || import->failed)
        return array.decoded;
    if (array.stored_count > 3 * (uint64_t)TN_MAX_VERTICES) {
        tn_import_over_limit(import, "numbers in an array", 3 * (uint64_t)TN_MAX_VERTICES);
        return (fbx_numbers){0};
    }
    size_t step = size_of(array.element), size = step * array.stored_count;
    const uint8_t *data = array.deflated              ? inflated(import, arena, array.stored, size)
                          : array.stored.size == size ? array.stored.data
                                                      : NULL;
    if (!data) {
        tn_import_error(import, "the array %s at byte %td is damaged", name,
                        array.stored.data - import->file.data);
        return (fbx_numbers){0};
    }
    double *items = tn_new(arena, double, array.stored_count);
    for (size_t i = 0; i < array.stored_count; i++)
        items[i] = number_at(data + i * step, array.element).number;
    return (fbx_numbers){items, array.stored_count};
}
