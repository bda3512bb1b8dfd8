// A destructible that is unloaded and loaded again with the panes that come with it.
#include "glazier.h"
#include "sunder/world/destructibles.h"
#include "sunder/world/replication.h"
#include "support/blocks.h"

namespace sunder::test {
namespace {

/// A sill with three windows on it, at x = -1.2, 0 and 1.2.
AssetPtr glazed_sill() {
    Mesh mesh = block({4, 0.5F, 0.3F}, {0, 0.25F, 0});
    for (const float x : {-1.2F, 0.0F, 1.2F}) {
        Mesh glass = block({1, 1, 0.005F}, {x, 1, 0});
        glass.materials.assign(glass.triangles.size(), 1);
        append(mesh, glass);
    }
    return must(Asset::shatter(mesh, {.pieces = 8}, {.part_rules = {{.render_material = 1, .role = PartRole::glass}}}));
}

/// Of each window, from left to right.
std::vector<double> held_shares(const Glazier& street, DestructibleId house) {
    std::vector<PaneId> panes = street.world.panes().fitted_in(house);
    std::ranges::sort(panes, {}, [&](PaneId pane) { return street.world.panes().glass(pane)->bounds().center().x; });
    std::vector<double> shares;
    shares.reserve(panes.size());
    for (const PaneId pane : panes) shares.push_back(street.held_share(pane));
    return shares;
}

TEST(Streaming, AHouseComesBackWithItsBrokenWindows) {
    for (const std::uint64_t key : {0, 7}) {
        const DestructibleDef def{.asset = glazed_sill(), .anchors = {footing}, .key = key};
        Glazier street;
        DestructibleId house = must(street.world.add(def));
        must(street.world.shoot({.from = {-1.2F, 1.1F, 5}}));
        street.run(1);
        const std::vector<double> before = held_shares(street, house);
        ASSERT_EQ(before.size(), 3U);
        ASSERT_LT(before[0], 0.99);
        ASSERT_GT(before[2], 0.9999);

        const Packet damage = must(street.world.replication().damage_of(house));
        ASSERT_TRUE(ok(street.world.remove(house)));
        house = must(street.world.add(def));
        must(street.world.shoot({.from = {1.2F, 1.1F, 5}}));
        ASSERT_TRUE(ok(street.world.replication().load_damage(house, damage)));
        street.run(0.1F);
        EXPECT_EQ(held_shares(street, house), before) << key;
    }
}

}  // namespace
}  // namespace sunder::test
