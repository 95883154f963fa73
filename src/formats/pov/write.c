/* A scene, or only its declarations, in one file or spread over several. */
#include "formats/pov/writer.h"

#include "base/path.h"
#include "base/text.h"
#include "formats/axes.h"
#include "formats/side_files.h"

#include <string.h>

const char *tn_pov_identifier(pov_writer *writer, const char *name) {
    tn_arena *arena = writer->export->scratch;
    char first = tn_lower(*name);
    char *word = tn_format(arena, "%s%.32s", first >= 'a' && first <= 'z' ? "" : "N",
                           tn_plain_name(arena, name, ""));
    word[0] = (char)(tn_lower(word[0]) - 'a' + 'A');
    return tn_claim_name(&writer->identifiers, word);
}

void tn_pov_put_matrix(tn_buffer *out, const tn_transform *transform) {
    const tn_dvec3 rows[] = {transform->x, transform->y, transform->z, transform->origin};
    for (int i = 0; i < 12; i++) {
        double term = tn_axis(rows[i / 3], i % 3);
        tn_append_text(out, i == 0 ? " matrix <" : i % 3 ? "," : ", ");
        tn_append_real(out, fabs(term) < 1e-14 ? 0 : term, i < 9 ? 9 : 13);
    }
    tn_append_text(out, ">");
}

/* Moves `text` to a file of its own if `apart`, or else to the end of `out`. */
static void include_or_inline(tn_export *export, tn_buffer *out, bool apart, const char *name,
                              const tn_buffer *text) {
    if (apart) {
        tn_export_beside(export, name, tn_buffer_bytes(text));
        tn_appendf(out, "#include \"%s\"\n", name);
    } else {
        tn_append(out, text->data, text->size);
    }
}

static const char *tree_file(const pov_writer *writer, const char *kind) {
    return tn_format(writer->export->scratch, "%s%s.inc", kind, writer->base);
}

/* Returns each part's identifier, or NULL if it has no faces. */
static const char **put_meshes(pov_writer *writer, tn_buffer *out) {
    tn_export *export = writer->export;
    const tn_asset *asset = export->asset;
    const char **names = tn_new(export->scratch, const char *, asset->parts.count);
    for (uint32_t i = 0; i < asset->parts.count; i++) {
        const tn_part *part = &asset->parts.items[i];
        if (!part->mesh->face_count)
            continue;
        names[i] = tn_pov_identifier(writer, *part->name ? part->name : "mesh");
        tn_buffer text = {.arena = export->arena};
        bool apart = export->options->pov_layout == TN_POV_OBJECTS;
        tn_append_text(out, "\n");
        tn_pov_write_mesh(writer, apart ? &text : out, names[i], part->mesh);
        include_or_inline(export, out, apart,
                          tn_format(export->scratch, "objects/%s_%s.inc", writer->base, names[i]),
                          &text);
    }
    return names;
}

/* Declares one object that holds every placement, and returns its name; NULL if there are none. */
static const char *put_placements(pov_writer *writer, tn_buffer *out, const char **meshes) {
    const tn_asset *asset = writer->export->asset;
    tn_arena *scratch = writer->export->scratch;
    tn_placements placed = tn_asset_placements(scratch, asset);
    const char **node_names = tn_unique_node_names(scratch, asset);
    tn_buffer members = {.arena = scratch};
    uint32_t count = 0;
    tn_append_text(out, "\n");
    for (uint32_t i = 0; i < placed.count; i++) {
        tn_placement at = placed.items[i];
        if (!meshes[at.part] || tn_determinant(&at.world) == 0)
            continue;
        at.world.origin = tn_add(at.world.origin, asset->origin);
        tn_transform world = tn_placement_in(TN_Y_UP_LEFT_HANDED, &at.world);
        const char *name =
            tn_pov_identifier(writer, tn_format(scratch, "%.27sgroup", node_names[at.node]));
        tn_appendf(out, "#declare %s = object { %s", name, meshes[at.part]);
        if (!tn_is_identity(&world))
            tn_pov_put_matrix(out, &world);
        tn_append_text(out, " }\n");
        tn_appendf(&members, "  object { %s }\n", name);
        count++;
    }
    if (count == 0)
        return NULL;
    const char *name = tn_pov_identifier(writer, tn_format(scratch, "%.28s_all", asset->name));
    /* POV-Ray warns of a union of one. */
    tn_appendf(out, "\n#declare %s = %s {\n%s}\n", name, count > 1 ? "union" : "object",
               members.data);
    return name;
}

static void put_declarations(pov_writer *writer, tn_buffer *out, bool place) {
    tn_export *export = writer->export;
    tn_buffer textures = {.arena = export->arena};
    tn_pov_write_textures(writer, &textures);
    include_or_inline(export, out, export->options->pov_layout == TN_POV_PARTS,
                      tree_file(writer, "mat"), &textures);
    const char *all = put_placements(writer, out, put_meshes(writer, out));
    if (all && place)
        tn_appendf(out, "object { %s }\n", all);
}

