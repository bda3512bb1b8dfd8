#include "sunder/mesh/conventions.h"

#include "sunder/fracture/fracture.h"
#include "sunder/mesh/attributes.h"
#include "sunder/mesh/colliders.h"
#include "sunder/mesh/mass.h"
#include "support/results.h"

namespace sunder::test {
namespace {

/// No rotation or mirror maps it onto itself.
Mesh lopsided() {
    Mesh mesh{.positions = {{0.1F, 0.2F, 0.3F}, {1, 0, 0}, {0, 2, 0}, {0, 0, 3}},
              .triangles = {{0, 2, 1}, {0, 1, 3}, {0, 3, 2}, {1, 2, 3}}};
    recompute_tangents(mesh);
    return mesh;
}

testing::AssertionResult near(const Vec3& a, const Vec3& b) {
    if (glm::distance(a, b) <= 1e-4F * glm::length(b)) return testing::AssertionSuccess();
    return testing::AssertionFailure() << a.x << " " << a.y << " " << a.z << " is not " << b.x << " " << b.y << " "
                                       << b.z;
}

struct Host {
    const char* name;
    Conventions conventions;
    Vec3 one_two_three;  ///< Where it has Sunder's (1, 2, 3).
    bool reversed;
    float front;  ///< The sign of cross(b - a, c - a) along the outward normal, for a face that it draws.
};

class Preset : public testing::TestWithParam<Host> {
protected:
    const Host& host = GetParam();
    const Conversion out = must(Conversion::to_host(host.conventions));
    const Pose pose{{1, -2, 0.5F}, from_euler({0.3F, 1.1F, -0.7F})};
    const Vec3 arm{0.4F, 0.9F, -1.3F};
};

TEST_P(Preset, PlacesALopsidedMeshAndKeepsItFacingOut) {
    const Mesh source = lopsided();
    const Mesh mesh = out.mesh(source);
    EXPECT_EQ(out.point(Vec3(1, 2, 3)), host.one_two_three);
    Vec3 middle{0};
    for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
        Vec3 expected;
        for (int axis = 0; axis < 3; ++axis) {
            const float unit = host.conventions.units_per_metre;
            const float which = host.one_two_three[axis] / unit;
            expected[axis] = std::copysign(unit, which) * source.positions[i][static_cast<int>(std::abs(which)) - 1];
        }
        EXPECT_TRUE(near(mesh.positions[i], expected));
        middle += expected / static_cast<float>(mesh.positions.size());
    }
    for (std::size_t t = 0; t < mesh.triangles.size(); ++t) {
        const auto [a, b, c] = mesh.triangles[t];
        EXPECT_EQ(source.triangles[t], host.reversed ? (Triangle{a, c, b}) : (Triangle{a, b, c}));
        const Vec3 face = glm::cross(mesh.positions[b] - mesh.positions[a], mesh.positions[c] - mesh.positions[a]);
        EXPECT_GT(host.front * glm::dot(face, mesh.positions[a] - middle), 0);
        EXPECT_TRUE(near(mesh.normals[a], host.front * glm::normalize(face)));
    }
}

TEST_P(Preset, KeepsTheBitangentAndComesBack) {
    const Mesh source = lopsided();
    const Mesh mesh = out.mesh(source);
    const Mesh back = must(Conversion::from_host(host.conventions)).mesh(mesh);
    const auto bitangent = [](const Mesh& of, std::size_t i) {
        return of.tangents[i].w * glm::cross(of.normals[i], Vec3(of.tangents[i]));
    };
    for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
        EXPECT_TRUE(near(bitangent(mesh, i), out.direction(bitangent(source, i))));
        EXPECT_TRUE(near(back.positions[i], source.positions[i]));
        const float v = source.uv_sets[0][i].y;
        EXPECT_EQ(mesh.uv_sets[0][i].y, host.conventions.v_up ? 1 - v : v);
    }
    EXPECT_EQ(back.triangles, source.triangles);
    EXPECT_EQ(back.tangents, source.tangents);
}

