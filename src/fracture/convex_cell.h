#pragma once

#include "fracture/kernels.h"
#include "sunder/core/id.h"

#include <array>
#include <cstdint>
#include <vector>

namespace sunder {

/// A convex polyhedron that is whittled down by half-spaces. Exactly three faces meet at each corner.
///
/// Half-edge 3c + k leaves corner `c` and runs counter-clockwise round that corner's face `k`.
class ConvexCell {
public:
    struct Face {
        HalfSpace plane;
        std::uint32_t neighbour = no_index;  ///< The cell beyond it. A side of the starting box has none.
        std::uint32_t half_edge = no_index;  ///< One of its own. Set by finish().
    };

    explicit ConvexCell(const Kernels& kernels) : kernels_(kernels) {}

    void reset(const DVec3& low, const DVec3& high);
    void clear() { count_ = 0; }

    /// False if rounding made the part to be cut off something other than one patch. The cell is then of no use.
    [[nodiscard]] bool clip(const HalfSpace& plane, std::uint32_t neighbour);

    /// Drops the faces that were cut away, and numbers the others in order, those with neighbours first.
    void finish();

    /// Moves the cell by a symmetric matrix, given with its inverse.
    void stretch(const DMat3& matrix, const DMat3& inverse);

    bool empty() const { return count_ == 0; }
    std::uint32_t corner_count() const { return count_; }
    DVec3 corner(std::uint32_t c) const { return {x_[c], y_[c], z_[c]}; }
    PointLanes corners() const { return {x_.data(), y_.data(), z_.data(), count_}; }

    const std::vector<Face>& faces() const { return faces_; }
    /// How many of the faces have neighbours.
    std::uint32_t shared_face_count() const { return shared_faces_; }

    std::uint32_t face_of(std::uint32_t edge) const { return links_[edge / 3].faces[edge % 3]; }
    std::uint32_t face_beside(std::uint32_t edge) const { return links_[edge / 3].faces[(edge + 2) % 3]; }
    std::uint32_t head_of(std::uint32_t edge) const { return links_[edge / 3].across[(edge + 2) % 3]; }
    std::uint32_t next_edge(std::uint32_t edge) const { return edge_from(head_of(edge), face_of(edge)); }
    std::uint32_t twin_of(std::uint32_t edge) const { return edge_from(head_of(edge), face_beside(edge)); }

    /// The half-edge of `face` that has `beside` on its other side, or no_index.
    std::uint32_t edge_between(std::uint32_t face, std::uint32_t beside) const;

private:
    struct Links {
        std::array<std::uint32_t, 3> faces;   ///< Counter-clockwise, seen from outside.
        std::array<std::uint32_t, 3> across;  ///< The corner at the far end of the edge between faces k and k + 1.
    };

    struct NewCorner {
        DVec3 at;
        Links links;
    };

    std::uint32_t edge_from(std::uint32_t corner, std::uint32_t face) const {
        return 3 * corner + place_of(face, links_[corner].faces);
    }
    static std::uint32_t place_of(std::uint32_t value, const std::array<std::uint32_t, 3>& three) {
        return static_cast<std::uint32_t>(three[1] == value) + 2 * static_cast<std::uint32_t>(three[2] == value);
    }

    void reserve(std::uint32_t corners);
    void place(std::uint32_t c, const DVec3& at, const Links& links);
    void fill_gaps(std::uint32_t first_gap, std::uint32_t removed);

    Kernels kernels_;
    std::uint32_t count_ = 0;
    std::uint32_t shared_faces_ = 0;
    std::vector<double> x_, y_, z_;
    std::vector<Links> links_;
    std::vector<Face> faces_;

    std::vector<double> heights_;
    std::vector<std::uint32_t> removed_;
    std::vector<NewCorner> made_;
    std::vector<std::uint32_t> by_face_;
    std::vector<Face> kept_faces_;
};

}  // namespace sunder
