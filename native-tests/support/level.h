// Short ways to put a level's kinds of geometry into a world, through the public interface.
#pragma once

#include "support/convex_reference.h"

/// What a flat, square tile of floor can be made of.
typedef enum tile_kind { TILE_BOX, TILE_HULL, TILE_MESH, TILE_HEIGHT_FIELD, TILE_COMPOUND, TILE_KIND_COUNT } tile_kind;

/// Makes a body with one shape. Null stands for the default definition.
cairn_body_id add_shaped_body(cairn_world_id world, cairn_body_def def, const cairn_shape_def *shape_def,
                              cairn_geometry geometry);

/// Makes a body with one shape for the mesh, and gives up the caller's reference to that.
cairn_body_id add_mesh_body(cairn_world_id world, cairn_body_def def, const cairn_shape_def *shape_def,
                            cairn_mesh *mesh);

cairn_body_id add_compound_body(cairn_world_id world, cairn_body_def def, const cairn_shape_def *shape_def,
                                const cairn_compound_child *children, int count);

/// A box as a compound's child.
cairn_compound_child box_child(cairn_vec3 center, cairn_vec3 half_extents);

/// Two triangles about the origin that face +Y.
cairn_mesh *create_square_mesh(float half_size, bool is_double_sided);

/// Makes a body whose flat top is centred on its origin. All but a box and a hull are cut into 2 x 2 cells.
cairn_body_id add_tile(cairn_world_id world, cairn_body_def def, const cairn_shape_def *shape_def, tile_kind kind,
                       float size);

/// A solid convex shape that reaches `half_size` below its origin. A capsule lies along Z.
cairn_geometry solid_shape(int type, float half_size);

cairn_shape_def with_friction(float friction);
cairn_body_def moving_at(cairn_body_def def, float x, float y, float z);

/// Adds, clear of add_mixed_pile(), a strip of every kind of tile, with a conveyor, a lift, a plane and a sensor.
/// Drops `count` cylinders, cones and compounds on them, some fast and some with rolling resistance.
void add_busy_level(cairn_world_id world, int count);
