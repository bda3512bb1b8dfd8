// The rules that hold for every call, and conventions.
#include "capi/host.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <span>

namespace sunder::test {
namespace {

using Rules = Host;

size_t piece_count(SunderFragments fragments) {
    return all<SunderPiece>(sunder_fragments_pieces, fragments).size();
}

TEST_F(Rules, ASmallerDefTakesDefaultsForWhatItLacks) {
    SunderPatternDef old;
    std::memset(&old, 0xFF, sizeof(old));
    OK(sunder_pattern_def_init(&old, offsetof(SunderPatternDef, clusters)));
    EXPECT_EQ(old.pieces, 50);
    EXPECT_EQ(old.clusters, 0xFFFFFFFF) << "it wrote past the size";
    old.pieces = 9;
    EXPECT_EQ(piece_count(get<SunderFragments>(sunder_shatter, solid(), &old, nullptr)), 9);
}

TEST_F(Rules, ALargerDefWorksUntilItSetsWhatIsUnknown) {
    struct {
        SunderPatternDef def;
        uint64_t later = 5;
    } grown;
    OK(sunder_pattern_def_init(&grown.def, sizeof(grown)));
    EXPECT_EQ(grown.later, 0);
    auto fragments = get<SunderFragments>(sunder_shatter, solid(), &grown.def, nullptr);
    EXPECT_EQ(piece_count(fragments), 50);
    grown.later = 1;
    EXPECT_TRUE(refused(sunder_shatter(solid(), &grown.def, nullptr, &fragments), SUNDER_NEWER_VERSION, "later"));
    EXPECT_EQ(fragments.bits, 0);
}

TEST_F(Rules, NamesTheFieldThatIsAtFault) {
    SunderFragments out;
    const auto shatter_with = [&](const SunderPatternDef& def) { return sunder_shatter(solid(), &def, nullptr, &out); };
    constexpr uint32_t size = sizeof(SunderPatternDef);
    const SunderDVec3 site{};
    EXPECT_TRUE(refused(shatter_with({}), SUNDER_INVALID_ARGUMENT, "struct_size"));
    EXPECT_TRUE(refused(shatter_with({.struct_size = size, .kind = 256}), SUNDER_INVALID_ARGUMENT, "`kind` is 256"));
    EXPECT_TRUE(refused(shatter_with({.struct_size = size, .sites_count = 3}), SUNDER_INVALID_ARGUMENT, "`sites`"));
    EXPECT_TRUE(refused(shatter_with({.struct_size = size, .sites_count = ~0U, .sites = &site}), SUNDER_LIMIT_EXCEEDED,
                        "`sites`"));
    EXPECT_TRUE(refused(sunder_shatter(solid(), nullptr, nullptr, nullptr), SUNDER_INVALID_ARGUMENT, "null"));
    EXPECT_TRUE(refused(sunder_slice(solid(), {NAN}, {1}, nullptr, &out), SUNDER_INVALID_ARGUMENT, "sunder_slice: "));
    EXPECT_EQ(logged.size(), 6);
    EXPECT_EQ(logged.back(), sunder_last_error());
    SunderSolid none;
    EXPECT_NE(sunder_solid_prepare(context, nullptr, nullptr, &none), SUNDER_OK);
}

TEST_F(Rules, NullStaleAndMistypedHandlesAreErrors) {
    double volume = 0;
    const SunderSolid first = solid();
    EXPECT_TRUE(refused(sunder_solid_volume({}, &volume), SUNDER_STALE_ID, "SunderSolid"));
    EXPECT_EQ(sunder_world_step({first.bits}), SUNDER_STALE_ID);
    OK(sunder_solid_destroy(first));
    const SunderSolid second = solid();
    EXPECT_EQ(sunder_solid_volume(first, &volume), SUNDER_STALE_ID);
    EXPECT_EQ(sunder_solid_destroy(first), SUNDER_STALE_ID);
    EXPECT_NEAR(get<double>(sunder_solid_volume, second), 2, 1e-9);
}

TEST_F(Rules, ContextsKeepApartAndTakeTheirHandlesWithThem) {
    const auto other = get<SunderContext>(sunder_context_create, nullptr);
    const auto glass = get<SunderGlass>(sunder_glass_create, other, nullptr);
    SunderWreckDef def = defaults(sunder_wreck_def_init);
    def.asset = asset();
    SunderWreck wreck;
    EXPECT_TRUE(refused(sunder_wreck_create(other, &def, &wreck), SUNDER_INVALID_ARGUMENT, "another context"));
    OK(sunder_context_destroy(other));
    EXPECT_EQ(sunder_glass_destroy(glass), SUNDER_STALE_ID);
    EXPECT_EQ(sunder_wreck_create(other, &def, &wreck), SUNDER_STALE_ID);
    OK(sunder_wreck_create(context, &def, &wreck));
}

TEST_F(Rules, AShortArrayIsFilledAndNoMore) {
    const auto fragments = get<SunderFragments>(sunder_shatter, solid(), nullptr, nullptr);
    std::array<SunderPiece, 3> pieces{};
    uint32_t count = 0;
    EXPECT_EQ(sunder_fragments_pieces(fragments, pieces.data(), 2, &count), SUNDER_INCOMPLETE);
    EXPECT_EQ(count, 50);
    EXPECT_GT(pieces[1].mass, 0);
    EXPECT_EQ(pieces[2].mass, 0);

    SunderVec3 position{7};
    SunderMeshBuffer buffer{.struct_size = sizeof(buffer), .vertex_capacity = 1, .positions = &position};
    EXPECT_EQ(sunder_fragments_mesh(fragments, 0, &buffer), SUNDER_INCOMPLETE);
    EXPECT_EQ(buffer.vertex_count, pieces[0].vertex_count);
    EXPECT_EQ(position.x, 7);
    EXPECT_TRUE(refused(sunder_fragments_mesh(fragments, 50, &buffer), SUNDER_INVALID_ARGUMENT, "no piece 50"));
}

TEST_F(Rules, TheHooksGetTheMemoryAndTheTasks) {
    const SunderSolid whole = solid();
    const uint64_t before = bytes;
    const auto fragments = get<SunderFragments>(sunder_shatter, whole, nullptr, nullptr);
    EXPECT_GT(batches, 0);
    uint64_t least = 0;  // Half of these meshes were made on the hook's second thread.
    for (const SunderPiece& piece : all<SunderPiece>(sunder_fragments_pieces, fragments)) {
        least += 32 * piece.vertex_count + 12 * piece.triangle_count;
    }
    if (SUNDER_HOOKS_EVERY_BLOCK) {
        EXPECT_GT(bytes - before, least);
    }
    OK(sunder_fragments_destroy(fragments));
    EXPECT_EQ(bytes, before);

    get<SunderWorld>(sunder_world_create, context, nullptr);
    EXPECT_GT(bytes, 2 << 20) << "Jolt's scratch memory alone is more";
    EXPECT_TRUE(logged.empty());
}

TEST_F(Rules, TellsTheLogOfRepairs) {
    SunderMesh open = pyramid();
    --open.triangle_count;
    EXPECT_NEAR(get<double>(sunder_solid_volume, get<SunderSolid>(sunder_solid_prepare, context, &open, nullptr)), 2,
                1e-6);
    ASSERT_EQ(logged.size(), 1);
    EXPECT_NE(logged[0].find("capped"), std::string::npos);
}

TEST_F(Rules, HollowsASolidAndKnowsWhatIsDoubleSided) {
    SunderMesh mesh = pyramid();
    const auto volume_with = [&](const SunderRepairDef& def) {
        return get<double>(sunder_solid_volume, get<SunderSolid>(sunder_solid_prepare, context, &mesh, &def));
    };
    const double hollow = volume_with({.struct_size = sizeof(SunderRepairDef), .hollow = 0.05F});
    EXPECT_LT(hollow, 0.6);
    EXPECT_GT(volume_with({.struct_size = sizeof(SunderRepairDef), .hollow = 0.05F, .floors = 1}), hollow + 0.02);

    mesh.triangle_count = 5;
    const uint32_t material = 0;
    EXPECT_NEAR(volume_with({.struct_size = sizeof(SunderRepairDef)}), 2, 1e-5);
    EXPECT_LT(volume_with({.struct_size = sizeof(SunderRepairDef), .double_sided_count = 1, .double_sided = &material}),
              0.3);
}

TEST_F(Rules, ThreadsShareASolidAndSundersOwnPool) {
    SunderContextDef def = defaults(sunder_context_def_init);
    def.worker_count = 2;
    const auto pooled = get<SunderContext>(sunder_context_create, &def);
    const SunderMesh mesh = pyramid();
    const auto shared = get<SunderSolid>(sunder_solid_prepare, pooled, &mesh, nullptr);
    const auto work = [&] {
        for (int i = 0; i < 10; ++i)
            EXPECT_EQ(piece_count(get<SunderFragments>(sunder_shatter, shared, nullptr, nullptr)), 50);
    };
    std::thread second(work);
    work();
    second.join();
    OK(sunder_context_destroy(pooled));
}

std::array<float, 3> xyz(const SunderVec3& v) {
    return {v.x, v.y, v.z};
}

struct Engine {
    const char* name;
    std::array<float, 3> apex;
    std::array<uint32_t, 3> first_triangle;
    std::array<float, 3> spin;  ///< Of (1, 2, 3).
};

class Presets : public Host, public testing::WithParamInterface<Engine> {
protected:
    Presets() { EXPECT_EQ(sunder_conventions_named(GetParam().name, &host), SUNDER_OK); }

