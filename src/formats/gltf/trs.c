/* Quaternions from matrices follow Shepperd 1978. The split of a shear is a singular value
 * decomposition by the one-sided Jacobi method of Hestenes 1958. */
#include "formats/gltf/trs.h"

tn_transform tn_trs_compose(const tn_trs *trs) {
    double x = trs->rotation[0], y = trs->rotation[1], z = trs->rotation[2], w = trs->rotation[3];
    double norm = x * x + y * y + z * z + w * w, k = norm == 0 ? 0 : 2 / norm;
    return (tn_transform){
        tn_scale(tn_d3(1 - k * (y * y + z * z), k * (x * y + z * w), k * (x * z - y * w)),
                 trs->scale.x),
        tn_scale(tn_d3(k * (x * y - z * w), 1 - k * (x * x + z * z), k * (y * z + x * w)),
                 trs->scale.y),
        tn_scale(tn_d3(k * (x * z + y * w), k * (y * z - x * w), 1 - k * (x * x + y * y)),
                 trs->scale.z),
        trs->translation};
}

/* Unit axes along the transform's own, built from the longest two, since one may have no length. */
static void find_axes(const tn_transform *t, tn_dvec3 axes[3]) {
    const tn_dvec3 given[3] = {t->x, t->y, t->z};
    int first = tn_length2(t->y) > tn_length2(t->x);
    first = tn_length2(t->z) > tn_length2(given[first]) ? 2 : first;
    int second = (first + 1) % 3, third = (first + 2) % 3;
    double mirror[3] = {1, 1, tn_determinant(t) < 0 ? -1 : 1};
    tn_dvec3 forward = tn_scale(given[first], mirror[first]);
    tn_dvec3 side = tn_length2(given[second]) > 0 ? tn_scale(given[second], mirror[second])
                                                  : tn_cross(given[third], forward);
    tn_transform frame = tn_length2(forward) > 0 ? tn_frame(t->origin, forward, side) : TN_IDENTITY;
    axes[first] = frame.x;
    axes[second] = frame.y;
    axes[third] = frame.z;
}

tn_trs tn_trs_of(const tn_transform *t) {
    tn_dvec3 axes[3];
    find_axes(t, axes);
    tn_dvec3 x = axes[0], y = axes[1], z = axes[2];
    tn_trs trs = {t->origin, {0}, {tn_dot(t->x, x), tn_dot(t->y, y), tn_dot(t->z, z)}};
    /* Row i is the quaternion times four times its own component i. The largest is the surest. */
    const double rows[4][4] = {{1 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y},
                               {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
                               {x.z + z.x, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
                               {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z}};
    int best = 3;
    for (int i = 0; i < 3; i++)
        best = rows[i][i] > rows[best][best] ? i : best;
    for (int i = 0; i < 4; i++)
        trs.rotation[i] = rows[best][i] / (2 * sqrt(rows[best][best]));
    return trs;
}

static void turn_pair(tn_dvec3 *a, tn_dvec3 *b, double angle) {
    tn_dvec3 old = *a;
    *a = tn_step(tn_scale(old, cos(angle)), *b, sin(angle));
    *b = tn_step(tn_scale(*b, cos(angle)), old, -sin(angle));
}

tn_transform tn_unshear(const tn_transform *t, tn_transform *inner) {
    tn_dvec3 columns[3] = {t->x, t->y, t->z}, turn[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    for (int step = 0; step < 3 * 12; step++) {
        int a = step % 3, b = (step + 1) % 3;
        double dot = tn_dot(columns[a], columns[b]);
        if (dot == 0)
            continue;
        double angle = atan(2 * dot / (tn_length2(columns[a]) - tn_length2(columns[b]))) / 2;
        turn_pair(&columns[a], &columns[b], angle);
        turn_pair(&turn[a], &turn[b], angle);
    }
    *inner = tn_inverse(&(tn_transform){turn[0], turn[1], turn[2], {0, 0, 0}});
    return (tn_transform){columns[0], columns[1], columns[2], t->origin};
}
