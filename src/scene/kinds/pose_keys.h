#pragma once

#include "io/json_reader.h"

namespace sunder {

/// Where an event sends something. What it does not name stays as it is.
struct PoseKeys {
    std::optional<Vec3> position;
    std::optional<Quat> rotation;

    explicit PoseKeys(const JsonField& keys) {
        keys["position"].read(position);
        if (Quat turn = no_rotation; keys["rotation"].read_rotation(turn)) rotation = turn;
        if (!keys["position"] && !keys["rotation"]) keys.missing(R"(a "position" or a "rotation")");
    }
    Pose over(const Pose& pose) const { return {position.value_or(pose.position), rotation.value_or(pose.rotation)}; }
};

}  // namespace sunder
