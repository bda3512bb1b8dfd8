// Cooked assets, sealed anew. One that loads is added to a world, shot, sliced and blown up.
#include "sunder/asset/cooked.h"
#include "sunder/mesh/primitives.h"
#include "sunder/world/destructibles.h"
#include "worlds.h"

namespace sunder::fuzz {
namespace {

std::vector<Bytes> cooked_seeds() {
    std::vector<Bytes> all;
    for (const std::uint32_t pieces : {1, 2, 4}) {
        const PatternDef pattern{.kind = Pattern::slabs, .pieces = pieces};
        all.push_back(unsealed(*cook(**Asset::shatter(cylinder_mesh(0.5F, 1, 3), pattern))));
    }
    return all;
}

Verdict run_cooked(Input input) {
    const Result<AssetPtr> asset = load_cooked(sealed({"", {'S', 'U', 'N', 'D'}, cooked_version}, input));
    if (!asset) return refused(asset.error());
    (void)(*asset)->merged();

    World world = small_world();
    (void)world.add(DestructibleDef{.asset = *asset, .pose = {{0, 0.5F, 0}}, .refracture = {1, 2}});
    const Result<DestructibleId> standing = world.add(DestructibleDef{
        .asset = *asset, .pose = {{0, 0.5F, 1}}, .anchors = {{Vec3(-1), {1, -0.4F, 1}}}, .stress = true});
    (void)world.shoot({.from = {0, 0.7F, -3}, .direction = {0, 0, 1}, .mass = 1});
    if (standing) (void)world.destructibles().slice(*standing, {{0, 0.9F, 1}});
    (void)world.explode({{0, 0.5F, 0.5F}});
    return runs_on(world);
}

}  // namespace

const Target cooked_assets{"cooked_assets", false, cooked_seeds, run_cooked};

}  // namespace sunder::fuzz
