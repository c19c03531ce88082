// What acts on a soft body as a whole: gravity and the air, internal damping, its volume and its rest shape.
#include "state/block_lanes.h"
#include "systems/soft_solver.h"

/// The share of its drag that a surface keeps when it is edge on to the flow.
#define SKIN_FRICTION 0.02f

/// The air takes at most this share of a particle's speed through it in one step.
#define MOST_AIR_BRAKING 0.5f

/// A rope's area vectors face the flow, and are scaled as a surface's are.
static void face_rope_to_wind(const soft_job *job, vec3 wind) {
    for (uint32_t i = 0; i < job->particle_count; i++) {
        vec3 along = rope_span(job->fabric, job->particles, i);
        vec3 flow = vec3_sub(wind, particle_velocity(job->blocks, i));
        vec3 across = vec3_normalize_or(vec3_cross(vec3_cross(along, flow), along), VEC3_ZERO);
        job->vectors[i] = vec3_scale(across, 6.0f * job->def->thickness * vec3_length(along));
    }
}

/// A plate at an angle to the flow is pressed along its normal by half the density, times its area, the speed, and the
/// speed along that normal. Drag and lift are the parts of that along and across the flow.
static wide3 air_acceleration(const soft_job *job, uint32_t first, vec3 wind, float time_step) {
    const cairn_soft_body_def *def = job->def;
    _Alignas(32) block_row areas[3];
    for (uint32_t lane = 0; lane < LANE_WIDTH; lane++) {
        write_vec3_lane(areas, lane, job->vectors[first + lane]);
    }
    wide3 area_vector = load_vector(areas, 0);
    wide area = wide3_length(area_vector);
    wide3 normal = wide3_scale(area_vector, wide_inverse_or_zero(area));
    wide3 flow =
        wide3_sub(wide3_splat(wind), load_vector(job->blocks[first / BLOCK_LANES].velocity, first % BLOCK_LANES));
    wide speed = wide3_length(flow);
    wide normal_speed = wide3_dot(flow, normal);
    wide cosine = wide_mul(normal_speed, wide_inverse_or_zero(speed));

    wide3 along = wide3_scale(flow, wide_mul(cosine, cosine));
    wide3 across = wide3_sub(wide3_scale(normal, normal_speed), along);
    wide3 drag =
        wide3_add_scaled(wide3_scale(along, wide_splat(1.0f - SKIN_FRICTION)), flow, wide_splat(SKIN_FRICTION));
    wide3 push = wide3_add_scaled(wide3_scale(drag, wide_splat(def->drag)), across, wide_splat(def->lift));

    // An area vector is six times the particle's area, and only half of a closed body's faces the flow.
    float density = def->air_density / (job->fabric->summary.type == CAIRN_SOFT_CLOSED ? 24.0f : 12.0f);
    wide inverse_mass = gather_row(RECORDS_FROM(&job->particles[first]), 0).w;
    wide rate = wide_mul(wide_mul(wide_mul(area, speed), inverse_mass), wide_splat(density / job->mean_mass));
    return wide3_scale(push, wide_min(rate, wide_splat(MOST_AIR_BRAKING / (time_step * max_f(def->drag, def->lift)))));
}

static float mass_of(const soft_job *job, uint32_t index) {
    return 1.0f / job->fabric->rest.data[index].inverse_mass;
}

static vec3 center_of_mass(const soft_job *job) {
    vec3 moment = VEC3_ZERO;
    vec3 first = job->particles[0].position;
    for (uint32_t i = 0; i < job->particle_count; i++) {
        moment = vec3_add_scaled(moment, vec3_sub(job->particles[i].position, first), mass_of(job, i));
    }
    return vec3_add_scaled(first, moment, 1.0f / (float)job->particle_count);
}

