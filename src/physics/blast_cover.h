// What stands between a blast and the things round it. It is asked once for each piece, so it keeps a short list of
// shapes, and does not search the world.
#pragma once

#include "sunder/physics/physics.h"

#include <vector>

namespace sunder {

/// Whatever holds the centre inside itself is no cover: nobody can say which side the blast was meant for.
class BlastCover {
public:
    /// Starts with the game's own bodies within `reach` that stop shots, but for dynamic ones under `least_mass` kg.
    BlastCover(const Physics& physics, const Vec3& center, float reach, float least_mass);

    /// All of a body, as it is now.
    void add(BodyId body);
    /// Some of its shapes.
    void add(BodyId body, const BodySetup& shapes);

    /// Whether the blast has a clear line to a point. `ignored` is not in the way.
    bool exposes(const Vec3& point, BodyId ignored = {}) const;

private:
    struct Shield {
        BodyId body;
        BodySetup shapes;
        Pose to_shapes;
        Aabb bounds;  ///< In the world.
    };

    bool blocks(const Shield& shield, const Vec3& way) const;

    const Physics& physics_;
    Vec3 eye_;
    std::vector<Shield> shields_;
};

}  // namespace sunder
