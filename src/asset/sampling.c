#include "asset/sampling.h"

#include "base/context.h"
#include "base/parallel.h"
#include "image/srgb.h"
#include "mesh/normals.h"
#include "mesh/tangents.h"

enum {
    MAX_LEVELS = 15
};

typedef struct mipmap {
    bool used, srgb;
    uint32_t count;              /* 0 if it could not be decoded */
    tn_image levels[MAX_LEVELS]; /* RGB or RGBA */
    tn_error error;
} mipmap;

struct tn_sampler {
    const tn_asset *asset;
    mipmap *mipmaps;
    tn_material plain;
    float from_srgb[256], from_linear[256];
};

static bool is_srgb(tn_slot slot) {
    return slot == TN_SLOT_COLOR || slot == TN_SLOT_EMISSION || slot == TN_SLOT_SHEEN_COLOR;
}

/* sRGB samples are averaged as squares, which is near enough to linear light. */
static tn_image halved(tn_arena *arena, const tn_image *image, bool srgb) {
    tn_image half =
        tn_image_new(arena, (image->width + 1) / 2, (image->height + 1) / 2, image->channels);
    size_t channels = image->channels, colors = srgb ? 3 : 0;
    uint8_t *out = half.pixels;
    for (uint32_t y = 0; y < half.height; y++) {
        const uint8_t *above = tn_pixel(image, 0, 2 * y);
        const uint8_t *below = tn_pixel(image, 0, TN_MIN(2 * y + 1, image->height - 1));
        for (size_t x = 0; x < image->width; x += 2) {
            size_t left = x * channels, right = x + 1 < image->width ? left + channels : left;
            for (size_t k = 0; k < channels; k++) {
                int a = above[left + k], b = above[right + k], c = below[left + k],
                    d = below[right + k];
                *out++ =
                    (uint8_t)(k < colors
                                  ? ((int)sqrtf((float)(a * a + b * b + c * c + d * d)) + 1) / 2
                                  : (a + b + c + d + 2) / 4);
            }
        }
    }
    return half;
}

static void build_mipmap(void *data, size_t index, const tn_worker *worker) {
    const tn_sampler *sampler = data;
    const tn_texture *texture = &sampler->asset->textures.items[index];
    mipmap *map = &sampler->mipmaps[index];
    tn_image image = texture->image;
    if (!map->used || (!image.pixels && !tn_image_decode(worker->results, texture->file, false,
                                                         &image, &map->error)))
        return;
    if (image.bits != 8 || image.channels < 3)
        image = tn_image_converted(worker->results, &image, image.channels % 2 ? 3 : 4);
    map->levels[map->count++] = image;
    while (map->count < MAX_LEVELS && image.width > 1 && image.height > 1)
        image = map->levels[map->count++] = halved(worker->results, &image, map->srgb);
}

/* The other layers' maps would be decoded for nothing. */
static bool is_sampled(tn_slot slot) {
    return slot < TN_CORE_SLOTS || slot == TN_SLOT_TRANSMISSION || slot == TN_SLOT_THICKNESS ||
           slot == TN_SLOT_CLEARCOAT || slot == TN_SLOT_CLEARCOAT_ROUGHNESS ||
           slot == TN_SLOT_SHEEN_COLOR || slot == TN_SLOT_SHEEN_ROUGHNESS;
}

static void report_undecoded(tn_context *context, const tn_sampler *sampler) {
    for (uint32_t i = 0; i < sampler->asset->textures.count; i++) {
        const tn_texture *texture = &sampler->asset->textures.items[i];
        if (!sampler->mipmaps[i].used || sampler->mipmaps[i].count)
            continue;
        if (tn_image_probe(texture->file).format == TN_IMAGE_KTX2)
            tn_warn(context,
                    "KTX2 textures are kept as they are, but stills and measures do not see them");
        else
            tn_warn(context, "texture '%s' is left out: %s", texture->name,
                    sampler->mipmaps[i].error.message);
    }
}

