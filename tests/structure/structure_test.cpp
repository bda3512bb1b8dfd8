#include "sunder/structure/structure.h"

#include "core/archive.h"
#include "core/disjoint_sets.h"
#include "core/random.h"
#include "mesh/transfer.h"
#include "sunder/structure/clusters.h"
#include "support/lattice.h"
#include "support/results.h"

#include <algorithm>
#include <set>

namespace sunder {
namespace {

using test::fails_with;
using test::Lattice;
using test::must;
using test::ok;

Structure anchored(const Lattice& lattice, bool stress = false) {
    return must(Structure::create({lattice.graph(), lattice.bottom(), stress}));
}

Structure clustered(const Lattice& lattice, const ClusterDef& def, Clusters* clusters = nullptr) {
    BondGraphDef graph = lattice.def();
    const Clusters made = must(add_clusters(graph, def));
    if (clusters != nullptr) *clusters = made;
    return must(Structure::create({std::make_shared<const BondGraph>(must(BondGraph::create(graph)))}));
}

std::size_t live_islands(const Structure& structure) {
    std::size_t count = 0;
    for (std::uint32_t i = 0; i < structure.island_count(); ++i) count += structure.pieces_of(i).empty() ? 0 : 1;
    return count;
}

/// Whether a flood from each piece reaches just the pieces of its island, and an anchor just if that is held.
bool agrees_with_flood_fill(const Structure& structure) {
    const BondGraph& graph = structure.graph();
    std::vector<bool> seen(graph.piece_count());
    for (std::uint32_t start = 0; start < graph.piece_count(); ++start) {
        if (seen[start] || !structure.has_piece(start)) continue;
        const std::uint32_t island = structure.island_of(start);
        std::vector<std::uint32_t> flood{start};
        seen[start] = true;
        bool held = false;
        for (std::size_t i = 0; i < flood.size(); ++i) {
            if (structure.island_of(flood[i]) != island) return false;
            held = held || structure.is_anchor(flood[i]);
            for (const Neighbour& next : graph.neighbours(flood[i])) {
                if (!structure.holds(next.bond) || seen[next.piece]) continue;
                seen[next.piece] = true;
                flood.push_back(next.piece);
            }
        }
        if (flood.size() != structure.pieces_of(island).size() || held != structure.is_held(island)) return false;
    }
    return true;
}

TEST(Islands, EqualAFloodFillOverTenThousandRemovals) {
    const Lattice lattice{{7, 8, 6}};
    std::uint32_t removals = 0;
    for (std::uint64_t seed = 0; removals < 10'000; ++seed) {
        Random random(seed);
        Structure structure = anchored(lattice);
        for (int round = 0; round < 300; ++round) {
            // Every other run finds the islands after each removal, and the rest after a batch.
            for (std::uint32_t left = seed % 2 == 0 ? 1 : 1 + random.below(4); left > 0; --left) {
                const std::uint32_t piece = random.below(structure.graph().piece_count());
                removals += structure.has_piece(piece) ? 1 : 0;
                ASSERT_TRUE(structure.remove_piece(piece));
                ASSERT_TRUE(structure.break_bond(random.below(structure.graph().bond_count())));
            }
            structure.update();
            ASSERT_TRUE(agrees_with_flood_fill(structure)) << "seed " << seed << ", round " << round;
        }
    }
}

TEST(Islands, TheTopOfACutColumnComesAwayAsOne) {
    Structure column = anchored({{1, 10, 1}});
    ASSERT_TRUE(ok(column.remove_piece(6)));
    const StructureChanges& changes = column.update();
    ASSERT_EQ(changes.splits.size(), 1U);
    EXPECT_EQ(changes.removed_pieces, std::vector<std::uint32_t>{6});
    EXPECT_EQ(column.pieces_of(column.island_of(9)).size(), 3U);
    EXPECT_FALSE(column.is_held(column.island_of(9)));
    EXPECT_TRUE(column.is_held(column.island_of(5)));
    EXPECT_FLOAT_EQ(column.integrity(), 60);
    EXPECT_TRUE(column.is_exposed(5));
    EXPECT_FALSE(column.is_exposed(3));
    EXPECT_TRUE(column.at_rest());
}

TEST(BondGraph, NamesWhatIsWrongWithIt) {
    const auto with = [](auto spoil) {
        BondGraphDef def = Lattice{{3, 1, 1}}.def();
        spoil(def);
        return BondGraph::create(def);
    };
    EXPECT_TRUE(fails_with(with([](auto& def) { def.bonds[1].b = 7; }), "bond 1 names piece 7"));
    EXPECT_TRUE(fails_with(with([](auto& def) { def.bonds[0].b = 0; }), "to itself"));
    EXPECT_TRUE(fails_with(with([](auto& def) { def.bonds[1] = def.bonds[0]; }), "two bonds"));
    EXPECT_TRUE(fails_with(with([](auto& def) { def.bonds[0].area = NAN; }), "area"));
    EXPECT_TRUE(fails_with(with([](auto& def) { def.pieces[2].mass = 0; }), "piece 2"));
}

TEST(Blows, AreLocalAndAddUp) {
    const Lattice wall{{9, 9, 1}};
    Structure structure = anchored(wall);
    const std::uint32_t middle = wall.piece(4, 4, 0);
    const Blow blow{middle, {4, 4, 0}, 0.4F * structure.toughness(middle)};
    EXPECT_EQ(must(structure.strike(blow)).bonds_broken, 0U);
    EXPECT_EQ(must(structure.strike(blow)).bonds_broken, 0U);
    EXPECT_NEAR(structure.damage(middle), 0.8, 1e-5);
    EXPECT_EQ(must(structure.strike(blow)).bonds_broken, 4U);
    structure.update();
    EXPECT_EQ(structure.pieces_of(structure.island_of(middle)).size(), 1U);
    EXPECT_EQ(structure.damage(wall.piece(6, 4, 0)), 0);
}

TEST(Blows, StopAtTheirReachAndSpareAnchors) {
    const Lattice wall{{9, 9, 1}};
    Structure structure = anchored(wall);
    const BlowOutcome outcome = must(structure.strike({wall.piece(4, 1, 0), {4, 1, 0}, 1e12F, 1.1F}));
    structure.update();
    EXPECT_FLOAT_EQ(outcome.mass_freed, 4 * Material().density);
    EXPECT_TRUE(structure.is_held(structure.island_of(wall.piece(4, 0, 0))));
    EXPECT_FLOAT_EQ(structure.integrity(), 100.0F * 77 / 81);
}

TEST(Clusters, AreConnectedAndNested) {
    const Lattice lattice{{8, 8, 8}};
    for (const ClusterBy by : {ClusterBy::shared_area, ClusterBy::proximity}) {
        Clusters clusters;
        const Structure structure = clustered(lattice, {by, {{{60}, {9}, {2}}}}, &clusters);
        const std::array<std::size_t, 3> counts{60, 9, 2};
        for (std::uint8_t level = 0; level < 3; ++level) {
            DisjointSets sets(512);
            std::size_t parts = 512;
            for (std::uint32_t i = 0; i < structure.graph().bond_count(); ++i) {
                const Bond& bond = structure.graph().bond(i);
                const bool inside = clusters[level][bond.a] == clusters[level][bond.b];
                ASSERT_EQ(inside, structure.graph().role(i).seam <= level);
                parts -= inside && sets.join(bond.a, bond.b) ? 1 : 0;
            }
            EXPECT_EQ(parts, counts[level]);
        }
    }
}

TEST(Clusters, ThatAreNotDemolishableStayWhole) {
    Structure structure = clustered({{6, 6, 6}}, {.levels = {{{5, false}}}});
    ASSERT_TRUE(ok(structure.strike({0, Vec3(0), 1e15F})));
    ASSERT_TRUE(ok(structure.break_within(0, Vec3(3), 100)));
    structure.update();
    EXPECT_EQ(live_islands(structure), 5U);
}

TEST(Clusters, KeepLumpsLargeFarFromABlow) {
    const Lattice lattice{{16, 16, 16}};
    Structure structure = clustered(lattice, {});
    ASSERT_TRUE(ok(structure.strike({0, Vec3(0), 200 * structure.toughness(0)})));
    structure.update();
    EXPECT_EQ(structure.pieces_of(structure.island_of(lattice.piece(1, 1, 0))).size(), 1U);
    EXPECT_LT(structure.integrity(), 95);
    EXPECT_LT(live_islands(structure), 100U);
}

TEST(Collapse, TakesItsTimeAndItsShare) {
    for (const auto order : {CollapseOrder::by_size, CollapseOrder::by_bond_area, CollapseOrder::random}) {
        Structure structure = anchored({{6, 10, 6}});
        ASSERT_TRUE(ok(structure.collapse({order, 1})));
        std::vector<float> integrity;
        while (structure.collapsing()) {
            ASSERT_TRUE(ok(structure.advance(0.125F)));
            structure.update();
            integrity.push_back(structure.integrity());
        }
        EXPECT_EQ(integrity.size(), 8U);
        EXPECT_GT(integrity.front(), 80);
        EXPECT_FLOAT_EQ(integrity.back(), 10);
        EXPECT_TRUE(std::ranges::is_sorted(integrity, std::greater()));
    }
}

TEST(Collapse, TakesTheSmallestFirst) {
    BondGraphDef def = Lattice{{10, 1, 1}}.def();
    def.pieces[7].volume = 0.5F;
    def.bonds[2].area = 0.5F;
    const auto graph = std::make_shared<const BondGraph>(must(BondGraph::create(def)));
    const auto first_broken = [&](CollapseOrder order) {
        Structure structure = must(Structure::create({graph}));
        EXPECT_TRUE(structure.collapse({order, 0, 0.1F}) && structure.advance(0.1F));
        const auto& bonds = structure.update().broken_bonds;
        return std::set(bonds.begin(), bonds.end());
    };
    EXPECT_EQ(first_broken(CollapseOrder::by_size), (std::set<std::uint32_t>{6, 7}));
    EXPECT_EQ(first_broken(CollapseOrder::by_bond_area), std::set<std::uint32_t>{2});
}

TEST(StructureStress, AMixedBondIsAsStrongAsItsWeakerSide) {
    BondGraphDef def = Lattice{{7, 1, 1}}.def();
    EXPECT_TRUE(ok(must(Structure::create({Lattice{{7, 1, 1}}.graph(), {0}, true})).check_strength()));
    def.materials.push_back(must(built_in_material("brick")));
    def.pieces[0].material = 1;
    Structure beam = must(Structure::create({std::make_shared<const BondGraph>(*BondGraph::create(def)), {0}, true}));
    EXPECT_TRUE(fails_with(beam.check_strength(), "cannot bear its own weight: the bond between pieces 0 and 1"));
    ASSERT_TRUE(ok(beam.advance(0.1F)));
    EXPECT_EQ(beam.update().broken_bonds, std::vector<std::uint32_t>{0});
}

TEST(Stiffness, IsAMaterialsOwnOrThatOfItsLike) {
    Material girder = must(built_in_material("steel"));
    girder.name = "girder";
    girder.compression /= 5;
    EXPECT_EQ(stiffness_of(girder), 200e9F);
    EXPECT_EQ(stiffness_of({"oak", 750}), stiffness_of(must(built_in_material("wood"))));
    Archive plain;
    plain(girder);

    girder.stiffness = 3e9F;
    EXPECT_EQ(stiffness_of(girder), 3e9F);
    Archive written;
    written(girder);
    EXPECT_EQ(written.written().size(), plain.written().size() + sizeof(float));
    Material read;
    Archive reader(written.written());
    reader(read);
    EXPECT_EQ(read, girder);
    girder.stiffness = -1;
    EXPECT_TRUE(fails_with(validate(girder), "stiffness"));
}

TEST(Shock, SnapsABeamInTheMiddleAtTheLoadOfBeamTheory) {
    const Lattice beam{{20, 1, 1}};
    const auto land_on_its_ends = [&](float share) {
        // Forces F at the ends of an evenly loaded beam bend its middle by F L / 4. The section modulus is a sixth.
        const Vec3 force(0, share * Material().tension / 6 * 4 / 20, 0);
        Structure structure = must(Structure::create({beam.graph()}));
        const std::array<PointLoad, 2> loads{{{0, {-0.5F, 0, 0}, force}, {19, {19.5F, 0, 0}, force}}};
        const Snap snap = must(structure.shock(0, loads));
        return std::pair(snap, structure.update().broken_bonds);
    };
    EXPECT_TRUE(land_on_its_ends(0.95F).second.empty());
    const auto [snap, bonds] = land_on_its_ends(1.05F);
    EXPECT_NEAR(snap.usage, 1.05, 0.01);
    EXPECT_FALSE(snap.crushed);
    EXPECT_EQ(bonds, std::vector<std::uint32_t>{9});
}

TEST(Shock, AtACoarseGrainSnapsBetweenClustersAtMuchTheSameLoad) {
    BondGraphDef def = Lattice{{32, 2, 2}}.def();
    for (const Bond& bond : def.bonds) {
        const auto cluster_of = [&](std::uint32_t piece) { return std::floor(def.pieces[piece].center.x / 2); };
        def.roles.push_back({.seam = static_cast<std::uint8_t>(cluster_of(bond.a) != cluster_of(bond.b))});
    }
    const auto graph = std::make_shared<const BondGraph>(must(BondGraph::create(def)));
    const auto land_on_its_ends = [&](float share) {
        // As above, with a section modulus of 2³ / 6.
        const Vec3 force(0, share * Material().tension * 8 / 6 * 4 / 32, 0);
        Structure structure = must(Structure::create({graph}));
        const std::array<PointLoad, 2> loads{{{0, {-0.5F, 0.5F, 0.5F}, force}, {31, {31.5F, 0.5F, 0.5F}, force}}};
        const Snap snap = must(structure.shock(0, loads, 1));
        return std::pair(snap, structure.update().broken_bonds);
    };
    EXPECT_TRUE(land_on_its_ends(0.95F).second.empty());
    const auto [snap, bonds] = land_on_its_ends(1.05F);
    EXPECT_NEAR(snap.usage, 1.05, 0.02);
    ASSERT_EQ(bonds.size(), 4U);
    for (const std::uint32_t bond : bonds) EXPECT_EQ(graph->bond(bond).center.x, 15.5F);
}

TEST(Shock, CrushesTheFootOfAColumn) {
    Structure column = must(Structure::create({Lattice{{1, 10, 1}}.graph()}));
    const PointLoad landing{0, {0, -0.5F, 0}, {0, 2 * Material().compression, 0}};
    EXPECT_TRUE(must(column.shock(0, std::span(&landing, 1))).crushed);
    column.update();
    EXPECT_EQ(column.pieces_of(column.island_of(9)).size(), 8U);
}

TEST(Structure, GoesOnTheSameFromItsBytes) {
    const Lattice lattice{{5, 8, 2}};
    Structure first = anchored(lattice, true);
    ASSERT_TRUE(first.collapse({CollapseOrder::random, 1, 0.5F}) && first.advance(0.3F));
    Archive written;
    written(first);
    Structure second = anchored(lattice, true);
    Archive reader(written.written());
    reader(second);
    ASSERT_TRUE(reader.ok() && reader.at_end());
    for (int step = 0; step < 20; ++step) {
        ASSERT_TRUE(first.advance(0.05F) && second.advance(0.05F));
        EXPECT_EQ(first.update().broken_bonds, second.update().broken_bonds);
    }
    EXPECT_EQ(first.integrity(), second.integrity());
}

}  // namespace
}  // namespace sunder