static mat3 add_outer_product(mat3 m, vec3 a, vec3 b) {
    return (mat3){vec3_add_scaled(m.x, a, b.x), vec3_add_scaled(m.y, a, b.y), vec3_add_scaled(m.z, a, b.z)};
}

/// Solves (trace(m) - m) x = b, for a symmetric m that sums outer products. Where that is singular, as about the axis
/// of a straight rope, it falls short; and where it is not positive it gives a safe step towards b.
static vec3 solve_turn(mat3 m, vec3 b) {
    float size = vec3_length(m.x) + vec3_length(m.y) + vec3_length(m.z) + vec3_length(b);
    if (!(size > FLT_MIN)) {
        return VEC3_ZERO;
    }
    m = mat3_scale(m, -1.0f / size);
    m = mat3_add(m, mat3_diagonal(vec3_splat(1e-4f - (m.x.x + m.y.y + m.z.z))));
    b = vec3_scale(b, 1.0f / size);
    mat3 adjugate = {vec3_cross(m.y, m.z), vec3_cross(m.z, m.x), vec3_cross(m.x, m.y)};
    float determinant = vec3_dot(m.x, adjugate.x);
    bool is_positive = m.x.x > 0.0f && adjugate.z.z > 0.0f && determinant > 1e-12f;
    return is_positive ? vec3_scale(mat3_apply(adjugate, b), 1.0f / determinant) : b;
}

/// Brings each velocity nearer to that of the rigid motion that has the same momentum and angular momentum.
static void damp_deformation(const soft_job *job, float time_step) {
    vec3 center = center_of_mass(job);
    vec3 momentum = VEC3_ZERO, angular_momentum = VEC3_ZERO;
    mat3 spread = mat3_diagonal(VEC3_ZERO);
    for (uint32_t i = 0; i < job->particle_count; i++) {
        vec3 arm = vec3_sub(job->particles[i].position, center);
        vec3 own_momentum = vec3_scale(particle_velocity(job->blocks, i), mass_of(job, i));
        momentum = vec3_add(momentum, own_momentum);
        angular_momentum = vec3_add(angular_momentum, vec3_cross(arm, own_momentum));
        spread = add_outer_product(spread, arm, vec3_scale(arm, mass_of(job, i)));
    }
    vec3 mean = vec3_scale(momentum, 1.0f / (float)job->particle_count);
    vec3 spin = solve_turn(spread, angular_momentum);
    float share = 1.0f - 1.0f / (1.0f + job->def->internal_damping * time_step);
    for (uint32_t i = 0; i < job->particle_count; i++) {
        vec3 rigid = vec3_add(mean, vec3_cross(spin, vec3_sub(job->particles[i].position, center)));
        set_particle_velocity(job->blocks, i, vec3_lerp(particle_velocity(job->blocks, i), rigid, share));
    }
}

static block_row *lasting_acceleration(const soft_job *job, uint32_t index) {
    particle_work *work = &job->works[index / BLOCK_LANES];
    return job->has_slow_links ? work->outer_acceleration : work->acceleration;
}

void cn_apply_soft_forces(soft_job *job, float time_step) {
    const cairn_soft_body_def *def = job->def;
    if (def->internal_damping > 0.0f) {
        damp_deformation(job, time_step);
    }
    uint32_t lane_count = job->block_count * BLOCK_LANES;
    vec3 wind = cn_wind_on(job->w, def);
    bool has_air = def->air_density > 0.0f && def->drag + def->lift > 0.0f;
    if (has_air) {
        memset(job->vectors + job->particle_count, 0, (lane_count - job->particle_count) * sizeof(vec3));
        if (job->fabric->summary.type == CAIRN_SOFT_ROPE) {
            face_rope_to_wind(job, wind);
        } else {
            cn_sum_area_vectors(job->fabric, job->particles, job->vectors);
        }
    }
    wide3 gravity = wide3_splat(vec3_scale(job->w->state.core.gravity, def->gravity_scale));
    for (uint32_t first = 0; first < lane_count; first += LANE_WIDTH) {
        store_vector(lasting_acceleration(job, first), first % BLOCK_LANES,
                     has_air ? wide3_add(gravity, air_acceleration(job, first, wind, time_step)) : gravity);
    }
    for (uint32_t i = job->particle_count; i < lane_count; i++) {
        write_vec3_lane(lasting_acceleration(job, i), i % BLOCK_LANES, VEC3_ZERO);
    }
}

