/* FBX 7, binary or text, as Blender, Maya and 3ds Max mean it. */
#pragma once

#include "formats/import.h"

bool tn_fbx_read(tn_import *import);
