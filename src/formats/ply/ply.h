/* The Stanford polygon format, Z up. Text and both byte orders are read, and binary is written. */
#pragma once

#include "formats/export.h"
#include "formats/import.h"

bool tn_ply_read(tn_import *import);
bool tn_ply_read_header(tn_import *import);
bool tn_ply_write(tn_export *export);
