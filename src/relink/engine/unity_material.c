/* What a Unity material's properties mean to its shader: Standard and the legacy ones of the
 * built-in pipeline, URP's, HDRP's, or one of the project's own. */
#include "base/path.h"
#include "base/random.h"
#include "base/text.h"
#include "relink/engine/unity.h"
#include "relink/engine/unity_properties.h"
#include "relink/engine/values.h"

#include <string.h>

typedef enum family {
    CUSTOM,
    LEGACY,
    STANDARD,
    URP,
    HDRP
} family;

typedef enum trait {
    SPECULAR = 1, /* a specular map in place of a metallic one */
    ROUGH = 2,    /* a roughness map in the specular map's slot */
    UNLIT = 4,
    BUMPED = 8, /* the rest are for legacy shaders, which have no switches */
    BLENDED = 16,
    CUT_OUT = 32,
    NO_TINT = 64,
    NO_MAP = 128
} trait;

typedef struct shader {
    const char *guid;     /* NULL for one that is built in */
    uint64_t first, last; /* of such ones' file IDs */
    family family;
    unsigned traits;
} shader;

// clang-format off
static const shader shaders[] = {
    {NULL,    46,    46, STANDARD, 0},
    {NULL,    45,    45, STANDARD, SPECULAR},
    {NULL,    47,    47, STANDARD, ROUGH},                    /* Autodesk Interactive */
    {NULL,   210,   211, STANDARD, 0},                        /* Particles/Standard */
    {NULL,     2,     2, LEGACY,   BUMPED},                   /* Bumped Diffuse */
    {NULL,     4,     4, LEGACY,   BUMPED},                   /* Bumped Specular */
    {NULL,     8,     9, LEGACY,   BUMPED},                   /* Parallax */
    {NULL,    30,    36, LEGACY,   BUMPED | BLENDED},         /* Transparent */
    {NULL,    50,    54, LEGACY,   BUMPED | CUT_OUT},         /* Transparent/Cutout */
    {NULL,   200,   209, LEGACY,   UNLIT | BLENDED | NO_TINT}, /* Particles */
    {NULL, 10512, 10512, LEGACY,   CUT_OUT},                  /* Soft Edge Unlit */
    {NULL, 10703, 10703, LEGACY,   NO_TINT},                  /* Mobile/Diffuse */
    {NULL, 10704, 10706, LEGACY,   BUMPED | NO_TINT},         /* Mobile/Bumped */
    {NULL, 10707, 10708, LEGACY,   NO_TINT},                  /* Mobile/VertexLit */
    {NULL, 10720, 10723, LEGACY,   UNLIT | BLENDED | NO_TINT}, /* Mobile/Particles */
    {NULL, 10750, 10750, LEGACY,   UNLIT | BLENDED | NO_TINT}, /* Unlit/Transparent */
    {NULL, 10751, 10751, LEGACY,   UNLIT | CUT_OUT | NO_TINT}, /* Unlit/Transparent Cutout */
    {NULL, 10752, 10752, LEGACY,   UNLIT | NO_TINT},          /* Unlit/Texture */
    {NULL, 10753, 10753, LEGACY,   UNLIT | BLENDED},          /* Sprites/Default */
    {NULL, 10755, 10755, LEGACY,   UNLIT | NO_MAP},           /* Unlit/Color */
    {NULL,     1,    29, LEGACY,   0},                        /* Diffuse, and the rest of its age */
    {"933532a4fcc9baf4fa0491de14d08ed7", 0, 0, URP,  0},      /* Lit */
    {"ee7e4c9a5f6364b688a332c67fc32cca", 0, 0, URP,  0},      /* Complex Lit */
    {"8d2bb70cbf9db8d4da26e15b26e74248", 0, 0, URP,  SPECULAR}, /* Simple Lit */
    {"650dd9526735d5b46b79224bc6e94025", 0, 0, URP,  UNLIT},
    {"6e4ae4064600d784cac1e41a9e6f2e59", 0, 0, HDRP, 0},      /* Lit */
    {"756bac9090102564582875f4c7e30202", 0, 0, HDRP, 0},      /* Lit Tessellation */
    {"c4edd00ff2db5b24391a4fcb1762e459", 0, 0, HDRP, UNLIT},
};
// clang-format on

