// One world takes round after round of random calls, and is emptied after each.
#include "soak.h"

#include "core/errors.h"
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
    std::array<std::size_t, 2> heap_in_half{};
    for (std::uint64_t round = 0; round < rounds; ++round) {
        ASSERT_TRUE(survives_round(soak, first + round, tally));
        std::size_t& peak = heap_in_half[2 * round / rounds];
        peak = std::max(peak, heap_bytes());
    }
    std::puts(text(rounds * calls_in_a_round, " calls, ", tally.refused, " refused; the heap held ",
                   heap_in_half[0] / 1024, " kB in the first half and ", heap_in_half[1] / 1024, " in the second")
                  .c_str());
    EXPECT_LE(heap_in_half[1], heap_in_half[0] + heap_in_half[0] / 10);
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

}  // namespace
}  // namespace sunder::test
