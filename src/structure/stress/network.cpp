#include "structure/stress/network.h"

#include "core/errors.h"
#include "core/in_range.h"
#include "sunder/core/limits.h"

#include <algorithm>
#include <numeric>

namespace sunder::stress {
namespace {

/// A bond with less than this share of the largest bond of each of its pieces is a sliver.
constexpr float sliver_share = 0.01F;
/// No bond bends as if it were narrower than about 0.6% of its length: a hinge would have no solution.
constexpr float least_gyration_squared = 3e-6F;
/// In square metres. Below it, stiffness underflows.
constexpr float least_area = 1e-14F;

bool is_within(const Vec3& v, float limit) {
    return is_finite(v) && std::max({std::abs(v.x), std::abs(v.y), std::abs(v.z)}) <= limit;
}

Status validate(const Bond& bond, std::size_t node_count) {
    if (bond.a >= node_count || bond.b >= node_count || bond.a == bond.b) {
        return invalid("it joins nodes ", bond.a, " and ", bond.b, ", which must be two of the ", node_count);
    }
    SUNDER_TRY(require_not_negative("its area", bond.area));
    if (!in_range(bond.center) || !is_finite(bond.normal)) {
        return invalid("its centre or normal is not finite");
    }
    const Mat3& section = bond.section;
    const float trace = section[0][0] + section[1][1] + section[2][2];
    for (int i = 0; i < 3; ++i) {
        if (!is_within(section[i], 1.01F * std::abs(trace) + 1e-6F * bond.area)) {
            return invalid("its section is not a second moment of area");
        }
    }
    return {};
}

Status validate(std::span<const StressNode> nodes, std::span<const Bond> bonds,
                std::span<const BondStrength> strengths) {
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        if (!(nodes[i].mass >= 0 && nodes[i].mass < infinity) || !in_range(nodes[i].center)) {
            return invalid("node ", i, " needs a finite centre, and a finite mass that is not negative");
        }
    }
    for (std::size_t i = 0; i < bonds.size(); ++i) {
        if (const Status valid = validate(bonds[i], nodes.size()); !valid)
            return within(text("bond ", i), valid.error());
    }
    if (strengths.size() != 1 && strengths.size() != bonds.size()) {
        return invalid("there are ", strengths.size(), " strengths for ", bonds.size(),
                       " bonds; give one, or one each");
    }
    for (const BondStrength& strength : strengths) {
        if (!(strength.tension > 0 && strength.compression > 0 && strength.shear > 0)) {
            return invalid("a bond's strengths must be above zero");
        }
    }
    return {};
}

/// The lesser of the two principal values of a flat face's spread.
double narrowest(const Symmetric<float>& spread) {
    const DVec3 d(spread.diagonal);
    const double half_trace = (d.x + d.y + d.z) / 2;
    const double product = d.x * d.y + d.y * d.z + d.z * d.x - length_squared(DVec3(spread.off));
    return half_trace - std::sqrt(std::max(half_trace * half_trace - product, 0.0));
}

/// The mean of r rᵀ over the face, widened if it is too narrow.
Symmetric<float> spread_of(const Bond& bond, const Vec3& normal, float length) {
    const Mat3 given = bond.section / bond.area;
    Symmetric<float> spread{glm::max(Vec3(given[0][0], given[1][1], given[2][2]), 0.0F),
                            Vec3(given[0][1], given[1][2], given[2][0])};
    const float trace = spread.diagonal.x + spread.diagonal.y + spread.diagonal.z;
    const float least =
        std::max(least_gyration_squared * std::max(length * length, trace), trace > 0 ? 0 : bond.area / 12);
    const float added = std::max(least - static_cast<float>(narrowest(spread)), 0.0F);
    spread.diagonal += added * (1.0F - normal * normal);
    spread.off -= added * normal * Vec3(normal.y, normal.z, normal.x);
    return spread;
}

void add_bond(Network& network, const Bond& bond, const BondStrength& strength) {
    Link link{.arm = bond.center - network.nodes[bond.a].center,
              .other_arm = bond.center - network.nodes[bond.b].center};
    Section section{.normal = normalize_or(bond.normal, normalize_or(link.arm - link.other_arm, Vec3(0, 1, 0))),
                    .area = bond.area,
                    .strength = strength};
    if (bond.area >= least_area) {
        link.length =
            std::max({glm::distance(link.arm, link.other_arm),
                      0.5F * (glm::length(link.arm) + glm::length(link.other_arm)), 0.01F * std::sqrt(bond.area)});
        link.stiffness = bond.area / link.length;
        const Symmetric<float> spread = spread_of(bond, section.normal, link.length);
        const Vec3& d = spread.diagonal;
        link.bending_diagonal = link.stiffness * Vec3(d.y + d.z, d.z + d.x, d.x + d.y);
        link.bending_off = -link.stiffness * spread.off;
        // Exact for a rectangle, whose half-width squared is three times its mean square.
        section.reach = {3.0F * spread.diagonal, 3.0F * spread.off};
    }
    network.ends.push_back({bond.a, bond.b});
    network.links.push_back(link);
    network.sections.push_back(section);
}

void list_neighbors(Network& network) {
    network.starts.assign(network.nodes.size() + 1, 0);
    for (const auto& ends : network.ends) {
        for (const std::uint32_t node : ends) ++network.starts[node + 1];
    }
    std::partial_sum(network.starts.begin(), network.starts.end(), network.starts.begin());
    std::vector<std::uint32_t> next = network.starts;
    network.neighbors.resize(2 * network.ends.size());
    for (std::uint32_t bond = 0; bond < network.ends.size(); ++bond) {
        const auto [a, b] = network.ends[bond];
        network.neighbors[next[a]++] = {bond, b};
        network.neighbors[next[b]++] = {bond, a};
    }
}

void discount_slivers(Network& network, std::span<const Bond> bonds) {
    std::vector<float> largest(network.nodes.size(), least_area);
    for (const Bond& bond : bonds) {
        for (const std::uint32_t node : {bond.a, bond.b}) largest[node] = std::max(largest[node], bond.area);
    }
    for (std::size_t i = 0; i < bonds.size(); ++i) {
        const float sound_area = sliver_share * std::min(largest[bonds[i].a], largest[bonds[i].b]);
        network.sections[i].weight = std::min(1.0F, bonds[i].area / sound_area);
    }
}

}  // namespace

