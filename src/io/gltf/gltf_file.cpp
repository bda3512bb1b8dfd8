// Sections 3.5 and 3.7.3 of the glTF 2.0 specification, EXT_mesh_gpu_instancing and KHR_node_visibility.
#include "core/errors.h"
#include "io/gltf/readers.h"

#include <glm/ext/quaternion_double.hpp>

#include <algorithm>
#include <cstring>

namespace sunder::gltf {
namespace {

DMat4 compose(const DVec3& translation, const glm::dvec4& q, const DVec3& scale) {
    const glm::dquat rotation = glm::normalize(glm::dquat::wxyz(q.w, q.x, q.y, q.z));
    DMat4 matrix(1);
    for (int axis = 0; axis < 3; ++axis) matrix[axis] = glm::dvec4(rotation * DVec3(matrix[axis]) * scale[axis], 0);
    matrix[3] = glm::dvec4(translation, 1);
    return matrix;
}

/// In double precision, so that a model far from its origin keeps its shape.
DMat4 read_transform(const JsonField& node) {
    if (const auto numbers = value_or(node["matrix"], std::vector<double>()); !numbers.empty()) {
        if (numbers.size() != 16) node["matrix"].expected("16 numbers");
        DMat4 matrix(1);
        for (int i = 0; i < 16 && numbers.size() == 16; ++i) matrix[i / 4][i % 4] = numbers[i];
        return matrix;
    }
    auto q = value_or(node["rotation"], std::vector<double>{0, 0, 0, 1});
    if (q.size() != 4) node["rotation"].expected("four numbers");
    q.resize(4);
    return compose(value_or(node["translation"], DVec3(0)), {q[0], q[1], q[2], q[3]},
                   value_or(node["scale"], DVec3(1)));
}

class GltfFile final : public ModelFile {
public:
    explicit GltfFile(std::unique_ptr<Document> document)
        : document_(std::move(document)),
          reader_(document_->json()),
          root_(reader_.root()),
          accessors_(*document_, root_) {
        skins_ignore_their_nodes = true;
        has_animations = root_["animations"].size() > 0;
    }

    Status read_nodes() {
        const std::vector<std::uint32_t> tops = top_nodes();
        if (tops.size() != 1) {
            nodes.push_back({"ROOT"});
            sources_.push_back(no_index);
        }
        numbers_.assign(root_["nodes"].size(), no_index);
        for (const std::uint32_t top : tops) SUNDER_TRY(add_tree(top, tops.size() == 1 ? no_index : 0, 1, true));
        mark_joints();
        return reader_.status();
    }

    Result<std::vector<Submesh>> submeshes(std::uint32_t number) override {
        const JsonField node = root_["nodes"].item(sources_[number]);
        const JsonField mesh = follow(node["mesh"], root_["meshes"]);
        const auto morph_weights = value_or(node["weights"], value_or(mesh["weights"], std::vector<float>()));
        const std::vector<FileJoint> joints = read_joints(follow(node["skin"], root_["skins"]));
        std::vector<Submesh> own;
        for (const JsonField& primitive : mesh["primitives"].items()) {
            own.push_back(read_primitive(*document_, root_, primitive, morph_weights, joints));
            SUNDER_TRY(reader_.status());
        }
        SUNDER_TRY(reader_.status());
        return own;
    }

    RenderMaterial material(std::uint32_t index) override {
        return index == no_index ? RenderMaterial{.name = "default"} : read_material(*document_, index);
    }

    Result<std::vector<AnimationClip>> animations() override {
        std::vector<AnimationClip> clips;
        for (const JsonField& keys : root_["animations"].items())
            clips.push_back(read_animation(*document_, root_, keys, numbers_));
        SUNDER_TRY(reader_.status());
        return clips;
    }

private:
    /// Those of the default scene; with no scenes, all that have no parent.
    std::vector<std::uint32_t> top_nodes() const {
        std::vector<bool> is_child(root_["nodes"].size());
        std::vector<std::uint32_t> tops;
        for (const JsonField& node : root_["nodes"].items()) {
            tops.push_back(static_cast<std::uint32_t>(tops.size()));
            for (const std::uint32_t child : node_list(node["children"])) is_child[child] = true;
        }
        const JsonField scenes = root_["scenes"];
        if (scenes.size() > 1) document_->import().drop("all but the default scene");
        if (scenes.size() > 0)
            tops = node_list((root_["scene"] ? follow(root_["scene"], scenes) : scenes.item(0))["nodes"]);
        // Some exporters list every node in the scene.
        if (!std::ranges::all_of(tops, [&](std::uint32_t node) { return is_child[node]; })) {
            std::erase_if(tops, [&](std::uint32_t node) { return is_child[node]; });
        }
        return tops;
    }

    std::vector<std::uint32_t> node_list(const JsonField& list) const {
        std::vector<std::uint32_t> indices;
        for (const JsonField& index : list.items()) {
            if (follow(index, root_["nodes"])) indices.push_back(value_or(index, 0U));
        }
        return indices;
    }

