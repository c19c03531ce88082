// Changes to saves and recordings that keep their framing, so that few mutants are refused at the door.
#pragma once

#include "fuzz/target.h"

// Each returns false, with nothing changed that matters, if the bytes have no sound framing or no room.
bool mutate_save(mutant *m);
bool mutate_recording(mutant *m);

// Each makes the sizes and the checksums fit the bytes, as far as they can be followed.
void repair_save(uint8_t *data, size_t size);
void repair_recording(uint8_t *data, size_t size);
