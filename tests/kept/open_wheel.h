#pragma once

#include "sunder/asset/asset.h"
#include "sunder/mesh/primitives.h"

#include <algorithm>

namespace sunder::test {

/// A square tyre with no sides, round a spoke. Release 8e8f662 capped it into a block.
inline Result<AssetPtr> shatter_open_wheel() {
    const Mesh box = box_mesh({1, 1, 0.3F});
    Mesh wheel{.positions = box.positions, .triangles = box.triangles};
    std::erase_if(wheel.triangles, [&](const Triangle& t) { return box.normals[t[0]].z != 0; });
    append(wheel, box_mesh({0.9F, 0.1F, 0.06F}));
    return Asset::shatter(wheel, {.pieces = 4});
}

}  // namespace sunder::test
