#include "sunder/asset/launch.h"

#include "core/random.h"

#include <glm/matrix.hpp>

#include <algorithm>

namespace sunder {
namespace {

void add_impulse(Mover& mover, const Vec3& impulse, const Vec3& moment) {
    mover.velocity += impulse / mover.mass.mass;
    const DMat3 inertia(mover.mass.inertia);
    if (glm::determinant(inertia) > 0) mover.angular_velocity += Vec3(glm::inverse(inertia) * DVec3(moment));
}

/// Called with each kind of Push.
struct PushSharer {
    const Wreck& wreck;
    bool standing;
    std::span<Mover> movers;
    const Structure& structure = wreck.structure();
    const WreckSettings& settings = wreck.settings();

    Mover& heaviest() const {
        return *std::ranges::max_element(movers, {}, [](const Mover& mover) { return mover.mass.mass; });
    }

    /// The same for a piece every time. No push is even over a real stone, and pieces that do not turn look false.
    Vec3 tumbling(const Mover& mover, const Vec3& velocity) const {
        if (mover.pieces.size() > 1) return Vec3(0);
        const Vec3 axis(Random(mover.pieces.front()).in_ball());
        return axis * (2 * settings.tumble * glm::length(velocity) / size_of_volume(mover.mass.volume));
    }

    /// One at the point of a kick, and a quarter at its reach.
    float nearness(const ImpactPush& kick, const Mover& mover) const {
        if (structure.island_of(kick.piece) == mover.island) return 1;
        const float reach = std::max(kick.reach, 1e-3F);
        const float fall = 1 + length_squared(mover.mass.center - kick.point) / (reach * reach);
        return 1 / (fall * fall);
    }

    /// Whether the blow itself broke it out, or it only falls because of that.
    bool is_in_crater(const ImpactPush& kick, const Mover& mover) const {
        const float size = size_of_volume(mover.mass.volume);
        if (mover.pieces.size() == 1 && structure.island_of(kick.piece) == mover.island) return true;
        return size < 2 * kick.reach && glm::distance(mover.mass.center, kick.point) < kick.reach + size;
    }

    Vec3 spray_of(const ImpactPush& kick, const Mover& mover) const {
        if (!is_in_crater(kick, mover)) return Vec3(0);
        const Vec3 outward = normalize_or(mover.mass.center - kick.point, Vec3(0));
        const Vec3 along = normalize_or(kick.spray, Vec3(0));
        const Vec3 sideways = outward - along * glm::dot(outward, along);
        const float speed = glm::length(kick.spray) * std::sqrt(std::sqrt(nearness(kick, mover)));
        return (along + sideways * (standing ? settings.spray_spread : 1)) * speed;
    }

    /// The way out of its place that the fewest neighbours block: across a wall, or off a corner.
    Vec3 way_out(const Mover& mover) const {
        const BondGraph& graph = structure.graph();
        const Vec3 outward = normalize_or(mover.mass.center - wreck.asset()->bounds().center(), Vec3(0));
        std::pair<float, Vec3> best{infinity, Vec3(0)};
        Random random(mover.pieces.front(), 2);
        for (int trial = 0; trial < 24; ++trial) {
            const Vec3 way(random.direction());
            float blocked = 0;
            for (const std::uint32_t piece : mover.pieces) {
                for (const Neighbour& next : graph.neighbours(piece)) {
                    const Bond& bond = graph.bond(next.bond);
                    if (structure.island_of(next.piece) == mover.island) continue;
                    blocked += bond.area * std::max(glm::dot(bond.normal, bond.a == piece ? way : -way), 0.0F);
                }
            }
            blocked *= 2 - glm::dot(way, outward);
            if (blocked < best.first) best = {blocked, way};
        }
        return best.second;
    }

    /// Whether it has neighbours on both sides along `axis`.
    bool is_pinched(const Mover& mover, const Vec3& axis) const {
        float least = 0;
        float most = 0;
        for (const std::uint32_t piece : mover.pieces) {
            for (const Neighbour& next : structure.graph().neighbours(piece)) {
                if (!structure.has_piece(next.piece) || structure.island_of(next.piece) == mover.island) continue;
                const Bond& bond = structure.graph().bond(next.bond);
                const float facing = glm::dot(bond.normal, bond.a == piece ? axis : -axis);
                least = std::min(least, facing);
                most = std::max(most, facing);
            }
        }
        return least < -0.5F && most > 0.5F;
    }

    void operator()(const ImpactPush& kick) const {
        if (movers.size() == 1 && !standing) {
            return add_impulse(movers[0], kick.impulse, glm::cross(kick.point - movers[0].mass.center, kick.impulse));
        }
        float mass = 0;
        float near_mass = 0;
        Vec3 sprayed(0);
        for (const Mover& mover : movers) {
            mass += mover.mass.mass;
            near_mass += mover.mass.mass * nearness(kick, mover);
            sprayed += mover.mass.mass * spray_of(kick, mover);
        }
        const float impulse = glm::length(kick.impulse);
        const Vec3 common = impulse > 0 ? kick.impulse / std::max(near_mass, impulse / kick.most_speed) : Vec3(0);
        const Vec3 recoil = standing ? Vec3(0) : sprayed / mass;
        for (Mover& mover : movers) {
            const Vec3 velocity = common * nearness(kick, mover) + spray_of(kick, mover) - recoil;
            mover.velocity += velocity;
            if (!standing) continue;
            mover.angular_velocity += tumbling(mover, velocity);
            mover.knocked_out = mover.knocked_out || is_in_crater(kick, mover);
        }
    }

