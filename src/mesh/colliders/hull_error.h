#pragma once

#include "mesh/colliders/triangle_tree.h"
#include "sunder/mesh/mesh.h"
#include "sunder/mesh/shape.h"

namespace sunder {

/// The place at which a hull stands furthest off a solid.
struct HullError {
    float depth = 0;            ///< From `point` to the solid. Zero if the hull fits, and nothing else is then set.
    Vec3 point{0};              ///< On the hull.
    Vec3 normal{0};             ///< Of the hull there.
    std::uint32_t nearest = 0;  ///< The triangle of the solid that is `depth` away.
};

/// Measures hulls against the solid that a closed mesh holds. Keeps its memory from one mesh to the next.
class HullErrorMeter {
public:
    /// Gaps of up to `tolerance` metres do not count. A `hasty` gauge tries fewer points, and fewer still once it has
    /// found a gap.
    void reset(const Mesh& mesh, float tolerance, bool hasty);

    /// Tries points all over the hull, about as far apart as the narrowest gap that counts is wide.
    HullError widest_gap(const Hull& hull);

    bool contains(const Vec3& point) const;

    /// Triangles go by their numbers in this tree.
    const TriangleTree& tree() const { return tree_; }

    Vec3 nearest_on(std::uint32_t triangle, const Vec3& point) const;

private:
    float squared_limit(const HullError& widest) const;
    float spacing_for(const HullError& widest) const;
    void try_edges(const Hull& hull, const HullFace& face, HullError& widest);
    void try_inside(const Hull& hull, const HullFace& face, HullError& widest);
    void try_point(const Vec3& point, const Vec3& normal, HullError& widest);

    TriangleTree tree_;
    float tolerance_ = 0;
    float spacing_ = 0;
    bool hasty_ = false;
    Vec3 last_inside_{0};          ///< The last point that was found deep in the solid.
    float room_inside_ = 0;        ///< The square of its distance from the surface.
    std::uint32_t last_near_ = 0;  ///< The triangle that settled the last point, and so may settle the next.
};

}  // namespace sunder
