// Sequential impulses, with one contact for each two lumps that were joined: along the line of their centres.
#include "asset/convergence.h"

namespace sunder {
namespace {

constexpr int passes = 12;
/// For each radian that a lump turns, it needs a mean gap of this many times its size, as the gaps open unevenly.
constexpr float room_to_turn = 2.5F;

struct Interface {
    std::uint32_t a = 0;  ///< A mover.
    std::uint32_t b = 0;  ///< A later one, or their count for all that is held.
    Vec3 normal{0};       ///< From `a` to `b`.
    float impulse = 0;
};

std::vector<Interface> find_interfaces(const Structure& structure, std::span<Mover* const> movers) {
    const BondGraph& graph = structure.graph();
    const auto held = static_cast<std::uint32_t>(movers.size());
    std::vector<std::uint32_t> mover_of_piece(graph.piece_count());
    for (std::uint32_t island = 0; island < structure.island_count(); ++island) {
        if (!structure.is_held(island)) continue;
        for (const std::uint32_t piece : structure.pieces_of(island)) mover_of_piece[piece] = held;
    }
    for (std::uint32_t i = 0; i < held; ++i) {
        for (const std::uint32_t piece : movers[i]->pieces) mover_of_piece[piece] = i;
    }

    std::vector<Interface> interfaces;
    std::vector<std::size_t> last_with(held + 1, no_index);
    for (std::uint32_t a = 0; a < held; ++a) {
        for (const std::uint32_t piece : movers[a]->pieces) {
            for (const Neighbour& next : graph.neighbours(piece)) {
                const std::uint32_t b = mover_of_piece[next.piece];
                if (b <= a) continue;
                if (last_with[b] == no_index || interfaces[last_with[b]].a != a) {
                    last_with[b] = interfaces.size();
                    interfaces.push_back({a, b});
                }
                if (b != held) continue;
                const Bond& bond = graph.bond(next.bond);
                interfaces[last_with[b]].normal += (bond.a == piece ? bond.area : -bond.area) * bond.normal;
            }
        }
    }
    for (Interface& each : interfaces) {
        if (each.b != held) each.normal = movers[each.b]->mass.center - movers[each.a]->mass.center;
        each.normal = normalize_or(each.normal, Vec3(0));
    }
    return interfaces;
}

}  // namespace

void stop_converging(const Structure& structure, std::span<Mover* const> movers) {
    std::vector<Interface> interfaces = find_interfaces(structure, movers);
    struct Motion {
        Vec3 velocity{0};
        float inverse_mass = 0;
        float parting = 0;  ///< The sum of the speeds at which it leaves its neighbours.
        float neighbours = 0;
    };
    std::vector<Motion> motions(movers.size() + 1);
    for (std::size_t i = 0; i < movers.size(); ++i) motions[i] = {movers[i]->velocity, 1 / movers[i]->mass.mass};
    for (int pass = 0; pass < passes; ++pass) {
        for (Interface& each : interfaces) {
            Motion& a = motions[each.a];
            Motion& b = motions[each.b];
            const float closing = glm::dot(a.velocity - b.velocity, each.normal);
            const float change = std::max(closing / (a.inverse_mass + b.inverse_mass), -each.impulse);
            each.impulse += change;
            a.velocity -= each.normal * (change * a.inverse_mass);
            b.velocity += each.normal * (change * b.inverse_mass);
        }
    }
    for (const Interface& each : interfaces) {
        const float parting = glm::dot(motions[each.b].velocity - motions[each.a].velocity, each.normal);
        for (const std::uint32_t end : {each.a, each.b}) {
            motions[end].parting += std::max(parting, 0.0F);
            ++motions[end].neighbours;
        }
    }
    for (std::size_t i = 0; i < movers.size(); ++i) {
        Mover& mover = *movers[i];
        mover.velocity = motions[i].velocity;
        const float sweeping = room_to_turn * size_of_volume(mover.mass.volume) * glm::length(mover.angular_velocity);
        if (sweeping * motions[i].neighbours > motions[i].parting)
            mover.angular_velocity *= motions[i].parting / (sweeping * motions[i].neighbours);
    }
}

}  // namespace sunder
