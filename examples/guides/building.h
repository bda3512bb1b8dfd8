#pragma once

#include <sunder/io/cooked_file.h>
#include <sunder/world/destructibles.h>
#include <sunder/world/world.h>

namespace game {
using namespace sunder;

inline Result<DestructibleId> add_building(World& world, const AssetPtr& asset, const Vec3& position) {
    Aabb bottom = asset->bounds().grown(0.05F);
    bottom.max.y = asset->bounds().min.y + 0.05F;
    return world.add(DestructibleDef{.asset = asset, .pose = {position}, .stress = true, .foundations = {bottom}});
}

/// Two cottages, which share one asset.
inline Result<std::vector<DestructibleId>> add_street(World& world, const std::string& path) {
    const Result<AssetPtr> asset = load_cooked_file(path);
    if (!asset) return asset.error();
    std::vector<DestructibleId> street;
    for (const float x : {-4.0F, 4.0F}) {
        const Result<DestructibleId> cottage = add_building(world, *asset, {x, 0, -8});
        if (!cottage) return cottage.error();
        street.push_back(*cottage);
    }
    return street;
}

inline Status throw_grenade(World& world, const Vec3& place) {
    return world.explode({.center = place, .radius = 2, .speed = 8});
}

}  // namespace game
