// What a frame still holds.
#pragma once

#include "glass/sheet.h"

#include <vector>

namespace sunder {

/// It is for one sheet, and looks again only at the shards that have changed, or whose neighbours have.
class GlassSupport {
public:
    /// Sets loose, and returns, the held shards that have no path to the frame. With `shed_weak`, so too those that
    /// touch held glass along only a little of their edge.
    std::vector<std::uint32_t> release_unsupported(GlassSheet& sheet, bool shed_weak);

private:
    struct Node {
        std::vector<std::uint32_t> neighbours;  ///< Those that were held.
        bool is_gripped = false;
        std::uint32_t linked_at = no_index;  ///< The revisions of its surroundings at which those two were found,
        std::uint32_t firm_at = no_index;    ///< and at which it was last found to be held well.
    };

    bool is_weakly_held(const GlassSheet& sheet, std::uint32_t shard);
    void link(const GlassSheet& sheet, std::uint32_t shard);
    std::vector<bool> joined_to_frame(const GlassSheet& sheet);

    std::vector<Node> nodes_;  ///< By shard.
};

}  // namespace sunder
