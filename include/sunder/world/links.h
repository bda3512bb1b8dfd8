// Joints between things that break. A link follows its pieces from body to body, and lets go when one is gone: a door
// hangs on its post while the wall stands, and falls with it.
#pragma once

#include "sunder/core/result.h"
#include "sunder/physics/joint.h"
#include "sunder/world/ids.h"

#include <cstdint>

namespace sunder {

class LinkSystem;

/// As a JointDef, between attachments in place of bodies.
struct LinkDef {
    Attachment a;
    Attachment b;
    JointKind kind;
    float break_force = infinity;   ///< N.
    float break_torque = infinity;  ///< N m.
    bool collide = false;
    std::uint32_t iterations = 0;
    std::uint64_t key = 0;  ///< See World::find().
};

class Links {
public:
    explicit Links(LinkSystem& system) : system_(system) {}

    /// False once it has broken, with a `joint_broke` event, or let go, with a `detached` one. Its id stays valid
    /// until it is removed.
    bool holds(LinkId link) const;
    /// All zero while both ends are on one body.
    Result<JointState> state(LinkId link) const;
    /// Changes its limits, motor or target.
    Status set_kind(LinkId link, const JointKind& kind);

private:
    LinkSystem& system_;
};

}  // namespace sunder
