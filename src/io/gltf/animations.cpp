// Section 3.11 and appendix C of the glTF 2.0 specification, and KHR_animation_pointer for what those can move.
#include "core/errors.h"
#include "io/gltf/readers.h"
#include "io/key_times.h"
#include "io/text_lines.h"

#include <algorithm>
#include <charconv>

namespace sunder::gltf {
namespace {

enum class Interpolation : std::uint8_t { linear, step, cubic };

struct Target {
    std::uint32_t node = no_index;
    std::string path;
};

Target read_target(const JsonField& keys) {
    Target target{value_or(keys["node"], no_index), value_or(keys["path"], std::string())};
    const auto pointer = value_or(keys["extensions"]["KHR_animation_pointer"]["pointer"], std::string());
    if (std::string_view rest = pointer; rest.starts_with("/nodes/")) {
        rest.remove_prefix(7);
        const std::string_view digits = take_until(rest, '/');
        std::from_chars(digits.data(), digits.data() + digits.size(), target.node);
        target.path = rest;
    }
    return target;
}

/// Rounded by way of milliseconds. Saved games know a character by these bits.
std::vector<float> key_times(Elements input) {
    for (float& time : input.values) time = static_cast<float>(double{time * 1000} / 1000);
    return std::move(input.values);
}

/// Each key has a tangent in, a value and a tangent out.
BoneKeys<Vec4> flatten_cubic(std::span<const float> times, const Elements& output) {
    BoneKeys<Vec4> keys{subdivided_times(times)};
    std::size_t k = 0;
    for (const float time : keys.times) {
        while (k + 1 < times.size() && time >= times[k + 1]) ++k;
        Vec4& value = keys.values.emplace_back(output.get<Vec4>(3 * k + 1));
        if (k + 1 == times.size()) continue;
        const float gap = times[k + 1] - times[k];
        const float t = (time - times[k]) / gap;
        const float s = 1 - t;
        value = s * s * ((1 + 2 * t) * value + t * gap * output.get<Vec4>(3 * k + 2)) +
                t * t * ((1 + 2 * s) * output.get<Vec4>(3 * k + 4) - s * gap * output.get<Vec4>(3 * k + 3));
    }
    return keys;
}

BoneKeys<Vec4> read_keys(const Accessors& accessors, const JsonField& sampler, const std::vector<float>& times) {
    Interpolation interpolation{};
    sampler["interpolation"].read_choice(interpolation, {"LINEAR", "STEP", "CUBICSPLINE"});
    const Elements output = accessors.elements(sampler["output"].required());
    if (output.size() < times.size() * (interpolation == Interpolation::cubic ? 3 : 1)) {
        sampler.refuse(fail(ErrorCode::bad_data, "it has ", output.size(), " values for ", times.size(), " times"));
        return {};
    }
    if (interpolation == Interpolation::cubic) return flatten_cubic(times, output);
    BoneKeys<Vec4> keys{.times = times, .stepped = interpolation == Interpolation::step};
    for (std::size_t k = 0; k < times.size(); ++k) keys.values.push_back(output.get<Vec4>(k));
    return keys;
}

void store(const BoneKeys<Vec4>& keys, BoneKeys<Vec3>& out) {
    out = {keys.times, {keys.values.begin(), keys.values.end()}, keys.stepped};
}

void store(const BoneKeys<Vec4>& keys, BoneKeys<Quat>& out) {
    out = {keys.times, {}, keys.stepped};
    for (const Vec4& q : keys.values) out.values.push_back(glm::normalize(Quat::wxyz(q.w, q.x, q.y, q.z)));
}

/// What has no channel holds the node's own value.
BoneTrack still_track(const JsonField& node, std::uint32_t number) {
    BoneTrack track{number};
    if (node["matrix"]) return track;
    track.position = {{0}, {value_or(node["translation"], Vec3(0))}};
    store({{0}, {value_or(node["rotation"], Vec4(0, 0, 0, 1))}}, track.rotation);
    track.scale = {{0}, {value_or(node["scale"], Vec3(1))}};
    return track;
}

}  // namespace

AnimationClip read_animation(Document& document, const JsonField& root, const JsonField& animation,
                             std::span<const std::uint32_t> numbers) {
    const Accessors accessors(document, root);
    AnimationClip clip{name_of(animation)};
    std::map<std::uint32_t, BoneTrack> tracks;
    for (const JsonField& channel : animation["channels"].items()) {
        const Target target = read_target(channel["target"]);
        const JsonField sampler = follow(channel["sampler"].required(), animation["samplers"]);
        const std::vector<float> times = key_times(accessors.elements(sampler["input"].required()));
        if (times.empty()) continue;
        clip.duration = std::max(clip.duration, times.back());
        if (target.path != "translation" && target.path != "rotation" && target.path != "scale") {
            document.import().drop(target.path == "weights" ? "the animation of morph weights"
                                                            : "the animation of materials and other properties");
            continue;
        }
        if (target.node >= numbers.size() || numbers[target.node] == no_index) continue;

        const auto [entry, is_new] = tracks.try_emplace(target.node);
        BoneTrack& track = entry->second;
        if (is_new) track = still_track(root["nodes"].item(target.node), numbers[target.node]);
        const BoneKeys<Vec4> keys = read_keys(accessors, sampler, times);
        target.path == "rotation" ? store(keys, track.rotation)
                                  : store(keys, target.path == "scale" ? track.scale : track.position);
    }
    for (auto& entry : tracks) clip.tracks.push_back(std::move(entry.second));
    return clip;
}

}  // namespace sunder::gltf
