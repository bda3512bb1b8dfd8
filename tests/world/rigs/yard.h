#pragma once

#include "rig/samples.h"
#include "support/rig_checks.h"

namespace sunder::test {

inline constexpr std::uint32_t walk_clip = 1;

inline std::shared_ptr<const CharacterAsset> figure_asset() {
    static const auto asset = must(CharacterAsset::create(sample_figure()));
    return asset;
}

/// A world with a floor at height zero, and a figure that walks on the spot.
struct Yard {
    World world;
    Characters& characters = world.characters();
    Chains& chains = world.chains();
    CharacterId player;

    explicit Yard(CharacterDef def = {}, const WorldDef& world_def = {}) : world(must(World::create(world_def))) {
        add_block({0, -0.5F, 0}, {400, 1, 400});
        if (def.asset == nullptr) def.asset = figure_asset();
        player = must(world.add(def));
        EXPECT_TRUE(ok(characters.play(player, walk_clip, {.blend_time = 0})));
    }

    BodyId add_block(const Vec3& center, const Vec3& size, Motion motion = Motion::fixed) {
        return must(world.add(BodyDef{.setup = must(make_setup(Box{size})), .pose = {center}, .motion = motion}));
    }

    /// Calls `look` after each step.
    template <class Look>
    void run(float seconds, Look look) {
        for (int step = 0; step < std::lround(seconds * world.def().rate); ++step) {
            ASSERT_TRUE(ok(world.step()));
            look();
        }
    }
    void run(float seconds) {
        run(seconds, [] {});
    }

    CharacterState state() const { return must(characters.state(player)); }
    BoneState bone(std::string_view name) const { return must(characters.bone(player, name)); }
    Vec3 at(std::string_view name) const { return bone(name).world.position; }
    void move_by(const Vec3& velocity) {
        EXPECT_TRUE(ok(characters.move(player, {state().root.position + velocity / world.def().rate})));
    }
    int count(EventType type) const { return static_cast<int>(std::ranges::count(world.events(), type, &Event::type)); }
};

/// The largest change in any drawn bone's velocity from one step to the next, in m/s.
class SnapWatch {
public:
    explicit SnapWatch(const Yard& yard) : yard_(yard) {}

    void operator()() {
        const std::span<const Transform> pose = must(yard_.characters.pose(yard_.player));
        std::vector<Transform> now(pose.size());
        to_model_pose(figure_asset()->rig().skeleton, pose, now, yard_.state().mesh_in_world);
        for (std::size_t i = 0; i < earlier_.size(); ++i) {
            raise_to(worst, glm::length(now[i].position - 2.0F * last_[i].position + earlier_[i].position) *
                                yard_.world.def().rate);
        }
        earlier_ = std::exchange(last_, now);
    }

    float worst = 0;

private:
    const Yard& yard_;
    std::vector<Transform> last_;
    std::vector<Transform> earlier_;
};

}  // namespace sunder::test
