// The same calls give the same points, whatever runs them.
#include "cable/simd.h"
#include "cable/state.h"
#include "core/random.h"
#include "support/cable_checks.h"
#include "support/results.h"

#include <hwy/targets.h>

namespace sunder::test {
namespace {

/// Cables of every sort, over a floor and a ball.
struct Tangle {
    CableSolver solver;
    std::vector<CableId> ids;
    Geometry floor = Box{{40, 1, 40}};
    Geometry ball = Sphere{0.5F};

    explicit Tangle(Executor* executor = nullptr) : solver(must(CableSolver::create({.executor = executor}))) {
        Random random(5);
        const auto place = [&] {
            return Vec3(DVec3{random.between(-2.0, 2.0), random.between(1.2, 3.0), random.between(-1.0, 1.0)});
        };
        for (std::uint32_t i = 0; i < 75; ++i) {
            const CableLayout layout{
                .start = place(), .end = place(), .end_pinned = i % 2 == 0, .length = 4.5F, .segments = 4 + i % 13};
            ids.push_back(
                must(solver.add(layout, {.bending = i % 5 == 0 ? 0.1F : 0, .wind = {0, 0, i % 3}, .gusts = 0.5F})));
        }
    }

    std::vector<Vec3> run(int steps) {
        const std::vector<CableCollider> colliders{{&floor, {}, {{0, -0.5F, 0}}}, {&ball, {}, {{0, 0.5F, 0}}}};
        for (int step = 0; step < steps; ++step) {
            for (const CableId id : ids) EXPECT_TRUE(ok(solver.set_colliders(id, colliders)));
            EXPECT_TRUE(ok(solver.step(1.0F / 60)));
        }
        std::vector<Vec3> points;
        for (const CableId id : ids) points.insert(points.end(), solver.points(id).begin(), solver.points(id).end());
        return points;
    }

    /// Unlike points, these show the last bit of every double, and the sign of a zero.
    std::vector<std::byte> bytes_after(int steps) {
        run(steps);
        Archive writer;
        transfer(writer, solver);
        return writer.written();
    }
};

TEST(SameBits, ForAnyThreadCountAndVectorWidth) {
    EXPECT_GT(lowest(Tangle().run(60)), 0);
    const std::vector<std::byte> expected = Tangle().bytes_after(60);
    for (const std::uint32_t threads : {2, 5}) {
        ThreadPool pool(threads);
        EXPECT_TRUE(Tangle(&pool).bytes_after(60) == expected) << threads;
    }
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        EXPECT_TRUE(Tangle().bytes_after(60) == expected) << hwy::TargetName(target);
    }
    hwy::SetSupportedTargetsForTest(0);
}

TEST(SameBits, WhateverOtherCablesThereAre) {
    const auto loaded_cable_among = [](int others) {
        CableSolver solver = must(CableSolver::create());
        const CableId loaded = must(solver.add({.start = Vec3(0, 3, 0), .end = Vec3(0), .length = 3, .segments = 8}));
        for (int i = 0; i < others; ++i) must(solver.add({.start = Vec3(1, 3, i), .end = Vec3(3, 3, i), .length = 3}));
        for (int step = 0; step < 30; ++step) {
            EXPECT_TRUE(ok(solver.pin(loaded, 8, {{0.01F * step, 0, 0}, 1e-3F})));
            EXPECT_TRUE(ok(solver.set_load(loaded, 0, 1e4F)));
            EXPECT_TRUE(ok(solver.step(1.0F / 60)));
        }
        return std::vector(solver.points(loaded).begin(), solver.points(loaded).end());
    };
    EXPECT_TRUE(loaded_cable_among(3) == loaded_cable_among(0));
}

TEST(SameBits, TheForcesOfContactsAfterAPushAndASnapshot) {
    const auto forces_in = [](const Tangle& tangle) {
        std::vector<Vec3> forces;
        for (const CableId id : tangle.ids) {
            for (const CableContact& contact : tangle.solver.contacts(id)) forces.push_back(contact.force);
        }
        return forces;
    };
    Tangle saved;
    saved.run(60);
    for (const CableId id : saved.ids) {
        ASSERT_TRUE(ok(saved.solver.push(id, std::vector(saved.solver.points(id).size(), Vec3(1, 0, 0)))));
    }
    Archive writer;
    transfer(writer, saved.solver);
    Tangle restored;
    Archive reader(writer.written());
    transfer(reader, restored.solver);
    ASSERT_FALSE(forces_in(saved).empty());
    EXPECT_TRUE(forces_in(restored) == forces_in(saved));
}

TEST(SameBits, AfterASnapshot) {
    Tangle saved;
    const std::vector<std::byte> bytes = saved.bytes_after(40);
    Tangle restored;
    Archive reader(bytes);
    transfer(reader, restored.solver);
    ASSERT_TRUE(reader.ok() && reader.at_end());
    EXPECT_TRUE(restored.run(30) == saved.run(30));
}

}  // namespace
}  // namespace sunder::test
