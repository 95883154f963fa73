/* A PLY file's header, and the numbers after it, whichever way they are stored. */
#pragma once

#include "formats/lines.h"

typedef struct ply_type {
    uint8_t size; /* in bytes; 0 for no type */
    bool is_signed, is_float;
} ply_type;

typedef struct ply_property {
    tn_word name;
    ply_type type, length_type; /* a list has both */
} ply_property;

typedef struct ply_element {
    tn_word name;
    uint32_t count;
    TN_LIST(ply_property) properties;
} ply_element;

typedef struct ply_stream {
    tn_lines lines; /* for binary data too, `at` is the next byte */
    bool binary, big_endian;
    TN_LIST(ply_element) elements;
    tn_strings texture_files;
} ply_stream;

/* Fails if the counts in the header are over the limits, or need more bytes than the file has. */
bool tn_ply_open(tn_import *import, ply_stream *stream);

/* The next number; 0 on failure. */
double tn_ply_number(ply_stream *stream, ply_type type);

/* Call after each row. In text, a row that runs on past its properties is an error. */
void tn_ply_end_row(ply_stream *stream);
