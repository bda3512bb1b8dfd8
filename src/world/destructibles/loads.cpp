// Hands gravity, lasting loads and presses to a wreck, in its own space.
#include "world/loads/loads.h"

#include "core/initial_capacity.h"
#include "core/stack_vector.h"
#include "world/destructibles/destructible_system.h"
#include "world/destructibles/rubble.h"

#include <algorithm>

namespace sunder {
namespace {

constexpr float earth_gravity = 9.81F;
/// Of the stopping distance: what gives way resists a body only so far.
constexpr float brittle_share = 0.25F;

/// A load of a joint or a cable names no piece, and is put on the nearest. no_index if its own has left the body.
std::uint32_t piece_under(const Destructible& object, BodyId body, const Load& load, const Vec3& point) {
    if (load.on.material != nullptr && load.on.tag.part < object.wreck->piece_count()) {
        const std::uint32_t heir = object.wreck->heir_of(load.on.tag.part, point);
        return object.body_of(heir) == body ? heir : no_index;
    }
    std::pair<float, std::uint32_t> nearest{infinity, no_index};
    const std::uint32_t own = object.lumps.find(body)->second.island;
    for (std::uint32_t island = 0; island < object.structure().island_count(); ++island) {
        const auto pieces = object.structure().pieces_of(island);
        if (own != no_index ? island != own : pieces.empty() || object.body_of(pieces.front()) != body) continue;
        nearest = std::min(nearest, object.wreck->nearest_of(pieces, point));
    }
    return nearest.second;
}

/// A torque becomes two opposite forces, a metre apart.
void add_point_loads(std::uint32_t piece, const Vec3& point, const Vec3& force, const Vec3& torque,
                     std::vector<PointLoad>& loads) {
    loads.push_back({piece, point, force});
    if (!(glm::length(torque) > 1e-3F * glm::length(force))) return;
    const Vec3 axis = glm::normalize(torque);
    const Vec3 arm = glm::normalize(glm::cross(axis, std::abs(axis.x) < 0.7F ? Vec3(1, 0, 0) : Vec3(0, 1, 0)));
    loads.push_back({piece, point + arm / 2.0F, glm::cross(torque, arm)});
    loads.push_back({piece, point - arm / 2.0F, -glm::cross(torque, arm)});
}

/// Takes from the forces that hold a loose body up the share of them that only bears its own weight.
void leave_out_weight(const Vec3& weight, std::span<PointLoad> loads) {
    const Vec3 up = normalize_or(-weight, Vec3(0));
    float lifted = 0;
    for (const PointLoad& load : loads) lifted += std::max(glm::dot(load.force, up), 0.0F);
    for (PointLoad& load : loads) {
        if (glm::dot(load.force, up) > 0) load.force *= std::max(1 - glm::length(weight) / lifted, 0.0F);
    }
}

}  // namespace

// It is rounded, so that copies which are only turned about the vertical share one solution.
Vec3 DestructibleSystem::gravity_in(const Pose& pose) const {
    return glm::round(glm::conjugate(pose.rotation) * core().physics().gravity() * 1000.0F) / 1000.0F + Vec3(0);
}

void DestructibleSystem::follow_gravity() {
    if (gravity_ == core().physics().gravity()) return;
    gravity_ = core().physics().gravity();
    objects_.for_each([&](DestructibleId id, Destructible& object) {
        if (object.structure().stress() == nullptr) return;
        core().check(object.structure().set_gravity(gravity_in(object.def.pose)), id);
        core().loads().mark(object.standing);
        make_busy(id);
    });
}

std::optional<LoadQuery> DestructibleSystem::load_query(ObjectId id, BodyId body) const {
    const Destructible& object = *find(id);
    const auto lump = object.lumps.find(body);
    if (lump == object.lumps.end()) return {};
    if (body == object.standing) {
        if (!object.def.stress && !object.def.activation.by_contact) return {};
    } else if (!object.def.activation.by_contact || lump->second.buried || lump->second.cosmetic ||
               lump->second.pieces < 2 || (!object.whole && breaks_coarsely(core(), object, 0))) {
        return {};
    }
    return LoadQuery{body, core().def().settings.least_load_share * object.shapes->mass().mass,
                     object.def.stress ? 0 : id.packed()};
}

void DestructibleSystem::on_loads(ObjectId id, BodyId body, std::span<const Load> loads) {
    Destructible& object = *find(id);
    const Pose pose = *core().physics().pose(body);
    const Quat to_asset = glm::conjugate(pose.rotation);
    const Load* hardest = nullptr;
    float total = 0;
    loads_.clear();
    for (const Load& load : loads) {
        const Vec3 point = pose.unapply(load.point);
        const std::uint32_t piece = piece_under(object, body, load, point);
        if (piece == no_index || object.structure().is_anchor(piece)) continue;
        add_point_loads(piece, point, to_asset * load.force, to_asset * load.torque, loads_);
        total += glm::length(load.force) + glm::length(load.torque);
        if (hardest == nullptr || length_squared(load.force) > length_squared(hardest->force)) hardest = &load;
    }
    if (body != object.standing) {
        if (hardest != nullptr) load_lump(id.as<DestructibleId>(), body, *hardest);
        return;
    }

    const WorldSettings& settings = core().def().settings;
    if (total < settings.least_load_share * object.shapes->mass().mass * earth_gravity) loads_.clear();
    const auto much_the_same = [&](const PointLoad& a, const PointLoad& b) {
        return a.node == b.node && glm::distance(a.force, b.force) <= settings.same_load_share * glm::length(a.force);
    };
    if (std::ranges::equal(loads_, object.loads, much_the_same)) return;
    if (!core().check(object.structure().set_loads(loads_), id)) return;
    assign_with_headroom(object.loads, loads_);
    make_busy(id);
}

void DestructibleSystem::load_lump(DestructibleId id, BodyId body, const Load& hardest) {
    Destructible& object = *find(id);
    const std::uint32_t island = object.structure().island_of(loads_.front().node);
    std::erase_if(loads_, [&](const PointLoad& load) { return object.structure().island_of(load.node) != island; });
    if (!object.def.stress) {
        leave_out_weight(core().physics().mass(body)->mass * gravity_in(*core().physics().pose(body)), loads_);
    }
    const Result<Snap> snap = object.structure().shock(island, loads_);
    if (!core().check(snap, id) || snap->usage == 0) return;
    HitEffects& effects = hits_[id].bodies[body];
    if (snap->crushed) effects.pushes.emplace_back(CrushPush{snap->normal, 0});
    core().check(core().physics().wake(body), id);
    const Result<BodyTag> tag = core().physics().tag(hardest.from);
    hits_[id].note_cause(
        {tag ? owner_of(hardest.from, *tag) : ObjectId(), hardest.point, normalize_or(-hardest.force, Vec3(0))});
}

/// Rubble is left to the rules of contacts, or each lump of a collapse would cost a solve.
bool DestructibleSystem::feels(ObjectId id, BodyId body, ObjectId source) const {
    const Destructible& object = *find(id);
    const Destructible* other = source.kind == ObjectKind::destructible ? find(source) : nullptr;
    return body == object.standing && object.def.activation.by_contact && (other == nullptr || other->whole);
}

std::optional<float> DestructibleSystem::on_press(ObjectId id, const Press& press) {
    Destructible& object = *find(id);
    Wreck& wreck = *object.wreck;
    StackVector<PressedPiece, 64> pieces;
    for (const Intrusion& place : press.places) {
        const Vec3 point = object.def.pose.unapply(place.point);
        const std::uint32_t named = place.into.tag.part;
        const std::uint32_t piece = named < wreck.piece_count() ? wreck.heir_of(named, point) : no_index;
        if (object.body_of(piece) == press.body && !wreck.structure().is_anchor(piece))
            pieces.push_back({piece, point});
    }
    std::ranges::sort(pieces, {},
                      [](const PressedPiece& p) { return std::tuple(p.piece, p.point.x, p.point.y, p.point.z); });
    pieces.erase(std::ranges::unique(pieces, {}, &PressedPiece::piece).begin(), pieces.end());
    if (pieces.empty()) return {};
    const float speed = std::max(glm::dot(press.velocity, press.way), 0.0F);
    if (!press.kinematic && !press.stopped && speed > wreck.solidity_of(pieces.front().piece)) return {};

    const Vec3 way = glm::conjugate(object.def.pose.rotation) * press.way;
    const float force =
        press.drive.force(speed, wreck.settings().stopping_distance, mass_in_the_way(wreck, pieces.front().piece, way));
    HitEffects effects;
    const Result<PressOutcome> outcome = take_press(wreck, {pieces, way, force / wreck.solidity(), speed},
                                                    object.history, object.borne, effects, core().executor());
    if (!core().check(outcome, id) || outcome->usage == 0) return {};

    const float kept =
        std::sqrt(1 - brittle_share / outcome->usage) * press.drive.mass / (press.drive.mass + outcome->mass_freed);
    PendingDamage& hits = hits_[id.as<DestructibleId>()];
    hits.bodies[press.body] = std::move(effects);
    hits.note_cause(
        {press.source, press.places.front().point, -press.way, speed, press.drive.mass * speed * (1 - kept)});
    // The next press must find the wreck, and its history, as this one left them.
    after_damage();
    return kept;
}

}  // namespace sunder
