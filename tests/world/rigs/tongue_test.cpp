#include "world/rigs/yard.h"

#include <deque>
#include <functional>

namespace sunder::test {
namespace {

const GrabDef by_the_chest{"chest", {"thigh_l", "thigh_r"}, 0.5F};
const ChainDef hanging{.mouth = {.frame = {{0, 6, 0}}}, .length = 5.3F, .bones = 24};
const CharacterDef beside{.root = {{0.8F, 0, 0}}};

GrabDef weighted() {
    GrabDef grip = by_the_chest;
    grip.weighted = true;
    return grip;
}

struct Lair : Yard {
    ChainId tongue;

    explicit Lair(const ChainDef& def = hanging, const CharacterDef& victim = beside, const WorldDef& world_def = {})
        : Yard(victim, world_def), tongue(must(world.add(def))) {}

    void replace_tongue(const ChainDef& def) {
        EXPECT_TRUE(ok(world.remove(tongue)));
        tongue = must(world.add(def));
    }

    /// On the bones of a monster whose head is tilted and sways.
    CharacterId mount_on_monster(std::string_view animation) {
        static const auto asset = must(CharacterAsset::create(sample_monster()));
        const CharacterId monster = must(world.add(CharacterDef{asset, {{0, 5, 0}, from_euler({0.3F, 0.5F, -0.4F})}}));
        EXPECT_TRUE(
            ok(characters.play(monster, animation, {.speed = animation == "sway" ? 1.0F : 0.0F, .blend_time = 0})));
        replace_tongue({.on_rig = ChainBones{monster, "tongue_0", "tongue_20", "mouth"}});
        return monster;
    }

    void grab_and_reel(const GrabDef& grip, float length = 1.5F) {
        EXPECT_TRUE(ok(chains.grab(tongue, player, grip)));
        run(0.6F);
        EXPECT_TRUE(ok(chains.reel(tongue, length, 2)));
    }

    HoldWatch watch(const GrabDef& grip, float seconds) {
        HoldWatch seen(world, tongue, player, grip, walk_clip);
        run(seconds, [&] { seen.look(); });
        return seen;
    }