static void put_point(tn_buffer *out, const char *before, tn_dvec3 point, const char *after) {
    const double terms[] = {point.x, point.z, point.y};
    tn_append_text(out, before);
    for (int i = 0; i < 3; i++) {
        tn_append_text(out, i ? ", " : "<");
        tn_append_real(out, terms[i], fabs(terms[i]) < 1e3 ? 6 : 12);
    }
    tn_appendf(out, ">%s", after);
}

/* From the front right and above, just far enough to fit the bounds in a picture of 4 by 3. One of
 * any other shape shows more. */
static void put_camera(tn_buffer *out, tn_box bounds, tn_dvec3 center) {
    const double focal_length = 1.8, margin = 1.08;
    tn_transform view = tn_frame(tn_d3(0, 0, 0), tn_d3(0.55, -1, 0.45), tn_d3(0, 0, 1));
    double distance = 0;
    for (int i = 0; i < 8 && !tn_box_is_empty(bounds); i++) {
        tn_dvec3 corner = tn_sub(tn_box_corner(bounds, i), tn_box_center(bounds));
        double half_height =
            fmax(fabs(tn_dot(corner, view.y)), 0.75 * fabs(tn_dot(corner, view.z)));
        distance = fmax(distance, tn_dot(corner, view.x) + 2 * half_height * focal_length * margin);
    }
    put_point(out, "camera {\n  location ", tn_step(center, view.x, distance > 0 ? distance : 1),
              "\n");
    tn_append_text(out, "  direction z * ");
    tn_append_real(out, focal_length, 3);
    tn_append_text(out, "\n  right x * max(image_width / image_height, 4 / 3)\n"
                        "  up y * max(image_height / image_width * 4 / 3, 1)\n");
    put_point(out, "  look_at ", center, "\n}\n");
}

static void put_lights(tn_buffer *out, tn_dvec3 center, double radius) {
    static const struct {
        tn_dvec3 way;
        const char *rest;
    } lights[] = {{{-0.35, -1, 1.2}, " rgb <1.05, 1, 0.92> }\n"},
                  {{1, -0.6, 0.25}, " rgb <0.4, 0.43, 0.5> shadowless }\n"},
                  {{-0.6, 1, 0.4}, " rgb 0.3 shadowless }\n"},
                  {{0, -0.5, -1}, " rgb 0.15 shadowless }\n"}};
    for (size_t i = 0; i < TN_COUNT(lights); i++)
        put_point(out, "light_source { ", tn_step(center, lights[i].way, 20 * radius),
                  lights[i].rest);
}

static void put_scene(pov_writer *writer, tn_buffer *out) {
    tn_export *export = writer->export;
    bool tree = export->options->pov_layout == TN_POV_PARTS;
    tn_box bounds = tn_asset_bounds(export->asset);
    tn_dvec3 center = tn_add(tn_box_center(bounds), export->asset->origin);
    double radius = tn_box_diagonal(bounds) > 0 ? tn_box_diagonal(bounds) / 2 : 1;
    tn_buffer meshes = {.arena = export->arena}, camera = meshes, lights = meshes;
    tn_append_text(out, "#version 3.7;\nglobal_settings { assumed_gamma 1 }\n"
                        "background { rgb <0.42, 0.45, 0.5> }\n\n");
    put_camera(&camera, bounds, center);
    put_lights(&lights, center, radius);
    include_or_inline(export, out, tree, tree_file(writer, "cam"), &camera);
    include_or_inline(export, out, tree, tree_file(writer, "lamp"), &lights);
    tn_append_text(out, "\n");
    put_declarations(writer, tree ? &meshes : out, true);
    include_or_inline(export, out, tree, tree_file(writer, "mesh"), &meshes);
    if (!tree)
        return;
    const char *name = tn_path_name(export->path);
    tn_buffer settings = {.arena = export->arena};
    tn_append_text(&settings, "Width=800\nHeight=600\nAntialias=on\n");
    if (!strpbrk(name, "\"\r\n"))
        tn_appendf(&settings, "Input_File_Name=\"%s\"\n", name);
    tn_export_beside(export, tn_format(export->scratch, "INI%s.ini", writer->base),
                     tn_buffer_bytes(&settings));
}

bool tn_pov_write(tn_export *export) {
    bool scene = tn_path_has_extension(export->path, "pov");
    const char *base = tn_include_base(export->scratch, export->path, export->options->side_tags);
    pov_writer writer = {export, base, tn_map_new(export->scratch, 0), NULL};
    tn_buffer out = {.arena = export->arena};
    tn_export_keeps(export, ~(unsigned)TN_KEEPS_STROKES);
    tn_append_text(&out, "// Tenon " TN_VERSION
                         ". Metres, Y up, left-handed. Render it from this folder.\n");
    if (scene)
        put_scene(&writer, &out);
    else
        put_declarations(&writer, &out, false);
    export->bytes = tn_buffer_bytes(&out);
    return true;
}
