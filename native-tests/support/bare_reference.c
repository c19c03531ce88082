#include "support/bare_reference.h"

#include "collision/separation.h"

static void add_piece(bare_shape *shape, bare_piece piece) {
    vec3 center = cn_convex_centroid(&piece.convex);
    piece.center = frame_apply(piece.placement, center);
    piece.radius = piece.convex.type == CAIRN_SHAPE_PLANE
                       ? FLT_MAX / 4
                       : 1e-3f + cn_convex_core_reach(&piece.convex, center) + cn_convex_rounding(&piece.convex);
    shape->pieces[shape->count++] = piece;
}

static void list_pieces(bare_shape *shape) {
    const part_list *list = list_parts(&shape->geometry);
    for (const listed_part *p = list->parts; p < list->parts + list->count; p++) {
        bare_piece piece = {.convex = p->convex, .placement = p->placement, .index = {p->id.child, p->id.triangle}};
        if (p->id.triangle >= 0) {
            piece.convex.type = CAIRN_SHAPE_TRIANGLE;
            for (int i = 0; i < 3; i++) {
                piece.convex.triangle.vertices[i] = dvec3_narrow(p->vertices[i]);
            }
            piece.placement = FRAME_IDENTITY;
            piece.is_one_sided = !p->is_double_sided;
        }
        add_piece(shape, piece);
    }
}

static void make_shape(test_random *random, cairn_shape_type type, float reach, bare_shape *shape) {
    shape->count = 0;
    shape->pose = random_placement(random, reach);
    if (is_composite(type)) {
        shape->geometry = random_composite(random, type - CAIRN_SHAPE_MESH);
        list_pieces(shape);
        return;
    }
    if (type == CAIRN_SHAPE_PLANE) {
        vec3 normal = random_direction(random);
        shape->geometry = plane_shape(normal, random_between(random, -2, 0));
    } else {
        shape->geometry = random_shape(random, type, random_between(random, 0.5f, 3));
    }
    add_piece(shape, (bare_piece){.convex = shape->geometry, .placement = FRAME_IDENTITY, .index = {-1, -1}});
}

bare_trial *start_bare_trial(test_random *random, uint32_t index) {
    static bare_trial t;
    cairn_shape_type type_a = index % GEOMETRY_TYPE_COUNT;
    cairn_shape_type type_b = index / GEOMETRY_TYPE_COUNT % GEOMETRY_TYPE_COUNT;
    type_b = type_a == CAIRN_SHAPE_PLANE && type_b == type_a ? CAIRN_SHAPE_BOX : type_b;
    t.center = random_below(random, 2) ? at(0, 0, 0) : at(9e8, -3e7, 123456789);
    float reach = is_composite(type_a) && is_composite(type_b) ? 7.0f : 1.5f;
    make_shape(random, type_a, reach, &t.a);
    make_shape(random, type_b, reach, &t.b);
    test_context("trial %u: types %d and %d", index, type_a, type_b);
    return &t;
}

static void release_any(const cairn_geometry *geometry) {
    (is_composite(geometry->type) ? release_composite : release_shape)(geometry);
}

void finish_bare_trial(const bare_trial *t) {
    CHECK_EQUAL(cairn_last_error().code, CAIRN_OK);
    release_any(&t->a.geometry);
    release_any(&t->b.geometry);
}

cairn_transform world_pose(const bare_trial *t, frame pose) {
    return (cairn_transform){position_add(t->center, pose.p), pose.q};
}

dvec3 from_center(const bare_trial *t, cairn_position point) {
    return (dvec3){point.x - t->center.x, point.y - t->center.y, point.z - t->center.z};
}

const bare_piece *find_piece(const bare_shape *shape, cairn_part_index index) {
    for (const bare_piece *p = shape->pieces; p < shape->pieces + shape->count; p++) {
        if (p->index.child_index == index.child_index && p->index.triangle_index == index.triangle_index) {
            return p;
        }
    }
    CHECK(!"the answer names a part that the shape has");
    return NULL;
}

static bool is_plane(const bare_piece *piece) {
    return piece->convex.type == CAIRN_SHAPE_PLANE;
}

static dvec3 plane_normal(const bare_piece *piece, frame pose) {
    return dvec3_from(quat_rotate(pose.q, piece->convex.plane.normal));
}

double piece_reach(const bare_piece *piece, frame pose, dvec3 direction) {
    if (is_plane(piece)) {
        CHECK_NEAR(dvec3_dot(direction, plane_normal(piece, pose)), 1, 1e-5);
        return (double)piece->convex.plane.offset + dvec3_dot(direction, dvec3_from(pose.p));
    }
    reference_shape placed = place_reference(&piece->convex, frame_mul(pose, piece->placement));
    return reference_reach(&placed, direction);
}

double piece_point_distance(const bare_piece *piece, frame pose, dvec3 point) {
    if (is_plane(piece)) {
        dvec3 normal = plane_normal(piece, pose);
        return dvec3_dot(normal, point) - piece_reach(piece, pose, normal);
    }
    reference_shape placed = place_reference(&piece->convex, frame_mul(pose, piece->placement));
    return reference_point_distance(&placed, point);
}

static double distance_from_plane(const bare_piece *surface, frame pose, const bare_piece *other, frame other_pose) {
    dvec3 normal = plane_normal(surface, pose);
    return -piece_reach(other, other_pose, dvec3_negate(normal)) - piece_reach(surface, pose, normal);
}

static double piece_distance(const bare_piece *a, frame pose_a, const bare_piece *b, frame pose_b) {
    if (is_plane(a) || is_plane(b)) {
        return is_plane(a) ? distance_from_plane(a, pose_a, b, pose_b) : distance_from_plane(b, pose_b, a, pose_a);
    }
    reference_shape placed_a = place_reference(&a->convex, frame_mul(pose_a, a->placement));
    reference_shape placed_b = place_reference(&b->convex, frame_mul(pose_b, b->placement));
    double distance = reference_distance(&placed_a, &placed_b, NULL);
    if (!is_round(&a->convex) && !is_round(&b->convex)) {
        return distance;
    }
    // The reference can only search for the best direction here. No direction can show too great a gap, so it is safe
    // to let it try the one that the engine likes.
    frame frames[2] = {frame_mul(pose_a, a->placement), frame_mul(pose_b, b->placement)};
    placed_convex hints[2] = {cn_place_convex(&a->convex, &frames[0]), cn_place_convex(&b->convex, &frames[1])};
    separation hint = cn_separate(&hints[0], &hints[1], (separation_goal){-DBL_MAX, DBL_MAX, 1e-8});
    return max_d(distance, reference_gap(&placed_a, &placed_b, hint.normal));
}

double least_piece_distance(const bare_shape *a, frame pose_a, const bare_shape *b, frame pose_b, double most) {
    frame a_in_b = frame_mul(frame_inverse(pose_b), pose_a);
    for (const bare_piece *p = a->pieces; p < a->pieces + a->count; p++) {
        vec3 center = frame_apply(a_in_b, p->center);
        for (const bare_piece *q = b->pieces; q < b->pieces + b->count; q++) {
            if ((double)(vec3_length(vec3_sub(center, q->center)) - p->radius - q->radius) < most) {
                most = min_d(most, piece_distance(p, pose_a, q, pose_b));
            }
        }
    }
    return most;
}

static bool may_be_curved(const cairn_geometry *geometry) {
    return is_round(geometry) || geometry->type == CAIRN_SHAPE_COMPOUND;
}

bool may_have_curves(const bare_trial *t) {
    return may_be_curved(&t->a.geometry) || may_be_curved(&t->b.geometry);
}
