/* MTL, with both the Phong statements and the PBR ones. */
#include "formats/obj/records.h"

#include "base/digits.h"
#include "base/path.h"
#include "base/text.h"
#include "formats/loose_maps.h"
#include "formats/side_files.h"

enum {
    WHOLE = 0, /* an image is written whole, or one of its channels alone */
    GREEN = 1,
    BLUE = 2,
    IMAGE_FORMS
};

typedef struct mtl_writer {
    tn_export *export;
    tn_buffer out;
    const char **files; /* for each texture and form; "" if it is left out */
} mtl_writer;

static tn_bytes channel_file(tn_export *export, const tn_texture *texture, uint32_t channel) {
    tn_arena *scratch = tn_arena_child(export->scratch);
    tn_texture grey = {.name = texture->name};
    tn_image image = texture->image;
    if (image.pixels || (texture->file.size &&
                         tn_image_decode(scratch, texture->file, false, &image, &(tn_error){0}))) {
        image = tn_image_converted(scratch, &image, 3);
        grey.image = tn_image_new(scratch, image.width, image.height, 1);
        for (size_t i = 0; i < (size_t)image.width * image.height; i++)
            grey.image.pixels[i] = image.pixels[3 * i + channel];
    }
    tn_bytes file = tn_export_image(export, &grey, false);
    tn_arena_free(scratch);
    return file;
}

static const char *image_file(mtl_writer *writer, uint32_t index, uint32_t form) {
    static const char *const suffixes[] = {[WHOLE] = "", [GREEN] = "_roughness", [BLUE] = "_metal"};
    tn_export *export = writer->export;
    const tn_texture *texture = &export->asset->textures.items[index];
    const char **name = &writer->files[index * IMAGE_FORMS + form];
    if (*name)
        return *name;
    tn_bytes file = form == WHOLE ? tn_export_image(export, texture, false)
                                  : channel_file(export, texture, form);
    const char *stem = tn_format(export->scratch, "%s%s", texture->name, suffixes[form]);
    return *name = file.size ? tn_export_image_beside(export, stem, file) : "";
}

static void put_numbers(tn_buffer *out, const char *key, const float *values, size_t count,
                        const char *end) {
    tn_appendf(out, "%s ", key);
    tn_append_floats(out, values, count, " ");
    tn_append_text(out, end);
}

static void put_map(mtl_writer *writer, const char *key, const tn_texture_use *use, uint32_t form,
                    float strength) {
    if (use->texture == TN_NONE)
        return;
    if (use->uv_set != 0) {
        tn_export_loses(writer->export, "textures on UV sets after the first");
        return;
    }
    const char *file = image_file(writer, use->texture, form);
    if (!*file)
        return;
    tn_buffer *out = &writer->out;
    tn_appendf(out, "%s ", key);
    if (strength != 1)
        put_numbers(out, "-bm", &strength, 1, " ");
    if (use->wrap_u == TN_WRAP_CLAMP && use->wrap_v == TN_WRAP_CLAMP)
        tn_append_text(out, "-clamp on ");
    else if (use->wrap_u != TN_WRAP_REPEAT || use->wrap_v != TN_WRAP_REPEAT)
        tn_export_loses(writer->export, "mirrored or mixed texture wrapping");
    if (!tn_same(use->scale, tn_v2(1, 1)) || !tn_same(use->offset, tn_v2(0, 0))) {
        put_numbers(out, "-s", (float[]){use->scale.x, use->scale.y, 1}, 3, " ");
        put_numbers(out, "-o", (float[]){use->offset.x, 1 - use->scale.y - use->offset.y, 0}, 3,
                    " ");
    }
    if (use->rotation != 0)
        tn_export_loses(writer->export, "the rotation of textures");
    tn_appendf(out, "%s\n", file);
}

static void put_material(mtl_writer *writer, const tn_material *material, const char *name) {
    tn_buffer *out = &writer->out;
    const tn_texture_use *slots = material->slots;
    tn_vec4 color = material->color;
    tn_vec3 glow = material->emission;
    bool opaque = material->alpha_mode == TN_ALPHA_OPAQUE;
    tn_appendf(out, "\nnewmtl %s\n", name);
    put_numbers(out, "Kd", (float[]){color.x, color.y, color.z}, 3, "\n");
    tn_append_text(out, "Ks 0.5 0.5 0.5\nillum 2\n");
    put_numbers(out, "Ke", (float[]){glow.x, glow.y, glow.z}, 3, "\n");
    put_numbers(out, "Ns", (float[]){tn_shininess_of_roughness(material->roughness)}, 1, "\n");
    put_numbers(out, "Ni", &material->ior, 1, "\n");
    put_numbers(out, "d", (float[]){opaque ? 1 : color.w}, 1, "\n");
    put_numbers(out, "Pr", &material->roughness, 1, "\n");
    put_numbers(out, "Pm", &material->metal, 1, "\n");
    put_map(writer, "map_Kd", &slots[TN_SLOT_COLOR], WHOLE, 1);
    if (!opaque)
        put_map(writer, "map_d", &slots[TN_SLOT_COLOR], WHOLE, 1);
    put_map(writer, "map_Ke", &slots[TN_SLOT_EMISSION], WHOLE, 1);
    put_map(writer, "map_Bump", &slots[TN_SLOT_NORMAL], WHOLE, material->normal_scale);
    put_map(writer, "map_Pr", &slots[TN_SLOT_METAL_ROUGH], GREEN, 1);
    put_map(writer, "map_Pm", &slots[TN_SLOT_METAL_ROUGH], BLUE, 1);
    put_map(writer, "map_AO", &slots[TN_SLOT_OCCLUSION], WHOLE, 1);
    if (material->double_sided || material->unlit || material->alpha_mode == TN_ALPHA_MASK)
        tn_export_loses(writer->export,
                        "the two-sided, unlit and alpha-mask settings of materials");
}

const char *tn_mtl_write(tn_export *export, const char *const *names) {
    const tn_asset *asset = export->asset;
    tn_arena *scratch = export->scratch;
    mtl_writer writer = {export,
                         {.arena = export->arena},
                         tn_new(scratch, const char *, (size_t)asset->textures.count *IMAGE_FORMS)};
    tn_append_text(&writer.out, "# Tenon " TN_VERSION "\n");
    for (uint32_t i = 0; i < asset->materials.count; i++)
        put_material(&writer, &asset->materials.items[i], names[i]);
    const char *name = tn_mtl_name(scratch, export->path, export->options->side_tags);
    tn_export_beside(export, name, tn_buffer_bytes(&writer.out));
    return name;
}
