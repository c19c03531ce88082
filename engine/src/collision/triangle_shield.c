#include "collision/triangle_shield.h"

/// The sine of 3 degrees. An edge this nearly square to the axis, as seen along the triangle's normal, is touched along
/// its length.
#define LEVEL_SINE 0.05f

/// In tolerances: how much deeper than the best axis a face may be, and still stand in for it.
#define FACE_ALLOWANCE 10.0f

/// In tolerances: a normal that agrees with the best axis, and is this nearly as good, takes its place.
#define FACE_TIE 0.1f

/// `rise` is the cosine between the axis and the normal.
static uint32_t find_witness(const touch *t, float rise) {
    const vec3 *vertices = t->triangle.vertices;
    float reaches[3] = {vec3_dot(t->axis, vertices[0]), vec3_dot(t->axis, vertices[1]), vec3_dot(t->axis, vertices[2])};
    uint32_t foremost = reaches[1] > reaches[0];
    foremost = reaches[2] > reaches[foremost] ? 2 : foremost;
    float level_squared = LEVEL_SINE * LEVEL_SINE * max_f(1.0f - rise * rise, 0.0f);
    uint32_t witness = 0;
    for (uint32_t i = 0; i < 3; i++) {
        float fall = reaches[foremost] - reaches[i];
        float length_squared = vec3_length_squared(vec3_sub(vertices[i], vertices[foremost]));
        witness |= (uint32_t)(fall * fall <= level_squared * length_squared) << i;
    }
    return witness;
}

static touch_kind classify_rim(const touch *t, float rise) {
    // By set of vertices: the two edges at one, and the edges between more.
    static const uint8_t edges_of[] = {0, 5, 3, 1, 6, 4, 2, ALL_THREE};
    uint32_t edges = edges_of[t->witness];
    if (edges & ~t->triangle.smooth_edges) {
        // The shortest way out of a deep overlap may be through the back, but that is no way to send a shape.
        return rise > -AGREEING_COSINE ? TOUCH_SHARP : TOUCH_SMOOTH;
    }
    bool is_vertex = (t->witness & (t->witness - 1)) == 0;
    return is_vertex && rise > 0.0f && (edges & ~t->triangle.flat_edges) == 0 ? TOUCH_TIP : TOUCH_SMOOTH;
}

void cn_classify_touch(touch *t, float tolerance) {
    float shortfall = t->separation - t->face_separation;
    float rise = vec3_dot(t->axis, t->triangle.surface.normal);
    bool takes_normal = shortfall <= FACE_TIE * tolerance;
    if (rise < AGREEING_COSINE) {
        t->witness = find_witness(t, rise);
        t->kind = classify_rim(t, rise);
        takes_normal = t->kind != TOUCH_SHARP && t->separation < 0.0f && shortfall <= FACE_ALLOWANCE * tolerance;
        if (!takes_normal) {
            return;
        }
    }
    t->kind = TOUCH_FACE;
    t->witness = ALL_THREE;
    if (takes_normal) {
        start_with_face(t, t->face_separation);
    }
}

/// The place for a touch's shield, or null if it is of less use than those there are.
static shield *find_place(touch_survey *survey, const touch *t) {
    shield *rival = NULL;
    for (uint32_t i = 0; i < survey->shield_count; i++) {
        shield *s = &survey->shields[i];
        if (normals_agree(s->front.normal, t->axis)) {
            return t->separation < s->source.separation ? s : NULL;
        }
        rival = !rival || s->source.separation > rival->source.separation ? s : rival;
    }
    if (survey->shield_count < SHIELD_CAPACITY) {
        return &survey->shields[survey->shield_count++];
    }
    return t->separation < rival->source.separation ? rival : NULL;
}

void cn_offer_shield(touch_survey *survey, const touch *t) {
    shield *s = t->kind == TOUCH_FACE || t->kind == TOUCH_SHARP ? find_place(survey, t) : NULL;
    if (s) {
        const vec3 *v = t->triangle.vertices;
        float offset = max_f(max_f(vec3_dot(t->axis, v[0]), vec3_dot(t->axis, v[1])), vec3_dot(t->axis, v[2]));
        s->front = (plane){t->axis, offset + survey->tolerance};
        s->source = *t;
    }
}

