// Which bonds a blast breaks, when there may not be room for every piece to fly alone.
#pragma once

#include "sunder/structure/structure.h"

#include <functional>

namespace sunder {

struct Ball {
    Vec3 center{0};
    float radius = 0;

    bool contains(const Vec3& point) const { return length_squared(point - center) <= radius * radius; }
};

/// Breaks the bonds and footings of an island that lie in `ball`, but for those where `reaches` is given and is false
/// for every piece. If that would free over `most_lumps` pieces, some at the surface come loose alone and the others
/// stay in their clusters, or in lumps that are picked for want of those.
Status break_bonds_in(Structure& structure, std::uint32_t island, const Ball& ball,
                      const std::function<bool(std::uint32_t piece)>& reaches, std::uint32_t most_lumps = no_index);

}  // namespace sunder
