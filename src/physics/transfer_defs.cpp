// The bytes of defs and setups. Reading checks them as adding would.
#include "core/errors.h"
#include "mesh/transfer.h"
#include "physics/checks.h"
#include "physics/setup_table.h"
#include "physics/transfer.h"

namespace sunder {
namespace {

constexpr Format setup_format{"body setup", {'S', 'S', 'E', 'T'}, 1};

template <class Def>
void require_valid(Archive& archive, Def& def) {
    if (archive.reading() && !archive.require(static_cast<bool>(check(def)))) def = {};
}

void transfer_joint(Archive& /*archive*/, FixedJoint& /*joint*/) {}

void transfer_joint(Archive& archive, HingeJoint& hinge) {
    archive(hinge.min_angle, hinge.max_angle, hinge.friction, hinge.motor, hinge.target_angle, hinge.target_speed);
}

void transfer_joint(Archive& archive, SwingTwistJoint& ball) {
    archive(ball.swing_y, ball.swing_z, ball.min_twist, ball.max_twist, ball.friction, ball.motor, ball.target_rotation,
            ball.target_velocity);
}

void transfer_joint(Archive& archive, DistanceJoint& rope) {
    archive(rope.min_length, rope.max_length, rope.stiffness, rope.damping, rope.pulley, rope.motor, rope.target_length,
            rope.target_speed);
}

/// Writes or reads the place of `value` in a table. True if it is new, and must follow.
template <class Handle>
bool transfer_place(Archive& archive, SetupTable::Column<Handle>& table, Handle& value) {
    auto place = static_cast<std::uint32_t>(table.values.size());
    if (!archive.reading()) place = table.places.try_emplace(&value.data(), place).first->second;
    archive.compact(place);
    if (archive.reading()) value = place < table.values.size() ? table.values[place] : Handle();
    return archive.require(place <= table.values.size()) && place == table.values.size();
}

}  // namespace

void transfer(Archive& archive, CollisionProfile& profile) {
    archive(profile.channel, profile.mode, profile.blocks, profile.overlaps);
    require_valid(archive, profile);
}

void transfer(Archive& archive, BodyTag& tag) {
    archive(tag.owner, tag.part);
}

void transfer(Archive& archive, MassDef& mass) {
    archive(mass.mass, mass.center, mass.inertia);
    require_valid(archive, mass);
}

void transfer(Archive& archive, BodyProperties& properties) {
    archive(properties.friction, properties.restitution, properties.linear_damping, properties.angular_damping,
            properties.gravity_scale, properties.continuous, properties.can_sleep, properties.cosmetic,
            properties.hit_speed);
    for (int axis = 0; axis < 3; ++axis) archive(properties.locked.translation[axis], properties.locked.rotation[axis]);
    archive.compact(properties.iterations);
    if (archive.version() != 1) archive(properties.max_force);
    require_valid(archive, properties);
}

void transfer(Archive& archive, VolumeEffect& effect) {
    archive(effect.priority, effect.gravity, effect.drag, effect.terminal_speed, effect.fluid_density, effect.flow);
    require_valid(archive, effect);
}

void transfer(Archive& archive, Pulley& pulley) {
    archive(pulley.over_a, pulley.over_b);
}

void transfer(Archive& archive, JointMotor& motor) {
    archive(motor.mode, motor.max_force, motor.frequency, motor.damping);
}

void transfer(Archive& archive, JointKind& kind) {
    const std::array<JointKind, 4> kinds{FixedJoint(), HingeJoint(), SwingTwistJoint(), DistanceJoint()};
    auto index = static_cast<std::uint8_t>(kind.index());
    archive(index);
    if (archive.reading() && archive.require(index < kinds.size())) kind = kinds[index];
    std::visit([&](auto& joint) { transfer_joint(archive, joint); }, kind);
    require_valid(archive, kind);
}

void transfer(Archive& archive, JointDef& def) {
    archive(def.a, def.b, def.frame_a, def.frame_b, def.kind, def.break_force, def.break_torque, def.collide,
            def.iterations);
    require_valid(archive, def);
}

void SetupTable::transfer(Archive& archive, CookedShape& cooked) {
    if (!transfer_place(archive, shapes_, cooked)) return;
    Shape shape;
    if (!archive.reading()) shape.geometry = cooked.geometry();
    archive(shape);
    if (archive.reading() && archive.ok()) {
        const Result<CookedShape> made = cook_shape(std::move(shape.geometry));
        if (archive.require(static_cast<bool>(made))) cooked = *made;
    }
    shapes_.values.push_back(cooked);
}

void SetupTable::transfer(Archive& archive, BodySetup& setup) {
    if (!transfer_place(archive, setups_, setup)) return;
    BodySetupDef def = archive.reading() ? BodySetupDef() : setup.def();
    for (std::vector<SetupShape>* form : {&def.simple, &def.complex}) {
        form->resize(archive.count(form->size(), sizeof(Pose)));
        for (SetupShape& shape : *form) {
            transfer(archive, shape.shape);
            archive(shape.pose, shape.part, shape.material, shape.mode);
        }
    }
    archive(def.materials);
    if (archive.reading() && archive.ok()) {
        const Result<BodySetup> made = make_setup(std::move(def));
        if (archive.require(static_cast<bool>(made))) setup = *made;
    }
    setups_.values.push_back(setup);
}

void transfer(Archive& archive, BodySetup& setup) {
    auto present = static_cast<bool>(setup);
    archive(present);
    if (present) {
        SetupTable().transfer(archive, setup);
    } else {
        setup = {};
    }
}

std::vector<std::byte> save_setup(const BodySetup& setup) {
    Archive archive;
    BodySetup shared = setup;
    archive(shared);
    return archive.seal(setup_format);
}

Result<BodySetup> load_setup(std::span<const std::byte> bytes) {
    Result<Archive> archive = Archive::open(setup_format, bytes);
    SUNDER_TRY(archive);
    BodySetup setup;
    (*archive)(setup);
    if (!archive->require(archive->at_end() && setup))
        return fail(ErrorCode::bad_data, "the body setup is damaged or empty");
    return setup;
}

}  // namespace sunder
