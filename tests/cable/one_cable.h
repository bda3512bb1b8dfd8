// A solver with one cable, and a host's loop round it.
#pragma once

#include "sunder/cable/solver.h"
#include "support/cable_checks.h"
#include "support/results.h"

#include <functional>
#include <vector>

namespace sunder::test {

struct OneCable {
    CableSolver solver = must(CableSolver::create());
    CableId id;
    std::vector<CableCollider> colliders;
    double time = 0;

    explicit OneCable(const CableLayout& layout, const CableProperties& properties = {})
        : id(must(solver.add(layout, properties))) {}

    /// Calls `before` ahead of each step, with `time` at the end of that step.
    void run(double seconds, const std::function<void()>& before = {}, double step = 1.0 / 60) {
        for (long i = std::lround(seconds / step); i > 0; --i) {
            time += step;
            if (before) before();
            ASSERT_TRUE(ok(solver.set_colliders(id, colliders)));
            ASSERT_TRUE(ok(solver.step(static_cast<float>(step))));
        }
    }
    void pin(std::uint32_t point, const Vec3& position) { EXPECT_TRUE(ok(solver.pin(id, point, {position}))); }

    float now() const { return static_cast<float>(time); }
    std::span<const Vec3> points() const { return solver.points(id); }
    std::vector<Vec3> copy() const { return {points().begin(), points().end()}; }
    float tension() const { return must(solver.tension(id)); }
    bool awake() const { return solver.awake(id); }
};

}  // namespace sunder::test
