// FBX, STL and PLY, which Assimp reads. None of its post-processing is run.
#include "core/errors.h"
#include "io/assimp/assimp_readers.h"
#include "io/assimp/fbx_pivots.h"
#include "io/assimp/file_checks.h"
#include "io/assimp/node_finder.h"
#include "io/model_file.h"
#include "sunder/io/files.h"

#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/Importer.hpp>
#include <glm/matrix.hpp>

#include <algorithm>

namespace sunder {
namespace {

/// Shows Assimp the model, and no other file.
class OneFile final : public Assimp::IOSystem {
public:
    OneFile(std::string name, std::string_view contents) : name_(std::move(name)), contents_(contents) {}

    bool Exists(const char* name) const override { return name == name_; }
    char getOsSeparator() const override { return '/'; }
    void Close(Assimp::IOStream* stream) override { delete stream; }

    Assimp::IOStream* Open(const char* name, const char* /*mode*/) override {
        if (!Exists(name)) return nullptr;
        return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(contents_.data()), contents_.size());
    }

private:
    std::string name_;
    std::string_view contents_;
};

Result<std::unique_ptr<const aiScene>> run_assimp(std::string_view contents, const std::string& extension,
                                                  bool with_pivots) {
    const std::string name = "model" + extension;
    Assimp::Importer importer;
    importer.SetIOHandler(new OneFile(name, contents));
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, with_pivots);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_IGNORE_UP_DIRECTION, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    if (importer.ReadFile(name, 0) == nullptr || importer.GetScene()->mRootNode == nullptr) {
        return fail(ErrorCode::bad_data, "the file is damaged or cut off: ", importer.GetErrorString());
    }
    return std::unique_ptr<const aiScene>(importer.GetOrphanedScene());
}

/// From an FBX file's units and axes.
DMat4 fbx_to_metres(const aiScene& scene) {
    const auto setting = [&]<class T>(const std::string& name, T value) {
        if (scene.mMetaData != nullptr) scene.mMetaData->Get(name, value);
        return value;
    };
    const double centimetres = setting("UnitScaleFactor", double{setting("UnitScaleFactor", 1.0F)});
    const double metres = centimetres > 0 ? centimetres / 100 : 0.01;

    DMat3 axes(0);
    int row = 0;
    for (const std::string name : {"CoordAxis", "UpAxis", "FrontAxis"}) {
        const std::int32_t column = std::clamp(setting(name, std::int32_t{row}), 0, 2);
        axes[column][row++] = setting(name + "Sign", std::int32_t{1}) < 0 ? -1 : 1;
    }
    return DMat4((glm::dot(glm::cross(axes[0], axes[1]), axes[2]) != 0 ? axes : DMat3(1)) * metres);
}

Vec3 plain(const aiVector3D& v) {
    return to_vector(v);
}

Quat plain(const aiQuaternion& q) {
    return glm::normalize(Quat::wxyz(q.w, q.x, q.y, q.z));
}

template <class T, class Key>
BoneKeys<T> convert_keys(std::span<const Key> source, double ticks_per_second) {
    BoneKeys<T> keys;
    for (const Key& key : source) {
        keys.times.push_back(static_cast<float>(key.mTime / ticks_per_second));
        keys.values.push_back(plain(key.mValue));
        keys.stepped = key.mInterpolation == aiAnimInterpolation_Step;
    }
    return keys;
}

class AssimpFile final : public ModelFile {
public:
    /// `pivots` has an entry for each node, or none at all.
    AssimpFile(Import& import, std::unique_ptr<const aiScene> scene, std::vector<FbxPivots> pivots)
        : import_(import), scene_(std::move(scene)), pivots_(std::move(pivots)) {
        list_nodes();
        finder_ = NodeFinder(nodes);
        for (const aiMesh* mesh : std::span(scene_->mMeshes, scene_->mNumMeshes)) {
            for (const std::uint32_t joint : finder_.joints_of(*mesh)) {
                if (joint != no_index) nodes[joint].is_joint = true;
            }
        }
        pivots_.resize(pivots_.size() == nodes.size() ? nodes.size() : 0);
        if (!pivots_.empty()) correct_nodes();
        if (extension_of(import.path()) == ".fbx") nodes[0].transform = fbx_to_metres(*scene_) * nodes[0].transform;
        has_animations = std::ranges::any_of(clips(), [](const aiAnimation* clip) { return clip->mNumChannels > 0; });
        if (scene_->HasCameras()) import.drop("cameras");
        if (scene_->HasLights()) import.drop("lights");
    }

    Result<std::vector<Submesh>> submeshes(std::uint32_t node) override {
        std::vector<Submesh> own;
        for (const unsigned int index : std::span(sources_[node]->mMeshes, sources_[node]->mNumMeshes)) {
            if (index >= scene_->mNumMeshes) return fail(ErrorCode::bad_data, "mesh ", index, " is missing");
            const aiMesh& source = *scene_->mMeshes[index];
            Result<Mesh> mesh = convert_mesh(source, import_);
            SUNDER_TRY(mesh);
            // An STL file has only a normal for each facet, and often a wrong one.
            if (extension_of(import_.path()) == ".stl") mesh->normals.clear();
            own.push_back({*std::move(mesh), source.mMaterialIndex, joints_of(source, node)});
        }
        return own;
    }

    RenderMaterial material(std::uint32_t index) override {
        if (index >= scene_->mNumMaterials) return {.name = "default"};
        return convert_material(*scene_, *scene_->mMaterials[index], import_);
    }

