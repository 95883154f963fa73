/* The text of a DXF file, as records of groups. */
#include "base/text.h"
#include "formats/curves/dxf.h"

#include <string.h>

enum {
    COMMENT = 999,
    LAST_CODE = 1071
};

static const dxf_group *find_group(const dxf_record *record, int code) {
    for (uint32_t i = 0; i < record->count; i++)
        if (record->groups[i].code == code)
            return &record->groups[i];
    return NULL;
}

const char *tn_dxf_text(const dxf_record *record, int code) {
    const dxf_group *group = find_group(record, code);
    return group ? group->text : "";
}

double tn_dxf_number(const dxf_record *record, int code, double fallback) {
    const dxf_group *group = find_group(record, code);
    return group ? group->number : fallback;
}

tn_dvec3 tn_dxf_point(const dxf_record *record, int x_code) {
    return tn_d3(tn_dxf_number(record, x_code, 0), tn_dxf_number(record, x_code + 10, 0),
                 tn_dxf_number(record, x_code + 20, 0));
}

bool tn_dxf_flag(const dxf_record *record, int code, unsigned bits) {
    return (unsigned)fmin(fabs(tn_dxf_number(record, code, 0)), UINT16_MAX) & bits;
}

/* Ends the line where it lies, and gives it without the spaces round it. */
static char *take_line(char **at) {
    char *line = *at + strspn(*at, " \t"), *end = line + strcspn(line, "\r\n");
    *at = end + (*end == '\r');
    *at += **at == '\n';
    while (end > line && (end[-1] == ' ' || end[-1] == '\t'))
        end--;
    *end = '\0';
    return line;
}

static bool holds_number(int code) {
    return (code >= 10 && code <= 99) || (code >= 210 && code <= 239);
}

/* Some exporters write a decimal comma. */
static bool parse_value(char *text, double *value) {
    char *comma = strchr(text, ',');
    if (comma)
        *comma = '.';
    return tn_parse_number(text, value);
}

bool tn_dxf_parse(const tn_sketch *sketch, tn_bytes text, dxf_records *records, tn_error *error) {
    tn_arena *arena = sketch->arena;
    char *at = (char *)tn_valid_utf8(arena, (const char *)text.data);
    if (strncmp(at, "AutoCAD Binary DXF", 18) == 0 || strncmp(at, "AC10", 4) == 0)
        return tn_fail(error, TN_ERROR_INPUT, "%s: it is binary; save it as ASCII DXF",
                       sketch->path);
    TN_LIST(dxf_group) groups = {0};
    bool in_geometry = false;
    for (uint32_t line = 1; !records->count || !tn_equal(tn_last(records)->type, "EOF");) {
        if (!*at && records->count && tn_equal(tn_last(records)->type, "ENDSEC")) {
            tn_push(arena, records, (dxf_record){"EOF", .line = line});
            break;
        }
        if (!*at)
            return tn_fail(error, TN_ERROR_INPUT, "%s:%u: the file is cut short", sketch->path,
                           line);
        const char *code_text = take_line(&at);
        double code;
        if (!*code_text) {
            line++;
            continue;
        }
        if (!tn_parse_number(code_text, &code) || fabs(code) > LAST_CODE || code != floor(code))
            return tn_fail(error, TN_ERROR_INPUT, "%s:%u: '%.40s' is no DXF group code",
                           sketch->path, line, code_text);
        char *value = take_line(&at);
        dxf_group group = {(int)code, value, 0};
        if (holds_number(group.code) && !parse_value(value, &group.number) && in_geometry)
            return tn_fail(error, TN_ERROR_INPUT, "%s:%u: '%.40s' is not a number", sketch->path,
                           line + 1, value);
        if (group.code == 0) {
            tn_push(arena, records, (dxf_record){value, .line = line});
            in_geometry = tn_is_among(value, "LINE LWPOLYLINE POLYLINE VERTEX ARC CIRCLE ELLIPSE "
                                             "SPLINE INSERT POINT BLOCK");
        } else if (records->count && group.code != COMMENT) {
            tn_push(arena, &groups, group);
            tn_last(records)->count++;
        }
        line += 2;
    }
    for (uint32_t i = 0, first = 0; i < records->count; first += records->items[i++].count)
        records->items[i].groups = groups.items ? groups.items + first : NULL;
    return true;
}
