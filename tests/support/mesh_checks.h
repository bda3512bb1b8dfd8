// Measures of meshes that share no code with the library, so that tests can judge it by them.
#pragma once

#include "sunder/mesh/mesh.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <utility>
#include <vector>

namespace sunder::test {

/// The triangles, with one number for all the vertices that are at exactly one position.
inline std::vector<Triangle> welded_triangles(const Mesh& mesh) {
    std::vector<std::pair<std::array<float, 3>, std::uint32_t>> sorted;
    sorted.reserve(mesh.positions.size());
    for (const Vec3& p : mesh.positions) sorted.push_back({{p.x, p.y, p.z}, static_cast<std::uint32_t>(sorted.size())});
    std::sort(sorted.begin(), sorted.end());
    std::vector<std::uint32_t> names(sorted.size());
    for (std::size_t i = 0; i < sorted.size(); ++i) {
        const bool repeat = i > 0 && sorted[i].first == sorted[i - 1].first;
        names[sorted[i].second] = repeat ? names[sorted[i - 1].second] : sorted[i].second;
    }
    std::vector<Triangle> triangles;
    triangles.reserve(mesh.triangles.size());
    for (const Triangle& t : mesh.triangles) triangles.push_back({names[t[0]], names[t[1]], names[t[2]]});
    return triangles;
}

/// True if it has triangles, and every directed edge has an opposite once equal positions are welded.
inline bool is_closed(const Mesh& mesh) {
    std::vector<std::uint64_t> forward;
    std::vector<std::uint64_t> backward;
    for (const Triangle& t : welded_triangles(mesh)) {
        for (std::size_t k = 0; k < 3; ++k) {
            forward.push_back(std::uint64_t{t[k]} << 32 | t[(k + 1) % 3]);
            backward.push_back(std::uint64_t{t[(k + 1) % 3]} << 32 | t[k]);
        }
    }
    std::sort(forward.begin(), forward.end());
    std::sort(backward.begin(), backward.end());
    return !forward.empty() && forward == backward;
}

inline std::array<DVec3, 3> corners_from(const DVec3& origin, const Mesh& mesh, const Triangle& t) {
    return {DVec3(mesh.positions[t[0]]) - origin, DVec3(mesh.positions[t[1]]) - origin,
            DVec3(mesh.positions[t[2]]) - origin};
}

/// Below zero for a mesh that is inside out.
inline double volume_of(const Mesh& mesh) {
    double sum = 0;
    for (const Triangle& t : mesh.triangles) {
        const auto [a, b, c] = corners_from(DVec3(mesh.positions[mesh.triangles[0][0]]), mesh, t);
        sum += glm::dot(a, glm::cross(b, c));
    }
    return sum / 6;
}

/// The sets of triangles that are joined through equal positions, each as a mesh of positions alone.
inline std::vector<Mesh> shells_of(const Mesh& mesh) {
    std::vector<std::uint32_t> leaders(mesh.positions.size());
    std::iota(leaders.begin(), leaders.end(), 0U);
    const auto leader_of = [&](std::uint32_t v) {
        while (leaders[v] != v) v = leaders[v] = leaders[leaders[v]];
        return v;
    };
    const std::vector<Triangle> triangles = welded_triangles(mesh);
    for (const Triangle& t : triangles) {
        for (const std::uint32_t v : t) leaders[leader_of(v)] = leader_of(t[0]);
    }
    std::vector<Mesh> shells;
    std::vector<std::size_t> numbers(leaders.size());
    for (const Triangle& t : triangles) {
        std::size_t& number = numbers[leader_of(t[0])];
        if (number == 0) shells.resize(number = shells.size() + 1);
        Mesh& shell = shells[number - 1];
        const auto first = static_cast<std::uint32_t>(shell.positions.size());
        for (const std::uint32_t v : t) shell.positions.push_back(mesh.positions[v]);
        shell.triangles.push_back({first, first + 1, first + 2});
    }
    return shells;
}

/// How many shells hold solid. Cavities do not count.
inline int count_lumps(const Mesh& mesh) {
    int lumps = 0;
    for (const Mesh& shell : shells_of(mesh)) lumps += volume_of(shell) > 0 ? 1 : 0;
    return lumps;
}

/// The generalised winding number: 1 inside, 0 outside, and between the two near a hole.
inline double winding_number(const Mesh& mesh, const DVec3& point) {
    double sum = 0;
    for (const Triangle& t : mesh.triangles) {
        const auto [a, b, c] = corners_from(point, mesh, t);
        const double la = glm::length(a);
        const double lb = glm::length(b);
        const double lc = glm::length(c);
        sum += std::atan2(glm::dot(a, glm::cross(b, c)),
                          la * lb * lc + glm::dot(a, b) * lc + glm::dot(b, c) * la + glm::dot(c, a) * lb);
    }
    return sum / (2 * pi);
}

}  // namespace sunder::test
