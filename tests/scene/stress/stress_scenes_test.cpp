// Structures that must fall, and that must stand, however they were cut.
#include "core/errors.h"
#include "sunder/scene/player.h"
#include "sunder/world/destructibles.h"
#include "support/real_models.h"
#include "support/results.h"
#include "support/sweeps.h"

namespace sunder::test {
namespace {

/// A destructible with stress, which is anchored on a floor.
struct Site {
    std::string keys;
    std::string others;  ///< More objects, each after a comma.
    std::string events;
    std::uint32_t rate = 60;
};

class Played {
public:
    Played(const Site& site, std::uint64_t seed)
        : player_(must(Player::parse(json_of(site), "scene.json", {.seed = seed, .draws = false}))) {}

    World& world() { return player_.world(); }
    const Wreck& wreck() { return *world().destructibles().wreck(id()); }
    std::vector<LumpInfo> lumps() { return must(world().destructibles().lumps(id())); }
    float height_of_other() {
        return must(world().physics().pose(player_.objects().back().id.as<BodyId>())).position.y;
    }

    template <class Condition>
    bool play_until(double time, Condition condition) {
        while (world().time() < time && !condition()) EXPECT_TRUE(ok(player_.step()));
        return condition();
    }
    void play(double time) {
        play_until(time, [] { return false; });
    }
    bool comes_down_by(double time) {
        return play_until(time, [&] { return wreck().structure().integrity() < 50; });
    }

    Vec3 center_of_mass() {
        float mass = 0;
        Vec3 moment(0);
        for (const LumpInfo& lump : lumps()) {
            const LumpMass own = wreck().mass_of(lump.pieces);
            mass += own.mass;
            moment += own.mass * must(world().physics().pose(lump.body)).apply(own.center);
        }
        return moment / mass;
    }

private:
    static std::string json_of(const Site& site) {
        return text(R"({"version": 1, "duration": 10, "rate": )", site.rate, R"(,
            "materials": {"reinforced": {"density": 2400, "tension": 8e6, "compression": 3e7, "shear": 6e6, "stiffness": 35e9}},
            "objects": [
                {"name": "floor", "type": "body", "motion": "static", "shape": {"box": [300, 1, 300]}, "position": [0, -0.5, 0]},
                {"name": "it", "type": "destructible", "stress": true, )",
                    site.keys, "}", site.others, R"(], "events": [)", site.events, "]}");
    }
    DestructibleId id() const { return player_.objects()[1].id.as<DestructibleId>(); }

    Player player_;
};

std::string anchored_below(double height) {
    return text(R"(, "anchors": [{"min": [-99, -99, -99], "max": [99, )", height, ", 99]}]");
}

Site column_under(double tonnes, std::uint32_t rate) {
    return {
        R"("shape": {"box": [0.3, 3, 0.3]}, "position": [0, 1.5, 0], "material": "brick", "pieces": 60)" +
            anchored_below(-1.45),
        text(R"(, {"name": "load", "type": "body", "shape": {"box": [1, 0.5, 1]}, "position": [0, 3.25, 0], "mass": )",
             1000 * tonnes, "}"),
        "", rate};
}

TEST(StressScenes, ATowerDoesNotStandOnASliver) {
    const Site site{R"("shape": {"box": [2, 14, 2]}, "position": [0, 7, 0], "material": "concrete", "pieces": 800)" +
                        anchored_below(-6.9),
                    "", R"({"at": 0.1, "do": "remove", "min": [-0.5, 1, -2], "max": [2, 2, 2]})"};
    for (std::uint64_t seed = 1; seed <= 10; ++seed) EXPECT_TRUE(Played(site, seed).comes_down_by(0.5)) << seed;
}

// 0.09 m² of brick bears 138 t.
TEST(StressScenes, AColumnBearsWhatItsSectionDoes) {
    for (std::uint64_t seed = 1; seed <= 10; ++seed) {
        for (const double tonnes : {27.5, 110.0, 165.0}) {
            const std::uint32_t rate = 30U << seed % 4;
            Played column(column_under(tonnes, rate), seed);
            EXPECT_EQ(column.play_until(2, [&] { return column.height_of_other() < 3.2F; }), tonnes > 138)
                << tonnes << " t at " << rate << " Hz, seed " << seed;
        }
    }
}

Site notched_chimney(std::uint32_t pieces, std::uint32_t rate) {
    return {text(R"("shape": {"lathe": {"outline": [[0.75, 0], [1, 0], [1, 20], [0.75, 20]], "segments": 16}},
                    "material": "brick", "pieces": )",
                 pieces, anchored_below(0.05)),
            "", R"({"at": 0.5, "do": "remove", "min": [-0.3, 1.2, -2], "max": [2, 1.8, 2]})", rate};
}

TEST(StressScenes, ANotchedChimneyFallsTowardsItsNotch) {
    // Six seeds meet every size at every rate.
    for (std::uint64_t seed = 1; seed <= setting("SUNDER_SEEDS", 6); ++seed) {
        const std::uint32_t pieces = seed % 2 == 0 ? 1000 : 3000;
        const std::uint32_t rate = 30U << seed % 3;
        Played chimney(notched_chimney(pieces, rate), seed);
        chimney.play(6);
        EXPECT_GT(chimney.center_of_mass().x, 6) << pieces << " pieces at " << rate << " Hz, seed " << seed;
    }
}

// With these seeds the teeth of the crack lock. No brick bears the 200 kN m with which the shaft leans on them.
TEST(StressScenes, AChimneyBreaksTheTeethThatItIsWedgedIn) {
    for (const std::uint64_t seed : {12, 17}) {
        Played chimney(notched_chimney(3000, 60), seed);
        chimney.play(6);
        EXPECT_GT(chimney.center_of_mass().x, 4) << "seed " << seed;
    }
}

TEST(StressScenes, AHighriseOfThirtyThousandPiecesComesLoosePromptly) {
    SKIP_WITHOUT_REAL_MODELS();
    const Site site{text(R"("model": ")", real_model("highrise.obj"), R"(", "material": "reinforced", "pieces": 30000)",
                         anchored_below(0.1)),
                    "", R"({"at": 0.1, "do": "remove", "min": [-9, 0.5, -4], "max": [9, 2.5, 9]})"};
    for (std::uint64_t seed = 1; seed <= setting("SUNDER_SEEDS", 1); ++seed) {
        Played highrise(site, seed);
        EXPECT_EQ(highrise.wreck().structure().graph().material_of(0).stiffness, 35e9F);
        highrise.play(0.05);
        EXPECT_EQ(highrise.wreck().structure().integrity(), 100) << seed;
        EXPECT_TRUE(highrise.comes_down_by(0.6)) << seed;
    }
}

}  // namespace
}  // namespace sunder::test
