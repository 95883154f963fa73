#include "fuzz/targets.h"

#include "formats/sample.h"

#include "base/file.h"
#include "base/guard.h"
#include "base/path.h"
#include "budget/budget_file.h"
#include "formats/curves/curves.h"
#include "formats/formats.h"
#include "formats/ground.h"
#include "formats/pov/rebuild.h"
#include "options/manifest.h"
#include "options/parameter.h"
#include "pipeline/plan.h"
#include "relink/relink.h"
#include "relink/rules.h"
#include "relink/words.h"

#include <stdio.h>

static void check_mesh(const tn_asset *asset, const tn_mesh *mesh) {
    check(mesh->face_starts[mesh->face_count] == mesh->corner_count);
    for (uint32_t c = 0; c < mesh->corner_count; c++)
        check(mesh->corner_vertices[c] < mesh->vertex_count);
    for (uint32_t face = 0; mesh->face_materials && face < mesh->face_count; face++)
        check(mesh->face_materials[face] == TN_NONE ||
              mesh->face_materials[face] < asset->materials.count);
    if (mesh->strokes)
        check_mesh(asset, mesh->strokes);
}

static void check_whole(const tn_asset *asset) {
    for (uint32_t i = 0; i < asset->parts.count; i++)
        for (uint32_t level = 0; level <= asset->parts.items[i].lods.count; level++)
            check_mesh(asset, tn_part_mesh(&asset->parts.items[i], level));
    for (uint32_t i = 0; i < asset->nodes.count; i++) {
        const tn_node *node = &asset->nodes.items[i];
        check(node->parent == TN_NONE || node->parent < i);
        check(node->part == TN_NONE || node->part < asset->parts.count);
    }
}

/* Whatever is read is whole, and whatever is written of it reads back. To keep the runs short, only
 * a tiny file goes into every format: for others the size picks one. */
static bool read_model(tn_arena *arena, const char *path, tn_error *error) {
    static const char *const outputs[] = {"b.glb", "b.obj", "b.ply", "b.stl", "b.pov"};
    const tn_asset *asset = tn_asset_read(arena, path, NULL, error);
    if (!asset)
        return false;
    check_whole(asset);
    uint64_t size = tn_file_size(path);
    tn_write_options options = {.target = (tn_target)(size % 4), .gpu_instancing = size % 3 == 0};
    bool small = tn_asset_triangles(asset, 0) + asset->nodes.count < 2000;
    for (size_t i = 0; small && i < TN_COUNT(outputs); i++) {
        tn_outputs files = {0};
        if ((size < 100 || size % TN_COUNT(outputs) == i) &&
            tn_asset_encode(arena, asset, outputs[i], &options, &files, error))
            check_ok(tn_asset_read_back(arena, files, error), *error);
    }
    return true;
}

static bool read_model_or_lines(tn_arena *arena, const char *path, tn_error *error) {
    tn_curves_read(arena, path, NULL, &(tn_drawn_curves){0}, error);
    return read_model(arena, path, error);
}

static bool read_and_rebuild(tn_arena *arena, const char *path, tn_error *error) {
    tn_rebuild_options options = {.single = tn_file_size(path) % 2};
    tn_pov_rebuild(arena, path, &options, &(tn_outputs){0}, error);
    return read_model(arena, path, error);
}

/* As a texture in each role that looks at pixels, and as a height map. */
static bool read_image(tn_arena *arena, const char *path, tn_error *error) {
    tn_asset_read(arena, tn_path_join(arena, tn_path_folder(arena, path), "textured.obj"), NULL,
                  error);
    return tn_ground_read(arena, path, (tn_strings){0}, tn_d3(0, 0, 0), tn_d3(1, 1, 1),
                          &(tn_ground){0}, error);
}

