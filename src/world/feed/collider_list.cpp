#include "world/feed/collider_list.h"

#include <tuple>

namespace sunder {
namespace {

auto settings_of(const FeedCollider& collider) {
    return std::tie(collider.body, collider.owner, collider.part, collider.motion, collider.collision,
                    collider.material);
}

}  // namespace

void ColliderList::begin_read() {
    ids_.begin_read();
    old_setups_.clear();
    new_colliders_.clear();
    moves_.clear();
}

void ColliderList::end_read(Changes& changes) {
    changes.colliders = new_colliders_;
    changes.collider_moves = moves_;
    changes.removed_colliders = ids_.removed();
}

bool ColliderList::show(const BodySummary& body, const FeedOwner& owner) {
    const std::uint32_t slot = body.id.index;
    if (slot >= known_.size()) {
        known_.resize(slot + 1);
        places_.resize(slot + 1);
    }
    Known& known = known_[slot];
    if (known.told.body != body.id || known.told.owner.object != owner.object) hide(slot);

    const std::vector<SetupShape>& shapes = body.setup->def().simple;
    const bool added = !known.told.id;
    const bool new_setup = known.told.setup != *body.setup;
    known.modes.resize(shapes.size());
    known.switched.clear();
    for (std::uint32_t i = 0; i < shapes.size(); ++i) {
        const CollisionMode mode = body.modes.empty() ? shapes[i].mode : body.modes[i];
        if (std::exchange(known.modes[i], mode) != mode && !new_setup) known.switched.push_back(i);
    }
    const FeedCollider now{.id = added ? ids_.take() : known.told.id,
                           .added = added,
                           .body = body.id,
                           .owner = owner,
                           .part = body.tag.part,
                           .motion = body.motion,
                           .collision = body.collision,
                           .material = body.material,
                           .setup = *body.setup,
                           .new_setup = new_setup,
                           .modes = known.modes,
                           .switched = known.switched};
    if (!new_setup && known.switched.empty() && settings_of(now) == settings_of(known.told)) return false;
    old_setups_.push_back(std::exchange(known.told, now).setup);
    new_colliders_.push_back(now);
    places_[slot] = {now.id, {Vec3(infinity)}};
    return true;
}

void ColliderList::hide(std::uint32_t slot) {
    if (slot >= known_.size() || !known_[slot].told.id) return;
    ids_.give_back(known_[slot].told.id);
    old_setups_.push_back(std::exchange(known_[slot], {}).told.setup);
    places_[slot] = {};
}

}  // namespace sunder