const tn_sampler *tn_sampler_new(tn_arena *arena, const tn_asset *asset) {
    tn_sampler *sampler = tn_new(arena, tn_sampler, 1);
    sampler->asset = asset;
    sampler->mipmaps = tn_new(arena, mipmap, asset->textures.count);
    sampler->plain = tn_material_defaults("");
    sampler->plain.color = tn_v4(0.6F, 0.6F, 0.6F, 1);
    sampler->plain.roughness = 0.6F;
    for (int byte = 0; byte < 256; byte++) {
        sampler->from_linear[byte] = (float)byte / 255;
        sampler->from_srgb[byte] = tn_srgb_to_linear((float)byte / 255);
    }
    for (uint32_t i = 0; i < asset->materials.count; i++) {
        for (tn_slot slot = 0; slot < TN_SLOT_COUNT; slot++) {
            uint32_t texture = asset->materials.items[i].slots[slot].texture;
            if (texture == TN_NONE || !is_sampled(slot) ||
                tn_texture_is_missing(&asset->textures.items[texture]))
                continue;
            sampler->mipmaps[texture].used = true;
            sampler->mipmaps[texture].srgb |= is_srgb(slot);
        }
    }
    tn_parallel_for(arena, asset->textures.count, build_mipmap, sampler);
    report_undecoded(tn_context_of(arena), sampler);
    return sampler;
}

const tn_mesh *tn_sampled_mesh(tn_arena *arena, const tn_asset *asset, const tn_mesh *mesh) {
    tn_mesh *copy = tn_copy(arena, mesh, 1);
    if (!copy->normals)
        copy->normals = tn_smooth_normals(arena, mesh, 0);
    for (uint32_t face = 0; face < mesh->face_count && !copy->tangents; face++) {
        uint32_t material = tn_face_value(mesh->face_materials, face);
        if (material == TN_NONE)
            continue;
        const tn_texture_use *use = &asset->materials.items[material].slots[TN_SLOT_NORMAL];
        if (use->texture != TN_NONE && use->uv_set < TN_UV_SETS && mesh->uvs[use->uv_set])
            copy->tangents = tn_mikk_tangents(arena, copy, mesh->uvs[use->uv_set]);
    }
    return copy;
}

const tn_material *tn_material_at(const tn_sampler *sampler, const tn_mesh_point *point) {
    uint32_t material = tn_face_value(point->mesh->face_materials, point->face);
    return material == TN_NONE ? &sampler->plain : &sampler->asset->materials.items[material];
}

static inline uint32_t wrapped(int32_t texel, uint32_t size, tn_wrap wrap) {
    int32_t period = (int32_t)size;
    if (texel >= 0 && texel < period)
        return (uint32_t)texel;
    if (wrap == TN_WRAP_CLAMP)
        return texel < 0 ? 0 : size - 1;
    period *= wrap == TN_WRAP_MIRROR ? 2 : 1;
    uint32_t within = (uint32_t)((texel % period + period) % period);
    return within < size ? within : 2 * size - 1 - within;
}

static tn_vec4 bilinear(const tn_image *image, const tn_texture_use *use, tn_vec2 uv,
                        const float *to_linear) {
    float x = uv.x * (float)image->width - 0.5F, y = uv.y * (float)image->height - 0.5F;
    x = TN_CLAMP(x, -1e9F, 1e9F);
    y = TN_CLAMP(y, -1e9F, 1e9F);
    int32_t left = (int32_t)x - (x < 0), top = (int32_t)y - (y < 0);
    float across = x - (float)left, down = y - (float)top;
    if (use->nearest) {
        across = roundf(across);
        down = roundf(down);
    }
    uint32_t columns[] = {wrapped(left, image->width, use->wrap_u),
                          wrapped(left + 1, image->width, use->wrap_u)};
    uint32_t rows[] = {wrapped(top, image->height, use->wrap_v),
                       wrapped(top + 1, image->height, use->wrap_v)};
    tn_vec4 sum = {0, 0, 0, 1};
    for (int32_t k = 0; k < 4; k++) {
        const uint8_t *texel = tn_pixel(image, columns[k % 2], rows[k / 2]);
        float weight = (k % 2 ? across : 1 - across) * (k / 2 ? down : 1 - down);
        sum.x += weight * to_linear[texel[0]];
        sum.y += weight * to_linear[texel[1]];
        sum.z += weight * to_linear[texel[2]];
        if (image->channels == 4)
            sum.w -= weight * (float)(255 - texel[3]) / 255;
    }
    return sum;
}

