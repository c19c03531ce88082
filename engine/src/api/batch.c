#include "api/batch.h"

#include "base/error.h"
#include "dynamics/body.h"
#include "dynamics/joint.h"
#include "dynamics/shape.h"
#include "persist/recorder.h"
#include "state/capacity.h"
#include "state/names.h"

cairn_status cn_add_to_batch(batch *b, command *c) {
    cairn_status status = cn_validate_command(c);
    if (status != CAIRN_OK) {
        return status;
    }
    const char *name = NULL;
    if (c->number == WORLD_CREATE_BODY) {
        b->body_count++;
        name = c->arguments.body_def.name;
    } else if (c->number == BODY_CREATE_SHAPE) {
        const cairn_shape_def *def = &c->arguments.new_shape.def;
        b->shape_count++;
        b->sensor_count += def->is_sensor;
        b->material_count += (uint32_t)def->material_count;
        b->asset = b->asset ? b->asset : geometry_asset(&c->arguments.new_shape.geometry);
        name = def->name;
    } else if (creates_joint(c->number)) {
        b->joint_count++;
        name = c->arguments.joint.def.base.name;
    }
    b->name_fragment_count += cn_name_fragment_count(name);
    b->record_size += cn_command_record_size(c);
    return CAIRN_OK;
}

static bool reserve_tables(world *w, const batch *b) {
    shape_needs shapes = {b->shape_count, b->sensor_count, b->material_count, b->asset != NULL};
    return cn_reserve_bodies(w, b->body_count, b->body_count) && cn_reserve_shapes(w, shapes) &&
           cn_reserve_joints(w, b->joint_count) && pool_reserve_more(w->state.names, b->name_fragment_count);
}

cairn_status cn_reserve_batch(world *w, const batch *b) {
    cairn_status status = check_capacity(w, b->body_count, b->shape_count, b->joint_count);
    if (status == CAIRN_OK && !(reserve_tables(w, b) && cn_reserve_records(w, b->record_size, b->asset))) {
        return cn_refuse_out_of_memory();
    }
    return status;
}
