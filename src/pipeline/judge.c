/* The stages that judge an asset: encode, read back, render and audit. */
#include "base/path.h"
#include "base/text.h"
#include "pipeline/gallery.h"
#include "pipeline/lod_views.h"
#include "pipeline/sabotage.h"
#include "render/render.h"

static bool has_measure(tn_budgets budgets, tn_measure measure) {
    for (uint32_t i = 0; i < budgets.count; i++)
        if (budgets.items[i].checks.items[0].measure == measure)
            return true;
    return false;
}

static void read_back(tn_run *run, tn_outputs files) {
    tn_error error;
    run->subject.exported = tn_asset_read_back(run->arena, files, &error);
    if (!run->subject.exported)
        run->subject.export_error = tn_string(run->arena, error.message);
}

static uint64_t total_bytes(tn_outputs files) {
    uint64_t bytes = 0;
    for (uint32_t i = 0; i < files.count; i++)
        bytes += files.items[i].bytes.size;
    return bytes;
}

/* The first glTF is read back. If none was asked for, one is made for the purpose. */
static bool encode(tn_run *run, tn_error *error) {
    bool to_read_back = run->judge_export && (has_measure(run->budgets, TN_MEASURE_export_faults) ||
                                              has_measure(run->budgets, TN_MEASURE_file_size));
    for (uint32_t i = 0; i < run->asset_paths.count || to_read_back; i++) {
        bool asked = i < run->asset_paths.count;
        const char *path = asked ? run->asset_paths.items[i] : "export.glb";
        tn_outputs files = {0};
        if (!tn_asset_encode(run->arena, tn_sabotage_export(run), path, &run->writing, &files,
                             error))
            return false;
        for (uint32_t k = 0; k < files.count && asked; k++)
            tn_push(run->arena, &run->asset_files, files.items[k]);
        if (i == 0)
            run->subject.file_bytes = total_bytes(files);
        if (to_read_back &&
            (tn_path_has_extension(path, "glb") || tn_path_has_extension(path, "gltf"))) {
            read_back(run, files);
            to_read_back = false;
        }
    }
    return true;
}

/* A still that cannot be written is an error, unless a budget is there to answer for it. */
static bool check_still_paths(tn_run *run, tn_strings *writable, tn_error *error) {
    for (uint32_t i = 0; i < run->still_paths.count; i++) {
        if (tn_output_check(run->arena, run->still_paths.items[i], error))
            tn_push(run->arena, writable, run->still_paths.items[i]);
        else if (has_measure(run->budgets, TN_MEASURE_unwritten_stills))
            tn_push(run->arena, &run->subject.still_errors, tn_string(run->arena, error->message));
        else
            return false;
    }
    return true;
}

bool tn_draw_stills(tn_run *run, tn_error *error) {
    tn_strings paths = {0};
    run->subject.has_stills = run->still_paths.count > 0;
    if (!check_still_paths(run, &paths, error))
        return false;
    if (paths.count == 0)
        return true;
    const tn_asset *shown = run->dress_set
                                ? run->dress_set(run->arena, run->asset, &run->still.camera, error)
                                : run->asset;
    const tn_drawable *drawable = shown ? tn_drawable_new(run->arena, shown, error) : NULL;
    if (!drawable)
        return false;
    tn_still still = tn_render(run->arena, drawable, &run->still);
    if (still.mask.pixels && run->judge_framing)
        run->subject.silhouette = tn_copy(run->arena, &still.mask, 1);
    for (uint32_t i = 0; i < paths.count; i++) {
        tn_output file = {.path = paths.items[i]};
        if (!tn_image_encode(run->arena, &still.image, tn_image_format_of(file.path), &file.bytes,
                             error))
            return false;
        tn_push(run->arena, &run->still_files, file);
    }
    tn_end_stage(run, "render");
    return true;
}

bool tn_judge(tn_run *run, tn_error *error) {
    if (!encode(run, error))
        return false;
    tn_end_stage(run, "export");
    if (!tn_draw_stills(run, error))
        return false;
    if (has_measure(run->budgets, TN_MEASURE_lod_appearance))
        tn_draw_lod_views(run);
    run->subject.asset = run->asset;
    run->subject.maps = run->options.maps;
    run->subject.lod_count = run->options.lod_count;
    run->subject.lightmap = run->options.lightmap != TN_LIGHTMAP_NONE;
    run->subject.collider = run->options.collider != TN_COLLIDERS_NONE;
    tn_audit(run->arena, &run->subject, run->budgets, run->strict, &run->verdict);
    tn_end_stage(run, "audit");
    if (run->wants_gallery) {
        tn_fill_gallery(run);
        tn_end_stage(run, "pictures");
    }
    return true;
}
