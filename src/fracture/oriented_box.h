#pragma once

#include "sunder/mesh/mesh.h"

#include <span>

namespace sunder {

struct OrientedBox {
    DVec3 center{0};
    DMat3 axes{1};  ///< Unit vectors, that of the longest side first and that of the shortest last.
    DVec3 size{0};  ///< Along each of them.
};

/// The box round some points that lies along their principal axes, turned about the shortest if that is tighter.
OrientedBox principal_box(std::span<const Vec3> points);

/// A tight box round a mesh, which follows its large faces if it has any.
OrientedBox oriented_box(const Mesh& mesh);

}  // namespace sunder
