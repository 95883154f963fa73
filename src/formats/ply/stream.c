#include "formats/ply/stream.h"

#include <string.h>

static ply_type type_named(tn_word word) {
    static const struct {
        const char *old_name, *name;
        ply_type type;
    } types[] = {{"char", "int8", {1, true, false}},    {"uchar", "uint8", {1, false, false}},
                 {"short", "int16", {2, true, false}},  {"ushort", "uint16", {2, false, false}},
                 {"int", "int32", {4, true, false}},    {"uint", "uint32", {4, false, false}},
                 {"long", "int64", {8, true, false}},   {"ulong", "uint64", {8, false, false}},
                 {"float", "float32", {4, true, true}}, {"double", "float64", {8, true, true}}};
    for (size_t i = 0; i < TN_COUNT(types); i++)
        if (tn_word_is(word, types[i].old_name) || tn_word_is(word, types[i].name))
            return types[i].type;
    return (ply_type){0};
}

static ply_type take_type(tn_lines *lines, tn_word word) {
    ply_type type = type_named(word);
    if (!type.size)
        tn_import_error(lines->import, "'%.*s' is not a PLY type", word.length, word.text);
    return type;
}

static void read_property(ply_stream *stream) {
    tn_lines *lines = &stream->lines;
    ply_property property = {0};
    tn_word word = tn_take_word(lines);
    if (tn_word_is(word, "list")) {
        property.length_type = take_type(lines, tn_take_word(lines));
        word = tn_take_word(lines);
    }
    property.type = take_type(lines, word);
    property.name = tn_take_word(lines);
    if (stream->elements.count)
        tn_push(lines->import->scratch, &tn_last(&stream->elements)->properties, property);
    else
        tn_import_error(lines->import, "a property comes before any element");
}

static void read_element(ply_stream *stream) {
    tn_import *import = stream->lines.import;
    tn_word name = tn_take_word(&stream->lines);
    double count = 0;
    if (tn_take_number(&stream->lines, &count) && !(count >= 0 && count == floor(count)))
        tn_import_error(import, "%g is not a count", count);
    else if (count > TN_MAX_VERTICES)
        tn_import_over_limit(import, "rows in an element", TN_MAX_VERTICES);
    else if (tn_import_expect(import,
                              tn_word_is(name, "face") || tn_word_is(name, "edge") ? count : 0))
        tn_push(import->scratch, &stream->elements,
                (ply_element){.name = name, .count = (uint32_t)count});
}

static void read_format(ply_stream *stream) {
    tn_word word = tn_take_word(&stream->lines);
    stream->big_endian = tn_word_is(word, "binary_big_endian");
    stream->binary = stream->big_endian || tn_word_is(word, "binary_little_endian");
    if (!stream->binary && !tn_word_is(word, "ascii"))
        tn_import_error(stream->lines.import, "'%.*s' is not a PLY format", word.length, word.text);
}

static bool check_room(ply_stream *stream) {
    double least = 0;
    for (uint32_t i = 0; i < stream->elements.count; i++) {
        const ply_element *element = &stream->elements.items[i];
        for (uint32_t k = 0; k < element->properties.count; k++) {
            const ply_property *property = &element->properties.items[k];
            uint8_t size =
                property->length_type.size ? property->length_type.size : property->type.size;
            least += (double)element->count * (stream->binary ? size : 1);
        }
    }
    return least <= (double)(stream->lines.end - stream->lines.at) ||
           tn_import_fail(
               stream->lines.import,
               "the file is cut short: its header needs %.0f bytes or more, and %td follow", least,
               stream->lines.end - stream->lines.at);
}

/* Binary data may begin with a byte that looks like a line's end, so the last line of the header
 * is taken to end as the first one did. */
static bool start_data(ply_stream *stream, bool crlf) {
    tn_lines *lines = &stream->lines;
    if (stream->binary) {
        lines->at += strspn(lines->at, " \t");
        lines->at +=
            crlf && lines->at[0] == '\r' && lines->at[1] == '\n' ? 2 : lines->at < lines->end;
        lines->import->line = 0;
    }
    return check_room(stream);
}

bool tn_ply_open(tn_import *import, ply_stream *stream) {
    *stream = (ply_stream){.lines = tn_lines_open(import, import->file)};
    tn_lines *lines = &stream->lines;
    if (!tn_text_has_more(lines) || !tn_word_is(tn_take_word(lines), "ply"))
        return tn_import_fail(import, "this is not a PLY file: it does not begin with 'ply'");
    bool crlf = !tn_line_has_more(lines) && lines->at[0] == '\r' && lines->at[1] == '\n';
    while (tn_next_line(lines)) {
        tn_word word = tn_take_word(lines);
        if (tn_word_is(word, "end_header"))
            return start_data(stream, crlf);
        if (tn_word_is(word, "format"))
            read_format(stream);
        else if (tn_word_is(word, "element"))
            read_element(stream);
        else if (tn_word_is(word, "property"))
            read_property(stream);
        else if (tn_word_is(word, "comment") && tn_word_is(tn_take_word(lines), "texturefile"))
            tn_push(import->scratch, &stream->texture_files, tn_take_rest(lines));
    }
    return tn_import_fail(import, "the header has no end_header");
}

static double binary_number(const uint8_t *at, ply_type type, bool big_endian) {
    uint64_t bits = type.is_signed && at[big_endian ? 0 : type.size - 1] & 0x80 ? UINT64_MAX : 0;
    for (int i = 0; i < type.size; i++)
        bits = bits << 8 | at[big_endian ? i : type.size - 1 - i];
    union {
        uint64_t bits;
        double value;
    } wide = {bits};
    union {
        uint32_t bits;
        float value;
    } narrow = {(uint32_t)bits};
    if (type.is_float)
        return type.size == 8 ? wide.value : narrow.value;
    return type.is_signed ? (double)(int64_t)bits : (double)bits;
}

double tn_ply_number(ply_stream *stream, ply_type type) {
    tn_lines *lines = &stream->lines;
    double value = 0;
    if (stream->binary ? lines->end - lines->at < type.size : !tn_text_has_more(lines)) {
        tn_import_error(lines->import, "the file is cut short: it ends before its last element");
    } else if (stream->binary) {
        value = binary_number((const uint8_t *)lines->at, type, stream->big_endian);
        lines->at += type.size;
    } else {
        tn_take_number(lines, &value);
    }
    return value;
}

void tn_ply_end_row(ply_stream *stream) {
    if (!stream->binary && tn_line_has_more(&stream->lines))
        tn_import_error(stream->lines.import, "the row has more numbers than the header describes");
}
