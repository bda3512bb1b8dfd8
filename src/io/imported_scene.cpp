#include "io/imported_scene.h"

#include "core/errors.h"
#include "io/file_checks.h"
#include "io/json_reader.h"
#include "io/obj_text.h"
#include "io/paths.h"
#include "io/relative_paths.h"
#include "io/text_lines.h"
#include "sunder/io/files.h"

#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/IOSystem.hpp>
#include <assimp/Importer.hpp>
#include <glm/ext/quaternion_double.hpp>

#include <algorithm>
#include <array>
#include <map>

namespace sunder {
namespace {

constexpr std::array<std::string_view, 6> extensions = {".gltf", ".glb", ".obj", ".stl", ".ply", ".fbx"};

/// Gives Assimp the model as it was checked and tidied, and the files beside it through read_file().
class ModelFiles final : public Assimp::IOSystem {
public:
    ModelFiles(std::string model_path, const std::string& name, std::string contents)
        : model_path_(std::move(model_path)) {
        files_[name] = std::move(contents);
    }

    bool Exists(const char* name) const override { return files_.contains(name) || find_beside(model_path_, name); }
    char getOsSeparator() const override { return '/'; }
    void Close(Assimp::IOStream* stream) override { delete stream; }

    Assimp::IOStream* Open(const char* name, const char* /*mode*/) override {
        if (!files_.contains(name) && !load(name)) return nullptr;
        const std::string& contents = files_[name];
        return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(contents.data()), contents.size());
    }

private:
    bool load(const std::string& name) {
        const std::optional<std::string> path = find_beside(model_path_, name);
        if (!path) return false;
        if (extension_of(*path) == ".mtl") {
            const Result<std::string> lines = read_text_file(*path);
            if (lines) files_[name] = *lines + '\n';
        } else if (const Result<std::vector<std::byte>> bytes = read_file(*path)) {
            files_[name] = as_text(*bytes);
        }
        return files_.contains(name);
    }

