#include "formats/formats.h"

// clang-format off
static const tn_engine engines[] = {
    /*                     name        open   instancing webp   ktx2   meshopt */
    [TN_TARGET_GENERIC] = {"glTF",     true,  true,      true,  true,  .meshopt = true},
    [TN_TARGET_UNITY]   = {"glTFast",  false, true,      false, true,  .meshopt = true, .meshopt_needs = "com.unity.meshopt.decompress"},
    [TN_TARGET_GODOT]   = {"Godot",    false, false,     true,  true,  .meshopt = false},
    [TN_TARGET_UNREAL]  = {"Unreal",   false, false,     false, false, .meshopt = false},
    [TN_TARGET_WEB]     = {"three.js", true,  true,      true,  true,  .meshopt = true, .small = true},
};
// clang-format on

const tn_engine *tn_engine_of(tn_target target) {
    return &engines[target];
}

void tn_settle_write_options(tn_context *context, tn_write_options *options) {
    const tn_engine *engine = tn_engine_of(options->target);
    options->only_if_smaller = engine->small && !options->texture_format;
    if (options->only_if_smaller)
        options->texture_format = TN_IMAGE_WEBP;
    if (!options->compress)
        options->compress = engine->small ? TN_YES : TN_NO;
    if (!options->merge_materials)
        options->merge_materials = engine->small ? TN_YES : TN_NO;

    if (options->gpu_instancing && !engine->instancing) {
        tn_warn(context, "%s refuses GPU instancing, so repeats are nodes that share a mesh",
                engine->name);
        options->gpu_instancing = false;
    }
    if (options->texture_format == TN_IMAGE_WEBP && !engine->webp) {
        tn_warn(context, "%s refuses WebP, so textures are JPEG", engine->name);
        options->texture_format = TN_IMAGE_JPEG;
    }
    if (options->compress == TN_YES && !engine->meshopt) {
        tn_warn(context, "%s refuses meshopt compression, so meshes are left plain", engine->name);
        options->compress = TN_NO;
    }
    if (options->compress == TN_YES && engine->meshopt_needs)
        tn_warn(context, "%s needs the package %s for meshopt compression", engine->name,
                engine->meshopt_needs);
}
