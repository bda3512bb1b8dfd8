#include "mesh/half_edges.h"

#include "core/portable_math.h"
#include "core/random.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

namespace sunder {
namespace {

std::uint64_t hash_of(const Vec3& position) {
    // Adding zero turns -0 into +0.
    const auto bits = [&](int axis) { return std::uint64_t{std::bit_cast<std::uint32_t>(position[axis] + 0.0F)}; };
    return scramble((bits(0) << 32 | bits(1)) + bits(2) * 0x9E3779B97F4A7C15);
}

/// Going round the edge, one face opens a wedge of solid and a later one closes it, like brackets.
void pair_round_edge(std::span<const std::uint32_t> edges, std::span<const Triangle> triangles,
                     std::span<const Vec3> positions, std::vector<std::uint32_t>& twins) {
    // Of two faces that lie on each other, the closing one comes first.
    constexpr double head_start = 1e-4;
    const std::uint32_t tail = tail_of(triangles, edges[0]);
    const DVec3 origin(positions[tail]);
    const DVec3 axis = normalize_or(DVec3(positions[head_of(triangles, edges[0])]) - origin, DVec3(1, 0, 0));
    const DVec3 u = perpendicular(axis);
    const DVec3 v = glm::cross(axis, u);
    const auto closes = [&](std::uint32_t edge) { return tail_of(triangles, edge) == tail; };

    std::vector<std::pair<double, std::uint32_t>> fan;
    for (const std::uint32_t edge : edges) {
        const DVec3 wing = DVec3(positions[tail_of(triangles, previous_half_edge(edge))]) - origin;
        const double angle = portable::atan2(glm::dot(wing, v), glm::dot(wing, u)) + (closes(edge) ? 0 : head_start);
        fan.emplace_back(angle > pi ? angle - 2 * pi : angle, edge);
    }
    std::ranges::sort(fan);

    std::vector<std::uint32_t> open;
    for (std::size_t i = 0; i < 2 * fan.size(); ++i) {
        const std::uint32_t edge = fan[i % fan.size()].second;
        if (!closes(edge)) {
            if (i < fan.size()) open.push_back(edge);
        } else if (twins[edge] == no_index && !open.empty()) {
            twins[edge] = open.back();
            twins[open.back()] = edge;
            open.pop_back();
        }
    }
}

}  // namespace

double corner_angle(std::span<const Vec3> positions, std::span<const Triangle> triangles, std::uint32_t corner) {
    const DVec3 at(positions[tail_of(triangles, corner)]);
    const DVec3 a = DVec3(positions[head_of(triangles, corner)]) - at;
    const DVec3 b = DVec3(positions[tail_of(triangles, previous_half_edge(corner))]) - at;
    return portable::atan2(glm::length(glm::cross(a, b)), glm::dot(a, b));
}

std::vector<std::uint32_t> first_equal(std::span<const Vec3> positions) {
    std::vector<std::uint32_t> table(std::bit_ceil(2 * positions.size() + 1), no_index);
    std::vector<std::uint32_t> firsts(positions.size());
    const std::size_t mask = table.size() - 1;
    for (std::uint32_t v = 0; v < positions.size(); ++v) {
        std::size_t slot = hash_of(positions[v]) & mask;
        while (table[slot] != no_index && positions[table[slot]] != positions[v]) slot = (slot + 1) & mask;
        if (table[slot] == no_index) table[slot] = v;
        firsts[v] = table[slot];
    }
    return firsts;
}

std::vector<Triangle> renamed(std::span<const Triangle> triangles, std::span<const std::uint32_t> names) {
    std::vector<Triangle> result(triangles.size());
    std::ranges::transform(triangles, result.begin(),
                           [&](const Triangle& t) { return Triangle{names[t[0]], names[t[1]], names[t[2]]}; });
    return result;
}

EdgeTable::EdgeTable(std::span<const Triangle> triangles, std::size_t vertex_count) {
    // A counting sort by the lower vertex, then a sort of each short run by the higher one.
    std::vector<std::uint32_t> ends(vertex_count + 1);
    for (const Triangle& t : triangles) {
        for (std::size_t k = 0; k < 3; ++k) ++ends[std::min(t[k], t[(k + 1) % 3]) + 1];
    }
    std::partial_sum(ends.begin(), ends.end(), ends.begin());
    std::vector<std::uint64_t> keys(3 * triangles.size());
    std::uint32_t edge = 0;
    for (const Triangle& t : triangles) {
        for (std::size_t k = 0; k < 3; ++k) {
            const auto [low, high] = std::minmax(t[k], t[(k + 1) % 3]);
            keys[ends[low]++] = std::uint64_t{high} << 32 | edge++;
        }
    }

    half_edges_.resize(keys.size());
    starts_.reserve(keys.size() / 2 + 1);
    std::uint32_t begin = 0;
    for (const std::uint32_t end : ends) {
        std::sort(keys.begin() + begin, keys.begin() + end);
        for (std::uint32_t i = begin; i < end; ++i) {
            if (i == begin || keys[i] >> 32 != keys[i - 1] >> 32) starts_.push_back(i);
            half_edges_[i] = static_cast<std::uint32_t>(keys[i]);
        }
        begin = end;
    }
    starts_.push_back(begin);
}

std::vector<std::uint32_t> find_twins(std::span<const Triangle> triangles, std::span<const Vec3> positions) {
    std::vector<std::uint32_t> twins(3 * triangles.size(), no_index);
    EdgeTable(triangles, positions.size()).for_each([&](std::span<const std::uint32_t> edges) {
        if (edges.size() > 2) {
            pair_round_edge(edges, triangles, positions, twins);
        } else {
            pair_if_opposite(edges, triangles, twins);
        }
    });
    return twins;
}

std::vector<std::vector<std::uint32_t>> Components::members() const {
    std::vector<std::vector<std::uint32_t>> lists(count);
    for (std::uint32_t t = 0; t < of_triangle.size(); ++t) lists[of_triangle[t]].push_back(t);
    return lists;
}

Components connected_components(std::span<const std::uint32_t> twins) {
    Components components{std::vector<std::uint32_t>(twins.size() / 3, no_index)};
    std::vector<std::uint32_t> pending;
    const auto reach = [&](std::uint32_t triangle) {
        if (components.of_triangle[triangle] != no_index) return;
        components.of_triangle[triangle] = components.count;
        pending.push_back(triangle);
    };
    for (std::uint32_t seed = 0; seed < components.of_triangle.size(); ++seed) {
        reach(seed);
        if (pending.empty()) continue;
        while (!pending.empty()) {
            const std::size_t triangle = pending.back();
            pending.pop_back();
            for (const std::uint32_t twin : twins.subspan(3 * triangle, 3)) {
                if (twin != no_index) reach(twin / 3);
            }
        }
        ++components.count;
    }
    return components;
}

}  // namespace sunder
