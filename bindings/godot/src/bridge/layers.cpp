#include "bridge/layers.h"

#include "core/errors.h"
#include "engine/api.h"

#include <algorithm>
#include <array>

namespace sunder::godot {

CollisionProfile Layers::profile(Physics& physics, Role role, std::uint32_t layer, std::uint32_t mask) {
    if (role == Role::scenery) mask = 0;
    for (const Entry& entry : entries_) {
        if (entry.role == role && entry.layer == layer && entry.mask == mask) return entry.profile;
    }

    // The first of each role has the built-in channel that Sunder expects of it.
    constexpr std::array usual{profiles::block_all, profiles::physics_actor, profiles::pawn, profiles::destructible};
    CollisionProfile made = usual[static_cast<std::size_t>(role)];
    if (role == Role::character)
        made = made.with(Channel::ragdoll, Response::ignore).with(Channel::debris, Response::ignore);
    if (role == Role::character) made = made.with(Channel::pawn, Response::ignore);
    if (const auto first = std::ranges::find(entries_, role, &Entry::role); first != entries_.end()) {
        const Result<Channel> channel = physics.add_channel(text("layers_", entries_.size()));
        if (!channel) {
            print_warning(text("Sunder tells apart ", entries_.size(),
                               " pairs of collision layer and mask, and has met "
                               "one more: layer ",
                               layer, " with mask ", mask, ". It collides as layer ", first->layer, " with mask ",
                               first->mask, " does. Leave layers out of sunder/physics/collision_layers."));
            return entries_.emplace_back(Entry{role, layer, mask, first->profile}).profile;
        }
        made.channel = *channel;
    }

    // Earlier profiles block all later channels, and the weaker response wins, so the newer of two decides.
    Entry& added = entries_.emplace_back(Entry{role, layer, mask, made});
    for (const Entry& other : entries_) {
        if ((mask & other.layer) != 0 || (other.mask & layer) != 0) continue;
        added.profile = added.profile.with(other.profile.channel, Response::ignore);
    }
    return added.profile;
}

}  // namespace sunder::godot
