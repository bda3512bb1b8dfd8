// The outside of a piece, while flakes are marked out on it.
#pragma once

#include "fracture/cell_mesh.h"

#include <cstdint>
#include <span>
#include <vector>

namespace sunder {

/// A fence is a half-edge of the skin that no crack or flake may cross: one along a cap, or along an earlier crack.
/// Its number stays good as triangles are split.
using Fence = std::uint32_t;

struct OutlineCorner {
    Vec3 at;
    Fence fence;  ///< Along the edge to the next corner, or no_index if another cap is there.
};

/// The rings of a cap, each running as its triangles do.
using CapOutline = std::vector<std::vector<OutlineCorner>>;

struct Flake {
    std::vector<std::uint32_t> triangles;
    std::vector<Vec3> crack;  ///< From the start of its rim, round the triangles, to the end.
};

class PieceSkin {
public:
    /// It splits the mesh's triangles, but leaves those of `caps` as they are. `outlines` gets an entry for each cap,
    /// which is empty if the mesh is not closed there.
    PieceSkin(Mesh& mesh, std::span<const Cap* const> caps, std::span<CapOutline* const> outlines);

    const Vec3& start_of(Fence fence) const { return tail(fences_[fence]); }
    const Vec3& end_of(Fence fence) const { return head(fences_[fence]); }
    /// The unit vector across a fence, into its triangle.
    Vec3 away_from(Fence fence) const;

    /// Splits a fence at `share` of its length, and gives the second part.
    Fence split_fence(Fence fence, float share);

    /// Runs a crack from the start of `rim` to its end, through the points of the skin that lie towards `waypoints`
    /// as seen from `apex`. It moves by up to `slack` to pass through vertices. False if it meets a fence, or if the
    /// cone from `apex` over what it encloses would fold.
    bool carve(std::span<const Fence> rim, const Vec3& apex, std::span<const Vec3> waypoints, float slack,
               Flake& flake);

    /// Whether a triangle is of a cap or a flake.
    bool is_taken(std::uint32_t triangle) const { return taken_[triangle] != 0; }

private:
    static constexpr std::uint32_t fence_bit = 0x80000000;

    const Vec3& tail(std::uint32_t edge) const { return mesh_.positions[mesh_.triangles[edge / 3][edge % 3]]; }
    const Vec3& head(std::uint32_t edge) const { return mesh_.positions[mesh_.triangles[edge / 3][(edge + 1) % 3]]; }
    std::uint32_t point_at_tail(std::uint32_t edge) const { return points_[mesh_.triangles[edge / 3][edge % 3]]; }
    bool is_fence(std::uint32_t edge) const { return twins_[edge] >= fence_bit; }

    CapOutline outline_of(const Cap& cap);
    Fence add_fence(std::uint32_t edge);
    void link(std::uint32_t edge, std::uint32_t twin);
    std::uint32_t add_point();
    std::uint32_t split_side(std::uint32_t edge, float share, const Vec3& at, std::uint32_t point);
    void split_edge(std::uint32_t edge, float share, const Vec3& at);
    void split_triangle(std::uint32_t edge, const Vec3& at);

    bool fence_off(std::uint32_t edge);
    bool crack_towards(std::uint32_t& edge, const Vec3& apex, const Vec3& target, bool is_end, float slack);
    bool gather(std::span<const Fence> rim, Fence first_of_crack, const Vec3& apex, float slack, Flake& flake);

    Mesh& mesh_;
    std::vector<std::uint32_t> twins_;   ///< For each half-edge: its twin, or `fence_bit` and its fence.
    std::vector<std::uint32_t> fences_;  ///< The half-edge of each.
    std::vector<std::uint32_t> points_;  ///< For each vertex: a number that it shares with those at its position.
    std::vector<std::uint8_t> fenced_;   ///< For each of those numbers.
    std::vector<std::uint8_t> taken_;
};

}  // namespace sunder
