#include "render/mesh_arena.h"

#include "core/errors.h"
#include "core/hasher.h"
#include "sunder/core/id.h"

#include <algorithm>
#include <cstddef>
#include <numeric>

namespace sunder {
namespace {

/// The same for an edge whichever vertices stand at its ends.
std::uint64_t edge_key(const Vec3& from, const Vec3& to) {
    Hasher hasher;
    hasher.add(from, to);
    return hasher.value();
}

}  // namespace

const RenderMaterial& material_at(const Palette* palette, std::uint16_t index) {
    static const RenderMaterial grey{.base_color = {0.55F, 0.55F, 0.55F, 1}};
    return palette != nullptr && index < palette->size() ? (*palette)[index] : grey;
}

bool is_glass(const RenderMaterial& material) {
    return material.transmission > 0 || (material.alpha_mode == AlphaMode::blend && material.roughness < 0.25F);
}

MeshArena::MeshArena()
    : layout_(GlObject::Kind::vertex_array),
      vertex_buffer_(GlObject::Kind::buffer),
      index_buffer_(GlObject::Kind::buffer) {
    bind();
    glBindBuffer(GL_ARRAY_BUFFER, vertex_buffer_);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, index_buffer_);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, sizeof(Vertex), as_pointer(offsetof(Vertex, position)));
    glVertexAttribPointer(1, 3, GL_FLOAT, GL_FALSE, sizeof(Vertex), as_pointer(offsetof(Vertex, normal)));
    glVertexAttribPointer(2, 4, GL_FLOAT, GL_FALSE, sizeof(Vertex), as_pointer(offsetof(Vertex, uvs)));
    glVertexAttribPointer(3, 4, GL_UNSIGNED_SHORT, GL_TRUE, sizeof(Vertex), as_pointer(offsetof(Vertex, color)));
    glVertexAttribIPointer(4, 1, GL_UNSIGNED_INT, sizeof(Vertex), as_pointer(offsetof(Vertex, tag)));
    for (GLuint attribute = 0; attribute < 5; ++attribute) glEnableVertexAttribArray(attribute);
}

Status MeshArena::store(std::span<const Drawable> drawables, std::vector<const StoredMesh*>& stored) {
    ++frame_;
    Status status = stage_missing(drawables, stored);
    const bool fits = vertex_count_ + staged_vertices_.size() <= vertex_capacity_ &&
                      index_count_ + staged_indices_.size() <= index_capacity_;
    if (status && !fits && vertex_count_ > 0) {
        forget_all();
        status = stage_missing(drawables, stored);
    }
    status ? upload() : forget_all();
    return status;
}

Status MeshArena::stage_missing(std::span<const Drawable> drawables, std::vector<const StoredMesh*>& stored) {
    uploads_ = 0;
    stored.assign(drawables.size(), nullptr);
    for (std::size_t i = 0; i < drawables.size(); ++i) {
        const Mesh* mesh = drawables[i].mesh.get();
        if (mesh == nullptr || mesh->empty()) continue;
        StoredMesh& entry = meshes_[mesh];
        if (entry.frame != frame_ && entry.source.expired()) {
            if (const Status valid = validate(*mesh); !valid) return within(text("drawable ", i), valid.error());
            entry = stage(drawables[i]);
            ++uploads_;
        }
        entry.frame = frame_;
        stored[i] = &entry;
    }
    return {};
}

StoredMesh MeshArena::stage(const Drawable& drawable) {
    const Mesh& mesh = *drawable.mesh;
    StoredMesh stored{.source = drawable.mesh,
                      .slot = slot_count_++,
                      .base_vertex = static_cast<std::uint32_t>(vertex_count_ + staged_vertices_.size()),
                      .bounds = bounds(mesh)};
    stage_vertices(mesh, stored.slot);
    stage_triangles(mesh, stored);
    stage_outline(mesh, stored, drawable.palette.get());
    return stored;
}

void MeshArena::stage_vertices(const Mesh& mesh, std::uint32_t slot) {
    for (std::size_t v = 0; v < mesh.positions.size(); ++v) {
        const auto uv = [&](std::size_t set) {
            return set < mesh.uv_sets.size() && !mesh.uv_sets[set].empty() ? mesh.uv_sets[set][v] : Vec2(0);
        };
        const glm::vec<4, std::uint16_t> color(
            (mesh.colors.empty() ? Vec4(1) : glm::clamp(mesh.colors[v], 0.0F, 1.0F)) * 65535.0F);
        staged_vertices_.push_back({.position = mesh.positions[v],
                                    .normal = mesh.normals.empty() ? Vec3(0) : mesh.normals[v],
                                    .uvs = Vec4(uv(0), uv(1)),
                                    .color = {color.r, color.g, color.b, color.a},
                                    .tag = 2 * slot});
    }
}

