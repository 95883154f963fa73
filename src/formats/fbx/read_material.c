/* FBX's own materials are Lambert and Phong. Maya and 3ds Max add physical ones as properties under
 * their own names, and Blender puts its physical values in Phong's places. */
#include "formats/fbx/reader.h"

#include "base/base64.h"
#include "base/path.h"
#include "formats/loose_maps.h"

#include "base/random.h"
#include <string.h>

typedef enum input {
    COLOR,
    METAL,
    ROUGHNESS,
    EMISSION,
    NORMAL,
    OCCLUSION,
    OPACITY,
    INPUT_COUNT
} input;

/* The names of one kind of material's properties, after `prefix`. Any may be NULL. */
typedef struct shader {
    const char *prefix;
    const char *values[EMISSION + 1], *maps[INPUT_COUNT];
    const char *switches[INPUT_COUNT]; /* at 0, the map is not used */
    const char *color_weight, *emission_weight, *transmission, *coat, *coat_roughness;
    const char *glossy; /* at 1, roughness is given as its complement */
} shader;

// clang-format off
static const shader shaders[] = {
    {"Maya|", /* Stingray PBS */
     {"base_color", "metallic", "roughness", "emissive"},
     {"TEX_color_map", "TEX_metallic_map", "TEX_roughness_map", "TEX_emissive_map", "TEX_normal_map", "TEX_ao_map"},
     {"use_color_map", "use_metallic_map", "use_roughness_map", "use_emissive_map", "use_normal_map", "use_ao_map"},
     .emission_weight = "emissive_intensity"},
    {"Maya|", /* Standard Surface, and Arnold's */
     {"baseColor", "metalness", "specularRoughness", "emissionColor"},
     {"baseColor", "metalness", "specularRoughness", "emissionColor", "normalCamera", NULL, "opacity"},
     {NULL}, "base", "emission", "transmission", "coat", "coatRoughness", NULL},
    {"3dsMax|Parameters|", /* OpenPBR */
     {"base_color", "base_metalness", "specular_roughness", "emission_color"},
     {"base_color_map", "base_metalness_map", "specular_roughness_map", "emission_color_map", "bump_map", NULL, "geometry_opacity_map"},
     {NULL}, "base_weight", "emission_weight", "transmission_weight", "coat_weight", "coat_roughness", NULL},
    {"3dsMax|Parameters|", /* Physical */
     {"base_color", "metalness", "roughness", "emit_color"},
     {"base_color_map", "metalness_map", "roughness_map", "emit_color_map", "bump_map", NULL, "cutout_map"},
     {"base_color_map_on", "metalness_map_on", "roughness_map_on", "emit_color_map_on", "bump_map_on", NULL, "cutout_map_on"},
     "base_weight", "emission", "transparency", "coating", "coat_roughness", "roughness_inv"},
    {"3dsMax|main|", /* glTF */
     {"baseColor", "metalness", "roughness", "emissionColor"},
     {"baseColorMap", "metalnessMap", "roughnessMap", "emissionMap", "normalMap", "ambientOcclusionMap", "AlphaMap"},
     .glossy = NULL},
    {"3dsMax|main|", /* PBR, metal and roughness */
     {"baseColor", "metalness", "roughness", "emit_color"},
     {"base_color_map", "metalness_map", "roughness_map", "emit_color_map", "norm_map", "ao_map", "opacity_map"},
     .glossy = "useGlossiness"},
    {"3dsMax|main|", /* PBR, specular and glossiness */
     {"baseColor", NULL, "glossiness", "emit_color"},
     {"base_color_map", NULL, "glossiness_map", "emit_color_map", "norm_map", "ao_map", "opacity_map"},
     .glossy = "useGlossiness"},
};

static const char *const phong_maps[INPUT_COUNT][2] = {
    [COLOR]     = {"DiffuseColor",      "Diffuse"},
    [METAL]     = {"ReflectionFactor",  NULL},
    [ROUGHNESS] = {"ShininessExponent", "Shininess"},
    [EMISSION]  = {"EmissiveColor",     "EmissiveFactor"},
    [NORMAL]    = {"NormalMap",         "Bump"},
    [OPACITY]   = {"TransparentColor",  "TransparencyFactor"},
};
// clang-format on

typedef struct material_reader {
    fbx_reader *reader;
    const fbx_object *source;
    tn_material *material;
    fbx_object *textures[INPUT_COUNT];
    bool glossy, bumps; /* the roughness map is inverted; the normal map may hold heights */
} material_reader;

/* Textures ----------------------------------------------------------------------------------- */

static const char *file_name_of(const fbx_object *object) {
    static const char *const keys[] = {"RelativeFilename", "FileName", "Filename"};
    for (size_t i = 0; object && i < TN_COUNT(keys); i++)
        if (*child_text(object->record, keys[i]))
            return child_text(object->record, keys[i]);
    return "";
}

