/* The curves that show in a DXF drawing's model space, with its blocks in place. */
#include "formats/curves/dxf.h"

#include "base/context.h"
#include "base/text.h"
#include "curve/chain.h"

enum {
    MAX_DEPTH = 32,
    MAX_VISITS = 8000000,   /* to entities, counting each insertion of a block */
    GROUPS_IN_A_VISIT = 32, /* a long entity costs as much as many */
    FROZEN = 1,
    OUTSIDE_BLOCK = 4
};

#define JOIN_M 1e-4

typedef struct reading {
    tn_sketch *sketch;
    dxf_records records;
    tn_map blocks, hidden_layers; /* by name, to their records */
    uint32_t visits;
    tn_error *error;
} reading;

/* Where some entities go. Those on layer 0 take the layer of what inserts them. */
typedef struct insertion {
    tn_transform to_world;
    const char *layer;
    int depth;
} insertion;

static bool draw_entities(reading *job, const dxf_record *first, const insertion *place);

static bool is_section(const dxf_record *record, const char *name) {
    return tn_equal(record->type, "SECTION") && tn_equal(tn_dxf_text(record, 2), name);
}

/* The value of $INSUNITS, which is 0 for none. */
static double unit_code(const dxf_records *records) {
    for (const dxf_record *at = records->items; at < records->items + records->count; at++)
        for (uint32_t i = 0; i + 1 < at->count && is_section(at, "HEADER"); i++)
            if (at->groups[i].code == 9 && tn_equal(at->groups[i].text, "$INSUNITS"))
                return at->groups[i + 1].number;
    return 0;
}

static const tn_unit_info *unit_of(const reading *job) {
    static const struct {
        double code;
        tn_unit_kind unit;
    } codes[] = {{1, TN_UNIT_INCH},       {2, TN_UNIT_FOOT},       {3, TN_UNIT_MILE},
                 {4, TN_UNIT_MILLIMETRE}, {5, TN_UNIT_CENTIMETRE}, {6, TN_UNIT_METRE},
                 {7, TN_UNIT_KILOMETRE},  {10, TN_UNIT_YARD},      {14, TN_UNIT_DECIMETRE},
                 {21, TN_UNIT_US_FOOT}};
    double code = unit_code(&job->records);
    for (size_t i = 0; i < TN_COUNT(codes); i++)
        if (codes[i].code == code)
            return &tn_units[codes[i].unit];
    tn_sketch_note(job->sketch,
                   "it states no unit that is known ($INSUNITS is %g), so its lengths "
                   "are taken as metres",
                   code);
    return &tn_units[TN_UNIT_METRE];
}

/* A layer that is switched off has a negative colour. */
static void index_records(reading *job) {
    for (uint32_t i = 0; i < job->records.count; i++) {
        const dxf_record *record = &job->records.items[i];
        bool hidden = tn_equal(record->type, "LAYER") &&
                      (tn_dxf_number(record, 62, 0) < 0 || tn_dxf_flag(record, 70, FROZEN));
        if (hidden || tn_equal(record->type, "BLOCK"))
            *tn_map_slot(hidden ? &job->hidden_layers : &job->blocks,
                         tn_hash_any_case(tn_dxf_text(record, 2))) = i;
    }
}

static bool count_visit(reading *job, const dxf_record *entity, int depth) {
    tn_checkpoint(tn_context_of(job->sketch->arena));
    job->visits += 1 + entity->count / GROUPS_IN_A_VISIT;
    return (job->visits <= MAX_VISITS && depth <= MAX_DEPTH) ||
           tn_fail(job->error, TN_ERROR_LIMIT,
                   "%s:%u: with its blocks, it has over %d entities, or nests over %d deep",
                   job->sketch->path, entity->line, MAX_VISITS, MAX_DEPTH);
}

/* One copy of a block, `offset` from where its INSERT is. */
static tn_transform block_frame(const dxf_record *insert, const dxf_record *block,
                                tn_dvec3 offset) {
    tn_transform object = tn_dxf_object_frame(insert);
    tn_transform turn = tn_rotation(tn_d3(0, 0, 1), tn_dxf_number(insert, 50, 0) * TN_DEGREE);
    tn_transform scale = tn_scaling(tn_d3(
        tn_dxf_number(insert, 41, 1), tn_dxf_number(insert, 42, 1), tn_dxf_number(insert, 43, 1)));
    turn.origin = tn_dxf_point(insert, 10);
    scale.origin = tn_sub(offset, tn_transform_vector(&scale, tn_dxf_point(block, 10)));
    turn = tn_compose(&turn, &scale);
    return tn_compose(&object, &turn);
}

static uint32_t copy_count(const dxf_record *insert, int code) {
    return (uint32_t)fmin(fmax(tn_dxf_number(insert, code, 1), 1), INT16_MAX);
}

