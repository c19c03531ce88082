// All the hulls are built and all the room is reserved before anything changes, so a failure leaves the body whole.
#include "systems/fracture.h"

#include "base/error.h"
#include "dynamics/body.h"
#include "dynamics/mass.h"
#include "dynamics/shape.h"
#include "geometry/compound.h"
#include "geometry/measure.h"
#include "state/materials.h"
#include "state/names.h"
#include "systems/roster.h"
#include "systems/shatter.h"

#define TEXT_OF(number) #number
#define TEXT(number) TEXT_OF(number)

static const fracture_fault NO_FAULT = {CAIRN_OK, NULL};
static const fracture_fault NO_MEMORY = {CAIRN_ERROR_OUT_OF_MEMORY, NULL};

cairn_status cn_refuse_fracture(fracture_fault fault) {
    if (fault.code == CAIRN_ERROR_OUT_OF_MEMORY) {
        return cn_refuse_out_of_memory();
    }
    return fault.code == CAIRN_OK ? CAIRN_OK : cn_refuse(fault.code, "%s", fault.reason);
}

static uint32_t solid_count_of(const shape *s, const cairn_geometry *geometry) {
    if (s->flags & SHAPE_SENSOR) {
        return 0;
    }
    return geometry->type == CAIRN_SHAPE_COMPOUND ? geometry->compound.compound->child_count : 1;
}

fracture_fault cn_check_fracture(const world *w, uint32_t body_index) {
    const cairn_status invalid = CAIRN_ERROR_INVALID_ARGUMENT;
    if (cn_find_root(w, body_index) != NONE) {
        return (fracture_fault){invalid, "the body is part of a ragdoll, which cannot break"};
    }
    if (body_at(w, body_index)->flags & (BODY_OF_CHARACTER | BODY_CHASSIS)) {
        return (fracture_fault){invalid, "the body is a character's or a vehicle's, which cannot break"};
    }
    uint32_t total = 0;
    float mass = 0.0f;
    FOR_EACH_SHAPE (index, w, body_at(w, body_index)) {
        const shape *s = shape_at(w, index);
        cairn_geometry geometry = shape_geometry(w, s);
        uint32_t count = solid_count_of(s, &geometry);
        for (uint32_t i = 0; i < count; i++) {
            uint32_t type =
                s->type == CAIRN_SHAPE_COMPOUND ? geometry.compound.compound->children[i].geometry.type : s->type;
            if (type != CAIRN_SHAPE_BOX && type != CAIRN_SHAPE_HULL) {
                return (fracture_fault){invalid, "the body's shapes must be boxes, hulls or compounds of those"};
            }
        }
        total = min_u32(total + count, CAIRN_MAX_OBJECTS);
        mass += count > 0 ? cn_geometry_mass(&geometry, s->density).mass : 0.0f;
    }
    if (total == 0) {
        return (fracture_fault){invalid, "the body must have a box or a hull that is not a sensor"};
    }
    if (total > CAIRN_MAX_FRACTURE_SOLIDS) {
        return (fracture_fault){CAIRN_ERROR_LIMIT_EXCEEDED,
                                "the body must have at most " TEXT(CAIRN_MAX_FRACTURE_SOLIDS) " boxes and hulls"};
    }
    if (!(mass <= 0.5f * CAIRN_MAX_MAGNITUDE)) {
        return (fracture_fault){CAIRN_ERROR_LIMIT_EXCEEDED, "the pieces would be too heavy; lower the density"};
    }
    return NO_FAULT;
}

static bool list_solids(const world *w, const body *b, solid_list *solids) {
    FOR_EACH_SHAPE (index, w, b) {
        const shape *s = shape_at(w, index);
        cairn_geometry geometry = shape_geometry(w, s);
        uint32_t count = solid_count_of(s, &geometry);
        if (!array_reserve(*solids, solids->count + count)) {
            return false;
        }
        for (uint32_t i = 0; i < count; i++) {
            part_id id = {s->type == CAIRN_SHAPE_COMPOUND ? (int32_t)i : -1, -1, 0};
            face_set cut_faces = s->type == CAIRN_SHAPE_HULL ? s->cut_faces : (face_set){0};
            array_push(*solids, (solid){cn_get_part(&geometry, id), cut_faces, index, s->density});
        }
    }
    return true;
}

static uint32_t name_size(const world *w, uint32_t name) {
    return group_count(cn_read_name(w, name, NULL, 0), sizeof w->state.names.data->text);
}

static bool reserve_pieces(world *w, const body *b, const solid_list *solids, const fragment_list *fragments,
                           uint32_t count) {
    uint64_t names = (uint64_t)count * name_size(w, b->name);
    for (uint32_t i = 0; i < fragments->count; i++) {
        names += name_size(w, shape_at(w, solids->data[fragments->data[i].solid].shape)->name);
    }
    shape_needs hulls = {.count = fragments->count, .asset_count = fragments->count};
    return cn_reserve_bodies(w, count, count) && cn_reserve_shapes(w, hulls) &&
           pool_reserve_more(w->state.names, names) && cn_reserve_fractures(w, count) &&
           array_reserve(w->fracture_events, w->fracture_events.count + count);
}

static uint32_t create_piece(world *w, const body *b, vec3 origin) {
    char name[CAIRN_MAX_NAME_LENGTH + 1];
    cn_read_name(w, b->name, name, sizeof name);
    cairn_body_def def = cn_body_definition(w, b, name);
    def.type = CAIRN_BODY_DYNAMIC;
    def.position = transform_apply(body_transform(w, b), origin);
    def.is_awake = true;
    uint32_t index = NONE;
    cairn_status status = cn_create_body(w, &def, &index);
    REQUIRE(status == CAIRN_OK);
    return index;
}

