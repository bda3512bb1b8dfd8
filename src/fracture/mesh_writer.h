#pragma once

#include "fracture/cell_mesh.h"

#include <cstdint>
#include <span>
#include <vector>

namespace sunder {

/// How cut faces look.
struct CapStyle {
    std::uint16_t material = 0;
    double uv_scale = 1;
    std::optional<DVec3> grain;
};

/// Turns triangles of a cell mesh into a mesh with all the attributes of its source.
class MeshWriter {
public:
    MeshWriter(const Mesh& source, const CapStyle& style) : source_(source), style_(style) {}

    /// Starts on a cell mesh. No vertex of it may then be used by two of the meshes that are written.
    void begin(const CellMesh& cell_mesh, const ConvexCell& cell, std::span<const FaceAxes> axes);

    /// Positions are relative to `center`, a point in the cell mesh's space.
    Mesh write(std::span<const CellTriangle> triangles, const DVec3& center);

private:
    void number_vertices(std::span<const CellTriangle> triangles, std::vector<Triangle>& numbered);
    template <class T, class Finish, class OnCap>
    void write_list(std::vector<T>& list, const std::vector<T>& source, Finish finish, OnCap on_cap) const;

    const Mesh& source_;
    CapStyle style_;

    const CellMesh* cell_mesh_ = nullptr;
    const ConvexCell* cell_ = nullptr;
    std::span<const FaceAxes> axes_;
    std::vector<std::uint32_t> written_as_;  ///< For each vertex of the cell mesh.
    std::vector<std::uint32_t> used_;        ///< Those in the mesh at hand, in its order.
    std::size_t used_count_ = 0;
};

}  // namespace sunder
