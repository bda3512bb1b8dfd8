// Moves a character's bulk through the world, sliding along what it meets.
#pragma once

#include "rig/environment.h"
#include "sunder/physics/physics.h"

#include <vector>

namespace sunder {

/// Dynamic bodies do not stop it: its bones push them aside.
class CharacterSweeper final : public Environment {
public:
    explicit CharacterSweeper(const Physics& physics) : physics_(physics) {}

    Vec3 gravity() const override { return physics_.gravity(); }
    SlideResult slide(const Shape& shape, Vec3& position, Vec3& velocity, float seconds) override;
    /// What the last slide that was obstructed met first.
    const Hit& obstacle() const { return obstacle_; }

private:
    const Hit* first_obstacle(const Sweep& sweep);

    const Physics& physics_;
    std::vector<Hit> hits_;
    Hit obstacle_;
};

}  // namespace sunder
