#pragma once

#include "capi/feed.h"
#include "capi/mesh.h"
#include "sunder/capi/physics.h"
#include "sunder/capi/proxies.h"
#include "sunder/world/cables.h"
#include "sunder/world/panes.h"
#include "sunder/world/world.h"

namespace sunder::capi {

/// It converts to each of its parts, so that their methods can be called on it.
struct HostedWorld : World {
    operator Physics&() { return physics(); }
    operator Destructibles&() { return destructibles(); }
    operator Panes&() { return panes(); }
    operator Characters&() { return characters(); }
    operator Chains&() { return chains(); }
    operator Cables&() { return cables(); }
    operator Feeds&() { return feeds(); }
    operator Links&() { return links(); }
    operator Debris&() { return debris(); }
    operator Replication&() { return replication(); }

    template <class Tag>
        requires std::convertible_to<Id<Tag>, ObjectId>
    bool knows(Id<Tag> id) const {
        return contains(id);
    }
    bool knows(BodyId body) const { return physics().contains(body); }
    bool knows(CableStrand strand) const { return strand.index < cables().strand_count(strand.cable); }

    // Kept, so that the reads of each frame allocate nothing.
    std::vector<BodyId> bodies;
    std::vector<Transform> transforms;
    std::vector<Vec3> cable_points;
    std::vector<PanePiece> pane_pieces;
    std::vector<SunderProxyImpulse> proxy_impulses;
    std::map<FeedId, FeedArrays> feed_arrays;
};

SUNDER_HELD(World, HostedWorld);

SUNDER_ENUM(Response::block, SUNDER_RESPONSE_BLOCK);
SUNDER_ENUM(CollisionMode::both, SUNDER_COLLISION_BOTH);
template <>
struct Last<Channel> : std::integral_constant<unsigned, SUNDER_CHANNEL_FIRST_CUSTOM + max_custom_channels - 1> {
    static_assert(static_cast<int>(Channel::first_custom) == SUNDER_CHANNEL_FIRST_CUSTOM);
};

SUNDER_MIRROR(Attachment, object, part, frame);
SUNDER_MIRROR(BlastDef, center, radius, speed, falloff, charge);
SUNDER_MIRROR(CollisionProfile, channel, mode, blocks, overlaps);

inline void give(Giver, const Material* material, const char*& name) {
    name = material != nullptr ? material->name.c_str() : nullptr;
}

void give(Giver, const Hit& hit, SunderHit& c);

/// What a call has written into `values`, if it did not fail.
template <class V>
Result<std::span<const V>> filled(const Status& status, const std::vector<V>& values) {
    SUNDER_TRY(status);
    return std::span(values);
}

/// The caller's own array, so that reading poses allocates nothing.
using BodyIds = Items<SunderBodyId>;

inline void take(Frame& frame, const BodyIds& c, BodyIds& bodies) {
    if (frame.check_items(c.first, c.count, sizeof(*c.first))) bodies = c;
}

/// A list of what `read` gives for each body. It must succeed for any that is live.
template <class Read>
struct PerBody {
    std::size_t size() const { return bodies.count; }
    BodyId id(std::size_t i) const { return ObjectId::unpacked(bodies.first[i].bits).template as<BodyId>(); }
    auto operator[](std::size_t i) const { return *read(id(i)); }

    BodyIds bodies;
    Read read;
};

template <class Read>
Result<PerBody<Read>> per_body(const Physics& physics, BodyIds bodies, Read read) {
    const PerBody<Read> list{bodies, read};
    for (std::size_t i = 0; i < list.size(); ++i) {
        if (!physics.contains(list.id(i))) return fail(ErrorCode::stale_id, "body ", i, " of the list is null or gone");
    }
    return list;
}

}  // namespace sunder::capi
