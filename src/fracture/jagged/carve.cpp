// Marking out one flake on a skin.
#include "fracture/jagged/skin.h"
#include "mesh/half_edges.h"

#include <algorithm>

namespace sunder {

/// Makes fences of a half-edge that has the flake on its left, and then of its twin.
bool PieceSkin::fence_off(std::uint32_t edge) {
    if (is_fence(edge)) return false;
    const std::uint32_t twin = twins_[edge];
    add_fence(edge);
    add_fence(twin);
    return true;
}

/// `edge` leaves the tip of the crack, back along it. Each step crosses one triangle, in the plane through the apex,
/// the tip and the target.
bool PieceSkin::crack_towards(std::uint32_t& edge, const Vec3& apex, const Vec3& target, bool is_end, float slack) {
    constexpr int most_steps = 1000;
    const Vec3 ray = normalize_or(target - apex, Vec3(0));
    for (int step = 0; step < most_steps; ++step) {
        const Vec3 tip = tail(edge);
        const Vec3 right = glm::cross(ray, tip - apex);
        if (!is_end && length_squared(right) < slack * slack) return true;
        const auto offset_of = [&](const Vec3& point) { return glm::dot(right, point - tip); };

        std::uint32_t back = previous_half_edge(edge);
        for (; !is_end || tail(back) != target; back = previous_half_edge(edge = twins_[back])) {
            if (offset_of(head(edge)) > 0 && offset_of(tail(back)) <= 0) break;
            if (is_fence(back)) return false;
        }
        if (is_end && tail(back) == target) return fence_off(back);

        const std::uint32_t across = next_half_edge(edge);
        const float share = offset_of(tail(across)) / (offset_of(tail(across)) - offset_of(head(across)));
        const Vec3 exit = tail(across) + share * (head(across) - tail(across));
        const Vec3 right_at_exit = glm::cross(ray, exit - apex);
        const bool arrives = !is_end && glm::dot(right_at_exit, right) <= 0;
        const std::uint32_t nearer = share < 0.5F ? across : back;
        if (arrives && length_squared(right_at_exit) > slack * slack) {
            split_triangle(edge, glm::mix(tip, exit, glm::length(right) / glm::distance(right, right_at_exit)));
        } else if (fenced_[point_at_tail(nearer)] == 0 && length_squared(tail(nearer) - exit) < slack * slack) {
            if (nearer == across) back = twins_[edge];
        } else if (is_fence(across)) {
            return false;
        } else {
            split_edge(across, share, exit);
        }
        edge = back;
        if (!fence_off(edge)) return false;
        if (arrives) return true;
    }
    return false;
}

/// The triangles between the rim and the crack, whose own fences are every second one from `first_of_crack` on.
bool PieceSkin::gather(std::span<const Fence> rim, Fence first_of_crack, const Vec3& apex, float slack, Flake& flake) {
    std::vector<std::uint32_t>& triangles = flake.triangles;
    const auto take = [&](std::uint32_t t) {
        if (std::exchange(taken_[t], std::uint8_t{1}) == 0) triangles.push_back(t);
    };
    std::size_t fences_left = rim.size() + (fences_.size() - first_of_crack) / 2;
    take(fences_[rim[0]] / 3);
    for (std::size_t i = 0; i < triangles.size(); ++i) {  // NOLINT(modernize-loop-convert): the list grows.
        const std::uint32_t first = 3 * triangles[i];
        const Vec3 facing = glm::cross(tail(first + 1) - tail(first), tail(first + 2) - tail(first));
        if (glm::dot(facing, tail(first) - apex) < -1e-3F * slack * slack * slack) return false;
        for (std::uint32_t edge = first; edge < first + 3; ++edge) {
            if (!is_fence(edge)) {
                take(twins_[edge] / 3);
                continue;
            }
            const Fence fence = twins_[edge] - fence_bit;
            if (fence >= first_of_crack ? (fence - first_of_crack) % 2 == 1
                                        : std::ranges::find(rim, fence) == rim.end())
                return false;
            --fences_left;
        }
    }
    return fences_left == 0;
}

bool PieceSkin::carve(std::span<const Fence> rim, const Vec3& apex, std::span<const Vec3> waypoints, float slack,
                      Flake& flake) {
    const auto first_of_crack = static_cast<Fence>(fences_.size());
    const Vec3 end = end_of(rim.back());
    std::uint32_t edge = fences_[rim[0]];
    flake.triangles.reserve(8 + 4 * rim.size());
    const bool carved =
        std::ranges::all_of(waypoints,
                            [&](const Vec3& next) { return crack_towards(edge, apex, next, false, slack); }) &&
        crack_towards(edge, apex, end, true, slack) && gather(rim, first_of_crack, apex, slack, flake);
    if (carved) {
        flake.crack.reserve((fences_.size() - first_of_crack) / 2 + 1);
        for (Fence fence = first_of_crack; fence < fences_.size(); fence += 2) flake.crack.push_back(end_of(fence));
        flake.crack.push_back(end);
        return true;
    }
    for (const std::uint32_t t : flake.triangles) taken_[t] = 0;
    flake.triangles.clear();
    for (Fence fence = first_of_crack; fence < fences_.size(); fence += 2) link(fences_[fence], fences_[fence + 1]);
    fences_.resize(first_of_crack);
    return false;
}

}  // namespace sunder
