// A tyre's friction, solved together with the brake on its wheel.
//
// Below its peak a tyre pushes in proportion to its slip, which is a speed over a speed. That is a soft constraint
// whose compliance grows with the speed of rolling, and so becomes a rigid one at rest: a parked vehicle does not
// creep, and no special case takes over at low speed. Beyond the peak, the force is held to a circle.
#pragma once

#include "solver/drivetrain.h"

/// m/s. Slip is measured against at least this, so that the noise of a vehicle at rest is not taken for a skid.
#define LEAST_ROLLING_SPEED 1.0f

/// N s. A tyre with less to give is in the air.
#define LEAST_GRIP_IMPULSE 1e-12f

enum { CIRCLE_ITERATIONS = 3 };

/// Forward, and to the left.
typedef struct tread_pair {
    float along, across;
} tread_pair;

/// The impulse within `limit` that best cancels a slip, given what a unit of it changes that by in each direction.
///
/// Scaling the free answer down would leave it pointing the way in which the wheel is heavier. A sliding tyre must
/// push straight against its slip, which is what adding one compliance to both directions gives. That compliance is
/// found by Newton's method on the reciprocal of the impulse's size, which is nearly linear in it.
static inline tread_pair oppose_slip(tread_pair slip, tread_pair response, float limit) {
    for (int i = 0;; i++) {
        tread_pair impulse = {-slip.along / response.along, -slip.across / response.across};
        tread_pair squares = {impulse.along * impulse.along, impulse.across * impulse.across};
        float size_squared = squares.along + squares.across;
        if (size_squared <= limit * limit) {
            return impulse;
        }
        float excess = sqrtf(size_squared) / limit;
        if (i == CIRCLE_ITERATIONS || excess < 1.01f) {
            return (tread_pair){impulse.along / excess, impulse.across / excess};
        }
        float added =
            (excess - 1.0f) * size_squared / (squares.along / response.along + squares.across / response.across);
        response = (tread_pair){response.along + added, response.across + added};
    }
}

typedef struct tire_grip {
    tread_pair compliance;
    float limit;
} tire_grip;

/// Reads the slip curve at the present slip, which it records. `velocity` is the chassis's over the ground.
static inline tire_grip read_slip_curve(wheel_work *wheel, tread_pair velocity, float sliding_impulse) {
    const cairn_wheel *def = wheel->def;
    float tread_speed = wheel->rotor->speed * wheel->rotor->radius;
    float rolling_speed = max_f(fabsf(velocity.along), fabsf(tread_speed));
    float per_speed = 1.0f / max_f(rolling_speed, LEAST_ROLLING_SPEED);
    wheel->motion.slips[FORWARD] = (tread_speed - velocity.along) * per_speed;
    wheel->motion.slips[LEFTWARD] = velocity.across * per_speed;
    float along = wheel->motion.slips[FORWARD] / def->peak_slip_ratio;
    float across = wheel->motion.slips[LEFTWARD] / def->peak_slip_angle;
    float slip = sqrtf(along * along + across * across);

    float peak = sliding_impulse * def->peak_grip;
    float fall = slip <= 1.0f ? 0.0f : slip >= def->sliding_slip ? 1.0f : (slip - 1.0f) / (def->sliding_slip - 1.0f);
    float compliance = rolling_speed / (peak * max_f(2.0f - slip, 1.0f)); // the secant of slip * (2 - slip)
    return (tire_grip){{compliance * def->peak_slip_ratio, compliance * def->peak_slip_angle},
                       peak + fall * (sliding_impulse - peak)};
}

/// Returns the tyre's whole impulse for the sub-step, and updates its rotor. `load` is the impulse along the normal.
static inline tread_pair solve_tire(wheel_work *wheel, tread_pair velocity, float load, float sub_step) {
    rotor *r = wheel->rotor;
    const push_row *rows = wheel->rows;
    float other_impulse = r->road_impulse + r->radius * rows[FORWARD].impulse; // of the rest of a track
    float unbraked = r->driven_speed / r->inverse_inertia + other_impulse;     // its momentum, without this tyre
    float brake_limit = r->brake_limit * sub_step;
    tread_pair impulse = {0.0f, 0.0f};
    r->brake_impulse = -unbraked;

    if (wheel->friction * load > LEAST_GRIP_IMPULSE) {
        tire_grip grip = read_slip_curve(wheel, velocity, wheel->friction * load);
        tread_pair slip = {velocity.along - rows[FORWARD].inverse_mass * rows[FORWARD].impulse,
                           velocity.across - rows[LEFTWARD].inverse_mass * rows[LEFTWARD].impulse};
        tread_pair response = {rows[FORWARD].inverse_mass + grip.compliance.along,
                               rows[LEFTWARD].inverse_mass + grip.compliance.across};

        // First as if the brake held the wheel still, where it might. If it does not, it gives all that it has.
        if (fabsf(unbraked) <= brake_limit + r->radius * grip.limit) {
            impulse = oppose_slip(slip, response, grip.limit);
            r->brake_impulse += r->radius * impulse.along;
        }
        if (fabsf(r->brake_impulse) > brake_limit) {
            float momentum = unbraked + copysignf(brake_limit, r->brake_impulse);
            slip.along -= momentum * r->inverse_inertia * r->radius;
            response.along += r->radius * r->radius * r->inverse_inertia;
            impulse = oppose_slip(slip, response, grip.limit);
        }
    }
    r->brake_impulse = clamp_f(r->brake_impulse, -brake_limit, brake_limit);
    r->road_impulse = other_impulse - r->radius * impulse.along;
    update_rotor(r);
    return impulse;
}
