/* Marks a function whose loops gain from wide vectors. It is compiled for each width, and the
 * program picks one as it starts. All round alike, since the build does not fuse multiplies and
 * adds. */
#pragma once

#include <stdlib.h>

#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) && \
    !defined(__SANITIZE_THREAD__)
#define TN_WIDE __attribute__((target_clones("avx512f", "avx2", "default"), flatten))
#else
#define TN_WIDE
#endif
