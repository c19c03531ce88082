#include "geometry/mass_sum.h"

#include "base/error.h"
#include "base/memory.h"
#include "geometry/compound.h"
#include "geometry/inertia.h"
#include "geometry/measure.h"
#include "geometry/parts.h"
#include "geometry/weld.h"

/// rad. Edges that leave a vertex within about this angle of one line lie along it.
#define COLLINEAR_ANGLE 0.01

/// A volume under this share of the sizes of the terms that sum to it is rounding.
#define EMPTY_SHARE 1e-6

/// How far rounding can take a plate's largest principal moment past the sum of the other two, as a share of it.
#define PLATE_ROUNDING 4e-6f

static dvec3 squares_of(dvec3 v) {
    return (dvec3){v.x * v.x, v.y * v.y, v.z * v.z};
}

static dvec3 products_of(dvec3 v) {
    return (dvec3){v.y * v.z, v.z * v.x, v.x * v.y};
}

static void add_point(mass_sum *sum, dvec3 offset, double mass) {
    sum->mass += mass;
    sum->first = dvec3_add_scaled(sum->first, offset, mass);
    sum->squares = dvec3_add_scaled(sum->squares, squares_of(offset), mass);
    sum->products = dvec3_add_scaled(sum->products, products_of(offset), mass);
}

void cn_add_to_mass_sum(mass_sum *sum, const cairn_mass_data *data, double factor) {
    const mat3 *inertia = &data->inertia;
    dvec3 moments = dvec3_from((vec3){inertia->x.x, inertia->y.y, inertia->z.z});
    double half_trace = 0.5 * (moments.x + moments.y + moments.z);
    dvec3 squares = dvec3_sub((dvec3){half_trace, half_trace, half_trace}, moments);
    sum->squares = dvec3_add_scaled(sum->squares, squares, factor);
    sum->products =
        dvec3_add_scaled(sum->products, dvec3_from((vec3){inertia->y.z, inertia->x.z, inertia->x.y}), -factor);
    add_point(sum, dvec3_sub(dvec3_from(data->center), sum->origin), (double)data->mass * factor);
}

cairn_mass_data cn_finish_mass_sum(const mass_sum *sum) {
    if (!(sum->mass > 0.0)) {
        return (cairn_mass_data){0};
    }
    dvec3 center = dvec3_scale(sum->first, 1.0 / sum->mass);
    dvec3 squares = dvec3_add_scaled(sum->squares, squares_of(center), -sum->mass);
    vec3 moments = dvec3_narrow((dvec3){squares.y + squares.z, squares.z + squares.x, squares.x + squares.y});
    vec3 products = dvec3_narrow(dvec3_sub(dvec3_scale(products_of(center), sum->mass), sum->products));
    mat3 inertia = {
        {moments.x, products.z, products.y}, {products.z, moments.y, products.x}, {products.y, products.x, moments.z}};
    return (cairn_mass_data){(float)sum->mass, dvec3_narrow(dvec3_add(sum->origin, center)), inertia};
}

// No principal moment of real matter is more than the other two together.
bool cn_is_real_matter(const mass_sum *sum) {
    if (!(sum->mass > 0.0)) {
        return false;
    }
    double share = 1.0 / sum->mass; // so that floats hold the moments of any size of mesh
    mass_sum kilogram = {.mass = 1.0,
                         .first = dvec3_scale(sum->first, share),
                         .squares = dvec3_scale(sum->squares, share),
                         .products = dvec3_scale(sum->products, share)};
    vec3 moments = cn_principal_axes(cn_finish_mass_sum(&kilogram).inertia).moments;
    float largest = vec3_max_component(moments);
    float others = moments.x + moments.y + moments.z - largest;
    return largest > 0.0f && largest - others <= PLATE_ROUNDING * largest;
}

/// The sum of d d^T over the directions of the edges that reach a vertex, less that over those that leave it.
typedef struct edge_balance {
    dvec3 squares, products;
} edge_balance;

static void add_edge(edge_balance *balance, dvec3 direction, double sign) {
    balance->squares = dvec3_add_scaled(balance->squares, squares_of(direction), sign);
    balance->products = dvec3_add_scaled(balance->products, products_of(direction), sign);
}

/// On a closed surface, as many edges reach a vertex along each line as leave it along that line. Unlike pairing the
/// edges, this holds too where one long edge meets several short ones.
static uint32_t find_rim_vertex(const cairn_mesh *mesh, const uint32_t *places, edge_balance *balances) {
    for (uint32_t edge = 0; edge < 3 * mesh->summary.triangle_count; edge++) {
        if (!is_dropped(mesh, edge / 3)) {
            uint32_t start = mesh->indices[edge];
            uint32_t end = mesh->indices[following_corner(edge)];
            dvec3 along =
                dvec3_normalize(dvec3_sub(dvec3_from(mesh->vertices[end]), dvec3_from(mesh->vertices[start])));
            add_edge(&balances[places[start]], along, -1.0);
            add_edge(&balances[places[end]], along, 1.0);
        }
    }
    for (uint32_t vertex = 0; vertex < mesh->summary.vertex_count; vertex++) {
        const edge_balance *balance = &balances[places[vertex]];
        double excess = dvec3_length_squared(balance->squares) + dvec3_length_squared(balance->products);
        if (excess > COLLINEAR_ANGLE * COLLINEAR_ANGLE) {
            return vertex;
        }
    }
    return NONE;
}

