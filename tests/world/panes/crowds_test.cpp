// One blast on more glass than can move at once.
#include "glazier.h"
#include "sunder/world/debris.h"
#include "sunder/world/replication.h"
#include "support/blocks.h"

namespace sunder::test {
namespace {

/// The last is the nearest to the origin.
std::vector<PaneId> glaze_a_street(Glazier& street, GlassKind kind, int count) {
    std::vector<PaneId> panes;
    for (int i = count; i > 0; --i) {
        panes.push_back(must(street.world.add(
            PaneDef{.glass = {.kind = kind, .size = {1, 1}}, .pose = {{0.1F * static_cast<float>(i), 2, -i}}})));
    }
    return panes;
}

TEST(ManyPanes, TheFurtherAreCrackedMoreCoarselyAndAlikeOnAReplica) {
    for (const GlassKind kind : {GlassKind::annealed, GlassKind::tempered}) {
        std::array<std::size_t, 2> totals{};
        for (const bool limited : {false, true}) {
            Glazier street;
            Glazier replica({.role = NetworkRole::replica});
            EXPECT_TRUE(ok(street.world.debris().set_budget({.crowd = limited ? 100U : 10'000U})));
            const std::vector<PaneId> panes = glaze_a_street(street, kind, 16);
            glaze_a_street(replica, kind, 16);
            EXPECT_TRUE(ok(street.world.explode({{0, 2, 0}, 100, 15})));
            for (const Packet& record : street.world.replication().records())
                ASSERT_TRUE(ok(replica.world.replication().apply_record(record)));
            for (const PaneId pane : panes) {
                const std::size_t shards = street.world.panes().glass(pane)->shards().size();
                EXPECT_GT(shards, 7U);
                EXPECT_LT(street.held_share(pane), 0.5);
                EXPECT_EQ(replica.world.panes().glass(pane)->shards().size(), shards);
                totals[limited ? 1 : 0] += shards;
            }
            const auto shards_of = [&](PaneId pane) { return street.shards(pane).size(); };
            if (limited) EXPECT_GT(shards_of(panes.back()), 2 * shards_of(panes.front()));
        }
        EXPECT_LT(totals[1], totals[0] / 2);
    }
}

// The panes of one model all have its pose.
TEST(ManyPanes, AreNearOrFarByWhereTheirGlassIs) {
    Glazier street;
    EXPECT_TRUE(ok(street.world.debris().set_budget({.crowd = 50})));
    std::vector<PaneId> panes;
    for (int i = 6; i > 0; --i) {
        const auto glass = std::make_shared<const Mesh>(block({1, 1, 0.004F}, {0.1F * static_cast<float>(i), 2, -i}));
        panes.push_back(must(street.world.add(PaneDef{.glass = {.kind = GlassKind::annealed, .surface = glass}})));
    }
    EXPECT_TRUE(ok(street.world.explode({{0, 2, 0}, 100, 15})));
    EXPECT_GT(street.shards(panes.back()).size(), 2 * street.shards(panes.front()).size());
}

}  // namespace
}  // namespace sunder::test
