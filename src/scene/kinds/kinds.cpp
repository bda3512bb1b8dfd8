#include "scene/kind.h"

namespace sunder {

const std::vector<SceneKind>& scene_kinds() {
    static const std::vector<SceneKind> kinds = {};
    return kinds;
}

}  // namespace sunder
