// The fuzzers' targets on seeded mutations of their seeds, with no libFuzzer.
#include "fuzz/targets.h"
#include "support/sweeps.h"

#include <gtest/gtest.h>

namespace sunder::fuzz {
namespace {

using Mutations = testing::TestWithParam<const Target*>;

TEST_P(Mutations, AreRefusedOrRunSoundly) {
    const Target& target = *GetParam();
    const std::vector<Bytes> seeds = target.seeds();
    const std::uint64_t first = test::setting("SUNDER_SEED", 0);
    const std::uint64_t count = test::setting("SUNDER_MUTATIONS", 200);
    std::uint64_t accepted = 0;
    for (std::uint64_t seed = first; seed < first + count; ++seed) {
        Random random(seed);
        Bytes input = seeds.at(seed % seeds.size());
        for (std::uint32_t changes = 1 + random.below(3); changes > 0; --changes) mutate(input, target.is_text, random);
        const Verdict verdict = target.run(input);
        EXPECT_EQ(verdict.fault, "") << "seed " << seed;
        accepted += verdict.accepted ? 1 : 0;
    }
    EXPECT_GE(accepted, count / 20) << "too few inputs get past the checks to try what lies behind them";
}

INSTANTIATE_TEST_SUITE_P(Of, Mutations, testing::ValuesIn(targets),
                         [](const auto& each) { return std::string(each.param->name); });

}  // namespace
}  // namespace sunder::fuzz
