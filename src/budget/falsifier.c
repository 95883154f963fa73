#include "budget/falsifier.h"

#include "base/text.h"
#include "options/option.h"

// clang-format off
#define GENERAL(constant, name, trips, help) [TN_SABOTAGE_##constant] = {name, help, trips, TN_SABOTAGE_##constant}

const tn_falsifier tn_general_falsifiers[TN_SABOTAGE_COUNT] = {
    GENERAL(DOUBLE_UP,       "double-up",       "triangles",          "everything is there twice"),
    GENERAL(OVERSIZE,        "oversize",        "size",               "everything is a tenth too large"),
    GENERAL(STRAY_VERT,      "stray-vert",      "hygiene",            "one loose vertex at (0, 0, 0.9)"),
    GENERAL(OPEN_PART,       "open-part",       "hygiene",            "the first part lacks a face"),
    GENERAL(LIFT_Z,          "lift-z",          "grounded",           "everything is 0.05 higher"),
    GENERAL(ONE_MATERIAL,    "one-material",    "materials",          "every face has the first material"),
    GENERAL(SPILL_UVS,       "spill-uvs",       "uv-bounds",          "the largest texture island leaves the square"),
    GENERAL(OVERLAP_UVS,     "overlap-uvs",     "uv-overlap",         "the second largest texture island lies on the largest"),
    GENERAL(LOW_BAKE,        "low-bake",        "island-texels",      "the same UV layout is baked at a quarter of the size"),
    GENERAL(MISPLACE_SOURCE, "misplace-source", "bake-misses",        "a model is baked from a mesh that is out of place"),
    GENERAL(DROP_LIGHTMAP,   "drop-lightmap",   "uv-sets",            "the lightmap UVs are left out"),
    GENERAL(SWAP_UV_ROLES,   "swap-uv-roles",   "uv-roles",           "the materials sample the lightmap UVs"),
    GENERAL(CLOBBER_UV0,     "clobber-uv0",     "uv0-drift",          "the lightmap UVs replace the texture UVs"),
    GENERAL(SPILL_ISLAND,    "spill-island",    "lightmap-bounds",    "the largest lightmap island leaves the square"),
    GENERAL(OVERLAP_ISLANDS, "overlap-islands", "lightmap-overlap",   "the second largest lightmap island lies on the largest"),
    GENERAL(NO_MARGIN,       "no-margin",       "lightmap-gap",       "the lightmap is packed with next to no gap"),
    GENERAL(SKIP_DECIMATE,   "skip-decimate",   "lods-shrink",        "the LODs are not reduced"),
    GENERAL(SHRINK_LOD,      "shrink-lod",      "lod-distance",       "the LODs are a third too small"),
    GENERAL(BLACKEN_LOD,     "blacken-lod",     "lod-appearance",     "the LODs have black vertex colours"),
    GENERAL(LIFT_LOD,        "lift-lod",        "lod-assembly",       "the LODs are 0.001 higher"),
    GENERAL(HULL_COLLIDER,   "hull-collider",   "collider-excess",    "the collider is one convex hull"),
    GENERAL(SHIFT_COLLIDER,  "shift-collider",  "collider-shortfall", "the collider is out of place by a quarter of the asset's size"),
    GENERAL(LOSSY_EXPORT,    "lossy-export",    "export",             "the export lacks a face"),
    GENERAL(SHIFT_EXPORT_UVS, "shift-export-uvs", "export",           "one texture island is elsewhere in the export"),
    GENERAL(CRUSH_TEXTURES,  "crush-textures",  "texture-loss",       "the textures are JPEGs of the lowest quality"),
    GENERAL(BARE_EXPORT,     "bare-export",     "lost-data",          "the export lacks the model's copyright, metadata and motion"),
    GENERAL(DROP_UVS,        "drop-uvs",        "normal-map-uvs",     "the first part has no UVs"),
    GENERAL(STRETCH_UVS,     "uneven-uvs",      "texel-density",      "every other face has an eighth of the texel density"),
    GENERAL(FLAT_BAKE,       "flat-bake",       "normal-bake",        "the normal maps are flat"),
    GENERAL(STALL_LODS,      "stall-lods",      "lods-shrink",        "each LOD after the first is the same as the first"),
    GENERAL(DOUBLE_COLLIDER, "double-collider", "collider-triangles", "each shape of the collider is there twice"),
    GENERAL(NAN_NORMAL,      "nan-normal",      "finite",             "one normal is not a number"),
    GENERAL(INSIDE_OUT,      "inside-out",      "inside-out",         "the first part's faces are turned over"),
    GENERAL(NO_FACES,        "no-faces",        "has-faces",          "every face is left out"),
    GENERAL(STRAY_FIN,       "stray-fin",       "non-manifold-edges", "the first part has one face twice"),
    GENERAL(EMPTY_FACE,      "empty-face",      "degenerate-faces",   "the first part has a face with no area"),
    GENERAL(WRONG_UNITS,     "wrong-units",     "scale",              "everything is a thousand times too large"),
    GENERAL(RESERVED_NAME,   "reserved-name",   "godot-names",        "the first node's name ends in -noimp"),
    GENERAL(FAR_CAMERA,      "far-camera",      "framing",            "the still is drawn at half the size"),
    GENERAL(BLOCK_STILL,     "block-still",     "still-written",      "the still goes to a folder that is not there"),
    GENERAL(LIFT_COLLIDER,   "lift-collider",   "collider-passages",  "the collider is 0.15 higher"),
    GENERAL(LOSE_TEXTURES,   "lose-textures",   "missing-textures",   "the textures have no images"),
    GENERAL(FLIP_GREEN,      "flip-green",      "normal-maps",        "the normal maps have green pointing down"),
    GENERAL(BLACK_METAL,     "black-metal",     "material-values",    "every material is black metal"),
};
// clang-format on

bool tn_find_general_falsifier(tn_arena *arena, const char *name, tn_sabotage *sabotage,
                               tn_error *error) {
    tn_strings names = {0};
    for (int i = 1; i < TN_SABOTAGE_COUNT; i++) {
        *sabotage = (tn_sabotage)i;
        if (tn_same_name(tn_general_falsifiers[i].name, name))
            return true;
        tn_push(arena, &names, tn_general_falsifiers[i].name);
    }
    return tn_fail(error, TN_ERROR_USAGE, "Tenon has no falsifier '%s' of its own%s", name,
                   tn_suggestion(arena, name, names));
}