static bool read_curves(tn_arena *arena, const char *path, tn_error *error) {
    tn_markers_read(arena, path, NULL, &(tn_markers){0}, error);
    tn_drawn_curves drawn;
    if (!tn_curves_read(arena, path, NULL, &drawn, error))
        return false;
    tn_curves curves = drawn.curves;
    check(curves.count > 0);
    for (const tn_curve *curve = curves.items; curve < curves.items + curves.count; curve++) {
        check(curve->count > 1);
        for (uint32_t i = 0; i < curve->count; i++)
            check(isfinite(tn_length(curve->points[i])));
    }
    return true;
}

static bool read_budgets(tn_arena *arena, const char *path, tn_error *error) {
    tn_budget_file file;
    return tn_budget_file_read(arena, path, &file, error) &&
           tn_budget_file_amendments(arena, &file, "props/Old Cart.glb", &(bool){0});
}

static bool read_rules(tn_arena *arena, const char *path, tn_error *error) {
    const tn_rules *rules = tn_rules_load(arena, NULL, path, error);
    for (uint32_t list = 0; rules && list < TN_KEYWORD_LISTS; list++)
        tn_keyword_in(rules, list, tn_label_of(arena, "T_NeonSign_02_D.png"));
    return rules;
}

/* An engine's files are passed over where they make no sense, so only the model can be refused. */
static bool read_project(tn_arena *arena, const char *path, tn_error *error) {
    tn_catalog catalog = {.arena = arena};
    tn_relink_flags flags = {.textures = tn_path_folder(arena, path)};
    tn_asset *asset = tn_asset_read(arena, path, NULL, error);
    if (!asset || !tn_catalog_open(&catalog, &flags, (tn_strings){0}, true, error))
        return false;
    tn_relink_options options = {.model_path = path, .names_only = true};
    check_ok(tn_relink(asset, tn_catalog_folder(arena, &catalog, path), &catalog, &options,
                       &(tn_relinked){0}, error),
             *error);
    check_whole(asset);
    return true;
}

/* The four kinds of JSON that users write share a parser, so each input is offered to them all. */
static bool read_json(tn_arena *arena, const char *path, tn_error *error) {
    int readings = read_curves(arena, path, error);
    readings += read_budgets(arena, path, error);
    readings += read_rules(arena, path, error);
    readings += tn_manifest_read(arena, path, &(tn_variants){0}, error);
    return readings > 0;
}

static int offer_to_options(tn_arena *arena, const char *text, tn_error *error) {
    tn_plan *plan = tn_plan_new(arena);
    int takers = 0;
    for (const tn_option_group *group = tn_option_groups; group->table; group++)
        for (const tn_option *option = group->table; option->name; option++)
            takers += option->set(arena, (char *)plan + group->offset, text, error);
    check_between(plan->uv.texture_px, TN_MIN_TEXTURE_PX, TN_MAX_TEXTURE_PX);
    check(plan->lods.count <= TN_MAX_LODS && isfinite(plan->still.camera.azimuth_degrees));
    return takers;
}

static void offer_to_parameters(tn_arena *arena, const char *text, tn_error *error) {
    for (tn_parameter_type type = 0; type <= TN_PARAMETER_NUMBERS; type++) {
        tn_parameter parameter = {"p", "m", "", type, "auto", {-1e9, 1e9}, "flat|round"};
        tn_value value;
        if (tn_parameter_parse(arena, &parameter, text, &value, error))
            for (uint32_t i = 0; i < value.numbers.count; i++)
                check_between(value.numbers.items[i], -1e9, 1e9);
    }
}

/* Each line is typed as the value of every option and parameter, and taken for a file's name. */
static bool read_values(tn_arena *arena, const char *path, tn_error *error) {
    tn_bytes file;
    if (!tn_file_read(arena, path, TN_MAX_FILE_BYTES, &file, error))
        return false;
    tn_strings lines = tn_split(arena, (const char *)file.data, '\n');
    int takers = 0;
    for (uint32_t i = 0; i < lines.count; i++) {
        tn_arena *scratch = tn_arena_child(arena);
        takers += offer_to_options(scratch, lines.items[i], error);
        offer_to_parameters(scratch, lines.items[i], error);
        tn_glob_matches(tn_label_of(scratch, lines.items[i]).folded, lines.items[0]);
        tn_arena_free(scratch);
    }
    return takers || tn_fail(error, TN_ERROR_USAGE, "%s: no option takes any line", path);
}

