// How one node moved through a bake.
#pragma once

#include "io/glb_writer.h"
#include "sunder/core/math.h"

#include <cstdint>
#include <vector>

namespace sunder {

/// A value over the frames of a bake, with keys only where it changes.
template <class T>
struct Keyframes {
    std::vector<std::uint32_t> frames;
    std::vector<T> values;

    /// For a value that jumps from key to key.
    void step_to(std::uint32_t frame, const T& value) {
        if (!values.empty() && values.back() == value) return;
        frames.push_back(frame);
        values.push_back(value);
    }

    /// For a value that is blended between keys: it is held until the frame before.
    void move_to(std::uint32_t frame, const T& value) {
        if (!values.empty() && values.back() != value) hold_until(frame - 1);
        step_to(frame, value);
    }

    void hold_until(std::uint32_t frame) {
        if (frames.back() >= frame) return;
        frames.push_back(frame);
        values.push_back(T(values.back()));
    }
};

struct Timeline {
    Keyframes<Vec3> positions;
    Keyframes<Quat> rotations;
    Keyframes<Vec3> scales;  ///< Zero while the node is absent.

    void show(std::uint32_t frame, const Transform& transform);
    void hide(std::uint32_t frame) { scales.step_to(frame, Vec3(0)); }

    /// Whether there is a frame at which this is shown and `other` is not.
    bool outlives(const Timeline& other) const;

    /// Adds `node` as it is at time zero, with a track for each value that changes. Returns its index.
    std::uint32_t write(GlbWriter& writer, GlbNode node, float frames_per_second) const;
};

}  // namespace sunder
