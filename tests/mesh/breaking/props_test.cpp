// Models as artists exported them. Set SUNDER_LONG_TESTS for five seeds, and for 300 pieces as well as 30.
#include "judge.h"
#include "looks.h"
#include "sunder/io/model.h"
#include "support/real_models.h"

namespace sunder::test {
namespace {

Mesh load(const std::string& name) {
    return merge_nodes(must(load_model(real_model(name), {.decode_textures = false})));
}

class Prop : public testing::TestWithParam<const char*> {};

TEST_P(Prop, IsRepairedAndBreaksIntoSoundPieces) {
    SKIP_WITHOUT_REAL_MODELS();
    const Mesh mesh = load(GetParam());
    const Solid solid = solid_of(mesh);
    EXPECT_EQ(solid.repairs().shells_overlapping, 0U);
    EXPECT_TRUE(is_closed(solid.surface().mesh));
    const bool long_run = std::getenv("SUNDER_LONG_TESTS") != nullptr;
    const int samples = std::clamp((long_run ? 2'000'000 : 200'000) / static_cast<int>(mesh.triangles.size()), 4, 600);
    const Mesh truth = std::string_view(GetParam()).ends_with("flipped.obj") ? load("awkward/cube.obj") : mesh;
    EXPECT_LE(share_misplaced(solid.surface().mesh, truth, samples), is_closed(truth) ? 0 : 0.02);

    for (std::uint64_t seed = 1; seed <= (long_run ? 5 : 1); ++seed) {
        EXPECT_TRUE(breaks_soundly(solid, 30, seed)) << "30 pieces, seed " << seed;
        if (!long_run) continue;
        EXPECT_TRUE(breaks_soundly(solid, 300, seed)) << "300 pieces, seed " << seed;
    }
}

INSTANTIATE_TEST_SUITE_P(Real, Prop,
                         testing::Values("barrel.glb", "bottle.glb", "building.glb", "bust.obj", "cad_block.stl",
                                         "cad_pocket.ply", "cesiumman.glb", "chest.glb", "fox.glb", "goathead.obj",
                                         "highrise.obj", "house.obj", "knight.glb", "koala.obj", "lantern.glb",
                                         "pillar.obj", "spot.obj", "statue.glb", "suzanne.glb", "teapot.stl",
                                         "teaset.glb", "torus.obj", "van.glb", "vase.fbx", "wall.glb", "wingnut.obj"));

INSTANTIATE_TEST_SUITE_P(Awkward, Prop,
                         testing::Values("awkward/cavity.obj", "awkward/cube.obj", "awkward/far_away.obj",
                                         "awkward/inside_out.obj", "awkward/ladder.obj", "awkward/no_bottom.obj",
                                         "awkward/one_face_flipped.obj", "awkward/overlapping.obj", "awkward/tiny.obj",
                                         "awkward/tube.obj", "awkward/u_prism.obj"));

TEST(Props, KeepTheirLooksSolidOrHollow) {
    SKIP_WITHOUT_REAL_MODELS();
    for (const char* name : {"barn.fbx", "crate.fbx", "ship_draco.gltf", "taxi.fbx", "wine_draco.gltf"}) {
        const Mesh mesh = load(name);
        for (const float share : {0.0F, 0.025F}) {
            const Solid solid = must(Solid::prepare(mesh, {.hollow = share * glm::length(bounds(mesh).size())}));
            EXPECT_LT(share_changed(mesh, solid.surface()), 0.002) << name;
            EXPECT_TRUE(breaks_soundly(solid, 20, 1)) << name;
        }
    }
}

TEST(Props, KeepTheirKnownVolumes) {
    SKIP_WITHOUT_REAL_MODELS();
    for (const auto& [name, volume] : {std::pair{"cad_block.stl", 11.6277}, {"awkward/overlapping.obj", 1.3125}}) {
        EXPECT_TRUE(are_sound(must(shatter(solid_of(load(name)), {.pieces = 30})), volume, 1e-5)) << name;
    }
}

}  // namespace
}  // namespace sunder::test
