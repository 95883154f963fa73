/* URLs in place of file names, as glTF has them and other formats' exporters often write them. */
#pragma once

#include "base/buffer.h"

/* With each %XX as its byte, and a 0 byte beyond the end. */
tn_bytes tn_percent_decoded(tn_arena *arena, const char *text);

/* The path in a file: URL or a relative one. A host's name stays as its first folder. */
const char *tn_url_path(tn_arena *arena, const char *url);

/* The same for a file: URL. Any other name is a path already. */
const char *tn_as_path(tn_arena *arena, const char *name);
