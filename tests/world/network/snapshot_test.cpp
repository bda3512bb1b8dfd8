// Snapshots of glass, a structure, a cable and a ragdoll together.
#include "street.h"

#include <cstdlib>
#include <fstream>
#include <iterator>

namespace sunder::test {
namespace {

constexpr int mid_collapse = 40;
const std::string handover = SUNDER_THIS_PROGRAM ".snapshot";
const std::string kept = "tests/kept/version_1/street.snapshot";

void save(const std::string& path, const std::vector<std::byte>& bytes) {
    std::ofstream(path, std::ios::binary)
        .write(reinterpret_cast<const char*>(bytes.data()), static_cast<std::streamsize>(bytes.size()));
}

std::vector<std::byte> load(const std::string& path) {
    std::ifstream file(path, std::ios::binary);
    std::vector<std::byte> bytes;
    for (std::istreambuf_iterator<char> at(file), end; at != end; ++at) bytes.push_back(static_cast<std::byte>(*at));
    return bytes;
}

TEST(StreetSnapshot, RestoreAndContinueEqualsTheUninterruptedRun) {
    Street straight;
    Street interrupted;
    for (int round = 0; round < 25; ++round) {
        Street fresh;
        ASSERT_TRUE(ok(fresh.world.restore(interrupted.world.snapshot())));
        interrupted.world = std::move(fresh.world);
        for (Street* street : {&straight, &interrupted}) street->play(round < 12 ? 7 : 17);
        ASSERT_EQ(interrupted.world.hash(), straight.world.hash()) << straight.world.step_count();
    }
    EXPECT_TRUE(std::ranges::equal(interrupted.events, straight.events, {}, &Event::point, &Event::point));
    EXPECT_GT(straight.count(EventType::broke), 4U);
}

/// The next test runs this one in a process of its own.
TEST(StreetSnapshot, DISABLED_GoOnFromTheFile) {
    Street street;
    ASSERT_TRUE(ok(street.world.restore(load(handover))));
    street.play(120);
    const std::uint64_t hash = street.world.hash();
    const auto bytes = std::as_bytes(std::span(&hash, 1));
    save(handover, {bytes.begin(), bytes.end()});
}

TEST(StreetSnapshot, AnotherProcessGoesOnToTheSameBits) {
    Street street;
    street.play(mid_collapse);
    ASSERT_GT(street.world.physics().awake_count(), 20U);
    save(handover, street.world.snapshot());
    const char* command = "\"" SUNDER_THIS_PROGRAM "\" --gtest_also_run_disabled_tests --gtest_filter=*GoOnFromTheFile";
    ASSERT_EQ(std::system(command), 0);  // NOLINT(bugprone-command-processor): it runs this program.
    street.play(120);
    const std::uint64_t hash = street.world.hash();
    EXPECT_TRUE(std::ranges::equal(load(handover), std::as_bytes(std::span(&hash, 1))));
}

TEST(StreetSnapshot, TheKeptFileStillOpens) {
    Street street;
    ASSERT_TRUE(ok(street.world.restore(load(kept))));
    EXPECT_EQ(street.world.step_count(), std::uint64_t{mid_collapse});
    EXPECT_LT(must(street.world.destructibles().integrity(street.tower)), 90);
    EXPECT_GT(street.world.panes().glass(street.pane)->shards().size(), 5U);
    street.play(120);
    EXPECT_EQ(street.world.cables().strand_count(street.wire), 2U);
}

TEST(StreetSnapshot, OneForAnotherAssetChangesNothing) {
    Street saved;
    saved.play(mid_collapse);
    Street other({}, {0, 0, 6}, 9);
    Street untouched({}, {0, 0, 6}, 9);
    for (Street* street : {&other, &untouched}) street->play(25);
    EXPECT_TRUE(fails_with(other.world.restore(saved.world.snapshot()), "another asset"));
    for (Street* street : {&other, &untouched}) street->play(25);
    EXPECT_EQ(other.world.hash(), untouched.world.hash());
}

TEST(ServerMode, BuildsNoMeshesAndSimulatesTheSame) {
    Street client;
    Street server({.server = true});
    for (Street* street : {&client, &server}) street->play(150);
    EXPECT_EQ(server.world.hash(), client.world.hash());
    std::vector<PanePiece> pieces;
    ASSERT_TRUE(ok(server.world.panes().list_pieces(server.pane, pieces)));
    ASSERT_GT(pieces.size(), 5U);
    for (const PanePiece& piece : pieces) EXPECT_EQ(piece.mesh, nullptr);
}

}  // namespace
}  // namespace sunder::test
