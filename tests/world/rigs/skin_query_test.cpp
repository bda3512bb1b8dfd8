#include "core/random.h"
#include "world/rigs/yard.h"

namespace sunder::test {
namespace {

/// By Möller and Trumbore, over every triangle. Infinity for a miss.
double distance_along(const Ray& ray, const Mesh& mesh, const Transform& place) {
    double nearest = infinity;
    const DVec3 way = glm::normalize(DVec3(ray.direction));
    for (const Triangle& triangle : mesh.triangles) {
        const auto corner = [&](int i) { return DVec3(place.apply(mesh.positions[triangle[i]])); };
        const DVec3 u = corner(1) - corner(0);
        const DVec3 v = corner(2) - corner(0);
        const DVec3 from = DVec3(ray.from) - corner(0);
        const double volume = glm::dot(u, glm::cross(way, v));
        const double s = glm::dot(from, glm::cross(way, v)) / volume;
        const double t = glm::dot(way, glm::cross(from, u)) / volume;
        if (s >= 0 && t >= 0 && s + t <= 1) nearest = std::min(nearest, glm::dot(v, glm::cross(from, u)) / volume);
    }
    return nearest;
}

TEST(SkinQuery, AComplexRayAgreesWithTheSkinnedMesh) {
    for (const BoneBodies bodies : {BoneBodies::none, BoneBodies::following}) {
        Yard yard({.root = {{3, 0.5F, -2}, from_euler({0, 1, 0})},
                   .mesh_in_root = {.scale = {-1.2F, 1.2F, 1.2F}},
                   .bodies = bodies});
        yard.run(0.3F);
        const Rig& rig = figure_asset()->rig();
        const Mesh mesh = must(skinned_mesh(rig.skeleton, rig.skin, must(yard.characters.pose(yard.player))));
        Random random(7);
        int hits = 0;
        for (int i = 0; i < 60; ++i) {
            const Vec3 aim{random.between(2.7F, 3.3F), random.between(0.6F, 2.6F), -2};
            const Vec3 back{random.between(-2.0F, 2.0F), random.between(0.0F, 1.0F), 3};
            const Ray ray{aim + back, -back, 5};
            const std::optional<Hit> hit = yard.world.physics().cast_ray(ray, {.complex = true});
            const double truth = distance_along(ray, mesh, yard.state().mesh_in_world);
            const bool met = hit && owner_of(hit->body, hit->tag) == ObjectId(yard.player);
            ASSERT_EQ(met, truth < infinity) << i;
            if (!met) continue;
            ++hits;
            EXPECT_NEAR(hit->distance, truth, 1e-4);
            EXPECT_LT(glm::dot(hit->normal, ray.direction), 0);
        }
        EXPECT_GT(hits, 20);
    }
}

TEST(SkinQuery, EveryKindOfQueryNamesTheBone) {
    Yard yard;
    const Physics& physics = yard.world.physics();
    const std::uint32_t head = must(find_bone(figure_asset()->rig().skeleton, "head"));
    const Vec3 above = yard.at("head") + Vec3(0, 1, 0);
    const std::optional<Hit> ray = physics.cast_ray({above, {0, -1, 0}}, {.complex = true});
    const std::optional<Hit> sweep = physics.sweep({{Sphere{0.01F}, {above}}, {0, -1, 0}}, {.complex = true});
    const std::optional<Hit> nearest = physics.closest_point(above, 1, {.complex = true});
    for (const std::optional<Hit>& hit : {ray, sweep, nearest}) {
        ASSERT_TRUE(hit);
        EXPECT_EQ(hit->tag.part, head);
        EXPECT_EQ(hit->body, yard.bone("head").body);
        EXPECT_NEAR(hit->point.y, ray->point.y, 0.02);
    }
    const QueryFilter blind{.complex = true, .ignored_owner = ObjectId(yard.player).packed()};
    EXPECT_FALSE(physics.closest_point(above, 1, blind));
}

}  // namespace
}  // namespace sunder::test
