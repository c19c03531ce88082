// What can be read of a vehicle between steps.
#pragma once

#include "state/world.h"

// Each fills a state that starts as zeros.
void cn_read_vehicle_state(const world *w, const vehicle *v, cairn_vehicle_state *state);
void cn_read_wheel_state(const world *w, const vehicle *v, const wheel *record, cairn_wheel_state *state);

/// Folds in every vehicle's key, input, engine and gear, and the spin of its wheels.
uint64_t cn_hash_vehicles(const world *w, uint64_t hash);
