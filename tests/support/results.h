// Assertions on Status and Result that show the error's message.
#pragma once

#include "sunder/core/result.h"

#include <gtest/gtest.h>

#include <cstdio>
#include <cstdlib>
#include <string_view>
#include <utility>

namespace sunder::test {

/// `ASSERT_TRUE(ok(world.step()))`.
template <class Outcome>
testing::AssertionResult ok(const Outcome& outcome) {
    if (outcome) return testing::AssertionSuccess();
    return testing::AssertionFailure() << outcome.error().message;
}

/// `EXPECT_TRUE(fails_with(outcome, "length"))`: it is an error whose message has those words.
template <class Outcome>
testing::AssertionResult fails_with(const Outcome& outcome, std::string_view words) {
    if (outcome) return testing::AssertionFailure() << "it succeeded";
    if (outcome.error().message.find(words) != std::string::npos) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "the message is: " << outcome.error().message;
}

/// The value of a result that a test cannot go on without.
template <class T>
T must(Result<T> result) {
    if (!result) {
        std::fprintf(stderr, "unexpected error: %s\n", result.error().message.c_str());
        std::abort();
    }
    return *std::move(result);
}

}  // namespace sunder::test
