#include "harness.h"
#include "models.h"
#include "sunder/mesh/primitives.h"
#include "sunder/world/destructibles.h"
#include "sunder/world/feed.h"
#include "sunder/world/world.h"

namespace sunder::bench {
namespace {

/// A hundred standing copies of 400 pieces.
World make_town() {
    World world = expect(World::create());
    const AssetPtr house = expect(Asset::shatter(box_mesh({6, 4, 6}), {.pieces = 400}));
    for (int x = 0; x < 10; ++x) {
        for (int z = 0; z < 10; ++z) {
            const Pose pose{Vec3(10 * x, 2, 10 * z)};
            expect(
                world.add(DestructibleDef{.asset = house, .pose = pose, .anchors = {{{-3, -3, -3}, {3, -1.9F, 3}}}}));
        }
    }
    return world;
}

/// The median read in frames at 144 Hz, in which each read blends anew.
Seconds time_reads(World& world, const FeedDef& def, std::size_t& moves) {
    const FeedId feed = expect(world.feeds().open(def));
    Changes changes = expect(world.feeds().read(feed));
    const Seconds took = median_time(60, [&] {
        expect(world.advance(1.0 / 144));
        return time_of([&] { changes = *world.feeds().read(feed); });
    });
    moves = changes.moves.size();
    expect(world.feeds().close(feed));
    return took;
}

/// In the town, and high above it: lumps that fall and spin.
Seconds time_lumps(std::uint32_t lumps, std::uint32_t pieces, const FeedDef& def, std::size_t& moves) {
    World world = make_town();
    const AssetPtr block = expect(Asset::shatter(box_mesh(Vec3(1)), {.pieces = pieces}));
    for (std::uint32_t i = 0; i < lumps; ++i) {
        const Pose pose{Vec3(2 * (i % 100), 200, 2 * (i - i % 100) / 100.0)};
        const DestructibleId id =
            expect(world.add(DestructibleDef{.asset = block, .pose = pose, .angular_velocity = {1, 2, 3}}));
        expect(world.destructibles().remove_piece(id, 0));
    }
    expect(world.step());
    return time_reads(world, def, moves);
}

SUNDER_BENCHMARK(scenes, feed) {
    World town = make_town();
    std::size_t moves = 0;
    add_time("Reading the feed of a town at rest", time_reads(town, {}, moves));
    add_at_most("  its moves", static_cast<double>(moves), "moves", 0);
    const Seconds single = time_lumps(1000, 2, {}, moves);
    add_time("  with 1,000 lumps moving, and their colliders", single, 0.01);
    add_at_least("  its moves", static_cast<double>(moves), "moves", 1000);
    add_time("  with six pieces in each lump", time_lumps(1000, 7, {}, moves), 0.01);
    add_time("  the same, as merged wrecks", time_lumps(1000, 7, {.wrecks = WreckStyle::merged}, moves));
}

SUNDER_BENCHMARK(scenes, feed_append) {
    World world = expect(World::create());
    const AssetPtr wall = expect(Asset::shatter(box_mesh({40, 10, 0.3F}), {.pieces = 4000}));
    const DestructibleId id = expect(
        world.add(DestructibleDef{.asset = wall, .anchors = {{{-20, -6, -1}, {20, -4.9F, 1}}}, .refracture = {1, 8}}));
    const FeedId feed = expect(world.feeds().open({.wrecks = WreckStyle::merged}));
    expect(world.feeds().read(feed));
    float x = -15;
    const Seconds read = median_time(15, [&] {
        expect(world.shoot({.from = {x += 2, 0, 5}, .speed = 150, .mass = 6}));
        return time_of([&] { expect(world.feeds().read(feed)); });
    });
    add_time("Reading a refracture of a merged wreck of 4,000 pieces", read);
    add_time("  `Wreck::merged()` of the same",
             time_to_make([&] { return world.destructibles().wreck(id)->merged(); }));
}

}  // namespace
}  // namespace sunder::bench