static tn_vec2 transformed(const tn_texture_use *use, tn_vec2 uv) {
    uv = tn_mul(uv, use->scale);
    if (use->rotation != 0) {
        float cosine = cosf(use->rotation), sine = sinf(use->rotation);
        uv = tn_v2(cosine * uv.x + sine * uv.y, cosine * uv.y - sine * uv.x);
    }
    return tn_add(uv, use->offset);
}

/* The first level whose texels are at least half as wide as the footprint. */
static const tn_image *level_for(const mipmap *map, const tn_mesh_point *point, float uv_area) {
    const tn_mesh *mesh = point->mesh;
    const uint32_t *vertices = mesh->corner_vertices, *corners = point->corners;
    tn_vec3 first = mesh->positions[vertices[corners[0]]];
    float area2 = tn_length2(tn_cross(tn_sub(mesh->positions[vertices[corners[1]]], first),
                                      tn_sub(mesh->positions[vertices[corners[2]]], first)));
    float texels = uv_area * (float)map->levels[0].width * (float)map->levels[0].height *
                   point->footprint * point->footprint;
    uint32_t level = 0;
    while (level + 1 < map->count && texels * texels > 16 * area2) {
        texels /= 4;
        level++;
    }
    return &map->levels[level];
}

/* Leaves `value` as it is if the slot has nothing to read. */
static bool read_slot(const tn_sampler *sampler, const tn_mesh_point *point, tn_slot slot,
                      tn_vec4 *value) {
    const tn_texture_use *use = &tn_material_at(sampler, point)->slots[slot];
    if (use->texture == TN_NONE || !sampler->mipmaps[use->texture].count ||
        use->uv_set >= TN_UV_SETS || !point->mesh->uvs[use->uv_set])
        return false;
    const tn_vec2 *uvs = point->mesh->uvs[use->uv_set];
    tn_vec2 first = uvs[point->corners[0]];
    tn_vec2 a = tn_sub(uvs[point->corners[1]], first), b = tn_sub(uvs[point->corners[2]], first);
    tn_vec2 uv = tn_step(tn_step(first, a, point->weights.x), b, point->weights.y);
    float uv_area = fabsf(tn_cross(a, b) * use->scale.x * use->scale.y);
    *value =
        bilinear(level_for(&sampler->mipmaps[use->texture], point, uv_area), use,
                 transformed(use, uv), is_srgb(slot) ? sampler->from_srgb : sampler->from_linear);
    return true;
}

static tn_vec4 blended(const tn_vec4 *values, const tn_mesh_point *point) {
    float weights[] = {1 - point->weights.x - point->weights.y, point->weights.x, point->weights.y};
    tn_vec4 sum = {0};
    for (int k = 0; k < 3; k++) {
        tn_vec4 value = values[point->corners[k]];
        sum = tn_v4(sum.x + weights[k] * value.x, sum.y + weights[k] * value.y,
                    sum.z + weights[k] * value.z, sum.w + weights[k] * value.w);
    }
    return sum;
}

static tn_vec4 product(tn_vec4 a, tn_vec4 b) {
    return tn_v4(a.x * b.x, a.y * b.y, a.z * b.z, a.w * b.w);
}

static tn_vec4 base_color(const tn_sampler *sampler, const tn_mesh_point *point) {
    const tn_material *material = tn_material_at(sampler, point);
    tn_vec4 color = {1, 1, 1, 1};
    read_slot(sampler, point, TN_SLOT_COLOR, &color);
    color = product(color, material->color);
    if (point->mesh->colors)
        color = product(color, blended(point->mesh->colors, point));
    if (material->alpha_mode != TN_ALPHA_BLEND)
        color.w = material->alpha_mode == TN_ALPHA_MASK && color.w < material->alpha_cutoff ? 0 : 1;
    return color;
}