void MeshArena::stage_triangles(const Mesh& mesh, StoredMesh& stored) {
    std::vector<std::uint32_t> order(mesh.triangles.size());
    std::iota(order.begin(), order.end(), 0U);
    std::ranges::stable_sort(order, {}, [&](std::uint32_t t) { return mesh.material_of(t); });

    // A vertex of a cut face is marked as such. If an outer face has it too, the cut face gets a copy.
    const std::size_t base = stored.base_vertex - vertex_count_;
    std::vector<std::uint32_t> on_cut(mesh.positions.size());
    std::iota(on_cut.begin(), on_cut.end(), 0U);
    for (const std::uint32_t t : order) {
        if (mesh.group_of(t) == cut_group) continue;
        for (const std::uint32_t v : mesh.triangles[t]) on_cut[v] = no_index;
    }
    const auto cut_vertex = [&](std::uint32_t v) {
        if (on_cut[v] == no_index) {
            on_cut[v] = static_cast<std::uint32_t>(staged_vertices_.size() - base);
            staged_vertices_.push_back(Vertex(staged_vertices_[base + v]));
        }
        staged_vertices_[base + on_cut[v]].tag |= 1;
        return on_cut[v];
    };

    for (const std::uint32_t t : order) {
        if (stored.ranges.empty() || stored.ranges.back().material != mesh.material_of(t)) {
            stored.ranges.push_back({.first = next_index(), .material = mesh.material_of(t)});
        }
        const bool cut = mesh.group_of(t) == cut_group;
        for (const std::uint32_t v : mesh.triangles[t]) staged_indices_.push_back(cut ? cut_vertex(v) : v);
        stored.ranges.back().count += 3;
    }
}

// A crack in a thin pane is narrower than a pixel from in front, so it is drawn as a line as well.
void MeshArena::stage_outline(const Mesh& mesh, StoredMesh& stored, const Palette* palette) {
    const auto glass = std::ranges::find_if(
        stored.ranges, [&](const IndexRange& range) { return is_glass(material_at(palette, range.material)); });
    if (glass == stored.ranges.end() || mesh.groups.empty()) return;
    IndexRange outline{.first = next_index(), .material = glass->material, .outline = true};

    const auto for_each_edge = [&](bool cut, const auto& visit) {
        for (std::size_t t = 0; t < mesh.triangles.size(); ++t) {
            if ((mesh.groups[t] == cut_group) != cut) continue;
            for (int i = 0; i < 3; ++i) visit(mesh.triangles[t][i], mesh.triangles[t][(i + 1) % 3]);
        }
    };
    std::vector<std::uint64_t> cut_edges;
    for_each_edge(true, [&](std::uint32_t a, std::uint32_t b) {
        cut_edges.push_back(edge_key(mesh.positions[a], mesh.positions[b]));
    });
    std::ranges::sort(cut_edges);
    for_each_edge(false, [&](std::uint32_t a, std::uint32_t b) {
        if (!std::ranges::binary_search(cut_edges, edge_key(mesh.positions[b], mesh.positions[a]))) return;
        staged_indices_.insert(staged_indices_.end(), {a, b});
        outline.count += 2;
    });
    if (outline.count > 0) stored.ranges.push_back(outline);
}

void MeshArena::forget_all() {
    meshes_.clear();
    staged_vertices_.clear();
    staged_indices_.clear();
    vertex_count_ = index_count_ = slot_count_ = 0;
}

void MeshArena::upload() {
    const auto append = [&]<class T>(GLenum target, std::vector<T>& staged, std::size_t& count, std::size_t& capacity) {
        if (staged.empty()) return;
        if (count == 0) {
            capacity = 2 * staged.size() + 200'000;
            glBufferData(target, capacity * sizeof(T), nullptr, GL_DYNAMIC_DRAW);
        }
        glBufferSubData(target, count * sizeof(T), staged.size() * sizeof(T), staged.data());
        count += staged.size();
        staged.clear();
    };
    bind();
    glBindBuffer(GL_ARRAY_BUFFER, vertex_buffer_);
    append(GL_ARRAY_BUFFER, staged_vertices_, vertex_count_, vertex_capacity_);
    append(GL_ELEMENT_ARRAY_BUFFER, staged_indices_, index_count_, index_capacity_);
}

}  // namespace sunder