TEST_P(Preset, PlacingThenConvertingIsConvertingThenPlacing) {
    const Transform placed{pose.position, pose.rotation, {2, -3, 0.5F}};
    const Vec3 expected = out.point(placed.apply(arm));
    EXPECT_TRUE(near(out.pose(pose).apply(out.point(arm)), out.point(pose.apply(arm))));
    EXPECT_TRUE(near(out.transform(placed).apply(out.point(arm)), expected));
    EXPECT_TRUE(near(Vec3(out.matrix(to_matrix(placed)) * Vec4(out.point(arm), 1)), expected));
    EXPECT_EQ(out.bounds(bounds(lopsided())), bounds(out.mesh(lopsided())));
    EXPECT_TRUE(near(out.size(bounds(lopsided()).size()), bounds(out.mesh(lopsided())).size()));
    EXPECT_TRUE(out.bounds({}).empty());
}

TEST_P(Preset, TheLawsOfMotionHoldInTheHostsSpace) {
    const Vec3 spin{2, -1, 0.5F};
    const Vec3 kick{-3, 4, 7};
    const Mat3 inertia(volume_properties(lopsided()).inertia);
    EXPECT_TRUE(near(glm::cross(out.angular_velocity(spin), out.point(arm)), out.velocity(glm::cross(spin, arm))));
    EXPECT_TRUE(near(glm::cross(out.point(arm), out.impulse(kick)), out.angular_impulse(glm::cross(arm, kick))));
    EXPECT_TRUE(near(out.inertia(inertia) * out.angular_velocity(spin), out.angular_impulse(inertia * spin)));
}

TEST_P(Preset, ConvertsEverythingAboutAFracture) {
    Fragments source = must(shatter(must(Solid::prepare(lopsided())), {.pieces = 3}));
    ASSERT_TRUE(ok(add_colliders(source.pieces)));
    const Fragments fragments = out.fragments(source);
    for (const Piece& piece : fragments.pieces) {
        const VolumeProperties measured = volume_properties(piece.mesh);
        EXPECT_NEAR(host.front * measured.volume / piece.volume, 1, 1e-4);
        EXPECT_TRUE(near(Mat3(measured.inertia * (piece.mass / measured.volume)) * arm, piece.inertia * arm));
        const Hull& hull = piece.hulls.front();
        EXPECT_GT(host.front * volume_properties(hull).volume, 0);
        const HullFace& face = hull.faces.front();
        EXPECT_NEAR(glm::dot(face.normal, hull.points[hull.corners[face.first]]), face.offset, out.length(1e-4F));
    }
    const Bond& bond = fragments.bonds.front();
    EXPECT_GT(glm::dot(DVec3(bond.normal), fragments.pieces[bond.b].center - fragments.pieces[bond.a].center), 0);
    EXPECT_FLOAT_EQ(bond.area, out.length(out.length(source.bonds.front().area)));
    EXPECT_LT(glm::length(bond.section * bond.normal), 1e-3F * glm::length(bond.section * arm));
}

constexpr Conventions cycled{{SignedAxis::minus_z, SignedAxis::plus_x, SignedAxis::plus_y}, 4, Winding::clockwise};

INSTANTIATE_TEST_SUITE_P(Hosts, Preset,
                         testing::Values(Host{"unreal", conventions::unreal, {100, 300, 200}, false, -1},
                                         Host{"unity", conventions::unity, {-1, 2, 3}, true, 1},
                                         Host{"godot", conventions::godot, {1, 2, 3}, true, -1},
                                         Host{"cycled", cycled, {-12, 4, 8}, true, 1}),
                         [](const auto& host) { return host.param.name; });

TEST(Conventions, RefusesWhatIsNoSpace) {
    EXPECT_TRUE(fails_with(Conversion::to_host({.axes = {SignedAxis::plus_x, SignedAxis::minus_x}}), "once"));
    EXPECT_TRUE(fails_with(Conversion::from_host({.units_per_metre = 0}), "units_per_metre"));
    EXPECT_TRUE(fails_with(conventions_named("unreel"), "unreal"));
    EXPECT_EQ(must(conventions_named("unity")), conventions::unity);
}

}  // namespace
}  // namespace sunder::test
