// Timing the steps of a world. Link Sunder::world.
#pragma once

#include "harness.h"
#include "sunder/world/world.h"

namespace sunder::bench {

/// The median time of a step outside Jolt's update. That update is timed by the clock on the wall, so steps that
/// another program cut into are left out; if too few remain, this is the mean of the CPU's time less Jolt's share.
template <class Step>
Seconds time_outside_jolt(const World& world, int steps, Step take_step) {
    std::vector<Seconds> undisturbed;
    Seconds all_cpu = 0;
    Seconds all_wall = 0;
    Seconds all_jolt = 0;
    for (int step = 0; step < steps; ++step) {
        Seconds wall = 0;
        const Seconds cpu = time_of([&] { wall = time_of(take_step, Clock::wall); });
        const Seconds jolt = world.physics().report().solver_seconds;
        if (wall < 1.01 * cpu) undisturbed.push_back(wall - jolt);
        all_cpu += cpu;
        all_wall += wall;
        all_jolt += jolt;
    }
    return undisturbed.size() >= 10 ? percentile(undisturbed, 0.5) : all_cpu * (1 - all_jolt / all_wall) / steps;
}

inline Seconds time_outside_jolt(World& world, int steps) {
    return time_outside_jolt(world, steps, [&] { (void)world.step(); });
}

}  // namespace sunder::bench
