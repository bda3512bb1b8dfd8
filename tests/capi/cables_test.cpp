// Cables in a world and in a solver of their own. Each weighs 1 kg, is 2 m long and hangs from the origin.
#include "capi/world_fixture.h"

namespace sunder::test {
namespace {

class CCable : public CWorld {
protected:
    void SetUp() override {
        CWorld::SetUp();
        SunderCableDef def = defaults(sunder_cable_def_init);
        def.has_length = 1;
        def.length = 2;
        strand = {get<SunderCableId>(sunder_world_add_cable, world, &def)};
    }

    SunderVec3 end() const { return all<SunderVec3>(sunder_cables_points, world, strand).at(16); }

    SunderCableStrand strand{};
};

TEST_F(CCable, IsMeasuredWeightedReeledAndCut) {
    const auto distances = all<float>(sunder_cables_distances, world, strand);
    EXPECT_NEAR(distances.at(16) - distances.at(0), 2, 1e-5);
    EXPECT_NEAR(get<float>(sunder_cables_fraction_near, world, strand, SunderVec3{1, -0.5F, 0}), 0.25, 1e-3);

    SunderCableProperties properties = defaults(sunder_cable_properties_init);
    properties.end_mass = 9;
    OK(sunder_cables_set_properties(world, strand, &properties));
    OK(sunder_cables_reel(world, strand, 1.5F, 2));
    run(240);
    EXPECT_NEAR(get<float>(sunder_cables_length, world, strand), 1.5, 1e-5);
    EXPECT_TRUE(is_at(end(), {0, -1.5, 0}, 0.01));
    EXPECT_NEAR(get<float>(sunder_cables_tension, world, strand, nullptr), 10 * 9.81, 3);
    run(1200);
    EXPECT_FALSE(get<SunderFlag>(sunder_cables_awake, world, strand));

    OK(sunder_cables_cut(world, strand, 0.5F, nullptr));
    EXPECT_EQ(get<uint32_t>(sunder_cables_strand_count, world, strand.cable), 2);
    EXPECT_TRUE(get<SunderFlag>(sunder_cables_awake, world, SunderCableStrand{strand.cable, 1}));
}

TEST_F(CCable, IsHeldReleasedAndPaused) {
    const SunderAttachment hook{{}, SUNDER_NO_INDEX, {{1, -1, 0}}};
    OK(sunder_cables_attach(world, strand, 16, &hook));
    run(60);
    EXPECT_TRUE(is_at(end(), {1, -1, 0}));
    OK(sunder_cables_release(world, strand, 16));
    OK(sunder_cables_set_paused(world, strand.cable, 1));
    run(10);
    EXPECT_TRUE(is_at(end(), {1, -1, 0}));
    OK(sunder_cables_set_paused(world, strand.cable, 0));
    run(10);
    const float before = end().y;
    EXPECT_LT(before, -1.1);

    // As a host with its own clock does, in the frames before and after a step.
    OK(sunder_world_set_blend(world, 0.9F));
    run(1);
    OK(sunder_world_set_blend(world, 0.5F));
    EXPECT_NEAR(all<SunderVec3>(sunder_cables_interpolated_points, world, strand).at(16).y, (before + end().y) / 2,
                1e-5);
}

class CCableSolver : public Host {
protected:
    void SetUp() override {
        Host::SetUp();
        SunderCableSolverDef def = defaults(sunder_cable_solver_def_init);
        def.gravity = {0, -10, 0};
        solver = get<SunderCableSolver>(sunder_cable_solver_create, context, &def);
        SunderCableLayout layout = defaults(sunder_cable_layout_init);
        layout.length = 2;
        cable = get<SunderCableId>(sunder_cable_solver_add, solver, &layout, nullptr);
    }

    void run(int steps) {
        for (int step = 0; step < steps; ++step) OK(sunder_cable_solver_step(solver, 1.0F / 60));
    }

