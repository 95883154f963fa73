/* The shapes that are given by numbers. Each is a mesh of a standard size and a transform, so that
 * like shapes share one mesh. */
#include "formats/pov/shapes.h"

#include "base/random.h"
#include "base/text.h"

#define RATIO_STEP 0x1p-20 /* shapes whose proportions round to the same are alike */

enum {
    STEPS_FOR_TRIANGLE = 4 /* so that the limit on steps also bounds their memory */
};

pov_mesh *tn_pov_shape_mesh(pov_parser *pov, const char *name, const tn_mesh *faces, bool solid) {
    pov_mesh *made = tn_new(pov->arena, pov_mesh, 1);
    *made = (pov_mesh){name,
                       tn_pov_drawn_faces(pov->arena, faces),
                       .solid = solid ? faces : NULL,
                       .bounds = tn_mesh_bounds(faces, NULL),
                       .has_bare_faces = true,
                       .generated = true};
    made->two_sided = !solid || made->mesh->face_count < faces->face_count;
    tn_pov_spend(pov, (uint64_t)STEPS_FOR_TRIANGLE * faces->face_count);
    return made;
}

static void set_standard(pov_parser *pov, pov_object *object, pov_standard standard) {
    if (!isfinite(standard.a + standard.b))
        return;
    const double facts[] = {standard.shape, round(standard.a / RATIO_STEP),
                            round(standard.b / RATIO_STEP)};
    uint64_t key = tn_hash_bytes(facts, sizeof facts);
    pov_mesh **known = tn_pov_known_mesh(pov, key), *mesh = known ? *known : NULL;
    if (!known) {
        mesh = tn_pov_shape_mesh(pov, object->kind,
                                 tn_pov_standard(pov->arena, standard, POV_SIDES_TO_A_TURN),
                                 standard.shape != POV_SQUARE && standard.shape != POV_RING);
        tn_pov_keep_mesh(pov, key, mesh)->standard = standard;
    }
    pov_form form = standard.shape == POV_CUBE ? POV_BOX : POV_MESH;
    tn_pov_set_form(object, standard.shape == POV_RING ? POV_DISC : form, mesh);
}

/* For a shape of no size, which draws nothing and holds nothing. */
static void set_empty(pov_object *object) {
    object->transform = TN_IDENTITY;
    tn_pov_set_form(object, POV_UNION, NULL);
}

tn_dvec3 tn_pov_listed_vector(pov_parser *pov) {
    tn_dvec3 point = tn_pov_vector(pov);
    tn_pov_accept(pov, ',');
    return point;
}

double tn_pov_listed_float(pov_parser *pov) {
    return tn_pov_listed_vector(pov).x;
}

uint32_t tn_pov_listed_count(pov_parser *pov) {
    pov_place place = tn_pov_peek(pov)->place;
    double count = tn_pov_listed_float(pov) + 1e-8;
    if (!(count >= 0 && count < UINT32_MAX))
        tn_pov_error(pov, place, "a count of points should be here");
    return pov->import->failed ? 0 : (uint32_t)count;
}

/* Its y is `axis`, and the other two are `radius` long. */
static tn_transform along(tn_dvec3 origin, tn_dvec3 axis, double radius) {
    tn_dvec3 x = tn_scale(tn_perpendicular(axis), radius);
    return (tn_transform){x, axis, tn_cross(x, tn_unit(axis)), origin};
}

void tn_pov_set_sphere(pov_parser *pov, pov_object *object, tn_dvec3 center, double radius) {
    radius = fabs(radius);
    object->transform = (tn_transform){{radius, 0, 0}, {0, radius, 0}, {0, 0, radius}, center};
    set_standard(pov, object, (pov_standard){POV_SPHERE, 0, 0});
}

static void take_sphere(pov_parser *pov, pov_object *object) {
    tn_dvec3 center = tn_pov_listed_vector(pov);
    tn_pov_set_sphere(pov, object, center, tn_pov_float(pov));
}

static void take_box(pov_parser *pov, pov_object *object) {
    tn_dvec3 a = tn_pov_listed_vector(pov), b = tn_pov_vector(pov),
             half = tn_scale(tn_sub(b, a), 0.5);
    tn_dvec3 axes[] = {{fabs(half.x), 0, 0}, {0, fabs(half.y), 0}, {0, 0, fabs(half.z)}};
    int flat = half.x == 0 ? 0 : half.y == 0 ? 1 : half.z == 0 ? 2 : -1;
    if (flat < 0) {
        object->transform = (tn_transform){axes[0], axes[1], axes[2], tn_add(a, half)};
    } else {
        tn_dvec3 x = axes[(flat + 1) % 3], y = axes[(flat + 2) % 3];
        object->transform = (tn_transform){x, y, tn_unit(tn_cross(x, y)), tn_add(a, half)};
    }
    set_standard(pov, object, (pov_standard){flat < 0 ? POV_CUBE : POV_SQUARE, 0, 0});
}

