// Carries forces between the cable solver and the physics. A span's load goes through a rope joint, along its taut
// line, which Jolt solves together with all else that acts on the bodies. The solver is told that load, and shapes the
// cable under it. What it finds on top, from the cable's own weight, wind, friction and contacts, comes back as plain
// forces.
#pragma once

#include "physics/ropes.h"
#include "sunder/cable/solver.h"
#include "world/cables/strand.h"
#include "world/system.h"

#include <array>
#include <vector>

namespace sunder {

class CableCoupling {
public:
    CableCoupling(WorldCore& core, CableSolver& solver) : core_(core), physics_(core.physics()), solver_(solver) {}

    /// Finds where a held pin is now. False if what held it is gone.
    bool find(StrandPin& pin, bool pulls) const;

    /// Puts a new strand on top of what it would hang through.
    void lay(const Strand& strand);

    /// A step calls this, act_on_bodies() for each strand, the physics, and follow_bodies() for each strand.
    void begin_step() { pull_counts_.fill(0); }
    void act_on_bodies(Strand& strand, float seconds);
    void follow_bodies(const Strand& strand, float seconds);

    /// Whether nothing that a strand holds or presses on is moving.
    bool is_at_rest(const Strand& strand) const;
    /// For a strand that tears: gives its bodies back what its joints took from them beyond its strength.
    void refund_overload(const Strand& strand, float seconds);
    /// Takes away its joints, which the next step makes anew, and wakes what it bore.
    void drop_loads(Strand& strand);

private:
    void check(const Strand& strand, const Status& status) { core_.check(status, strand.name.cable); }
    void tighten_routes(const Strand& strand);
    bool list_wraps(const Strand& strand, std::uint32_t span);
    Status update_limit(Strand& strand, std::uint32_t span, float seconds);
    Status remove_limit(StrandPin& pin);
    Status apply_pull(StrandPin& pin, const Vec3& pull);
    void apply_contacts(const Strand& strand);
    void gather_colliders(const Strand& strand, std::span<const BodyId> ignored, float seconds);
    void add_collider(const BodyShape& shape, CableCollider collider, bool pulls);
    std::uint16_t& pulls_on(BodyId body) { return pull_counts_[body.index % pull_counts_.size()]; }

    WorldCore& core_;
    Physics& physics_;
    CableSolver& solver_;

    /// How many spans pull on each body. Two that share an entry only hang a little more softly.
    std::array<std::uint16_t, 4096> pull_counts_{};
    std::vector<NearbyShape> shapes_;
    std::vector<NearbyTriangle> triangles_;
    std::vector<CableCollider> colliders_;
    std::vector<std::uint64_t> wheels_;
    std::vector<RopeWrap> wraps_;
    std::vector<float> tensions_;
};

}  // namespace sunder
