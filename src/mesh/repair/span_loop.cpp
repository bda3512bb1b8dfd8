// Barequet and Sharir, "Filling gaps in the boundary of a polyhedron" (1995).
#include "mesh/repair/holes.h"

#include <algorithm>
#include <numeric>

namespace sunder {
namespace {

/// The search takes the cube of this many steps, so longer loops are halved first.
constexpr std::size_t longest_search = 160;

/// The area, and a little for long sides, which settles ties against needles.
double cost_of(const DVec3& a, const DVec3& b, const DVec3& c) {
    return glm::length(glm::cross(b - a, c - a)) +
           1e-3 * (length_squared(b - a) + length_squared(c - b) + length_squared(a - c));
}

void search(std::span<const DVec3> loop, std::span<const std::uint32_t> ring, std::vector<Triangle>& triangles) {
    const std::size_t n = ring.size();
    std::vector<double> costs(n * n);
    std::vector<std::size_t> apexes(n * n);
    for (std::size_t gap = 2; gap < n; ++gap) {
        for (std::size_t i = 0, j = gap; j < n; ++i, ++j) {
            for (std::size_t k = i + 1; k < j; ++k) {
                const double cost =
                    costs[i * n + k] + costs[k * n + j] + cost_of(loop[ring[i]], loop[ring[k]], loop[ring[j]]);
                if (k > i + 1 && cost >= costs[i * n + j]) continue;
                costs[i * n + j] = cost;
                apexes[i * n + j] = k;
            }
        }
    }
    std::vector<std::pair<std::size_t, std::size_t>> chords{{0, n - 1}};
    while (!chords.empty()) {
        const auto [i, j] = chords.back();
        chords.pop_back();
        if (j - i < 2) continue;
        const std::size_t k = apexes[i * n + j];
        triangles.push_back({ring[i], ring[k], ring[j]});
        chords.insert(chords.end(), {{i, k}, {k, j}});
    }
}

void span_ring(std::span<const DVec3> loop, std::vector<std::uint32_t> ring, std::vector<Triangle>& triangles) {
    if (ring.size() <= longest_search) {
        search(loop, ring, triangles);
        return;
    }
    const std::size_t half = ring.size() / 2;
    const auto chord = [&](std::size_t i) { return length_squared(loop[ring[i]] - loop[ring[i + half]]); };
    std::size_t narrowest = 0;
    for (std::size_t i = 1; i < half; ++i) {
        if (chord(i) < chord(narrowest)) narrowest = i;
    }
    std::rotate(ring.begin(), ring.begin() + static_cast<std::ptrdiff_t>(narrowest), ring.end());
    ring.push_back(ring[0]);
    const auto middle = ring.begin() + static_cast<std::ptrdiff_t>(half);
    span_ring(loop, {ring.begin(), middle + 1}, triangles);
    span_ring(loop, {middle, ring.end()}, triangles);
}

}  // namespace

std::vector<Triangle> span_loop(std::span<const DVec3> loop) {
    std::vector<std::uint32_t> ring(loop.size());
    std::iota(ring.begin(), ring.end(), 0U);
    std::vector<Triangle> triangles;
    span_ring(loop, std::move(ring), triangles);
    return triangles;
}

}  // namespace sunder
