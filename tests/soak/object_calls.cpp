// Calls on one object, which may be stale.
#include "soak.h"
#include "sunder/world/cables.h"
#include "sunder/world/chains.h"
#include "sunder/world/characters.h"
#include "sunder/world/destructibles.h"
#include "sunder/world/links.h"
#include "sunder/world/panes.h"

namespace sunder::test {
namespace {

/// Makes a call with arguments that were drawn in braces, which fix the order of the draws.
template <class Api, class Given, class Id, class... Parameters>
Outcome call(Api& api, Given (Api::*method)(Id, Parameters...), std::type_identity_t<Id> id,
             const std::type_identity_t<std::tuple<std::decay_t<Parameters>...>>& arguments = {}) {
    return std::apply([&](const auto&... each) { return (api.*method)(id, each...); }, arguments);
}

Outcome on_body(Soak& soak, ObjectId object) {
    Physics& physics = soak.world.physics();
    Dice& dice = soak.dice;
    const auto id = object.as<BodyId>();
    switch (dice.below(13)) {
        case 0:
            return physics.teleport(id, dice.pose());
        case 1:
            return physics.move_to(id, dice.pose());
        case 2:
            return physics.sweep_by(id, dice.vector(2));
        case 3:
            return call(physics, &Physics::set_velocity, id, {dice.vector(30), dice.vector(10)});
        case 4:
            return call(physics, &Physics::add_force, id, {dice.vector(1e3F), dice.place()});
        case 5:
            return call(physics, &Physics::add_impulse, id, {dice.vector(100), dice.place()});
        case 6:
            return physics.add_torque(id, dice.vector(100));
        case 7:
            return physics.set_scale(id, Vec3(1) + dice.vector(0.5F));
        case 8:
            return physics.set_mass(id, {dice.number(0.1F, 500), dice.vector(0.1F)});
        case 9:
            return physics.set_motion(id, dice.up_to(Motion::dynamic));
        case 10:
            return physics.set_has_state(id, !dice.one_in(3));
        case 11:
            return physics.put_to_sleep(id);
        default:
            return physics.set_excluded(id, soak.pick(ObjectKind::body).as<BodyId>());
    }
}

Outcome on_destructible(Soak& soak, ObjectId object) {
    Destructibles& all = soak.world.destructibles();
    Dice& dice = soak.dice;
    const auto id = object.as<DestructibleId>();
    const Vec3 middle = soak.world.locate({object}).value_or(AttachmentPlace()).world.position;
    switch (dice.below(9)) {
        case 0:
            return all.collapse(id,
                                CollapseDef{dice.up_to(CollapseOrder::random), dice.number(0, 1), dice.number(0, 1)});
        case 1:
            return all.activate(id, dice.below(14));
        case 2:
            return all.activate(id);
        case 3:
            return all.remove_piece(id, dice.below(14));
        case 4:
            return all.break_bond(id, dice.below(30));
        case 5:
        case 6:
            return call(all, &Destructibles::slice, id,
                        {Blade{middle + dice.vector(0.5F), dice.vector(1)}, dice.number(0, 3)});
        default:
            return all.damage(id, {dice.one_in(2) ? no_index : dice.below(14), middle + dice.vector(0.6F),
                                   dice.number(0, 2e4F), dice.number(0, 2), dice.vector(500)});
    }
}

Outcome on_pane(Soak& soak, ObjectId object) {
    Panes& panes = soak.world.panes();
    Dice& dice = soak.dice;
    const auto id = object.as<PaneId>();
    const Result<Pose> pose = panes.pose(id);
    switch (dice.below(9)) {
        case 0:
            return panes.move(id, dice.pose());
        case 1:
            return panes.shatter(id);
        case 2:
            return panes.let_go(id);
        case 3:
            return panes.reset(id);
        case 4:
            return panes.resize(id, {dice.number(0.2F, 1), dice.number(0.2F, 1)});
        default:
            return panes.hit(id, {(pose ? pose->position : Vec3(0)) + dice.vector(0.5F), dice.vector(1),
                                  dice.number(1, 400), dice.number(0.001F, 1), dice.number(0, 0.1F)});
    }
}

Outcome on_cable(Soak& soak, ObjectId object) {
    Cables& cables = soak.world.cables();
    Dice& dice = soak.dice;
    const CableStrand strand(object.as<CableId>(), dice.one_in(4) ? dice.below(3) : 0);
    switch (dice.below(8)) {
        case 0:
            return call(cables, &Cables::attach, strand, {dice.below(6), soak.attachment()});
        case 1:
            return cables.release(strand, dice.below(6));
        case 2:
            return call(cables, &Cables::reel, strand, {dice.number(0.1F, 6), dice.number(0.1F, 20)});
        case 3:
            return cables.set_properties(strand, {.mass = dice.number(0.1F, 5),
                                                  .gravity_scale = dice.number(0, 2),
                                                  .force = dice.vector(20),
                                                  .gusts = dice.number(0, 1)});
        case 4:
            return cables.set_paused(strand.cable, dice.one_in(3));
        case 5:
            return cables.fraction_near(strand, dice.place());
        case 6:
            return cables.tension(strand, dice.number(0, 1));
        default:
            return cables.cut(strand, dice.number(0, 1));
    }
}

std::string bone_name(Dice& dice) {
    return dice.pick(std::array{"", "", "hips", "chest", "thigh_l", "hand_r", "tongue_2", "no such bone"});
}

Outcome pose_character(Characters& characters, CharacterId id, Dice& dice) {
    const Result<std::span<const Transform>> now = characters.pose(id);
    if (!now) return now;
    std::vector pose(now->begin(), now->end());
    Transform& bone = pose[dice.below(100) % pose.size()];
    bone = {dice.vector(0.3F), dice.rotation(), Vec3(dice.number(0.8F, 1.2F))};
    return dice.one_in(4) ? characters.blend_into(id, pose) : characters.set_pose(id, pose);
}

Outcome on_character(Soak& soak, ObjectId object) {
    Characters& all = soak.world.characters();
    Dice& dice = soak.dice;
    const auto id = object.as<CharacterId>();
    switch (dice.below(12)) {
        case 0:
            return call(all, &Characters::move, id, {dice.pose(), dice.number(0, 1)});
        case 1:
            return all.teleport(id, dice.pose());
        case 2:
            return call(all, &Characters::receive, id, {dice.pose(), dice.vector(5)});
        case 3:
            return all.set_role(id, dice.up_to(CharacterRole::observer));
        case 4: {
            const std::uint32_t clip = dice.below(3);
            return all.play(id, clip, {dice.number(0, 2), dice.number(-2, 2), dice.one_in(2), dice.number(0, 1)});
        }
        case 5:
            return pose_character(all, id, dice);
        case 6:
            return all.set_bodies(id, dice.up_to(BoneBodies::following));
        case 7:
            return all.animate(id, {}, dice.number(0, 0.5F));
        case 8:
            return all.get_up(id, dice.number(0, 0.5F));
        case 9:
            return all.react(id, {dice.below(16), dice.vector(50), dice.place(), dice.number(0, 1), dice.number(0, 1)});
        default:
            return all.simulate(id, {bone_name(dice), dice.number(0, 1), dice.number(0, 0.3F), dice.number(0, 1)});
    }
}

Outcome on_chain(Soak& soak, ObjectId object) {
    Chains& chains = soak.world.chains();
    Dice& dice = soak.dice;
    const auto id = object.as<ChainId>();
    switch (dice.below(9)) {
        case 0:
            return chains.move(id, dice.pose());
        case 1:
            return chains.teleport(id, dice.pose());
        case 2:
            return call(chains, &Chains::reel, id, {dice.number(0, 1), dice.number(0.1F, 10)});
        case 3:
            return call(chains, &Chains::set_weight, id, {dice.number(0, 1), dice.number(0, 0.5F)});
        case 4:
            return chains.set_catch_radius(id, dice.number(0, 1));
        case 5:
            return chains.release(id);
        default:
            return call(
                chains, &Chains::grab, id,
                {soak.pick(ObjectKind::character).as<CharacterId>(),
                 GrabDef{bone_name(dice), {"thigh_r"}, dice.number(0, 0.3F), dice.one_in(2), dice.vector(0.2F)}});
    }
}

Outcome on_link(Soak& soak, ObjectId object) {
    return soak.world.links().set_kind(object.as<LinkId>(), random_joint(soak.dice));
}

/// The same call, which must be refused if its object is not in the world.
template <Outcome (*Make)(Soak&, ObjectId)>
Outcome refusing_stale(Soak& soak, ObjectId object) {
    const bool stale = !soak.world.contains(object);
    Outcome outcome = Make(soak, object);
    if (stale && !outcome.error) soak.fault = "a stale id was taken";
    return outcome;
}

}  // namespace

std::vector<Call> object_calls() {
    using enum ObjectKind;
    return {
        {"change a body", body, 20, refusing_stale<on_body>},
        {"damage a destructible", destructible, 25, refusing_stale<on_destructible>},
        {"damage a pane", pane, 15, refusing_stale<on_pane>},
        {"change a cable", cable, 20, refusing_stale<on_cable>},
        {"change a character", character, 20, refusing_stale<on_character>},
        {"change a chain", chain, 20, refusing_stale<on_chain>},
        {"change a link", link, 3, refusing_stale<on_link>},
    };
}

}  // namespace sunder::test
