#include "harness.h"

#include "core/random.h"

#include <voro++.hh>

namespace sunder::bench {

Seconds yardstick() {
    return time_of([] {
        constexpr int sites = 1000;
        voro::container box(0, 1, 0, 1, 0, 1, 6, 6, 6, false, false, false, 8);
        Random random(1);
        for (int site = 0; site < sites; ++site) {
            const DVec3 at{random.unit(), random.unit(), random.unit()};
            box.put(site, at.x, at.y, at.z);
        }
        voro::c_loop_all loop(box);
        voro::voronoicell_neighbor cell;
        for (bool more = loop.start(); more; more = loop.inc()) benchmark::DoNotOptimize(box.compute_cell(cell, loop));
    });
}

}  // namespace sunder::bench
