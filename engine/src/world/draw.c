#include "world/draw.h"

#include "base/error.h"
#include "base/text.h"
#include "dynamics/broad_phase.h"
#include "dynamics/contact.h"
#include "dynamics/island.h"
#include "dynamics/touch.h"
#include "dynamics/vehicle.h"
#include "state/drawables.h"
#include "state/names.h"
#include "world/draw_joint.h"
#include "world/draw_vehicle.h"
#include "world/outline.h"
#include "world/soft_reports.h"

enum {
    COLOR_STATIC = 0x8f9a8c,
    COLOR_KINEMATIC = 0x5b8fc7,
    COLOR_AWAKE = 0xe0a458,
    COLOR_BULLET = 0x4fd0c0,
    COLOR_ASLEEP = 0x7d8597,
    COLOR_BOUNDS = 0xe8d44d,
    COLOR_ISLAND = 0xf06543,
    COLOR_TEXT = 0xffffff,
    COLOR_TOUCHING = 0x4ade80,
    COLOR_SPECULATIVE = 0xb8bcc4,
    COLOR_NORMAL = 0xe5e7eb,
    COLOR_FORCE = 0xfacc15,
};

#define NORMAL_LENGTH 0.25f // m
#define POINT_SIZE 6.0f     // pixels

static uint32_t shape_color(const shape *s, const body *b) {
    if (s->material.custom_color != 0) {
        return s->material.custom_color;
    }
    if (b->type != CAIRN_BODY_DYNAMIC) {
        return b->type == CAIRN_BODY_STATIC ? COLOR_STATIC : COLOR_KINEMATIC;
    }
    if (!is_awake(b)) {
        return COLOR_ASLEEP;
    }
    return b->flags & BODY_BULLET ? COLOR_BULLET : COLOR_AWAKE;
}

static cairn_position corner_of(cairn_aabb box, uint32_t corner) {
    return (cairn_position){corner & 1 ? box.upper.x : box.lower.x, corner & 2 ? box.upper.y : box.lower.y,
                            corner & 4 ? box.upper.z : box.lower.z};
}

static void draw_bounds(const world *w, const cairn_debug_draw *draw, bounds box, uint32_t color) {
    uint32_t corner_count = is_planar(w) ? 4 : 8;
    box.lower.z = is_planar(w) ? 0.0f : box.lower.z;
    cairn_aabb outline = bounds_to_aabb(box);
    for (uint32_t corner = 0; corner < corner_count; corner++) {
        for (uint32_t axis_bit = 1; axis_bit < corner_count; axis_bit *= 2) {
            if (!(corner & axis_bit)) {
                draw_segment(draw, corner_of(outline, corner), corner_of(outline, corner | axis_bit), color);
            }
        }
    }
}

static void draw_shape(world *w, const cairn_debug_draw *draw, uint32_t index) {
    const shape *s = shape_at(w, index);
    const body *b = body_at(w, s->body);
    void *own = draw->draw_shape ? cn_drawable(w, index) : NULL;
    if (own) {
        draw->draw_shape(own, body_transform(w, b), shape_color(s, b), draw->context);
    } else {
        cairn_geometry geometry = shape_geometry(w, s);
        (is_planar(w) ? cn_draw_flat_geometry : cn_draw_geometry)(draw, &geometry, body_transform(w, b),
                                                                  shape_color(s, b));
    }
}

static void draw_labels(const world *w, const cairn_debug_draw *draw, const body *b) {
    bool shows_mass = draw->draw_mass && b->type == CAIRN_BODY_DYNAMIC;
    char text[CAIRN_MAX_NAME_LENGTH + 1];
    if (shows_mass && draw->draw_transform) {
        draw->draw_transform(&(cairn_transform){body_center(w, b), body_transform(w, b)->q}, draw->context);
    }
    if (shows_mass && draw->draw_string) {
        cn_format(text, sizeof text, "%.4g kg", (double)b->mass_data.mass);
        draw->draw_string(body_center(w, b), text, COLOR_TEXT, draw->context);
    }
    if (draw->draw_body_names && draw->draw_string && cn_read_name(w, b->name, text, sizeof text) > 0) {
        draw->draw_string(body_center(w, b), text, COLOR_TEXT, draw->context);
    }
}

