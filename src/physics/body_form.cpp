#include "physics/body_form.h"

#include "core/errors.h"
#include "physics/body_record.h"
#include "physics/checks.h"
#include "physics/scale.h"

#include <Jolt/Physics/Collision/Shape/EmptyShape.h>

namespace sunder {
namespace {

BodyMass mass_of(const BodySetup::Data& setup, const MassDef& def, const Material& material) {
    const float natural = setup.mass.mass * (setup.def.materials.empty() ? material.density : 1);
    const float mass = def.mass.value_or(natural);
    const Mat3 inertia = setup.mass.mass > 0 ? setup.mass.inertia / setup.mass.mass * mass : Mat3(0);
    return {mass, def.center.value_or(setup.mass.center), def.inertia.value_or(inertia)};
}

JPH::EAllowedDOFs free_axes(const LockedAxes& locked) {
    unsigned bits = 0;
    for (int axis = 0; axis < 3; ++axis) {
        bits |= (locked.translation[axis] ? 0U : 1U) << axis | (locked.rotation[axis] ? 0U : 8U) << axis;
    }
    return static_cast<JPH::EAllowedDOFs>(bits);
}

/// Jolt takes a small inertia for none at all, so it is given one of unit size, and the result is scaled.
void set_inertia(JPH::MotionProperties& motion, const BodyMass& mass, const LockedAxes& locked) {
    const float trace = mass.inertia[0][0] + mass.inertia[1][1] + mass.inertia[2][2];
    const bool usable = trace > 1e-30F && trace < 1e30F && mass.mass > 0;
    motion.SetMassProperties(free_axes(locked), {usable ? mass.mass : 1, JPH::Mat44::sIdentity()});
    if (!usable || locked.rotation == glm::bvec3(true)) return;

    JPH::Mat44 axes;
    JPH::Vec3 moments;
    if (!JPH::MassProperties{1, jolt(mass.inertia / trace)}.DecomposePrincipalMomentsOfInertia(axes, moments)) return;
    moments = JPH::Vec3::sMax(moments, JPH::Vec3::sReplicate(tuning.least_inertia_share * moments.ReduceMax()));
    motion.SetInverseInertia((trace * moments).Reciprocal(), axes.GetQuaternion().Normalized());
}

}  // namespace

Status check_motion(const BodySetup& setup, Motion motion) {
    if (motion > Motion::dynamic) return invalid("a body's motion is not a Motion");
    if (motion == Motion::dynamic && setup.data().has_triangles) {
        return invalid("a triangle mesh or height field cannot be dynamic: fit hulls to it, or make it kinematic");
    }
    return {};
}

Result<BodySetup> BodyFormCache::shared_scaled_setup(const BodySetup& setup, const Vec3& scale) {
    if (scale == Vec3(1)) return setup;
    SUNDER_TRY(check_scale(scale));
    const std::tuple<const void*, float, float, float> key(&setup.data(), scale.x, scale.y, scale.z);
    if (const auto found = scaled_setups_.find(key); found != scaled_setups_.end()) {
        // A scaled setup may outlive its original, as in a feed, and another setup then take that address.
        auto alive = found->second.scaled.lock();
        if (alive && !found->second.original.expired()) return BodySetup(std::move(alive));
    }
    Result<BodySetup> scaled = scaled_setup(setup, scale);
    SUNDER_TRY(scaled);
    if (scaled_setups_.size() > tidy_above_) {
        std::erase_if(scaled_setups_, [](const auto& entry) { return entry.second.scaled.expired(); });
        tidy_above_ = 2 * scaled_setups_.size() + 64;
    }
    scaled_setups_[key] = {setup.data().weak_from_this(), scaled->data().weak_from_this()};
    return scaled;
}

Result<const Material*> BodyFormCache::keep(const Material& material) {
    if (const auto found = std::ranges::find(materials_, material); found != materials_.end()) return &*found;
    SUNDER_TRY(validate(material));
    return &materials_.emplace_back(material);
}

Result<BodyForm> BodyFormCache::make(const BodySetup& setup, const Vec3& scale, const MassDef& mass,
                                     const Material& material, Motion motion) {
    if (!setup) return invalid("a body needs a setup: see make_setup()");
    SUNDER_TRY(check_motion(setup, motion));
    SUNDER_TRY(check(mass));
    Result<BodySetup> scaled = shared_scaled_setup(setup, scale);
    SUNDER_TRY(scaled);

    const BodySetup::Data& inside = scaled->data();
    BodyForm form{setup, scale, mass, *scaled, mass_of(inside, mass, material), inside.simple.root};
    if (mass.center) form.shape = centered(*form.shape, *mass.center);
    for (const Material& own_material : inside.def.materials) form.materials.push_back(*keep(own_material));
    overhang_ = std::max(overhang_, inside.overhang);
    need_shape_filter_ = need_shape_filter_ || inside.has_modes;
    return form;
}

Status BodyFormCache::set_shape_mode(BodyForm& form, std::uint32_t index, CollisionMode mode) {
    const SetupForm& simple = form.simple();
    if (index >= simple.shapes.size())
        return invalid("there is no shape ", index, " in a body of ", simple.shapes.size());
    if (mode > CollisionMode::both) return invalid("a shape's mode is not a CollisionMode");
    if (form.modes.empty()) {
        if (simple.compound != nullptr) {
            const Result<SetupForm> copy = make_form(simple.shapes);
            SUNDER_TRY(copy);
            form.own_tree = copy->compound;
            form.shape = centered(*copy->root, form.mass.center);
        }
        for (const SetupShape& shape : simple.shapes) form.modes.push_back(shape.mode);
    }
    form.modes[index] = mode;
    const bool emptied = mode == CollisionMode::off && form.own_tree != nullptr;
    need_shape_filter_ = need_shape_filter_ || (!simulates(mode) && !emptied);
    if (form.own_tree != nullptr) {
        // The tree is this body's alone, and its boxes still hold what is in them.
        auto& child = const_cast<JPH::CompoundShape::SubShape&>(form.own_tree->GetSubShape(index));
        const JPH::Shape* whole = simple.shapes[index].shape.data().shape;
        child.mShape = emptied ? new JPH::EmptyShape(whole->GetCenterOfMass()) : whole;
    }
    return {};
}

void apply_properties(const BodyRecord& record) {
    JPH::Body& body = *record.body;
    const BodyProperties& properties = record.properties;
    body.SetFriction(properties.friction.value_or(record.material->friction));
    body.SetRestitution(properties.restitution.value_or(record.material->restitution));
    body.SetAllowSleeping(properties.can_sleep);

    JPH::MotionProperties& motion = *body.GetMotionPropertiesUnchecked();
    motion.SetLinearDamping(properties.linear_damping);
    motion.SetAngularDamping(properties.angular_damping);
    motion.SetGravityFactor(properties.gravity_scale);
    motion.SetNumVelocityStepsOverride(properties.iterations);
    set_inertia(motion, record.form.mass, record.motion == Motion::dynamic ? properties.locked : LockedAxes{});
}

}  // namespace sunder
