/* Godot 4's StandardMaterial3D and ORMMaterial3D, Godot 3's SpatialMaterial, and ShaderMaterial.
 * A file holds only the values that differ from the defaults. */
#include "base/random.h"
#include "base/text.h"
#include "relink/engine/godot.h"
#include "relink/engine/values.h"

enum { /* Godot 4's transparency */
    DISABLED,
    ALPHA,
    ALPHA_SCISSOR,
    ALPHA_HASH
};

enum {
    CULL_DISABLED = 2
};

typedef struct material_reader {
    tn_project *project;
    const tn_godot_file *file;
    const tn_godot_section *section;
    tn_definition *made;
} material_reader;

static tn_vec4 numbers(const material_reader *job, const char *key, tn_vec4 defaults) {
    return tn_numbers_in(tn_godot_value(job->section, key), defaults);
}

static float number(const material_reader *job, const char *key, float otherwise) {
    return numbers(job, key, tn_v4(otherwise, 0, 0, 0)).x;
}

static bool is_on(const material_reader *job, const char *key) {
    const char *value = tn_godot_value(job->section, key);
    return value && tn_equal(value, "true");
}

/* A texture that Godot generates, such as noise, is no file and counts as none. */
static tn_defined_map map_in(const material_reader *job, const char *value) {
    const tn_godot_section *resource = tn_godot_resource(job->file, value);
    if (!resource || !tn_equal(resource->kind, "ext_resource"))
        return (tn_defined_map){NULL, TN_NONE};
    uint32_t file = tn_godot_external(job->file, resource);
    return (tn_defined_map){file == TN_NONE
                                ? tn_godot_attribute(job->project->arena, resource, "path")
                                : job->project->files.items[file].path,
                            file};
}

static bool take_map(const material_reader *job, tn_image_role role, const char *key) {
    job->made->maps[role] = map_in(job, tn_godot_value(job->section, key));
    return tn_defines_map(job->made, role);
}

/* The channel after alpha is the mean of the colours, for which green may stand. */
static tn_ramp take_ramp(const material_reader *job, tn_image_role role, const char *name,
                         float factor) {
    tn_arena *arena = job->file->arena;
    float channel = number(job, tn_format(arena, "%s_texture_channel", name), TN_RED);
    take_map(job, role, tn_format(arena, "%s_texture", name));
    return (tn_ramp){role, channel >= TN_RED && channel <= TN_ALPHA ? (uint16_t)channel : TN_GREEN,
                     0, tn_saturate(factor)};
}

static void take_surface(const material_reader *job, bool packed) {
    tn_definition *made = job->made;
    bool occluded = is_on(job, "ao_enabled");
    if (packed && take_map(job, TN_ROLE_ORM, "orm_texture")) {
        made->roughness = (tn_ramp){TN_ROLE_ORM, TN_GREEN, 0, 1};
        made->metal = (tn_ramp){TN_ROLE_ORM, TN_BLUE, 0, 1};
        made->occlusion = occluded ? (tn_ramp){TN_ROLE_ORM, TN_RED, 0, 1} : made->occlusion;
        return;
    }
    made->roughness = take_ramp(job, TN_ROLE_ROUGHNESS, "roughness", number(job, "roughness", 1));
    made->metal = take_ramp(job, TN_ROLE_METALLIC, "metallic", number(job, "metallic", 0));
    if (occluded)
        made->occlusion = take_ramp(job, TN_ROLE_OCCLUSION, "ao", 1);
}

/* The map is added to the colour unless the operator multiplies them. Of a sum, the map is kept. */
static void take_emission(const material_reader *job) {
    tn_vec3 color = tn_xyz(tn_linear_color(numbers(job, "emission", tn_v4(0, 0, 0, 1))));
    bool adds_map = take_map(job, TN_ROLE_EMISSIVE, "emission_texture") &&
                    number(job, "emission_operator", 0) == 0;
    float energy = number(job, "emission_energy_multiplier", number(job, "emission_energy", 1));
    job->made->values.emission = tn_scale(adds_map ? tn_v3(1, 1, 1) : color, fmaxf(energy, 0));
}

