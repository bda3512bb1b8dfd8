// Finds the joints that share bodies, and makes a Linkage of each such group.
#pragma once

#include "physics/body_table.h"

#include <Jolt/Physics/Constraints/Constraint.h>

namespace sunder {

class JointTable;
struct JointRecord;

/// Whether a linkage can take a joint. Those of ragdolls and chains are tuned for Jolt's own passes.
bool is_linkable(const JointRecord& joint, const BodyTable& bodies);

class Linkages {
public:
    Linkages(const JoltSystem& system, JointTable& joints, const BodyTable& bodies)
        : system_(system), joints_(joints), bodies_(bodies) {}

    /// For any change to which bodies are joined, or can move. The next step makes them anew.
    void drop();
    void begin_step();

private:
    /// Calls `visit(body)` for its ends and its wraps, where they are dynamic.
    template <class Visit>
    void for_movable(const JointRecord& joint, Visit visit) const;
    std::span<const std::pair<BodyId, JointId>> joints_on(BodyId body) const;
    void gather(JointId first);
    bool is_affordable() const;
    void link(std::span<const JointId> group);
    void rebuild();

    const JoltSystem& system_;
    JointTable& joints_;
    const BodyTable& bodies_;
    std::vector<JPH::Ref<JPH::Constraint>> linkages_;
    bool stale_ = false;

    // Scratch.
    std::vector<std::pair<BodyId, JointId>> uses_;  ///< In order.
    std::vector<JointId> group_;
    std::vector<std::uint32_t> places_;  ///< For each slot of a joint, where it is in its group.
};

}  // namespace sunder
