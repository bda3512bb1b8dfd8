// Calls on feeds and proxies. Whatever has happened since a feed was last read, a graph that is kept from it must
// equal a full listing.
#include "soak.h"
#include "sunder/mesh/primitives.h"

namespace sunder::test {
namespace {

/// A new reader has seen no step, and so cannot blend between two: the comparison is made at the last.
Outcome follow_feed(Soak& soak, ObjectId /*unused*/) {
    const std::uint32_t which = soak.dice.below(3) % 3;
    World& world = soak.follow(which);
    FollowedFeed& feed = soak.feeds[which];
    if (soak.dice.one_in(2)) return world.set_blend(soak.dice.number(0, 1));
    const Status blended = world.set_blend(1);
    feed.reader.follow(*world.feeds().read(feed.id));
    soak.fault = feed.reader.difference_from_a_new_reader(world, feed.def);
    return blended;
}

Outcome restyle(Soak& soak, ObjectId object) {
    static const auto box = std::make_shared<const Mesh>(box_mesh(Vec3(1)));
    if (soak.dice.one_in(2)) return soak.world.feeds().set_user_data(object, soak.dice.below(5));
    Look look;
    if (object.kind == ObjectKind::body && !soak.dice.one_in(4)) look.mesh = box;
    if (object.kind == ObjectKind::cable) look.tube = {.sides = soak.dice.below(9), .smoothing = soak.dice.below(3)};
    return soak.world.feeds().set_look(object, look);
}

Outcome add_proxy(Soak& soak, ObjectId /*unused*/) {
    Dice& dice = soak.dice;
    const Result<BodySetup> setup = make_setup(random_shape(dice).geometry);
    if (!setup) return setup;
    return soak.add(ProxyDef{
        .setup = *setup, .pose = dice.pose(), .motion = dice.up_to(Motion::dynamic), .mass = {dice.number(1, 500)}});
}

Outcome move_proxy(Soak& soak, ObjectId object) {
    Dice& dice = soak.dice;
    for (const ProxyImpulse& push : soak.world.physics().take_proxy_impulses()) {
        if (is_finite(push.impulse + push.angular_impulse + push.displacement)) continue;
        soak.fault = "the impulse on a proxy is not finite";
    }
    ProxyState state{object.as<BodyId>(), dice.pose(), dice.vector(10), dice.vector(5)};
    if (dice.one_in(4)) state.mass = dice.number(1, 500);
    return soak.world.physics().move_proxies({&state, 1});
}

}  // namespace

std::vector<Call> feed_calls() {
    using enum ObjectKind;
    return {
        {"follow a feed", none, 24, follow_feed},
        {"restyle", none, 6, restyle},
        {"add a proxy", none, 3, add_proxy},
        {"move a proxy", body, 10, move_proxy},
    };
}

}  // namespace sunder::test
