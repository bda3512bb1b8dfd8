#pragma once

#include "render/gl.h"
#include "sunder/mesh/drawable.h"

#include <array>
#include <span>
#include <unordered_map>
#include <vector>

namespace sunder {

/// Indices in the arena that are drawn with one material.
struct IndexRange {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    std::uint16_t material = 0;
    bool outline = false;  ///< Lines along the rim of the cut faces, in place of triangles.
};

struct StoredMesh {
    std::weak_ptr<const Mesh> source;
    std::uint64_t frame = 0;  ///< When it was last drawn.
    std::uint32_t slot = 0;   ///< On each of its vertices, so that one call can draw many meshes in many places.
    std::uint32_t base_vertex = 0;
    Aabb bounds;
    std::vector<IndexRange> ranges;
};

/// The material for an index, or plain grey.
const RenderMaterial& material_at(const Palette* palette, std::uint16_t index);
bool is_glass(const RenderMaterial& material);

/// All meshes, in one vertex buffer and one index buffer. They fill from the front; when one is full both are
/// emptied, and take only the meshes that are still drawn.
class MeshArena {
public:
    MeshArena();

    /// Gives the stored mesh of each drawable, or null where there is nothing to draw. Valid until the next call.
    Status store(std::span<const Drawable> drawables, std::vector<const StoredMesh*>& stored);

    void bind() const { glBindVertexArray(layout_); }
    std::uint32_t slot_count() const { return slot_count_; }
    /// How many meshes the last store() sent to the card.
    std::uint32_t uploads() const { return uploads_; }

private:
    struct Vertex {
        Vec3 position;
        Vec3 normal;
        Vec4 uvs;
        std::array<std::uint16_t, 4> color;
        std::uint32_t tag;  ///< Twice the slot, plus one on a cut face.
    };

    Status stage_missing(std::span<const Drawable> drawables, std::vector<const StoredMesh*>& stored);
    StoredMesh stage(const Drawable& drawable);
    void stage_vertices(const Mesh& mesh, std::uint32_t slot);
    void stage_triangles(const Mesh& mesh, StoredMesh& stored);
    void stage_outline(const Mesh& mesh, StoredMesh& stored, const Palette* palette);
    std::uint32_t next_index() const { return static_cast<std::uint32_t>(index_count_ + staged_indices_.size()); }
    void forget_all();
    void upload();

    GlObject layout_;
    GlObject vertex_buffer_;
    GlObject index_buffer_;
    std::unordered_map<const Mesh*, StoredMesh> meshes_;
    std::vector<Vertex> staged_vertices_;
    std::vector<std::uint32_t> staged_indices_;
    std::size_t vertex_count_ = 0;
    std::size_t vertex_capacity_ = 0;
    std::size_t index_count_ = 0;
    std::size_t index_capacity_ = 0;
    std::uint64_t frame_ = 0;
    std::uint32_t slot_count_ = 0;
    std::uint32_t uploads_ = 0;
};

}  // namespace sunder