/* The texture at a property, if it leads to an image. Of several layers that is the lowest. */
static fbx_object *texture_at(const material_reader *job, const char *property) {
    enum {
        MOST_STEPS = 8
    };
    const fbx_link *links = job->source->members.items;
    fbx_object *texture = NULL;
    for (uint32_t i = job->source->members.count; property && i-- > 0;)
        if (tn_equal_any_case(links[i].property, property) &&
            strstr(links[i].object->type, "Texture"))
            texture = links[i].object;
    for (int step = 0; texture && step < MOST_STEPS; step++) {
        if (*file_name_of(texture) || tn_fbx_member(texture, "Video"))
            return texture;
        if (is_a(texture, "LayeredTexture", NULL) && texture->members.count > 1)
            tn_import_loses(job->reader->import, "the upper layers of layered textures");
        texture = tn_fbx_member(texture, "Texture");
    }
    return NULL;
}

/* A text file has it in base64, in pieces. */
static tn_bytes content_of(const fbx_scene *scene, const fbx_object *video) {
    const fbx_record *content = video ? child_named(video->record, "Content") : NULL;
    if (!scene->text)
        return value_at(content, 0).text;
    tn_buffer bytes = {.arena = scene->import->scratch};
    for (uint32_t i = 0; content && i < content->values.count; i++) {
        tn_bytes piece = value_at(content, i).text;
        uint8_t *data = tn_copy(bytes.arena, piece.data, piece.size);
        if (piece.size && tn_decode_base64(data, &piece.size))
            tn_append(&bytes, data, piece.size);
    }
    return tn_buffer_bytes(&bytes);
}

/* Of the videos that name one file, only the first holds its bytes. */
static void find_embedded(fbx_reader *reader) {
    reader->embedded = tn_map_new(reader->import->scratch, 0);
    for (uint32_t i = reader->scene.objects.count; i-- > 0;) {
        const fbx_object *video = &reader->scene.objects.items[i];
        if (is_a(video, "Video", NULL) &&
            value_at(child_named(video->record, "Content"), 0).text.size)
            *tn_map_slot(&reader->embedded, tn_hash_text(file_name_of(video))) = i;
    }
}

static uint32_t read_image(fbx_reader *reader, const fbx_object *texture) {
    tn_import *import = reader->import;
    fbx_object *video = tn_fbx_member(texture, "Video");
    const char *name = *file_name_of(texture) ? file_name_of(texture) : file_name_of(video);
    if (!reader->embedded.arena)
        find_embedded(reader);
    if (!video || !value_at(child_named(video->record, "Content"), 0).text.size) {
        uint32_t holder =
            tn_map_get(&reader->embedded, tn_hash_text(video ? file_name_of(video) : name));
        video = holder == TN_NONE ? NULL : &reader->scene.objects.items[holder];
    }
    if (!video)
        return *name ? tn_import_texture_file(import, tn_path_folder(import->scratch, import->path),
                                              name)
                     : TN_NONE;
    name = tn_path_stem(import->scratch, strrchr(name, '\\') ? strrchr(name, '\\') + 1 : name);
    if (video->index == TN_NONE)
        video->index = tn_import_texture_bytes(import, *name ? name : "texture",
                                               content_of(&reader->scene, video));
    return video->index;
}

/* FBX scales, turns and then moves UVs whose v runs up the image. Blender writes the inverse of
 * its scale, and its angle reversed and in radians. */
static void place_texture(const fbx_scene *scene, const fbx_object *texture, tn_texture_use *use) {
    tn_dvec3 shift = tn_fbx_vector(texture, "Translation", tn_d3(0, 0, 0));
    tn_dvec3 scale = tn_fbx_vector(texture, "Scaling", tn_d3(1, 1, 1));
    double angle = tn_fbx_vector(texture, "Rotation", tn_d3(0, 0, 0)).z *
                   (scene->from_blender ? -1 : TN_DEGREE);
    if (scene->from_blender)
        scale = tn_d3(1 / scale.x, 1 / scale.y, 1);
    tn_dvec3 offset = tn_d3(shift.x - sin(angle) * scale.y, 1 - shift.y - cos(angle) * scale.y, 0);
    if (!tn_finite(tn_narrow(offset)) || !tn_finite(tn_narrow(scale)) || scale.x * scale.y == 0)
        return;
    use->scale = tn_v2((float)scale.x, (float)scale.y);
    use->rotation = (float)angle + 0;
    use->offset = tn_v2((float)offset.x, (float)offset.y);
}