/// The vertices of a triangle that are on or behind a shield.
static uint32_t vertices_behind(const shield *s, const facet *f) {
    uint32_t behind = 0;
    UNROLLED
    for (uint32_t i = 0; i < 3; i++) {
        behind |= (uint32_t)(plane_distance(s->front, f->vertices[i]) <= 0.0f) << i;
    }
    return behind;
}

/// The vertices of a triangle that another has too.
static uint32_t vertices_shared(const facet *other, const facet *f) {
    const uint32_t *ids = other->vertex_ids;
    uint32_t shared = 0;
    UNROLLED
    for (uint32_t i = 0; i < 3; i++) {
        uint32_t id = f->vertex_ids[i];
        shared |= (uint32_t)(id == ids[0] || id == ids[1] || id == ids[2]) << i;
    }
    return other->id.child == f->id.child ? shared : 0;
}

/// Depth is a strict order, so two touches can never make ghosts of each other.
static bool outranks(const touch *rival, const touch *t) {
    return rival->separation < t->separation && !normals_agree(rival->axis, t->axis);
}

static bool is_ghost_among(const touch_survey *survey, uint32_t shield_count, const touch *t) {
    for (uint32_t i = 0; i < shield_count; i++) {
        const shield *s = &survey->shields[i];
        if (outranks(&s->source, t) && (t->witness & ~vertices_behind(s, &t->triangle)) == 0) {
            return true;
        }
    }
    uint32_t claimant_count = t->kind == TOUCH_FACE ? 0 : min_u32(survey->touch_count, KEPT_TOUCH_CAPACITY);
    for (uint32_t i = 0; i < claimant_count; i++) {
        const touch *claimant = &survey->touches[i];
        if (outranks(claimant, t) && (t->witness & ~vertices_shared(&claimant->triangle, &t->triangle)) == 0) {
            return true;
        }
    }
    return false;
}

bool cn_is_ghost(const touch_survey *survey, const touch *t) {
    return is_ghost_among(survey, survey->shield_count, t);
}

vec3 cn_rim_normal(const touch_survey *survey, const touch *t) {
    for (uint32_t i = 0; i < survey->shield_count; i++) {
        const shield *s = &survey->shields[i];
        if (s->source.kind == TOUCH_FACE && normals_agree(s->front.normal, t->axis) &&
            (t->witness & ~vertices_behind(s, &t->triangle)) == 0) {
            return s->source.triangle.surface.normal;
        }
    }
    return t->axis;
}

void cn_settle_shields(touch_survey *survey) {
    shield *shields = survey->shields;
    uint32_t standing = 0;
    while (standing < survey->shield_count) {
        uint32_t deepest = standing;
        for (uint32_t i = standing + 1; i < survey->shield_count; i++) {
            deepest = shields[i].source.separation < shields[deepest].source.separation ? i : deepest;
        }
        if (is_ghost_among(survey, standing, &shields[deepest].source)) {
            shields[deepest] = shields[--survey->shield_count];
            continue;
        }
        if (deepest != standing) {
            shield displaced = shields[standing];
            shields[standing] = shields[deepest];
            shields[deepest] = displaced;
        }
        standing++;
    }
}

float cn_least_face_separation(const touch_survey *survey, const touch *t) {
    // A shape that leans on a step is far below the plane of its top, and must not be thrown up there. So where
    // something else is already pushing the shape clear, a face is believed to no greater depth than that.
    bool is_limited = t->separation > 0.0f;
    float least = min_f(t->separation, 0.0f);
    for (uint32_t i = 0; i < survey->shield_count; i++) {
        const shield *s = &survey->shields[i];
        uint32_t behind =
            normals_agree(s->front.normal, t->triangle.surface.normal) ? 0 : vertices_behind(s, &t->triangle);
        if (behind == ALL_THREE) {
            return FLT_MAX;
        }
        if ((t->witness & ~behind) == 0 && s->source.separation <= t->separation + survey->tolerance) {
            is_limited = true;
            least = min_f(least, s->source.separation);
        }
    }
    return is_limited ? least - FACE_ALLOWANCE * survey->tolerance : -FLT_MAX;
}
