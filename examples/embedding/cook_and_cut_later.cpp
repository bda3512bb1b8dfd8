// Loads a cooked boulder, and shatters it without holding up a frame.
#include "must.h"

#include <sunder/asset/cooked.h>
#include <sunder/asset/cut_job.h>
#include <sunder/mesh/primitives.h>
#include <sunder/world/destructibles.h>
#include <sunder/world/world.h>

using namespace sunder;

int main() {
    // In your tools, or with `sunder cook`:
    const std::vector<std::byte> file = must(cook(*must(Asset::shatter(sphere_mesh(1), {.pieces = 1}))));

    // In the game:
    World world = must(World::create());
    const DestructibleId boulder = must(world.add(DestructibleDef{.asset = must(load_cooked(file))}));

    JobThread background;
    const CutJob job = must(world.destructibles().cut_later(boulder, {.point = {0, 1, 0}, .parts = 60}));
    background.submit(job);  // Or call job.run() from a task of your own.

    for (int step = 0; step < 30; ++step) {
        if (step == 5) must(world.destructibles().apply(boulder, job, 4));  // It waits if the job is late.
        must(world.step());
    }
    const std::size_t lumps = must(world.destructibles().lumps(boulder)).size();
    std::printf("%zu lumps\n", lumps);
    return lumps > 50 ? 0 : 1;
}
