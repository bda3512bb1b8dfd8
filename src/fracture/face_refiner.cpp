// Splits large triangles at their middles and flips edges towards a Delaunay triangulation, in turns: Liepa,
// "Filling Holes in Meshes" (2003).
#include "fracture/face_refiner.h"

#include "mesh/half_edges.h"

namespace sunder {
namespace {

class Refiner {
public:
    Refiner(std::vector<DVec3>& points, std::vector<Triangle>& triangles, const DVec3& normal)
        : points_(points), triangles_(triangles), normal_(normal), twins_(3 * triangles.size(), no_index) {
        EdgeTable(triangles, points.size()).for_each([&](std::span<const std::uint32_t> edges) {
            if (edges.size() == 2 && tail_of(triangles, edges[0]) == head_of(triangles, edges[1]))
                pair(edges[0], edges[1]);
        });
    }

    bool split_larger_than(double area) {
        const auto count = static_cast<std::uint32_t>(triangles_.size());
        for (std::uint32_t t = 0; t < count; ++t) {
            if (twice_area(triangles_[t]) > 2 * area) split(t);
        }
        return triangles_.size() > count;
    }

    bool flip_all() {
        bool flipped = false;
        for (std::uint32_t edge = 0; edge < twins_.size(); ++edge) {
            if (twins_[edge] != no_index && edge < twins_[edge] && flip_if_better(edge)) flipped = true;
        }
        return flipped;
    }

private:
    double twice_area(const Triangle& t) const { return glm::dot(area_normal(points_, t), normal_); }

    void pair(std::uint32_t edge, std::uint32_t twin) {
        twins_[edge] = twin;
        if (twin != no_index) twins_[twin] = edge;
    }

    void split(std::uint32_t t) {
        const auto [a, b, c] = triangles_[t];
        const auto middle = static_cast<std::uint32_t>(points_.size());
        const auto second = static_cast<std::uint32_t>(triangles_.size());
        const std::uint32_t third = second + 1;
        points_.push_back((points_[a] + points_[b] + points_[c]) / 3.0);
        triangles_[t] = {a, b, middle};
        triangles_.push_back({b, c, middle});
        triangles_.push_back({c, a, middle});
        twins_.resize(twins_.size() + 6);
        pair(3 * second, twins_[3 * t + 1]);
        pair(3 * third, twins_[3 * t + 2]);
        pair(3 * t + 1, 3 * second + 2);
        pair(3 * second + 1, 3 * third + 2);
        pair(3 * third + 1, 3 * t + 2);
    }

    /// The edge from a to b becomes one from c to d, if the angles at c and d add up to more than half a turn.
    bool flip_if_better(std::uint32_t edge) {
        const std::uint32_t twin = twins_[edge];
        const std::uint32_t a = tail_of(triangles_, edge);
        const std::uint32_t b = tail_of(triangles_, twin);
        const std::uint32_t c = tail_of(triangles_, previous_half_edge(edge));
        const std::uint32_t d = tail_of(triangles_, previous_half_edge(twin));
        const auto cosine_at = [&](std::uint32_t p) {
            return glm::dot(points_[a] - points_[p], points_[b] - points_[p]);
        };
        const double sine_of_sum = twice_area({a, b, c}) * cosine_at(d) + twice_area({b, a, d}) * cosine_at(c);
        const double scale = length_squared(points_[a] - points_[b]);
        if (c == d || sine_of_sum > -1e-9 * scale * scale || twice_area({c, a, d}) <= 0 || twice_area({d, b, c}) <= 0)
            return false;

        const std::array<std::uint32_t, 4> round{twins_[previous_half_edge(edge)], twins_[next_half_edge(twin)],
                                                 twins_[previous_half_edge(twin)], twins_[next_half_edge(edge)]};
        const std::uint32_t first = edge / 3;
        const std::uint32_t second = twin / 3;
        triangles_[first] = {c, a, d};
        triangles_[second] = {d, b, c};
        pair(3 * first, round[0]);
        pair(3 * first + 1, round[1]);
        pair(3 * second, round[2]);
        pair(3 * second + 1, round[3]);
        pair(3 * first + 2, 3 * second + 2);
        return true;
    }

    std::vector<DVec3>& points_;
    std::vector<Triangle>& triangles_;
    DVec3 normal_;
    std::vector<std::uint32_t> twins_;
};

}  // namespace

void refine_face(std::vector<DVec3>& points, std::vector<Triangle>& triangles, const DVec3& normal, double spacing) {
    constexpr int most_rounds = 8;
    constexpr int most_sweeps = 20;
    Refiner refiner(points, triangles, normal);
    for (int round = 0; round < most_rounds; ++round) {
        for (int sweep = 0; sweep < most_sweeps && refiner.flip_all();) ++sweep;
        if (round + 1 == most_rounds || !refiner.split_larger_than(0.7 * spacing * spacing)) break;
    }
}

}  // namespace sunder