static tn_texture_use use_of(const material_reader *job, input which) {
    const fbx_object *texture = job->textures[which];
    tn_texture_use use =
        tn_texture_use_defaults(texture ? read_image(job->reader, texture) : TN_NONE);
    if (use.texture == TN_NONE)
        return use;
    use.wrap_u = tn_fbx_number(texture, "WrapModeU", 0) == 1 ? TN_WRAP_CLAMP : TN_WRAP_REPEAT;
    use.wrap_v = tn_fbx_number(texture, "WrapModeV", 0) == 1 ? TN_WRAP_CLAMP : TN_WRAP_REPEAT;
    place_texture(&job->reader->scene, texture, &use);
    return use;
}

static const char *uv_name_of(const material_reader *job, input which, input otherwise) {
    const fbx_object *texture =
        job->textures[which] ? job->textures[which] : job->textures[otherwise];
    return texture ? text_at(tn_fbx_property(texture, "UVSet"), FBX_FIRST_VALUE) : NULL;
}

/* A map replaces its value, where glTF's multiplies it. */
static void apply_maps(const material_reader *job) {
    tn_material *material = job->material;
    tn_loose_maps maps = tn_no_loose_maps();
    material->slots[TN_SLOT_COLOR] = use_of(job, COLOR);
    *(job->bumps ? &maps.bump : &material->slots[TN_SLOT_NORMAL]) = use_of(job, NORMAL);
    material->slots[TN_SLOT_EMISSION] = use_of(job, EMISSION);
    material->slots[TN_SLOT_OCCLUSION] = use_of(job, OCCLUSION);
    maps.roughness = use_of(job, ROUGHNESS);
    maps.metal = use_of(job, METAL);
    maps.opacity = use_of(job, OPACITY);
    maps.glossy = job->glossy;
    if (job->textures[COLOR])
        material->color = tn_v4(1, 1, 1, material->color.w);
    material->color.w = job->textures[OPACITY] ? 1 : material->color.w;
    material->roughness = job->textures[ROUGHNESS] ? 1 : material->roughness;
    material->metal = job->textures[METAL] ? 1 : material->metal;
    tn_apply_loose_maps(job->reader->import, material, &maps);
    *tn_last(&job->reader->uv_names) =
        (fbx_uv_names){{[TN_SLOT_COLOR] = uv_name_of(job, COLOR, OPACITY),
                        [TN_SLOT_NORMAL] = uv_name_of(job, NORMAL, NORMAL),
                        [TN_SLOT_METAL_ROUGH] = uv_name_of(job, ROUGHNESS, METAL),
                        [TN_SLOT_OCCLUSION] = uv_name_of(job, OCCLUSION, OCCLUSION),
                        [TN_SLOT_EMISSION] = uv_name_of(job, EMISSION, EMISSION)}};
}

/* Values ------------------------------------------------------------------------------------- */

static float unit(double value) {
    return value > 0 ? (float)fmin(value, 1) : 0;
}

static void set_colors(const material_reader *job, tn_dvec3 color, double opacity, tn_dvec3 glow,
                       double strength) {
    glow = tn_scale(job->textures[EMISSION] ? tn_d3(1, 1, 1) : glow, strength);
    job->material->color = tn_v4(unit(color.x), unit(color.y), unit(color.z), unit(opacity));
    job->material->emission = tn_finite(tn_narrow(glow)) ? tn_narrow(glow) : tn_v3(0, 0, 0);
}

/* Exporters disagree on which way transparency runs, and none means a wholly clear surface. */
static double phong_opacity(const fbx_object *source) {
    fbx_object own = {.properties = source->properties};
    tn_dvec3 clear = tn_fbx_vector(source, "TransparentColor", tn_d3(1, 1, 1));
    double opacity = tn_fbx_number(&own, "Opacity",
                                   1 - tn_fbx_number(source, "TransparencyFactor", 0) *
                                           (clear.x + clear.y + clear.z) / 3);
    return opacity > 0 ? opacity : 1;
}

