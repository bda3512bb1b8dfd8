// A level whose asset release 8e8f662 made otherwise: it gave the sign no bond, and made a piece of the nail.
#pragma once

#include "sunder/mesh/primitives.h"
#include "sunder/world/destructibles.h"

namespace sunder::test {

inline Result<AssetPtr> signed_wall() {
    Mesh mesh = box_mesh({3, 2, 0.2F});
    for (const auto& [size, x] :
         {std::pair(Vec3(0.6F, 0.4F, 0.05F), 1.0F), std::pair(Vec3(0.01F, 0.01F, 0.05F), 0.3F)}) {
        Mesh part = box_mesh(size);
        transform(part, to_matrix(Pose{{x, 0.5F, 0.1255F}}));
        append(mesh, part);
    }
    return Asset::shatter(mesh, {.pieces = 8, .seed = 1});
}

inline DestructibleDef anchored_wall(AssetPtr asset) {
    return {.asset = std::move(asset), .anchors = {{{-2, -2, -1}, {2, -0.98F, 1}}}};
}

}  // namespace sunder::test
