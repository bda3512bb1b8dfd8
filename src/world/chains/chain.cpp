#include "world/chains/chain.h"

#include <algorithm>

namespace sunder {
namespace {

template <class Tie>
void transfer_tie(Archive& archive, std::optional<Tie>& tie, CharacterId& character) {
    bool present = tie.has_value();
    archive(present);
    if (archive.reading()) tie = present ? std::optional<Tie>(std::in_place) : std::nullopt;
    if (present) archive(character, *tie);
}

}  // namespace

void transfer(Archive& archive, Chain& c) {
    GrabDef& grab = c.on_catch;
    archive(c.id, c.arcs, c.radius, c.damping, c.mouth_radius, c.fade_length, c.reel_acceleration, c.catch_radius);
    archive(grab.joint, grab.simulate_below, grab.blend_time, grab.weighted, grab.offset, grab.turns);
    archive(c.anchor);
    CharacterId host = c.host();
    transfer_tie(archive, c.rig, host);
    archive.require(!c.rig || c.anchor.object == ObjectId(host));
    archive(c.loose, c.mouth, c.mouth_velocity, c.weight, c.links, c.bones, c.stirred);
    archive(c.reel.position, c.reel.velocity, c.reel.goal, c.reel.speed);
    transfer_tie(archive, c.hold, c.victim);
    archive(c.pull, c.spared, c.grip, c.grip_shift, c.grip_rotation, c.tautness);
    if (archive.version() != 1) {
        archive(c.throat_depth, c.withheld, c.tracing, c.paths, c.hand);
    } else if (c.hold) {
        c.paths.to_victim = {DVec3(c.mouth.position), DVec3(c.hold->tip.position)};
        c.paths.of_tip = {DVec3(c.hold->reached), DVec3(c.hold->tip.position)};
        c.paths.to_tip = {DVec3(c.mouth.position), DVec3(c.hold->reached)};
    }
    archive.require(c.throat_depth >= 0 && c.withheld >= 0 && c.tracing >= 0 && c.tracing <= 1);
    const std::size_t count = c.arcs.size();
    archive.require(count >= 2 && c.bones.size() == count && c.links.bodies().size() == count);
    archive.require(!c.rig || c.rig->bones.size() == count);
    archive.require(count >= 2 && c.arcs[0] == 0 && c.arcs[1] > 0 && std::ranges::is_sorted(c.arcs));
    archive.require(c.reel_acceleration > 0 && c.fade_length > 0 && c.mouth_radius >= 0 && c.damping >= 0);
}

}  // namespace sunder
