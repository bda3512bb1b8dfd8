// Contacts between two lumps of one thing, which have the same space and fitted together until they broke.
#pragma once

#include "physics/body_record.h"

#include <Jolt/Physics/Collision/CollideShape.h>

namespace sunder {

/// Whether they are such lumps, or shards. The bones of a character are not.
bool are_siblings(const BodyRecord* first, const BodyRecord* second);

/// How many times its own volume the loose hulls round a lump have. One for a lump that collides as its pieces.
float swelling_of(const BodyRecord& record);

inline bool is_wrapped(const BodyRecord& record) {
    return swelling_of(record) > tuning.least_swelling;
}

/// Passes their contacts on, but for what only comes of how they were cut or modelled, and parts them gently.
class SiblingContacts final : public JPH::CollideShapeCollector {
public:
    SiblingContacts(JPH::CollideShapeCollector& target, const BodyRecord& a, const BodyRecord& b);

    void AddHit(const JPH::CollideShapeResult& hit) override;

private:
    /// A body of many hulls that slides along a flat cut meets, at every seam, the side of the next hull. That face
    /// lies inside the other body, but it would stop the slide dead.
    bool is_at_a_seam(const JPH::CollideShapeResult& hit) const;
    /// How much of the depth the two had before they broke apart. That is left as it is, or they would spring apart.
    float initial_depth(const JPH::CollideShapeResult& hit) const;

    JPH::CollideShapeCollector& target_;
    const JPH::Body& a_;
    const JPH::Body& b_;
    float deepest_felt_;
};

}  // namespace sunder
