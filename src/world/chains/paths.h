// The paths that a chain takes round the level while it holds someone. They are the taut lines that cables use.
#pragma once

#include "cable/tightener.h"
#include "sunder/physics/physics.h"

#include <vector>

namespace sunder {

struct Chain;
struct Grab;

struct ChainPaths {
    TautLine to_victim;  ///< From the lips. The load is carried along it.
    // While the tip is reaching for the victim.
    TautLine of_tip;  ///< From where the tip was, to the victim.
    TautLine to_tip;  ///< From the lips to where the tip is by now.

    void carry(const Pose& by);
};

void transfer(Archive& archive, ChainPaths& paths);

/// Works on one chain at a time, and holds only scratch.
class ChainPathFinder {
public:
    explicit ChainPathFinder(const Physics& physics) : physics_(physics) {}

    /// For a chain that is about to reach for a hold, which is given its bends. False if there is no path there.
    bool plan(Chain& chain, Grab& hold);
    /// Keeps the paths tight after the victim has moved, with the mouth where it will be.
    void follow(Chain& chain, const Pose& mouth, float seconds);

    /// Takes in what is near the chain as it is drawn, and near its paths.
    void look_round(const Chain& chain, float margin, float seconds);
    /// Whether any link past the lips has its middle within a share of its radius from that.
    bool is_sunk(const Chain& chain, float share) const;
    /// The length from the root at which a new chain first runs into the level. Infinity if it never does.
    float free_length(const Chain& chain, const CollisionProfile& profile);

private:
    void gather(const Chain& chain, const CollisionProfile& own, const Aabb& box, float seconds);
    LineSetting setting_for(const Chain& chain);
    void tighten(TautLine& line, const Chain& chain);
    bool sketch_path(const Chain& chain, TautLine& way);

    const Physics& physics_;
    Tightener tightener_;
    std::vector<NearbyShape> shapes_;
    std::vector<NearbyTriangle> triangles_;
    std::vector<CableCollider> colliders_;
    std::vector<Obstacle> obstacles_;
};

}  // namespace sunder
