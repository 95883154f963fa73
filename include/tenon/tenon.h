/* Tenon: makes game-ready props and proves them sound.
 *
 * A job takes one source through four steps:
 *
 *   set      tn_job_set_option, tn_job_set_parameter, tn_job_set_input
 *   fill     tn_job_load, or tn_job_add_mesh once or more
 *   run      tn_job_check, tn_job_build, both in that order, or neither
 *   take     tn_job_prop, tn_job_report, tn_job_note, tn_job_save
 *
 * Geometry is in metres, Z up and right-handed. Text is UTF-8. Arguments are copied, and whatever
 * a job returns is the job's, and lives unchanged until it is reset or destroyed.
 *
 * A function that can fail returns false or NULL and fills in `error`, which may be NULL. The
 * library never prints or exits. Jobs share nothing, so any number may run at once on different
 * threads. One job is for one thread at a time, except for tn_job_cancel.
 *
 * Later releases add fields to the end of any struct but tn_error, and values to any enum. */
#ifndef TENON_H
#define TENON_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __GNUC__
#define TN_API __attribute__((visibility("default")))
#else
#define TN_API
#endif

#define TN_VERSION "0.1.0"

/* The version of the linked library, which may be newer than TN_VERSION. */
TN_API const char *tn_version(void);

/* Errors ------------------------------------------------------------------------------------- */

typedef enum tn_error_kind {
    TN_ERROR_NONE,
    TN_ERROR_USAGE,  /* an option or parameter is unknown or out of range, or a call out of turn */
    TN_ERROR_INPUT,  /* a file or a mesh is malformed or unsupported */
    TN_ERROR_RECIPE, /* a recipe raised an error or misused the Lua API */
    TN_ERROR_IO,     /* the system refused a read or a write */
    TN_ERROR_LIMIT,  /* a stated limit on size, memory or work was reached */
    TN_ERROR_CANCELLED,
    TN_ERROR_BUDGET /* a prop that failed a budget was not saved */
} tn_error_kind;

typedef struct tn_error {
    tn_error_kind kind;
    char message[1024]; /* for people: "file:line: cause", with as much of the place as is known */
} tn_error;

/* Jobs --------------------------------------------------------------------------------------- */

typedef struct tn_job tn_job;

/* `share` runs from 0 to 1 within a stage, such as "bake", and other stages may end meanwhile.
 * Calls for one job never overlap, but come from any of its threads. Of that job's functions, it
 * may call only tn_job_cancel. */
typedef void tn_progress_fn(void *user, const char *stage, double share);

/* Start from tn_job_defaults(). */
typedef struct tn_job_config {
    size_t struct_size;
    uint32_t threads;         /* 0 for one on each core. The results do not depend on it */
    size_t memory_cap_bytes;  /* on all that Tenon, Lua and Embree hold for the job; 0 for none */
    tn_progress_fn *progress; /* may be NULL */
    void *user;               /* passed to `progress` */
    size_t cache_bytes; /* of results to keep through tn_job_reset, within the cap; 0 for none */
} tn_job_config;

TN_API void tn_job_config_init(tn_job_config *config, size_t size);

static inline tn_job_config tn_job_defaults(void) {
    tn_job_config config;
    tn_job_config_init(&config, sizeof config);
    return config;
}

/* `config` may be NULL, for the defaults. */
TN_API tn_job *tn_job_create(const tn_job_config *config, tn_error *error);

/* Frees the job and all that it returned. NULL is allowed. */
TN_API void tn_job_destroy(tn_job *job);

/* Makes the job as new, even after an error or a cancel, and frees all that it returned. It keeps
 * its threads and its cache, so a later build reruns only the stages whose inputs have changed. */
TN_API bool tn_job_reset(tn_job *job, tn_error *error);

/* Makes the call in progress, and every later one until a reset, fail with TN_ERROR_CANCELLED. It
 * is safe from any thread or signal handler while the job exists. */
TN_API void tn_job_cancel(tn_job *job);

/* Takes a flag of `tenon build` without its dashes: ("lods", "0.5,0.2"), or ("repair", "true").
 * An option that comes too late to have its effect is an error. Setting all before the source is
 * always right, and those for saving (force, target and the stills') can be set at any time. */
TN_API bool tn_job_set_option(tn_job *job, const char *name, const char *value, tn_error *error);

/* As --set and --input. They are checked when the recipe is loaded. */
TN_API bool tn_job_set_parameter(tn_job *job, const char *name, const char *value, tn_error *error);
TN_API bool tn_job_set_input(tn_job *job, const char *name, const char *path, tn_error *error);

/* Meshes ------------------------------------------------------------------------------------- */

enum {
    TN_UV_SETS = 4
};

/* The index that names nothing. */
#define TN_NONE UINT32_MAX

/* Indexed triangles, going in or coming out. To pass one in, start from tn_mesh_defaults(). */
typedef struct tn_mesh_data {
    size_t struct_size;
    uint32_t vertex_count, triangle_count;
    const float *positions;  /* 3 to a vertex */
    const uint32_t *indices; /* 3 to a triangle, counter-clockwise from the front */

    /* Any of these may be NULL. They follow glTF's conventions. */
    const float *normals;         /* 3 to a vertex */
    const float *tangents;        /* 4 to a vertex; the bitangent is cross(normal, xyz) * w */
    const float *colors;          /* 4 to a vertex, linear RGBA */
    const float *uvs[TN_UV_SETS]; /* 2 to a vertex; v runs down the image */
    const uint32_t *materials;    /* 1 to a triangle: an index below 65,536, or TN_NONE */
} tn_mesh_data;

