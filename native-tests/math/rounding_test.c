// Arithmetic that a compiler has got wrong, built with the engine's own options.
#include "support/test.h"

static void round_pair(const double *values, double *rounded) {
    float first = (float)values[0];
    float second = (float)values[1];
    rounded[0] = (double)first;
    rounded[1] = (double)second;
}

TEST("doubles that are rounded to floats and widened again stay rounded") {
    void (*volatile opaque_call)(const double *, double *) = round_pair;
    double rounded[2];
    opaque_call((const double[]){1 + 0x1p-30, 3 - 0x1p-30}, rounded);
    CHECK(rounded[0] == 1 && rounded[1] == 3);
}
