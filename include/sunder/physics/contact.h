// What a step of the physics reports.
#pragma once

#include "sunder/core/math.h"
#include "sunder/physics/body.h"
#include "sunder/physics/joint.h"
#include "sunder/physics/query.h"

#include <vector>

namespace sunder {

/// One of the two bodies of a contact, as it was just before.
struct ContactSide : BodyShape {
    Vec3 velocity{0};  ///< Of the centre of mass.
    Vec3 angular_velocity{0};
    float mass = infinity;  ///< Infinite unless it is dynamic.
    bool cosmetic = false;
};

/// Two bodies that struck each other. Shapes of one body that are struck from one direction count as one.
struct Contact {
    ContactSide a;
    ContactSide b;
    Vec3 point{0};
    Vec3 normal{0};     ///< From `a` to `b`.
    float speed = 0;    ///< At which they closed along the normal.
    float impulse = 0;  ///< N s: an estimate, as if the two touched nothing else.
};

struct OverlapChange {
    BodyId a;  ///< The lower id. After an end, either may be stale.
    BodyId b;
    BodyTag tag_a;
    BodyTag tag_b;
    bool began = false;
};

/// The joint is gone: it was overloaded, or one of its bodies was removed.
struct JointBreak {
    JointId joint;
    BodyId a;
    BodyId b;
    Vec3 point{0};
    float force = 0;
};

/// Every list is in an order that depends only on the calls that were made.
struct StepReport {
    std::vector<Contact> contacts;
    std::vector<OverlapChange> overlaps;
    std::vector<JointBreak> broken_joints;
    std::vector<BodyId> moved;        ///< Awake at some time in the step, in order of ids.
    std::vector<BodyId> woke;         ///< Since the step before.
    std::vector<BodyId> fell_asleep;  ///< Since the step before.
    bool contacts_dropped = false;    ///< PhysicsDef::max_contacts was too low, and bodies may sink into each other.
    double solver_seconds = 0;        ///< The time on the clock inside Jolt's update.
};

/// The weight that one body rests on a shape of another.
struct RestingLoad {
    BodyShape on;
    BodyId from;
    Vec3 point{0};
    Vec3 force{0};  ///< N.
};

}  // namespace sunder
