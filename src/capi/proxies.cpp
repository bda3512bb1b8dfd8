#include "sunder/capi/proxies.h"

#include "capi/bodies.h"

namespace sunder::capi {

SUNDER_MIRROR(ProxyDef, motion, setup, collision, user_data, key, pose, scale, material, mass, locked, gravity_scale,
              group, max_force);
SUNDER_MIRROR(ProxyState, body, pose, velocity, angular_velocity, mass);
SUNDER_MIRROR(ProxyImpulse, body, user_data, impulse, angular_impulse, displacement, resting);

namespace {

SunderProxyImpulses take_proxy_impulses(HostedWorld& world) {
    world.proxy_impulses.clear();
    for (const ProxyImpulse& impulse : world.physics().take_proxy_impulses()) {
        world.proxy_impulses.push_back(given<SunderProxyImpulse>(impulse));
    }
    return {world.proxy_impulses.data(), static_cast<std::uint32_t>(world.proxy_impulses.size())};
}

}  // namespace
}  // namespace sunder::capi

using namespace sunder;
using namespace sunder::capi;

SUNDER_INIT(proxy_def, ProxyDef)

SunderStatus sunder_world_add_proxy(SunderWorld world, const SunderProxyDef* def, SunderBodyId* body) {
    return SUNDER_CALL(world, with<const ProxyDef&>(&World::add), Maybe(body), def);
}

SunderStatus sunder_physics_move_proxies(SunderWorld world, const SunderProxyState* states, uint32_t states_count) {
    return SUNDER_CALL(world, &Physics::move_proxies, none, Items(states, states_count));
}

SunderStatus sunder_physics_take_proxy_impulses(SunderWorld world, SunderProxyImpulses* taken) {
    return SUNDER_CALL(world, &take_proxy_impulses, Into(taken));
}
