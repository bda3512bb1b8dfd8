#pragma once

#include "sunder/core/math.h"
#include "sunder/mesh/mesh.h"

#include <cstdint>
#include <span>
#include <vector>

namespace sunder {

/// Twice the signed area of a triangle: above zero if it is counter-clockwise.
inline double turn(const DVec2& a, const DVec2& b, const DVec2& c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/// Triangulates polygons by clipping ears. Keep one and use it again: it then allocates nothing.
///
/// Whatever the points are, the triangles' boundary is exactly the rings, so a cap made of them closes its hole.
/// Where the rings are a valid polygon, the triangles also cover it once and none is turned over.
class Triangulator {
public:
    /// `points` holds a counter-clockwise outline and then clockwise holes, each ending at its entry of `ring_ends`.
    /// A point within `tolerance` of a line counts as on it. The triangles are good until the next call.
    std::span<const Triangle> run(std::span<const DVec2> points, std::span<const std::uint32_t> ring_ends,
                                  double tolerance = 0);

private:
    struct Node {
        DVec2 at;
        std::uint32_t point;
        std::uint32_t previous;
        std::uint32_t next;
        bool blocks;  ///< Still in the ring and not convex: only such a node can lie in an ear.
    };

    struct Blocker {
        DVec2 at;
        std::uint32_t node;
    };

    bool fan_out(std::span<const DVec2> ring);
    void link_rings(std::span<const DVec2> points, std::span<const std::uint32_t> ring_ends);
    void bridge_holes(std::span<const std::uint32_t> ring_ends);
    std::uint32_t visible_node(const DVec2& from) const;
    bool opens_towards(std::uint32_t node, const DVec2& target) const;

    void index_blockers();
    std::uint32_t strip_of(double x) const;
    bool is_convex(const Node& node) const;
    bool is_ear(const Node& node) const;
    std::uint32_t flattest_node(std::uint32_t start) const;
    std::uint32_t clip(std::uint32_t node);

    std::vector<Node> nodes_;
    std::vector<std::uint32_t> hole_tips_;
    std::vector<Triangle> triangles_;
    double tolerance_ = 0;

    // Blockers, sorted into upright strips, so that an ear meets only those near it.
    std::vector<Blocker> blockers_;
    std::vector<std::uint32_t> strip_starts_;
    double left_ = 0;
    double strips_per_unit_ = 0;
    double last_strip_ = 0;
};

}  // namespace sunder