    Status add_tree(std::uint32_t index, std::uint32_t parent, std::size_t depth, bool is_visible) {
        constexpr std::size_t deepest = 1024;
        if (numbers_[index] != no_index) {
            return fail(ErrorCode::bad_data, "node ", index, " lies under itself, or has two parents");
        }
        if (depth > deepest)
            return fail(ErrorCode::limit_exceeded, "node ", index, " lies over ", deepest, " nodes deep");
        const JsonField keys = root_["nodes"].item(index);
        is_visible = is_visible && value_or(keys["extensions"]["KHR_node_visibility"]["visible"], true);
        numbers_[index] = static_cast<std::uint32_t>(nodes.size());
        sources_.push_back(index);
        nodes.push_back(read_node(keys, parent, is_visible));
        for (const std::uint32_t child : node_list(keys["children"])) {
            SUNDER_TRY(add_tree(child, numbers_[index], depth + 1, is_visible));
        }
        return {};
    }

    FileNode read_node(const JsonField& keys, std::uint32_t parent, bool is_visible) const {
        if (keys["camera"]) document_->import().drop("cameras");
        if (keys["extras"]) document_->import().drop("extras");
        if (keys["mesh"] && !is_visible) document_->import().drop("meshes that are marked as not visible");
        FileNode node{name_of(keys).empty() ? keys.path() : name_of(keys), parent, read_transform(keys)};
        if (keys["mesh"] && is_visible)
            node.instances = read_instances(keys["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]);
        return node;
    }

    std::vector<DMat4> read_instances(const JsonField& attributes) const {
        constexpr std::size_t most = 1'000'000;
        const Elements translations = accessors_.elements(attributes["TRANSLATION"]);
        const Elements rotations = accessors_.elements(attributes["ROTATION"]);
        const Elements scales = accessors_.elements(attributes["SCALE"]);
        std::size_t count = std::max({translations.size(), rotations.size(), scales.size(), std::size_t{1}});
        if (count > most) attributes.refuse(fail(ErrorCode::limit_exceeded, "there are over ", most, " instances"));
        count = std::min(count, most);

        std::vector<DMat4> instances;
        for (std::size_t i = 0; i < count; ++i) {
            const auto own = [&](const Elements& list, const Vec4& usual) {
                return i < list.size() ? list.get(i, usual) : usual;
            };
            instances.push_back(
                compose(own(translations, Vec4(0)), own(rotations, Vec4(0, 0, 0, 1)), own(scales, Vec4(1))));
        }
        return instances;
    }

    /// A skin that no mesh wears counts only if none is worn: it is then the armature of a figure of rigid parts.
    void mark_joints() {
        std::vector<JsonField> skins;
        for (std::size_t i = 0; i < nodes.size(); ++i) {
            const JsonField skin = follow(root_["nodes"].item(sources_[i])["skin"], root_["skins"]);
            if (nodes[i].has_mesh() && skin) skins.push_back(skin);
        }
        for (const JsonField& skin : skins.empty() ? root_["skins"].items() : skins) {
            for (const std::uint32_t joint : node_list(skin["joints"])) {
                if (numbers_[joint] != no_index) nodes[numbers_[joint]].is_joint = true;
            }
        }
    }

    std::vector<FileJoint> read_joints(const JsonField& skin) const {
        std::vector<FileJoint> joints;
        for (const std::uint32_t joint : node_list(skin["joints"])) joints.push_back({numbers_[joint]});
        if (!skin["inverseBindMatrices"]) return joints;
        const Elements matrices = accessors_.elements(skin["inverseBindMatrices"]);
        if (matrices.width != 16 || matrices.size() < joints.size()) {
            skin.refuse(fail(ErrorCode::bad_data, "it needs an inverse bind matrix for each joint"));
            return {};
        }
        for (std::size_t i = 0; i < joints.size(); ++i) {
            std::memcpy(&joints[i].inverse_bind[0][0], &matrices.values[16 * i], sizeof(Mat4));
        }
        return joints;
    }

    std::unique_ptr<Document> document_;
    JsonReader reader_;
    JsonField root_;
    Accessors accessors_;
    std::vector<std::uint32_t> sources_;  ///< The file's index for each FileNode.
    std::vector<std::uint32_t> numbers_;  ///< The reverse.
};

}  // namespace
}  // namespace sunder::gltf

namespace sunder {

Result<std::unique_ptr<ModelFile>> open_gltf(Import& import, std::string contents) {
    Result<std::unique_ptr<gltf::Document>> document = gltf::Document::open(import, std::move(contents));
    SUNDER_TRY(document);
    auto file = std::make_unique<gltf::GltfFile>(*std::move(document));
    SUNDER_TRY(file->read_nodes());
    return {std::move(file)};
}

}  // namespace sunder
