// A hit goes one way, for every kind, and all of it within the call or the step that deals it:
//
//     cause             World::shoot(), a contact, a record: each system turns it into its object's space
//     damage            sunder/asset/hits.h, sunder/glass/blows.h
//     what comes loose  the islands of a wreck, the shards of a GlassBreak
//     debris            release_debris(), below
//     feed and record   events, and WorldCore::record()
#pragma once

#include "world/system.h"

#include <span>
#include <vector>

namespace sunder {

/// The hardest blow of a hit, for its events. In world space.
struct HitCause {
    ObjectId other;
    Vec3 point{0};
    Vec3 normal{0};
    float speed = 0;
    float impulse = 0;
};

/// The lumps or shards that one hit has set loose from one object.
struct NewDebris {
    std::vector<BodyDef> bodies;
    std::vector<Event> events;  ///< One about each.
    std::vector<float> sizes;   ///< The side of a cube of its volume.

    void add(BodyDef body, Event event, float size) {
        bodies.push_back(std::move(body));
        events.push_back(std::move(event));
        sizes.push_back(size);
    }
};

/// Makes the bodies, hands those that move to the debris budget, and reports each as `created`. If the world has no
/// room for them it gives none, with a warning, and reports each as `dust`.
std::vector<BodyId> release_debris(WorldCore& core, NewDebris& loosened);

/// Adds one lump or shard to an event about many, which takes its piece, material and size from the largest.
void merge_event(Event& sum, const Event& one);

}  // namespace sunder
