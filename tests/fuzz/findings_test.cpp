// Faults that the fuzzers have found, each in its smallest form.
#include "fuzz/worlds.h"
#include "glass/cracker.h"
#include "glass/sheet.h"
#include "sunder/mesh/primitives.h"
#include "sunder/world/cables.h"
#include "sunder/world/chains.h"
#include "sunder/world/destructibles.h"
#include "sunder/world/links.h"
#include "support/results.h"

#include <algorithm>
#include <cstring>

namespace sunder::fuzz {
namespace {

using namespace test;

constexpr Format snapshot_format{"", {'S', 'N', 'A', 'P'}, 2};

/// A snapshot with a good checksum, in which every copy of `value` has become `other`.
template <class Number>
Bytes with_replaced(const World& world, Number value, Number other) {
    Bytes bytes = unsealed(world.snapshot());
    while (const auto found = std::ranges::search(bytes, std::as_bytes(std::span(&value, 1)))) {
        std::memcpy(found.data(), &other, sizeof(Number));
    }
    return sealed(snapshot_format, bytes);
}

template <class Number>
Bytes with_negated(const World& world, Number value) {
    return with_replaced(world, value, -value);
}

/// The last place where `value` follows `first`.
template <class Value>
auto find_last(Bytes& bytes, std::byte first, const Value& value) {
    Bytes wanted{first};
    std::ranges::copy(std::as_bytes(std::span(&value, 1)), std::back_inserter(wanted));
    return std::ranges::find_end(bytes, wanted);
}

TEST(Findings, ASnapshotWithANegativeLengthOrRateIsRefused) {
    World world = small_world(NetworkRole::authority);
    must(world.add(ChainDef{.mouth = {.frame = {{0, 2, 3}}}, .length = 1.23F, .bones = 2, .reel_acceleration = 7.65F}));
    const CableId cable = must(
        world.add(CableDef{.start = Attachment{.frame = {{0, 3, 0}}}, .length = 2, .properties = {.gusts = 0.456F}}));
    ASSERT_TRUE(ok(world.cables().reel(cable, 1, 0.321F)));
    EXPECT_TRUE(ok(world.restore(with_negated(world, 98.76F))));
    EXPECT_TRUE(fails_with(world.restore(with_negated(world, 1.23F)), "damaged"));
    EXPECT_TRUE(fails_with(world.restore(with_negated(world, 7.65F)), "damaged"));
    EXPECT_TRUE(fails_with(world.restore(with_negated(world, 0.456F)), "damaged"));
    EXPECT_TRUE(fails_with(world.restore(with_negated(world, double{0.321F})), "damaged"));
}

TEST(Findings, SavedShardsWithUnbrokenGlassBetweenThemAreRefused) {
    GlassSheet sheet = must(GlassSheet::create({}));
    std::array<Waypoint, 2> left{{{{0, 0}}, {{-0.1, 0}}}};
    std::array<Waypoint, 2> right{{{{0, 0}}, {{0.1, 0}}}};
    sheet.origins.emplace_back(0);
    ASSERT_TRUE(Cracker(sheet.map, 0, 0).run_both_ways(0, left, right, false));
    regroup(sheet, 0, {});
    const auto loads = [&] {
        Archive writer;
        transfer(writer, sheet);
        Archive reader(writer.written());
        GlassSheet loaded = must(GlassSheet::create({}));
        transfer(reader, loaded);
        return reader.ok();
    };
    EXPECT_TRUE(loads());
    for (std::uint32_t edge = 0; edge < sheet.map.edges.size(); ++edge) {
        if (sheet.map.edges[edge].kind == EdgeKind::crack) sheet.map.mark(edge, EdgeKind::hairline, 0);
    }
    EXPECT_FALSE(loads());
}

TEST(Findings, JoltsFlagsInASnapshotAreChecked) {
    World world = small_world(NetworkRole::authority);
    const Vec3 place{1.25F, 7.5F, 3.75F};
    must(world.add(BodyDef{.setup = must(make_setup(Sphere{0.5F})), .pose = {place}}));
    Bytes bytes = unsealed(world.snapshot());
    // Jolt's state comes last, and has a flag for a body that is awake before its place.
    const auto found = find_last(bytes, std::byte{1}, place);
    ASSERT_FALSE(found.empty());
    const auto can_sleep = std::find(found.end(), bytes.end(), std::byte{1});
    ASSERT_NE(can_sleep, bytes.end());
    for (const auto& [flag, wrong] : {std::pair{found.begin(), 17}, {found.begin(), 0}, {can_sleep, 128}}) {
        *flag = static_cast<std::byte>(wrong);
        EXPECT_TRUE(fails_with(world.restore(sealed(snapshot_format, bytes)), "damaged")) << wrong;
        *flag = std::byte{1};
    }
    EXPECT_TRUE(ok(world.restore(sealed(snapshot_format, bytes))));
}

TEST(Findings, ASnapshotThatNamesOtherPartsOfJoltsStateIsRefusedAtOnce) {
    World world = small_world(NetworkRole::authority);
    const BodyId ball = must(world.add(BodyDef{.setup = must(make_setup(Sphere{0.5F})), .pose = {{0, 3, 0}}}));
    must(world.add(LinkDef{{ball}, {.frame = {{0, 4, 0}}}, DistanceJoint{.max_length = 1}}));
    ASSERT_TRUE(ok(world.step()));
    Bytes bytes = unsealed(world.snapshot());
    // The mask of parts is followed by the last step's length, which Jolt would take for a billion constraints.
    const auto found = find_last(bytes, std::byte{7}, 1.0F / 60);
    ASSERT_FALSE(found.empty());
    for (int mask = 0; mask < 16; ++mask) {
        found.front() = static_cast<std::byte>(mask);
        EXPECT_EQ(static_cast<bool>(world.restore(sealed(snapshot_format, bytes))), mask == 7) << mask;
    }
}

TEST(Findings, ASnapshotWithADestructibleInAnAbsurdPoseIsRefused) {
    World world = small_world(NetworkRole::authority);
    const AssetPtr block = must(Asset::shatter(box_mesh(Vec3(1)), {.kind = Pattern::grid, .counts = {1, 2, 1}}));
    must(world.add(DestructibleDef{.asset = block, .pose = {{1.23F, 4.56F, 0}}}));
    ASSERT_TRUE(ok(world.step()));
    ASSERT_TRUE(ok(world.step()));  // Its body has fallen, so only the destructible holds this place.
    EXPECT_TRUE(ok(world.restore(with_replaced(world, 4.56F, 4.57F))));
    EXPECT_TRUE(fails_with(world.restore(with_replaced(world, 4.57F, 3e38F)), "damaged"));
}

/// The phase of a gust comes from the cable's place.
TEST(Findings, AGustyCableThatASnapshotPutsFarAwayRunsOn) {
    World world = small_world(NetworkRole::authority);
    const CableId cable = must(world.add(CableDef{
        .start = Attachment{.frame = {{1.23F, 3, 0}}}, .length = 2, .properties = {.wind = {5, 0, 0}, .gusts = 1}}));
    ASSERT_TRUE(ok(world.restore(with_replaced(world, double{1.23F}, 1e143))));
    EXPECT_EQ(runs_on(world).fault, "");
    for (const Vec3& point : world.cables().points(cable)) EXPECT_TRUE(is_finite(point));
}

}  // namespace
}  // namespace sunder::fuzz
