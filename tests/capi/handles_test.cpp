// The lives of handles, and conversions between spaces.
#include "capi/host.h"

namespace sunder::test {
namespace {

using CHandles = Host;

TEST_F(CHandles, EachIsDestroyedOnce) {
    EXPECT_EQ(sunder_api_version(), SUNDER_API_VERSION);
    const auto world = get<SunderWorld>(sunder_world_create, context, nullptr);
    const SunderShape ball{.kind = SUNDER_SHAPE_SPHERE, .radius = 1};
    SunderWreckDef wreck = defaults(sunder_wreck_def_init);
    wreck.asset = asset();
    EXPECT_TRUE(goes_once(sunder_packets_destroy, get<SunderPackets>(sunder_replication_records, world, 0U)));
    EXPECT_TRUE(goes_once(sunder_world_destroy, world));
    EXPECT_TRUE(goes_once(sunder_body_setup_destroy, get<SunderBodySetup>(sunder_make_setup, context, &ball, 1U)));
    EXPECT_TRUE(goes_once(sunder_outbox_destroy, get<SunderOutbox>(sunder_outbox_create, context, nullptr)));
    EXPECT_TRUE(goes_once(sunder_harm_destroy, get<SunderHarm>(sunder_harm_create, context)));
    EXPECT_TRUE(
        goes_once(sunder_job_destroy, get<SunderJob>(sunder_shatter_later, solid(), nullptr, nullptr, nullptr)));
    EXPECT_TRUE(
        goes_once(sunder_cable_solver_destroy, get<SunderCableSolver>(sunder_cable_solver_create, context, nullptr)));
    EXPECT_TRUE(
        goes_once(sunder_cable_tube_destroy, get<SunderCableTube>(sunder_cable_tube_create, context, nullptr, 3U)));
    EXPECT_TRUE(goes_once(
        sunder_structure_destroy,
        get<SunderStructure>(sunder_wreck_structure, get<SunderWreck>(sunder_wreck_create, context, &wreck))));
}

/// A host in centimetres whose Y and Z are Sunder's Z and Y, so it is left-handed.
TEST(CConventions, SwapAxesAndScaleLengths) {
    SunderConventions host = defaults(sunder_conventions_init);
    host.axes[1] = SUNDER_AXIS_PLUS_Z;
    host.axes[2] = SUNDER_AXIS_PLUS_Y;
    host.units_per_metre = 100;

    SunderDVec3 point{1, 2, 3};
    OK(sunder_convert_points(&host, SUNDER_WAY_TO_HOST, &point, 1));
    EXPECT_TRUE(is_at(point, {100, 300, 200}));
    SunderAabb box{{-100, -200, -300}, {100, 200, 300}};
    OK(sunder_convert_bounds(&host, SUNDER_WAY_FROM_HOST, &box, 1));
    EXPECT_TRUE(is_at(box.min, {-1, -3, -2}));
    SunderVec4 tangent{0, 1, 0, 1};
    OK(sunder_convert_tangents(&host, SUNDER_WAY_TO_HOST, &tangent, 1));
    EXPECT_TRUE(is_at(tangent, {0, 0, 1}));
    EXPECT_EQ(tangent.w, -1) << "a mirror turns the bitangent round";

    // A turn about Y is one about Z, and in a mirror goes the other way.
    SunderQuat turn{0, 0.6F, 0, 0.8F};
    OK(sunder_convert_rotations(&host, SUNDER_WAY_TO_HOST, &turn, 1));
    EXPECT_NEAR(turn.z / turn.w, -0.75, 1e-6);
    SunderTransform transform{{1, 2, 3}, {}, {4, 5, 6}};
    OK(sunder_convert_transforms(&host, SUNDER_WAY_TO_HOST, &transform, 1));
    EXPECT_TRUE(is_at(transform.position, {100, 300, 200}));
    EXPECT_TRUE(is_at(transform.scale, {4, 6, 5}));
    SunderMat4 matrix{{4, 0, 0, 0}, {0, 5, 0, 0}, {0, 0, 6, 0}, {1, 2, 3, 1}};
    OK(sunder_convert_matrices(&host, SUNDER_WAY_TO_HOST, &matrix, 1));
    EXPECT_TRUE(is_at(matrix.y, {0, 6, 0}));
    EXPECT_TRUE(is_at(matrix.w, {100, 300, 200}));
}

}  // namespace
}  // namespace sunder::test
