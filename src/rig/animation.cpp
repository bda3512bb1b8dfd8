#include "sunder/rig/animation.h"

#include "core/errors.h"
#include "rig/checks.h"

#include <algorithm>

namespace sunder {
namespace {

template <class T>
bool are_sound(const BoneKeys<T>& keys) {
    return keys.times.size() == keys.values.size() && std::ranges::is_sorted(keys.times) &&
           std::ranges::all_of(keys.times, [](float time) { return std::isfinite(time); }) &&
           std::ranges::all_of(keys.values, [](const T& value) { return is_sound(value); });
}

/// The first of at least two keys that is later than `time`. Most clips have them evenly spaced, and need no search.
std::size_t key_after(std::span<const float> times, float time) {
    const float share = (time - times.front()) / (times.back() - times.front());
    if (share >= 0 && share < 1) {
        const std::size_t guess = 1 + static_cast<std::size_t>(share * static_cast<float>(times.size() - 1));
        if (guess < times.size() && times[guess - 1] <= time && time < times[guess]) return guess;
    }
    return std::ranges::upper_bound(times, time) - times.begin();
}

template <class T>
void sample_keys(const BoneKeys<T>& keys, float time, T& value) {
    if (keys.times.size() < 2) {
        if (!keys.times.empty()) value = keys.values[0];
        return;
    }
    const std::size_t next = key_after(keys.times, time);
    if (next == 0 || next == keys.times.size() || keys.stepped) {
        value = keys.values[next == 0 ? 0 : next - 1];
        return;
    }
    const float share = (time - keys.times[next - 1]) / (keys.times[next] - keys.times[next - 1]);
    if constexpr (std::is_same_v<T, Quat>) {
        value = blend(keys.values[next - 1], keys.values[next], share);
    } else {
        value = keys.values[next - 1] + (keys.values[next] - keys.values[next - 1]) * share;
    }
}

}  // namespace

Status validate(const AnimationClip& clip, const Skeleton& skeleton) {
    const std::string place = text("animation \"", clip.name, "\"");
    SUNDER_TRY(require_not_negative("the duration of " + place, clip.duration));
    for (const BoneTrack& track : clip.tracks) {
        if (track.bone >= skeleton.bones.size()) {
            return invalid(place, " moves bone ", track.bone, ", but the skeleton has ", skeleton.bones.size());
        }
        if (!are_sound(track.position) || !are_sound(track.rotation) || !are_sound(track.scale)) {
            return invalid(place, ": the keys of bone \"", skeleton.bones[track.bone].name,
                           "\" must be finite, in order of time, with a value for each and rotations of unit length");
        }
    }
    return {};
}

Result<std::uint32_t> find_animation(std::span<const AnimationClip> clips, std::string_view name) {
    if (clips.empty()) return fail(ErrorCode::not_found, "unknown animation \"", name, "\": the model has none");
    return find_named("animation", clips, name);
}

void sample(const AnimationClip& clip, float time, std::span<Transform> pose) {
    for (const BoneTrack& track : clip.tracks) {
        if (track.bone >= pose.size()) continue;
        sample_keys(track.position, time, pose[track.bone].position);
        sample_keys(track.rotation, time, pose[track.bone].rotation);
        sample_keys(track.scale, time, pose[track.bone].scale);
    }
}

float looped_time(const AnimationClip& clip, double time) {
    if (!(clip.duration > 0) || !std::isfinite(time)) return 0;
    return static_cast<float>(time - clip.duration * std::floor(time / clip.duration));
}

}  // namespace sunder