float tn_alpha_at(const tn_sampler *sampler, const tn_mesh_point *point) {
    bool opaque = tn_material_at(sampler, point)->alpha_mode == TN_ALPHA_OPAQUE;
    return opaque ? 1 : base_color(sampler, point).w;
}

tn_finish tn_finish_at(const tn_sampler *sampler, const tn_mesh_point *point) {
    const tn_material *material = tn_material_at(sampler, point);
    const tn_texture_use *slots = material->slots;
    tn_vec4 color = base_color(sampler, point);
    tn_vec4 shine = {1, 1, 1, 1}, occlusion = shine, glow = shine;
    read_slot(sampler, point, TN_SLOT_METAL_ROUGH, &shine);
    if (slots[TN_SLOT_OCCLUSION].texture == slots[TN_SLOT_METAL_ROUGH].texture &&
        slots[TN_SLOT_OCCLUSION].uv_set == slots[TN_SLOT_METAL_ROUGH].uv_set)
        occlusion = shine;
    else
        read_slot(sampler, point, TN_SLOT_OCCLUSION, &occlusion);
    read_slot(sampler, point, TN_SLOT_EMISSION, &glow);
    return (tn_finish){.color = tn_xyz(color),
                       .emission = tn_mul(tn_xyz(glow), material->emission),
                       .alpha = color.w,
                       .roughness = shine.y * material->roughness,
                       .metal = shine.z * material->metal,
                       .openness = 1 + material->occlusion_strength * (occlusion.x - 1)};
}

static tn_vec4 texel_or_white(const tn_sampler *sampler, const tn_mesh_point *point, tn_slot slot) {
    tn_vec4 texel = {1, 1, 1, 1};
    read_slot(sampler, point, slot, &texel);
    return texel;
}

tn_coating tn_coating_at(const tn_sampler *sampler, const tn_mesh_point *point) {
    const tn_layers *layers = &tn_material_at(sampler, point)->layers;
    if (!layers->present)
        return (tn_coating){0};
    return (tn_coating){
        .transmission = TN_CLAMP(layers->transmission, 0, 1) *
                        texel_or_white(sampler, point, TN_SLOT_TRANSMISSION).x,
        .thickness = layers->thickness * texel_or_white(sampler, point, TN_SLOT_THICKNESS).y,
        .clearcoat =
            TN_CLAMP(layers->clearcoat, 0, 1) * texel_or_white(sampler, point, TN_SLOT_CLEARCOAT).x,
        .clearcoat_roughness = layers->clearcoat_roughness *
                               texel_or_white(sampler, point, TN_SLOT_CLEARCOAT_ROUGHNESS).y,
        .dulling = tn_step(tn_v3(1, 1, 1), layers->specular_color, -layers->specular),
        .sheen = tn_mul(layers->sheen_color,
                        tn_xyz(texel_or_white(sampler, point, TN_SLOT_SHEEN_COLOR))),
        .sheen_roughness =
            layers->sheen_roughness * texel_or_white(sampler, point, TN_SLOT_SHEEN_ROUGHNESS).w};
}

tn_vec3 tn_normal_at(const tn_sampler *sampler, const tn_mesh_point *point) {
    const tn_mesh *mesh = point->mesh;
    tn_vec3 first = mesh->normals[point->corners[0]];
    tn_vec3 normal =
        tn_step(tn_step(first, tn_sub(mesh->normals[point->corners[1]], first), point->weights.x),
                tn_sub(mesh->normals[point->corners[2]], first), point->weights.y);
    tn_vec4 texel;
    if (!mesh->tangents || !read_slot(sampler, point, TN_SLOT_NORMAL, &texel))
        return tn_unit(normal);
    tn_vec4 tangent = blended(mesh->tangents, point);
    tn_vec3 bitangent = tn_scale(tn_cross(normal, tn_xyz(tangent)), copysignf(1, tangent.w));
    float scale = tn_material_at(sampler, point)->normal_scale;
    normal = tn_step(tn_scale(normal, 2 * texel.z - 1), tn_xyz(tangent), (2 * texel.x - 1) * scale);
    return tn_unit(tn_step(normal, bitangent, (2 * texel.y - 1) * scale));
}
