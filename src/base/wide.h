/* Marks a function whose loops gain from wide vectors. It is compiled for each width, and the
 * program picks one as it starts. All round alike, since the build does not fuse multiplies and
 * adds. */
#pragma once

#include <stdlib.h>

#if defined(__x86_64__) && defined(__GLIBC__) && __GNUC__ >= 12 && !defined(__clang__) && \
    !defined(__SANITIZE_THREAD__)
#define TN_WIDE __attribute__((target_clones("arch=x86-64-v4", "avx2", "default"), flatten))
#else
#define TN_WIDE
#endif