    Result<std::vector<AnimationClip>> animations() override {
        std::vector<AnimationClip> all;
        for (const aiAnimation* source : clips()) {
            const double rate = source->mTicksPerSecond > 0 ? source->mTicksPerSecond : 25;
            AnimationClip& clip =
                all.emplace_back(source->mName.C_Str(), static_cast<float>(std::max(source->mDuration, 0.0) / rate));
            const std::vector<std::uint32_t> moved = moved_by(*source);
            for (std::size_t i = 0; i < moved.size(); ++i) {
                if (moved[i] == no_index) continue;
                const aiNodeAnim& keys = *source->mChannels[i];
                clip.tracks.push_back(
                    {moved[i], convert_keys<Vec3, aiVectorKey>({keys.mPositionKeys, keys.mNumPositionKeys}, rate),
                     convert_keys<Quat, aiQuatKey>({keys.mRotationKeys, keys.mNumRotationKeys}, rate),
                     convert_keys<Vec3, aiVectorKey>({keys.mScalingKeys, keys.mNumScalingKeys}, rate)});
                if (!pivots_.empty()) correct_track(pivots_[moved[i]], clip.tracks.back());
            }
        }
        return all;
    }

private:
    std::span<aiAnimation* const> clips() const { return {scene_->mAnimations, scene_->mNumAnimations}; }

    std::vector<std::uint32_t> moved_by(const aiAnimation& clip) const {
        return finder_.find<aiNodeAnim>({clip.mChannels, clip.mNumChannels}, &aiNodeAnim::mNodeName);
    }

    void list_nodes() {
        std::vector<std::pair<const aiNode*, std::uint32_t>> pending{{scene_->mRootNode, no_index}};
        while (!pending.empty()) {
            const auto [source, parent] = pending.back();
            pending.pop_back();
            for (std::uint32_t k = source->mNumChildren; k-- > 0;)
                pending.emplace_back(source->mChildren[k], nodes.size());
            nodes.push_back({source->mName.C_Str(), parent, to_matrix(source->mTransformation)});
            if (source->mNumMeshes > 0) nodes.back().instances = {DMat4(1)};
            sources_.push_back(source);
        }
    }

    /// A geometric offset that is folded into a node does no harm until something follows the node or moves it.
    void correct_nodes() {
        std::vector<bool> is_moved(nodes.size());
        for (const aiAnimation* clip : clips()) {
            for (const std::uint32_t node : moved_by(*clip)) {
                if (node != no_index) is_moved[node] = true;
            }
        }
        const std::vector<DMat4> misread = world_transforms(nodes);
        for (std::size_t i = 0; i < nodes.size(); ++i) {
            const FbxPivots& pivots = pivots_[i];
            const bool is_alone = sources_[i]->mNumChildren == 0 && !is_moved[i] && !nodes[i].is_joint;
            if (pivots.post_rotation == no_rotation && (pivots.geometric == DMat4(1) || is_alone)) continue;
            nodes[i].transform = pivots.local;
            if (nodes[i].has_mesh()) nodes[i].instances = {pivots.geometric};
        }
        // Assimp's inverse binds end with where it took the mesh to be.
        const std::vector<DMat4> worlds = world_transforms(nodes);
        for (std::uint32_t i = 0; i < nodes.size(); ++i) {
            if (!nodes[i].has_mesh() || worlds[i] * nodes[i].instances[0] == misread[i]) continue;
            rebinds_[i] = glm::inverse(misread[i]) * worlds[i] * nodes[i].instances[0];
        }
    }

    std::vector<FileJoint> joints_of(const aiMesh& mesh, std::uint32_t node) const {
        std::vector<FileJoint> joints;
        for (const std::uint32_t joint : finder_.joints_of(mesh)) {
            const aiBone& bone = *mesh.mBones[joints.size()];
            const DMat4 offset = to_matrix(bone.mOffsetMatrix);
            joints.push_back({joint, Mat4(rebinds_.contains(node) ? offset * rebinds_.at(node) : offset)});
            for (const aiVertexWeight& entry :
                 std::span(bone.mWeights, bone.mWeights != nullptr ? bone.mNumWeights : 0)) {
                if (entry.mVertexId < mesh.mNumVertices)
                    joints.back().weights.push_back({entry.mVertexId, entry.mWeight});
            }
        }
        return joints;
    }

    Import& import_;
    std::unique_ptr<const aiScene> scene_;
    std::vector<FbxPivots> pivots_;
    std::vector<const aiNode*> sources_;
    NodeFinder finder_;
    std::map<std::uint32_t, DMat4> rebinds_;
};

}  // namespace

Result<std::unique_ptr<ModelFile>> open_with_assimp(Import& import, std::string_view contents) {
    const std::string extension = extension_of(import.path());
    if (extension == ".stl") SUNDER_TRY(check_stl(contents));
    if (extension == ".ply") SUNDER_TRY(check_ply(contents));
    Result<std::unique_ptr<const aiScene>> scene = run_assimp(contents, extension, true);
    SUNDER_TRY(scene);
    std::vector<FbxPivots> pivots = list_pivots(**scene);
    if (!pivots.empty()) scene = run_assimp(contents, extension, false);
    SUNDER_TRY(scene);
    return {std::make_unique<AssimpFile>(import, *std::move(scene), std::move(pivots))};
}

}  // namespace sunder