static cairn_status require_closed(const cairn_mesh *mesh) {
    uint32_t count = mesh->summary.vertex_count;
    uint64_t size = (uint64_t)count * (sizeof(edge_balance) + sizeof(vec3) + sizeof(uint32_t));
    edge_balance *balances = size == (size_t)size ? cn_allocate_zeroed((size_t)size) : NULL;
    if (!balances) {
        return cn_refuse_out_of_memory();
    }
    vec3 *distinct = (void *)(balances + count);
    uint32_t *places = (void *)(distinct + count);
    bool is_welded = cn_weld_vertices(mesh->vertices, count, 0.0f, distinct, places) > 0;
    uint32_t rim = is_welded ? find_rim_vertex(mesh, places, balances) : NONE;
    cn_release(balances, (size_t)size);
    if (rim != NONE) {
        dvec3 at = dvec3_from(mesh->vertices[rim]);
        return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT,
                         "mesh must be closed, but has a hole or a reversed triangle at the vertex (%g, %g, %g)", at.x,
                         at.y, at.z);
    }
    return is_welded ? CAIRN_OK : cn_refuse_out_of_memory();
}

// Its moments are those of five point masses: a twentieth at each vertex, and the rest at the centroid.
void cn_add_tetrahedron(mass_sum *sum, const dvec3 corners[3], double mass) {
    dvec3 total = {0};
    add_point(sum, total, mass / 20.0);
    for (uint32_t i = 0; i < 3; i++) {
        add_point(sum, corners[i], mass / 20.0);
        total = dvec3_add(total, corners[i]);
    }
    add_point(sum, dvec3_scale(total, 0.25), 0.8 * mass);
}

/// At a density of 1, scaled but not yet placed.
static cairn_status weigh_mesh(const surface *s, cairn_mass_data *result) {
    const cairn_mesh *mesh = s->mesh;
    cairn_status status = require_closed(mesh);
    if (status != CAIRN_OK) {
        return status;
    }
    dvec3 scale = dvec3_from(s->scale);
    double handedness = scale.x * scale.y * scale.z < 0.0 ? -1.0 : 1.0;
    mass_sum sum = {.origin = dvec3_from(vec3_mul(vec3_lerp(s->tree->box.lower, s->tree->box.upper, 0.5f), s->scale))};
    double sizes = 0.0;
    for (uint32_t triangle = 0; triangle < mesh->summary.triangle_count; triangle++) {
        if (is_dropped(mesh, triangle)) {
            continue;
        }
        dvec3 corners[3];
        for (uint32_t i = 0; i < 3; i++) {
            dvec3 v = dvec3_from(mesh->vertices[mesh->indices[3 * triangle + i]]);
            corners[i] = dvec3_sub((dvec3){v.x * scale.x, v.y * scale.y, v.z * scale.z}, sum.origin);
        }
        double volume = handedness * dvec3_dot(corners[0], dvec3_cross(corners[1], corners[2])) / 6.0;
        cn_add_tetrahedron(&sum, corners, volume);
        sizes += fabs(volume);
    }
    if (sum.mass <= EMPTY_SHARE * sizes) {
        return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT,
                         "mesh must enclose a volume, with its triangles anticlockwise from outside, got %g m^3",
                         sum.mass);
    }
    if (!cn_is_real_matter(&sum)) {
        return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT,
                         "mesh must face outward, but a part of it is inside out and is not a cavity");
    }
    *result = cn_finish_mass_sum(&sum);
    return CAIRN_OK;
}

static cairn_status add_mesh(mass_sum *sum, surface s, float density) {
    cairn_mass_data data = {0};
    cairn_status status = weigh_mesh(&s, &data);
    data = cn_place_mass(data, s.placement);
    cn_add_to_mass_sum(sum, &data, (double)density);
    return status;
}

static cairn_status add_children(mass_sum *sum, const cairn_compound_instance *instance, float density) {
    cairn_status status = CAIRN_OK;
    for (uint32_t i = 0; i < instance->compound->child_count && status == CAIRN_OK; i++) {
        const cairn_geometry *child = &instance->compound->children[i].geometry;
        if (child->type == CAIRN_SHAPE_MESH) {
            cn_name_item("children", i);
            status = add_mesh(sum, child_surface(instance, i), density);
            cn_name_item(NULL, 0);
        } else {
            cairn_mass_data data = cn_place_mass(cn_geometry_mass(child, 1.0f), child_placement(instance, i));
            cn_add_to_mass_sum(sum, &data, (double)density);
        }
    }
    return status;
}

cairn_status cn_enclosed_mass(const cairn_geometry *geometry, float density, cairn_mass_data *result) {
    bool has_triangles = geometry->type == CAIRN_SHAPE_MESH || geometry->type == CAIRN_SHAPE_COMPOUND;
    if (geometry->type != CAIRN_SHAPE_PROXY && cn_is_solid(geometry)) {
        *result = cn_geometry_mass(geometry, density);
        return CAIRN_OK;
    }
    if (!has_triangles) {
        return cn_refuse(
            CAIRN_ERROR_INVALID_ARGUMENT,
            "geometry must be a sphere, capsule, box, hull, cylinder, cone, mesh or compound to have mass");
    }
    bounds box = cn_geometry_bounds(geometry, QUAT_IDENTITY);
    mass_sum sum = {.origin = dvec3_from(vec3_lerp(box.lower, box.upper, 0.5f))};
    cairn_status status = geometry->type == CAIRN_SHAPE_MESH ? add_mesh(&sum, geometry_surface(geometry), density)
                                                             : add_children(&sum, &geometry->compound, density);
    *result = cn_finish_mass_sum(&sum);
    return status;
}
