/* KTX 2.0, which is recognised so that it can be carried, and never decoded. */
#include "image/formats.h"

#include <string.h>

enum {
    HEADER_BYTES = 80,
    LEVEL_BYTES = 24 /* an offset, a length and an unpacked length */
};

static uint64_t number_at(tn_bytes file, size_t offset, size_t size) {
    uint64_t number = 0;
    while (size--)
        number = number << 8 | file.data[offset + size];
    return number;
}

bool tn_ktx2_probe(tn_bytes file, tn_image_header *header) {
    if (file.size < HEADER_BYTES + LEVEL_BYTES ||
        memcmp(file.data, "\xabKTX 20\xbb\r\n\x1a\n", 12) != 0)
        return false;
    header->width = (uint32_t)number_at(file, 20, 4);
    header->height = (uint32_t)number_at(file, 24, 4);
    return true;
}

/* The largest level is listed first, and stored last. */
bool tn_ktx2_is_whole(tn_bytes file) {
    uint64_t offset = number_at(file, HEADER_BYTES, 8);
    return offset <= file.size && number_at(file, HEADER_BYTES + 8, 8) <= file.size - offset;
}