typedef struct material_reader {
    tn_arena *scratch;
    tn_project *project;
    tn_unity_material source;
    tn_definition *made;
    unsigned traits;
} material_reader;

/* Properties --------------------------------------------------------------------------------- */

static const tn_unity_property *property(const material_reader *job, const char *name) {
    for (uint32_t i = 0; i < job->source.properties.count; i++)
        if (tn_equal(job->source.properties.items[i].name, name))
            return &job->source.properties.items[i];
    return NULL;
}

static tn_vec4 numbers(const material_reader *job, const char *name, tn_vec4 defaults) {
    const tn_unity_property *found = property(job, name);
    return tn_numbers_in(found && !found->is_texture ? found->value : NULL, defaults);
}

static float number(const material_reader *job, const char *name, float otherwise) {
    return numbers(job, name, tn_v4(otherwise, 0, 0, 0)).x;
}

static float share(const material_reader *job, const char *name, float otherwise) {
    return tn_saturate(number(job, name, otherwise));
}

static bool has_keyword(const material_reader *job, const char *keyword) {
    return job->source.keywords &&
           strstr(job->source.keywords, tn_format(job->scratch, " %s ", keyword));
}

static const char *name_of_lost(const tn_project *project, const char *guid) {
    uint32_t meta = tn_map_get(&project->orphans, tn_hash_text(guid));
    const char *name = meta == TN_NONE
                           ? "an image"
                           : tn_path_stem(project->arena, project->files.items[meta].path);
    return tn_format(project->arena, "%s (GUID %s)", name, guid);
}

static tn_defined_map map_in(const material_reader *job, const tn_unity_property *texture) {
    tn_unity_reference to = tn_unity_reference_in(texture ? texture->value : NULL);
    if (!*to.guid || tn_is_built_in(&to))
        return (tn_defined_map){NULL, TN_NONE};
    uint32_t file = tn_project_file_with(job->project, to.guid);
    return (tn_defined_map){file == TN_NONE ? name_of_lost(job->project, to.guid)
                                            : job->project->files.items[file].path,
                            file};
}

/* Whether the material has that map. */
static bool take_map(const material_reader *job, tn_image_role role, const char *name) {
    job->made->maps[role] = map_in(job, property(job, name));
    return tn_defines_map(job->made, role);
}

/* What all shaders share --------------------------------------------------------------------- */

/* The colour map's tiling serves all the maps. Unity's v runs up the image. */
static void take_color(const material_reader *job, const char *map, const char *tint) {
    tn_material *values = &job->made->values;
    if (!(job->traits & NO_TINT))
        values->color = tn_linear_color(numbers(job, tint, values->color));
    const tn_unity_property *texture = property(job, map);
    if (!texture || job->traits & NO_MAP)
        return;
    take_map(job, TN_ROLE_COLOR, map);
    tn_vec4 scale = tn_numbers_in(texture->scale, tn_v4(1, 1, 0, 0)),
            offset = tn_numbers_in(texture->offset, tn_v4(0, 0, 0, 0));
    values->slots[TN_SLOT_COLOR].scale = tn_v2(scale.x, scale.y);
    values->slots[TN_SLOT_COLOR].offset = tn_v2(offset.x, 1 - scale.y - offset.y);
}

static void take_mode(const material_reader *job, bool blended, bool cut_out, const char *cutoff) {
    tn_material *values = &job->made->values;
    values->alpha_mode = blended ? TN_ALPHA_BLEND : cut_out ? TN_ALPHA_MASK : TN_ALPHA_OPAQUE;
    if (values->alpha_mode == TN_ALPHA_MASK)
        values->alpha_cutoff = share(job, cutoff, 0.5F);
}

