// A bond joins a cut if each of its nodes is, or is bonded to, one that the cut has parted on the same side. So a cut
// follows one surface, and does not jump to another member that the plane happens to pass through.
#include "structure/stress/cuts.h"

namespace sunder::stress {
namespace {

/// A cut ends where the square of the distance from its seed is this many times its area. That takes in all of a
/// beam, and eight thicknesses of a slab to each side...
constexpr float widest_cut = 4;
/// ...but it has at least this many bonds.
constexpr std::size_t fewest_crossings = 12;
/// A bond to an anchor whose normal is turned further than this cosine from the cut's belongs to another root.
constexpr float backwards = -0.8F;
/// The most that may lie in anchors, beside the rest of a cut.
constexpr float most_blocked = 0.15F;

}  // namespace

const Cut& Cutter::cut(const Loaded& loaded, std::uint32_t seed, const Vec3& normal, Budget& budget) {
    const Network& network = loaded.network;
    const Link& link = network.links[seed];
    const float gap = glm::dot(link.arm - link.other_arm, normal);
    const float height = glm::dot(link.arm, normal);
    seed_ends_ = network.ends[seed];
    point_ = Vec3(network.center_of(seed)) + (std::min(std::max(height, 0.1F * gap), 0.9F * gap) - height) * normal;
    normal_ = normal;
    cost_ = 20;
    cut_.at_root = loaded.conditions.anchored[seed_ends_[0]] != 0 || loaded.conditions.anchored[seed_ends_[1]] != 0;
    flood(loaded);
    if (cut_.at_root && cut_.crossings.size() > 1) {
        // Only now is it known which way the root faces.
        Vec3 area(0);
        for (const auto [bond, sign] : cut_.crossings)
            area += sign * network.faces[bond].area * network.faces[bond].normal;
        normal_ = normalize_or(area, normal);
        flood(loaded);
    }
    if (blocked_area_ > most_blocked * area_) cut_.crossings.clear();
    find_middles(loaded);
    budget.charge(cost_);
    return cut_;
}

void Cutter::flood(const Loaded& loaded) {
    ++number_;
    area_ = blocked_area_ = 0;
    cut_.near_root = false;
    cut_.crossings.clear();
    too_far_.clear();
    reached_.clear();
    for (const std::uint32_t node : seed_ends_) {
        if (loaded.conditions.anchored[node] == 0) reach(node);
    }
    const auto search_if_near = [&](std::uint32_t node) {
        const bool is_far = length_squared(loaded.network.nodes[node].center - point_) > widest_cut * area_;
        if (is_far && cut_.crossings.size() >= fewest_crossings) return false;
        cost_ += 4 + loaded.network.neighbors_of(node).size();
        cut_.at_root ? search_root(loaded, node) : search(loaded, node);
        return true;
    };
    for (std::size_t next = 0; next < reached_.size();) {
        for (; next < reached_.size(); ++next) {
            if (!search_if_near(reached_[next])) too_far_.push_back(reached_[next]);
        }
        std::erase_if(too_far_, search_if_near);
        cost_ += too_far_.size();
    }
    cut_.whole = too_far_.empty() && blocked_area_ == 0;
}

bool Cutter::is_above(const Loaded& loaded, std::uint32_t node) const {
    if (node == seed_ends_[0] || node == seed_ends_[1]) return node == seed_ends_[1];
    if (cut_.at_root) return loaded.conditions.anchored[seed_ends_[0]] != 0;
    return glm::dot(loaded.network.nodes[node].center - point_, normal_) > 0;
}

void Cutter::reach(std::uint32_t node) {
    if (std::exchange(visits_[node].reached, number_) != number_) reached_.push_back(node);
}

// A bond is taken when the second of its nodes is searched.
void Cutter::search(const Loaded& loaded, std::uint32_t node) {
    const Network& network = loaded.network;
    const bool above = is_above(loaded, node);
    visits_[node].searched = number_;
    for (const auto [bond, other] : network.neighbors_of(node)) {
        const bool anchored = loaded.conditions.anchored[other] != 0;
        if ((visits_[other].searched != number_ && !anchored) || is_above(loaded, other) == above ||
            !loaded.carries(bond))
            continue;
        if (anchored) {
            blocked_area_ += network.faces[bond].area * std::abs(glm::dot(network.faces[bond].normal, normal_));
        } else {
            cross(loaded, bond, (network.ends[bond][1] == node) == above ? 1 : -1);
        }
    }
}

void Cutter::search_root(const Loaded& loaded, std::uint32_t node) {
    const Network& network = loaded.network;
    for (const auto [bond, other] : network.neighbors_of(node)) {
        if (loaded.conditions.anchored[other] == 0 || !loaded.carries(bond)) continue;
        const float sign = (network.ends[bond][1] == node) == is_above(loaded, node) ? 1 : -1;
        if (sign * glm::dot(network.faces[bond].normal, normal_) >= backwards) cross(loaded, bond, sign);
    }
}

void Cutter::cross(const Loaded& loaded, std::uint32_t bond, float sign) {
    const Face& face = loaded.network.faces[bond];
    cut_.crossings.push_back({bond, sign});
    area_ += face.area * std::abs(glm::dot(face.normal, normal_));
    for (const std::uint32_t node : loaded.network.ends[bond]) {
        if (loaded.conditions.anchored[node] == 0) cut_at(loaded, node);
    }
}

void Cutter::cut_at(const Loaded& loaded, std::uint32_t node) {
    if (std::exchange(visits_[node].parted, number_) == number_) return;
    const bool above = is_above(loaded, node);
    cost_ += loaded.network.neighbors_of(node).size();
    for (const auto [bond, other] : loaded.network.neighbors_of(node)) {
        cut_.near_root = cut_.near_root || loaded.conditions.anchored[other] != 0;
        if (visits_[other].reached == number_ || loaded.conditions.anchored[other] != 0) continue;
        if (is_above(loaded, other) == above && loaded.carries(bond)) reach(other);
    }
}

void Cutter::find_middles(const Loaded& loaded) {
    std::array<DVec3, 2> moments{DVec3(0), DVec3(0)};
    std::array<double, 2> masses{};
    for (const std::uint32_t number : reached_) {
        const StressNode& node = loaded.network.nodes[number];
        const std::size_t side = is_above(loaded, number) ? 1 : 0;
        masses[side] += node.mass;
        moments[side] += double{node.mass} * DVec3(node.center);
    }
    for (const std::size_t side : {0, 1})
        cut_.middles[side] = masses[side] > 0 ? std::optional(moments[side] / masses[side]) : std::nullopt;
}

}  // namespace sunder::stress
