#pragma once

#include "sunder/world/destructibles.h"
#include "sunder/world/world.h"

#include <array>

namespace sunder::viewer {

/// In the order of `overlay_names`.
enum class Layer : std::uint8_t { collision, sleep, bonds, stress, anchors, joints };

struct Overlays {
    std::array<bool, 6> on{};

    bool shows(Layer layer) const { return on[static_cast<std::size_t>(layer)]; }
    /// For all but stress, which colours the pieces themselves.
    void add_lines(const World& world, std::vector<Line>& lines) const;
};

void add_box(const Aabb& box, const Transform& place, const Vec4& color, std::vector<Line>& lines);

/// For each piece, the greatest ratio of stress to strength in its bonds. Empty if the wreck has no stress.
std::vector<float> piece_usages(const Wreck& wreck);
/// The ratio that is drawn red: the greatest in the world, up to one.
float stress_scale(const World& world);

}  // namespace sunder::viewer