/* Each family -------------------------------------------------------------------------------- */

static void read_legacy(const material_reader *job) {
    take_color(job, "_MainTex", "_Color");
    take_mode(job, job->traits & BLENDED, job->traits & CUT_OUT, "_Cutoff");
    if (job->traits & BUMPED)
        take_map(job, TN_ROLE_NORMAL, "_BumpMap");
}

/* Smoothness is in the alpha of the metallic, specular or colour map, times `map_scale`. */
static void take_finish(const material_reader *job, bool specular, float smoothness,
                        float map_scale) {
    tn_definition *made = job->made;
    tn_image_role map = specular ? TN_ROLE_SPECULAR : TN_ROLE_METALLIC;
    bool mapped = take_map(job, map, specular ? "_SpecGlossMap" : "_MetallicGlossMap");
    if (!specular)
        made->metal =
            mapped ? (tn_ramp){map, TN_RED, 0, 1} : tn_constant(share(job, "_Metallic", 0));
    bool in_color = number(job, "_SmoothnessTextureChannel", 0) == 1;
    made->roughness = mapped || in_color
                          ? (tn_ramp){in_color ? TN_ROLE_COLOR : map, TN_ALPHA, 1, 1 - map_scale}
                          : tn_constant(1 - smoothness);
    if (job->traits & ROUGH)
        made->roughness = take_map(job, TN_ROLE_ROUGHNESS, "_SpecGlossMap")
                              ? (tn_ramp){TN_ROLE_ROUGHNESS, TN_RED, 0, 1}
                              : tn_constant(smoothness);
}

/* Standard and URP name these alike. */
static void take_relief_and_glow(const material_reader *job) {
    tn_material *values = &job->made->values;
    if (take_map(job, TN_ROLE_NORMAL, "_BumpMap"))
        values->normal_scale = number(job, "_BumpScale", 1);
    take_map(job, TN_ROLE_HEIGHT, "_ParallaxMap");
    if (take_map(job, TN_ROLE_OCCLUSION, "_OcclusionMap"))
        job->made->occlusion =
            (tn_ramp){TN_ROLE_OCCLUSION, TN_GREEN, 1 - share(job, "_OcclusionStrength", 1), 1};
    if (job->source.keywords && !has_keyword(job, "_EMISSION") && !job->made->guessed)
        return;
    values->emission = tn_xyz(tn_linear_color(numbers(job, "_EmissionColor", tn_v4(0, 0, 0, 1))));
    take_map(job, TN_ROLE_EMISSIVE, "_EmissionMap");
}

static void read_standard(const material_reader *job) {
    float mode = number(job, "_Mode", 0);
    take_color(job, "_MainTex", "_Color");
    take_mode(job, mode >= 2, mode == 1, "_Cutoff");
    take_finish(job, job->traits & SPECULAR, share(job, "_Glossiness", 0.5F),
                share(job, "_GlossMapScale", 1));
    take_relief_and_glow(job);
}

static void read_urp(const material_reader *job) {
    take_color(job, "_BaseMap", "_BaseColor");
    take_mode(job, number(job, "_Surface", 0) == 1, number(job, "_AlphaClip", 0) == 1, "_Cutoff");
    job->made->values.double_sided = number(job, "_Cull", 2) == 0;
    if (job->traits & UNLIT)
        return;
    float smoothness = share(job, "_Smoothness", 0.5F);
    take_finish(job, job->traits & SPECULAR || number(job, "_WorkflowMode", 1) == 0, smoothness,
                smoothness);
    take_relief_and_glow(job);
}

