#include "formats/pov/winding.h"

#include "base/list.h"
#include "mesh/topology.h"

typedef struct shell_votes {
    double normals, volume, area; /* each positive if the shell is right as the walk has it */
    bool open;
} shell_votes;

typedef struct shell {
    uint32_t *faces, count;
} shell;

static bool has_one_normal(const tn_mesh *mesh, uint32_t face) {
    const tn_vec3 *normals = mesh->normals + 3 * (size_t)face;
    return tn_same(normals[0], normals[1]) && tn_same(normals[0], normals[2]);
}

static void vote(const tn_mesh *mesh, uint32_t face, int8_t sign, tn_dvec3 hub,
                 shell_votes *votes) {
    tn_dvec3 first = tn_corner_position(mesh, 3 * face);
    tn_dvec3 area = tn_area_vector(first, tn_corner_position(mesh, 3 * face + 1),
                                   tn_corner_position(mesh, 3 * face + 2));
    for (uint32_t c = 3 * face; mesh->normals && c < 3 * face + 3; c++)
        votes->normals += sign * tn_dot(area, tn_widen(mesh->normals[c]));
    votes->volume += sign * tn_dot(area, tn_sub(first, hub));
    votes->area += sign * tn_length(area);
}

/* Walks out from one face. `signs` gets -1 for each face that runs against it. */
static uint32_t walk_shell(const tn_mesh *mesh, const tn_edges *edges, uint32_t *queue,
                           int8_t *signs, shell_votes *votes) {
    uint32_t count = 1;
    tn_dvec3 hub = tn_corner_position(mesh, 3 * queue[0]);
    signs[queue[0]] = 1;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t face = queue[i];
        vote(mesh, face, signs[face], hub, votes);
        for (uint32_t c = 3 * face; c < 3 * face + 3; c++) {
            uint32_t other = tn_opposite_side(edges, c);
            votes->open |= other == TN_NONE;
            if (other == TN_NONE || signs[other / 3])
                continue;
            bool against = mesh->corner_vertices[other] == mesh->corner_vertices[c];
            signs[queue[count++] = other / 3] = (int8_t)(against ? -signs[face] : signs[face]);
        }
    }
    return count;
}

/* POV-Ray lights whichever side it sees, so a file's normals may all be on the back of a face. */
static void turn_normals(tn_mesh *mesh, uint32_t face) {
    tn_vec3 *normals = mesh->normals + 3 * (size_t)face;
    const uint32_t *at = mesh->corner_vertices + 3 * (size_t)face;
    tn_vec3 own = tn_cross(tn_sub(mesh->positions[at[1]], mesh->positions[at[0]]),
                           tn_sub(mesh->positions[at[2]], mesh->positions[at[0]]));
    float a = tn_dot(own, normals[0]), b = tn_dot(own, normals[1]), c = tn_dot(own, normals[2]);
    if (a + b + c < 0 && a <= 0 && b <= 0 && c <= 0)
        for (int k = 0; k < 3; k++)
            normals[k] = tn_scale(normals[k], -1);
}

/* Three equal normals mean a flat face. They are kept if they are near its own, as a polygon's are.
 */
static void fill_normals(tn_mesh *mesh) {
    for (uint32_t face = 0; face < mesh->face_count; face++) {
        tn_vec3 *normals = mesh->normals + 3 * (size_t)face;
        bool flat = has_one_normal(mesh, face);
        turn_normals(mesh, face);
        if (!flat && tn_length2(normals[0]) * tn_length2(normals[1]) * tn_length2(normals[2]) > 0)
            continue;
        tn_vec3 own = tn_narrow(tn_unit(tn_face_area_vector(mesh, face)));
        flat &= tn_length2(own) > 0 && tn_dot(own, normals[0]) < 0.9F;
        for (int k = 0; k < 3; k++)
            if (flat || tn_length2(normals[k]) == 0)
                normals[k] = own;
    }
}

static tn_box bounds_of(const tn_mesh *mesh, shell part) {
    tn_box bounds = TN_EMPTY_BOX;
    for (uint32_t i = 0; i < 3 * part.count; i++)
        bounds = tn_box_with(bounds, tn_corner_position(mesh, 3 * part.faces[i / 3] + i % 3));
    return bounds;
}

/* A closed shell whose normals point inward is a solid too, unless it lies within the solids. */
static void turn_hollow(tn_mesh *mesh, shell hollow, tn_box solids) {
    tn_box own = bounds_of(mesh, hollow);
    if (tn_box_distance2(solids, own.low) == 0 && tn_box_distance2(solids, own.high) == 0)
        return;
    for (uint32_t i = 0; i < hollow.count; i++)
        tn_face_reverse(mesh, hollow.faces[i]);
}

bool tn_pov_settle_winding(tn_arena *scratch, tn_mesh *mesh) {
    tn_edges edges = tn_find_edges(scratch, mesh);
    int8_t *signs = tn_new(scratch, int8_t, mesh->face_count);
    uint32_t *queue = tn_new(scratch, uint32_t, mesh->face_count);
    TN_LIST(shell) solids = {0}, hollows = {0};
    bool open = false;
    for (uint32_t first = 0; first < mesh->face_count; first++) {
        if (signs[first])
            continue;
        shell_votes votes = {0};
        queue[0] = first;
        uint32_t count = walk_shell(mesh, &edges, queue, signs, &votes);
        double verdict = votes.normals != 0 ? votes.normals
                         : votes.open       ? votes.area
                                            : votes.volume;
        for (uint32_t i = 0; i < count; i++)
            if (signs[queue[i]] * copysign(1, verdict) < 0)
                tn_face_reverse(mesh, queue[i]);
        if (!votes.open && verdict * votes.volume < 0)
            tn_push(scratch, &hollows, (shell){queue, count});
        else if (!votes.open)
            tn_push(scratch, &solids, (shell){queue, count});
        open |= votes.open;
        queue += count;
    }
    tn_box bounds = TN_EMPTY_BOX;
    for (uint32_t i = 0; hollows.count && i < solids.count; i++)
        bounds = tn_box_union(bounds, bounds_of(mesh, solids.items[i]));
    for (uint32_t i = 0; i < hollows.count; i++)
        turn_hollow(mesh, hollows.items[i], bounds);
    if (mesh->normals)
        fill_normals(mesh);
    return open || hollows.count;
}
