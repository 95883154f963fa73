/* A material's kind: keywords first, and pixels second. */
#include "base/path.h"
#include "base/text.h"
#include "relink/relinking.h"

typedef struct clues {
    const tn_relinking *job;
    tn_label texture, material;
} clues;

/* Each test gives its reason, or NULL if it does not hold. */
static const char *by_keyword(const clues *has, uint32_t list) {
    const char *in_texture = tn_keyword_in(has->job->rules, list, has->texture);
    const char *keyword =
        in_texture ? in_texture : tn_keyword_in(has->job->rules, list, has->material);
    return keyword ? tn_format(has->job->arena, "the %s name matches '%s'",
                               in_texture ? "colour texture's" : "material's", keyword)
                   : NULL;
}

static const char *why_emissive(const clues *has) {
    if (tn_has_map(has->job->choice, TN_ROLE_EMISSIVE))
        return "it has an emission map";
    bool lit =
        tn_length2(has->job->material->emission) > 0 && has->job->had[TN_SLOT_EMISSION] == TN_NONE;
    return lit ? "the model gives it an emission colour" : by_keyword(has, TN_KIND_EMISSIVE);
}

static const char *why_transparent(const clues *has) {
    const tn_relinking *job = has->job;
    bool alpha_is_opacity = job->rules->color_alpha == TN_ROLE_OPACITY;
    const char *why = by_keyword(has, TN_KIND_TRANSPARENT);
    if (why)
        return why;
    if (tn_has_map(job->choice, TN_ROLE_OPACITY))
        return "it has an opacity map";
    if (job->material->color.w < 1 ||
        (alpha_is_opacity && job->material->alpha_mode != TN_ALPHA_OPAQUE))
        return "the model says so";
    why = by_keyword(has, TN_KEYWORDS_ATLAS);
    uint32_t color = job->choice->files[TN_ROLE_COLOR];
    if (why || color == TN_NONE)
        return by_keyword(has, TN_KEYWORDS_OPAQUE_ATLAS) ? NULL : why;
    const tn_ending *ending = job->files[color].reading.ending;
    if (ending && ending->has_channels)
        return ending->channels[3] == TN_ROLE_OPACITY
                   ? "its colour map's ending says that alpha is opacity"
                   : NULL;
    bool unsaid = job->pictures && alpha_is_opacity &&
                  !(job->from_gltf && job->had[TN_SLOT_COLOR] != TN_NONE);
    return unsaid && tn_traits_at(job, color)->cut_out ? "its colour map's alpha is a cut-out"
                                                       : NULL;
}

/* Why the pixels overrule a name that says transparent; or NULL. */
static const char *why_solid(const tn_relinking *job) {
    if (!job->pictures || job->material->color.w < 1)
        return NULL;
    tn_tap opacity = tn_find_channel(job, TN_ROLE_OPACITY);
    if (opacity.file == TN_NONE || tn_traits_at(job, opacity.file)->low[opacity.channel] >= 250)
        return "its alpha is all 1";
    bool unseen = opacity.file == job->choice->files[TN_ROLE_COLOR] && !job->from_gltf &&
                  tn_traits_at(job, opacity.file)->high[opacity.channel] == 0;
    return unseen ? "its alpha is all 0, which would hide it" : NULL;
}

static const char *decide(const clues *has, tn_material_kind *kind) {
    const char *why = why_emissive(has);
    *kind = TN_KIND_EMISSIVE;
    if (why)
        return why;
    *kind = TN_KIND_WATER;
    why = by_keyword(has, TN_KIND_WATER);
    if (why)
        return why;
    *kind = TN_KIND_OPAQUE;
    why = by_keyword(has, TN_KIND_OPAQUE);
    if (why)
        return why;
    why = why_transparent(has);
    if (!why && by_keyword(has, TN_KEYWORDS_ATLAS))
        return tn_format(has->job->arena, "it is an atlas, but %s",
                         by_keyword(has, TN_KEYWORDS_OPAQUE_ATLAS));
    if (!why)
        return "nothing says otherwise";
    const char *solid = why_solid(has->job);
    if (solid)
        return tn_format(has->job->arena, "%s, but %s", why, solid);
    *kind = TN_KIND_TRANSPARENT;
    return why;
}

static tn_material_kind defined_kind(const tn_material *material) {
    return tn_length2(material->emission) > 0        ? TN_KIND_EMISSIVE
           : material->alpha_mode != TN_ALPHA_OPAQUE ? TN_KIND_TRANSPARENT
                                                     : TN_KIND_OPAQUE;
}

void tn_decide_kind(tn_relinking *job) {
    tn_choice *choice = job->choice;
    job->has_defined_mode = job->definition && choice->kind == TN_KIND_UNDECIDED;
    if (job->has_defined_mode) {
        choice->kind = defined_kind(job->material);
        tn_add_reason(job->arena, choice, "%s: the material file says so",
                      tn_kind_names[choice->kind]);
        return;
    }
    clues has = {job, tn_label_of(job->arena, tn_path_name(job->color_name)),
                 tn_label_of(job->arena, choice->name)};
    const char *why =
        choice->kind == TN_KIND_UNDECIDED ? decide(&has, &choice->kind) : "the rules say so";
    tn_add_reason(job->arena, choice, "%s: %s", tn_kind_names[choice->kind], why);
}