    SunderVec3 end() const { return all<SunderVec3>(sunder_cable_solver_points, solver, cable).back(); }
    float tension() const { return get<float>(sunder_cable_solver_tension, solver, cable, nullptr); }
    bool awake() const { return get<SunderFlag>(sunder_cable_solver_awake, solver, cable) != 0; }

    SunderCableSolver solver{};
    SunderCableId cable{};
};

TEST_F(CCableSolver, BearsItsWeightSleepsAndReportsAnOverload) {
    run(180);
    EXPECT_NEAR(tension(), 10, 0.5);
    EXPECT_FALSE(awake());
    OK(sunder_cable_solver_wake(solver, cable));
    EXPECT_TRUE(awake());

    SunderCableProperties properties = defaults(sunder_cable_properties_init);
    properties.tear_tension = 15;
    OK(sunder_cable_solver_set_properties(solver, cable, &properties));
    run(5);
    EXPECT_TRUE(all<SunderCableOverload>(sunder_cable_solver_overloads, solver).empty());
    OK(sunder_cable_solver_set_gravity(solver, {0, -20, 0}));
    run(30);
    EXPECT_NEAR(all<SunderCableOverload>(sunder_cable_solver_overloads, solver).at(0).tension, 20, 1);
}

TEST_F(CCableSolver, IsReeledAndCut) {
    const auto reach = get<SunderAabb>(sunder_cable_solver_reach, solver, cable, 1.0F / 60);
    EXPECT_NEAR(reach.min.y, -2.15, 0.15);
    EXPECT_NEAR(reach.max.x, 0.15, 0.15);
    OK(sunder_cable_solver_reel(solver, cable, 1, 2));
    run(90);
    const auto distances = all<float>(sunder_cable_solver_distances, solver, cable);
    EXPECT_NEAR(distances.back() - distances.front(), 1, 1e-5);
    const auto rest = get<SunderCableId>(sunder_cable_solver_cut, solver, cable, 0.25F);
    EXPECT_NEAR(get<float>(sunder_cable_solver_length, solver, cable), 0.25, 1e-5);
    EXPECT_NEAR(get<float>(sunder_cable_solver_length, solver, rest), 0.75, 1e-5);
}

TEST_F(CCableSolver, IsPinnedLoadedPushedAndPaused) {
    const SunderCablePin pin{{0, -2, 0}, 0.01F};
    OK(sunder_cable_solver_pin(solver, cable, 16, &pin));
    OK(sunder_cable_solver_set_load(solver, cable, 0, 1000));
    run(10);
    EXPECT_NEAR(tension(), 1000, 15);

    const std::vector<SunderVec3> aside(17, {3, 0, 0});
    OK(sunder_cable_solver_push(solver, cable, aside.data(), 17));
    run(1);
    EXPECT_TRUE(is_at(end(), {0, -2, 0}));
    OK(sunder_cable_solver_unpin(solver, cable, 16));
    OK(sunder_cable_solver_push(solver, cable, aside.data(), 17));
    OK(sunder_cable_solver_set_paused(solver, cable, 1));
    run(3);
    EXPECT_TRUE(is_at(end(), {0, -2, 0}));
    OK(sunder_cable_solver_set_paused(solver, cable, 0));
    run(3);
    EXPECT_NEAR(end().x, 3 * 0.05, 0.04);
}

TEST_F(CCableSolver, ATubeHasTheSidesOfItsDef) {
    SunderTubeDef def = defaults(sunder_tube_def_init);
    def.sides = 5;
    def.caps = 0;
    const auto points = all<SunderVec3>(sunder_cable_solver_points, solver, cable);
    SunderMeshBuffer mesh = defaults(sunder_mesh_buffer_init);
    const auto tube = get<SunderCableTube>(sunder_cable_tube_create, context, &def, 17U);
    OK(sunder_cable_tube_mesh(tube, points.data(), 17, nullptr, 0, &mesh));
    EXPECT_EQ(mesh.triangle_count, 16 * 5 * 2);
}

}  // namespace
}  // namespace sunder::test