static bool draw_insert(reading *job, const dxf_record *insert, insertion place) {
    uint32_t index = tn_map_get(&job->blocks, tn_hash_any_case(tn_dxf_text(insert, 2)));
    if (index == TN_NONE || tn_dxf_flag(&job->records.items[index], 70, OUTSIDE_BLOCK)) {
        tn_sketch_note(job->sketch, "left out: the block '%.60s', which is not in the file",
                       tn_dxf_text(insert, 2));
        return true;
    }
    const dxf_record *block = &job->records.items[index];
    for (uint32_t row = 0; row < copy_count(insert, 71); row++) {
        for (uint32_t column = 0; column < copy_count(insert, 70); column++) {
            tn_transform frame = block_frame(insert, block,
                                             tn_d3(column * tn_dxf_number(insert, 44, 0),
                                                   row * tn_dxf_number(insert, 45, 0), 0));
            insertion copy = {tn_compose(&place.to_world, &frame), place.layer, place.depth + 1};
            if (!count_visit(job, insert, copy.depth) || !draw_entities(job, block + 1, &copy))
                return false;
        }
    }
    return true;
}

static bool is_annotation(const char *type) {
    return tn_is_among(type,
                       "VERTEX SEQEND TEXT MTEXT ATTRIB ATTDEF DIMENSION ARC_DIMENSION LEADER "
                       "MULTILEADER MLEADER TOLERANCE HATCH VIEWPORT IMAGE WIPEOUT XLINE RAY "
                       "ACAD_TABLE");
}

/* A layer that is asked for by name is read even if it is hidden. */
static bool shows(const reading *job, const dxf_record *entity, const char *layer) {
    bool hidden = tn_map_get(&job->hidden_layers, tn_hash_any_case(layer)) != TN_NONE ||
                  tn_equal_any_case(layer, "Defpoints");
    return !tn_dxf_flag(entity, 67, 1) && !tn_dxf_flag(entity, 60, 1) &&
           (!hidden || job->sketch->options->layers.count);
}

/* To whoever wants points, a block is a symbol that stands for one. */
static bool draw_entity(reading *job, const dxf_record *entity, insertion place) {
    tn_sketch *sketch = job->sketch;
    const char *type = entity->type, *layer = tn_dxf_text(entity, 8);
    bool insert = tn_equal(type, "INSERT"), point = tn_equal(type, "POINT");
    place.layer = *layer && !tn_equal(layer, "0") ? layer : place.layer;
    if (is_annotation(type) || !shows(job, entity, place.layer) ||
        (point && !sketch->wants_markers))
        return true;
    if (insert && !sketch->wants_markers)
        return draw_insert(job, entity, place);
    if (!tn_wants_layer(sketch, place.layer))
        return true;
    if (insert || point) {
        tn_transform object = insert ? tn_dxf_object_frame(entity) : TN_IDENTITY;
        tn_draw_marker(sketch,
                       (tn_marker){.at = tn_transform_point(&object, tn_dxf_point(entity, 10))});
        return true;
    }
    dxf_outcome outcome = tn_dxf_draw_entity(sketch, entity, &place.to_world);
    if (outcome == DXF_NO_CURVE)
        tn_sketch_note(sketch, "left out: entities of the type %.40s%s", type,
                       tn_equal(type, "POLYLINE") ? " that are meshes" : "");
    return outcome != DXF_MALFORMED ||
           tn_fail(job->error, TN_ERROR_INPUT,
                   "%s:%u: the %s's degree, knots, weights and control points do not agree",
                   sketch->path, entity->line, type);
}

static bool draw_entities(reading *job, const dxf_record *first, const insertion *place) {
    for (const dxf_record *at = first;
         !tn_is_among(at->type, "ENDSEC ENDBLK EOF") && !tn_sketch_is_full(job->sketch); at++)
        if (!count_visit(job, at, place->depth) || !draw_entity(job, at, *place))
            return false;
    return true;
}

bool tn_draw_dxf(tn_sketch *sketch, tn_bytes text, tn_error *error) {
    reading job = {sketch, .blocks = tn_map_new(sketch->arena, 16),
                   .hidden_layers = tn_map_new(sketch->arena, 16), .error = error};
    if (!tn_dxf_parse(sketch, text, &job.records, error))
        return false;
    sketch->unit = unit_of(&job);
    index_records(&job);
    for (const dxf_record *at = job.records.items; at < job.records.items + job.records.count; at++)
        if (is_section(at, "ENTITIES") &&
            !draw_entities(&job, at + 1, &(insertion){TN_IDENTITY, "0", 0}))
            return false;
    if (!sketch->wants_markers)
        sketch->curves =
            tn_chain_curves(sketch->arena, sketch->curves, JOIN_M / sketch->unit->metres);
    if (sketch->layers.count > 1 && sketch->options->layers.count == 0)
        tn_sketch_note(sketch, "no layer was chosen, so all of these are read: %s",
                       tn_layer_names(sketch));
    return true;
}
