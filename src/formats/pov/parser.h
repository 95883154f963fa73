/* What the parts of the POV-Ray reader share.
 *
 * As in POV-Ray, directives and macros act while tokens are fetched, so they may stand anywhere.
 * After the first error every token is the end, which unwinds the parser without further checks.
 * A number that only a renderer could work out is NaN, and matters only if it reaches a mesh. */
#pragma once

#include "formats/pov/pov.h"
#include "formats/pov/scene.h"

/* Tokens, beyond one for each byte of the files. The fuzzer meets endless loops all the time, and
 * with fewer steps it can tell them from a step that is slow. */
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
#define POV_MAX_STEPS 50000
#else
#define POV_MAX_STEPS 50000000
#endif

#define POV_SRGB (-1.0) /* in place of a gamma */

enum {
    POV_MAX_INCLUDES = 32,      /* open at once */
    POV_MAX_NESTING = 200,      /* of macros, brackets and objects */
    POV_MAX_CSG_DEPTH = 1000,   /* of objects in a cut or a merge, through their names too */
    POV_STEPS_TO_SEARCH = 2000, /* what looking for a file counts as */
    POV_BYTES_TO_A_STEP = 16,   /* of text that is only passed over */
    POV_MAX_TERMS = 5 /* of a vector: a colour has red, green, blue, filter and transmit */
};

typedef enum pov_kind {
    POV_NOTHING,
    POV_VECTOR, /* a float has one term */
    POV_TEXT,
    POV_ARRAY,
    POV_OBJECT,
    POV_TEXTURE, /* or a material, a pigment or a colour map */
    POV_FINISH,
    POV_TRANSFORM,
    POV_CAMERA,
    POV_MACRO,
    POV_OTHER
} pov_kind;

typedef struct pov_value {
    pov_kind kind;
    uint32_t size; /* terms of a vector, or items of an array */
    union {
        double terms[POV_MAX_TERMS];
        const char *text;
        struct pov_value *items;
        pov_object *object;
        pov_texture *texture;
        const tn_transform *transform;
        const pov_camera *camera;
        const struct pov_macro *macro;
    };
} pov_value;

typedef struct pov_symbol {
    const char *name;
    struct pov_binding *binding; /* the innermost */
} pov_symbol;

/* A file or a macro's body that is being read. Each is a scope for #local. */
typedef struct pov_frame {
    pov_cursor cursor;
    bool is_file;
    uint32_t first_block; /* those from here on were opened in it */
    struct pov_binding *bindings;
} pov_frame;

/* A directive that is waiting for its #end. */
typedef struct pov_block {
    enum {
        POV_IF,
        POV_WHILE,
        POV_FOR,
        POV_SWITCH
    } kind;
    pov_cursor start; /* of a #while's condition, or of a #for's body */
    pov_symbol *counter;
    double last, step;
} pov_block;

typedef struct pov_mesh_lists pov_mesh_lists;

/* An object of the scene, and the #default texture of its time. */
typedef struct pov_placed {
    const pov_object *object;
    const pov_texture *texture;
} pov_placed;

typedef struct pov_omission {
    const char *kind;
    uint32_t count;
} pov_omission;

typedef struct pov_parser {
    tn_import *import;
    tn_arena *arena;
    pov_frame frames[POV_MAX_NESTING];
    uint32_t frame_count, nesting;
    TN_LIST(pov_block) blocks;
    pov_token token;
    bool has_token;
    uint32_t declaring; /* in a #declare's value, the frame count at the #declare; else 0 */
    int64_t steps_left;

    tn_map symbol_numbers, file_numbers;
    TN_LIST(pov_symbol *) symbols;
    TN_LIST(tn_bytes) files;
    struct pov_binding *spare_bindings;
    tn_indices random_streams;

    bool in_texture, lacks_library; /* either makes an undeclared name no error */
    const char *unknown;            /* the latest name that gave NaN */
    bool needs_context; /* it failed for want of what an including scene or a frame number gives */

    tn_map mesh_numbers; /* by key: the shapes and cuts that were made so far */
    TN_LIST(pov_mesh *) meshes;
    pov_mesh_lists *spare_lists;

    double version;               /* by the latest #version; 0 before any */
    double gamma;                 /* 0 until assumed_gamma says; POV_SRGB for that curve */
    pov_texture *default_texture; /* may be NULL */

    TN_LIST(pov_placed) placed;
    TN_LIST(pov_omission) omissions;
    TN_LIST(pov_object *) declared;
    const pov_camera *camera;
} pov_parser;

