#include "persist/query_table.h"

#include "base/error.h"
#include "geometry/validate.h"

#define QUERY_FIELD(name, member, kind, range) \
    { name, offsetof(query, member), FIELD_##kind, RANGE_##range }

#define ORIGIN(name) QUERY_FIELD(name, transform.p, POSITION, ANY)
#define TRANSFORM ORIGIN("transform.p"), QUERY_FIELD("transform.q", transform.q, ROTATION, ANY)
#define TRANSLATION QUERY_FIELD("translation", translation, VECTOR, TRANSLATION)
#define QUERY_FIELDS(...) ((const field[]){__VA_ARGS__, {0}})

const query_description cn_query_descriptions[QUERY_SUBJECT_COUNT] = {
    [QUERY_RAY] = {QUERY_FIELDS(ORIGIN("origin"), TRANSLATION), GEOMETRY_UNUSED},
    [QUERY_SHAPE_CAST] = {QUERY_FIELDS(TRANSFORM, TRANSLATION), GEOMETRY_SOLID},
    [QUERY_POINT_OVERLAP] = {QUERY_FIELDS(ORIGIN("point")), GEOMETRY_UNUSED},
    [QUERY_BOX_OVERLAP] = {QUERY_FIELDS(ORIGIN("box.lower"), QUERY_FIELD("box.upper", upper, POSITION, ANY)),
                           GEOMETRY_UNUSED},
    [QUERY_SHAPE_OVERLAP] = {QUERY_FIELDS(TRANSFORM), GEOMETRY_SOLID},
    [QUERY_CLOSEST_POINT] = {QUERY_FIELDS(ORIGIN("point"), QUERY_FIELD("max_distance", max_distance, FLOAT, LENGTH)),
                             GEOMETRY_UNUSED},
    [QUERY_MOVER_CAST] = {QUERY_FIELDS(ORIGIN("origin"), TRANSLATION), GEOMETRY_CAPSULE},
    [QUERY_MOVER_PLANES] = {QUERY_FIELDS(ORIGIN("origin")), GEOMETRY_CAPSULE},
};

const field cn_body_query_fields[] = {
    QUERY_FIELD("body_transform.p", body_transform.p, POSITION, ANY),
    QUERY_FIELD("body_transform.q", body_transform.q, ROTATION, ANY),
    {0},
};

static cairn_status validate_geometry(cairn_geometry *geometry, query_geometry wanted) {
    if (wanted == GEOMETRY_CAPSULE && geometry->type != CAIRN_SHAPE_CAPSULE) {
        return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "a mover must be a capsule");
    }
    cairn_status status = cn_validate_geometry(geometry);
    if (status == CAIRN_OK && !cn_is_solid(geometry)) {
        return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT,
                         "the geometry of a query must be convex, or a compound of convex "
                         "children; use a hull in place of a mesh, height field or plane");
    }
    return status;
}

static bool is_inside_out(const query *q) {
    return q->transform.p.x > q->upper.x || q->transform.p.y > q->upper.y || q->transform.p.z > q->upper.z;
}

cairn_status cn_validate_query(query *q) {
    const query_description *description = &cn_query_descriptions[q->subject];
    cairn_status status = cn_validate_fields(description->fields, q);
    if (status == CAIRN_OK && q->body != NONE) {
        status = cn_validate_fields(cn_body_query_fields, q);
    }
    if (status == CAIRN_OK && description->geometry != GEOMETRY_UNUSED) {
        status = validate_geometry(&q->geometry, description->geometry);
    }
    if (status == CAIRN_OK && q->subject == QUERY_BOX_OVERLAP && is_inside_out(q)) {
        return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "box must have its lower corner at or below its upper");
    }
    return status;
}