static void take_mask_map(const material_reader *job) {
    tn_definition *made = job->made;
    float metal = share(job, "_Metallic", 0);
    made->metal = tn_constant(metal);
    made->roughness = tn_constant(1 - share(job, "_Smoothness", 0.5F));
    if (!take_map(job, TN_ROLE_MASK, "_MaskMap"))
        return;
    /* Before it had a range, the map was multiplied by the value. */
    made->metal =
        (tn_ramp){TN_ROLE_MASK, TN_RED, share(job, "_MetallicRemapMin", 0),
                  share(job, "_MetallicRemapMax", property(job, "_Metallic") ? metal : 1)};
    made->occlusion = (tn_ramp){TN_ROLE_MASK, TN_GREEN, share(job, "_AORemapMin", 0), 1};
    made->roughness = (tn_ramp){TN_ROLE_MASK, TN_ALPHA, 1 - share(job, "_SmoothnessRemapMin", 0),
                                1 - share(job, "_SmoothnessRemapMax", 1)};
}

static void read_hdrp(const material_reader *job) {
    tn_material *values = &job->made->values;
    bool unlit = job->traits & UNLIT;
    take_color(job, unlit ? "_UnlitColorMap" : "_BaseColorMap",
               unlit ? "_UnlitColor" : "_BaseColor");
    take_mode(job, number(job, "_SurfaceType", 0) == 1, number(job, "_AlphaCutoffEnable", 0) == 1,
              "_AlphaCutoff");
    values->double_sided = number(job, "_DoubleSidedEnable", 0) == 1;
    /* Its glow is linear and in nits, which only a camera's exposure gives a meaning. */
    tn_vec3 glow =
        tn_max(tn_xyz(numbers(job, "_EmissiveColor", tn_v4(0, 0, 0, 1))), tn_v3(0, 0, 0));
    values->emission = tn_scale(glow, 1 / fmaxf(fmaxf(glow.x, glow.y), fmaxf(glow.z, 1)));
    take_map(job, TN_ROLE_EMISSIVE, "_EmissiveColorMap");
    if (unlit)
        return;
    if (take_map(job, TN_ROLE_NORMAL, "_NormalMap"))
        values->normal_scale = number(job, "_NormalScale", 1);
    take_map(job, TN_ROLE_HEIGHT, "_HeightMap");
    take_mask_map(job);
}

/* The project's own shaders ------------------------------------------------------------------ */

/* NULL if it is not in the project. */
static const char *shader_text(const material_reader *job) {
    tn_project *project = job->project;
    uint32_t index = tn_project_file_with(project, job->source.shader.guid);
    tn_project_file *file = index == TN_NONE ? NULL : &project->files.items[index];
    if (file && !file->shader)
        file->shader = tn_project_text(project->arena, project, file->path);
    return file ? file->shader : NULL;
}

static bool is_name_letter(char letter) {
    return letter == '_' || (letter >= '0' && letter <= '9') ||
           (tn_lower(letter) >= 'a' && tn_lower(letter) <= 'z');
}

static bool mentions(const char *text, const char *name) {
    for (const char *at = text; *name && (at = strstr(at, name)); at++)
        if ((at == text || !is_name_letter(at[-1])) && !is_name_letter(at[strlen(name)]))
            return true;
    return false;
}

/* Shader Graph adds its pipeline's switches to a material without naming them. */
static void drop_stale_properties(material_reader *job, const char *text) {
    static const char switches[] = "_Surface _AlphaClip _Cull _SurfaceType _AlphaCutoffEnable "
                                   "_DoubleSidedEnable";
    bool is_graph = text[strspn(text, " \r\n")] == '{';
    uint32_t kept = 0;
    for (uint32_t i = 0; i < job->source.properties.count; i++) {
        tn_unity_property has = job->source.properties.items[i];
        if (mentions(text, has.name) || (is_graph && mentions(switches, has.name)))
            job->source.properties.items[kept++] = has;
    }
    job->source.properties.count = kept;
}

static bool has_map(const material_reader *job, const char *name) {
    return map_in(job, property(job, name)).name;
}

