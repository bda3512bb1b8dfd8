#include "core/saturate.h"

#include <gtest/gtest.h>

#include <cmath>
#include <cstdint>

namespace sunder {
namespace {

TEST(SaturateToInt, DropsTheFraction) {
    EXPECT_EQ(saturate_to_int<int>(2.9), 2);
    EXPECT_EQ(saturate_to_int<int>(-2.9), -2);
    EXPECT_EQ(saturate_to_int<int>(6.99, 3, 7), 6);
}

TEST(SaturateToInt, StopsAtItsBounds) {
    EXPECT_EQ(saturate_to_int<int>(1e30, 3, 7), 7);
    EXPECT_EQ(saturate_to_int<int>(std::nan(""), 3, 7), 3);
    EXPECT_EQ(saturate_to_int<std::uint32_t>(-1.5), 0U);
    EXPECT_EQ(saturate_to_int<std::uint64_t>(0x1p64), UINT64_MAX);
    EXPECT_EQ(saturate_to_int<std::int64_t>(0x1p63), INT64_MAX);
    EXPECT_EQ(saturate_to_int<std::int64_t>(-1e143), INT64_MIN);
}

}  // namespace
}  // namespace sunder
