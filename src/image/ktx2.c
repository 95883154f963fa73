/* KTX 2.0, which is recognised so that it can be carried, and never decoded. */
#include "image/fields.h"
#include "image/formats.h"

#include <string.h>

enum {
    HEADER_BYTES = 80,
    LEVEL_BYTES = 24 /* an offset, a length and an unpacked length */
};

bool tn_ktx2_probe(tn_bytes file, tn_image_header *header) {
    if (file.size < HEADER_BYTES + LEVEL_BYTES ||
        memcmp(file.data, "\xabKTX 20\xbb\r\n\x1a\n", 12) != 0)
        return false;
    header->width = (uint32_t)tn_little_endian(file, 20, 4);
    header->height = (uint32_t)tn_little_endian(file, 24, 4);
    return true;
}

/* The largest level is listed first, and stored last. */
bool tn_ktx2_is_whole(tn_bytes file) {
    uint64_t offset = tn_little_endian(file, HEADER_BYTES, 8);
    return offset <= file.size && tn_little_endian(file, HEADER_BYTES + 8, 8) <= file.size - offset;
}
