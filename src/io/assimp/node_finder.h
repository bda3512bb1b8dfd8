#pragma once

#include "io/model_file.h"

#include <assimp/mesh.h>

#include <map>
#include <span>
#include <string>
#include <vector>

namespace sunder {

/// Assimp names the nodes that skins and animations mean, and a file may give one name to several.
class NodeFinder {
public:
    NodeFinder() = default;
    explicit NodeFinder(std::span<const FileNode> nodes) {
        for (const bool with_meshes : {false, true}) {
            for (std::uint32_t i = 0; i < nodes.size(); ++i) {
                if (nodes[i].has_mesh() == with_meshes) named_[nodes[i].name].push_back(i);
            }
        }
    }

    /// The node of each item. A name that comes again means the next node that has it.
    template <class Item>
    std::vector<std::uint32_t> find(std::span<Item* const> items, aiString Item::* name) const {
        std::map<std::string_view, std::size_t> uses;
        std::vector<std::uint32_t> found;
        for (const Item* item : items) {
            const auto entry = named_.find((item->*name).C_Str());
            found.push_back(entry == named_.end() ? no_index
                                                  : entry->second[uses[entry->first]++ % entry->second.size()]);
        }
        return found;
    }

    std::vector<std::uint32_t> joints_of(const aiMesh& mesh) const {
        return find<aiBone>({mesh.mBones, mesh.mNumBones}, &aiBone::mName);
    }

private:
    std::map<std::string, std::vector<std::uint32_t>> named_;
};

}  // namespace sunder