    std::string model_path_;
    std::map<std::string, std::string> files_;
};

std::string percent_decoded(std::string_view uri) {
    const auto digit = [](char c) { return std::string_view("0123456789abcdef").find(lower_case({&c, 1})); };
    std::string decoded;
    for (std::size_t i = 0; i < uri.size(); ++i) {
        const bool is_escape = uri[i] == '%' && i + 2 < uri.size() && digit(uri[i + 1]) < 16 && digit(uri[i + 2]) < 16;
        decoded += is_escape ? static_cast<char>(16 * digit(uri[i + 1]) + digit(uri[i + 2])) : uri[i];
        if (is_escape) i += 2;
    }
    return decoded;
}

DMat4 gltf_transform(const Json& node) {
    const JsonReader reader(node);
    DMat4 matrix(1);
    if (std::vector<double> numbers; reader.root()["matrix"].read(numbers) && numbers.size() == 16) {
        for (int i = 0; i < 16; ++i) matrix[i / 4][i % 4] = numbers[i];
        return matrix;
    }
    DVec3 translation(0);
    DVec3 scale(1);
    std::vector<double> q;
    reader.root()["translation"].read(translation);
    reader.root()["scale"].read(scale);
    if (!reader.root()["rotation"].read(q) || q.size() != 4) q = {0, 0, 0, 1};
    const glm::dquat rotation = glm::normalize(glm::dquat::wxyz(q[3], q[0], q[1], q[2]));
    for (int axis = 0; axis < 3; ++axis) matrix[axis] = glm::dvec4(rotation * DVec3(matrix[axis]) * scale[axis], 0);
    matrix[3] = glm::dvec4(translation, 1);
    return matrix;
}

/// Walks Assimp's nodes beside the file's own. `indices` lists those that `nodes` were made from.
void match_gltf_nodes(ImportedScene& imported, const JsonField& gltf, const JsonField& indices,
                      std::span<aiNode* const> nodes) {
    for (std::uint32_t i = 0, index = 0; indices.size() == nodes.size() && i < nodes.size(); ++i) {
        if (!indices.item(i).read(index)) continue;
        const JsonField node = gltf["nodes"].item(index);
        if (!node) continue;
        imported.exact_transforms[nodes[i]] = gltf_transform(*node.json());
        match_gltf_nodes(imported, gltf, node["children"], {nodes[i]->mChildren, nodes[i]->mNumChildren});
    }
}

void keep_gltf_precision(ImportedScene& imported, const Json& json) {
    const JsonReader reader(json);
    std::uint32_t scene = 0;
    reader.root()["scene"].read(scene);
    const JsonField roots = reader.root()["scenes"].item(scene)["nodes"];
    // Assimp adds a root of its own unless the file has exactly one.
    aiNode* const root = imported.scene->mRootNode;
    match_gltf_nodes(imported, reader.root(), roots,
                     roots.size() == 1 ? std::span<aiNode* const>(&root, 1)
                                       : std::span<aiNode* const>(root->mChildren, root->mNumChildren));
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

void transform_root(ImportedScene& imported, const DMat4& outer) {
    aiNode& root = *imported.scene->mRootNode;
    const DMat4 exact = outer * imported.local_transform(root);
    imported.exact_transforms[&root] = exact;
    for (int i = 0; i < 16; ++i) root.mTransformation[i % 4][i / 4] = static_cast<ai_real>(exact[i / 4][i % 4]);
}

Status run_assimp(ImportedScene& imported, std::string contents) {
    const std::string name =
        text(path_text(native_path(imported.path).stem()), extensions[static_cast<std::size_t>(imported.format)]);
    Assimp::Importer importer;
    importer.SetIOHandler(new ModelFiles(imported.path, name, std::move(contents)));
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, false);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_IGNORE_UP_DIRECTION, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    if (importer.ReadFile(name, 0) == nullptr || importer.GetScene()->mRootNode == nullptr) {
        return fail(ErrorCode::bad_data, "the file is damaged or cut off: ", importer.GetErrorString());
    }
    imported.scene.reset(importer.GetOrphanedScene());
    return {};
}

Status import_obj(ImportedScene& imported, std::string_view file) {
    Result<TidyObj> obj = tidy_obj(file);
    SUNDER_TRY(obj);
    for (const std::string& library : obj->libraries) {
        if (find_beside(imported.path, library)) continue;
        imported.warnings.push_back(text(imported.path, ": the material file ", quoted_text(library),
                                         " is missing, so its materials are plain"));
    }
    SUNDER_TRY(run_assimp(imported, std::move(obj->text)));
    const aiNode& root = *imported.scene->mRootNode;
    for (aiNode* node : std::span(root.mChildren, root.mNumChildren)) {
        std::ranges::replace(std::span(node->mName.data, node->mName.length), obj_name_space, ' ');
    }
    DMat4 shift(1);
    shift[3] = glm::dvec4(obj->origin, 1);
    transform_root(imported, shift);
    return {};
}

Status import_contents(ImportedScene& imported, std::string_view file) {
    if (file.empty()) return fail(ErrorCode::bad_data, "the file is empty");
    if (imported.format == ModelFormat::obj) return import_obj(imported, file);
    if (imported.is_gltf()) {
        if (file.starts_with("\xEF\xBB\xBF")) file.remove_prefix(3);
        const Result<Json> gltf = imported.format == ModelFormat::glb ? check_glb(file) : check_gltf(file);
        SUNDER_TRY(gltf);
        SUNDER_TRY(run_assimp(imported, std::string(file)));
        keep_gltf_precision(imported, *gltf);
        return {};
    }
    if (imported.format == ModelFormat::stl) SUNDER_TRY(check_stl(file));
    if (imported.format == ModelFormat::ply) SUNDER_TRY(check_ply(file));
    SUNDER_TRY(run_assimp(imported, std::string(file)));
    if (imported.format == ModelFormat::fbx) transform_root(imported, fbx_to_metres(*imported.scene));
    return {};
}

}  // namespace

std::optional<std::string> find_beside(const std::string& model_path, const std::string& name) {
    // A path from the artist's own machine is often all that a file has, so its last part is tried too.
    const std::string last_part = name.substr(name.find_last_of("/\\") + 1);
    for (const std::string& tried : {name, percent_decoded(name), last_part, "textures/" + last_part}) {
        std::string path = path_beside(model_path, tried);
        if (std::error_code ignored; std::filesystem::is_regular_file(native_path(path), ignored)) return path;
    }
    return std::nullopt;
}

DMat4 to_matrix(const aiMatrix4x4& matrix) {
    DMat4 columns;
    for (int i = 0; i < 16; ++i) columns[i / 4][i % 4] = matrix[i % 4][i / 4];
    return columns;
}

DMat4 ImportedScene::local_transform(const aiNode& node) const {
    const auto exact = exact_transforms.find(&node);
    return exact != exact_transforms.end() ? exact->second : to_matrix(node.mTransformation);
}

Result<ImportedScene> import_scene(const std::string& path) {
    const Result<std::vector<std::byte>> bytes = read_file(path);
    SUNDER_TRY(bytes);
    const auto extension = std::ranges::find(extensions, extension_of(path));
    if (extension == extensions.end()) {
        return invalid(path, ": a model must be a .gltf, .glb, .obj, .stl, .ply or .fbx file; export it as one");
    }
    ImportedScene imported{.path = path, .format = static_cast<ModelFormat>(extension - extensions.begin())};
    if (const Status done = import_contents(imported, as_text(*bytes)); !done) return within(path, done.error());
    return imported;
}

}  // namespace sunder
