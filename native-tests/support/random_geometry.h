// Small geometry of every kind, for random calls.
#pragma once

#include "support/scene.h"

/// The most material indices that such geometry uses.
enum { RANDOM_MATERIAL_COUNT = 3 };

/// Makes geometry about a metre across, or a few metres if it is a surface, that suits a body of this type. False,
/// with the error left set, if there was no memory. Otherwise give it back with destroy_random_geometry().
bool create_random_geometry(test_random random, cairn_body_type type, cairn_geometry *geometry);
void destroy_random_geometry(const cairn_geometry *geometry);

/// Whether all of a body's shapes may be on a body of another type.
bool can_become(cairn_body_id body, cairn_body_type type);

cairn_surface_material random_material(test_random *random);
