// The bodies of a chain: one centred on each bone, joined midway. Those in the throat are kinematic.
#pragma once

#include "core/archive.h"
#include "rig/chain_shape.h"
#include "sunder/physics/physics.h"
#include "sunder/world/chains.h"

#include <span>
#include <vector>

namespace sunder {

class ChainLinks {
public:
    /// The bodies start at `poses`.
    static Result<ChainLinks> create(Physics& physics, ChainId id, const ChainDef& def, std::span<const float> arcs,
                                     std::span<const Pose> poses, float step_seconds);
    void destroy(Physics& physics);

    std::span<const BodyId> bodies() const { return bodies_; }
    const CollisionProfile& collision() const { return collision_; }
    bool awake(const Physics& physics) const;
    void read_poses(const Physics& physics, std::span<Pose> poses) const;

    /// Before a step: moves the bodies in the throat, and steers those near the mouth towards it.
    Status guide(Physics& physics, const Throat& throat, float seconds);
    /// The tip pulls like a spring, so that the links can never be torn apart.
    Status steer_tip(Physics& physics, const Vec3& goal, float seconds) const;
    /// How much shorter than they should be the joints are, together, as in a chain that stands on its tip.
    float squeeze(const Physics& physics, std::span<const float> arcs) const;
    /// No real chain is straight enough to stand as a column.
    Status buckle(Physics& physics, const Vec3& velocity) const;
    /// Lets them all fall.
    Status set_loose(Physics& physics);
    /// Replaces the list of bodies that the chain passes through.
    Status pass_through(Physics& physics, std::span<const BodyId> others);

    friend void transfer(Archive& archive, ChainLinks& links);

private:
    Status set_zones(Physics& physics, std::uint32_t swallowed, std::uint32_t ghostly);

    std::vector<BodyId> bodies_;
    std::vector<BodyId> passed_;
    CollisionProfile collision_;
    std::uint32_t swallowed_ = 0;  ///< So many from the root are kinematic,
    std::uint32_t ghostly_ = 0;    ///< and so many meet nothing, or the lips and the ceiling would stop them.
};

}  // namespace sunder