/* As Blender's importer reads it, but Autodesk's reflection is a mirror's coat and not metal. */
static void read_phong(material_reader *job) {
    const fbx_object *source = job->source;
    const fbx_scene *scene = &job->reader->scene;
    for (input which = 0; which < INPUT_COUNT; which++) {
        job->textures[which] = texture_at(job, phong_maps[which][0]);
        job->bumps |= which == NORMAL && !job->textures[which];
        if (!job->textures[which])
            job->textures[which] = texture_at(job, phong_maps[which][1]);
    }
    job->glossy = scene->from_autodesk;
    set_colors(job,
               tn_fbx_vector(source, "DiffuseColor",
                             tn_fbx_vector(source, "Diffuse", tn_d3(0.8, 0.8, 0.8))),
               phong_opacity(source), tn_fbx_vector(source, "EmissiveColor", tn_d3(0, 0, 0)),
               tn_fbx_number(source, "EmissiveFactor", 1));
    bool matt = tn_equal_any_case(child_text(source->record, "ShadingModel"), "lambert");
    fbx_object own = {.properties = source->properties};
    double exponent =
        tn_fbx_number(&own, "Shininess", tn_fbx_number(source, "ShininessExponent", 20));
    job->material->roughness = matt ? 1 : unit(1 - sqrt(fmax(exponent, 0)) / 10);
    job->material->metal =
        scene->from_autodesk ? 0 : unit(tn_fbx_number(source, "ReflectionFactor", 0));
    if (scene->from_blender && job->textures[NORMAL])
        job->material->normal_scale =
            (float)TN_CLAMP(tn_fbx_number(source, "BumpFactor", 1), 0, 100);
}

static const char *full_name(const material_reader *job, const shader *kind, const char *name) {
    return tn_format(job->reader->import->scratch, "%s%s", kind->prefix, name ? name : "");
}

static double number_of(const material_reader *job, const shader *kind, const char *name,
                        double otherwise) {
    return name ? tn_fbx_number(job->source, full_name(job, kind, name), otherwise) : otherwise;
}

/* The first whose values the material all has, or NULL. */
static const shader *shader_of(const material_reader *job) {
    for (const shader *kind = shaders; kind < shaders + TN_COUNT(shaders); kind++) {
        bool has_all = true;
        for (input which = 0; which <= EMISSION && has_all; which++)
            has_all = !kind->values[which] ||
                      tn_fbx_property(job->source, full_name(job, kind, kind->values[which]));
        if (has_all)
            return kind;
    }
    return NULL;
}

static void read_layers(const material_reader *job, const shader *kind) {
    tn_layers *layers = &job->material->layers;
    layers->transmission = unit(number_of(job, kind, kind->transmission, 0));
    layers->clearcoat = unit(number_of(job, kind, kind->coat, 0));
    layers->clearcoat_roughness =
        layers->clearcoat > 0 ? unit(number_of(job, kind, kind->coat_roughness, 0)) : 0;
    layers->present = (layers->transmission > 0 ? 1U << TN_LAYER_TRANSMISSION : 0) |
                      (layers->clearcoat > 0 ? 1U << TN_LAYER_CLEARCOAT : 0);
}

static void read_physical(material_reader *job, const shader *kind) {
    for (input which = 0; which < INPUT_COUNT; which++)
        if (kind->maps[which] && number_of(job, kind, kind->switches[which], 1) != 0)
            job->textures[which] = texture_at(job, full_name(job, kind, kind->maps[which]));
    job->glossy = number_of(job, kind, kind->glossy, 0) == 1;
    job->bumps =
        tn_equal(kind->maps[NORMAL], "bump_map") || tn_equal(kind->maps[NORMAL], "normalCamera");
    tn_dvec3 color =
        tn_fbx_vector(job->source, full_name(job, kind, kind->values[COLOR]), tn_d3(1, 1, 1));
    set_colors(
        job, tn_scale(color, number_of(job, kind, kind->color_weight, 1)),
        number_of(job, kind, "opacity", 1),
        tn_fbx_vector(job->source, full_name(job, kind, kind->values[EMISSION]), tn_d3(0, 0, 0)),
        number_of(job, kind, kind->emission_weight, 1));
    float roughness = unit(number_of(job, kind, kind->values[ROUGHNESS], 1));
    job->material->roughness = job->glossy ? 1 - roughness : roughness;
    job->material->metal = unit(number_of(job, kind, kind->values[METAL], 0));
    read_layers(job, kind);
}

static void report_other_maps(const material_reader *job) {
    static const char *const unread[] = {"SpecularColor", "SpecularFactor", "ReflectionColor",
                                         "DisplacementColor", "VectorDisplacementColor"};
    for (size_t i = 0; i < TN_COUNT(unread); i++)
        if (texture_at(job, unread[i]))
            tn_import_loses(job->reader->import, "specular, reflection or displacement maps");
}

uint32_t tn_fbx_material(fbx_reader *reader, fbx_object *material) {
    tn_import *import = reader->import;
    if (material->index != TN_NONE)
        return material->index;
    material->index = tn_import_material(import, material->name);
    tn_push(import->scratch, &reader->uv_names, (fbx_uv_names){0});
    material_reader job = {reader, material, .material = tn_last(&import->asset->materials)};
    job.material->id = material->index + 1;
    const shader *kind = shader_of(&job);
    if (kind)
        read_physical(&job, kind);
    else
        read_phong(&job);
    apply_maps(&job);
    report_other_maps(&job);
    return material->index;
}
