/* STL: bare triangles, Z up. Text and binary are read, and binary is written. */
#pragma once

#include "formats/export.h"
#include "formats/import.h"

bool tn_stl_read(tn_import *import);
bool tn_stl_read_header(tn_import *import);
bool tn_stl_write(tn_export *export);
