// Members in Voronoi pieces against the loads at which beam theory breaks them.
#include "structure/stress/shattered.h"
#include "support/sweeps.h"

#include <map>

namespace sunder::test {
namespace {

/// A member along X under loads that theory says it just bears.
struct Trial {
    std::string name;
    std::string material;
    bool anchored = true;
    Vec3 gravity{0};
    std::vector<PointLoad> loads;
};

/// Where the anchors end, on average.
float root_of(const Frame& frame) {
    float moment = 0;
    float area = 0;
    for (const Bond& bond : frame.bonds) {
        if (frame.nodes[bond.a].anchored == frame.nodes[bond.b].anchored) continue;
        const float across = (frame.nodes[bond.a].anchored ? bond.area : -bond.area) * bond.normal.x;
        moment += across * bond.center.x;
        area += across;
    }
    return moment / area;
}

std::vector<Trial> trials_of(const ShatteredBox& box) {
    const Material brick = must(built_in_material("brick"));
    const Material wood = must(built_in_material("wood"));
    const Vec3 half = box.size / 2.0F;
    const float area = box.size.y * box.size.z;
    const float modulus = area * box.size.y / 6;
    const float free = half.x - root_of(box.anchored(0));
    const auto at = [&](const Vec3& share, const Vec3& force) { return box.load_at(share * half, force); };
    const Vec3 up(0, 1, 0);
    const Vec3 out(1, 0, 0);
    const Vec3 middle_load = 4 * brick.tension * modulus / box.size.x * up;
    const Vec3 corner_load = -brick.compression * area / 4 * out;
    return {
        {"cantilever_by_weight", "brick", true,
         -2 * brick.tension * modulus / (frame_density * area * free * free) * up},
        {"cantilever_by_load", "wood", true, Vec3(0), {at({1, 1, 0}, -wood.compression * modulus / free * up)}},
        {"beam_on_posts",
         "brick",
         false,
         Vec3(0),
         {at({0, 1, 0}, -middle_load), at({-1, -1, 0}, middle_load / 2.0F), at({1, -1, 0}, middle_load / 2.0F)}},
        {"column_by_weight", "brick", true, -brick.compression / (frame_density * free) * out},
        {"column_by_block",
         "brick",
         true,
         Vec3(0),
         {at({1, 1, 1}, corner_load), at({1, 1, -1}, corner_load), at({1, -1, 1}, corner_load),
          at({1, -1, -1}, corner_load)}},
        {"tie", "wood", true, Vec3(0), {at(out, wood.tension * area * out)}},
    };
}

/// As a share of the trial's loads.
float breaking_load(const ShatteredBox& box, const Trial& trial) {
    const Material material = must(built_in_material(trial.material));
    const Frame frame = trial.anchored ? box.anchored(0) : box.loose();
    StressSolver solver =
        must(frame.solver({material.tension, material.compression, material.shear}, {.gravity = trial.gravity}));
    EXPECT_TRUE(ok(solver.set_loads(trial.loads)));
    solver.settle();
    EXPECT_EQ(solver.overloaded().empty(), solver.peak_usage() <= 1);
    return 1 / solver.peak_usage();
}

TEST(Strength, DoesNotDependOnHowAMemberWasCut) {
    const std::array<Vec3, 3> sizes{{{6, 0.6F, 0.6F}, {4, 0.4F, 0.2F}, {8, 0.3F, 0.3F}}};
    for (const std::uint32_t pieces : {60, 600, 6000}) {
        std::map<std::string, std::vector<float>> loads;
        for (std::uint64_t seed = 1; seed <= (pieces < 6000 ? 10U : setting("SUNDER_SEEDS", 1)); ++seed) {
            const ShatteredBox box(sizes[seed % sizes.size()], {.pieces = pieces, .seed = seed});
            for (const Trial& trial : trials_of(box)) {
                EXPECT_NEAR(loads[trial.name].emplace_back(breaking_load(box, trial)), 1, 0.2)
                    << trial.name << " in " << pieces << " pieces, seed " << seed;
            }
        }
        for (const auto& [name, all] : loads) {
            const auto [least, most] = std::ranges::minmax(all);
            RecordProperty(name + "_" + std::to_string(pieces), std::to_string(least) + " to " + std::to_string(most));
        }
    }
}

// Past the first crack, nothing is left that holds the load.
TEST(Strength, AMemberThatIsOverloadedComesApart) {
    for (std::uint64_t seed = 1; seed <= 10; ++seed) {
        const ShatteredBox box({6, 0.6F, 0.6F}, {.pieces = seed % 2 == 0 ? 60U : 400U, .seed = seed});
        for (const Trial& trial : trials_of(box)) {
            if (trial.loads.empty()) continue;
            const Frame frame = trial.anchored ? box.anchored(0) : box.loose();
            Structure member =
                must(Structure::create(structure_of(frame, must(built_in_material(trial.material)), false)));
            std::vector<PointLoad> loads = trial.loads;
            for (PointLoad& load : loads) load.force *= 1.25F;
            ASSERT_TRUE(ok(member.set_loads(loads)));
            const std::uint32_t foot = box.load_at({-3, 0, 0}, Vec3(0)).node;
            const auto is_apart = [&] { return member.island_of(foot) != member.island_of(loads.back().node); };
            for (int step = 0; step < 15 && !is_apart(); ++step, member.update())
                ASSERT_TRUE(ok(member.advance(1 / 60.0F)));
            EXPECT_TRUE(is_apart()) << trial.name << ", seed " << seed;
        }
    }
}

TEST(Strength, OfALooseLumpInAShockIsThatOfTheoryToo) {
    for (std::uint64_t seed = 1; seed <= 10; ++seed) {
        const ShatteredBox box({6, 0.6F, 0.6F}, {.pieces = seed % 2 == 0 ? 60U : 600U, .seed = seed});
        const StructureDef def = structure_of(box.loose(), must(built_in_material("brick")), false);
        for (Trial& trial : trials_of(box)) {
            if (trial.name == "column_by_block") {
                for (const PointLoad& load : std::vector(trial.loads))
                    trial.loads.push_back(box.load_at(-load.point, -load.force));
            } else if (trial.name != "beam_on_posts") {
                continue;
            }
            for (const float share : {0.8F, 1.2F}) {
                std::vector<PointLoad> loads = trial.loads;
                for (PointLoad& load : loads) load.force *= share;
                EXPECT_EQ(must(must(Structure::create(def)).shock(0, loads)).usage > 0, share > 1)
                    << trial.name << ", seed " << seed;
            }
        }
    }
}

}  // namespace
}  // namespace sunder::test
