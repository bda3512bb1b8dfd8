// A scene as one glTF animation: see docs/files.md.
#pragma once

#include "sunder/core/result.h"
#include "sunder/scene/player.h"

#include <cstddef>
#include <memory>
#include <vector>

namespace sunder {

struct BakeDef {
    /// One skinned mesh, whose joints are the nodes that would have had the meshes.
    bool skinned = false;
    /// A time in which nothing moves is cut to half a second. Later keys are then earlier than the scene's own times.
    bool skip_idle = false;
};

class Baker {
public:
    Baker();
    explicit Baker(const BakeDef& def);
    Baker(Baker&&) noexcept;
    Baker& operator=(Baker&&) noexcept;
    ~Baker();

    /// Call it before the first step and after each one. Only what has moved takes memory. A player that has been
    /// restarted needs a new baker.
    Status record(Player& player);

    /// A GLB file of all that was recorded. The baker is left empty.
    Result<std::vector<std::byte>> finish();

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace sunder
