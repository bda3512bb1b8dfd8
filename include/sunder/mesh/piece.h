// What a fracture makes.
#pragma once

#include "sunder/core/math.h"
#include "sunder/mesh/mesh.h"
#include "sunder/mesh/shape.h"

#include <cstdint>
#include <vector>

namespace sunder {

/// One closed lump. Its meshes and hulls have their origin at its centre of mass, and the source's axes.
struct Piece {
    DVec3 center{0};  ///< The centre of mass, in the source's space.
    double volume = 0;
    double mass = 0;
    Mat3 inertia{0};  ///< About the centre of mass, in kg m².

    Mesh mesh;
    Mesh detail;              ///< Flat things that lie on it and have no inside: decals, leaves.
    std::vector<Hull> hulls;  ///< Empty until add_colliders() has run.
    bool operator==(const Piece&) const = default;
};

/// All the surface that two pieces share, in the source's space.
struct Bond {
    std::uint32_t a = 0;  ///< The lower piece number.
    std::uint32_t b = 0;
    float area = 0;
    Vec3 center{0};
    Vec3 normal{0};   ///< From `a` to `b`, of unit length.
    Mat3 section{0};  ///< The integral of r rᵀ over the area, with r from `center`: how it resists bending.
    bool operator==(const Bond&) const = default;
};

struct Fragments {
    std::vector<Piece> pieces;
    std::vector<Bond> bonds;  ///< One for each pair of neighbours, sorted by `a`, then `b`.
    bool operator==(const Fragments&) const = default;
};

}  // namespace sunder
