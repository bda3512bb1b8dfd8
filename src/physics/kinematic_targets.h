// Bodies that are sent to a pose by velocity.
#pragma once

#include "core/archive.h"
#include "physics/body_table.h"

namespace sunder {

class KinematicTargets {
public:
    KinematicTargets(const JoltSystem& system, BodyTable& bodies) : system_(system), bodies_(bodies) {}

    /// For the next step.
    void set(BodyId id, BodyRecord& record, const Pose& target);
    /// The body keeps the velocity that it has.
    void cancel(BodyId id, BodyRecord& record);
    /// Stops the kinematic bodies that have arrived, and sets off those that have a target.
    void follow(float seconds);

    void clear();
    void transfer(Archive& archive) { archive(targeted_, arrived_); }

private:
    const JoltSystem& system_;
    BodyTable& bodies_;
    std::vector<BodyId> targeted_;  ///< Given a target since the last step.
    std::vector<BodyId> arrived_;   ///< Kinematic bodies that had one in the last step.
};

}  // namespace sunder
