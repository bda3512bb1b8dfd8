#pragma once

#include "io/json_reader.h"

namespace sunder {

/// Where an event sends something. What it does not name stays as it is.
struct PoseKeys {
    std::optional<Vec3> position;
    std::optional<Quat> rotation;

    explicit PoseKeys(const JsonField& keys) {
        keys["position"]
            .help("Where it goes. Either this or `rotation` must be given.", "m")
            .otherwise("as it is")
            .read(position);
        if (Quat turn = no_rotation;
            keys["rotation"].help("About X, then Y, then Z.", "degrees").otherwise("as it is").read_rotation(turn))
            rotation = turn;
        if (!keys["position"] && !keys["rotation"]) keys.missing(R"(a "position" or a "rotation")");
    }
    Pose over(const Pose& pose) const { return {position.value_or(pose.position), rotation.value_or(pose.rotation)}; }
};

}  // namespace sunder
