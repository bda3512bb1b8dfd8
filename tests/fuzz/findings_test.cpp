// Faults that the fuzzers have found, each in its smallest form.
#include "fuzz/worlds.h"
#include "sunder/world/cables.h"
#include "sunder/world/chains.h"
#include "support/results.h"

#include <algorithm>
#include <cstring>

namespace sunder::fuzz {
namespace {

using namespace test;

/// A snapshot with a good checksum, in which every copy of `value` has the other sign.
template <class Number>
Bytes with_negated(const World& world, Number value) {
    Bytes bytes = unsealed(world.snapshot());
    const Number negated = -value;
    while (const auto found = std::ranges::search(bytes, std::as_bytes(std::span(&value, 1)))) {
        std::memcpy(found.data(), &negated, sizeof(Number));
    }
    return sealed({"", {'S', 'N', 'A', 'P'}, 1}, bytes);
}

TEST(Findings, ASnapshotWithANegativeLengthOrRateIsRefused) {
    World world = small_world(NetworkRole::authority);
    must(world.add(ChainDef{.mouth = {.frame = {{0, 2, 3}}}, .length = 1.23F, .bones = 2, .reel_acceleration = 7.65F}));
    const CableId cable = must(world.add(CableDef{.start = Attachment{.frame = {{0, 3, 0}}}, .length = 2}));
    ASSERT_TRUE(ok(world.cables().reel(cable, 1, 0.321F)));
    EXPECT_TRUE(ok(world.restore(with_negated(world, 98.76F))));
    EXPECT_TRUE(fails_with(world.restore(with_negated(world, 1.23F)), "damaged"));
    EXPECT_TRUE(fails_with(world.restore(with_negated(world, 7.65F)), "damaged"));
    EXPECT_TRUE(fails_with(world.restore(with_negated(world, double{0.321F})), "damaged"));
}

}  // namespace
}  // namespace sunder::fuzz
