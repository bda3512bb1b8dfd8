// What can happen to a pane, as a plain value. It is what replicas are sent, and what snapshots keep in place of
// cracks.
#pragma once

#include "core/archive.h"
#include "sunder/glass/glass.h"
#include "sunder/world/world.h"

#include <cstdint>
#include <vector>

namespace sunder {

/// In the pane's space. Each kind uses only some of the fields.
struct PaneChange {
    enum class Kind : std::uint8_t {
        hit,
        shatter,
        blast,    ///< `hit` cracks the glass, and `blast` throws it.
        rebreak,  ///< `hit` breaks the one loose shard in `shards`.
        remove,   ///< Deletes `shards`, held or loose.
        let_go,
        reset,  ///< To a whole pane of `scale`.
    };

    Kind kind = Kind::hit;
    GlassHit hit;
    BlastDef blast;
    std::vector<std::uint32_t> shards;
    Vec3 scale{1};
};

void transfer(Archive& archive, PaneChange& change);

/// Does any change but a reset. After an error the glass is as it was.
Result<GlassBreak> apply_change(Glass& glass, const PaneChange& change);

}  // namespace sunder
