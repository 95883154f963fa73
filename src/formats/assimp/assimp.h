/* Collada, 3MF and other formats, through the assimp library if it is there. */
#pragma once

#include "formats/import.h"

bool tn_assimp_read(tn_import *import);

/* Holds the counts that the file states against the limits, if its format has any. */
bool tn_assimp_read_header(tn_import *import);
