#include "relink/engine/votes.h"

#include "base/path.h"
#include "base/random.h"
#include "base/text.h"
#include "relink/dressing.h"
#include "relink/engine/unity.h"

_Static_assert(TN_MAX_LODS < 8, "a level fits the three bits that the keys give it");

enum {
    LONGEST_PATH = 4096 /* of a node; deeper ones are known by name alone */
};

/* Both maps lead to a mesh, as a part's number times 8 plus its level. */
typedef struct mesh_index {
    tn_arena *arena;
    tn_map by_id, by_name;
    bool has_one_top;
    uint32_t root; /* the mesh of the only top node, which Unity makes the prefab's root */
} mesh_index;

static void note_first(tn_map *map, uint64_t key, uint32_t mesh) {
    uint32_t *known = tn_map_slot(map, key);
    *known = TN_MIN(*known, mesh);
}

/* Unity knows a renderer by its node's path, which starts with a slash or is empty for the root. In
 * a model that an older Unity imported first, it goes by the node's name. */
static void index_renderers(mesh_index *index, const char *path, const char *name, uint32_t mesh) {
    static const char *const types[] = {"MeshRenderer", "SkinnedMeshRenderer"};
    for (size_t i = 0; i < TN_COUNT(types); i++) {
        const char *component = tn_format(index->arena, "//RootNode/root%s/%s", path, types[i]);
        note_first(&index->by_id, tn_unity_file_id(index->arena, types[i], component), mesh);
        note_first(&index->by_id,
                   tn_unity_file_id(index->arena, types[i], *path ? name : "//RootNode"), mesh);
    }
}

/* Unity makes an only top node the root, unless it is told to preserve the hierarchy. */
static void index_mesh(mesh_index *index, const char *above, const char *name, uint32_t mesh) {
    const char *path = tn_format(index->arena, "%s/%s", above, name);
    note_first(&index->by_name, tn_name_key(index->arena, name), mesh);
    note_first(&index->by_id, tn_unity_file_id(index->arena, "Mesh", name), mesh);
    index_renderers(index, path, name, mesh);
    if (index->has_one_top)
        index_renderers(index, path + 1 + strcspn(path + 1, "/"), name, mesh);
}

/* Reading made Rock_LOD0 and Rock_LOD1 one node, Rock, so their names are spelt out again. */
static void index_node(mesh_index *index, const tn_asset *asset, const tn_node *node,
                       const char *above) {
    static const char *const marks[] = {"_LOD", "_lod", "_Lod", "LOD", " LOD", "_LOD_"};
    uint32_t lods = asset->parts.items[node->part].lods.count;
    index_mesh(index, above, node->name, node->part << 3);
    for (uint32_t level = 0; lods && level <= lods; level++)
        for (size_t i = 0; i < TN_COUNT(marks); i++)
            index_mesh(index, above, tn_format(index->arena, "%s%s%u", node->name, marks[i], level),
                       node->part << 3 | level);
    index->root = index->has_one_top && !*above ? node->part << 3 : index->root;
}

static mesh_index index_meshes(tn_arena *arena, const tn_asset *asset) {
    mesh_index index = {arena, tn_map_new(arena, 0), tn_map_new(arena, 0), .root = TN_NONE};
    const tn_node *nodes = asset->nodes.items;
    /* A rigged model may have been given a root, to turn it. */
    uint32_t added = asset->rigged && asset->nodes.count && !nodes[0].id ? 0 : TN_NONE, tops = 0;
    for (uint32_t i = 0; i < asset->nodes.count; i++)
        tops += nodes[i].parent == added;
    index.has_one_top = tops == 1;
    const char **paths = tn_new(arena, const char *, asset->nodes.count);
    for (uint32_t i = 0; i < asset->nodes.count; i++) {
        const char *above = nodes[i].parent == TN_NONE ? "" : paths[nodes[i].parent];
        paths[i] = i == added || strlen(above) > LONGEST_PATH
                       ? above
                       : tn_format(arena, "%s/%s", above, nodes[i].name);
        if (nodes[i].part != TN_NONE)
            index_node(&index, asset, &nodes[i], above);
    }
    return index;
}

static uint32_t mesh_of(const mesh_index *index, const tn_model_settings *settings,
                        const tn_asset *asset, const tn_assignment *assignment) {
    uint32_t listed = tn_map_get(&settings->names, assignment->target);
    const char *name = listed == TN_NONE ? NULL : settings->name_list.items[listed];
    if (name && tn_equal(name, "//RootNode"))
        return index->root;
    uint32_t mesh = name ? tn_map_get(&index->by_name, tn_name_key(index->arena, name))
                         : tn_map_get(&index->by_id, assignment->target);
    if (mesh == TN_NONE)
        mesh = tn_map_get(&index->by_name, assignment->name);
    bool has_one_mesh =
        asset->parts.count == 1 && !asset->parts.items[0].lods.count && !asset->colliders.count;
    return mesh == TN_NONE && has_one_mesh ? 0 : mesh;
}

static uint64_t weight_of(tn_arena *arena, const tn_project *project, uint32_t origin,
                          uint64_t model_name) {
    const char *path = project->files.items[origin].path;
    if (tn_path_has_extension(path, "unity"))
        return TN_SCENE_VOTE;
    return tn_model_key(arena, tn_path_stem(arena, path)) == model_name ? TN_NAMESAKE_VOTE
                                                                        : TN_PREFAB_VOTE;
}

static void cast(tn_arena *arena, tn_votes *votes, tn_map *known, uint64_t surface,
                 const tn_assignment *assignment, uint64_t weight) {
    uint32_t *index = tn_map_slot(known, tn_hash_pair(surface, (uintptr_t)assignment->definition));
    if (*index == TN_NONE) {
        uint32_t *first = tn_map_slot(&votes->first, surface);
        tn_push(arena, &votes->all,
                (tn_vote){.definition = assignment->definition, .next = *first});
        *index = *first = votes->all.count - 1;
    }
    tn_vote *vote = &votes->all.items[*index];
    vote->origin = weight >= vote->weight ? assignment->origin : vote->origin;
    vote->weight += weight;
    vote->overriding += assignment->overrides ? weight : 0;
}

tn_votes tn_count_votes(tn_arena *arena, const tn_project *project, uint32_t model,
                        const tn_model_settings *settings, const tn_asset *asset) {
    tn_votes votes = {.first = tn_map_new(arena, 0)};
    uint32_t next = tn_map_get(&project->assigned, model), origin = TN_NONE;
    if (next == TN_NONE)
        return votes;
    tn_arena *scratch = tn_arena_child(arena);
    mesh_index index = index_meshes(scratch, asset);
    tn_map known = tn_map_new(scratch, 0);
    uint64_t name = tn_model_key(scratch, asset->name), weight = 0;
    for (const tn_assignment *at; next != TN_NONE; next = at->next) {
        at = &project->assignments.items[next];
        weight = at->origin == origin ? weight : weight_of(scratch, project, at->origin, name);
        origin = at->origin;
        uint32_t mesh = mesh_of(&index, settings, asset, at);
        if (at->surface == TN_NONE)
            votes.placed += weight;
        else if (!at->target && !at->name)
            cast(arena, &votes, &known, tn_surface_key(TN_NONE, 0, at->surface), at, weight);
        else if (mesh != TN_NONE)
            cast(arena, &votes, &known, tn_surface_key(mesh >> 3, mesh & 7, at->surface), at,
                 weight);
    }
    tn_arena_free(scratch);
    return votes;
}
