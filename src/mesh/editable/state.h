#pragma once

#include "core/slot_map.h"
#include "sunder/mesh/editable_mesh.h"

#include <span>

namespace sunder {

struct EditableMesh::State {
    struct Vertex {
        Vec3 position;
        std::vector<TriangleId> triangles;
    };

    SlotMap<VertexId, Vertex> vertices;
    SlotMap<TriangleId, TriangleDef> triangles;

    Status check(VertexId id) const;
    Status check(TriangleId id) const;
    Status check(const TriangleDef& def) const;

    /// The ids given to these must be live.
    void link(TriangleId id);
    void unlink(TriangleId id);
    std::vector<TriangleId> along(VertexId a, VertexId b) const;
    Mesh flatten(std::span<const TriangleId> ids) const;

    /// Lets `recompute(mesh)` work on flat buffers, and calls `take(corner, mesh, vertex)` for every corner.
    template <class Recompute, class Take>
    void update_corners(std::span<const TriangleId> ids, Recompute recompute, Take take) {
        if (ids.empty()) return;
        Mesh mesh = flatten(ids);
        recompute(mesh);
        for (std::size_t t = 0; t < ids.size(); ++t) {
            for (std::size_t k = 0; k < 3; ++k) take(triangles.find(ids[t])->corners[k], mesh, mesh.triangles[t][k]);
        }
    }
};

}  // namespace sunder
