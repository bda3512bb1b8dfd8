#include "sunder/core/math.h"

#include "core/disjoint_sets.h"
#include "core/errors.h"
#include "core/random.h"
#include "support/results.h"

namespace sunder::test {
namespace {

Quat any_rotation(Random& random) {
    const Vec3 axis(random.direction());
    return axis_angle(axis, random.between(0.0F, 3.14F));
}

TEST(Rotations, EulerAnglesTurnAboutXThenYThenZ) {
    const Quat turn = from_euler(Vec3(radians(90.0F), radians(90.0F), 0));
    EXPECT_LT(glm::distance(turn * Vec3(0, 1, 0), Vec3(1, 0, 0)), 1e-6F);
    EXPECT_LT(glm::distance(turn * Vec3(1, 0, 0), Vec3(0, 0, -1)), 1e-6F);
}

TEST(Rotations, SurviveEveryConversion) {
    Random random(1);
    for (int i = 0; i < 500; ++i) {
        const Quat turn = any_rotation(random);
        const Vec3 point(random.direction());
        for (const Quat& same : {to_rotation(to_matrix(turn)), from_rotation_vector(to_rotation_vector(turn))}) {
            ASSERT_LT(glm::distance(same * point, turn * point), 1e-5F);
        }
        ASSERT_LT(glm::distance(rotation_between(point, -point) * point, -point), 1e-5F);
        const Quat half = slerp(no_rotation, -turn, 0.5F);
        ASSERT_LT(glm::distance(half * (half * point), turn * point), 1e-4F);
    }
}

TEST(Transforms, AMirroredMatrixSplitsIntoTheSameTransform) {
    Random random(2);
    const Transform given{{1, 2, 3}, any_rotation(random), {2, -3, 0.5F}};
    const Vec3 point(0.3F, -0.7F, 1.1F);
    EXPECT_LT(glm::distance(to_transform(to_matrix(given)).apply(point), given.apply(point)), 1e-5F);
}

TEST(DisjointSets, JoiningThreeAtOnceIsTwoJoins) {
    Random random(3);
    DisjointSets by_threes(300);
    DisjointSets by_twos(300);
    while (!by_threes.is_one_set()) {
        const std::array members{random.below(300), random.below(300), random.below(300)};
        by_threes.join(members);
        by_twos.join(members[0], members[1]);
        by_twos.join(members[0], members[2]);
        const std::uint32_t member = random.below(300);
        ASSERT_EQ(by_threes.find(member), by_twos.find(member));
    }
    for (std::uint32_t member = 0; member < 300; ++member) ASSERT_EQ(by_twos.find(member), 0U);
}

TEST(Errors, NameTheValueAndTheNearestSpelling) {
    EXPECT_TRUE(fails_with(require_positive("the length", -2.5), "-2.5"));
    EXPECT_FALSE(require_between("the share", std::nan(""), 0, 1));
    EXPECT_FALSE(require_not_negative("the mass", infinity));
    const std::vector<std::string> known{"pelvis", "head", "left_foot"};
    EXPECT_TRUE(fails_with(Status(unknown_name("bone", "haed", known)), "did you mean \"head\""));
}

}  // namespace
}  // namespace sunder::test
