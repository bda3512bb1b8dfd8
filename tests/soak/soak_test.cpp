// One world takes round after round of random calls, and is emptied after each.
#include "soak.h"

#include "core/errors.h"
#include "sunder/cable/solver.h"
#include "support/results.h"
#include "support/sweeps.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdio>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace sunder::test {
namespace {

constexpr std::uint64_t calls_in_a_round = 500;
constexpr std::size_t most_objects = 12;

/// Zero where it cannot be told, as under a sanitizer, which finds leaks by itself.
std::size_t heap_bytes() {
#if defined(__GLIBC__) && __GLIBC_MINOR__ >= 33
    return mallinfo2().uordblks + mallinfo2().hblkhd;
#elif defined(__GLIBC__)
    return static_cast<std::size_t>(mallinfo().uordblks) + static_cast<std::size_t>(mallinfo().hblkhd);
#else
    return 0;
#endif
}

/// Each as many times as its weight.
std::vector<Call> deck_of_calls() {
    std::vector<Call> deck;
    for (const std::vector<Call>& calls : {adding_calls(), object_calls(), world_calls(), feed_calls()}) {
        for (const Call& call : calls) deck.insert(deck.end(), call.weight, call);
    }
    return deck;
}

struct Tally {
    std::map<std::string, std::uint64_t> taken;
    std::uint64_t refused = 0;
};

testing::AssertionResult survives_round(Soak& soak, std::uint64_t seed, Tally& tally) {
    static const std::vector<Call> deck = deck_of_calls();
    soak.dice = Dice(seed);
    for (std::uint64_t number = 0; number < calls_in_a_round; ++number) {
        if (soak.books.objects.size() > most_objects) (void)soak.remove(soak.dice.pick(soak.books.objects));
        const Call call = soak.dice.pick(deck);
        const Outcome outcome = call.make(soak, soak.pick(call.kind));
        ++(outcome.error ? tally.refused : tally.taken[call.name]);
        if (outcome.error && outcome.error->message.empty()) soak.fault = "an error has no message";
        if (soak.fault.empty()) continue;
        return testing::AssertionFailure()
               << text("seed ", seed, ", call ", number, " (", call.name, "): ", soak.fault);
    }
    soak.clear();
    return testing::AssertionResult(soak.fault.empty()) << text("seed ", seed, ", at its end: ", soak.fault);
}

TEST(Soak, MassIsAccountedForPosesStayFiniteAndMemoryLevelsOff) {
    const std::uint64_t first = setting("SUNDER_SEED", 0);
    const std::uint64_t rounds = std::max<std::uint64_t>(setting("SUNDER_CALLS", 10'000) / calls_in_a_round, 1);
    Soak soak;
    Tally tally;
    // Lists keep the room that their largest use took, and one round may need several times that of all before it. So
    // the heap is compared between two passes through the same rounds.
    std::array<std::size_t, 2> heap_in_pass{};
    for (std::size_t& peak : heap_in_pass) {
        for (std::uint64_t round = 0; round < rounds; ++round) {
            ASSERT_TRUE(survives_round(soak, first + round, tally));
            peak = std::max(peak, heap_bytes());
        }
        if (peak == 0) break;
    }
    std::puts(text(rounds * calls_in_a_round, " calls in a pass, ", tally.refused, " refused in all; the heap held ",
                   heap_in_pass[0] / 1024, " kB in the first and ", heap_in_pass[1] / 1024, " in the second")
                  .c_str());
    EXPECT_LE(heap_in_pass[1], heap_in_pass[0] + heap_in_pass[0] / 10);
    if (rounds < 4) return;
    for (const Call& call : deck_of_calls()) EXPECT_GT(tally.taken[call.name], 0U) << call.name;
}

TEST(Soak, TheSameRoundsAgainTakeNoMoreMemory) {
    if (heap_bytes() == 0) GTEST_SKIP() << "the size of the heap is not known here";
    Soak soak;
    Tally tally;
    std::array<std::size_t, 12> heap{};
    for (std::size_t& bytes : heap) {
        for (std::uint64_t seed = 0; seed < 2; ++seed) ASSERT_TRUE(survives_round(soak, seed, tally));
        bytes = heap_bytes();
    }
    EXPECT_LE(heap.back(), std::ranges::max(std::span(heap).first(6)) + 100'000) << testing::PrintToString(heap);
}

TEST(Soak, ANetOfCablesKeepsLittleOfTheRoomThatItsCrossingsTook) {
    if (heap_bytes() == 0) GTEST_SKIP() << "the size of the heap is not known here";
    CableSolver solver = must(CableSolver::create({.gravity = Vec3(0)}));
    for (int i = 0; i < 30; ++i) {
        const float across = 0.025F + 0.05F * static_cast<float>(i);
        must(solver.add({.start = {0, 0, across},
                         .end = Vec3(1.5F, 0, across),
                         .end_pinned = false,
                         .length = 1.5F,
                         .segments = 30}));
        must(solver.add({.start = {across, 0.015F, 0},
                         .end = Vec3(across, 0.015F, 1.5F),
                         .end_pinned = false,
                         .length = 1.5F,
                         .segments = 30}));
    }
    const std::size_t before = heap_bytes();
    ASSERT_TRUE(ok(solver.step(1.0F / 60)));
    // The step itself takes several times this: a matrix for each pair of a cable's crossings.
    EXPECT_LT(heap_bytes(), before + 5'000'000);
}

}  // namespace
}  // namespace sunder::test
