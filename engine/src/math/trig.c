// Trigonometry from additions, multiplications, divisions and square roots alone, which every target rounds alike.
//
// The work is done in doubles with plain Taylor series, long enough that rounding to a float is the only error to speak
// of.
#include "math/trig.h"

#define PI 3.14159265358979323846

// A quarter turn in two parts. The first has 33 bits, so its product with up to 2^20 quarter turns is exact.
#define QUARTER_TURN_HIGH 0x1.921fb544p0
#define QUARTER_TURN_LOW 0x1.0b4611a626331p-34
#define MAX_EXACT_ANGLE 1.6e6

/// c[0] + c[1] x + c[2] x^2 + ...
static double polynomial(const double *coefficients, size_t count, double x) {
    double sum = coefficients[count - 1];
    for (size_t i = count - 1; i-- > 0;) {
        sum = sum * x + coefficients[i];
    }
    return sum;
}

double cn_shifted_sine(double angle, uint32_t quarter_turns) {
    static const double sine_terms[] = {1.0, -1.0 / 6, 1.0 / 120, -1.0 / 5040, 1.0 / 362880, -1.0 / 39916800};
    static const double cosine_terms[] = {1.0, -1.0 / 2, 1.0 / 24, -1.0 / 720, 1.0 / 40320, -1.0 / 3628800};
    if (fabs(angle) > MAX_EXACT_ANGLE) {
        angle = fmod(angle, 2.0 * PI);
    }
    double nearest = floor(angle * (2.0 / PI) + 0.5);
    double rest = angle - nearest * QUARTER_TURN_HIGH - nearest * QUARTER_TURN_LOW;
    uint32_t quadrant = (uint32_t)(int32_t)nearest + quarter_turns;
    double value = quadrant & 1 ? polynomial(cosine_terms, COUNT_OF(cosine_terms), rest * rest)
                                : polynomial(sine_terms, COUNT_OF(sine_terms), rest * rest) * rest;
    return quadrant & 2 ? -value : value;
}

/// For a tangent from 0 to 1.
static double arc_tangent(double tangent) {
    static const double terms[] = {1.0, -1.0 / 3, 1.0 / 5, -1.0 / 7, 1.0 / 9, -1.0 / 11, 1.0 / 13};
    static const double tangent_of_15_degrees = 0.2679491924311227;
    static const double tangent_of_30_degrees = 0.5773502691896257;
    double start = 0.0;
    if (tangent > tangent_of_15_degrees) {
        start = PI / 6.0;
        tangent = (tangent - tangent_of_30_degrees) / (1.0 + tangent * tangent_of_30_degrees);
    }
    return start + tangent * polynomial(terms, COUNT_OF(terms), tangent * tangent);
}

/// The angle of a finite point, with the C library's treatment of signed zeros.
static double polar_angle(double y, double x) {
    double rise = fabs(y);
    double run = fabs(x);
    double angle = 0.0;
    if (rise > run) {
        angle = 0.5 * PI - arc_tangent(run / rise);
    } else if (rise > 0.0) {
        angle = arc_tangent(rise / run);
    }
    return copysign(signbit(x) ? PI - angle : angle, y);
}

float cn_sin(float angle) {
    return isfinite(angle) ? (float)cn_shifted_sine((double)angle, 0) : NAN;
}

float cn_cos(float angle) {
    return isfinite(angle) ? (float)cn_shifted_sine((double)angle, 1) : NAN;
}

float cn_atan2(float y, float x) {
    return isfinite(x) && isfinite(y) ? (float)polar_angle((double)y, (double)x) : NAN;
}

float cn_acos(float cosine) {
    if (!isfinite(cosine)) {
        return NAN;
    }
    double x = (double)clamp_f(cosine, -1.0f, 1.0f);
    return (float)polar_angle(sqrt((1.0 - x) * (1.0 + x)), x);
}
