#include "base/digest.h"

#include <string.h>
#include <xxhash.h>

void tn_digest_bytes(tn_digest *digest, const void *data, size_t size) {
    XXH128_hash_t piece = data ? XXH3_128bits(data, size) : (XXH128_hash_t){0};
    const uint64_t chain[] = {digest->low, digest->high, piece.low64, piece.high64};
    XXH128_hash_t whole = XXH3_128bits(chain, sizeof chain);
    *digest = (tn_digest){whole.low64, whole.high64};
}

void tn_digest_text(tn_digest *digest, const char *text) {
    tn_digest_bytes(digest, text, text ? strlen(text) : 0);
}