void tn_pov_set_cone(pov_parser *pov, pov_object *object, const tn_dvec3 ends[2],
                     const double radii[2], bool open) {
    int wide = fabs(radii[1]) > fabs(radii[0]);
    double radius = fabs(radii[wide]);
    object->transform = along(ends[wide], tn_sub(ends[!wide], ends[wide]), radius);
    set_standard(pov, object,
                 (pov_standard){open ? POV_OPEN_CONE : POV_CONE,
                                radius == 0 ? 1 : fabs(radii[!wide]) / radius, 0});
}

static void take_cylinder(pov_parser *pov, pov_object *object) {
    tn_dvec3 base = tn_pov_listed_vector(pov), cap = tn_pov_listed_vector(pov);
    double radius = tn_pov_float(pov);
    tn_pov_set_cone(pov, object, (tn_dvec3[]){base, cap}, (double[]){radius, radius},
                    tn_pov_accept_word(pov, "open"));
}

static void take_cone(pov_parser *pov, pov_object *object) {
    tn_dvec3 ends[2];
    double radii[2];
    for (int end = 0; end < 2; end++) {
        ends[end] = tn_pov_listed_vector(pov);
        radii[end] = tn_pov_listed_float(pov);
    }
    tn_pov_set_cone(pov, object, ends, radii, tn_pov_accept_word(pov, "open"));
}

static void take_torus(pov_parser *pov, pov_object *object) {
    double major = fabs(tn_pov_listed_float(pov)), minor = fabs(tn_pov_float(pov));
    double size = minor == 0 ? 0 : major + minor;
    object->transform = tn_scaling(tn_d3(size, size, size));
    set_standard(pov, object, (pov_standard){POV_TORUS, size == 0 ? 0.5 : minor / size, 0});
}

static void take_disc(pov_parser *pov, pov_object *object) {
    tn_dvec3 center = tn_pov_listed_vector(pov), normal = tn_unit(tn_pov_listed_vector(pov));
    double radius = fabs(tn_pov_listed_float(pov)),
           hole = tn_pov_at_value(pov) ? tn_pov_float(pov) : 0;
    object->transform = along(center, tn_scale(normal, radius), radius);
    set_standard(pov, object,
                 (pov_standard){POV_RING, fabs(hole) >= radius ? 1 : fabs(hole) / radius, 0});
}

static void take_plane(pov_parser *pov, pov_object *object) {
    tn_dvec3 normal = tn_unit(tn_pov_listed_vector(pov));
    object->transform = along(tn_scale(normal, tn_pov_float(pov)), normal, 1);
    tn_pov_set_form(object, POV_PLANE, NULL);
}

/* Its poles are on z. */
static void take_superellipsoid(pov_parser *pov, pov_object *object) {
    tn_dvec3 powers = tn_pov_vector(pov);
    object->transform = (tn_transform){{1, 0, 0}, {0, 0, 1}, {0, -1, 0}, {0, 0, 0}};
    if (tn_finite(powers))
        set_standard(pov, object,
                     (pov_standard){POV_SUPERELLIPSOID, TN_CLAMP(powers.x, 0.01, 10),
                                    TN_CLAMP(powers.y, 0.01, 10)});
}

bool tn_pov_shape(pov_parser *pov, pov_object *object) {
    static const struct {
        const char *kind;
        void (*take)(pov_parser *, pov_object *);
    } shapes[] = {{"sphere", take_sphere},
                  {"cylinder", take_cylinder},
                  {"box", take_box},
                  {"cone", take_cone},
                  {"torus", take_torus},
                  {"disc", take_disc},
                  {"plane", take_plane},
                  {"prism", tn_pov_prism},
                  {"lathe", tn_pov_lathe},
                  {"sor", tn_pov_sor},
                  {"polygon", tn_pov_polygon_shape},
                  {"superellipsoid", take_superellipsoid},
                  {"sphere_sweep", tn_pov_sphere_sweep}};
    for (size_t i = 0; i < TN_COUNT(shapes); i++) {
        if (!tn_equal(object->kind, shapes[i].kind))
            continue;
        shapes[i].take(pov, object);
        if (object->form == POV_UNREAD) /* one of its numbers is not known */
            object->transform.origin.x = NAN;
        else if (tn_determinant(&object->transform) == 0 && tn_finite(object->transform.origin))
            set_empty(object);
        return true;
    }
    return false;
}
