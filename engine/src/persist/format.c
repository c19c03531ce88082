#include "persist/format.h"

#include "world/report.h"

const field cn_ray_fields[] = {
    {"origin", offsetof(ray_query, origin), FIELD_POSITION, RANGE_ANY},
    {"translation", offsetof(ray_query, translation), FIELD_VECTOR, RANGE_TRANSLATION},
    {"category_bits", offsetof(ray_query, filter.category_bits), FIELD_WIDE_BITS, RANGE_ANY},
    {"mask_bits", offsetof(ray_query, filter.mask_bits), FIELD_WIDE_BITS, RANGE_ANY},
    {0},
};

uint64_t cn_command_result(const world *w, const command *c, run_digest *digest) {
    switch (c->number) {
    case WORLD_STEP:
        digest->running = digest->at_last_step = hash_word(digest->running, w->event_digest);
        return hash_word(cn_world_hash(w), w->event_digest);
    case WORLD_CREATE_BODY:
        return cairn_body_key(body_handle(w, c->created));
    case BODY_CREATE_SHAPE:
        return cairn_shape_key(shape_handle(w, c->created));
    default:
        return 0;
    }
}

uint64_t cn_ray_result(const cairn_ray_result *answer, run_digest *digest) {
    const float numbers[] = {answer->fraction, answer->normal.x, answer->normal.y, answer->normal.z};
    uint64_t hash = hash_bytes(hash_word(HASH_START, cairn_shape_key(answer->shape_id)), numbers, sizeof numbers);
    digest->running = hash_word(digest->running, hash);
    return hash;
}

size_t cn_geometry_size(uint32_t type) {
    switch (type) {
    case CAIRN_SHAPE_SPHERE:
        return sizeof(cairn_sphere);
    case CAIRN_SHAPE_CAPSULE:
        return sizeof(cairn_capsule);
    case CAIRN_SHAPE_BOX:
        return sizeof(cairn_box);
    default:
        return 0;
    }
}
