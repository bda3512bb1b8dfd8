// Writes small model files by hand, with none of the exporter's help.
#pragma once

#include "core/errors.h"
#include "sunder/io/images.h"
#include "sunder/io/model.h"
#include "sunder/io/rigs.h"
#include "support/glb_file.h"
#include "support/mesh_checks.h"
#include "support/scratch_folder.h"

namespace sunder::test {

/// The corners of the cube from the origin to (1, 1, 1), and its triangles.
inline const std::vector<float> cube_corners{0, 0, 0, 0, 0, 1, 0, 1, 0, 0, 1, 1, 1, 0, 0, 1, 0, 1, 1, 1, 0, 1, 1, 1};
inline const std::vector<std::uint16_t> cube_indices{0, 1, 3, 0, 3, 2, 4, 6, 7, 4, 7, 5, 0, 4, 5, 0, 5, 1,
                                                     2, 3, 7, 2, 7, 6, 0, 2, 6, 0, 6, 4, 1, 5, 7, 1, 7, 3};

inline Json json_of(std::string_view source) {
    return must(parse_json(source));
}

template <class T>
std::vector<T> repeated(const std::vector<T>& values, std::size_t count) {
    std::vector<T> all;
    for (std::size_t i = 0; i < count; ++i) all.insert(all.end(), values.begin(), values.end());
    return all;
}

/// One row of RGBA pixels.
inline std::string png_of(const std::vector<std::uint8_t>& pixels) {
    return as_string(must(encode_png({"", static_cast<std::uint32_t>(pixels.size() / 4), 1, pixels})));
}

inline testing::AssertionResult warns_once_of(const std::vector<std::string>& warnings, std::string_view words) {
    if (warnings.size() == 1 && warnings[0].find(words) != std::string::npos) return testing::AssertionSuccess();
    return testing::AssertionFailure() << testing::PrintToString(warnings) << " is not one warning of " << words;
}

inline testing::AssertionResult is_near(const Vec3& found, const Vec3& expected, float tolerance = 1e-4F) {
    if (glm::distance(found, expected) <= tolerance) return testing::AssertionSuccess();
    return testing::AssertionFailure() << compact_json(found) << " is not " << compact_json(expected);
}

/// Where a point of a bone is in the model, at a time of a clip.
inline Vec3 animated_point(const Rig& rig, std::string_view bone, float time, const Vec3& point = Vec3(0),
                           std::size_t clip = 0) {
    std::vector<Transform> pose = rest_pose(rig.skeleton);
    sample(rig.animations.at(clip), time, pose);
    return combine(bone_in(rig.skeleton, pose, {}, must(find_bone(rig.skeleton, bone))), {point}).position;
}

/// A glTF file of one node with the cube, for a test to change.
class Gltf : public testing::Test {
protected:
    Gltf() {
        primitive()["attributes"]["POSITION"] = add(cube_corners, "VEC3");
        primitive()["indices"] = add(cube_indices, "SCALAR");
    }

    Json& primitive() { return json["meshes"][0]["primitives"][0]; }
    Json& node() { return json["nodes"][0]; }
    Json& material() {
        primitive()["material"] = 0;
        return json["materials"][0];
    }

    std::size_t add_view(std::string_view bytes) {
        json["bufferViews"].push_back({{"buffer", 0}, {"byteOffset", buffer.size()}, {"byteLength", bytes.size()}});
        buffer += bytes;
        buffer.resize((buffer.size() + 3) / 4 * 4);
        return json["bufferViews"].size() - 1;
    }

    template <class T>
    std::size_t add_view(const std::vector<T>& values) {
        return add_view(as_string(std::as_bytes(std::span(values))));
    }

    /// Returns the accessor.
    template <class T>
    std::size_t add(const std::vector<T>& values, const std::string& type, bool normalized = false) {
        const int component = std::is_same_v<T, float> ? 5126
                              : sizeof(T) == 4         ? 5125
                                                       : 5118 + 2 * sizeof(T) + std::is_unsigned_v<T>;
        const std::size_t width = type == "SCALAR" ? 1 : type == "MAT4" ? 16 : type.back() - '0';
        const std::size_t view = add_view(values);
        json["accessors"].push_back({{"bufferView", view},
                                     {"componentType", component},
                                     {"count", values.size() / width},
                                     {"type", type},
                                     {"normalized", normalized}});
        return json["accessors"].size() - 1;
    }

    void use(const std::string& extension, bool is_required = true) {
        json["extensionsUsed"].push_back(extension);
        if (is_required) json["extensionsRequired"].push_back(extension);
    }

    std::string saved(const std::string& name = "model/a.gltf") {
        json["buffers"][0]["byteLength"] = buffer.size();
        folder.write("model/a.bin", buffer);
        return folder.write(name, compact_json(json));
    }

    Result<Model> load(const ModelDef& def = {}) { return load_model(saved(), def); }
    Mesh mesh() { return merge_nodes(must(load())); }

    ScratchFolder folder;
    std::string buffer;
    Json json = json_of(R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "buffers": [{"uri": "a.bin"}],
                            "nodes": [{"name": "cube", "mesh": 0}]})");
};

}  // namespace sunder::test
