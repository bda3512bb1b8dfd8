#include "world/destructibles/pushes.h"

#include "core/random.h"
#include "world/part.h"

#include <glm/matrix.hpp>

#include <algorithm>

namespace sunder {
namespace {

/// How far chips fan out from the line of a shot.
constexpr float spray_spread = 0.45F;
/// The speed of a thrown piece's rim, as a share of that of its centre.
constexpr float tumble = 0.25F;
/// The greatest mass, as a share of the body's, that a body can crush out of its way.
constexpr float crushed_share = 0.02F;
/// The speed at which that bursts out, as a share of the speed of the crush, and its bounds in m/s.
constexpr float burst_share = 0.4F;
constexpr float least_burst = 1.5F;
constexpr float most_burst = 5;
constexpr std::size_t most_crumbling_pieces = 3;

Mover& heaviest_of(std::span<Mover> movers) {
    return *std::ranges::max_element(movers, {}, [](const Mover& mover) { return mover.mass.mass; });
}

void add_impulse(Mover& mover, const Vec3& impulse, const Vec3& moment) {
    mover.velocity += impulse / mover.mass.mass;
    const DMat3 inertia(mover.mass.inertia);
    if (glm::determinant(inertia) > 0) mover.angular_velocity += Vec3(glm::inverse(inertia) * DVec3(moment));
}

/// The same for a piece every time. No push is even over a real stone, and pieces that fly without turning look false.
Vec3 tumbling(const Mover& mover, const Vec3& velocity) {
    if (mover.pieces.size() > 1) return Vec3(0);
    const Vec3 axis(Random(mover.pieces.front()).in_ball());
    return axis * (2 * tumble * glm::length(velocity) / size_of_volume(mover.mass.volume));
}

/// One at the point of a kick, and a quarter at its reach.
float nearness(const Destructible& object, const Kick& kick, const Mover& mover) {
    if (object.structure().island_of(kick.piece) == mover.island) return 1;
    const float reach = std::max(kick.reach, 1e-3F);
    const float fall = 1 + length_squared(mover.mass.center - kick.point) / (reach * reach);
    return 1 / (fall * fall);
}

/// Whether the blow itself broke it out, or it only falls because of that.
bool is_in_crater(const Destructible& object, const Kick& kick, const Mover& mover) {
    const float size = size_of_volume(mover.mass.volume);
    if (mover.pieces.size() == 1 && object.structure().island_of(kick.piece) == mover.island) return true;
    return size < 2 * kick.reach && glm::distance(mover.mass.center, kick.point) < kick.reach + size;
}

void apply_kick(const Destructible& object, const Kick& kick, bool from_rest, std::span<Mover> movers) {
    if (movers.size() == 1 && !from_rest) {
        add_impulse(movers[0], kick.impulse, glm::cross(kick.point - movers[0].mass.center, kick.impulse));
        return;
    }
    const auto spray_of = [&](const Mover& mover) {
        if (!is_in_crater(object, kick, mover)) return Vec3(0);
        const Vec3 outward = normalize_or(mover.mass.center - kick.point, Vec3(0));
        const Vec3 along = normalize_or(kick.spray, Vec3(0));
        const Vec3 sideways = outward - along * glm::dot(outward, along);
        const float speed = glm::length(kick.spray) * std::sqrt(std::sqrt(nearness(object, kick, mover)));
        return (along + sideways * (from_rest ? spray_spread : 1)) * speed;
    };
    float mass = 0;
    float near_mass = 0;
    Vec3 sprayed(0);
    for (const Mover& mover : movers) {
        mass += mover.mass.mass;
        near_mass += mover.mass.mass * nearness(object, kick, mover);
        sprayed += mover.mass.mass * spray_of(mover);
    }
    const float impulse = glm::length(kick.impulse);
    const Vec3 common = impulse > 0 ? kick.impulse / std::max(near_mass, impulse / kick.most_speed) : Vec3(0);
    // What stands passes the recoil of the spray to its anchors. A loose body must take it itself.
    const Vec3 recoil = from_rest ? Vec3(0) : sprayed / mass;
    for (Mover& mover : movers) {
        const Vec3 velocity = common * nearness(object, kick, mover) + spray_of(mover) - recoil;
        mover.velocity += velocity;
        if (!from_rest) continue;
        mover.angular_velocity += tumbling(mover, velocity);
        mover.knocked_out = mover.knocked_out || is_in_crater(object, kick, mover);
    }
}

/// Each piece takes its own share, so a slab that the blast only touches is tipped and not thrown.
void apply_blast(const BondGraph& graph, const BlastDef& blast, Mover& mover) {
    Vec3 impulse(0);
    Vec3 moment(0);
    for (const std::uint32_t number : mover.pieces) {
        const GraphPiece& piece = graph.piece(number);
        if (length_squared(piece.center - blast.center) >= blast.radius * blast.radius) continue;
        const Vec3 share = piece.mass * blast_velocity(blast, piece.center);
        impulse += share;
        moment += glm::cross(piece.center - mover.mass.center, share);
    }
    add_impulse(mover, impulse, mover.pieces.size() > 1 ? moment : Vec3(0));
    mover.angular_velocity += tumbling(mover, impulse / mover.mass.mass);
}

/// What is small beside the heaviest lump bursts out sideways, and that takes the recoil.
void apply_crush(const Crush& crush, std::span<Mover> movers) {
    Mover& heaviest = heaviest_of(movers);
    for (Mover& mover : movers) {
        if (mover.crushed || mover.mass.mass > crushed_share * heaviest.mass.mass) continue;
        const auto sideways = [&](const Vec3& v) { return v - crush.normal * glm::dot(v, crush.normal); };
        const Vec3 outward = normalize_or(sideways(mover.mass.center - heaviest.mass.center), Vec3(0));
        const Vec3 scatter = sideways(Random(mover.pieces.front(), 1).in_ball());
        const Vec3 velocity = (outward + scatter) * std::clamp(burst_share * crush.speed, least_burst, most_burst);
        mover.velocity += velocity;
        mover.angular_velocity += tumbling(mover, velocity);
        mover.crushed = true;
        heaviest.velocity -= velocity * (mover.mass.mass / heaviest.mass.mass);
    }
}

/// The way out of its place that the fewest neighbours block: across a wall, or off a corner.
Vec3 way_out(const Destructible& object, const Mover& mover) {
    const BondGraph& graph = object.structure().graph();
    const Vec3 outward = normalize_or(mover.mass.center - object.shapes->mass().center, Vec3(0));
    std::pair<float, Vec3> best{infinity, Vec3(0)};
    Random random(mover.pieces.front(), 2);
    for (int trial = 0; trial < 24; ++trial) {
        const Vec3 way(random.direction());
        float blocked = 0;
        for (const std::uint32_t piece : mover.pieces) {
            for (const Neighbour& next : graph.neighbours(piece)) {
                const Bond& bond = graph.bond(next.bond);
                if (object.structure().island_of(next.piece) == mover.island) continue;
                blocked += bond.area * std::max(glm::dot(bond.normal, bond.a == piece ? way : -way), 0.0F);
            }
        }
        blocked *= 2 - glm::dot(way, outward);
        if (blocked < best.first) best = {blocked, way};
    }
    return best.second;
}

/// What a collapse loosens slips out. Left in place, it would go on bearing the rest as a dry stone wall does.
void crumble(const Destructible& object, bool from_rest, std::span<Mover> movers) {
    Mover& heaviest = heaviest_of(movers);
    for (Mover& mover : movers) {
        if (mover.pieces.size() > most_crumbling_pieces || (!from_rest && &mover == &heaviest)) continue;
        const Vec3 velocity = way_out(object, mover) * least_burst;
        mover.velocity += velocity;
        mover.knocked_out = true;
        if (!from_rest) heaviest.velocity -= velocity * (mover.mass.mass / heaviest.mass.mass);
    }
}

/// The sides of a loose body part about their common centre.
void apply_parting(const Parting& parting, bool from_rest, std::span<Mover> movers) {
    const auto side_of = [&](const Mover& mover) {
        return glm::dot(mover.mass.center - parting.point, parting.velocity) > 0 ? 1.0F : -1.0F;
    };
    float mass = 0;
    float excess = 0;
    for (const Mover& mover : movers) {
        mass += mover.mass.mass;
        excess += mover.mass.mass * side_of(mover);
    }
    for (Mover& mover : movers) mover.velocity += parting.velocity * (side_of(mover) - (from_rest ? 0 : excess / mass));
}

}  // namespace

void share_pushes(const Destructible& object, BodyId body, const BodyState& state, std::span<Mover> movers) {
    if (movers.empty()) return;
    const bool from_rest = body == object.standing;
    for (const Kick& kick : object.pending.kicks) {
        if (kick.body == body) apply_kick(object, kick, from_rest, movers);
    }
    for (BlastDef blast : object.pending.blasts) {
        blast.center = state.pose.unapply(blast.center);
        for (Mover& mover : movers) apply_blast(object.structure().graph(), blast, mover);
    }
    for (const Parting& parting : object.pending.partings) {
        if (parting.body == body) apply_parting(parting, from_rest, movers);
    }
    if (object.pending.crumbling) crumble(object, from_rest, movers);
    for (const Crush& crush : object.pending.crushes) {
        if (crush.body == body) apply_crush(crush, movers);
    }
    for (const Launch& launch : object.pending.launches) {
        const auto mover = std::ranges::find(movers, object.structure().island_of(launch.piece), &Mover::island);
        if (mover == movers.end()) continue;
        mover->velocity += launch.velocity;
        mover->angular_velocity += tumbling(*mover, launch.velocity);
        mover->knocked_out = from_rest && mover->pieces.size() == 1;
    }
}

}  // namespace sunder
