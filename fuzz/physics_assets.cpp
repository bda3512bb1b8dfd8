// Physics assets as JSON: each is written and read again, then falls as a ragdoll.
#include "rig/samples.h"
#include "sunder/io/rigs.h"
#include "sunder/world/characters.h"
#include "worlds.h"

namespace sunder::fuzz {
namespace {

const Rig& rig() {
    static const Rig tongue{.skeleton = sample_tongue(1, 3, 0.05F).skeleton};
    return tongue;
}

std::vector<Bytes> physics_asset_seeds() {
    const PhysicsAsset chain = *generate_chain(rig().skeleton, {.first = "tongue_0", .last = "tongue_3"});
    PhysicsAsset mixed = chain;
    mixed.bodies[0].shapes = {{Box{Vec3(0.2F)}}, {Sphere{0.1F}, {{0, 0.1F, 0}}}};
    mixed.bodies[1].shapes = {{Hull{{{0, 0, 0}, {0.2F, 0, 0}, {0, 0.2F, 0}, {0, 0, 0.2F}}}}};
    mixed.no_collision = {{"tongue_0", "tongue_2"}};
    return {bytes_of(to_json(chain)), bytes_of(to_json(mixed))};
}

Verdict run_physics_asset(Input input) {
    const Result<PhysicsAsset> physics = parse_physics_asset(text_of(input));
    if (!physics) return refused(physics.error());
    if (const Result<PhysicsAsset> again = parse_physics_asset(to_json(*physics)); !again) {
        return {true, "what was written cannot be read: " + again.error().message};
    }
    const auto asset = CharacterAsset::create(rig(), *physics);
    if (!asset) return refused(asset.error());
    World world = small_world();
    const Result<CharacterId> character = world.add(CharacterDef{*asset, {{0, 0.9F, 0}}});
    if (!character) return refused(character.error());
    (void)world.characters().simulate(*character);
    return runs_on(world);
}

}  // namespace

const Target physics_assets{"physics_assets", true, physics_asset_seeds, run_physics_asset};

}  // namespace sunder::fuzz
