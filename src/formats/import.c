#include "formats/import.h"

#include "base/context.h"
#include "base/path.h"
#include "base/text.h"
#include "mesh/weld.h"

enum {
    MOST_LOSSES = 100 /* more are not worth reading */
};

bool tn_import_open(tn_arena *arena, tn_import *import) {
    tn_arena *scratch = import->scratch = tn_arena_child(arena);
    import->asset =
        tn_asset_new(arena, tn_valid_utf8(scratch, tn_path_stem(scratch, import->path)));
    import->texture_files = tn_map_new(scratch, 0);
    return tn_import_load(import, import->path, &import->file) &&
           (import->file.size || tn_import_fail(import, "the file is empty"));
}

/* The text may quote the file, so it is made safe to print. */
__attribute__((format(printf, 2, 0))) static const char *
located(tn_import *import, const char *format, va_list arguments) {
    tn_buffer text = {.arena = import->scratch};
    tn_append_text(&text, import->within ? import->within : import->path);
    if (import->line)
        tn_appendf(&text, ":%u", import->line);
    tn_append_text(&text, ": ");
    tn_vappendf(&text, format, arguments);
    return tn_printable(import->scratch, text.data);
}

void tn_import_error(tn_import *import, const char *format, ...) {
    if (import->failed)
        return;
    va_list arguments;
    va_start(arguments, format);
    tn_error_set(import->error, TN_ERROR_INPUT, "%s", located(import, format, arguments));
    va_end(arguments);
    import->failed = true;
}

bool tn_import_over_limit(tn_import *import, const char *things, uint64_t limit) {
    if (!import->failed) {
        tn_import_error(import, "over the limit of %llu %s", (unsigned long long)limit, things);
        import->error->kind = TN_ERROR_LIMIT;
    }
    return false;
}

void tn_import_warn(tn_import *import, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    tn_warn(tn_context_of(import->scratch), "%s", located(import, format, arguments));
    va_end(arguments);
}

void tn_import_loses(tn_import *import, const char *format, ...) {
    tn_buffer what = {.arena = import->scratch};
    va_list arguments;
    va_start(arguments, format);
    tn_vappendf(&what, format, arguments);
    va_end(arguments);
    tn_asset *asset = import->asset;
    const char *text = tn_printable(import->scratch, what.data);
    if (import->failed || asset->unread.count >= MOST_LOSSES ||
        tn_strings_find(asset->unread, text) != TN_NONE)
        return;
    tn_push(asset->arena, &asset->unread, tn_string(asset->arena, text));
    if (!import->options->ignore_losses)
        tn_warn(tn_context_of(import->scratch), "%s: left out: %s", import->path, text);
}

bool tn_import_count(tn_import *import, uint64_t triangles) {
    tn_checkpoint(tn_context_of(import->scratch));
    import->triangles += triangles;
    return import->triangles <= TN_MAX_TRIANGLES ||
           tn_import_over_limit(import, "triangles", TN_MAX_TRIANGLES);
}

bool tn_import_expect(tn_import *import, double faces) {
    import->expected_triangles += faces > 0 ? faces : 0;
    return import->expected_triangles <= TN_MAX_TRIANGLES ||
           tn_import_over_limit(import, "triangles", TN_MAX_TRIANGLES);
}

static const char *kept_name(tn_import *import, const char *name) {
    const char *at = name;
    while (*at && (unsigned char)*at < 0x80)
        at++;
    return tn_string(import->asset->arena, *at ? tn_valid_utf8(import->scratch, name) : name);
}

uint32_t tn_import_part(tn_import *import, const char *name, tn_mesh *mesh) {
    tn_asset *asset = import->asset;
    tn_push(asset->arena, &asset->parts, (tn_part){.name = kept_name(import, name), .mesh = mesh});
    return asset->parts.count - 1;
}

uint32_t tn_import_node(tn_import *import, tn_node node) {
    tn_asset *asset = import->asset;
    if (asset->nodes.count >= TN_MAX_NODES)
        tn_import_over_limit(import, "nodes", TN_MAX_NODES);
    node.name = kept_name(import, node.name);
    tn_push(asset->arena, &asset->nodes, node);
    tn_push(import->scratch, &import->roles, (tn_role){0});
    return asset->nodes.count - 1;
}

uint32_t tn_import_material(tn_import *import, const char *name) {
    tn_asset *asset = import->asset;
    tn_push(asset->arena, &asset->materials, tn_material_defaults(kept_name(import, name)));
    return asset->materials.count - 1;
}

