#include "core/errors.h"
#include "core/random.h"
#include "harness.h"
#include "models.h"
#include "sunder/asset/cooked.h"
#include "sunder/mesh/primitives.h"
#include "sunder/scene/player.h"
#include "sunder/world/destructibles.h"
#include "support/lattice.h"

#include <algorithm>
#include <string>
#include <vector>

namespace sunder::bench {
namespace {

/// From the hit to the end of the step in which the pieces first move.
Trial hitting(const AssetPtr& asset, std::uint32_t pieces, Executor* executor, std::uint32_t& bodies) {
    return [=, &bodies] {
        const Piece& whole = asset->data().pieces[0];
        World world = expect(World::create({.physics = {.executor = executor}}));
        const DestructibleId id = expect(world.add(DestructibleDef{.asset = asset, .refracture = {1, pieces}}));
        expect(world.step());
        const auto hit = [&] {
            (void)world.destructibles().damage(id,
                                               {.point = Vec3(whole.center) + whole.mesh.positions[0], .amount = 1e9F});
            expect(world.step());
        };
        const Seconds took = time_of(hit, Clock::wall);
        bodies = world.physics().body_count();
        return took;
    };
}

SUNDER_BENCHMARK(hit, spot) {
    ThreadPool pool(2);
    const AssetPtr asset = expect(Asset::shatter(spot(), {.pieces = 1}));
    std::uint32_t bodies = 0;
    const Trial hit = hitting(asset, 100, &pool, bodies);
    add_cost("spot.obj, 100 pieces, from the hit to bodies in the world, two threads", cost_of(15, hit), 0.7);
    add_growth("pieces", 3, hit, hitting(asset, 1000, &pool, bodies));
    add_figure("  the gain from the second thread", median_ratio(9, hitting(asset, 100, nullptr, bodies), hit), "×");
    add_at_least("  its bodies", bodies, "bodies", 100);
}

/// The mean of a hundred removals from a new structure, as one is too quick for the clock.
Seconds time_removal(const test::Lattice& lattice) {
    constexpr int removals = 100;
    const Structure whole = expect(Structure::create({lattice.graph(), lattice.bottom()}));
    Random random(1);
    return median_time(15, [&] {
        Structure structure = whole;
        const auto remove_some = [&] {
            for (int i = 0; i < removals; ++i) {
                (void)structure.remove_piece(random.below(structure.graph().piece_count()));
                benchmark::DoNotOptimize(&structure.update());
            }
        };
        return time_of(remove_some) / removals;
    });
}

SUNDER_BENCHMARK(islands, lattice) {
    const Cost cost = cost_of(1, [] { return time_removal({{20, 25, 20}}); });
    add_cost("Remove one piece of a 20×20×25 lattice and find the islands", cost, 0.001);
    add_growth("pieces", cost, cost_of(1, [] { return time_removal({{40, 50, 50}}); }));
}

struct Steps {
    std::vector<Seconds> before;  ///< Those before the first break.
    std::vector<Seconds> after;
    std::vector<Seconds> awake;        ///< Those with bodies awake.
    std::vector<Seconds> crowded;      ///< Those with 300 or more.
    std::uint32_t bodies = 0;          ///< At the end.
    std::size_t steps_till_loose = 0;  ///< From the first break until a body is awake.
    std::uint32_t awake_before = 0;
    std::uint32_t most_awake = 0;
    double megabytes = 0;  ///< For the whole run, with loading.
};

/// The scene beside the real models, or else the example of that name.
Player load(const std::string& name, Executor* executor) {
    const auto real = real_model("../scenes/" + name);
    return expect(
        Player::load(real.value_or(SUNDER_EXAMPLES "/scenes/" + name), {.executor = executor, .draws = false}));
}

void play(Player player, Steps& steps) {
    while (!player.finished()) {
        const Seconds took = time_of([&] { expect(player.step()); }, Clock::wall);
        const std::uint32_t awake = player.world().physics().awake_count();
        const auto is_harm = [](const Event& event) {
            return event.type == EventType::broke || event.type == EventType::removed;
        };
        const bool whole = steps.after.empty() && std::ranges::none_of(player.world().events(), is_harm);
        (whole ? steps.before : steps.after).push_back(took);
        if (whole) steps.awake_before = std::max(steps.awake_before, awake);
        if (!whole && steps.awake.empty()) ++steps.steps_till_loose;
        if (awake > 0) steps.awake.push_back(took);
        if (awake >= 300) steps.crowded.push_back(took);
        steps.most_awake = std::max(steps.most_awake, awake);
    }
    steps.bodies = player.world().physics().body_count();
}

template <class Load>
Steps steps_of(Load load_scene) {
    Steps steps;
    steps.megabytes = cost_of(1, [&] { return time_of([&] { play(load_scene(), steps); }); }).megabytes;
    return steps;
}

SUNDER_BENCHMARK(scenes, town) {
    ThreadPool pool(2);
    const Steps steps = steps_of([&] { return load("town.json", &pool); });
    add_time("town.json (40,000 pieces), a step before the blast", percentile(steps.before, 0.5), 0.002);
    add_at_most("  awake", steps.awake_before, "bodies", 0);
    add_at_most("  memory for the whole run", steps.megabytes, "MB", 300);
    add_time("town.json after the blast, two threads: 99th percentile", percentile(steps.after, 0.99), 0.7);
    add_time("  the worst step", percentile(steps.after, 1), 2);
}

Steps fell_highrise(Executor* executor) {
    return steps_of([&] {
        Player player = load("highrise.json", executor);
        expect(player.set_keys("block", R"({"pieces": 10000})"));
        return player;
    });
}

SUNDER_BENCHMARK(scenes, highrise) {
    ThreadPool pool(2);
    const Steps steps = fell_highrise(&pool);
    const Cost cost{percentile(steps.awake, 0.5), steps.megabytes};
    add_cost("highrise.json (10,000 pieces) falling, two threads: median with any body awake", cost, 0.7);
    add_time("  99th percentile", percentile(steps.awake, 0.99), 1);
    add_time("  the worst step", percentile(steps.awake, 1));
    add_at_least("  awake at the peak", steps.most_awake, "bodies", 300);
    add_figure("  the gain from the second thread", percentile(fell_highrise(nullptr).awake, 0.5) / cost.time, "×");
}

SUNDER_BENCHMARK(scenes, example_highrise) {
    ThreadPool pool(2);
    const Steps steps = steps_of([&] {
        Player player =
            expect(Player::load(SUNDER_EXAMPLES "/scenes/highrise.json", {.executor = &pool, .draws = false}));
        expect(player.set_keys("block", R"({"pieces": 10000})"));
        return player;
    });
    add_time("The example high-rise in 10,000 pieces, two threads: median with 300 or more awake",
             percentile(steps.crowded, 0.5));
    add_time("  the worst step", percentile(steps.awake, 1));
    add_figure("  awake at the peak", steps.most_awake, "bodies");
    add_figure("  at the end", steps.bodies, "bodies");
}

/// These have no stand-ins.
std::optional<Steps> add_speed_case(const std::string& name, double usual_target, std::optional<double> worst_target) {
    const auto file = real_model("../cases/speed/" + name);
    if (!file) return {};
    ThreadPool pool(2);
    Steps steps = steps_of([&] { return expect(Player::load(*file, {.executor = &pool, .draws = false})); });
    add_time(name + ", two threads: 99th percentile", percentile(steps.after, 0.99), usual_target);
    add_time("  the worst step", percentile(steps.after, 1), worst_target);
    add_figure("  awake at the peak", steps.most_awake, "bodies");
    return steps;
}

SUNDER_BENCHMARK(scenes, blast) {
    if (std::optional<Steps> steps = add_speed_case("blast_10k.json", 2, 4)) {
        steps->after.erase(std::ranges::max_element(steps->after));
        add_time("  the second worst of its 60 steps", percentile(steps->after, 1), 2);
    }
}

SUNDER_BENCHMARK(scenes, refracture) {
    add_speed_case("refracture.json", 2, 4);
}

SUNDER_BENCHMARK(scenes, vast_highrise) {
    const std::optional<Steps> steps = add_speed_case("highrise_100k.json", 3, {});
    if (!steps) return;
    add_at_most("  loose after the cut", static_cast<double>(steps->steps_till_loose) / 60, "s", 1.5);
    add_at_most("  memory for the whole run", steps->megabytes, "MB", 600);
}

/// `object(i)` gives the keys of each, but for its name.
template <class Object>
void add_blast_on_many(const std::string& name, int count, Object object, std::string_view blast) {
    std::string objects = R"({"name": "floor", "type": "body", "motion": "static", "shape": {"box": [400, 1, 400]},
                              "position": [0, -0.5, 0]})";
    for (int i = 0; i < count; ++i) objects += text(R"(, {"name": "thing)", i, R"(", )", object(i), '}');
    const std::string scene = text(R"({"version": 1, "duration": 3, "objects": [)", objects,
                                   R"(], "events": [{"at": 0.5, "do": "explode", )", blast, "}]}");
    ThreadPool pool(2);
    const Steps steps =
        steps_of([&] { return expect(Player::parse(scene, "many.json", {.executor = &pool, .draws = false})); });
    add_time("One blast on " + name + ", two threads: the worst step", percentile(steps.after, 1));
    add_figure("  awake at the peak", steps.most_awake, "bodies");
}

