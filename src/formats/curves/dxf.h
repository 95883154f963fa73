/* What the parts of the DXF reader share. */
#pragma once

#include "formats/curves/sketch.h"

/* A group: a code, which says what kind of value follows, and the value. */
typedef struct dxf_group {
    int code;
    const char *text;
    double number; /* 0 if it is text */
} dxf_group;

/* An entity, a table's entry or a section's head: a group of code 0, and those up to the next. */
typedef struct dxf_record {
    const char *type;
    const dxf_group *groups;
    uint32_t count, line;
} dxf_record;

typedef TN_LIST(dxf_record) dxf_records;

/* In dxf_records.c. The last record is always an EOF. */
bool tn_dxf_parse(const tn_sketch *sketch, tn_bytes text, dxf_records *records, tn_error *error);

/* Each takes the first group with the code. */
const char *tn_dxf_text(const dxf_record *record, int code); /* "" if there is none */
double tn_dxf_number(const dxf_record *record, int code, double fallback);
tn_dvec3 tn_dxf_point(const dxf_record *record, int x_code);
bool tn_dxf_flag(const dxf_record *record, int code, unsigned bits);

/* In dxf_entities.c. From an entity's object coordinate system to that of its block. */
tn_transform tn_dxf_object_frame(const dxf_record *entity);

typedef enum dxf_outcome {
    DXF_DRAWN,
    DXF_NO_CURVE, /* it is of a kind that has none, or that is not read */
    DXF_MALFORMED
} dxf_outcome;

/* A POLYLINE's vertices are the records after it. */
dxf_outcome tn_dxf_draw_entity(tn_sketch *sketch, const dxf_record *entity,
                               const tn_transform *to_world);