tn_motion *tn_import_motion(tn_import *import) {
    if (!import->motion)
        import->asset->motion = import->motion = tn_new(import->asset->arena, tn_motion, 1);
    import->asset->rigged = true;
    return import->motion;
}

tn_node_rig *tn_import_node_rig(tn_import *import, uint32_t id) {
    tn_motion *motion = tn_import_motion(import);
    while (motion->nodes.count <= id)
        tn_push(import->asset->arena, &motion->nodes, (tn_node_rig){0});
    return &motion->nodes.items[id];
}

tn_part_rig *tn_import_part_rig(tn_import *import, uint32_t id) {
    tn_motion *motion = tn_import_motion(import);
    while (motion->parts.count <= id)
        tn_push(import->asset->arena, &motion->parts, (tn_part_rig){0});
    return &motion->parts.items[id];
}

void tn_import_mesh(tn_import *import, const char *name, tn_mesh *mesh) {
    tn_import_node(
        import, (tn_node){name, TN_NONE, tn_import_part(import, name, mesh), .local = TN_IDENTITY});
}

void tn_import_weld(tn_arena *scratch, tn_mesh *mesh) {
    uint32_t *labels = tn_new(scratch, uint32_t, mesh->vertex_count), kept = 0;
    tn_weld(scratch, labels, mesh->positions, mesh->vertex_count, 0);
    for (uint32_t v = 0; v < mesh->vertex_count; v++)
        if (labels[v] == kept)
            mesh->positions[kept++] = mesh->positions[v];
    mesh->vertex_count = kept;
    for (uint32_t c = 0; c < mesh->corner_count; c++)
        mesh->corner_vertices[c] = labels[mesh->corner_vertices[c]];
}

#define FAR_M 1e4
#define FAR_IN_SIZES 100

/* A round point amid bounds that lie far off; otherwise zero. */
static tn_dvec3 survey_origin(tn_box bounds) {
    tn_dvec3 center = tn_box_center(bounds);
    bool far = tn_length(center) > fmax(FAR_M, FAR_IN_SIZES * tn_box_diagonal(bounds)) &&
               tn_finite(tn_narrow(center));
    return far ? tn_d3(round(center.x), round(center.y), round(center.z)) : tn_d3(0, 0, 0);
}

void tn_import_recenter(tn_asset *asset) {
    tn_node *nodes = asset->nodes.items;
    bool any_far = false;
    for (uint32_t i = 0; i < asset->nodes.count; i++)
        any_far |= tn_length(nodes[i].local.origin) > FAR_M;
    if (!any_far || asset->rigged)
        return;
    tn_dvec3 shift = survey_origin(tn_asset_bounds(asset));
    asset->origin = tn_add(asset->origin, shift);
    for (uint32_t i = 0; i < asset->nodes.count; i++)
        if (nodes[i].parent == TN_NONE)
            nodes[i].local.origin = tn_sub(nodes[i].local.origin, shift);
    for (uint32_t i = 0; i < asset->colliders.count; i++)
        asset->colliders.items[i].frame.origin =
            tn_sub(asset->colliders.items[i].frame.origin, shift);
}

tn_vec3 *tn_import_points(tn_import *import, tn_arena *arena, const tn_dvec3 *points,
                          uint32_t count) {
    tn_box bounds = TN_EMPTY_BOX;
    for (uint32_t i = 0; i < count; i++)
        bounds = tn_box_with(bounds, points[i]);
    tn_dvec3 origin = import->asset->origin = survey_origin(bounds);
    tn_vec3 *narrow = tn_new(arena, tn_vec3, count);
    for (uint32_t i = 0; i < count; i++)
        narrow[i] = tn_narrow(tn_sub(points[i], origin));
    return narrow;
}

tn_mesh *tn_point_cloud(tn_arena *arena, const tn_vec3 *points, const tn_vec4 *colors,
                        uint32_t count) {
    tn_mesh *holder = tn_mesh_new(arena, 0, 0, 0), *cloud = tn_mesh_new(arena, count, count, count);
    for (uint32_t i = 0; i < count; i++) {
        cloud->positions[i] = points[i];
        cloud->face_starts[i] = cloud->corner_vertices[i] = i;
    }
    cloud->colors = tn_copy(arena, colors, count);
    holder->strokes = cloud;
    return holder;
}