TN_API void tn_mesh_data_init(tn_mesh_data *mesh, size_t size);

static inline tn_mesh_data tn_mesh_defaults(void) {
    tn_mesh_data mesh;
    tn_mesh_data_init(&mesh, sizeof mesh);
    return mesh;
}

/* Sources ------------------------------------------------------------------------------------ */

/* Reads a model file, or runs a recipe: a .lua file or a shipped recipe's name. After a failure
 * the job is still empty. */
TN_API bool tn_job_load(tn_job *job, const char *source, tn_error *error);

/* Adds a part, placed once where it stands. Vertices at one position are taken as joined. Its
 * triangles keep their order, unless an option reduces, repairs or merges them. The option "up"
 * converts it from other axes. */
TN_API bool tn_job_add_mesh(tn_job *job, const char *name, const tn_mesh_data *mesh,
                            tn_error *error);

/* Running ------------------------------------------------------------------------------------ */

/* Audits a model as it is. True means that the audit ran: see the report for its verdict. */
TN_API bool tn_job_check(tn_job *job, tn_error *error);

/* Runs the stages (UVs, bake, LODs, lightmap and collider), once, and audits the result. True
 * means that they ran: see the report for the verdict. After a failure the job has no prop, until a
 * later build succeeds. */
TN_API bool tn_job_build(tn_job *job, tn_error *error);

/* The prop ----------------------------------------------------------------------------------- */

typedef struct tn_level_data {
    const tn_mesh_data *mesh;
    double error_m; /* its measured distance from level 0; 0 if unknown */
} tn_level_data;

/* A mesh that is placed once or many times. */
typedef struct tn_part_data {
    const char *name;                   /* need not be unique */
    const tn_level_data *const *levels; /* the full mesh, then its LODs */
    uint32_t level_count;
    uint32_t lightmap_px; /* the size that its lightmap UVs were packed for; 0 if unknown */
} tn_part_data;

typedef struct tn_placement_data {
    const char *name;  /* unique */
    double matrix[16]; /* from the part's frame to the prop's, column by column */
    uint32_t part;
} tn_placement_data;

typedef enum tn_collider_kind {
    TN_COLLIDER_NONE,
    TN_COLLIDER_BOX,
    TN_COLLIDER_SPHERE,
    TN_COLLIDER_CAPSULE,
    TN_COLLIDER_HULL,
    TN_COLLIDER_MESH /* triangles, which may be concave and open */
} tn_collider_kind;

/* One shape. A box, sphere or capsule is centred in its frame. */
typedef struct tn_collider_data {
    tn_collider_kind kind;
    double matrix[16]; /* rigid, from its frame to the prop's, column by column */
    /* A box's half sides. A sphere's or capsule's radius is [0]. A capsule lies along z, and [2] is
     * its half length with the cap. */
    double half_size[3];
    const tn_mesh_data *mesh; /* in its frame; round shapes are faceted */
} tn_collider_data;

typedef struct tn_prop_data {
    const char *name;
    double origin[3]; /* the survey coordinates of the prop's (0, 0, 0) */
    const tn_part_data *const *parts;
    const tn_placement_data *const *placements;
    const tn_collider_data *const *colliders;
    const char *const *material_names; /* save a model file for the materials themselves */
    uint32_t part_count, placement_count, collider_count, material_count;
    uint32_t lightmap_uv_set; /* where a mesh has its lightmap UVs, if it has any; or TN_NONE */
} tn_prop_data;

/* A copy of the prop as it now stands, without its points and lines. */
TN_API const tn_prop_data *tn_job_prop(tn_job *job, tn_error *error);

/* The report --------------------------------------------------------------------------------- */

typedef enum tn_status {
    TN_PASS,
    TN_WARN,
    TN_FAIL,
    TN_SKIP
} tn_status;

typedef struct tn_finding_data {
    const char *part; /* NULL if it concerns the whole prop */
    const char *message;
    double value;           /* the measurement or count behind it */
    const double *position; /* x, y and z in the prop's frame; NULL if it has no one place */
    bool minor;             /* no player would see it, so by default its budget passes */
} tn_finding_data;

typedef struct tn_budget_data {
    const char *name, *group, *unit;
    tn_status status;
    int exit_code;
    double limit[2];    /* the least and the most allowed; an open end is infinite */
    double measured[2]; /* the lowest and highest found; NaN if nothing was measured */
    const tn_finding_data *const *findings;
    uint32_t finding_count;
} tn_budget_data;

typedef struct tn_report_data {
    int exit_code; /* 0 if the prop is sound, or else that of the first budget to fail */
    uint32_t budget_count;
    const tn_budget_data *const *budgets;
    const char *json; /* the whole report, as the command's --json prints it */
} tn_report_data;

/* Of the latest check or build; NULL before one. */
TN_API const tn_report_data *tn_job_report(const tn_job *job);

/* Something that did not stop the work, such as a missing texture. NULL past the last. */
TN_API const char *tn_job_note(const tn_job *job, uint32_t index);

/* Saving ------------------------------------------------------------------------------------- */

/* Writes a model, a still or a report, by the extension, whole or not at all, and never over a file
 * that the job has read. A built prop that failed a budget is saved as a model only if the option
 * "force" is set. */
TN_API bool tn_job_save(tn_job *job, const char *path, tn_error *error);

#ifdef __cplusplus
}
#endif

#endif
