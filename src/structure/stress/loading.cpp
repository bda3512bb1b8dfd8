// A point load stands for a pressure whose extent is not known. Left on one piece, it would crush a finely cut member
// and spare a coarsely cut one. So it is given, with the same resultant and moment, to the pieces within about the
// member's thickness, beyond which nothing can tell the difference (Saint-Venant's principle).
#include "structure/stress/loading.h"

#include "mesh/point_inertia.h"
#include "sunder/core/id.h"

#include <glm/matrix.hpp>

namespace sunder::stress {
namespace {

/// The nodes that all point loads together are spread over, and that one may have in any case.
constexpr std::size_t most_bearers = 16'000;
constexpr std::size_t fewest_bearers = 16;
/// Loads go together if the cosine of the angle between them is over this, and they lie side by side within this many
/// times the depth of their bearers.
constexpr double same_way = 0.7;
constexpr double furthest_merged = 1.5;
/// A piece whose bonds have less than this area, over their distance from its centre squared, hangs by a neck.
constexpr double neck_area = 1;
/// A load has filled the width of a member once the area round its bearers has not grown for this many layers...
constexpr int patience = 2;
/// ...and goes no further where that narrows to this share.
constexpr double narrowing = 0.5;
/// How far to the side of a load its bearers lie, over how deep.
constexpr double widest_spread = 0.9;

/// The square of a node's size, from how far away its bonds are.
double size_squared(const Network& network, std::uint32_t node) {
    double sum = 0;
    double area = 0;
    for (const Network::Neighbor& next : network.neighbors_of(node)) {
        const Link& link = network.links[next.bond];
        sum += double{network.faces[next.bond].area} *
               length_squared(network.ends[next.bond][0] == node ? link.arm : link.other_arm);
        area += network.faces[next.bond].area;
    }
    return area > 0 ? std::max(4 * sum / area, 1e-4 * area) : 0;
}

}  // namespace

bool Loading::advance(const Network& network, const Conditions& conditions, const Hierarchy& hierarchy,
                      Budget& budget) {
    const auto run = [&](Stage stage, std::size_t count, std::uint32_t chunk, auto work) {
        if (stage_ == stage && budget.run_each(cursor_, count, work, chunk))
            stage_ = Stage(static_cast<int>(stage) + 1);
    };
    if (!budget.grow(loads_, hierarchy.nodes.size())) return false;
    merged_.resize(conditions.loads.size());
    if (!conditions.loads.empty() && !budget.grow(stamps_, network.nodes.size(), no_index)) return false;

    run(Stage::weigh, hierarchy.held_rows, 256, [&](std::uint32_t row) {
        loads_[row].linear = double{network.nodes[hierarchy.nodes[row]].mass} * DVec3(conditions.gravity);
        whole_load_ += glm::length(loads_[row].linear);
        return 1;
    });
    run(Stage::spread, conditions.loads.size(), 1, [&](std::uint32_t number) -> std::uint64_t {
        const PointLoad& load = conditions.loads[number];
        if (merged_[number] != 0 || hierarchy.rows[load.node] == no_index || load.force == Vec3(0)) return 0;
        const std::uint64_t cost = gather_bearers(network, conditions, hierarchy, number);
        spread(network, hierarchy, merge_loads(conditions, number));
        return cost + 6 * bearers_.size() + conditions.loads.size() / 8;
    });
    run(Stage::relieve, hierarchy.loose_bodies.size(), 1,
        [&](std::uint32_t body) { return relieve(network, hierarchy, hierarchy.loose_bodies[body]); });
    return stage_ == Stage::done;
}

// Layer by layer, until they fill the member's width or have gone through its thickness.
std::uint64_t Loading::gather_bearers(const Network& network, const Conditions& conditions, const Hierarchy& hierarchy,
                                      std::uint32_t number) {
    const PointLoad& load = conditions.loads[number];
    const std::size_t most = std::max((most_bearers - std::min(bearers_used_, most_bearers)) / 4, fewest_bearers);
    const Vec3 along = normalize_or(load.force, Vec3(0, 1, 0));
    const double size = std::sqrt(size_squared(network, load.node));
    bearers_.assign(1, load.node);
    stamps_[load.node] = number;
    std::uint64_t cost = 0;
    double widest = 0;
    int layers_since = 0;
    float distance = 0;
    bool gone_through = false;
    depth_ = 0;

    for (std::size_t begin = 0, end = 1; end < most && !gone_through; begin = std::exchange(end, bearers_.size())) {
        const auto for_bonds_outwards = [&](auto visit) {
            for (std::size_t i = begin; i < end; ++i) {
                for (const Network::Neighbor& next : network.neighbors_of(bearers_[i])) {
                    if (stamps_[next.node] != number && conditions.is_intact(next.bond) &&
                        hierarchy.rows[next.node] != no_index)
                        visit(next);
                }
                cost += network.neighbors_of(bearers_[i]).size();
            }
        };
        double area = 0;
        for_bonds_outwards([&](const Network::Neighbor& next) { area += network.faces[next.bond].area; });
        layers_since = area > 1.01 * widest ? 0 : layers_since + 1;
        if (area <= (end == 1 ? neck_area * size * size / 4 : narrowing * widest) || layers_since == patience) break;
        widest = std::max(widest, area);
        const float depth_before = depth_;
        for_bonds_outwards([&](const Network::Neighbor& next) {
            stamps_[next.node] = number;
            bearers_.push_back(next.node);
            const Vec3 offset = network.nodes[next.node].center - load.point;
            depth_ = std::max(depth_, std::abs(glm::dot(offset, along)));
            distance = std::max(distance, glm::length(offset));
        });
        gone_through = distance > 2 * depth_ && depth_ < 1.1F * depth_before;
        if (bearers_.size() > end + 1 || network.nodes[bearers_.back()].mass > 2 * network.nodes[load.node].mass)
            continue;
        stamps_[bearers_.back()] = no_index;
        bearers_.resize(end);  // All of the load must pass through that one bond.
        break;
    }
    bearers_used_ += bearers_.size();
    return cost;
}

// The four corners of a block on a column are one load along its middle.
Loading::Resultant Loading::merge_loads(const Conditions& conditions, std::uint32_t first) {
    const DVec3 origin(conditions.loads[first].point);
    const DVec3 along = glm::normalize(DVec3(conditions.loads[first].force));
    DVec3 force(0);
    DVec3 moment(0);
    DVec3 middle(0);
    for (std::size_t i = first; i < conditions.loads.size(); ++i) {
        const PointLoad& load = conditions.loads[i];
        const DVec3 own(load.force);
        if (stamps_[load.node] != first || merged_[i] != 0 || glm::dot(own, along) <= same_way * glm::length(own))
            continue;
        if (i > first && glm::length(glm::cross(DVec3(load.point) - origin, along)) > furthest_merged * depth_)
            continue;
        merged_[i] = 1;
        force += own;
        moment += glm::cross(DVec3(load.point) - origin, own);
        middle += glm::dot(own, along) * (DVec3(load.point) - origin);
    }
    middle /= glm::dot(force, along);
    return {origin + middle, force, moment - glm::cross(middle, force)};
}

// The shares are parallel to the load and vary in a plane, as the stress does under an eccentric one. What moment that
// leaves over is given as couples.
void Loading::spread(const Network& network, const Hierarchy& hierarchy, const Resultant& load) {
    const DVec3& force = load.force;
    const DVec3 along = glm::normalize(force);
    whole_load_ += glm::length(force);
    const auto offset_of = [&](std::uint32_t node) { return DVec3(network.nodes[node].center) - load.point; };
    const auto aside = [&](std::uint32_t node) { return offset_of(node) - glm::dot(offset_of(node), along) * along; };

    double depth = 0;
    for (const std::uint32_t node : bearers_) depth = std::max(depth, std::abs(glm::dot(offset_of(node), along)));
    const double radius_squared = widest_spread * widest_spread * depth * depth;
    weights_.clear();
    double total = 0;
    for (const std::uint32_t node : bearers_) {
        const double nearness =
            length_squared(aside(node)) < radius_squared ? 1 - length_squared(aside(node)) / radius_squared : 0;
        total += weights_.emplace_back(network.nodes[node].mass * nearness);
    }
    if (total == 0) total = weights_.front() = 1;

    DVec3 middle(0);
    for (std::size_t i = 0; i < bearers_.size(); ++i) middle += (weights_[i] /= total) * aside(bearers_[i]);
    const double own_spread =
        std::max(size_squared(network, bearers_.front()) / 12, 1e-9 * length_squared(middle) + 1e-18);
    DMat3 spread(own_spread);
    for (std::size_t i = 0; i < bearers_.size(); ++i) {
        const DVec3 arm = aside(bearers_[i]) - middle;
        spread += weights_[i] * glm::outerProduct(arm, arm);
    }
    const DVec3 slope = glm::inverse(spread) * -middle;
    const DVec3 couple = load.moment + glm::cross(own_spread * slope, force);
    for (std::size_t i = 0; i < bearers_.size(); ++i) {
        PreciseSix& share = loads_[hierarchy.rows[bearers_[i]]];
        share.linear += weights_[i] * (1 + glm::dot(slope, aside(bearers_[i]) - middle)) * force;
        share.angular += weights_[i] * couple;
    }
}

// Inertia relief: the body speeds up as one, and each node is loaded by its own resistance to that.
std::uint64_t Loading::relieve(const Network& network, const Hierarchy& hierarchy, Rows body) {
    const auto node_of = [&](std::uint32_t row) -> const StressNode& { return network.nodes[hierarchy.nodes[row]]; };
    const auto mass_of = [&](std::uint32_t row) { return std::max<double>(node_of(row).mass, 1e-12); };
    double mass = 0;
    DVec3 center(0);
    for (std::uint32_t row = body.begin; row < body.end; ++row) {
        mass += mass_of(row);
        center += mass_of(row) * DVec3(node_of(row).center);
    }
    center /= mass;

    const double own_inertia = size_squared(network, hierarchy.nodes[body.begin]) / 6;
    DMat3 inertia(mass * own_inertia);
    PreciseSix all;
    for (std::uint32_t row = body.begin; row < body.end; ++row) {
        const DVec3 arm = DVec3(node_of(row).center) - center;
        inertia += mass_of(row) * point_inertia(arm);
        all.linear += loads_[row].linear;
        all.angular += loads_[row].angular + glm::cross(arm, loads_[row].linear);
    }
    const DVec3 turning = glm::inverse(inertia) * all.angular;
    for (std::uint32_t row = body.begin; row < body.end; ++row) {
        loads_[row].linear -=
            mass_of(row) * (all.linear / mass + glm::cross(turning, DVec3(node_of(row).center) - center));
        loads_[row].angular -= mass_of(row) * own_inertia * turning;
    }
    return 20 + 3 * std::uint64_t{body.end - body.begin};
}

}  // namespace sunder::stress