static void draw_contact(const world *w, const cairn_debug_draw *draw, const contact *c) {
    manifold_record record = cn_read_manifold(w, c);
    cairn_contact_data data = cn_contact_data(w, c);
    float sub_step = w->state.core.last_sub_step;
    for (int i = 0; i < data.point_count; i++) {
        cairn_position point = data.points[i].point;
        if (draw->draw_contacts && draw->draw_point) {
            uint32_t color = data.points[i].separation > LINEAR_SLOP ? COLOR_SPECULATIVE : COLOR_TOUCHING;
            draw->draw_point(point, POINT_SIZE, color, draw->context);
        }
        if (draw->draw_contact_normals) {
            draw_segment(draw, point, position_add(point, vec3_scale(data.normal, NORMAL_LENGTH)), COLOR_NORMAL);
        }
        if (draw->draw_contact_forces && sub_step > 0.0f) {
            float length = draw->force_scale * record.impulses[i] / sub_step;
            draw_segment(draw, point, position_add(point, vec3_scale(data.normal, length)), COLOR_FORCE);
        }
    }
}

typedef struct view {
    bounds box;
    uint64_t mask_bits;
} view;

static bool is_visible(const world *w, view seen, uint32_t shape_index) {
    const proxy *p = &w->state.proxies.data[shape_index];
    return p->node != NONE && (shape_at(w, shape_index)->category_bits & seen.mask_bits) &&
           bounds_overlap(p->fat, seen.box);
}

static void draw_body(world *w, const cairn_debug_draw *draw, view seen, const body *b) {
    bool has_visible_shape = false;
    FOR_EACH_SHAPE (index, w, b) {
        if (!is_visible(w, seen, index)) {
            continue;
        }
        has_visible_shape = true;
        if (draw->draw_shapes) {
            draw_shape(w, draw, index);
        }
        if (draw->draw_bounds) {
            draw_bounds(w, draw, w->state.proxies.data[index].fat, COLOR_BOUNDS);
        }
    }
    if (has_visible_shape && (draw->draw_mass || draw->draw_body_names)) {
        draw_labels(w, draw, b);
    }
    if (has_visible_shape && (b->flags & BODY_CHASSIS)) {
        cn_draw_vehicle(w, draw, vehicle_at(w, cn_vehicle_of(w, (uint32_t)(b - w->state.bodies.data))));
    }
}

static void draw_contacts(const world *w, const cairn_debug_draw *draw, view seen) {
    for (uint32_t index = 0; index < w->state.contacts.count; index++) {
        const contact *c = contact_at(w, index);
        if (pool_is_live(w->state.contacts, index) && is_touching(c) &&
            (is_visible(w, seen, c->shapes[0]) || is_visible(w, seen, c->shapes[1]))) {
            draw_contact(w, draw, c);
        }
    }
}

static void draw_islands(const world *w, const cairn_debug_draw *draw, view seen) {
    for (uint32_t index = 0; index < w->state.islands.count; index++) {
        if (!pool_is_live(w->state.islands, index) || !is_awake(body_at(w, island_at(w, index)->first_body))) {
            continue;
        }
        bounds box = EMPTY_BOUNDS;
        FOR_EACH_ISLAND_BODY (member, w, index) {
            FOR_EACH_SHAPE (shape_index, w, body_at(w, member)) {
                box =
                    is_visible(w, seen, shape_index) ? bounds_union(box, w->state.proxies.data[shape_index].fat) : box;
            }
        }
        if (box.lower.x <= box.upper.x) {
            draw_bounds(w, draw, box, COLOR_ISLAND);
        }
    }
}

static void draw_joints(const world *w, const cairn_debug_draw *draw) {
    for (uint32_t index = 0; index < w->state.joints.count; index++) {
        const joint *j = joint_at(w, index);
        if (pool_is_live(w->state.joints, index) &&
            (body_at(w, j->bodies[0])->flags & body_at(w, j->bodies[1])->flags & BODY_ENABLED)) {
            cn_draw_joint(w, draw, j);
        }
    }
}

cairn_status cn_draw_world(world *w, const cairn_debug_draw *draw, uint64_t mask_bits) {
    if (!cn_reserve_drawables(w)) {
        return cn_refuse_out_of_memory();
    }
    view seen = {cn_enclose(draw->drawing_bounds), mask_bits};
    w->locked = true;
    for (uint32_t index = 0; index < w->state.bodies.count; index++) {
        if (pool_is_live(w->state.bodies, index)) {
            draw_body(w, draw, seen, body_at(w, index));
        }
    }
    if (draw->draw_soft_bodies) {
        cn_draw_soft_bodies(w, draw, mask_bits);
    }
    if (draw->draw_contacts || draw->draw_contact_normals || draw->draw_contact_forces) {
        draw_contacts(w, draw, seen);
    }
    if (draw->draw_islands) {
        draw_islands(w, draw, seen);
    }
    if (draw->draw_joints) {
        draw_joints(w, draw);
    }
    w->locked = false;
    return CAIRN_OK;
}
