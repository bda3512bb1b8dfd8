#pragma once

#include <sunder/mesh/primitives.h>
#include <sunder/world/cables.h>
#include <sunder/world/feed.h>
#include <sunder/world/world.h>

namespace game {
using namespace sunder;

constexpr float plank_spacing = 0.5F;
constexpr Vec3 plank_size{0.44F, 0.05F, 1.2F};

struct Bridge {
    std::vector<BodyId> planks;
    std::vector<CableId> ropes;
};

inline Result<BodyId> add_plank(World& world, const Vec3& center) {
    const Result<BodySetup> box = make_setup(Box{plank_size});
    if (!box) return box.error();
    const Result<BodyId> plank = world.add(BodyDef{.setup = *box, .pose = {center}, .mass = {.mass = 8}});
    if (!plank) return plank.error();
    const Status shown = world.feeds().set_look(*plank, {.mesh = std::make_shared<const Mesh>(box_mesh(plank_size))});
    return shown ? plank : shown.error();
}

/// One rope, along the edge of the planks that is `z` from their middle.
inline CableDef bridge_rope(const Vec3& start, const std::vector<BodyId>& planks, float z) {
    const auto count = static_cast<std::uint32_t>(planks.size());
    const float span = plank_spacing * static_cast<float>(count);
    CableDef rope{.start = {.frame = {start + Vec3(0, 0, z)}},
                  .end = Attachment{.frame = {start + Vec3(span, 0, z)}},
                  .length = 1.01F * span,
                  .segments = 4 * count,
                  .properties = {.mass = 3, .width = 0.04F, .tear_tension = 40'000}};
    for (std::uint32_t i = 0; i < count; ++i) {
        rope.ties.push_back({4 * i + 1, {.object = planks[i], .frame = {{-plank_spacing / 4, 0, z}}}});
        rope.ties.push_back({4 * i + 3, {.object = planks[i], .frame = {{plank_spacing / 4, 0, z}}}});
    }
    return rope;
}

/// The bridge runs from `start` along X.
inline Result<Bridge> add_bridge(World& world, const Vec3& start, int planks) {
    Bridge bridge;
    for (int i = 0; i < planks; ++i) {
        const Result<BodyId> plank = add_plank(world, start + Vec3(plank_spacing * (i + 0.5), 0, 0));
        if (!plank) return plank.error();
        bridge.planks.push_back(*plank);
    }
    for (const float z : {-0.55F, 0.55F}) {
        const Result<CableId> rope = world.add(bridge_rope(start, bridge.planks, z));
        if (!rope) return rope.error();
        bridge.ropes.push_back(*rope);
    }
    return bridge;
}

inline Status cut_bridge(World& world, const Bridge& bridge) {
    for (const CableId rope : bridge.ropes) {
        if (const auto cut = world.cables().cut(rope, 0.5F); !cut) return cut.error();
    }
    return {};
}

}  // namespace game
