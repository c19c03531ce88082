// A vehicle's part in a step, before and after the solver (solver/vehicle_solve.h).
//
// Each awake vehicle is copied to a work, which workers may write, and is stored again when the solver is done.
#pragma once

#include "state/world.h"

/// False when there is no memory.
bool cn_reserve_vehicle_works(world *w);

/// Works the controls and casts the wheels of every awake vehicle, and wakes what they stand on.
void cn_begin_vehicles(world *w, float time_step);

/// The chassis of the first vehicle whose engine or wheels the solver has left overflowing, or NONE.
uint32_t cn_find_runaway_vehicle(const world *w);

/// Drops the works of an island's vehicles, which so stay as they began the step. One whose chassis is `halted_body`
/// starts again from rest.
void cn_hold_vehicles(world *w, uint32_t island_index, uint32_t halted_body);

/// Stores what the solver has left, and keeps awake the vehicles that are busy though their chassis is still.
void cn_finish_vehicles(world *w);

// The stages of one vehicle, in order. Each is safe on any worker.

// vehicle_controls.c
void cn_steer_wheels(const world *w, vehicle_work *v, float time_step);
// vehicle_ground.c
void cn_find_ground(const world *w, vehicle_work *v, float time_step);
// vehicle_controls.c
void cn_work_pedals(const world *w, vehicle_work *v, float time_step);
void cn_choose_lean(const world *w, vehicle_work *v, float time_step);
