// What collides with what. A body is on one channel and has a response to every channel; of the two responses of a
// pair, the weaker wins.
#pragma once

#include "sunder/core/result.h"

#include <cstdint>
#include <string_view>

namespace sunder {

/// The built-in channels. Physics::add_channel() names up to `max_custom_channels` more.
enum class Channel : std::uint8_t {
    world_static,
    world_dynamic,
    physics_body,
    pawn,
    ragdoll,
    destructible,
    debris,
    trigger,
    cable,
    projectile,  ///< Shots travel on it.
    visibility,  ///< The default for queries.
    camera,
    first_custom,
};

inline constexpr std::uint32_t max_custom_channels = 32;

/// A set of channels, one bit each.
using ChannelMask = std::uint64_t;
inline constexpr ChannelMask all_channels = ~ChannelMask{0};

constexpr ChannelMask mask_of(Channel channel) {
    return ChannelMask{1} << (static_cast<unsigned>(channel) % 64);
}

/// From weakest to strongest.
enum class Response : std::uint8_t { ignore, overlap, block };

/// What a body or a shape takes part in. Overlap events count as queries.
enum class CollisionMode : std::uint8_t { off = 0, query_only = 1, simulation_only = 2, both = 3 };

struct CollisionProfile {
    Channel channel = Channel::world_dynamic;
    CollisionMode mode = CollisionMode::both;
    ChannelMask blocks = all_channels;
    ChannelMask overlaps = 0;  ///< Where a channel is in both sets, it is blocked.

    constexpr Response response_to(Channel other) const {
        if ((blocks & mask_of(other)) != 0) return Response::block;
        return (overlaps & mask_of(other)) != 0 ? Response::overlap : Response::ignore;
    }

    /// A copy with one response changed.
    [[nodiscard]] constexpr CollisionProfile with(Channel other, Response response) const {
        const ChannelMask bit = mask_of(other);
        return {channel, mode, response == Response::block ? blocks | bit : blocks & ~bit,
                response == Response::overlap ? overlaps | bit : overlaps & ~bit};
    }

    bool operator==(const CollisionProfile&) const = default;
};

/// The weaker of what `a` and `b` ask of each other.
constexpr Response response_between(const CollisionProfile& a, const CollisionProfile& b) {
    const Response first = a.response_to(b.channel);
    const Response second = b.response_to(a.channel);
    return first < second ? first : second;
}

namespace profiles {

inline constexpr CollisionProfile no_collision{.mode = CollisionMode::off, .blocks = 0};
inline constexpr CollisionProfile block_all{.channel = Channel::world_static};
inline constexpr CollisionProfile physics_actor{.channel = Channel::physics_body};
inline constexpr CollisionProfile destructible{.channel = Channel::destructible};

/// A character's capsule. Sight and shots pass through it, to the bones inside.
inline constexpr CollisionProfile pawn{.channel = Channel::pawn,
                                       .blocks = ~(mask_of(Channel::visibility) | mask_of(Channel::projectile))};

inline constexpr CollisionProfile ragdoll{.channel = Channel::ragdoll,
                                          .blocks = ~(mask_of(Channel::pawn) | mask_of(Channel::camera))};

/// Small rubble, which never stops a player, a camera, a cable or a shot.
inline constexpr CollisionProfile debris{.channel = Channel::debris,
                                         .blocks = ~(mask_of(Channel::pawn) | mask_of(Channel::camera) |
                                                     mask_of(Channel::cable) | mask_of(Channel::projectile))};

inline constexpr CollisionProfile trigger{.channel = Channel::trigger,
                                          .mode = CollisionMode::query_only,
                                          .blocks = 0,
                                          .overlaps = ~mask_of(Channel::trigger)};

}  // namespace profiles

/// One of `profiles`, by its name there.
Result<CollisionProfile> built_in_profile(std::string_view name);

}  // namespace sunder
