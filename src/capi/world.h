#pragma once

#include "capi/mesh.h"
#include "sunder/capi/physics.h"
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
    operator Links&() { return links(); }
    operator Debris&() { return debris(); }
    operator Replication&() { return replication(); }

    template <class Tag>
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
};

SUNDER_HELD(World, HostedWorld);

SUNDER_ENUM(Response::block, SUNDER_RESPONSE_BLOCK);
SUNDER_ENUM(CollisionMode::both, SUNDER_COLLISION_BOTH);
template <>
struct Last<Channel> : std::integral_constant<unsigned, SUNDER_CHANNEL_FIRST_CUSTOM + max_custom_channels - 1> {
    static_assert(static_cast<int>(Channel::first_custom) == SUNDER_CHANNEL_FIRST_CUSTOM);
};

SUNDER_MIRROR(Attachment, object, part, frame);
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

/// What `read` gives for each body.
template <class V, class Read>
Result<std::vector<V>> for_bodies(std::span<const BodyId> bodies, Read read) {
    std::vector<V> values;
    values.reserve(bodies.size());
    for (const BodyId body : bodies) {
        const Result<V> value = read(body);
        SUNDER_TRY(value);
        values.push_back(*value);
    }
    return values;
}

}  // namespace sunder::capi
