// What a pane keeps from one hit to the next must equal what is made afresh.
#include "core/random.h"
#include "glazier.h"
#include "support/feed_reader.h"
#include "support/glassware.h"

namespace sunder::test {
namespace {

/// Of the cracks between held shards, as Glass lists them.
std::size_t ribbon_triangles(const Glass& glass) {
    const auto is_held = [&](std::uint32_t id) { return glass.shards()[id].state == ShardState::held; };
    const auto count = std::ranges::count_if(glass.cracks(), [&](const Crack& crack) {
        return is_held(crack.left) && is_held(crack.right) && (crack.from != crack.to || crack.from_z != crack.to_z);
    });
    return (glass.def().surface ? 4 : 2) * static_cast<std::size_t>(count);
}

void expect_as_made_afresh(World& world, PaneId pane, const FeedReader& reader) {
    const Glass& glass = *world.panes().glass(pane);
    const GlassRemainder fresh = glass.remainder();
    std::vector<PanePiece> pieces;
    ASSERT_TRUE(ok(world.panes().list_pieces(pane, pieces)));
    ASSERT_EQ(pieces.at(0).shard, no_index);
    EXPECT_TRUE(*pieces[0].mesh == fresh.mesh);

    std::vector<Hull> hulls;
    const BodySetup setup = must(world.physics().def(pieces[0].body)).setup;
    for (const SetupShape& shape : setup.def().simple) hulls.push_back(std::get<Hull>(shape.shape.geometry()));
    EXPECT_TRUE(hulls == fresh.hulls);

    std::array<std::size_t, 2> triangles{};
    for (const auto& [id, node] : reader.nodes) {
        if (node.about.part != no_index) continue;
        triangles[node.about.detail ? 1 : 0] += reader.meshes.at(node.about.mesh).mesh->triangles.size();
    }
    EXPECT_EQ(triangles, (std::array{fresh.mesh.triangles.size(), ribbon_triangles(glass)}));
}

TEST(PaneDrawing, HeldGlassIsTheSameAfterEachHitAsIfMadeAfresh) {
    for (const GlassKind kind : {GlassKind::annealed, GlassKind::laminated}) {
        for (const bool curved : {false, true}) {
            Glazier shop;
            World& world = shop.world;
            const GlassDef def{
                .kind = kind, .size = {2, 2}, .laminate_limit = 1e5F, .surface = curved ? shared(dome(1, 8)) : nullptr};
            const PaneId pane = must(world.add(PaneDef{.glass = def}));
            FeedReader reader;
            Random random(1);
            std::vector<std::byte> earlier;
            for (int hit = 0; hit < 8; ++hit) {
                if (hit == 3) earlier = world.snapshot();
                if (hit == 5) {
                    ASSERT_TRUE(ok(world.restore(earlier)));
                }
                const Vec3 point{random.between(-0.6F, 0.6F), random.between(0.1F, 0.7F), 0.6F};
                must(world.panes().hit(pane, {.point = point, .speed = 80}));
                reader.follow(world.changes());
                SCOPED_TRACE(text("kind ", static_cast<int>(kind), ", curved ", curved, ", hit ", hit));
                expect_as_made_afresh(world, pane, reader);
                EXPECT_EQ(reader.difference_from_a_new_reader(world), "");
            }
        }
    }
}

TEST(PaneDrawing, AFeedStaysTrueAsClumpsOfTemperedGlassBreakAgain) {
    for (const bool curved : {false, true}) {
        Glazier shop;
        const GlassDef def{.kind = GlassKind::tempered,
                           .dice_size = 0.05F,
                           .clump_area = 0.1F,
                           .surface = curved ? shared(dome(0.5F, 6)) : nullptr};
        const PaneId pane =
            must(shop.world.add(PaneDef{.glass = def, .pose = {{0, 1.5F, 0}}, .shards = {.rebreak_area = 0.01F}}));
        ASSERT_TRUE(ok(shop.world.panes().shatter(pane)));
        const std::size_t clumps = shop.world.panes().glass(pane)->shards().size();
        FeedReader reader;
        for (int read = 0; read < 12; ++read) {
            shop.take_steps(5);
            reader.follow(shop.world.changes());
            ASSERT_EQ(reader.difference_from_a_new_reader(shop.world), "") << "curved " << curved;
        }
        EXPECT_GT(shop.world.panes().glass(pane)->shards().size(), clumps + 5);
    }
}

}  // namespace
}  // namespace sunder::test