/* tokens.c */
void tn_pov_error(pov_parser *pov, pov_place place, const char *format, ...) TN_PRINTF(3);
void tn_pov_expected(pov_parser *pov, const char *what);
bool tn_pov_reach_limit(pov_parser *pov, const char *things, int limit); /* always false */
bool tn_pov_spend(pov_parser *pov, uint64_t steps);
bool tn_pov_descend(pov_parser *pov); /* the caller lowers `nesting` again, whatever the result */
pov_frame *tn_pov_push_frame(pov_parser *pov, pov_cursor cursor, bool is_file);
pov_token tn_pov_raw(pov_parser *pov); /* from the innermost frame, acting on nothing */
const pov_token *tn_pov_peek(pov_parser *pov);
/* Where a value may end. In a #declare without its semicolon, a directive or a macro ends it. */
const pov_token *tn_pov_peek_after(pov_parser *pov);
pov_token tn_pov_take(pov_parser *pov);
bool tn_pov_accept(pov_parser *pov, char sign);
bool tn_pov_accept_word(pov_parser *pov, const char *word);
void tn_pov_expect(pov_parser *pov, char sign);
bool tn_pov_inside(pov_parser *pov, char closer); /* false once it has taken the closer */
void tn_pov_skip(pov_parser *pov); /* one token, or all up to its bracket's partner */

static inline pov_cursor *cursor_of(pov_parser *pov) {
    return &pov->frames[pov->frame_count - 1].cursor;
}

/* symbols.c. A value that is looked up is NULL if there is none, and dies with its frame. */
pov_symbol *tn_pov_symbol(pov_parser *pov, const char *name, size_t length);
pov_value *tn_pov_value_of(const pov_symbol *symbol);
pov_value *tn_pov_lookup(pov_parser *pov, const pov_token *token);
/* The symbol's value in one frame, made if need be. With `shared`, a second name for that. */
pov_value *tn_pov_bind(pov_parser *pov, pov_symbol *symbol, uint32_t frame, pov_value *shared);
void tn_pov_unbind_frame(pov_parser *pov, pov_frame *frame);
void tn_pov_set_version(pov_parser *pov, double version);
void tn_pov_declare_builtins(pov_parser *pov);

/* includes.c */
const char *tn_pov_find(tn_import *import, const char *including_file, const char *name,
                        const char **why);
bool tn_pov_is_standard_include(const char *name);
void tn_pov_open(pov_parser *pov, const char *path, const pov_place *from);
void tn_pov_include(pov_parser *pov, pov_place place);

/* flow.c and declare.c */
void tn_pov_directive(pov_parser *pov, const pov_token *directive);
pov_token tn_pov_skip_to(pov_parser *pov, const char *directives);
void tn_pov_declare(pov_parser *pov, bool local);
void tn_pov_end_statement(pov_parser *pov); /* takes the semicolon, if there is one */
void tn_pov_define_macro(pov_parser *pov);
void tn_pov_call_macro(pov_parser *pov, const struct pov_macro *macro, pov_place place);
pov_value tn_pov_any_value(pov_parser *pov);
bool tn_pov_is_defined(pov_parser *pov); /* takes a name in brackets */

