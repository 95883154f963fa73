/* Bytes as text (RFC 4648). */
#pragma once

#include "base/buffer.h"

void tn_append_base64(tn_buffer *out, tn_bytes bytes);

/* In place. Takes both alphabets of RFC 4648, and passes over padding and white space. */
bool tn_decode_base64(uint8_t *text, size_t *size);
