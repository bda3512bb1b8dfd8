// Keyed animation of a skeleton.
#pragma once

#include "sunder/core/math.h"
#include "sunder/core/result.h"
#include "sunder/rig/skeleton.h"

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sunder {

/// The first value holds before the first time, and the last after the last. With no keys nothing is changed.
template <class T>
struct BoneKeys {
    std::vector<float> times;  ///< Seconds, never falling.
    std::vector<T> values;
    bool stepped = false;  ///< Each value holds until the next, with no blend between them.
};

struct BoneTrack {
    std::uint32_t bone = 0;
    BoneKeys<Vec3> position;
    BoneKeys<Quat> rotation;
    BoneKeys<Vec3> scale;
};

struct AnimationClip {
    std::string name;
    float duration = 0;  ///< Seconds.
    std::vector<BoneTrack> tracks;
};

Status validate(const AnimationClip& clip, const Skeleton& skeleton);

/// The error for an unknown name lists the nearest ones.
Result<std::uint32_t> find_animation(std::span<const AnimationClip> clips, std::string_view name);

/// Writes what a valid clip animates into a local pose, and leaves the rest: start from rest_pose().
void sample(const AnimationClip& clip, float time, std::span<Transform> pose);

/// The time within a looping clip, `time` seconds after its start.
float looped_time(const AnimationClip& clip, double time);

}  // namespace sunder
