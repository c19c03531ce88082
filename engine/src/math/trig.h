// The trigonometry behind cairn_sin() and its kin, for code that already runs in the default floating-point mode.
#pragma once

#include "math/vector.h"

float cn_sin(float angle);
float cn_cos(float angle);
float cn_atan2(float y, float x);
float cn_acos(float cosine);

/// The sine of a finite angle plus a number of quarter turns, to about 1e-10.
double cn_shifted_sine(double angle, uint32_t quarter_turns);
