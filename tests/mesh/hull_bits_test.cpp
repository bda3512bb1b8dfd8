// A save of version 1 names an asset by a fingerprint of its hulls, so those must keep their bits.
#include "core/hasher.h"
#include "core/simd.h"
#include "sunder/mesh/colliders.h"
#include "sunder/mesh/mass.h"
#include "sunder/mesh/primitives.h"
#include "support/results.h"

#include <hwy/targets.h>

namespace sunder::test {
namespace {

std::uint64_t hash_of_fitted_hulls() {
    const std::vector<Vec2> bowl{{0, 0}, {0.9F, 0}, {1.5F, 1}, {1.45F, 1}, {0.85F, 0.05F}, {0, 0.05F}};
    Hasher hasher;
    for (const Mesh& mesh : {torus_mesh(1, 0.3F, 24, 12), lathe_mesh(bowl), sphere_mesh(1, 40)}) {
        std::array pieces{Piece{.volume = volume_properties(mesh).volume, .mesh = mesh}};
        EXPECT_TRUE(ok(add_colliders(pieces)));
        for (const std::vector<Hull>& hulls : {pieces[0].hulls, must(fit_hulls(mesh, {.max_points = 100}))}) {
            for (const Hull& hull : hulls) {
                hasher.add_bytes(std::as_bytes(std::span(hull.points)));
                hasher.add_bytes(std::as_bytes(std::span(hull.faces)));
            }
        }
    }
    return hasher.value();
}

TEST(HullBits, AreThoseOfTheReleaseAtEveryVectorWidth) {
    constexpr std::uint64_t released = 0xFA071A936121B353;  // By the colliders of 8e8f662.
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target | HWY_STATIC_TARGET);
        EXPECT_EQ(hash_of_fitted_hulls(), released) << hwy::TargetName(target);
    }
    hwy::SetSupportedTargetsForTest(0);
}

}  // namespace
}  // namespace sunder::test
