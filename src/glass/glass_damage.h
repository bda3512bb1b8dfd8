// What can happen to a pane, as a plain value. It is what replicas are sent.
#pragma once

#include "core/archive.h"
#include "sunder/glass/glass.h"
#include "sunder/mesh/blast.h"

#include <cstdint>
#include <vector>

namespace sunder {

inline constexpr std::uint8_t most_coarseness = 7;

/// In the pane's space. Each kind uses only some of the fields.
struct GlassDamage {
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
    std::uint8_t coarseness = 0;  ///< Of a blast, up to `most_coarseness`. See GlassHitState.
    std::vector<std::uint32_t> shards;
    Vec3 scale{1};
};

void transfer(Archive& archive, GlassDamage& change);

/// Does any change but a reset. After an error the glass is as it was.
Result<GlassBreak> apply_damage(Glass& glass, const GlassDamage& change);

/// The shard itself or, if it has been broken since, its part at `point`. no_index if the point is not in it. An
/// unknown shard stands for the whole pane.
std::uint32_t heir_of(const Glass& glass, std::uint32_t shard, const Vec3& point);

/// Some shards or grains together, in the pane's space. All but the mass and the count are means, by mass.
struct GlassSum {
    float mass = 0;
    std::uint32_t count = 0;
    float size = 0;
    Vec3 center{0};
    Vec3 velocity{0};
    Aabb bounds;
};

GlassSum sum_of(const GlassDef& def, std::span<const ReleasedShard> shards);
GlassSum sum_of(const GlassDef& def, std::span<const GlassDust> dust);

/// Whether any of a shard, which `pose` places as it does the pane's space, lies in a box. It must not be broken.
bool reaches_into(const Glass& glass, std::uint32_t shard, const Pose& pose, const Aabb& box);

}  // namespace sunder
