#include "core/portable_math.h"

#include "core/random.h"

#include <gtest/gtest.h>

namespace sunder {
namespace {

TEST(PortableMath, AgreesWithTheCLibrary) {
    Random random(1);
    for (int i = 0; i < 20000; ++i) {
        const double x = random.between(-50.0, 50.0);
        const double y = random.between(-50.0, 50.0);
        ASSERT_NEAR(portable::sin(x), std::sin(x), 1e-15);
        ASSERT_NEAR(portable::cos(x), std::cos(x), 1e-15);
        ASSERT_NEAR(portable::atan2(y, x), std::atan2(y, x), 2e-15);
        ASSERT_NEAR(portable::acos(x / 50), std::acos(x / 50), 2e-15);
        ASSERT_NEAR(portable::asin(x / 50), std::asin(x / 50), 2e-15);
        ASSERT_NEAR(portable::exp(x) / std::exp(x), 1, 1e-14);
        ASSERT_NEAR(portable::log(std::abs(x)), std::log(std::abs(x)), 4e-15);
        ASSERT_NEAR(portable::cbrt(x), std::cbrt(x), 1e-14);
        ASSERT_NEAR(portable::pow(std::abs(x), y / 25) / std::pow(std::abs(x), y / 25), 1, 1e-14);
    }
}

TEST(PortableMath, HandlesTheEdgesOfEachRange) {
    EXPECT_EQ(portable::pow(0.0, 1.45), 0);
    EXPECT_EQ(portable::pow(0.0, 0.0), 1);
    EXPECT_EQ(portable::cbrt(0.0), 0);
    EXPECT_EQ(portable::acos(1.5), 0);
    EXPECT_EQ(portable::exp(-1e9), 0);
    EXPECT_LE(std::abs(portable::sin(1e300)), 1);
    EXPECT_TRUE(std::isnan(portable::log(-1.0)));
}

}  // namespace
}  // namespace sunder
