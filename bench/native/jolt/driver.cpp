// driver SCENE WORKERS: runs a scene, as written by ../jolt.js, in native Jolt, and prints the outcome as JSON.
#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/BroadPhase/ObjectVsBroadPhaseLayerFilterTable.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/GroupFilterTable.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>
#include <Jolt/Physics/Constraints/HingeConstraint.h>
#include <Jolt/Physics/Constraints/PointConstraint.h>
#include <Jolt/Physics/Constraints/SwingTwistConstraint.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <chrono>
#include <fstream>
#include <iostream>
#include <stdexcept>
#include <string>
#include <vector>

using namespace JPH;

namespace {

enum : ObjectLayer { STATIC_LAYER, MOVING_LAYER, LAYER_COUNT };

// The same limits as the wasm adapter's.
constexpr uint MAX_BODIES = 10240;
constexpr uint MAX_PAIRS = 65536;
constexpr uint MAX_CONTACTS = 16384;
constexpr uint SCRATCH_BYTES = 64 << 20;

template <typename T> T read(std::istream &in) {
    T value;
    in >> value;
    return value;
}

// Braces, unlike parentheses, evaluate their arguments in order.
Vec3 read_vector(std::istream &in) {
    return Vec3{read<float>(in), read<float>(in), read<float>(in)};
}

Quat read_rotation(std::istream &in) {
    return Quat{read<float>(in), read<float>(in), read<float>(in), read<float>(in)};
}

ShapeRefC read_mesh(std::istream &in) {
    VertexList vertices(read<size_t>(in));
    for (Float3 &vertex : vertices) {
        read_vector(in).StoreFloat3(&vertex);
    }
    IndexedTriangleList triangles(read<size_t>(in));
    for (IndexedTriangle &triangle : triangles) {
        triangle = IndexedTriangle{read<uint32>(in), read<uint32>(in), read<uint32>(in), 0};
    }
    return MeshShapeSettings(vertices, triangles).Create().Get();
}

// Jolt's default density is the scenes' own.
ShapeRefC read_shape(std::istream &in) {
    std::string type = read<std::string>(in);
    if (type == "box") {
        return new BoxShape(read_vector(in));
    }
    if (type == "sphere") {
        return new SphereShape(read<float>(in));
    }
    if (type == "capsule") {
        float radius = read<float>(in);
        return new CapsuleShape(read<float>(in), radius);
    }
    if (type == "hull") {
        Array<Vec3> points(read<size_t>(in));
        for (Vec3 &point : points) {
            point = read_vector(in);
        }
        return ConvexHullShapeSettings(points).Create().Get();
    }
    if (type == "compound") {
        StaticCompoundShapeSettings compound;
        for (int count = read<int>(in); count > 0; count--) {
            Vec3 position = read_vector(in);
            Quat rotation = read_rotation(in);
            compound.AddShape(position, rotation, read_shape(in));
        }
        return compound.Create().Get();
    }
    return read_mesh(in);
}

BodyCreationSettings read_body(std::istream &in, const std::vector<ShapeRefC> &shapes) {
    const ShapeRefC &shape = shapes.at(read<size_t>(in));
    Vec3 position = read_vector(in);
    Quat rotation = read_rotation(in);
    std::string motion = read<std::string>(in);
    if (motion == "static") {
        return {shape, position, rotation, EMotionType::Static, STATIC_LAYER};
    }
    BodyCreationSettings settings(shape, position, rotation, EMotionType::Dynamic, MOVING_LAYER);
    if (motion == "kinematic") {
        settings.mMotionType = EMotionType::Kinematic;
        settings.mLinearVelocity = read_vector(in);
        settings.mAngularVelocity = read_vector(in);
    }
    return settings;
}

std::vector<Body *> add_bodies(std::istream &in, PhysicsSystem &system, float friction) {
    std::vector<ShapeRefC> shapes(read<size_t>(in));
    for (ShapeRefC &shape : shapes) {
        shape = read_shape(in);
    }
    std::vector<Body *> bodies(read<size_t>(in));
    for (Body *&body : bodies) {
        BodyCreationSettings settings = read_body(in, shapes);
        settings.mFriction = friction;
        settings.mLinearDamping = 0;
        settings.mAngularDamping = 0;
        settings.mAllowSleeping = false;
        body = system.GetBodyInterface().CreateBody(settings);
        system.GetBodyInterface().AddBody(body->GetID(), EActivation::Activate);
    }
    return bodies;
}

Ref<TwoBodyConstraintSettings> read_joint(std::istream &in) {
    Vec3 anchor_a = read_vector(in);
    Vec3 anchor_b = read_vector(in);
    std::string type = read<std::string>(in);
    if (type == "ball") {
        auto *ball = new PointConstraintSettings;
        ball->mSpace = EConstraintSpace::LocalToBodyCOM;
        ball->mPoint1 = anchor_a;
        ball->mPoint2 = anchor_b;
        return ball;
    }
    if (type == "hinge") {
        auto *hinge = new HingeConstraintSettings;
        hinge->mSpace = EConstraintSpace::LocalToBodyCOM;
        hinge->mPoint1 = anchor_a;
        hinge->mPoint2 = anchor_b;
        hinge->mHingeAxis1 = hinge->mHingeAxis2 = Vec3::sAxisX();
        hinge->mNormalAxis1 = hinge->mNormalAxis2 = Vec3::sAxisY();
        in >> hinge->mLimitsMin >> hinge->mLimitsMax;
        return hinge;
    }
    auto *cone = new SwingTwistConstraintSettings;
    cone->mSpace = EConstraintSpace::LocalToBodyCOM;
    cone->mPosition1 = anchor_a;
    cone->mPosition2 = anchor_b;
    cone->mTwistAxis1 = cone->mTwistAxis2 = Vec3::sAxisY();
    cone->mPlaneAxis1 = cone->mPlaneAxis2 = Vec3::sAxisX();
    in >> cone->mTwistMinAngle >> cone->mTwistMaxAngle >> cone->mNormalHalfConeAngle;
    cone->mPlaneHalfConeAngle = cone->mNormalHalfConeAngle;
    return cone;
}

void add_joints(std::istream &in, PhysicsSystem &system, const std::vector<Body *> &bodies) {
    Ref<GroupFilterTable> filter = new GroupFilterTable(uint(bodies.size()));
    for (int count = read<int>(in); count > 0; count--) {
        uint ends[] = {read<uint>(in), read<uint>(in)};
        TwoBodyConstraint *joint = read_joint(in)->Create(*bodies.at(ends[0]), *bodies.at(ends[1]));
        system.AddConstraint(joint);
        if (joint->GetSubType() != EConstraintSubType::Point) {
            filter->DisableCollision(ends[0], ends[1]);
            for (uint end : ends) {
                bodies[end]->SetCollisionGroup(CollisionGroup(filter, 0, end));
            }
        }
    }
}

template <typename Work> double milliseconds_of(Work work) {
    auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

std::vector<double> time_steps(PhysicsSystem &system, int workers, int steps, float time_step) {
    TempAllocatorImpl scratch(SCRATCH_BYTES);
    JobSystemThreadPool jobs(cMaxPhysicsJobs, cMaxPhysicsBarriers, workers - 1);
    std::vector<double> times(steps);
    for (double &time : times) {
        time = milliseconds_of([&] {
            if (system.Update(time_step, 1, &scratch, &jobs) != EPhysicsUpdateError::None) {
                throw std::runtime_error("one of Jolt's buffers overflowed");
            }
        });
    }
    return times;
}

void print_ray_cost(std::istream &in, const PhysicsSystem &system) {
    std::vector<RRayCast> rays(read<size_t>(in));
    if (rays.empty()) {
        return;
    }
    for (RRayCast &ray : rays) {
        Vec3 origin = read_vector(in);
        Vec3 direction = read_vector(in);
        ray = RRayCast(origin, read<float>(in) * direction);
    }
    int missed = 0;
    double time = milliseconds_of([&] {
        for (const RRayCast &ray : rays) {
            RayCastResult hit;
            missed += !system.GetNarrowPhaseQuery().CastRay(ray, hit);
        }
    });
    std::cout << "\"costs\":{\"cast rays\":" << time << "},\"missedRays\":" << missed << ',';
}

std::vector<double> collect_poses(const std::vector<Body *> &bodies) {
    std::vector<double> poses;
    for (const Body *body : bodies) {
        RVec3 p = body->GetPosition();
        Quat q = body->GetRotation();
        poses.insert(poses.end(), {p.GetX(), p.GetY(), p.GetZ(), q.GetX(), q.GetY(), q.GetZ(), q.GetW()});
    }
    return poses;
}

void print_list(const char *name, const std::vector<double> &values) {
    std::cout << '"' << name << "\":[";
    for (size_t i = 0; i < values.size(); i++) {
        std::cout << (i > 0 ? "," : "") << values[i];
    }
    std::cout << ']';
}

void run_scene(std::istream &in, int workers) {
    float time_step = read<float>(in);
    float gravity = read<float>(in);
    float friction = read<float>(in);
    int steps = read<int>(in);
    bool collide = read<bool>(in);

    ObjectLayerPairFilterTable pairs(LAYER_COUNT);
    BroadPhaseLayerInterfaceTable layers(LAYER_COUNT, LAYER_COUNT);
    for (ObjectLayer layer : {STATIC_LAYER, MOVING_LAYER}) {
        if (collide) {
            pairs.EnableCollision(layer, MOVING_LAYER);
        }
        layers.MapObjectToBroadPhaseLayer(layer, BroadPhaseLayer(layer));
    }
    ObjectVsBroadPhaseLayerFilterTable filter(layers, LAYER_COUNT, pairs, LAYER_COUNT);

    PhysicsSystem system;
    system.Init(MAX_BODIES, 0, MAX_PAIRS, MAX_CONTACTS, layers, filter, pairs);
    system.SetGravity(Vec3(0, gravity, 0));
    std::vector<Body *> bodies = add_bodies(in, system, friction);
    add_joints(in, system, bodies);
    system.OptimizeBroadPhase();

    std::cout.precision(9);
    std::cout << '{';
    print_list("stepTimes", time_steps(system, workers, steps, time_step));
    std::cout << ',';
    print_ray_cost(in, system);
    print_list("poses", collect_poses(bodies));
    std::cout << "}\n";
}

} // namespace

int main(int argc, char **argv) {
    if (argc != 3) {
        std::cerr << "usage: driver SCENE WORKERS\n";
        return 2;
    }
    RegisterDefaultAllocator();
    Factory::sInstance = new Factory();
    RegisterTypes();
    try {
        std::ifstream in;
        in.exceptions(std::ios::failbit);
        in.open(argv[1]);
        run_scene(in, std::stoi(argv[2]));
    } catch (const std::exception &error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
    return 0;
}
