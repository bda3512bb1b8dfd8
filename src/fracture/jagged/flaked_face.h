// A cut face with its flakes, and how each of its two pieces gets its share of them.
#pragma once

#include "fracture/jagged/rim_plan.h"
#include "fracture/mesh_copier.h"
#include "mesh/triangulator.h"
#include "sunder/fracture/fracture.h"

namespace sunder {

/// Different threads may work on its two sides at once.
class FlakedFace {
public:
    FlakedFace() = default;
    /// `shift` takes the second piece's space to the first's.
    FlakedFace(RimPlan plan, const Vec3& shift) : plan_(std::move(plan)), shift_(shift) {}

    bool empty() const { return plan_.points.empty(); }

    // The stages, in order. A piece goes through each for all of its faces before the next.

    void mark_rim(std::uint32_t side, PieceSkin& skin);
    void carve_flakes(std::uint32_t side, PieceSkin& skin);
    /// Once both sides are carved.
    void triangulate(Triangulator& triangulator, double tolerance);

    /// Writes cut faces into a piece's new mesh.
    struct Writer {
        Mesh& mesh;
        const CutDef& cut;
        std::uint16_t material;
        DVec3 origin;  ///< The piece's, in the space of the CutSurface.

        /// Gives the number of the first vertex.
        std::uint32_t add_vertices(std::span<const Vec3> points, const Vec3& normal) const;
        /// A fan from the last point over the others, which is smooth as a chip is.
        void add_scar(std::span<const Vec3> points, bool reversed) const;
        void add_triangle(Triangle corners, bool reversed) const;
    };

    void write_flat_part(std::uint32_t side, const Vec3& normal, const Writer& writer) const;
    /// The flakes that this side gains from `other`, and the scars of those that it loses.
    void write_flakes(std::uint32_t side, const Mesh& other, MeshCopier& copier, const Writer& writer) const;

private:
    Vec3 apex_of(const Tooth& tooth, std::uint32_t side) const;

    RimPlan plan_;
    Vec3 shift_{0};
    std::array<std::vector<Vec3>, 2> corners_;  ///< Of what is still flat, for each side.
    std::vector<Triangle> triangles_;           ///< As the first side has them.
};

}  // namespace sunder