/* expression.c and functions.c */
pov_value tn_pov_expression(pov_parser *pov);
pov_value tn_pov_argument(pov_parser *pov); /* in brackets, where < and > compare */
double tn_pov_float(pov_parser *pov);
tn_dvec3 tn_pov_vector(pov_parser *pov);
const char *tn_pov_text(pov_parser *pov);
bool tn_pov_at_color(pov_parser *pov);
bool tn_pov_at_value(pov_parser *pov);
/* Takes a declared name and its subscripts. NULL, taking nothing, if no such name is next. */
pov_value *tn_pov_reference(pov_parser *pov);
/* Calls the function whose name was just taken. False if there is none of that name. */
bool tn_pov_call(pov_parser *pov, const pov_token *name, pov_value *result);
pov_value tn_pov_unknown(pov_parser *pov, const pov_token *name);
tn_transform tn_pov_rotation(tn_dvec3 degrees);

static inline pov_value float_value(double number) {
    return (pov_value){POV_VECTOR, 1, .terms = {number}};
}

/* A float stands for every term, and a short vector ends in zeros. */
static inline double term_of(const pov_value *value, uint32_t term) {
    return value->kind != POV_VECTOR ? NAN
           : value->size == 1        ? value->terms[0]
           : term < value->size      ? value->terms[term]
                                     : 0;
}

static inline tn_dvec3 xyz_of(const pov_value *value) {
    return tn_d3(term_of(value, 0), term_of(value, 1), term_of(value, 2));
}

/* objects.c, transforms.c and textures.c. Each takes what is next if that is its own kind of thing.
 */
pov_object *tn_pov_object(pov_parser *pov);
/* An object of a scene or a union, or a name for one. A loose triangle goes to `*loose` instead. */
bool tn_pov_member(pov_parser *pov, pov_mesh_lists **loose, const pov_object **object);
bool tn_pov_transform(pov_parser *pov, tn_transform *transform);
void tn_pov_named_transform(pov_parser *pov, tn_transform *transform);
void tn_pov_not_finite(pov_parser *pov, pov_place place, const char *what);
const pov_camera *tn_pov_camera(pov_parser *pov);
bool tn_pov_surface(pov_parser *pov, pov_texture **texture); /* replaces it with a changed copy */
void tn_pov_take_default(pov_parser *pov);
pov_texture tn_pov_plain_texture(void);
uint64_t tn_pov_texture_key(const pov_texture *texture); /* equal if the materials would be */
tn_vec4 tn_pov_linear(tn_vec4 color, double gamma);
tn_material tn_pov_material(const pov_texture *texture, double gamma);

/* shapes.c. Takes the numbers of a shape of the object's kind. False if that kind is not read. */
bool tn_pov_shape(pov_parser *pov, pov_object *object);

/* tree.c. An "own" extent or key is with the object's clips and `inverse`, and without its
 * transform and texture. */
pov_object *tn_pov_new_object(pov_parser *pov, const char *kind, pov_form form);
pov_object *tn_pov_copy_object(pov_parser *pov, const pov_object *object);
const pov_object *tn_pov_moved(pov_parser *pov, const pov_object *object, const tn_transform *by);
void tn_pov_set_form(pov_object *object, pov_form form, pov_mesh *mesh); /* drops its children */
void tn_pov_add_child(pov_parser *pov, pov_object *group, const pov_object *child);
void tn_pov_clip(pov_parser *pov, pov_object *object, const pov_object *clip); /* in its frame */
pov_extent tn_pov_extent(const pov_object *object); /* in its parent's frame */
pov_extent tn_pov_own_extent(const pov_object *object);
uint64_t tn_pov_own_key(const pov_object *object);
bool tn_pov_may_combine(pov_parser *pov, const pov_object *object); /* fails if it is too deep */
pov_mesh **tn_pov_known_mesh(pov_parser *pov, uint64_t key);        /* NULL if none was kept */
pov_mesh *tn_pov_keep_mesh(pov_parser *pov, uint64_t key, pov_mesh *mesh);
void tn_pov_leave_out(pov_parser *pov, const char *kind);

/* csg.c. What is drawn of an object, in its own frame. NULL if that is endless, or if it is
 * a merge that is too large. */
pov_mesh *tn_pov_combined(pov_parser *pov, const pov_object *object);

/* read.c runs a whole file, and place.c makes the asset of what it placed. */
pov_parser *tn_pov_parse(tn_import *import);
void tn_pov_place(pov_parser *pov);
