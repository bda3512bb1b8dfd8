#include "scene/dragger.h"

#include "core/errors.h"
#include "sunder/mesh/primitives.h"

#include <glm/matrix.hpp>

#include <algorithm>

namespace sunder {
namespace {

/// The change in the velocity of the point at `arm` from the centre of mass, for an impulse there.
Mat3 mobility(const BodyMass& mass, const Quat& rotation, const Vec3& arm) {
    const Mat3 axes = to_matrix(rotation);
    const Mat3 spin = axes * glm::inverse(mass.inertia / mass.mass) * glm::transpose(axes);
    Mat3 result(1);
    for (int axis = 0; axis < 3; ++axis) result[axis] += glm::cross(spin * glm::cross(arm, Mat3(1)[axis]), arm);
    return result / mass.mass;
}

}  // namespace

void Dragger::hold(const Physics& physics, const Vec3& point, float reach) {
    std::vector<Hit> hits;
    body_ = {};
    goal_ = point;
    if (!physics.overlap({Sphere{reach}, {point}}, {.channel = Channel::projectile}, hits)) return;
    float deepest = -infinity;
    for (const Hit& hit : hits) {
        const Result<BodyState> state = physics.state(hit.body);
        if (!state || state->motion != Motion::dynamic || hit.depth <= deepest) continue;
        deepest = hit.depth;
        body_ = hit.body;
        grip_ = state->pose.unapply(point);
    }
}

Status Dragger::before_step(World& world) {
    constexpr float eagerness = 12;           // The speed that it wants, for each metre still to go.
    constexpr float most_acceleration = 400;  // Enough to lift a figure by one limb.
    constexpr float spin_damping = 4;
    if (!body_) return {};
    Physics& physics = world.physics();
    const Result<BodyState> state = physics.state(body_);
    if (!state || state->motion != Motion::dynamic) return {};
    const Result<BodyMass> mass = physics.mass(body_);
    SUNDER_TRY(mass);

    const float rate = world.def().rate;
    const Vec3 spin = state->angular_velocity / (1 + spin_damping / rate);
    const Vec3 point = state->pose.apply(grip_);
    const Vec3 arm = point - state->center;
    const Vec3 wanted = std::min(eagerness, rate / 2) * (goal_ - point) - physics.gravity() / rate;
    const Vec3 change = wanted - state->velocity - glm::cross(spin, arm);
    Vec3 impulse = glm::inverse(mobility(*mass, state->pose.rotation, arm)) * change;
    impulse /= std::max(1.0F, glm::length(impulse) * rate / (most_acceleration * mass->mass));
    if (!is_finite(impulse)) return {};
    SUNDER_TRY(physics.set_velocity(body_, state->velocity, spin));
    return physics.add_impulse(body_, impulse, point);
}

WorldAction read_throw(const JsonField& keys, const SceneNames& /*terms*/) {
    BodyDef def{.mass = {.mass = 10.0F}, .properties = {.restitution = 0.3F, .angular_damping = 1, .continuous = true}};
    float radius = 0.15F;
    keys["from"].help("Where it starts.", "m").required().read(def.pose.position);
    keys["velocity"].help("At the start.", "m/s").read(def.velocity);
    keys["radius"].help("Of the ball.", "m").read_between(radius, 0.005, 100);
    keys["mass"].help("Of the ball.", "kg").read_positive(*def.mass.mass);
    return [def, radius](SceneContext& context) mutable -> Status {
        const Result<BodySetup> setup = make_setup(Sphere{radius});
        SUNDER_TRY(setup);
        def.setup = *setup;
        const RenderMaterial paint{.name = "ball", .base_color = {0.7F, 0.09F, 0.04F, 1}, .roughness = 0.35F};
        const Look look{std::make_shared<Mesh>(sphere_mesh(radius)), std::make_shared<Palette>(1, paint)};
        Result<std::unique_ptr<SceneObject>> ball = add_object(context, def, look);
        SUNDER_TRY(ball);
        context.adopt(context.new_name("ball"), "body", *std::move(ball));
        return {};
    };
}

WorldAction read_hold(const JsonField& keys, const SceneNames& /*terms*/) {
    Vec3 point{0};
    float reach = 0.1F;
    keys["point"].help("Where it takes hold.", "m").required().read(point);
    keys["reach"].help("How far from that a body may be.", "m").read_between(reach, 0.001, 100);
    return [point, reach](SceneContext& context) {
        context.dragger().hold(context.world().physics(), point, reach);
        return Status();
    };
}

WorldAction read_pull(const JsonField& keys, const SceneNames& /*terms*/) {
    Vec3 goal{0};
    keys["to"].help("Where the point goes.", "m").required().read(goal);
    return [goal](SceneContext& context) {
        context.dragger().pull(goal);
        return Status();
    };
}

WorldAction read_let_go(const JsonField& /*keys*/, const SceneNames& /*terms*/) {
    return [](SceneContext& context) {
        context.dragger().let_go();
        return Status();
    };
}

}  // namespace sunder
