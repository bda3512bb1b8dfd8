#include "sunder/core/result.h"

#include <gtest/gtest.h>

namespace sunder::test {
namespace {

TEST(Result, AnotherProcessThatTakesAMissingValueStopsWithTheMessage) {
    const Result<int> failed = Error{ErrorCode::not_found, "there is no wall.obj"};
    EXPECT_DEATH_IF_SUPPORTED((void)*failed, "there is no wall.obj");
}

}  // namespace
}  // namespace sunder::test
