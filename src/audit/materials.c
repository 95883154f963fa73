/* Colour and metal values that no real material has, as the faces sample them. */
#include "audit/swatches.h"
#include "audit/uv_sheet.h"
#include "base/random.h"
#include "base/text.h"

enum {
    SAMPLES = 4000,
    LEAST_SAMPLES = 8 /* of a material, for it to be judged */
};

/* Linear reflectance. Charcoal has about 0.02, fresh snow 0.9, and the darkest metals 0.4. */
static const float DARKEST = 0.01F, BRIGHTEST = 0.95F, DARKEST_METAL = 0.15F;

/* A wrong material on less of the model than this is an accent, such as a pupil or a bolt. */
static const double ACCENT_SHARE = 0.1;

typedef enum flaw {
    SOUND,
    TOO_DARK,
    TOO_BRIGHT,
    HALF_METAL,
    DARK_METAL,
    FLAW_COUNT
} flaw;

static const char *const flaw_texts[] = {
    [TOO_DARK] = "is darker than charcoal, so it will show no shape",
    [TOO_BRIGHT] = "is brighter than snow, so it will burn out",
    [HALF_METAL] = "is half metal, and a real surface is either metal or not",
    [DARK_METAL] = "is metal, but darker than any metal is; is it meant to be metal?"};

static flaw flaw_of(const tn_finish *finish) {
    tn_vec3 color = finish->color;
    float most = fmaxf(color.x, fmaxf(color.y, color.z)),
          least = fminf(color.x, fminf(color.y, color.z));
    if (finish->alpha < 0.5F || tn_length(finish->emission) > 0.1F)
        return SOUND;
    if (most > 1.001F)
        return TOO_BRIGHT;
    if (finish->metal >= 0.75F)
        return most < DARKEST_METAL ? DARK_METAL : SOUND;
    return finish->metal > 0.25F ? HALF_METAL
           : most < DARKEST      ? TOO_DARK
           : least > BRIGHTEST   ? TOO_BRIGHT
                                 : SOUND;
}

/* Of one material. */
typedef struct findings {
    uint32_t samples, counts[FLAW_COUNT];
    tn_place places[FLAW_COUNT];
} findings;

typedef struct sampling {
    tn_tally *tally;
    const tn_sampler *sampler;
    findings *materials;
    double samples_per_m2, owed;
    tn_random random;
} sampling;

static double placed_area(const tn_uv_source *source, uint32_t face) {
    double scale = tn_mean_scale(&source->placement);
    double area = tn_length(tn_face_area_vector(source->mesh, face)) / 2 * scale * scale;
    return isfinite(area) ? area : 0;
}

static void sample_face(sampling *job, const tn_uv_source *source, uint32_t face) {
    const tn_mesh *mesh = source->mesh;
    uint32_t material = tn_face_value(mesh->face_materials, face), first = mesh->face_starts[face];
    if (material == TN_NONE)
        return;
    uint32_t second = first + 1 + tn_random_below(&job->random, tn_face_size(mesh, face) - 2);
    double out = sqrt(tn_random_between(&job->random, 0, 1)),
           along = tn_random_between(&job->random, 0, 1);
    tn_mesh_point point = {mesh, (uint32_t[]){first, second, second + 1}, face,
                           tn_v2((float)(out * along), (float)(out * (1 - along))), 0};
    tn_finish finish = tn_finish_at(job->sampler, &point);
    findings *found = &job->materials[material];
    flaw kind = flaw_of(&finish);
    found->samples++;
    if (found->counts[kind]++ == 0)
        found->places[kind] = tn_uv_place(job->tally, source, face);
}

static const findings *sample_surface(tn_tally *tally, const tn_sampler *sampler) {
    tn_uv_sources sources = tn_uv_sources_of(tally, 0, 0);
    double area = 0;
    for (const tn_uv_source *at = sources.items; at < sources.items + sources.count; at++)
        for (uint32_t face = 0; face < at->mesh->face_count; face++)
            area += placed_area(at, face);
    sampling job = {tally, sampler,
                    tn_new(tally->scratch, findings, tally->subject->asset->materials.count),
                    area > 0 ? SAMPLES / area : 0, .owed = 0.5};
    for (const tn_uv_source *at = sources.items; at < sources.items + sources.count; at++) {
        for (uint32_t face = 0; face < at->mesh->face_count; face++) {
            job.owed += placed_area(at, face) * job.samples_per_m2;
            while (job.owed >= 1) {
                sample_face(&job, at, face);
                job.owed--;
            }
        }
    }
    return job.materials;
}

/* Light does not reflect from it in the usual way, or its values are not all known. */
static bool is_exempt(const tn_material *material, const tn_swatch *swatches) {
    static const tn_slot slots[] = {TN_SLOT_COLOR, TN_SLOT_METAL_ROUGH, TN_SLOT_EMISSION};
    for (size_t i = 0; i < TN_COUNT(slots); i++) {
        uint32_t texture = material->slots[slots[i]].texture;
        if (texture != TN_NONE && !swatches[texture].image.pixels)
            return true;
    }
    return material->unlit ||
           material->layers.present & (1U << TN_LAYER_TRANSMISSION | 1U << TN_LAYER_GLOSSY);
}

/* What an exporter writes when the artist said nothing: white, which a game may tint, and the metal
 * that FBX2glTF gives every Phong material. */
static bool is_exporters_default(const tn_material *material, flaw kind) {
    if (kind == HALF_METAL)
        return material->slots[TN_SLOT_METAL_ROUGH].texture == TN_NONE && material->metal == 0.4F;
    return kind == TOO_BRIGHT && material->slots[TN_SLOT_COLOR].texture == TN_NONE &&
           tn_same(tn_xyz(material->color), tn_v3(1, 1, 1));
}

void tn_measure_implausible_finish(tn_tally *tally) {
    const tn_asset *asset = tally->subject->asset;
    if (asset->materials.count == 0)
        return;
    const tn_swatches *swatches = tn_swatches_for(tally);
    const findings *all = sample_surface(tally, swatches->sampler);
    for (uint32_t i = 0; i < asset->materials.count; i++) {
        const tn_material *material = &asset->materials.items[i];
        const findings *found = &all[i];
        if (found->samples < LEAST_SAMPLES || is_exempt(material, swatches->items))
            continue;
        flaw worst = TOO_DARK;
        for (flaw kind = worst; kind < FLAW_COUNT; kind++)
            worst = found->counts[kind] > found->counts[worst] ? kind : worst;
        double share = (double)found->counts[worst] / found->samples;
        if (!tn_breaks(tally, share))
            continue;
        tn_finding *finding =
            tn_find(tally, found->places[worst], "%.0f%% of material '%s' %s", 100 * share,
                    *material->name ? material->name : tn_format(tally->scratch, "%u", i),
                    flaw_texts[worst]);
        if (finding)
            finding->minor = found->counts[worst] < ACCENT_SHARE * SAMPLES ||
                             is_exporters_default(material, worst);
    }
}
