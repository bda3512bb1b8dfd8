// Glass that follows a surface.
#include "capi/host.h"

#include <array>

namespace sunder::test {
namespace {

using CurvedGlass = Host;

TEST_F(CurvedGlass, CracksLieOnTheSurfaceAndStartAtTheHit) {
    // A square metre that slopes, so that z is 2 + 0.75 y.
    const std::array<SunderVec3, 4> corners{{{0, 0, 2}, {1, 0, 2}, {1, 0.8F, 2.6F}, {0, 0.8F, 2.6F}}};
    const std::array<uint32_t, 6> indices{0, 1, 2, 0, 2, 3};
    SunderMesh surface;
    OK(sunder_mesh_init(&surface, sizeof(surface)));
    surface.vertex_count = 4;
    surface.triangle_count = 2;
    surface.positions = corners.data();
    surface.indices = indices.data();
    SunderGlassDef def;
    OK(sunder_glass_def_init(&def, sizeof(def)));
    def.surface = &surface;
    SunderGlass glass{};
    OK(sunder_glass_create(context, &def, &glass));
    double area = 0;
    OK(sunder_glass_area(glass, &area));
    EXPECT_NEAR(area, 1, 1e-6);

    SunderGlassHit hit;
    OK(sunder_glass_hit_init(&hit, sizeof(hit)));
    hit.point = {0.3F, 0.4F};
    hit.z = 2.3F;
    SunderGlassBreak result{};
    OK(sunder_glass_crack(glass, &hit, &result));
    const auto cracks = all<SunderCrack>(sunder_glass_cracks, glass);
    const auto depths = all<SunderCrackDepth>(sunder_glass_crack_depths, glass, SunderFlag{0});
    ASSERT_EQ(depths.size(), cracks.size());
    ASSERT_GT(cracks.size(), 18U);
    for (size_t i = 0; i < cracks.size(); ++i) EXPECT_NEAR(depths[i].from_z, 2 + 0.75 * cracks[i].from.y, 1e-5);

    SunderGlassPlace place{};
    OK(sunder_glass_nearest(glass, {0.3F, -0.2F, 3.1F}, &place));
    EXPECT_NEAR(place.point.y, 0.4, 1e-5);
    EXPECT_NEAR(place.normal.z, 0.8, 1e-5);
    uint32_t shard = 0;
    OK(sunder_glass_shard_near(glass, place.point, &shard));
    EXPECT_NEAR(all<SunderShard>(sunder_glass_shards, glass).at(shard).center.x, 0.3, 0.1);
    OK(sunder_glass_break_destroy(result));
    OK(sunder_glass_destroy(glass));
}

}  // namespace
}  // namespace sunder::test
