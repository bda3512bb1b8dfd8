// A model's surface, made ready to be glass: its front, the wall behind that, and what holds each separate sheet.
#pragma once

#include "glass/curved/face_tree.h"
#include "mesh/repair/surface.h"
#include "sunder/glass/glass_def.h"

#include <memory>
#include <vector>

namespace sunder {

struct GlassSurface {
    /// Faces that hang together: one window of many.
    struct Island {
        std::vector<std::uint32_t> faces;
        Aabb box;
        /// It has no rim for a frame to grip, as a bottle, and stands on what is no higher than `foot`.
        bool is_vessel = false;
        double foot = 0;
        std::uint32_t carrier = no_index;  ///< The vessel that it is part of, as a label or a cork.
    };

    /// A point of the front.
    struct Place {
        DVec3 point{0};
        DVec3 normal{0};  ///< Smooth across the faces.
        std::uint32_t face = 0;
    };

    /// The def is valid, and has a surface.
    static Result<std::shared_ptr<const GlassSurface>> create(const GlassDef& def);

    Place nearest(const DVec3& point) const { return nearest_on(tree.nearest(point).face, point); }
    Place nearest_on(std::uint32_t face, const DVec3& point) const;

    Mesh modelled;  ///< The whole pane as it is drawn. It and `front` have the materials of a glass mesh.
    Mesh front;
    std::vector<std::uint32_t> twins;
    std::vector<bool> framed;    ///< For each half-edge: it has no twin, and a frame grips it.
    Points points;               ///< The same faces, with no seams.
    std::vector<DVec3> through;  ///< For each point, the way from the front to the back.
    double thickness = 0;        ///< The mean.
    bool is_walled = false;      ///< Some of it was modelled with a thickness.
    FaceTree tree;
    std::vector<Island> islands;
    std::vector<std::uint32_t> island_of;  ///< For each face.
};

/// The half-edge with no twin that ends where another such one starts.
std::uint32_t previous_on_rim(std::span<const std::uint32_t> twins, std::uint32_t edge);

/// Finds the islands, and decides how each is held.
void find_islands(GlassSurface& surface);

}  // namespace sunder