/// Newton's method for the rotation that best fits, from the last one. `moments` sums each arm times its rest position.
static quat refit_rotation(quat rotation, mat3 moments) {
    for (int i = 0; i < 2; i++) {
        mat3 m = mat3_mul(moments, mat3_transpose(mat3_from_quat(rotation)));
        vec3 torque = {m.y.z - m.z.y, m.z.x - m.x.z, m.x.y - m.y.x};
        vec3 turn = solve_turn(mat3_scale(mat3_add(m, mat3_transpose(m)), 0.5f), torque);
        turn = vec3_scale(turn, 0.5f / max_f(vec3_length(turn), 1.0f));
        rotation = quat_normalize(quat_mul((quat){turn.x, turn.y, turn.z, 1.0f}, rotation));
    }
    return rotation;
}

void cn_recover_shape(soft_job *job) {
    const particle *rest = job->fabric->rest.data;
    vec3 center = center_of_mass(job);
    mat3 moments = mat3_diagonal(VEC3_ZERO);
    for (uint32_t i = 0; i < job->particle_count; i++) {
        moments = add_outer_product(moments, vec3_sub(job->particles[i].position, center),
                                    vec3_scale(rest[i].position, mass_of(job, i)));
    }
    job->rotation = refit_rotation(job->rotation, moments);

    mat3 axes = mat3_from_quat(job->rotation);
    float angle = 2.0f * CAIRN_PI * job->def->shape_hertz * job->sub_step;
    float share = angle * angle / (1.0f + angle * angle);
    for (uint32_t i = 0; i < job->particle_count; i++) {
        vec3 goal = vec3_add(center, mat3_apply(axes, rest[i].position));
        job->particles[i].position = vec3_lerp(job->particles[i].position, goal, share);
    }
}

/// A body that is crushed flat is treated as having this share of its volume, so that its pressure stays finite.
#define LEAST_VOLUME_SHARE 0.05f

void cn_keep_volume(soft_job *job) {
    float rest_volume = job->fabric->volume;
    float volume = cn_sum_area_vectors(job->fabric, job->particles, job->vectors) / 6.0f;
    float give = 0.0f;
    for (uint32_t i = 0; i < job->particle_count; i++) {
        give += job->particles[i].inverse_mass * vec3_length_squared(job->vectors[i]);
    }

    // Near its present volume V, gas at the pressure p is a spring of modulus p that would be at rest at 2 V.
    float shortfall = rest_volume - volume;
    float compliance = rest_volume / job->def->volume_stiffness;
    if (job->def->pressure > 0.0f) {
        shortfall = max_f(volume, LEAST_VOLUME_SHARE * rest_volume);
        compliance = shortfall * shortfall / (job->def->pressure * rest_volume);
    }
    float resistance =
        give * (1.0f + least_softness(job)) / 36.0f + compliance * job->mean_mass / (job->sub_step * job->sub_step);
    float push = resistance > FLT_MIN ? shortfall / (6.0f * resistance) : 0.0f;

    // A body that has collapsed has next to no area to push on, so no particle goes farther than an edge.
    float most = job->fabric->mean_edge * sqrtf((float)job->particle_count / max_f(give, FLT_MIN));
    push = clamp_f(push, -most, most);
    for (uint32_t i = 0; i < job->particle_count; i++) {
        particle *p = &job->particles[i];
        p->position = vec3_add_scaled(p->position, job->vectors[i], push * p->inverse_mass);
    }
}
