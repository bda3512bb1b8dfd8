// Section 3.7 of the glTF 2.0 specification, and KHR_draco_mesh_compression.
#include "core/errors.h"
#include "io/file_mesh.h"
#include "io/gltf/readers.h"
#include "io/text_lines.h"

#include <algorithm>
#include <numeric>
#include <set>

namespace sunder::gltf {
namespace {

enum Mode : std::uint8_t { triangle_list = 4, triangle_strip = 5, triangle_fan = 6 };

std::vector<Triangle> assemble(std::span<const std::uint32_t> indices, std::uint32_t mode) {
    std::vector<Triangle> triangles;
    for (std::size_t i = 0; i + 2 < indices.size(); i += mode == triangle_list ? 3 : 1) {
        Triangle& t =
            triangles.emplace_back(Triangle{indices[mode == triangle_fan ? 0 : i], indices[i + 1], indices[i + 2]});
        if (mode == triangle_strip && i % 2 == 1) std::swap(t[0], t[1]);
    }
    return triangles;
}

class PrimitiveReader {
public:
    PrimitiveReader(Document& document, const JsonField& root, JsonField primitive,
                    std::span<const float> morph_weights)
        : import_(document.import()),
          accessors_(document, root),
          primitive_(std::move(primitive)),
          morph_weights_(morph_weights) {
        if (!draco_keys()) return;
        const Result<Bytes> packed = document.view(root, draco_keys()["bufferView"]);
        Result<DracoMesh> decoded = packed ? decode_draco(*packed) : packed.error();
        if (primitive_.check(decoded)) draco_ = *std::move(decoded);
    }

    Mesh read_mesh(std::uint32_t mode) {
        Mesh mesh;
        const Elements positions = attribute("POSITION");
        vertex_count_ = positions.size();
        if (draco_keys()) {
            mesh.triangles = assemble(draco_.indices, triangle_list);
        } else if (primitive_["indices"]) {
            mesh.triangles = assemble(accessors_.indices(primitive_["indices"]), mode);
        } else {
            std::vector<std::uint32_t> in_order(vertex_count_);
            std::iota(in_order.begin(), in_order.end(), 0U);
            mesh.triangles = assemble(in_order, mode);
        }
        keep_used_vertices(mesh.triangles);

        mesh.positions = gather(positions, Vec3(0));
        mesh.normals = gather(attribute("NORMAL"), Vec3(0));
        const Elements tangents = attribute("TANGENT");
        if (!mesh.normals.empty()) mesh.tangents = gather(tangents, Vec4(1));
        mesh.colors = gather(attribute("COLOR_0"), Vec4(1));
        for (std::vector<Vec2> uvs;
             !(uvs = gather(attribute(text("TEXCOORD_", mesh.uv_sets.size())), Vec2(0))).empty();) {
            // V is rounded as if it had been stored running up, as in other formats. Saved games know an asset by its
            // bits.
            for (Vec2& uv : uvs) uv.y = 1 - (1 - uv.y);
            mesh.uv_sets.push_back(uvs);
        }
        tidy_attributes(mesh);
        return mesh;
    }

    /// Returns whether there are any.
    bool add_weights(std::span<FileJoint> joints) {
        for (std::size_t set = 0;; ++set) {
            const std::vector<Vec4> numbers = gather(attribute(text("JOINTS_", set)), Vec4(0));
            const std::vector<Vec4> weights = gather(attribute(text("WEIGHTS_", set)), Vec4(0));
            if (numbers.empty() || weights.empty()) return set > 0;
            for (std::uint32_t v = 0; v < weights.size(); ++v) {
                for (int k = 0; k < 4; ++k) {
                    const float joint = numbers[v][k];
                    if (!(joint >= 0 && joint < static_cast<float>(joints.size()))) continue;
                    if (!(weights[v][k] > 0) || !std::isfinite(weights[v][k])) continue;
                    joints[static_cast<std::size_t>(joint)].weights.push_back({v, weights[v][k]});
                }
            }
        }
    }

