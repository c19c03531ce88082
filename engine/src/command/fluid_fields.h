// The settings of water and wind, which commands and saves list alike through `FIELD(owner, member, kind, range)`.
#pragma once

#define WATER_FIELDS(FIELD, owner)                                                                            \
    FIELD(owner, position, POSITION, ANY), FIELD(owner, normal, VECTOR, FINITE),                              \
        FIELD(owner, bounds.lower, POSITION, ANY), FIELD(owner, bounds.upper, POSITION, ANY),                 \
        FIELD(owner, mask_bits, WIDE_BITS, ANY), FIELD(owner, current, VECTOR, SIGNED_RATE),                  \
        FIELD(owner, density, FLOAT, RATE), FIELD(owner, drag, FLOAT, RATE), FIELD(owner, lift, FLOAT, RATE), \
        FIELD(owner, linear_damping, FLOAT, RATE), FIELD(owner, angular_damping, FLOAT, RATE),                \
        FIELD(owner, surface_damping, FLOAT, RATE)

#define WIND_FIELDS(FIELD, owner)                                                         \
    FIELD(owner, mask_bits, WIDE_BITS, ANY), FIELD(owner, velocity, VECTOR, SIGNED_RATE), \
        FIELD(owner, density, FLOAT, RATE), FIELD(owner, drag, FLOAT, RATE), FIELD(owner, lift, FLOAT, RATE)
