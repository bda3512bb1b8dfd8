#include "models.h"
#include "rig/samples.h"
#include "steps.h"
#include "sunder/io/rigs.h"
#include "sunder/world/characters.h"

#include <array>

namespace sunder::bench {
namespace {

struct Walker {
    std::shared_ptr<const CharacterAsset> asset;
    std::array<const char*, 2> thighs;
    std::uint32_t clip = 0;
};

Walker walker() {
    const auto path = real_model("cesiumman.glb");
    if (!path) return {expect(CharacterAsset::create(sample_figure())), {"thigh_l", "thigh_r"}, 1};
    return {expect(CharacterAsset::create(expect(load_rig(*path, false)))), {"leg_joint_L_1", "leg_joint_R_1"}};
}

/// Figures that play a clip and drift through the air, with hit-test bodies on all bones and both legs simulated.
Seconds time_a_step(const Walker& figure, int count) {
    World world = *World::create();
    Characters& characters = world.characters();
    for (int i = 0; i < count; ++i) {
        const int row = i / 32;
        const Vec3 start(2 * (i % 32), 2, 2 * row);
        const CharacterId id = expect(world.add(CharacterDef{figure.asset, {start}}));
        expect(characters.play(id, figure.clip, {.time = 0.37F * static_cast<float>(i), .blend_time = 0}));
        expect(characters.move(id, {start + Vec3(0, 0, 100)}, 100));
        for (const char* thigh : figure.thighs) expect(characters.simulate(id, {.below = thigh}));
    }
    return time_outside_jolt(world, 60);
}

SUNDER_BENCHMARK(characters, legs) {
    const Walker figure = walker();
    const Cost cost = cost_of(3, [&] { return time_a_step(figure, 100); });
    add_cost("100 of cesiumman.glb with simulated legs, a step outside Jolt's update", cost, 0.05);
    add_growth("characters", cost, cost_of(1, [&] { return time_a_step(figure, 1000); }));
}

}  // namespace
}  // namespace sunder::bench
