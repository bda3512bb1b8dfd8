#pragma once

#include <sunder/io/rigs.h>
#include <sunder/world/chains.h>
#include <sunder/world/characters.h>
#include <sunder/world/world.h>

namespace game {
using namespace sunder;

inline Result<CharacterId> add_player(World& world, const std::string& path, const Vec3& position) {
    const Result<Rig> rig = load_rig(path);
    if (!rig) return rig.error();
    const auto asset = CharacterAsset::create(*rig);
    if (!asset) return asset.error();
    return world.add(CharacterDef{.asset = *asset, .root = {position}});
}

/// The tongue hangs down to 1 m above a floor at zero.
inline Result<ChainId> add_monster(World& world, const Vec3& mouth) {
    return world.add(ChainDef{.mouth = {.frame = {mouth}},
                              .length = mouth.y - 1,
                              .bones = 20,
                              .catch_radius = 0.15F,
                              .on_catch = {.joint = "chest", .simulate_below = {"thigh_l", "thigh_r"}}});
}

/// Call it after each World::advance().
inline Status update_monster(World& world, ChainId tongue) {
    for (const Event& event : world.events()) {
        if (event.type == EventType::caught && event.object == tongue) return world.chains().reel(tongue, 0.8F, 1);
    }
    return {};
}

inline Status kill_monster(World& world, ChainId tongue) {
    if (Status harmless = world.chains().set_catch_radius(tongue, 0); !harmless) return harmless;
    return world.chains().release(tongue);
}

}  // namespace game
