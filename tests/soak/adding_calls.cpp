// Calls that add one thing of each kind.
#include "rig/samples.h"
#include "soak.h"
#include "sunder/mesh/primitives.h"
#include "sunder/world/cables.h"
#include "sunder/world/chains.h"
#include "sunder/world/characters.h"
#include "sunder/world/destructibles.h"
#include "sunder/world/links.h"
#include "sunder/world/panes.h"

namespace sunder::test {
namespace {

const std::vector<AssetPtr>& assets() {
    static const std::vector<AssetPtr> all{
        *Asset::shatter(box_mesh(Vec3(1)), {.pieces = 8}),
        *Asset::shatter(box_mesh({1.5F, 1, 0.2F}), {.kind = Pattern::grid, .counts = {4, 3, 1}}),
        *Asset::shatter(cylinder_mesh(0.3F, 1, 6), {.pieces = 1}),
    };
    return all;
}

const std::vector<std::shared_ptr<const CharacterAsset>>& figures() {
    static const std::vector all{*CharacterAsset::create(sample_figure()),
                                 *CharacterAsset::create(sample_tongue(1, 4, 0.04F), {})};
    return all;
}

Outcome add_body(Soak& soak, ObjectId /*unused*/) {
    Dice& dice = soak.dice;
    const Result<BodySetup> setup = make_setup(random_shape(dice).geometry);
    if (!setup) return setup;
    if (dice.one_in(6)) {
        const VolumeEffect effect{.gravity = dice.vector(10),
                                  .drag = dice.number(0, 3),
                                  .fluid_density = dice.number(0, 1000),
                                  .flow = dice.vector(2)};
        return soak.add(VolumeDef{*setup, dice.pose(), Vec3(dice.number(1, 4)), effect});
    }
    return soak.add(BodyDef{.setup = *setup,
                            .pose = dice.pose(),
                            .scale = Vec3(1) + dice.vector(0.5F),
                            .motion = dice.one_in(3) ? dice.up_to(Motion::dynamic) : Motion::dynamic,
                            .velocity = dice.vector(20),
                            .angular_velocity = dice.vector(5),
                            .mass = {dice.number(0.1F, 500)},
                            .properties = {.friction = dice.number(0, 1),
                                           .linear_damping = dice.number(0, 1),
                                           .gravity_scale = dice.number(0, 2),
                                           .continuous = dice.one_in(4)}});
}

Outcome add_joint(Soak& soak, ObjectId body) {
    Dice& dice = soak.dice;
    const Result<JointId> joint = soak.world.add(JointDef{soak.pick(ObjectKind::body).as<BodyId>(),
                                                          body.as<BodyId>(),
                                                          {dice.vector(0.5F), dice.rotation()},
                                                          {dice.vector(0.5F), dice.rotation()},
                                                          random_joint(dice),
                                                          dice.number(100, 1e5F)});
    if (joint) soak.books.joints.push_back(*joint);
    return joint;
}

Outcome add_destructible(Soak& soak, ObjectId /*unused*/) {
    Dice& dice = soak.dice;
    DestructibleDef def{
        .asset = dice.pick(assets()),
        .pose = dice.pose(),
        .solidity = dice.number(0.3F, 2),
        .activation = {.by_lost_connection = !dice.one_in(6), .floating = dice.one_in(8), .speed = dice.number(0, 3)},
        .refracture = {dice.below(2), 2 + dice.below(3), dice.number(0.05F, 0.3F)},
        .collapse = {.duration = dice.number(0, 0.5F)},
        .collapse_below = dice.number(0, 50),
        .least_size = dice.number(0, 0.25F),
        .cosmetic_size = dice.number(0, 0.4F)};
    if (dice.one_in(2)) {
        def.anchors = {{Vec3(-1), {1, dice.number(-0.5F, -0.3F), 1}}};
        def.stress = dice.one_in(2);
    } else {
        def.velocity = dice.vector(10);
        def.angular_velocity = dice.vector(3);
    }
    const Outcome outcome = soak.add(def);
    if (outcome.error) return outcome;
    for (const Piece& piece : def.asset->data().pieces) soak.books.masses[soak.books.objects.back()] += piece.mass;
    return outcome;
}

Outcome add_pane(Soak& soak, ObjectId mount) {
    Dice& dice = soak.dice;
    const GlassDef glass{.kind = dice.up_to(GlassKind::laminated),
                         .size = {dice.number(0.2F, 1), dice.number(0.2F, 1)},
                         .thickness = dice.number(0.003F, 0.02F),
                         .density = dice.number(2000, 3000),
                         .framed = !dice.one_in(4),
                         .min_area = dice.number(0.01F, 0.03F),
                         .web = {3 + dice.below(4), 1 + dice.below(3), dice.number(0, 1)},
                         .dice_size = dice.number(0.05F, 0.1F),
                         .clump_area = dice.number(0.05F, 0.1F),
                         .phases = {.crack_speed = dice.number(5, 1500)},
                         .push = {.spin = dice.number(0, 2)}};
    return soak.add(PaneDef{.glass = glass,
                            .pose = dice.pose(),
                            .scale = Vec3(1) + dice.vector(0.3F),
                            .shards = {.gravity_scale = dice.number(0, 2), .lifetime = dice.number(0.1F, 2)},
                            .mount = dice.one_in(4) ? mount : ObjectId()});
}

Outcome add_cable(Soak& soak, ObjectId /*unused*/) {
    Dice& dice = soak.dice;
    CableDef def{.start = soak.attachment(),
                 .segments = 2 + dice.below(8),
                 .properties = {.mass = dice.number(0.1F, 5),
                                .width = dice.number(0.01F, 0.1F),
                                .damping = dice.number(0, 1),
                                .bending = dice.number(0, 0.1F),
                                .elasticity = dice.number(0, 1e-4F),
                                .wind = dice.vector(5),
                                .end_mass = dice.number(0, 5),
                                .tear_tension = dice.number(100, 1e5F)}};
    if (!dice.one_in(4)) def.end = soak.attachment();
    if (dice.one_in(2)) def.length = dice.number(0.5F, 6);
    if (dice.one_in(6)) def.route = {dice.place()};
    if (dice.one_in(6)) def.ties = {{dice.below(4), soak.attachment()}};
    return soak.add(def);
}

Outcome add_character(Soak& soak, ObjectId /*unused*/) {
    Dice& dice = soak.dice;
    return soak.add(CharacterDef{.asset = figures()[dice.one_in(4) ? 1 : 0],
                                 .root = dice.pose(),
                                 .mesh_in_root = {dice.vector(0.1F), dice.rotation(), Vec3(dice.number(0.5F, 1.5F))},
                                 .mass = dice.number(20, 100),
                                 .bodies = dice.up_to(BoneBodies::following),
                                 .reacts_to_shots = dice.one_in(2)});
}

Outcome add_chain(Soak& soak, ObjectId character) {
    Dice& dice = soak.dice;
    ChainDef def{.mouth = soak.attachment(),
                 .length = dice.number(0.5F, 3),
                 .bones = 1 + dice.below(6),
                 .radius = dice.number(0.02F, 0.06F),
                 .mass = dice.number(0, 10),
                 .damping = dice.number(0, 2),
                 .mouth_radius = dice.number(0.1F, 0.3F),
                 .reel_acceleration = dice.number(2, 20),
                 .catch_radius = dice.number(0, 0.3F)};
    if (dice.one_in(3)) def.on_rig = {character.as<CharacterId>(), "tongue_0", "tongue_4"};
    return soak.add(def);
}

Outcome add_link(Soak& soak, ObjectId /*unused*/) {
    return soak.add(
        LinkDef{soak.attachment(), soak.attachment(), random_joint(soak.dice), soak.dice.number(100, 1e6F)});
}

}  // namespace

Shape random_shape(Dice& dice) {
    if (dice.one_in(3)) return {Sphere{dice.number(0.05F, 0.5F)}, dice.pose()};
    if (dice.one_in(3)) return {Capsule{dice.number(0.05F, 0.3F), dice.number(0, 1)}, dice.pose()};
    if (dice.one_in(2)) return {Box{Vec3(0.5F) + dice.vector(0.45F)}, dice.pose()};
    return {Hull{{dice.vector(1), dice.vector(1), dice.vector(1), dice.vector(1), dice.vector(1)}}, dice.pose()};
}

JointKind random_joint(Dice& dice) {
    const JointMotor motor{dice.up_to(MotorMode::position), dice.number(0, 1e4F), dice.number(1, 20)};
    if (dice.one_in(4)) return FixedJoint{};
    if (dice.one_in(3))
        return HingeJoint{.friction = dice.number(0, 9), .motor = motor, .target_speed = dice.number(-5, 5)};
    if (dice.one_in(2))
        return SwingTwistJoint{.swing_y = dice.number(0, 3), .motor = motor, .target_velocity = dice.vector(3)};
    return DistanceJoint{.max_length = dice.number(0, 3),
                         .stiffness = dice.number(1e3F, 1e6F),
                         .damping = dice.number(0, 100),
                         .motor = motor};
}

void introduce_assets(World& world) {
    for (const AssetPtr& asset : assets()) (void)world.remove(*world.add(DestructibleDef{asset}));
    for (const auto& figure : figures()) (void)world.remove(*world.add(CharacterDef{figure}));
}

std::vector<Call> adding_calls() {
    using enum ObjectKind;
    return {
        {"add a body", none, 8, add_body},
        {"add a joint", body, 2, add_joint},
        {"add a destructible", none, 8, add_destructible},
        {"add a pane", none, 6, add_pane},
        {"add a cable", none, 6, add_cable},
        {"add a character", none, 4, add_character},
        {"add a chain", character, 5, add_chain},
        {"add a link", none, 3, add_link},
    };
}

}  // namespace sunder::test
