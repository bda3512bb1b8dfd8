// The colliders that the reader of one feed has been told of, and what it is to be told next.
#pragma once

#include "physics/journal.h"
#include "sunder/world/feed.h"
#include "world/feed/id_pool.h"

#include <vector>

namespace sunder {

class ColliderList {
public:
    void begin_read();
    void end_read(Changes& changes);

    /// For the body in a slot, once in a read. True if that is news, and it must then be placed.
    bool show(const BodySummary& body, const FeedOwner& owner);
    void hide(std::uint32_t slot);

    /// Does nothing if the slot has no collider, or it is there already.
    void place(std::uint32_t slot, const Pose& pose) {
        if (slot >= places_.size() || !places_[slot].id || places_[slot].pose == pose) return;
        places_[slot].pose = pose;
        moves_.push_back({places_[slot].id, pose});
    }

private:
    struct Known {
        FeedCollider told;
        std::vector<CollisionMode> modes;
        std::vector<std::uint32_t> switched;
    };

    IdPool<ColliderId> ids_;
    std::vector<Known> known_;          ///< By the slot of the body.
    std::vector<ColliderMove> places_;  ///< Likewise.
    /// Until the next read, so that a reader who knows shapes by their addresses never sees one used twice.
    std::vector<BodySetup> old_setups_;

    std::vector<FeedCollider> new_colliders_;
    std::vector<ColliderMove> moves_;
};

}  // namespace sunder