    SunderConventions host = defaults(sunder_conventions_init);
};

TEST_P(Presets, PlaceAndFaceALopsidedMesh) {
    std::array<SunderVec3, 5> positions{};
    std::array<uint32_t, 18> indices{};
    SunderMesh mesh = pyramid();
    SunderMeshBuffer buffer{.struct_size = sizeof(buffer),
                            .vertex_capacity = 5,
                            .triangle_capacity = 6,
                            .positions = positions.data(),
                            .indices = indices.data(),
                            .conventions = &host};
    OK(sunder_convert_mesh(&mesh, &buffer));
    EXPECT_EQ(xyz(positions[4]), GetParam().apex);
    EXPECT_TRUE(std::ranges::equal(GetParam().first_triangle, std::span(indices).first(3)));

    // Strict repair refuses a mesh that comes back inside out.
    mesh.positions = positions.data();
    mesh.indices = indices.data();
    mesh.conventions = &host;
    const SunderRepairDef strict{.struct_size = sizeof(strict), .strict = 1};
    const auto back = get<SunderSolid>(sunder_solid_prepare, context, &mesh, &strict);
    EXPECT_EQ(xyz(get<SunderAabb>(sunder_solid_bounds, back).max), (std::array<float, 3>{2, 3, 1}));

    const auto whole = get<SunderFragments>(sunder_separate, back, nullptr);
    const auto pieces =
        all<SunderPiece>(sunder_fragments_pieces, get<SunderFragments>(sunder_convert_fragments, whole, &host));
    EXPECT_NEAR(pieces[0].volume / std::pow(host.units_per_metre, 3), 2, 1e-6);
}

TEST_P(Presets, ConvertMotion) {
    SunderVec3 spin{1, 2, 3};
    OK(sunder_convert_vectors(&host, SUNDER_WAY_TO_HOST, SUNDER_QUANTITY_ANGULAR_VELOCITY, &spin, 1));
    EXPECT_EQ(xyz(spin), GetParam().spin);

    SunderVec3 impulse = pyramid().positions[4];
    SunderPose pose{impulse, {1, 2, 3, 4}};
    OK(sunder_convert_vectors(&host, SUNDER_WAY_TO_HOST, SUNDER_QUANTITY_IMPULSE, &impulse, 1));
    OK(sunder_convert_poses(&host, SUNDER_WAY_TO_HOST, &pose, 1));
    EXPECT_EQ(xyz(impulse), GetParam().apex);
    EXPECT_EQ(xyz(pose.position), GetParam().apex);
    EXPECT_EQ(xyz({pose.rotation.x, pose.rotation.y, pose.rotation.z}), GetParam().spin);
    OK(sunder_convert_poses(&host, SUNDER_WAY_FROM_HOST, &pose, 1));
    EXPECT_EQ(xyz(pose.position), xyz(pyramid().positions[4]));

    SunderMat3 inertia{{1, 0, 0}, {0, 2, 0}, {0, 0, 2}};
    OK(sunder_convert_inertias(&host, SUNDER_WAY_TO_HOST, &inertia, 1));
    EXPECT_EQ(inertia.z.z, 2 * host.units_per_metre * host.units_per_metre);
    EXPECT_EQ(sunder_convert_vectors(&host, SUNDER_WAY_TO_HOST, 99, &spin, 1), SUNDER_INVALID_ARGUMENT);
}

INSTANTIATE_TEST_SUITE_P(Engines, Presets,
                         testing::Values(Engine{"unreal", {50, 25, 300}, {0, 1, 2}, {-1, -3, -2}},
                                         Engine{"unity", {-0.5F, 3, 0.25F}, {0, 2, 1}, {1, -2, -3}},
                                         Engine{"godot", {0.5F, 3, 0.25F}, {0, 2, 1}, {1, 2, 3}}),
                         [](const auto& engine) { return engine.param.name; });

}  // namespace
}  // namespace sunder::test
