// Each limit of docs/limits.md is refused just past it, with 4 GB of address space.
#include "sunder/core/limits.h"

#include "core/errors.h"
#include "io/sites_file.h"
#include "sunder/fracture/fracture.h"
#include "sunder/io/files.h"
#include "sunder/io/images.h"
#include "sunder/io/model.h"
#include "sunder/mesh/primitives.h"
#include "sunder/scene/player.h"
#include "sunder/world/cables.h"
#include "sunder/world/chains.h"
#include "sunder/world/destructibles.h"
#include "sunder/world/panes.h"
#include "support/results.h"
#include "support/scratch_folder.h"

#ifdef SUNDER_CAP_ADDRESS_SPACE
#include <sys/resource.h>
#endif

namespace sunder::test {
namespace {

class Limits : public testing::Test {
protected:
    static void SetUpTestSuite() {
#ifdef SUNDER_CAP_ADDRESS_SPACE
        const rlimit cap{4'000'000'000, 4'000'000'000};
        ASSERT_EQ(setrlimit(RLIMIT_AS, &cap), 0);
#endif
    }

    static Result<Player> scene(std::string_view keys) {
        return Player::parse(text(R"({"version": 1, )", keys, "}"), "scene.json");
    }

    static std::string repeated(std::string_view part, std::size_t count) {
        std::string all;
        for (std::size_t i = 0; i < count; ++i) all += part;
        return all;
    }

    ScratchFolder folder;
};

TEST_F(Limits, FileSize) {
    const std::string path = folder.write("large.obj", "");
    std::filesystem::resize_file(path, limits::file_bytes + 1);
    EXPECT_TRUE(fails_with(read_file(path), "1024 MiB"));
    EXPECT_TRUE(fails_with(load_model(path), "1024 MiB"));
    EXPECT_TRUE(fails_with(load_sites(path), "1024 MiB"));
    EXPECT_TRUE(fails_with(Player::load(path), "1024 MiB"));
}

TEST_F(Limits, Triangles) {
    Mesh mesh = box_mesh(Vec3(1));
    mesh.triangles.resize(limits::triangles + 1);
    EXPECT_TRUE(fails_with(Solid::prepare(mesh), "10000000"));
    EXPECT_TRUE(fails_with(make_setup(TriangleMesh{mesh.positions, std::move(mesh.triangles)}), "10000000"));
}

TEST_F(Limits, DistanceFromTheOrigin) {
    Mesh mesh = box_mesh(Vec3(1));
    mesh.positions[0].x = 1.01F * limits::coordinate;
    EXPECT_TRUE(fails_with(Solid::prepare(mesh), "1e+09"));
    World world = must(World::create());
    EXPECT_TRUE(fails_with(world.add(BodyDef{must(make_setup(Box())), {mesh.positions[0]}}), "1e+09"));
}

TEST_F(Limits, Pieces) {
    const Solid cube = must(Solid::prepare(box_mesh(Vec3(1))));
    EXPECT_TRUE(fails_with(shatter(cube, {.pieces = limits::pieces + 1}), "200000"));
    EXPECT_TRUE(fails_with(shatter(cube, {.kind = Pattern::grid, .counts = {1U << 31, 1U << 31, 4}}), "200000"));
    EXPECT_TRUE(fails_with(parse_sites(repeated("0 0 0\n", limits::pieces + 1)), "200000"));
}

TEST_F(Limits, TextureSide) {
    Image row{.width = limits::image_side, .height = 1};
    row.pixels.resize(std::size_t{4} * row.width);
    EXPECT_TRUE(ok(open_image(must(encode_png(row)))));
    row.pixels.resize(std::size_t{4} * ++row.width);
    const Result<std::vector<std::byte>> png = encode_png(row);
    EXPECT_TRUE(png ? fails_with(open_image(*png), "16384") : fails_with(png, "16384"));
}

TEST_F(Limits, Nesting) {
    const std::size_t inner = limits::nesting;
    EXPECT_TRUE(fails_with(scene(R"("objects": )" + repeated("[", inner) + repeated("]", inner)), "limit of 64"));

    std::string keys;
    for (int key = 0; key <= 10'000; ++key) keys += text('"', key, R"(": 0, )");
    EXPECT_TRUE(fails_with(scene(keys + R"("objects": [])"), "over 10000 keys"));

    std::string nodes;
    for (int child = 1; child <= 1024; ++child) nodes += text(R"({"children": [)", child, "]},");
    const std::string gltf = text(R"({"asset": {"version": "2.0"}, "nodes": [)", nodes, "{}]}");
    EXPECT_TRUE(fails_with(load_model(folder.write("deep.gltf", gltf)), "1024"));
}

TEST_F(Limits, SceneLengthAndObjects) {
    EXPECT_TRUE(ok(scene(R"("rate": 100, "duration": 10000)")));
    EXPECT_TRUE(fails_with(scene(R"("rate": 100, "duration": 10000.01)"), "1000000 steps"));
    EXPECT_TRUE(fails_with(scene(R"("objects": [{"name": "ball", "type": "body", "shape": {"sphere": 1},
        "repeat": {"count": [11, 9091, 1], "spacing": [2, 2, 2]}}])"),
                           "100000"));
}

TEST_F(Limits, BodiesAndContacts) {
    EXPECT_TRUE(ok(World::create({.physics = {.max_bodies = limits::bodies, .max_contacts = 2 * limits::bodies}})));
    EXPECT_TRUE(fails_with(World::create({.physics = {.max_bodies = limits::bodies + 1}}), "1e+06"));
    EXPECT_TRUE(fails_with(World::create({.physics = {.max_contacts = 2 * limits::bodies + 1}}), "2e+06"));
}

TEST_F(Limits, ThingsInAWorld) {
    World world = must(World::create());
    EXPECT_TRUE(fails_with(world.add(CableDef{.segments = limits::segments + 1}), "4096"));
    EXPECT_TRUE(fails_with(world.add(ChainDef{.bones = 257}), "256"));
    EXPECT_TRUE(fails_with(validate(Skeleton{std::vector<Bone>(limits::bones + 1)}), "4096"));
    EXPECT_TRUE(fails_with(world.add(PaneDef{.glass = {.shape = {std::vector<DVec2>(4097)}}}), "4096"));
    const AssetPtr asset = must(Asset::shatter(box_mesh(Vec3(1)), {.pieces = 2}));
    EXPECT_TRUE(fails_with(world.add(DestructibleDef{.asset = asset, .refracture = {.depth = 9}}), "8"));
    for (std::uint32_t i = 0; i < max_custom_channels; ++i) must(world.physics().add_channel(text("channel ", i)));
    EXPECT_TRUE(fails_with(world.physics().add_channel("one more"), "32"));
}

TEST_F(Limits, Threads) {
    EXPECT_LE(ThreadPool(1'000'000).worker_count(), limits::threads);
}

}  // namespace
}  // namespace sunder::test