    /// Each piece takes its own share, so a slab that the blast only touches is tipped and not thrown.
    template <class VelocityOf>
    void throw_pieces(VelocityOf velocity_of) const {
        for (Mover& mover : movers) {
            Vec3 impulse(0);
            Vec3 moment(0);
            for (const std::uint32_t number : mover.pieces) {
                const GraphPiece& piece = structure.graph().piece(number);
                const Vec3 share = piece.mass * velocity_of(number);
                impulse += share;
                moment += glm::cross(piece.center - mover.mass.center, share);
            }
            add_impulse(mover, impulse, mover.pieces.size() > 1 ? moment : Vec3(0));
            mover.angular_velocity += tumbling(mover, impulse / mover.mass.mass);
        }
    }

    void operator()(const BlastDef& blast) const {
        throw_pieces([&](std::uint32_t piece) { return blast_velocity(blast, structure.graph().piece(piece).center); });
    }

    void operator()(const BlastPush& shove) const {
        throw_pieces([&](std::uint32_t piece) {
            const auto found = std::ranges::lower_bound(shove.pieces, piece, {}, &PieceVelocity::piece);
            return found != shove.pieces.end() && found->piece == piece ? found->velocity : Vec3(0);
        });
    }

    /// The sides of a loose body part about their common centre.
    void operator()(const SlicePush& parting) const {
        const auto side_of = [&](const Mover& mover) {
            return glm::dot(mover.mass.center - parting.point, parting.velocity) > 0 ? 1.0F : -1.0F;
        };
        float mass = 0;
        float excess = 0;
        for (const Mover& mover : movers) {
            mass += mover.mass.mass;
            excess += mover.mass.mass * side_of(mover);
        }
        for (Mover& mover : movers)
            mover.velocity += parting.velocity * (side_of(mover) - (standing ? 0 : excess / mass));
    }

    /// What is small beside the heaviest lump bursts out sideways, and that takes the recoil.
    void operator()(const CrushPush& crush) const {
        Mover& crusher = heaviest();
        const float speed = std::clamp(settings.burst_share * crush.speed, settings.least_burst, settings.most_burst);
        for (Mover& mover : movers) {
            // A layer of a slender column is no small share of it.
            const float share = mover.pieces.size() == 1 ? std::sqrt(settings.crushed_share) : settings.crushed_share;
            if (mover.crushed || mover.mass.mass > share * crusher.mass.mass) continue;
            const auto sideways = [&](const Vec3& v) { return v - crush.normal * glm::dot(v, crush.normal); };
            const Vec3 outward = normalize_or(sideways(mover.mass.center - crusher.mass.center), Vec3(0));
            const Vec3 velocity = (outward + sideways(Random(mover.pieces.front(), 1).in_ball())) * speed;
            mover.velocity += velocity;
            mover.angular_velocity += tumbling(mover, velocity);
            mover.crushed = true;
            crusher.velocity -= velocity * (mover.mass.mass / crusher.mass.mass);
        }
    }

    void operator()(const CollapsePush& crumble) const {
        Mover& rest = heaviest();
        for (Mover& mover : movers) {
            if (mover.pieces.size() > settings.most_crumbling_pieces || (!standing && &mover == &rest)) continue;
            if (crumble.load != Vec3(0) && !is_pinched(mover, glm::normalize(crumble.load))) continue;
            const Vec3 velocity = way_out(mover) * settings.least_burst;
            mover.velocity += velocity;
            mover.knocked_out = true;
            if (!standing) rest.velocity -= velocity * (mover.mass.mass / rest.mass.mass);
        }
    }

    /// Each moves straight out from the axis through their common centre, which keeps both kinds of momentum. With the
    /// default settings it takes at most a twenty-fifth of the energy that the body lost.
    void operator()(const LandingPush& splay) const {
        const Vec3 axis = normalize_or(splay.stopped, Vec3(0));
        if (movers.size() < 2 || axis == Vec3(0)) return;
        float mass = 0;
        Vec3 center(0);
        for (const Mover& mover : movers) {
            mass += mover.mass.mass;
            center += (mover.mass.center - center) * (mover.mass.mass / mass);
        }
        const auto arm = [&](const Mover& mover) {
            return mover.mass.center - center - axis * glm::dot(mover.mass.center - center, axis);
        };
        float inertia = 0;
        for (const Mover& mover : movers) {
            inertia += glm::dot(axis, mover.mass.inertia * axis) + mover.mass.mass * length_squared(arm(mover));
        }
        if (!(inertia > 0)) return;
        const float speed = std::min(settings.burst_share / 2 * glm::length(splay.stopped), settings.most_burst);
        for (Mover& mover : movers) mover.velocity += arm(mover) * (speed * std::sqrt(mass / inertia));
    }

    void operator()(const PieceVelocity& launch) const {
        const auto mover = std::ranges::find(movers, structure.island_of(launch.piece), &Mover::island);
        if (mover == movers.end()) return;
        mover->velocity += launch.velocity;
        mover->angular_velocity += tumbling(*mover, launch.velocity);
        mover->knocked_out = standing && mover->pieces.size() == 1;
    }
};

}  // namespace

Mover mover_of(const Wreck& wreck, std::uint32_t island) {
    const std::span<const std::uint32_t> pieces = wreck.structure().pieces_of(island);
    return {island, pieces, wreck.mass_of(pieces)};
}

void share_pushes(const Wreck& wreck, std::span<const Push> pushes, bool standing, std::span<Mover> movers) {
    if (movers.empty()) return;
    for (const Push& push : pushes) std::visit(PushSharer{wreck, standing, movers}, push);
}

}  // namespace sunder