    void drop_the_rest() const {
        if (primitive_["targets"].size() > 0) import_.drop("morph targets (but for their default weights)");
        for (const std::string& name : primitive_["attributes"].keys()) {
            if (!asked_.contains(name)) import_.drop("the attribute " + quoted_text(name));
        }
    }

private:
    JsonField draco_keys() const { return primitive_["extensions"]["KHR_draco_mesh_compression"]; }

    Elements stored(const std::string& name) const {
        const JsonField accessor = primitive_["attributes"][name];
        const JsonField id = draco_keys()["attributes"][name];
        if (!id) return accessors_.elements(accessor);
        const auto decoded = draco_.attributes.find(value_or(id, 0U));
        if (decoded != draco_.attributes.end()) return accessors_.elements(accessor, decoded->second);
        id.refuse(fail(ErrorCode::bad_data, "the Draco data has no such attribute"));
        return {};
    }

    Elements attribute(const std::string& name) {
        asked_.insert(name);
        Elements own = stored(name);
        if (name != "POSITION" && own.size() != vertex_count_ && own.size() > 0) {
            import_.drop(name + " of the wrong length");
            return {};
        }
        for (std::size_t target = 0; target < morph_weights_.size(); ++target) {
            if (morph_weights_[target] == 0) continue;
            const Elements shifts = accessors_.elements(primitive_["targets"].item(target)[name]);
            for (std::size_t v = 0; v < std::min(own.size(), shifts.size()); ++v) {
                for (std::size_t k = 0; k < std::min(own.width, shifts.width); ++k) {
                    own.values[v * own.width + k] += morph_weights_[target] * shifts.values[v * shifts.width + k];
                }
            }
        }
        return own;
    }

    /// Primitives often share one long list of vertices.
    void keep_used_vertices(std::vector<Triangle>& triangles) {
        if (std::erase_if(triangles, [&](const Triangle& t) { return std::ranges::max(t) >= vertex_count_; }) > 0) {
            import_.drop("triangles whose vertices are missing");
        }
        std::vector<std::uint32_t> numbers(vertex_count_, no_index);
        for (Triangle& t : triangles) {
            for (std::uint32_t& corner : t) {
                if (numbers[corner] == no_index) {
                    numbers[corner] = static_cast<std::uint32_t>(used_.size());
                    used_.push_back(corner);
                }
                corner = numbers[corner];
            }
        }
    }

    template <class Vector>
    std::vector<Vector> gather(const Elements& elements, const Vector& rest) const {
        std::vector<Vector> values(elements.size() > 0 ? used_.size() : 0);
        for (std::size_t v = 0; v < values.size(); ++v) values[v] = elements.get(used_[v], rest);
        return values;
    }

    Import& import_;
    Accessors accessors_;
    JsonField primitive_;
    std::span<const float> morph_weights_;
    DracoMesh draco_;
    std::size_t vertex_count_ = 0;
    std::vector<std::uint32_t> used_;  ///< The file's index for each vertex that is kept.
    std::set<std::string> asked_;
};

}  // namespace

Submesh read_primitive(Document& document, const JsonField& root, const JsonField& primitive,
                       std::span<const float> morph_weights, std::vector<FileJoint> joints) {
    std::uint32_t mode = triangle_list;
    primitive["mode"].read_between(mode, 0, triangle_fan);
    if (mode < triangle_list) {
        document.import().drop("points and lines");
        return {};
    }
    PrimitiveReader reader(document, root, primitive, morph_weights);
    Submesh submesh{reader.read_mesh(mode), no_index};
    if (submesh.mesh.empty()) return {};
    if (follow(primitive["material"], root["materials"])) primitive["material"].read(submesh.material);
    if (!joints.empty() && reader.add_weights(joints)) submesh.joints = std::move(joints);
    reader.drop_the_rest();
    primitive.check(validate(submesh.mesh));
    return submesh;
}

}  // namespace sunder::gltf
