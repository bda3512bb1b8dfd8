#include "io/model_file.h"

#include "core/errors.h"
#include "io/text_lines.h"
#include "sunder/io/files.h"

namespace sunder {
namespace {

Result<std::unique_ptr<ModelFile>> open_contents(Import& import, std::string_view contents) {
    const std::string extension = extension_of(import.path());
    const bool is_gltf = extension == ".gltf" || extension == ".glb";
    if (!is_gltf && extension != ".obj" && extension != ".stl" && extension != ".ply" && extension != ".fbx") {
        return invalid("a model must be a .gltf, .glb, .obj, .stl, .ply or .fbx file; export it as one");
    }
    if (contents.empty()) return fail(ErrorCode::bad_data, "the file is empty");
    if (is_gltf) return open_gltf(import, std::string(contents));
    return extension == ".obj" ? open_obj(import, contents) : open_with_assimp(import, contents);
}

}  // namespace

Result<std::unique_ptr<ModelFile>> open_model_file(Import& import) {
    const Result<std::vector<std::byte>> bytes = read_file(import.path());
    SUNDER_TRY(bytes);
    SUNDER_TRY(import.folder().check_root());
    Result<std::unique_ptr<ModelFile>> file = open_contents(import, as_text(*bytes));
    if (!file) return within(import.path(), file.error());
    return file;
}

std::vector<DMat4> world_transforms(const std::vector<FileNode>& nodes, const DMat4& outer) {
    std::vector<DMat4> worlds;
    worlds.reserve(nodes.size());
    for (const FileNode& node : nodes) {
        worlds.push_back((node.parent == no_index ? outer : worlds[node.parent]) * node.transform);
    }
    return worlds;
}

Status PaletteBuilder::paint(Submesh& submesh) {
    constexpr std::size_t most = 0xFFF0;
    const auto entry = numbers_.try_emplace(submesh.material, static_cast<std::uint16_t>(numbers_.size())).first;
    if (numbers_.size() > most) return fail(ErrorCode::limit_exceeded, "there are over ", most, " materials");
    submesh.mesh.materials.assign(submesh.mesh.triangles.size(), entry->second);
    return {};
}

Palette PaletteBuilder::finish(ModelFile& file) const {
    Palette palette(numbers_.size());
    for (const auto& [index, number] : numbers_) palette[number] = file.material(index);
    return palette;
}

}  // namespace sunder
