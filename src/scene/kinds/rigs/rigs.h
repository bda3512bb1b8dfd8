// The kinds `character` and `chain`.
#pragma once

#include "scene/kind.h"
#include "scene/kinds/pose_keys.h"

namespace sunder {

SceneKind character_kind();
SceneKind chain_kind();

/// Over no time it is a teleport.
using Travel = ObjectAction (*)(const PoseKeys& to, float seconds);

template <Travel Go>
ObjectAction read_move(const JsonField& event, const SceneNames& /*terms*/) {
    float seconds = 1;
    event["duration"].help("How long it takes.", "s").read_between(seconds, 0, 1e4);
    return Go(PoseKeys(event), seconds);
}

template <Travel Go>
ObjectAction read_teleport(const JsonField& event, const SceneNames& /*terms*/) {
    return Go(PoseKeys(event), 0);
}

}  // namespace sunder