const fuzz_target fuzz_targets[] = {
    {"gltf", "a.glb", read_model},
    {"draco", "a.glb", read_model},
    {"fbx", "a.fbx", read_model},
    {"obj", "a.obj a.mtl", read_model_or_lines},
    {"ply", "a.ply", read_model},
    {"stl", "a.stl", read_model},
    {"pov", "mesha.inc mesh/list.inc mesh/sail1.inc cama.inc", read_and_rebuild},
    {"image", "picture.png", read_image},
    {"csv", "a.csv", read_curves},
    {"svg", "a.svg", read_curves},
    {"dxf", "a.dxf", read_curves},
    {"json", "a.json", read_json},
    {"unity", "u.obj u.obj.meta color.png.meta u.mat.meta u.mat u.prefab", read_project},
    {"godot", "g.obj g.obj.import g.tres g.tscn", read_project},
    {"options", "a.txt", read_values},
    {0}};

const fuzz_target *fuzz_target_named(const char *name) {
    for (const fuzz_target *target = fuzz_targets; target->name; target++)
        if (tn_equal(target->name, name))
            return target;
    return NULL;
}

const char *fuzz_folder(tn_arena *arena) {
    const char *folder = temporary_folder(arena);
    tn_bytes color = sample_texture(arena, "", 40).file,
             normal = sample_texture(arena, "", 255).file;
    write_file(arena, folder, "color.png", color.data, color.size);
    write_file(arena, folder, "textures/normal.png", normal.data, normal.size);
    write_text(arena, folder, "mesh/list.inc", "");
    write_text(arena, folder, "textured.obj", "mtllib textured.mtl\n");
    write_text(arena, folder, "textured.mtl",
               "newmtl a\nmap_Kd color.png\nbump picture.png\nmap_d picture.png\n"
               "map_Pr picture.png\n");
    return folder;
}

static void save(const char *path, const uint8_t *data, size_t size) {
    remove(path); /* ext4 flushes a file that is written over, which is slow */
    FILE *file = fopen(path, "wb");
    check(file);
    size_t saved = fwrite(data, 1, size, file);
    check(fclose(file) == 0 && saved == size);
}

/* The last file takes all that is left. Returns the path of the first. */
static const char *save_files(tn_arena *arena, tn_strings names, const char *folder,
                              tn_bytes input) {
    const uint8_t *at = input.data, *end = at + input.size;
    for (uint32_t i = 0; i < names.count; i++) {
        const uint8_t *cut = i + 1 < names.count
                                 ? memmem(at, (size_t)(end - at), FILE_BREAK, strlen(FILE_BREAK))
                                 : NULL;
        save(tn_path_join(arena, folder, names.items[i]), at, (size_t)((cut ? cut : end) - at));
        at = cut ? cut + strlen(FILE_BREAK) : end;
    }
    return tn_path_join(arena, folder, names.items[0]);
}

typedef struct trial {
    const fuzz_target *target;
    const char *folder;
    tn_bytes input;
    tn_arena *arena;
} trial;

static bool run_trial(void *data, tn_error *error) {
    const trial *self = data;
    tn_strings names = tn_split(self->arena, self->target->files, ' ');
    const char *path = save_files(self->arena, names, self->folder, self->input);
    bool read = self->target->read(self->arena, path, error);
    if (!read)
        check_contains(error->message, self->folder); /* a refusal names its file */
    return read;
}

bool fuzz_read(const fuzz_target *target, const char *folder, tn_bytes input, size_t cap_bytes,
               tn_error *error) {
    tn_context *context =
        tn_context_create((tn_context_options){.threads = 1, .memory_cap_bytes = cap_bytes});
    check(context);
    bool read =
        tn_guard(run_trial, &(trial){target, folder, input, tn_context_arena(context)}, error);
    tn_context_destroy(context);
    return read;
}
