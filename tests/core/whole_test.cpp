#include "core/whole.h"

#include <gtest/gtest.h>

#include <cmath>
#include <cstdint>

namespace sunder {
namespace {

TEST(ToWhole, DropsTheFraction) {
    EXPECT_EQ(to_whole<int>(2.9), 2);
    EXPECT_EQ(to_whole<int>(-2.9), -2);
    EXPECT_EQ(to_whole<int>(6.99, 3, 7), 6);
}

TEST(ToWhole, StopsAtItsBounds) {
    EXPECT_EQ(to_whole<int>(1e30, 3, 7), 7);
    EXPECT_EQ(to_whole<int>(std::nan(""), 3, 7), 3);
    EXPECT_EQ(to_whole<std::uint32_t>(-1.5), 0U);
    EXPECT_EQ(to_whole<std::uint64_t>(0x1p64), UINT64_MAX);
    EXPECT_EQ(to_whole<std::int64_t>(0x1p63), INT64_MAX);
    EXPECT_EQ(to_whole<std::int64_t>(-1e143), INT64_MIN);
}

}  // namespace
}  // namespace sunder
