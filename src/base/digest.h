/* 128-bit digests for cache keys, by xxHash. They are not proof against an attacker. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Start from zero. */
typedef struct tn_digest {
    uint64_t low, high;
} tn_digest;

/* The size counts too, so pieces cannot run together. NULL differs from any bytes. */
void tn_digest_bytes(tn_digest *digest, const void *data, size_t size);
void tn_digest_text(tn_digest *digest, const char *text);

/* For a value or an array without pointers or padding. */
#define tn_digest_value(digest, value) tn_digest_bytes(digest, &(value), sizeof(value))
#define tn_digest_array(digest, items, count) \
    tn_digest_bytes(digest, items, (size_t)(count) * sizeof *(items))

static inline bool tn_same_digest(tn_digest a, tn_digest b) {
    return a.low == b.low && a.high == b.high;
}
