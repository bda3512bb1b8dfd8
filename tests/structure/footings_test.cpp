#include "core/archive.h"
#include "sunder/structure/structure.h"
#include "support/lattice.h"
#include "support/results.h"

namespace sunder::test {
namespace {

Structure founded(const Lattice& lattice, bool stress = false) {
    StructureDef def{.graph = lattice.graph(), .stress = stress};
    for (const std::uint32_t piece : lattice.bottom()) def.footings.push_back({piece});
    return must(Structure::create(def));
}

TEST(Footings, HoldAnIslandUntilTheLastIsBroken) {
    Structure wall = founded({{3, 2, 1}});
    EXPECT_TRUE(wall.is_footed(0) && !wall.is_anchor(0) && !wall.is_footed(3));
    ASSERT_TRUE(ok(wall.break_footing(0)));
    EXPECT_EQ(must(wall.break_within(0, {1, -0.5F, 0}, 0.1F)), 1U);
    EXPECT_EQ(wall.update().broken_footings, (std::vector<std::uint32_t>{0, 1}));
    EXPECT_TRUE(wall.is_held(wall.island_of(0)));
    ASSERT_TRUE(ok(wall.loosen(2)));
    wall.update();
    EXPECT_FALSE(wall.is_held(wall.island_of(0)) || wall.is_held(wall.island_of(2)));
}

TEST(Footings, BreakAtTheLoadOfBeamTheoryWithNoWeight) {
    for (const float share : {0.98F, 1.02F}) {
        Structure post = founded({{1, 10, 1}});
        const PointLoad push{9, {0, 9.5F, 0}, {share * Material().tension / 6 / 10, 0, 0}};
        ASSERT_TRUE(post.set_loads({&push, 1}) && post.advance(0.1F));
        EXPECT_TRUE(post.update().broken_bonds.empty());
        EXPECT_EQ(post.is_footed(0), share < 1);
    }
}

TEST(Footings, GoToTheLowerPartsOfAPiece) {
    Structure post = founded({{1, 1, 1}}, true);
    const std::array<GraphPiece, 2> parts{{{{0, -0.25F, 0}, 0.5F, 1300}, {{0, 0.25F, 0}, 0.5F, 1300}}};
    const Bond between{1, 2, 1, Vec3(0), {0, 1, 0}};
    ASSERT_TRUE(post.replace(0, parts, {&between, 1}) && post.advance(0.1F));
    post.update();
    EXPECT_TRUE(post.is_footed(1) && !post.is_footed(2) && post.is_held(post.island_of(2)));
    EXPECT_NEAR(post.stress()->stress(post.graph().bond_count() + 1).compression, 2600 * 9.81F, 30);
}

TEST(Footings, AreInSnapshotsAndInDamage) {
    const Lattice lattice{{3, 2, 1}};
    Structure wall = founded(lattice);
    const PointLoad push{5, {2, 1, 0}, {1000, 0, 0}};
    ASSERT_TRUE(wall.break_footing(1) && wall.set_anchor(2, true) && wall.set_loads({&push, 1}));
    wall.update();
    for (const bool whole : {false, true}) {
        const auto copy = [&](Archive& archive, Structure& of) { whole ? archive(of) : transfer_damage(archive, of); };
        Archive written;
        copy(written, wall);
        Archive reader(written.written());
        Structure read = founded(lattice);
        copy(reader, read);
        ASSERT_TRUE(reader.ok() && reader.at_end());
        EXPECT_TRUE(read.is_footed(0) && !read.is_footed(1) && !read.is_anchor(1) && read.is_anchor(2));
        EXPECT_EQ(read.stress() != nullptr, whole);
    }
}

TEST(Footings, BadOnesAreNamed) {
    const auto with = [](std::vector<Footing> footings) {
        return Structure::create({.graph = Lattice{{3, 1, 1}}.graph(), .footings = std::move(footings)});
    };
    EXPECT_TRUE(fails_with(with({{7}}), "piece 7"));
    EXPECT_TRUE(fails_with(with({{1}, {1}}), "two footings"));
    EXPECT_TRUE(fails_with(with({{1, NAN}}), "finite"));
}

}  // namespace
}  // namespace sunder::test
