// How things come to rest on each kind of ground, at the worst of some seeds. SUNDER_SEEDS says how many.
#include "harness.h"
#include "models.h"
#include "support/rubble_falls.h"

#include <cstdlib>

namespace sunder::bench {
namespace {

template <class MakeScene>
void add_falls(const std::string& title, const MakeScene& scene) {
    const char* wanted = std::getenv("SUNDER_SEEDS");
    const std::uint64_t seeds = wanted != nullptr ? std::strtoull(wanted, nullptr, 10) : 2;
    test::Landing worst{.asleep = 0};
    std::vector<Seconds> steps;
    for (std::uint64_t seed = 1; seed <= seeds; ++seed) {
        for (const test::Ground ground : test::all_grounds) {
            Player player = expect(Player::parse(scene(seed), "fall.json", {.seed = seed, .draws = false}));
            expect(test::lay(player.world(), ground));
            const test::Landing landing =
                test::watch_fall(player, 40, [&] { steps.push_back(time_of([&] { expect(player.step()); })); });
            worst.depth = std::max(worst.depth, landing.depth);
            worst.sunk += landing.sunk;
            worst.energy_gain = std::max(worst.energy_gain, landing.energy_gain);
            worst.asleep = std::max(worst.asleep, landing.asleep - landing.last_break);
        }
    }
    add_time(title + " on four grounds, a step: 99th percentile", percentile(steps, 0.99));
    add_at_most("  the deepest piece", 1000 * worst.depth, "mm", 30);
    add_at_most("  sunk or lost", worst.sunk, "pieces", 0);
    add_at_most("  asleep after the last break", worst.asleep, "s", 10);
    add_figure("  the greatest gain of energy", worst.energy_gain, "J/kg");
}

SUNDER_BENCHMARK(physics, rubble) {
    const auto always = [](const std::string& scene) { return [=](std::uint64_t /*seed*/) { return scene; }; };
    add_falls("A block that falls 15 m", always(test::falls::block()));
    add_falls("A house", always(test::falls::house()));
    add_falls("A tower", always(test::falls::tower()));
    add_falls("A high-rise of 2,000 pieces", always(test::falls::high_rise()));
    add_falls("A window", always(test::falls::window()));
    add_falls("A tempered pane", always(test::falls::tempered_pane()));
    add_falls("20 ragdolls that fall 12 to 30 m",
              [](std::uint64_t seed) { return test::falls::ragdolls(20, false, seed); });
    add_falls("A heap of 20 ragdolls", [](std::uint64_t seed) { return test::falls::ragdolls(20, true, seed); });
}

}  // namespace
}  // namespace sunder::bench