static void add_fragment(world *w, uint32_t piece, const fragment *f, const solid *source) {
    const shape *s = shape_at(w, source->shape);
    char name[CAIRN_MAX_NAME_LENGTH + 1];
    cn_read_name(w, s->name, name, sizeof name);
    cairn_shape_def def = cn_shape_definition(s, name);
    def.base_material = cn_part_material(w, s, source->source.id);
    uint32_t index = NONE;
    cairn_geometry geometry = {.type = CAIRN_SHAPE_HULL, .hull = f->hull};
    cairn_status status = cn_create_shape(w, piece, &def, &geometry, &index);
    REQUIRE(status == CAIRN_OK);
    edit_shape(w, index)->cut_faces = f->cut_faces;
}

/// `event` holds what the pieces' events have in common.
static void replace_body(world *w, const solid_list *solids, const fragment_list *fragments, float lifetime,
                         cairn_fracture_event event) {
    uint32_t body_index = event.body_id.index;
    const fracture_record *record = cn_find_fracture(w, body_index);
    break_rule heirloom = record ? record->rule : (break_rule){0};
    heirloom.generations--;

    const cairn_fracture_event *events = w->fracture_events.data + w->fracture_events.count;
    for (uint32_t i = 0; i < fragments->count; event.index++) {
        event.local_position = fragments->data[i].origin;
        uint32_t piece = create_piece(w, body_at(w, body_index), event.local_position);
        for (; i < fragments->count && fragments->data[i].piece == (uint32_t)event.index; i++) {
            add_fragment(w, piece, &fragments->data[i], &solids->data[fragments->data[i].solid]);
        }
        cn_update_mass(w, piece);
        cn_add_debris(w, piece, w->state.core.fracture.clock + (double)lifetime);
        cn_set_break_rule(w, piece, heirloom.generations > 0 ? &heirloom : NULL);
        event.piece_id = body_handle(w, piece);
        array_push(w->fracture_events, event);
    }
    cn_share_motion(w, body_index, events, (uint32_t)event.piece_count);
    cn_destroy_body(w, body_index);
}

static fracture_fault prepare(world *w, uint32_t body_index, const shatter_pattern *pattern, solid_list *solids,
                              fragment_list *fragments) {
    const body *b = body_at(w, body_index);
    shatter_outcome outcome = list_solids(w, b, solids) ? cn_shatter(solids, pattern, fragments) : SHATTER_NO_MEMORY;
    if (outcome == SHATTER_TOO_FINE) {
        return (fracture_fault){CAIRN_ERROR_INVALID_ARGUMENT, "the body is too small or too thin for so many pieces"};
    }
    if (pool_live_count(w->state.bodies) + pattern->piece_count > CAIRN_MAX_OBJECTS ||
        pool_live_count(w->state.shapes) + fragments->count > CAIRN_MAX_OBJECTS) {
        return (fracture_fault){CAIRN_ERROR_LIMIT_EXCEEDED, "the world cannot hold so many more bodies and shapes"};
    }
    return outcome == SHATTERED && reserve_pieces(w, b, solids, fragments, pattern->piece_count) ? NO_FAULT : NO_MEMORY;
}

fracture_fault cn_fracture(world *w, uint32_t body_index, const break_rule *rule, cairn_position point, float impulse) {
    const body *b = body_at(w, body_index);
    vec3 far = vec3_splat(4.0f * (float)CAIRN_MAX_COORDINATE); // which only a body that has fallen for ever is beyond
    vec3 impact = vec3_limit(transform_unapply(body_transform(w, b), point), far);
    shatter_pattern pattern = {impact, (uint32_t)rule->pieces, rule->seed, rule->focus};
    cairn_fracture_event event = {.body_id = body_handle(w, body_index),
                                  .user_data = b->user_data,
                                  .point = point,
                                  .impulse = impulse,
                                  .piece_count = rule->pieces};
    solid_list solids = {0};
    fragment_list fragments = {0};
    fracture_fault fault = cn_check_fracture(w, body_index);
    fault = fault.code == CAIRN_OK ? prepare(w, body_index, &pattern, &solids, &fragments) : fault;
    if (fault.code == CAIRN_OK) {
        replace_body(w, &solids, &fragments, rule->lifetime, event);
    }
    array_free(solids);
    cn_free_fragments(&fragments);
    return fault;
}

int cn_list_fracture_triangles(const world *w, const shape *s, cairn_fracture_triangle *triangles, int capacity,
                               int count) {
    const polytope *hull = s->type == CAIRN_SHAPE_HULL ? &shape_geometry(w, s).hull->shape : NULL;
    for (uint32_t face = 0; hull && face < hull->face_count; face++) {
        uint8_t corners[MAX_POLYTOPE_VERTICES];
        uint32_t corner_count = polytope_face_vertices(hull, face, corners);
        for (uint32_t i = 2; i < corner_count; i++, count++) {
            if (count < capacity) {
                triangles[count] = (cairn_fracture_triangle){
                    {polytope_vertex(hull, corners[0]), polytope_vertex(hull, corners[i - 1]),
                     polytope_vertex(hull, corners[i])},
                    polytope_plane(hull, face).normal,
                    has_face(&s->cut_faces, face),
                };
            }
        }
    }
    return count;
}