/* A ShaderLab file declares its queue in a tag, and a material may override it. */
static void take_custom_mode(const material_reader *job, const char *text) {
    const char *type = job->source.render_type ? job->source.render_type : "";
    bool cut_out = tn_equal(type, "TransparentCutout") || number(job, "_AlphaClip", 0) == 1 ||
                   number(job, "_AlphaCutoffEnable", 0) == 1 ||
                   (text && (strstr(text, "\"TransparentCutout\"") || strstr(text, "\"AlphaTest")));
    bool blended = tn_equal(type, "Transparent") || number(job, "_Surface", 0) == 1 ||
                   number(job, "_SurfaceType", 0) == 1 ||
                   (text && !cut_out && strstr(text, "\"Transparent\""));
    if (job->made->values.alpha_mode == TN_ALPHA_OPAQUE)
        take_mode(job, blended, cut_out, "_Cutoff");
}

/* Such a shader mostly borrows a pipeline's names. Names tell what its other maps are. */
static void read_custom(material_reader *job) {
    const char *text = shader_text(job);
    if (text)
        drop_stale_properties(job, text);
    job->made->guessed = true;
    if (property(job, "_BaseColorMap") && !has_map(job, "_BaseMap"))
        read_hdrp(job);
    else if (property(job, "_BaseMap") ||
             (property(job, "_BaseColor") && !has_map(job, "_MainTex")))
        read_urp(job);
    else
        read_standard(job);
    if (!text && job->source.keywords && !has_keyword(job, "_EMISSION"))
        job->made->values.emission = tn_v3(0, 0, 0); /* it may be an earlier shader's */
    take_custom_mode(job, text);
    for (uint32_t i = 0; i < job->source.properties.count; i++) {
        const tn_unity_property *has = &job->source.properties.items[i];
        bool had_color = tn_defines_map(job->made, TN_ROLE_COLOR);
        if (has->is_texture)
            tn_guess_map(job->scratch, job->project, job->made, has->name, map_in(job, has));
        if (!had_color && tn_defines_map(job->made, TN_ROLE_COLOR))
            take_color(job, has->name, "");
    }
}

static shader shader_of(const tn_unity_reference *reference) {
    for (const shader *is = shaders; is < shaders + TN_COUNT(shaders); is++)
        if (is->guid ? tn_equal(is->guid, reference->guid)
                     : tn_is_built_in(reference) && reference->id >= is->first &&
                           reference->id <= is->last)
            return *is;
    return (shader){.family = CUSTOM};
}

void tn_read_unity_material(tn_arena *scratch, tn_project *project, uint32_t file) {
    material_reader job = {scratch, project, .made = tn_definition_new(project, file)};
    project->files.items[file].definition = job.made;
    char *text = tn_project_text(scratch, project, job.made->path);
    if (!tn_parse_unity_material(scratch, project, text, &job.source)) {
        job.made->fault = text ? "is not a material in Unity's text form; set Asset Serialization "
                                 "to Force Text"
                               : "cannot be read";
        return;
    }
    shader is = shader_of(&job.source.shader);
    job.traits = is.traits;
    switch (is.family) {
    case CUSTOM: read_custom(&job); break;
    case LEGACY: read_legacy(&job); break;
    case STANDARD: read_standard(&job); break;
    case URP: read_urp(&job); break;
    case HDRP: read_hdrp(&job); break;
    }
    tn_defined_map *maps = job.made->maps, bump = maps[TN_ROLE_NORMAL];
    if (bump.name && bump.file != TN_NONE && project->files.items[bump.file].is_height) {
        maps[TN_ROLE_HEIGHT] = bump; /* Unity works normals out from it on import */
        maps[TN_ROLE_NORMAL].name = NULL;
    }
    job.made->values.unlit = is.traits & UNLIT && tn_length2(job.made->values.emission) == 0;
}
