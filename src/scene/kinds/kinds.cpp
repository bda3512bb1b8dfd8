#include "scene/kind.h"
#include "scene/kinds/bodies/bodies.h"
#include "scene/kinds/destructible/destructible.h"
#include "scene/kinds/rigs/rigs.h"

namespace sunder {

SceneKind cable_kind();
SceneKind glass_kind();

const std::vector<SceneKind>& scene_kinds() {
    static const std::vector<SceneKind> kinds = {
        body_kind(),  volume_kind(), joint_kind(),     destructible_kind(),
        glass_kind(), cable_kind(),  character_kind(), chain_kind(),
    };
    return kinds;
}

}  // namespace sunder
