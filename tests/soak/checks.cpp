// What must hold of a world, whatever has been done to it.
#include "core/errors.h"
#include "soak.h"
#include "sunder/world/cables.h"
#include "sunder/world/chains.h"
#include "sunder/world/characters.h"
#include "sunder/world/destructibles.h"
#include "sunder/world/panes.h"

#include <algorithm>

namespace sunder::test {
namespace {

bool finite(const Vec3& point) {
    return is_finite(point);
}
bool finite(const Pose& pose) {
    return is_finite(pose);
}
bool finite(const Transform& transform) {
    return is_finite(transform.pose()) && is_finite(transform.scale);
}

template <class List>
bool all_finite(const List& list) {
    return std::ranges::all_of(list, [](const auto& each) { return finite(each); });
}

std::string check_object(const World& world, ObjectId object) {
    if (const auto cable = object.as<CableId>()) {
        for (std::uint32_t strand = 0; strand < world.cables().strand_count(cable); ++strand) {
            if (!all_finite(world.cables().points({cable, strand}))) return "a cable's point is not finite";
        }
    } else if (const auto character = object.as<CharacterId>()) {
        if (!finite(world.characters().state(character)->mesh_in_world)) return "a character's root is not finite";
        if (!all_finite(*world.characters().pose(character))) return "a character's pose is not finite";
    } else if (const auto chain = object.as<ChainId>()) {
        if (!all_finite(*world.chains().bones(chain))) return "a chain's bone is not finite";
    }
    return {};
}

bool differ(double a, double b, double whole) {
    return !(std::abs(a - b) <= 1e-3 * whole);
}

/// Its bodies carry all that has not been reported as gone.
std::string check_destructible(const World& world, DestructibleId id, double expected) {
    const Wreck& wreck = *world.destructibles().wreck(id);
    double whole = 0;
    for (const Piece& piece : wreck.asset()->data().pieces) whole += piece.mass;
    double carried = 0;
    for (const LumpInfo& lump : *world.destructibles().lumps(id)) {
        const double mass = wreck.mass_of(lump.pieces).mass;
        const Result<BodyState> body = world.physics().state(lump.body);
        if (!body) return "a lump has no body";
        if (body->motion == Motion::dynamic && differ(world.physics().mass(lump.body)->mass, mass, whole)) {
            return text("a lump of ", mass, " kg has a body of ", world.physics().mass(lump.body)->mass);
        }
        carried += mass;
    }
    return differ(carried, expected, whole) ? text("lumps carry ", carried, " kg, but events leave ", expected) : "";
}

/// Its shards tile it, and each loose one weighs what its area does.
std::string check_pane(const World& world, PaneId id) {
    const Glass& glass = *world.panes().glass(id);
    const double kilograms_an_area = double{glass.def().thickness} * glass.def().density;
    double area = 0;
    for (std::uint32_t i = 0; i < glass.shards().size(); ++i) {
        const Shard& shard = glass.shards()[i];
        if (shard.state != ShardState::broken) area += shard.area;
        const Result<BodyMass> body = world.physics().mass(world.panes().body_of(id, i));
        if (body && differ(body->mass / kilograms_an_area, shard.area, glass.area())) {
            return text("a shard of ", shard.area * kilograms_an_area, " kg has a body of ", body->mass);
        }
    }
    return differ(area, glass.area(), glass.area()) ? text("shards cover ", area, " m2 of ", glass.area()) : "";
}

}  // namespace

std::string check_poses(const World& world, const Books& books) {
    std::vector<BodyId> bodies;
    world.physics().list_bodies(bodies);
    for (const BodyId body : bodies) {
        const BodyState state = *world.physics().state(body);
        if (finite(state.pose) && finite(state.velocity) && finite(state.angular_velocity)) continue;
        return text("a body is not finite; its owner's kind is ", world.physics().tag(body)->owner & 0xFF);
    }
    for (const ObjectId object : books.objects) {
        std::string fault = world.contains(object) ? check_object(world, object) : "";
        if (!fault.empty()) return fault;
    }
    return {};
}

std::string check_masses(const World& world, const Books& books) {
    for (const ObjectId object : books.objects) {
        std::string fault;
        if (const auto id = object.as<DestructibleId>()) fault = check_destructible(world, id, books.masses.at(object));
        if (const auto id = object.as<PaneId>()) fault = check_pane(world, id);
        if (!fault.empty()) return fault;
    }
    return {};
}

}  // namespace sunder::test