Status validate_gravity(const Vec3& gravity) {
    return is_within(gravity, 1e9F) ? Status() : invalid("gravity must be finite, and under 1e9 m/s²");
}

Status validate_loads(std::span<const PointLoad> loads, std::size_t node_count) {
    for (const PointLoad& load : loads) {
        if (load.node >= node_count) return invalid("a load is on node ", load.node, ", but there are ", node_count);
        if (!in_range(load.point) || !is_finite(load.force)) {
            return invalid("the load on node ", load.node, " is not finite");
        }
    }
    return {};
}

Result<Network> Network::create(std::span<const StressNode> nodes, std::span<const Bond> bonds,
                                std::span<const BondStrength> strengths, const StressDef& def) {
    SUNDER_TRY(validate_gravity(def.gravity));
    SUNDER_TRY(require_between("the tolerance of stress", def.tolerance, 0.99e-6, 0.5));
    SUNDER_TRY(require_positive("the stress solver's work per step", def.work_per_step));
    SUNDER_TRY(validate(nodes, bonds, strengths));

    Network network{.def = def, .nodes = {nodes.begin(), nodes.end()}};
    network.ends.reserve(bonds.size());
    network.links.reserve(bonds.size());
    network.sections.reserve(bonds.size());
    for (std::size_t i = 0; i < bonds.size(); ++i)
        add_bond(network, bonds[i], strengths[strengths.size() == 1 ? 0 : i]);
    list_neighbors(network);
    discount_slivers(network, bonds);
    return network;
}

BondStress Network::stress(std::uint32_t bond, std::span<const PreciseSix> motions) const {
    const Link& link = links[bond];
    const Section& section = sections[bond];
    const PreciseSix stretch = link.stretch(motions[ends[bond][0]], motions[ends[bond][1]]);
    const PreciseSix load = link.load(stretch);

    // The traction at r on the face is (stretch.linear + stretch.angular × r) / length.
    const DVec3 normal(section.normal);
    const double opening = glm::dot(stretch.linear, normal);
    const DVec3 gradient = glm::cross(normal, stretch.angular);
    const double bending = std::sqrt(std::max(glm::dot(gradient, section.reach * gradient), 0.0));
    const Vec3& reach = section.reach.diagonal;
    const double twisting = std::abs(glm::dot(stretch.angular, normal)) * std::sqrt(reach.x + reach.y + reach.z);
    const double per_length = 1.0F / link.length;

    BondStress result{.force = Vec3(load.linear), .moment = Vec3(load.angular)};
    result.tension = static_cast<float>(std::max(bending + opening, 0.0) * per_length);
    result.compression = static_cast<float>(std::max(bending - opening, 0.0) * per_length);
    result.shear = static_cast<float>((glm::length(stretch.linear - opening * normal) + twisting) * per_length);
    const BondStrength& strength = section.strength;
    result.usage =
        section.weight * std::max({result.tension / strength.tension, result.compression / strength.compression,
                                   result.shear / strength.shear});
    return result;
}

}  // namespace sunder::stress