SUNDER_BENCHMARK(scenes, many) {
    const auto crate = [](int i) {
        return text(R"("type": "destructible", "shape": {"box": [0.8, 0.8, 0.8]}, "material": "wood", "pieces": 50, )",
                    R"("position": [)", i % 15 * 1.2 - 9, ", 0.4, ", (i - i % 15) * 0.08 - 9, ']');
    };
    add_blast_on_many("200 crates of 50 pieces", 200, crate, R"("center": [0, 0.5, 0], "radius": 20, "speed": 8)");
    for (const std::string kind : {"annealed", "tempered"}) {
        const auto pane = [&](int i) {
            return text(R"("type": "glass", "kind": ")", kind, R"(", "size": [1.5, 2], "position": [)",
                        i % 10 * 1.6 - 7, ", ", (i - i % 10) * 0.21 + 1.05, ", 0]");
        };
        add_blast_on_many("100 " + kind + " panes", 100, pane, R"("center": [0, 3, 4], "radius": 40, "speed": 15)");
    }
}

/// From its bytes to an object in a world, by the clock on the wall.
SUNDER_BENCHMARK(scenes, vast_load) {
    ThreadPool pool(2);
    const Mesh tower = box_mesh({16, 40, 3});
    const std::vector<std::byte> file = expect(cook(*expect(Asset::shatter(tower, {.pieces = 100'000}, {}, &pool))));
    for (const bool stress : {false, true}) {
        World world = expect(World::create({.physics = {.executor = &pool}}));
        const Aabb ground{{-9, -21, -9}, {9, -19.9F, 9}};
        const auto load = [&] {
            expect(
                world.add(DestructibleDef{.asset = expect(load_cooked(file)), .anchors = {ground}, .stress = stress}));
        };
        add_at_most(stress ? "  with its stress solved" : "Load a tower of 100,000 cooked pieces into a world",
                    time_of(load, Clock::wall), "s", 1);
    }
}

}  // namespace
}  // namespace sunder::bench
