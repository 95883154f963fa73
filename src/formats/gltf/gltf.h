/* glTF 2.0, as text or as a GLB. */
#pragma once

#include "formats/export.h"
#include "formats/import.h"

bool tn_gltf_read(tn_import *import);
bool tn_glb_read_header(tn_import *import);
bool tn_gltf_write(tn_export *export);

/* For a writer of another format: reports what the asset came with that only glTF can hold. */
void tn_gltf_report_carried(const tn_export *export);
