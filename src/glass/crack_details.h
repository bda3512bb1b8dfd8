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
