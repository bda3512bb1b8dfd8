#pragma once

#include "sunder/core/id.h"
#include "sunder/mesh/mesh.h"

#include <cstdint>
#include <span>
#include <vector>

namespace sunder {

/// Copies triangles of one mesh into others, at a cost that follows what is copied. Those others must be empty, or have
/// the same lists.
class MeshCopier {
public:
    explicit MeshCopier(const Mesh& from) { read_from(from); }

    /// The mesh must outlive its use.
    void read_from(const Mesh& from) {
        from_ = &from;
        if (names_.size() < from.positions.size()) names_.resize(from.positions.size(), no_index);
        used_.reserve(names_.size());
    }

    /// Adds the triangles, and once each the vertices that they use.
    void copy(std::span<const std::uint32_t> triangles, Mesh& to) {
        const auto first = static_cast<std::uint32_t>(to.positions.size());
        for (const std::uint32_t t : triangles) {
            Triangle corners = from_->triangles[t];
            for (std::uint32_t& vertex : corners) {
                if (names_[vertex] == no_index) {
                    names_[vertex] = first + static_cast<std::uint32_t>(used_.size());
                    used_.push_back(vertex);
                }
                vertex = names_[vertex];
            }
            to.triangles.push_back(corners);
        }
        extend(to.materials, from_->materials, triangles);
        extend(to.groups, from_->groups, triangles);
        extend(to.positions, from_->positions, used_);
        extend(to.normals, from_->normals, used_);
        extend(to.tangents, from_->tangents, used_);
        extend(to.colors, from_->colors, used_);
        to.uv_sets.resize(from_->uv_sets.size());
        for (std::size_t set = 0; set < to.uv_sets.size(); ++set) extend(to.uv_sets[set], from_->uv_sets[set], used_);
        for (const std::uint32_t vertex : used_) names_[vertex] = no_index;
        used_.clear();
    }

    Mesh extract(std::span<const std::uint32_t> triangles) {
        Mesh mesh;
        if (!triangles.empty()) copy(triangles, mesh);
        return mesh;
    }

private:
    template <class T>
    static void extend(std::vector<T>& list, const std::vector<T>& from, std::span<const std::uint32_t> indices) {
        if (from.empty()) return;
        list.resize(list.size() + indices.size());
        T* to = list.data() + list.size() - indices.size();
        for (const std::uint32_t index : indices) *to++ = from[index];
    }

    const Mesh* from_ = nullptr;
    std::vector<std::uint32_t> names_;
    std::vector<std::uint32_t> used_;
};

}  // namespace sunder
