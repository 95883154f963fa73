/* The unsigned integers in a file's headers. One that lies past the end reads as 0. */
#pragma once

#include "base/buffer.h"

#include <string.h>

static inline bool tn_has_span(tn_bytes file, uint64_t offset, uint64_t size) {
    return offset <= file.size && size <= file.size - offset;
}

static inline bool tn_has_signature(tn_bytes file, uint64_t offset, const char *signature) {
    return tn_has_span(file, offset, strlen(signature)) &&
           memcmp(file.data + offset, signature, strlen(signature)) == 0;
}

static inline uint64_t tn_little_endian(tn_bytes file, uint64_t offset, size_t size) {
    uint64_t number = 0;
    for (size_t i = tn_has_span(file, offset, size) ? size : 0; i-- > 0;)
        number = number << 8 | file.data[offset + i];
    return number;
}

static inline uint64_t tn_big_endian(tn_bytes file, uint64_t offset, size_t size) {
    uint64_t number = 0;
    for (size_t i = 0; i < size && tn_has_span(file, offset, size); i++)
        number = number << 8 | file.data[offset + i];
    return number;
}
