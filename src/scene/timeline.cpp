#include "scene/timeline.h"

#include <algorithm>

namespace sunder {
namespace {

bool is_shown(const Timeline& timeline, std::uint32_t frame) {
    const std::vector<std::uint32_t>& frames = timeline.scales.frames;
    const auto after = static_cast<std::size_t>(std::ranges::upper_bound(frames, frame) - frames.begin());
    return timeline.scales.values[after - 1] != Vec3(0);
}

}  // namespace

void Timeline::show(std::uint32_t frame, const Transform& transform) {
    if (scales.frames.empty() && frame > 0) hide(0);
    positions.move_to(frame, transform.position);
    rotations.move_to(frame, transform.rotation);
    scales.step_to(frame, transform.scale);
}

bool Timeline::outlives(const Timeline& other) const {
    const auto alone = [&](std::uint32_t frame) { return is_shown(*this, frame) && !is_shown(other, frame); };
    return std::ranges::any_of(scales.frames, alone) || std::ranges::any_of(other.scales.frames, alone);
}

std::uint32_t Timeline::write(GlbWriter& writer, GlbNode node, float frames_per_second) const {
    node.translation = positions.values.front();
    node.rotation = rotations.values.front();
    node.scale = scales.values.front();
    const std::uint32_t index = writer.add_node(node);

    const auto times_of = [&](const std::vector<std::uint32_t>& frames) {
        std::vector<float> times(frames.size() > 1 ? frames.size() : 0);
        for (std::size_t k = 0; k < times.size(); ++k) times[k] = static_cast<float>(frames[k]) / frames_per_second;
        return times;
    };
    writer.add_translations(index, times_of(positions.frames), positions.values);
    writer.add_rotations(index, times_of(rotations.frames), rotations.values);
    writer.add_scales(index, times_of(scales.frames), scales.values, Interpolation::step);
    return index;
}

}  // namespace sunder
