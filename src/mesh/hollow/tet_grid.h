#pragma once

#include "mesh/hollow/key_numbers.h"
#include "mesh/probe.h"

#include <functional>

namespace sunder {

/// A closed surface that stands for a smooth or creased one.
struct Contour {
    std::vector<DVec3> points;
    std::vector<HalfSpace> planes;  ///< For each point, the true surface's tangent plane near it.
    std::vector<Triangle> triangles;
};

/// A cube in tetrahedra that are small only where they need to be, and still meet face to face.
class TetGrid {
public:
    /// Four nodes.
    using Corners = std::array<std::uint32_t, 4>;

    enum class Verdict : std::uint8_t {
        drop,  ///< The surface is nowhere in it.
        keep,
        split
    };

    struct Crossing {
        DVec3 point;
        HalfSpace plane;
    };

    /// The cube reaches past the box on every side. Its side is `cell` times a power of two.
    TetGrid(const Aabb& box, double cell);

    /// Splits until no tetrahedron asks for it. `judge` is told the length of the longest edge. False if that would
    /// take more than `most_nodes`.
    bool refine(const std::function<Verdict(const Corners&, double)>& judge, std::size_t most_nodes);

    /// The surface round the nodes that are inside. `cross` is given a node inside and its neighbour outside.
    Contour contour(const std::function<bool(std::uint32_t)>& is_inside,
                    const std::function<Crossing(std::uint32_t, std::uint32_t)>& cross) const;

    DVec3 position(std::uint32_t node) const { return origin_ + unit_ * DVec3(places_[node]); }
    std::size_t node_count() const { return places_.size(); }

private:
    struct Tet {
        Corners corners;
        std::uint8_t far_end;  ///< Its longest edge runs from corner 0 to this one.
        bool kept = false;
        std::uint32_t next = no_index;  ///< Another that was kept with the same longest edge.
    };

    /// The middle of an edge.
    struct Spot {
        std::uint32_t node = no_index;
        std::uint32_t first_tet = no_index;  ///< Of those that must be split once it has a node.
    };

    Spot& spot_at(const glm::ivec3& place);

    std::uint32_t node_at(const glm::ivec3& place);
    void add_parents(const glm::ivec3& place);

    DVec3 origin_;
    double unit_;
    std::vector<glm::ivec3> places_;
    KeyNumbers spot_numbers_;
    std::vector<Spot> spots_;
    std::vector<Tet> waiting_;
    std::vector<Tet> tets_;  ///< All that were ever kept.
};

}  // namespace sunder
