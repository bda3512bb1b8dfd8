// Channels and profiles, by their names.
#include "core/errors.h"
#include "physics/data.h"
#include "physics/profile_names.h"

namespace sunder {

Result<Channel> Physics::add_channel(std::string_view name) {
    if (Result<Channel> known = find_channel(name)) return known;
    if (name.empty()) return invalid("a channel needs a name");
    std::vector<std::string>& names = data_->channel_names;
    if (names.size() >= static_cast<std::size_t>(Channel::first_custom) + max_custom_channels) {
        return fail(ErrorCode::limit_exceeded, "there is no room for the channel \"", name, "\": a world may name ",
                    max_custom_channels, " of its own");
    }
    names.emplace_back(name);
    return static_cast<Channel>(names.size() - 1);
}

Result<Channel> Physics::find_channel(std::string_view name) const {
    const std::vector<std::string>& names = data_->channel_names;
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) return unknown_name("channel", name, names);
    return static_cast<Channel>(found - names.begin());
}

const std::vector<std::string>& profile_names() {
    static const std::vector<std::string> names{"no_collision", "block_all", "physics_actor", "destructible",
                                                "pawn",         "ragdoll",   "debris",        "trigger"};
    return names;
}

Result<CollisionProfile> built_in_profile(std::string_view name) {
    const std::vector<std::string>& names = profile_names();
    constexpr std::array all{profiles::no_collision, profiles::block_all, profiles::physics_actor,
                             profiles::destructible, profiles::pawn,      profiles::ragdoll,
                             profiles::debris,       profiles::trigger};
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) return unknown_name("collision profile", name, names);
    return all[found - names.begin()];
}

}  // namespace sunder
