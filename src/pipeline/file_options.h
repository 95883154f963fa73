/* The options that say how model files are read and written. */
#pragma once

#include "formats/formats.h"
#include "options/option.h"

extern const tn_option tn_read_option_table[];  /* sets a tn_read_options */
extern const tn_option tn_write_option_table[]; /* sets a tn_write_options */
