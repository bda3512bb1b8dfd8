#pragma once

#include "sunder/glass/glass.h"

#include <map>
#include <optional>
#include <vector>

namespace sunder {

/// The ribbons that show the cracks inside each part of a pane. It is for one state of the glass, and works out no
/// more than it is asked for.
class CrackDetails {
public:
    CrackDetails(const Glass& glass, float width) : glass_(glass), width_(width) {}

    /// For a loose shard, in its own space.
    Mesh of(std::uint32_t shard);
    /// Whether that can change as other shards break. Dice are printed on curved glass a triangle at a time, and a
    /// new corner changes the triangles.
    bool depends_on_other_shards() const { return glass_.def().surface && glass_.def().kind == GlassKind::tempered; }
    /// For cracks in what is held, in the pane's space.
    Mesh of_held(std::vector<Crack> cracks) const;

private:
    using CracksByShard = std::map<std::uint32_t, std::vector<Crack>>;

    void add_dice(std::uint32_t shard, std::vector<Crack>& cracks);

    const Glass& glass_;
    float width_;
    std::optional<CracksByShard> dice_;
};

}  // namespace sunder
