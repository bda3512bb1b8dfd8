#include "structure/stress/network.h"

#include "core/errors.h"
#include "core/in_range.h"
#include "sunder/core/limits.h"

#include <algorithm>
#include <numeric>

namespace sunder::stress {
namespace {

/// No bond bends as if it were narrower than about 0.6% of its length: a hinge would have no solution.
constexpr float least_gyration_squared = 3e-6F;
/// In square metres. Below it, stiffness underflows.
constexpr float least_area = 1e-14F;
/// No node is softer than this share of the stiffest, which single precision could not solve beside it.
constexpr float least_modulus = 1e-5F;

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
        SUNDER_TRY(require_positive("the stiffness of a node", nodes[i].stiffness));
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
        SUNDER_TRY(require_not_negative("a bond's friction", strength.friction));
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

}  // namespace

Link spring_over(const Face& face, const Link& place) {
    Link link = place;
    const Vec3& d = face.spread.diagonal;
    link.stiffness = face.modulus * face.area / link.length;
    link.bending_diagonal = link.stiffness * Vec3(d.y + d.z, d.z + d.x, d.x + d.y);
    link.bending_off = -link.stiffness * face.spread.off;
    return link;
}

// The traction at r on the face is (stretch.linear + stretch.angular × r) modulus / length.
Traction traction_on(const Face& face, const Link& link, const PreciseSix& stretch) {
    const DVec3 normal(face.normal);
    const double opening = glm::dot(stretch.linear, normal);
    const Vec3& spread = face.spread.diagonal;
    const double twisting =
        std::abs(glm::dot(stretch.angular, normal)) * std::sqrt(3 * (spread.x + spread.y + spread.z));
    const auto stress = [per_length = face.modulus / link.length](double of) {
        return static_cast<float>(of * per_length);
    };
    return {stress(opening), stress(face.rise(glm::cross(normal, stretch.angular))),
            stress(glm::length(stretch.linear - opening * normal) + twisting)};
}

void Network::add_bond(const Bond& bond, const BondStrength& strength) {
    Link link{.arm = bond.center - nodes[bond.a].center, .other_arm = bond.center - nodes[bond.b].center};
    Face face{.normal = normalize_or(bond.normal, normalize_or(link.arm - link.other_arm, Vec3(0, 1, 0))),
              .area = bond.area,
              .strength = strength};
    if (bond.area >= least_area) {
        const float own = glm::length(link.arm);
        const float other = glm::length(link.other_arm);
        link.length =
            std::max({glm::distance(link.arm, link.other_arm), 0.5F * (own + other), 0.01F * std::sqrt(bond.area)});
        // The material on its two sides is two springs in a row.
        const auto softness = [&](std::uint32_t node) {
            return 1 / std::max(nodes[node].stiffness / greatest_stiffness, least_modulus);
        };
        face.modulus =
            1 / (softness(bond.a) + (softness(bond.b) - softness(bond.a)) * (other > 0 ? other / (own + other) : 0));
        face.spread = spread_of(bond, face.normal, link.length);
        link = spring_over(face, link);
    }
    ends.push_back({bond.a, bond.b});
    links.push_back(link);
    faces.push_back(face);
}

void Network::list_neighbors() {
    starts.assign(nodes.size() + 1, 0);
    for (const auto& pair : ends) {
        for (const std::uint32_t node : pair) ++starts[node + 1];
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<std::uint32_t> next = starts;
    neighbors.resize(2 * ends.size());
    for (std::uint32_t bond = 0; bond < ends.size(); ++bond) {
        const auto [a, b] = ends[bond];
        neighbors[next[a]++] = {bond, b};
        neighbors[next[b]++] = {bond, a};
    }
}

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
    network.faces.reserve(bonds.size());
    for (const StressNode& node : nodes)
        network.greatest_stiffness = std::max(network.greatest_stiffness, node.stiffness);
    for (std::size_t i = 0; i < bonds.size(); ++i) network.add_bond(bonds[i], strengths[strengths.size() == 1 ? 0 : i]);
    network.list_neighbors();
    return network;
}

}  // namespace sunder::stress