    ChainState chain() const { return must(chains.state(tongue)); }
    std::span<const Pose> bones() const { return must(chains.bones(tongue)); }
};

TEST(Tongue, HangsAtItsLengthAndSleeps) {
    for (const std::uint32_t bones : {1, 24, 100}) {
        Lair lair({.mouth = hanging.mouth, .length = 5.3F, .bones = bones}, {.bodies = BoneBodies::none});
        lair.run(4);
        EXPECT_LT(glm::distance(lair.bones().back().position, Vec3(0, 0.7F, 0)), 0.005F) << bones;
        EXPECT_EQ(lair.world.physics().awake_count(), 0U) << bones;
    }
}

TEST(Tongue, HoistsInBothWeightModesAtAnyRate) {
    for (const float rate : {30.0F, 60.0F, 120.0F}) {
        for (GrabDef grip : {by_the_chest, weighted()}) {
            grip.offset = {0.05F, -0.1F, 0.1F};
            Lair lair(hanging, beside, {.rate = rate});
            lair.grab_and_reel(grip);
            lair.watch(grip, 3.5F).expect_sound();
            EXPECT_NEAR(glm::distance(lair.bones().back().position, Vec3(0, 6, 0)), 1.5, 0.02);
            EXPECT_NEAR(lair.chain().pull, grip.weighted ? 70 * 9.81 : 0, 100);
        }
    }
}

TEST(Tongue, AWeightedVictimSwingsAsAPendulumAndPullsOnTheMouth) {
    Lair lair(hanging, {.root = {{1, 1, 0}}});
    const BodyId beam = lair.add_block({0, 6.5F, 0}, {0.5F, 0.5F, 0.5F}, Motion::dynamic);
    const JointId bolt = must(lair.world.add(JointDef{.b = beam, .frame_a = {{0, 6.5F, 0}}}));
    lair.replace_tongue({.mouth = {beam, no_index, {{0, -0.5F, 0}}}, .length = 5.3F, .bones = 24});
    ASSERT_TRUE(ok(lair.chains.grab(lair.tongue, lair.player, weighted())));
    std::vector<double> crossings;
    lair.run(6, [&] {
        if ((lair.at("chest").x < 0) == (crossings.size() % 2 == 0)) crossings.push_back(lair.world.time());
    });
    ASSERT_GE(crossings.size(), 3U);
    EXPECT_NEAR(crossings[2] - crossings[0], 2 * pi * std::sqrt(lair.chain().outside / 9.81), 0.08);
    EXPECT_NEAR(must(lair.world.physics().state(bolt)).force / 9.81, must(lair.world.physics().mass(beam)).mass + 70,
                5);
}

TEST(Tongue, OnAMovingTiltedHeadTheSkinFollowsAndStaysInTheMouth) {
    for (const GrabDef& grip : {by_the_chest, weighted()}) {
        Lair lair;
        const CharacterId monster = lair.mount_on_monster("sway");
        ASSERT_TRUE(ok(lair.characters.move(monster, {{2, 5.5F, 1}, from_euler({-0.3F, 2, 0.4F})}, 5)));
        lair.run(1);
        lair.grab_and_reel(grip, 0.8F);
        lair.watch(grip, 3.5F).expect_sound();
        EXPECT_LT(glm::distance(bone_position(lair.world, monster, "tongue_20"), lair.at("chest")), 0.001F);
        EXPECT_LT(glm::distance(bone_position(lair.world, monster, "mouth"), lair.chain().mouth.position), 0.001F);
    }
}

TEST(Tongue, KeepsItsGripFromAMouthThatFacesAnyWay) {
    for (const Vec3& tilt : {Vec3(0, 0, 60), Vec3(0, 0, 90), Vec3(90, 0, 0), Vec3(0, 0, -120)}) {
        Lair lair({.mouth = {.frame = {{-2, 4, 0}, from_euler(tilt * radians(1.0F))}}, .length = 5.3F, .bones = 24});
        lair.run(1);
        lair.grab_and_reel(weighted());
        const HoldWatch watch = lair.watch(weighted(), 3);
        EXPECT_LT(watch.gap, 0.005F) << tilt.x << " " << tilt.z;
        EXPECT_LT(watch.stretch, 0.01F);
    }
}

TEST(Tongue, AnimatingTheRootBoneReelsItIn) {
    Lair lair;
    const CharacterId monster = lair.mount_on_monster("swallow");
    ASSERT_TRUE(ok(lair.chains.grab(lair.tongue, lair.player, by_the_chest)));
    lair.run(1);
    const float outside = lair.chain().outside;
    ASSERT_TRUE(ok(lair.characters.play(monster, "swallow", {.loop = false, .blend_time = 0})));
    lair.watch(by_the_chest, 3).expect_sound();
    EXPECT_NEAR(lair.chain().outside, outside - 2, 0.02);
    // It leaves the tilted mouth along the throat, which takes a little of that.
    EXPECT_NEAR(glm::distance(lair.at("chest"), lair.chain().mouth.position), outside - 2.03, 0.03);
}

TEST(Tongue, SwayingNeverCutsThroughTheMouth) {
    Lair lair({.mouth = hanging.mouth,
               .length = 4,
               .bones = 10,
               .limits = {1, 1, 1},
               .damping = 0.1F,
               .mouth_radius = 0.05F});
    ASSERT_TRUE(ok(lair.chains.reel(lair.tongue, 0.5F, 1)));
    lair.run(4, [&] {
        const Pose mouth = lair.chain().mouth;
        for (std::size_t i = 0; i + 1 < lair.bones().size(); ++i) {
            const Vec3 from = mouth.unapply(lair.bones()[i].position);
            const Vec3 to = mouth.unapply(lair.bones()[i + 1].position);
            if (from.y <= 0) continue;
            const Vec3 highest_outside = to.y > 0 ? to : glm::mix(from, to, from.y / (from.y - to.y));
            ASSERT_LT(glm::length(Vec2(highest_outside.x, highest_outside.z)), 0.0501F);
        }
        const auto swing = static_cast<float>(std::sin(4 * lair.world.time()));
        ASSERT_TRUE(ok(lair.chains.move(lair.tongue, {{0.4F * swing, 6, 0}, from_euler({0.3F * swing, 0, 0.3F})})));
    });
}

TEST(Tongue, ABlendWeightCalmsIt) {
    const auto tip_at = [](float weight) {
        Lair lair({.mouth = {.frame = {{0, 6, 0}, from_euler({0, 0, 0.8F})}}, .weight = weight});
        lair.run(6);
        return lair.bones().back().position.x;
    };
    EXPECT_NEAR(tip_at(0), 3 * std::sin(0.8), 1e-3);
    EXPECT_LT(tip_at(1), 0.6F);
    EXPECT_NEAR(tip_at(0.5F), 1.35, 0.2);
}

TEST(Tongue, AThinOneCatchesSomeoneRunningAtTenMetresASecond) {
    for (const float start : {-3.0F, -3.07F, -3.13F}) {
        for (const float aside : {0.0F, 0.15F, 1.0F}) {
            Lair lair({.mouth = hanging.mouth,
                       .length = 5.3F,
                       .radius = 0.005F,
                       .catch_radius = 0.02F,
                       .on_catch = weighted()},
                      {.root = {{start, 0, aside}}, .bodies = BoneBodies::none}, {.rate = 30});
            int caught = 0;
            HoldWatch watch(lair.world, lair.tongue, lair.player, weighted(), walk_clip);
            lair.run(2.5F, [&] {
                caught += lair.count(EventType::caught);
                watch.look();
                lair.move_by({10, 0, 0});
            });
            ASSERT_EQ(caught, aside < 1 ? 1 : 0);
            if (caught > 0 && start == -3) watch.expect_sound();
        }
    }
}

TEST(Tongue, DragsInAVictimThatIsOutOfReach) {
    Lair lair({.mouth = hanging.mouth, .length = 4}, {.root = {{7, 0, 0}}});
    ASSERT_TRUE(ok(lair.chains.grab(lair.tongue, lair.player, by_the_chest)));
    lair.watch(by_the_chest, 4).expect_sound();
}

TEST(Tongue, AWallStopsTheVictimAndRaisesAnEvent) {
    Lair lair(hanging, {.root = {{2, 0, 0}}});
    const BodyId wall = lair.add_block({1, 2, 0}, {0.02F, 4, 6});
    lair.grab_and_reel(weighted(), 4);
    int obstructions = 0;
    lair.run(3, [&] {
        ASSERT_GT(lair.at("chest").x, 1.1F);
        for (const Event& event : lair.world.events())
            obstructions += event.type == EventType::obstructed && event.other == ObjectId(wall);
    });
    EXPECT_EQ(obstructions, 1);
    EXPECT_GT(lair.at("chest").y, 2);
}

TEST(Tongue, TheReelWaitsWhileACeilingHoldsTheVictim) {
    Lair lair;
    const BodyId ceiling = lair.add_block({0, 6.1F, 0}, {8, 0.2F, 8});
    lair.grab_and_reel(by_the_chest, 0);
    lair.run(5);
    EXPECT_NEAR(lair.at("chest").y, 6 - 0.52, 0.05);
    EXPECT_LT(glm::distance(lair.at("chest"), lair.bones().back().position), 0.005F);
    ASSERT_TRUE(ok(lair.world.remove(ceiling)));
    const HoldWatch watch = lair.watch(by_the_chest, 2);
    EXPECT_LT(watch.acceleration, 70);
    EXPECT_NEAR(lair.at("chest").y, 6, 0.1);
}

TEST(Tongue, ReleasingOrDeletingItHandsBackTheVictimWithItsVelocity) {
    for (const bool deletes : {false, true}) {
        Lair lair;
        lair.grab_and_reel(by_the_chest);
        SnapWatch snaps(lair);
        lair.run(1, std::ref(snaps));
        const Vec3 velocity = lair.state().velocity;
        EXPECT_NEAR(velocity.y, 2, 0.1);
        ASSERT_TRUE(ok(deletes ? lair.world.remove(lair.tongue) : lair.chains.release(lair.tongue)));
        EXPECT_LT(glm::distance(lair.state().velocity, velocity), 0.01F);
        snaps.worst = 0;
        lair.run(0.6F, std::ref(snaps));
        EXPECT_LT(snaps.worst, 1);
        EXPECT_NEAR(lair.state().velocity.y, velocity.y - 0.6 * 9.81, 0.01);
        lair.run(2);
        EXPECT_FALSE(lair.state().falling || lair.state().held_by || lair.bone("shin_l").simulated);
        EXPECT_NEAR(lair.state().root.position.y, 0, 0.005);
        EXPECT_NEAR((lair.state().mesh_in_world.rotation * Vec3(0, 1, 0)).y, 1, 1e-5);
    }
}

TEST(Tongue, DoesNotFlipOnATeleport) {
    Lair lair;
    Lair still;
    const Pose there{{100, 6, 30}, axis_angle({0, 1, 0}, 3)};
    for (Lair* each : {&lair, &still}) {
        each->grab_and_reel(weighted(), 3);
        each->run(0.5F);
        if (each == &lair) ASSERT_TRUE(ok(lair.chains.move(lair.tongue, there)));
        each->run(0.5F);
    }
    const Pose back = hanging.mouth.frame * inverse(there);
    for (std::size_t i = 0; i < lair.bones().size(); ++i) {
        EXPECT_LT(glm::distance(back.apply(lair.bones()[i].position), still.bones()[i].position), 0.02F);
    }
    EXPECT_LT(glm::distance(back.apply(lair.at("foot_l")), still.at("foot_l")), 0.03F);
}

TEST(Tongue, HoistsALimpBodyByItsFootAndDropsItLimp) {
    Lair lair;
    ASSERT_TRUE(ok(lair.characters.simulate(lair.player)));
    lair.run(3);
    lair.grab_and_reel({"foot_l"}, 2.5F);
    EXPECT_LT(lair.watch({"foot_l"}, 3).gap, 0.005F);
    EXPECT_GT(lair.at("foot_l").y, 3.3F);
    EXPECT_LT(lair.at("head").y, lair.at("foot_l").y - 1);
    ASSERT_TRUE(ok(lair.chains.release(lair.tongue)));
    lair.run(3);
    EXPECT_LT(lair.at("head").y, 0.5F);
}

TEST(Tongue, AVictimThatGoesLimpHangsFromTheJoint) {
    Lair lair;
    lair.grab_and_reel({"hand_l"}, 2.5F);
    lair.run(2);
    ASSERT_TRUE(ok(lair.characters.simulate(lair.player)));
    EXPECT_LT(lair.watch({"hand_l"}, 3).gap, 0.005F);
    EXPECT_LT(lair.at("head").y, lair.at("hand_l").y - 0.2F);
}

/// How far the middle of the chain is inside a box.
float depth_in(std::span<const Pose> bones, const Vec3& center, const Vec3& size) {
    float deepest = 0;
    for (std::size_t i = 0; i < 8 * (bones.size() - 1); ++i) {
        const Vec3 point = glm::mix(bones[i / 8].position, bones[i / 8 + 1].position, static_cast<float>(i % 8) / 8);
        const Vec3 inside = 0.5F * size - glm::abs(point - center);
        raise_to(deepest, std::min({inside.x, inside.y, inside.z}));
    }
    return deepest;
}

TEST(Tongue, DragsItsVictimRoundALedgeAndNeverThroughIt) {
    const Vec3 center(2, 2.6F, 0);
    const Vec3 size(3, 0.3F, 4);
    for (const auto& [bones, rate] : {std::pair(16U, 30.0F), std::pair(32U, 60.0F)}) {
        Lair lair({.mouth = hanging.mouth, .length = 8, .bones = bones}, {.root = {{2.5F, 0, 0}}}, {.rate = rate});
        lair.add_block(center, size);
        const auto look = [&] {
            ASSERT_LT(depth_in(lair.bones(), center, size), 0.01F) << bones << " at " << lair.world.time();
            ASSERT_LT(depth_in(lair.bones(), {0, -0.5F, 0}, {400, 1, 400}), 0.01F)
                << bones << " at " << lair.world.time();
        };
        lair.run(1, look);
        ASSERT_TRUE(ok(lair.chains.grab(lair.tongue, lair.player, weighted())));
        ASSERT_TRUE(ok(lair.chains.reel(lair.tongue, 1.2F, 1.5F)));
        lair.run(7, look);
        EXPECT_NEAR(lair.at("chest").y, 4.8, 0.1) << bones;
    }
}

TEST(Tongue, PilesUpOnASlab) {
    Lair lair({.mouth = hanging.mouth, .length = 5.3F, .bones = 24, .outside = 1}, {.bodies = BoneBodies::none});
    lair.add_block({0, 3, 0}, {8, 0.2F, 8});
    ASSERT_TRUE(ok(lair.chains.reel(lair.tongue, 5.3F, 1)));
    lair.run(6, [&] { ASSERT_LT(depth_in(lair.bones(), {0, 2, 0}, {8, 2.2F, 8}), 0.02F) << lair.world.time(); });
    EXPECT_NEAR(lair.chain().outside, 5.3, 0.01);
}

TEST(Tongue, FindsNoWayIntoAClosedRoom) {
    Lair lair(hanging, {.root = {{3, 0, 0}}});
    lair.add_block({3, 2.5F, 0}, {2.2F, 0.2F, 2.2F});
    for (const float side : {-1.0F, 1.0F}) {
        lair.add_block({3 + side, 1.2F, 0}, {0.2F, 2.6F, 2.2F});
        lair.add_block({3, 1.2F, side}, {2.2F, 2.6F, 0.2F});
    }
    ASSERT_TRUE(ok(lair.chains.grab(lair.tongue, lair.player, by_the_chest)));
    lair.run(1 / 60.0F);
    EXPECT_EQ(lair.count(EventType::obstructed), 1);
    EXPECT_FALSE(lair.chain().victim);
}

TEST(Tongue, SwallowedBonesGatherAtTheEndOfTheThroat) {
    ChainDef def = hanging;
    def.throat = 0.4F;
    Lair lair(def);
    ASSERT_TRUE(ok(lair.chains.reel(lair.tongue, 1, 4)));
    lair.run(3);
    EXPECT_NEAR(lair.bones().front().position.y, 6.4, 1e-4);
    EXPECT_NEAR(lair.bones().back().position.y, 5, 0.005);

    lair.mount_on_monster("sway");
    ASSERT_TRUE(ok(lair.chains.reel(lair.tongue, 0.5F, 4)));
    lair.run(2);
    for (const Pose& bone : lair.bones()) EXPECT_LT(lair.chain().mouth.unapply(bone.position).y, 0.01F);
}

TEST(Tongue, FromAMouthThatFacesSidewaysItStaysOutOfTheHeadAndReelsToItsLength) {
    Lair lair;
    const CharacterId monster = lair.mount_on_monster("swallow");
    ASSERT_TRUE(ok(lair.characters.teleport(monster, {{-2, 4, 0}, from_euler({0, 0, radians(100.0F)})})));
    const auto look = [&] {
        const Vec3 head = must(lair.characters.state(monster)).root.apply({0, -0.38F, 0});
        for (const Pose& bone : lair.bones()) ASSERT_GT(glm::distance(bone.position, head), 0.37F) << lair.world.time();
    };
    lair.run(0.1F);
    lair.run(3, look);
    lair.grab_and_reel(weighted(), 0.6F);
    lair.run(4, look);
    EXPECT_NEAR(lair.chain().outside, 0.6, 0.02);
}

TEST(Tongue, LetsGoWhenItsVictimOrItsMonsterIsGone) {
    Lair lair;
    const CharacterId monster = lair.mount_on_monster("sway");
    lair.grab_and_reel(by_the_chest);
    ASSERT_TRUE(ok(lair.characters.teleport(lair.player, beside.root)));
    lair.run(1 / 60.0F);
    EXPECT_EQ(lair.count(EventType::detached), 1);
    lair.grab_and_reel(by_the_chest);
    ASSERT_TRUE(ok(lair.world.remove(monster)));
    lair.run(2);
    EXPECT_FALSE(lair.world.contains(lair.tongue) || lair.state().held_by);

    const BodyId beam = lair.add_block({0, 6.5F, 0}, Vec3(1));
    lair.tongue = must(lair.world.add(ChainDef{.mouth = {beam, no_index, {{0, -0.5F, 0}, from_euler({0, 0, 0.3F})}}}));
    lair.grab_and_reel(by_the_chest);
    ASSERT_TRUE(ok(lair.world.remove(lair.player)));
    ASSERT_TRUE(ok(lair.world.remove(beam)));
    lair.run(6);
    EXPECT_LT(lair.bones().front().position.y, 0.5F);
}

TEST(Tongue, GoesWithAMonsterThatFallsLimpAndGivesItsBonesBack) {
    Lair lair;
    const CharacterId monster = lair.mount_on_monster("sway");
    lair.grab_and_reel(by_the_chest);
    ASSERT_TRUE(ok(lair.characters.simulate(monster)));
    EXPECT_LT(lair.watch(by_the_chest, 0.6F).gap, 0.005F);
    ASSERT_TRUE(ok(lair.chains.release(lair.tongue)));
    lair.run(3);
    EXPECT_LT(lair.chain().mouth.position.y, 1.5F);
    EXPECT_LT(glm::distance(bone_position(lair.world, monster, "tongue_20"), lair.bones().back().position), 0.001F);
    ASSERT_TRUE(ok(lair.world.remove(lair.tongue)));
    ASSERT_TRUE(ok(lair.characters.get_up(monster)));
    lair.run(1);
    EXPECT_NEAR(
        glm::distance(bone_position(lair.world, monster, "tongue_20"), bone_position(lair.world, monster, "mouth")),
        3.2, 0.001);
}

TEST(Tongue, BadInputIsNamed) {
    Lair lair;
    EXPECT_TRUE(fails_with(lair.world.add(ChainDef{.length = -1}), "length"));
    EXPECT_TRUE(fails_with(lair.world.add(ChainDef{.bones = 4'000'000'000}), "bones"));
    EXPECT_TRUE(fails_with(lair.world.add(ChainDef{.radius = infinity}), "radius"));
    EXPECT_TRUE(fails_with(lair.world.add(ChainDef{.on_rig = ChainBones{lair.player, "spin", "head"}}), "\"spine\""));
    EXPECT_TRUE(fails_with(lair.chains.grab(lair.tongue, lair.player, {"chst"}), "\"chest\""));
    EXPECT_TRUE(fails_with(lair.chains.reel(lair.tongue, 1, 0), "speed"));
    ASSERT_TRUE(ok(lair.chains.grab(lair.tongue, lair.player)));
    EXPECT_TRUE(fails_with(lair.chains.grab(lair.tongue, lair.player), "release"));
    EXPECT_EQ(lair.chains.release({}).error().code, ErrorCode::stale_id);
}

TEST(Tongue, ARestoredSnapshotGoesOnToTheSameBits) {
    for (const float saved_at : {0.2F, 1.5F, 2.1F}) {
        Lair lair;
        Lair other;
        other.mount_on_monster("sway");
        lair.mount_on_monster("sway");
        const CharacterId doll = must(lair.world.add(CharacterDef{figure_asset(), {{3, 1, 0}}}));
        ASSERT_TRUE(ok(lair.characters.simulate(doll, {.drive = 0.1F})));
        ASSERT_TRUE(ok(lair.chains.grab(lair.tongue, lair.player, weighted())));
        ASSERT_TRUE(ok(lair.chains.reel(lair.tongue, 1, 2)));
        const auto play = [&](Lair& each, float seconds) {
            each.run(seconds, [&] {
                if (each.world.step_count() == 120) ASSERT_TRUE(ok(each.chains.release(lair.tongue)));
            });
        };
        play(lair, saved_at);
        ASSERT_TRUE(ok(other.world.restore(lair.world.snapshot())));
        play(lair, 1.5F);
        play(other, 1.5F);
        EXPECT_EQ(lair.world.hash(), other.world.hash()) << saved_at;
    }
}

/// The victim's client, a server with no bone bodies, and an observer. Each message takes a tenth of a second, and
/// a root is sent at every third step.
struct Network {
    Lair client{hanging, beside, {.role = NetworkRole::replica}};
    Lair server{
        hanging, {.root = beside.root, .bodies = BoneBodies::none, .role = CharacterRole::server}, {.server = true}};
    Lair observer{hanging, {.root = beside.root, .role = CharacterRole::observer}, {.role = NetworkRole::replica}};
    std::deque<std::pair<std::uint64_t, std::function<Status()>>> in_flight;

    void send(std::function<Status()> message) {
        in_flight.emplace_back(server.world.step_count() + 6, std::move(message));
    }

    void send_root(const Lair& from, Lair& to) {
        send([&to, state = from.state()] { return to.characters.receive(to.player, state.root, state.velocity); });
    }

    void command(const std::function<Status(Lair&)>& call) {
        EXPECT_TRUE(ok(call(server)));
        for (Lair* lair : {&client, &observer}) send([call, lair] { return call(*lair); });
    }

    void run(float seconds, const std::function<void()>& look) {
        server.run(seconds, [&] {
            for (; !in_flight.empty() && in_flight.front().first <= server.world.step_count(); in_flight.pop_front()) {
                ASSERT_TRUE(ok(in_flight.front().second()));
            }
            ASSERT_TRUE(ok(client.world.step()) && ok(observer.world.step()));
            look();
            if (server.world.step_count() % 3 != 0) return;
            send_root(client, server);
            send_root(server, observer);
        });
    }
};

TEST(Tongue, ThreeWorldsAgreeThoughUpdatesAreLate) {
    Network net;
    net.run(1, [&] { net.client.move_by({0, 0, 0.5F}); });
    HoldWatch on_client(net.client.world, net.client.tongue, net.client.player, weighted(), walk_clip);
    HoldWatch on_observer(net.observer.world, net.observer.tongue, net.observer.player, weighted(), walk_clip);
    float server_lag = 0;
    const auto look = [&] {
        on_client.look();
        on_observer.look();
        raise_to(server_lag, glm::distance(net.server.state().root.position, net.client.state().root.position));
    };
    net.command([](Lair& lair) { return lair.chains.grab(lair.tongue, lair.player, weighted()); });
    net.run(1, look);
    net.command([](Lair& lair) { return lair.chains.reel(lair.tongue, 2, 2); });
    net.run(2.5F, look);
    on_client.expect_sound();
    on_observer.expect_sound();
    EXPECT_LT(server_lag, 0.35F);
    EXPECT_GT(net.server.state().root.position.y, 2.5F);
    EXPECT_EQ(net.server.state().bodies, BoneBodies::none);

    net.command([](Lair& lair) { return lair.chains.release(lair.tongue); });
    SnapWatch snaps(net.observer);
    net.run(0.6F, std::ref(snaps));
    EXPECT_LT(snaps.worst, 1.5F);
    net.run(3, [&] { ASSERT_GT(net.observer.state().root.position.y, -0.1F); });
    for (const Lair* lair : {&net.server, &net.observer}) {
        EXPECT_LT(glm::distance(lair->state().root.position, net.client.state().root.position), 0.01F);
    }
}

}  // namespace
}  // namespace sunder::test
