/* Names and their values. Scope is dynamic: a macro or an included file sees its caller's locals.
 */
#include "formats/pov/parser.h"

#include "base/random.h"
#include "base/text.h"

typedef struct pov_binding {
    pov_symbol *symbol;
    uint32_t frame;
    pov_value own, *value; /* a macro's parameter may share its caller's value */
    struct pov_binding *outer, *next_in_frame;
} pov_binding;

pov_symbol *tn_pov_symbol(pov_parser *pov, const char *name, size_t length) {
    uint32_t *number = tn_map_slot(&pov->symbol_numbers, tn_hash_bytes(name, length));
    if (*number == TN_NONE) {
        *number = pov->symbols.count;
        tn_push(pov->arena, &pov->symbols, tn_new(pov->arena, pov_symbol, 1));
        pov->symbols.items[*number]->name = tn_substring(pov->arena, name, length);
    }
    return pov->symbols.items[*number];
}

pov_value *tn_pov_value_of(const pov_symbol *symbol) {
    const pov_binding *binding = symbol->binding;
    while (binding && binding->value->kind == POV_NOTHING)
        binding = binding->outer;
    return binding ? binding->value : NULL;
}

pov_value *tn_pov_lookup(pov_parser *pov, const pov_token *token) {
    return token->kind == POV_NAME
               ? tn_pov_value_of(tn_pov_symbol(pov, token->text, (size_t)token->length))
               : NULL;
}

pov_value *tn_pov_bind(pov_parser *pov, pov_symbol *symbol, uint32_t frame, pov_value *shared) {
    frame = TN_MIN(frame, pov->frame_count - 1);
    pov_binding **link = &symbol->binding;
    while (*link && (*link)->frame > frame)
        link = &(*link)->outer;
    if (*link && (*link)->frame == frame)
        return (*link)->value;
    pov_binding *made =
        pov->spare_bindings ? pov->spare_bindings : tn_new(pov->arena, pov_binding, 1);
    pov->spare_bindings = made->next_in_frame;
    *made = (pov_binding){symbol, frame, .value = shared ? shared : &made->own, .outer = *link,
                          .next_in_frame = pov->frames[frame].bindings};
    pov->frames[frame].bindings = *link = made;
    return made->value;
}

void tn_pov_unbind_frame(pov_parser *pov, pov_frame *frame) {
    while (frame->bindings) {
        pov_binding *done = frame->bindings;
        frame->bindings = done->next_in_frame;
        done->symbol->binding = done->outer;
        done->next_in_frame = pov->spare_bindings;
        pov->spare_bindings = done;
    }
}

void tn_pov_set_version(pov_parser *pov, double version) {
    pov->version = version;
    *tn_pov_bind(pov, tn_pov_symbol(pov, "version", strlen("version")), 0, NULL) =
        float_value(version);
}

/* As they stand in the first frame of an animation, so that one loads too. */
void tn_pov_declare_builtins(pov_parser *pov) {
    static const struct {
        const char *names;
        uint32_t size;
        double terms[POV_MAX_TERMS];
    } builtins[] = {
        {"x", 3, {1, 0, 0}},
        {"y", 3, {0, 1, 0}},
        {"z", 3, {0, 0, 1}},
        {"t", 4, {0, 0, 0, 1}},
        {"u", 2, {1, 0}},
        {"v", 2, {0, 1}},
        {"pi", 1, {TN_PI}},
        {"version", 1, {3.7}},
        {"image_width", 1, {800}},
        {"image_height", 1, {600}},
        {"on true yes", 1, {1}},
        {"off false no clock clock_on clock_delta initial_clock final_clock now", 1, {0}},
        {"frame_number initial_frame final_frame", 1, {1}}};
    for (size_t i = 0; i < TN_COUNT(builtins); i++) {
        tn_strings names = tn_split(pov->arena, builtins[i].names, ' ');
        pov_value value = {POV_VECTOR, .size = builtins[i].size};
        memcpy(value.terms, builtins[i].terms, sizeof value.terms);
        for (uint32_t k = 0; k < names.count; k++)
            *tn_pov_bind(pov, tn_pov_symbol(pov, names.items[k], strlen(names.items[k])), 0, NULL) =
                value;
    }
}
