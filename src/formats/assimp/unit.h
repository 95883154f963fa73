/* The unit that a 3MF package declares, which assimp passes over. */
#pragma once

#include "formats/import.h"

/* In metres. A unit that 3MF does not define fails the import. */
double tn_3mf_unit_m(tn_import *import);
