// Turns the cells of a shard into a solid.
#pragma once

#include "glass/crack_map.h"
#include "glass/prisms.h"
#include "mesh/triangulator.h"
#include "sunder/glass/glass.h"

#include <cstdint>
#include <vector>

namespace sunder {

/// The box round a pane.
struct PaneBounds {
    DVec2 min{0};
    DVec2 max{0};
};

class ShardBuilder {
public:
    ShardBuilder(const CrackMap& map, const GlassDef& def, const PaneBounds& bounds);

    Piece piece(std::uint32_t first_cell, const Shard& shard);

    /// The shards whose first cells these are, together and where they lie in the pane.
    GlassRemainder remainder(std::span<const std::uint32_t> first_cells);

    /// The two halves of that, moved by minus `origin`.
    Mesh mesh(std::span<const std::uint32_t> first_cells, const DVec2& origin);
    void add_hulls(std::uint32_t first_cell, const DVec2& origin, std::vector<Hull>& hulls);

private:
    void add_cell(Mesh& mesh, std::uint32_t cell, const DVec2& origin);
    void add_faces(Mesh& mesh, std::uint32_t first_vertex);
    Mat3 inertia(std::uint32_t first_cell, const Shard& shard) const;

    const CrackMap& map_;
    const GlassDef& def_;
    DVec2 uv_origin_;
    DVec2 uv_scale_;
    PrismDef prisms_;

    // Where the next vertex and triangle of the mesh go.
    std::uint32_t vertex_ = 0;
    std::uint32_t triangle_ = 0;
    std::vector<DVec2> ring_;
    Triangulator triangulator_;
};

}  // namespace sunder
