// The allocator hook from C++, and how a world's memory grows.
#include "sunder/core/memory.h"
#include "level.h"

#include <gtest/gtest.h>

#include <atomic>
#include <new>

namespace {

/// Bytes that are out, by the way that they were asked for.
std::atomic<std::int64_t> hooked_bytes = 0;
std::atomic<std::int64_t> standard_bytes = 0;
constexpr std::size_t size_field = 16;

}  // namespace

void* operator new(std::size_t size) {
    auto* start = static_cast<std::size_t*>(std::malloc(size + size_field));
    *start = size;
    standard_bytes += static_cast<std::int64_t>(size);
    return reinterpret_cast<std::byte*>(start) + size_field;
}

void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    return operator new(size);
}

void operator delete(void* block) noexcept {
    if (block == nullptr) return;
    auto* start = reinterpret_cast<std::size_t*>(static_cast<std::byte*>(block) - size_field);
    standard_bytes -= static_cast<std::int64_t>(*start);
    std::free(start);
}

void operator delete(void* block, std::size_t /*size*/) noexcept {
    operator delete(block);
}

namespace sunder::test {
namespace {

constexpr Allocator counting{[](void* /*context*/, std::uint64_t size, std::uint64_t /*alignment*/) {
                                 hooked_bytes += static_cast<std::int64_t>(size);
                                 return std::malloc(size);
                             },
                             [](void* /*context*/, void* block, std::uint64_t size, std::uint64_t /*alignment*/) {
                                 hooked_bytes -= static_cast<std::int64_t>(size);
                                 std::free(block);
                             }};

class Memory : public testing::Test {
protected:
    void TearDown() override { EXPECT_EQ(hooked_bytes, 0); }
    std::int64_t standard() const { return standard_bytes - standard_before_; }

private:
    AllocatorScope scope_{&counting};
    std::int64_t standard_before_ = standard_bytes;
};

World world_with_floor() {
    World world = need(World::create());
    need(
        world.add(BodyDef{.setup = need(make_setup(Box{{99, 2, 99}})), .pose = {{0, -1, 0}}, .motion = Motion::fixed}));
    return world;
}

bool drops_contacts(World& world, int steps) {
    bool dropped = false;
    for (; steps > 0; --steps) {
        need(world.step());
        dropped = dropped || world.physics().report().contacts_dropped;
    }
    return dropped;
}

TEST_F(Memory, ADefaultWorldStartsInUnderEightMegabytes) {
    World world = world_with_floor();
    need(world.add(BodyDef{.setup = need(make_setup(Sphere{0.5F}))}));
    need(world.step());
    EXPECT_LT(hooked_bytes + standard(), 8'000'000);
    EXPECT_GT(hooked_bytes, 1'000'000) << "Jolt's memory is missing from the count";
    std::printf("A default world: %jd bytes by the hook, %jd by operator new\n", std::intmax_t{hooked_bytes},
                std::intmax_t{standard()});
}

TEST_F(Memory, TheHookGetsMostOfABusyWorldOnAnyThread) {
    ThreadPool pool(2);
    EveryKind level(&pool);
    level.fight();
    EXPECT_GT(hooked_bytes, standard());
    std::printf("A busy world: %jd bytes by the hook, %jd by operator new\n", std::intmax_t{hooked_bytes},
                std::intmax_t{standard()});
}

TEST_F(Memory, ABlockGoesBackToItsOwnAllocatorFromAnyScope) {
    std::optional<World> hooked = world_with_floor();
    const std::int64_t before = hooked_bytes;
    const AllocatorScope plain(nullptr);
    const World other = world_with_floor();
    EXPECT_EQ(hooked_bytes, before);
    hooked.reset();
    EXPECT_EQ(hooked_bytes, 0);
}

TEST_F(Memory, NoContactIsDroppedWhenManyBodiesArePutOnOneSpot) {
    World world = world_with_floor();
    const BodySetup ball = need(make_setup(Sphere{0.5F}));
    for (int i = 0; i < 150; ++i) need(world.add(BodyDef{.setup = ball, .pose = {{0.001F * i, 0.5F, 0}}}));
    EXPECT_FALSE(drops_contacts(world, 2));
}

TEST_F(Memory, GrowingChangesNoBit) {
    const auto add_stacks = [](World& world, int first, int last) {
        const BodySetup box = need(make_setup(Box{Vec3(1)}));
        for (int i = first; i < last; ++i) {
            need(world.add(BodyDef{.setup = box, .pose = {{i / 60, 0.5F + i % 3, i / 3 % 20}}}));
        }
    };
    World growing = world_with_floor();
    add_stacks(growing, 0, 30);
    EXPECT_FALSE(drops_contacts(growing, 3));
    const std::int64_t small = hooked_bytes;

    // This one never has more than the room that it starts with.
    World fixed = need(World::create({.physics = {.max_contacts = 2048}}));
    need(fixed.restore(growing.snapshot()));
    const std::int64_t both = hooked_bytes;
    for (World* world : {&growing, &fixed}) {
        add_stacks(*world, 30, 300);
        EXPECT_FALSE(drops_contacts(*world, 3));
    }
    EXPECT_GT(hooked_bytes - both, small / 3);
    EXPECT_EQ(growing.hash(), fixed.hash());
}

}  // namespace
}  // namespace sunder::test