static void take_modes(const material_reader *job) {
    tn_material *values = &job->made->values;
    int in_godot_3 = is_on(job, "params_use_alpha_scissor") ? ALPHA_SCISSOR
                     : is_on(job, "flags_transparent")      ? ALPHA
                                                            : DISABLED;
    int transparency = (int)number(job, "transparency", (float)in_godot_3);
    values->alpha_mode = transparency == DISABLED ? TN_ALPHA_OPAQUE
                         : transparency == ALPHA_SCISSOR || transparency == ALPHA_HASH
                             ? TN_ALPHA_MASK
                             : TN_ALPHA_BLEND;
    if (values->alpha_mode == TN_ALPHA_MASK)
        values->alpha_cutoff = tn_saturate(number(
            job, "alpha_scissor_threshold", number(job, "params_alpha_scissor_threshold", 0.5F)));
    values->double_sided =
        number(job, "cull_mode", number(job, "params_cull_mode", 0)) == CULL_DISABLED;
    values->unlit = number(job, "shading_mode", 1) == 0 || is_on(job, "flags_unshaded");
}

static void take_placing(const material_reader *job) {
    tn_texture_use *use = &job->made->values.slots[TN_SLOT_COLOR];
    tn_vec4 scale = numbers(job, "uv1_scale", tn_v4(1, 1, 1, 0)),
            offset = numbers(job, "uv1_offset", tn_v4(0, 0, 0, 0));
    use->scale = tn_v2(scale.x, scale.y);
    use->offset = tn_v2(offset.x, offset.y);
    use->nearest = fmodf(number(job, "texture_filter", 1), 2) == 0;
    const char *repeats = tn_godot_value(job->section, "texture_repeat");
    use->wrap_u = use->wrap_v =
        repeats && tn_equal(repeats, "false") ? TN_WRAP_CLAMP : TN_WRAP_REPEAT;
}

static void read_standard(const material_reader *job, bool packed) {
    tn_material *values = &job->made->values;
    values->color = tn_linear_color(numbers(job, "albedo_color", values->color));
    take_map(job, TN_ROLE_COLOR, "albedo_texture");
    if (is_on(job, "normal_enabled") && take_map(job, TN_ROLE_NORMAL, "normal_texture"))
        values->normal_scale = number(job, "normal_scale", 1);
    if (is_on(job, "heightmap_enabled"))
        take_map(job, TN_ROLE_HEIGHT, "heightmap_texture");
    if (is_on(job, "emission_enabled"))
        take_emission(job);
    take_surface(job, packed);
    take_modes(job);
    take_placing(job);
}

static void read_shader(const material_reader *job) {
    tn_definition *made = job->made;
    made->guessed = true;
    for (uint32_t i = 0; i < job->section->entries.count; i++) {
        const tn_godot_entry *entry = &job->section->entries.items[i];
        const char *name = strchr(entry->key, '/');
        if (!name || strncmp(entry->key, "shader_param", 12) != 0)
            continue;
        name++;
        tn_guess_map(job->file->arena, job->project, made, name, map_in(job, entry->value));
        if (strncmp(entry->value, "Color(", 6) == 0 &&
            (tn_equal(name, "albedo") || tn_equal(name, "albedo_color") || tn_equal(name, "color")))
            made->values.color = tn_linear_color(tn_numbers_in(entry->value, made->values.color));
    }
    if (tn_defines_map(made, TN_ROLE_EMISSIVE))
        made->values.emission = tn_v3(1, 1, 1);
}

tn_definition *tn_godot_definition(tn_project *project, uint32_t index, const tn_godot_file *file,
                                   const tn_godot_section *section, const char *type) {
    bool packed = tn_equal(type, "ORMMaterial3D"), custom = tn_equal(type, "ShaderMaterial");
    if (!packed && !custom && !tn_equal(type, "StandardMaterial3D") &&
        !tn_equal(type, "SpatialMaterial"))
        return NULL;
    material_reader job = {project, file, section, tn_definition_new(project, index)};
    if (!section)
        job.made->fault = "is cut short: it has no [resource] section";
    else if (custom)
        read_shader(&job);
    else
        read_standard(&job, packed);
    return job.made;
}

void tn_read_godot_material(tn_arena *scratch, tn_project *project, uint32_t file) {
    const char *path = project->files.items[file].path;
    tn_godot_file text =
        tn_godot_parse(scratch, project, path, tn_project_text(scratch, project, path));
    const tn_godot_section *head = tn_godot_section_of(&text, "gd_resource");
    if (!head)
        return;
    const char *uid = tn_godot_attribute(scratch, head, "uid");
    if (*uid)
        *tn_map_slot(&project->by_id, tn_hash_text(uid)) = file;
    project->files.items[file].definition =
        tn_godot_definition(project, file, &text, tn_godot_section_of(&text, "resource"),
                            tn_godot_attribute(scratch, head, "type"));
}
